"""Draws a board as text. Conflicts are in brackets, so they show without colour."""

from collections.abc import Collection, Sequence

from ..boards.notation import Notation
from ..grid.geometry import Cell, Geometry, Group

_IN_NO_BOX = -1  # as a box's number
# Each word has a space or a bracket at each side.
_PADDING = 2


def text_width(text: str) -> int:
    """Return how many columns of a terminal some text takes."""
    if text.isascii():
        return len(text)  # without the time that importing rich takes
    from rich.cells import cell_len

    return cell_len(text)


def draw_board(notation: Notation, boxes: Sequence[Group], codes: bytes, marked: Collection[Cell]) -> str:
    """Return a board's symbols in a grid, with borders round the boxes and brackets round marked cells."""
    blank = notation.alphabet.blank if notation.alphabet.blanks else "."
    return draw_words(notation.geometry, boxes, notation.spell(codes, blank), marked)


def draw_words(
    geometry: Geometry, boxes: Sequence[Group], words: Sequence[str], marked: Collection[Cell]
) -> str:
    """Return a grid like that of `draw_board`, with any word for each cell, given in reading order."""
    height, width = geometry.shape
    word_at = dict.fromkeys(geometry.holes, "#")
    word_at.update(zip(geometry.cells, words, strict=True))
    widest = max(map(text_width, set(words)))
    borders = _Borders(geometry, boxes)

    def padded_word(cell: Cell) -> str:
        word = word_at.get(cell, "")
        indent = " " * (widest - text_width(word))
        return f"{indent}[{word}]" if cell in marked else f"{indent} {word} "

    # The board's bottom and right borders are above and left of the row and column that are just past it.
    columns = range(width + 1)
    lines = []
    for row in range(height):
        lines += borders.lines_above(row, widest + _PADDING)
        parts = [borders.wall(row, column) + padded_word(Cell(row, column)) for column in columns]
        lines.append("".join(parts))
    lines += borders.lines_above(height, widest + _PADDING)
    return "\n".join(line.rstrip() for line in lines)


class _Borders:
    """The characters that go round a board and its boxes. They take room only in lines that have some."""

    def __init__(self, geometry: Geometry, boxes: Sequence[Group]) -> None:
        height, width = geometry.shape
        self._columns = range(width + 1)
        # A position that is off the board is not in this at all.
        self._box_at: dict[tuple[int, int], int] = dict.fromkeys(
            (*geometry.cells, *geometry.holes), _IN_NO_BOX
        )
        for box_number, box in enumerate(boxes):
            for cell in box:
                self._box_at[cell] = box_number
        self._walled_columns = set()
        for column in self._columns:
            if any(self._is_left_of(row, column) for row in range(height)):
                self._walled_columns.add(column)

    def wall(self, row: int, column: int) -> str:
        """Return what is written to the left of a cell."""
        if column not in self._walled_columns:
            return ""
        return "|" if self._is_left_of(row, column) else " "

    def lines_above(self, row: int, cell_width: int) -> list[str]:
        """Return the line that is written above a row, or no line if there is no border there."""
        if not any(self._is_above(row, column) for column in self._columns):
            return []
        line = ""
        for column in self._columns:
            stroke = "-" if self._is_above(row, column) else " "
            line += self._joint(row, column) + stroke * cell_width
        return [line]

    def _joint(self, row: int, column: int) -> str:
        """Return what is written at a cell's top left corner."""
        if column not in self._walled_columns:
            return ""
        runs_across = self._is_above(row, column) or self._is_above(row, column - 1)
        runs_down = self._is_left_of(row, column) or self._is_left_of(row - 1, column)
        if runs_across and runs_down:
            return "+"
        if runs_across:
            return "-"
        return "|" if runs_down else " "

    def _is_above(self, row: int, column: int) -> bool:
        """Return whether a border runs above a cell."""
        return self._box_at.get((row, column)) != self._box_at.get((row - 1, column))

    def _is_left_of(self, row: int, column: int) -> bool:
        """Return whether a border runs to the left of a cell."""
        return self._box_at.get((row, column)) != self._box_at.get((row, column - 1))
