"""Makes puzzles.

The solver is only asked whether there is a solution, so a seed means the same on any engine.
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from .. import advice
from ..argument_types import Level
from ..bits import as_bits
from ..deadline import Deadline
from ..errors import OutOfTime, SudokuRulesError
from ..grid.alphabet import BLANK
from ..report import LEVELS, Rating
from ..solver.search import start_masks
from ..teach.deduction import TECHNIQUES
from ..teach.grid import Grid, masks_within_units
from ..teach.teacher import EASIEST_FIRST, Teacher, deductions, rating_of, require_known
from .symmetry import SYMMETRIES, orbits_of

MOST_ATTEMPTS = 2_000
# A board is large if it has more slots and more symbols than these.
_MANY_SLOTS = 150
_MANY_SYMBOLS = 9
# On a large board, proofs get slow once the blanks have more candidates each than this.
_MOST_CANDIDATES_PER_BLANK = 4.5


def out_of_time(wanted: str, deadline: Deadline) -> OutOfTime:
    """Return the error for a search that was cut short, which says nothing about the rules."""
    cause = f"time ran out: no {wanted} was found in {deadline.timeout:g} s"
    return OutOfTime(f"{cause}; allow more with {advice.setting('timeout')}")


class Wishes(NamedTuple):
    """What a new puzzle should be like. None means that anything will do."""

    level: Level | None = None
    needs: str | None = None  # the name of a technique
    symmetry: str | None = None

    def check(self) -> None:
        """Raise an error if a wish is unknown, or if two cannot both be met."""
        if self.needs is not None:
            require_known("technique", self.needs, TECHNIQUES)
        if self.level is not None:
            require_known("level", self.level, LEVELS)
        if self.symmetry is not None:
            require_known("symmetry", self.symmetry, SYMMETRIES)
        if self.needs and self.level and TECHNIQUES[self.needs].score >= LEVELS[self.level]:
            raise SudokuRulesError(f"a puzzle that needs {self.needs} is harder than {self.level}")

    def least_score(self) -> float:
        """Return the score that the hardest step must reach, which is where the level before ends."""
        if not self.level:
            return 0.0
        easier_limits = [limit for limit in LEVELS.values() if limit < LEVELS[self.level]]
        return max(easier_limits, default=0.0)

    def score_limit(self) -> float:
        """Return the score that every step must be below: where the level ends, or the technique's level."""
        if self.level:
            return LEVELS[self.level]
        if self.needs:
            return min(limit for limit in LEVELS.values() if limit > TECHNIQUES[self.needs].score)
        return math.inf

    def __str__(self) -> str:
        puzzle = f"{self.level} puzzle" if self.level else "puzzle"
        return f"{puzzle} that needs {self.needs}" if self.needs else puzzle


class _Progress(NamedTuple):
    """How far a player gets with a puzzle, by steps that are below some score."""

    blanks: int  # the set of slots that are left, as bits
    rating: Rating  # of the steps that were taken


class Generator:
    """Makes random solutions, and takes clues from them to leave puzzles that meet some wishes."""

    def __init__(self, teacher: Teacher, rng: random.Random, wishes: Wishes, deadline: Deadline) -> None:
        wishes.check()
        self.solver = teacher.solver
        self.topology = teacher.topology
        self.model = teacher.topology.model
        self.rng = rng
        self.wishes = wishes
        self.deadline = deadline
        self.orbits = list(orbits_of(self.model, wishes.symmetry))

    def puzzle(self) -> bytes:
        """Return a puzzle that meets the wishes, trying one new solution after another."""
        for _ in range(MOST_ATTEMPTS):
            if puzzle := self.puzzle_for(self.solution()):
                return puzzle
        raise SudokuRulesError(f"{MOST_ATTEMPTS:,} attempts gave no {self.wishes}; these rules may have none")

    def solution(self) -> bytes:
        """Return a random solution: each blank in turn gets the first shuffled code that leaves one."""
        codes = bytearray(self.model.start)
        # The witness is always a solution that agrees with `codes`.
        witness = self.solver.first(bytes(codes), (), self.deadline)
        if not witness:
            raise SudokuRulesError("these rules have no solution")
        holders = [0] * self.topology.width  # for each code, the set of the slots so far that have it
        for slot, width in enumerate(self.model.slots.width):
            peers = self.topology.peers[slot]
            choices = [code for code in range(width) if not holders[code] & peers]
            self.rng.shuffle(choices)  # for a given too, or a seed would give another puzzle
            if codes[slot] == BLANK:
                witness = self._fill(codes, slot, choices, witness)
            holders[codes[slot]] |= 1 << slot
        return witness

    def _fill(self, codes: bytearray, slot: int, choices: Sequence[int], witness: bytes) -> bytes:
        """Give a slot the first of the choices that leaves a solution, and return such a solution."""
        for code in choices:
            codes[slot] = code
            if witness[slot] == code:
                break  # the solver need not be asked
            if solution := self.solver.first(bytes(codes), (), self.deadline):
                return solution
        return witness

    def puzzle_for(self, solution: bytes) -> bytes | None:
        """Return a random puzzle with just that solution, or None if it turns out not to meet the wishes."""
        wishes = self.wishes
        codes = self._thinned(solution)
        if not wishes.level and not wishes.needs:
            return bytes(codes)

        if wishes.level == "extreme" and not wishes.needs:
            # Nothing is too hard, so it is enough that easier steps get stuck. That saves the slowest ones.
            progress = self._progress(codes, solution, below=wishes.least_score())
            return bytes(codes) if progress.blanks else None

        rating = self._ease(codes, solution, below=wishes.score_limit())
        is_hard_enough = rating.score >= wishes.least_score()
        has_what_it_needs = wishes.needs is None or wishes.needs in rating.techniques
        return bytes(codes) if is_hard_enough and has_what_it_needs else None

    def _ease(self, codes: bytearray, solution: bytes, below: float) -> Rating:
        """Put clues back until steps below a score solve the puzzle, and return its rating then."""
        while True:
            progress = self._progress(codes, solution, below)
            if not progress.blanks:
                return progress.rating
            unsolved_orbits = [orbit for orbit in self.orbits if as_bits(orbit) & progress.blanks]
            for slot in self.rng.choice(unsolved_orbits):
                codes[slot] = solution[slot]

    def _progress(self, codes: bytearray, solution: bytes, below: float) -> _Progress:
        puzzle = bytes(codes)
        masks = start_masks(self.model, puzzle)
        # The puzzle has one solution, so every slot is forced.
        grid = Grid(self.topology, puzzle, masks, solution, is_forced=lambda _: True)
        rating = rating_of(deductions(grid, EASIEST_FIRST, self.deadline, below))
        return _Progress(grid.blanks, rating)

    def _thinned(self, solution: bytes) -> bytearray:
        """Return a solution less each orbit, in a random order, that can go without allowing another."""
        codes = bytearray(solution)
        givens = self.model.start
        for orbit in self.rng.sample(self.orbits, len(self.orbits)):
            slots = [slot for slot in orbit if givens[slot] == BLANK]
            thinner = codes.copy()
            for slot in slots:
                thinner[slot] = BLANK
            puzzle = bytes(thinner)
            if self._is_slow_to_prove(puzzle):
                break
            if not self._can_differ(puzzle, solution, slots):
                codes = thinner
        return codes

    def _can_differ(self, puzzle: bytes, solution: bytes, slots: Sequence[int]) -> bool:
        """Return whether a puzzle has a solution that differs from this one in any of those slots."""
        return any(self.solver.first(puzzle, [(slot, solution[slot])], self.deadline) for slot in slots)

    def _is_slow_to_prove(self, puzzle: bytes) -> bool:
        """Return whether the solver would probably take long to show that a puzzle has one solution.

        The solver's own measure of its work will not do, because it differs between engines.
        """
        slot_count = self.model.slot_count
        is_large = slot_count > _MANY_SLOTS and self.topology.width > _MANY_SYMBOLS
        if not is_large:
            return False
        full_masks = [(1 << width) - 1 for width in self.model.slots.width]
        masks = masks_within_units(self.topology, puzzle, full_masks)
        counts = [mask.bit_count() for mask, code in zip(masks, puzzle, strict=True) if code == BLANK]
        # A few blanks are quick however open they are, so at least a quarter of the board is counted.
        blank_count = max(len(counts), slot_count // 4)
        return sum(counts) / blank_count > _MOST_CANDIDATES_PER_BLANK


def new_puzzle(teacher: Teacher, rng: random.Random, wishes: Wishes, deadline: Deadline) -> bytes:
    """Return a puzzle with one solution that meets the wishes."""
    try:
        return Generator(teacher, rng, wishes, deadline).puzzle()
    except OutOfTime:
        raise out_of_time(str(wishes), deadline) from None
