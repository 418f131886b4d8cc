"""Reads one board from a Python value: text, rows, a flat list or an array."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from .. import limits
from ..alphabet import UNKNOWN
from ..errors import BoardError, quote
from .board import Board, codes_of
from .grids import attempt, read_step, whole_board
from .lines import SPREADSHEET_NUMBER, Role
from .notation import Misfit, Notation


def parse_codes(notation: Notation, board: object, subject: str = "board") -> bytes:
    try:
        return read_value(notation, board)
    except Misfit as misfit:
        raise BoardError(f"the {subject} {misfit}") from None


def read_value(notation: Notation, board: object) -> bytes:
    if type(board) is str:
        return _read_text(notation, board)
    if isinstance(board, Board):
        codes = codes_of(board)
        return codes if board._notation is notation else _carry_over(notation, board)
    board = _plain(board)
    if isinstance(board, str):
        return _read_text(notation, board)
    if board is None or (isinstance(board, float) and board != board):
        raise Misfit("is missing")
    if not isinstance(board, Sequence):
        hint = "; write it as text, so that it keeps every digit" if isinstance(board, int | float) else ""
        raise Misfit(f"is {quote(board)}, not text, a list or an array{hint}")
    if len(board) > limits.SIDE**2:
        raise Misfit(f"has {len(board):,} items, not {notation.cells} cells")
    items = list(board)
    return _read_rows(notation, items) if _holds_rows(notation, items) else notation.from_cells(items)


def _carry_over(notation: Notation, board: Board) -> bytes:
    """Another ruleset's board keeps its symbols. If it spells them otherwise, they keep their positions."""
    own, other = notation.alphabet, board._notation.alphabet
    if set(other.symbols) <= set(own.symbols):
        return notation.from_rows(board.rows)
    if len(other) != len(own):
        raise Misfit(f"is in another alphabet ({other})")
    spelled = dict(zip(other.symbols, own.symbols, strict=True))
    return notation.from_rows([[symbol and spelled[symbol] for symbol in row] for row in board.rows])


def make_board(notation: Notation, answer: bytes | Misfit, puzzle: bytes | Misfit | None) -> Board:
    """A board from a file, malformed or not."""

    def make(read: bytes | Misfit, subject: str) -> Board:
        return (
            Board(notation, b"", f"the {subject} {read}")
            if isinstance(read, Misfit)
            else Board(notation, read)
        )

    board = make(answer, "board" if puzzle is None else "answer")
    if puzzle is not None:
        board.puzzle = make(puzzle, "puzzle")
        board.error = board.puzzle.error or board.error
    return board


def try_value(notation: Notation, board: object) -> bytes | Misfit:
    return attempt(read_value, notation, board)


def is_board(notation: Notation, value: object) -> bool:
    return isinstance(try_value(notation, value), bytes)


def has_board(notation: Notation, values: Iterable[object]) -> bool:
    """Text of a very different length is not read, so that a column of ids or essays costs nothing."""
    lengths = range(notation.cells, 16 * notation.geometry.area)
    for value in values:
        with suppress(Misfit):
            plain = _plain(value)
            if (not isinstance(plain, str) or len(plain) in lengths) and is_board(notation, plain):
                return True
    return False


def _plain(value: object) -> object:
    if isinstance(value, bytes | bytearray):
        return value.decode("utf-8", "replace")
    if isinstance(value, memoryview):
        return value.tolist()
    if hasattr(value, "as_py"):  # an Arrow scalar
        try:
            return _plain(value.as_py())
        except OverflowError:
            raise Misfit("holds a date or a time") from None
    if hasattr(value, "__array__"):
        array: Any = value if hasattr(value, "mask") and hasattr(value, "filled") else value.__array__()
        if array.size > limits.SIDE**2:
            raise Misfit(f"is an array of {array.size:,} items")
        return _plain(array.tolist())
    return value


def _holds_rows(notation: Notation, items: Sequence[object]) -> bool:
    is_flat_length = len(items) in (notation.cells, notation.geometry.area)
    for item in items[:1] if is_flat_length else items:
        if isinstance(item, str | bytes):
            if not is_flat_length and len(items) <= limits.SIDE and notation.alphabet.code(item) == UNKNOWN:
                return len(item) > 2
        elif isinstance(item, Sequence) or getattr(item, "ndim", None):
            return True
    return not is_flat_length and len(items) == len(notation.geometry.rows) and isinstance(items[0], str)


def _read_rows(notation: Notation, rows: Sequence[object]) -> bytes:
    read: list[Sequence[object]] = []
    for number, row in enumerate(map(_plain, rows), 1):
        if isinstance(row, str):
            line = notation.line_reader.read(row)
            row = line.parts[0] if len(line.parts) == 1 and not line.extras else row
        if not isinstance(row, Sequence):
            raise Misfit(f"has {quote(row)} in place of row {number}")
        if len(row) > limits.SIDE:
            raise Misfit(f"has {len(row):,} cells in row {number}, not {notation.geometry.shape[1]}")
        read.append(row)
    return notation.from_rows(read)


def _read_text(notation: Notation, text: str) -> bytes:
    if len(text) == notation.cells and text.isascii():
        codes = text.encode().translate(notation.alphabet.character_table)
        if UNKNOWN not in codes:
            return codes
    if not text.strip():
        raise Misfit("is empty")
    if len(text) > limits.LINE_BYTES:
        raise Misfit(f"is past the limit of {limits.LINE_BYTES >> 20} MiB of text")
    if SPREADSHEET_NUMBER.fullmatch(text.strip()):
        return whole_board(notation, text.strip())

    reader = notation.line_reader
    lines = list(map(reader.read, text.splitlines()))
    found: list[bytes | Misfit] = []
    at = 0
    while at < len(lines) and len(found) < 2:
        at, *boards = read_step(notation, lambda index: lines[index] if index < len(lines) else None, at)
        found += [board for board in boards if board is not None]
    for board in found:
        if isinstance(board, Misfit):
            raise board
    if not found:
        words = text.split()
        is_packed = notation.alphabet.packs and not reader.is_cells(words[1:])
        # Whatever the lines were taken for, say what is wrong with them as cells.
        notation.from_cells("".join(words) if is_packed or len(words) == 1 else words)
        raise Misfit("is not laid out as one line or as a grid")
    if len(found) > 1:
        raise Misfit("holds more than one board")
    # A file may have ids and ratings beside a board. In a single board they would be cells too many.
    for line in lines:
        if reader.is_cells(line.extras) and (line.role is Role.BOARDS or line is not lines[0]):
            raise Misfit(f"has {quote(' '.join(line.extras))} beside its {notation.cells} cells")
    assert isinstance(found[0], bytes)
    return found[0]
