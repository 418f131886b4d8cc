"""Constraints on what single cells hold."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..checks.diagrams import Machine
from ..engine.origins import Explanation, Reason, Seen
from ..errors import listed
from ..grid.geometry import Cell, Group
from ..lowering.builder import Builder, LazyTable
from ..lowering.fields import DifferentCells, Symbols
from ..lowering.kind import OnCells
from ..lowering.looks import PALE, SLATE, SQUARE_RADIUS, Mark, coloured_cell, marked
from ..lowering.reasons import in_order, must
from ..lowering.vocabulary import Vocabulary

_FORTRESS_GREY = "#e2e2e7"

# Each further symbol in one automaton doubles its states, so a quadruple with more gets several automata.
_SYMBOLS_PER_AUTOMATON = 6

# What an index cell costs, in compile steps: to look for each value's target, and to tie it to one target.
_STEPS_TO_FIND_TARGET = 8
_STEPS_PER_TARGET = 100


class Odd(OnCells, keyword="odd"):
    """Every value is odd.

    rule:   odd: r1c1 r1c2
    passes: 1 7
    fails:  1 4
    """

    is_the_same_anywhere = True
    look = marked("circle", Mark("circle", PALE, size=0.38), colour_name="grey")

    def lower(self, build: Builder) -> None:
        build.allowed(self.cells, lambda value: value % 2 == 1, must("be odd"))

    def general(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value} is odd."

    def stated(self, vocab: Vocabulary) -> str:
        return f"Only an odd {vocab.value} may be in {vocab.cells(self.cells)}."


class Even(OnCells, keyword="even"):
    """Every value is even.

    rule:   even: r1c1 r1c2
    passes: 2 8
    fails:  2 5
    """

    is_the_same_anywhere = True
    look = marked("square", Mark("square", PALE, size=SQUARE_RADIUS), colour_name="grey")

    def lower(self, build: Builder) -> None:
        build.allowed(self.cells, lambda value: value % 2 == 0, must("be even"))

    def general(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value} is even."

    def stated(self, vocab: Vocabulary) -> str:
        return f"Only an even {vocab.value} may be in {vocab.cells(self.cells)}."


class AllowedSymbols(OnCells, keyword="allowed"):
    """Every cell holds one of the `symbols`.

    rule:   allowed: {cells: r1c1 r1c2, symbols: [2, 3, 5, 7]}
    passes: 2 7
    fails:  2 9
    """

    does_arithmetic = False
    is_the_same_anywhere = True
    look = marked("small list in a cell", Mark("note", SLATE))

    symbols: Symbols

    def lower(self, build: Builder) -> None:
        codes = build.codes_of(self.symbols)
        values = {build.values[code] for code in codes}

        def reason(seen: Seen) -> Explanation:
            allowed = [seen.spelling[code] for code in codes]
            return f"{seen.name}: {seen.contents} must be {listed(allowed, 'or')}", {"allowed": allowed}

        build.allowed(self.cells, lambda value: value in values, reason)

    def label(self, spell: Callable[[str], str]) -> str:
        symbols = [spell(symbol) for symbol in self.symbols]
        can_be_packed = all(len(symbol) == 1 for symbol in symbols)
        separator = "" if can_be_packed else " "
        return separator.join(symbols)

    def general(self, vocab: Vocabulary) -> str:
        return "The cell holds one of those that are listed."

    def stated(self, vocab: Vocabulary) -> str:
        return f"Only {vocab.symbols(self.symbols, 'or')} may be in {vocab.cells(self.cells)}."


def _pairs_across_edge(build: Builder, cells: Group) -> Iterator[tuple[Cell, Cell]]:
    """Yield each of the cells with each of its neighbours that is not among them."""
    inside = dict.fromkeys(cells)  # a set that keeps its order
    for cell in inside:
        for neighbour in build.geometry.neighbours(cell):
            if neighbour not in inside:
                yield cell, neighbour


def _compared_with_neighbours(vocab: Vocabulary, cells: Group, comparison: str) -> str:
    """Return the sentence that some cells are each `lower`, or `higher`, than those round them."""
    sides = "that in each cell which shares a side with it"
    if len(set(cells)) == 1:
        return f"The {vocab.value} in {cells[0]} is {comparison} than {sides}."
    return f"Each {vocab.value} in {vocab.cells(cells)} is {comparison} than {sides} and is not among those."


class Minimum(OnCells, keyword="minimum"):
    """Each cell is below each of its orthogonal neighbours that is not in `cells`.

    rule:   minimum: r1c1
    passes: 2 5 / 3
    fails:  4 5 / 3
    """

    look = marked("cell with arrows inward", Mark("fill", _FORTRESS_GREY), Mark("inward"))

    def lower(self, build: Builder) -> None:
        build.pairs(_pairs_across_edge(build, self.cells), build.relation(operator.lt), in_order("below"))

    def general(self, vocab: Vocabulary) -> str:
        return f"Its {vocab.value} is lower than that in each cell from which an arrow points at it."

    def stated(self, vocab: Vocabulary) -> str:
        return _compared_with_neighbours(vocab, self.cells, "lower")


class Maximum(OnCells, keyword="maximum"):
    """Each cell is above each of its orthogonal neighbours that is not in `cells`.

    rule:   maximum: r1c1
    passes: 6 5 / 3
    fails:  4 5 / 3
    """

    look = marked("cell with arrows outward", Mark("fill", _FORTRESS_GREY), Mark("outward"))

    def lower(self, build: Builder) -> None:
        build.pairs(_pairs_across_edge(build, self.cells), build.relation(operator.gt), in_order("above"))

    def general(self, vocab: Vocabulary) -> str:
        return f"Its {vocab.value} is higher than that in each cell at which it points an arrow."

    def stated(self, vocab: Vocabulary) -> str:
        return _compared_with_neighbours(vocab, self.cells, "higher")


@dataclass(frozen=True)
class _Includes(Machine):
    """Accepts a line that has each of the values at least as often as its count.

    A state is how many more of each value are needed.
    """

    values: tuple[int, ...]
    counts: tuple[int, ...]

    effort = 8  # more than usual, as a step searches and copies tuples

    def start(self) -> tuple[int, ...]:
        return self.counts

    def step(self, state: tuple[int, ...], value: int) -> tuple[int, ...]:
        if value not in self.values:
            return state
        position = self.values.index(value)
        if state[position] == 0:
            return state
        needed = list(state)
        needed[position] -= 1
        return tuple(needed)

    def accepts(self, state: tuple[int, ...]) -> bool:
        return not any(state)


def _lacking(needed: Counter[int]) -> Reason:
    """Return the reason for cells that cannot have each code as often as it is needed."""

    def reason(seen: Seen) -> Explanation:
        still_needed = needed - Counter(seen.codes)
        missing = [seen.spelling[code] for code in still_needed.elements()]
        verb = "lacks" if seen.is_full else "has no room for"
        return f"{seen.name} {verb} {listed(missing)}", {"missing": missing}

    return reason


class Quadruple(OnCells, keyword="quadruple"):
    """Each of the `symbols` occurs at least as often as it is listed, among any number of cells.

    rule:   quadruple: {cells: r1c1:r2c2, symbols: [1, 9]}
    passes: 9 3 / 4 1
    fails:  9 3 / 4 2
    """

    does_arithmetic = False
    is_the_same_anywhere = True
    look = marked("circle at a corner", Mark("corner"))

    cells: DifferentCells
    symbols: Symbols

    @classmethod
    def usual_numbers(cls, symbols: Sequence[str]) -> list[int | tuple[int | str, ...]]:
        return [tuple(symbols)]

    def lower(self, build: Builder) -> None:
        times_listed = Counter(build.alphabet.symbol_code(symbol) for symbol in self.symbols)
        all_codes = sorted(times_listed)
        for start in range(0, len(all_codes), _SYMBOLS_PER_AUTOMATON):
            codes = all_codes[start : start + _SYMBOLS_PER_AUTOMATON]
            needed = Counter({code: times_listed[code] for code in codes})
            values = tuple(build.values[code] for code in codes)
            machine = _Includes(values, counts=tuple(needed.values()))
            build.automaton(self.cells, machine, _lacking(needed))

    def label(self, spell: Callable[[str], str]) -> str:
        return " ".join(map(spell, self.symbols))

    def general(self, vocab: Vocabulary) -> str:
        return "The cells round it have what it lists, each at least as often as it is listed."

    def stated(self, vocab: Vocabulary) -> str:
        return f"Among {vocab.cells(self.cells)} there must be {vocab.symbols(self.symbols)}."


class _Index(OnCells):
    """The base of the kinds in which a cell's value points at a target, which must point back.

    The target does so by holding the cell's index: the number of its column, or of its row, from 1.
    """

    def index_of(self, cell: Cell) -> int:
        """Return the value that the cell's target must hold."""
        raise NotImplementedError

    def target_of(self, cell: Cell, value: int) -> Cell:
        """Return the place that the cell points at if it holds the value. It may be off the board."""
        raise NotImplementedError

    def lower(self, build: Builder) -> None:
        for cell in dict.fromkeys(self.cells):
            self._lower_cell(build, cell)

    def _lower_cell(self, build: Builder, cell: Cell) -> None:
        """Require the cell to point at some target, and each target to point back if it is the one."""
        index = self.index_of(cell)
        target_of_code = self._targets(build, cell)
        pointing_values = {build.values[code] for code in target_of_code}
        build.allowed(
            [cell],
            lambda value: value in pointing_values,
            must(f"point at a cell that can hold {index}"),
            steps_per_value=_STEPS_TO_FIND_TARGET,
        )
        for code, target in target_of_code.items():
            if target == cell:  # which holds its index by pointing at itself
                continue
            build.budget.charge_steps(_STEPS_PER_TARGET)
            table = _implication(build, code, index)
            build.pairs([(cell, target)], table, _wrong_target(target, index))

    def _targets(self, build: Builder, cell: Cell) -> dict[int, Cell]:
        """Return the cell's target for each code that points at a cell which could hold its index."""
        if self.index_of(cell) not in build.values:
            return {}
        target_of_code = {}
        for code, value in enumerate(build.values):
            target = self.target_of(cell, value)
            if target in build.geometry.index:
                target_of_code[code] = target
        return target_of_code


def _implication(build: Builder, if_code: int, then_value: int) -> LazyTable:
    """Return the table in which that code in the first cell means that value in the second."""
    every_code = (1 << len(build.values)) - 1

    def row_of(code: int) -> int:
        if code == if_code:
            return 1 << build.values.index(then_value)
        return every_code

    return build.table(("implication", if_code, then_value), row_of, steps_per_row=1)


def _wrong_target(target: Cell, index: int) -> Reason:
    """Return the reason for a cell whose target does not hold its index."""

    def reason(seen: Seen) -> Explanation:
        pointer, _ = seen.placed
        _, held_symbol = seen.symbols
        _, held_value = seen.values
        index_code = seen.alphabets[0].values.index(index)
        demand = f"{seen.places.cell(target)} holds {seen.spelling[index_code]}"
        message = f"{seen.name}: {pointer} means that {demand}, not {held_symbol}"
        return message, {"expected": index, "actual": held_value}

    return reason


class ColumnIndex(_Index, keyword="column_index"):
    """Value x in row r and column c means that row r holds c in column x.

    rule:   column_index: r1c1
    passes: 3 . 1
    fails:  3 . 2
    """

    look = coloured_cell("red", "#fbdcdc")

    def index_of(self, cell: Cell) -> int:
        return cell.column + 1

    def target_of(self, cell: Cell, value: int) -> Cell:
        return Cell(cell.row, value - 1)

    def general(self, vocab: Vocabulary) -> str:
        return f"Its {vocab.value} says which column of its row holds the number of its own column."

    def stated(self, vocab: Vocabulary) -> str:
        meaning = "which column of its row holds the number of its own column"
        return f"Each {vocab.value} in {vocab.cells(self.cells)} says {meaning}."


class RowIndex(_Index, keyword="row_index"):
    """Value x in row r and column c means that column c holds r in row x.

    rule:   row_index: r1c1
    passes: 2 / 1
    fails:  2 / 3
    """

    look = coloured_cell("green", "#dcf3dc")

    def index_of(self, cell: Cell) -> int:
        return cell.row + 1

    def target_of(self, cell: Cell, value: int) -> Cell:
        return Cell(value - 1, cell.column)

    def general(self, vocab: Vocabulary) -> str:
        return f"Its {vocab.value} says which row of its column holds the number of its own row."

    def stated(self, vocab: Vocabulary) -> str:
        meaning = "which row of its column holds the number of its own row"
        return f"Each {vocab.value} in {vocab.cells(self.cells)} says {meaning}."
