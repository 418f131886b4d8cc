"""Counts the solutions of many puzzles."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batch.advice import require_blank_zeros
from ..batch.judging import as_column
from ..batch.packing import pack
from ..batch.threads import usable_threads
from ..boards.notation import Notation
from ..deadline import Deadline
from ..errors import BoardError, OutOfTime
from . import WORK_PER_CALL, Solver

MALFORMED, TIMED_OUT = -1, -2
_SMALLEST_SHARE = 64


def count_many(
    solver: Solver,
    notation: Notation,
    start_of: Callable[[object], tuple[Solver, bytes | None]],
    boards: object,
    limit: int | None,
    threads: int | None,
    deadline: Deadline,
) -> NDArray[np.int64]:
    """The quick ones go first, so that one hard puzzle does not use up the time of the rest."""
    column: Any = as_column(boards)
    column = column if hasattr(column, "__len__") else list(column)
    require_blank_zeros(notation, solver.engine, [column])
    counts, workers = np.full(len(column), TIMED_OUT, np.int64), usable_threads(threads)

    def quickly(part: slice) -> None:
        assert solver.kernel is not None
        own, packed, at = counts[part], pack(notation, solver.engine, column[part]), 0
        while at < len(own) and deadline.left():
            at = solver.kernel.count(
                own.data, packed, at, min(limit or 1 << 62, 1 << 62), WORK_PER_CALL, 10 * WORK_PER_CALL
            )

    def in_full(index: int) -> None:
        counts[index] = TIMED_OUT
        try:
            its_solver, codes = start_of(column[index])
            with suppress(OutOfTime):
                counts[index] = 0 if codes is None else its_solver.count(codes, limit, deadline)
        except BoardError:
            counts[index] = MALFORMED

    size = min(max(_SMALLEST_SHARE, len(counts) // (4 * workers)), 4096)
    parts = [slice(at, at + size) for at in range(0, len(counts), size)]
    with ThreadPoolExecutor(workers) as pool:
        run = pool.map if workers > 1 and len(counts) > 1 else map
        try:
            list(run(quickly, parts if solver.kernel and not solver.has_predicates else []))
            list(run(in_full, np.flatnonzero(counts < 0).tolist()))
        finally:
            deadline.end = 0  # so that Ctrl-C need not wait for the other threads
    return counts
