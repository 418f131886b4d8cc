"""Finds the answer and the puzzle in JSON values."""

import json
import re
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
from .choosing import choose_columns
from .column_names import ANSWER_NAMES, ID_NAMES, PUZZLE_NAMES, REPLY_NAMES, folded, names_an_attempt
from .columns import ColumnSettings
from .own_rules import doubt_about_column, doubt_about_text, may_hold_rules
from .records import Record

JsonObject = dict[str, object]

JSON_LINES_SUFFIXES = ".jsonl", ".ndjson"
JSON_SUFFIXES = ".json", *JSON_LINES_SUFFIXES
_KNOWN_NAMES = *ANSWER_NAMES, *PUZZLE_NAMES, *REPLY_NAMES, *ID_NAMES

# An object is empty, or starts with a key that may lack its quotes. A string before `,` or `}` is no key.
_START_OF_OBJECT = re.compile(r'\{\s*+(?:\}|\Z|\w++\s*+:|"[^"]*+(?!"\s*+[,}]))')
_END_OF_KEY = re.compile(r"""["']\s*+:""")


def is_meant_as_an_object(text: str) -> bool:
    """Return whether a text starts with a JSON object, sound or broken, and not with an array as C has it."""
    if not text.startswith("{"):
        return False
    return bool(_START_OF_OBJECT.match(text) or _END_OF_KEY.search(text))


def json_fault(error: Exception) -> str:
    """Return why the decoder refused a text, in words that can follow a colon."""
    if isinstance(error, json.JSONDecodeError):
        # Some of its messages end in "at", and expect a position to follow.
        message = error.msg.removesuffix(" at")
        return message[0].lower() + message[1:]
    if isinstance(error, RecursionError):
        return "it nests too deeply"
    return "a number is too long"


class UsualKeys(NamedTuple):
    """The keys that the first records have, and the columns that were chosen from them."""

    names: frozenset[str]
    inner_names: frozenset[str]  # the keys of the objects within them
    choice: Choice

    def cover(self, record: JsonObject) -> bool:
        """Return whether a record has no new key, nor a new inner one that could be rules or answers."""
        for name in _inner_names(record):
            is_new = name not in self.inner_names
            if is_new and (may_hold_rules(name) or names_an_attempt(name)):
                return False
        return self.names.issuperset(record)


def _inner_names(record: JsonObject, depth: int = 0) -> Iterator[str]:
    """Yield the keys of the objects that are nested in a record."""
    if depth >= limits.NESTING:
        return
    for value in record.values():
        if isinstance(value, dict):
            yield from value
            yield from _inner_names(value, depth + 1)


def choose_keys(notation: Notation, values: Sequence[object], columns: ColumnSettings) -> UsualKeys | None:
    """Return the keys of the first values, with the columns chosen from them, or None if they have none."""
    records = [value for value in values if isinstance(value, dict)]
    names = list(dict.fromkeys(name for record in records for name in record))
    if not names:
        if columns.are_named:
            raise columns.missing()
        return None

    def sample(position: int) -> list[object]:
        return [record.get(names[position]) for record in records]

    inner_names = frozenset(name for record in records for name in _inner_names(record))
    choice = choose_columns(columns, names, notation, sample)
    return UsualKeys(frozenset(names), inner_names, choice)


def read_record(
    notation: Notation, line_number: int, value: object, columns: ColumnSettings, usual: UsualKeys | None
) -> Record:
    """Return the record of a JSON value, which is an object with columns or else a board by itself."""
    if not isinstance(value, dict):
        return _record_of_board(notation, line_number, value, columns)
    try:
        choice = _choice_for(notation, value, columns, usual)
    except BoardError as error:
        return Record(line_number, Misfit(f"cannot be checked: {error}"))
    # A cell that is null is a blank. One that is left out is not, or any object would be an empty board.
    lacking = [cell.name for field in choice.boards for cell in field.cells if cell.name not in value]
    if lacking:
        return Record(line_number, Misfit(f"lacks the key {quote(lacking[0])}, which is one of its cells"))
    record = choice.record(line_number, lambda field: value.get(field.name))
    if not columns.keeps_fields and not choice.rules:
        return record
    # Records differ in their keys, so each has just those that it is written with.
    used_up = {column.name for column in choice.used_up_columns}
    return record._replace(fields={name: member for name, member in value.items() if name not in used_up})


def _record_of_board(notation: Notation, line_number: int, board: object, columns: ColumnSettings) -> Record:
    if columns.minds_own_rules and isinstance(board, str):
        doubt = doubt_about_text(notation.geometry, board)
        if doubt:
            return Record(line_number, doubt.misfit())
    return Record(line_number, board, read_answer=extract if columns.extracts else read_value)


def _choice_for(
    notation: Notation, record: JsonObject, columns: ColumnSettings, usual: UsualKeys | None
) -> Choice:
    """Return the columns of one record: the usual ones, unless it has keys that the first had not."""
    if usual is None:
        return _fresh_choice(notation, record, columns)
    if usual.cover(_without_remarks(notation, record, columns, usual)):
        return usual.choice

    if usual.choice.puzzle:
        # A record that lacks the answer which others have is an empty answer, not a puzzle to check.
        names = [column.name for field in usual.choice.boards for column in field.columns]
        record = dict.fromkeys(names) | record
    choice = _fresh_choice(notation, record, columns)
    if not choice.puzzle:
        return choice._replace(puzzle=usual.choice.puzzle)
    if choice.puzzle.name == usual.choice.answer.name:
        cause = f"{quote(choice.answer.name)} is new here, and the first records may lack their answers"
        raise Doubt(About.BOARDS, cause, f"name the answers with {advice.setting('column')}").refusal()
    return choice


def _fresh_choice(notation: Notation, record: JsonObject, columns: ColumnSettings) -> Choice:
    """Return the columns that are chosen from one record alone."""
    keys = choose_keys(notation, [record], columns)
    if keys is None:
        raise columns.none_known([])
    return keys.choice


def _without_remarks(
    notation: Notation, record: JsonObject, columns: ColumnSettings, usual: UsualKeys
) -> JsonObject:
    """Return a record without the new keys that plainly change nothing. Choosing columns again is slow."""
    if usual.names.issuperset(record):
        return record
    return {
        name: value
        for name, value in record.items()
        if name in usual.names or _may_be_brought(name, columns) or not _is_a_remark(notation, name, value)
    }


def _may_be_brought(name: str, columns: ColumnSettings) -> bool:
    """Return whether a key is named for a clue, or for entries."""
    is_a_clue = folded(name) in map(folded, columns.clues)
    return is_a_clue or bool(columns.lists_entries and columns.lists_entries(name, False))


def _is_a_remark(notation: Notation, name: str, value: object) -> bool:
    """Return whether a key has neither a name that is known, nor boards, nor rules."""
    if folded(name) in _KNOWN_NAMES or names_an_attempt(name):
        return False
    if any(boards_within(notation, value)):
        return False
    return not doubt_about_column(notation.geometry, name, value, About.RECORD)
