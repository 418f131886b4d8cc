"""What the first boards of a text show about the text around them: its titles, its notes and its pairs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..alphabet import BLANK
from ..boards.grids import read_step
from ..boards.lines import is_fence
from ..boards.recognisers import Role
from ..boards.syntax import DATE_OR_TIME
from ..boards.text import encode
from .block import LONGEST_PREAMBLE, Lines
from .formulas import NO_VALUE

# The survey reads LONGEST_PREAMBLE lines, and goes on until it has this many boards or lines.
_FEWEST_BOARDS = 6
_MOST_LINES = 2_000
# A line with more words than this beside its board is a sentence, and not an id, a level or a rating.
_MOST_LABELS = 3

_WORD = re.compile(r"[^\W\d_]+")
_MARKUP = re.compile(r"</?\w.*>")
_ANSWER_WORDS = {"solution", "solutions", "solved", "answer", "answers", "state"}
_BOARD_WORDS = {*_ANSWER_WORDS, "puzzle", "sudoku", "grid", "board"}
# What stands before a board on its line, as in `Puzzle 3: …`.
_LABEL = re.compile(r"\W*(?P<words>[^\W\d_]+(?:[ _]+[^\W\d_]+){0,3})(?P<end>[ _#]*[0-9]{0,7}[\s*\"']*[:=])?")
# What a program or a spreadsheet prints in place of a board that it could not make.
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])[,;]*")
_FAILURE = re.compile(
    r"[\W\d]*(?:(?:\w*error|\w*exception|traceback|failed|failure|time.?out|timed out|no solution)(?![\w-]).*"
    rf"|(?:none|null|nan|n/a|fail|killed|unsat|unsolvable|{NO_VALUE})\W*)",
    re.IGNORECASE,
)


def text_on(lines: Lines, index: int) -> str | None:
    """The line, if it is text: neither cells, a border, a code fence nor a comment."""
    role = lines.role(index)
    text = lines.bare(index).strip()
    if role is Role.BORDER:
        return text if _SPREADSHEET_ERROR.fullmatch(text) else None
    is_text = role is Role.HEADING and not is_fence(lines.syntax, text) and not text.startswith("//")
    return text if is_text else None


def reports_a_failure(text: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(text) or _FAILURE.fullmatch(DATE_OR_TIME.sub("", text)))


def first_word(text: str) -> str:
    """What titles of one series share. It is empty for a number or a date."""
    word = _WORD.search(text)
    return word[0].casefold() if word else ""


@dataclass(frozen=True)
class Heading:
    """What a board stands under. `Puzzle 3` has the words `puzzle`, and the number 3."""

    words: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Heading":
        numbers = (number.lstrip("0") for number in re.findall("[0-9]+", text))
        return cls(tuple(_WORD.findall(text.casefold())), tuple(numbers))

    @property
    def says_answer(self) -> bool:
        return not _ANSWER_WORDS.isdisjoint(self.words)

    @property
    def only_names_a_board(self) -> bool:
        """Whether it is a word such as `Answer` or `Puzzle 3`, and nothing else."""
        return len(self.words) == 1 and self.words[0] in _BOARD_WORDS

    def may_answer(self, above: "Heading") -> bool:
        """Whether it is another heading than the one above, and not that of another number."""
        is_renumbered = bool(self.numbers and above.numbers) and set(self.numbers).isdisjoint(above.numbers)
        return bool(self.words) and self.words != above.words and not is_renumbered


def heading_of(lines: Lines, gap_start: int, board_start: int) -> Heading:
    """The last words between the board before and this one, or else a label on this one's first line."""
    for index in reversed(range(gap_start, board_start)):
        text = lines.bare(index)
        is_row_of_labels = bool((line := lines.line(index)) and line.parts)
        if _WORD.search(text) and not is_row_of_labels and not is_fence(lines.syntax, text):
            return Heading.of(text)
    label = _LABEL.match(lines.bare(board_start))
    if label and (label["end"] or Heading.of(label["words"]).says_answer):
        return Heading.of(label[0])
    return Heading()


@dataclass(frozen=True)
class Surveyed:
    """One of the first boards."""

    line: int
    heading: Heading
    codes: bytes | None  # None if it is malformed
    is_pair: bool  # its puzzle is on its line
    is_in_prose: bool  # its line is a sentence, markup or an entry in a log

    @property
    def is_lone_puzzle(self) -> bool:
        return not self.is_pair and self.codes is not None and BLANK in self.codes


@dataclass
class Survey:
    """The first boards of a text, and the text above each. The last of the `gaps` is below the last board."""

    boards: list[Surveyed] = field(default_factory=list)
    gaps: list[list[str]] = field(default_factory=lambda: [[]])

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
                codes = encode(head.notation, answer)
                survey.boards.append(
                    Surveyed(
                        at + 1,
                        heading_of(head, gap_start, at),
                        codes if isinstance(codes, bytes) else None,
                        puzzle is not None and any(map(head.syntax.fits, line.parts)),
                        line.role is Role.BOARDS and _is_prose(head.bare(at), line.extras),
                    )
                )
                survey.gaps.append([])
                gap_start = end
            at = end
        return survey

    def headed_pairs(self) -> Iterator[tuple[Surveyed, Surveyed]]:
        """Each puzzle whose answer follows it under another heading, with that answer."""
        for puzzle, answer in pairwise(self.boards):
            if not puzzle.is_lone_puzzle or answer.is_pair or not answer.heading.may_answer(puzzle.heading):
                continue
            if puzzle.codes is None or answer.codes is None:
                continue
            is_fuller = answer.codes.count(BLANK) < puzzle.codes.count(BLANK)
            if BLANK not in answer.codes or (is_fuller and answer.heading.says_answer):
                yield puzzle, answer


def _is_prose(text: str, words_beside: Sequence[str]) -> bool:
    words = [word for word in words_beside if _WORD.fullmatch(word.rstrip(".!?"))]
    return len(words) > _MOST_LABELS or bool(DATE_OR_TIME.search(text) or _MARKUP.search(text))


class Habits:
    """How a text is written. It is decided once, and the whole file is then held to it."""

    def __init__(self, survey: Survey) -> None:
        boards, above, below = survey.boards, survey.gaps[:-1], survey.gaps[1:]
        self.has_pairs = any(board.is_pair for board in boards)
        self.has_lone_puzzles = any(board.is_lone_puzzle for board in boards)
        self.is_prose = 2 * sum(board.is_in_prose for board in boards) > len(boards)
        self.has_titles = all(above)
        self.opening = frozenset(survey.gaps[0])
        # The first words of the titles and the notes that every board has.
        self.usual = _in_every_gap(above) | _in_every_gap(below)
        # Where every board has text of its own, no line can be told from a title or a note.
        self.allows_any_text = self.is_prose or self._has_own_text(above) or self._has_own_text(below)

        pairs = list(survey.headed_pairs())
        self.answer_headings = frozenset(answer.heading.words for _, answer in pairs)
        lone_puzzles = (board for board in boards if board.is_lone_puzzle)
        self.puzzle_headings = frozenset(board.heading.words for board in lone_puzzles) - self.answer_headings

    def is_usual(self, text: str) -> bool:
        return first_word(text) in self.usual

    def _has_own_text(self, gaps: Sequence[Sequence[str]]) -> bool:
        return not any(all(map(self.is_usual, gap)) for gap in gaps)


def _in_every_gap(gaps: Sequence[Sequence[str]]) -> frozenset[str]:
    first_words = [frozenset(map(first_word, gap)) for gap in gaps]
    return frozenset.intersection(*first_words) if gaps else frozenset()
