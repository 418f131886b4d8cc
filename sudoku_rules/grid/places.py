"""How a message names the parts of a board: by their numbers, or by the headings that a grid came with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..errors import MOST_LISTED, listed
from .geometry import Cell, Geometry, Group

Direction = Literal["row", "column"]


class GridLine(NamedTuple):
    """A row or a column of one grid."""

    direction: Direction
    number: int  # within its grid, from 1
    grid: int | None  # from 1, or None if the board has only one
    position: int  # on the whole board, from 0

    def __str__(self) -> str:
        return f"{self.direction} {self.number}{of_grid(self.grid)}"


class GroupName(NamedTuple):
    """What one of a rule file's `groups` is called, such as `area A` or `group 1`."""

    noun: str
    label: str

    def __str__(self) -> str:
        return f"{self.noun} {self.label}"


# Words whose cells and lines are still data, such as ("cage at ", Cell(0, 0)). `Places.phrase` words them.
Phrase = tuple[str | Cell | GridLine, ...]


class Places:
    """Names cells and lines by their numbers: `r1c2` and `row 1`."""

    def cell(self, cell: Cell) -> str:
        """Return the name of a cell."""
        return str(cell)

    def line(self, line: GridLine) -> str:
        """Return the name of a row or a column."""
        return str(line)

    def cells(self, cells: Iterable[Cell], most: int = MOST_LISTED) -> str:
        """Return the names of the cells as a list in words, cut short if there are more than `most`."""
        return listed(map(self.cell, cells), most=most)

    def phrase(self, phrase: Phrase) -> str:
        """Return the words of a phrase, with its cells and lines named."""
        words = ""
        for part in phrase:
            if isinstance(part, str):
                words += part
            elif isinstance(part, Cell):
                words += self.cell(part)
            else:
                words += self.line(part)
        return words


NUMBERED = Places()


@dataclass(frozen=True)
class Headings(Places):
    """Names cells and lines by a grid's headings: `Ana, Tuesday` and `the row of Ana`.

    A place that has no heading keeps its number.
    """

    rows: tuple[str, ...]
    columns: tuple[str, ...]

    def cell(self, cell: Cell) -> str:
        if cell.row >= len(self.rows) or cell.column >= len(self.columns):
            return str(cell)
        return f"{self.rows[cell.row]}, {self.columns[cell.column]}"

    def line(self, line: GridLine) -> str:
        headings = self.rows if line.direction == "row" else self.columns
        if line.position >= len(headings):
            return str(line)
        name = f"the {line.direction} of {headings[line.position]}"
        return name if line.grid is None else f"{name} in grid {line.grid}"


def grid_numbers(geometry: Geometry) -> list[int | None]:
    """Return the number by which each grid is named. A lone grid needs none."""
    if len(geometry.grids) == 1:
        return [None]
    return list(range(1, len(geometry.grids) + 1))


def of_grid(grid: int | None) -> str:
    """Return the words that follow the name of something in that grid."""
    return "" if grid is None else f" of grid {grid}"


def lines_of(geometry: Geometry, direction: Direction) -> Iterator[tuple[GridLine, Group]]:
    """Yield the rows or the columns of each grid in turn, with their cells. A line of holes has no cells."""
    height, width = geometry.size
    line_shape = (1, width) if direction == "row" else (height, 1)
    lines_by_grid = geometry.tiles(line_shape)
    for grid, (top, left), lines in zip(grid_numbers(geometry), geometry.grids, lines_by_grid, strict=True):
        first_position = top if direction == "row" else left
        for index, cells in enumerate(lines):
            line = GridLine(direction, number=index + 1, grid=grid, position=first_position + index)
            yield line, cells
