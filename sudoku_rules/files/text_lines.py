"""What a line that is no board says: nothing, a failure, or the heading of the board below it.

The patterns are left to be compiled on first use, because a file of bare boards needs none of them.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from ..boards.forms import Captions
from ..boards.labels import WORDS_FOR_A_BOARD
from ..boards.written import Stretch
from .block import Lines

# It stands for a workbook's formula that has no value. No alphabet has it, so that board is malformed.
NO_VALUE = "formula_with_no_value"
# Letters with their marks, in any script: ASCII letters, and all beyond but punctuation and drawing.
WORD = r"[A-Za-z\xc0-\u1fff\u2c00-\u2fff\u3040-\ud7ff]+"
# A full board needs none of these above it to be an answer, but an unfinished one does.
_ANSWER_WORDS = {
    *("solution", "solutions", "solved", "answer", "answers", "state", "lösung", "réponse", "solución"),
    *("solução", "soluzione", "oplossing", "решение", "ответ", "解答", "答案"),
}
_BOARD_WORDS = {*_ANSWER_WORDS, *WORDS_FOR_A_BOARD}
# What stands before a board on its line, as in `Puzzle 3: …`: up to four words, any number, and `:` or `=`.
_LABEL = rf"\W*+{WORD}+(?:[ _]++{WORD}+){{0,3}}[ _#]*+[0-9]{{0,7}}[\s*\"']*+[:=]"
# A number right after the first word, unlike a time or a count of clues.
_SERIAL = rf"\W*+{WORD}+[ _#]*+(?P<number>[0-9]{{1,9}})"
_COMMENT_MARKS = "//", "%"  # besides `#`
_DOS_END_OF_FILE = "\x1a"

# What a spreadsheet or a program prints in place of a board that it could not make.
_EMPTY_RESULT = r"""(#N/A|#[A-Z/0]+[!?]|\[\]|\{\}|"")[,;]*"""
# These words tell of a failure if the line has no others.
_FAILED_ALONE = rf"(?i)[\W\d]*+(none|null|nan|n/a|fail|killed|unsat|unsolvable|{NO_VALUE})\W*"
# These words tell of a failure wherever they stand.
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
    """Return a line that has no board, stripped, unless it is a border, a code fence or a comment."""
    line = lines.line(index)
    if line is None:
        return None
    text = line.raw.strip().rstrip(_DOS_END_OF_FILE)
    if line.could_be_a_border or line.is_surely_a_border:
        # `#N/A` looks like a comment, and `[]` like nothing, but each stands for a board.
        return text if re.fullmatch(_EMPTY_RESULT, text) else None
    if line.is_fence or text.startswith(_COMMENT_MARKS):
        return None
    return text


def reports_a_failure(text: str) -> bool:
    """Return whether a text is what a program prints when it has no board to give."""
    if not text:
        return False
    if re.fullmatch(_EMPTY_RESULT, text) or re.fullmatch(_FAILED_ALONE, text):
        return True
    without_harmless_words = re.sub(_HARMLESS, "", text)
    return bool(re.search(_FAILED, without_harmless_words))


def first_word(text: str) -> str:
    """Return the first word of a text, which titles of one series share. A number or a date has none."""
    word = re.search(WORD, text)
    return word[0].casefold() if word else ""


class Heading(NamedTuple):
    """What a board stands under. `Puzzle 3` has the words `puzzle`, and the serial number 3."""

    words: tuple[str, ...] = ()
    serial: int | None = None
    is_remark: bool = False  # it is a comment or a word beside the board, which may be no heading at all

    @classmethod
    def of(cls, text: str) -> "Heading":
        """Return the heading that a title or a label is."""
        words = tuple(re.findall(WORD, text.casefold()))
        serial = re.match(_SERIAL, text)
        return cls(words, int(serial["number"]) if serial else None)

    @classmethod
    def of_remark(cls, text: str) -> "Heading":
        """Return the heading that a comment or the words beside a board may be. `# Answer` is one."""
        heading = cls.of(text)
        return heading._replace(is_remark=not heading.only_names_a_board)

    @property
    def says_answer(self) -> bool:
        """Whether it is surely a heading, and has a word such as `Solution`."""
        return not self.is_remark and not _ANSWER_WORDS.isdisjoint(self.words)

    @property
    def only_names_a_board(self) -> bool:
        """Whether it is a word such as `Answer` or `Puzzle 3`, and nothing else."""
        return len(self.words) == 1 and self.words[0] in _BOARD_WORDS

    @property
    def mentions_a_board(self) -> bool:
        """Whether it has such a word, perhaps among others."""
        return not _BOARD_WORDS.isdisjoint(self.words)

    def may_answer(self, above: "Heading") -> bool:
        """Return whether it has other words than the heading above, and not another serial number."""
        if not self.words or self.words == above.words:
            return False
        return self.serial is None or above.serial is None or self.serial == above.serial


def heading_on(lines: Lines, index: int) -> Heading | None:
    """Return the heading that a line between two boards is, or None if it has no words."""
    line = lines.line(index)
    if not line or line.is_fence or not re.search(WORD, line.raw):
        return None
    text = line.raw.strip()
    is_markdown_heading = text.startswith("##")
    if is_markdown_heading or text_on(lines, index):
        return Heading.of(text)
    return Heading.of_remark(text)


def heading_of(lines: Lines, gap: range, board: Stretch, words_of_notes: Collection[str]) -> Heading:
    """Return a board's heading: the last line with words in the gap above it, or else the words beside it.

    A line that starts with one of the `words_of_notes` is a note under the board before, and no heading.
    """
    for index in reversed(gap):
        heading = heading_on(lines, index)
        if heading and heading.words[0] not in words_of_notes:
            return heading
    return heading_beside(lines, board)


def heading_beside(lines: Lines, board: Stretch) -> Heading:
    """Return the heading that a board has on its own first line. It has no words if there is none."""
    is_a_lead_in = board.form is not None and board.form.captions is Captions.FIRST
    if not board.beside or not (board.is_one_line or is_a_lead_in):
        return Heading()
    # A label may be written with full-width digits and colons.
    text = unicodedata.normalize("NFKC", lines.bare(board.board_lines[0]))
    if label := re.match(_LABEL, text):
        return Heading.of(label[0])
    return Heading.of_remark(" ".join(board.beside))
