"""Lays checks out as the flat tables that kernel.h describes."""

from array import array
from collections.abc import Sequence

from ..checks import Allowed, Automaton, Check, Distinct, Pair, Sum

# The order of the kernel's sections, and so of the numbers by which it reports a check.
_TYPES = (Allowed, Distinct, Pair, Sum, Automaton)


class Tables:
    def __init__(self, checks: Sequence[Check], values: Sequence[int]) -> None:
        self.values = values
        self.lowest, self.span = min(values), max(values) - min(values)
        self.pitch = -(-len(values) // 16) * 16
        self.references, self.weights = array("i"), array("i")
        self.lookups, self.transitions = bytearray(), array("I")
        self.offsets: dict[object, int] = {}
        self.records: dict[type[Check], array[int]] = {kind: array("i") for kind in _TYPES}
        positions: dict[type[Check], list[int]] = {kind: [] for kind in _TYPES}
        for position, check in enumerate(checks):
            if type(check) in positions:
                positions[type(check)].append(position)
                self.records[type(check)].extend(self._record(check))
        self.positions = [position for kind in _TYPES for position in positions[kind]]

    def sections(self) -> list[bytes]:
        # Only sums read the values, and a ruleset that has sums is known to fit in 32 bits.
        heights = array("i", [value - self.lowest if self.records[Sum] else 0 for value in self.values])
        shared = self.references, self.weights, self.lookups, self.transitions, heights
        return [*map(bytes, self.records.values()), *map(bytes, shared)]

    def _record(self, check: Check) -> Sequence[int]:
        match check:
            case Pair():
                return *check.cells, self._pair_lookup(check.table)
            case Allowed():
                return check.cells[0], self._allowed_lookup(check.mask)
            case Sum():
                # The kernel counts values from the lowest. Bounds beyond reach are pulled in to fit.
                shift = self.lowest * sum(check.weights)
                far = self.span * sum(map(abs, check.weights)) + 1
                bounds = (max(-far, min(far, bound - shift)) for bound in (check.low, check.high))
                return *self._refer(check.cells, check.weights), *bounds
            case Automaton(diagram=diagram):
                if diagram not in self.offsets:
                    self.offsets[diagram] = len(self.transitions)
                    self.transitions.extend(diagram.transitions)
                return *self._refer(check.cells), self.offsets[diagram], diagram.states, diagram.start
        return self._refer(check.cells)

    def _refer(self, cells: Sequence[int], weights: Sequence[int] = ()) -> tuple[int, int]:
        self.references.extend(cells)
        self.weights.extend(weights or [0] * len(cells))
        return len(self.references) - len(cells), len(cells)

    def _allowed_lookup(self, mask: int) -> int:
        if (Allowed, mask) not in self.offsets:
            self.offsets[Allowed, mask] = len(self.lookups)
            forbidden = bytes(not mask >> code & 1 for code in range(len(self.values)))
            self.lookups += forbidden.ljust(self.pitch, b"\0")
        return self.offsets[Allowed, mask]

    def _pair_lookup(self, table: tuple[int, ...]) -> int:
        # Tables are shared between checks, and hashing one for each would cost more than the rest.
        if id(table) not in self.offsets:
            self.offsets[id(table)] = len(self.lookups)
            everything, planes = (1 << len(table)) - 1, -(-len(table) // 8)
            forbidden = b"".join((everything & ~mask).to_bytes(planes, "little") for mask in table)
            for plane in range(planes):
                self.lookups += forbidden[plane::planes].ljust(self.pitch, b"\0")
        return self.offsets[id(table)]
