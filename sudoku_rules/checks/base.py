"""What every check must do.

A check names cells by their number and reads a board as codes. A mask has bit `code` for each of its symbols.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..grid.alphabet import BLANK
from .clauses import Clauses, Encoder
from .pools import Pools

Codes = bytes | bytearray
Masks = Sequence[int]


class UnsupportedCheck(NotImplementedError):
    """No verdict may be given without one of the checks, so this is never caught."""

    def __init__(self, check: object, lack: str) -> None:
        super().__init__(f"the check {type(check).__name__} has no {lack}")


@dataclass(slots=True, eq=False)
class Check:
    slots: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        """The check's meaning. Everything else must agree with this."""
        raise UnsupportedCheck(self, "meaning in Python")

    def narrow(self, masks: Masks) -> Masks:
        """Given each of its cells' candidates, those that are left. A mask of 0 says that it cannot hold.

        It never removes one that a solution uses. When every cell has one, it agrees with `holds`.
        """
        raise UnsupportedCheck(self, "narrowing")

    def culprits(self, codes: Codes) -> list[list[int]]:
        """For a broken check: the cells of each violation."""
        return [[cell for cell in self.slots if codes[cell] != BLANK]]

    def row(self, pools: Pools) -> Sequence[int]:
        """Its record in the kernel's tables, as kernel.h declares it."""
        raise UnsupportedCheck(self, "row in the kernel's tables")

    def clauses(self, encoder: Encoder) -> Clauses:
        raise UnsupportedCheck(self, "clauses")

    def refutation(self, encoder: Encoder, codes: Codes) -> Clauses:
        """For a check without clauses: some that rule out a full board which breaks it."""
        yield [-encoder.literals(cell)[codes[cell]] for cell in self.slots]

    def permits(self, codes: bytearray, cell: int, mask: int) -> int:
        """Those symbols of the mask that would add no violation of this check in a blank cell."""
        if not self.holds(codes):
            return mask
        for code in range(mask.bit_length()):
            codes[cell] = code
            if mask >> code & 1 and not self.holds(codes):
                mask ^= 1 << code
        codes[cell] = BLANK
        return mask
