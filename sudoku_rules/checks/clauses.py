"""The parts from which checks make their clauses.

A variable is a positive number. A literal is a variable, or minus one for its negation. A clause holds when
any of its literals does, so `[-x, y]` says that x implies y.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from .diagrams import DEAD, Diagram, Machine, build_diagram

Clause = list[int]
Clauses = Iterator[Clause]
# For each state that a diagram can be in at one position, the variable which says that it is.
_StateVariables = dict[int, int]

# Up to this many literals, forbidding each pair propagates best. Beyond it, the pairs are too many.
_PAIRWISE = 36
# What the diagram of one sum may cost to build. One that has a plainer stand-in gets only a part of that.
_SUM_STEPS = 4_000_000
_OPTIONAL_SUM_DIVISOR = 40
# A variable for each edge propagates best, at three times the clauses. Larger diagrams go without.
_EDGE_VARIABLES = 40_000


def variable_for(slot: int, code: int, widest: int) -> int:
    """Return the variable that is true when the slot holds the code. Every slot has `widest` variables."""
    return 1 + slot * widest + code


class Encoder:
    """Hands out the variables of one formula, and makes the clauses that several kinds of check share."""

    def __init__(
        self, widths: Sequence[int], units: Iterable[Sequence[int]], known_false: Collection[int] = ()
    ) -> None:
        """`widths` has each slot's number of symbols. The slots of each of the `units` are sure to differ.

        Clauses are spared for the variables that are `known_false`.
        """
        self.known_false = known_false
        # The checks that have no clauses, and that the solver enforces by rejecting solutions.
        self.enforced_by_rejection: set[object] = set()
        self._widths = widths
        self._widest = max(widths)
        self._board_variable_count = len(widths) * self._widest
        self._last_variable = self._board_variable_count
        self._sum_diagrams: dict[tuple[Machine, Sequence[int]], Diagram | None] = {}
        self._units_of_slot: dict[int, list[frozenset[int]]] = defaultdict(list)
        for unit in map(frozenset, units):
            for slot in unit:
                self._units_of_slot[slot].append(unit)

    def new_variable(self) -> int:
        self._last_variable += 1
        return self._last_variable

    def literal(self, slot: int, code: int) -> int:
        """Return the literal which says that the slot holds the code."""
        return variable_for(slot, code, self._widest)

    def literals(self, slot: int) -> range:
        """Return the literal of each of a slot's codes."""
        first = variable_for(slot, 0, self._widest)
        return range(first, first + self._widths[slot])

    def decode(self, assignment: Sequence[int]) -> bytes:
        """Return the codes of a full board, given the literal that holds for each variable in turn."""
        widest = self._widest
        board_literals = assignment[: self._board_variable_count]
        return bytes([(literal - 1) % widest for literal in board_literals if literal > 0])

    def one_symbol_per_slot(self) -> Clauses:
        for slot, width in enumerate(self._widths):
            literals = self.literals(slot)
            yield list(literals)
            for unused_code in range(width, self._widest):
                yield [-self.literal(slot, unused_code)]
            yield from self.at_most_one(literals)

    def by_rejection(self, check: object) -> Clauses:
        """Return no clauses, and note that solutions which break the check are to be rejected instead."""
        self.enforced_by_rejection.add(check)
        return iter(())

    def are_distinct(self, slots: Sequence[int]) -> bool:
        """Return whether the slots all lie in one unit, with none of them listed twice."""
        return any(len(unit.intersection(slots)) == len(slots) for unit in self._units_of_slot[slots[0]])

    def at_most_one(self, literals: Sequence[int]) -> Clauses:
        """Yield clauses that let no two of the literals hold."""
        possible = [literal for literal in literals if literal not in self.known_false]
        if len(possible) <= _PAIRWISE:
            for one, other in combinations(possible, 2):
                yield [-one, -other]
            return
        # A chain of new variables says, for each literal, whether it or any before it holds.
        any_earlier = possible[0]
        for literal in possible[1:]:
            any_so_far = self.new_variable()
            yield [-any_earlier, -literal]
            yield [-any_earlier, any_so_far]
            yield [-literal, any_so_far]
            any_earlier = any_so_far

    def sum_diagram(
        self, adder: Machine, length: int, values: tuple[int, ...], *, is_optional: bool
    ) -> Diagram | None:
        """Return the diagram of a sum of `length` slots, or None if it is too large. Like sums share one."""
        key = adder, values
        if key not in self._sum_diagrams:
            budget = _SUM_STEPS // _OPTIONAL_SUM_DIVISOR if is_optional else _SUM_STEPS
            diagram, _ = build_diagram(adder, (values,) * length, len(values), budget)
            self._sum_diagrams[key] = diagram
        return self._sum_diagrams[key]

    def paths(self, slots: Sequence[int], diagram: Diagram) -> Clauses:
        """Yield clauses that make the slots, read in order, follow a path through the diagram.

        One state is true at each position, and each follows from the one before by its slot's symbol.
        """
        if diagram.start == DEAD:
            yield []  # the empty clause, which cannot hold
            return
        start = self.new_variable()
        yield [start]
        before = {diagram.start: start}
        for slot in slots:
            after = self._next_states(diagram, before)
            if len(diagram.transitions) <= _EDGE_VARIABLES:
                yield from self._step_by_edges(slot, diagram, before, after)
            else:
                yield from self._step_directly(slot, diagram, before, after)
            before = after

    def _next_states(self, diagram: Diagram, before: _StateVariables) -> _StateVariables:
        """Return a new variable for each live state that is one step on from those."""
        after: _StateVariables = {}
        for state in before:
            for target in diagram.row(state):
                if target != DEAD and target not in after:
                    after[target] = self.new_variable()
        return after

    def _step_directly(
        self, slot: int, diagram: Diagram, before: _StateVariables, after: _StateVariables
    ) -> Clauses:
        """Yield a clause for each state and symbol: together they imply the next state, or are forbidden."""
        literals = self.literals(slot)
        for state, source in before.items():
            # A row is longer than the literals where the slot's alphabet is not the widest.
            for literal, target in zip(literals, diagram.row(state), strict=False):
                if target == DEAD:
                    yield [-source, -literal]
                else:
                    yield [-source, -literal, after[target]]

    def _step_by_edges(
        self, slot: int, diagram: Diagram, before: _StateVariables, after: _StateVariables
    ) -> Clauses:
        """Yield clauses with a new variable for each edge, which is all the symbols from one state to one.

        An edge implies its two states and one of its symbols. A state or a symbol implies one of its edges.
        """
        literals = self.literals(slot)
        variables = (*literals, *before.values(), *after.values())
        edges_of: dict[int, list[int]] = {variable: [] for variable in variables}
        for state, source in before.items():
            symbols_to: dict[int, list[int]] = {}
            for literal, target in zip(literals, diagram.row(state), strict=False):
                if target != DEAD:
                    symbols_to.setdefault(after[target], []).append(literal)
            for destination, symbols in symbols_to.items():
                edge = self.new_variable()
                yield [-edge, source]
                yield [-edge, destination]
                yield [-edge, *symbols]
                for variable in (source, destination, *symbols):
                    edges_of[variable].append(edge)
        for variable, edges in edges_of.items():
            yield [-variable, *edges]
