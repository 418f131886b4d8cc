"""A form is one way of writing boards as text. Given a form, every line has just one reading."""

from enum import StrEnum, auto
from typing import NamedTuple


class Span(StrEnum):
    """How much of a board is on one line."""

    BOARD = auto()
    ROW = auto()
    CELL = auto()


class Cut(StrEnum):
    """How a line is cut into items."""

    WORDS = auto()  # `5 3 . | . 7 .`: each word is an item
    PACKED = auto()  # `53.|.7.`: each character of each word is one
    FIELDS = auto()  # `5,3,,,7,`: each field is one, and an empty field is a blank
    BOXES = auto()  # `| 5 3   |   7   |`: each has its place between bars, and a space is a blank
    CHARACTERS = auto()  # `53  7 `: each character is one, and a space is a blank


class Captions(StrEnum):
    """Which rows of a grid have words before their items, such as `Row 1:` or `grid = [`."""

    NONE = auto()
    FIRST = auto()
    ALL = auto()


class Form(NamedTuple):
    """How boards are written.

    A label is a number or a letter that stands where an item could, so only the form tells it from one.
    """

    span: Span
    cut: Cut = Cut.WORDS
    delimiter: str = ""  # between FIELDS
    has_label_before: bool = False
    has_label_after: bool = False
    has_header: bool = False  # a line of labels may stand above the rows
    captions: Captions = Captions.NONE

    @property
    def label_count(self) -> int:
        """How many labels each row has."""
        return int(self.has_label_before) + int(self.has_label_after)
