"""A data set as CSV, TSV or a Markdown table: a header, then a record on each line."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..boards.notation import Misfit
from ..boards.recognisers import Line, Role
from ..boards.values import has_board, is_board, try_value
from ..errors import counted
from .block import LONGEST_PREAMBLE, Lines
from .columns import PUZZLE_NAMES, SAMPLED_RECORDS, Columns, fold_name, missing_column
from .fields import csv_record
from .pieces import Piece
from .records import Record
from .source import Source
from .text_blocks import Layout, Read, text_blocks


def pieces(source: Source) -> Iterator[Piece] | None:
    lines, columns = source.head, source.columns
    widest: list[str] = []
    for at in range(LONGEST_PREAMBLE):
        if lines.ends_preamble(at):
            break
        names, delimiter = _split(lines, at)
        if columns.is_header(names) and not _is_title(lines, at, names, columns):
            return text_blocks(source, _table(lines, at, names, delimiter, columns), at + 1)
        if (line := lines.line(at)) and line.role is Role.HEADING:
            widest = max(widest, names, key=len)
    if columns.are_named:
        flag = "--column" if columns.answer else "--puzzle-column"
        raise missing_column(widest, flag, columns.answer or columns.puzzle)
    return None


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

    def read(self, lines: Lines, at: int) -> Read:
        text, width = lines.text(at) or "", len(self.names)
        fields, end = csv_record(lines, at, self.delimiter)
        if (text.startswith("#") and self._is_comment(lines, text, fields)) or text.strip() == "```":
            return at + 1, None
        if end == at or (end > at + 1 and sum(self._is_record(lines, index) for index in range(at, end)) > 1):
            return at + 1, Record(at + 1, Misfit("is on a line whose quotes do not pair up"))
        is_bare = not "".join(fields).strip() and not (width == 1 and '"' in text)
        is_rule = self.delimiter == "|" and set(text) <= set("|-: \r\n")  # in Markdown
        if is_bare or is_rule or fields == self.names:
            return end, None
        if "".join(fields[width:]).strip():
            return end, Record(
                at + 1, Misfit(f"is on a line of {counted(len(fields), 'field')}; the header has {width}")
            )
        fields += [""] * width
        puzzle = None if self.puzzle is None else try_value(lines.notation, fields[self.puzzle])
        return end, Record(at + 1, try_value(lines.notation, fields[self.answer]), puzzle)

    def _is_comment(self, lines: Lines, text: str, fields: list[str]) -> bool:
        """`#12` may be an id, and `#N/A` an answer."""
        if text[1:2].isspace():
            return len(fields) != len(self.names) or len(fields) == 1
        return not (
            len(fields) == len(self.names) or text[1:2].isdigit() or has_board(lines.notation, fields)
        )

    def _is_record(self, lines: Lines, index: int) -> bool:
        """Whether a line would be a record by itself. Stray quotes must not swallow such lines."""
        fields = (lines.text(index) or "").split(self.delimiter)
        return len(fields) == len(self.names) and is_board(lines.notation, fields[self.answer])


def _table(lines: Lines, at: int, names: list[str], delimiter: str, columns: Columns) -> Table:
    records = [csv_record(lines, at + 1 + number, delimiter)[0] for number in range(SAMPLED_RECORDS)]

    def holds_boards(column: int) -> bool:
        return has_board(lines.notation, (record[column] for record in records if len(record) == len(names)))

    # NumPy writes a header as a comment.
    return Table(delimiter, names, *columns.choose([names[0].removeprefix("# "), *names[1:]], holds_boards))


def _split(lines: Lines, at: int) -> tuple[list[str], str]:
    """A line's fields, by the delimiter that makes the most of them."""
    return max(((csv_record(lines, at, mark)[0], mark) for mark in ",;\t|"), key=lambda split: len(split[0]))


def _is_title(lines: Lines, at: int, names: list[str], columns: Columns) -> bool:
    """`Puzzle` is a title and no header if a grid or another header follows, or boards that are not alone.

    In doubt it is a header, because under a header no line is skipped.
    """
    words = list(filter(None, map(fold_name, names)))
    rows, has_met_board = 0, False
    for index in range(at + 1, at + LONGEST_PREAMBLE):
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
    sizes = lines.syntax.row_sizes
    return line.role is Role.ROW and any(line.parts[0]) and len(line.parts[0]) in sizes
