"""A form is one way of writing boards as text. Given a form, every line has just one reading."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from .syntax import Items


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


# What a form makes of a line


class Parts(NamedTuple):
    """The words or the fields of a row, with any labels, and the text on either side of them."""

    parts: list[str]
    before: str = ""
    after: str = ""
    spare_count: int = 0  # how many fields were taken off it, as padding or as lying outside its bars


class Fit(Enum):
    """How well a line fits as a row."""

    WHOLE = auto()
    MISTYPED = auto()  # it has the right number of items, and some are strangers
    RAGGED = auto()  # it has only known items, but too few or too many
    GARBLED = auto()  # it has too few or too many, and some are strangers
    NONE = auto()

    @property
    def has_strangers(self) -> bool:
        """Whether it has items that are not known, and so may be a title after all."""
        return self in (Fit.MISTYPED, Fit.GARBLED)


class Row(NamedTuple):
    """What a line is as a row."""

    fit: Fit
    items: Items
    label: str = ""
    before: str = ""
    after: str = ""
    spare_count: int = 0  # as in `Parts`

    @property
    def has_caption(self) -> bool:
        return any(map(str.isalnum, self.before))
