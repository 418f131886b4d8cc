"""The candidates of many boards, as one array."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..boards.notation import Notation
from ..engine.packed import ALREADY_CODES, Packed
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..grid.alphabet import BLANK
from .advice import require_blank_zeros
from .columns import as_column
from .packing import pack
from .threads import usable_threads

# The flags of a chunk: enough to hide the Python around it, and few enough to notice Ctrl-C.
_CHUNK_BYTES = 4 << 20


class ReadBoard(NamedTuple):
    """A board that Python has read, with the engine of all the rules that it is held to."""

    engine: PythonEngine
    codes: bytes
    clues: bytes | None  # those of its puzzle


def candidates_of_all(
    notation: Notation,
    engine: PythonEngine | None,
    read: Callable[[object], ReadBoard],
    boards: object,
    threads: int | None,
) -> NDArray[np.bool_]:
    """Return, for each board, cell and symbol, whether the cell is a blank that may take the symbol.

    The `engine` takes the boards that are in a usual form, and `read` is asked for the rest. With no engine,
    each board must bring rules of its own.
    """
    thread_count = usable_threads(threads)
    column = as_column(boards)
    if isinstance(column, Iterator):
        column = list(column)
    widest = max(map(len, notation.alphabets))
    flags = np.empty((len(column), notation.slot_count, widest), np.bool_)
    are_read = np.zeros(len(column), np.bool_)
    if engine and len(column):
        require_blank_zeros(notation, engine, [column])
        _fill_usual_boards(notation, engine, column, are_read, flags, thread_count)
    for index in np.flatnonzero(~are_read).tolist():
        try:
            _fill_one_board(notation, read(column[index]), flags[index])
        except BoardError as error:
            raise BoardError(f"at index {index}, {error}") from None
    return _by_cell(notation, flags)


def _fill_usual_boards(
    notation: Notation,
    engine: PythonEngine,
    column: Any,
    are_read: NDArray[np.bool_],
    flags: NDArray[np.bool_],
    thread_count: int,
) -> None:
    """Write the flags of the boards that can be packed, and note in `are_read` which those are."""
    chunk_length = max(1, _CHUNK_BYTES // flags[0].size)

    def fill_chunk(start: int) -> None:
        rows = slice(start, start + chunk_length)
        packed = pack(notation, engine, column[rows])
        engine.candidates(are_read[rows].data, packed, flags[rows].reshape(-1).data)

    starts = range(0, len(column), chunk_length)
    if thread_count == 1 or len(starts) == 1:
        for start in starts:
            fill_chunk(start)
        return
    with ThreadPoolExecutor(thread_count) as pool:
        list(pool.map(fill_chunk, starts))  # which raises any error of theirs


def _fill_one_board(notation: Notation, board: ReadBoard, flags: NDArray[np.bool_]) -> None:
    """Write one board's flags. A blank where its puzzle has a clue can take only that."""
    model = board.engine.model
    if model.slots.cell != notation.slots.cell or model.slots.width != notation.slots.width:
        raise BoardError("the board's clues give it other cells or symbols than those of the batch")
    is_read = np.zeros(1, np.bool_)
    board.engine.candidates(is_read.data, Packed(board.codes, ALREADY_CODES), flags.reshape(-1).data)
    if board.clues is not None:
        clues = np.frombuffer(board.clues, np.uint8)[:, None]
        flags &= (clues == BLANK) | (clues == np.arange(flags.shape[-1]))


def _by_cell(notation: Notation, flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return flags by cell and not by slot. A cell has the symbols of one layer after those of another."""
    if not notation.layers:
        return flags
    layers = np.split(flags, len(notation.alphabets), axis=1)
    pairs = zip(layers, notation.alphabets, strict=True)
    return np.concatenate([layer[..., : len(alphabet)] for layer, alphabet in pairs], axis=-1)
