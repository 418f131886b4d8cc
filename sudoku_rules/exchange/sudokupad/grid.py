"""Finds the grid on SudokuPad's canvas, which may have a margin for clues, and finds the grid's digits."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ... import limits
from ...grid.geometry import Cell, block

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

    Without such a square, the grid is the whole canvas.
    """
    if _is_even(solution.values(), canvas.width) and all(map(str.isdecimal, solution.values())):
        return canvas  # which is filled as a grid is, whatever its regions are
    for side, count in Counter(map(len, regions)).items():
        tiled = [cell for region in regions if len(region) == side for cell in region]
        if count == side > 1 and canvas.holds(tiled) and (square := _square_of(tiled)):
            return square
    filled = {cell: word for cell, word in solution.items() if word.isdecimal()}
    if not regions and (square := _square_of(filled)) and _is_even(filled.values(), square.width):
        return square
    return canvas


def _square_of(cells: Collection[Cell]) -> Frame | None:
    """Return the square that some cells fill exactly, if they do."""
    if not cells:
        return None
    first, last = min(cells), max(cells)
    side = last.row - first.row + 1
    square = Frame(first.row, first.column, side, side)
    return square if len(cells) == side * side and set(cells) == set(square.cells()) else None


def _is_even(words: Iterable[str], digit_count: int) -> bool:
    """Return whether there are that many different words, each as often as any other."""
    counts = Counter(words)
    return len(counts) == digit_count and len(set(counts.values())) == 1


def find_digits(solution: Sequence[str], digit_count: int, doubts: list[str]) -> Sequence[int]:
    """Return the digits of a grid whose largest unit has that many cells. The format does not say them."""
    usual = range(1, digit_count + 1)
    if not solution or not all(
        word.isdecimal() and len(word) <= len(str(limits.SYMBOLS)) for word in solution
    ):
        return usual
    used = sorted(set(map(int, solution)))
    if _is_even(solution, digit_count) and len(used) == digit_count:
        return used
    if used[-1] <= digit_count or used[-1] >= limits.SYMBOLS:
        return usual  # and any 0 is a blank
    lowest = min(used[0], 1)
    doubts.append(f"the digits are taken to be {lowest} to {used[-1]}, since the solution has those")
    return range(lowest, used[-1] + 1)
