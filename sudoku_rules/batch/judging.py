"""Judges a batch chunk by chunk, without a Python step for each board wherever their form allows it.

The engine first judges the boards as they were packed. Packing takes only the usual forms, and any other
board comes out MALFORMED. Python then reads those one by one, and has the last word on them.
"""

import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.values import parse_codes
from ..engine.packed import ALREADY_CODES, Packed
from ..engine.python import PythonEngine
from ..errors import BoardError
from ..report import Results, Status
from .advice import require_blank_zeros
from .columns import Batch, as_batch, bytes_per_cell, chunks_of, require_same_length
from .each_board import OwnRules
from .joining import ChunkDetail, JudgedChunk, LazyErrors, joined
from .packing import is_numbers, pack
from .progress import AnswerCodes, keep
from .threads import usable_threads

# Large enough to hide the Python around each chunk, small enough to stay in cache and to notice Ctrl-C.
_CHUNK_BYTES = 4 << 20


def judge_all(
    notation: Notation,
    engine: PythonEngine,
    own_rules: OwnRules,
    boards: object,
    puzzles: object,
    threads: int | None,
    detail: bool,
) -> Results:
    """Return the verdicts on some boards. `puzzles` is None, one for them all, or one for each."""
    batch = as_batch(notation, boards, puzzles)
    thread_count = usable_threads(threads)
    chunk_length = max(1, _CHUNK_BYTES // notation.cell_count // bytes_per_cell(batch.answers))
    if not isinstance(batch.answers, Iterator) and not isinstance(batch.puzzles, Iterator):
        require_same_length(batch)

    def judge(chunk_index: int, chunk: Batch) -> JudgedChunk:
        require_same_length(chunk)  # an iterator shows its length only as it runs out
        judged = _judge_chunk(
            notation, engine, _RulesOfChunk(own_rules, chunk_index * chunk_length), chunk, detail=detail
        )
        # A solved board has no zero that was taken for a blank, and shows that without being read again.
        if chunk_index == 0 and judged.statuses[0] != Status.SOLVED:
            require_blank_zeros(notation, engine, chunk.columns, chunk.common_puzzle)
        return judged

    chunks = chunks_of(batch, chunk_length)
    # Lists are read with the GIL held, so threads would only get in each other's way.
    needs_the_gil = isinstance(batch.answers, list | Iterator)
    if thread_count == 1 or needs_the_gil or len(batch.answers) <= chunk_length:
        return joined(notation, engine, map(judge, itertools.count(), chunks), detail=detail)
    with ThreadPoolExecutor(thread_count) as pool:
        return joined(notation, engine, pool.map(judge, itertools.count(), chunks), detail=detail)


class _RulesOfChunk(NamedTuple):
    """The rules of each board of a batch, and where one chunk starts in it."""

    rules: OwnRules
    start: int


def _judge_chunk(
    notation: Notation, engine: PythonEngine, brought: _RulesOfChunk, chunk: Batch, *, detail: bool
) -> JudgedChunk:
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
    if brought.rules.are_shared:
        _write_verdicts(engine, judged, slice(None), answers, puzzles)
    else:
        engine.judge(judged.statuses.data, answers, puzzles)
        brought.rules.amend(brought.start, judged.statuses.data, answers)
        if detail:  # only a board's own engine can say where it is wrong
            judged.statuses[judged.statuses == int(Status.INVALID)] = int(Status.MALFORMED)
    if judged.statuses.all():  # MALFORMED is 0
        return judged

    unread = np.flatnonzero(judged.statuses == int(Status.MALFORMED))
    if all(map(is_numbers, chunk.columns)) and brought.rules.are_shared:
        # Packing has the last word on numbers, so all that is left is to say why they are malformed.
        errors: LazyErrors = partial(_errors_in_numbers, notation, unread, _copy_of_rows(chunk, unread))
    else:
        errors = _judge_one_by_one(notation, brought, chunk, judged, unread.tolist()).copy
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
    common_notation: Notation, brought: _RulesOfChunk, chunk: Batch, judged: JudgedChunk, indexes: list[int]
) -> dict[int, str]:
    """Read those boards in Python, and write their verdicts. Return the errors of the malformed ones."""
    errors = {}
    for index in indexes:
        answer = chunk.answers[index]
        puzzle = None if chunk.puzzles is None else chunk.puzzles[index]
        try:
            notation, engine = brought.rules.of(brought.start + index, answer, puzzle)
            needs_common_cells = judged.detail is not None or chunk.common_puzzle is not None
            if needs_common_cells and notation.slots.cell != common_notation.slots.cell:
                raise BoardError("the board's clues give it other cells than those of the batch")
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
