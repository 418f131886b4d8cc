"""Tells a map of regions or cages from a board. A map has a label for each cell, which names its area."""

import re
from collections import Counter
from collections.abc import Sequence

from ..grid.geometry import Geometry, squarest

# In a map, nearly every cell touches another with its label. In a board, at most the blanks do.
_SHARE_THAT_TOUCH = 0.75
# With fewer labels than this, it is a board of two symbols or a mask.
_FEWEST_LABELS = 3


def is_map(geometry: Geometry, labels: Sequence[object]) -> bool:
    """Return whether each cell has a label, and they mark other areas than the rows, columns or boxes."""
    cell_count = len(geometry.cells)
    if len(labels) != cell_count:
        return False
    area_sizes = Counter(labels)
    if len(area_sizes) < _FEWEST_LABELS:
        return False
    # A label on more than half of the cells is likely the blank of a puzzle.
    if 2 * max(area_sizes.values()) > cell_count:
        return False
    if _count_touching(geometry, labels) < _SHARE_THAT_TOUCH * cell_count:
        return False
    return not marks_usual_units(geometry, labels)


def _count_touching(geometry: Geometry, labels: Sequence[object]) -> int:
    """Return how many cells share a side with another that has the same label."""
    label_of = dict(zip(geometry.cells, labels, strict=True))
    touching = set()
    for cell, neighbour in geometry.pairs("orthogonal"):
        if label_of[cell] == label_of[neighbour]:
            touching.add(cell)
            touching.add(neighbour)
    return len(touching)


def marks_usual_units(geometry: Geometry, labels: Sequence[object]) -> bool:
    """Return whether the areas that the labels mark are just the rows, the columns or the boxes."""
    if len(labels) != len(geometry.cells):
        return False
    label_of = dict(zip(geometry.cells, labels, strict=True))
    height, width = geometry.size
    row_shape = 1, width
    column_shape = height, 1
    box_shape = squarest(max(height, width))
    for shape in (row_shape, column_shape, box_shape):
        units = next(geometry.tiles(shape))
        if len(units) != len(set(labels)):
            continue
        labels_by_unit = ({label_of.get(cell) for cell in unit} for unit in units)
        if all(len(unit_labels) == 1 for unit_labels in labels_by_unit):
            return True
    return False


def labels_in(geometry: Geometry, value: object) -> Sequence[object]:
    """Return the labels of what may be a map: text, rows, a flat list, or a list of each area's cells."""
    if isinstance(value, str):
        return _labels_in_text(value)
    if not isinstance(value, list):
        return ()
    groups = [item if isinstance(item, list) else [item] for item in value]
    if labels := _labels_from_areas(geometry, groups):
        return labels
    words = [str(item) for group in groups for item in group if isinstance(item, str | int)]
    return _labels_in_text(" ".join(words))


def _labels_in_text(text: str) -> Sequence[str]:
    """Return the words of a text or, if they are packed rows or one packed board, its characters."""
    words = re.findall(r"\w+", text)
    are_equally_long = len(set(map(len, words))) == 1
    if are_equally_long and len(words[0]) >= len(words):
        return "".join(words)
    return words


def _labels_from_areas(geometry: Geometry, areas: Sequence[list[object]]) -> Sequence[object] | None:
    """Return the position of each cell's area, or None unless the areas list every cell.

    They may give a cell by its number, or as `[row, column]`.
    """
    # A list cannot be a key, but its repr can.
    area_of = {repr(name): position for position, area in enumerate(areas) for name in area}
    cell_numbers = range(len(geometry.cells))
    coordinates = (list(cell) for cell in geometry.cells)
    for names in (cell_numbers, coordinates):
        labels = [area_of.get(repr(name)) for name in names]
        if None not in labels:
            return labels
    return None
