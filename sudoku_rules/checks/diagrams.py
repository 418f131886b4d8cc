"""Turns a state machine into the smallest table that reads a fixed number of cells."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from struct import Struct
from typing import Any

from ..deadline import check_loading

DEAD = 0
ACCEPT = 1


class TooMuchWork(Exception):
    """From a machine whose steps cost far more than its `effort`. It carries what was spent."""


class Machine:
    """A rule that reads values one by one. States are any hashable objects; None is failure."""

    effort = 3  # what one `step` costs, against 1 for an entry in a table

    def start(self) -> Any:
        raise NotImplementedError

    def step(self, state: Any, value: int) -> Any:
        raise NotImplementedError

    def accepts(self, state: Any) -> bool:
        raise NotImplementedError

    def rows(self, states: Sequence[Any], values: Sequence[int], left: int) -> Iterable[Iterable[Any]]:
        """For each state, the state after each value. `left` more values will follow."""
        step = self.step
        return ([step(state, value) for value in values] for state in states)

    def accepted(self, states: Sequence[Any]) -> Iterable[object]:
        return map(self.accepts, states)

    def forget(self) -> None:
        """Drop whatever was kept to make `step` quick."""

    def run(self, values: Sequence[int]) -> bool:
        state = self.start()
        for value in values:
            if state is None:
                break
            state = self.step(state, value)
        return state is not None and self.accepts(state)


@dataclass(frozen=True, eq=False)
class Diagram:
    """A layered automaton: each state belongs to one position, and all but DEAD can still reach ACCEPT.

    States are numbered from the last position to the first. The kernel relies on all of this.
    """

    start: int
    width: int
    transitions: "array[int]"

    @property
    def states(self) -> int:
        return len(self.transitions) // self.width

    def row(self, state: int) -> Sequence[int]:
        return self.transitions[state * self.width : (state + 1) * self.width]


# For each cell in turn, the value of each of its codes.
Alphabets = tuple[tuple[int, ...], ...]


def build_diagram(machine: Machine, cells: Alphabets, width: int, budget: int) -> tuple[Diagram | None, int]:
    """Return the diagram, or None if it would pass the budget, and the steps spent."""
    try:
        return _build(machine, cells, width, budget)
    except TooMuchWork as error:
        return None, min(budget, *error.args)
    finally:
        machine.forget()


def _build(machine: Machine, cells: Alphabets, width: int, budget: int) -> tuple[Diagram | None, int]:
    # States are numbered as they are met, so that each is hashed and stepped only once.
    numbers: dict[Any, int] = {None: DEAD}
    first = numbers.setdefault(machine.start(), 1)
    rows: dict[int, list[int]] = {}
    layers = [{first} - {DEAD}]
    states = list(numbers)
    spent = 0
    for left, values in zip(reversed(range(len(cells))), cells, strict=True):
        check_loading()
        fresh = sorted(layers[-1] - rows.keys())
        cost = (len(layers[-1]) + len(fresh) * machine.effort) * len(values)
        if spent + cost > budget:
            return None, spent
        spent += cost
        padding = [DEAD] * (width - len(values))
        for number, after in zip(fresh, machine.rows([states[n] for n in fresh], values, left), strict=True):
            rows[number] = row = []
            for state in after:
                if (following := numbers.get(state)) is None:
                    following = numbers[state] = len(states)
                    states.append(state)
                row.append(following)
            row += padding
        layers.append({0}.union(*map(rows.__getitem__, layers[-1])) - {DEAD})

    # Working backwards, states with the same future become one.
    last = list(layers.pop())
    verdicts = machine.accepted([states[number] for number in last])
    merged = {number: ACCEPT if holds else DEAD for number, holds in zip(last, verdicts, strict=True)}
    transitions = array("I", [DEAD] * 2 * width)
    pack, count = Struct(f"{width}I").pack, 2
    for layer in reversed(layers):
        merged[DEAD] = DEAD
        known = {pack(*[DEAD] * width): DEAD}
        earlier = {}
        for number in sorted(layer):
            future = pack(*map(merged.__getitem__, rows[number]))
            earlier[number] = state = known.setdefault(future, count)
            if state == count:
                transitions.frombytes(future)
                count += 1
        merged = earlier
    return Diagram(merged.get(first, DEAD), width, transitions), spent
