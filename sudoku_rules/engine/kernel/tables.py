"""Lays checks out as the flat tables that kernel.h describes."""

from array import array

from ...checks import Agrees, Allowed, Automaton, Check, Connected, Distinct, Pair, Predicate, Sum
from ...checks.base import UnsupportedCheck
from ...checks.pools import Pools
from ..model import Model
from ..origins import Origin

# The order of the kernel's sections, and so of the numbers by which it reports a check.
_SECTIONS = (Allowed, Distinct, Pair, Sum, Automaton, Connected)


class Tables:
    """Every check gets a row, or is among those `in_python`."""

    def __init__(self, model: Model) -> None:
        self.pools = Pools(model.widest)
        self.in_python: dict[int, Check] = {}
        self.rows: dict[type[Check], array[int]] = {kind: array("i") for kind in _SECTIONS}
        positions: dict[type[Check], list[int]] = {kind: [] for kind in _SECTIONS}
        for position, check in enumerate(model.checks):
            if type(check) in positions:
                positions[type(check)].append(position)
                self.rows[type(check)].extend(check.row(self.pools))
            elif type(check) in (Predicate, Agrees):
                self.in_python[position] = check
            else:
                raise UnsupportedCheck(check, "section in the kernel")
        self.positions = [position for kind in _SECTIONS for position in positions[kind]]
        self.blames = self._blames(model) if any(origin.whole for origin in model.origins) else array("i")

    def sections(self) -> list[bytes]:
        pools = self.pools
        shared = pools.references, pools.weights, pools.lookups, pools.transitions, pools.heights, self.blames
        return [*map(bytes, self.rows.values()), *map(bytes, shared)]

    def _blames(self, model: Model) -> "array[int]":
        """For each row, the number of the first row that shares its violation, and that violation's cells."""
        blames = array("i")
        blame_of_origin: dict[Origin, tuple[int, int, int]] = {}
        for row, position in enumerate(self.positions):
            origin = model.origins[position]
            if origin.whole and origin not in blame_of_origin:
                blame_of_origin[origin] = row, *self.pools.run(origin.whole)
            blames.extend(blame_of_origin.get(origin, (row, 0, 0)))
        return blames
