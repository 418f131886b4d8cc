"""Tells by what it holds whether a JSON value is one record, a list of records, or neither."""

import json
import re
from collections.abc import Sequence
from math import isqrt

from .. import limits
from ..boards.extract import is_chat
from ..boards.notation import Notation
from ..boards.prompts import boards_within
from ..boards.values import cell_of, is_board
from ..errors import BoardError, Misfit
from ..grid.alphabet import UNKNOWN
from .cell_columns import spread_boards
from .columns import NO_COLUMN, ColumnSettings
from .json_records import JsonObject
from .text_lines import reports_a_failure

# A message of a chat has one of these. A `type`, which makes a chat elsewhere, is common in records too.
_KEYS_OF_A_MESSAGE = {"role", "from", "content", "text"}
# Under a name such as `puzzles`, a smaller number is a count. A larger may be a board that lost its quotes.
_LARGEST_COUNT = 10**9
# The JSON of 16 or more digits, capitals and blanks, packed or apart. The smallest usual board has that many.
_LIKE_ANY_BOARD = r'(?:(?:[][", |]|\\n)*+(?:[0-9A-Z._]|null)){16,}+[][", |]*+'


def is_one_record(notation: Notation, value: JsonObject, columns: ColumnSettings) -> bool:
    """Return whether an object is a record, and not a wrapper around a list of them.

    It is if it has no such list, or if the columns to read are its own and lie outside any.
    """
    if not _has_records(notation, value, columns):
        return True
    board_columns = columns._replace(id=None, rules=None)
    if columns.answer is not None:
        board_columns = board_columns._replace(puzzle=NO_COLUMN)
    try:
        choice = board_columns.by_name(list(value))
    except BoardError:
        return False

    boards = [field.within(value[field.name]) for field in choice.boards]
    if columns.answer is not None:
        board = boards[0]
        is_the_list = isinstance(board, list) and are_records(notation, board, columns)
        return not is_the_list and not isinstance(board, Misfit)
    if any(_has_records(notation, board, columns) for board in boards):
        return False
    return not all(isinstance(board, Misfit) or _is_a_count(board) for board in boards)


def _has_records(notation: Notation, value: object, columns: ColumnSettings, depth: int = 0) -> bool:
    """Return whether a value is a list of records, or an object with one under some keys."""
    if isinstance(value, list):
        return are_records(notation, value, columns)
    if not isinstance(value, dict) or depth >= limits.NESTING:
        return False
    return any(_has_records(notation, member, columns, depth + 1) for member in value.values())


def are_records(notation: Notation, items: Sequence[object], columns: ColumnSettings) -> bool:
    """Return whether the items of a list are boards or records, and not the parts of a board or of a chat."""
    first_items = list(items[: limits.SAMPLED_RECORDS])
    if is_board(notation, items) or _are_messages(first_items, columns):
        return False
    for item in first_items:
        is_a_cell = notation.alphabet.code(cell_of(item)) != UNKNOWN
        if not is_a_cell and holds_boards(notation, item, columns):
            return True
    return False


def _are_messages(items: list[object], columns: ColumnSettings) -> bool:
    if not is_chat(items):
        return False
    keys = [key for item in items if isinstance(item, dict) for key in item]
    return not _KEYS_OF_A_MESSAGE.isdisjoint(keys) and not columns.is_header(keys)


def holds_boards(notation: Notation, value: object, columns: ColumnSettings) -> bool:
    """Return whether a value has a board, sound or not, or has a key under which one is expected."""
    return _has_keys_of_boards(notation, value, columns) or any(boards_within(notation, value))


def lists_other_attempts(value: object) -> bool:
    """Return whether a list has something like a board of any size, or only failures in place of some."""
    if not isinstance(value, list):
        return False
    are_failures = all(isinstance(item, str) and reports_a_failure(item) for item in value)
    return (bool(value) and are_failures) or any(map(_is_like_any_board, value))


def _is_like_any_board(value: object) -> bool:
    """Return whether a value has a square's worth of items, and no more different ones than a board has."""
    text = json.dumps(value) if isinstance(value, str | list) else ""
    if not re.fullmatch(_LIKE_ANY_BOARD, text):
        return False
    words = re.findall(r"[\w.]+", text.replace("\\n", " "))
    return any(_fill_a_square(items) for items in (words, "".join(words)))


def _fill_a_square(items: Sequence[str]) -> bool:
    side = isqrt(len(items))
    return side > 1 and side * side == len(items) and len(set(items)) <= side + 1  # one is the blank


def _has_keys_of_boards(notation: Notation, value: object, columns: ColumnSettings, depth: int = 0) -> bool:
    if depth >= limits.NESTING:
        return False
    if isinstance(value, list):
        return any(_has_keys_of_boards(notation, item, columns, depth + 1) for item in value)
    if not isinstance(value, dict):
        return False
    keys = [key for key, member in value.items() if not _is_a_count(member)]
    if columns.is_header(keys) or spread_boards(list(value), notation.cell_count):
        return True
    return _has_keys_of_boards(notation, list(value.values()), columns, depth + 1)


def _is_a_count(value: object) -> bool:
    return isinstance(value, int) and abs(value) <= _LARGEST_COUNT
