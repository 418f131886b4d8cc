"""The board of a SudokuMaker puzzle, and the ways in which it numbers its cells, edges and corners."""

from collections.abc import Collection

from ... import limits
from ...errors import quote
from ...grid.geometry import Cell, block
from ..importing import JsonObject, as_list, as_number, as_object, as_side, list_under

# The types of constraint that the readers of other types look for.
REGIONS = 1
DIFFERENCE_DOTS = 200
RATIO_DOTS = 201

_DEFAULT_SIDE = 9
_DEFAULT_HIGHEST_DIGIT = 9  # of a custom board, whatever its size


def objects_under(
    parent: JsonObject, key: str, known_keys: Collection[str] | None = None
) -> list[JsonObject]:
    """Return the list of objects under a key. Given `known_keys`, refuse an object that has any other."""
    return [as_object(item, f"`{key}`", known_keys) for item in list_under(parent, key)]


class MakerPuzzle:
    """A SudokuMaker puzzle that is being read: its size, digits and constraints, and the doubts so far."""

    def __init__(self, data: JsonObject) -> None:
        self.data = data
        self.doubts: list[str] = []

        if data.get("type") not in (None, "sudoku", "custom"):
            raise ValueError(f"a puzzle of type {quote(data['type'])} cannot be checked here")
        # A sudoku is square, and implies its rows and columns. A custom board implies nothing.
        self.is_sudoku = data.get("type") != "custom"
        if self.is_sudoku:
            self.height = self.width = _read_side(data)
            self.digits = _read_digits(data, default_highest=self.width)
        else:
            self.height = as_side(data.get("height", _DEFAULT_SIDE))
            self.width = as_side(data.get("width", _DEFAULT_SIDE))
            self.digits = _read_digits(data, default_highest=_DEFAULT_HIGHEST_DIGIT)

        constraints = objects_under(data, "constraints")
        self.enabled_constraints = [
            constraint for constraint in constraints if not constraint.get("disabled")
        ]
        for constraint in self.enabled_constraints:
            as_number(constraint.get("type"), "a constraint's `type`")
        # The others are only drawn.
        self.enforced_constraints = [
            constraint for constraint in self.enabled_constraints if not constraint.get("solverIgnored")
        ]

    def cell(self, cell_number: int) -> Cell:
        """Return the cell at a position in reading order."""
        row, column = divmod(cell_number, self.width)
        return Cell(row, column)

    def cells(self, cell_numbers: object) -> list[Cell]:
        """Return the cells of a list of their numbers."""
        return [self.cell(as_number(number, "a cell")) for number in as_list(cell_numbers, "cells")]

    def lines(self, parent: JsonObject, key: str = "lines") -> list[list[Cell]]:
        """Return the lists of cells under a key, less any that are empty."""
        lines = [self.cells(cell_numbers) for cell_numbers in list_under(parent, key)]
        return [line for line in lines if line]

    def cells_at_edge(self, clue: JsonObject) -> list[Cell]:
        """Return the two cells beside a clue's `edge`.

        The edges are numbered row by row: first the one left of each cell, then the one below each.
        """
        edge = as_number(clue.get("edge"), "an `edge`")
        row, edge_in_row = divmod(edge, 2 * self.width)
        if edge_in_row < self.width:
            column = edge_in_row
            return [Cell(row, column - 1), Cell(row, column)]
        column = edge_in_row - self.width
        return [Cell(row, column), Cell(row + 1, column)]

    def cells_at_corner(self, clue: JsonObject) -> list[Cell]:
        """Return the cells that meet at a clue's `corner`. The corners are numbered in reading order."""
        corner = as_number(clue.get("corner"), "a `corner`")
        row, column = divmod(corner, self.width + 1)
        around = block(row - 1, column - 1, (2, 2))
        return [cell for cell in around if 0 <= cell.row < self.height and 0 <= cell.column < self.width]

    def outer_cell(self, clue: JsonObject) -> Cell:
        """Return where a clue beside the board stands. Its number counts a margin of one cell all round."""
        number = as_number(clue.get("outerCell"), "an `outerCell`")
        row, column = divmod(number, self.width + 2)
        return Cell(row - 1, column - 1)

    def digit_groups(self, constraint: JsonObject) -> list[tuple[int, ...]]:
        """Return the digits in each of a constraint's `groups`. A group has bit d set for digit d."""
        groups = []
        for written in list_under(constraint, "groups"):
            bits = as_number(written, "a group")
            groups.append(tuple(digit for digit in self.digits if (bits >> digit) & 1))
        return groups


def _read_side(data: JsonObject) -> int:
    sides = {as_side(data[key]) for key in ("size", "width", "height") if key in data}
    if len(sides) > 1:
        raise ValueError("a sudoku whose `size`, `width` and `height` differ cannot be checked here")
    return sides.pop() if sides else _DEFAULT_SIDE


def _read_digits(data: JsonObject, default_highest: int) -> range:
    lowest = as_number(data.get("minDigit", 1), "`minDigit`")
    highest = as_number(data.get("maxDigit", default_highest), "`maxDigit`")
    digit_count = highest - lowest + 1
    if lowest < 0 or not 1 <= digit_count <= limits.SYMBOLS:
        raise ValueError(f"the digits {lowest} to {highest} are not 1 to {limits.SYMBOLS} whole numbers")
    return range(lowest, highest + 1)
