"""Text with no header: boards on one line each, and grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..alphabet import BLANK
from ..boards.grids import Written, read_step
from ..boards.recognisers import Line, Role
from ..boards.text import encode
from ..doubts import About, Doubt
from ..engine.patterns import PlainLine, Step
from ..errors import Misfit, quote
from .block import Lines
from .habits import Habits, Heading, Survey, heading_of, reports_a_failure, text_on
from .own_rules import doubt_about_a_map, is_map
from .pieces import Piece
from .records import NO_PUZZLE, Record
from .source import Source
from .templates import ANSWER, Draft, Irregular
from .text_blocks import Layout, Read, text_blocks

# Solvers write how many solutions there are, and an answer only if there is one.
_COUNT = re.compile(r" *[\s,;:|] *(?P<count>[0-9]{1,18})\+?(?:[\s,;:|]+[0-9.]*)?")
# No word of a title is this long, and a SHA-256 digest is just shorter.
_DATA = re.compile(r"[\w=.+*]{65,}")
# A heading further above a board than this many lines is not that board's.
_LONGEST_TITLE = 12


def pieces(source: Source) -> Iterator[Piece]:
    survey, minds_own_rules = Survey.of(source.head), source.columns.minds_own_rules
    if minds_own_rules:
        for number, board in enumerate(survey.boards):
            is_beside_a_board = number > 0 or board.is_pair
            if is_beside_a_board and board.codes and is_map(source.notation.geometry, board.codes):
                raise doubt_about_a_map(board.line).refusal()
    return text_blocks(source, Free(Habits(survey), minds_own_rules))


@dataclass
class Free(Layout):
    """Boards among titles, notes and borders. Other text may stand for a board, and is a malformed one."""

    habits: Habits
    minds_own_rules: bool

    def __post_init__(self) -> None:
        if self.habits.answer_headings:
            return  # whether a board has an answer depends on the lines below it
        if self.habits.has_pairs:
            self.plain = PlainLine("", 2, 1, 0)
        else:
            self.plain = PlainLine("", 1, 0)

    def read(self, lines: Lines, at: int) -> Read:
        end, answer, puzzle = read_step(lines.syntax, lines.line, at)
        if answer is None:
            doubt = self._doubt_about_text(lines, at)
            return end, None if doubt is None else Record(at + 1, doubt.misfit())
        line = lines.line(at)
        assert line is not None
        end = _with_border(lines, at, end)
        if puzzle is not None:
            if self.habits.has_lone_puzzles and not self.habits.has_pairs and not self.habits.answer_headings:
                answer = _UNEXPECTED_ANSWER.misfit()
        elif self.habits.answer_headings and _has_blanks(lines, answer):
            puzzle = answer
            end, answer = self._answer_below(lines, end)
        elif self.habits.has_pairs and line.role is Role.BOARDS and (lack := _lack(lines, line, answer)):
            puzzle, answer = answer, lack.misfit()
        return end, Record(
            at + 1,
            answer,
            NO_PUZZLE if puzzle is None else puzzle,
            read_answer=encode,
            read_puzzle=encode,
            texts=[lines.bare(at)] if self.minds_own_rules and line.extras else (),
        )

    def _answer_below(self, lines: Lines, puzzle_end: int) -> tuple[int, Written]:
        """Where a puzzle's record ends, and the answer that stands under the next heading."""
        if below := _next_board(lines, puzzle_end):
            start, end, written = below
            words = heading_of(lines, puzzle_end, start).words
            is_full = isinstance(codes := encode(lines.notation, written), bytes) and BLANK not in codes
            is_new_heading = bool(words) and words not in self.habits.puzzle_headings
            if words in self.habits.answer_headings or (is_full and is_new_heading):
                return _with_border(lines, start, end), written
        return puzzle_end, Doubt(About.RECORD, "is missing, though other puzzles here have one").misfit()

    def _doubt_about_text(self, lines: Lines, at: int) -> Doubt | None:
        """Why a line that is no board cannot be passed over, if it cannot."""
        habits, text = self.habits, text_on(lines, at)
        if text is None:
            return None
        if data := _DATA.search(text):
            return Doubt(About.RECORD, _unread(lines, data[0]))
        stray = Doubt(
            About.RECORD,
            f"is missing: its line has {quote(text)}",
            "if that is a title or a note, start it with #",
        )
        if reports_a_failure(text):
            return stray
        if habits.is_usual(text):
            return None
        if self._heads_an_unpaired_answer(lines, at, text):
            cause = f"under {quote(text)} may be the answer to a puzzle that it does not follow"
            return Doubt(About.RECORD, cause, "put each answer on its puzzle's line, or right below it")
        if habits.allows_any_text or text in habits.opening or self._is_title(lines, at, text):
            return None
        return stray

    def _heads_an_unpaired_answer(self, lines: Lines, at: int, text: str) -> bool:
        if not self.habits.has_lone_puzzles or self.habits.has_pairs or not _is_last_text(lines, at):
            return False
        heading = heading_of(lines, at, at + 1)
        if heading.words in self.habits.puzzle_headings or not heading.words:
            return False
        if text in self.habits.opening and not heading.says_answer:
            return False
        below = _next_board(lines, at + 1)
        codes = below and encode(lines.notation, below[2])
        return isinstance(codes, bytes) and BLANK not in codes

    def _is_title(self, lines: Lines, at: int, text: str) -> bool:
        """Whether the line is right above a grid, or above a board where a title is to be expected."""
        if self.habits.has_titles or Heading.of(text).only_names_a_board:
            return _is_last_text(lines, at)
        roles = (lines.role(index) for index in range(at + 1, at + _LONGEST_TITLE))
        return next((role for role in roles if role is not Role.BORDER), None) is Role.ROW

    def is_unjudged(self, lines: Lines, at: int) -> bool:
        text = text_on(lines, at)
        if text is None or self.habits.is_usual(text):
            return False
        return self.habits.is_prose or not (text in self.habits.opening or _is_last_text(lines, at))

    def borders(self, lines: Lines, at: int, end: int) -> int:
        within = (lines.line(index) for index in range(at + 1, end))
        return sum(line.role is not Role.EMPTY and not line.parts for line in within if line)

    def trace(self, draft: Draft, lines: Lines, at: int, end: int) -> None:
        if self.habits.has_pairs or self.habits.answer_headings:
            raise Irregular
        for index in range(at, end):
            line = lines.line(index)
            if not line or line.is_trimmed or line.role is Role.HEADING:
                raise Irregular
            if line.parts:
                draft.add_cells(ANSWER, lines.bare(index), len(line.parts[0]))
            else:
                draft.text(lines.bare(index))
            draft.add(Step.LINE_END)

    def is_always_skipped(self, lines: Lines, at: int) -> bool:
        text = text_on(lines, at)
        return text is None or self.habits.is_usual(text)


_UNEXPECTED_ANSWER = Doubt(
    About.RECORD,
    "is unexpected: the file starts with puzzles that have none, and theirs may be missing",
    "keep lone puzzles in a file of their own",
)


def _has_blanks(lines: Lines, written: Written) -> bool:
    codes = encode(lines.notation, written)
    return isinstance(codes, bytes) and BLANK in codes


def _lack(lines: Lines, line: Line, board: Written) -> Doubt | None:
    """Why a lone board among pairs has no answer, unless it needs none or a count of solutions says why."""
    count = _COUNT.fullmatch(line.after)
    if count and int(count["count"]) != 1:
        return None
    instead = line.after.strip(",;:| \t")
    if any(map(str.isalpha, instead)) or (instead and not any(map(str.isdigit, instead))):
        return Doubt(About.RECORD, f"is {quote(instead)}, not a board")
    if _has_blanks(lines, board):
        return Doubt(About.RECORD, "is missing, and no count of solutions says why")
    return None


def _unread(lines: Lines, data: str) -> str:
    """What a long run of characters is, that no board could be read from."""
    cells = lines.notation.cells
    if data.startswith("SumoCue"):
        return "is a jigsaw or a killer in SumoCue's form, which is not read"
    if is_map(lines.notation.geometry, data[-cells:]):
        return "comes with a map of regions, or is one, and that is not read"
    if len(data.rpartition("=")[2]) == 2 * cells:
        return "has two characters for each cell, as SudokuWiki packs candidates, and that form is not read"
    misfit = encode(lines.notation, data)
    return str(misfit) if isinstance(misfit, Misfit) else f"is {quote(data)}, which could not be read"


def _with_border(lines: Lines, start: int, end: int) -> int:
    """Where a board ends, given that the border under a grid is its own."""
    is_grid = end > start + 1
    has_border = is_grid and lines.role(end) is Role.BORDER and "#" not in lines.bare(end)
    return end + 1 if has_border else end


def _next_board(lines: Lines, at: int) -> tuple[int, int, Written] | None:
    """The first line of the lone board that comes next, the line after it, and the board, if it is near."""
    last = at + _LONGEST_TITLE
    while at <= last and lines.line(at):
        end, answer, puzzle = read_step(lines.syntax, lines.line, at)
        if answer is not None:
            return (at, end, answer) if puzzle is None else None
        if (text := text_on(lines, at)) and (reports_a_failure(text) or _DATA.search(text)):
            return None
        at = end
    return None


def _is_last_text(lines: Lines, at: int) -> bool:
    """Whether cells follow the line, with no other text before them."""
    for index in range(at + 1, at + _LONGEST_TITLE):
        line = lines.line(index)
        if line and line.parts:
            return True
        if not line or text_on(lines, index):
            return False
    return False
