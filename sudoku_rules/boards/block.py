"""The lines of one block of a text file."""

from functools import cached_property

from .lines import Line
from .notation import Notation


class BlockEnded(Exception):
    """The board in hand goes on, or may go on, in the next block."""


class UndecodableLine(Exception):
    """Its argument is the line's index."""


class Lines:
    """The lines of one block of UTF-8, split and decoded only when they are asked for."""

    def __init__(self, notation: Notation, data: bytes, is_last: bool) -> None:
        self.notation = notation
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
        try:
            return self.raw[index].decode()
        except UnicodeDecodeError:
            raise UndecodableLine(index) from None

    def line(self, index: int) -> Line | None:
        if index not in self._read:
            if (text := self.text(index)) is None:
                return None
            self._read[index] = self.notation.line_reader.read(text)
        return self._read[index]
