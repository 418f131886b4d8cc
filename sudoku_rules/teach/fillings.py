"""The ways to fill the few slots of one rule, such as a line, where those that see each other must differ."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..bits import as_bits, is_open, members
from ..checks import Check
from ..engine.origins import Origin
from ..grid.flood import flood

# A player cannot keep more slots than this in mind.
_MOST_SLOTS = 16
# For one patch in one position. Whatever has not been ruled out by then is taken to be possible.
_MOST_NARROWINGS = 1_000

# For each slot of a patch, the mask of its candidates.
PatchMasks = dict[int, int]


class Patch(NamedTuple):
    """Some checks of one rule that hang together by their slots."""

    checks: tuple[Check, ...]
    slots: tuple[int, ...]
    origin: Origin


def patches_of(checks: Sequence[tuple[Check, Origin]], units: Sequence[int]) -> Iterator[Patch]:
    """Yield each rule whole if it is small, and otherwise the part of it that lies in each unit.

    `units` has the slots of each, as bits.
    """
    for _, of_rule in groupby(checks, key=lambda pair: pair[1].rule_number):
        origin_of = dict(of_rule)
        for joined in _joined(list(origin_of)):
            parts = [joined] if len(_slots_of(joined)) <= _MOST_SLOTS else _cut_by_units(joined, units)
            for part in parts:
                slots = _slots_of(part)
                if 1 < len(slots) <= _MOST_SLOTS:
                    yield Patch(tuple(part), slots, origin_of[part[0]])


def _slots_of(checks: Sequence[Check]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(slot for check in checks for slot in check.slots))


def _joined(checks: Sequence[Check]) -> Iterator[list[Check]]:
    """Yield the checks in sets that share no slot with one another."""
    readers: dict[int, list[int]] = {}
    for position, check in enumerate(checks):
        for slot in check.slots:
            readers.setdefault(slot, []).append(position)

    def sharers(position: int) -> list[int]:
        return [other for slot in checks[position].slots for other in readers[slot]]

    unreached = set(range(len(checks)))
    for position in range(len(checks)):
        if position in unreached:
            yield [checks[each] for each in sorted(flood(position, unreached, sharers))]


def _cut_by_units(checks: Sequence[Check], units: Sequence[int]) -> Iterator[list[Check]]:
    """Yield the checks that hang together within each unit, and then each of the others alone."""
    bits_of = {check: as_bits(check.slots) for check in checks}
    in_no_unit = dict(bits_of)
    for unit in units:
        within = [check for check, bits in bits_of.items() if not bits & ~unit]
        yield from _joined(within)
        for check in within:
            in_no_unit.pop(check, None)
    yield from ([check] for check in in_no_unit)


class Fillings:
    """Answers whether a patch can be filled under some condition, given its candidates."""

    def __init__(self, patch: Patch, masks: PatchMasks, peers: Sequence[int]) -> None:
        self.masks = masks
        self._checks = patch.checks
        in_patch = as_bits(patch.slots)
        self._peers = {slot: list(members(peers[slot] & in_patch)) for slot in patch.slots}
        self._narrowings_left = _MOST_NARROWINGS
        self._found: list[PatchMasks] = []
        self._answers: dict[tuple[int, int], bool] = {}

    def may_keep_to(self, slots: int, mask: int) -> bool:
        """Return False if no filling has a code of a mask in every one of a set of the patch's slots."""
        if (slots, mask) not in self._answers:
            self._answers[slots, mask] = self._may_keep_to(list(members(slots)), mask)
        return self._answers[slots, mask]

    def _may_keep_to(self, slots: Sequence[int], mask: int) -> bool:
        if any(all(filling[slot] & mask for slot in slots) for filling in self._found):
            return True
        return self._may_fill(self.masks | {slot: self.masks[slot] & mask for slot in slots})

    def _may_fill(self, masks: PatchMasks) -> bool:
        """Search depth first. The masks are changed."""
        if self._narrowings_left <= 0:
            return True
        if not self._settle(masks):
            return False
        open_slots = [slot for slot, mask in masks.items() if is_open(mask)]
        if not open_slots:
            self._found.append(masks)
            return True
        slot = min(open_slots, key=lambda slot: masks[slot].bit_count())
        return any(self._may_fill(masks | {slot: 1 << code}) for code in members(masks[slot]))

    def _settle(self, masks: PatchMasks) -> bool:
        """Narrow the masks until nothing changes, and return whether each slot has a candidate left."""
        before = None
        while masks != before:
            before = masks.copy()
            for slot, peers in self._peers.items():
                if not is_open(masks[slot]):
                    for peer in peers:
                        masks[peer] &= ~masks[slot]
            for check in self._checks:
                if not all(masks.values()):
                    return False
                self._narrowings_left -= 1
                narrowed = check.narrow([masks[slot] for slot in check.slots])
                for slot, kept in zip(check.slots, narrowed, strict=True):
                    masks[slot] &= kept
        return all(masks.values())
