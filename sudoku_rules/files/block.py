"""The lines of one block of a text file.

Throughout this folder, a line's `index` counts from 0 at the top of its block. Some lines run from a `start`
up to, but not including, an `end`. A `line_number` counts from 1.
"""

from functools import cached_property

from .. import advice
from ..boards.forms import Form
from ..boards.lines import Line
from ..boards.notation import Notation
from ..boards.reader import read_by
from ..boards.syntax import syntax_of
from ..boards.written import Stretch

# A header, or the first board, is looked for among this many lines of titles and notes.
LONGEST_PREAMBLE = 100
# A line that has been cut up takes many times the memory of its text, so about this many are kept.
_MOST_KEPT_LINES = 10_000

_HAS_NUL = "this line has NUL bytes, so part of the file is UTF-16 or binary; save all of it as UTF-8"


def not_utf_8() -> str:
    """Return the message for a file that is not UTF-8, and whose encoding was not named."""
    return f"the file is not UTF-8 text; name its encoding, such as {advice.setting('encoding', 'cp1252')}"


class BlockEnded(Exception):
    """The board in hand goes on, or may go on, in the next block."""


class UndecodableLine(Exception):
    """A line is not text, so the file cannot be read beyond it."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index = index
        self.cause = cause


class Lines:
    """The lines of one block of UTF-8, split and decoded only when they are asked for.

    Asking for a line beyond the block raises BlockEnded, unless the block is the last of its file. Asking for
    one that is not text raises UndecodableLine.
    """

    def __init__(self, notation: Notation, data: bytes, *, is_last: bool) -> None:
        self.notation = notation
        self.syntax = syntax_of(notation)
        self.data = data
        self.is_last = is_last
        self._lines: dict[int, Line] = {}
        self._stretches: dict[tuple[Form | None, int], Stretch] = {}

    @cached_property
    def raw(self) -> list[bytes]:
        """The bytes of each line, with its ending."""
        return self.data.splitlines(keepends=True)

    def text(self, index: int) -> str | None:
        """Return the text of a line with its ending, or None beyond the end of the file."""
        if index >= len(self.raw):
            if self.is_last:
                return None
            raise BlockEnded
        raw_line = self.raw[index]
        if b"\0" in raw_line:
            raise UndecodableLine(index, _HAS_NUL)
        try:
            return raw_line.decode()
        except UnicodeDecodeError:
            raise UndecodableLine(index, not_utf_8()) from None

    def bare(self, index: int) -> str:
        """Return the text of a line without its ending. It is empty beyond the end of the file."""
        text = self.text(index) or ""
        return text.rstrip("\r\n")

    def line(self, index: int) -> Line | None:
        """Return a line, cut into words, or None beyond the end of the file."""
        if index not in self._lines:
            text = self.text(index)
            if text is None:
                return None
            self._lines[index] = Line(self.syntax, text)
        return self._lines[index]

    def stretch(self, form: Form | None, start: int) -> Stretch:
        """Return what starts on a line, in a text whose boards have that form, or no one form."""
        if (form, start) not in self._stretches:
            self._stretches[form, start] = read_by(form, self.line, start)
        return self._stretches[form, start]

    def is_drawing(self, index: int) -> bool:
        """Return whether a line is a border, a comment or an empty line, if it is no row of blanks."""
        line = self.line(index)
        return line is not None and line.is_drawing

    @property
    def is_text(self) -> bool:
        """Whether every line can be decoded, and none has a NUL byte."""
        if b"\0" in self.data:
            return False
        if self.data.isascii():  # much faster than decoding
            return True
        try:
            self.data.decode()
        except UnicodeDecodeError:
            return False
        return True

    def count_filled(self, start: int, end: int) -> int:
        """Return how many of these lines have more than white space."""
        return sum(1 for raw_line in self.raw[start:end] if raw_line.strip())

    def skip_empty(self, start: int) -> int:
        """Return the index of the first line from `start` that is not empty.

        The caller is done with the lines before `start`, so this is when they are forgotten.
        """
        if len(self._lines) > _MOST_KEPT_LINES:
            self._lines.clear()
            self._stretches.clear()
        raw = self.raw
        index = start
        while index < len(raw) and not raw[index].strip(b" \r\n"):
            index += 1
        return index
