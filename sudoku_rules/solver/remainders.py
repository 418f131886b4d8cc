"""Full units have a known total, so the sums in and across them give the total of the slots that are left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import limits
from ..bits import as_bits, members
from ..checks import Distinct, Sum
from ..engine.model import Model
from ..engine.origins import Origin
from ..report import Rule
from .apart import informed_sum

# Every sum is tried against every region, which with more than this many takes too long.
_MOST_SUMS = 400
# A remainder with few slots is always kept, and one with more than the most never is.
_FEW_SLOTS = 6
_MOST_SLOTS = 14
# A total is extreme if each slot is this far from the middle value, on average.
_EXTREME = 2


class Remainder(NamedTuple):
    """The sum of the few slots that are left when some sums are taken from the total of some full units."""

    check: Sum
    units: Sequence[Rule]
    sums: Sequence[Rule]


class _PlainSum(NamedTuple):
    """A sum that has an exact total, and counts each of its slots once."""

    bits: int  # one for each slot
    check: Sum
    rule: Rule


class _FullUnit(NamedTuple):
    """A unit that has as many slots as symbols."""

    bits: int  # one for each slot
    layer: int
    rule: Rule


def remainders(model: Model, sums: Sequence[tuple[Sum, Origin]]) -> Iterator[Remainder]:
    """Yield what is left of the total of some units, once the sums in or across them are taken away.

    Sound when:
    - each unit has as many slots as symbols, so that it holds each symbol once;
    - the units are in one layer, and do not overlap;
    - each sum is exact, counts each of its slots once, and overlaps no other that is taken.
    """
    plain_sums = [
        _PlainSum(as_bits(check.slots), check, origin.rule) for check, origin in sums if _is_plain(check)
    ]
    if not 0 < len(plain_sums) <= _MOST_SUMS:
        return
    # The slots added and the slots subtracted, as bits, of each sum that need not be looked at again.
    known = {(plain.bits, 0) for plain in plain_sums}
    for region, units in _regions(model):
        for covered, taken in _covers(region, plain_sums):
            uncovered = region & ~covered
            overhang = covered & ~region
            slot_count = (uncovered | overhang).bit_count()
            if not taken or not 0 < slot_count <= _MOST_SLOTS or (uncovered, overhang) in known:
                continue
            known.add((uncovered, overhang))
            known.add((overhang, uncovered))  # the same sum, negated
            check = _remaining_sum(model, uncovered, overhang, len(units), taken)
            if check is not None:
                yield Remainder(check, units, [plain.rule for plain in taken])


def _is_plain(check: Sum) -> bool:
    is_exact = check.low == check.high
    return is_exact and set(check.weights) == {1} and len(set(check.slots)) == len(check.slots)


def _full_units(model: Model) -> Iterator[_FullUnit]:
    for check, origin in model.checks_with_origins():
        if isinstance(check, Distinct):
            first_slot = check.slots[0]
            if len(check.slots) == model.slots.width[first_slot]:
                yield _FullUnit(as_bits(check.slots), model.slots.layer[first_slot], origin.rule)


def _regions(model: Model) -> Iterator[tuple[int, list[Rule]]]:
    """Yield the slots, as bits, and the rules of each stretch of full units.

    The units of a stretch are listed one after another, are of one kind and one layer, and do not overlap.
    """
    units = list(_full_units(model))
    for start, first in enumerate(units):
        region = 0
        rules = []
        for unit in units[start:]:
            if unit.bits & region or unit.layer != first.layer or unit.rule.kind != first.rule.kind:
                break
            region |= unit.bits
            rules.append(unit.rule)
            yield region, rules.copy()


def _covers(region: int, sums: Sequence[_PlainSum]) -> Iterator[tuple[int, list[_PlainSum]]]:
    """Yield two choices of sums that do not overlap, each after the bits of the slots that it covers.

    The first has only sums that lie inside the region. The second adds those that lie mostly inside.
    """
    inside = []
    mostly_inside = []
    for plain in sums:
        shared = plain.bits & region
        if not shared:
            continue
        if shared == plain.bits:
            inside.append(plain)
        elif 2 * shared.bit_count() > len(plain.check.slots):
            mostly_inside.append(plain)

    covered = 0
    taken = []
    for offered in (inside, mostly_inside):
        for plain in offered:
            if not plain.bits & covered:
                covered |= plain.bits
                taken.append(plain)
        yield covered, taken.copy()


def _remaining_sum(
    model: Model, uncovered: int, overhang: int, unit_count: int, taken: Sequence[_PlainSum]
) -> Sum | None:
    """Return the sum of a region's uncovered slots, less the slots by which the taken sums overhang it.

    Return None if the kernel could not add it up, or if it is not likely to narrow. It is likely to when it
    has few slots, or slots that all differ, or an extreme total.
    """
    values = taken[0].check.values
    slot_count = (uncovered | overhang).bit_count()
    if max(map(abs, values)) * slot_count > limits.SUM:
        return None

    unit_total = sum(values)
    total = unit_count * unit_total - sum(plain.check.low for plain in taken)
    middle_total = (uncovered.bit_count() - overhang.bit_count()) * unit_total / len(values)
    is_extreme = abs(total - middle_total) >= _EXTREME * slot_count
    is_in_one_unit = unit_count == 1 and not overhang
    if not (slot_count <= _FEW_SLOTS or is_in_one_unit or is_extreme):
        return None

    weights = dict.fromkeys(members(uncovered), 1) | dict.fromkeys(members(overhang), -1)
    return informed_sum(model, weights, low=total, high=total, values=values)
