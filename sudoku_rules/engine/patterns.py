"""How boards lie in a block of text, in the two forms that the kernel can follow."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ..grid.alphabet import BLANK, UNKNOWN
from .packed import Packed

# The kernel's limits on the words that a template can spell cells with, as in text.h.
WORD_BYTES = 4
MOST_WORDS = 2048

# A template gives a byte for each cell, as a packed line would. These three are blanks, which are told apart
# because a board of dashes may be a ruled line.
DOT = ord(".")
DASH = ord("/")  # a stand-in, which lies between the other two
ZERO = ord("0")
# The byte of each code: from `1` upwards, and then those below the blanks. No cell is the byte 0.
SYMBOL_BYTES = bytes([*range(ZERO + 1, 256), *range(1, DOT)])


def _code_of_byte(byte: int) -> int:
    if byte in (DOT, DASH, ZERO):
        return BLANK
    if byte in SYMBOL_BYTES:
        return SYMBOL_BYTES.index(byte)
    return UNKNOWN


CELL_CODES = bytes(_code_of_byte(byte) for byte in range(256))

NO_PUZZLE = -1  # as the position of a field


class PlainLine(NamedTuple):
    """A line with packed boards among other fields.

    With a delimiter, it has that many `fields`, and `answer` and `puzzle` count columns. Without one, they
    count the fields that are as long as a board, of which it has `fields`.
    """

    delimiter: str
    fields: int
    answer: int
    puzzle: int = NO_PUZZLE


class TemplateStep(IntEnum):
    """One thing that a template takes from the text. Each step comes with a count."""

    TEXT = 0  # that many bytes of the template's texts
    LINE_END = 1
    PACKED = 2  # that many cells of one byte each
    WORDS = 3  # that many cells, with any spaces around each
    JSON_SCALAR = 4
    FIELD = 5  # of a CSV record; the count is its delimiter
    DIGITS = 6  # up to that many


class Template(NamedTuple):
    """The text from the start of one record to the start of the next."""

    steps: bytes  # three 32-bit numbers each: a TemplateStep, its count, and 1 if its cells are the puzzle's
    texts: bytes
    # The answer's and the puzzle's. Two 32-bit numbers each: a word, last byte lowest, and its cell.
    words: tuple[bytes, bytes]
    needs_next: bool  # nothing but another such record shows that one has ended


class Found(NamedTuple):
    """The records of a block, and between them the lines that only Python can read, which have no board."""

    lines: Sequence[int]  # the line on which each record starts, and then the number of lines
    answers: Packed
    puzzles: Packed | None
