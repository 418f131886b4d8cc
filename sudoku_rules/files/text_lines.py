"""What a line that is no board says: nothing, a failure, or the heading of the board below it.

The patterns are left to be compiled on first use, because a file of bare boards needs none of them.
"""

import re
import unicodedata
from typing import NamedTuple

from ..boards.lines import is_fence
from ..boards.recognisers import Role
from .block import Lines
from .formulas import NO_VALUE

# Letters with their marks, in any script: ASCII letters, and all beyond but punctuation and drawing.
WORD = r"[A-Za-z\xc0-\u1fff\u2c00-\u2fff\u3040-\ud7ff]+"
# A full board needs none of these above it to be an answer, but an unfinished one does.
_ANSWER_WORDS = {
    *("solution", "solutions", "solved", "answer", "answers", "state", "lösung", "réponse", "solución"),
    *("solução", "soluzione", "oplossing", "решение", "ответ", "解答", "答案"),
}
_BOARD_WORDS = {*_ANSWER_WORDS, "puzzle", "sudoku", "grid", "board"}
# What stands before a board on its line, as in `Puzzle 3: …`.
_LABEL = rf"\W*+{WORD}+(?:[ _]++{WORD}+){{0,3}}[ _#]*+[0-9]{{0,7}}[\s*\"']*+[:=]"
# A number right after the first word, unlike a time or a count of clues.
_SERIAL = rf"\W*+{WORD}+[ _#]*+([0-9]{{1,9}})"
_COMMENT_MARKS = "//", "%"  # besides `#`

# What a spreadsheet or a program prints in place of a board that it could not make.
_EMPTY_RESULT = r"""(#N/A|#[A-Z/0]+[!?]|\[\]|\{\}|"")[,;]*"""
_FAILED_ALONE = rf"(?i)[\W\d]*+(none|null|nan|n/a|fail|killed|unsat|unsolvable|{NO_VALUE})\W*"
_FAILED = (
    r"(?i)(?:\berror|\bexception|(?-i:Error|Exception))(?![\w-])"
    r"|\b(?:traceback|failed|failure|time.?out|timed out|no solution|gave up"
    r"|segmentation fault|out of memory|(?:unable to|could not|couldn't|cannot|can't) (?:solve|find))\b"
)
# The same words in a setting, in a count of none, or in the name of a method.
_HARMLESS = (
    r"(?i)\btime.?out[:= ]++[0-9]|\b(?:0|no|and|without) (?:error|failure|failed)"
    r"|\b(?:error|failed|failure)(?: count)?[:= ]++0\b"
)


def text_on(lines: Lines, index: int) -> str | None:
    """The line, if it is text: neither cells, a border, a code fence nor a comment."""
    role = lines.role(index)
    text = lines.bare(index).strip().rstrip("\x1a")  # DOS ends a file with that
    if role is Role.BORDER or role is Role.EMPTY:
        return text if re.fullmatch(_EMPTY_RESULT, text) else None
    is_text = (
        role is Role.HEADING and not is_fence(lines.syntax, text) and not text.startswith(_COMMENT_MARKS)
    )
    return text if is_text and text else None


def reports_a_failure(text: str) -> bool:
    if not text:
        return False
    is_alone = re.fullmatch(_EMPTY_RESULT, text) or re.fullmatch(_FAILED_ALONE, text)
    return bool(is_alone or re.search(_FAILED, re.sub(_HARMLESS, "", text)))


def first_word(text: str) -> str:
    """What titles of one series share. It is empty for a number or a date."""
    word = re.search(WORD, text)
    return word[0].casefold() if word else ""


class Heading(NamedTuple):
    """What a board stands under. `Puzzle 3` has the words `puzzle`, and the serial number 3."""

    words: tuple[str, ...] = ()
    serial: int | None = None
    is_remark: bool = False  # it is a comment or a word beside the board, which may be no heading at all

    @classmethod
    def of(cls, text: str, is_remark: bool = False) -> "Heading":
        words = tuple(re.findall(WORD, text.casefold()))
        serial = re.match(_SERIAL, text)
        return cls(words, int(serial[1]) if serial else None, is_remark and not cls(words).only_names_a_board)

    @property
    def says_answer(self) -> bool:
        return not self.is_remark and not _ANSWER_WORDS.isdisjoint(self.words)

    @property
    def only_names_a_board(self) -> bool:
        """Whether it is a word such as `Answer` or `Puzzle 3`, and nothing else."""
        return len(self.words) == 1 and self.words[0] in _BOARD_WORDS

    def may_answer(self, above: "Heading") -> bool:
        """Whether it is another heading than the one above, and not that of another number."""
        is_renumbered = None not in (self.serial, above.serial) and self.serial != above.serial
        return bool(self.words) and self.words != above.words and not is_renumbered


def heading_on(lines: Lines, index: int) -> Heading | None:
    """The heading that a line between two boards is, if it has words."""
    line, text = lines.line(index), lines.bare(index).strip()
    if not line or line.parts or not re.search(WORD, text) or is_fence(lines.syntax, text):
        return None
    is_markdown = text.startswith("##")
    return Heading.of(text, is_remark=text_on(lines, index) is None and not is_markdown)


def heading_of(lines: Lines, gap_start: int, board_start: int) -> Heading:
    """The last words between the board before and this one, or else those on this one's first line."""
    for index in reversed(range(gap_start, board_start)):
        if (heading := heading_on(lines, index)) is not None:
            return heading
    line = lines.line(board_start)
    if not line or not line.extras:
        return Heading()
    if label := re.match(_LABEL, unicodedata.normalize("NFKC", lines.bare(board_start))):
        return Heading.of(label[0])
    return Heading.of(" ".join(line.extras), is_remark=True)
