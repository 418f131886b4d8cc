"""SVG shapes in board coordinates: a cell is 1 wide, and (0, 0) is the board's top left corner."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from html import escape

from ..errors import printable
from ..grid.geometry import Cell
from ..lowering.looks import INK, PAPER
from .terminal import text_width

Point = tuple[float, float]

SCALE = 48


class Layer(IntEnum):
    SHADING = 0
    LINES = 1
    GRID = 2
    MARKS = 3
    SYMBOLS = 4


def centre(cell: Cell) -> Point:
    return cell.column + 0.5, cell.row + 0.5


def middle(cells: Sequence[Cell]) -> Point:
    xs, ys = zip(*map(centre, cells), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def toward(start: Point, end: Point, distance: float, turn: float = 0.0) -> Point:
    """The point that far from `start` in the direction of `end`, turned by an angle."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0]) + turn
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def outline(cells: Collection[Cell], inset: float) -> Iterator[tuple[Point, Point]]:
    """The edges round a set of cells, moved inward."""
    inside = set(cells)
    for cell in dict.fromkeys(cells):
        x, y = centre(cell)
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (cell.row + dy, cell.column + dx) in inside:
                continue
            ends = []
            for ax, ay in ((dy, -dx), (-dy, dx)):
                goes_on = (cell.row + ay, cell.column + ax) in inside
                turns_in = (cell.row + ay + dy, cell.column + ax + dx) in inside
                reach = 0.5 - inset if not goes_on else 0.5 + inset if turns_in else 0.5
                ends.append((x + dx * (0.5 - inset) + ax * reach, y + dy * (0.5 - inset) + ay * reach))
            yield ends[0], ends[1]


def _pixels(length: float) -> str:
    return f"{length * SCALE:.1f}".removesuffix(".0")


def _attribute(name: str, value: str | float) -> str:
    written = escape(value) if isinstance(value, str) else _pixels(value)
    return f' {name.rstrip("_").replace("_", "-")}="{written}"'


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.layers: dict[Layer, list[str]] = defaultdict(list)
        self.left, self.top, self.right, self.bottom = 0.0, 0.0, width, height

    def _add(self, layer: Layer, tag: str, content: str = "", **attributes: str | float | None) -> None:
        """Numbers are lengths in cells."""
        written = "".join(_attribute(name, value) for name, value in attributes.items() if value is not None)
        self.layers[layer].append(f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>")

    def _cover(self, x: float, y: float, across: float = 0.0, down: float = 0.0) -> None:
        self.left, self.right = min(self.left, x - across), max(self.right, x + across)
        self.top, self.bottom = min(self.top, y - down), max(self.bottom, y + down)

    def path(
        self,
        layer: Layer,
        strokes: Iterator[Sequence[Point]] | Sequence[Sequence[Point]],
        colour: str,
        width: float,
        dashes: str | None = None,
        fill: str = "none",
    ) -> None:
        data = ""
        for points in strokes:
            # A stroke of one point is a dot.
            data += "M" + "L".join(
                f"{_pixels(x)} {_pixels(y)}" for x, y in [*points, *points[: len(points) == 1]]
            )
            for point in points:
                self._cover(*point)
        if data:
            self._add(
                layer, "path", d=data, fill=fill, stroke=colour, stroke_width=width, stroke_dasharray=dashes
            )

    def circle(self, layer: Layer, at: Point, radius: float, fill: str, stroke: str | None = None) -> None:
        self._add(
            layer,
            "circle",
            cx=at[0],
            cy=at[1],
            r=radius,
            fill=fill,
            stroke=stroke,
            stroke_width=stroke and 0.04,
        )

    def box(
        self, layer: Layer, at: Point, across: float, down: float, fill: str, role: str | None = None
    ) -> None:
        self._add(
            layer,
            "rect",
            x=at[0] - across / 2,
            y=at[1] - down / 2,
            width=across,
            height=down,
            fill=fill,
            class_=role,
        )

    def text(
        self, layer: Layer, at: Point, words: str, size: float, colour: str = INK, is_centred: bool = True
    ) -> None:
        words = printable(words)
        half = 0.3 * size * text_width(words)
        self._cover(at[0] if is_centred else at[0] + half, at[1], half, size / 2)
        # The baseline is placed by hand: not every viewer honours dominant-baseline.
        anchor = "middle" if is_centred else None
        self._add(
            layer,
            "text",
            escape(words),
            x=at[0],
            y=at[1] + 0.36 * size,
            font_size=size,
            fill=colour,
            text_anchor=anchor,
        )

    def to_svg(self, title: str | None) -> str:
        margin = 0.2
        x, y = _pixels(self.left - margin), _pixels(self.top - margin)
        width, height = (
            _pixels(self.right - self.left + 2 * margin),
            _pixels(self.bottom - self.top + 2 * margin),
        )
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="{x} {y} {width} {height}" font-family="Helvetica, Arial, sans-serif" '
                'stroke-linecap="round" stroke-linejoin="round">',
                *([f"<title>{escape(printable(title))}</title>"] if title else []),
                f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{PAPER}"/>',
                *(element for layer in Layer for element in self.layers[layer]),
                "</svg>\n",
            ]
        )
