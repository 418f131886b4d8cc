"""What every check must do.

A check names slots and reads a board as codes. A mask has bit `code` for each of its symbols.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..bits import codes_in
from ..grid.alphabet import BLANK
from .clauses import Clauses, Encoder
from .pools import Pools

Codes = bytes | bytearray
Masks = Sequence[int]


class UnsupportedCheck(NotImplementedError):
    """A check lacks a method that is needed. No verdict may be given without it, so this is never caught."""

    def __init__(self, check: object, lack: str) -> None:
        super().__init__(f"the check {type(check).__name__} has no {lack}")


@dataclass(slots=True, eq=False)
class Check:
    """A condition on some slots, in the forms that the two engines, the search and CaDiCaL each need."""

    slots: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        """Return whether a board passes. This is the check's meaning: all else must agree with it."""
        raise UnsupportedCheck(self, "meaning in Python")

    def narrow(self, masks: Masks) -> Masks:
        """Given the mask of candidates of each of the check's slots, return the masks of those that are left.

        A mask of 0 says that the check cannot hold. No candidate that a solution uses is ever removed. When
        every slot has one candidate, the answer agrees with `holds`.
        """
        raise UnsupportedCheck(self, "narrowing")

    def culprits(self, codes: Codes) -> list[list[int]]:
        """Return the slots of each violation, on a board that breaks the check."""
        return [[slot for slot in self.slots if codes[slot] != BLANK]]

    def row(self, pools: Pools) -> Sequence[int]:
        """Return the check's record in the kernel's tables, as kernel.h declares it."""
        raise UnsupportedCheck(self, "row in the kernel's tables")

    def clauses(self, encoder: Encoder) -> Clauses:
        """Return the clauses that make CaDiCaL's solutions pass the check."""
        raise UnsupportedCheck(self, "clauses")

    def refutation(self, encoder: Encoder, codes: Codes) -> Clauses:
        """Yield clauses that rule out a full board which breaks a check that has no clauses of its own."""
        yield [-encoder.literal(slot, codes[slot]) for slot in self.slots]

    def permits(self, codes: bytearray, slot: int, mask: int) -> int:
        """Return those symbols of the mask that would add no violation of this check in a blank slot.

        Each symbol is tried in `codes` itself, which is left as it was found.
        """
        if not self.holds(codes):
            return mask
        for code in codes_in(mask):
            codes[slot] = code
            if not self.holds(codes):
                mask &= ~(1 << code)
        codes[slot] = BLANK
        return mask
