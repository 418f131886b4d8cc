"""The flags that several commands share."""

import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from .. import limits, sources
from ..boards.board import Board
from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import BoardError, OutOfTime
from ..files.board_file import BoardFile
from ..files.columns import Columns
from ..referee import Referee, open_referee
from ..runner.rules_choice import RulesChoice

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


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="json is one object a line"
    )


def rules_source(options: Namespace) -> str:
    """Return the name, path or link of the rules."""
    return "classic" if options.rules is None else str(options.rules)


def load_rules(options: Namespace, purpose: Purpose = Purpose.ANY) -> Referee:
    if options.as_written:
        purpose = Purpose.AS_WRITTEN
    source = rules_source(options)
    referee = open_referee(lambda: sources.locate(source), purpose, options.symbols, options.blanks)
    if referee.rulebook.spec.is_imported("description"):
        print(
            "note: rules that the puzzle has only as prose are not checked; `show` prints them",
            file=sys.stderr,
        )
    return referee


def load_rules_within(options: Namespace, deadline: Deadline) -> Referee:
    """Load the rules, or raise OutOfTime, with a message that says so, if that passes the deadline."""
    try:
        with loading_within(deadline):
            return load_rules(options)
    except OutOfTime:
        cause = f"loading the rules timed out after {deadline.timeout:g} s, so no answer is known"
        raise OutOfTime(cause) from None


def load_rules_in_time(options: Namespace, deadline: Deadline) -> Referee | None:
    """Load the rules for a command that takes a time-out for a failure. On one, say so and return None."""
    try:
        return load_rules_within(options, deadline)
    except OutOfTime as error:
        print(error, file=sys.stderr)
        return None


def rules_choice(options: Namespace) -> RulesChoice:
    return RulesChoice(options.rules_column is not None, options.symbols, options.blanks)


def board_file(
    path: str, referee: Referee, options: Namespace, puzzles_only: bool = False, **settings: Any
) -> BoardFile:
    """Return a file that is to be read as the flags say. `settings` are further fields of BoardFile."""
    has_chosen_rules = options.rules is not None or options.as_written
    columns = Columns(
        options.column,
        options.puzzle_column,
        puzzles_only,
        # Not every command has these flags.
        id=getattr(options, "id_column", None),
        rules=getattr(options, "rules_column", None),
        extracts=getattr(options, "extract", False),
        minds_own_rules=not has_chosen_rules,
    )
    settings |= {"sheet": options.sheet, "has_headings": options.headings}
    return BoardFile(path, referee.notation, columns, options.encoding, **settings)


def board_files(
    paths: Iterable[str], referee: Referee, options: Namespace, **settings: Any
) -> list[BoardFile]:
    """Return the files at some paths. Each sheet of a workbook counts as one."""
    return [part for path in paths for part in board_file(path, referee, options, **settings).parts()]


def puzzle_files(referee: Referee, options: Namespace, puzzles_per_piece: int) -> list[BoardFile]:
    """Return the command's files of puzzles, in pieces small enough for slow work to be shared out."""
    block_bytes = puzzles_per_piece * referee.notation.cell_count
    return board_files(options.files, referee, options, puzzles_only=True, block_bytes=block_bytes)


def one_board(options: Namespace, referee: Referee, command: str, puzzles_only: bool = False) -> Board:
    """Return the board of the command's file, which must have no other."""
    boards = list(islice(board_file(options.file, referee, options, puzzles_only).boards(), 2))
    if len(boards) > 1:
        raise BoardError(f"{options.file}: {command} takes one board, but there are more")
    return boards[0]
