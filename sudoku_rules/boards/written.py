"""Boards as they stand in a text, before their items are turned into codes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import Misfit, quote
from ..grid.geometry import Cell
from ..grid.slots import Candidate
from .forms import Form
from .items import read_items, read_rows
from .notation import Notation
from .reading import Reading, ReadResult
from .syntax import SPREADSHEET_NUMBER, Items

# What a packed board of digits looks like once it has been through a column of floats.
_WHOLE_FLOAT = re.compile(r"(?P<digits>[0-9]+)\.0")
_DELETION_DIGITS = 3  # a symbol, a row and a column


@dataclass(frozen=True)
class WrittenGrid:
    """A board that is written row by row."""

    rows: Sequence[Items]


@dataclass(frozen=True)
class WithDeletions:
    """A board, with the candidates that a player has ruled out, each as digit, row and column."""

    items: Items
    deletions: Sequence[str]


# A board as it stands in the text, or why some lines are none.
Written = Items | WrittenGrid | WithDeletions | Misfit


class Stretch(NamedTuple):
    """What some lines hold. With no boards, they are text or spacing."""

    end: int  # the index of the line after them
    boards: Sequence[Written] = ()  # only a single line can have several
    form: Form | None = None  # by which they were read
    is_sound: bool = False  # each board has a symbol or a blank for every cell, and nothing more
    board_lines: Sequence[int] = ()  # the indexes of the lines that have the items
    fitting_line_count: int = 0  # how many of those have as many items as the form asks for
    item_count: int = 0
    beside: Sequence[str] = ()  # the other words on the first of those lines
    before: str = ""  # the text before a board that is on one line
    after: str = ""  # the text after the last item
    is_by_rows: bool = True  # false if its captions say that it lists columns or boxes
    is_spacing: bool = False  # it is no board and no text either: spare labels, or bare separators

    @property
    def is_one_line(self) -> bool:
        return len(self.board_lines) == 1

    @property
    def is_in_no_form_of_ours(self) -> bool:
        """Whether it is another program's string that is only named, and so says nothing about the others."""
        return self.form is None and all(isinstance(board, Misfit) for board in self.boards)


def written_rows(written: Items | WrittenGrid | WithDeletions) -> Sequence[Items]:
    """Return the rows of a grid, or a board on one line as a single row."""
    if isinstance(written, WrittenGrid):
        return written.rows
    if isinstance(written, WithDeletions):
        return [written.items]
    return [written]


def encode(notation: Notation, written: Written) -> ReadResult:
    """Read a board that was found in text."""
    if isinstance(written, Misfit):
        return written
    if isinstance(written, WrittenGrid):
        return read_rows(notation, written.rows)
    if isinstance(written, WithDeletions):
        return _read_with_deletions(notation, written)
    if isinstance(written, str):
        return _read_packed(notation, written)
    return read_items(notation, written)


def _read_packed(notation: Notation, word: str) -> ReadResult:
    """Read a board that is one word, which some program may have taken for a number."""
    if SPREADSHEET_NUMBER.fullmatch(word):
        return Misfit(f"is {word}: a spreadsheet turned it into a number; format the column as text")
    if len(word) == notation.cell_count + len(".0") and (number := _WHOLE_FLOAT.fullmatch(word)):
        return read_items(notation, number["digits"])
    return read_items(notation, word)


def _read_with_deletions(notation: Notation, written: WithDeletions) -> ReadResult:
    reading = encode(notation, written.items)
    if not isinstance(reading, Reading):
        return reading
    deleted = []
    for word in written.deletions:
        candidate = _candidate(notation, word)
        if candidate is None:
            return Misfit(f"deletes the candidate {quote(word)}, which is no symbol, row and column of it")
        slot, code = candidate
        if reading.codes[slot] == code:
            return Misfit(f"deletes the candidate {quote(word)}, though it has that symbol there")
        deleted.append(candidate)
    return replace(reading, deleted=deleted)


def _candidate(notation: Notation, digits: str) -> Candidate | None:
    """Return the candidate that HoDoKu writes as its symbol, row and column, or None if there is none."""
    if len(digits) != _DELETION_DIGITS:
        return None
    code, row, column = (int(digit) - 1 for digit in digits)
    cell = Cell(row, column)
    if cell not in notation.geometry.index or not 0 <= code < len(notation.alphabet):
        return None
    return notation.slots.at(cell), code
