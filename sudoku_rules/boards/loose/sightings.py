"""Finds everything in free text that is written as a board."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..lines import line_finder
from ..notation import Notation
from ..reading import Reading, ReadResult
from ..syntax import syntax_of
from ..written import Stretch, Written, encode
from .search import is_substantial, search
from .skimming import likely_starts

# Besides those that `str.splitlines` knows.
_OTHER_LINE_ENDS = (
    r"\\\\(?: *\r?\n)?|\\n(?![a-z])",  # in LaTeX, and in a JSON string
    r"<br ?/?>|</tr>(?: *\r?\n)?",  # in HTML
    r""",(?= ?["'][Rr]ow[ _]?[0-9]{1,3}["'] ?:)""",  # in an object with a key for each row
)
# Indented JSON has each item of a list on a line of its own.
_LIST_OVER_LINES = re.compile(r"\[(?: *+\r?\n\s*+[^\s\[\]]++)++\s*+\]")


class Sighting(NamedTuple):
    """Something in a text that is written as a board, sound or not."""

    written: Written
    read: ReadResult
    stretch: Stretch
    is_substantial: bool  # it is half a board or more
    ends_the_text: bool


def lines_of(text: str) -> list[str]:
    """Return the lines of a text, in which markup may end a line too."""
    text = text.rstrip()
    text = _LIST_OVER_LINES.sub(lambda items: " ".join(items[0].split()), text)
    for line_end in _OTHER_LINE_ENDS:
        text = re.sub(line_end, "\n", text)
    return text.splitlines()


def boards_in(notation: Notation, texts: list[str]) -> Iterator[Sighting]:
    """Yield everything on some lines that is written as a board, in order."""
    syntax = syntax_of(notation)
    line_at = line_finder(syntax, texts)
    # A stub is the start of a row, too short to be known as one. A faulty board above it was cut off there.
    ends_in_stub = bool(texts) and syntax.are_items(texts[-1].replace(",", " ").split())
    end = 0
    for start in likely_starts(syntax, texts):
        if start < end:
            continue
        line = line_at(start)
        assert line is not None
        stretch = search(line_at, start)
        end = stretch.end
        is_above_stub = ends_in_stub and end == len(texts) - 1
        for written in stretch.boards:
            read = encode(notation, written)
            ends_the_text = end == len(texts) or (is_above_stub and not isinstance(read, Reading))
            yield Sighting(written, read, stretch, is_substantial(line, stretch), ends_the_text)
