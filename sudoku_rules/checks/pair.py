"""Any rule on two slots, as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import final

from ..bits import codes_in
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .pools import Pools

# A symbol that forbids no more than this many gets a short clause for each, in place of one long one.
_FEW_FORBIDDEN = 2
# Many pairs share a table, so this many transposed ones are kept.
_CACHED_TABLES = 256


@final
@dataclass(slots=True, eq=False)
class Pair(Check):
    """The symbols of two slots go together. A blank passes."""

    table: tuple[int, ...]  # for each code of the first slot, the mask of those that the second may have

    def holds(self, codes: Codes) -> bool:
        first = codes[self.slots[0]]
        second = codes[self.slots[1]]
        if first == BLANK or second == BLANK:
            return True
        return bool(self.table[first] >> second & 1)

    def narrow(self, masks: Masks) -> Masks:
        first_mask, second_mask = masks
        first_kept = 0
        second_kept = 0
        for code in codes_in(first_mask):
            partners = self.table[code] & second_mask
            if partners:
                first_kept |= 1 << code
                second_kept |= partners
        return first_kept, second_kept

    def row(self, pools: Pools) -> Sequence[int]:
        # Tables are shared between checks, and hashing one for each would cost more than the rest.
        key = id(self.table)
        lookup = pools.add_lookup(key, lambda: _forbidden_planes(self.table, pools.symbol_count))
        return *self.slots, lookup

    def clauses(self, encoder: Encoder) -> Clauses:
        first, second = map(encoder.literals, self.slots)
        yield from _partner_clauses(first, second, self.table)
        yield from _partner_clauses(second, first, transposed(self.table, len(second)))


@lru_cache(_CACHED_TABLES)
def transposed(table: tuple[int, ...], width: int) -> tuple[int, ...]:
    """Return the table of the same pair with its slots swapped. The second slot has `width` symbols."""
    masks = []
    for second in range(width):
        masks.append(sum(1 << first for first, partners in enumerate(table) if partners >> second & 1))
    return tuple(masks)


def _forbidden_planes(table: Sequence[int], symbol_count: int) -> list[bytes]:
    """Return a table as the kernel reads it: plane n has byte n of the mask that each code forbids."""
    every_code = (1 << symbol_count) - 1
    plane_count = ceil(symbol_count / 8)
    forbidden = b"".join((every_code & ~partners).to_bytes(plane_count, "little") for partners in table)
    return [forbidden[plane::plane_count] for plane in range(plane_count)]


def _partner_clauses(literals: range, other_literals: range, table: Sequence[int]) -> Clauses:
    """Yield clauses by which each symbol of one slot needs one of its partners in the other."""
    for literal, partners in zip(literals, table, strict=True):
        forbidden_count = len(other_literals) - partners.bit_count()
        if forbidden_count <= _FEW_FORBIDDEN:
            for code, other in enumerate(other_literals):
                if not partners >> code & 1:
                    yield [-literal, -other]
        else:
            allowed = [other for code, other in enumerate(other_literals) if partners >> code & 1]
            yield [-literal, *allowed]
