"""Workbooks. Each sheet becomes CSV, and is then read as any other text is."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

from .. import limits
from ..errors import BoardError, did_you_mean, import_extra, listed, printable, quote
from .csv_records import as_text
from .formulas import with_formulas_marked

# A cell of an .xlsx sheet that has a value.
_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')


def sheet_names(path: str, wanted: str | None) -> list[str]:
    """The wanted sheet, or else those that are not empty. If all are, the first stands for them."""
    with _opened(path, is_first=True) as book:
        names: list[str] = book.sheet_names
        if wanted is None:
            return [name for name in names if book.get_sheet_by_name(name).height] or names[:1]
    if wanted not in names:
        advice = did_you_mean(wanted, names) or f"; the sheets are {listed(map(quote, names))}"
        raise BoardError(f"there is no sheet {quote(wanted)}{advice}")
    return [wanted]


def sheet_as_csv(path: str, name: str) -> bytes:
    with _opened(path, is_first=False) as book:
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    # Empty columns on the left would pass for blanks. Empty rows above become empty lines, to keep the count.
    margin = min((at for row in rows for at, cell in enumerate(row) if cell != ""), default=0)
    top = next((at for at, row in enumerate(rows) if any(cell != "" for cell in row)), 0)
    text = io.StringIO()
    csv.writer(text).writerows([*[()] * top, *(map(_spell, row[margin:]) for row in rows[top:])])
    return text.getvalue().encode()


def _spell(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.5E}"
    return as_text(cell) if isinstance(cell, str) else str(cell)


@contextmanager
def _opened(path: str, is_first: bool) -> Iterator[Any]:
    calamine = import_extra("python_calamine", "sheets", "reading a workbook")
    try:
        if is_first:
            _require_small(path)
        yield calamine.CalamineWorkbook.from_object(with_formulas_marked(path) or path)
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BoardError(
            f"the workbook is damaged or locked ({printable(str(error)[:100])}); save it as CSV"
        ) from None


def _require_small(path: str) -> None:
    """The library makes room for every cell up to the farthest, so a tiny file could take all memory."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise BoardError(
                f"unpacked, it is past the limit of {limits.WORKBOOK_BYTES >> 20} MiB; save it as CSV"
            )
        for member in archive.infolist():
            xml = archive.read(member) if member.filename.endswith(".xml") else b""
            if max(_xlsx_area(xml), _ods_area(xml)) > limits.SHEET_CELLS:
                raise BoardError(f"a sheet is past the limit of {limits.SHEET_CELLS:,} cells; save it as CSV")


def _xlsx_area(xml: bytes) -> int:
    rows = columns = 0
    for cell in _CELL.finditer(xml):
        rows = max(rows, int(cell[2]))
        columns = max(columns, reduce(lambda number, letter: 26 * number + letter - 64, cell[1], 0))
    return rows * columns


def _ods_area(xml: bytes) -> int:
    """Rows and cells are written once, with how often they repeat."""
    largest = 0
    for sheet in xml.split(b"<table:table ")[1:]:
        row = rows = columns = 0
        for line in sheet.split(b"<table:table-row")[1:]:
            start, *cells = line.split(b"<table:table-cell")
            row, column = row + _repeats(start), 0
            for cell in cells:
                column += _repeats(cell)
                if b"office:value-type" in cell:
                    rows, columns = row, max(columns, column)
        largest = max(largest, rows * columns)
    return largest


def _repeats(element: bytes) -> int:
    match = _REPEATS.search(element)
    return int(match[1]) if match else 1
