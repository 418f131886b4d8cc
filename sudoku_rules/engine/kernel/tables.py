"""Lays checks out as the flat tables that kernel.h describes."""

from array import array
from collections.abc import Sequence

from ...checks import Allowed, Automaton, Check, Distinct, Pair, Predicate, Sum
from ...checks.base import UnsupportedCheck
from ...checks.pools import Pools

# The order of the kernel's sections, and so of the numbers by which it reports a check.
_SECTIONS = (Allowed, Distinct, Pair, Sum, Automaton)


class Tables:
    """Every check gets a row, or is among those `in_python`."""

    def __init__(self, checks: Sequence[Check], values: Sequence[int]) -> None:
        self.values = values
        self.pools = Pools(len(values))
        self.in_python: dict[int, Check] = {}
        self.rows: dict[type[Check], array[int]] = {kind: array("i") for kind in _SECTIONS}
        positions: dict[type[Check], list[int]] = {kind: [] for kind in _SECTIONS}
        for position, check in enumerate(checks):
            if type(check) in positions:
                positions[type(check)].append(position)
                self.rows[type(check)].extend(check.row(self.pools))
            elif type(check) is Predicate:
                self.in_python[position] = check
            else:
                raise UnsupportedCheck(check, "section in the kernel")
        self.positions = [position for kind in _SECTIONS for position in positions[kind]]

    def sections(self) -> list[bytes]:
        # Only sums read the values, and a ruleset that has sums is known to fit in 32 bits.
        lowest, pools = min(self.values), self.pools
        heights = array("i", [value - lowest if self.rows[Sum] else 0 for value in self.values])
        shared = pools.references, pools.weights, pools.lookups, pools.transitions, heights
        return [*map(bytes, self.rows.values()), *map(bytes, shared)]
