"""A puzzle's clues: grids with a mark in some cells, and margins with one beside some rows and columns.

A mark is a number, a label, or `?` for a clue with no number.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..errors import counted, did_you_mean, listed, quote
from ..grid.alphabet import Alphabet
from ..grid.geometry import Cell, Geometry, Group, Shape
from ..grid.places import GroupName
from ..grid.symbols import whole_number
from .maps import NO_REGION, MapRows, labels_by_cell, map_rows, unpacked
from .words import describe, read_text, read_words

NO_MARK = NO_REGION
NO_NUMBER = "?"
SIDES = ("top", "bottom", "left", "right")

# What a list may have in place of a dot.
_EMPTY_ITEMS = ("", "null", "~")
# In a condition, labels are numbers from here on. That is beyond any clue, and within a walk's state.
_FIRST_LABEL_VALUE = 10**15


class Outside(NamedTuple):
    """A place in a margin."""

    side: str
    line: int  # the row or the column, from 0

    def __str__(self) -> str:
        direction = "column" if self.side in ("top", "bottom") else "row"
        return f"the {self.side} of {direction} {self.line + 1}"

    def cells(self, geometry: Geometry) -> Group:
        """Return the cells of its row or column, read from its side."""
        height, width = geometry.shape
        if self.side in ("top", "bottom"):
            line = [Cell(row, self.line) for row in range(height)]
        else:
            line = [Cell(self.line, column) for column in range(width)]
        if self.side in ("bottom", "right"):
            line.reverse()
        return tuple([cell for cell in line if cell in geometry.index])


Place = Cell | Outside


@dataclass(frozen=True)
class Clue:
    """A grid or a margin, as the mark at each place that has one."""

    marks: Mapping[Place, str]
    is_margin: bool = False
    stated_groups: Mapping[GroupName, Group] | None = None  # if `groups` gives it; those may overlap

    def groups(self, geometry: Geometry) -> dict[GroupName, Group]:
        """Return the cells that have each label."""
        if self.stated_groups is not None:
            return dict(self.stated_groups)
        cells_of_label: dict[str, list[Cell]] = {}
        for place, mark in self.marks.items():
            if mark != NO_NUMBER and place in geometry.index:
                cells_of_label.setdefault(mark, []).append(place)
        return {GroupName("area", label): tuple(cells) for label, cells in cells_of_label.items()}


def read_clue(geometry: Geometry, written: object) -> Clue:
    """Return a clue as a rule file gives it. Raise ValueError if it does not fit the board."""
    if isinstance(written, dict):
        return Clue(_read_margin(geometry, written), is_margin=True)
    rows = _grid_rows(written)
    height, _ = geometry.shape
    has_a_line_for_each_mark = len(rows) in (len(geometry.cells), geometry.area)
    if len(rows) not in (1, height) and not has_a_line_for_each_mark:
        raise ValueError(f"the grid has {counted(len(rows), 'row')}, not {height}")
    labels = labels_by_cell(geometry, rows, may_be_packed=_may_be_packed(rows))
    return Clue({cell: label for cell, label in labels.items() if label != NO_MARK})


def clue_of_groups(groups: Mapping[GroupName, Group]) -> Clue:
    """Return the grid in which the cells of each group have its label."""
    marks: dict[Place, str] = {cell: name.label for name, cells in groups.items() for cell in cells}
    return Clue(marks, stated_groups=groups)


def shape_of_grid(written: object) -> Shape | None:
    """Return the shape that a grid shows by its lines, or None if it has one line, or uneven ones."""
    try:
        rows = _grid_rows(written)
    except ValueError:
        return None
    if all(len(row) == 1 for row in rows):
        rows = [unpacked(row) for row in rows]
    widths = {len(row) for row in rows}
    if len(rows) < 2 or len(widths) > 1 or widths == {1}:
        return None
    return len(rows), widths.pop()


def fits_size(written: object, size: Shape) -> bool:
    """Return whether a grid is one for a board of that size."""
    try:
        read_clue(Geometry(size), written)
    except ValueError:
        return False
    return True


def mark_count(written: object) -> int:
    """Return how many marks a grid has, dots included, if nothing is known of the board."""
    words = [word for row in _grid_rows(written) for word in row]
    lengths = set(map(len, words))
    is_packed = len(lengths) == 1 and lengths.pop() >= len(words)
    return len(unpacked(words)) if is_packed else len(words)


def _grid_rows(written: object) -> MapRows:
    return map_rows(_with_dots(written) if isinstance(written, list) else written)


def _with_dots(items: list[object]) -> list[object]:
    """Return a list, or a list of rows, with a dot for each item that is empty."""
    dotted: list[object] = []
    for item in items:
        if isinstance(item, list):
            dotted.append(_with_dots(item))
        else:
            dotted.append(NO_MARK if item in _EMPTY_ITEMS else item)
    return dotted


def _may_be_packed(rows: MapRows) -> bool:
    """Return whether the words of each row are equally long. `12 . 5` is never `1 2 . 5`."""
    return all(len(set(map(len, row))) == 1 for row in rows)


def _read_margin(geometry: Geometry, written: Mapping[str, object]) -> dict[Place, str]:
    height, width = geometry.shape
    marks: dict[Place, str] = {}
    for side, line in written.items():
        if side not in SIDES:
            advice = did_you_mean(side, SIDES) or f"; its sides are {listed(SIDES)}"
            raise ValueError(f"a margin has no {quote(side)}{advice}")
        if line in (NO_MARK, *_EMPTY_ITEMS):  # in Parquet, each record has all the sides that any has
            continue
        count = width if side in ("top", "bottom") else height
        for position, mark in enumerate(_read_side(side, line, count)):
            if mark != NO_MARK:
                marks[Outside(side, position)] = mark
    return marks


def _read_side(side: str, written: object, count: int) -> list[str]:
    """Return the marks along one side. An item of a list may be several numbers, as in a nonogram."""
    if isinstance(written, list):
        marks = [" ".join(read_words(item, "numbers")) or NO_MARK for item in _with_dots(written)]
    elif isinstance(written, dict):
        raise ValueError(f"expected a line of numbers for `{side}`, found {describe(written)}")
    else:
        marks = read_words(read_text(written), "numbers")
        if len(marks) == 1 and count > 1:
            marks = unpacked(marks)
    if len(marks) != count:
        raise ValueError(f"`{side}` has {counted(len(marks), 'number')}, not {count}")
    return marks


class Clues:
    """The clues of one rule file: those that it gives, and those that it still lacks."""

    def __init__(self, names: Iterable[str], alphabets: Iterable[Alphabet]) -> None:
        self.names = tuple(names)
        self.given: dict[str, Clue] = {}
        self._alphabets = tuple(alphabets)
        self._value_of_label: dict[str, int] = {}

    @property
    def missing(self) -> tuple[str, ...]:
        """The names of those that are declared and not given."""
        return tuple(name for name in self.names if name not in self.given)

    def grid(self, name: str) -> Clue:
        """Return a clue that is given. Raise ValueError if it is a margin."""
        clue = self.given[name]
        if clue.is_margin:
            raise ValueError(f"`{name}` is a margin, which only `at` can take")
        return clue

    def values(self, name: str) -> dict[Place, int]:
        """Return what each mark of a grid stands for in a condition."""
        return {place: self.value(mark) for place, mark in self.grid(name).marks.items()}

    def value(self, mark: str) -> int:
        """Return what a mark stands for in a condition. Different labels have different values."""
        if mark in (NO_MARK, NO_NUMBER):
            return 0
        number = whole_number(mark)
        if number is not None:
            return number
        if mark in self._symbol_values:
            return self._symbol_values[mark]
        return self._value_of_label.setdefault(mark, _FIRST_LABEL_VALUE + len(self._value_of_label))

    def is_label(self, word: str) -> bool:
        """Return whether some clue has a word as a mark."""
        return word in self._marks

    @cached_property
    def _marks(self) -> set[str]:
        return {mark for clue in self.given.values() for mark in clue.marks.values()}

    @cached_property
    def _symbol_values(self) -> dict[str, int]:
        """The values that labels share with the symbols of their spelling, so that the two can be compared.

        They share none if that would make two different marks of one clue equal.
        """
        values: dict[str, int] = {}
        for alphabet in reversed(self._alphabets):
            values.update(zip(alphabet.symbols, alphabet.values, strict=True))
        for clue in self.given.values():
            marks = set(clue.marks.values())
            numbers = [values.get(mark, whole_number(mark)) for mark in marks]
            known = [number for number in numbers if number is not None]
            if len(set(known)) < len(known):
                return {}
        return values
