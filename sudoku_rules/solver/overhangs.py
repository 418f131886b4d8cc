"""Long sums that cover a unit side by side may hold whole units, and so give the total of what is left."""

from collections.abc import Iterator, Sequence

from ..bits import members
from ..checks import Sum
from ..engine.model import Model
from .apart import informed_sum
from .totals import FullUnit, PlainSum, fits_the_kernel, full_units, is_worth_keeping

# Shorter sums lie mostly within some units, and remainders.py makes the most of those.
_FEWEST_SLOTS = 6
# A cover is tried from each sum across each unit, which with more sums than this takes too long.
_MOST_SUMS = 60


def overhangs(model: Model, plain_sums: Sequence[PlainSum]) -> Iterator[Sum]:
    """Yield the total of some sums and units that cover a unit, less that of the units within them.

    Sound when the sums and the units that are added do not overlap, those that are taken away lie within them
    and do not overlap, and all are in one layer.
    """
    long_sums = [plain for plain in plain_sums if len(plain.check.slots) >= _FEWEST_SLOTS]
    if not 0 < len(long_sums) <= _MOST_SUMS:
        return
    units = list(full_units(model))
    known = {plain.bits for plain in plain_sums}
    for unit in units:
        crossing = [plain for plain in long_sums if plain.bits & unit.bits and plain.bits & ~unit.bits]
        for first in crossing:
            values = first.check.values
            left, total = _left_of_cover(unit, [first, *crossing], units, unit_total=sum(values))
            if not left or left in known:
                continue
            known.add(left)
            if fits_the_kernel(left, values) and is_worth_keeping(left, 0, total, values):
                yield informed_sum(model, dict.fromkeys(members(left), 1), total, total, values)


def _left_of_cover(
    base: FullUnit, sums: Sequence[PlainSum], units: Sequence[FullUnit], unit_total: int
) -> tuple[int, int]:
    """Cover a unit greedily, and return the slots that are in no whole unit, as bits, and their total.

    There are none if the unit cannot be covered.
    """
    covered = 0
    total = 0
    for plain in sums:
        if not plain.bits & covered:
            covered |= plain.bits
            total += plain.check.low
    for unit in units:
        # One that only crosses the base would add many slots to fill one.
        fills_a_gap = unit is not base and (unit.bits & base.bits).bit_count() > 1
        if fills_a_gap and not unit.bits & covered:
            covered |= unit.bits
            total += unit_total
    if base.bits & ~covered:
        return 0, 0
    for unit in (base, *units):
        if not unit.bits & ~covered:
            covered &= ~unit.bits
            total -= unit_total
    return covered, total
