"""Constraints on what cells add up to."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Annotated

from .. import limits
from ..engine.origins import Seen
from ..grid.geometry import Group
from ..lowering.builder import Builder
from ..lowering.fields import Cells, DifferentCells, Groups, Whole, length
from ..lowering.kind import Constraint, OnCells
from ..lowering.looks import GREY, PAPER, SLATE, Mark, coloured_line, marked
from ..lowering.reasons import SidesWording, unequal_sides
from ..report import Rule

_MOST_CELLS_NAMED = 4  # of each group, in a message


def _balance(
    build: Builder, left: Group, right: Group, wording: SidesWording, weights: Sequence[int] = ()
) -> None:
    signed = [1] * len(left) + [-weight for weight in weights or [1] * len(right)]
    build.weighted(left + right, signed, 0, unequal_sides(len(left), wording))


def _same_sums(build: Builder, groups: Sequence[Group]) -> None:
    for group in groups[1:]:
        _balance(build, group, groups[0], partial(_groups_differ, group, groups[0]))


def _groups_differ(left: Group, right: Group, seen: Seen, left_total: str, right_total: str) -> str:
    left_cells = seen.places.cells(left, most=_MOST_CELLS_NAMED)
    right_cells = seen.places.cells(right, most=_MOST_CELLS_NAMED)
    return f"{seen.name}: the sum of {left_cells} is {left_total}, but that of {right_cells} is {right_total}"


def _misses_its_circle(seen: Seen, total: str, circle: str) -> str:
    return f"{seen.name} adds up to {total}, but its circle is {circle}"


def _misses_its_ends(seen: Seen, total: str, ends: str) -> str:
    return f"{seen.name} adds up to {total}, but its ends add up to {ends}"


class Cage(OnCells, keyword="cage"):
    """A killer cage: no symbol repeats, and the values add up to `sum`, if there is one.

    rule:   cage: {cells: r1c1 r1c2 r2c1, sum: 12}
    passes: 1 2 / 9
    fails:  1 4 / 9
    """

    aliases = "killer", "killer_cage"
    look = marked(Mark("cage"))

    cells: DifferentCells
    sum: Whole | None = None

    def lower(self, build: Builder) -> None:
        build.distinct(self.cells)
        if self.sum is not None:
            values, count = sorted(build.values), len(self.cells)
            least, most = sum(values[:count]), sum(values[-count:])
            if not least <= self.sum <= most:
                raise ValueError(
                    f"a sum of {self.sum} is out of reach: these cells add up to {least} to {most}"
                )
            build.total(self.cells, self.sum)

    def label(self, spell: Callable[[str], str]) -> str:
        return "" if self.sum is None else str(self.sum)


class Sum(OnCells, keyword="sum"):
    """The values add up to `sum`. Symbols may repeat.

    rule:   sum: {cells: r1c1 r2c4, sum: 8}
    passes: 4 / . . . 4
    fails:  4 / . . . 5
    """

    look = marked(Mark("outline", SLATE))

    sum: Whole

    def lower(self, build: Builder) -> None:
        build.total(self.cells, self.sum)

    def label(self, spell: Callable[[str], str]) -> str:
        return f"Σ{self.sum}"


class LittleKiller(Sum, keyword="little_killer"):
    """As `sum`, drawn as a clue outside the board. List the diagonal from the clue's side.

    rule:   little_killer: {cells: r1c2 r2c1, sum: 5}
    passes: . 1 / 4
    fails:  . 1 / 5
    """

    look = marked(Mark("outside"))

    def lower(self, build: Builder) -> None:
        first, last = self.cells[0], self.cells[-1]
        side = abs(first.row - last.row) + 1
        if side > 1 and side == abs(first.column - last.column) + 1 and len(set(self.cells)) == side * side:
            raise ValueError(
                f"{first}:{last} is a square, not a diagonal; list the diagonal's cells one by one"
            )
        super().lower(build)

    def label(self, spell: Callable[[str], str]) -> str:
        return str(self.sum)


class Arrow(OnCells, keyword="arrow"):
    """The `cells` add up to the `circle`. Several circle cells read as a decimal number.

    rule:   arrow: {circle: r1c1, cells: r1c2 r1c3}
    passes: 7 3 4
    fails:  7 3 5
    """

    look = marked(Mark("arrow", GREY, 0.05))

    circle: Cells

    def covers(self, build: Builder) -> Group:
        return self.circle + self.cells

    def lower(self, build: Builder) -> None:
        if len(self.circle) > len(str(limits.SUM)):
            raise ValueError(
                f"a circle of {len(self.circle)} cells could pass the limit of {limits.SUM:,} on sums"
            )
        places = [10**power for power in reversed(range(len(self.circle)))]
        _balance(build, self.cells, self.circle, _misses_its_circle, places)

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return self.circle, self.cells


class DoubleArrow(OnCells, keyword="double_arrow"):
    """The two ends add up to the same as the cells between them.

    rule:   double_arrow: r1c1:r1c3
    passes: 2 7 5
    fails:  2 8 5
    """

    look = marked(
        Mark("line", "#c9895b", 0.1), Mark("circle", "#c9895b", 0.39, PAPER, "ends"), legend="#c9895b"
    )

    cells: Annotated[Cells, length(3)]

    def lower(self, build: Builder) -> None:
        ends = self.cells[0], self.cells[-1]
        _balance(build, self.cells[1:-1], ends, _misses_its_ends)


class EqualSums(Constraint, keyword="equal_sums"):
    """Each of the `groups` has the same sum.

    rule:   equal_sums: {groups: [r1c1 r1c2, r2c1 r2c2]}
    passes: 1 4 / 2 3
    fails:  1 5 / 2 3
    """

    look = marked(Mark("twins", "#b0683f"))
    argument = "groups"

    groups: Annotated[Groups, length(2, noun="group")]

    def covers(self, build: Builder) -> Group:
        return tuple(cell for group in self.groups for cell in group)

    def lower(self, build: Builder) -> None:
        _same_sums(build, self.groups)

    def label(self, spell: Callable[[str], str]) -> str:
        return "="

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return self.groups


class RegionSum(OnCells, keyword="region_sum"):
    """Each run of the line within one box has the same sum. A line that ends on its first cell is a loop.

    rule:   region_sum: r1c2:r1c4
    passes: . 1 4 5
    fails:  . 1 4 6
    """

    look = coloured_line("#7cc4f8")

    def lower(self, build: Builder) -> None:
        boxes = build.require_boxes()
        box_of = build.cached(RegionSum, lambda: {cell: n for n, box in enumerate(boxes) for cell in box})
        if outside := [cell for cell in self.cells if cell not in box_of]:
            raise ValueError(f"{outside[0]} is in no box")
        runs = [tuple(run) for _, run in groupby(self.cells, box_of.get)]
        if len(runs) > 1 and self.cells[0] == self.cells[-1]:
            runs[0] = runs.pop() + runs[0][1:]
        _same_sums(build, runs)


class Zipper(OnCells, keyword="zipper"):
    """Cells equally far from the middle have the same sum. If there is a middle cell, it holds that sum.

    rule:   zipper: r1c1:r1c5
    passes: 1 3 7 4 6
    fails:  1 3 7 4 5
    """

    look = coloured_line("#c0adf5")

    def lower(self, build: Builder) -> None:
        half, has_middle = divmod(len(self.cells), 2)
        middle = [(self.cells[half],)] if has_middle else []
        _same_sums(build, middle + [(self.cells[i], self.cells[-1 - i]) for i in reversed(range(half))])
