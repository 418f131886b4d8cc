"""Where one rule makes several groups equal to its first, they are equal to one another too."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from .. import limits
from ..checks import Sum
from ..engine.model import Model
from ..engine.origins import Origin
from .apart import informed_sum, net_weights

# Every two of a rule's sums give a check, so only its first few are used.
_MOST_EQUAL_GROUPS = 6


def differences(model: Model, sums: Sequence[tuple[Sum, Origin]]) -> Iterator[Sum]:
    """Yield the difference of every two sums by which one rule makes groups equal.

    Sound when both sums are exactly 0 and have the same values, and when their
    difference stays within what the kernel can add.
    """
    for _, sums_of_rule in groupby(sums, key=_rule_number):
        balances = [check for check, _ in sums_of_rule if check.low == check.high == 0]
        balances = [check for check in balances if check.values == balances[0].values]
        for earlier, later in combinations(balances[:_MOST_EQUAL_GROUPS], 2):
            weights = net_weights(later)
            weights.subtract(net_weights(earlier))
            largest_value = max(map(abs, later.values))
            total_weight = sum(map(abs, weights.values()))
            if total_weight > 0 and largest_value * total_weight <= limits.SUM:
                yield informed_sum(model, weights, low=0, high=0, values=later.values)


def _rule_number(sum_with_origin: tuple[Sum, Origin]) -> int:
    _, origin = sum_with_origin
    return origin.rule_number
