"""Gathers the rows of a grid, strictly by a form, and finds where it ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..errors import Misfit, counted
from ..grid.alphabet import BLANK
from .forms import Captions, Cut, Form, Span
from .labels import (
    are_numbered_out_of_order,
    are_rising,
    are_row_labels,
    count_up,
    is_header,
    names_a_column_or_box,
)
from .lines import Line, LineAt, lines_from
from .rows import Fit, Row, read_row
from .syntax import Items, Syntax
from .written import Stretch, Written, WrittenGrid

# To find where a grid ends, this many grids' worth of rows are looked at.
_GRIDS_AHEAD = 3
# A lower grid has no room for a spacer between its rows.
_FEWEST_ROWS_WITH_A_SPACER = 3
# A title such as `Grid 0001` is no caption and a row.
_NUMBERED_TITLE = re.compile(r"[\w ]+ [0-9]+\s*")
# A row of one of these blanks looks like a border.
_RULING_MARKS = "-_*"


class _Placed(NamedTuple):
    """A row, and where it stands in the text."""

    line_index: int
    row: Row
    follows_gap: bool  # an empty line or a border parts it from the row above
    ruling: str | None  # its one item over and over, if that could also be a border or a spacer

    @property
    def is_bare(self) -> bool:
        """Whether it has only separators, and so is an empty row or a spreadsheet's spacer."""
        return self.ruling == ""


def read_grid(form: Form, line_at: LineAt, start: int) -> Stretch:
    """Return the grid that starts on the line with that index, or else the lines to pass over."""
    line = line_at(start)
    assert line is not None
    return _GridReader(line.syntax, form, line_at, start).read()


def _ends_after(rows: Sequence[_Placed], count: int) -> bool:
    """Return whether a grid could end after that many of the rows: they run out, or there is a break."""
    if count >= len(rows):
        return count == len(rows)
    following = rows[count]
    return following.follows_gap or following.is_bare or following.row.fit.has_strangers


class _GridReader:
    """Finds where a grid ends from the rows that follow, so that no verdict is on rows out of step."""

    def __init__(self, syntax: Syntax, form: Form, line_at: LineAt, start: int) -> None:
        self.syntax = syntax
        self.form = form
        self.line_at = line_at
        self.start = start
        self.height = syntax.cell_count if form.span is Span.CELL else syntax.height

    def read(self) -> Stretch:
        no_board = Stretch(self.start + 1)
        has_header = self.form.has_header and self._is_header(self.start)
        top = self.start + 1 if has_header else self.start
        if not has_header and not self._starts_with_a_row():
            return no_board
        rows = self._less_borders(self._rows_from(top), has_header)

        if has_header and not self._stand_under_a_header(self.start, rows):
            return no_board
        if not has_header and (
            not rows or rows[0].line_index > self.start or self._starts_with_a_title(rows)
        ):
            return no_board
        if rows[0].is_bare and (stretch := self._settle_bare_rows(rows)):
            return stretch

        rows = self._with_row_past_reading(rows[: self._row_count(rows)])
        if len(rows) < self.height and all(placed.ruling is not None for placed in rows):
            return no_board._replace(is_spacing=True)
        return self._with_footer(self._stretch_of(rows))

    # The rows ahead

    def _is_header(self, index: int) -> bool:
        line = self.line_at(index)
        return line is not None and is_header(line)

    def _starts_with_a_row(self) -> bool:
        line = self.line_at(self.start)
        return line is not None and not self._is_spacing(line) and self._is_row(line, is_first=True)

    def _is_spacing(self, line: Line) -> bool:
        """Return whether a line may stand between two rows: it is empty, a comment or a border."""
        if not line.is_drawing:
            return False
        if line.is_surely_a_border:
            return True
        row = read_row(self.form, line)
        is_a_short_row = line.is_dots and row.fit is Fit.RAGGED and len(row.items) < self.syntax.width
        return row.fit is not Fit.WHOLE and not is_a_short_row

    def _is_row(self, line: Line, *, is_first: bool) -> bool:
        row = read_row(self.form, line)
        if row.fit is Fit.NONE:
            return False
        if self.form.captions is Captions.FIRST and is_first:
            return not row.has_caption or not _NUMBERED_TITLE.fullmatch(line.text) or len(line.words) > 2
        return row.has_caption == (self.form.captions is Captions.ALL)

    def _rows_from(self, top: int) -> list[_Placed]:
        """Return the rows from a line down to the first text, or to a break after a whole grid."""
        rows: list[_Placed] = []
        is_plain_so_far = True
        next_index = top
        for index, line in islice(self._filled_lines(top), _GRIDS_AHEAD * self.height):
            if not self._is_row(line, is_first=not rows):
                break
            row = read_row(self.form, line)
            placed = _Placed(index, row, index > next_index, _ruling_of(line, row))
            if len(rows) >= self.height and self.form.has_header and is_header(line):
                break
            rows.append(placed)
            next_index = index + 1
            # Looking further is needed only if the start or the end of the grid is in question.
            if len(rows) == self.height + 1 and placed.follows_gap and is_plain_so_far:
                break
            is_plain_so_far = is_plain_so_far and placed.ruling is None and row.fit is Fit.WHOLE
        return rows

    def _filled_lines(self, top: int) -> Iterator[tuple[int, Line]]:
        return lines_from(self.line_at, top, self._is_spacing)

    def _less_borders(self, rows: list[_Placed], has_header: bool) -> list[_Placed]:
        """Return the rows less those that only look like rows of blanks."""
        if has_header and rows and rows[0].ruling and "-" in rows[0].ruling:
            rows = _without(rows, [rows[0]])  # the rule under the header of a Markdown table
        for ruling in dict.fromkeys(placed.ruling for placed in rows[: self.height + 1]):
            if ruling is not None and not self._are_blank_rows(rows, ruling):
                rows = _without(rows, [placed for placed in rows if placed.ruling == ruling])
        return rows

    def _are_blank_rows(self, rows: list[_Placed], ruling: str) -> bool:
        """Return whether the rows that have one mark throughout are rows of blanks, and not borders.

        They are if the other rows have that blank too. If not, the grid must need them.
        """
        sure_rows = _without(rows, [placed for placed in rows if placed.ruling is not None])
        other_items = {item for placed in sure_rows[: self.height] for item in placed.row.items}
        if not sure_rows or ruling in other_items:
            return True
        is_whole_without = _ends_after(sure_rows, self.height)
        if is_whole_without and (not ruling or not _ends_after(rows, self.height)):
            return False
        if ruling in ("", "_"):
            return True
        # Packed dashes, and those that are wider than any item, are just what borders are made of.
        is_like_an_item = self.form.cut is not Cut.PACKED and len(ruling) <= max(map(len, other_items))
        has_other_blanks = BLANK in map(self.syntax.alphabet.code, other_items)
        return is_like_an_item and not has_other_blanks and not is_whole_without

    # Where the grid starts

    def _stand_under_a_header(self, header_index: int, rows: Sequence[_Placed]) -> bool:
        """Return whether the header has rows. One that is repeated below its grid has none."""
        if not rows:
            return False
        first = rows[0]
        lines_between = map(self.line_at, range(header_index + 1, first.line_index))
        could_be_a_row = not self.form.label_count and self.form.captions is Captions.NONE
        if could_be_a_row and any(line and line.is_empty for line in lines_between):
            return False
        return first.row.fit is Fit.WHOLE or not self._is_header(first.line_index)

    def _starts_with_a_title(self, rows: Sequence[_Placed]) -> bool:
        """Return whether the first row, which has strangers, stands alone or above a whole grid."""
        if not rows[0].row.fit.has_strangers or self.height == 1:
            return False
        is_above_a_grid = _ends_after(rows, self.height + 1) and not _ends_after(rows, self.height)
        return is_above_a_grid or len(rows) == 1

    def _settle_bare_rows(self, rows: Sequence[_Placed]) -> Stretch | None:
        """Pass over the bare rows above a grid that are spacers. Where it ends tells them from its own."""
        height = self.height
        bare_count = next((count for count, placed in enumerate(rows) if not placed.is_bare), len(rows))
        sees_all_rows = len(rows) < _GRIDS_AHEAD * height
        if bare_count == len(rows) and sees_all_rows:
            return Stretch(rows[-1].line_index + 1, is_spacing=True)
        if bare_count >= height:
            # A grid has something in one row at least, so only the last `height - 1` can be part of it.
            return Stretch(rows[bare_count - height].line_index + 1, is_spacing=True)

        spacer_counts = [count for count in range(bare_count + 1) if _ends_after(rows, count + height)]
        if len(spacer_counts) > 1:
            fault = "has rows of bare separators both above and below it; mark a blank in each that is a row"
            return self._stretch_of(rows[: spacer_counts[-1] + height], Misfit(fault))
        if spacer_counts and spacer_counts[0] > 0:
            return Stretch(rows[spacer_counts[0] - 1].line_index + 1, is_spacing=True)
        return None

    # Where the grid ends

    def _row_count(self, rows: Sequence[_Placed]) -> int:
        """Return how many rows the grid has, which may be too few or too many."""
        height = self.height
        count = min(height, len(rows))
        if _ends_after(rows, count):
            return count
        # The rows run on. Either the grid has a few too many, or it ended early and another follows.
        gaps = [count for count in range(1, height) if rows[count].follows_gap]
        surplus = self._surplus_row_count(rows)
        if not gaps:
            return height + surplus
        # Two grids would need this many rows, if one of them lacked just one.
        has_room_for_two = len(rows) >= 2 * height - 1
        if surplus and not has_room_for_two:
            return height + surplus
        return gaps[-1]

    def _surplus_row_count(self, rows: Sequence[_Placed]) -> int:
        """Return how many rows follow a whole grid before a break, or 0 if that is half a grid."""
        half_a_grid = (self.height + 1) // 2
        surpluses = (count for count in range(1, half_a_grid) if _ends_after(rows, self.height + count))
        return next(surpluses, 0)

    def _with_footer(self, grid: Stretch) -> Stretch:
        """Return a grid with the line below it, if that repeats its header and heads no other grid."""
        below = next(self._filled_lines(grid.end), None) if self.form.has_header else None
        if below is None or not is_header(below[1]):
            return grid
        index, _ = below
        heads_a_grid = self._stand_under_a_header(index, self._rows_from(index + 1))
        return grid if heads_a_grid else grid._replace(end=index + 1)

    def _with_row_past_reading(self, rows: list[_Placed]) -> list[_Placed]:
        """Return too few rows with the text below them and the rows below that, if all make one grid."""
        missing_count = self.height - len(rows) - 1
        below = next(self._filled_lines(rows[-1].line_index + 1), None) if missing_count > 0 else None
        if below is None or self._is_row(below[1], is_first=False):
            return rows
        index, line = below
        rest = self._less_borders(self._rows_from(index + 1), has_header=False)
        if not _ends_after(rest, missing_count) or _ends_after(rest, self.height):
            return rows
        unread = read_row(self.form, line)._replace(fit=Fit.NONE)
        return [*rows, _Placed(index, unread, follows_gap=False, ruling=None), *rest[:missing_count]]

    # What the rows hold

    def _stretch_of(self, placed_rows: Sequence[_Placed], fault: Misfit | None = None) -> Stretch:
        rows = [placed.row for placed in placed_rows]
        is_by_rows = not any(row.before and names_a_column_or_box(row.before) for row in rows)
        has_its_labels = self._have_their_labels(rows)
        if not is_by_rows:
            fault = Misfit("is listed by columns or boxes; write it row by row")
        elif len(rows) == self.height and not has_its_labels:
            fault = Misfit("has rows whose labels are not in order")
        elif len(rows) == self.height:
            fault = fault or self._doubt_about(placed_rows)
        fault = fault or self._lack_of_an_edge(rows)

        is_whole = len(rows) == self.height and all(row.fit is Fit.WHOLE for row in rows)
        fitting_count = sum(row.fit in (Fit.WHOLE, Fit.MISTYPED) for row in rows)
        return Stretch(
            end=placed_rows[-1].line_index + 1,
            boards=[fault or self._written(rows)],
            form=self.form,
            is_sound=is_whole and fault is None and self._fit_their_gaps(rows),
            board_lines=[placed.line_index for placed in placed_rows],
            fitting_line_count=fitting_count if has_its_labels or not self.form.label_count else 0,
            item_count=sum(len(row.items) for row in rows),
            beside=self.syntax.word.findall(f"{rows[0].before} {rows[0].after}"),
            after=rows[-1].after,
            is_by_rows=is_by_rows,
        )

    def _written(self, rows: Sequence[Row]) -> Written:
        if self.form.span is Span.CELL:
            return [item for row in rows for item in row.items]
        if len(rows) == 1 and rows[0].fit is Fit.RAGGED:
            return rows[0].items  # it is more likely a board on one line than a row
        return WrittenGrid([row.items for row in rows])

    def _have_their_labels(self, rows: Sequence[Row]) -> bool:
        """Return whether the labels and the numbered captions are in order, as far as a sound grid's go."""
        rows = rows[: self.height]
        if self.form.label_count:
            labels = [row.label for row in rows]
            if are_row_labels(self.syntax, labels, [row.items for row in rows]):
                return True
            # A faulty grid may lack a row or a label, or have one twice.
            is_whole = len(rows) == self.height and all(row.fit is Fit.WHOLE for row in rows)
            return not is_whole and are_rising([row.label for row in rows if row.fit is Fit.WHOLE])
        return not are_numbered_out_of_order(self.syntax, [row.before for row in rows])

    def _fit_their_gaps(self, rows: Sequence[Row]) -> bool:
        """Return whether each row of a multi-grid is as long as that row, and not just as some row."""
        if not self.syntax.has_gaps or self.form.span is Span.CELL:
            return True
        pairs = zip(rows, self.syntax.geometry.rows, strict=True)
        return all(len(row.items) in (len(cells), self.syntax.width) for row, cells in pairs)

    def _lack_of_an_edge(self, rows: Sequence[Row]) -> Misfit | None:
        """Return the fault of a grid that may lack a row or a column only because that was empty."""
        syntax = self.syntax
        widths = {len(row.items) for row in rows}
        shape = len(rows), max(widths)
        lacks_one = shape in ((syntax.height - 1, syntax.width), (syntax.height, syntax.width - 1))
        could_be_a_sheet = self.form.cut is Cut.FIELDS and self.form.delimiter != "|"
        if not could_be_a_sheet or len(widths) > 1 or not lacks_one or _have_marked_blanks(syntax, rows):
            return None
        size = f"{counted(len(rows), 'row')} of {max(widths)}, not {syntax.height} of {syntax.width}"
        return Misfit(
            f"has {size}; a spreadsheet leaves out an empty row or column at its edge, so mark a blank in it"
        )

    def _doubt_about(self, placed_rows: Sequence[_Placed]) -> Misfit | None:
        """Return why as many rows as a grid has may still not be the grid that was meant."""
        rows = [placed.row for placed in placed_rows]
        for number, row in enumerate(rows, 1):
            could_pass = len(row.items) in self.syntax.row_sizes and self.syntax.all_known(row.items)
            if row.fit is Fit.NONE and (could_pass or self.form.cut is Cut.BOXES):
                return Misfit(f"has a line in place of row {number} that is not written as its rows are")
        if any(row.fit is not Fit.WHOLE for row in rows):
            return None  # `read_rows` says what is wrong
        if self.form.cut in (Cut.BOXES, Cut.CHARACTERS) and _mix_blanks(self.syntax, rows):
            return Misfit("has a space in place of a cell, though its other blanks are marked")
        if short_row := _row_that_may_lack_a_field(rows):
            return Misfit(f"has fewer fields in row {short_row} than in its other rows")
        if _may_start_a_column_later(rows):
            return Misfit(
                "could start in the first column or in the second; remove the spare columns around it"
            )
        if self.form.cut is Cut.FIELDS and (spacer_count := _possible_spacer_count(placed_rows)):
            left = counted(len(rows) - spacer_count, "row")
            return Misfit(
                f"has an empty row that may be a spacer, which would leave {left}; mark a blank in it"
            )
        return None


def _ruling_of(line: Line, row: Row) -> str | None:
    """Return the one item that a row has throughout, if the row could be a border or a spacer too."""
    if not line.is_drawing:
        return None
    marks = set("".join(row.items))
    if not marks:
        return ""
    return row.items[0] if marks.issubset(_RULING_MARKS) else None


def _without(rows: Sequence[_Placed], borders: Sequence[_Placed]) -> list[_Placed]:
    """Return the rows less some, with a gap wherever one was left out."""
    border_indexes = {placed.line_index for placed in borders}
    kept = []
    follows_border = False
    for placed in rows:
        if placed.line_index not in border_indexes:
            kept.append(placed._replace(follows_gap=True) if follows_border else placed)
        follows_border = placed.line_index in border_indexes
    return kept


def _have_marked_blanks(syntax: Syntax, rows: Sequence[Row]) -> bool:
    items = {item for row in rows for item in row.items if item}
    return BLANK in map(syntax.alphabet.code, items)


def _mix_blanks(syntax: Syntax, rows: Sequence[Row]) -> bool:
    """Return whether a grid has both spaces and marks for blanks, or spaces in every other column."""
    has_spaces = not all(all(row.items) for row in rows)
    filled_columns = {column for row in rows for column, item in enumerate(row.items) if item}
    is_spaced_out = len({column % 2 for column in filled_columns}) == 1
    return has_spaces and (_have_marked_blanks(syntax, rows) or is_spaced_out)


def _row_that_may_lack_a_field(rows: Sequence[Row]) -> int | None:
    """Return the number of a row whose last blank may be the padding that most rows have, or None."""
    spare_counts = sorted(row.spare_count for row in rows if not row.after)  # a note may have a field too
    usual_spare_count = spare_counts[len(spare_counts) // 2] if spare_counts else 0
    for number, row in enumerate(rows, 1):
        if row.spare_count < usual_spare_count and not row.items[-1]:
            return number
    return None


def _may_start_a_column_later(rows: Sequence[Row]) -> bool:
    """Return whether the empty fields after these rows may be cells, and the first a margin or a number."""
    if not all(row.spare_count and not row.label for row in rows):
        return False
    has_empty_fields_for_blanks = not all(all(row.items) for row in rows)
    first_column: Items = [row.items[0] for row in rows]
    return has_empty_fields_for_blanks and (not any(first_column) or count_up(list(first_column)))


def _possible_spacer_count(rows: Sequence[_Placed]) -> int:
    """Return how many rows are bare, in a grid whose other rows have no empty field for a blank."""
    if len(rows) < _FEWEST_ROWS_WITH_A_SPACER:
        return 0
    other_rows = [placed.row for placed in rows if not placed.is_bare]
    return len(rows) - len(other_rows) if all(all(row.items) for row in other_rows) else 0
