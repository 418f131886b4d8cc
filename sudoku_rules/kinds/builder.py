"""Collects the rules of a file and the checks that they lower to.

Lowering only charges the budgets and notes what to build. Tables and automata are built at the end, so a
file that is past a limit is refused before the costly work starts.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from .. import limits
from ..alphabet import BLANK
from ..checks import Allowed, Automaton, Check, Distinct, Pair, Predicate, Sum
from ..checks.diagrams import Machine
from ..engine.model import Model
from ..engine.origins import Origin, Reason, changed_given
from ..errors import counted
from ..geometry import Cell, Group
from ..report import FrozenDict, Rule
from .context import Context
from .reasons import wrong_total

T = TypeVar("T")
Table = Callable[[], tuple[int, ...]]
BoxesByGrid = Sequence[Sequence[Group]]


class Builder:
    def __init__(
        self, context: Context, entries: Sequence[object], find_boxes: Callable[["Builder"], BoxesByGrid]
    ) -> None:
        """`entries` are all those of the file, for the kinds that depend on others."""
        self.geometry = context.geometry
        self.alphabet = context.alphabet
        self.budget = context.budget
        self.values = context.alphabet.values
        self.entries = entries
        self.rules: list[Rule] = []
        self._find_boxes = find_boxes
        self._givens: bytes | None = None
        self._rule_of_givens: Rule | None = None
        self._pending: list[tuple[Origin, Callable[[], Iterable[Check]]]] = []
        self._cache: dict[Hashable, Any] = {}

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._cache:
            self._cache[key] = make()
        found: T = self._cache[key]
        return found

    # Boxes

    @cached_property
    def boxes_by_grid(self) -> BoxesByGrid:
        return self._find_boxes(self)

    @cached_property
    def boxes(self) -> tuple[Group, ...]:
        return tuple(dict.fromkeys(box for boxes in self.boxes_by_grid for box in boxes))

    def require_boxes(self) -> tuple[Group, ...]:
        if not self.boxes:
            raise ValueError("this needs `boxes` or `regions` among the units")
        return self.boxes

    # Rules

    def begin(self, kind: str, name: str | None, cells: Group, params: Mapping[str, Any]) -> None:
        """Start a rule. The checks that follow belong to it."""
        default = kind if cells is self.geometry.cells else f"{kind} at {cells[0]}"
        self.rules.append(Rule(kind, name or default, cells, FrozenDict(params)))

    def unit(self, kind: str, name: str, cells: Group) -> None:
        # Overlapping grids share boxes, and a file may repeat a unit of the file that it extends.
        key = "unit", kind, cells
        if key not in self._cache:
            self._cache[key] = True
            self.begin(kind, name, cells, {})
            self.distinct(cells)

    def givens(self, codes: bytes) -> None:
        self._givens = codes
        given = {cell: code for cell, code in zip(self.geometry.cells, codes, strict=True) if code != BLANK}
        if given:
            self.begin("givens", "givens", tuple(given), {})
            self._rule_of_givens = self.rules[-1]
        for cell, code in given.items():
            self._allow([cell], 1 << code, changed_given(code))

    # Checks

    def allowed(
        self, cells: Sequence[Cell], test: Callable[[int], bool], reason: Reason, effort: int = 1
    ) -> None:
        self.budget.charge_steps(len(self.values) * effort)
        self._allow(cells, self.mask(test), reason)

    def distinct(self, cells: Group) -> None:
        if len(cells) > len(self.values):
            raise ValueError(
                f"{self.rules[-1].name} has {len(cells):,} cells that must differ, "
                f"but the alphabet has only {counted(len(self.values), 'symbol')}"
            )
        check = Distinct(self._numbers(cells))
        self._add(None, lambda: [check])

    def pairs(self, pairs: Iterable[Sequence[Cell]], table: Table, reason: Reason) -> None:
        affordable = self.budget.references_left // 2 + 1
        index = self.geometry.index
        numbers = [(index[a], index[b]) for a, b in islice(pairs, affordable)]
        self.budget.charge_references(2 * len(numbers))

        def make() -> Iterable[Check]:
            built = table()
            return [Pair(cells, built) for cells in numbers]

        self._add(reason, make)

    def total(self, cells: Group, target: int) -> None:
        self.weighted(cells, [1] * len(cells), target, wrong_total)

    def weighted(self, cells: Group, weights: Sequence[int], target: int, reason: Reason) -> None:
        largest = self.cached(Sum, lambda: max(map(abs, self.values)))
        if max(max(largest, 1) * sum(map(abs, weights)), abs(target)) > limits.SUM:
            raise ValueError(f"this sum could pass the limit of {limits.SUM:,}")
        check = Sum(self._numbers(cells), tuple(weights), target, target, self.values)
        self._add(reason, lambda: [check])

    def automaton(self, cells: Group, machine: Machine, reason: Reason) -> None:
        numbers = self._numbers(cells)

        def make() -> Iterable[Check]:
            diagram = self.cached(
                (machine, len(cells)), lambda: self.budget.diagram(machine, len(cells), self.values)
            )
            return [Automaton(numbers, diagram) if diagram else Predicate(numbers, machine.run, self.values)]

        self._add(reason, make)

    # Tables

    def mask(self, test: Callable[[int], bool]) -> int:
        return sum(1 << code for code, value in enumerate(self.values) if test(value))

    def relation(self, holds: Callable[..., bool], *settings: Hashable, effort: int = 1) -> Table:
        """The table of `holds(a, b, *settings)` on values. Give the same function to share a table."""

        def row(code: int) -> int:
            a = self.values[code]
            return sum(1 << other for other, b in enumerate(self.values) if holds(a, b, *settings))

        return self.rows((holds, settings), row, len(self.values) * effort)

    def rows(self, key: Hashable, row: Callable[[int], int], steps_per_row: int = 8) -> Table:
        """The table in which `row(code)` is the mask of what may go with that symbol."""
        codes = range(len(self.values))
        self.cached(("paid", key), lambda: self.budget.charge_steps(len(codes) * (steps_per_row + 8)))
        return lambda: self.cached((Pair, key), lambda: tuple(map(row, codes)))

    def finish(self) -> Model:
        checks: list[Check] = []
        origins: list[Origin] = []
        for origin, make in self._pending:
            checks += make()
            origins += [origin] * (len(checks) - len(origins))
        self._pending, self._cache = [], {}
        parts = tuple(self.rules), tuple(checks), tuple(origins)
        return Model(self.geometry, self.alphabet, *parts, self.boxes, self._givens, self._rule_of_givens)

    def _add(self, reason: Reason | None, make: Callable[[], Iterable[Check]]) -> None:
        self._pending.append((Origin(self.rules[-1], reason), make))

    def _allow(self, cells: Sequence[Cell], mask: int, reason: Reason) -> None:
        numbers = self._numbers(list(dict.fromkeys(cells)))
        self._add(reason, lambda: [Allowed((number,), mask) for number in numbers])

    def _numbers(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        self.budget.charge_references(len(cells))
        return tuple(map(self.geometry.index.__getitem__, cells))
