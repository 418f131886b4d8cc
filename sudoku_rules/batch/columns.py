"""What a caller gives as a batch, made into columns that can be cut into chunks."""

import itertools
import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, cast

import numpy as np

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..boards.values import parse_board, plain, read_value
from ..errors import BoardError
from ..grid.alphabet import BLANK
from .packing import is_arrow

# What a cell is taken to cost where a board is a Python object: a pointer in a list.
_OBJECT_CELL_BYTES = 8
_NOT_MANY = "expected many boards; put a single board in a list"


class Batch(NamedTuple):
    """Some boards to judge, with a puzzle for each, one puzzle for all, or neither. A chunk is one too."""

    answers: Any  # a column
    puzzles: Any = None  # a column as long as `answers`
    common_puzzle: Reading | None = None

    @property
    def columns(self) -> list[Any]:
        """The column of puzzles, if there is one, and then that of answers."""
        if self.puzzles is None:
            return [self.answers]
        return [self.puzzles, self.answers]


def as_batch(notation: Notation, boards: object, puzzles: object) -> Batch:
    """Return the arguments of `validate_many` as a batch. Raise BoardError if `boards` is not many."""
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
    if _is_polars(boards):
        boards = _from_polars(boards)
    if is_arrow(boards) or type(boards) is list:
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


def _is_polars(column: object) -> bool:
    polars = sys.modules.get("polars")
    return polars is not None and isinstance(column, polars.Series)


def _from_polars(column: Any) -> Any:
    """Return a Polars column as an Arrow one over the same memory, or else as a list."""
    polars = sys.modules["polars"]
    holds_plain_values = column.dtype in (polars.String, polars.Binary, polars.List, polars.Array)
    if holds_plain_values and find_spec("pyarrow"):
        with suppress(ValueError):  # Arrow lacks some of the types that a list may hold
            return import_module("pyarrow").chunked_array(column)
    return column.to_list()


def _as_one_puzzle(notation: Notation, puzzles: object) -> Reading | None:
    """Return the one puzzle that `puzzles` is, or None if it is a column of them."""
    if isinstance(puzzles, str | bytes | Board):
        return parse_board(notation, puzzles, "puzzle")
    has_no_axis = getattr(puzzles, "ndim", None) == 0  # such an array is Sized, but has no length
    if has_no_axis or not isinstance(puzzles, Sized):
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


def require_same_length(batch: Batch) -> None:
    """Raise BoardError unless a column of puzzles, if there is one, has a puzzle for each answer."""
    if batch.puzzles is None:
        return
    if len(batch.answers) > len(batch.puzzles):
        raise BoardError("there are more boards than puzzles")
    if len(batch.answers) < len(batch.puzzles):
        raise BoardError("there are fewer boards than puzzles")


def bytes_per_cell(column: Any) -> int:
    """Return roughly how much memory one cell of a column's boards takes."""
    if isinstance(column, np.ndarray) and column.ndim > 1:
        return max(1, column.itemsize)
    if is_arrow(column):
        return 1
    return _OBJECT_CELL_BYTES


def chunks_of(batch: Batch, length: int) -> Iterator[Batch]:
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
