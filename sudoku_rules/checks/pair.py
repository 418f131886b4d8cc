"""Any rule on two cells, as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import final

from ..bits import codes_in
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .pools import Pools


@final
@dataclass(slots=True, eq=False)
class Pair(Check):
    """`table[a]` has the bit of `b`. A blank passes."""

    table: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        a, b = codes[self.slots[0]], codes[self.slots[1]]
        return a == BLANK or b == BLANK or bool(self.table[a] >> b & 1)

    def narrow(self, masks: Masks) -> Masks:
        first = second = 0
        for code in codes_in(masks[0]):
            if beside := self.table[code] & masks[1]:
                first, second = first | 1 << code, second | beside
        return first, second

    def row(self, pools: Pools) -> Sequence[int]:
        def planes() -> list[bytes]:
            everything, count = (1 << pools.symbols) - 1, -(-pools.symbols // 8)
            forbidden = b"".join((everything & ~mask).to_bytes(count, "little") for mask in self.table)
            return [forbidden[plane::count] for plane in range(count)]

        # Tables are shared between checks, and hashing one for each would cost more than the rest.
        return *self.slots, pools.lookup(id(self.table), planes)

    def clauses(self, encoder: Encoder) -> Clauses:
        first, second = map(encoder.literals, self.slots)
        yield from _supports(first, second, self.table)
        yield from _supports(second, first, transposed(self.table, len(second)))


@lru_cache(256)
def transposed(table: tuple[int, ...], width: int) -> tuple[int, ...]:
    return tuple(sum((mask >> b & 1) << a for a, mask in enumerate(table)) for b in range(width))


def _supports(first: range, second: range, table: Sequence[int]) -> Clauses:
    for literal, mask in zip(first, table, strict=True):
        if len(second) - mask.bit_count() <= 2:
            yield from ([-literal, -other] for code, other in enumerate(second) if not mask >> code & 1)
        else:
            yield [-literal, *(other for code, other in enumerate(second) if mask >> code & 1)]
