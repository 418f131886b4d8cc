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
from ..report import Results, Status

# This many boards show the form of a column, without the cost of converting it all.
_SAMPLED_BOARDS = 8


def wrong_form(notation: Notation, boards: Any, puzzles: Any, results: Results) -> str | None:
    """Return why every board is malformed, if they all are and the form of the batch explains it."""
    if not _are_all_malformed(results):
        return None
    fault = _fault_in_form(notation, boards, "boards") or _fault_in_form(notation, puzzles, "puzzles")
    if fault is None:
        return None
    return f"every board is malformed: {fault}"


def _are_all_malformed(results: Results) -> bool:
    # The first board nearly always settles it, and saves a pass over the rest.
    if len(results) == 0 or results.status[0] != int(Status.MALFORMED):
        return False
    return not results.status.any()  # MALFORMED is 0


def _fault_in_form(notation: Notation, column: Any, noun: str) -> str | None:
    """Return what keeps a column from holding boards, if that is plain to see. `noun` names the column."""
    names = getattr(column, "column_names", getattr(column, "columns", None))  # Arrow's, or pandas's
    if names is not None and len(names) != notation.cell_count:
        choices = listed(map(quote, names), "or")
        return f"the {noun} are a whole table; give one of its columns, {choices}"
    is_list = isinstance(column, list | tuple)
    if not is_list and not hasattr(column, "__array__"):
        return None
    first = next(iter(column), None)
    if not is_list and not isinstance(first, int):
        return _fault_in_array(notation, column, noun)
    if all(isinstance(board, int) for board in column[:_SAMPLED_BOARDS]):
        return f"the {noun} are numbers; read them as text, so that they keep every digit"
    return None


def _fault_in_array(notation: Notation, column: Any, noun: str) -> str | None:
    sample = np.asarray(column[:_SAMPLED_BOARDS])
    if sample.ndim == 1 and sample.dtype.kind in "iuf":
        return f"the {noun} are numbers; read them as text, or put a single board in a list"
    height, width = notation.geometry.shape
    sound_shapes = [(height, width), (notation.cell_count,), (height * width,)]
    board_shape = sample.shape[1:]
    if board_shape and board_shape not in sound_shapes:
        shape = (len(column), *board_shape)
        return f"the {noun} have the shape {shape}, not (n, {notation.cell_count}) or (n, {height}, {width})"
    return None


def require_blank_zeros(
    notation: Notation, engine: PythonEngine, columns: Sequence[Any], puzzle: Reading | None = None
) -> None:
    """Raise BoardError if the first boards of the columns, and a puzzle for all, seem to count from 0."""
    boards = _first_boards(notation, engine, columns, puzzle)
    if doubt := doubt_about_zeros(notation, boards, About.BOARDS):
        raise doubt.refusal()


def _first_boards(
    notation: Notation, engine: PythonEngine, columns: Sequence[Any], puzzle: Reading | None
) -> Iterator[Reading]:
    """Yield the puzzle for all, and then the sound boards of the first rows, each read when it is needed."""
    if puzzle is not None:
        yield puzzle
    row_count = min(limits.SAMPLED_RECORDS, *map(len, columns))
    for row in range(row_count):
        for column in columns:
            board = column[row]
            if isinstance(board, Board):
                return  # whatever read it has settled what its zeros are
            read = _read_with_zeros(notation, engine, board)
            if isinstance(read, Reading):
                yield read


def _read_with_zeros(notation: Notation, engine: PythonEngine, board: Any) -> ReadResult:
    """Read a board, with its zeros counted if it lacks a symbol."""
    # Only Python counts zeros, and it is slow, so the kernel first looks whether there is any need.
    usual_form = board.tolist() if type(board) is np.ndarray else board
    codes = engine.quick_codes(usual_form)
    if codes and len(set(codes) - {BLANK}) == len(notation.alphabet):
        return Reading(codes)
    return read_value(notation, board)
