"""Splits the records of a CSV file into fields."""

import csv
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .. import limits
from .block import Lines

# If two of these split a line into as many fields, the earlier is taken.
_DELIMITERS = ",;\t|"
# A quoted field may hold a whole grid. One that runs on for more lines has lost its closing quote.
_MOST_RECORD_LINES = 1_000
# A spreadsheet takes a field that starts so for a formula. With apostrophes in front, it would be read back
# with one too few.
_FORMULA = re.compile(r"'*\s*[-=+@]")


class CsvRecord(NamedTuple):
    """The fields of one record."""

    fields: list[str]
    end: int  # the index of the line after it


class SplitLine(NamedTuple):
    """The fields of a line whose delimiter had to be guessed."""

    fields: list[str]
    delimiter: str


class _LongFields:
    """Within a `with` block, `csv` takes fields as long as our lines may be.

    Its limit on their size is the whole program's, so one thread at a time raises it and puts it back. It
    is never lowered meanwhile, and a limit that the program has set meanwhile is left as it is.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._usual_limit = 0
        self._raised_limit = 0
        # A process that was forked while another thread held the lock would wait for it for ever.
        if sys.platform != "win32":
            release = self._lock.release
            os.register_at_fork(before=self._lock.acquire, after_in_parent=release, after_in_child=release)

    def __enter__(self) -> None:
        self._lock.acquire()
        self._usual_limit = csv.field_size_limit()
        self._raised_limit = max(self._usual_limit, limits.LINE_BYTES)
        csv.field_size_limit(self._raised_limit)

    def __exit__(self, *_: object) -> None:
        if csv.field_size_limit() == self._raised_limit:
            csv.field_size_limit(self._usual_limit)
        self._lock.release()


_long_fields = _LongFields()


def _reader(texts: Iterable[str], delimiter: str) -> Any:
    """Return a strict `csv` reader of these lines, which ignores the white space at the end of each."""
    padding = _padding(delimiter)
    trimmed = (text.rstrip(padding) + "\n" for text in texts)
    return csv.reader(trimmed, delimiter=delimiter, strict=True, skipinitialspace=True)


def _padding(delimiter: str) -> str | None:
    """Return what is ignored at the end of a line. None is any white space, tabs included."""
    return " \r\n" if delimiter == "\t" else None


def as_text(field: str) -> str:
    """Return a field for a CSV that we write, with an apostrophe in front if a spreadsheet would run it."""
    return f"'{field}" if _FORMULA.match(field) else field


def without_apostrophe(field: str) -> str:
    """Return a field without the apostrophe that `as_text` may have put in front."""
    if field.startswith("'") and _FORMULA.match(field):
        return field[1:]
    return field


def one_line_records(texts: Sequence[str], delimiter: str) -> list[list[str]]:
    """Return the fields of lines whose quotes are known to pair up. They keep any apostrophe in front."""
    whole = "".join(texts)
    is_plain = '"' not in whole and f"{delimiter} " not in whole
    if is_plain:  # this is several times faster
        padding = _padding(delimiter)
        return [text.lstrip(" ").rstrip(padding).split(delimiter) for text in texts]
    with _long_fields:
        return list(_reader(texts, delimiter))


def csv_record(lines: Lines, start: int, delimiter: str) -> CsvRecord:
    """Return the record that starts on a line. If it is not CSV, it has no fields and ends at its start."""
    reader = _reader(_texts_from(lines, start), delimiter)
    try:
        with _long_fields:
            fields: list[str] = next(reader, [])
    except csv.Error:
        return CsvRecord([], start)
    return CsvRecord(list(map(without_apostrophe, fields)), start + reader.line_num)


def _texts_from(lines: Lines, start: int) -> Iterator[str]:
    """Yield the text of each line that may belong to the record which starts there."""
    for index in range(start, start + _MOST_RECORD_LINES):
        text = lines.text(index)
        if text is None:
            return
        yield text


def split_line(lines: Lines, index: int) -> SplitLine:
    """Return a line's fields, by the delimiter that makes the most of them."""
    splits = [SplitLine(csv_record(lines, index, delimiter).fields, delimiter) for delimiter in _DELIMITERS]
    return max(splits, key=lambda split: len(split.fields))
