"""Shares the solver's time between its own search and a second one, which joins in if the first is slow."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..deadline import Deadline

# A search yields its solutions, and None whenever it could be paused.
Search = Iterator[bytes | None]

# The second search starts over, so the solutions so far must be remembered. With more than this many, the
# first is doing well and needs no help.
_MOST_REMEMBERED = 1_000


class Sharing(NamedTuple):
    """When the second search joins in, and how the time is divided after that."""

    patience: float  # for how many seconds without a solution the first search goes on alone
    first_share: float  # the share of the time that it keeps


def solutions_by_turns(
    first: Search, start_second: Callable[[], Search | None], sharing: Sharing, deadline: Deadline
) -> Iterator[bytes]:
    """Yield every solution once. Each search is complete, so it is all over when either ends.

    `start_second` returns None if there is no second search to be had.
    """
    met: set[bytes] = set()
    seconds_waited = 0.0
    while seconds_waited <= sharing.patience and len(met) <= _MOST_REMEMBERED:
        deadline.check()
        turn = _take_turn(first)
        if turn.is_over:
            return
        if turn.solution is None:
            seconds_waited += turn.seconds
        else:
            met.add(turn.solution)
            yield turn.solution

    second = start_second() if len(met) <= _MOST_REMEMBERED else None
    if second is None:
        yield from _alone(first, deadline)
        return
    for solution in _together(first, second, sharing.first_share, deadline):
        if solution not in met:
            met.add(solution)
            yield solution


@dataclass(slots=True)
class _Turn:
    """What came of letting a search run to its next pause."""

    solution: bytes | None
    is_over: bool
    seconds: float


def _take_turn(search: Search) -> _Turn:
    """Run a search to its next solution or pause."""
    started = time.monotonic()
    try:
        solution = next(search)
    except StopIteration:
        return _Turn(solution=None, is_over=True, seconds=0.0)
    return _Turn(solution, is_over=False, seconds=time.monotonic() - started)


def _alone(search: Search, deadline: Deadline) -> Iterator[bytes]:
    """Yield the solutions of one search, checking the deadline at each pause."""
    deadline.check()
    for solution in search:
        if solution is not None:
            yield solution
        deadline.check()


def _together(first: Search, second: Search, first_share: float, deadline: Deadline) -> Iterator[bytes]:
    """Yield the solutions of both searches, giving each turn to the one that has had less than its share."""
    second_share = 1 - first_share
    first_seconds = 0.0
    second_seconds = 0.0
    while True:
        deadline.check()
        is_second_behind = second_seconds * first_share < first_seconds * second_share
        if is_second_behind:
            turn = _take_turn(second)
            second_seconds += turn.seconds
        else:
            turn = _take_turn(first)
            first_seconds += turn.seconds
        if turn.is_over:
            return
        if turn.solution is not None:
            yield turn.solution
