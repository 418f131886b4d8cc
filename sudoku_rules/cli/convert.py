"""Print an f-puzzles file or link as a YAML rule file."""

import sys
from argparse import ArgumentParser, Namespace

from ..files.board_file import standard_input
from ..ruleset import core_of, load, loads
from ..spec.write import to_yaml


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="an f-puzzles JSON file or link; - is standard input"
    )


def run(options: Namespace) -> int:
    rules = loads(standard_input().read()) if options.source == "-" else load(options.source)
    # A rule file is UTF-8, whatever the terminal is.
    sys.stdout.buffer.write(to_yaml(rules.to_dict(), core_of(rules).compiled.spec.drawings or ()).encode())
    return 0
