"""Finds the answer and the puzzle in JSON values."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from .. import advice
from ..boards.extract import extract
from ..boards.notation import Notation
from ..boards.values import try_value
from ..doubts import About, Doubt
from ..errors import BoardError, Misfit, quote
from .choice import Choice
from .columns import Columns
from .records import Record


def json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return "it nests too deeply" if isinstance(error, RecursionError) else "a number is too long"


class Keys(NamedTuple):
    """The keys that the first records have, and the columns that were chosen from them."""

    names: frozenset[str]
    choice: Choice


def choose_keys(notation: Notation, values: Sequence[object], columns: Columns) -> Keys | None:
    """The columns, going by all the keys that the first records have."""
    records = [value for value in values if isinstance(value, dict)]
    if not (names := list(dict.fromkeys(key for record in records for key in record))):
        if columns.are_named:
            raise columns.missing()
        return None

    def sample(position: int) -> list[object]:
        return [record.get(names[position]) for record in records]

    return Keys(frozenset(names), columns.choose(names, notation, sample))


def choice_for(notation: Notation, record: dict[str, object], columns: Columns, usual: Keys | None) -> Choice:
    """The columns of one record, which are the usual ones unless it has keys that the first had not."""
    if usual and usual.names.issuperset(record):
        if not usual.choice.puzzle and usual.choice.answer.name not in record:
            columns.by_name(list(record))  # it says which column is missing
        return usual.choice
    # A record that lacks the answer which others have is an empty answer, not a puzzle to check.
    expected = [field.name for field in usual.choice.boards] if usual and usual.choice.puzzle else []
    own = choose_keys(notation, [dict.fromkeys(expected) | record], columns)
    if own is None:
        return columns.by_name([])
    choice = own.choice
    if usual and usual.choice.puzzle and not choice.puzzle:
        return choice._replace(puzzle=usual.choice.puzzle)
    if usual and choice.puzzle and choice.puzzle.name == usual.choice.answer.name:
        cause = f"{quote(choice.answer.name)} is new here, and the first records may lack their answers"
        raise Doubt(About.BOARDS, cause, f"name the answers with {advice.setting('column')}").refusal()
    return choice


def read_record(notation: Notation, line: int, value: object, columns: Columns, usual: Keys | None) -> Record:
    if not isinstance(value, dict):
        texts = [value] if isinstance(value, str) and columns.minds_own_rules else []
        return Record(line, value, read_answer=extract if columns.extracts else try_value, texts=texts)
    try:
        choice = choice_for(notation, value, columns, usual)
    except BoardError as error:
        return Record(line, Misfit(f"cannot be found: {error}"))
    return choice.record(line, lambda field: value.get(field.name))
