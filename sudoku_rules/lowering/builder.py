"""Collects the rules of a file and the checks that they lower to.

Lowering only charges the budgets and notes what to build. Tables and automata are built at the end, so a
file that is past a limit is refused before the costly work starts.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeVar

from .. import limits
from ..checks import Allowed, Automaton, Check, Connected, Distinct, Pair, Predicate, Sum
from ..checks.diagrams import Alphabets, Machine
from ..deadline import check_loading
from ..engine.model import Model
from ..engine.origins import Origin, Reason, changed_given
from ..errors import counted
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell, Group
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
        self.alphabets = context.alphabets
        self.groups = context.groups
        self.budget = context.budget
        self.entries = entries
        self.rules: list[Rule] = []
        self.doubts: list[str] = []  # why the entry in hand may not mean what it seems to
        self._find_boxes = find_boxes
        self._givens: bytes | None = None
        self._rule_of_givens: Rule | None = None
        self._pending: list[tuple[Origin, Callable[[], Iterable[Check]]]] = []
        self._names: Counter[str] = Counter()
        self._layers: dict[str, Builder] = {}
        self._turn_to("")

    def _turn_to(self, layer: str) -> None:
        self.layer = layer
        self.alphabet = self.alphabets[layer]
        self.values = self.alphabet.values
        self._cache: dict[Hashable, Any] = {}
        self._layers[layer] = self

    def on(self, layer: str | None) -> "Builder":
        """This builder, for the cells and the alphabet of a layer. So no kind needs to know of layers."""
        if (layer or "") not in self._layers:
            copy(self)._turn_to(layer or "")
        return self._layers[layer or ""]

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
        return tuple(dict.fromkeys(box for boxes in self.boxes_by_grid for box in boxes if box))

    def require_boxes(self) -> tuple[Group, ...]:
        if not self.boxes:
            raise ValueError("this needs `boxes` or `regions` among the units")
        return self.boxes

    # Rules

    def begin(self, kind: str, name: str | None, cells: Group, params: Mapping[str, Any]) -> None:
        """Start a rule. The checks that follow belong to it."""
        default = kind if cells is self.geometry.cells else f"{kind} at {cells[0]}"
        self.rules.append(Rule(kind, name or self._unused(default, cells), cells, FrozenDict(params)))

    def unit(self, kind: str, name: str, cells: Group, is_named: bool) -> None:
        # Overlapping grids share boxes, and a file may repeat a unit of the file that it extends.
        key = "unit", kind, cells
        if key not in self._cache:
            self._cache[key] = True
            self.begin(
                kind,
                name if is_named else self._unused(name, cells),
                cells,
                {"layer": self.layer} if self.layer else {},
            )
            self.distinct(cells)

    def givens(self, codes: bytes) -> None:
        self._givens, cells = codes, self.geometry.cells
        given = {slot: code for slot, code in enumerate(codes) if code != BLANK}
        if given:
            self.begin("givens", "givens", tuple(sorted({cells[slot % len(cells)] for slot in given})), {})
            self._rule_of_givens = self.rules[-1]
        self.budget.charge_references(len(given))
        for slot, code in given.items():
            self.add(changed_given(code), partial(list, [Allowed((slot,), 1 << code)]))

    def _unused(self, name: str, cells: Group) -> str:
        """Rules that start at one cell are told apart by where they end, or failing that by a number."""
        name += f" of {self.layer}" if self.layer else ""
        if name in self._names and cells is not self.geometry.cells and len(cells) > 1:
            name += f" to {cells[-1]}"
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} ({self._names[name]})"

    # Checks

    def allowed(
        self, cells: Sequence[Cell], test: Callable[[int], bool], reason: Reason, effort: int = 1
    ) -> None:
        self.budget.charge_steps(len(self.values) * effort)
        numbers, mask = self._numbers(list(dict.fromkeys(cells))), self.mask(test)
        self.add(reason, lambda: [Allowed((number,), mask) for number in numbers])

    def implied(self, cell: Cell, least: int, most: int, reason: Reason) -> None:
        """Bounds on a value that follow from the rule's other checks, which have paid for the cell."""
        number = self._first_slot(self.layer) + self.geometry.index[cell]
        mask = self.cached((least, most), lambda: self.mask(lambda value: least <= value <= most))
        self.add(reason, lambda: [Allowed((number,), mask)])

    def distinct(self, cells: Group) -> None:
        if len(cells) > len(self.values):
            raise ValueError(
                f"{self.rules[-1].name} has {len(cells):,} cells that must differ, "
                f"but the alphabet has only {counted(len(self.values), 'symbol')}"
            )
        check = Distinct(self._numbers(cells))
        self.add(None, lambda: [check])

    def pairs(self, pairs: Iterable[Sequence[Cell]], table: Table, reason: Reason) -> None:
        affordable = self.budget.references_left // 2 + 1
        index = self.geometry.index
        start = self._first_slot(self.layer)
        numbers = [(start + index[a], start + index[b]) for a, b in islice(pairs, affordable)]
        self.budget.charge_references(2 * len(numbers))

        def make() -> Iterable[Check]:
            built = table()
            return [Pair(cells, built) for cells in numbers]

        self.add(reason, make)

    def total(self, cells: Group, target: int) -> None:
        self.weighted(cells, [1] * len(cells), target, wrong_total)

    def weighted(self, cells: Group, weights: Sequence[int], target: int, reason: Reason) -> None:
        largest = self.cached(Sum, lambda: max(map(abs, self.values)))
        if max(max(largest, 1) * sum(map(abs, weights)), abs(target)) > limits.SUM:
            raise ValueError(f"this sum could pass the limit of {limits.SUM:,}")
        check = Sum(self._numbers(cells), tuple(weights), target, target, self.values)
        self.add(reason, lambda: [check])

    def count(self, cells: Group, code: int, least: int, most: int, reason: Reason) -> None:
        values = self.cached(
            ("count", code), lambda: tuple(int(other == code) for other in range(len(self.values)))
        )
        check = Sum(self._numbers(cells), (1,) * len(cells), least, most, values, is_count=True)
        self.add(reason, lambda: [check])

    def connected(self, cells: Group, mask: int, reason: Reason) -> None:
        position = {cell: at for at, cell in enumerate(cells)}
        near = (
            [position[other] for other in self.geometry.neighbours(cell) if other in position]
            for cell in cells
        )
        links = tuple((*others, at, at, at, at)[:4] for at, others in enumerate(near))
        self.budget.charge_references(4 * len(cells))
        check = Connected(self._numbers(cells), mask, links)
        self.add(reason, lambda: [check])

    def automaton(self, cells: Group, machine: Machine, reason: Reason) -> None:
        slots = self._numbers(cells)
        self.add(reason, lambda: [self.machine_check(slots, machine)])

    def machine_check(self, slots: tuple[int, ...], machine: Machine) -> Automaton | Predicate:
        values, width = self.values_at(slots), max(map(len, self.alphabets.values()))
        key = machine, tuple(map(id, values))
        diagram = self.cached(key, lambda: self.budget.diagram(machine, values, width))
        return Automaton(slots, diagram) if diagram else Predicate(slots, machine.run, values)

    def add(
        self, reason: Reason | None, make: Callable[[], Iterable[Check]], group: tuple[int, ...] | None = None
    ) -> None:
        """Checks of the latest rule, to be made at the end. With a `group`, they give one violation on it."""
        self._pending.append((Origin(self.rules[-1], reason, group), make))

    def slots(self, cells: Sequence[Cell], layers: Sequence[str]) -> tuple[int, ...]:
        """Where a board's codes have each of the cells, in each of those layers."""
        self.budget.charge_references(len(cells) * len(layers))
        index, starts = self.geometry.index, list(map(self._first_slot, layers))
        return tuple([start + index[cell] for cell in cells for start in starts])

    def _first_slot(self, layer: str) -> int:
        return list(self.alphabets).index(layer) * len(self.geometry.cells)

    def values_at(self, slots: Sequence[int]) -> Alphabets:
        values, cells = [alphabet.values for alphabet in self.alphabets.values()], len(self.geometry.cells)
        return tuple(values[slot // cells] for slot in slots)

    # Tables

    def mask(self, test: Callable[[int], bool]) -> int:
        return sum(1 << code for code, value in enumerate(self.values) if test(value))

    def relation(self, holds: Callable[..., bool], *settings: Hashable, effort: int = 1) -> Table:
        """The table of `holds(a, b, *settings)` on values. Give the same function to share a table."""

        def row(code: int) -> int:
            a = self.values[code]
            return sum(1 << other for other, b in enumerate(self.values) if holds(a, b, *settings))

        return self.rows((holds, settings), row, len(self.values) * effort)

    def rows(self, key: Hashable, row: Callable[[int], int], steps_per_row: int = 8, count: int = 0) -> Table:
        """The table in which `row(code)` is the mask of what may go with that symbol."""
        codes = range(count or len(self.values))
        self.cached(("paid", key), lambda: self.budget.charge_steps(len(codes) * (steps_per_row + 8)))
        return lambda: self.cached((Pair, key), lambda: tuple(map(row, codes)))

    def finish(self) -> Model:
        checks: list[Check] = []
        origins: list[Origin] = []
        for origin, make in self._pending:
            check_loading()
            checks += make()
            origins += [origin] * (len(checks) - len(origins))
        self._pending.clear()
        for each in self._layers.values():
            each._cache.clear()
        layers = {name: alphabet for name, alphabet in self.alphabets.items() if name}
        parts = tuple(self.rules), tuple(checks), tuple(origins), self.boxes
        return Model(
            self.geometry, self.alphabet, layers, self.groups, *parts, self._givens, self._rule_of_givens
        )

    def _numbers(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        return self.slots(cells, [self.layer])
