"""Clues that stand outside the board. Each lists its row or column from the clue's side."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..checks.diagrams import Machine
from ..lowering.builder import Builder
from ..lowering.fields import Natural, Whole
from ..lowering.kind import OnCells
from ..lowering.looks import INK, outside_clue
from ..lowering.reasons import measured
from ..lowering.vocabulary import Vocabulary

# The first and the last state of a `_Clue`. Those between are numbers or plain tuples, for speed.
_START = "start"
_DONE = "done"


class _Clue(Machine):
    """The machine of a clue that is settled partway along its line, and accepts if it has been."""

    def start(self) -> Any:
        return _START

    def accepts(self, state: Any) -> bool:
        return state is _DONE


@dataclass(frozen=True)
class _Sandwich(_Clue):
    """Accepts a line that has each crust, the lowest value and the highest, once, with the total between.

    Between the crusts, a state is the crust that is still to come and what remains of the total.
    """

    total: int
    lowest: int
    highest: int

    def step(self, state: Any, value: int) -> Any:
        is_crust = value == self.lowest or value == self.highest
        if state is _DONE:
            return None if is_crust else _DONE
        if state is _START:
            return self._open(value) if is_crust else _START

        closing_crust, remaining = state
        if is_crust:
            return _DONE if value == closing_crust and remaining == 0 else None
        # The filling is above the lowest value. Only if it can be negative can an excess be made up for.
        can_be_negative = self.lowest + 1 < 0
        if value > remaining and not can_be_negative:
            return None
        return closing_crust, remaining - value

    def _open(self, crust: int) -> Any:
        """Return the state after the first crust."""
        if self.lowest == self.highest:  # the only symbol is both crusts, with nothing between
            return _DONE if self.total == 0 else None
        closing_crust = self.highest if crust == self.lowest else self.lowest
        return closing_crust, self.total


def _crusts_in_words(vocab: Vocabulary) -> str:
    """Return words such as `the 1 and the 9`."""
    symbol_of_value = dict(zip(vocab.alphabet.values, vocab.spelling, strict=True))
    return f"the {symbol_of_value[min(symbol_of_value)]} and the {symbol_of_value[max(symbol_of_value)]}"


class Sandwich(OnCells, keyword="sandwich"):
    """The lowest and the highest symbol occur once each, and the values between them add up to `sum`.

    rule:   sandwich: {cells: r1c1:r1c9, sum: 7}
    passes: 2 9 3 4 1 5 6 7 8
    fails:  2 9 3 5 1 4 6 7 8
    """

    is_the_same_anywhere = True
    look = outside_clue("sandwich clue outside", INK)

    sum: Whole

    def lower(self, build: Builder) -> None:
        lowest = min(build.values)
        highest = max(build.values)

        def sum_of_filling(values: list[int]) -> int | str:
            if values.count(lowest) != 1 or values.count(highest) != 1:
                return f"must have {lowest} and {highest} once each"
            opening, closing = sorted([values.index(lowest), values.index(highest)])
            return sum(values[opening + 1 : closing])

        reason = measured(self.sum, sum_of_filling, does="adds up to", to_do="add up to")
        build.automaton(self.cells, _Sandwich(self.sum, lowest, highest), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.sum)

    def general(self, vocab: Vocabulary) -> str:
        return f"It is the sum of the {vocab.value}s between {_crusts_in_words(vocab)} in its row or column."

    def stated(self, vocab: Vocabulary) -> str:
        line = vocab.cells(self.cells)
        return f"Along {line}, the {vocab.value}s between {_crusts_in_words(vocab)} add up to {self.sum}."


@dataclass(frozen=True)
class _XSum(_Clue):
    """Accepts a line whose first value is the number of its leading cells that add up to the total.

    Among those cells, a state is how many are still to be added and what they must come to.
    """

    total: int
    line_length: int
    lowest: int
    highest: int

    def step(self, state: Any, value: int) -> Any:
        if state is _DONE:
            return _DONE
        if state is _START:
            if not 1 <= value <= self.line_length:
                return None
            state = (value, self.total)  # the first cell is itself one of those to be added

        cells_to_add, remaining = state
        cells_to_add -= 1
        remaining -= value
        is_in_reach = cells_to_add * self.lowest <= remaining <= cells_to_add * self.highest
        if not is_in_reach:
            return None
        return _DONE if cells_to_add == 0 else (cells_to_add, remaining)


def _sum_of_first_x(values: list[int]) -> int | str:
    """Return what a full line's x-sum is, or words that say why it has none."""
    cell_count = values[0]
    if not 1 <= cell_count <= len(values):
        return f"cannot add up {cell_count} of its cells"
    return sum(values[:cell_count])


class XSum(OnCells, keyword="x_sum"):
    """The first value says how many cells, itself included, add up to `sum`.

    rule:   x_sum: {cells: r1c1:r1c9, sum: 12}
    passes: 3 1 8 2 4 5 6 7 9
    fails:  3 1 9 2 4 5 6 7 8
    """

    is_the_same_anywhere = True
    look = outside_clue("X sum outside", "#b3541e")

    sum: Whole

    def lower(self, build: Builder) -> None:
        machine = _XSum(self.sum, len(self.cells), lowest=min(build.values), highest=max(build.values))
        reason = measured(self.sum, _sum_of_first_x, does="adds up to", to_do="add up to")
        build.automaton(self.cells, machine, reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.sum)

    def general(self, vocab: Vocabulary) -> str:
        return (
            f"It is the sum of the first few cells from its side. The {vocab.value} next to it says how many."
        )

    def stated(self, vocab: Vocabulary) -> str:
        line = vocab.cells(self.cells)
        return f"The first few cells of {line} add up to {self.sum}, and {self.cells[0]} says how many."


@dataclass(frozen=True)
class _Skyline(Machine):
    """Accepts a line in which just `count` values are above 0 and above all those before them.

    A state is the tallest value so far, and how many more must be seen.
    """

    count: int

    def start(self) -> tuple[int, int]:
        return 0, self.count

    def step(self, state: tuple[int, int], value: int) -> tuple[int, int] | None:
        tallest, still_to_see = state
        if value <= tallest:
            return state
        if still_to_see == 0:
            return None
        return value, still_to_see - 1

    def accepts(self, state: tuple[int, int]) -> bool:
        _, still_to_see = state
        return still_to_see == 0


def _count_visible(values: list[int]) -> int:
    """Return how many of a full line's values are above 0 and above all those before them."""
    visible_count = 0
    tallest = 0
    for value in values:
        if value > tallest:
            tallest = value
            visible_count += 1
    return visible_count


def _heights_in_words(vocab: Vocabulary) -> str:
    """Return what a skyscraper clue may count, such as `digits`."""
    return f"{vocab.value}s" if min(vocab.alphabet.values) > 0 else f"{vocab.value}s above 0"


class Skyscraper(OnCells, keyword="skyscraper"):
    """`count` of the values are above 0 and above all those before them.

    rule:   skyscraper: {cells: r1c1:r1c9, count: 3}
    passes: 2 1 5 9 3 4 6 7 8
    fails:  2 1 9 5 3 4 6 7 8
    """

    is_the_same_anywhere = True
    look = outside_clue("skyscraper clue outside", "#1f7a4d")

    count: Natural

    def lower(self, build: Builder) -> None:
        reason = measured(self.count, _count_visible, does="sees", to_do="see")
        build.automaton(self.cells, _Skyline(self.count), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.count)

    def general(self, vocab: Vocabulary) -> str:
        return (
            f"It counts the {_heights_in_words(vocab)} that are higher than all before them, from its side."
        )

    def stated(self, vocab: Vocabulary) -> str:
        heights = f"the {_heights_in_words(vocab)} that are higher than all before them"
        return f"Along {vocab.cells(self.cells)}, the count of {heights} is {self.count}."


@dataclass(frozen=True)
class _Room(_Clue):
    """Accepts a line whose first value is the number of a cell, the room, that holds the occupant.

    Before the room, a state is the room's number if the next cell is counted as 1.
    """

    occupant: int

    def step(self, state: Any, value: int) -> Any:
        if state is _DONE:
            return _DONE
        room_number = value if state is _START else state
        if room_number < 1:
            return None
        if room_number > 1:
            return room_number - 1
        return _DONE if value == self.occupant else None


def _value_in_room(values: list[int]) -> int | str:
    """Return the value in a full line's room, or words that say why it has none."""
    room_number = values[0]
    if not 1 <= room_number <= len(values):
        return f"has no cell number {room_number}"
    return values[room_number - 1]


class NumberedRoom(OnCells, keyword="numbered_room"):
    """The first value is the number of a cell, counted from 1, which has `value`.

    rule:   numbered_room: {cells: r1c1:r1c9, value: 8}
    passes: 3 1 8 2 4 5 6 7 9
    fails:  3 1 9 2 4 5 6 7 8
    """

    is_the_same_anywhere = True
    look = outside_clue("numbered room outside", "#7a3fb0")

    value: Whole

    def lower(self, build: Builder) -> None:
        reason = measured(self.value, _value_in_room, does="points at", to_do="point at")
        build.automaton(self.cells, _Room(self.value), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.value)

    def general(self, vocab: Vocabulary) -> str:
        return f"If the {vocab.value} next to it is X, it is the {vocab.value} in the Xth cell from its side."

    def stated(self, vocab: Vocabulary) -> str:
        line = vocab.cells(self.cells)
        return f"If {self.cells[0]} is X, the Xth cell of {line} has the {vocab.value} {self.value}."
