"""Lays checks out as the flat tables that kernel.h describes."""

from array import array

from ...checks import Agrees, Allowed, Automaton, Check, Connected, Distinct, Pair, Predicate, Sum
from ...checks.base import UnsupportedCheck
from ...checks.pools import Pools
from ..model import Model
from ..origins import Origin

# The order of the kernel's sections, and so of the numbers by which it reports a check.
_SECTIONS = (Allowed, Distinct, Pair, Sum, Automaton, Connected)
_RUN_IN_PYTHON = (Predicate, Agrees)
_EMPTY_RUN = 0, 0


class Tables:
    """A model's checks as the kernel takes them. Every check gets a row, or is among those `in_python`."""

    def __init__(self, model: Model) -> None:
        self.in_python: dict[int, Check] = {}  # by their positions in the model
        self._pools = Pools(model.widest)
        self._rows: dict[type[Check], array[int]] = {section: array("i") for section in _SECTIONS}
        positions: dict[type[Check], list[int]] = {section: [] for section in _SECTIONS}
        for position, check in enumerate(model.checks):
            # A subclass will not do, as the row that it inherits may not have its meaning.
            check_type = type(check)
            if check_type in positions:
                positions[check_type].append(position)
                self._rows[check_type].extend(check.row(self._pools))
            elif check_type in _RUN_IN_PYTHON:
                self.in_python[position] = check
            else:
                raise UnsupportedCheck(check, "section in the kernel")

        self.position_of_row: list[int] = []
        for section in _SECTIONS:
            self.position_of_row += positions[section]
        self._blames = self._make_blames(model)

    def sections(self) -> list[bytes]:
        """Return every array, in the order of `Program` in kernel.h."""
        pools = self._pools
        arrays = (
            *self._rows.values(),
            pools.references,
            pools.weights,
            pools.lookups,
            pools.transitions,
            pools.heights,
            self._blames,
        )
        return [bytes(section) for section in arrays]

    def _make_blames(self, model: Model) -> "array[int]":
        """Return the blame of each row, end to end, or nothing if no rows share a violation.

        A blame is the first row that shares the violation, and the run of that violation's slots. An empty
        run leaves the slots to the check.
        """
        blames = array("i")
        if not any(origin.whole for origin in model.origins):
            return blames
        shared_blames: dict[Origin, tuple[int, ...]] = {}
        for row, position in enumerate(self.position_of_row):
            origin = model.origins[position]
            if not origin.whole:
                blames.extend((row, *_EMPTY_RUN))
                continue
            if origin not in shared_blames:
                slots = self._pools.add_run(origin.whole)
                shared_blames[origin] = row, *slots
            blames.extend(shared_blames[origin])
        return blames
