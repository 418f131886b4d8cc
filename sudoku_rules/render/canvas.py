"""SVG shapes in board coordinates: a cell is 1 wide, and (0, 0) is the board's top left corner."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from html import escape

from ..errors import printable
from ..grid.geometry import Cell
from ..lowering.looks import INK, PAPER
from .terminal import text_width

Point = tuple[float, float]  # x to the right, and y down

SCALE = 48  # pixels to a cell
_MARGIN = 0.2
_RIM_WIDTH = 0.04
_FAINT = "0.3"  # an opacity
# These two are shares of the font's size. The viewer picks the font, so they are estimates.
_HALF_CHARACTER_WIDTH = 0.3
_MIDDLE_TO_BASELINE = 0.36

# The step out of a cell through each of its sides, as (right, down).
_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)


class Depth(IntEnum):
    """How far to the front a shape is drawn."""

    SHADING = 0
    SHADED_CELLS = 1  # what a player has shaded, which nothing may hide
    LINES = 2
    GRID = 3
    MARKS = 4
    SYMBOLS = 5


def centre(cell: Cell) -> Point:
    return cell.column + 0.5, cell.row + 0.5


def middle(cells: Sequence[Cell]) -> Point:
    """Return the mean of some cells' centres."""
    centres = [centre(cell) for cell in cells]
    mean_x = sum(x for x, _ in centres) / len(centres)
    mean_y = sum(y for _, y in centres) / len(centres)
    return mean_x, mean_y


def toward(start: Point, end: Point, distance: float, turn: float = 0.0) -> Point:
    """Return the point that far from `start` in the direction of `end`, turned by an angle in radians."""
    start_x, start_y = start
    end_x, end_y = end
    angle = math.atan2(end_y - start_y, end_x - start_x) + turn
    return start_x + distance * math.cos(angle), start_y + distance * math.sin(angle)


def outline(cells: Collection[Cell], inset: float) -> Iterator[tuple[Point, Point]]:
    """Yield the two ends of each edge round a set of cells, moved inward by `inset`."""
    inside = set(cells)
    for cell in dict.fromkeys(cells):
        for right, down in _SIDES:
            if (cell.row + down, cell.column + right) not in inside:
                start = _end_of_edge(inside, cell, inset, out=(right, down), along=(down, -right))
                end = _end_of_edge(inside, cell, inset, out=(right, down), along=(-down, right))
                yield start, end


def _end_of_edge(
    inside: Collection[Cell], cell: Cell, inset: float, out: tuple[int, int], along: tuple[int, int]
) -> Point:
    """Return one end of a cell's edge. The step `out` crosses the edge, and `along` goes toward that end."""
    out_right, out_down = out
    along_right, along_down = along
    next_row = cell.row + along_down
    next_column = cell.column + along_right
    if (next_row, next_column) not in inside:
        reach = 0.5 - inset  # an outer corner
    elif (next_row + out_down, next_column + out_right) in inside:
        reach = 0.5 + inset  # an inner corner
    else:
        reach = 0.5  # the edge goes straight on
    x, y = centre(cell)
    depth = 0.5 - inset
    return x + out_right * depth + along_right * reach, y + out_down * depth + along_down * reach


def half_width(words: str, size: float) -> float:
    """Return about half the width of some text, in a font of that size."""
    return _HALF_CHARACTER_WIDTH * size * text_width(words)


class Canvas:
    """Collects the elements of a picture. Its edges move out to take in every path and text."""

    def __init__(self, width: float, height: float) -> None:
        self._elements: dict[Depth, list[str]] = defaultdict(list)
        self._is_see_through = False
        self.rule_number: int | None = None  # of the rule that is being drawn, so that a page can find it
        self.left = 0.0
        self.top = 0.0
        self.right = width
        self.bottom = height

    @contextmanager
    def see_through(self, is_wanted: bool) -> Iterator[None]:
        """Draw the shapes of the block faintly, if that is wanted."""
        self._is_see_through = is_wanted
        yield
        self._is_see_through = False

    def path(
        self,
        depth: Depth,
        strokes: Iterator[Sequence[Point]] | Sequence[Sequence[Point]],
        colour: str,
        width: float,
        dashes: str | None = None,
        fill: str = "none",
    ) -> None:
        """Draw a line through the points of each stroke. A stroke of one point is a dot."""
        data = ""
        for points in strokes:
            data += _path_data(points)
            for x, y in points:
                self._take_in(x, y)
        if data:
            self._add(
                depth, "path", d=data, fill=fill, stroke=colour, stroke_width=width, stroke_dasharray=dashes
            )

    def circle(self, depth: Depth, at: Point, radius: float, fill: str, stroke: str | None = None) -> None:
        """Draw a circle round a point, with a rim if `stroke` gives its colour."""
        x, y = at
        rim_width = _RIM_WIDTH if stroke else None
        self._add(depth, "circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=rim_width)

    def box(
        self, depth: Depth, at: Point, across: float, down: float, fill: str, role: str | None = None
    ) -> None:
        """Draw a rectangle round a point. `role` is its class in CSS."""
        x, y = at
        left = x - across / 2
        top = y - down / 2
        self._add(depth, "rect", x=left, y=top, width=across, height=down, fill=fill, class_=role)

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
        """Write words that are centred on a point, or else start from it."""
        x, y = at
        words = printable(words)
        reach = half_width(words, size)
        middle_x = x if is_centred else x + reach
        self._take_in(middle_x, y, reach_across=reach, reach_down=size / 2)
        # The baseline is placed by hand: not every viewer honours dominant-baseline.
        baseline = y + _MIDDLE_TO_BASELINE * size
        anchor = "middle" if is_centred else None
        weight = "bold" if is_bold else None
        self._add(
            depth,
            "text",
            escape(words),
            x=x,
            y=baseline,
            font_size=size,
            fill=colour,
            text_anchor=anchor,
            font_weight=weight,
        )

    def to_svg(self, title: str | None) -> str:
        """Return the whole picture, on white. The title is for tooltips and screen readers."""
        x = _pixels(self.left - _MARGIN)
        y = _pixels(self.top - _MARGIN)
        width = _pixels(self.right - self.left + 2 * _MARGIN)
        height = _pixels(self.bottom - self.top + 2 * _MARGIN)
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{x} {y} {width} {height}" font-family="Helvetica, Arial, sans-serif" '
            'stroke-linecap="round" stroke-linejoin="round">'
        ]
        if title:
            lines.append(f"<title>{as_markup(title)}</title>")
        lines.append(f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{PAPER}"/>')
        for depth in Depth:
            lines += self._elements[depth]
        lines.append("</svg>\n")
        return "\n".join(lines)

    def _add(self, depth: Depth, tag: str, content: str = "", **attributes: str | float | None) -> None:
        """Add an element. An attribute that is a number is a length in cells, and one of None is left out."""
        if self._is_see_through:
            attributes["opacity"] = _FAINT
        if self.rule_number is not None:
            attributes["data_rule"] = str(self.rule_number)
        written = "".join(_attribute(name, value) for name, value in attributes.items() if value is not None)
        element = f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"
        self._elements[depth].append(element)

    def _take_in(self, x: float, y: float, reach_across: float = 0.0, reach_down: float = 0.0) -> None:
        """Move the picture's edges out to show a point, and that far to each side of it."""
        self.left = min(self.left, x - reach_across)
        self.right = max(self.right, x + reach_across)
        self.top = min(self.top, y - reach_down)
        self.bottom = max(self.bottom, y + reach_down)


def as_markup(words: str) -> str:
    """Return words in a form that is safe as the text of SVG or HTML."""
    return escape(printable(words))


def _pixels(length: float) -> str:
    """Return a length in cells as SVG has it: in pixels, to a tenth."""
    return f"{length * SCALE:.1f}".removesuffix(".0")


def _attribute(keyword: str, value: str | float) -> str:
    """Return an attribute, after a space. `font_size` is written `font-size`, and `class_` is `class`."""
    name = keyword.rstrip("_").replace("_", "-")
    written = escape(value) if isinstance(value, str) else _pixels(value)
    return f' {name}="{written}"'


def _path_data(points: Sequence[Point]) -> str:
    """Return SVG's commands for one stroke."""
    if len(points) == 1:
        points = [points[0], points[0]]  # a line of no length, whose round ends make a dot
    return "M" + "L".join(f"{_pixels(x)} {_pixels(y)}" for x, y in points)
