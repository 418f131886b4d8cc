"""Judges one chunk of a batch, without a Python step for each board wherever their form allows it.

The engine first judges the boards as they were packed. Packing takes only the usual forms, and any other
board comes out MALFORMED. Python then reads those one by one, and has the last word on them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.reading import Reading
from ..boards.values import parse_codes
from ..engine.packed import ALREADY_CODES, Packed
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..report import Status
from .packing import is_numbers, pack
from .progress import AnswerCodes, KeptChunk, keep

# Returns why boards are malformed, by their index. It is called only if the user asks.
LazyErrors = Callable[[], dict[int, str]]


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


class ChunkDetail(NamedTuple):
    """What `detail=True` adds to the verdicts on a chunk."""

    violation_counts: NDArray[np.int32]
    conflicts: NDArray[np.bool_]  # for each board and slot
    kept: KeptChunk


class JudgedChunk(NamedTuple):
    """The verdicts on a chunk."""

    statuses: NDArray[np.uint8]
    detail: ChunkDetail | None
    errors: LazyErrors = dict


def judge_chunk(notation: Notation, engine: PythonEngine, chunk: Batch, *, detail: bool) -> JudgedChunk:
    """Return the verdicts on a chunk whose columns are of one length."""
    board_count = len(chunk.answers)
    answers = pack(notation, engine, chunk.answers)
    puzzles = _pack_puzzles(notation, engine, chunk)
    chunk_detail = None
    if detail:
        chunk_detail = ChunkDetail(
            violation_counts=np.zeros(board_count, np.int32),
            conflicts=np.zeros((board_count, notation.slot_count), np.bool_),
            kept=keep(board_count, answers, puzzles),
        )
    judged = JudgedChunk(np.empty(board_count, np.uint8), chunk_detail)
    _write_verdicts(engine, judged, slice(None), answers, puzzles)
    if judged.statuses.all():  # MALFORMED is 0
        return judged

    unread = np.flatnonzero(judged.statuses == int(Status.MALFORMED))
    if all(map(is_numbers, chunk.columns)):
        # Packing has the last word on numbers, so all that is left is to say why they are malformed.
        errors: LazyErrors = partial(_errors_in_numbers, notation, unread, _copy_of_rows(chunk, unread))
    else:
        errors = _judge_one_by_one(notation, engine, chunk, judged, unread.tolist()).copy
    return judged._replace(errors=errors)


def _pack_puzzles(notation: Notation, engine: PythonEngine, chunk: Batch) -> Packed | None:
    if chunk.common_puzzle is not None:
        same_start_for_all = np.zeros(len(chunk.answers), np.int64)
        return Packed(chunk.common_puzzle.codes, ALREADY_CODES, same_start_for_all)
    if chunk.puzzles is not None:
        return pack(notation, engine, chunk.puzzles)
    return None


def _write_verdicts(
    engine: PythonEngine, judged: JudgedChunk, rows: slice, answers: Packed, puzzles: Packed | None
) -> None:
    """Have the engine write its verdicts on some boards into those rows of `judged`."""
    statuses = judged.statuses[rows].data
    engine.judge(statuses, answers, puzzles)
    if judged.detail is not None:
        counts = judged.detail.violation_counts[rows].data
        conflicts = judged.detail.conflicts[rows].reshape(-1).data
        engine.locate(statuses, answers, puzzles, counts, conflicts)


def _judge_one_by_one(
    notation: Notation, engine: PythonEngine, chunk: Batch, judged: JudgedChunk, indexes: list[int]
) -> dict[int, str]:
    """Read those boards in Python, and write their verdicts. Return the errors of the malformed ones."""
    errors = {}
    for index in indexes:
        answer = chunk.answers[index]
        try:
            codes = parse_codes(notation, answer)
            clues = _clues_for(notation, chunk, index, answer)
        except BoardError as error:
            errors[index] = str(error)
            continue
        if judged.detail is None:
            judged.statuses[index] = engine.status(codes, clues)
            continue
        judged.detail.kept.read_by_python[index] = AnswerCodes(codes, clues)
        packed_clues = None if clues is None else Packed(clues, ALREADY_CODES)
        _write_verdicts(engine, judged, slice(index, index + 1), Packed(codes, ALREADY_CODES), packed_clues)
    return errors


def _clues_for(notation: Notation, chunk: Batch, index: int, answer: object) -> bytes | None:
    """Return the codes of an answer's puzzle: the one that the caller gave, or else the one it carries."""
    if chunk.common_puzzle is not None:
        return chunk.common_puzzle.codes
    if chunk.puzzles is not None:
        return parse_codes(notation, chunk.puzzles[index], "puzzle")
    if isinstance(answer, Board) and answer.puzzle:
        return parse_codes(notation, answer.puzzle, "puzzle")
    return None


def _copy_of_rows(chunk: Batch, indexes: NDArray[np.intp]) -> Batch:
    """Return some rows of a chunk of arrays, copied, as the caller is free to change its own."""
    puzzles = None if chunk.puzzles is None else chunk.puzzles[indexes]
    return Batch(chunk.answers[indexes], puzzles)


def _errors_in_numbers(notation: Notation, indexes: NDArray[np.intp], malformed: Batch) -> dict[int, str]:
    """Return why each row of `malformed` is so, under the index that `indexes` has for that row."""
    errors = {}
    for row, index in enumerate(indexes.tolist()):
        try:
            parse_codes(notation, malformed.answers[row])
            if malformed.puzzles is not None:
                parse_codes(notation, malformed.puzzles[row], "puzzle")
        except BoardError as error:
            errors[index] = str(error)
        else:
            errors[index] = f"the board is an array of shape {malformed.answers.shape[1:]}"
    return errors
