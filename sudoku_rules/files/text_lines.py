"""What a line that is no board says: nothing, a failure, or the heading of the board below it."""

import re
import unicodedata
from dataclasses import dataclass

from ..boards.lines import is_fence
from ..boards.recognisers import Role
from .block import Lines
from .formulas import NO_VALUE

# Letters with their marks, in any script: ASCII letters, and all beyond but punctuation and drawing.
WORD = re.compile(r"[A-Za-z\xc0-\u1fff\u2c00-\u2fff\u3040-\ud7ff]+")
_ANSWER_WORDS = {"solution", "solutions", "solved", "answer", "answers", "state"}
_BOARD_WORDS = {*_ANSWER_WORDS, "puzzle", "sudoku", "grid", "board"}
# What stands before a board on its line, as in `Puzzle 3: …`.
_LABEL = re.compile(rf"\W*+{WORD.pattern}+(?:[ _]++{WORD.pattern}+){{0,3}}[ _#]*+[0-9]{{0,7}}[\s*\"']*+[:=]")
_COMMENT_MARKS = "//", "%"  # besides `#`

# What a spreadsheet or a program prints in place of a board that it could not make.
_EMPTY_RESULT = re.compile(r"""(#N/A|#[A-Z/0]+[!?]|\[\]|\{\}|"")[,;]*""")
_FAILED_ALONE = re.compile(rf"[\W\d]*+(none|null|nan|n/a|fail|killed|unsat|unsolvable|{NO_VALUE})\W*", re.I)
_FAILED = re.compile(
    r"(?:error|exception)(?![\w-])|\b(?:traceback|failed|failure|time.?out|timed out|no solution|gave up"
    r"|segmentation fault|out of memory|(?:unable to|could not|couldn't|cannot|can't) (?:solve|find))\b",
    re.IGNORECASE,
)
# The same words in a setting, in a count of none, or in the name of a method.
_HARMLESS = re.compile(
    r"\btime.?out[:= ]++[0-9]|\b(?:0|no|and|without) (?:error|failure|failed)"
    r"|\b(?:error|failed|failure)(?: count)?[:= ]++0\b",
    re.IGNORECASE,
)


def text_on(lines: Lines, index: int) -> str | None:
    """The line, if it is text: neither cells, a border, a code fence nor a comment."""
    role = lines.role(index)
    text = lines.bare(index).strip().rstrip("\x1a")  # DOS ends a file with that
    if role is Role.BORDER or role is Role.EMPTY:
        return text if _EMPTY_RESULT.fullmatch(text) else None
    is_text = (
        role is Role.HEADING and not is_fence(lines.syntax, text) and not text.startswith(_COMMENT_MARKS)
    )
    return text if is_text and text else None


def reports_a_failure(text: str) -> bool:
    is_alone = _EMPTY_RESULT.fullmatch(text) or _FAILED_ALONE.fullmatch(text)
    return bool(is_alone or _FAILED.search(_HARMLESS.sub("", text)))


def first_word(text: str) -> str:
    """What titles of one series share. It is empty for a number or a date."""
    word = WORD.search(text)
    return word[0].casefold() if word else ""


@dataclass(frozen=True)
class Heading:
    """What a board stands under. `Puzzle 3` has the words `puzzle`, and the number 3."""

    words: tuple[str, ...] = ()
    numbers: frozenset[str] = frozenset()
    is_remark: bool = False  # it is a comment or a word beside the board, which may be no heading at all

    @classmethod
    def of(cls, text: str, is_remark: bool = False) -> "Heading":
        words = tuple(WORD.findall(text.casefold()))
        numbers = frozenset(number.lstrip("0") for number in re.findall("[0-9]+", text))
        return cls(words, numbers, is_remark and not cls(words).only_names_a_board)

    @property
    def says_answer(self) -> bool:
        return not self.is_remark and not _ANSWER_WORDS.isdisjoint(self.words)

    @property
    def only_names_a_board(self) -> bool:
        """Whether it is a word such as `Answer` or `Puzzle 3`, and nothing else."""
        return len(self.words) == 1 and self.words[0] in _BOARD_WORDS

    def may_answer(self, above: "Heading") -> bool:
        """Whether it is another heading than the one above, and not that of another number."""
        is_renumbered = bool(self.numbers and above.numbers) and self.numbers.isdisjoint(above.numbers)
        return bool(self.words) and self.words != above.words and not is_renumbered


def heading_on(lines: Lines, index: int) -> Heading | None:
    """The heading that a line between two boards is, if it has words."""
    line, text = lines.line(index), lines.bare(index).strip()
    if not line or line.parts or not WORD.search(text) or is_fence(lines.syntax, text):
        return None
    is_markdown = text.startswith("##")
    return Heading.of(text, is_remark=text_on(lines, index) is None and not is_markdown)


def heading_of(lines: Lines, gap_start: int, board_start: int) -> Heading:
    """The last words between the board before and this one, or else those on this one's first line."""
    for index in reversed(range(gap_start, board_start)):
        if heading := heading_on(lines, index):
            return heading
    if label := _LABEL.match(unicodedata.normalize("NFKC", lines.bare(board_start))):
        return Heading.of(label[0])
    line = lines.line(board_start)
    return Heading.of(" ".join(line.extras) if line else "", is_remark=True)
