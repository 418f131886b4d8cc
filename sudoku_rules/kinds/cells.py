"""Constraints on what single cells hold."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from ..checks.diagrams import Machine
from ..engine.origins import Explanation, Seen
from ..errors import listed
from ..grid.geometry import Cell
from ..lowering.builder import Builder
from ..lowering.fields import DifferentCells, Symbols
from ..lowering.kind import OnCells
from ..lowering.looks import PALE, SLATE, Mark, coloured, marked
from ..lowering.reasons import in_order, must


class Odd(OnCells, keyword="odd"):
    """Every value is odd.

    rule:   odd: r1c1 r1c2
    passes: 1 7
    fails:  1 4
    """

    look = marked(Mark("circle", PALE, 0.38))

    def lower(self, build: Builder) -> None:
        build.allowed(self.cells, lambda value: value % 2 == 1, must("be odd"))


class Even(OnCells, keyword="even"):
    """Every value is even.

    rule:   even: r1c1 r1c2
    passes: 2 8
    fails:  2 5
    """

    look = marked(Mark("square", PALE, 0.36))

    def lower(self, build: Builder) -> None:
        build.allowed(self.cells, lambda value: value % 2 == 0, must("be even"))


class Allowed(OnCells, keyword="allowed"):
    """Every cell holds one of the `symbols`.

    rule:   allowed: {cells: r1c1 r1c2, symbols: [2, 3, 5, 7]}
    passes: 2 7
    fails:  2 9
    """

    look = marked(Mark("note", SLATE))

    symbols: Symbols

    def lower(self, build: Builder) -> None:
        codes = sorted(set(map(build.alphabet.symbol_code, self.symbols)))
        values = {build.values[code] for code in codes}

        def reason(seen: Seen) -> Explanation:
            allowed = [seen.spelling[code] for code in codes]
            return f"{seen.name}: {seen.contents} must be {listed(allowed, 'or')}", {"allowed": allowed}

        build.allowed(self.cells, values.__contains__, reason)

    def label(self, spell: Callable[[str], str]) -> str:
        symbols = list(map(spell, self.symbols))
        return ("" if max(map(len, symbols)) == 1 else " ").join(symbols)


class _Extreme(OnCells):
    comparison: ClassVar[tuple[Callable[[int, int], bool], str]]

    def lower(self, build: Builder) -> None:
        inside = dict.fromkeys(self.cells)
        edge = (
            (cell, other)
            for cell in inside
            for other in build.geometry.neighbours(cell)
            if other not in inside
        )
        holds, word = self.comparison
        build.pairs(edge, build.relation(holds), in_order(word))


class Minimum(_Extreme, keyword="minimum"):
    """Each cell is below each of its orthogonal neighbours that is not in `cells`.

    rule:   minimum: r1c1
    passes: 2 5 / 3
    fails:  4 5 / 3
    """

    look = marked(Mark("fill", "#e2e2e7"), Mark("inward"))
    comparison = operator.lt, "below"


class Maximum(_Extreme, keyword="maximum"):
    """Each cell is above each of its orthogonal neighbours that is not in `cells`.

    rule:   maximum: r1c1
    passes: 6 5 / 3
    fails:  4 5 / 3
    """

    look = marked(Mark("fill", "#e2e2e7"), Mark("outward"))
    comparison = operator.gt, "above"


@dataclass(frozen=True)
class _Includes(Machine):
    """The state is how many more of each value are needed."""

    values: tuple[int, ...]
    counts: tuple[int, ...]

    effort = 8

    def start(self) -> Any:
        return self.counts

    def step(self, state: Any, value: int) -> Any:
        if value not in self.values or not state[place := self.values.index(value)]:
            return state
        return *state[:place], state[place] - 1, *state[place + 1 :]

    def accepts(self, state: Any) -> bool:
        return not any(state)


class Quadruple(OnCells, keyword="quadruple"):
    """Each of the `symbols` occurs at least as often as it is listed, among any number of cells.

    rule:   quadruple: {cells: r1c1:r2c2, symbols: [1, 9]}
    passes: 9 3 / 4 1
    fails:  9 3 / 4 2
    """

    look = marked(Mark("corner"))

    cells: DifferentCells
    symbols: Symbols

    def lower(self, build: Builder) -> None:
        needed = Counter(map(build.alphabet.symbol_code, self.symbols))
        codes = sorted(needed)
        # Each further symbol in one automaton doubles its states.
        for first in range(0, len(codes), 6):
            self._require(build, Counter({code: needed[code] for code in codes[first : first + 6]}))

    def _require(self, build: Builder, needed: Counter[int]) -> None:
        def reason(seen: Seen) -> Explanation:
            missing = [seen.spelling[code] for code in (needed - Counter(seen.codes)).elements()]
            return f"{seen.name} {'lacks' if seen.is_full else 'has no room for'} {listed(missing)}", {
                "missing": missing
            }

        machine = _Includes(tuple(build.values[code] for code in needed), tuple(needed.values()))
        build.automaton(self.cells, machine, reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return " ".join(map(spell, self.symbols))


class _Index(OnCells):
    axis: ClassVar[int]

    def _targets(self, build: Builder, cell: Cell) -> Iterable[tuple[int, Cell]]:
        """For each symbol that points at a cell, that cell."""
        for code, value in enumerate(build.values):
            target = Cell(cell.row, value - 1) if self.axis else Cell(value - 1, cell.column)
            if target in build.geometry.index:
                yield code, target

    def lower(self, build: Builder) -> None:
        for cell in dict.fromkeys(self.cells):
            own = cell[self.axis] + 1
            targets = dict(self._targets(build, cell)) if own in build.values else {}
            pointers = {build.values[code] for code in targets}
            build.allowed(
                [cell], pointers.__contains__, must(f"point at a cell that can hold {own}"), effort=8
            )
            for code, target in targets.items():
                if target != cell:
                    self._point(build, cell, target, code, own)

    def _point(self, build: Builder, cell: Cell, target: Cell, pointer: int, own: int) -> None:
        def reason(seen: Seen) -> Explanation:
            wanted = seen.spelling[seen.alphabets[0].values.index(own)]
            target_name = seen.places.cell(target)
            found = f"{seen.placed[0]} means that {target_name} holds {wanted}, not {seen.symbols[1]}"
            return f"{seen.name}: {found}", {"expected": own, "actual": seen.values[1]}

        def row(code: int) -> int:
            return 1 << build.values.index(own) if code == pointer else (1 << len(build.values)) - 1

        build.budget.charge_steps(100)
        build.pairs([(cell, target)], build.rows((_Index, pointer, own), row, 1), reason)


class ColumnIndex(_Index, keyword="column_index"):
    """Value x in row r and column c means that row r holds c in column x.

    rule:   column_index: r1c1
    passes: 3 . 1
    fails:  3 . 2
    """

    look = coloured("fill", "#fbdcdc")
    axis = 1


class RowIndex(_Index, keyword="row_index"):
    """Value x in row r and column c means that column c holds r in row x.

    rule:   row_index: r1c1
    passes: 2 / 1
    fails:  2 / 3
    """

    look = coloured("fill", "#dcf3dc")
    axis = 0
