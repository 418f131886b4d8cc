"""What a new puzzle should be like."""

import math
import operator
from collections.abc import Iterable, Set
from typing import NamedTuple

from ..argument_types import Level
from ..errors import SudokuRulesError, counted, listed
from ..report import LEVELS
from ..teach.deduction import TECHNIQUES
from ..teach.teacher import require_known
from .symmetry import SYMMETRIES


def kinds_in(using: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return the keywords of a list, or of a text such as `thermo,ratio`."""
    if isinstance(using, str):
        return tuple(using.replace(",", " ").split())
    # A set has no order of its own, and a seed must always give the same puzzle.
    return tuple(sorted(using) if isinstance(using, Set) else using or ())


class Wishes(NamedTuple):
    """What a new puzzle should be like. None means that anything will do."""

    level: Level | None = None
    needs: str | None = None  # the name of a technique
    symmetry: str | None = None
    using: tuple[str, ...] = ()  # the kinds of its clues
    givens: int | None = None  # the most if it has other clues, and otherwise the exact number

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
        if self.givens is not None and operator.index(self.givens) < 0:
            raise SudokuRulesError(f"givens must be 0 or more, not {self.givens}")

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
        words = f"{self.level} puzzle" if self.level else "puzzle"
        parts = [*self.using]
        if self.givens is not None:
            parts.append(f"only {counted(self.givens, 'given')}" if self.givens else "no givens")
        if parts:
            words += f" with {listed(parts)}"
        return f"{words} that needs {self.needs}" if self.needs else words
