"""Reads one board from a Python value: text, rows, a flat list or an array."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from .. import limits
from ..errors import BoardError, Misfit, quote
from ..grid.alphabet import UNKNOWN
from .board import Board, codes_of
from .lines import read_line
from .notation import Notation
from .syntax import syntax_of
from .text import read_text

_VALUE_KEYS = {"value", "val", "digit", "number"}
_POSITION_KEYS = {"row", "col", "column", "r", "c", "x", "y", "index", "position"}


def parse_codes(notation: Notation, board: object, subject: str = "board") -> bytes:
    try:
        return read_value(notation, board)
    except Misfit as misfit:
        raise BoardError(f"the {subject} {misfit}") from None


def read_value(notation: Notation, board: object) -> bytes:
    if type(board) is str:
        return read_text(notation, board)
    if isinstance(board, Board):
        codes = codes_of(board)
        return codes if board._notation is notation else _carry_over(notation, board)
    board = plain(board)
    if isinstance(board, str):
        return read_text(notation, board)
    if board is None or (isinstance(board, float) and board != board):
        raise Misfit("is missing")
    if not isinstance(board, Sequence):
        hint = "; write it as text, so that it keeps every digit" if isinstance(board, int | float) else ""
        raise Misfit(f"is {quote(board)}, not text, a list or an array{hint}")
    if len(board) > limits.SIDE**2:
        raise Misfit(f"has {len(board):,} items, not {notation.cell_count} cells")
    items = list(map(cell_of, board))
    return _read_rows(notation, items) if _holds_rows(notation, items) else notation.from_cells(items)


def _carry_over(notation: Notation, board: Board) -> bytes:
    """Another ruleset's board keeps its symbols. If it spells them otherwise, they keep their positions."""
    own, other = notation.alphabet, board._notation.alphabet
    if notation.layers:
        return read_text(notation, str(board))
    if set(other.symbols) <= set(own.symbols):
        return notation.from_rows(board.rows)
    if len(other) != len(own):
        raise Misfit(f"is in another alphabet ({other})")
    spelled = dict(zip(other.symbols, own.symbols, strict=True))
    return notation.from_rows([[symbol and spelled[symbol] for symbol in row] for row in board.rows])


def try_value(notation: Notation, board: object) -> bytes | Misfit:
    try:
        return read_value(notation, board)
    except Misfit as misfit:
        return misfit.with_traceback(None)


def is_board(notation: Notation, value: object) -> bool:
    return isinstance(try_value(notation, value), bytes)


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


def _read_rows(notation: Notation, rows: Sequence[object]) -> bytes:
    read: list[Sequence[object]] = []
    for number, row in enumerate(map(plain, rows), 1):
        if isinstance(row, str):
            line = read_line(syntax_of(notation), row)
            row = line.parts[0] if len(line.parts) == 1 and not line.extras else row
        if not isinstance(row, Sequence):
            raise Misfit(f"has {quote(row)} in place of row {number}")
        if len(row) > limits.SIDE:
            raise Misfit(f"has {len(row):,} cells in row {number}, not {notation.geometry.shape[1]}")
        read.append(row if isinstance(row, str) else list(map(cell_of, row)))
    return notation.from_rows(read)
