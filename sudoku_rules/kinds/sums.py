"""Constraints on what cells add up to."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Annotated

from .. import limits
from ..engine.origins import Seen
from ..grid.geometry import Cell, Group
from ..lowering.builder import Builder
from ..lowering.fields import Cells, DifferentCells, Groups, Whole, min_length
from ..lowering.kind import Constraint, OnCells
from ..lowering.looks import ARROW_WIDTH, CIRCLE_RADIUS, GREY, PAPER, SLATE, Mark, coloured_line, marked
from ..lowering.reasons import SidesWording, unequal_sides
from ..lowering.vocabulary import Vocabulary
from ..report import Rule

_MOST_CELLS_NAMED = 4  # of each group, in a message
_DOUBLE_ARROW_BROWN = "#c9895b"


def _balance(
    build: Builder,
    left: Group,
    right: Group,
    wording: SidesWording,
    right_weights: Sequence[int] | None = None,
) -> None:
    """Require the left cells to add up to the same as the right ones, each of those times its weight."""
    if right_weights is None:
        right_weights = [1] * len(right)
    # The check is that the left side less the right side is 0.
    weights = [1] * len(left) + [-weight for weight in right_weights]
    build.weighted_total(left + right, weights, target=0, reason=unequal_sides(len(left), wording))


def _same_sums(build: Builder, groups: Sequence[Group]) -> None:
    """Require each of the groups to add up to the same as the first."""
    first, *others = groups
    for group in others:
        _balance(build, group, first, partial(_groups_differ, group, first))


def _groups_differ(left: Group, right: Group, seen: Seen, left_total: str, right_total: str) -> str:
    """Return the message for two groups whose totals should be the same."""
    left_cells = seen.places.cells(left, most=_MOST_CELLS_NAMED)
    right_cells = seen.places.cells(right, most=_MOST_CELLS_NAMED)
    return f"{seen.name}: the sum of {left_cells} is {left_total}, but that of {right_cells} is {right_total}"


def _misses_its_circle(seen: Seen, total: str, circle: str) -> str:
    return f"{seen.name} adds up to {total}, but its circle is {circle}"


def _misses_its_ends(seen: Seen, total: str, ends: str) -> str:
    return f"{seen.name} adds up to {total}, but its ends add up to {ends}"


def _adds_up(vocab: Vocabulary, cells: Group, total: object) -> str:
    """Return a sentence such as `r1c1 and r1c2 add up to 5.`"""
    if len(cells) == 1:
        return f"The {vocab.value} in {cells[0]} equals {total}."
    return f"{vocab.cells(cells)} add up to {total}."


def _have_one_sum(vocab: Vocabulary, groups: Sequence[Group]) -> str:
    sums = [" + ".join(map(str, group)) for group in groups]
    return f"These are all equal: {'; '.join(sums)}." if len(sums) > 1 else f"{sums[0]} may be anything."


class Cage(OnCells, keyword="cage"):
    """A killer cage: no symbol repeats, and the values add up to `sum`, if there is one.

    rule:   cage: {cells: r1c1 r1c2 r2c1, sum: 12}
    passes: 1 2 / 9
    fails:  1 4 / 9
    """

    is_the_same_anywhere = True
    aliases = ("killer", "killer_cage")
    look = marked("dashed cage", Mark("cage"))
    dispensable_keys = ("sum",)

    cells: DifferentCells
    sum: Whole | None = None

    def lower(self, build: Builder) -> None:
        build.distinct(self.cells)
        if self.sum is None:
            return
        values = sorted(build.values)
        cell_count = len(self.cells)
        least = sum(values[:cell_count])
        most = sum(values[-cell_count:])
        if not least <= self.sum <= most:
            raise ValueError(f"a sum of {self.sum} is out of reach: these cells add up to {least} to {most}")
        build.total(self.cells, self.sum)

    def label(self, spell: Callable[[str], str]) -> str:
        return "" if self.sum is None else str(self.sum)

    def general(self, vocab: Vocabulary) -> str:
        return f"No {vocab.symbol} repeats in it. A number in its corner is the sum of its {vocab.value}s."

    def stated(self, vocab: Vocabulary) -> str:
        cells = vocab.cells(self.cells)
        if self.sum is None:
            return f"No {vocab.symbol} repeats in {cells}."
        if len(self.cells) == 1:
            return _adds_up(vocab, self.cells, self.sum)
        return f"{cells} add up to {self.sum}, with no repeat."

    def needs_values(self, vocab: Vocabulary) -> bool:
        return self.sum is not None


class PlainSum(OnCells, keyword="sum"):
    """The values add up to `sum`. Symbols may repeat.

    rule:   sum: {cells: r1c1 r2c4, sum: 8}
    passes: 4 / . . . 4
    fails:  4 / . . . 5
    """

    is_the_same_anywhere = True
    look = marked("outline marked Σ", Mark("outline", SLATE))

    sum: Whole

    def lower(self, build: Builder) -> None:
        build.total(self.cells, self.sum)

    def label(self, spell: Callable[[str], str]) -> str:
        return f"Σ{self.sum}"

    def general(self, vocab: Vocabulary) -> str:
        return f"Its {vocab.value}s add up to that number. They may repeat, if the other rules allow."

    def stated(self, vocab: Vocabulary) -> str:
        return _adds_up(vocab, self.cells, self.sum)


def _is_square(cells: Group) -> bool:
    """Return whether the first and last cells are corners of a square, and there are enough to fill it."""
    height = abs(cells[0].row - cells[-1].row) + 1
    width = abs(cells[0].column - cells[-1].column) + 1
    return height > 1 and height == width and len(set(cells)) == height * width


class LittleKiller(PlainSum, keyword="little_killer"):
    """As `sum`, drawn as a clue outside the board. List the diagonal from the clue's side.

    rule:   little_killer: {cells: r1c2 r2c1, sum: 5}
    passes: . 1 / 4
    fails:  . 1 / 5
    """

    is_the_same_anywhere = False
    runs_diagonally = True
    look = marked("number with an arrow outside", Mark("outside"))

    def lower(self, build: Builder) -> None:
        if _is_square(self.cells):
            span = f"{self.cells[0]}:{self.cells[-1]}"
            raise ValueError(f"{span} is a square, not a diagonal; list the diagonal's cells one by one")
        super().lower(build)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.sum)

    def general(self, vocab: Vocabulary) -> str:
        return f"It is the sum of the diagonal that it points along. The {vocab.value}s there may repeat."


class Arrow(OnCells, keyword="arrow"):
    """The `cells` add up to the `circle`. Several circle cells read as a decimal number.

    rule:   arrow: {circle: r1c1, cells: r1c2 r1c3}
    passes: 7 3 4
    fails:  7 3 5
    """

    look = marked("arrow", Mark("arrow", GREY, size=ARROW_WIDTH))

    circle: Cells

    @classmethod
    def keys_of_cells(cls, cells: Group) -> dict[str, Group]:
        return {"circle": cells[:1], "cells": cells[1:]}

    def listed_cells(self) -> Group | None:
        return self.circle + self.cells

    def lower(self, build: Builder) -> None:
        digit_count = len(self.circle)
        most_digits = len(str(limits.SUM))
        if digit_count > most_digits:
            raise ValueError(
                f"a circle of {digit_count} cells could pass the limit of {limits.SUM:,} on sums"
            )
        place_values = [10**power for power in reversed(range(digit_count))]
        _balance(build, self.cells, self.circle, _misses_its_circle, right_weights=place_values)

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return self.circle, self.cells

    def general(self, vocab: Vocabulary) -> str:
        if len(self.circle) > 1:
            return f"The {vocab.value}s along it add up to the number that its pill spells."
        return f"The {vocab.value}s along it add up to the one in its circle."

    def stated(self, vocab: Vocabulary) -> str:
        circle = vocab.cells(self.circle)
        total = circle if len(self.circle) == 1 else f"the number whose digits are {circle}"
        return _adds_up(vocab, self.cells, total)


class DoubleArrow(OnCells, keyword="double_arrow"):
    """The two ends add up to the same as the cells between them.

    rule:   double_arrow: r1c1:r1c3
    passes: 2 7 5
    fails:  2 8 5
    """

    is_the_same_anywhere = True
    look = marked(
        "line between circles",
        Mark("line", _DOUBLE_ARROW_BROWN, size=0.1),
        Mark("circle", _DOUBLE_ARROW_BROWN, size=CIRCLE_RADIUS, fill=PAPER, on="ends"),
        legend=_DOUBLE_ARROW_BROWN,
        colour_name="brown",
    )

    cells: Annotated[Cells, min_length(3)]

    def lower(self, build: Builder) -> None:
        ends = (self.cells[0], self.cells[-1])
        inner_cells = self.cells[1:-1]
        _balance(build, inner_cells, ends, _misses_its_ends)

    def general(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value}s on the line add up to the same as those in its two circles."

    def stated(self, vocab: Vocabulary) -> str:
        return _adds_up(vocab, self.cells[1:-1], f"the sum of {self.cells[0]} and {self.cells[-1]}")


class EqualSums(Constraint, keyword="equal_sums"):
    """Each of the `groups` has the same sum.

    rule:   equal_sums: {groups: [r1c1 r1c2, r2c1 r2c2]}
    passes: 1 4 / 2 3
    fails:  1 5 / 2 3
    """

    look = marked("outlines marked =", Mark("twins", "#b0683f"))
    argument = "groups"

    groups: Annotated[Groups, min_length(2, noun="group")]

    def listed_cells(self) -> Group | None:
        return tuple(cell for group in self.groups for cell in group)

    def lower(self, build: Builder) -> None:
        _same_sums(build, self.groups)

    def label(self, spell: Callable[[str], str]) -> str:
        return "="

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return self.groups

    def general(self, vocab: Vocabulary) -> str:
        return "Those with the same mark have the same sum."

    def stated(self, vocab: Vocabulary) -> str:
        return _have_one_sum(vocab, self.groups)


def _box_of_each_cell(boxes: Sequence[Group]) -> dict[Cell, int]:
    """Return the position of each cell's box among the boxes. A cell in none is left out."""
    return {cell: position for position, box in enumerate(boxes) for cell in box}


class RegionSum(OnCells, keyword="region_sum"):
    """Each run of the line within one box has the same sum. A line that ends on its first cell is a loop.

    rule:   region_sum: r1c2:r1c4
    passes: . 1 4 5
    fails:  . 1 4 6
    """

    look = coloured_line("blue", "#7cc4f8")

    def lower(self, build: Builder) -> None:
        box_of = build.cached("box of each cell", partial(_box_of_each_cell, build.require_boxes()))
        for cell in self.cells:
            if cell not in box_of:
                raise ValueError(f"{cell} is in no box")
        _same_sums(build, self._runs(box_of))

    def _runs(self, box_of: dict[Cell, int]) -> list[Group]:
        """Return the parts into which the boxes cut the line."""
        runs = [tuple(run) for _, run in groupby(self.cells, key=box_of.get)]
        is_loop = self.cells[0] == self.cells[-1]
        if is_loop and len(runs) > 1:
            # The last run goes on into the first, and their shared cell counts once.
            last_run = runs.pop()
            runs[0] = last_run + runs[0][1:]
        return runs

    def general(self, vocab: Vocabulary) -> str:
        return "The borders of the boxes cut it into parts, which all have the same sum."

    def stated(self, vocab: Vocabulary) -> str:
        return _have_one_sum(vocab, self._runs(_box_of_each_cell(vocab.boxes)))


class Zipper(OnCells, keyword="zipper"):
    """Cells equally far from the middle have the same sum. If there is a middle cell, it holds that sum.

    rule:   zipper: r1c1:r1c5
    passes: 1 3 7 4 6
    fails:  1 3 7 4 5
    """

    is_the_same_anywhere = True
    look = coloured_line("purple", "#c0adf5")

    def lower(self, build: Builder) -> None:
        _same_sums(build, self._groups())

    def _groups(self) -> list[Group]:
        """Return the cells of each sum from the middle outwards. The others are compared with the first."""
        half = len(self.cells) // 2
        groups: list[Group] = []
        if len(self.cells) % 2 == 1:
            groups.append((self.cells[half],))
        for from_end in reversed(range(half)):
            groups.append((self.cells[from_end], self.cells[-1 - from_end]))
        return groups

    def general(self, vocab: Vocabulary) -> str:
        return "Each two cells equally far from its middle have the same sum. Any middle cell holds that sum."

    def stated(self, vocab: Vocabulary) -> str:
        return _have_one_sum(vocab, self._groups())
