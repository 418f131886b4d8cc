"""Draw the rules, and a board with its conflicts, as SVG."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import islice

from ..errors import BoardError
from ..files.output import replacing, require_apart
from .options import add_reading, board_file, load_rules


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a file with one board; without it, the givens"
    )
    add_reading(parser)
    parser.add_argument("-o", "--output", default="-", metavar="SVG", help="default: standard output")


def run(options: Namespace) -> int:
    rules = load_rules(options)
    boards = list(islice(board_file(options.file, rules, options).boards(), 2)) if options.file else [None]
    if len(boards) != 1:
        raise BoardError(
            f"{options.file}: {'draw takes one board, but there are more' if boards else 'no board found'}"
        )
    if options.output.lower().endswith((".png", ".jpg", ".jpeg", ".pdf")):
        options.parser.error("draw writes SVG only; give the output a name that ends in .svg")
    picture = rules.to_svg(boards[0]).encode()
    if options.output == "-":
        sys.stdout.buffer.write(picture)
    else:
        require_apart([options.output], filter(None, (options.file, options.rules)))
        with replacing(options.output) as stream:
            stream.write(picture)
    return 0
