"""The flags that several commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from ..boards.board import Board
from ..errors import BoardError
from ..files.board_file import BoardFile
from ..files.columns import Columns
from ..jobs.rulesets import RulesChoice
from ..ruleset import Ruleset, core_of, load

RULES_HELP = "a bundled name, a rule file, or a file or link from f-puzzles, SudokuMaker or SudokuPad"


def positive(kind: type) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not (value := kind(text)) > 0:
            raise ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


def add_spelling(parser: ArgumentParser) -> None:
    parser.add_argument("-r", "--rules", help=f"{RULES_HELP} (default: classic)")
    parser.add_argument("--symbols", metavar="S", help="how the boards spell the symbols, such as 1-9A-P")
    parser.add_argument("--blanks", metavar="B", help="the marks for an empty cell")


def add_reading(parser: ArgumentParser) -> None:
    add_spelling(parser)
    parser.add_argument("--column", metavar="C", help="the column that holds the boards")
    parser.add_argument("--puzzle-column", metavar="C", help="the column that holds their puzzles")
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


def load_rules(options: Namespace) -> Ruleset:
    rules = load(
        "classic" if options.rules is None else options.rules, symbols=options.symbols, blanks=options.blanks
    )
    spec = core_of(rules).compiled.spec
    if spec.drawings is not None and spec.get("description"):
        print(
            "note: rules that the puzzle has only as prose are not checked; `show` prints them",
            file=sys.stderr,
        )
    return rules


def rules_choice(options: Namespace) -> RulesChoice:
    return RulesChoice(options.rules, options.rules_column is not None, options.symbols, options.blanks)


def board_file(
    path: str, rules: Ruleset, options: Namespace, puzzles_only: bool = False, **settings: Any
) -> BoardFile:
    given = vars(options).get
    columns = Columns(
        options.column,
        options.puzzle_column,
        puzzles_only,
        given("id_column"),
        given("rules_column"),
        given("extract", False),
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
    if len(boards) != 1:
        fault = f"{command} takes one board, but there are more" if boards else "no board found"
        raise BoardError(f"{options.file}: {fault}")
    return boards[0]
