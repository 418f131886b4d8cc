"""Cells, and where they lie on a board."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from ..errors import quote
from .flood import flood


class Cell(NamedTuple):
    """A position, counted from 0 so that it indexes a list of rows. It prints from 1: `r1c1`."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.column + 1}"


Group = tuple[Cell, ...]
Shape = tuple[int, int]

# Forward steps only, so that each pair of cells comes once and in reading order.
STEPS = {
    "orthogonal": ((0, 1), (1, 0)),
    "diagonal": ((1, -1), (1, 1)),
    "king": ((0, 1), (1, -1), (1, 0), (1, 1)),
    "knight": ((1, -2), (1, 2), (2, -1), (2, 1)),
}

_CELL = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})", re.IGNORECASE)
_SHAPE = re.compile(r"([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})", re.IGNORECASE)


def parse_cell(text: str) -> Cell:
    if not (match := _CELL.fullmatch(text)):
        raise ValueError(f"{quote(text)} is not a cell; write r1c1, or r1c1:r3c3 for a rectangle")
    return Cell(int(match[1]) - 1, int(match[2]) - 1)


def parse_shape(text: object) -> Shape:
    match = _SHAPE.fullmatch(text) if isinstance(text, str) else None
    if not match or not int(match[1]) or not int(match[2]):
        raise ValueError(f"{quote(text)} is not a shape; write rows by columns, such as 2x3")
    return int(match[1]), int(match[2])


def rectangle(first: Cell, last: Cell) -> Group:
    """The cells between two corners, row by row from the first."""

    def walk(start: int, stop: int) -> range:
        return range(start, stop + 1) if start <= stop else range(start, stop - 1, -1)

    columns = walk(first.column, last.column)
    return tuple(Cell(row, column) for row in walk(first.row, last.row) for column in columns)


def block(top: int, left: int, shape: Shape) -> Group:
    return rectangle(Cell(top, left), Cell(top + shape[0] - 1, left + shape[1] - 1))


def squarest(area: int) -> Shape:
    """The squarest shape of that area that is no taller than wide."""
    height = max(side for side in range(1, isqrt(area) + 1) if area % side == 0)
    return height, area // height


def spell_cells(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


class Geometry:
    """One grid, or several that overlap, less any holes. The cells are numbered in reading order."""

    def __init__(
        self, size: Shape, grids: Sequence[Cell] = (Cell(0, 0),), holes: Iterable[Cell] = ()
    ) -> None:
        self.size = size
        self.grids = tuple(grids)
        self.holes = frozenset(holes)
        self.shape = (max(top for top, _ in grids) + size[0], max(left for _, left in grids) + size[1])
        self.cells: Group = tuple(
            sorted({cell for grid in grids for cell in block(*grid, size)} - self.holes)
        )
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        self.area = self.shape[0] * self.shape[1]
        # The numbers of each row's cells, and each cell's place in the whole rectangle.
        self.rows: list[list[int]] = [[] for _ in range(self.shape[0])]
        for number, cell in enumerate(self.cells):
            self.rows[cell.row].append(number)
        self.places = [row * self.shape[1] + column for row, column in self.cells]

    def require(self, cell: Cell) -> Cell:
        if cell in self.index:
            return cell
        if cell in self.holes:
            raise ValueError(f"{cell} is a hole")
        height, width = self.shape
        if 0 <= cell.row < height and 0 <= cell.column < width:
            raise ValueError(f"{cell} is in none of the grids")
        raise ValueError(f"{cell} is off the {height}x{width} board")

    def less_holes(self, cells: Group) -> Group:
        return tuple(cell for cell in cells if cell not in self.holes) if self.holes else cells

    def span(self, text: str, charge: Callable[[int], None]) -> Group:
        """The cells of `r1c1` or of `r1c1:r3c3`. `charge` is told their number beforehand."""
        corners = list(map(parse_cell, text.split(":", 1)))
        for corner in corners:
            if len(corners) == 1 or corner not in self.holes:
                self.require(corner)
        first, last = corners[0], corners[-1]
        charge((abs(first.row - last.row) + 1) * (abs(first.column - last.column) + 1))
        return tuple(map(self.require, self.less_holes(rectangle(first, last))))

    def around(self, cell: Cell) -> Group:
        """The cells that touch it, corners included."""
        near = block(cell.row - 1, cell.column - 1, (3, 3))
        return tuple(other for other in near if other != cell and other in self.index)

    def pairs(self, move: str) -> Iterator[tuple[Cell, Cell]]:
        cells, index = self.cells, self.index
        for cell in cells:
            for down, right in STEPS[move]:
                # A plain tuple equals its Cell, and is much quicker to make.
                if (other := index.get((cell.row + down, cell.column + right))) is not None:  # type: ignore[call-overload]
                    yield cell, cells[other]

    def neighbours(self, cell: Cell) -> Group:
        row, column = cell
        around = Cell(row - 1, column), Cell(row, column - 1), Cell(row, column + 1), Cell(row + 1, column)
        return tuple(other for other in around if other in self.index)

    def are_rooms(self, groups: Sequence[Group]) -> bool:
        """Whether each is in one piece, and no two overlap."""
        for group in groups:
            unreached = set(group)
            flood(group[0], unreached, self.neighbours)
            if unreached:
                return False
        return len(set().union(*groups)) == sum(map(len, groups))

    def tiles(self, shape: Shape) -> Iterator[list[Group]]:
        """For each grid, the blocks of that shape that tile it. One that is all holes is empty."""
        for top, left in self.grids:
            yield [
                self.less_holes(block(top + row, left + column, shape))
                for row in range(0, self.size[0], shape[0])
                for column in range(0, self.size[1], shape[1])
            ]


def first_step(cells: Sequence[Cell]) -> tuple[int, int]:
    """The way that an outside clue points. A lone cell is a diagonal across its corner."""
    (row, column), *rest = cells
    return (rest[0].row - row, rest[0].column - column) if rest else (1 if row else -1, -1 if column else 1)
