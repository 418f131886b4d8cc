"""Opens the rules and the files of boards that a command's flags name."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from .. import sources
from ..boards.board import Board
from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import BoardError, OutOfTime
from ..files.board_file import BoardFile
from ..files.columns import ColumnSettings
from ..referee import Referee, open_referee
from ..runner.rules_choice import RulesChoice


def rules_source(options: Namespace) -> str:
    """Return the name, path or link of the rules."""
    return "classic" if options.rules is None else str(options.rules)


def load_rules(options: Namespace, purpose: Purpose = Purpose.ANY) -> Referee:
    """Return the referee for the rules of -r. Whatever the purpose, --as-written overrides it."""
    if options.as_written:
        purpose = Purpose.AS_WRITTEN
    source = rules_source(options)
    referee = open_referee(lambda: sources.locate(source), purpose, options.symbols, options.blanks)
    if referee.rulebook.spec.is_imported("description"):
        note = "note: rules that the puzzle has only as prose are not checked; `show` prints them"
        print(note, file=sys.stderr)
    return referee


def load_rules_within(options: Namespace, deadline: Deadline) -> Referee:
    """Load the rules, or raise OutOfTime, with a message that says so, if that passes the deadline."""
    try:
        with loading_within(deadline):
            return load_rules(options)
    except OutOfTime:
        cause = f"loading the rules timed out after {deadline.timeout:g} s, so no answer is known"
        raise OutOfTime(cause) from None


def load_rules_or_report_timeout(options: Namespace, deadline: Deadline) -> Referee | None:
    """Load the rules for a command that takes a time-out for a failure. On one, say so and return None."""
    try:
        return load_rules_within(options, deadline)
    except OutOfTime as error:
        print(error, file=sys.stderr)
        return None


def rules_choice(options: Namespace) -> RulesChoice:
    """Return the way to find each record's rules, which --rules-column decides."""
    follows_records = options.rules_column is not None
    return RulesChoice(follows_records, options.symbols, options.blanks)


def board_file(
    path: str,
    referee: Referee,
    options: Namespace,
    *,
    puzzles_only: bool = False,
    keeps_records: bool = False,
) -> BoardFile:
    """Return a file that is to be read as the flags say."""
    return BoardFile(
        path,
        referee.notation,
        _columns(options, puzzles_only),
        options.encoding,
        sheet=options.sheet,
        has_headings=options.headings,
        keeps_records=keeps_records,
    )


def _columns(options: Namespace, puzzles_only: bool) -> ColumnSettings:
    has_chosen_rules = options.rules is not None or options.as_written
    return ColumnSettings(
        answer=options.column,
        puzzle=options.puzzle_column,
        puzzles_only=puzzles_only,
        # Not every command has these three flags.
        id=getattr(options, "id_column", None),
        rules=getattr(options, "rules_column", None),
        extracts=getattr(options, "extract", False),
        minds_own_rules=not has_chosen_rules,
    )


def board_files(
    paths: Iterable[str], referee: Referee, options: Namespace, *, keeps_records: bool
) -> list[BoardFile]:
    """Return the files at some paths. Each sheet of a workbook counts as one."""
    files = []
    for path in paths:
        files += board_file(path, referee, options, keeps_records=keeps_records).parts()
    return files


def puzzle_files(referee: Referee, options: Namespace, puzzles_per_piece: int) -> list[BoardFile]:
    """Return the command's files of puzzles, in pieces small enough for slow work to be shared out."""
    block_bytes = puzzles_per_piece * referee.notation.cell_count
    files = []
    for path in options.files:
        file = board_file(path, referee, options, puzzles_only=True)
        files += replace(file, block_bytes=block_bytes).parts()
    return files


def one_board(options: Namespace, referee: Referee, command: str, *, puzzles_only: bool = False) -> Board:
    """Return the board of the command's file, which must have no other."""
    file = board_file(options.file, referee, options, puzzles_only=puzzles_only)
    first_two = list(islice(file.boards(), 2))
    if len(first_two) > 1:
        raise BoardError(f"{options.file}: {command} takes one board, but there are more")
    return first_two[0]
