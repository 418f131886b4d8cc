"""Finds the header of a table among the first lines of a text, and tells it from a title."""

from typing import NamedTuple

from ..boards.recognisers import Line, Role
from .block import LONGEST_PREAMBLE, Lines
from .cell_columns import spread_boards
from .column_names import PUZZLE_NAMES, folded
from .columns import ColumnSettings
from .csv_records import csv_record, split_line

# What stands above a header is skipped, so it must not be a board. A title may look like a row or two.
_MOST_ROWS_ABOVE = 2


class TableHeader(NamedTuple):
    """The line that names the columns of a table."""

    line_index: int
    names: list[str]
    delimiter: str


def find_header(head: Lines, columns: ColumnSettings) -> TableHeader | None:
    """Return the header of a text, or None. Stop if there is none although the user has named columns."""
    widest_names: list[str] = []  # those of the likeliest header, for the message
    row_count = 0
    for index in range(LONGEST_PREAMBLE):
        line = head.line(index)
        if line is None or _has_a_sound_board(head, line):
            break
        if header := _header_on(head, index, columns):
            return header
        if _is_a_filled_row(line):
            row_count += 1
        has_met_a_board = row_count > _MOST_ROWS_ABOVE or line.role is Role.BOARDS
        if has_met_a_board and not columns.are_named:
            break
        if line.role is Role.HEADING and columns.are_named:
            widest_names = max(widest_names, split_line(head, index).fields, key=len)
    if columns.are_named:
        raise columns.missing(widest_names)
    return None


def _header_on(head: Lines, index: int, columns: ColumnSettings) -> TableHeader | None:
    """Return a line as a header, or None if it is none."""
    names, delimiter = split_line(head, index)
    is_spread = _has_a_column_for_each_cell(head, index, names, delimiter)
    if is_spread or (columns.is_header(names) and not _is_title(head, index, names, columns)):
        return TableHeader(index, names, delimiter)
    return None


def _has_a_sound_board(head: Lines, line: Line) -> bool:
    """Return whether a line has a board. A header that numbers its columns is as long as one, but is none."""
    if line.role is not Role.BOARDS:
        return False
    for items in line.parts:
        is_packed = isinstance(items, str)
        if head.syntax.fits(items) and (is_packed or head.syntax.is_mostly_known(items)):
            return True
    return False


def _is_a_filled_row(line: Line) -> bool:
    """Return whether a line is a row with something in it, and not just delimiters."""
    return line.role is Role.ROW and any(line.parts[0])


def _has_a_column_for_each_cell(head: Lines, index: int, names: list[str], delimiter: str) -> bool:
    """Return whether a line has a board's worth of names that count up, above a record that is as wide."""
    boards = spread_boards(names, head.syntax.cell_count)
    if not boards:
        return False
    first_record = csv_record(head, index + 1, delimiter)
    if len(first_record.fields) != len(names):
        return False
    # The cells of a board may count up too, but they are all symbols.
    names_of_boards = ([cell.name for cell in board.cells] for board in boards)
    return not all(map(head.syntax.all_known, names_of_boards))


def _is_title(head: Lines, index: int, names: list[str], columns: ColumnSettings) -> bool:
    """Return whether a line such as `Puzzle`, which could be a header, is only a title.

    It is if a grid or another header follows, or a board that is not alone on its line. In doubt it is a
    header, because under a header no line is skipped.
    """
    words = [name.strip() for name in names if name.strip()]
    row_count = 0
    has_met_a_board = False
    for below in range(index + 1, index + LONGEST_PREAMBLE):
        line = head.line(below)
        opens_a_quote = head.bare(below).count('"') % 2 == 1
        if line is None or opens_a_quote:  # a grid in a quoted field belongs to a table
            return False

        if _is_a_grid_row(head, line) and not has_met_a_board:
            row_count += 1
        if row_count > 1:
            return not columns.are_named  # whoever names a column has said that there is a header

        if line.role is Role.HEADING and len(words) == 1:
            other_names = split_line(head, below).fields
            if other_names != names and columns.is_header(other_names):
                return True

        if line.role is Role.BOARDS:
            if len(names) > 1 or has_met_a_board:
                return False
            has_several_boards = len(line.parts) > 1
            if has_several_boards or (line.extras and folded(words[0]) in PUZZLE_NAMES):
                return True
            has_met_a_board = True
    return False


def _is_a_grid_row(head: Lines, line: Line) -> bool:
    return _is_a_filled_row(line) and len(line.parts[0]) in head.syntax.row_sizes
