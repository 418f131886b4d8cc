"""Counts the solutions of many puzzles."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batch.advice import require_blank_zeros
from ..batch.columns import as_column
from ..batch.packing import pack
from ..batch.threads import usable_threads
from ..boards.notation import Notation
from ..deadline import Deadline
from ..engine.kernel import KernelEngine
from ..engine.packed import Packed
from ..errors import BoardError, OutOfTime
from . import WORK_PER_CALL, Solver
from .problem import Problem

# What stands in place of a count that could not be made.
MALFORMED = -1
TIMED_OUT = -2

_NO_LIMIT = 1 << 62  # the kernel counts in 64 bits
# A puzzle that needs more of the kernel's work than this waits until the quick ones are done.
_WORK_PER_PUZZLE = WORK_PER_CALL
_WORK_BETWEEN_CLOCK_CHECKS = 10 * WORK_PER_CALL

# Each thread gets several parts, so that all end at about the same time. A part is large enough to be worth
# handing over, and small enough to pack at once.
_PARTS_PER_THREAD = 4
_SMALLEST_PART = 64
_LARGEST_PART = 4096


def count_many(
    solver: Solver | None,
    notation: Notation,
    problem_of: Callable[[object], Problem],
    boards: object,
    limit: int | None,
    threads: int | None,
    deadline: Deadline,
) -> NDArray[np.int64]:
    """Return each board's number of solutions, up to the limit, or else MALFORMED or TIMED_OUT.

    The quick ones go first, so that one hard puzzle does not use up the time of the rest. With no
    `solver`, each board brings its own rules.
    """
    column: Any = as_column(boards)
    if not hasattr(column, "__len__"):
        column = list(column)
    if solver:
        require_blank_zeros(notation, solver.engine, [column])
    counts = np.full(len(column), TIMED_OUT, np.int64)
    thread_count = usable_threads(threads)

    def count_quickly(part: slice) -> None:
        assert solver and solver.kernel
        packed = pack(notation, solver.engine, column[part])
        _count_on_kernel(solver.kernel, counts[part].data, packed, limit, deadline)

    def count_in_full(index: int) -> None:
        counts[index] = _count_one(problem_of, column[index], limit, deadline)

    with ThreadPoolExecutor(thread_count) as pool:
        is_worth_threads = thread_count > 1 and len(counts) > 1
        run: Callable[..., Iterable[None]] = pool.map if is_worth_threads else map
        try:
            if solver and solver.kernel and not solver.has_predicates:
                list(run(count_quickly, _parts(len(counts), thread_count)))
            uncounted = np.flatnonzero(counts < 0).tolist()
            list(run(count_in_full, uncounted))
        finally:
            deadline.end = 0  # so that Ctrl-C need not wait for the other threads
    return counts


def _parts(board_count: int, thread_count: int) -> list[slice]:
    """Return the stretches of boards that a thread takes at a time."""
    even_size = board_count // (_PARTS_PER_THREAD * thread_count)
    size = min(max(even_size, _SMALLEST_PART), _LARGEST_PART)
    return [slice(start, start + size) for start in range(0, board_count, size)]


def _count_on_kernel(
    kernel: KernelEngine, counts: memoryview, boards: Packed, limit: int | None, deadline: Deadline
) -> None:
    """Write the count of each board that the kernel can read and finish quickly. The rest stay negative."""
    kernel_limit = min(limit or _NO_LIMIT, _NO_LIMIT)
    next_board = 0
    while next_board < len(counts) and deadline.left() > 0:
        next_board = kernel.count(
            counts,
            boards,
            start=next_board,
            limit=kernel_limit,
            work_per_board=_WORK_PER_PUZZLE,
            work_in_all=_WORK_BETWEEN_CLOCK_CHECKS,
        )


def _count_one(
    problem_of: Callable[[object], Problem], board: object, limit: int | None, deadline: Deadline
) -> int:
    """Return one board's number of solutions, up to the limit, or else MALFORMED or TIMED_OUT."""
    try:
        return problem_of(board).count(limit, deadline)
    except BoardError:
        return MALFORMED
    except OutOfTime:
        return TIMED_OUT
