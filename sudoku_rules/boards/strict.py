"""Reads the board that starts on a line, strictly by one form."""

from .foreign import foreign_board
from .forms import Form, Span
from .grids import read_grid
from .lines import Line, LineAt
from .one_line import read_boards
from .written import Stretch


def read_strictly(form: Form, line_at: LineAt, start: int) -> Stretch:
    """Return the boards that start on the line with that index, sound or not, or else what to pass over."""
    line = line_at(start)
    assert line is not None
    if stretch := read_foreign(line, start):
        return stretch
    if form.span is Span.BOARD:
        return read_boards(form, line, start)
    return read_grid(form, line_at, start)


def read_foreign(line: Line, index: int) -> Stretch | None:
    """Return the board of a line in another program's form, which is the same whatever the form around it."""
    board = foreign_board(line.syntax, line.raw)
    if board is None:
        return None
    cell_count = line.syntax.cell_count
    return Stretch(index + 1, [board], board_lines=[index], fitting_line_count=1, item_count=cell_count)
