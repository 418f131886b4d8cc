"""Chooses which symbols of a solution to give.

The solver is only asked whether there is a solution, so a seed means the same on any engine.
"""

import math
import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..bits import as_bits
from ..deadline import Deadline
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..referee import Referee
from ..report import Rating
from ..solver.search import guesswork, start_masks
from ..teach.grid import Grid, masks_within_units
from ..teach.teacher import EASIEST_FIRST, deductions, rating_of
from .solutions import has_slow_searches
from .symmetry import orbits_of
from .wishes import Wishes

# On a large board, proofs get slow once the blanks have more candidates each than this.
_MOST_CANDIDATES_PER_BLANK = 4.5
# Guesswork is slow to estimate, and grows slowly while there are many givens.
_SHARE_LEFT_BETWEEN_ESTIMATES = 0.92
# Once so many givens could not go because of it, the rest stay too.
_MOST_SLOW_TRIES = 3


def given_count(puzzle: bytes) -> int:
    """Return how many slots of a puzzle are filled."""
    return len(puzzle) - puzzle.count(BLANK)


def _without(puzzle: bytes, slots: Iterable[int]) -> bytes:
    codes = bytearray(puzzle)
    for slot in slots:
        codes[slot] = BLANK
    return bytes(codes)


class _Progress(NamedTuple):
    """How far a player gets with a puzzle, by steps that are below some score."""

    blanks: int  # the set of slots that are left, as bits
    rating: Rating  # of the steps that were taken


class Givens:
    """Takes symbols from puzzles that have just one solution under some rules, and puts them back."""

    def __init__(
        self,
        referee: Referee,
        solution: bytes,
        wishes: Wishes,
        rng: random.Random,
        deadline: Deadline,
        most_guesswork: int | None,
    ) -> None:
        """`most_guesswork` keeps proofs quick where the count of candidates cannot tell, as among clues."""
        self._most_guesswork = most_guesswork
        self.referee = referee
        self.solution = solution
        self._model = referee.rulebook.model
        self._wishes = wishes
        self._rng = rng
        self._deadline = deadline
        self._orbits = list(orbits_of(self._model, wishes.symmetry))

    def is_unique(self, puzzle: bytes) -> bool:
        """Return whether a part of the solution has no other."""
        return self.referee.solver.count(puzzle, 2, self._deadline) == 1

    def filled(self, puzzle: bytes, cells: Iterable[Cell]) -> bytes:
        """Return a puzzle with the solution's symbols in some more cells, and in the rest of their orbits."""
        slots = {slot for cell in cells for slot in self._model.slots.of_cell(cell)}
        codes = bytearray(puzzle)
        for orbit in self._orbits:
            if not slots.isdisjoint(orbit):
                self._put_back(codes, orbit)
        return bytes(codes)

    def thinned(self, puzzle: bytes, fewest: int = 0) -> bytes:
        """Return a puzzle less each orbit, in a random order, that can go. It keeps `fewest` givens.

        It stops where proofs would get slow.
        """
        rules_givens = self._model.start
        next_estimate = given_count(puzzle) * _SHARE_LEFT_BETWEEN_ESTIMATES
        slow_count = 0
        for orbit in self._rng.sample(self._orbits, len(self._orbits)):
            slots = [slot for slot in orbit if rules_givens[slot] == BLANK and puzzle[slot] != BLANK]
            thinner = _without(puzzle, slots)
            if not slots or given_count(thinner) < fewest:
                continue
            if self._is_too_open(thinner) or slow_count == _MOST_SLOW_TRIES:
                break
            is_due = given_count(thinner) <= next_estimate
            if is_due and not self.is_quick_to_prove(thinner):
                slow_count += 1
            elif not self._can_differ(thinner, slots):
                puzzle = thinner
                if is_due:
                    next_estimate = given_count(puzzle) * _SHARE_LEFT_BETWEEN_ESTIMATES
        return puzzle

    def is_quick_to_prove(self, puzzle: bytes) -> bool:
        """Return whether a part of the solution is within the limit on guesswork, if there is one."""
        self._deadline.check()
        limit = self._most_guesswork
        return limit is None or guesswork(self.referee.solver.model, puzzle, self.solution) <= limit

    def eased(self, puzzle: bytes) -> bytes:
        """Return a puzzle with symbols put back until it is no harder than is wished."""
        codes = bytearray(puzzle)
        while blanks := self._blanks_that_are_too_hard(bytes(codes)):
            self._put_back(
                codes, self._rng.choice([orbit for orbit in self._orbits if as_bits(orbit) & blanks])
            )
        return bytes(codes)

    def is_easy_enough(self, puzzle: bytes) -> bool:
        """Return whether a puzzle that has one solution is no harder than is wished."""
        return not self._blanks_that_are_too_hard(puzzle)

    def is_hard_enough(self, puzzle: bytes) -> bool:
        """Return whether a puzzle that is easy enough reaches the wished level, and needs the technique."""
        wishes = self._wishes
        if wishes.needs is None:
            # It is enough that easier steps get stuck. That saves the slowest ones.
            return not wishes.least_score() or bool(self._progress(puzzle, wishes.least_score()).blanks)
        rating = self._progress(puzzle, wishes.score_limit()).rating
        return rating.score >= wishes.least_score() and wishes.needs in rating.techniques

    def _put_back(self, codes: bytearray, slots: Sequence[int]) -> None:
        for slot in slots:
            codes[slot] = self.solution[slot]

    def _blanks_that_are_too_hard(self, puzzle: bytes) -> int:
        limit = self._wishes.score_limit()
        return 0 if limit == math.inf else self._progress(puzzle, limit).blanks

    def _progress(self, puzzle: bytes, below: float) -> _Progress:
        masks = start_masks(self._model, puzzle)
        # The puzzle has one solution, so every slot is forced.
        grid = Grid(self.referee.teacher.topology, puzzle, masks, self.solution, is_forced=lambda _: True)
        rating = rating_of(deductions(grid, EASIEST_FIRST, self._deadline, below))
        return _Progress(grid.blanks, rating)

    def _can_differ(self, puzzle: bytes, slots: Sequence[int]) -> bool:
        """Return whether a puzzle has a solution that differs from ours in any of those slots."""
        solver = self.referee.solver
        return any(solver.first(puzzle, [(slot, self.solution[slot])], self._deadline) for slot in slots)

    def _is_too_open(self, puzzle: bytes) -> bool:
        """Return whether a large board has so many candidates that a proof would probably take long.

        The solver's own measure of its work will not do, because it differs between engines.
        """
        if not has_slow_searches(self._model) or self._most_guesswork is not None:
            return False
        full_masks = [(1 << width) - 1 for width in self._model.slots.width]
        masks = masks_within_units(self.referee.teacher.topology, puzzle, full_masks)
        counts = [mask.bit_count() for mask, code in zip(masks, puzzle, strict=True) if code == BLANK]
        # A few blanks are quick however open they are, so at least a quarter of the board is counted.
        blank_count = max(len(counts), len(puzzle) // 4)
        return sum(counts) / blank_count > _MOST_CANDIDATES_PER_BLANK
