"""Text with no header: boards on one line each, and grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..boards.grids import Written, read_stretch
from ..boards.reading import Reading
from ..boards.recognisers import Line, Role
from ..boards.text import encode
from ..doubts import About, Doubt
from ..engine.patterns import PlainLine, TemplateStep
from ..engine.python import filled_in
from ..errors import quote
from ..grid.alphabet import BLANK
from .block import Lines
from .habits import Habits, Survey, codes_if_sound
from .layout import Layout, LinesRead
from .open_file import OpenFile
from .own_rules import doubt_about_a_map, doubt_about_text, require_no_variant_in
from .pieces import Piece
from .records import NO_PUZZLE, Record
from .region_maps import is_map
from .templates import ANSWER, Draft, Irregular
from .text_blocks import text_blocks
from .text_lines import Heading, heading_beside, heading_of, heading_on, reports_a_failure, text_on

# After a puzzle, solvers write how many solutions there are, and an answer only if there is one.
_SOLUTION_COUNT = re.compile(r"(?: *+[\t,;:|] *+| ++)(?P<count>[0-9]{1,18})\+?(?:[\s,;:|]++[0-9.]*)?")
# No word of a title is longer than a SHA-256 digest, so a longer run of characters is data.
_LONGEST_WORD = 64
_DATA = re.compile(rf"[\w=.+*]{{{_LONGEST_WORD + 1},}}")
# The rule of a banner may be as long as data.
_BANNER_RULE = re.compile("[=*+_]{4,}")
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
    survey = Survey.of(file.head)
    minds_own_rules = file.columns.minds_own_rules
    if minds_own_rules:
        _require_no_own_rules(file.head, survey)
    return text_blocks(file, FreeText(Habits(survey), minds_own_rules))


def _require_no_own_rules(head: Lines, survey: Survey) -> None:
    """Stop if the first lines name a variant, or have a map of regions beside a board."""
    require_no_variant_in(map(head.bare, range(survey.line_count)))
    for position, board in enumerate(survey.boards):
        is_beside_a_board = position > 0 or board.is_pair
        if is_beside_a_board and board.codes and is_map(head.notation.geometry, board.codes):
            raise doubt_about_a_map(board.line_number).refusal()


class _LoneBoard(NamedTuple):
    """A board that shares its lines with no other."""

    written: Written
    start: int
    end: int


@dataclass
class FreeText(Layout):
    """The layout with boards among titles, notes and borders.

    Other text may stand for a board, and is then a malformed one.
    """

    habits: Habits
    minds_own_rules: bool

    def __post_init__(self) -> None:
        self.plain_line = _plain_line_for(self.habits)

    def read(self, lines: Lines, start: int) -> LinesRead:
        end, answer, puzzle = read_stretch(lines.syntax, lines.line, start)
        if answer is None:
            return self._read_text(lines, start, end)
        line = lines.line(start)
        assert line is not None
        end = _end_with_border(lines, start, end)

        if line.extras:
            doubt = self._doubt_about_words_beside(lines, start, answer, puzzle)
            if doubt:
                return LinesRead(end, _malformed_record(start, doubt))
        if puzzle is None:
            return self._read_lone_board(lines, line, start, end, answer)
        if self._expects_only_lone_boards:
            answer = _UNEXPECTED_ANSWER.misfit()
        return LinesRead(end, _record(start, answer, puzzle))

    @property
    def _expects_only_lone_boards(self) -> bool:
        habits = self.habits
        return not habits.has_pairs and not habits.answer_headings and habits.has_boards

    def _doubt_about_words_beside(
        self, lines: Lines, start: int, answer: Written, puzzle: Written | None
    ) -> Doubt | None:
        """Return a doubt if the words on a board's line bring rules, or call it an answer with no puzzle."""
        if self.minds_own_rules:
            doubt = doubt_about_text(lines.notation.geometry, lines.bare(start))
            if doubt:
                return doubt
        if puzzle is None and _is_full(lines, answer):
            return self._doubt_about_heading(heading_beside(lines, start))
        return None

    def _read_lone_board(self, lines: Lines, line: Line, start: int, end: int, board: Written) -> LinesRead:
        """Read a board that has no other on its line. Among pairs, its answer is below it or is missing."""
        if self.habits.answer_headings and _has_blanks(lines, board):
            return self._read_headed_pair(lines, _LoneBoard(board, start, end))
        if self.habits.has_pairs and line.role is Role.BOARDS:
            doubt = _doubt_about_missing_answer(lines, line, board)
            if doubt:
                return LinesRead(end, _record(start, doubt.misfit(), puzzle=board))
        return LinesRead(end, _record(start, board))

    def _read_headed_pair(self, lines: Lines, puzzle: _LoneBoard) -> LinesRead:
        """Read a puzzle together with the answer that should stand below it, under a heading of its own."""
        answer = _next_board(lines, puzzle.end)
        if answer:
            heading = heading_of(lines, puzzle.end, answer.start)
            if self._heads_an_answer(lines, heading, answer.written):
                return LinesRead(answer.end, _record_of_headed_pair(lines, puzzle, heading, answer))
        return LinesRead(puzzle.end, _record(puzzle.start, _MISSING_ANSWER.misfit(), puzzle.written))

    def _heads_an_answer(self, lines: Lines, heading: Heading, board: Written) -> bool:
        """Return whether the board below a puzzle is its answer. Under a new heading, it must be full."""
        if heading.words in self.habits.answer_headings:
            return True
        is_new_heading = bool(heading.words) and heading.words not in self.habits.puzzle_headings
        return is_new_heading and _is_full(lines, board)

    def _read_text(self, lines: Lines, start: int, end: int) -> LinesRead:
        """Skip lines that are no board, unless they may stand for one or head an unpaired answer."""
        if doubt := self._doubt_about_text_for_a_board(lines, start):
            return LinesRead(end, _malformed_record(start, doubt))

        heading = heading_on(lines, start)
        doubt = self._doubt_about_heading(heading) if heading else None
        if doubt and _is_last_text(lines, start):
            board_below = _next_board(lines, start + 1)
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
        if reports_a_failure(text) or self._is_stray(lines, index, text):
            cause = f"is missing: its line has {quote(text)}"
            return Doubt(About.RECORD, cause, "if that is a title or a note, start it with #")
        return None

    def _doubt_about_heading(self, heading: Heading) -> Doubt | None:
        """Return any doubt about a full board that stands under that heading, and has no puzzle."""
        if not self.habits.may_head_an_unpaired_answer(heading):
            return None
        cause = f"under {quote(' '.join(heading.words))} may be the answer to a puzzle that it is not held to"
        return Doubt(About.RECORD, cause, "write every answer on its puzzle's line, or right below it")

    def _is_stray(self, lines: Lines, index: int, text: str) -> bool:
        """Return whether some text is neither usual in this file nor the title of the board below it."""
        habits = self.habits
        if habits.allows_any_text or habits.is_usual(text) or text in habits.opening_lines:
            return False
        if habits.has_titles or Heading.of(text).only_names_a_board:
            return not _is_last_text(lines, index)
        return not _is_right_above_a_grid(lines, index)

    def is_unjudged(self, lines: Lines, index: int) -> bool:
        text = text_on(lines, index)
        if text is None or self.habits.is_usual(text):
            return False
        if self.habits.is_prose:
            return True
        is_a_title = text in self.habits.opening_lines or _is_last_text(lines, index)
        return not is_a_title

    def count_borders(self, lines: Lines, start: int, end: int) -> int:
        border_count = 0
        for index in range(start + 1, end):
            line = lines.line(index)
            if line and line.role is not Role.EMPTY and not line.parts:
                border_count += 1
        return border_count

    def trace(self, draft: Draft, lines: Lines, start: int, end: int) -> None:
        if self.habits.has_pairs or self.habits.answer_headings:
            raise Irregular
        for index in range(start, end):
            line = lines.line(index)
            if not line or line.is_trimmed or line.role is Role.HEADING:
                raise Irregular
            if line.parts:
                draft.add_cells(ANSWER, lines.bare(index), cell_count=len(line.parts[0]))
            else:
                draft.add_text(lines.bare(index))
            draft.add_step(TemplateStep.LINE_END)

    def is_always_skipped(self, lines: Lines, index: int) -> bool:
        heading = heading_on(lines, index)
        if heading and self.habits.may_head_an_unpaired_answer(heading):
            return False
        text = text_on(lines, index)
        return text is None or self.habits.is_usual(text)


def _plain_line_for(habits: Habits) -> PlainLine | None:
    """Return the form of the lines that the kernel may read by themselves, or None if there is none."""
    if habits.answer_headings:
        return None  # whether a board has an answer depends on the lines below it
    if habits.has_pairs:
        return _PAIR_ON_A_LINE
    if habits.has_boards and habits.boards_are_alone:
        return _BOARD_ALONE
    return _BOARD_AMONG_LABELS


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


def _doubt_about_missing_answer(lines: Lines, line: Line, board: Written) -> Doubt | None:
    """Return the doubt about a lone board among pairs, unless it needs no answer or a count says why."""
    solutions = _SOLUTION_COUNT.fullmatch(line.after)
    if solutions and int(solutions["count"]) != 1:
        return None
    rest_of_line = line.after.strip(",;:| \t")
    has_letters = any(map(str.isalpha, rest_of_line))
    has_digits = any(map(str.isdigit, rest_of_line))
    is_a_number = has_digits and not has_letters  # such as a rating or a time
    if rest_of_line and not is_a_number:
        return Doubt(About.RECORD, f"is {quote(rest_of_line)}, not a board")
    if _has_blanks(lines, board):
        return Doubt(About.RECORD, "is missing, and no count of solutions says why")
    return None


def _data_in(text: str) -> str | None:
    """Return a run of characters in a text that is too long for a word, or None."""
    data = _DATA.search(_BANNER_RULE.sub(" ", text))
    return data[0] if data else None


def _why_unread(lines: Lines, data: str) -> str:
    """Return what a message says of a long run of characters from which no board could be read."""
    cell_count = lines.notation.cell_count
    if data.startswith("SumoCue"):
        return "is a jigsaw or a killer in SumoCue's form, which is not read"
    if is_map(lines.notation.geometry, data[-cell_count:]):
        return "comes with a map of regions, or is one, and that is not read"
    _, _, after_equals_sign = data.rpartition("=")
    if len(after_equals_sign) == 2 * cell_count:
        return "has two characters for each cell, as SudokuWiki packs candidates, and that form is not read"
    result = encode(lines.notation, data)
    if isinstance(result, Reading):
        return f"is {quote(data)}, which could not be read"
    return str(result)


# What comes below a line.


def _end_with_border(lines: Lines, start: int, end: int) -> int:
    """Return where a board ends, given that the border under a grid is its own, and a comment is not."""
    is_grid = end - start > 1
    if is_grid and lines.role(end) is Role.BORDER and "#" not in lines.bare(end):
        return end + 1
    return end


def _next_board(lines: Lines, gap_start: int) -> _LoneBoard | None:
    """Return the board that comes next, if it is near, is no pair, and no text before it stands for one."""
    start = gap_start
    while start - gap_start <= _LONGEST_TITLE and lines.line(start):
        end, answer, puzzle = read_stretch(lines.syntax, lines.line, start)
        if puzzle is not None:
            return None
        if answer is not None:
            return _LoneBoard(answer, start, _end_with_border(lines, start, end))
        text = text_on(lines, start)
        if text and (reports_a_failure(text) or _data_in(text)):
            return None
        start = end
    return None


def _is_last_text(lines: Lines, index: int) -> bool:
    """Return whether cells soon follow a line, with no other text before them."""
    for below in range(index + 1, index + _LONGEST_TITLE):
        line = lines.line(below)
        if line is None:
            return False
        if line.parts:
            return True
        if text_on(lines, below):
            return False
    return False


def _is_right_above_a_grid(lines: Lines, index: int) -> bool:
    """Return whether a row soon follows a line, with nothing but borders before it."""
    for below in range(index + 1, index + _LONGEST_TITLE):
        role = lines.role(below)
        if role is not Role.BORDER:
            return role is Role.ROW
    return False
