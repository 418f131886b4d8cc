"""A canvas that knows the board, and keeps marks from covering one another."""

import math
from collections import Counter
from collections.abc import Sequence

from ..grid.geometry import Cell, Geometry, Group
from ..lowering.looks import GREY, INK, PAPER
from .canvas import Canvas, Layer, Point, centre, middle, outline, toward


class Painter(Canvas):
    def __init__(self, geometry: Geometry) -> None:
        super().__init__(geometry.shape[1], geometry.shape[0])
        self.geometry = geometry
        self._taken: Counter[object] = Counter()

    def turn_at(self, place: object) -> int:
        """How many marks are at that place already, so that the next can step aside."""
        self._taken[place] += 1
        return self._taken[place] - 1

    def line(self, cells: Sequence[Cell], colour: str, width: float) -> None:
        self.path(Layer.LINES, [list(map(centre, cells))], colour, width)

    def shade(self, cells: Group, colour: str) -> None:
        for cell in cells:
            self.box(Layer.SHADING, centre(cell), 1, 1, colour)

    def cage(self, cells: Group, label: str, colour: str = INK, dashes: str | None = "3 3.5") -> None:
        depth = min(max(self.turn_at(("cage", cell)) for cell in cells), 3)
        self.path(Layer.MARKS, outline(cells, 0.08 + 0.06 * depth), colour, 0.022 if dashes else 0.04, dashes)
        if label:
            self.label(min(cells), label, colour)

    def label(self, cell: Cell, words: str, colour: str = INK) -> None:
        """In a cell's top left corner."""
        at = cell.column + 0.07, cell.row + 0.17 + 0.24 * (self.turn_at(("label", cell)) % 4)
        self.box(Layer.MARKS, (at[0] + 0.07 * len(words), at[1]), 0.14 * len(words) + 0.04, 0.23, PAPER)
        self.text(Layer.MARKS, at, words, 0.24, colour, is_centred=False)

    def arrowhead(self, layer: Layer, start: Point, tip: Point, colour: str, size: float) -> None:
        barbs = [toward(tip, start, size, 0.6), tip, toward(tip, start, size, -0.6)]
        self.path(layer, [barbs], colour, size / 5)

    def edge(self, cells: Group) -> Point:
        """The place for a mark between two cells. Cells that do not touch are joined by a thread."""
        if len(cells) == 2 and math.dist(*cells) > 1:
            self.line(cells, GREY, 0.03)
        at = middle(cells)
        return toward(at, centre(cells[0]), 0.28 * (self.turn_at(at) % 2), math.pi / 2)
