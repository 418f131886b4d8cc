"""Finds the header of a table among the first lines of a text, and tells it from a title."""

from collections.abc import Iterator
from typing import NamedTuple

from ..boards.forms import Fit, Form, Span
from ..boards.loose.proposals import plain_forms
from ..boards.rows import read_row
from ..boards.strict import read_strictly
from ..boards.written import Stretch
from ..doubts import About, Doubt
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
        if head.line(index) is None or _has_a_fitting_board(head, index):
            break
        if header := _header_on(head, index, columns):
            _require_no_board_above(head, index)
            return header
        is_a_row = _is_a_filled_row(head, index)
        has_boards = bool(_boards_on(head, index).boards)
        if is_a_row:
            row_count += 1
        has_met_a_board = row_count > _MOST_ROWS_ABOVE or has_boards
        if has_met_a_board and not columns.are_named:
            break
        if not is_a_row and not has_boards and columns.are_named:
            widest_names = max(widest_names, split_line(head, index).fields, key=len)
    if columns.are_named:
        raise columns.missing(widest_names)
    return None


def _require_no_board_above(head: Lines, header_index: int) -> None:
    """Stop if a board, sound or not, stands among the titles, which are skipped."""
    start = 0
    while start < header_index:
        stretch = head.stretch(None, start)
        is_more_than_a_title = stretch.is_sound or stretch.item_count > _MOST_ROWS_ABOVE * head.syntax.width
        if is_more_than_a_title and stretch.end <= header_index:
            cause = f"line {start + 1} has a board above the header, which would not be checked"
            raise Doubt(About.BOARDS, cause, "move it below, or start it with #").refusal()
        start = stretch.end


def _header_on(head: Lines, index: int, columns: ColumnSettings) -> TableHeader | None:
    """Return a line as a header, or None if it is none."""
    names, delimiter = split_line(head, index)
    is_spread = _has_a_column_for_each_cell(head, index, names, delimiter)
    if is_spread or (columns.is_header(names) and not _is_title(head, index, names, columns)):
        return TableHeader(index, names, delimiter)
    return None


def _boards_on(head: Lines, index: int) -> Stretch:
    """Return the boards that one line has whole."""
    return read_strictly(Form(Span.BOARD), head.line, index)


def _has_a_fitting_board(head: Lines, index: int) -> bool:
    """Return whether a line has a board of the right size. A header that numbers its columns has none."""
    sizes = head.syntax.board_sizes
    stretch = _boards_on(head, index)
    return stretch.is_sound or any(isinstance(board, str) and len(board) in sizes for board in stretch.boards)


def _is_a_filled_row(head: Lines, index: int) -> bool:
    """Return whether a line is a row of a grid, in any form, and has more than delimiters."""
    line = head.line(index)
    if line is None or line.is_surely_a_border:
        return False
    rows = (read_row(form, line) for form in plain_forms(line))
    return any(row.fit is Fit.WHOLE and any(row.items) for row in rows)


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
    lines_below = list(_first_lines_of_data(head, index + 1))
    with_boards = [below for below in lines_below if _boards_on(head, below).boards]
    above_the_boards = range(index + 1, with_boards[0]) if with_boards else lines_below

    row_count = sum(_is_a_filled_row(head, below) for below in above_the_boards)
    if row_count > 1:
        return not columns.are_named  # whoever names a column has said that there is a header
    if len(names) > 1:
        lines_below = list(above_the_boards)
    if len(words) == 1 and any(_is_another_header(head, below, names, columns) for below in lines_below):
        return True
    if len(names) > 1 or not with_boards:
        return False
    first_record = _boards_on(head, with_boards[0])
    has_ids = bool(first_record.beside) and folded(words[0]) in PUZZLE_NAMES
    return len(first_record.boards) > 1 or has_ids


def _first_lines_of_data(head: Lines, top: int) -> Iterator[int]:
    """Yield the index of each line down to the second that has a whole board or a row of a grid."""
    data_count = 0
    for index in range(top, top + LONGEST_PREAMBLE):
        opens_a_quote = head.bare(index).count('"') % 2 == 1  # a grid in a quoted field belongs to a table
        if head.line(index) is None or opens_a_quote or data_count > 1:
            return
        yield index
        if _is_a_filled_row(head, index) or _boards_on(head, index).boards:
            data_count += 1


def _is_another_header(head: Lines, index: int, names: list[str], columns: ColumnSettings) -> bool:
    other_names = split_line(head, index).fields
    return other_names != names and columns.is_header(other_names) and not _boards_on(head, index).boards
