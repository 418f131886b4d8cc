"""Grids whose first row and first column are labels, such as the days and the names of a rota."""

from collections.abc import Iterator
from typing import NamedTuple

from ..boards.notation import Notation
from ..boards.reading import Reading, ReadResult
from ..boards.recognisers import Role
from ..boards.syntax import Rows
from ..boards.text import encode
from ..errors import Misfit, counted
from ..grid.places import Headings
from .block import Lines
from .csv_records import split_line
from .pieces import Piece
from .records import Record
from .source import OpenFile
from .text_blocks import Layout, Read, text_blocks


def pieces(source: OpenFile) -> Iterator[Piece] | None:
    return text_blocks(source, _Headed()) if source.has_headings else None


class _Grid(NamedTuple):
    header: list[str]
    rows: list[list[str]]


class _Headed(Layout):
    """A grid runs from its header to an empty line. A line of one field above it is a title."""

    def read(self, lines: Lines, at: int) -> Read:
        header = _fields(lines, at) or []
        if sum(map(bool, header)) < min(2, lines.syntax.geometry.shape[1]):
            return at + 1, None
        rows: list[list[str]] = []
        end = at + 1
        while (fields := _fields(lines, end)) is not None and len(rows) <= len(lines.syntax.geometry.rows):
            line = lines.line(end)
            if not any(fields) and not (
                line and line.role is Role.BORDER and lines.raw[end].strip(b",;\t \r\n")
            ):
                break
            rows, end = rows + [fields] * any(fields), end + 1
        if not rows and sum(map(bool, header)) < lines.syntax.geometry.shape[1]:
            return end, None  # a title or a footer
        return end, Record(at + 1, _Grid(header, rows), read_answer=_read)


def _fields(lines: Lines, at: int) -> list[str] | None:
    if (line := lines.line(at)) is None:
        return None
    text = lines.text(at) or ""
    if line.role is Role.BORDER and not any(map(str.isalnum, text)):
        return []
    fields, delimiter = split_line(lines, at)
    fields = [field.strip() for field in fields] if len(fields) > 1 else text.split()
    return fields[1:-1] if delimiter == "|" and text.lstrip().startswith("|") else fields


def _read(notation: Notation, grid: _Grid) -> ReadResult:
    width = notation.geometry.shape[1]
    # A spreadsheet may have empty columns to the left and to the right.
    margin = min((next(at for at, field in enumerate(row) if field) for row in grid.rows), default=0)
    header = _less_padding(grid.header[margin:], 0)
    if len(header) not in (width, width + 1):
        return Misfit(f"has {counted(len(header) - 1, 'column heading')} after its corner, not {width}")
    rows = [_less_padding(row[margin:], width + 1) for row in grid.rows]
    if not all(row[0] for row in rows):
        return Misfit("has a row with no heading")
    read = encode(notation, Rows(row[1:] for row in rows))
    if not isinstance(read, Reading):
        return read
    return read._replace(headings=Headings(tuple(row[0] for row in rows), tuple(header[-width:])))


def _less_padding(fields: list[str], least: int) -> list[str]:
    return fields[: max([least, *(at + 1 for at, field in enumerate(fields) if field)])]
