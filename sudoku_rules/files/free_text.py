"""Text with no header: boards on one line each, and grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..boards.forms import Fit, Form, Span
from ..boards.lines import Line
from ..boards.reading import Reading
from ..boards.rows import read_row
from ..boards.text import read_text
from ..boards.written import Stretch, Written, encode
from ..doubts import About, Doubt
from ..engine.patterns import PlainLine
from ..engine.python import filled_in
from ..errors import Misfit, quote
from ..grid.alphabet import BLANK
from .block import Lines
from .deciding import decide_form
from .habits import Habits, Survey, codes_if_sound
from .layout import Layout, LinesRead
from .open_file import OpenFile
from .own_rules import doubt_about_a_map, doubt_about_text, require_no_variant_in
from .pieces import Piece
from .records import NO_PUZZLE, Record
from .region_maps import is_map
from .templates import Draft, Irregular
from .text_blocks import text_blocks
from .text_lines import Heading, heading_beside, heading_of, heading_on, reports_a_failure, text_on
from .tracing import trace_gap_line, trace_record

# After a puzzle, solvers write how many solutions there are, and an answer only if there is one.
_SOLUTION_COUNT = re.compile(r"(?: *+[\t,;:|] *+| ++)(?P<count>[0-9]{1,18})\+?(?:[\s,;:|]++[0-9.]*)?")
# No word of a title is longer than a SHA-256 digest, so a longer run of characters is data.
_LONGEST_WORD = 64
_DATA = re.compile(rf"[\w=.+*]{{{_LONGEST_WORD + 1},}}")
# The rule of a banner may be as long as data.
_BANNER_RULE = re.compile("[=*+_]{4,}")
# A note may have a time or a rating, which is shorter than this.
_LONGER_THAN_A_FIGURE = 8
# A heading further above a board than this many lines is not that board's.
_LONGEST_TITLE = 12
# In a saved game, the puzzle is followed by the board as the player left it, under this heading.
_HEADING_OF_SAVED_GAME = ("state",)

_PAIR_ON_A_LINE = PlainLine(delimiter="", fields=2, answer=1, puzzle=0)
_BOARD_AMONG_LABELS = PlainLine(delimiter="", fields=1, answer=0)
# As the one column of a table, so that Python sees any label that comes later.
_BOARD_ALONE = PlainLine(delimiter=",", fields=1, answer=0)

_MISSING_ANSWER = Doubt(About.RECORD, "is missing, though other puzzles here have one")
_UNEXPECTED_ANSWER = Doubt(
    About.RECORD,
    "is unexpected: the file starts with lone boards, so answers may be missing",
    "keep lone boards in a file of their own",
)


def pieces(file: OpenFile) -> Iterator[Piece]:
    """Return the pieces of any text."""
    form = decide_form(file.head)
    survey = Survey.of(file.head, form)
    minds_own_rules = file.columns.minds_own_rules
    if minds_own_rules:
        _require_no_own_rules(file.head, survey)
    return text_blocks(file, FreeText(form, Habits.of(survey), minds_own_rules))


def _require_no_own_rules(head: Lines, survey: Survey) -> None:
    """Stop if the first lines name a variant, or have a map of regions beside a board."""
    require_no_variant_in(map(head.bare, range(survey.line_count)))
    for position, board in enumerate(survey.boards):
        is_beside_a_board = position > 0 or board.is_pair
        if is_beside_a_board and board.codes and is_map(head.notation.geometry, board.codes):
            raise doubt_about_a_map(board.line_number).refusal()


class _LoneBoard(NamedTuple):
    """A board that shares its lines with no other."""

    stretch: Stretch
    start: int
    end: int  # after any border and notes below it

    @property
    def written(self) -> Written:
        return self.stretch.boards[0]


@dataclass(frozen=True)
class FreeText(Layout):
    """The layout with boards among titles, notes and borders.

    Other text may stand for a board, and is then a malformed one.
    """

    form: Form | None  # None if no form reads any of the first boards whole
    habits: Habits
    minds_own_rules: bool

    @property
    def plain_line(self) -> PlainLine | None:
        habits = self.habits
        if habits.answer_headings:
            return None  # whether a board has an answer depends on the lines below it
        if habits.has_pairs:
            return _PAIR_ON_A_LINE
        if habits.has_boards and habits.boards_are_alone:
            return _BOARD_ALONE
        return _BOARD_AMONG_LABELS

    @property
    def leaves_solved_lines(self) -> bool:
        # The kernel passes over labels, and one such as `Solution:` may make an answer of a full board.
        return self.habits.has_lone_puzzles and self.plain_line == _BOARD_AMONG_LABELS

    def read(self, lines: Lines, start: int) -> LinesRead:
        stretch = lines.stretch(self.form, start)
        if not stretch.boards:
            return LinesRead(stretch.end) if stretch.is_spacing else self._read_text(lines, start)
        end = self._end_of_record(lines, stretch)
        if doubt := self._doubt_about_words_beside(lines, stretch):
            return LinesRead(end, _malformed_record(start, doubt))

        match stretch.boards:
            case [_]:
                return self._read_lone_board(lines, _LoneBoard(stretch, start, end))
            case [puzzle, _] if self._expects_only_lone_boards:
                return LinesRead(end, _record(start, _UNEXPECTED_ANSWER.misfit(), puzzle))
            case [puzzle, answer]:
                return LinesRead(end, _record(start, answer, puzzle))
            case boards:
                misfit = Misfit(f"is one of {len(boards)} on its line; at most two may share one")
                return LinesRead(end, _record(start, misfit))

    @property
    def _expects_only_lone_boards(self) -> bool:
        habits = self.habits
        return not habits.has_pairs and not habits.answer_headings and habits.has_boards

    def _doubt_about_words_beside(self, lines: Lines, stretch: Stretch) -> Doubt | None:
        """Return a doubt if the words on a board's line bring rules, or call it an answer with no puzzle."""
        if not stretch.beside:
            return None
        if self.minds_own_rules:
            doubt = doubt_about_text(lines.notation.geometry, lines.bare(stretch.board_lines[0]))
            if doubt:
                return doubt
        if len(stretch.boards) == 1 and _is_full(lines, stretch.boards[0]):
            return self._doubt_about_heading(heading_beside(lines, stretch))
        return None

    def _read_lone_board(self, lines: Lines, board: _LoneBoard) -> LinesRead:
        """Read a board that has no other on its line. Among pairs, its answer is below it or is missing."""
        if self.habits.answer_headings and _has_blanks(lines, board.written):
            return self._read_headed_pair(lines, board)
        if self.habits.has_pairs and board.stretch.is_one_line:
            doubt = _doubt_about_missing_answer(lines, board)
            if doubt:
                return LinesRead(board.end, _record(board.start, doubt.misfit(), puzzle=board.written))
        return LinesRead(board.end, _record(board.start, board.written))

    def _read_headed_pair(self, lines: Lines, puzzle: _LoneBoard) -> LinesRead:
        """Read a puzzle together with the answer that should stand below it, under a heading of its own."""
        answer = self._next_board(lines, puzzle.end)
        if answer:
            heading = heading_of(
                lines, range(puzzle.end, answer.start), answer.stretch, self.habits.words_of_notes
            )
            if self._heads_an_answer(lines, heading, answer.written):
                return LinesRead(answer.end, _record_of_headed_pair(lines, puzzle, heading, answer))
        return LinesRead(puzzle.end, _record(puzzle.start, _MISSING_ANSWER.misfit(), puzzle.written))

    def _heads_an_answer(self, lines: Lines, heading: Heading, board: Written) -> bool:
        """Return whether the board below a puzzle is its answer. Under a new heading, it must be full."""
        if heading.words in self.habits.answer_headings:
            return True
        is_new_heading = bool(heading.words) and heading.words not in self.habits.puzzle_headings
        return is_new_heading and _is_full(lines, board)

    def _read_text(self, lines: Lines, start: int) -> LinesRead:
        """Skip a line that is no board, unless it may stand for one or heads an unpaired answer."""
        end = start + 1
        if doubt := self._doubt_about_text_for_a_board(lines, start):
            return LinesRead(end, _malformed_record(start, doubt))

        heading = heading_on(lines, start)
        doubt = self._doubt_about_heading(heading) if heading else None
        if doubt and self._is_last_text(lines, start):
            board_below = self._next_board(lines, start + 1)
            if board_below and _is_full(lines, board_below.written):
                return LinesRead(board_below.end, _malformed_record(start, doubt))
        return LinesRead(end)

    def _doubt_about_text_for_a_board(self, lines: Lines, index: int) -> Doubt | None:
        """Return a doubt if a line of text may stand in the place of a board."""
        text = text_on(lines, index)
        if not text:
            return None
        if data := _data_in(text):
            return Doubt(About.RECORD, _why_unread(lines, data))
        if not reports_a_failure(text) and not self._is_stray(lines, index, text):
            return None
        if _is_only_items(lines, index) and not lines.syntax.is_known(text):
            return Doubt(About.RECORD, str(read_text(lines.notation, text)))
        cause = f"is missing: its line has {quote(text)}"
        return Doubt(About.RECORD, cause, "if that is a title or a note, start it with #")

    def _doubt_about_heading(self, heading: Heading) -> Doubt | None:
        """Return any doubt about a full board that stands under that heading, and has no puzzle."""
        if not self.habits.may_head_an_unpaired_answer(heading):
            return None
        cause = f"under {quote(' '.join(heading.words))} may be the answer to a puzzle that it is not held to"
        return Doubt(About.RECORD, cause, "write every answer on its puzzle's line, or right below it")

    def _is_stray(self, lines: Lines, index: int, text: str) -> bool:
        """Return whether some text is neither usual in this file nor the title of the board below it."""
        habits = self.habits
        line = lines.line(index)
        if line and (habits.leads_to_items(line) or self._starts_a_board_on_one_line(line)):
            return True  # it is a record that was cut short
        if habits.is_usual(text) or text in habits.opening_lines:
            return False
        if habits.allows_any_text:
            return self._may_be_part_of_a_board(lines, index) and not self._is_last_text(lines, index)
        if habits.has_titles or Heading.of(text).only_names_a_board:
            return not self._is_last_text(lines, index)
        return not self._is_right_above_a_grid(lines, index)

    def is_unjudged(self, lines: Lines, index: int) -> bool:
        text = text_on(lines, index)
        if text is None or self.habits.is_usual(text) or lines.stretch(self.form, index).is_spacing:
            return False
        if self.habits.is_prose:
            return True
        is_a_title = text in self.habits.opening_lines or self._is_last_text(lines, index)
        return not is_a_title

    def count_borders(self, lines: Lines, start: int, end: int) -> int:
        if end - start == 1:
            return 0
        border_count = 0
        index = start
        while index < end:
            stretch = lines.stretch(self.form, index)
            others = set(range(index, min(stretch.end, end))).difference(stretch.board_lines)
            border_count += sum(lines.count_filled(other, other + 1) for other in others)
            index = stretch.end
        return border_count

    def trace(self, draft: Draft, lines: Lines, start: int, end: int) -> None:
        stretch = lines.stretch(self.form, start)
        if self.habits.has_pairs or self.habits.answer_headings or stretch.form != self.form:
            raise Irregular
        if end > stretch.end and text_on(lines, end - 1):
            raise Irregular  # whether a note belongs to the record depends on what is below it
        trace_record(draft, lines, stretch, range(start, end))

    def trace_gap_line(self, draft: Draft, lines: Lines, index: int) -> None:
        heading = heading_on(lines, index)
        if heading and self.habits.may_head_an_unpaired_answer(heading):
            raise Irregular
        text = text_on(lines, index)
        if self.form is None or (text is not None and not self.habits.is_usual(text)):
            raise Irregular
        trace_gap_line(draft, lines, self.form, index)

    # What comes below a line.

    def _end_of_record(self, lines: Lines, stretch: Stretch) -> int:
        """Return where a record ends. A grid keeps the border under it, and a note that touches it."""
        end = stretch.end
        if stretch.is_one_line:
            return end
        if _is_a_border(lines, end) and not lines.stretch(self.form, end).boards:
            end += 1
        for below in range(end, end + _LONGEST_TITLE):
            line = lines.line(below)
            if line is None or line.is_empty:
                return below
            if not self._may_be_a_note(lines, below):
                break
        return end

    def _may_be_a_note(self, lines: Lines, index: int) -> bool:
        """Return whether a line is text that could not stand for a board, and heads none."""
        text = text_on(lines, index)
        if text is None or self.habits.is_usual(text) or self.habits.allows_any_text:
            return False  # it is skipped as it is
        if (
            lines.stretch(self.form, index).boards
            or self._may_be_part_of_a_board(lines, index)
            or _stands_for_a_board(text)
        ):
            return False
        heading = Heading.of(text)
        return not heading.says_answer and heading.words not in self.habits.answer_headings

    def _starts_a_board_on_one_line(self, line: Line) -> bool:
        """Return whether, among boards on one line each, a line is half a row of items and no mere number."""
        syntax = line.syntax
        if self.form is None or self.form.span is not Span.BOARD or line.is_drawing or line.text != line.raw:
            return False
        item_count = sum(map(syntax.most_items_in, line.words))
        is_a_number = line.raw.strip().isdigit()  # which may be the count of the boards
        return syntax.are_items(line.words) and 2 * item_count > syntax.width and not is_a_number

    def _may_be_part_of_a_board(self, lines: Lines, index: int) -> bool:
        """Return whether a line has only items or, outside prose, is a row or has a word as long as one."""
        line = lines.line(index)
        if line is None or _is_only_items(lines, index):
            return line is not None
        syntax = lines.syntax
        shortest_row = max(syntax.width, _LONGER_THAN_A_FIGURE)
        has_a_packed_row = any(len(word) >= shortest_row and syntax.are_items([word]) for word in line.words)
        is_a_row = self.form is not None and _is_a_row(self.form, line)
        return (has_a_packed_row or is_a_row) and not self.habits.is_prose

    def _stretches_from(self, lines: Lines, top: int) -> Iterator[tuple[int, Stretch]]:
        """Yield what starts on each line from one, as far as a title could reach, with that line's index."""
        start = top
        while start - top <= _LONGEST_TITLE and lines.line(start):
            stretch = lines.stretch(self.form, start)
            yield start, stretch
            start = stretch.end

    def _next_board(self, lines: Lines, gap_start: int) -> _LoneBoard | None:
        """Return the next board, if it is near, is no pair, and no text before it stands for one."""
        for start, stretch in self._stretches_from(lines, gap_start):
            if stretch.boards:
                is_lone = len(stretch.boards) == 1
                return _LoneBoard(stretch, start, self._end_of_record(lines, stretch)) if is_lone else None
            if _stands_for_a_board(text_on(lines, start) or ""):
                return None
        return None

    def _is_last_text(self, lines: Lines, index: int) -> bool:
        """Return whether a board soon follows a line, with no other text before it."""
        for start, stretch in self._stretches_from(lines, index + 1):
            if stretch.boards:
                return True
            if not stretch.is_spacing and text_on(lines, start):
                return False
        return False

    def _is_right_above_a_grid(self, lines: Lines, index: int) -> bool:
        """Return whether a grid soon follows a line, with no empty line before it."""
        for start, stretch in self._stretches_from(lines, index + 1):
            if stretch.boards:
                return not stretch.is_one_line
            if not lines.count_filled(start, stretch.end):
                return False
        return False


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


# Records.


def _record(start: int, answer: Written, puzzle: object = NO_PUZZLE) -> Record:
    """Return the record that starts on the line with that index."""
    return Record(start + 1, answer, puzzle, read_answer=encode, read_puzzle=encode)


def _malformed_record(start: int, doubt: Doubt) -> Record:
    """Return the record that starts on the line with that index, and has a doubt in place of a board."""
    return Record(start + 1, doubt.misfit())


def _record_of_headed_pair(lines: Lines, puzzle: _LoneBoard, heading: Heading, answer: _LoneBoard) -> Record:
    # A saved game need not be finished. Once it is known to keep its clues, it stands for both.
    if heading.words == _HEADING_OF_SAVED_GAME and _keeps_clues(lines, answer.written, puzzle.written):
        return _record(puzzle.start, answer.written)
    return _record(puzzle.start, answer.written, puzzle.written)


# What a board holds. A malformed one is neither full nor has blanks.


def _is_full(lines: Lines, board: Written) -> bool:
    codes = codes_if_sound(lines, board)
    return codes is not None and BLANK not in codes


def _has_blanks(lines: Lines, board: Written) -> bool:
    codes = codes_if_sound(lines, board)
    return codes is not None and BLANK in codes


def _keeps_clues(lines: Lines, answer: Written, puzzle: Written) -> bool:
    codes = codes_if_sound(lines, answer)
    clues = codes_if_sound(lines, puzzle)
    if codes is None or clues is None:
        return False
    return filled_in(clues, codes) == codes


# What stands in the place of a board.


def _doubt_about_missing_answer(lines: Lines, board: _LoneBoard) -> Doubt | None:
    """Return the doubt about a lone board among pairs, unless it needs no answer or a count says why."""
    solutions = _SOLUTION_COUNT.fullmatch(board.stretch.after)
    if solutions and int(solutions["count"]) != 1:
        return None
    rest_of_line = board.stretch.after.strip(",;:| \t")
    has_letters = any(map(str.isalpha, rest_of_line))
    has_digits = any(map(str.isdigit, rest_of_line))
    is_a_number = has_digits and not has_letters  # such as a rating or a time
    if rest_of_line and not is_a_number:
        return Doubt(About.RECORD, f"is {quote(rest_of_line)}, not a board")
    if _has_blanks(lines, board.written):
        return Doubt(About.RECORD, "is missing, and no count of solutions says why")
    return None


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
