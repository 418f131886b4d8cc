"""Finds the grid on SudokuPad's canvas, which may have a margin for clues, and finds the grid's digits."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from ...grid.geometry import Cell, block

_DIGIT = re.compile("[0-9]{1,2}")

# What the setter's solution has for each cell of the canvas.
Words = Mapping[Cell, str]


class Frame(NamedTuple):
    """The part of the canvas that is the grid."""

    top: int
    left: int
    height: int
    width: int

    def cells(self) -> Sequence[Cell]:
        """Return its cells in reading order, as the canvas numbers them."""
        return block(self.top, self.left, (self.height, self.width))

    def holds(self, cells: Iterable[Cell]) -> bool:
        """Return whether all of some cells of the canvas are in it."""
        return all(0 <= row < self.height and 0 <= column < self.width for row, column in self.moved(cells))

    def moved(self, cells: Iterable[Cell]) -> list[Cell]:
        """Return cells of the canvas as the grid numbers them."""
        return [Cell(row - self.top, column - self.left) for row, column in cells]


def find_frame(canvas: Frame, regions: Sequence[Sequence[Cell]], solution: Words) -> Frame:
    """Return the square that N regions of N cells tile or, with no regions, that a solution fills.

    The grid is the whole canvas if there is no such square, or if what lies round it is more than a margin.
    """
    square = _tiled_square(canvas, regions) if regions else _filled_square(solution)
    if square is None or 2 * square.width <= max(canvas.height, canvas.width):
        return canvas
    # A solution has one filler for all the cells that are not to be solved.
    fillers = {word for cell, word in solution.items() if not square.holds([cell])}
    return square if len(fillers) <= 1 else canvas


def _tiled_square(canvas: Frame, regions: Sequence[Sequence[Cell]]) -> Frame | None:
    for side, count in Counter(map(len, regions)).items():
        tiled = [cell for region in regions if len(region) == side for cell in region]
        if count == side > 1 and canvas.holds(tiled) and (square := _square_of(tiled)):
            return square
    return None


def _filled_square(solution: Words) -> Frame | None:
    filled = {cell: word for cell, word in solution.items() if word.isdecimal()}
    square = _square_of(filled)
    return square if square and _is_balanced(filled.values(), square.width) else None


def _square_of(cells: Collection[Cell]) -> Frame | None:
    """Return the square that some cells fill exactly, if they do."""
    if not cells:
        return None
    first, last = min(cells), max(cells)
    side = last.row - first.row + 1
    square = Frame(first.row, first.column, side, side)
    return square if len(cells) == side * side and set(cells) == set(square.cells()) else None


def _is_balanced(words: Iterable[str | int], digit_count: int) -> bool:
    """Return whether there are that many different words, each as often as any other."""
    counts = Counter(words)
    return len(counts) == digit_count and len(set(counts.values())) == 1


def find_digits(
    solution: Sequence[str], givens: Set[int], unit_size: int, doubts: list[str]
) -> Sequence[int]:
    """Return the digits of a grid whose largest unit has that many cells. The format does not say them."""
    numbers = [int(word) for word in solution if _DIGIT.fullmatch(word)]
    used = set(numbers)
    has_blanks = len(numbers) < len(solution)
    if not has_blanks and _is_balanced(numbers, unit_size) and givens <= used:
        return sorted(used)

    # A 0 in a solution is a blank, unless something shows that it is not.
    counts_from_0 = 0 in givens or (0 in used and has_blanks and unit_size not in used)
    lowest = 0 if counts_from_0 else 1
    digits = range(lowest, max([lowest + unit_size - 1, *used]) + 1)
    if digits != range(1, unit_size + 1):
        doubts.append(f"the digits are not stated, and are taken to be {digits[0]} to {digits[-1]}")
    return digits
