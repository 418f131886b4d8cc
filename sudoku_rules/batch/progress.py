"""How far each board of a batch has got with its puzzle."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.packed import Packed
from ..grid.alphabet import BLANK
from ..report import Status


class Kept(NamedTuple):
    """The boards of one chunk, kept so that their progress is worked out only if it is asked for."""

    length: int
    answers: Packed
    puzzles: Packed | None
    read_by_python: Mapping[int, tuple[bytes, bytes | None]]  # in place of those, by their index


def copied(boards: Packed) -> Packed:
    """Boards that lie end to end may be the caller's own array, which it is free to change."""
    return boards if boards.starts is not None else boards._replace(data=bytes(boards.data))


def progress_of(
    chunks: Sequence[Kept], givens: bytes, statuses: NDArray[np.uint8], conflicts: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """For each board, the share of its puzzle's blanks that are filled and in no conflict."""
    progress, start = np.zeros(len(statuses)), 0
    for chunk in chunks:
        part = slice(start, start + chunk.length)
        answers, clues = _boards_of(chunk, np.frombuffer(givens, np.uint8))
        is_open = clues == BLANK
        in_conflict = np.tile(conflicts[part], len(givens) // conflicts.shape[1])  # in each layer
        earned = (is_open & (answers != BLANK) & ~in_conflict).sum(axis=1)
        blanks = is_open.sum(axis=1)
        # A board can fill every blank without conflict and still be wrong, if its clues are.
        share = earned / np.where(earned == blanks, blanks + 1, blanks)
        # Rubbing a clue out counts as changing it, or that would be a way to avoid its conflicts.
        keeps_clues = (is_open | (answers == clues)).all(axis=1)
        progress[part] = np.where(keeps_clues, share, 0)
        start = part.stop
    progress[statuses == int(Status.MALFORMED)] = 0
    progress[statuses == int(Status.SOLVED)] = 1
    return progress


def _boards_of(chunk: Kept, givens: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The codes of the answers and of their clues, the ruleset's givens among them, a board to a row."""
    shape = chunk.length, len(givens)
    answers = _as_array(chunk.answers, shape)
    clues = np.full(shape, BLANK, np.uint8) if chunk.puzzles is None else _as_array(chunk.puzzles, shape)
    for index, (answer, puzzle) in chunk.read_by_python.items():
        answers[index] = np.frombuffer(answer, np.uint8)
        clues[index] = BLANK if puzzle is None else np.frombuffer(puzzle, np.uint8)
    return answers, np.where(clues == BLANK, givens, clues)


def _as_array(boards: Packed, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """Where there is no board, the row is blank."""
    data = np.frombuffer(boards.data, np.uint8)
    table = np.frombuffer(boards.table, np.uint8)
    if boards.starts is None:
        return table[data].reshape(shape)
    codes, is_there = np.full(shape, BLANK, np.uint8), boards.starts >= 0
    codes[is_there] = table[data[boards.starts[is_there, None] + np.arange(shape[1])]]
    return codes
