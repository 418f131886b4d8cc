"""Grids whose first row and first column are labels, such as the days and the names of a rota."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..boards.notation import Notation
from ..boards.reading import Reading, ReadResult
from ..boards.written import WrittenGrid, encode
from ..errors import Misfit, counted
from ..grid.places import Headings
from .block import Lines
from .csv_records import split_line
from .layout import Layout, LinesRead
from .open_file import OpenFile
from .pieces import Piece
from .records import Record
from .text_blocks import text_blocks

# A line with fewer fields than this is a title, unless the board has only one column.
_FEWEST_HEADINGS = 2


def pieces(file: OpenFile) -> Iterator[Piece]:
    """Return the pieces of a text whose grids have headings."""
    return text_blocks(file, _HeadedLayout())


class _HeadedGrid(NamedTuple):
    """The fields of a grid's lines, as they are written."""

    header: list[str]  # any corner, and then the headings of the columns
    rows: list[list[str]]  # each has its heading, and then its cells


class _HeadedLayout(Layout):
    """The layout in which a grid runs from its header to an empty line."""

    def read(self, lines: Lines, start: int) -> LinesRead:
        geometry = lines.syntax.geometry
        _, width = geometry.shape
        header = _fields_on(lines, start) or []
        heading_count = sum(1 for field in header if field)
        if heading_count < min(_FEWEST_HEADINGS, width):
            return LinesRead(start + 1)  # a title

        rows: list[list[str]] = []
        end = start + 1
        while (fields := _fields_on(lines, end)) is not None:
            # One row too many is enough to make the board malformed.
            if len(rows) > len(geometry.rows):
                break
            if any(fields):
                rows.append(fields)
            elif not _is_ruled_line(lines, end):
                break
            end += 1

        if not rows and heading_count < width:
            return LinesRead(end)  # a title or a footer
        return LinesRead(end, Record(start + 1, _HeadedGrid(header, rows), read_answer=_read_grid))


def _is_ruled_line(lines: Lines, index: int) -> bool:
    """Return whether a line is a border that is drawn, unlike a spreadsheet's row of empty fields."""
    has_marks = bool(lines.raw[index].strip(b",;\t \r\n"))
    return lines.is_drawing(index) and has_marks


def _fields_on(lines: Lines, index: int) -> list[str] | None:
    """Return the fields of a line, of which a border has none, or None beyond the end of the file."""
    text = lines.text(index)
    if text is None:
        return None
    if lines.is_drawing(index) and not any(map(str.isalnum, text)):
        return []
    split = split_line(lines, index)
    has_delimiters = len(split.fields) > 1
    fields = [field.strip() for field in split.fields] if has_delimiters else text.split()
    has_outer_bars = split.delimiter == "|" and text.lstrip().startswith("|")
    return fields[1:-1] if has_outer_bars else fields


def _read_grid(notation: Notation, grid: _HeadedGrid) -> ReadResult:
    """Return the board in a grid, with its headings, or why it is malformed."""
    _, width = notation.geometry.shape
    # A spreadsheet may have empty columns to the left and to the right.
    margin = min(map(_left_margin, grid.rows), default=0)
    header = _without_padding(grid.header[margin:], fewest_fields=0)
    if len(header) not in (width, width + 1):  # without a corner, and with one
        return Misfit(f"has {counted(len(header) - 1, 'column heading')} after its corner, not {width}")

    rows = [_without_padding(row[margin:], fewest_fields=width + 1) for row in grid.rows]
    row_headings = tuple(row[0] for row in rows)
    if not all(row_headings):
        return Misfit("has a row with no heading")
    result = encode(notation, WrittenGrid([row[1:] for row in rows]))
    if not isinstance(result, Reading):
        return result
    column_headings = tuple(header[-width:])
    return replace(result, headings=Headings(row_headings, column_headings))


def _left_margin(row: list[str]) -> int:
    """Return how many empty fields a row starts with. It has one that is not empty."""
    return next(position for position, field in enumerate(row) if field)


def _without_padding(fields: list[str], fewest_fields: int) -> list[str]:
    """Return the fields without the empty ones at their end, but no fewer than that many."""
    end = len(fields)
    while end > fewest_fields and not fields[end - 1]:
        end -= 1
    return fields[:end]
