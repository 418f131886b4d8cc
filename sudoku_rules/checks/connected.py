"""The cells that hold some symbols are one area."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import final

from ..grid.alphabet import BLANK
from ..grid.flood import flood
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .pools import Pools


@final
@dataclass(slots=True, eq=False)
class Connected(Check):
    """The cells whose bit is in the mask are joined by links, through one another or through blanks."""

    mask: int
    # For each of the cells, the positions among them of its four neighbours, with its own for none.
    links: tuple[tuple[int, ...], ...]

    def holds(self, codes: Codes) -> bool:
        return len(self._areas(codes)) < 2

    def culprits(self, codes: Codes) -> list[list[int]]:
        areas = ([self.slots[at] for at in sorted(area)] for area in self._areas(codes))
        return [min(([cell for cell in area if codes[cell] != BLANK] for area in areas), key=len)]

    def narrow(self, masks: Masks) -> Masks:
        """A cell that cannot be joined to the first sure member is no member."""
        first_member = next((at for at, mask in enumerate(masks) if not mask & ~self.mask), None)
        if first_member is None:
            return list(masks)
        unreached = {at for at, mask in enumerate(masks) if mask & self.mask}
        flood(first_member, unreached, self.links.__getitem__)
        return [mask & ~self.mask if at in unreached else mask for at, mask in enumerate(masks)]

    def row(self, pools: Pools) -> Sequence[int]:
        members = pools.lookup(
            (Connected, self.mask), lambda: [bytes(self.mask >> c & 1 for c in range(pools.symbols))]
        )
        return *pools.run(self.slots), pools.run([at for links in self.links for at in links])[0], members

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.by_rejection(self)

    def refutation(self, encoder: Encoder, codes: Codes) -> Clauses:
        """If an area and the next both stay, one of the cells round it must join."""

        def held(at: int) -> int:
            return encoder.literals(self.slots[at])[codes[self.slots[at]]]

        areas = self._areas(codes)
        for area, other in zip(areas, areas[1:] + areas[:1], strict=True):
            rim = {self.slots[near] for at in area for near in self.links[at] if near not in area}
            joins = [
                each
                for cell in sorted(rim)
                for code, each in enumerate(encoder.literals(cell))
                if self.mask >> code & 1
            ]
            yield [-held(min(area)), -held(min(other)), *joins]

    def _areas(self, codes: Codes) -> list[set[int]]:
        """The positions in each area that has a member, blanks included."""
        held = [codes[cell] for cell in self.slots]
        unreached = {at for at, code in enumerate(held) if code == BLANK or self.mask >> code & 1}
        areas = []
        for start, code in enumerate(held):
            if code != BLANK and start in unreached:
                areas.append(set(flood(start, unreached, self.links.__getitem__)))
        return areas
