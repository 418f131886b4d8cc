"""Collects the rules of a file and the checks that they lower to.

Lowering only charges the budgets and notes what to build. Tables and automata are built at the end, so a
file that is past a limit is refused before the costly work starts.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from .. import limits
from ..bits import as_bits
from ..checks import Allowed, Automaton, Check, Connected, Distinct, Pair, Predicate, Sum
from ..checks.diagrams import Alphabets, Diagram, Machine
from ..deadline import check_loading
from ..engine.model import Model
from ..engine.origins import Origin, Reason, changed_given
from ..errors import counted
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell, Group
from ..grid.places import NUMBERED, Phrase
from ..report import FrozenDict, Rule
from .context import MAIN_LAYER_NAME, Context
from .kept import Kept
from .reasons import wrong_total

T = TypeVar("T")

# For each code of a pair's first slot, the mask of what its second slot may then have.
Table = tuple[int, ...]
# A table and some checks, as functions that `finish` calls to get them.
LazyTable = Callable[[], Table]
LazyChecks = Callable[[], Iterable[Check]]

BoxesByGrid = Sequence[Sequence[Group]]

# In compile steps: what any row of a table costs, and the further cost of one that takes a few operations.
_ROW_OVERHEAD = 8
_SIMPLE_ROW_STEPS = 8
# A Connected check has room for this many neighbours of each cell.
_LINKS_PER_CELL = 4


class Spread(NamedTuple):
    """How an entry with `at` or `over` came by one of its groups."""

    over: tuple[str, ...]
    clues: tuple[str, ...]  # the names of those that gave the group or its numbers
    start: Cell | None = None  # the cell or the hole from which a neighbourhood starts
    at: str | None = None  # the clue for each of whose numbers there is an entry
    keys: tuple[str, ...] = ()  # those of the entry whose values a clue gave
    has_a_number: bool = False  # of the clue `at`; a cage may have none
    grids: tuple[str, ...] = ()  # the clues that its condition reads cell by cell


class WaitsForClues(Exception):
    """An entry needs the boxes, which a clue that is missing may yet give."""


class Builder:
    """What a kind lowers itself with: it begins a rule, and then asks for that rule's checks.

    A builder takes cells and values in one layer, so that no kind needs to know of layers. `on` gives the
    builder of another layer. All of them add to the same rules and checks.
    """

    def __init__(
        self,
        context: Context,
        entries: Sequence[object],
        find_boxes: Callable[["Builder"], BoxesByGrid],
        kept: Kept | None = None,
    ) -> None:
        """Start with no rules. `entries` are all those of the file, for the kinds that depend on others."""
        self.geometry = context.geometry
        self.alphabets = context.alphabets
        self.slots = context.slots
        self.groups = context.groups
        self.clues = context.clues
        self.functions = context.functions
        self.budget = context.budget
        self.entries = entries
        self._find_boxes = find_boxes
        self._kept = kept
        self._number_of_layer = {layer: number for number, layer in enumerate(self.alphabets)}
        self._most_symbols = max(len(alphabet) for alphabet in self.alphabets.values())

        # The builders of all the layers share these, so they are only ever changed in place.
        self.rules: list[Rule] = []
        self.mapped_boxes: list[Group] = []  # the first units that a clue gives, as in a jigsaw
        self.doubts: list[str] = []  # why the entry in hand may not mean what it seems to
        self._rule_names: list[Phrase] = []  # one for each of the rules
        self._uses_of_name: Counter[str] = Counter()
        self._pending: list[tuple[Origin, LazyChecks]] = []
        self._builder_of_layer = {MAIN_LAYER_NAME: self}

        # Only the main layer's builder is told the givens, and finishes.
        self._givens: bytes | None = None
        self._givens_rule_number: int | None = None

        # What the entry in hand came from, if it is one of several that `at` or `over` stands for.
        self.spread: Spread | None = None

        self._turn_to(MAIN_LAYER_NAME)

    def _turn_to(self, layer: str) -> None:
        """Set all that differs between the builders of two layers."""
        self.layer = layer
        self.alphabet = self.alphabets[layer]
        self.values = self.alphabet.values
        self._largest_magnitude = max(abs(value) for value in self.values)
        self._units: set[tuple[str, Group]] = set()  # the kind and the cells of each so far
        self._paid_tables: set[Hashable] = set()
        self._cache: dict[Hashable, Any] = {}

    def on(self, layer: str | None) -> "Builder":
        """Return the builder of a layer. None is the main layer."""
        layer = layer or MAIN_LAYER_NAME
        if layer not in self._builder_of_layer:
            builder = copy(self)
            builder._turn_to(layer)
            self._builder_of_layer[layer] = builder
        return self._builder_of_layer[layer]

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` gives, calling it only the first time that this layer meets the key."""
        if key not in self._cache:
            self._cache[key] = make()
        made: T = self._cache[key]
        return made

    def lasting(self, key: Hashable, make: Callable[[], T], lasts: Callable[[T], bool] = bool) -> T:
        """Do as `cached` does, for what depends only on the key and the alphabets, if `lasts` says so.

        Other puzzles of the same rules then need not make it again.
        """
        kept = self._kept
        if kept is None:
            return self.cached(key, make)

        def kept_or_made() -> T:
            alphabets = tuple((name, each.symbols, each.values) for name, each in self.alphabets.items())
            whole_key = alphabets, self.layer, key
            made: T | None = kept.get(whole_key)
            if made is None:
                made = make()
                if lasts(made):
                    kept.put(whole_key, made, [made] if isinstance(made, Diagram) else [])
            return made

        return self.cached(key, kept_or_made)

    # Boxes

    @cached_property
    def boxes_by_grid(self) -> BoxesByGrid:
        """The boxes of each grid, or nothing if no unit of the file makes boxes."""
        return self._find_boxes(self)

    @cached_property
    def boxes(self) -> tuple[Group, ...]:
        """The boxes that have any cells. One that several grids share is listed once."""
        different_boxes = dict.fromkeys(chain.from_iterable(self.boxes_by_grid))
        return tuple(box for box in different_boxes if box)

    def require_boxes(self) -> tuple[Group, ...]:
        """Return the boxes, or raise ValueError if there are none."""
        if not self.boxes and self.clues.missing:
            raise WaitsForClues
        if not self.boxes:
            raise ValueError("this needs `boxes` or `regions` among the units")
        return self.boxes

    # Rules

    def begin_rule(self, kind: str, name: str | None, cells: Group | None, params: Mapping[str, Any]) -> None:
        """Start a rule, to which the checks that follow belong. With no name, it gets one from its kind.

        With no cells, it is about the whole board.
        """
        if self.spread and cells:
            named_cell = self.spread.start or cells[0]
            phrase = self._unused_name((f"{name or kind} at ", named_cell), cells)
        elif name:
            phrase = (name,)
        elif cells is None:
            phrase = self._unused_name((kind,), cells=())
        else:
            phrase = self._unused_name((f"{kind} at ", cells[0]), cells)
        self._add_rule(kind, phrase, self.geometry.cells if cells is None else cells, params)

    def unit(self, kind: str, name: Phrase, cells: Group, *, is_named_by_user: bool) -> None:
        """Add a rule that no symbol repeats in the cells, unless that kind has made the same one already."""
        # Overlapping grids share boxes, and a file may repeat a unit of the file that it extends.
        if (kind, cells) in self._units:
            return
        self._units.add((kind, cells))
        if not is_named_by_user:
            name = self._unused_name(name, cells)
        params = {"layer": self.layer} if self.layer else {}
        self._add_rule(kind, name, cells, params)
        self.distinct(cells)

    def givens(self, codes: bytes) -> None:
        """Add the rule that a board keeps whichever of these codes are not blank."""
        self._givens = codes
        code_of_slot = {slot: code for slot, code in enumerate(codes) if code != BLANK}
        if not code_of_slot:
            return
        cells = sorted({self.slots.cell[slot] for slot in code_of_slot})
        self._givens_rule_number = len(self.rules)
        self._add_rule("givens", ("givens",), tuple(cells), params={})
        self.budget.charge_references(len(code_of_slot))
        for slot, code in code_of_slot.items():
            self._add_check(changed_given(code), Allowed((slot,), 1 << code))

    def _add_rule(self, kind: str, name: Phrase, cells: Group, params: Mapping[str, Any]) -> None:
        self.rules.append(Rule(kind, NUMBERED.phrase(name), cells, FrozenDict(params)))
        self._rule_names.append(name)

    def _unused_name(self, name: Phrase, cells: Group) -> Phrase:
        """Return the name, with what it needs to differ from earlier ones: its last cell, then a number."""
        if self.layer:
            name += (f" of {self.layer}",)
        words = NUMBERED.phrase(name)
        is_taken = words in self._uses_of_name
        if is_taken and len(cells) > 1:
            name += (" to ", cells[-1])
            words = NUMBERED.phrase(name)
        self._uses_of_name[words] += 1
        use_count = self._uses_of_name[words]
        if use_count > 1:
            name += (f" ({use_count})",)
        return name

    # Checks. Each is added to the latest rule, and its `reason` words its failure.

    def allowed(
        self, cells: Sequence[Cell], test: Callable[[int], bool], reason: Reason, *, steps_per_value: int = 1
    ) -> None:
        """Require the value of each of the cells to pass a test."""
        self.budget.charge_steps(len(self.values) * steps_per_value)
        different_cells = list(dict.fromkeys(cells))
        slots = self._slots_in_layer(different_cells)
        mask = self._mask_where(test)
        self.add(reason, lambda: [Allowed((slot,), mask) for slot in slots])

    def implied_bounds(self, cell: Cell, least: int, most: int, reason: Reason) -> None:
        """Require bounds on a value that follow from the rule's other checks, which paid for the cell."""

        def make_mask() -> int:
            return self._mask_where(lambda value: least <= value <= most)

        slot = self.slots.at(cell, self._number_of_layer[self.layer])
        mask = self.cached(("bounds", least, most), make_mask)
        self._add_check(reason, Allowed((slot,), mask))

    def distinct(self, cells: Group) -> None:
        """Require that no symbol repeats in the cells. The engine words this failure itself."""
        if len(cells) > len(self.values):
            raise ValueError(
                f"{self.rules[-1].name} has {len(cells):,} cells that must differ, "
                f"but the alphabet has only {counted(len(self.values), 'symbol')}"
            )
        self._add_check(reason=None, check=Distinct(self._slots_in_layer(cells)))

    def pairs(self, pairs: Iterable[Sequence[Cell]], table: LazyTable, reason: Reason) -> None:
        """Require each of the pairs of cells to hold two symbols that a table allows."""
        # There may be far too many pairs to list. One more than is affordable is enough to be refused.
        affordable_count = self.budget.references_left // 2
        cells = chain.from_iterable(islice(pairs, affordable_count + 1))
        slots = self.slots.of_cells(cells, [self._number_of_layer[self.layer]])
        self.budget.charge_references(len(slots))

        def make_checks() -> list[Pair]:
            rows = table()
            first_slots = slots[::2]
            second_slots = slots[1::2]
            return [Pair(pair, rows) for pair in zip(first_slots, second_slots, strict=True)]

        self.add(reason, make_checks)

    def total(self, cells: Group, target: int) -> None:
        """Require the values of the cells to add up to a target."""
        self.weighted_total(cells, [1] * len(cells), target, wrong_total)

    def weighted_total(self, cells: Group, weights: Sequence[int], target: int, reason: Reason) -> None:
        """Require the values of the cells, each times its weight, to add up to a target."""
        # The weights must fit within the limit even if the only value is 0.
        largest_value = max(self._largest_magnitude, 1)
        largest_total = largest_value * sum(map(abs, weights))
        if largest_total > limits.SUM or abs(target) > limits.SUM:
            raise ValueError(f"this sum could pass the limit of {limits.SUM:,}")
        slots = self._slots_in_layer(cells)
        self._add_check(reason, Sum(slots, tuple(weights), low=target, high=target, values=self.values))

    def count(self, cells: Group, code: int, least: int, most: int, reason: Reason) -> None:
        """Require a symbol to be in from `least` to `most` of the cells."""

        def one_for_the_symbol() -> tuple[int, ...]:
            values = [0] * len(self.values)
            values[code] = 1
            return tuple(values)

        values = self.cached(("count", code), one_for_the_symbol)
        slots = self._slots_in_layer(cells)
        weights = (1,) * len(cells)
        self._add_check(reason, Sum(slots, weights, low=least, high=most, values=values, is_count=True))

    def connected(self, cells: Group, mask: int, reason: Reason) -> None:
        """Require those of the cells that hold a symbol of the mask to be one area."""
        position_of = {cell: position for position, cell in enumerate(cells)}
        links = []
        for position, cell in enumerate(cells):
            linked = [position_of[other] for other in self.geometry.neighbours(cell) if other in position_of]
            padding = [position] * (_LINKS_PER_CELL - len(linked))  # a link to itself joins nothing
            links.append(tuple(linked + padding))
        self.budget.charge_references(_LINKS_PER_CELL * len(cells))
        self._add_check(reason, Connected(self._slots_in_layer(cells), mask, tuple(links)))

    def automaton(self, cells: Group, machine: Machine, reason: Reason) -> None:
        """Require a machine to accept the values of the cells, read in order."""
        slots = self._slots_in_layer(cells)
        self.add(reason, lambda: [self.machine_check(slots, machine)])

    def machine_check(self, slots: tuple[int, ...], machine: Machine) -> Automaton | Predicate:
        """Return a check that runs a machine on the slots: an Automaton, if its diagram can be afforded."""
        values = self.values_at(slots)
        key = ("diagram", machine, self.layers_at(slots))
        diagram = self.lasting(key, lambda: self.budget.diagram(machine, values, self._most_symbols))
        if diagram is None:
            return Predicate(slots, machine.run, values)
        return Automaton(slots, diagram)

    def add(
        self, reason: Reason | None, make_checks: LazyChecks, *, whole: tuple[int, ...] | None = None
    ) -> None:
        """Add checks to the latest rule. `finish` will call `make_checks` to get them.

        If they are the parts of one condition, `whole` has its slots, and they give one violation on those.
        """
        rule_number = len(self.rules) - 1
        origin = Origin(self.rules[rule_number], rule_number, self._rule_names[rule_number], reason, whole)
        self._pending.append((origin, make_checks))

    def _add_check(self, reason: Reason | None, check: Check) -> None:
        """Add a check that is cheap enough to have been made already."""
        self.add(reason, lambda: [check])

    # Slots and codes

    def slots_of(self, cells: Sequence[Cell], layers: Sequence[str]) -> tuple[int, ...]:
        """Return the slots of each of the cells in each of those layers, and charge the budget for them."""
        self.budget.charge_references(len(cells) * len(layers))
        return self.slots.of_cells(cells, [self._number_of_layer[layer] for layer in layers])

    def _slots_in_layer(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        """Return the slots of the cells in this builder's layer, and charge the budget for them."""
        return self.slots_of(cells, [self.layer])

    def values_at(self, slots: Sequence[int]) -> Alphabets:
        """Return the values that each of those slots may have."""
        alphabet_of = self.slots.alphabet
        return tuple([alphabet_of[slot].values for slot in slots])

    def layers_at(self, slots: Sequence[int]) -> tuple[int, ...]:
        """Return the layer of each of those slots. As a key, it is quicker to hash than their values."""
        layer_of = self.slots.layer
        return tuple([layer_of[slot] for slot in slots])

    def codes_of(self, symbols: Iterable[str]) -> list[int]:
        """Return the codes of some symbols, each once and from the lowest."""
        return sorted({self.alphabet.symbol_code(symbol) for symbol in symbols})

    def _mask_where(self, test: Callable[[int], bool]) -> int:
        """Return the mask of the symbols whose values pass a test."""
        return as_bits(code for code, value in enumerate(self.values) if test(value))

    # Tables

    def relation(self, holds: Callable[..., bool], *settings: Hashable) -> LazyTable:
        """Return the table of the values for which `holds(first, second, *settings)`.

        Rules that give the same function and settings share one table, so do not give a fresh lambda.
        """
        values = self.values

        def row_of(first_code: int) -> int:
            first = values[first_code]
            return as_bits(code for code, second in enumerate(values) if holds(first, second, *settings))

        return self.table((holds, settings), row_of, steps_per_row=len(values))

    def table(
        self,
        key: Hashable,
        row_of: Callable[[int], int],
        *,
        steps_per_row: int = _SIMPLE_ROW_STEPS,
        row_count: int | None = None,
    ) -> LazyTable:
        """Return the table in which `row_of(code)` is the mask of what may go with that symbol.

        Tables with the same key are paid for and built once. By default there is a row for each symbol.
        """
        if row_count is None:
            row_count = len(self.values)
        if key not in self._paid_tables:
            self.budget.charge_steps(row_count * (steps_per_row + _ROW_OVERHEAD))
            self._paid_tables.add(key)
        return partial(self._built_table, key, row_of, row_count)

    def _built_table(self, key: Hashable, row_of: Callable[[int], int], row_count: int) -> Table:
        return self.lasting(("table", key), lambda: tuple(map(row_of, range(row_count))))

    # The end

    def finish(self) -> Model:
        """Make all the checks that have been asked for, and return the model."""
        checks: list[Check] = []
        origins: list[Origin] = []
        for origin, make_checks in self._pending:
            check_loading()
            new_checks = list(make_checks())
            checks += new_checks
            origins += [origin] * len(new_checks)
        self._drop_working_memory()

        other_layers = {
            name: alphabet for name, alphabet in self.alphabets.items() if name != MAIN_LAYER_NAME
        }
        return Model(
            geometry=self.geometry,
            alphabet=self.alphabet,
            layers=other_layers,
            slots=self.slots,
            groups=self.groups,
            rules=tuple(self.rules),
            checks=tuple(checks),
            origins=tuple(origins),
            boxes=self.boxes,
            givens=self._givens,
            givens_rule_number=self._givens_rule_number,
        )

    def _drop_working_memory(self) -> None:
        """Free what only building needed. Builders refer to themselves, so are not freed promptly."""
        self._pending.clear()
        for builder in self._builder_of_layer.values():
            builder._units.clear()
            builder._paid_tables.clear()
            builder._cache.clear()
