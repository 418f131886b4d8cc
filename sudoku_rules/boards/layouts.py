"""The three ways in which a text file holds boards: freely, as CSV with a header, or as JSON Lines."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .. import limits
from ..errors import BoardError, counted
from .columns import Columns, missing_column
from .grids import Step, read_step
from .lines import Line, Role
from .notation import Misfit, Notation
from .values import try_value

# A quoted field may hold a whole grid. One that runs on for longer has lost its closing quote.
_LONGEST_RECORD = 1_000
_LONGEST_PREAMBLE = 100

csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))


class BlockEnded(Exception):
    """The board in hand goes on, or may go on, in the next block."""


class UndecodableLine(Exception):
    """Its argument is the line's index."""


class Lines:
    """The lines of one block of UTF-8, split and decoded only when they are asked for."""

    def __init__(self, notation: Notation, data: bytes, is_last: bool) -> None:
        self.notation = notation
        self.data = data
        self.is_last = is_last
        self._read: dict[int, Line] = {}

    @cached_property
    def raw(self) -> list[bytes]:
        return self.data.splitlines(keepends=True)

    def text(self, index: int) -> str | None:
        if index >= len(self.raw):
            if self.is_last:
                return None
            raise BlockEnded
        try:
            return self.raw[index].decode()
        except UnicodeDecodeError:
            raise UndecodableLine(index) from None

    def line(self, index: int) -> Line | None:
        if index not in self._read:
            if (text := self.text(index)) is None:
                return None
            self._read[index] = self.notation.line_reader.read(text)
        return self._read[index]


class Layout:
    # The arguments of kernel.find_boards that describe a plain line, if the layout has such lines.
    plain: tuple[str, int, int, int] | None = None

    def read(self, lines: Lines, at: int) -> Step:
        raise NotImplementedError

    def borders(self, lines: Lines, at: int, end: int) -> int:
        """How many lines were skipped within a board."""
        return 0


@dataclass
class Free(Layout):
    has_pairs: bool

    def __post_init__(self) -> None:
        self.plain = ("", 2, 1, 0) if self.has_pairs else ("", 1, 0, -1)

    def read(self, lines: Lines, at: int) -> Step:
        return read_step(lines.notation, lines.line, at)

    def borders(self, lines: Lines, at: int, end: int) -> int:
        return sum(line.role is Role.BORDER for index in range(at, end) if (line := lines.line(index)))


@dataclass
class Table(Layout):
    delimiter: str
    names: list[str]
    answer: int
    puzzle: int | None

    def __post_init__(self) -> None:
        if self.answer != self.puzzle:
            self.plain = (
                self.delimiter,
                len(self.names),
                self.answer,
                -1 if self.puzzle is None else self.puzzle,
            )

    def read(self, lines: Lines, at: int) -> Step:
        text = lines.text(at) or ""
        try:
            fields, end = _record(lines, at, self.delimiter)
        except csv.Error:
            is_comment = text.startswith("#")
            return Step(at + 1, None if is_comment else Misfit("is on a line whose quotes do not pair up"))
        width = len(self.names)
        is_comment = text.startswith("#") and (len(fields) != width or width == 1)
        is_bare = not "".join(fields).strip() and not (width == 1 and '"' in text)
        if is_comment or is_bare or fields == self.names:
            return Step(end)
        if "".join(fields[width:]).strip():
            return Step(
                end, Misfit(f"is on a line of {counted(len(fields), 'field')}; the header has {width}")
            )
        fields += [""] * width
        columns = (column for column in (self.answer, self.puzzle) if column is not None)
        return Step(end, *(try_value(lines.notation, fields[column]) for column in columns))


@dataclass
class JsonLines(Layout):
    columns: Columns
    # The keys that the first record has for its answer and puzzle. Every record must have them.
    keys: Sequence[str]

    def read(self, lines: Lines, at: int) -> Step:
        text = lines.text(at) or ""
        if not text.strip():
            return Step(at + 1)
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            return Step(at + 1, Misfit(f"is not JSON: {json_fault(error)}"))
        return Step(at + 1, *read_record(lines.notation, value, self.columns, self.keys))


def json_fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return "it nests too deeply" if isinstance(error, RecursionError) else "a number is too long"


def record_keys(record: object, columns: Columns) -> list[str]:
    if not isinstance(record, dict):
        if columns.are_named:
            raise missing_column([], "--column", columns.answer or columns.puzzle)
        return []
    names = list(record)
    return [names[position] for position in columns.choose(names) if position is not None]


def read_record(
    notation: Notation, value: object, columns: Columns, keys: Sequence[str]
) -> list[bytes | Misfit]:
    """The answer in a JSON value, then its puzzle if it has one."""
    if not isinstance(value, dict):
        return [try_value(notation, value)]
    if len(keys) < 2 or not all(key in value for key in keys):
        try:
            own = record_keys(value, columns)
        except BoardError as error:
            return [Misfit(f"cannot be found: {error}")]
        # A record that lacks the answer which the first one has is an empty answer, not a puzzle to check.
        keys = own if len(own) >= len(keys) else keys
    return [try_value(notation, value.get(key)) for key in keys]


def _record(lines: Lines, at: int, delimiter: str) -> tuple[list[str], int]:
    def texts() -> Iterator[str]:
        for index in range(at, at + _LONGEST_RECORD):
            if (text := lines.text(index)) is None:
                return
            yield text.rstrip(" \r\n" if delimiter == "\t" else None) + "\n"

    reader = csv.reader(texts(), delimiter=delimiter, strict=True, skipinitialspace=True)
    return next(reader, []), at + reader.line_num


def json_lines_layout(lines: Lines, columns: Columns) -> JsonLines:
    for raw in lines.raw[:_LONGEST_PREAMBLE]:
        try:
            first = json.loads(raw)
        except (ValueError, RecursionError):
            continue
        return JsonLines(columns, record_keys(first, columns))
    return JsonLines(columns, [])


def text_layout(lines: Lines, columns: Columns) -> tuple[Layout, int]:
    """The layout of a file that begins with these lines, and how many of them are title and header."""
    widest: list[str] = []
    for at in range(_LONGEST_PREAMBLE):
        if not (line := lines.line(at)):
            break
        headers = [(names, mark) for mark in ",;\t|" if (names := _header(lines, at, mark))]
        names, delimiter = max(headers, key=lambda header: len(header[0]), default=([], ","))
        if columns.is_header(names) and not _is_title(lines, at, names):
            return Table(delimiter, names, *columns.choose(names)), at + 1
        if line.role is Role.BOARDS:
            break
        widest = max(widest, names, key=len) if line.role is Role.HEADING else widest
    if columns.are_named:
        flag = "--column" if columns.answer else "--puzzle-column"
        raise missing_column(widest, flag, columns.answer or columns.puzzle)
    return Free(has_pairs=line is not None and len(line.parts) == 2), 0


def _header(lines: Lines, at: int, delimiter: str) -> list[str]:
    try:
        return _record(lines, at, delimiter)[0]
    except csv.Error:
        return []


def _is_title(lines: Lines, at: int, names: list[str]) -> bool:
    """`Puzzle` is a title and no header if a grid follows, or if it is alone above lines that hold more."""
    is_alone = sum(map(bool, map(str.strip, names))) == 1
    rows = 0
    for index in range(at + 1, at + _LONGEST_PREAMBLE):
        line, text = lines.line(index), lines.text(index) or ""
        if line is None or text.count('"') % 2:  # a grid in a quoted field belongs to a table
            return False
        rows += _is_grid_row(lines, line)
        if rows > 1 or (is_alone and line.role is Role.HEADING and Columns().is_header(line.extras)):
            return True
        if line.role is Role.BOARDS:
            return is_alone and len(names) == 1 and (len(line.parts) > 1 or bool(line.extras))
    return False


def _is_grid_row(lines: Lines, line: Line) -> bool:
    return (
        line.role is Role.ROW
        and any(line.parts[0])
        and len(line.parts[0]) in lines.notation.line_reader.row_sizes
    )
