"""How boards lie in a block of text, in the two forms that the kernel can follow."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ..grid.alphabet import BLANK, UNKNOWN
from .packed import Packed

WORD_BYTES = 4
MOST_WORDS = 2048
# A template gives a byte for each cell, as a packed line would: `1` is first, and the three before are
# blanks. They are told apart because a board of dashes may be a rule.
DOT, DASH, ZERO = b"./0"
SYMBOL_BYTES = bytes([*range(ZERO + 1, 256), *range(1, DOT)])
CELL_CODES = bytes(
    BLANK if byte in (DOT, DASH, ZERO) else SYMBOL_BYTES.find(byte) % (UNKNOWN + 1) for byte in range(256)
)


class PlainLine(NamedTuple):
    """A line with packed boards among other fields.

    With a delimiter, it has that many `fields`, and `answer` and `puzzle` count columns. Without one, they
    count the fields that are as long as a board, of which it has `fields`.
    """

    delimiter: str
    fields: int
    answer: int
    puzzle: int = -1


class Step(IntEnum):
    """What a template takes from the text. Each has a count."""

    TEXT = 0  # that many bytes of the template's texts
    LINE_END = 1
    PACKED = 2  # that many cells of one byte each
    WORDS = 3  # that many cells, with any spaces around each
    JSON_SCALAR = 4
    FIELD = 5  # of a CSV record; the count is its delimiter
    DIGITS = 6  # up to that many


class Template(NamedTuple):
    """The text from the start of one record to the start of the next."""

    steps: bytes  # three 32-bit numbers each: a Step, its count, and 1 if its cells are the puzzle's
    texts: bytes
    # The answer's and the puzzle's. Two 32-bit numbers each: a word, last byte lowest, and its cell.
    words: tuple[bytes, bytes]
    needs_next: bool  # nothing but another such record shows that one has ended


class Found(NamedTuple):
    """The records of a block, and between them the lines that only Python can read, which have no board."""

    lines: Sequence[int]  # on which each starts, and then the number of lines
    answers: Packed
    puzzles: Packed | None
