"""Describes the shapes of a SudokuPad puzzle by their cells, so that a user can write their rules."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, product

from ... import limits
from ...errors import quote
from ...grid.geometry import Cell, spell_cells
from ..importing import JsonObject, list_under
from .grid import Frame

PICTURE_KEYS = ("lines", "arrows", "overlays", "underlays")

_Point = tuple[float, float]  # down and across from the grid's corner, in cells

_COLOUR_KEYS = ("color", "backgroundColor", "borderColor")
_ON_AN_EDGE = 0.1  # a point that is this near the line between two cells belongs to both
_LARGEST_DOT = 0.5  # in cells
_MOST_CELLS_OF_A_LINE = 1_000


def described_shapes(puzzle: JsonObject, frame: Frame) -> list[str]:
    """Return a line of text for each shape, such as `dot: r1c1 r1c2; backgroundColor #000`."""
    return [_described(key, shape, frame) for key in PICTURE_KEYS for shape in list_under(puzzle, key)]


def _described(key: str, shape: object, frame: Frame) -> str:
    if not isinstance(shape, Mapping):
        return f"{key}: {quote(shape)}"
    if "wayPoints" in shape:
        name = "arrow" if key == "arrows" else "line"
        place = _place_of_line(_points(shape["wayPoints"], frame))
    else:
        name = _name_of(shape)
        place = " ".join(spell_cells(_cells_at(point)) for point in _points([shape.get("center")], frame))
    details = [
        f"{detail} {quote(shape[detail])}"
        for detail in ("text", *_COLOUR_KEYS)
        if shape.get(detail) not in (None, "")
    ]
    return "; ".join([f"{name}: {place or 'at no cell'}", *details])


def _name_of(shape: JsonObject) -> str:
    if not shape.get("rounded"):
        return "rectangle" if shape.get("text") in (None, "") else "text"
    width = shape.get("width")
    return "dot" if isinstance(width, int | float) and width <= _LARGEST_DOT else "circle"


def _points(pairs: object, frame: Frame) -> list[_Point]:
    """Return the points of a list of [down, across], or none if any is no point near the canvas."""
    if not isinstance(pairs, list) or not all(map(_is_a_point, pairs)):
        return []
    return [(down - frame.top, across - frame.left) for down, across in pairs]


def _is_a_point(pair: object) -> bool:
    if not isinstance(pair, list) or len(pair) != 2:
        return False
    return all(isinstance(number, int | float) and abs(number) <= 2 * limits.SYMBOLS for number in pair)


def _cells_at(point: _Point) -> list[Cell]:
    """Return the cell that a point is in, or the two or four that it lies between."""
    rows, columns = (
        sorted({math.floor(each - _ON_AN_EDGE), math.floor(each + _ON_AN_EDGE)}) for each in point
    )
    return [Cell(row, column) for row, column in product(rows, columns)]


def _place_of_line(points: Sequence[_Point]) -> str:
    """Return the cells that a line goes through in turn, or else that it follows their edges."""
    stops = list(points[:1])
    for (top, left), (bottom, right) in pairwise(points):
        if len(stops) > _MOST_CELLS_OF_A_LINE:
            return f"over more than {_MOST_CELLS_OF_A_LINE:,} cells"
        # A straight stretch has only its ends, so a stop is added in each row or column on the way.
        step_count = max(1, round(max(abs(bottom - top), abs(right - left))))
        shares = (step / step_count for step in range(1, step_count + 1))
        stops += [(top + share * (bottom - top), left + share * (right - left)) for share in shares]
    within = [cells[0] for cells in map(_cells_at, stops) if len(cells) == 1]
    if points and not within:
        return f"along edges, from between {spell_cells(_cells_at(points[0]))}"
    return spell_cells(cell for cell, _ in groupby(within))
