"""Oddities in where clues lie. Each goes by a kind's look, so it serves a file's own kinds too."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..grid.geometry import Cell, Geometry, Group, first_step
from ..grid.symbols import whole_number
from ..lowering.looks import Shape
from ..report import Rule
from ..rulefile.document import Location
from ..rulefile.entries import Entry
from .oddity import Linted, Oddity, finder, location_of_cells, location_of_name


class _Listed(NamedTuple):
    """A rule whose cells the file has listed."""

    location: Location
    entry: Entry
    rule: Rule

    def oddity(self, fault: str) -> Oddity:
        """Return the oddity of this rule, given the words that follow its name."""
        return Oddity(self.location, f"{self.rule.name} {fault}", self.entry.location)


def _drawn_as(linted: Linted, *shapes: Shape) -> Iterator[_Listed]:
    """Yield the rules that have a mark of one of those shapes. One that is in doubt is reported as that."""
    for entry in linted.rulebook.entries:
        look = entry.kind.entry_look()
        if look is None or entry.kind.is_everywhere() or entry.doubts:
            continue
        has_the_shape = any(mark.shape in shapes for mark in look.marks)
        if has_the_shape and (location := location_of_cells(linted.rulebook, entry)):
            yield from (_Listed(location, entry, rule) for rule in entry.rules)


def _touch(cell: Cell, other: Cell) -> bool:
    """Return whether two cells share at least a corner."""
    return abs(cell.row - other.row) <= 1 and abs(cell.column - other.column) <= 1


@finder
def broken_line(linted: Linted) -> Iterator[Oddity]:
    """A line or an arrow stays on a cell, or jumps to one that does not touch it. A diagonal step is no jump.

    example: extends: classic
             constraints:
               - thermo: r1c1 r2c2 r2c4
    """
    for line in _drawn_as(linted, "line"):
        yield from _jumps(line, line.rule.cells)
    for arrow in _drawn_as(linted, "arrow"):
        circle, shaft = arrow.entry.kind.drawn_groups(arrow.rule)
        if shaft and not any(_touch(cell, shaft[0]) for cell in circle):
            yield arrow.oddity(f"starts at {shaft[0]}, which does not touch its circle")
        yield from _jumps(arrow, shaft)


def _jumps(line: _Listed, cells: Group) -> Iterator[Oddity]:
    """Yield an oddity for the first step of a line that does not lead to the next cell, if it has any."""
    for cell, following in pairwise(cells):
        if cell == following:
            yield line.oddity(f"has {cell} twice in a row")
            return
        if not _touch(cell, following):
            yield line.oddity(f"jumps from {cell} to {following}, which do not touch")
            return


@finder
def split_cage(linted: Linted) -> Iterator[Oddity]:
    """The cells of a cage are not all joined along their edges.

    example: extends: classic
             constraints:
               - cage: {cells: r1c1 r1c2 r1c4, sum: 12}
    """
    for cage in _drawn_as(linted, "cage"):
        if cell := linted.rulebook.model.geometry.cut_off(cage.rule.cells):
            yield cage.oddity(f"is split: {cell} is not joined to {cage.rule.cells[0]}")


@finder
def distant_dot(linted: Linted) -> Iterator[Oddity]:
    """A dot, an X, a V or a sign stands between two cells that share no edge.

    example: extends: classic
             constraints:
               - ratio: r1c1 r2c2
    """
    for dot in _drawn_as(linted, "dot", "sign"):
        cells = dot.rule.cells
        if len(cells) == 2 and linted.rulebook.model.geometry.cut_off(cells):
            yield dot.oddity(f"is between {cells[0]} and {cells[1]}, which share no edge")


@finder
def short_outside_clue(linted: Linted) -> Iterator[Oddity]:
    """The cells of an outside clue do not run straight across the grid, from one edge or hole to another.

    example: extends: classic
             constraints:
               - sandwich: {cells: r1c1:r1c8, sum: 12}
    """
    for clue in _drawn_as(linted, "outside"):
        if fault := _fault_in_crossing(linted.rulebook.model.geometry, clue.rule.cells):
            yield clue.oddity(fault)


def _fault_in_crossing(geometry: Geometry, cells: Group) -> str | None:
    """Return how some cells fail to cross a grid, or None if they cross one."""
    down, right = (max(-1, min(1, distance)) for distance in first_step(cells))

    def step(cell: Cell, count: int) -> Cell:
        return Cell(cell.row + count * down, cell.column + count * right)

    for cell, following in pairwise(cells):
        expected = step(cell, 1)
        while expected in geometry.holes and expected != cell:
            expected = step(expected, 1)
        if following != expected:
            return f"does not run straight: {following} follows {cell}"
    before = step(cells[0], -1)
    beyond = step(cells[-1], 1)
    if _goes_on_to(geometry, cells, beyond):
        return f"stops at {cells[-1]}, short of the edge"
    if _goes_on_to(geometry, cells, before):
        return f"starts at {cells[0]}, short of the edge"
    return None


def _goes_on_to(geometry: Geometry, cells: Group, further: Cell) -> bool:
    """Return whether a further cell is on the board, and in every grid that has both ends of a line."""
    height, width = geometry.size

    def is_in(grid: Cell, cell: Cell) -> bool:
        return 0 <= cell.row - grid.row < height and 0 <= cell.column - grid.column < width

    grids = [grid for grid in geometry.grids if is_in(grid, cells[0]) and is_in(grid, cells[-1])]
    return further in geometry.index and all(is_in(grid, further) for grid in grids)


@finder
def cage_with_two_sums(linted: Linted) -> Iterator[Oddity]:
    """Two cages of one kind have the same cells and different numbers, as when a cage has two sums in it.

    example: extends: classic
             constraints:
               - cage: {cells: r1c1 r1c2, sum: 12}
               - cage: {cells: r1c2 r1c1, sum: 13}
    """
    first_labels: dict[object, str] = {}
    for location, entry, rule in _drawn_as(linted, "cage", "border"):
        label = entry.label(str)
        if not label or entry.keyword == "custom":  # two of those need not be of one rule
            continue
        first_label = first_labels.setdefault((rule.kind, entry.kind.layer, frozenset(rule.cells)), label)
        if label != first_label:
            if entry.spread and entry.spread.at:  # the slip is among the numbers
                location = location_of_name(linted.rulebook, entry.spread.at) or location
            yield _Listed(location, entry, rule).oddity(f"has both {first_label} and {label}")


@finder
def number_without_cells(linted: Linted) -> Iterator[Oddity]:
    """A number above 0 is about the cells round it, and there are none, so nothing is held to it.

    example: size: 3
             symbols: 0-1
             holes: walls
             constraints:
               - count: {over: neighbours, symbols: [1], times: walls}
             clues:
               walls: |
                 1 2 .
                 0 . .
                 . . .
    """
    rulebook = linted.rulebook
    starts_of_clue: dict[str, set[Cell]] = {}
    for entry in rulebook.entries:
        if entry.spread and entry.spread.start:
            starts_of_clue.setdefault(entry.spread.at or "", set()).add(entry.spread.start)
    for name, starts in starts_of_clue.items():
        location = location_of_name(rulebook, name) or rulebook.spec.location
        for place, mark in rulebook.clues.given[name].marks.items():
            if place not in starts and whole_number(mark):
                yield Oddity(location, f"`{name}` has {mark} at {place}, which has no cell to be about")
