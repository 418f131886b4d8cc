"""How far each board of a batch has got with its puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.packed import Packed
from ..grid.alphabet import BLANK
from ..report import Status

# The codes of some boards, with a row for each board and a column for each slot.
_CodeRows = NDArray[np.uint8]


class AnswerCodes(NamedTuple):
    """The codes of one answer, and those of its puzzle if it has one."""

    answer: bytes
    puzzle: bytes | None


class KeptChunk(NamedTuple):
    """The boards of one chunk, kept so that their progress is worked out only if it is asked for."""

    board_count: int
    answers: Packed
    puzzles: Packed | None
    read_by_python: dict[int, AnswerCodes]  # the boards that could not be packed, by their index


def keep(board_count: int, answers: Packed, puzzles: Packed | None) -> KeptChunk:
    """Return a chunk's packed boards in a form that outlasts the call that judges them."""
    kept_puzzles = None if puzzles is None else _detached(puzzles)
    return KeptChunk(board_count, _detached(answers), kept_puzzles, read_by_python={})


def _detached(boards: Packed) -> Packed:
    """Return the boards, copied if they may be the caller's own array, which it is free to change."""
    lie_end_to_end = boards.starts is None
    if lie_end_to_end:
        return boards._replace(data=bytes(boards.data))
    return boards


def progress_of(
    chunks: Sequence[KeptChunk],
    slots_shape: tuple[int, int],
    givens: bytes,
    statuses: NDArray[np.uint8],
    conflicts: NDArray[np.bool_],
) -> NDArray[np.float64]:
    """Return, for each board, the share of its puzzle's blanks that are filled and in no conflict.

    `conflicts` has a row for each board and a column for each cell.
    """
    progress = np.zeros(len(statuses))
    layer_count, _ = slots_shape
    start = 0
    for chunk in chunks:
        rows = slice(start, start + chunk.board_count)
        answers, clues = _answers_and_clues(chunk, givens)
        slots_in_conflict = np.tile(conflicts[rows], layer_count)
        progress[rows] = _share_earned(answers, clues, slots_in_conflict)
        start = rows.stop
    progress[statuses == int(Status.MALFORMED)] = 0
    progress[statuses == int(Status.SOLVED)] = 1
    return progress


def _share_earned(answers: _CodeRows, clues: _CodeRows, conflicts: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return the progress of boards that are not solved, which is always less than 1."""
    is_open = clues == BLANK
    is_earned = is_open & (answers != BLANK) & ~conflicts
    earned_count = is_earned.sum(axis=1)
    open_count = is_open.sum(axis=1)
    # A board can fill every blank without conflict and still be wrong, if its clues are.
    out_of = np.where(earned_count == open_count, open_count + 1, open_count)
    # Rubbing a clue out counts as changing it, or that would be a way to avoid its conflicts.
    keeps_clues = (is_open | (answers == clues)).all(axis=1)
    return np.where(keeps_clues, earned_count / out_of, 0)


def _answers_and_clues(chunk: KeptChunk, givens: bytes) -> tuple[_CodeRows, _CodeRows]:
    """Return the codes of a chunk's answers, and of their clues with the ruleset's givens among them."""
    slot_count = len(givens)
    answers = _unpacked(chunk.answers, chunk.board_count, slot_count)
    puzzles = _unpacked(chunk.puzzles, chunk.board_count, slot_count)
    for index, codes in chunk.read_by_python.items():
        answers[index] = np.frombuffer(codes.answer, np.uint8)
        puzzles[index] = BLANK if codes.puzzle is None else np.frombuffer(codes.puzzle, np.uint8)
    clues = np.where(puzzles == BLANK, np.frombuffer(givens, np.uint8), puzzles)
    return answers, clues


def _unpacked(boards: Packed | None, board_count: int, slot_count: int) -> _CodeRows:
    """Return the codes of packed boards, with a blank row wherever there is no board."""
    shape = (board_count, slot_count)
    if boards is None:
        return np.full(shape, BLANK, np.uint8)
    data = np.frombuffer(boards.data, np.uint8)
    code_of_byte = np.frombuffer(boards.table, np.uint8)
    if boards.starts is None:
        return code_of_byte[data].reshape(shape)
    is_there = boards.starts >= 0
    positions = boards.starts[is_there, np.newaxis] + np.arange(slot_count)
    codes = np.full(shape, BLANK, np.uint8)
    codes[is_there] = code_of_byte[data[positions]]
    return codes
