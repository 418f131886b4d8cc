"""The verdicts on each chunk of a batch, and how they are joined into its `Results`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..boards.notation import Notation
from ..engine.python import PythonEngine
from ..report import Results
from .progress import KeptChunk, progress_of

# Returns why boards are malformed, by their index. It is called only if the user asks.
LazyErrors = Callable[[], dict[int, str]]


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


class _ChunkErrors(NamedTuple):
    """Why the boards of one chunk are malformed, and where that chunk starts in the batch."""

    start: int
    errors: LazyErrors


def joined(
    notation: Notation, engine: PythonEngine, chunks: Iterable[JudgedChunk], *, detail: bool
) -> Results:
    """Return the verdicts of all the chunks as one result."""
    # Each chunk is let go once it is copied, so that the next reuses its memory. Fresh pages are slow.
    status_bytes = bytearray()
    count_bytes = bytearray()
    conflict_bytes = bytearray()
    chunk_errors: list[_ChunkErrors] = []
    kept: list[KeptChunk] = []
    for chunk in chunks:
        chunk_errors.append(_ChunkErrors(len(status_bytes), chunk.errors))
        status_bytes += chunk.statuses.data
        if chunk.detail is not None:
            count_bytes += chunk.detail.violation_counts.data
            conflict_bytes += _cells_in_conflict(notation, chunk.detail.conflicts).data
            kept.append(chunk.detail.kept)

    statuses = np.frombuffer(status_bytes, np.uint8)
    errors = partial(_all_errors, chunk_errors)
    if not detail:
        return Results(statuses, errors=errors)
    violation_counts = np.frombuffer(count_bytes, np.int32)
    conflicts = np.frombuffer(conflict_bytes, np.bool_).reshape(-1, notation.cell_count)
    progress = partial(progress_of, kept, notation.slots.shape, engine.givens, statuses, conflicts)
    return Results(statuses, violation_counts, conflicts, errors, progress)


def _cells_in_conflict(notation: Notation, slots_in_conflict: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return, for each board and cell, whether the cell is in conflict in any layer."""
    if not notation.layers:
        return slots_in_conflict
    by_layer = slots_in_conflict.reshape(-1, *notation.slots.shape)
    return np.asarray(by_layer.any(axis=1))


def _all_errors(chunks: Sequence[_ChunkErrors]) -> dict[int, str]:
    """Return why each malformed board is so, by its index in the whole batch."""
    errors = {}
    for chunk in chunks:
        for index, error in chunk.errors().items():
            errors[chunk.start + index] = error
    return errors
