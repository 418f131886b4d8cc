"""Flood fill, for anything that has neighbours."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def flood(start: T, unreached: set[T], neighbours_of: Callable[[T], Iterable[T]]) -> list[T]:
    """Return the area joined to `start` through the members of `unreached`, and take it out of that set."""
    unreached.discard(start)
    area = [start]
    for member in area:  # it grows as the loop goes on
        reached = unreached.intersection(neighbours_of(member))
        unreached -= reached
        area += reached
    return area
