"""Tells a map of regions or cages from a board."""

import re
from collections import Counter
from collections.abc import Sequence

from ..grid.geometry import Geometry, squarest

# In a map, nearly every cell touches another with its label. In a board, at most the blanks do.
_SHARE_THAT_TOUCH = 0.75
_FEWEST_LABELS = 3


def is_map(geometry: Geometry, labels: Sequence[object]) -> bool:
    """Whether there is a label for each cell, and they mark other areas than the rows, columns or boxes."""
    if len(labels) != len(geometry.cells):
        return False
    sizes = Counter(labels)
    if len(sizes) < _FEWEST_LABELS or 2 * max(sizes.values()) > len(labels):
        return False
    label_of = dict(zip(geometry.cells, labels, strict=True))
    alike = (pair for pair in geometry.pairs("orthogonal") if label_of[pair[0]] == label_of[pair[1]])
    touching = set().union(*alike)
    return len(touching) >= _SHARE_THAT_TOUCH * len(labels) and not marks_usual_units(geometry, labels)


def marks_usual_units(geometry: Geometry, labels: Sequence[object]) -> bool:
    """Whether each label is that of one row, one column or one box."""
    if len(labels) != len(geometry.cells):
        return False
    label_of = dict(zip(geometry.cells, labels, strict=True))
    height, width = geometry.size
    for shape in ((1, width), (height, 1), squarest(max(height, width))):
        units = next(geometry.tiles(shape))
        if len(units) == len(set(labels)) and all(len(set(map(label_of.get, unit))) == 1 for unit in units):
            return True
    return False


def labels_in(geometry: Geometry, value: object) -> Sequence[object]:
    """The labels of what may be a map: packed or spaced text, rows, a flat list, or each area's cells."""
    if isinstance(value, str):
        words = re.findall(r"\w+", value)
        are_packed = len(set(map(len, words))) == 1 and len(words[0]) >= len(words)
        return "".join(words) if are_packed else words
    if not isinstance(value, list):
        return ()
    rows = [row if isinstance(row, list) else [row] for row in value]
    area_of = {repr(cell): area for area, row in enumerate(rows) for cell in row}
    for names in (range(len(geometry.cells)), map(list, geometry.cells)):
        areas = [area_of.get(repr(name)) for name in names]
        if None not in areas:
            return areas
    labels = (label for row in rows for label in row if isinstance(label, str | int))
    return labels_in(geometry, " ".join(map(str, labels)))
