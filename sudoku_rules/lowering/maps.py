"""Maps of the board, with a label for each cell."""

from ..errors import counted
from ..grid.geometry import Cell, Geometry, Group
from ..grid.letters import letters_of
from .fields import read_text, read_words


def map_rows(value: object) -> list[list[str]]:
    rows = value if isinstance(value, list) else read_text(value).splitlines()
    words = ([word for word in read_words(row, "a row of labels") if word != "|"] for row in rows)
    return list(filter(None, words))


def read_map(geometry: Geometry, rows: list[list[str]]) -> dict[str, Group]:
    """The cells of each label. `.` is none."""
    regions: dict[str, list[Cell]] = {}
    for cell, label in zip(geometry.cells, _labels(geometry, rows), strict=True):
        if label != ".":
            regions.setdefault(label, []).append(cell)
    return {label: tuple(cells) for label, cells in regions.items()}


def _labels(geometry: Geometry, rows: list[list[str]]) -> list[str]:
    height, width = geometry.shape
    sizes = len(geometry.cells), geometry.area
    if sum(map(len, rows)) not in sizes and all(len(row) != width for row in rows[1:]):
        rows = [letters_of("".join(row).replace("|", "")) for row in rows]
    if len(rows) == height:
        for number, (row, own) in enumerate(zip(rows, geometry.rows, strict=True), 1):
            if len(row) not in (width, len(own)):
                raise ValueError(f"row {number} of the map has {counted(len(row), 'label')}, not {len(own)}")
    labels = [label for row in rows for label in row]
    if len(labels) not in sizes:
        found = (
            f"{counted(len(rows), 'row')}, not {height}"
            if len(rows) > 1
            else f"{len(labels)} labels, not {sizes[0]}"
        )
        raise ValueError(f"the map has {found}")
    return labels if len(labels) == sizes[0] else [labels[place] for place in geometry.places]
