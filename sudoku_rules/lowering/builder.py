"""Collects the rules of a file and the checks that they lower to.

Lowering only charges the budgets and notes what to build. Tables and automata are built at the end, so a
file that is past a limit is refused before the costly work starts.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import chain, islice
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
from ..grid.places import NUMBERED, Phrase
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
        self.slots = context.slots
        self.groups = context.groups
        self.budget = context.budget
        self.entries = entries
        self.rules: list[Rule] = []
        self.doubts: list[str] = []  # why the entry in hand may not mean what it seems to
        self._find_boxes = find_boxes
        self._givens: bytes | None = None
        self._givens_rule_number: int | None = None
        self._rule_names: list[Phrase] = []  # one for each of the rules
        self._pending: list[tuple[Origin, Callable[[], Iterable[Check]]]] = []
        self._names: Counter[str] = Counter()
        self._layers: dict[str, Builder] = {}
        self._turn_to("")

    def _turn_to(self, layer: str) -> None:
        self.layer = layer
        self._layer_number = self._number_of_layer(layer)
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
        if name:
            phrase: Phrase = (name,)
        elif cells is self.geometry.cells:
            phrase = self._unused((kind,), cells)
        else:
            phrase = self._unused((f"{kind} at ", cells[0]), cells)
        self._add_rule(kind, phrase, cells, params)

    def _add_rule(self, kind: str, name: Phrase, cells: Group, params: Mapping[str, Any]) -> None:
        self.rules.append(Rule(kind, NUMBERED.phrase(name), cells, FrozenDict(params)))
        self._rule_names.append(name)

    def unit(self, kind: str, name: Phrase, cells: Group, is_named: bool) -> None:
        # Overlapping grids share boxes, and a file may repeat a unit of the file that it extends.
        key = "unit", kind, cells
        if key not in self._cache:
            self._cache[key] = True
            self._add_rule(
                kind,
                name if is_named else self._unused(name, cells),
                cells,
                {"layer": self.layer} if self.layer else {},
            )
            self.distinct(cells)

    def givens(self, codes: bytes) -> None:
        self._givens = codes
        given = {slot: code for slot, code in enumerate(codes) if code != BLANK}
        if given:
            self.begin("givens", "givens", tuple(sorted({self.slots.cell[slot] for slot in given})), {})
            self._givens_rule_number = len(self.rules) - 1
        self.budget.charge_references(len(given))
        for slot, code in given.items():
            self.add(changed_given(code), partial(list, [Allowed((slot,), 1 << code)]))

    def _unused(self, name: Phrase, cells: Group) -> Phrase:
        """Rules that start at one cell are told apart by where they end, or failing that by a number."""
        if self.layer:
            name += (f" of {self.layer}",)
        words = NUMBERED.phrase(name)
        if words in self._names and cells is not self.geometry.cells and len(cells) > 1:
            name += (" to ", cells[-1])
            words = NUMBERED.phrase(name)
        self._names[words] += 1
        uses = self._names[words]
        return name if uses == 1 else (*name, f" ({uses})")

    # Checks

    def allowed(
        self, cells: Sequence[Cell], test: Callable[[int], bool], reason: Reason, effort: int = 1
    ) -> None:
        self.budget.charge_steps(len(self.values) * effort)
        numbers, mask = self._slots_here(list(dict.fromkeys(cells))), self.mask(test)
        self.add(reason, lambda: [Allowed((number,), mask) for number in numbers])

    def implied(self, cell: Cell, least: int, most: int, reason: Reason) -> None:
        """Bounds on a value that follow from the rule's other checks, which have paid for the cell."""
        slot = self.slots.at(cell, self._layer_number)
        mask = self.cached((least, most), lambda: self.mask(lambda value: least <= value <= most))
        self.add(reason, lambda: [Allowed((slot,), mask)])

    def distinct(self, cells: Group) -> None:
        if len(cells) > len(self.values):
            raise ValueError(
                f"{self.rules[-1].name} has {len(cells):,} cells that must differ, "
                f"but the alphabet has only {counted(len(self.values), 'symbol')}"
            )
        check = Distinct(self._slots_here(cells))
        self.add(None, lambda: [check])

    def pairs(self, pairs: Iterable[Sequence[Cell]], table: Table, reason: Reason) -> None:
        affordable = self.budget.references_left // 2 + 1
        slots = self.slots.of_cells(chain.from_iterable(islice(pairs, affordable)), [self._layer_number])
        self.budget.charge_references(len(slots))

        def make() -> Iterable[Check]:
            built = table()
            return [Pair(pair, built) for pair in zip(slots[::2], slots[1::2], strict=True)]

        self.add(reason, make)

    def total(self, cells: Group, target: int) -> None:
        self.weighted(cells, [1] * len(cells), target, wrong_total)

    def weighted(self, cells: Group, weights: Sequence[int], target: int, reason: Reason) -> None:
        largest = self.cached(Sum, lambda: max(map(abs, self.values)))
        if max(max(largest, 1) * sum(map(abs, weights)), abs(target)) > limits.SUM:
            raise ValueError(f"this sum could pass the limit of {limits.SUM:,}")
        check = Sum(self._slots_here(cells), tuple(weights), target, target, self.values)
        self.add(reason, lambda: [check])

    def count(self, cells: Group, code: int, least: int, most: int, reason: Reason) -> None:
        values = self.cached(
            ("count", code), lambda: tuple(int(other == code) for other in range(len(self.values)))
        )
        check = Sum(self._slots_here(cells), (1,) * len(cells), least, most, values, is_count=True)
        self.add(reason, lambda: [check])

    def connected(self, cells: Group, mask: int, reason: Reason) -> None:
        position = {cell: at for at, cell in enumerate(cells)}
        near = (
            [position[other] for other in self.geometry.neighbours(cell) if other in position]
            for cell in cells
        )
        links = tuple((*others, at, at, at, at)[:4] for at, others in enumerate(near))
        self.budget.charge_references(4 * len(cells))
        check = Connected(self._slots_here(cells), mask, links)
        self.add(reason, lambda: [check])

    def automaton(self, cells: Group, machine: Machine, reason: Reason) -> None:
        slots = self._slots_here(cells)
        self.add(reason, lambda: [self.machine_check(slots, machine)])

    def machine_check(self, slots: tuple[int, ...], machine: Machine) -> Automaton | Predicate:
        values, width = self.values_at(slots), max(map(len, self.alphabets.values()))
        key = machine, tuple(map(id, values))
        diagram = self.cached(key, lambda: self.budget.diagram(machine, values, width))
        return Automaton(slots, diagram) if diagram else Predicate(slots, machine.run, values)

    def add(
        self, reason: Reason | None, make: Callable[[], Iterable[Check]], whole: tuple[int, ...] | None = None
    ) -> None:
        """Add checks to the latest rule; `make` is called at the end.

        If they are the parts of one condition, `whole` has its slots, and they give one violation on those.
        """
        number = len(self.rules) - 1
        self._pending.append(
            (Origin(self.rules[number], number, self._rule_names[number], reason, whole), make)
        )

    def slots_of(self, cells: Sequence[Cell], layers: Sequence[str]) -> tuple[int, ...]:
        """Return the slots of each of the cells in each of those layers, and charge the budget for them."""
        self.budget.charge_references(len(cells) * len(layers))
        return self.slots.of_cells(cells, [self._number_of_layer(layer) for layer in layers])

    def _number_of_layer(self, layer: str) -> int:
        return list(self.alphabets).index(layer)

    def values_at(self, slots: Sequence[int]) -> Alphabets:
        """Return the values that each of those slots may have."""
        alphabet_of = self.slots.alphabet
        return tuple([alphabet_of[slot].values for slot in slots])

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
        return Model(
            geometry=self.geometry,
            alphabet=self.alphabet,
            layers=layers,
            slots=self.slots,
            groups=self.groups,
            rules=tuple(self.rules),
            checks=tuple(checks),
            origins=tuple(origins),
            boxes=self.boxes,
            givens=self._givens,
            givens_rule_number=self._givens_rule_number,
        )

    def _slots_here(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        return self.slots_of(cells, [self.layer])
