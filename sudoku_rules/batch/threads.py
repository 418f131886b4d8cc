"""How many threads a job gets."""

import os


def usable_threads(threads: int | None) -> int:
    """Return the count that was asked for, or else one for each core that this process may use."""
    if threads is None:
        return _core_count()
    if threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads


def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
