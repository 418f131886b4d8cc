"""Clues that stand outside the board. Each lists its row or column from the clue's side."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..checks.diagrams import Machine
from ..lowering.builder import Builder
from ..lowering.fields import Natural, Whole
from ..lowering.kind import OnCells
from ..lowering.looks import INK, coloured
from ..lowering.reasons import measured

_START, _DONE = "start", "done"


class _Clue(Machine):
    """Most clues are settled partway along the row, and then read on without caring."""

    def start(self) -> Any:
        return _START

    def accepts(self, state: Any) -> bool:
        return state is _DONE


@dataclass(frozen=True)
class _Sandwich(_Clue):
    """Inside the sandwich, the state is the crust that closes it and what is left of the sum."""

    total: int
    lowest: int
    highest: int

    def step(self, state: Any, value: int) -> Any:
        is_crust = value == self.lowest or value == self.highest
        if state is _DONE:
            return None if is_crust else state
        if state is _START:
            if self.lowest == self.highest:
                return _DONE if self.total == 0 else None
            return (self.lowest + self.highest - value, self.total) if is_crust else state
        crust, left = state
        if is_crust:
            return _DONE if value == crust and left == 0 else None
        return (crust, left - value) if value <= left or self.lowest < -1 else None


class Sandwich(OnCells, keyword="sandwich"):
    """The lowest and the highest symbol occur once each, and the values between them add up to `sum`.

    rule:   sandwich: {cells: r1c1:r1c9, sum: 7}
    passes: 2 9 3 4 1 5 6 7 8
    fails:  2 9 3 5 1 4 6 7 8
    """

    look = coloured("outside", INK)

    sum: Whole

    def lower(self, build: Builder) -> None:
        crusts = min(build.values), max(build.values)

        def filling(values: list[int]) -> int | str:
            if any(values.count(crust) != 1 for crust in crusts):
                return f"must have {crusts[0]} and {crusts[1]} once each"
            first, last = sorted(map(values.index, crusts))
            return sum(values[first + 1 : last])

        reason = measured(self.sum, filling, "adds up to {}", "add up to {}")
        build.automaton(self.cells, _Sandwich(self.sum, *crusts), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.sum)


@dataclass(frozen=True)
class _XSum(_Clue):
    """The state is how many cells are still to be added, and what they must come to."""

    total: int
    length: int
    lowest: int
    highest: int

    def step(self, state: Any, value: int) -> Any:
        if state is _DONE:
            return state
        if state is _START and not 1 <= value <= self.length:
            return None
        cells, left = (value, self.total) if state is _START else state
        cells, left = cells - 1, left - value
        if not cells * self.lowest <= left <= cells * self.highest:
            return None
        return (cells, left) if cells else _DONE


class XSum(OnCells, keyword="x_sum"):
    """The first value says how many cells, itself included, add up to `sum`.

    rule:   x_sum: {cells: r1c1:r1c9, sum: 12}
    passes: 3 1 8 2 4 5 6 7 9
    fails:  3 1 9 2 4 5 6 7 8
    """

    look = coloured("outside", "#b3541e")

    sum: Whole

    def lower(self, build: Builder) -> None:
        def total(values: list[int]) -> int | str:
            count = values[0]
            return sum(values[:count]) if 1 <= count <= len(values) else f"cannot add up {count} of its cells"

        machine = _XSum(self.sum, len(self.cells), min(build.values), max(build.values))
        build.automaton(self.cells, machine, measured(self.sum, total, "adds up to {}", "add up to {}"))

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.sum)


@dataclass(frozen=True)
class _Skyline(Machine):
    """The state is the tallest so far, and how many more must be seen."""

    count: int

    def start(self) -> Any:
        return 0, self.count

    def step(self, state: Any, value: int) -> Any:
        tallest, left = state
        return state if value <= tallest else (value, left - 1) if left else None

    def accepts(self, state: Any) -> bool:
        return not state[1]


class Skyscraper(OnCells, keyword="skyscraper"):
    """`count` of the values are above 0 and above all those before them.

    rule:   skyscraper: {cells: r1c1:r1c9, count: 3}
    passes: 2 1 5 9 3 4 6 7 8
    fails:  2 1 9 5 3 4 6 7 8
    """

    look = coloured("outside", "#1f7a4d")

    count: Natural

    def lower(self, build: Builder) -> None:
        def visible(values: list[int]) -> int:
            return len(set(accumulate(values, max, initial=0))) - 1

        build.automaton(self.cells, _Skyline(self.count), measured(self.count, visible, "sees {}", "see {}"))

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.count)


@dataclass(frozen=True)
class _Room(_Clue):
    """The state is how many cells away the room is."""

    value: int

    def step(self, state: Any, value: int) -> Any:
        if state is _DONE:
            return state
        away = value if state is _START else state
        if away == 1:
            return _DONE if value == self.value else None
        return away - 1 if away > 1 else None


class NumberedRoom(OnCells, keyword="numbered_room"):
    """The first value is the number of a cell, counted from 1, which has `value`.

    rule:   numbered_room: {cells: r1c1:r1c9, value: 8}
    passes: 3 1 8 2 4 5 6 7 9
    fails:  3 1 9 2 4 5 6 7 8
    """

    look = coloured("outside", "#7a3fb0")

    value: Whole

    def lower(self, build: Builder) -> None:
        def room(values: list[int]) -> int | str:
            number = values[0]
            return values[number - 1] if 1 <= number <= len(values) else f"has no cell number {number}"

        build.automaton(
            self.cells, _Room(self.value), measured(self.value, room, "points at {}", "point at {}")
        )

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.value)
