"""Some slots all differ."""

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
    """No symbol occurs twice among the slots. Blanks do not count."""

    def holds(self, codes: Codes) -> bool:
        filled = [codes[slot] for slot in self.slots if codes[slot] != BLANK]
        return len(set(filled)) == len(filled)

    def permits(self, codes: bytearray, slot: int, mask: int) -> int:
        for other in self.slots:
            mask &= ~(1 << codes[other])  # no mask has the bit of BLANK, so a blank takes nothing away
        return mask

    def culprits(self, codes: Codes) -> list[list[int]]:
        """Return, for each repeated symbol, the slots that hold it."""
        holders: dict[int, list[int]] = {}
        for slot in self.slots:
            holders.setdefault(codes[slot], []).append(slot)
        return [slots for code, slots in holders.items() if code != BLANK and len(slots) > 1]

    def narrow(self, masks: Masks) -> Masks:
        """Take placed symbols from the other slots, and place a symbol that is needed and has one place."""
        placed = 0
        seen = 0
        seen_twice = 0
        for mask in masks:
            if not is_open(mask):
                if placed & mask:
                    return [0] * len(masks)
                placed |= mask
            seen_twice |= seen & mask
            seen |= mask

        spare_symbol_count = seen.bit_count() - len(masks)
        if spare_symbol_count < 0:
            return [0] * len(masks)
        hidden_singles = seen & ~seen_twice if spare_symbol_count == 0 else 0

        kept = []
        for mask in masks:
            if not is_open(mask):
                kept.append(mask)
            elif mask & hidden_singles:
                kept.append(mask & hidden_singles)
            else:
                kept.append(mask & ~placed)
        return kept

    def row(self, pools: Pools) -> Sequence[int]:
        return pools.add_run(self.slots)

    def clauses(self, encoder: Encoder) -> Clauses:
        literals_of_slots = [encoder.literals(slot) for slot in self.slots]
        for places_of_symbol in zip(*literals_of_slots, strict=True):
            yield from encoder.at_most_one(places_of_symbol)
            needs_every_symbol = len(self.slots) == len(literals_of_slots[0])
            if needs_every_symbol:
                yield list(places_of_symbol)
