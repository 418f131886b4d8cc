"""The lines of one block of a text file."""

from functools import cached_property

from .. import advice
from ..boards.lines import read_line
from ..boards.notation import Notation
from ..boards.recognisers import Line, Role
from ..boards.syntax import syntax_of

LONGEST_PREAMBLE = 100
_HAS_NUL = "this line has NUL bytes, so part of the file is UTF-16 or binary; save all of it as UTF-8"
_LINES_KEPT = 10_000


def not_utf_8() -> str:
    return f"the file is not UTF-8 text; name its encoding, such as {advice.setting('encoding', 'cp1252')}"


class BlockEnded(Exception):
    """The board in hand goes on, or may go on, in the next block."""


class UndecodableLine(Exception):
    """Its arguments are the line's index and the cause."""


class Lines:
    """The lines of one block of UTF-8, split and decoded only when they are asked for."""

    def __init__(self, notation: Notation, data: bytes, is_last: bool) -> None:
        self.notation = notation
        self.syntax = syntax_of(notation)
        self.data = data
        self.is_last = is_last
        self._read: dict[int, Line] = {}

    @cached_property
    def raw(self) -> list[bytes]:
        return self.data.splitlines(keepends=True)

    def text(self, index: int) -> str | None:
        if index >= len(self.raw):
            if self.is_last:
                return None
            raise BlockEnded
        if b"\0" in self.raw[index]:
            raise UndecodableLine(index, _HAS_NUL)
        try:
            return self.raw[index].decode()
        except UnicodeDecodeError:
            raise UndecodableLine(index, not_utf_8()) from None

    def bare(self, index: int) -> str:
        """Without its ending."""
        return (self.text(index) or "").rstrip("\r\n")

    def role(self, index: int) -> Role | None:
        line = self.line(index)
        return line.role if line else None

    def line(self, index: int) -> Line | None:
        if index not in self._read:
            if (text := self.text(index)) is None:
                return None
            self._read[index] = read_line(self.syntax, text)
        return self._read[index]

    @property
    def is_text(self) -> bool:
        """Whether `text` refuses no line."""
        try:
            return b"\0" not in self.data and (self.data.isascii() or bool(self.data.decode()))
        except UnicodeDecodeError:
            return False

    def count_filled(self, start: int, end: int) -> int:
        return sum(bool(raw.strip()) for raw in self.raw[start:end])

    def skip_empty(self, at: int) -> int:
        """The index of the next line that is not empty. No line before `at` will be asked for again."""
        if len(self._read) > _LINES_KEPT:
            self._read.clear()
        raw = self.raw
        while at < len(raw) and not raw[at].strip(b" \r\n"):
            at += 1
        return at
