"""Measures a workbook from its XML, before the library opens it.

The library makes room for every cell up to the farthest, so a tiny file could take all memory.
"""

import re
import zipfile
from string import ascii_uppercase

from .. import limits
from ..errors import BoardError

# The start of a cell of an .xlsx sheet that has a value.
_XLSX_FILLED_CELL = re.compile(
    rb'<(?:\w+:)?c [^<>]*?r="(?P<letters>[A-Z]{1,3})(?P<row>[0-9]{1,9})"[^<>]*(?<!/)>'
)
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')


def require_small(path: str) -> None:
    """Stop if a workbook, once unpacked, or any of its sheets is past its limit."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        unpacked_bytes = sum(member.file_size for member in members)
        if unpacked_bytes > limits.WORKBOOK_BYTES:
            raise BoardError(
                f"unpacked, it is past the limit of {limits.WORKBOOK_BYTES >> 20} MiB; save it as CSV"
            )
        for member in members:
            if member.filename.endswith(".xml") and _largest_area(archive.read(member)) > limits.SHEET_CELLS:
                raise BoardError(f"a sheet is past the limit of {limits.SHEET_CELLS:,} cells; save it as CSV")


def _largest_area(xml: bytes) -> int:
    """Return the area of the largest sheet in some XML of either format, or 0 if it has none."""
    _, *ods_sheets = xml.split(b"<table:table ")
    ods_areas = [_ods_area(sheet) for sheet in ods_sheets]
    return max([_xlsx_area(xml), *ods_areas])


def _xlsx_area(sheet: bytes) -> int:
    """Return how many cells an .xlsx sheet has, up to its last row and its last column with a value."""
    last_row = 0
    last_column = 0
    for match in _XLSX_FILLED_CELL.finditer(sheet):
        last_row = max(last_row, int(match["row"]))
        last_column = max(last_column, _column_number(match["letters"]))
    return last_row * last_column


def _column_number(letters: bytes) -> int:
    """Return the number of a spreadsheet's column: 1 for `A`, and 27 for `AA`."""
    number = 0
    for letter in letters:
        place_in_alphabet = letter - ord("A") + 1
        number = number * len(ascii_uppercase) + place_in_alphabet
    return number


def _ods_area(sheet: bytes) -> int:
    """Return how many cells an .ods sheet has, up to its last row and its last column with a value."""
    last_row = 0
    last_column = 0
    row = 0
    _, *row_elements = sheet.split(b"<table:table-row")
    for row_element in row_elements:
        row_attributes, *cell_elements = row_element.split(b"<table:table-cell")
        row += _repeat_count(row_attributes)
        column = 0
        for cell_element in cell_elements:
            column += _repeat_count(cell_element)
            if b"office:value-type" in cell_element:
                last_row = row
                last_column = max(last_column, column)
    return last_row * last_column


def _repeat_count(element: bytes) -> int:
    """Return how many rows or cells an element stands for. An .ods file writes equal ones only once."""
    match = _ODS_REPEATS.search(element)
    return int(match[1]) if match else 1
