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
Shape = tuple[int, int]  # a height and a width

# The steps of each move, as (down, right). All go forward, so that each pair of cells comes once and in
# reading order.
STEPS = {
    "orthogonal": ((0, 1), (1, 0)),
    "diagonal": ((1, -1), (1, 1)),
    "king": ((0, 1), (1, -1), (1, 0), (1, 1)),
    "knight": ((1, -2), (1, 2), (2, -1), (2, 1)),
}

_OUTWARD = (-1, 0), (0, 1), (1, 0), (0, -1)

_CELL = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})", re.IGNORECASE)
_SHAPE = re.compile(r"([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})", re.IGNORECASE)


def parse_cell(text: str) -> Cell:
    """Return the cell that a text such as `r1c2` names, whether or not any board has it."""
    match = _CELL.fullmatch(text)
    if not match:
        raise ValueError(f"{quote(text)} is not a cell; write r1c1, or r1c1:r3c3 for a rectangle")
    return Cell(int(match[1]) - 1, int(match[2]) - 1)


def parse_shape(text: object) -> Shape:
    """Return the height and the width that a text such as `2x3` gives."""
    match = _SHAPE.fullmatch(text) if isinstance(text, str) else None
    if match:
        height = int(match[1])
        width = int(match[2])
        if height > 0 and width > 0:
            return height, width
    raise ValueError(f"{quote(text)} is not a shape; write rows by columns, such as 2x3")


def spell_cells(cells: Iterable[Cell]) -> str:
    """Return the cells as a rule file lists them: `r1c1 r1c2`."""
    return " ".join(map(str, cells))


def rectangle(first: Cell, last: Cell) -> Group:
    """Return the cells between two opposite corners, row by row from the first."""
    rows = _from_to(first.row, last.row)
    columns = _from_to(first.column, last.column)
    return tuple(Cell(row, column) for row in rows for column in columns)


def _from_to(first: int, last: int) -> range:
    """Return the numbers from the first to the last, both included, going up or down."""
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def block(top: int, left: int, shape: Shape) -> Group:
    """Return the cells of a rectangle with that top left corner and that shape, in reading order."""
    height, width = shape
    return rectangle(Cell(top, left), Cell(top + height - 1, left + width - 1))


def squarest(area: int) -> Shape:
    """Return the squarest shape of that area that is no taller than wide."""
    height = max(side for side in range(1, isqrt(area) + 1) if area % side == 0)
    return height, area // height


def has_boxes(size: int) -> bool:
    """Return whether a square grid of that size can be tiled by boxes that are no mere rows."""
    height, _ = squarest(size)
    return height > 1


def first_step(cells: Sequence[Cell]) -> tuple[int, int]:
    """Return the way in which an outside clue points along its cells, as (down, right)."""
    first = cells[0]
    if len(cells) > 1:
        second = cells[1]
        return second.row - first.row, second.column - first.column
    # A lone cell is taken to be the shortest diagonal, which cuts across a corner of the board.
    down = -1 if first.row == 0 else 1
    right = 1 if first.column == 0 else -1
    return down, right


class Geometry:
    """The cells of a board: one grid, or several that overlap, less any holes."""

    def __init__(
        self, size: Shape, grids: Sequence[Cell] = (Cell(0, 0),), holes: Iterable[Cell] = ()
    ) -> None:
        self.size = size  # of one grid
        self.grids = tuple(grids)  # the top left corner of each
        self.holes = frozenset(holes)

        grid_height, grid_width = size
        height = max(top for top, _ in grids) + grid_height
        width = max(left for _, left in grids) + grid_width
        self.shape = (height, width)  # of the rectangle round the whole board
        self.area = height * width

        covered: set[Cell] = set()
        for top, left in grids:
            covered.update(block(top, left, size))
        self.cells: Group = tuple(sorted(covered - self.holes))  # in reading order
        self.index = {cell: number for number, cell in enumerate(self.cells)}  # the number of each cell

        self.rows: list[list[int]] = [[] for _ in range(height)]  # the numbers of each row's cells
        for number, cell in enumerate(self.cells):
            self.rows[cell.row].append(number)
        # The position of each cell in the rectangle, if that is read with its holes and gaps.
        self.places = [row * width + column for row, column in self.cells]

    def require(self, cell: Cell) -> Cell:
        """Return the cell if the board has it. Otherwise raise a ValueError that says why not."""
        if cell in self.index:
            return cell
        if cell in self.holes:
            raise ValueError(f"{cell} is a hole")
        height, width = self.shape
        if 0 <= cell.row < height and 0 <= cell.column < width:
            raise ValueError(f"{cell} is in none of the grids")
        raise ValueError(f"{cell} is off the {height}x{width} board")

    def less_holes(self, cells: Group) -> Group:
        """Return those of the cells that are not holes."""
        if not self.holes:
            return cells
        return tuple(cell for cell in cells if cell not in self.holes)

    def span(self, text: str, charge: Callable[[int], None]) -> Group:
        """Return the cells of `r1c1` or of `r1c1:r3c3`. `charge` is told how many, before they are listed."""
        if ":" not in text:
            cell = self.require(parse_cell(text))
            charge(1)
            return (cell,)

        first_text, last_text = text.split(":", maxsplit=1)
        first = parse_cell(first_text)
        last = parse_cell(last_text)
        for corner in (first, last):
            if corner not in self.holes:  # a rectangle skips its holes, even at a corner
                self.require(corner)
        height = abs(first.row - last.row) + 1
        width = abs(first.column - last.column) + 1
        charge(height * width)
        cells = self.less_holes(rectangle(first, last))
        return tuple(map(self.require, cells))

    def neighbours(self, cell: Cell) -> Group:
        """Return the cells that share an edge with a cell, in reading order."""
        row, column = cell
        beside = Cell(row - 1, column), Cell(row, column - 1), Cell(row, column + 1), Cell(row + 1, column)
        return tuple(other for other in beside if other in self.index)

    def around(self, cell: Cell) -> Group:
        """Return the cells that share an edge or a corner with a cell, in reading order."""
        square = block(cell.row - 1, cell.column - 1, (3, 3))
        return tuple(other for other in square if other != cell and other in self.index)

    def rays(self, cell: Cell) -> list[Group]:
        """Return the cells that a cell sees upward, to the right, downward and to the left, up to a hole."""
        rays = []
        for down, right in _OUTWARD:
            ray = []
            seen = Cell(cell.row + down, cell.column + right)
            while seen in self.index:
                ray.append(seen)
                seen = Cell(seen.row + down, seen.column + right)
            rays.append(tuple(ray))
        return rays

    def sight(self, cell: Cell) -> Group:
        """Return the cells of all the rays from a cell."""
        return tuple(seen for ray in self.rays(cell) for seen in ray)

    def pairs(self, move: str) -> Iterator[tuple[Cell, Cell]]:
        """Yield each pair of cells that are one move apart. The move is a key of STEPS."""
        cells = self.cells
        number_of = self.index
        steps = STEPS[move]
        for cell in cells:
            for down, right in steps:
                # A plain tuple equals its Cell, and is much quicker to make.
                target = (cell.row + down, cell.column + right)
                number = number_of.get(target)  # type: ignore[call-overload]
                if number is not None:
                    yield cell, cells[number]

    def cut_off(self, group: Group) -> Cell | None:
        """Return the first cell of a group that is not joined along edges to its start, or None."""
        unreached = set(group)
        flood(group[0], unreached, self.neighbours)
        return min(unreached, default=None)

    def are_rooms(self, groups: Sequence[Group]) -> bool:
        """Return whether each of the groups is in one piece, and no two of them overlap."""
        covered: set[Cell] = set()
        for group in groups:
            if self.cut_off(group):
                return False
            covered.update(group)
        return len(covered) == sum(len(group) for group in groups)

    def tiles(self, shape: Shape) -> Iterator[list[Group]]:
        """Yield, for each grid, the blocks of that shape that tile it. A block of only holes is empty."""
        grid_height, grid_width = self.size
        tile_height, tile_width = shape
        for grid_top, grid_left in self.grids:
            tops = range(grid_top, grid_top + grid_height, tile_height)
            lefts = range(grid_left, grid_left + grid_width, tile_width)
            yield [self.less_holes(block(top, left, shape)) for top in tops for left in lefts]
