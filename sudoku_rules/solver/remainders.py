"""Full units have a known total, so the sums in and across them give the total of the slots that are left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..bits import members
from ..checks import Sum
from ..engine.model import Model
from ..report import Rule
from .apart import informed_sum
from .totals import MOST_SLOTS, FullUnit, PlainSum, fits_the_kernel, full_units, is_worth_keeping

# Every sum is tried against every region, which with more than this many takes too long.
_MOST_SUMS = 400


class Remainder(NamedTuple):
    """The sum of the few slots that are left when some sums are taken from the total of some full units."""

    check: Sum
    units: Sequence[Rule]
    sums: Sequence[Rule]


def remainders(model: Model, plain_sums: Sequence[PlainSum], few: int) -> Iterator[Remainder]:
    """Yield what is left of the total of some units, once the sums in or across them are taken away.

    Sound when:
    - each unit has as many slots as symbols, so that it holds each symbol once;
    - the units are in one layer, and do not overlap;
    - each sum is exact, counts each of its slots once, and overlaps no other that is taken.
    """
    if not 0 < len(plain_sums) <= _MOST_SUMS:
        return
    # The slots added and the slots subtracted, as bits, of each sum that need not be looked at again.
    known = {(plain.bits, 0) for plain in plain_sums}
    for region in _regions(list(full_units(model)), plain_sums):
        for covered, taken in region.covers():
            uncovered = region.bits & ~covered
            overhang = covered & ~region.bits
            slot_count = (uncovered | overhang).bit_count()
            if not taken or not 0 < slot_count <= MOST_SLOTS or (uncovered, overhang) in known:
                continue
            known.add((uncovered, overhang))
            known.add((overhang, uncovered))  # the same sum, negated
            check = _remaining_sum(model, uncovered, overhang, len(region.units), taken, few)
            if check is not None:
                yield Remainder(check, region.units.copy(), [plain.rule for plain in taken])


class _Region:
    """Some full units that do not overlap, with the sums that lie in them. It grows one unit at a time."""

    def __init__(self) -> None:
        self.bits = 0
        self.units: list[Rule] = []
        self._inside: list[PlainSum] = []  # no two of them overlap
        self._inside_bits = 0
        self._crossing: list[PlainSum] = []

    def add(self, unit: FullUnit, sums_of_unit: Sequence[PlainSum]) -> None:
        """Take in one more unit, given the sums that have a slot in it."""
        newly_met = [plain for plain in sums_of_unit if not plain.bits & self.bits]
        self.bits |= unit.bits
        self.units.append(unit.rule)
        outside = ~self.bits
        met = self._crossing + newly_met
        self._crossing = []
        for plain in met:
            if plain.bits & outside:
                self._crossing.append(plain)
            elif not plain.bits & self._inside_bits:
                self._inside.append(plain)
                self._inside_bits |= plain.bits

    def covers(self) -> Iterator[tuple[int, list[PlainSum]]]:
        """Yield one or two choices of sums that do not overlap, each after the bits of their slots.

        The first has only sums that lie inside. The second adds any that lie mostly inside.
        """
        covered = self._inside_bits
        yield covered, self._inside
        mostly_inside = []
        for plain in self._crossing:
            is_mostly_inside = 2 * (plain.bits & self.bits).bit_count() > len(plain.check.slots)
            if is_mostly_inside and not plain.bits & covered:
                covered |= plain.bits
                mostly_inside.append(plain)
        if mostly_inside:
            yield covered, self._inside + mostly_inside


def _regions(units: Sequence[FullUnit], sums: Sequence[PlainSum]) -> Iterator[_Region]:
    """Yield each stretch of full units. One is changed when the next is asked for.

    The units of a stretch are listed one after another, are of one kind and one layer, and do not overlap.
    """
    units_with_sums = [(unit, [plain for plain in sums if plain.bits & unit.bits]) for unit in units]
    for start, first in enumerate(units):
        region = _Region()
        for unit, its_sums in units_with_sums[start:]:
            if unit.bits & region.bits or unit.layer != first.layer or unit.rule.kind != first.rule.kind:
                break
            region.add(unit, its_sums)
            yield region


def _remaining_sum(
    model: Model, uncovered: int, overhang: int, unit_count: int, taken: Sequence[PlainSum], few: int
) -> Sum | None:
    """Return the sum of a region's uncovered slots, less the slots by which the taken sums overhang it.

    Return None if the kernel could not add it up, or if it is not likely to narrow. It is likely to when it
    has `few` slots, or slots that all differ, or an extreme total.
    """
    values = taken[0].check.values
    total = unit_count * sum(values) - sum([plain.check.low for plain in taken])
    is_in_one_unit = unit_count == 1 and not overhang
    if not (is_in_one_unit or is_worth_keeping(uncovered, overhang, total, values, few)):
        return None
    if not fits_the_kernel(uncovered | overhang, values):
        return None
    weights = dict.fromkeys(members(uncovered), 1) | dict.fromkeys(members(overhang), -1)
    return informed_sum(model, weights, low=total, high=total, values=values)
