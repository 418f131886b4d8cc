"""Tells from the start of a text file which layout it has."""

import csv
import json
import re
from contextlib import suppress

from .block import Lines
from .columns import PUZZLE_NAMES, SAMPLED_RECORDS, Columns, fold_name, missing_column
from .layouts import Free, JsonLines, Layout, Table, csv_record
from .lines import Line, Role
from .records import record_keys
from .values import has_board

# The layout is decided from this much, whatever the size of the blocks.
HEAD_BYTES = 1 << 18
_LONGEST_PREAMBLE = 100


def is_rule_file(head: bytes) -> bool:
    """Read as boards, a rule file would have its `solution` pass under other rules than its own."""
    try:
        data = json.loads(head) if head.lstrip().startswith(b"{") else None
    except (ValueError, RecursionError):
        return False
    if data is None:
        keys = {key.decode() for key in re.findall(rb"[\r\n]([a-z]+):", b"\n" + head)}
    else:
        keys = set(data)
        match data:
            case {"size": _, "grid": [[dict(), *_], *_]}:  # f-puzzles
                return True
    return "extends" in keys or ("size" in keys and not keys.isdisjoint(("units", "constraints")))


def starts_json_lines(lines: Lines) -> bool:
    first = next((raw.strip() for raw in lines.raw if raw.strip()), b"")
    return first.startswith(b'{"') and first.endswith(b"}")


def starts_json(head: bytes) -> bool:
    """Whether a file with no telling name is JSON, and not a heading like `[Puzzle]` or a printed array."""
    text = head.decode(errors="ignore").strip()
    if not text.startswith(("[", "{")):
        return False
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        return text.startswith("{") or (
            len(head) > HEAD_BYTES // 2 and getattr(error, "pos", 0) > len(text) // 2
        )
    return end == len(text) or isinstance(value, dict) or any(isinstance(item, list) for item in value)


def json_lines_layout(lines: Lines, columns: Columns) -> JsonLines:
    values = []
    for raw in lines.raw[:SAMPLED_RECORDS]:
        with suppress(ValueError, RecursionError):
            values.append(json.loads(raw))
    return JsonLines(columns, record_keys(lines.notation, values, columns))


def text_layout(lines: Lines, columns: Columns) -> tuple[Layout, int]:
    """The layout of a file that begins with these lines, and how many of them are title and header."""
    widest: list[str] = []
    for at in range(_LONGEST_PREAMBLE):
        line = lines.line(at)
        if line is None or (
            line.role is Role.BOARDS and any(map(lines.notation.line_reader.fits, line.parts))
        ):
            break
        names, delimiter = _split(lines, at)
        if columns.is_header(names) and not _is_title(lines, at, names, columns):
            return _table(lines, at, names, delimiter, columns), at + 1
        widest = max(widest, names, key=len) if line.role is Role.HEADING else widest
    if columns.are_named:
        flag = "--column" if columns.answer else "--puzzle-column"
        raise missing_column(widest, flag, columns.answer or columns.puzzle)
    return Free(has_pairs=line is not None and len(line.parts) == 2), 0


def _table(lines: Lines, at: int, names: list[str], delimiter: str, columns: Columns) -> Table:
    records = [_fields(lines, at + 1 + number, delimiter) for number in range(SAMPLED_RECORDS)]

    def holds_boards(column: int) -> bool:
        return has_board(lines.notation, (record[column] for record in records if len(record) == len(names)))

    # NumPy writes a header as a comment.
    return Table(delimiter, names, *columns.choose([names[0].removeprefix("# "), *names[1:]], holds_boards))


def _fields(lines: Lines, at: int, delimiter: str) -> list[str]:
    try:
        return csv_record(lines, at, delimiter)[0]
    except csv.Error:
        return []


def _split(lines: Lines, at: int) -> tuple[list[str], str]:
    """A line's fields, by the delimiter that makes the most of them."""
    return max(((_fields(lines, at, mark), mark) for mark in ",;\t|"), key=lambda split: len(split[0]))


def _is_title(lines: Lines, at: int, names: list[str], columns: Columns) -> bool:
    """`Puzzle` is a title and no header if a grid or another header follows, or boards that are not alone.

    In doubt it is a header, because under a header no line is skipped.
    """
    words = list(filter(None, map(fold_name, names)))
    rows, has_met_board = 0, False
    for index in range(at + 1, at + _LONGEST_PREAMBLE):
        line, text = lines.line(index), lines.text(index) or ""
        if line is None or text.count('"') % 2:  # a grid in a quoted field belongs to a table
            return False
        rows += _is_grid_row(lines, line) and not has_met_board
        if rows > 1:
            return True
        if line.role is Role.HEADING and len(words) == 1:
            others = _split(lines, index)[0]
            if others != names and columns.is_header(others):
                return True
        if line.role is Role.BOARDS:
            if len(names) > 1 or has_met_board:
                return False
            if len(line.parts) > 1 or (line.extras and words[0] in PUZZLE_NAMES):
                return True
            has_met_board = True
    return False


def _is_grid_row(lines: Lines, line: Line) -> bool:
    sizes = lines.notation.line_reader.row_sizes
    return line.role is Role.ROW and any(line.parts[0]) and len(line.parts[0]) in sizes
