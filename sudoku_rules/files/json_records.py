"""Finds the answer and the puzzle in JSON values."""

import json
from collections.abc import Sequence

from ..boards.notation import Misfit, Notation
from ..boards.values import has_board, try_value
from ..errors import BoardError
from .columns import Columns, missing_column
from .records import Record


def json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return "it nests too deeply" if isinstance(error, RecursionError) else "a number is too long"


def record_keys(notation: Notation, values: Sequence[object], columns: Columns) -> list[str]:
    """The keys of the answer and the puzzle, going by all the keys that the first records have."""
    records = [value for value in values if isinstance(value, dict)]
    if not (names := list(dict.fromkeys(key for record in records for key in record))):
        if columns.are_named:
            raise missing_column([], "--column", columns.answer or columns.puzzle)
        return []

    def holds_boards(position: int) -> bool:
        return has_board(notation, (record.get(names[position]) for record in records))

    return columns.choose_names(names, holds_boards)


def read_record(
    notation: Notation, line: int, value: object, columns: Columns, keys: Sequence[str]
) -> Record:
    if not isinstance(value, dict):
        return Record(line, try_value(notation, value))
    if not keys or not all(map(value.__contains__, keys)) or (len(keys) < 2 and len(value) > 1):
        try:
            own = columns.choose_names(list(value))
        except BoardError as error:
            return Record(line, Misfit(f"cannot be found: {error}"))
        # A record that lacks the answer which others have is an empty answer, not a puzzle to check.
        keys = own if len(own) >= len(keys) else keys
    puzzle = try_value(notation, value.get(keys[1])) if keys[1:] else None
    return Record(line, try_value(notation, value.get(keys[0])), puzzle)
