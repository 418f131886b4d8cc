"""Gathers the rows of a grid, strictly by a form, and finds where it ends."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..errors import Misfit
from ..grid.alphabet import BLANK
from .forms import Captions, Cut, Fit, Form, Row
from .gathered import GatheredRows, line_count_of
from .labels import is_header, is_numbered_title
from .lines import Line, LineAt, lines_from
from .rows import read_row
from .syntax import Syntax
from .written import Stretch

# To find where a grid ends, this many grids' worth of rows are looked at.
_GRIDS_AHEAD = 3
# A row of one of these blanks looks like a border.
_RULING_MARKS = "-_*"


class _Placed(NamedTuple):
    """A row, and where it stands in the text."""

    line_index: int
    row: Row
    follows_gap: bool  # an empty line or a border parts it from the row above
    # If it could be a border or a spacer too, the one item that it has throughout: a dash, say, or an empty
    # field. It is None for a row that is surely one.
    ruling: str | None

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
        self.height = line_count_of(syntax, form)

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
        if row.fit is Fit.NONE or is_numbered_title(line):
            return False
        if self.form.captions is Captions.FIRST and is_first:
            return True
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

    def _stretch_of(self, rows: Sequence[_Placed], fault: Misfit | None = None) -> Stretch:
        gathered = GatheredRows(self.syntax, self.form, [placed.row for placed in rows])
        return gathered.as_stretch([placed.line_index for placed in rows], fault)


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
