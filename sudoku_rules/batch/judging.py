"""Judges a batch: cuts it into chunks, shares those among threads, and joins their verdicts."""

import itertools
from collections.abc import Iterable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..boards.values import parse_board, plain, read_value
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..grid.alphabet import BLANK
from ..report import Results, Status
from .advice import require_blank_zeros
from .chunks import Batch, JudgedChunk, LazyErrors, judge_chunk
from .packing import is_arrow
from .progress import KeptChunk, progress_of
from .threads import usable_threads

# Large enough to hide the Python around each chunk, small enough to stay in cache and to notice Ctrl-C.
_CHUNK_BYTES = 4 << 20
# What a cell is taken to cost where a board is a Python object: a pointer in a list.
_OBJECT_CELL_BYTES = 8
_NOT_MANY = "expected many boards; put a single board in a list"


class _ChunkErrors(NamedTuple):
    """Why the boards of one chunk are malformed, and where that chunk starts in the batch."""

    start: int
    errors: LazyErrors


def judge_all(
    notation: Notation,
    engine: PythonEngine,
    boards: object,
    puzzles: object,
    threads: int | None,
    detail: bool,
) -> Results:
    """Return the verdicts on some boards. `puzzles` is None, one for them all, or one for each."""
    batch = _as_batch(notation, boards, puzzles)
    thread_count = usable_threads(threads)
    chunk_length = max(1, _CHUNK_BYTES // notation.cell_count // _bytes_per_cell(batch.answers))
    if not isinstance(batch.answers, Iterator) and not isinstance(batch.puzzles, Iterator):
        _require_same_length(batch)

    def judge(chunk_index: int, chunk: Batch) -> JudgedChunk:
        _require_same_length(chunk)  # an iterator shows its length only as it runs out
        judged = judge_chunk(notation, engine, chunk, detail=detail)
        # A solved board has no zero that was taken for a blank, and shows that without being read again.
        if chunk_index == 0 and judged.statuses[0] != Status.SOLVED:
            require_blank_zeros(notation, engine, chunk.columns, chunk.common_puzzle)
        return judged

    chunks = _chunks(batch, chunk_length)
    # Lists are read with the GIL held, so threads would only get in each other's way.
    needs_the_gil = isinstance(batch.answers, list | Iterator)
    if thread_count == 1 or needs_the_gil or len(batch.answers) <= chunk_length:
        return _joined(notation, engine, map(judge, itertools.count(), chunks), detail=detail)
    with ThreadPoolExecutor(thread_count) as pool:
        return _joined(notation, engine, pool.map(judge, itertools.count(), chunks), detail=detail)


# What the caller gave


def _as_batch(notation: Notation, boards: object, puzzles: object) -> Batch:
    answers = as_column(boards)
    if puzzles is None:
        return Batch(answers)
    common_puzzle = _as_one_puzzle(notation, puzzles)
    if common_puzzle is not None:
        return Batch(answers, common_puzzle=common_puzzle)
    return Batch(answers, puzzles=as_column(puzzles))


def as_column(boards: Any) -> Any:
    """Return some boards as a list, a NumPy array, an Arrow array or an iterator."""
    if type(boards) is list:
        return boards
    is_one_board = isinstance(boards, str | bytes | Board)
    is_collection = isinstance(boards, Iterable) or hasattr(boards, "__array__")
    if is_one_board or not is_collection:
        raise BoardError(_NOT_MANY)
    if _is_pandas_over_arrow(boards):
        boards = boards.array.__arrow_array__()
    if is_arrow(boards):
        return boards
    if hasattr(boards, "__array__") or isinstance(boards, memoryview):
        array = boards if np.ma.isMaskedArray(boards) else np.asarray(boards)
        if array.ndim == 0:
            raise BoardError(_NOT_MANY)
        return array
    if isinstance(boards, tuple):
        return list(boards)
    return iter(boards)


def _is_pandas_over_arrow(column: object) -> bool:
    storage = getattr(column, "array", None)
    return hasattr(storage, "_pa_array")


def _as_one_puzzle(notation: Notation, puzzles: object) -> Reading | None:
    """Return the one puzzle that `puzzles` is, or None if it is a column of them."""
    if isinstance(puzzles, str | bytes | Board):
        return parse_board(notation, puzzles, "puzzle")
    if not isinstance(puzzles, Sized):
        return None
    height, _ = notation.geometry.shape
    if len(puzzles) not in (height, notation.cell_count, notation.geometry.area):
        return None
    puzzle = read_value(notation, puzzles)
    if not isinstance(puzzle, Reading):
        return None
    # Two sorts of column also read as one board: one of one-cell puzzles, and one with every puzzle missing.
    if notation.cell_count == 1:
        return None
    if set(puzzle.codes) == {BLANK}:
        items = cast(Iterable[object], plain(puzzles))
        if all(map(_may_be_missing_puzzle, items)):
            return None
    return puzzle


def _may_be_missing_puzzle(item: object) -> bool:
    """Return whether a blank item is the likes of None, NaN or "", and not a mark, a 0 or a row."""
    if isinstance(item, str):
        return not item
    return not isinstance(item, int | list | tuple)


def _require_same_length(batch: Batch) -> None:
    if batch.puzzles is None:
        return
    if len(batch.answers) > len(batch.puzzles):
        raise BoardError("there are more boards than puzzles")
    if len(batch.answers) < len(batch.puzzles):
        raise BoardError("there are fewer boards than puzzles")


# Cutting and joining


def _bytes_per_cell(column: Any) -> int:
    """Return roughly how much memory one cell of a column's boards takes."""
    if isinstance(column, np.ndarray) and column.ndim > 1:
        return max(1, column.itemsize)
    if is_arrow(column):
        return 1
    return _OBJECT_CELL_BYTES


def _chunks(batch: Batch, length: int) -> Iterator[Batch]:
    """Yield a batch in parts of that many boards. A column that runs out first goes on as an empty one."""
    answer_slices = _slices(batch.answers, length)
    if batch.puzzles is None:
        for answers in answer_slices:
            yield Batch(answers, common_puzzle=batch.common_puzzle)
        return
    puzzle_slices = _slices(batch.puzzles, length)
    for answers, puzzles in itertools.zip_longest(answer_slices, puzzle_slices, fillvalue=()):
        yield Batch(answers, puzzles)


def _slices(column: Any, length: int) -> Iterator[Any]:
    if isinstance(column, Iterator):
        while boards := list(itertools.islice(column, length)):
            yield boards
    else:
        for start in range(0, len(column), length):
            yield column[start : start + length]


def _joined(
    notation: Notation, engine: PythonEngine, chunks: Iterable[JudgedChunk], *, detail: bool
) -> Results:
    """Return the verdicts of all the chunks as one result."""
    # Each chunk is let go once it is copied, so that the next reuses its memory. Fresh pages are slow.
    status_bytes = bytearray()
    count_bytes = bytearray()
    conflict_bytes = bytearray()
    chunk_errors: list[_ChunkErrors] = []
    kept: list[KeptChunk] = []
    for chunk in chunks:
        chunk_errors.append(_ChunkErrors(len(status_bytes), chunk.errors))
        status_bytes += chunk.statuses.data
        if chunk.detail is not None:
            count_bytes += chunk.detail.violation_counts.data
            conflict_bytes += _cells_in_conflict(notation, chunk.detail.conflicts).data
            kept.append(chunk.detail.kept)

    statuses = np.frombuffer(status_bytes, np.uint8)
    errors = partial(_all_errors, chunk_errors)
    if not detail:
        return Results(statuses, errors=errors)
    violation_counts = np.frombuffer(count_bytes, np.int32)
    conflicts = np.frombuffer(conflict_bytes, np.bool_).reshape(-1, notation.cell_count)
    progress = partial(progress_of, kept, engine.givens, statuses, conflicts)
    return Results(statuses, violation_counts, conflicts, errors, progress)


def _cells_in_conflict(notation: Notation, slots_in_conflict: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return, for each board and cell, whether the cell is in conflict in any layer."""
    if not notation.layers:
        return slots_in_conflict
    by_layer = slots_in_conflict.reshape(-1, len(notation.alphabets), notation.cell_count)
    return np.asarray(by_layer.any(axis=1))


def _all_errors(chunks: Sequence[_ChunkErrors]) -> dict[int, str]:
    """Return why each malformed board is so, by its index in the whole batch."""
    errors = {}
    for chunk in chunks:
        for index, error in chunk.errors().items():
            errors[chunk.start + index] = error
    return errors
