"""Judges many boards at once, without a Python step per board wherever their form allows it."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, repeat, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.values import parse_codes
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..report import Status
from .packing import is_arrow, is_numbers, pack
from .threads import usable_threads

# Large enough to hide the Python around each chunk, small enough to stay in cache and to notice Ctrl-C.
_CHUNK_BYTES = 4 << 20


def judge_all(
    notation: Notation, engine: PythonEngine, boards: object, puzzles: object, threads: int | None
) -> NDArray[np.uint8]:
    answers, clues = as_column(boards), None if puzzles is None else as_column(puzzles)
    workers = usable_threads(threads)
    size = max(1, _CHUNK_BYTES // notation.cells // _cell_bytes(answers))
    if isinstance(answers, Iterator) or isinstance(clues, Iterator):
        parts = [np.zeros(0, np.uint8)]
        second: Iterable[Any] = repeat(None) if clues is None else _chunks(clues, size)
        for chunk, clue_chunk in zip_longest(_chunks(answers, size), second, fillvalue=()):
            if clue_chunk is None and not len(chunk):
                break
            parts.append(judge_chunk(notation, engine, chunk, clue_chunk))
        return np.concatenate(parts)

    _require_same_length(answers, clues)
    statuses = np.empty(len(answers), np.uint8)

    def judge(start: int) -> None:
        part = slice(start, start + size)
        statuses[part] = judge_chunk(notation, engine, answers[part], None if clues is None else clues[part])

    starts = range(0, len(answers), size)
    # Lists are read with the GIL held, so threads would only get in each other's way.
    if min(workers, len(starts)) > 1 and not isinstance(answers, list):
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(judge, starts))
    else:
        list(map(judge, starts))
    return statuses


def judge_chunk(notation: Notation, engine: PythonEngine, answers: Any, puzzles: Any) -> NDArray[np.uint8]:
    _require_same_length(answers, puzzles)
    statuses = np.empty(len(answers), np.uint8)
    packed = [None if column is None else pack(notation, engine, column) for column in (answers, puzzles)]
    assert packed[0] is not None
    engine.judge(statuses.data, packed[0], packed[1])
    is_final = is_numbers(answers) and (puzzles is None or is_numbers(puzzles))
    if not is_final and not statuses.all():
        # Packing takes only the usual forms. Python has the last word on the others.
        for index in np.flatnonzero(statuses == 0).tolist():
            board = answers[index]
            own = [board.puzzle] if isinstance(board, Board) and board.puzzle else []
            try:
                clues = [
                    parse_codes(notation, puzzle) for puzzle in (own if puzzles is None else [puzzles[index]])
                ]
                statuses[index] = engine.status(parse_codes(notation, board), *clues)
            except BoardError:
                statuses[index] = Status.MALFORMED
    return statuses


def as_column(boards: Any) -> Any:
    """A list, a NumPy array, an Arrow array or an iterator."""
    if isinstance(boards, str | bytes | Board) or not (
        isinstance(boards, Iterable) or hasattr(boards, "__array__")
    ):
        raise BoardError("validate_many takes many boards; put a single board in a list")
    if type(boards) is list:
        return boards
    if hasattr(getattr(boards, "array", None), "_pa_array"):  # a pandas column that Arrow holds
        boards = boards.array.__arrow_array__()
    if is_arrow(boards):
        return boards
    if hasattr(boards, "__array__") or isinstance(boards, memoryview):
        array = boards if np.ma.isMaskedArray(boards) else np.asarray(boards)
        if not array.ndim:
            raise BoardError("validate_many takes many boards; put a single board in a list")
        return array
    return list(boards) if isinstance(boards, tuple) else iter(boards)


def _cell_bytes(column: Any) -> int:
    if isinstance(column, np.ndarray) and column.ndim > 1:
        return max(1, column.itemsize)
    return 1 if is_arrow(column) else 8


def _require_same_length(answers: Any, puzzles: Any) -> None:
    if puzzles is not None and len(answers) != len(puzzles):
        raise BoardError(
            f"there are {'more' if len(answers) > len(puzzles) else 'fewer'} boards than puzzles"
        )


def _chunks(column: Any, size: int) -> Iterator[Any]:
    if isinstance(column, Iterator):
        return iter(lambda: list(islice(column, size)), [])
    return (column[start : start + size] for start in range(0, len(column), size))
