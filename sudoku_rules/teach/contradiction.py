"""The last resort: assume a candidate, follow it, and fail."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from .. import limits
from ..bits import members
from ..grid.slots import Candidate
from .chains import by_length
from .deduction import Deduction, technique
from .grid import Grid
from .trial import Consequence, Trial

# Once there is an argument to show, less work is spent on looking for a shorter one.
_MOST_WORK_TO_IMPROVE = limits.STEP_WORK // 8
# Much of what a trial finds is no part of its argument, so it may run this many times as long as the best.
_TRIAL_SLACK = 3
# In a score, each consequence counts as this many nodes of a chain.
_LENGTH_OF_A_CONSEQUENCE = 3


class _Refutation(NamedTuple):
    """A candidate, and the argument that it leads to a failure."""

    slot: int
    code: int
    argument: list[Consequence]


@technique(8.0)
def contradiction(grid: Grid) -> Iterator[Deduction]:
    """A candidate leads, by singles and by the rules, to something that cannot be.

    It scores from 8.0, by length. The shortest that is found within a [limit](limits.md) is shown. If none
    is, the solver settles a cell, the message says that the proof is too long to show, and the score is 10.
    """
    blanks = sorted(members(grid.blanks), key=lambda slot: grid.masks[slot].bit_count())
    if refutation := _shortest_refutation(grid, _wrong_candidates(grid, blanks)):
        yield _deduction(grid, refutation)
    for slot in blanks:
        if grid.is_forced(slot):
            message = partial(_solver_message, grid, slot)
            yield Deduction(10.0, [slot], rules=[], message=message, place={slot: grid.solution[slot]})


def _wrong_candidates(grid: Grid, blanks: Iterable[int]) -> Iterator[Candidate]:
    """Yield the candidates of some blanks that are not in the solution. No other can lead to a failure."""
    for slot in blanks:
        for code in members(grid.masks[slot]):
            if code != grid.solution[slot]:
                yield slot, code


def _shortest_refutation(grid: Grid, candidates: Iterable[Candidate]) -> _Refutation | None:
    """Return the shortest refutation of any candidate that can be tried before the work runs out."""
    shortest = None
    shortest_length = math.inf
    work = 0
    for slot, code in candidates:
        most_work = _MOST_WORK_TO_IMPROVE if shortest else limits.STEP_WORK
        if work > most_work:
            break
        trial = Trial(grid)
        argument = trial.refute(slot, code, most_consequences=_TRIAL_SLACK * shortest_length)
        work += trial.work
        if argument and len(argument) < shortest_length:
            shortest = _Refutation(slot, code, argument)
            shortest_length = len(argument)
    return shortest


def _deduction(grid: Grid, refutation: _Refutation) -> Deduction:
    """Return the deduction that removes a refuted candidate."""
    argument = refutation.argument
    remove = {refutation.slot: 1 << refutation.code}

    rules = [consequence.rule for consequence in argument if consequence.rule]

    def message() -> str:
        sentences = " ".join(filter(None, (consequence.words() for consequence in argument)))
        return f"{sentences} So {grid.outcome(remove)}.{grid.meanings(rules)}"

    score = by_length(8.0, _LENGTH_OF_A_CONSEQUENCE * len(argument))
    slots = [slot for consequence in argument for slot in consequence.slots]
    return Deduction(score, slots, rules, message, remove)


def _solver_message(grid: Grid, slot: int) -> str:
    claim = grid.claim(slot, grid.solution[slot])
    return f"{claim}: the solver finds that all else fails there. The proof is too long to show."
