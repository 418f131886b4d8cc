"""Splits the records of a CSV file into fields."""

import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from typing import Any, cast

from .. import limits
from .block import Lines

# A quoted field may hold a whole grid. One that runs on for longer has lost its closing quote.
_LONGEST_RECORD = 1_000
# A spreadsheet takes a field that starts so for a formula. With apostrophes in front, it would be read back
# with one too few.
_FORMULA = re.compile(r"'*\s*[-=+@]")


def _own_csv() -> Any:
    """The limit on a field's size belongs to the module, so raising it on `csv` would do so for everyone."""
    spec = find_spec("_csv")
    assert spec is not None and spec.loader is not None
    spec.loader.exec_module(module := module_from_spec(spec))
    module.field_size_limit(limits.LINE_BYTES)
    return module


_csv = _own_csv()


def _reader(texts: Iterable[str], delimiter: str) -> Any:
    padding = " \r\n" if delimiter == "\t" else None
    trimmed = (text.rstrip(padding) + "\n" for text in texts)
    return _csv.reader(trimmed, delimiter=delimiter, strict=True, skipinitialspace=True)


def as_text(field: str) -> str:
    """A field for a CSV that we write, with an apostrophe in front if a spreadsheet would run it."""
    return f"'{field}" if _FORMULA.match(field) else field


def without_apostrophe(field: str) -> str:
    """Undoes `as_text`."""
    return field[1:] if field.startswith("'") and _FORMULA.match(field) else field


def one_line_records(texts: Iterable[str], delimiter: str) -> Iterable[list[str]]:
    """For lines whose quotes are known to pair up. The fields still have the apostrophes of `as_text`."""
    return cast(Iterable[list[str]], _reader(texts, delimiter))


def csv_record(lines: Lines, at: int, delimiter: str) -> tuple[list[str], int]:
    """The fields, and the index of the line after them. If the quotes do not pair up, none and `at`."""

    def texts() -> Iterator[str]:
        for index in range(at, at + _LONGEST_RECORD):
            if (text := lines.text(index)) is None:
                return
            yield text

    reader = _reader(texts(), delimiter)
    try:
        return list(map(without_apostrophe, next(reader, []))), at + reader.line_num
    except _csv.Error:
        return [], at


def split_line(lines: Lines, at: int) -> tuple[list[str], str]:
    """A line's fields, by the delimiter that makes the most of them."""
    return max(((csv_record(lines, at, mark)[0], mark) for mark in ",;\t|"), key=lambda split: len(split[0]))
