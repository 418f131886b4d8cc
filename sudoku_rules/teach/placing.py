"""Finds the first step that fills a cell, with just those of the steps before it that it needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..deadline import Deadline
from .deduction import TECHNIQUES, Deduction
from .grid import Grid

# It takes too long to find again, and may find another argument each time.
_NOT_REPLAYED = "contradiction"


class Taken(NamedTuple):
    """A deduction, with its technique's name and the grid as it was before it."""

    technique: str
    deduction: Deduction
    grid: Grid


def needed_for_last(steps: Sequence[Taken], deadline: Deadline) -> list[Taken]:
    """Return the last of some steps, after those that it cannot do without. Only the last fills a cell.

    A step is left out if the ones after it still follow. They are then found anew, so that their words are
    true of the grid that the player has.
    """
    kept = [steps[-1]]
    for position in reversed(range(len(steps) - 1)):
        step = steps[position]
        can_replay = all(later.technique != _NOT_REPLAYED for later in kept)
        without_it = _replayed(kept, step.grid, deadline) if can_replay else None
        kept = without_it or [step, *kept]
    return kept


def _replayed(steps: Sequence[Taken], start: Grid, deadline: Deadline) -> list[Taken] | None:
    """Return the steps as they come out from another grid, or None if one of them no longer follows."""
    replayed: list[Taken] = []
    grid = start
    for step in steps:
        deadline.check()
        grid = grid.copy()
        if replayed:
            previous = replayed[-1].deduction
            grid.apply(previous.remove, previous.place)
        deduction = next(_like(step, grid), None)
        if deduction is None:
            return None
        replayed.append(Taken(step.technique, deduction, grid))
    return replayed


def _like(step: Taken, grid: Grid) -> Iterator[Deduction]:
    """Yield the deductions in a grid that go by a step's technique and rules, and have some of its effect."""
    wanted = step.deduction
    for deduction in TECHNIQUES[step.technique].find(grid):
        if deduction.score > wanted.score:
            return  # the rest are harder still
        if list(deduction.rules) != list(wanted.rules):
            continue
        if wanted.place:
            has_effect = not wanted.place.keys().isdisjoint(deduction.place)
        else:
            has_effect = not deduction.place and not wanted.remove.keys().isdisjoint(deduction.remove)
        if has_effect:
            yield deduction
