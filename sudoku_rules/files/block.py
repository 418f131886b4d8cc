"""The lines of one block of a text file."""

from functools import cached_property

from ..boards.lines import read_line
from ..boards.notation import Notation
from ..boards.recognisers import Line, Role
from ..boards.syntax import syntax_of

LONGEST_PREAMBLE = 100
NOT_UTF_8 = "the file is not UTF-8 text; name its encoding, such as --encoding cp1252"


class BlockEnded(Exception):
    """The board in hand goes on, or may go on, in the next block."""


class UndecodableLine(Exception):
    """Its argument is the line's index."""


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
        try:
            return self.raw[index].decode()
        except UnicodeDecodeError:
            raise UndecodableLine(index) from None

    def line(self, index: int) -> Line | None:
        if index not in self._read:
            if (text := self.text(index)) is None:
                return None
            self._read[index] = read_line(self.syntax, text)
        return self._read[index]

    def preamble(self) -> int:
        """How many lines come before the first that holds a whole board, or 0 if that is far down."""
        for at in range(LONGEST_PREAMBLE):
            if self.ends_preamble(at):
                return at
        return 0

    def ends_preamble(self, at: int) -> bool:
        line = self.line(at)
        return line is None or (line.role is Role.BOARDS and any(map(self.syntax.fits, line.parts)))
