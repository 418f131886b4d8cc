"""The rows of a grid, and the labels that may stand above and before them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .recognisers import Line
from .syntax import Items, Rows, Syntax

# A label that ends in the number of its row: `3.`, or `Here is row 3:`.
_ROW_NUMBER = re.compile(r"(?:^|\b(?:row|line|r) ?#?)(?P<number>[0-9]{1,3})\W*$", re.IGNORECASE)
# The number is looked for in this many characters before the cells, which bounds the work on a long line.
_ROW_NUMBER_REACH = 40
_COLUMN_OR_BOX_LABEL = re.compile(
    r"^\W*(?:(?:col(?:umn)?|box|block|subgrid|quadrant)\b|(?:col|box|c|b)[0-9]+\W*$)", re.IGNORECASE
)
_ROW_PREFIX = re.compile(r"^(?:row|r) ?(?=[0-9])", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_BULLETS = ("-", "*")
# More words than this before the cells are a sentence.
_MOST_WORDS_IN_A_LABEL = 2
# Some grids skip the letter I, so the next label may be two letters on.
_LONGEST_LETTER_STEP = 2
# In a lower grid, cells too often count up by chance to be taken for labels.
FEWEST_LABELLED_ROWS = 3


class Row(NamedTuple):
    """A line that may be a row of a grid, and where it stands in the text."""

    line_index: int
    line: Line
    follows_gap: bool  # whether an empty line or a border parts it from the row above

    @property
    def end(self) -> int:
        """The index of the line after it."""
        return self.line_index + 1

    @property
    def cells(self) -> Items:
        return self.line.parts[0]

    @property
    def is_bare(self) -> bool:
        """Whether it has only separators, and so is an empty row or a spreadsheet's spacer."""
        return not any(self.cells)

    @property
    def may_be_border(self) -> bool:
        """Whether it has only dashes, or bars with spaces between them. It may also be an empty row."""
        text = "".join(self.cells)
        if text:
            return not text.strip("-")
        return self.line.before == "|"

    @property
    def is_in_a_sentence(self) -> bool:
        return len(_WORD.findall(self.line.before)) > _MOST_WORDS_IN_A_LABEL

    @property
    def is_labelled(self) -> bool:
        """Whether a word or a number stands before its cells."""
        return any(map(str.isalnum, self.line.before))

    @property
    def is_column_or_box(self) -> bool:
        """Whether its label says that it is a column or a box, and no row at all."""
        label = self.line.before
        return bool(label and _COLUMN_OR_BOX_LABEL.match(label))


def count_up(words: list[str]) -> bool:
    """Return whether the words are the numbers from 1, or from 0, in order."""
    from_zero = [str(number) for number in range(len(words) + 1)]
    from_one = from_zero[1:]
    return words == from_one or words == from_zero[:-1]


def are_counting(syntax: Syntax, labels: Items) -> bool:
    """Return whether labels run 1 2 3, 0 1 2, A B C, or through the ruleset's symbols in order."""
    words = [_ROW_PREFIX.sub("", label).rstrip(".)") for label in labels]
    return count_up(words) or words == list(syntax.alphabet.symbols) or _are_letters_in_order(words)


def _are_letters_in_order(words: Sequence[str]) -> bool:
    if not all(len(word) == 1 and word.isalpha() for word in words):
        return False
    steps = (ord(later) - ord(earlier) for earlier, later in pairwise(words))
    return all(1 <= step <= _LONGEST_LETTER_STEP for step in steps)


def are_out_of_order(syntax: Syntax, rows: Sequence[Row]) -> bool:
    """Return whether every row is labelled with a number, and those numbers are not in order."""
    numbers = []
    for row in rows:
        label = _ROW_NUMBER.search(row.line.before[-_ROW_NUMBER_REACH:])
        if label is None:
            return False
        numbers.append(int(label["number"]))
    return not are_counting(syntax, [str(number) for number in numbers])


def less_first_column(syntax: Syntax, rows: Sequence[Row], *, has_corner: bool) -> Rows | None:
    """Return the grid, if each of its rows starts with a number, a letter or a bullet that is not a cell.

    `has_corner` says that there is a row of column labels above, which starts with an empty field.
    """
    height, width = syntax.geometry.shape
    if len(rows) != height or height < FEWEST_LABELLED_ROWS:
        return None
    if not has_corner and all(len(row.cells) <= width for row in rows):
        return None
    labels = []
    grid = Rows()
    for row in rows:
        words = row.cells
        if row.line.is_trimmed and len(words) == width:
            words = [*words, ""]  # its last cell was a blank, which was taken for padding
        if len(words) != width + 1:
            return None
        labels.append(words[0])
        grid.append(words[1:])
    if _are_bullets(labels, grid) or are_counting(syntax, labels):
        return grid
    return None


def _are_bullets(labels: Sequence[str], grid: Rows) -> bool:
    """Return whether the labels are all the same bullet, which the grid does not use for its blanks."""
    bullet = labels[0]
    if bullet not in _BULLETS or set(labels) != {bullet}:
        return False
    return not any(bullet in cells for cells in grid)
