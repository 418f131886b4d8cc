"""Text with no header: boards on one line each, and grids."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..boards.grids import read_step
from ..boards.recognisers import Role
from ..boards.text import encode
from .block import Lines
from .pieces import Piece
from .records import Record
from .source import Source
from .text_blocks import Layout, Read, text_blocks


def pieces(source: Source) -> Iterator[Piece]:
    head = source.head
    first = head.line(head.preamble())
    return text_blocks(source, Free(has_pairs=first is not None and len(first.parts) == 2))


@dataclass
class Free(Layout):
    has_pairs: bool

    def __post_init__(self) -> None:
        self.plain = ("", 2, 1, 0) if self.has_pairs else ("", 1, 0, -1)

    def read(self, lines: Lines, at: int) -> Read:
        end, answer, puzzle = read_step(lines.syntax, lines.line, at)
        if answer is None:
            return end, None
        clues = None if puzzle is None else encode(lines.notation, puzzle)
        return end, Record(at + 1, encode(lines.notation, answer), clues)

    def borders(self, lines: Lines, at: int, end: int) -> int:
        return sum(line.role is Role.BORDER for index in range(at, end) if (line := lines.line(index)))
