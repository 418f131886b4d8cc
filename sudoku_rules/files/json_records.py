"""Finds the answer and the puzzle in JSON values."""

import json
from collections.abc import Sequence

from ..boards.extract import extract
from ..boards.notation import Misfit, Notation
from ..boards.values import try_value
from ..errors import BoardError
from .columns import Choice, Columns, Field
from .records import Record


def json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return "it nests too deeply" if isinstance(error, RecursionError) else "a number is too long"


def choose_keys(notation: Notation, values: Sequence[object], columns: Columns) -> Choice | None:
    """The columns, going by all the keys that the first records have."""
    records = [value for value in values if isinstance(value, dict)]
    if not (names := list(dict.fromkeys(key for record in records for key in record))):
        if columns.are_named:
            raise columns.missing()
        return None
    return columns.choose(
        names, notation, lambda position: (record.get(names[position]) for record in records)
    )


def read_record(
    notation: Notation, line: int, value: object, columns: Columns, choice: Choice | None
) -> Record:
    if not isinstance(value, dict):
        return Record(line, value, read_answer=extract if columns.extracts else try_value)
    wanted = [field.name for field in choice[:2] if isinstance(field, Field)] if choice else []
    is_lone = (
        len(wanted) < 2 and len(value) > len(choice.fields if choice else ()) and not columns.puzzles_only
    )
    if (
        not choice
        or is_lone
        or not all(map(value.__contains__, wanted))
        or ("rules" in value and not choice.rules)
    ):
        try:
            own = columns.choose(list(value), notation)
        except BoardError as error:
            return Record(line, Misfit(f"cannot be found: {error}"))
        # A record that lacks the answer which others have is an empty answer, not a puzzle to check.
        choice = own if not choice or own.puzzle or not choice.puzzle else choice
    return choice.record(line, lambda field: value.get(field.name))
