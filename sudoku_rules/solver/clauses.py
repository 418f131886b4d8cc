"""Writes checks as clauses. Variable `1 + cell * symbols + code` is true when that cell holds that symbol."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Any

from ..engine.automata import DEAD, Diagram, Machine, build_diagram
from ..engine.checks import Allowed, Automaton, Check, Distinct, Pair, Sum

Clause = list[int]
Clauses = Iterator[Clause]

# Up to this many literals, forbidding each pair propagates best. Beyond it, the pairs are too many.
_PAIRWISE = 36
_SUM_STEPS = 4_000_000
# A variable for each edge of an automaton propagates best, at three times the clauses.
_EDGE_VARIABLES = 40_000


@dataclass(frozen=True)
class _Adder(Machine):
    """The state is the position, the total so far, and the values used if they must all differ."""

    weights: tuple[int, ...]
    low: int
    high: int
    # For each position, the least and the most that the cells after it can add.
    least: tuple[int, ...]
    most: tuple[int, ...]
    is_distinct: bool

    effort = 6

    def start(self) -> Any:
        return 0, 0, frozenset()

    def step(self, state: Any, value: int) -> Any:
        position, total, used = state
        total += self.weights[position] * value
        if (
            value in used
            or total + self.least[position] > self.high
            or total + self.most[position] < self.low
        ):
            return None
        return position + 1, total, used | {value} if self.is_distinct else used

    def accepts(self, state: Any) -> bool:
        return True


class Encoder:
    def __init__(self, cells: int, symbols: int) -> None:
        self.cells = cells
        self.symbols = symbols
        self.variables = cells * symbols
        self._sums: dict[_Adder, Diagram | None] = {}
        self._columns: dict[tuple[int, ...], list[int]] = {}

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def literals(self, cell: int) -> range:
        return range(1 + cell * self.symbols, 1 + (cell + 1) * self.symbols)

    def one_symbol_per_cell(self) -> Clauses:
        for cell in range(self.cells):
            yield list(self.literals(cell))
            yield from self._at_most_one(self.literals(cell))

    def clauses(self, check: Check, is_distinct: bool) -> Clauses:
        """`is_distinct` says that another check keeps these cells apart.

        A predicate, or a sum too wide for a diagram, gives no clauses: solutions that break it are rejected.
        """
        cells = list(map(self.literals, check.cells))
        match check:
            case Allowed(mask=mask):
                yield from ([-literal] for code, literal in enumerate(cells[0]) if not mask >> code & 1)
            case Distinct():
                for same_symbol in zip(*cells, strict=True):
                    yield from self._at_most_one(same_symbol)
                    if len(cells) == self.symbols:
                        yield list(same_symbol)
            case Pair(table=table):
                yield from self._supports(cells[0], cells[1], table)
                yield from self._supports(cells[1], cells[0], self._transposed(table))
            case Sum():
                if diagram := self._sum_diagram(check, is_distinct):
                    yield from self._paths(cells, diagram)
            case Automaton(diagram=diagram):
                yield from self._paths(cells, diagram)

    def _at_most_one(self, literals: Sequence[int]) -> Clauses:
        if len(literals) <= _PAIRWISE:
            yield from ([-a, -b] for a, b in combinations(literals, 2))
            return
        earlier = literals[0]
        for literal in literals[1:]:
            so_far = self.fresh()
            yield from ([-earlier, -literal], [-earlier, so_far], [-literal, so_far])
            earlier = so_far

    def _transposed(self, table: tuple[int, ...]) -> list[int]:
        if table not in self._columns:
            codes = range(self.symbols)
            self._columns[table] = [sum((table[a] >> b & 1) << a for a in codes) for b in codes]
        return self._columns[table]

    def _supports(self, first: range, second: range, table: Sequence[int]) -> Clauses:
        for literal, mask in zip(first, table, strict=True):
            if self.symbols - mask.bit_count() <= 2:
                yield from ([-literal, -other] for code, other in enumerate(second) if not mask >> code & 1)
            else:
                yield [-literal, *(other for code, other in enumerate(second) if mask >> code & 1)]

    def _sum_diagram(self, check: Sum, is_distinct: bool) -> Diagram | None:
        ends = [
            sorted((weight * min(check.values), weight * max(check.values)))
            for weight in check.weights[:0:-1]
        ]
        least, most = (tuple(accumulate((end[side] for end in ends), initial=0))[::-1] for side in (0, 1))
        # Remembering the values used lets the solver see a cage's combinations, while those are few.
        for remembers, budget in [(True, _SUM_STEPS // 40)] * is_distinct + [(False, _SUM_STEPS)]:
            adder = _Adder(check.weights, check.low, check.high, least, most, remembers)
            if adder not in self._sums:
                self._sums[adder] = build_diagram(adder, len(check.cells), check.values, budget)[0]
            if self._sums[adder]:
                return self._sums[adder]
        return None

    def _paths(self, cells: list[range], diagram: Diagram) -> Clauses:
        """One state is true at each position, and each follows from the one before by its cell's symbol."""
        if diagram.start == DEAD:
            yield []
            return
        layer = {diagram.start: self.fresh()}
        yield [layer[diagram.start]]
        for literals in cells:
            reached = dict.fromkeys(
                target for state in layer for target in diagram.row(state) if target != DEAD
            )
            following = {state: self.fresh() for state in reached}
            if len(diagram.transitions) <= _EDGE_VARIABLES:
                yield from self._edges(literals, diagram, layer, following)
            else:
                for state, here in layer.items():
                    for literal, target in zip(literals, diagram.row(state), strict=True):
                        yield [-here, -literal, following[target]] if target != DEAD else [-here, -literal]
            layer = following

    def _edges(
        self, literals: range, diagram: Diagram, layer: dict[int, int], following: dict[int, int]
    ) -> Clauses:
        # Whatever is true needs an edge to stand on.
        supports: dict[int, Clause] = {
            variable: [] for variable in (*literals, *layer.values(), *following.values())
        }
        for state, here in layer.items():
            labels: dict[int, Clause] = {}
            for literal, target in zip(literals, diagram.row(state), strict=True):
                if target != DEAD:
                    labels.setdefault(following[target], []).append(literal)
            for there, label in labels.items():
                edge = self.fresh()
                yield from ([-edge, here], [-edge, there], [-edge, *label])
                for variable in (here, there, *label):
                    supports[variable].append(edge)
        yield from ([-variable, *edges] for variable, edges in supports.items())
