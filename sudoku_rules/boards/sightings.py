"""Finds everything in free text that is written as a board, with the reader that files are read with."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import Misfit
from .grids import LineAt, Written, line_finder, read_stretch
from .lines import read_line
from .notation import Notation
from .reading import Reading, ReadResult
from .recognisers import Line, Role, WithDeletions
from .syntax import Items, Rows, Syntax, syntax_of
from .text import encode

_LINE_END = re.compile(
    r"\r\n?|\n"
    r"|\\\\(?: *\r?\n)?"  # in LaTeX
    r"|\\n(?![a-z])"  # in a JSON string
    r"|<br ?/?>|</tr>(?: *\r?\n)?"  # in HTML
)
_ANNOUNCEMENT = re.compile(
    r"\b(?:final|corrected|revised)(?: answer| grid| board| solution)?(?: is)?[*]*:[*\s]*$", re.IGNORECASE
)
# An announcement ends its line, so only this many characters at the end are searched.
_ANNOUNCEMENT_REACH = 60


class Sighting(NamedTuple):
    """Something in a text that is written as a board, sound or not."""

    written: Written
    read: ReadResult
    last_line: Line
    ends_the_text: bool
    is_withdrawn: bool  # a later line announces the final answer


def boards_in(notation: Notation, text: str) -> Iterator[Sighting]:
    """Yield everything in a text that is written as a board, in order."""
    syntax = syntax_of(notation)
    line_texts = _LINE_END.split(text.rstrip())
    lines = [read_line(syntax, line_text) for line_text in line_texts]
    line_at = line_finder(lines)
    announcement = _last_announcement(line_texts)
    # A stub is the start of a row, too short to be known as one. A faulty board above it was cut off there.
    ends_in_stub = syntax.is_cells(line_texts[-1].replace(",", " ").split())
    start = 0
    while start < len(lines):
        boards, end = _boards_starting_at(syntax, line_at, start)
        is_above_stub = ends_in_stub and end == len(lines) - 1
        is_withdrawn = announcement is not None and end <= announcement
        for written in boards:
            read = encode(notation, written)
            ends_the_text = end == len(lines) or (is_above_stub and not isinstance(read, Reading))
            yield Sighting(written, read, lines[end - 1], ends_the_text, is_withdrawn)
        start = end


def _last_announcement(line_texts: Sequence[str]) -> int | None:
    """Return the index of the last line that ends in words like `Final answer:`, if there is one."""
    for index in reversed(range(len(line_texts))):
        if _ANNOUNCEMENT.search(line_texts[index][-_ANNOUNCEMENT_REACH:]):
            return index
    return None


def _boards_starting_at(syntax: Syntax, line_at: LineAt, start: int) -> tuple[Sequence[Written], int]:
    """Return the boards that start on a line, and the index of the line after them."""
    line = line_at(start)
    if line is not None and line.role is Role.BOARDS:
        return line.boards, start + 1  # unlike a line of a file, it may have any number
    stretch = read_stretch(syntax, line_at, start)
    if stretch.answer is None:
        return [], stretch.end
    return [stretch.answer], stretch.end


def written_rows(written: Items | Rows | WithDeletions) -> Sequence[Items]:
    """Return the rows of a grid, or a board on one line as a single row."""
    if isinstance(written, Rows):
        return written
    if isinstance(written, WithDeletions):
        return [written.cells]
    return [written]


def is_substantial(syntax: Syntax, written: Written) -> bool:
    """Return whether at least half a board was written. What was refused for its layout counts as whole."""
    if isinstance(written, Misfit):
        return True
    cell_count = sum(map(len, written_rows(written)))
    return syntax.is_half_a_board(cell_count)
