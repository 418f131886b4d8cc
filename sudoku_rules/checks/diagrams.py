"""Turns a state machine into the smallest table that reads a fixed number of slots."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from struct import Struct
from typing import Any

from ..deadline import check_loading

# The first two states of every diagram.
DEAD = 0
ACCEPT = 1

# For each slot in turn, the value of each of its codes.
Alphabets = tuple[tuple[int, ...], ...]


class TooMuchWork(Exception):
    """A machine gives up, because its steps cost far more than its `effort` says."""

    def __init__(self, spent: int) -> None:
        super().__init__(spent)
        self.spent = spent


class Machine:
    """A rule that reads values one by one. States are any hashable objects; None is failure."""

    effort = 3  # what one `step` costs, against 1 for an entry in a table

    def is_worth_trying(self, alphabets: Sequence[Sequence[int]]) -> bool:
        """Return False if its diagram on slots with those values is sure to be too large."""
        return True

    def start(self) -> Any:
        """Return the state before any value is read."""
        raise NotImplementedError

    def step(self, state: Any, value: int) -> Any:
        """Return the state after one more value."""
        raise NotImplementedError

    def accepts(self, state: Any) -> bool:
        """Return whether the rule holds if the last value leads to this state."""
        raise NotImplementedError

    def rows(self, states: Sequence[Any], values: Sequence[int], left: int) -> Iterable[Iterable[Any]]:
        """Return, for each state, the state after each value. `left` more values will follow.

        A machine overrides this, and `accepted`, if it can do many states at once more quickly.
        """
        step = self.step
        return ([step(state, value) for value in values] for state in states)

    def accepted(self, states: Sequence[Any]) -> Iterable[object]:
        """Return, for each state, a value that is true if the machine accepts it."""
        return map(self.accepts, states)

    def forget(self) -> None:
        """Drop whatever was kept to make `step` quick."""

    def run(self, values: Sequence[int]) -> bool:
        """Return whether the rule holds for those values."""
        state = self.start()
        for value in values:
            if state is None:
                return False
            state = self.step(state, value)
        return state is not None and self.accepts(state)


@dataclass(frozen=True, eq=False)
class Diagram:
    """A layered automaton: each state belongs to one position, and all but DEAD can still reach ACCEPT.

    States are numbered from the last position to the first. The kernel relies on all of this.
    """

    start: int
    width: int  # the length of a row
    transitions: "array[int]"  # the row of each state, end to end

    @property
    def states(self) -> int:
        """The number of states."""
        return len(self.transitions) // self.width

    def row(self, state: int) -> Sequence[int]:
        """Return the state that each code leads to from this one."""
        return self.transitions[state * self.width : (state + 1) * self.width]


def build_diagram(
    machine: Machine, alphabets: Alphabets, width: int, budget: int
) -> tuple[Diagram | None, int]:
    """Return the diagram, or None if it would pass the budget, and the steps spent."""
    if not machine.is_worth_trying(alphabets):
        return None, 0
    spent = 0
    try:
        graph = _StateGraph(machine, width)
        for position, values in enumerate(alphabets):
            check_loading()
            unexplored = graph.unexplored()
            cost_per_value = len(graph.layers[-1]) + len(unexplored) * machine.effort
            cost = cost_per_value * len(values)
            if spent + cost > budget:
                return None, spent
            spent += cost
            graph.explore(unexplored, values, left=len(alphabets) - position - 1)
            graph.add_layer()
        return graph.smallest_diagram(), spent
    except TooMuchWork as error:
        return None, min(budget, error.spent)
    finally:
        machine.forget()


class _StateGraph:
    """The states that a machine can reach, position by position.

    A node is the number that a state gets when it is first met, so that each is hashed and stepped only once.
    Unlike a state of a diagram, one node may be in several layers.
    """

    def __init__(self, machine: Machine, width: int) -> None:
        self.machine = machine
        self.width = width
        self.node_of_state: dict[Any, int] = {None: DEAD}
        self.start = self.node_of_state.setdefault(machine.start(), DEAD + 1)
        self.state_of_node = list(self.node_of_state)
        self.rows: dict[int, list[int]] = {}  # for each explored node, the node after each code
        self.layers = [{self.start} - {DEAD}]  # for each position so far, the live nodes there

    def unexplored(self) -> list[int]:
        """Return the nodes of the last layer that have no row yet."""
        return sorted(self.layers[-1] - self.rows.keys())

    def explore(self, nodes: list[int], values: Sequence[int], left: int) -> None:
        """Give each of those nodes its row, by stepping the machine with each value."""
        # These are locals because the inner loop runs for every transition.
        node_of_state = self.node_of_state
        state_of_node = self.state_of_node
        padding = [DEAD] * (self.width - len(values))
        rows_of_states = self.machine.rows([state_of_node[node] for node in nodes], values, left)
        for node, next_states in zip(nodes, rows_of_states, strict=True):
            row = []
            for state in next_states:
                target = node_of_state.get(state)
                if target is None:
                    target = len(state_of_node)
                    node_of_state[state] = target
                    state_of_node.append(state)
                row.append(target)
            row += padding
            self.rows[node] = row

    def add_layer(self) -> None:
        """Add the layer of the live nodes that the last layer leads to."""
        reached: set[int] = set()
        for node in self.layers[-1]:
            reached.update(self.rows[node])
        reached.discard(DEAD)
        self.layers.append(reached)

    def smallest_diagram(self) -> Diagram:
        """Return the diagram in which the nodes of a layer that have the same future are one state."""
        dead_row = array("I", [DEAD] * self.width)
        transitions = dead_row * 2  # the rows of DEAD and ACCEPT
        merged = self._final_states()
        for layer in reversed(self.layers[:-1]):
            merged = self._merge_layer(layer, merged, transitions)
        return Diagram(merged[self.start], self.width, transitions)

    def _final_states(self) -> dict[int, int]:
        """Return ACCEPT or DEAD for each node of the last layer."""
        nodes = list(self.layers[-1])
        verdicts = self.machine.accepted([self.state_of_node[node] for node in nodes])
        merged = {node: ACCEPT if holds else DEAD for node, holds in zip(nodes, verdicts, strict=True)}
        merged[DEAD] = DEAD
        return merged

    def _merge_layer(
        self, layer: set[int], merged_after: dict[int, int], transitions: "array[int]"
    ) -> dict[int, int]:
        """Return the diagram's state for each node of a layer, given those of the layer after it.

        The row of each new state is appended to `transitions`.
        """
        # A packed row is quick to hash, and goes into the array as it is. `map` keeps the loop over it in C.
        pack_row = Struct(f"{self.width}I").pack
        state_after = merged_after.__getitem__
        state_of_row = {pack_row(*[DEAD] * self.width): DEAD}
        new_state = len(transitions) // self.width
        merged = {DEAD: DEAD}
        for node in sorted(layer):
            row = pack_row(*map(state_after, self.rows[node]))
            state = state_of_row.setdefault(row, new_state)
            if state == new_state:
                transitions.frombytes(row)
                new_state += 1
            merged[node] = state
        return merged
