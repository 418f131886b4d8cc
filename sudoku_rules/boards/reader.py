"""Reads a text by the form that was decided for it, and searches only the lines that this does not fit."""

from .forms import Form, Span
from .lines import LineAt
from .loose.search import is_substantial, search
from .strict import read_strictly
from .written import Stretch


def read_by(form: Form | None, line_at: LineAt, start: int) -> Stretch:
    """Return what a file has from a line onwards. Its form decides, wherever it fits most of a board.

    Other lines are searched, so that a board in another form is read or reported, and never skipped.
    """
    strict = read_strictly(form, line_at, start) if form else Stretch(start + 1)
    fits_mostly = 2 * strict.fitting_line_count > len(strict.board_lines)
    if fits_mostly or strict.is_spacing:
        return strict
    loose = search(line_at, start)
    is_strange_square = loose.form is None and len(loose.board_lines) > 1
    if strict.boards and not loose.is_sound and not is_strange_square:
        return strict
    return loose if _is_a_board(line_at, loose) else Stretch(start + 1)


def _is_a_board(line_at: LineAt, attempt: Stretch) -> bool:
    """Return whether an attempt is too much to pass over: half a board, two rows, or a bare one."""
    if not attempt.boards:
        return False
    line = line_at(attempt.board_lines[0])
    assert line is not None
    if attempt.is_sound or is_substantial(line, attempt):
        return True
    is_a_bare_row = attempt.item_count >= line.syntax.width and not attempt.beside
    # Two figures, each after its name, may both be as long as a row.
    has_several_rows = attempt.fitting_line_count > (2 if attempt.beside else 1)
    is_lone_items = attempt.form is not None and attempt.form.span is Span.CELL
    return (is_a_bare_row or has_several_rows) and not is_lone_items
