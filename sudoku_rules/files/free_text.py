"""Text with no header: boards on one line each, and grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..boards.forms import Form
from ..boards.written import Stretch, Written, encode
from ..doubts import About, Doubt
from ..engine.patterns import PlainLine
from ..engine.python import filled_in
from ..errors import Misfit, quote
from ..grid.alphabet import BLANK
from .between_boards import BetweenBoards, UnpairedBoard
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
from .text_lines import Heading, heading_beside, heading_of, heading_on, text_on
from .tracing import trace_gap_line, trace_record

# After a puzzle, solvers write how many solutions there are, and an answer only if there is one.
_SOLUTION_COUNT = re.compile(r"(?: *+[\t,;:|] *+| ++)(?P<count>[0-9]{1,18})\+?(?:[\s,;:|]++[0-9.]*)?")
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
        end = self._between(lines).end_of_record(stretch)
        if doubt := self._doubt_about_words_beside(lines, stretch):
            return LinesRead(end, _malformed_record(start, doubt))

        match stretch.boards:
            case [_]:
                return self._read_lone_board(lines, UnpairedBoard(stretch, start, end))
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
        is_another_programs = stretch.form is None and stretch.is_one_line
        if not stretch.beside and not is_another_programs:
            return None
        if self.minds_own_rules:
            doubt = doubt_about_text(lines.notation.geometry, lines.bare(stretch.board_lines[0]))
            if doubt:
                return doubt
        if len(stretch.boards) == 1 and _is_full(lines, stretch.boards[0]):
            return self._doubt_about_heading(heading_beside(lines, stretch))
        return None

    def _read_lone_board(self, lines: Lines, board: UnpairedBoard) -> LinesRead:
        """Read a board that has no other on its line. Among pairs, its answer is below it or is missing."""
        if self.habits.answer_headings and _has_blanks(lines, board.written):
            return self._read_headed_pair(lines, board)
        if self.habits.has_pairs and board.stretch.is_one_line:
            doubt = _doubt_about_missing_answer(lines, board)
            if doubt:
                return LinesRead(board.end, _record(board.start, doubt.misfit(), puzzle=board.written))
        return LinesRead(board.end, _record(board.start, board.written))

    def _read_headed_pair(self, lines: Lines, puzzle: UnpairedBoard) -> LinesRead:
        """Read a puzzle together with the answer that should stand below it, under a heading of its own."""
        answer = self._between(lines).next_board(puzzle.end)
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
        between = self._between(lines)
        if doubt := between.doubt_about(start):
            return LinesRead(end, _malformed_record(start, doubt))

        heading = heading_on(lines, start)
        doubt = self._doubt_about_heading(heading) if heading else None
        if doubt and between.is_last_text(start):
            board_below = between.next_board(start + 1)
            if board_below and _is_full(lines, board_below.written):
                return LinesRead(board_below.end, _malformed_record(start, doubt))
        return LinesRead(end)

    def _doubt_about_heading(self, heading: Heading) -> Doubt | None:
        """Return any doubt about a full board that stands under that heading, and has no puzzle."""
        if not self.habits.may_head_an_unpaired_answer(heading):
            return None
        cause = f"under {quote(' '.join(heading.words))} may be the answer to a puzzle that it is not held to"
        return Doubt(About.RECORD, cause, "write every answer on its puzzle's line, or right below it")

    def is_unjudged(self, lines: Lines, index: int) -> bool:
        return self._between(lines).is_unjudged(index)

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
        if text and self.habits.series_of(text) is not None:
            draft.require_next_record()
        trace_gap_line(draft, lines, self.form, index)

    def _between(self, lines: Lines) -> BetweenBoards:
        return BetweenBoards(lines, self.form, self.habits)


# Records.


def _record(start: int, answer: Written, puzzle: object = NO_PUZZLE) -> Record:
    """Return the record that starts on the line with that index."""
    return Record(start + 1, answer, puzzle, read_answer=encode, read_puzzle=encode)


def _malformed_record(start: int, doubt: Doubt) -> Record:
    """Return the record that starts on the line with that index, and has a doubt in place of a board."""
    return Record(start + 1, doubt.misfit())


def _record_of_headed_pair(
    lines: Lines, puzzle: UnpairedBoard, heading: Heading, answer: UnpairedBoard
) -> Record:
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


# A lone board among pairs.


def _doubt_about_missing_answer(lines: Lines, board: UnpairedBoard) -> Doubt | None:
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
