"""Makes puzzles.

The solver is only asked whether there is a solution, so a seed means the same on any engine.
"""

import random
from typing import NamedTuple

from .. import advice
from ..bits import as_bits
from ..deadline import Deadline
from ..errors import OutOfTime, SudokuRulesError, did_you_mean, listed, quote
from ..grid.alphabet import BLANK
from ..report import LEVELS
from ..solver.search import start_masks
from ..teach.grid import Grid
from ..teach.teacher import Teacher, chosen, deductions
from .symmetry import SYMMETRIES, orbits_of

MOST_ATTEMPTS = 2_000
# On a board with more cells and more symbols than these, proofs get slow once the blanks have this many
# candidates each.
_MANY_CELLS, _MANY_SYMBOLS, _MOST_CANDIDATES = 150, 9, 4.5


def out_of_time(wanted: str, deadline: Deadline) -> OutOfTime:
    """Return the error for a search that was cut short, which says nothing about the rules."""
    cause = f"time ran out: no {wanted} was found in {deadline.timeout:g} s"
    return OutOfTime(f"{cause}; allow more with {advice.setting('timeout')}")


class Wishes(NamedTuple):
    level: str | None = None
    needs: str | None = None
    symmetry: str | None = None

    def check(self) -> None:
        chosen([self.needs] if self.needs is not None else [])
        for noun, word, known in (("level", self.level, LEVELS), ("symmetry", self.symmetry, SYMMETRIES)):
            if word is not None and word not in known:
                advice = did_you_mean(str(word), known) or f"; there are {listed(known)}"
                raise SudokuRulesError(f"there is no {noun} {quote(word)}{advice}")
        if self.needs and self.level and chosen(self.needs)[0].score >= LEVELS[self.level]:
            raise SudokuRulesError(f"a puzzle that needs {self.needs} is harder than {self.level}")

    def __str__(self) -> str:
        return " ".join(filter(None, (self.level, "puzzle", self.needs and f"that needs {self.needs}")))


class Generator:
    def __init__(self, teacher: Teacher, rng: random.Random, wishes: Wishes, deadline: Deadline) -> None:
        wishes.check()
        self.solver, self.topology = teacher.solver, teacher.topology
        self.model = teacher.topology.model
        self.rng, self.wishes, self.deadline = rng, wishes, deadline
        self.orbits = list(orbits_of(self.model, wishes.symmetry))

    def puzzle(self) -> bytes:
        for _ in range(MOST_ATTEMPTS):
            if puzzle := self.puzzle_for(self.solution()):
                return puzzle
        raise SudokuRulesError(f"{MOST_ATTEMPTS:,} attempts gave no {self.wishes}; these rules may have none")

    def solution(self) -> bytes:
        """Each cell in turn gets the first symbol, in a random order, that still leaves a solution."""
        codes = bytearray(self.model.start)
        if not (witness := self.solver.first(bytes(codes), (), self.deadline)):
            raise SudokuRulesError("these rules have no solution")
        sees, holding = self.topology.sees, [0] * self.topology.width
        for cell, width in enumerate(self.model.slots.width):
            choices = [code for code in range(width) if not holding[code] & sees[cell]]
            self.rng.shuffle(choices)
            for code in choices if codes[cell] == BLANK else ():
                codes[cell] = code
                if (
                    found := witness
                    if witness[cell] == code
                    else self.solver.first(bytes(codes), (), self.deadline)
                ):
                    witness = found
                    break
            holding[codes[cell]] |= 1 << cell
        return witness

    def puzzle_for(self, solution: bytes) -> bytes | None:
        """None if it is not what was wished for."""
        codes, wishes = self._thinned(solution), self.wishes
        if not wishes.level and not wishes.needs:
            return bytes(codes)
        limits = [0.0, *LEVELS.values()]
        level = wishes.level or next(
            name for name, limit in LEVELS.items() if chosen(wishes.needs)[0].score < limit
        )
        least, below = limits[limits.index(LEVELS[level]) - 1] * bool(wishes.level), LEVELS[level]
        if level == "extreme" and not wishes.needs:
            return bytes(codes) if self._steps(codes, solution, least)[0].blanks else None
        # Where it is too hard, a clue goes back.
        while True:
            grid, steps = self._steps(codes, solution, below)
            if not grid.blanks:
                break
            for cell in self.rng.choice([orbit for orbit in self.orbits if as_bits(orbit) & grid.blanks]):
                codes[cell] = solution[cell]
        is_hard_enough = max((score for _, score in steps), default=0) >= least
        return bytes(codes) if is_hard_enough and wishes.needs in (None, *dict(steps)) else None

    def _steps(self, codes: bytearray, solution: bytes, below: float) -> tuple[Grid, list[tuple[str, float]]]:
        grid = Grid(
            self.topology, bytes(codes), start_masks(self.model, bytes(codes)), solution, lambda _: True
        )
        return grid, [
            (name, step.score) for name, step in deductions(grid, chosen(None), self.deadline, below)
        ]

    def _thinned(self, solution: bytes) -> bytearray:
        codes, givens = bytearray(solution), self.model.start
        is_large = self.model.slot_count > _MANY_CELLS and self.topology.width > _MANY_SYMBOLS
        for orbit in self.rng.sample(self.orbits, len(self.orbits)):
            cells = [cell for cell in orbit if givens[cell] == BLANK]
            for cell in cells:
                codes[cell] = BLANK
            is_slow = is_large and self._candidates_per_blank(codes) > _MOST_CANDIDATES
            if is_slow or any(
                self.solver.first(bytes(codes), [(cell, solution[cell])], self.deadline) for cell in cells
            ):
                for cell in cells:
                    codes[cell] = solution[cell]
            if is_slow:
                break
        return codes

    def _candidates_per_blank(self, codes: bytearray) -> float:
        """The measure of a proof's work. It must not be the solver's own, which differs between engines."""
        masks = [(1 << width) - 1 for width in self.model.slots.width]
        for unit in self.topology.units:
            unused = ~as_bits(map(codes.__getitem__, unit.cells))
            for cell in unit.cells:
                masks[cell] &= unused
        counts = [mask.bit_count() for mask, code in zip(masks, codes, strict=True) if code == BLANK]
        return sum(counts) / max(len(counts), self.model.slot_count // 4)


def new_puzzle(teacher: Teacher, rng: random.Random, wishes: Wishes, deadline: Deadline) -> bytes:
    """Return a puzzle with one solution that meets the wishes."""
    try:
        return Generator(teacher, rng, wishes, deadline).puzzle()
    except OutOfTime:
        raise out_of_time(str(wishes), deadline) from None
