"""Text with no header: boards on one line each, and grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..boards.grids import Written, read_step
from ..boards.reading import Reading
from ..boards.recognisers import Line, Role
from ..boards.text import encode
from ..doubts import About, Doubt
from ..engine.patterns import PlainLine, TemplateStep
from ..engine.python import filled_in
from ..errors import quote
from ..grid.alphabet import BLANK
from .block import Lines
from .habits import Habits, Survey
from .own_rules import doubt_about_a_map, doubt_about_text, require_no_variant_in
from .pieces import Piece
from .records import NO_PUZZLE, Record
from .region_maps import is_map
from .source import OpenFile
from .templates import ANSWER, Draft, Irregular
from .text_blocks import Layout, Read, text_blocks
from .text_lines import Heading, heading_of, heading_on, reports_a_failure, text_on

# Solvers write how many solutions there are, and an answer only if there is one.
_COUNT = re.compile(r"(?: *+[\t,;:|] *+| ++)(?P<count>[0-9]{1,18})\+?(?:[\s,;:|]++[0-9.]*)?")
# No word of a title is longer than a SHA-256 digest.
_LONGEST_WORD = 64
_DATA = re.compile(rf"[\w=.+*]{{{_LONGEST_WORD + 1},}}")
# A heading further above a board than this many lines is not that board's.
_LONGEST_TITLE = 12


def pieces(source: OpenFile) -> Iterator[Piece]:
    survey, minds_own_rules = Survey.of(source.head), source.columns.minds_own_rules
    if minds_own_rules:
        _require_no_own_rules(source.head, survey)
    return text_blocks(source, Free(Habits(survey), minds_own_rules))


def _require_no_own_rules(head: Lines, survey: Survey) -> None:
    require_no_variant_in(map(head.bare, range(survey.lines)))
    for number, board in enumerate(survey.boards):
        is_beside_a_board = number > 0 or board.is_pair
        if is_beside_a_board and board.codes and is_map(head.notation.geometry, board.codes):
            raise doubt_about_a_map(board.line).refusal()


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
        elif self.habits.are_alone and self.habits.has_boards:
            self.plain = PlainLine(",", 1, 0)  # as one column, so that Python sees any label that comes later
        else:
            self.plain = PlainLine("", 1, 0)

    def read(self, lines: Lines, at: int) -> Read:
        end, answer, puzzle = read_step(lines.syntax, lines.line, at)
        if answer is None:
            return self._read_text(lines, at, end)
        line = lines.line(at)
        assert line is not None
        end = _with_border(lines, at, end)
        doubt = None
        if self.minds_own_rules and line.extras:
            doubt = doubt_about_text(lines.notation.geometry, lines.bare(at))
        if not doubt and puzzle is None and line.extras and _is_full(lines, answer):
            doubt = self._doubt_about_heading(heading_of(lines, at, at))
        if doubt:
            return end, Record(at + 1, doubt.misfit())
        if puzzle is None:
            return self._read_lone_board(lines, line, at, end, answer)
        if not self.habits.has_pairs and not self.habits.answer_headings and self.habits.has_boards:
            answer = _UNEXPECTED_ANSWER.misfit()
        return end, _record(at, answer, puzzle)

    def _read_lone_board(self, lines: Lines, line: Line, at: int, end: int, board: Written) -> Read:
        """Among pairs, it is a puzzle whose answer is below it or is missing."""
        if self.habits.answer_headings and _has_blanks(lines, board):
            return self._read_headed_pair(lines, at, end, board)
        if self.habits.has_pairs and line.role is Role.BOARDS and (lack := _lack(lines, line, board)):
            return end, _record(at, lack.misfit(), board)
        return end, _record(at, board)

    def _read_headed_pair(self, lines: Lines, at: int, puzzle_end: int, puzzle: Written) -> Read:
        if below := _next_board(lines, puzzle_end):
            start, end, answer = below
            words = heading_of(lines, puzzle_end, start).words
            is_new_heading = bool(words) and words not in self.habits.puzzle_headings
            if words in self.habits.answer_headings or (is_new_heading and _is_full(lines, answer)):
                # A saved game need not be finished. Once it is known to keep its clues, it stands for both.
                is_saved_game = words == ("state",) and _keeps_clues(lines, answer, puzzle)
                return end, _record(at, answer, NO_PUZZLE if is_saved_game else puzzle)
        missing = Doubt(About.RECORD, "is missing, though other puzzles here have one")
        return puzzle_end, _record(at, missing.misfit(), puzzle)

    def _read_text(self, lines: Lines, at: int, end: int) -> Read:
        """Lines that are no board are skipped, unless they may stand for one or head an unpaired answer."""
        text = text_on(lines, at)
        if text and (data := _data_in(text)):
            return end, Record(at + 1, Doubt(About.RECORD, _unread(lines, data)).misfit())
        if text and (reports_a_failure(text) or self._is_stray(lines, at, text)):
            cause = f"is missing: its line has {quote(text)}"
            doubt = Doubt(About.RECORD, cause, "if that is a title or a note, start it with #")
            return end, Record(at + 1, doubt.misfit())
        heading = heading_on(lines, at)
        if heading and (unpaired := self._doubt_about_heading(heading)) and _is_last_text(lines, at):
            below = _next_board(lines, at + 1)
            if below and _is_full(lines, below[2]):
                return below[1], Record(at + 1, unpaired.misfit())
        return end, None

    def _doubt_about_heading(self, heading: Heading) -> Doubt | None:
        """The doubt about a full board that stands under that heading, and has no puzzle."""
        if not self.habits.may_head_an_unpaired_answer(heading):
            return None
        cause = f"under {quote(' '.join(heading.words))} may be the answer to a puzzle that it is not held to"
        return Doubt(About.RECORD, cause, "write every answer on its puzzle's line, or right below it")

    def _is_stray(self, lines: Lines, at: int, text: str) -> bool:
        """Whether some text is neither usual in this file nor the title of the board below it."""
        habits = self.habits
        if habits.allows_any_text or habits.is_usual(text) or text in habits.opening:
            return False
        if habits.has_titles or Heading.of(text).only_names_a_board:
            return not _is_last_text(lines, at)
        roles = (lines.role(index) for index in range(at + 1, at + _LONGEST_TITLE))
        is_right_above_a_grid = next((role for role in roles if role is not Role.BORDER), None) is Role.ROW
        return not is_right_above_a_grid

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
            draft.add(TemplateStep.LINE_END)

    def is_always_skipped(self, lines: Lines, at: int) -> bool:
        text = text_on(lines, at)
        heading = heading_on(lines, at)
        if heading and self.habits.may_head_an_unpaired_answer(heading):
            return False
        return text is None or self.habits.is_usual(text)


_UNEXPECTED_ANSWER = Doubt(
    About.RECORD,
    "is unexpected: the file starts with lone boards, so answers may be missing",
    "keep lone boards in a file of their own",
)


def _record(at: int, answer: Written, puzzle: object = NO_PUZZLE) -> Record:
    return Record(at + 1, answer, puzzle, read_answer=encode, read_puzzle=encode)


def _codes(lines: Lines, written: Written) -> bytes | None:
    read = encode(lines.notation, written)
    return read.codes if isinstance(read, Reading) else None


def _is_full(lines: Lines, written: Written) -> bool:
    codes = _codes(lines, written)
    return codes is not None and BLANK not in codes


def _keeps_clues(lines: Lines, answer: Written, puzzle: Written) -> bool:
    codes = _codes(lines, answer)
    clues = _codes(lines, puzzle)
    return codes is not None and clues is not None and filled_in(clues, codes) == codes


def _has_blanks(lines: Lines, written: Written) -> bool:
    codes = _codes(lines, written)
    return codes is not None and BLANK in codes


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


def _data_in(text: str) -> str | None:
    """A run of characters that is too long for a word, if there is one besides the rules of a banner."""
    data = _DATA.search(re.sub("[=*+_]{4,}", " ", text))
    return data[0] if data else None


def _unread(lines: Lines, data: str) -> str:
    """What a long run of characters is, that no board could be read from."""
    cells = lines.notation.cell_count
    if data.startswith("SumoCue"):
        return "is a jigsaw or a killer in SumoCue's form, which is not read"
    if is_map(lines.notation.geometry, data[-cells:]):
        return "comes with a map of regions, or is one, and that is not read"
    if len(data.rpartition("=")[2]) == 2 * cells:
        return "has two characters for each cell, as SudokuWiki packs candidates, and that form is not read"
    read = encode(lines.notation, data)
    return f"is {quote(data)}, which could not be read" if isinstance(read, Reading) else str(read)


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
            return (at, _with_border(lines, at, end), answer) if puzzle is None else None
        if (text := text_on(lines, at)) and (reports_a_failure(text) or _data_in(text)):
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
