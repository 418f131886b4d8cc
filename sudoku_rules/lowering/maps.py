"""Maps of the board, with a label for each cell.

A map's labels are packed or have spaces between them. It may skip the board's holes and gaps, or fill them.
"""

from ..errors import counted
from ..grid.geometry import Cell, Geometry, Group
from ..grid.letters import letters_of
from .words import read_text, read_words

NO_REGION = "."  # the label of a cell that is in none
DIVIDER = "|"  # may be put between labels, and means nothing

MapRows = list[list[str]]


def map_rows(written: object) -> MapRows:
    """Return the words of each row of a map that has any. A packed row is still one word."""
    lines = written if isinstance(written, list) else read_text(written).splitlines()
    rows = []
    for line in lines:
        words = [word for word in read_words(line, "a row of labels") if word != DIVIDER]
        if words:
            rows.append(words)
    return rows


def read_map(geometry: Geometry, rows: MapRows) -> dict[str, Group]:
    """Return the cells that have each label."""
    cells_of_label: dict[str, list[Cell]] = {}
    for cell, label in labels_by_cell(geometry, rows).items():
        if label != NO_REGION and cell not in geometry.holes:
            cells_of_label.setdefault(label, []).append(cell)
    return {label: tuple(cells) for label, cells in cells_of_label.items()}


def labels_by_cell(geometry: Geometry, rows: MapRows, *, may_be_packed: bool = True) -> dict[Cell, str]:
    """Return the label of each cell, and of each hole if the map fills those, in reading order.

    Raise ValueError if the map does not fit.
    """
    if may_be_packed and _is_packed(geometry, rows):
        rows = [unpacked(row) for row in rows]
    height, width = geometry.shape
    if len(rows) == height:
        _require_row_lengths(geometry, rows)

    labels = [label for row in rows for label in row]
    if len(labels) == len(geometry.cells):
        return dict(zip(geometry.cells, labels, strict=True))
    if len(labels) == geometry.area:
        cells = sorted([*geometry.cells, *geometry.holes])
        return {cell: labels[cell.row * width + cell.column] for cell in cells}
    if len(rows) > 1:
        raise ValueError(f"the map has {counted(len(rows), 'row')}, not {height}")
    raise ValueError(f"the map has {len(labels)} labels, not {len(geometry.cells)}")


def _is_packed(geometry: Geometry, rows: MapRows) -> bool:
    """Return whether each letter of a map is a label, as opposed to each word."""
    word_count = sum(len(row) for row in rows)
    if word_count in (len(geometry.cells), geometry.area):
        return False
    # A later row with a word for each column shows that words were meant, and that some row is miscounted.
    _, width = geometry.shape
    return not any(len(row) == width for row in rows[1:])


def unpacked(words: list[str]) -> list[str]:
    """Return the labels of a packed row."""
    return letters_of("".join(words).replace(DIVIDER, ""))


def _require_row_lengths(geometry: Geometry, rows: MapRows) -> None:
    """Refuse a row that has neither a label for each of its cells nor one for each column."""
    _, width = geometry.shape
    for index, labels in enumerate(rows):
        cell_count = len(geometry.rows[index])
        if len(labels) not in (width, cell_count):
            raise ValueError(
                f"row {index + 1} of the map has {counted(len(labels), 'label')}, not {cell_count}"
            )
