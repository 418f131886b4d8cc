"""Units: groups of cells in which no symbol repeats."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from ..grid.geometry import Cell, Group, Shape, block, parse_shape, squarest
from ..grid.places import Direction, Phrase, grid_numbers, lines_of, of_grid
from ..lowering.builder import Builder
from ..lowering.fields import WORD, DifferentCells, one_or_list, read_choice, read_text
from ..lowering.kind import UnitKind
from ..lowering.looks import Mark, marked
from ..lowering.maps import map_rows, read_map
from ..report import Rule


def _per_grid(build: Builder, noun: str, grids: Iterable[Sequence[Group]]) -> Iterator[tuple[Phrase, Group]]:
    """Number each grid's groups: `box 3`, or `box 3 of grid 2`."""
    geometry = build.geometry
    _charge_for_every_grid(build)
    for grid, groups in zip(grid_numbers(geometry), grids, strict=True):
        for number, cells in enumerate(groups, 1):
            yield (noun.format(number) + of_grid(grid),), geometry.less_holes(cells)


def _lines(build: Builder, direction: Direction) -> Iterator[tuple[Phrase, Group]]:
    _charge_for_every_grid(build)
    for line, cells in lines_of(build.geometry, direction):
        yield (line,), cells


def _charge_for_every_grid(build: Builder) -> None:
    height, width = build.geometry.size
    build.budget.charge_expansion(len(build.geometry.grids) * height * width)


def _side(build: Builder) -> int:
    height, width = build.geometry.size
    if height != width:
        raise ValueError(f"this needs a square grid, not {height}x{width}")
    return height


def _diagonal(build: Builder, which: str) -> Iterator[tuple[Phrase, Group]]:
    side = _side(build)
    columns = range(side) if which == "main" else range(side - 1, -1, -1)
    grids = (
        [tuple(Cell(top + row, left + column) for row, column in enumerate(columns))]
        for top, left in build.geometry.grids
    )
    return _per_grid(build, f"the {which} diagonal", grids)


class Rows(UnitKind, keyword="rows"):
    """Each row.

    rule:   rows
    passes: 1 2 3
    fails:  1 2 1
    """

    look = marked()

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return _lines(build, "row")


class Columns(UnitKind, keyword="columns"):
    """Each column.

    rule:   columns
    passes: 1 / 2
    fails:  1 / 1
    """

    aliases = ("cols",)
    look = marked()

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return _lines(build, "column")


class Boxes(UnitKind, keyword="boxes"):
    """Boxes that tile the grid, given as rows by columns: `boxes: 3x2`.

    The default is the squarest shape that is no taller than wide and has as many cells as the longer side
    of the grid: `2x3` at size 6, `3x4` at size 12.

    rule:   boxes
    passes: 1 . / . 2
    fails:  1 . / . 1
    """

    argument = "shape"
    box_rank = 0

    shape: Annotated[Shape | None, PlainValidator(parse_shape), WithJsonSchema({"type": "string"})] = None

    def boxes(self, build: Builder) -> Sequence[Sequence[Group]]:
        height, width = size = build.geometry.size
        shape = self.shape or squarest(max(size))
        if not self.shape and shape[0] == 1 < shape[1]:
            raise ValueError(
                f"a size of {max(size)} is prime, so it has no boxes; use `regions`, or leave them out"
            )
        if height % shape[0] or width % shape[1]:
            raise ValueError(f"{shape[0]}x{shape[1]} boxes do not tile a {height}x{width} grid")
        return build.cached((Boxes, shape), lambda: list(build.geometry.tiles(shape)))

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return _per_grid(build, "box {}", self.boxes(build))

    def meaning(self, rules: Sequence[Rule]) -> str:
        if not rules:
            return super().meaning(rules)
        rows, columns = map(set, zip(*rules[0].cells, strict=True))
        return f"{super().meaning(rules)}, {len(rows)}x{len(columns)}"


class Diagonals(UnitKind, keyword="diagonals"):
    """Both long diagonals.

    rule:   diagonals
    passes: 1 . / . 2
    fails:  1 . / . 1
    """

    look = marked(Mark("diagonal", "#58b6e8", 0.045))

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return *_diagonal(build, "main"), *_diagonal(build, "anti")


class Diagonal(UnitKind, keyword="diagonal"):
    """One long diagonal: `main` runs from the top left, `anti` from the top right.

    rule:   diagonal: main
    passes: 1 . / . 2
    fails:  1 . / . 1
    """

    look = Diagonals.look
    argument = "which"

    which: Annotated[
        str,
        PlainValidator(lambda word: read_choice(read_text(word), ("main", "anti"))),
        WithJsonSchema({"enum": ["main", "anti"]}),
    ]

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return _diagonal(build, self.which)


class Windows(UnitKind, keyword="windows"):
    """Windoku's extra boxes, one cell in from the edge and one apart. The size must be a square number.

    rule:   windows
    passes: 1 . . / . 1 . / . . 2
    fails:  . . . / . 1 . / . . 1
    """

    look = marked(Mark("tint", "#9db0cf", fill="#dfeafb"))

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        side = _side(build)
        box = isqrt(side)
        if box * box != side or box < 2:
            raise ValueError(f"windows need a size that is a square number, such as 9 or 16, not {side}")
        starts = range(1, side - box, box + 1)
        grids = (
            [block(top + row, left + column, (box, box)) for row in starts for column in starts]
            for top, left in build.geometry.grids
        )
        return _per_grid(build, "window {}", grids)


class DisjointGroups(UnitKind, keyword="disjoint_groups"):
    """The cells at the same place in each box.

    rule:   disjoint_groups
    passes: 1 . . . 1
    fails:  1 . . 1 .
    """

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        if len(set(map(len, build.require_boxes()))) > 1:
            raise ValueError("disjoint groups need boxes that are all of one size")
        grids = (list(zip(*boxes, strict=True)) for boxes in build.boxes_by_grid)
        return _per_grid(build, "disjoint group {}", grids)


class Region(UnitKind, keyword="region"):
    """One unit of your own.

    rule:   region: r1c1 r1c4 r2c5
    passes: 1 . . 2
    fails:  1 . . 1
    """

    lists_rules = True
    look = marked(Mark("tint", "#9db0cf"))
    argument = "cells"

    cells: DifferentCells

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return [(("region at ", self.cells[0]), self.cells)]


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
    look = Region.look
    argument = "map"
    box_rank = 1

    map: Annotated[Any, PlainValidator(map_rows), WithJsonSchema(one_or_list(one_or_list(WORD)))]

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        return [((f"region {label}",), cells) for label, cells in read_map(build.geometry, self.map).items()]

    def meaning(self, rules: Sequence[Rule]) -> str:
        is_empty = {char for row in self.map for label in row for char in label} <= {".", "|"}
        return "the map puts no cell in a region" if is_empty else super().meaning(rules)

    def boxes(self, build: Builder) -> Sequence[Sequence[Group]]:
        regions = [cells for _, cells in self.groups(build)]
        if len(build.geometry.grids) == 1:
            return [regions]
        build.budget.charge_expansion(len(build.geometry.grids) * len(build.geometry.cells))
        grids = (set(block(*corner, build.geometry.size)) for corner in build.geometry.grids)
        return [[cells for cells in regions if not grid.isdisjoint(cells)] for grid in grids]
