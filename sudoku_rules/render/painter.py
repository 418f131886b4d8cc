"""A canvas that knows the board, and keeps marks from covering one another. Lengths are in cells."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..grid.geometry import Cell, Geometry, Group
from ..lowering.colours import is_dark, name_of_colour
from ..lowering.looks import GREY, INK, PAPER
from .canvas import Canvas, Depth, Point, centre, half_width, middle, outline, toward

_HOLE = "#3a3a42"

# Where cages share a cell, each is drawn inside the one before, for as long as there is room.
_CAGE_INSET = 0.08
_CAGE_SPACING = 0.06
_MOST_CAGES_OUTSIDE = 3
_CAGE_DASHES = "3 3.5"  # in pixels

# The labels of a cell go one below another, and start again at the top when it is full.
_LABEL_SIZE = 0.24
CLUE_LABEL_SIZE = 0.27  # of one that has its corner to itself
_FOOTNOTE_SIZE = 0.22
_LABELS_PER_CELL = 4

_BARB_ANGLE = 0.6  # in radians, from the shaft
# How far along an edge every second mark on it is moved.
_SIDESTEP = 0.28


class Painter(Canvas):
    """Draws lines, cages and labels on a board's cells."""

    def __init__(self, geometry: Geometry) -> None:
        height, width = geometry.shape
        super().__init__(width, height)
        self.geometry = geometry
        self.cells_with_large_labels: set[Cell] = set()
        self.has_numbered_pieces = False
        self._dark_cells: set[Cell] = set()
        self._mark_counts: Counter[object] = Counter()

    def take_turn(self, place: object) -> int:
        """Count a mark at a place, and return how many were there before, so that it can step aside."""
        earlier_count = self._mark_counts[place]
        self._mark_counts[place] += 1
        return earlier_count

    def line(self, cells: Sequence[Cell], colour: str, width: float) -> None:
        """Draw a line through the centres of some cells."""
        self.path(Depth.LINES, [list(map(centre, cells))], colour, width)

    def shade(self, cells: Sequence[Cell], colour: str) -> None:
        """Colour the background of some cells."""
        for cell in cells:
            self.box(Depth.SHADING, centre(cell), across=1, down=1, fill=colour)

    @contextmanager
    def as_background(self, cells: Iterable[Cell], colour: str) -> Iterator[None]:
        """Keep what is written over the block's marks readable: black takes white ink, and dark fades."""
        is_black = name_of_colour(colour) == "black"
        if is_black:
            self._dark_cells.update(cells)
        with self.see_through(is_dark(colour) and not is_black):
            yield

    def blacken(self, places: Iterable[Cell]) -> None:
        """Draw each of some places as a hole, unless it is one already."""
        new_places = [place for place in places if place not in self._dark_cells]
        self._dark_cells.update(new_places)
        self.shade(new_places, _HOLE)

    def highlight(self, cells: Iterable[Cell], colour: str) -> None:
        """Colour the background of those cells whose symbols would still show."""
        self.shade([cell for cell in cells if cell not in self._dark_cells], colour)

    def ink_on(self, cell: Cell, colour: str) -> str:
        """Return a colour to write with, or white if that would not show on the cell."""
        return PAPER if cell in self._dark_cells else colour

    def thick_lines(
        self, strokes: Iterator[Sequence[Point]] | Sequence[Sequence[Point]], colour: str = INK
    ) -> None:
        """Draw some lines as thick as those round boxes."""
        self.path(Depth.GRID, strokes, colour, width=0.055)

    def walls(self, groups: Iterable[Group]) -> None:
        """Draw a thick line round each of some groups."""
        for cells in groups:
            self.thick_lines(outline(cells, inset=0))

    def cage(self, cells: Group, label: str, colour: str = INK, dashes: str | None = _CAGE_DASHES) -> None:
        """Draw an outline just inside some cells, with any label in the first. Without dashes it is solid."""
        earlier_counts = [self.take_turn(("cage", cell)) for cell in cells]
        cages_outside = min(max(earlier_counts), _MOST_CAGES_OUTSIDE)
        inset = _CAGE_INSET + _CAGE_SPACING * cages_outside
        width = 0.022 if dashes else 0.04
        self.path(Depth.MARKS, outline(cells, inset), colour, width, dashes)
        if label:
            self.label(min(cells), label, colour)

    def label(self, cell: Cell, words: str, colour: str = INK, size: float = _LABEL_SIZE) -> None:
        """Write small words in a cell's top left corner, on a patch of paper that hides any outline."""
        labels_above = self.take_turn(("label", cell)) % _LABELS_PER_CELL
        left = cell.column + 0.07
        y = cell.row + 0.05 + size / 2 + _LABEL_SIZE * labels_above
        width = 2 * half_width(words, size)
        self.box(Depth.MARKS, (left + width / 2, y), across=width + 0.04, down=size - 0.01, fill=PAPER)
        self.text(Depth.MARKS, (left, y), words, size, colour, is_centred=False)

    def large_label(self, cell: Cell, words: str, colour: str = INK) -> None:
        """Write words in the middle of a cell or a hole, as large as a symbol."""
        self.cells_with_large_labels.add(cell)
        size = min(0.56, 1.4 / max(1, len(words)))
        self.text(Depth.SYMBOLS, centre(cell), words, size, self.ink_on(cell, colour))

    def footnote(self, cell: Cell, words: str) -> None:
        """Write small words in a cell's bottom left corner, or above any that are there."""
        notes_below = self.take_turn(("footnote", cell)) % _LABELS_PER_CELL
        at = cell.column + 0.05, cell.row + 0.86 - _FOOTNOTE_SIZE * notes_below
        self.text(Depth.MARKS, at, words, _FOOTNOTE_SIZE, self.ink_on(cell, INK), is_centred=False)

    def number_pieces(self, cells: Group) -> None:
        """Write in each of some cells a number that tells them from all others."""
        self.has_numbered_pieces = True
        serial_number = self.take_turn("pieces") + 1
        for cell in dict.fromkeys(cells):
            self.footnote(cell, f"#{serial_number}")

    def arrowhead(self, depth: Depth, start: Point, tip: Point, colour: str, size: float) -> None:
        """Draw the two barbs, each `size` long, of an arrow that comes from `start`."""
        one_barb = toward(tip, start, size, turn=_BARB_ANGLE)
        other_barb = toward(tip, start, size, turn=-_BARB_ANGLE)
        self.path(depth, [[one_barb, tip, other_barb]], colour, width=size / 5)

    def place_between(self, cells: Group) -> Point:
        """Return the point for a mark between two cells. If they share no side, join them by a thread."""
        if len(cells) == 2 and math.dist(*cells) > 1:
            self.line(cells, GREY, width=0.03)
        midpoint = middle(cells)
        is_taken = self.take_turn(midpoint) % 2 == 1
        if is_taken:
            return toward(midpoint, centre(cells[0]), _SIDESTEP, turn=math.pi / 2)
        return midpoint
