"""Splits the records of a CSV file into fields."""

import csv
import re
import threading
from collections.abc import Iterable, Iterator
from typing import Any

from .. import limits
from .block import Lines

# A quoted field may hold a whole grid. One that runs on for longer has lost its closing quote.
_LONGEST_RECORD = 1_000
# A spreadsheet takes a field that starts so for a formula. With apostrophes in front, it would be read back
# with one too few.
_FORMULA = re.compile(r"'*\s*[-=+@]")


class _LongFields:
    """Within a `with` block, `csv` takes fields as long as our lines may be.

    Its limit on their size is the whole program's, so one thread at a time raises it and puts it back.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._usual_limit = 0

    def __enter__(self) -> None:
        self._lock.acquire()
        self._usual_limit = csv.field_size_limit(limits.LINE_BYTES)

    def __exit__(self, *_: object) -> None:
        csv.field_size_limit(self._usual_limit)
        self._lock.release()


_long_fields = _LongFields()


def _reader(texts: Iterable[str], delimiter: str) -> Any:
    padding = " \r\n" if delimiter == "\t" else None
    trimmed = (text.rstrip(padding) + "\n" for text in texts)
    return csv.reader(trimmed, delimiter=delimiter, strict=True, skipinitialspace=True)


def as_text(field: str) -> str:
    """A field for a CSV that we write, with an apostrophe in front if a spreadsheet would run it."""
    return f"'{field}" if _FORMULA.match(field) else field


def without_apostrophe(field: str) -> str:
    """Undoes `as_text`."""
    return field[1:] if field.startswith("'") and _FORMULA.match(field) else field


def one_line_records(texts: Iterable[str], delimiter: str) -> list[list[str]]:
    """For lines whose quotes are known to pair up. The fields still have the apostrophes of `as_text`."""
    with _long_fields:
        return list(_reader(texts, delimiter))


def csv_record(lines: Lines, at: int, delimiter: str) -> tuple[list[str], int]:
    """The fields, and the index of the line after them. If the quotes do not pair up, none and `at`."""

    def texts() -> Iterator[str]:
        for index in range(at, at + _LONGEST_RECORD):
            if (text := lines.text(index)) is None:
                return
            yield text

    reader = _reader(texts(), delimiter)
    try:
        with _long_fields:
            fields: list[str] = next(reader, [])
    except csv.Error:
        return [], at
    return list(map(without_apostrophe, fields)), at + reader.line_num


def split_line(lines: Lines, at: int) -> tuple[list[str], str]:
    """A line's fields, by the delimiter that makes the most of them."""
    return max(((csv_record(lines, at, mark)[0], mark) for mark in ",;\t|"), key=lambda split: len(split[0]))
