"""Some cells all differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import final

from ..bits import is_open
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .pools import Pools


@final
@dataclass(slots=True, eq=False)
class Distinct(Check):
    """No bit occurs twice among the cells. A blank has no bit."""

    def holds(self, codes: Codes) -> bool:
        filled = [code for cell in self.slots if (code := codes[cell]) != BLANK]
        return len(set(filled)) == len(filled)

    def permits(self, codes: bytearray, cell: int, mask: int) -> int:
        for other in self.slots:
            mask &= ~(1 << codes[other])
        return mask

    def culprits(self, codes: Codes) -> list[list[int]]:
        """For each repeated symbol, the cells that hold it."""
        holders: dict[int, list[int]] = {}
        for cell in self.slots:
            holders.setdefault(codes[cell], []).append(cell)
        return [cells for code, cells in holders.items() if len(cells) > 1 and code != BLANK]

    def narrow(self, masks: Masks) -> Masks:
        once = twice = placed = 0
        for mask in masks:
            if not is_open(mask):
                if placed & mask:
                    return [0] * len(masks)
                placed |= mask
            twice |= once & mask
            once |= mask
        if once.bit_count() < len(masks):
            return [0] * len(masks)
        # With no symbol to spare, one that has a single place goes there.
        hidden = once & ~twice if once.bit_count() == len(masks) else 0
        return [(mask & hidden or mask & ~placed) if is_open(mask) else mask for mask in masks]

    def row(self, pools: Pools) -> Sequence[int]:
        return pools.run(self.slots)

    def clauses(self, encoder: Encoder) -> Clauses:
        cells = list(map(encoder.literals, self.slots))
        for same_symbol in zip(*cells, strict=True):
            yield from encoder.at_most_one(same_symbol)
            if len(cells) == len(cells[0]):
                yield list(same_symbol)
