"""One slot holds one of some symbols."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import final

from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .pools import Pools


@final
@dataclass(slots=True, eq=False)
class Allowed(Check):
    """The one slot's symbol is in the mask. A blank passes."""

    mask: int

    def holds(self, codes: Codes) -> bool:
        code = codes[self.slots[0]]
        return code == BLANK or bool(self.mask >> code & 1)

    def narrow(self, masks: Masks) -> Masks:
        return [masks[0] & self.mask]

    def row(self, pools: Pools) -> Sequence[int]:
        def forbidden_codes() -> list[bytes]:
            return [bytes(not self.mask >> code & 1 for code in range(pools.symbol_count))]

        return self.slots[0], pools.add_lookup((Allowed, self.mask), forbidden_codes)

    def clauses(self, encoder: Encoder) -> Clauses:
        for code, literal in enumerate(encoder.literals(self.slots[0])):
            if not self.mask >> code & 1:
                yield [-literal]
