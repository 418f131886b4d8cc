"""A board agrees with a known solution."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import final

from ..grid.alphabet import BLANK
from .base import Check, Codes


@final
@dataclass(slots=True, eq=False)
class Agrees(Check):
    """No filled slot differs from the solution. It runs in Python, and the solver is never given it.

    It stands in for rules that could not be read, so it leaves a board that breaks another rule to that rule.
    """

    solution: bytes
    waits_until_full: bool
    breaks_a_rule: Callable[[bytes], object]  # true for a board that breaks some other check

    def holds(self, codes: Codes) -> bool:
        if self.waits_until_full and BLANK in codes:
            return True
        if not self._differences(codes):
            return True
        return bool(self.breaks_a_rule(bytes(codes)))

    def culprits(self, codes: Codes) -> list[list[int]]:
        return [self._differences(codes)]

    def _differences(self, codes: Codes) -> list[int]:
        """Return the slots in which the board and the solution both have a symbol, but not the same one."""
        filled_in_both = (slot for slot in self.slots if BLANK not in (codes[slot], self.solution[slot]))
        return [slot for slot in filled_in_both if codes[slot] != self.solution[slot]]
