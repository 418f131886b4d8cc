"""What is probably wrong with a whole batch, as opposed to a board in it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .. import limits
from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading, ReadResult
from ..boards.values import read_value
from ..boards.zeros import doubt_about_zeros
from ..doubts import About
from ..engine.python import PythonEngine
from ..errors import listed, quote
from ..grid.alphabet import BLANK
from ..report import Results

_SAMPLED = 8


def wrong_form(notation: Notation, boards: Any, puzzles: Any, results: Results) -> str | None:
    """Why every board is malformed, if they all are and the form of the batch explains it."""
    if not len(results) or results.status[0] or results.status.any():
        return None
    faults = (_wrong_form(notation, *named) for named in ((boards, "boards"), (puzzles, "puzzles")))
    return next((f"every board is malformed: {fault}" for fault in faults if fault), None)


def require_blank_zeros(
    notation: Notation, engine: PythonEngine, columns: Sequence[Any], puzzle: Reading | None = None
) -> None:
    """Raise BoardError if the first boards of the columns, and a puzzle for all, seem to count from 0."""

    def boards() -> Iterator[Reading]:
        if puzzle is not None:
            yield puzzle
        for row in range(min(limits.SAMPLED_RECORDS, *map(len, columns))):
            for value in (column[row] for column in columns):
                if isinstance(value, Board):
                    return  # whatever read it has settled what its zeros are
                if isinstance(read := _read_with_zeros(notation, engine, value), Reading):
                    yield read

    if doubt := doubt_about_zeros(notation, boards(), About.BOARDS):
        raise doubt.refusal()


def _read_with_zeros(notation: Notation, engine: PythonEngine, board: Any) -> ReadResult:
    """Only Python counts a board's zeros. It is slow, and a board that has every symbol needs no count."""
    codes = engine.quick_codes(board.tolist() if type(board) is np.ndarray else board)
    if codes and len(set(codes) - {BLANK}) == len(notation.alphabet):
        return Reading(codes)
    return read_value(notation, board)


def _wrong_form(notation: Notation, column: Any, noun: str) -> str | None:
    names = getattr(column, "column_names", getattr(column, "columns", None))
    if names is not None and len(names) != notation.cell_count:
        return f"the {noun} are a whole table; give one of its columns, {listed(map(quote, names), 'or')}"
    if column is None or not (hasattr(column, "__array__") or isinstance(column, list | tuple)):
        return None
    if isinstance(next(iter(column), None), int) or (array := _as_array(column)) is None:
        is_numbers = all(isinstance(item, int) for item in column[:_SAMPLED])
        return (
            f"the {noun} are numbers; read them as text, so that they keep every digit"
            if is_numbers
            else None
        )
    shape, (height, width) = (len(column), *array.shape[1:]), notation.geometry.shape
    if array.ndim == 1 and array.dtype.kind in "iuf":
        return f"the {noun} are numbers; read them as text, or put a single board in a list"
    if array.ndim > 1 and shape[1:] not in ((height, width), (notation.cell_count,), (height * width,)):
        return f"the {noun} have the shape {shape}, not (n, {notation.cell_count}) or (n, {height}, {width})"
    return None


def _as_array(column: Any) -> Any:
    return None if isinstance(column, list | tuple) else np.asarray(column[:_SAMPLED])
