"""Finds the answer and the puzzle in JSON values."""

import json
from collections.abc import Collection, Sequence

from ..boards.extract import extract
from ..boards.notation import Misfit, Notation
from ..boards.values import try_value
from ..errors import BoardError
from .columns import Choice, Columns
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


def choice_for(notation: Notation, keys: Collection[str], columns: Columns, usual: Choice | None) -> Choice:
    """The columns of one record, which are the `usual` ones unless its keys say otherwise."""
    wanted = [field.name for field in usual.boards] if usual else []
    is_lone = len(wanted) < 2 and len(keys) > len(usual.fields if usual else ()) and not columns.puzzles_only
    if usual and not is_lone and all(map(keys.__contains__, wanted)) and (usual.rules or "rules" not in keys):
        return usual
    own = columns.choose(list(keys), notation)
    # A record that lacks the answer which others have is an empty answer, not a puzzle to check.
    return own if not usual or own.puzzle or not usual.puzzle else usual


def read_record(
    notation: Notation, line: int, value: object, columns: Columns, usual: Choice | None
) -> Record:
    if not isinstance(value, dict):
        return Record(line, value, read_answer=extract if columns.extracts else try_value)
    try:
        choice = choice_for(notation, value, columns, usual)
    except BoardError as error:
        return Record(line, Misfit(f"cannot be found: {error}"))
    return choice.record(line, lambda field: value.get(field.name))
