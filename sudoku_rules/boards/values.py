"""Reads one board from a Python value: text, rows, a flat list or an array."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from .. import limits
from ..errors import BoardError, Misfit, quote
from ..grid.alphabet import UNKNOWN
from .board import Board, notation_of, reading_of
from .items import read_items, read_rows
from .lines import read_line
from .notation import Notation
from .reading import Reading, ReadResult
from .syntax import syntax_of
from .text import read_text

_VALUE_KEYS = {"value", "val", "digit", "number"}
_POSITION_KEYS = {"row", "col", "column", "r", "c", "x", "y", "index", "position"}


def parse_board(notation: Notation, board: object, subject: str = "board") -> Reading:
    """Read a board, or raise BoardError, which calls it the `subject`."""
    read = read_value(notation, board)
    if not isinstance(read, Reading):
        raise BoardError(f"the {subject} {read}")
    return read


def parse_codes(notation: Notation, board: object, subject: str = "board") -> bytes:
    return parse_board(notation, board, subject).codes


def read_value(notation: Notation, board: object) -> ReadResult:
    """Read a board in any form. Only a Board that is itself malformed raises an error."""
    if type(board) is str:
        return read_text(notation, board)
    if isinstance(board, Board):
        reading = reading_of(board)
        return reading if notation_of(board) is notation else _carry_over(notation, board)
    try:
        return _read_plain_value(notation, plain(board))
    except Misfit as misfit:
        return misfit.with_traceback(None)


def _read_plain_value(notation: Notation, board: object) -> ReadResult:
    if isinstance(board, str):
        return read_text(notation, board)
    if board is None or (isinstance(board, float) and board != board):
        return Misfit("is missing")
    if not isinstance(board, Sequence):
        hint = "; write it as text, so that it keeps every digit" if isinstance(board, int | float) else ""
        return Misfit(f"is {quote(board)}, not text, a list or an array{hint}")
    if len(board) > limits.SIDE**2:
        return Misfit(f"has {len(board):,} items, not {notation.cell_count} cells")
    items = list(map(cell_of, board))
    return (
        _read_list_of_rows(notation, items) if _holds_rows(notation, items) else read_items(notation, items)
    )


def _carry_over(notation: Notation, board: Board) -> ReadResult:
    """Another ruleset's board keeps its symbols. If it spells them otherwise, they keep their positions."""
    ours = notation.alphabet
    theirs = notation_of(board).alphabet
    if notation.layers:
        return read_text(notation, str(board))
    if set(theirs.symbols) <= set(ours.symbols):
        return read_rows(notation, board.rows)
    if len(theirs) != len(ours):
        return Misfit(f"is in another alphabet ({theirs})")
    spelled = dict(zip(theirs.symbols, ours.symbols, strict=True))
    return read_rows(notation, [[symbol and spelled[symbol] for symbol in row] for row in board.rows])


def is_board(notation: Notation, value: object) -> bool:
    return isinstance(read_value(notation, value), Reading)


def has_board(notation: Notation, values: Iterable[object]) -> bool:
    """Text of a very different length is not read, so that a column of ids or essays costs nothing."""
    lengths = range(notation.cell_count, 16 * notation.geometry.area)
    for value in values:
        with suppress(Misfit):
            value = plain(value)
            if (not isinstance(value, str) or len(value) in lengths) and is_board(notation, value):
                return True
    return False


def plain(value: object) -> object:
    if isinstance(value, bytes | bytearray):
        return value.decode("utf-8", "replace")
    if isinstance(value, memoryview):
        return value.tolist()
    if hasattr(value, "as_py"):  # an Arrow scalar
        try:
            return plain(value.as_py())
        except OverflowError:
            raise Misfit("holds a date or a time") from None
    if hasattr(value, "__array__"):
        array: Any = value if hasattr(value, "mask") and hasattr(value, "filled") else value.__array__()
        if array.size > limits.SIDE**2:
            raise Misfit(f"is an array of {array.size:,} items")
        return plain(array.tolist())
    return value


def cell_of(item: object) -> object:
    """Apps write a cell as an object, such as {"value": 5, "given": true}. One with a position is left be."""
    if (
        type(item) is dict
        and _POSITION_KEYS.isdisjoint(item)
        and len(keys := _VALUE_KEYS.intersection(item)) == 1
    ):
        return item[keys.pop()]
    return item


def _holds_rows(notation: Notation, items: Sequence[object]) -> bool:
    is_flat_length = len(items) in (notation.cell_count, notation.geometry.area)
    if notation.layers and is_flat_length and len(items) != len(notation.geometry.rows):
        return False  # an item may be a cell's layers
    for item in items[:1] if is_flat_length else items:
        if isinstance(item, str | bytes):
            if not is_flat_length and len(items) <= limits.SIDE and notation.alphabet.code(item) == UNKNOWN:
                return len(item) > 2
        elif isinstance(item, Sequence) or getattr(item, "ndim", None):
            return True
    return not is_flat_length and len(items) == len(notation.geometry.rows) and isinstance(items[0], str)


def _read_list_of_rows(notation: Notation, rows: Sequence[object]) -> ReadResult:
    read: list[Sequence[object]] = []
    for number, row in enumerate(map(plain, rows), 1):
        if isinstance(row, str):
            line = read_line(syntax_of(notation), row)
            row = line.parts[0] if len(line.parts) == 1 and not line.extras else row
        if not isinstance(row, Sequence):
            return Misfit(f"has {quote(row)} in place of row {number}")
        if len(row) > limits.SIDE:
            return Misfit(f"has {len(row):,} cells in row {number}, not {notation.geometry.shape[1]}")
        read.append(row if isinstance(row, str) else list(map(cell_of, row)))
    return read_rows(notation, read)
