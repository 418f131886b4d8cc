"""Reads one board from a Python value: text, rows, a flat list or an array."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from .. import limits
from ..errors import BoardError, Misfit, quote
from ..grid.alphabet import UNKNOWN
from .board import Board, guess_of, notation_of, reading_of
from .items import read_items, read_rows
from .notation import Notation
from .reading import Reading, ReadResult
from .text import items_of_row, read_text

# The keys of a cell that is written as an object.
_VALUE_KEYS = {"value", "val", "digit", "number"}
_POSITION_KEYS = {"row", "col", "column", "r", "c", "x", "y", "index", "position"}

_MOST_ITEMS = limits.SIDE**2
# Even with borders and padding, the text of a board has fewer characters than this for each cell.
_TOO_MANY_CHARACTERS_PER_CELL = 16
# An unknown word that is longer than this is a row, and not a wrong cell.
_LONGEST_WRONG_CELL = 2


def parse_board(notation: Notation, board: object, subject: str = "board") -> Reading:
    """Read a board, or raise BoardError, which calls it the `subject`."""
    read = read_value(notation, board)
    if not isinstance(read, Reading):
        raise BoardError(f"the {subject} {read}")
    return read


def parse_codes(notation: Notation, board: object, subject: str = "board") -> bytes:
    """Return a board's codes, or raise BoardError, which calls it the `subject`."""
    return parse_board(notation, board, subject).codes


def is_board(notation: Notation, value: object) -> bool:
    """Return whether a value reads as a board."""
    return isinstance(read_value(notation, value), Reading)


def has_board(notation: Notation, values: Iterable[object]) -> bool:
    """Return whether any of the values reads as a board."""
    # Text of a very different length is not read, so that a column of ids or essays costs nothing.
    likely_lengths = range(notation.cell_count, _TOO_MANY_CHARACTERS_PER_CELL * notation.geometry.area)
    for value in values:
        with suppress(Misfit):
            value = plain(value)
            if isinstance(value, str) and len(value) not in likely_lengths:
                continue
            if is_board(notation, value):
                return True
    return False


def read_value(notation: Notation, board: object) -> ReadResult:
    """Read a board in any form. Only a Board that is itself malformed raises an error."""
    if type(board) is str:
        return read_text(notation, board)
    if isinstance(board, Board):
        reading = reading_of(board)
        if notation_of(board) is notation:
            return reading
        # A guess may have taken for a blank what is a symbol here.
        guess = guess_of(board)
        return read_value(notation, guess.written) if guess else _carry_over(notation, board)
    try:
        return _read_plain_value(notation, plain(board))
    except Misfit as misfit:
        return misfit.with_traceback(None)


def _carry_over(notation: Notation, board: Board) -> ReadResult:
    """Read another ruleset's board. It keeps its symbols or, if we spell them otherwise, their positions."""
    ours = notation.alphabet
    theirs = notation_of(board).alphabet
    if notation.layers:
        return read_text(notation, str(board))
    if set(theirs.symbols) <= set(ours.symbols):
        return read_rows(notation, board.rows)
    if len(theirs) != len(ours):
        return Misfit(f"is in another alphabet ({theirs})")
    our_symbol: dict[str | None, str | None] = dict(zip(theirs.symbols, ours.symbols, strict=True))
    our_symbol[None] = None
    rows = [[our_symbol[symbol] for symbol in row] for row in board.rows]
    return read_rows(notation, rows)


def plain(value: object) -> object:
    """Return bytes as text, and an array or an Arrow scalar as Python's own values.

    Raise Misfit if it is too large to be a board, or holds what Python cannot.
    """
    if isinstance(value, bytes | bytearray):
        return value.decode("utf-8", "replace")
    if isinstance(value, memoryview):
        return value.tolist()
    if hasattr(value, "as_py"):  # an Arrow scalar
        try:
            return plain(value.as_py())
        except (OverflowError, ValueError, KeyError):  # out of range, in nanoseconds, or in an unknown zone
            raise Misfit("holds a date or a time") from None
    if hasattr(value, "__array__"):
        # A masked array would lose its mask, which marks its blanks.
        is_masked = hasattr(value, "mask") and hasattr(value, "filled")
        array: Any = value if is_masked else value.__array__()
        if array.size > _MOST_ITEMS:
            raise Misfit(f"is an array of {array.size:,} items")
        return plain(array.tolist())
    return value


def cell_of(item: object) -> object:
    """Return the value of a cell that an app writes as {"value": 5, "given": true}, or else the item.

    An object with a position is left as it is, since such cells need not be in reading order.
    """
    if type(item) is not dict or not _POSITION_KEYS.isdisjoint(item):
        return item
    keys = _VALUE_KEYS.intersection(item)
    if len(keys) != 1:
        return item
    return item[keys.pop()]


def _read_plain_value(notation: Notation, board: object) -> ReadResult:
    if isinstance(board, str):
        return read_text(notation, board)
    if board is None or (isinstance(board, float) and math.isnan(board)):
        return Misfit("is missing")
    if not isinstance(board, Sequence):
        fault = f"is {quote(board)}, not text, a list or an array"
        if isinstance(board, int | float):
            fault += "; write it as text, so that it keeps every digit"
        return Misfit(fault)
    if len(board) > _MOST_ITEMS:
        return Misfit(f"has {len(board):,} items, not {notation.cell_count} cells")
    items = list(map(cell_of, board))
    if _are_rows(notation, items):
        return _read_list_of_rows(notation, items)
    return read_items(notation, items)


def _are_rows(notation: Notation, items: Sequence[object]) -> bool:
    """Return whether the items of a list are a board's rows, and not its cells."""
    has_one_per_row = len(items) == len(notation.geometry.rows)
    has_one_per_cell = len(items) in (notation.cell_count, notation.geometry.area)
    if has_one_per_cell:
        if notation.layers and not has_one_per_row:
            return False  # a list in it is a cell's layers
        return _is_list_or_array(items[0])

    # The first item that is no cell decides.
    could_be_rows_of_text = len(items) <= limits.SIDE
    for item in items:
        if _is_list_or_array(item):
            return True
        if could_be_rows_of_text and isinstance(item, str | bytes):
            is_stranger = notation.alphabet.code(item) == UNKNOWN
            if is_stranger:
                return len(item) > _LONGEST_WRONG_CELL
    return has_one_per_row and isinstance(items[0], str)


def _is_list_or_array(item: object) -> bool:
    if isinstance(item, str | bytes):
        return False
    return isinstance(item, Sequence) or bool(getattr(item, "ndim", None))


def _read_list_of_rows(notation: Notation, rows: Sequence[object]) -> ReadResult:
    """Read a board from a list whose rows are each text, a list or an array."""
    _, width = notation.geometry.shape
    rows_of_items: list[Sequence[object]] = []
    for row_number, row in enumerate(map(plain, rows), 1):
        if isinstance(row, str):
            row = items_of_row(notation, row)
        if not isinstance(row, Sequence):
            return Misfit(f"has {quote(row)} in place of row {row_number}")
        if len(row) > limits.SIDE:
            return Misfit(f"has {len(row):,} cells in row {row_number}, not {width}")
        if not isinstance(row, str):
            row = list(map(cell_of, row))
        rows_of_items.append(row)
    return read_rows(notation, rows_of_items)
