"""The flags that several commands share."""

import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from .. import limits
from ..boards.board import Board
from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import BoardError, OutOfTime
from ..files.board_file import BoardFile
from ..files.columns import Columns
from ..rulefile import sources
from ..ruleset import Ruleset, core_of, open_rules
from ..runner.rulesets import RulesChoice

RULES_HELP = "a bundled name, a rule file, or a file or link from f-puzzles, SudokuMaker or SudokuPad"


def positive(kind: type) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not (value := kind(text)) > 0:
            raise ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


class _OneRuleset(Action):
    """argparse would keep the last of several, and the rules of the others would go unchecked."""

    def __call__(self, parser: ArgumentParser, options: Namespace, value: object, _: object = None) -> None:
        if options.rules is not None:
            parser.error("-r was given twice; to combine rules, write a rule file with `extends`")
        options.rules = value


def add_timeout(parser: ArgumentParser, covers: str) -> None:
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=positive(float),
        default=limits.SECONDS,
        help=f"{covers} (default: {limits.SECONDS:g})",
    )


def add_spelling(parser: ArgumentParser) -> None:
    parser.add_argument("-r", "--rules", action=_OneRuleset, help=f"{RULES_HELP} (default: classic)")
    parser.add_argument(
        "--as-written", action="store_true", help="judge by just the rules that could be read, despite doubts"
    )
    parser.add_argument("--symbols", metavar="S", help="how the boards spell the symbols, such as 1-9A-P")
    parser.add_argument("--blanks", metavar="B", help="the marks for an empty cell")


def add_reading(parser: ArgumentParser) -> None:
    add_spelling(parser)
    parser.add_argument("--column", metavar="C", help="the column that holds the boards")
    parser.add_argument("--puzzle-column", metavar="C", help="the column that holds their puzzles, or none")
    parser.add_argument("--encoding", metavar="E", help="of text files that are not UTF-8 and have no BOM")
    parser.add_argument("--sheet", metavar="NAME", help="one sheet of a workbook (default: all)")
    parser.add_argument("--headings", action="store_true", help="a grid's first row and column are labels")


def add_records(parser: ArgumentParser) -> None:
    parser.add_argument("--id-column", metavar="C", help="the column that names each record (default: id)")
    parser.add_argument(
        "--rules-column", metavar="C", help="the column that names each one's bundled ruleset"
    )


def add_reporting(parser: ArgumentParser) -> None:
    parser.add_argument("--summary", action="store_true", help="print only the counts")
    add_format(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def load_rules(options: Namespace, purpose: Purpose = Purpose.ANY) -> Ruleset:
    source = "classic" if options.rules is None else options.rules
    if options.as_written:
        purpose = Purpose.AS_WRITTEN
    rules = open_rules(lambda: sources.locate(source), options.symbols, options.blanks, purpose)
    spec = core_of(rules).compiled.spec
    if spec.is_imported("description"):
        print(
            "note: rules that the puzzle has only as prose are not checked; `show` prints them",
            file=sys.stderr,
        )
    return rules


def load_rules_within(options: Namespace, deadline: Deadline) -> Ruleset:
    """Raises OutOfTime, with a message that says so, if compiling the rules passes the deadline."""
    try:
        with loading_within(deadline):
            return load_rules(options)
    except OutOfTime:
        cause = f"loading the rules timed out after {deadline.timeout:g} s, so no answer is known"
        raise OutOfTime(cause) from None


def rules_choice(options: Namespace) -> RulesChoice:
    return RulesChoice(options.rules_column is not None, options.symbols, options.blanks)


def board_file(
    path: str, rules: Ruleset, options: Namespace, puzzles_only: bool = False, **settings: Any
) -> BoardFile:
    given = vars(options).get
    has_chosen_rules = options.rules is not None or options.as_written
    columns = Columns(
        options.column,
        options.puzzle_column,
        puzzles_only,
        given("id_column"),
        given("rules_column"),
        given("extract", False),
        minds_own_rules=not has_chosen_rules,
    )
    settings |= {"sheet": options.sheet, "has_headings": options.headings}
    return BoardFile(path, core_of(rules).notation, columns, options.encoding, **settings)


def board_files(paths: Iterable[str], rules: Ruleset, options: Namespace, **settings: Any) -> list[BoardFile]:
    return [part for path in paths for part in board_file(path, rules, options, **settings).parts()]


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="json is one object a line"
    )


def one_board(options: Namespace, rules: Ruleset, command: str) -> Board:
    """For a hint, the puzzle of a data set and not its answer, unless --column says which."""
    wants_puzzle = command == "hint" and not options.column
    boards = list(islice(board_file(options.file, rules, options, wants_puzzle).boards(), 2))
    if len(boards) > 1:
        raise BoardError(f"{options.file}: {command} takes one board, but there are more")
    return boards[0]
