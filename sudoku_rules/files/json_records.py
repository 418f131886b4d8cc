"""Finds the answer and the puzzle in JSON values."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import advice, limits
from ..boards.extract import extract
from ..boards.notation import Notation
from ..boards.prompts import boards_within
from ..boards.values import read_value
from ..doubts import About, Doubt
from ..errors import BoardError, Misfit, quote
from .choice import Choice
from .column_names import ANSWER_NAMES, PUZZLE_NAMES, REPLY_NAMES, folded, names_an_attempt
from .columns import Columns
from .own_rules import doubt_about_column, doubt_about_text, may_hold_rules
from .records import Record


def json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return "it nests too deeply" if isinstance(error, RecursionError) else "a number is too long"


class UsualKeys(NamedTuple):
    """The keys that the first records have, and the columns that were chosen from them."""

    names: frozenset[str]
    inner_names: frozenset[str]  # of the objects within them
    choice: Choice

    def cover(self, record: dict[str, object]) -> bool:
        """Whether a record has no new key, nor a new inner one that could be rules or answers."""
        for name in _inner_names(record):
            if name not in self.inner_names and (may_hold_rules(name) or names_an_attempt(name)):
                return False
        return self.names.issuperset(record)


def _inner_names(record: dict[str, object], depth: int = 0) -> Iterator[str]:
    for value in record.values():
        if isinstance(value, dict) and depth < limits.NESTING:
            yield from value
            yield from _inner_names(value, depth + 1)


def choose_keys(notation: Notation, values: Sequence[object], columns: Columns) -> UsualKeys | None:
    """The columns, going by all the keys that the first records have."""
    records = [value for value in values if isinstance(value, dict)]
    if not (names := list(dict.fromkeys(key for record in records for key in record))):
        if columns.are_named:
            raise columns.missing()
        return None

    def sample(position: int) -> list[object]:
        return [record.get(names[position]) for record in records]

    inner_names = frozenset(name for record in records for name in _inner_names(record))
    return UsualKeys(frozenset(names), inner_names, columns.choose(names, notation, sample))


def _less_remarks(notation: Notation, record: dict[str, object], usual: UsualKeys) -> dict[str, object]:
    """The record without the new keys that plainly change nothing. Choosing the columns again is slow."""

    def is_a_remark(name: str, value: object) -> bool:
        is_known_name = folded(name) in (*ANSWER_NAMES, *PUZZLE_NAMES, *REPLY_NAMES, "id")
        if is_known_name or names_an_attempt(name) or any(boards_within(notation, value)):
            return False
        return not doubt_about_column(notation.geometry, name, value, About.RECORD)

    if usual.names.issuperset(record):
        return record
    return {
        name: value for name, value in record.items() if name in usual.names or not is_a_remark(name, value)
    }


def choice_for(
    notation: Notation, record: dict[str, object], columns: Columns, usual: UsualKeys | None
) -> Choice:
    """The columns of one record, which are the usual ones unless it has keys that the first had not."""
    if usual and usual.cover(_less_remarks(notation, record, usual)):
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


def read_record(
    notation: Notation, line: int, value: object, columns: Columns, usual: UsualKeys | None
) -> Record:
    if not isinstance(value, dict):
        is_text = columns.minds_own_rules and isinstance(value, str)
        if is_text and (doubt := doubt_about_text(notation.geometry, str(value))):
            return Record(line, doubt.misfit())
        return Record(line, value, read_answer=extract if columns.extracts else read_value)
    try:
        choice = choice_for(notation, value, columns, usual)
    except BoardError as error:
        return Record(line, Misfit(f"cannot be checked: {error}"))
    return choice.record(line, lambda field: value.get(field.name))
