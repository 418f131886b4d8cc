"""Draw the rules, and a board with its conflicts, as SVG; or a sheet of puzzles to print, as HTML."""

from argparse import ArgumentParser, Namespace

from ..doubts import Purpose
from ..files.output import writing
from ..ruleset import Ruleset, core_of
from .options import add_reading, add_timeout, board_file, load_rules, one_board, positive
from .output import note_doubts, write_output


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
    add_timeout(parser, "for each answer")


def run(options: Namespace) -> int:
    rules = load_rules(options, Purpose.AS_WRITTEN)
    name = options.output.lower()
    if name.endswith((".png", ".jpg", ".jpeg", ".pdf")):
        options.parser.error(
            "draw writes SVG only, or a sheet as HTML; give a name that ends in .svg or .html"
        )
    if not name.endswith((".html", ".htm")):
        if options.per_page or options.answers:
            options.parser.error(
                "--per-page and --answers are for a sheet; give -o a name that ends in .html"
            )
        text = rules.to_svg(one_board(options, rules, "draw") if options.file else None)
    else:
        text = _sheet(options, rules)
    note_doubts(rules)
    with writing() as drafts:
        write_output(options, rules, drafts, text)
    return 0


def _sheet(options: Namespace, rules: Ruleset) -> str:
    from ..runner.making import printable_sheet

    boards = (
        list(board_file(options.file, rules, options, True).boards())
        if options.file
        else [core_of(rules).start]
    )
    per_page = options.per_page or (6 if max(rules.shape) <= 9 else 2 if max(rules.shape) <= 12 else 1)
    puzzles = [board.puzzle or board for board in boards]
    return printable_sheet(rules, puzzles, per_page, options.answers, options.timeout)
