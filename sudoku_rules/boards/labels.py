"""The rows of a grid, and the labels that may stand above and before them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .recognisers import Line
from .syntax import Cells, Rows, Syntax

_NUMBER = re.compile(r"(?:^|\b(?:row|line|r) ?#?)([0-9]{1,3})\W*$", re.IGNORECASE)
_NOT_A_ROW = re.compile(
    r"^\W*(?:(?:col(?:umn)?|box|block|subgrid|quadrant)\b|(?:col|box|c|b)[0-9]+\W*$)", re.IGNORECASE
)
_PREFIX = re.compile(r"^(?:row|r) ?(?=[0-9])", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")


class Row(NamedTuple):
    number: int  # of its line
    line: Line
    follows_gap: bool

    @property
    def cells(self) -> Cells:
        return self.line.parts[0]

    @property
    def is_bare(self) -> bool:
        """Only separators: an empty row, or a spreadsheet's spacer."""
        return not any(self.cells)

    @property
    def may_be_border(self) -> bool:
        """Dashes, or bars with spaces between them. It may also be an empty row."""
        text = "".join(self.cells)
        return not text.strip("-") if text else self.line.before == "|"

    @property
    def is_in_a_sentence(self) -> bool:
        return len(_WORD.findall(self.line.before)) > 2

    @property
    def is_labelled(self) -> bool:
        return any(map(str.isalnum, self.line.before))

    @property
    def is_column_or_box(self) -> bool:
        return bool(self.line.before and _NOT_A_ROW.match(self.line.before))


def are_counting(syntax: Syntax, labels: Cells) -> bool:
    """1 2 3, 0 1 2, A B C, or the alphabet in order."""
    words = [_PREFIX.sub("", label).rstrip(".)") for label in labels]
    numbers = list(map(str, range(len(words) + 1)))
    are_letters = all(len(word) == 1 and word.isalpha() for word in words)
    return (
        words in (numbers[1:], numbers[:-1], list(syntax.alphabet.symbols))
        or (are_letters and all(0 < ord(b) - ord(a) < 3 for a, b in pairwise(words)))  # some skip I
    )


def are_out_of_order(syntax: Syntax, rows: Sequence[Row]) -> bool:
    labels = [
        match[1] for row in rows if row.line.before and (match := _NUMBER.search(row.line.before[-40:]))
    ]
    return len(labels) == len(rows) and not are_counting(syntax, [str(int(label)) for label in labels])


def less_first_column(syntax: Syntax, rows: Sequence[Row], has_corner: bool) -> Rows | None:
    """The grid, if each of its rows starts with a number, a letter or a bullet that is not a cell.

    `has_corner` says that the row of column labels starts with an empty field.
    """
    height, width = syntax.geometry.shape
    if len(rows) != height or height < 3 or not (has_corner or any(len(row.cells) > width for row in rows)):
        return None
    grid = [
        [*row.cells, ""] if row.line.is_trimmed and len(row.cells) == width else row.cells for row in rows
    ]
    if any(len(cells) != width + 1 for cells in grid):
        return None
    labels, rest = [cells[0] for cells in grid], Rows(cells[1:] for cells in grid)
    are_bullets = set(labels) in ({"-"}, {"*"}) and not any(labels[0] in cells for cells in rest)
    return rest if are_bullets or are_counting(syntax, labels) else None
