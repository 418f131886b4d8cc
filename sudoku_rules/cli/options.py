"""The flags that several commands share."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from .. import limits

RULES_HELP = "a bundled name, a size, a rule file, or a file or link from f-puzzles, SudokuMaker or SudokuPad"


def positive(number_type: Callable[[str], float]) -> Callable[[str], float]:
    """Return an argparse type for a number above 0, given `int` or `float`."""

    def number(text: str) -> float:  # argparse shows this name: "invalid number value"
        value = number_type(text)
        if not value > 0:  # unlike `<= 0`, this refuses NaN too
            raise ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


class _OneRuleset(Action):
    """Refuses a second -r. argparse would keep the last, and the other rules would go unchecked."""

    def __call__(self, parser: ArgumentParser, options: Namespace, value: object, _: object = None) -> None:
        if options.rules is not None:
            parser.error("-r was given twice; to combine rules, write a rule file with `extends`")
        options.rules = value


def add_timeout(parser: ArgumentParser, covers: str) -> None:
    """Add --timeout, with the usual default. `covers` is the help, which says what the time is for."""
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=positive(float),
        default=limits.SECONDS,
        help=f"{covers} (default: {limits.SECONDS:g})",
    )


def add_rules(parser: ArgumentParser) -> None:
    """Add the flags that choose the rules, and how their boards are spelled."""
    parser.add_argument(
        "-r",
        "--rules",
        metavar="RULES",
        action=_OneRuleset,
        help=f"{RULES_HELP} (default: the plain sudoku that fits)",
    )
    parser.add_argument("--size", metavar="N", help="the rules at another size")
    parser.add_argument("--boxes", metavar="HxW", help="the rules with boxes of that height and width")
    parser.add_argument(
        "--as-written", action="store_true", help="judge by just the rules that could be read, despite doubts"
    )
    parser.add_argument("--symbols", metavar="S", help="how the boards spell the symbols, such as 1-9A-P")
    parser.add_argument("--blanks", metavar="B", help="the marks for an empty cell")
    add_kinds(parser)


def add_kinds(parser: ArgumentParser) -> None:
    """Add the flag that gives rules which are written in Python."""
    parser.add_argument(
        "--kinds",
        metavar="FILE",
        action="append",
        help="a Python file to run, whose functions under @sudoku_rules.rule are kinds",
    )


def add_reading(parser: ArgumentParser) -> None:
    """Add the flags of `add_rules`, and those that say how a file of boards is read."""
    add_rules(parser)
    parser.add_argument("--column", metavar="C", help="the column that holds the boards")
    parser.add_argument("--puzzle-column", metavar="C", help="the column that holds their puzzles, or none")
    parser.add_argument("--encoding", metavar="E", help="of text files that are not UTF-8 and have no BOM")
    parser.add_argument("--sheet", metavar="NAME", help="one sheet of a workbook (default: all)")
    parser.add_argument("--headings", action="store_true", help="a grid's first row and column are labels")


def add_records(parser: ArgumentParser) -> None:
    """Add the flags for the columns that give each record its id and its rules."""
    parser.add_argument("--id-column", metavar="C", help="the column that names each record (default: id)")
    add_rules_column(parser)


def add_rules_column(parser: ArgumentParser) -> None:
    """Add the flag that names the column of each record's rules."""
    parser.add_argument("--rules-column", metavar="C", help="the column that has each record's rules")


def add_reporting(parser: ArgumentParser) -> None:
    """Add the flags of a command that works through many boards: what it prints, and where it runs."""
    parser.add_argument("--summary", action="store_true", help="print only the counts")
    add_format(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def add_puzzle_files(parser: ArgumentParser) -> None:
    """Add the files of a command that takes the rules' givens if it is given none."""
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - is standard input, none the rules' givens"
    )


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="json is one object a line"
    )
