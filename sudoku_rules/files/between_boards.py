"""Tells what a line between two boards is: a title, a note, or the place of a board that is missing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..boards.forms import Fit, Form, Span
from ..boards.lines import Line
from ..boards.reading import Reading
from ..boards.rows import read_row
from ..boards.text import read_text
from ..boards.written import Stretch, Written, encode
from ..doubts import About, Doubt
from ..errors import quote
from .block import Lines
from .habits import Habits
from .region_maps import is_map
from .text_lines import Heading, reports_a_failure, text_on

# No word of a title is longer than a SHA-256 digest, so a longer run of characters is data.
_LONGEST_WORD = 64
_DATA = re.compile(rf"[\w=.+*]{{{_LONGEST_WORD + 1},}}")
# The rule of a banner may be as long as data.
_BANNER_RULE = re.compile("[=*+_]{4,}")
# A note may have a time or a rating, which is shorter than this.
_LONGER_THAN_A_FIGURE = 8
# An id or a time in a log may be a number of 64 bits.
_LONGEST_NUMBER = 20
# A heading further above a board than this many lines is not that board's.
_LONGEST_TITLE = 12

_IF_NO_BOARD_IS_MEANT = "if that is a title or a note, start it with #"


class UnpairedBoard(NamedTuple):
    """A board that shares its lines with no other."""

    stretch: Stretch
    start: int
    end: int  # after any border and notes below it

    @property
    def written(self) -> Written:
        return self.stretch.boards[0]


class BetweenBoards(NamedTuple):
    """The lines of a block that hold no board, as the file's form and habits explain them."""

    lines: Lines
    form: Form | None
    habits: Habits

    # What a line stands for

    def doubt_about(self, index: int) -> Doubt | None:
        """Return a doubt if a line of text may stand in the place of a board."""
        lines = self.lines
        text = text_on(lines, index)
        if not text:
            return None
        if data := _data_in(text):
            return Doubt(About.RECORD, _why_unread(lines, data))
        if self._heads_no_board(index, text):
            return Doubt(About.RECORD, f"under {quote(text)} is missing", _IF_NO_BOARD_IS_MEANT)
        if not reports_a_failure(text) and not self._is_stray(index, text):
            return None
        if _is_only_items(lines, index) and not lines.syntax.is_known(text):
            return Doubt(About.RECORD, str(read_text(lines.notation, text)))
        return Doubt(About.RECORD, f"is missing: its line has {quote(text)}", _IF_NO_BOARD_IS_MEANT)

    def is_unjudged(self, index: int) -> bool:
        """Return whether a line that was skipped is other text than a title or a comment."""
        text = text_on(self.lines, index)
        if text is None or self.habits.is_usual(text) or self.lines.stretch(self.form, index).is_spacing:
            return False
        if self.habits.is_prose:
            return True
        is_a_title = text in self.habits.opening_lines or self.is_last_text(index)
        return not is_a_title

    def _heads_no_board(self, index: int, text: str) -> bool:
        """Return whether a title such as `Grid 3` is followed by the next of its series, or by nothing."""
        series = self.habits.series_of(text)
        if series is None:
            return False
        end = index + 1
        for start, stretch in self._stretches_from(index + 1):
            end = stretch.end
            if stretch.boards:
                return False
            below = None if stretch.is_spacing else text_on(self.lines, start)
            if not below:
                continue
            if _stands_for_a_board(below) or self._is_stray(start, below):
                return False  # that line is reported
            repeats_its_number = below == text and any(map(str.isdigit, text))
            if self.habits.series_of(below) == series and not repeats_its_number:
                return True
        return self.lines.line(end) is None

    def _is_stray(self, index: int, text: str) -> bool:
        """Return whether some text is neither usual in this file nor the title of the board below it."""
        habits = self.habits
        line = self.lines.line(index)
        if line and (habits.leads_to_a_cut_board(line) or self._starts_a_board_on_one_line(line)):
            return True  # it is a record that was cut short
        if habits.is_usual(text) or text in habits.opening_lines:
            return False
        if habits.allows_any_text:
            return self._may_be_part_of_a_board(index) and not self.is_last_text(index)
        if habits.has_titles or Heading.of(text).only_names_a_board:
            return not self.is_last_text(index)
        return not self._is_right_above_a_grid(index)

    def _starts_a_board_on_one_line(self, line: Line) -> bool:
        """Return whether, among boards on one line each, a line has the start of one, and no mere numbers."""
        syntax = line.syntax
        if self.form is None or self.form.span is not Span.BOARD or line.is_drawing:
            return False
        longest_number = max(_LONGEST_NUMBER, 2 * syntax.width)
        if any(len(word) > longest_number and syntax.are_items([word]) for word in line.words):
            return True
        is_cut_in_one_way = len(line.words) == 1 or syntax.all_known(line.words)
        if line.text != line.raw or not is_cut_in_one_way:
            return False
        item_count = sum(map(syntax.most_items_in, line.words))
        is_a_number = line.raw.strip().isdigit()  # which may be the count of the boards
        return syntax.are_items(line.words) and 2 * item_count > syntax.width and not is_a_number

    def _may_be_part_of_a_board(self, index: int) -> bool:
        """Return whether a line has only items or, outside prose, is a row or has a word as long as one."""
        line = self.lines.line(index)
        if line is None or _is_only_items(self.lines, index):
            return line is not None
        syntax = line.syntax
        shortest_row = max(syntax.width, _LONGER_THAN_A_FIGURE)
        has_a_packed_row = any(len(word) >= shortest_row and syntax.are_items([word]) for word in line.words)
        is_a_row = self.form is not None and _is_a_row(self.form, line)
        return (has_a_packed_row or is_a_row) and not self.habits.is_prose

    # What comes below a line

    def end_of_record(self, stretch: Stretch) -> int:
        """Return where a record ends. A grid keeps the border under it, and a note that touches it."""
        lines = self.lines
        end = stretch.end
        if stretch.is_one_line:
            return end
        if _is_a_border(lines, end) and not lines.stretch(self.form, end).boards:
            end += 1
        for below in range(end, end + _LONGEST_TITLE):
            line = lines.line(below)
            if line is None or line.is_empty:
                return below
            if not self._may_be_a_note(below):
                break
        return end

    def _may_be_a_note(self, index: int) -> bool:
        """Return whether a line is text that could not stand for a board, and heads none."""
        text = text_on(self.lines, index)
        if text is None or self.habits.is_usual(text) or self.habits.allows_any_text:
            return False  # it is skipped as it is
        if self.lines.stretch(self.form, index).boards:
            return False
        if self._may_be_part_of_a_board(index) or _stands_for_a_board(text):
            return False
        heading = Heading.of(text)
        return not heading.says_answer and heading.words not in self.habits.answer_headings

    def next_board(self, gap_start: int) -> UnpairedBoard | None:
        """Return the next board, if it is near, is no pair, and no text before it stands for one."""
        for start, stretch in self._stretches_from(gap_start):
            if stretch.boards:
                is_lone = len(stretch.boards) == 1
                return UnpairedBoard(stretch, start, self.end_of_record(stretch)) if is_lone else None
            if _stands_for_a_board(text_on(self.lines, start) or ""):
                return None
        return None

    def is_last_text(self, index: int) -> bool:
        """Return whether a board soon follows a line, with no other text before it."""
        for start, stretch in self._stretches_from(index + 1):
            if stretch.boards:
                return True
            if not stretch.is_spacing and text_on(self.lines, start):
                return False
        return False

    def _is_right_above_a_grid(self, index: int) -> bool:
        """Return whether a grid soon follows a line, with no empty line before it."""
        for start, stretch in self._stretches_from(index + 1):
            if stretch.boards:
                return not stretch.is_one_line
            if not self.lines.count_filled(start, stretch.end):
                return False
        return False

    def _stretches_from(self, top: int) -> Iterator[tuple[int, Stretch]]:
        """Yield what starts on each line from one, as far as a title could reach, with that line's index."""
        start = top
        while start - top <= _LONGEST_TITLE and self.lines.line(start):
            stretch = self.lines.stretch(self.form, start)
            yield start, stretch
            start = stretch.end


def _is_a_border(lines: Lines, index: int) -> bool:
    line = lines.line(index)
    return line is not None and line.is_drawing and bool(line.text.strip()) and not text_on(lines, index)


def _is_a_row(form: Form, line: Line) -> bool:
    """Return whether a line has a row's worth of items, whatever its caption, its note or its slips."""
    if form.span is not Span.ROW:
        return False
    row = read_row(form, line)
    is_mostly_items = 2 * len("".join(row.items)) > len("".join(line.words))
    return row.fit in (Fit.WHOLE, Fit.MISTYPED) and is_mostly_items


def _is_only_items(lines: Lines, index: int) -> bool:
    """Return whether a line has a symbol and nothing but items, and so may be where a board was cut off."""
    line = lines.line(index)
    return line is not None and not line.is_drawing and lines.syntax.are_items(line.raw.split())


def _stands_for_a_board(text: str) -> bool:
    return reports_a_failure(text) or _data_in(text) is not None


def _data_in(text: str) -> str | None:
    """Return a run of characters in a text that is too long for a word, or None."""
    data = _DATA.search(_BANNER_RULE.sub(" ", text))
    return data[0] if data else None


def _why_unread(lines: Lines, data: str) -> str:
    """Return what a message says of a long run of characters from which no board could be read."""
    cell_count = lines.notation.cell_count
    if is_map(lines.notation.geometry, data[-cell_count:]):
        return "comes with a map of regions, or is one, and that is not read"
    result = encode(lines.notation, data)
    if isinstance(result, Reading):
        return f"is {quote(data)}, which could not be read"
    return str(result)
