"""Draws a board as text. Conflicts are in brackets, so they show without colour."""

from collections.abc import Collection, Sequence

from ..boards.notation import Notation
from ..grid.geometry import Cell, Geometry, Group


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)  # without the time that importing rich takes
    from rich.cells import cell_len

    return cell_len(text)


def draw_board(notation: Notation, boxes: Sequence[Group], codes: bytes, marked: Collection[Cell]) -> str:
    words = notation.spell(codes, notation.alphabet.blank if notation.alphabet.blanks else ".")
    return draw_words(notation.geometry, boxes, words, marked)


def draw_words(
    geometry: Geometry, boxes: Sequence[Group], texts: Sequence[str], marked: Collection[Cell]
) -> str:
    height, width = geometry.shape
    words = dict(zip(geometry.cells, texts, strict=True))
    widest = max(map(text_width, set(words.values())))
    owner = dict.fromkeys((*geometry.cells, *geometry.holes), -1) | {
        cell: number for number, box in enumerate(boxes) for cell in box
    }

    def parts(row: int, column: int, down: int, right: int) -> bool:
        """Whether a border runs between a cell and the one a step before it."""
        return owner.get(Cell(row, column)) != owner.get(Cell(row - down, column - right))

    def slot(cell: Cell) -> str:
        word = words.get(cell, "#" if cell in geometry.holes else "")
        return " " * (widest - text_width(word)) + (f"[{word}]" if cell in marked else f" {word} ")

    def joint(row: int, column: int) -> str:
        is_across = parts(row, column, 1, 0) or parts(row, column - 1, 1, 0)
        is_down = parts(row, column, 0, 1) or parts(row - 1, column, 0, 1)
        return " -|+"[is_across + 2 * is_down]

    # Borders take room only where some row or column has one.
    walls = {column for column in range(width + 1) if any(parts(row, column, 0, 1) for row in range(height))}
    lines = []
    for row in range(height + 1):
        floor = [parts(row, column, 1, 0) for column in range(width + 1)]
        if any(floor):
            lines.append(
                [joint(row, c) * (c in walls) + " -"[floor[c]] * (widest + 2) for c in range(width + 1)]
            )
        if row < height:
            lines.append(
                [" |"[parts(row, c, 0, 1)] * (c in walls) + slot(Cell(row, c)) for c in range(width + 1)]
            )
    return "\n".join("".join(line).rstrip() for line in lines)
