"""What the first boards of a text show about the text around them: its titles, its notes and its pairs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..boards.grids import read_step
from ..boards.reading import Reading
from ..boards.recognisers import Role
from ..boards.syntax import DATE_OR_TIME
from ..boards.text import encode
from ..grid.alphabet import BLANK
from .block import LONGEST_PREAMBLE, Lines
from .text_lines import WORD, Heading, first_word, heading_of, reports_a_failure, text_on

# The survey reads LONGEST_PREAMBLE lines, and goes on until it has this many boards or lines.
_FEWEST_BOARDS = 6
_MOST_LINES = 2_000
# A line with more words than this beside its board is a sentence, and not an id, a level or a rating.
_MOST_LABELS = 3

_MARKUP = re.compile(r"</?\w[^<>]*+>")


class Surveyed(NamedTuple):
    """One of the first boards."""

    line: int
    heading: Heading
    codes: bytes | None  # None if it is malformed
    is_pair: bool  # its line has a puzzle, and then an answer or a failure
    is_alone: bool  # its line has nothing else
    is_in_prose: bool  # its line is a sentence, markup or an entry in a log

    @property
    def is_lone_puzzle(self) -> bool:
        return not self.is_pair and self.codes is not None and BLANK in self.codes


@dataclass
class Survey:
    """The first boards of a text, and the text above each. The last of the `gaps` is below the last board."""

    boards: list[Surveyed] = field(default_factory=list)
    gaps: list[list[str]] = field(default_factory=lambda: [[]])
    lines: int = 0  # how many were read

    @classmethod
    def of(cls, head: Lines) -> "Survey":
        survey, at, gap_start = cls(), 0, 0
        while at < _MOST_LINES and (line := head.line(at)):
            end, answer, puzzle = read_step(head.syntax, head.line, at)
            if answer is None:
                if (text := text_on(head, at)) and not reports_a_failure(text):
                    survey.gaps[-1].append(text)
            elif at >= LONGEST_PREAMBLE and len(survey.boards) >= _FEWEST_BOARDS:
                break
            else:
                read = encode(head.notation, answer)
                has_two = puzzle is not None and any(map(head.syntax.fits, line.parts))
                is_pair = has_two or (line.role is Role.BOARDS and reports_a_failure(line.after))
                survey.boards.append(
                    Surveyed(
                        at + 1,
                        heading_of(head, gap_start, at),
                        read.codes if isinstance(read, Reading) else None,
                        is_pair,
                        line.role is Role.BOARDS and len(head.bare(at)) == head.notation.cell_count,
                        line.role is Role.BOARDS and _is_prose(head.bare(at), line.extras),
                    )
                )
                survey.gaps.append([])
                gap_start = end
            survey.lines = at = end
        return survey

    def headed_pairs(self) -> Iterator[tuple[Surveyed, Surveyed]]:
        """Each puzzle whose answer follows it under another heading, with that answer."""
        takes_turns = self._takes_turns()
        for puzzle, answer in pairwise(self.boards):
            if not puzzle.is_lone_puzzle or answer.is_pair or not answer.heading.may_answer(puzzle.heading):
                continue
            if puzzle.codes is None or answer.codes is None or (answer.heading.is_remark and not takes_turns):
                continue
            is_fuller = answer.codes.count(BLANK) < puzzle.codes.count(BLANK)
            if BLANK not in answer.codes or (is_fuller and answer.heading.says_answer):
                yield puzzle, answer

    def unpaired_answers(self) -> Iterator[tuple[str, ...]]:
        """The words of each heading over a full board that seems to answer some lone puzzle."""
        puzzles = [board for board in self.boards if board.is_lone_puzzle]
        serials = {puzzle.heading.serial for puzzle in puzzles} - {None}
        puzzle_words = {puzzle.heading.words[:1] for puzzle in puzzles}
        for board in self.boards:
            heading = board.heading
            if not puzzles or board.is_pair or heading.is_remark or heading.words[:1] in puzzle_words:
                continue
            is_below = board.line > puzzles[0].line
            is_named_so = heading.says_answer and (is_below or heading.only_names_a_board)
            if heading.words and (is_named_so or (is_below and heading.serial in serials)):
                yield heading.words

    def _takes_turns(self) -> bool:
        """Whether every second board is a puzzle with the same words, and those between share other words."""
        puzzles, answers = self.boards[::2], self.boards[1::2]
        headings = [{board.heading.words for board in turn} for turn in (puzzles, answers)]
        return all(board.is_lone_puzzle for board in puzzles) and all(len(words) == 1 for words in headings)


def _is_prose(text: str, words_beside: Sequence[str]) -> bool:
    words = [word for word in words_beside if re.fullmatch(WORD, word.rstrip(".!?"))]
    return len(words) > _MOST_LABELS or bool(DATE_OR_TIME.search(text) or _MARKUP.search(text))


class Habits:
    """How a text is written. It is decided once, and the whole file is then held to it."""

    def __init__(self, survey: Survey) -> None:
        boards, above, below = survey.boards, survey.gaps[:-1], survey.gaps[1:]
        self.has_boards = bool(boards)
        self.has_pairs = any(board.is_pair for board in boards)
        self.has_lone_puzzles = any(board.is_lone_puzzle for board in boards)
        self.are_alone = all(board.is_alone for board in boards)
        self.is_prose = 2 * sum(board.is_in_prose for board in boards) > len(boards)
        self.has_titles = all(above)
        self.opening = frozenset(survey.gaps[0])
        # The first words of the titles and the notes that every board has.
        self.usual = _in_every_gap(above) | _in_every_gap(below) if len(boards) > 1 else frozenset()
        # Where every board has text of its own, no line can be told from a title or a note.
        self.allows_any_text = self.is_prose or self._has_own_text(above) or self._has_own_text(below)

        pairs = list(survey.headed_pairs())
        self.answer_headings = frozenset(answer.heading.words for _, answer in pairs)
        lone_puzzles = (board for board in boards if board.is_lone_puzzle)
        self.puzzle_headings = frozenset(board.heading.words for board in lone_puzzles) - self.answer_headings
        self._headings = frozenset(board.heading.words for board in boards)
        self._unpaired = frozenset(survey.unpaired_answers())

    def may_head_an_unpaired_answer(self, heading: Heading) -> bool:
        """Whether a full board under that heading, with no puzzle right above it, may answer another."""
        if heading.words in self._headings:
            return heading.words in self._unpaired
        is_new = bool(heading.words) and not heading.is_remark and heading.words[0] not in self.usual
        return is_new and (self.has_lone_puzzles or heading.says_answer)

    def is_usual(self, text: str) -> bool:
        return first_word(text) in self.usual

    def _has_own_text(self, gaps: Sequence[Sequence[str]]) -> bool:
        return not any(all(map(self.is_usual, gap)) for gap in gaps)


def _in_every_gap(gaps: Sequence[Sequence[str]]) -> frozenset[str]:
    first_words = [frozenset(map(first_word, gap)) for gap in gaps]
    return frozenset.intersection(*first_words) if gaps else frozenset()
