"""Collects the rules of a file and the checks that they lower to.

Lowering only charges the budgets and notes what to build. Tables and automata are built at the end, so a
file that is past a limit is refused before the costly work starts.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from .. import limits
from ..alphabet import BLANK, Alphabet
from ..engine.automata import Diagram, Machine, build_diagram
from ..engine.checks import Allowed, Automaton, Check, Distinct, Pair, Predicate, Sum
from ..errors import counted
from ..geometry import Cell, Geometry, Group, parse_cell, rectangle
from ..report import FrozenDict, Rule
from .base import Kind, Unit
from .reasons import Origin, Reason, changed_given, wrong_total

T = TypeVar("T")
Table = Callable[[], tuple[int, ...]]


class OverBudget(ValueError):
    """Nothing more of the file is read after this."""


@dataclass
class Lowered:
    rules: list[Rule] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)  # one for each check
    givens: Rule | None = None

    def rules_in_python(self) -> list[Rule]:
        """Those that were past the budget for automata."""
        checks = zip(self.checks, self.origins, strict=True)
        return list({id(rule): rule for check, (rule, _) in checks if isinstance(check, Predicate)}.values())


class Builder:
    def __init__(self, geometry: Geometry, alphabet: Alphabet) -> None:
        self.geometry = geometry
        self.alphabet = alphabet
        self.values = alphabet.values
        self.entries: list[Kind] = []
        self.rules: list[Rule] = []
        self._givens: Rule | None = None
        self._pending: list[tuple[Origin, Callable[[], Iterable[Check]]]] = []
        self._cache: dict[Hashable, Any] = {}
        self._spans: dict[str, Group] = {}
        self._expanded = self._references = self._steps = self._automaton_steps = 0

    # Budgets

    def charge_expansion(self, cells: int) -> None:
        """Pay for cells that are about to be listed."""
        self._expanded += cells
        self._require_references(self._expanded)

    def charge_references(self, cells: int) -> None:
        """Pay for cells that checks are about to read."""
        self._references += cells
        self._require_references(self._references)

    def charge_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.COMPILE_STEPS:
            raise OverBudget(f"compiling the rules is past the limit of {limits.COMPILE_STEPS:,} steps")

    def _require_references(self, count: int) -> None:
        if count > limits.CELL_REFERENCES:
            raise OverBudget(
                f"{count:,} cell references or more are past the limit of {limits.CELL_REFERENCES:,}"
            )

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._cache:
            self._cache[key] = make()
        found: T = self._cache[key]
        return found

    def span(self, text: str) -> Group:
        """The cells of `r1c1` or of `r1c1:r3c3`."""
        if cells := self._spans.get(text):
            self.charge_expansion(len(cells))
            return cells
        first, *rest = (self.geometry.require(parse_cell(corner)) for corner in text.split(":", 1))
        last = rest[0] if rest else first
        self.charge_expansion((abs(first.row - last.row) + 1) * (abs(first.column - last.column) + 1))
        self._spans[text] = tuple(map(self.geometry.require, rectangle(first, last)))
        return self._spans[text]

    # Boxes

    @cached_property
    def boxes_by_grid(self) -> Sequence[Sequence[Group]]:
        units = [entry for entry in self.entries if isinstance(entry, Unit) and entry.box_rank is not None]
        return min(units, key=lambda unit: unit.box_rank or 0).boxes(self) if units else ()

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
        key = Unit, kind, cells
        if key not in self._cache:
            self._cache[key] = True
            self.begin(kind, name, cells, {})
            self.distinct(cells)

    def givens(self, codes: bytes) -> None:
        given = {cell: code for cell, code in zip(self.geometry.cells, codes, strict=True) if code != BLANK}
        if given:
            self.begin("givens", "givens", tuple(given), {})
            self._givens = self.rules[-1]
        for cell, code in given.items():
            self._allow([cell], 1 << code, changed_given(code))

    # Checks

    def allowed(
        self, cells: Sequence[Cell], test: Callable[[int], bool], reason: Reason, effort: int = 1
    ) -> None:
        self.charge_steps(len(self.values) * effort)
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
        affordable = (limits.CELL_REFERENCES - self._references) // 2 + 1
        index = self.geometry.index
        numbers = [(index[a], index[b]) for a, b in islice(pairs, affordable)]
        self.charge_references(2 * len(numbers))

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
            diagram = self.cached((machine, len(cells)), lambda: self._diagram(machine, len(cells)))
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
        self.cached((OverBudget, key), lambda: self.charge_steps(len(codes) * (steps_per_row + 8)))
        return lambda: self.cached((Pair, key), lambda: tuple(map(row, codes)))

    def finish(self) -> Lowered:
        lowered = Lowered(self.rules, givens=self._givens)
        for origin, make in self._pending:
            lowered.checks += make()
            lowered.origins += [origin] * (len(lowered.checks) - len(lowered.origins))
        self._pending, self._cache = [], {}
        return lowered

    def _add(self, reason: Reason | None, make: Callable[[], Iterable[Check]]) -> None:
        self._pending.append((Origin(self.rules[-1], reason), make))

    def _allow(self, cells: Sequence[Cell], mask: int, reason: Reason) -> None:
        numbers = self._numbers(list(dict.fromkeys(cells)))
        self._add(reason, lambda: [Allowed((number,), mask) for number in numbers])

    def _numbers(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        self.charge_references(len(cells))
        return tuple(map(self.geometry.index.__getitem__, cells))

    def _diagram(self, machine: Machine, length: int) -> Diagram | None:
        budget = min(limits.AUTOMATON_STEPS, limits.RULESET_AUTOMATON_STEPS - self._automaton_steps)
        diagram, spent = build_diagram(machine, length, self.values, budget)
        self._automaton_steps += spent
        return diagram
