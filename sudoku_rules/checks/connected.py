"""The slots that hold some symbols are one area."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import final

from ..grid.alphabet import BLANK
from ..grid.flood import flood
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .pools import Pools


@final
@dataclass(slots=True, eq=False)
class Connected(Check):
    """The members are joined by links, through one another or through blanks.

    A member is a slot whose symbol is in the mask. A position is an index into the check's `slots`.
    """

    mask: int
    # For each position, those of its four neighbours. A missing neighbour is given as the position itself.
    links: tuple[tuple[int, ...], ...]

    def holds(self, codes: Codes) -> bool:
        return len(self._areas(codes)) <= 1

    def culprits(self, codes: Codes) -> list[list[int]]:
        """Blame the members of the area that has the fewest."""
        members_of_areas = []
        for area in self._areas(codes):
            slots = [self.slots[position] for position in sorted(area)]
            members_of_areas.append([slot for slot in slots if codes[slot] != BLANK])
        return [min(members_of_areas, key=len)]

    def narrow(self, masks: Masks) -> Masks:
        """A slot that cannot be joined to the first sure member is no member."""
        other_symbols = ~self.mask
        sure_members = (position for position, mask in enumerate(masks) if not mask & other_symbols)
        first_member = next(sure_members, None)
        kept = list(masks)
        if first_member is None:
            return kept
        unreached = {position for position, mask in enumerate(masks) if mask & self.mask}
        self._take_area(first_member, unreached)
        for position in unreached:
            kept[position] &= other_symbols
        return kept

    def row(self, pools: Pools) -> Sequence[int]:
        def member_codes() -> list[bytes]:
            return [bytes(self.mask >> code & 1 for code in range(pools.symbol_count))]

        lookup = pools.add_lookup((Connected, self.mask), member_codes)
        slots = pools.add_run(self.slots)
        first_link, _ = pools.add_run(list(chain.from_iterable(self.links)))
        return *slots, first_link, lookup

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.by_rejection(self)

    def refutation(self, encoder: Encoder, codes: Codes) -> Clauses:
        """Yield a clause for each area: if it and the next both stay, a slot on its rim must be a member."""
        areas = self._areas(codes)
        next_areas = areas[1:] + areas[:1]
        for area, next_area in zip(areas, next_areas, strict=True):
            # An area stays if its first slot keeps its symbol.
            first_slots = self.slots[min(area)], self.slots[min(next_area)]
            clause = [-encoder.literal(slot, codes[slot]) for slot in first_slots]
            for slot in self._rim(area):
                literals = encoder.literals(slot)
                clause += [literal for code, literal in enumerate(literals) if self.mask >> code & 1]
            yield clause

    def _areas(self, codes: Codes) -> list[set[int]]:
        """Return the positions in each area that has a member, blanks included."""
        held = [codes[slot] for slot in self.slots]
        unreached = {position for position, code in enumerate(held) if code == BLANK or self.mask >> code & 1}
        areas = []
        for position, code in enumerate(held):
            if code != BLANK and position in unreached:
                areas.append(set(self._take_area(position, unreached)))
        return areas

    def _take_area(self, start: int, unreached: set[int]) -> list[int]:
        """Return the positions that are joined to `start` through `unreached`, and take them out of it."""
        links_of = self.links.__getitem__  # it is called for every position, and costs no Python frame
        return flood(start, unreached, links_of)

    def _rim(self, area: set[int]) -> list[int]:
        """Return, in order, the slots that are next to an area and not in it."""
        neighbours: set[int] = set()
        for position in area:
            neighbours.update(self.links[position])
        return sorted({self.slots[position] for position in neighbours - area})
