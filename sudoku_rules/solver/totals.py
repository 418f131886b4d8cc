"""The sums and the units whose totals are known, from which other totals are derived."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import limits
from ..bits import as_bits
from ..checks import Distinct, Sum
from ..engine.model import Model
from ..engine.origins import Origin
from ..report import Rule

# A derived sum with few slots is always kept, and one with more than the most never is.
FEW_SLOTS = 5
MOST_SLOTS = 14
# A total is extreme if each slot is this far from the middle value, on average.
_EXTREME = 1.5


class PlainSum(NamedTuple):
    """A sum that has an exact total, and counts each of its slots once."""

    bits: int  # one for each slot
    check: Sum
    rule: Rule


class FullUnit(NamedTuple):
    """A unit that has as many slots as symbols."""

    bits: int  # one for each slot
    layer: int
    rule: Rule


def plain_among(sums: Sequence[tuple[Sum, Origin]]) -> list[PlainSum]:
    """Return those of some sums that are plain."""
    return [PlainSum(as_bits(check.slots), check, origin.rule) for check, origin in sums if _is_plain(check)]


def _is_plain(check: Sum) -> bool:
    is_exact = check.low == check.high
    return is_exact and set(check.weights) == {1} and len(set(check.slots)) == len(check.slots)


def full_units(model: Model) -> Iterator[FullUnit]:
    """Yield the units that hold every symbol of their layer."""
    for check, origin in model.checks_with_origins():
        if isinstance(check, Distinct):
            first_slot = check.slots[0]
            if len(check.slots) == model.slots.width[first_slot]:
                yield FullUnit(as_bits(check.slots), model.slots.layer[first_slot], origin.rule)


def fits_the_kernel(slots: int, values: Sequence[int]) -> bool:
    """Return whether the kernel can add up any of those values in a set of slots."""
    return max(map(abs, values)) * slots.bit_count() <= limits.SUM


def is_worth_keeping(
    added: int, subtracted: int, total: int, values: Sequence[int], few: int = FEW_SLOTS
) -> bool:
    """Return whether a sum of two sets of slots is likely to narrow: it is short, or its total is extreme."""
    slot_count = (added | subtracted).bit_count()
    middle_total = (added.bit_count() - subtracted.bit_count()) * sum(values) / len(values)
    is_extreme = abs(total - middle_total) >= _EXTREME * slot_count
    return slot_count <= few or (is_extreme and slot_count <= MOST_SLOTS)
