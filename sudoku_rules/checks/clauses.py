"""The parts from which checks make their clauses."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from .diagrams import DEAD, Diagram, Machine, build_diagram

Clause = list[int]
Clauses = Iterator[Clause]

# Up to this many literals, forbidding each pair propagates best. Beyond it, the pairs are too many.
_PAIRWISE = 36
_SUM_STEPS = 4_000_000
# A variable for each edge of an automaton propagates best, at three times the clauses.
_EDGE_VARIABLES = 40_000


def variable(cell: int, code: int, symbols: int) -> int:
    """It is true when that cell holds that symbol."""
    return 1 + cell * symbols + code


class Encoder:
    def __init__(
        self, widths: Sequence[int], units: Iterable[Sequence[int]], false: Collection[int] = ()
    ) -> None:
        """`widths` has each cell's number of symbols. The cells of each of the `units` are sure to differ.

        Clauses are spared for the variables that are known to be `false`.
        """
        self.false = false
        self.widths = widths
        self.cells = len(widths)
        self.symbols = max(widths)
        self.variables = self.cells * self.symbols
        # The checks that have no clauses, and that the solver enforces by rejecting solutions.
        self.rejecting: set[object] = set()
        self._diagrams: dict[tuple[Machine, Sequence[int]], Diagram | None] = {}
        self._units: dict[int, list[frozenset[int]]] = defaultdict(list)
        for unit in map(frozenset, units):
            for cell in unit:
                self._units[cell].append(unit)

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def literals(self, cell: int) -> range:
        first = variable(cell, 0, self.symbols)
        return range(first, first + self.widths[cell])

    def one_symbol_per_cell(self) -> Clauses:
        for cell in range(self.cells):
            yield list(self.literals(cell))
            yield from (
                [-unused] for unused in range(self.literals(cell).stop, variable(cell + 1, 0, self.symbols))
            )
            yield from self.at_most_one(self.literals(cell))

    def by_rejection(self, check: object) -> Clauses:
        self.rejecting.add(check)
        return iter(())

    def are_distinct(self, cells: Sequence[int]) -> bool:
        return any(len(unit.intersection(cells)) == len(cells) for unit in self._units[cells[0]])

    def at_most_one(self, literals: Sequence[int]) -> Clauses:
        literals = [literal for literal in literals if literal not in self.false]
        if len(literals) <= _PAIRWISE:
            yield from ([-a, -b] for a, b in combinations(literals, 2))
            return
        earlier = literals[0]
        for literal in literals[1:]:
            so_far = self.fresh()
            yield from ([-earlier, -literal], [-earlier, so_far], [-literal, so_far])
            earlier = so_far

    def diagram(
        self, adder: Machine, length: int, values: tuple[int, ...], is_optional: bool
    ) -> Diagram | None:
        if (adder, values) not in self._diagrams:
            budget = _SUM_STEPS // 40 if is_optional else _SUM_STEPS
            self._diagrams[adder, values] = build_diagram(adder, (values,) * length, len(values), budget)[0]
        return self._diagrams[adder, values]

    def paths(self, cells: Sequence[int], diagram: Diagram) -> Clauses:
        """One state is true at each position, and each follows from the one before by its cell's symbol."""
        if diagram.start == DEAD:
            yield []
            return
        layer = {diagram.start: self.fresh()}
        yield [layer[diagram.start]]
        for literals in map(self.literals, cells):
            reached = dict.fromkeys(
                target for state in layer for target in diagram.row(state) if target != DEAD
            )
            following = {state: self.fresh() for state in reached}
            if len(diagram.transitions) <= _EDGE_VARIABLES:
                yield from self._edges(literals, diagram, layer, following)
            else:
                for state, here in layer.items():
                    for literal, target in zip(literals, diagram.row(state), strict=False):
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
            for literal, target in zip(literals, diagram.row(state), strict=False):
                if target != DEAD:
                    labels.setdefault(following[target], []).append(literal)
            for there, label in labels.items():
                edge = self.fresh()
                yield from ([-edge, here], [-edge, there], [-edge, *label])
                for variable in (here, there, *label):
                    supports[variable].append(edge)
        yield from ([-variable, *edges] for variable, edges in supports.items())
