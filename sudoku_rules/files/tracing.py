"""Describes a record of plain text to the kernel, by the form in which Python has read it.

The items become steps that take any symbol or blank. Labels, captions, borders and punctuation become fixed
text, so a record that fits the template has the same form.
"""

import re

from ..boards.forms import Captions, Cut, Fit, Form, Span
from ..boards.rows import read_row
from ..boards.syntax import Items
from ..boards.written import Stretch, written_rows
from ..engine.patterns import TemplateStep
from ..errors import Misfit
from .block import Lines
from .templates import ANSWER, IN_TEXT, MOST_TITLE_DIGITS, Draft, Irregular, runs_in

# Only a comment, or a word in small letters, keeps such a title from being items whatever its number is.
_NUMBERED_TITLE = re.compile(rf"(?P<words>(?:#|[A-Za-z][a-z]{{2}})[A-Za-z #]*)[0-9]{{1,{MOST_TITLE_DIGITS}}}")
# In the other cuts, spaces are blanks, and the kernel allows any number of them around a word.
_TRACEABLE_CUTS = Cut.WORDS, Cut.PACKED, Cut.FIELDS


def trace_record(draft: Draft, lines: Lines, stretch: Stretch, indexes: range) -> None:
    """Add the lines of a record with one sound board to a draft. Raise Irregular if that cannot be done."""
    form = stretch.form
    (written,) = stretch.boards
    if form is None or isinstance(written, Misfit) or form.cut not in _TRACEABLE_CUTS:
        raise Irregular
    rows = written_rows(written)
    if form.span is Span.CELL:
        rows = [[item] for item in rows[0]]
    items_on = dict(zip(stretch.board_lines, rows, strict=True))

    for index in indexes:
        text = lines.bare(index)
        if index in items_on:
            _trace_row(draft, form, text, items_on[index])
        else:
            is_header = form.has_header and index == indexes.start
            if not is_header:
                _require_no_row(lines, form, index)
            draft.add_text(text)
        draft.add_step(TemplateStep.LINE_END)


def _trace_row(draft: Draft, form: Form, text: str, items: Items) -> None:
    """Add a line whose last runs are its items, but for any label after them."""
    parts = IN_TEXT.split(text)  # runs and punctuation by turns
    positions_of_runs = [position for position in range(0, len(parts), 2) if parts[position]]
    stop = positions_of_runs.pop() if form.has_label_after else len(parts)

    characters = "".join(items)
    written_count = 0
    start = stop
    while written_count < len(characters) and positions_of_runs:
        start = positions_of_runs.pop()
        written_count += len(parts[start])
    body = "".join(parts[start:stop])
    runs = runs_in(body, IN_TEXT)
    has_ids = form.span is Span.BOARD and bool(positions_of_runs)  # whose meaning depends on the board
    is_cut_otherwise = form.cut is Cut.PACKED and len(runs) == len(items)
    if "".join(runs) != characters or has_ids or is_cut_otherwise:
        raise Irregular

    before = "".join(parts[:start])
    if len(runs) == len(items) and before.endswith(" "):
        # Words may be aligned with any spaces, which the kernel allows. But one must follow a label.
        before = f"{before.rstrip(' ')} " if before.strip(" ") else ""
    draft.add_text(before)
    draft.add_cells(ANSWER, body, cell_count=len(items))
    draft.add_text("".join(parts[stop:]))


def trace_gap_line(draft: Draft, lines: Lines, form: Form, index: int) -> None:
    """Add a line that was skipped between two records to a draft. Raise Irregular if it may be a row."""
    _require_no_row(lines, form, index)
    text = lines.bare(index)
    title = _NUMBERED_TITLE.fullmatch(text)
    if title and not _could_become_a_row(lines, form, title["words"]):
        draft.add_gap_line(title["words"], has_number=True)
    else:
        draft.add_gap_line(text)


def _require_no_row(lines: Lines, form: Form, index: int) -> None:
    """Raise Irregular if what a skipped line is depends on the rows around it."""
    line = lines.line(index)
    if line is None:
        raise Irregular
    if form.span is Span.BOARD or line.is_surely_a_border:
        return
    row = read_row(form, line)
    is_dashes = row.fit is Fit.WHOLE and set("".join(row.items)) == {"-"}
    # No template takes a dash for a blank, so among the rows that fit one, packed dashes are a border.
    is_a_border = is_dashes and form.cut is Cut.PACKED
    is_a_title = row.has_caption and form.captions is Captions.NONE
    if row.fit is not Fit.NONE and not is_a_border and not is_a_title:
        raise Irregular


def _could_become_a_row(lines: Lines, form: Form, words: str) -> bool:
    """Return whether a title such as `Grid 12` could be a row or a board with another number."""
    syntax = lines.syntax
    if form.span is Span.CELL or syntax.are_items(words.split()):
        return True
    return form.captions is not Captions.NONE and syntax.width <= 2 * MOST_TITLE_DIGITS
