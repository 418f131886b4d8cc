"""Draw the rules, and a board with its conflicts, as SVG; or a sheet of puzzles to print, as HTML."""

from argparse import ArgumentParser, Namespace

from ..errors import BoardError
from ..ruleset import core_of
from .options import add_reading, board_file, load_rules, one_board, positive
from .output import write_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="one board, or a sheet's puzzles; without it, the givens"
    )
    add_reading(parser)
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="a name that ends in .html makes a sheet"
    )
    parser.add_argument(
        "--per-page", metavar="N", type=positive(int), help="on a sheet (default: 6, or fewer if large)"
    )
    parser.add_argument("--answers", action="store_true", help="add pages with the solutions")


def run(options: Namespace) -> int:
    rules, name = load_rules(options), options.output.lower()
    if name.endswith((".png", ".jpg", ".jpeg", ".pdf")):
        options.parser.error(
            "draw writes SVG only, or a sheet as HTML; give a name that ends in .svg or .html"
        )
    if not name.endswith((".html", ".htm")):
        if options.per_page or options.answers:
            options.parser.error(
                "--per-page and --answers are for a sheet; give -o a name that ends in .html"
            )
        write_output(options, rules.to_svg(one_board(options, rules, "draw") if options.file else None))
        return 0
    from ..jobs.making import printable_sheet

    boards = (
        list(board_file(options.file, rules, options, True).boards())
        if options.file
        else [core_of(rules).start]
    )
    if not boards:
        raise BoardError(f"{options.file}: no board found")
    per_page = options.per_page or (6 if max(rules.shape) <= 9 else 2 if max(rules.shape) <= 12 else 1)
    write_output(
        options,
        printable_sheet(rules, [board.puzzle or board for board in boards], per_page, options.answers),
    )
    return 0
