"""Workbooks. Each sheet becomes CSV, and is then read as any other text is."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..errors import BoardError, did_you_mean, import_extra, listed, printable, quote
from .csv_records import as_text
from .formulas import with_formulas_marked
from .workbook_size import require_small

# A spreadsheet keeps 15 digits of a number. A larger one is written as it is shown there, with an exponent,
# so that it cannot pass for a board.
_LEAST_ROUNDED_NUMBER = 1e15
# The library's complaint about a damaged file may be of any length.
_LONGEST_COMPLAINT = 100


def sheet_names(path: str, wanted: str | None) -> list[str]:
    """Return the wanted sheet, or else those that are not empty. If all are, the first stands for them."""
    with _opened(path, checks_size=True) as book:
        names: list[str] = book.sheet_names
        if wanted is None:
            filled_names = [
                name for name in names if book.get_sheet_by_name(name, load_merged_cells=False).height
            ]
            return filled_names or names[:1]
    if wanted not in names:
        hint = did_you_mean(wanted, names) or f"; the sheets are {listed(map(quote, names))}"
        raise BoardError(f"there is no sheet {quote(wanted)}{hint}")
    return [wanted]


def sheet_as_csv(path: str, name: str) -> bytes:
    """Return one of the sheets that `sheet_names` gave, as CSV in UTF-8."""
    with _opened(path, checks_size=False) as book:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    top_margin = _top_margin(rows)
    left_margin = _left_margin(rows)
    text = io.StringIO()
    writer = csv.writer(text)
    # Empty rows above become empty lines, so that each line has the number of its row.
    writer.writerows([] for _ in range(top_margin))
    for row in rows[top_margin:]:
        # Empty columns on the left would pass for blanks.
        writer.writerow(map(_as_field, row[left_margin:]))
    return text.getvalue().encode()


def _top_margin(rows: Sequence[Sequence[object]]) -> int:
    """Return how many rows stand above the first that has a value, or 0 if none has."""
    for position, row in enumerate(rows):
        if _first_filled(row) is not None:
            return position
    return 0


def _left_margin(rows: Sequence[Sequence[object]]) -> int:
    """Return how many columns stand before the first that has a value, or 0 if none has."""
    margins = map(_first_filled, rows)
    return min((margin for margin in margins if margin is not None), default=0)


def _first_filled(row: Sequence[object]) -> int | None:
    """Return the position of the first value in a row, or None if it is empty."""
    for position, value in enumerate(row):
        if value != "":
            return position
    return None


def _as_field(value: object) -> str:
    """Return a value of a sheet as a field of CSV. The library gives whole numbers as floats."""
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, float) and value.is_integer():
        is_exact = abs(value) < _LEAST_ROUNDED_NUMBER
        return str(int(value)) if is_exact else f"{value:.5E}"
    return str(value)


@contextmanager
def _opened(path: str, *, checks_size: bool) -> Iterator[Any]:
    """Provide the library's workbook, and turn its errors into ours. The size needs checking only once."""
    calamine = import_extra("python_calamine", "sheets", "reading a workbook")
    try:
        if checks_size:
            require_small(path)
        marked_copy = with_formulas_marked(path)
        yield calamine.CalamineWorkbook.from_object(marked_copy or path)
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        complaint = printable(str(error)[:_LONGEST_COMPLAINT])
        raise BoardError(f"the workbook is damaged or locked ({complaint}); save it as CSV") from None
