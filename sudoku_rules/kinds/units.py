"""Units: groups of cells in which no symbol repeats."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from ..errors import counted
from ..grid.geometry import Cell, Group, Shape, block, parse_shape, squarest
from ..grid.places import grid_numbers, of_grid
from ..lowering.builder import BoxesByGrid, Builder
from ..lowering.fields import WORD, DifferentCells, one_or_list, read_choice
from ..lowering.kind import NamedGroup, UnitKind
from ..lowering.looks import Mark, marked
from ..lowering.maps import DIVIDER, NO_REGION, map_rows, read_map
from ..lowering.over import charge_for_every_grid, named_lines
from ..lowering.vocabulary import Vocabulary
from ..report import Rule

_DIAGONALS = ("main", "anti")
_TINT_BLUE = "#9db0cf"


def _per_grid(
    build: Builder, template: str, groups_by_grid: Iterable[Sequence[Group]]
) -> Iterator[NamedGroup]:
    """Yield the groups of each grid, less their holes, with names such as `box 3` or `box 3 of grid 2`.

    The `{}` of the template, if it has one, is for a group's number. The groups are paid for here, so give
    a generator for any that have yet to be listed.
    """
    charge_for_every_grid(build)
    for grid, groups in zip(grid_numbers(build.geometry), groups_by_grid, strict=True):
        for number, cells in enumerate(groups, start=1):
            name = template.format(number) + of_grid(grid)
            yield (name,), build.geometry.less_holes(cells)


def _require_square(build: Builder) -> int:
    """Return the length of a grid's side, or raise ValueError if the grid is not square."""
    height, width = build.geometry.size
    if height != width:
        raise ValueError(f"this needs a square grid, not {height}x{width}")
    return height


def _read_diagonal(written: object) -> str:
    return read_choice(written, _DIAGONALS)


def _diagonal(build: Builder, which: str) -> Iterator[NamedGroup]:
    """Return the `main` or the `anti` diagonal of each grid, from the top down."""
    side = _require_square(build)
    columns = range(side) if which == "main" else range(side)[::-1]

    def diagonal_of(grid: Cell) -> Group:
        return tuple(Cell(grid.row + row, grid.column + column) for row, column in enumerate(columns))

    diagonals_by_grid = ([diagonal_of(grid)] for grid in build.geometry.grids)
    return _per_grid(build, f"the {which} diagonal", diagonals_by_grid)


class _Lines(UnitKind):
    """The base of the units that a player sees in the grid itself."""

    look = marked("grid")

    def statements(self, vocab: Vocabulary, rules: Sequence[Rule]) -> list[str]:
        return []


class Rows(_Lines, keyword="rows"):
    """Each row.

    rule:   rows
    passes: 1 2 3
    fails:  1 2 1
    """

    noun = "a row"

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        return named_lines(build, "row")


class Columns(_Lines, keyword="columns"):
    """Each column.

    rule:   columns
    passes: 1 / 2
    fails:  1 / 1
    """

    aliases = ("cols",)
    noun = "a column"

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        return named_lines(build, "column")


def _default_box_shape(side: int) -> Shape:
    """Return the squarest shape with that many cells. Raise ValueError if that is a mere row."""
    height, width = squarest(side)
    if height == 1 and width > 1:
        raise ValueError(f"a size of {side} is prime, so it has no boxes; use `regions`, or leave them out")
    return height, width


class Boxes(UnitKind, keyword="boxes"):
    """Boxes that tile the grid, given as rows by columns: `boxes: 3x2`.

    The default is the squarest shape that is no taller than wide and has as many cells as the longer side
    of the grid: `2x3` at size 6, `3x4` at size 12.

    rule:   boxes
    passes: 1 . / . 2
    fails:  1 . / . 1
    """

    noun = "a box"
    argument = "shape"
    box_rank = 0

    shape: Annotated[Shape | None, PlainValidator(parse_shape), WithJsonSchema({"type": "string"})] = None

    def boxes(self, build: Builder) -> BoxesByGrid:
        height, width = build.geometry.size
        shape = self.shape or _default_box_shape(max(height, width))
        box_height, box_width = shape
        if height % box_height != 0 or width % box_width != 0:
            raise ValueError(f"{box_height}x{box_width} boxes do not tile a {height}x{width} grid")
        return build.cached(("boxes", shape), lambda: list(build.geometry.tiles(shape)))

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        return _per_grid(build, "box {}", self.boxes(build))

    def statements(self, vocab: Vocabulary, rules: Sequence[Rule]) -> list[str]:
        height, width = self.shape or _default_box_shape(max(vocab.geometry.size))
        return [f"Boxes of {counted(height, 'row')} by {counted(width, 'column')} tile the grid."]

    def outline(self, rules: Sequence[Rule]) -> str:
        outline = super().outline(rules)
        if not rules:
            return outline
        first_box = rules[0].cells
        height = len({cell.row for cell in first_box})
        width = len({cell.column for cell in first_box})
        return f"{outline}, {height}x{width}"


class Diagonals(UnitKind, keyword="diagonals"):
    """Both long diagonals.

    rule:   diagonals
    passes: 1 . / . 2
    fails:  1 . / . 1
    """

    noun = "a marked diagonal"
    look = marked("diagonal", Mark("diagonal", "#58b6e8", size=0.045))

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        for which in _DIAGONALS:
            yield from _diagonal(build, which)


class Diagonal(UnitKind, keyword="diagonal"):
    """One long diagonal: `main` runs from the top left, `anti` from the top right.

    rule:   diagonal: main
    passes: 1 . / . 2
    fails:  1 . / . 1
    """

    noun = Diagonals.noun
    look = Diagonals.look
    argument = "which"

    which: Annotated[str, PlainValidator(_read_diagonal), WithJsonSchema({"enum": list(_DIAGONALS)})]

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        return _diagonal(build, self.which)


class Windows(UnitKind, keyword="windows"):
    """Windoku's extra boxes, one cell in from the edge and one apart. The size must be a square number.

    rule:   windows
    passes: 1 . . / . 1 . / . . 2
    fails:  . . . / . 1 . / . . 1
    """

    noun = "a shaded window"
    look = marked("shaded window", Mark("tint", _TINT_BLUE, fill="#dfeafb"))

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        side = _require_square(build)
        window_side = isqrt(side)
        if window_side * window_side != side or window_side < 2:
            raise ValueError(f"windows need a size that is a square number, such as 9 or 16, not {side}")
        shape = (window_side, window_side)
        offsets = range(1, side - window_side, window_side + 1)  # one cell in from the edge, and one apart

        def windows_of(grid: Cell) -> list[Group]:
            return [
                block(grid.row + down, grid.column + right, shape) for down in offsets for right in offsets
            ]

        windows_by_grid = (windows_of(grid) for grid in build.geometry.grids)
        return _per_grid(build, "window {}", windows_by_grid)


class DisjointGroups(UnitKind, keyword="disjoint_groups"):
    """The cells at the same place in each box.

    rule:   disjoint_groups
    passes: 1 . . . 1
    fails:  1 . . 1 .
    """

    noun = "a set of cells that have the same place in their boxes"

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        box_sizes = {len(box) for box in build.require_boxes()}
        if len(box_sizes) > 1:
            raise ValueError("disjoint groups need boxes that are all of one size")
        # Zipping a grid's boxes gives their first cells, then their second cells, and so on.
        groups_by_grid = (list(zip(*boxes, strict=True)) for boxes in build.boxes_by_grid)
        return _per_grid(build, "disjoint group {}", groups_by_grid)


class Region(UnitKind, keyword="region"):
    """One unit of your own.

    rule:   region: r1c1 r1c4 r2c5
    passes: 1 . . 2
    fails:  1 . . 1
    """

    is_the_same_anywhere = True
    lists_rules = True
    noun = "a region"
    look = marked("region", Mark("tint", _TINT_BLUE))
    argument = "cells"

    cells: DifferentCells

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        name = ("region at ", self.cells[0])
        yield name, self.cells


class Regions(UnitKind, keyword="regions"):
    """A map of the whole board with one label per cell, packed or with spaces between. `.` is in no region.

    rule:   regions: |
              AABB.....
              .........
              .........
              .........
              .........
              .........
              .........
              .........
              .........
    passes: 1 2 1 2
    fails:  1 1 2 3
    """

    aliases = ("jigsaw",)
    noun = Region.noun
    look = Region.look
    argument = "map"
    box_rank = 1

    map: Annotated[Any, PlainValidator(map_rows), WithJsonSchema(one_or_list(one_or_list(WORD)))]

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        for label, cells in read_map(build.geometry, self.map).items():
            yield (f"region {label}",), cells

    def outline(self, rules: Sequence[Rule]) -> str:
        characters = set("".join(word for row in self.map for word in row))
        if characters <= {NO_REGION, DIVIDER}:
            return "the map puts no cell in a region"
        return super().outline(rules)

    def boxes(self, build: Builder) -> BoxesByGrid:
        """Return, for each grid, the regions that have any cell in it."""
        geometry = build.geometry
        regions = list(read_map(geometry, self.map).values())
        if len(geometry.grids) == 1:
            return [regions]
        build.budget.charge_expansion(len(geometry.grids) * len(geometry.cells))
        regions_by_grid = []
        for top, left in geometry.grids:
            grid_cells = set(block(top, left, geometry.size))
            regions_by_grid.append([region for region in regions if not grid_cells.isdisjoint(region)])
        return regions_by_grid
