"""A painter that keeps each shape in SudokuPad's terms, where another would write SVG."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...engine.model import Model
from ...grid.geometry import Cell, Group
from ...lowering.looks import INK, PAPER
from ...render.canvas import Depth, Point
from ...render.painter import Painter

_UNITS_PER_CELL = 64  # of a line's thickness and a font's size; all other lengths are in cells
_DECIMALS = 3  # finer than a screen shows, and short in a link
_HALF_A_CHARACTER = 0.3  # its width, as a share of the font's size


def as_pairs(cells: Iterable[Cell]) -> list[list[int]]:
    """Return cells as SudokuPad writes them: [row, column]."""
    return [[cell.row, cell.column] for cell in cells]


def _as_pair(point: Point) -> list[float]:
    """Return a point as SudokuPad writes it, which is down before across."""
    x, y = point
    return [round(y, _DECIMALS), round(x, _DECIMALS)]


class PadPainter(Painter):
    """Collects in `shapes` what is painted, under the keys that SudokuPad's format has for it."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.geometry)
        self.native_cages: list[Group] = []  # those that SudokuPad draws and checks by itself
        self._killer_cages = {rule.cells for rule in model.rules if rule.kind == "cage"}
        self.shapes: dict[str, list[Any]] = {"lines": [], "underlays": [], "overlays": [], "cages": []}

    def path(
        self,
        depth: Depth,
        strokes: Iterator[Sequence[Point]] | Sequence[Sequence[Point]],
        colour: str,
        width: float,
        dashes: str | None = None,
        fill: str = "none",
    ) -> None:
        thickness = round(width * _UNITS_PER_CELL, 1)
        for points in strokes:
            if len(points) == 1:
                points = [points[0], points[0]]  # a dot is a line of no length
            line = {"wayPoints": list(map(_as_pair, points)), "color": colour, "thickness": thickness}
            if fill != "none":
                line["fill"] = fill
            self.shapes["lines"].append(line)

    def circle(self, depth: Depth, at: Point, radius: float, fill: str, stroke: str | None = None) -> None:
        shape = _rectangle(at, 2 * radius, 2 * radius, fill)
        shape["rounded"] = True
        if stroke:
            shape["borderColor"] = stroke
        self._lay(depth, shape)

    def box(
        self, depth: Depth, at: Point, across: float, down: float, fill: str, role: str | None = None
    ) -> None:
        self._lay(depth, _rectangle(at, across, down, fill))

    def text(
        self,
        depth: Depth,
        at: Point,
        words: str,
        size: float,
        colour: str = INK,
        *,
        is_centred: bool = True,
        is_bold: bool = False,
    ) -> None:
        x, y = at
        if not is_centred:
            x += _HALF_A_CHARACTER * size * len(words)  # SudokuPad places all text by its middle
        shape = {
            "center": _as_pair((x, y)),
            "width": size,
            "height": size,
            "text": words,
            "fontSize": round(size * _UNITS_PER_CELL),
            "color": colour,
        }
        self.shapes["overlays"].append(shape)

    def cage(self, cells: Group, label: str, colour: str = INK, dashes: str | None = "3 3.5") -> None:
        # Any other cage is only drawn, as SudokuPad would take its label for a sum.
        is_a_sum = not label or label.removeprefix("-").isdigit()
        if dashes and is_a_sum and cells in self._killer_cages:
            self.native_cages.append(cells)
            self.shapes["cages"].append({"cells": as_pairs(cells), "value": label, "unique": True})
        else:
            super().cage(cells, label, colour, dashes)

    def hidden_unit(self, cells: Iterable[Cell]) -> None:
        """Add a cage that is not drawn, but in which SudokuPad shows a repeat as a mistake."""
        self.shapes["cages"].append({"cells": as_pairs(cells), "unique": True, "hidden": True})

    def _lay(self, depth: Depth, shape: dict[str, Any]) -> None:
        """Put a rectangle or a circle under the grid's lines, or over them."""
        # Bare paper only clears the way for a mark, and as an overlay it would hide one that is a line.
        is_bare_paper = shape["backgroundColor"] == PAPER and "borderColor" not in shape
        if depth < Depth.GRID or is_bare_paper:
            self.shapes["underlays"].append(shape)
        else:
            self.shapes["overlays"].append(shape)


def _rectangle(middle: Point, width: float, height: float, fill: str) -> dict[str, Any]:
    return {
        "center": _as_pair(middle),
        "width": round(width, _DECIMALS),
        "height": round(height, _DECIMALS),
        "backgroundColor": fill,
    }
