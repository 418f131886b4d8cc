"""The table of slots. No other module works out which cell or layer a position in a board's codes is."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from .alphabet import Alphabet
from .geometry import Cell, Geometry

T = TypeVar("T")

MAIN_LAYER = 0

# A symbol that a slot may have: the slot, and the symbol's code.
Candidate = tuple[int, int]


class Slots:
    """What each slot of a board is. A slot is one cell in one layer, and a board has a code for each.

    The main layer's slots come first, in reading order, and then those of each other layer. `cell`, `layer`,
    `alphabet` and `width` are the columns of the table, so `slots.cell[5]` is the cell of slot 5.
    """

    def __init__(self, geometry: Geometry, alphabets: Sequence[Alphabet]) -> None:
        """Make the table for a board that has one layer for each of the alphabets."""
        self._geometry = geometry
        self._cell_count = len(geometry.cells)
        self.layers = range(len(alphabets))
        self.cell = geometry.cells * len(alphabets)
        self.layer = self._column(self.layers)
        self.alphabet = self._column(alphabets)
        self.width = self._column(map(len, alphabets))  # how many symbols the slot may have
        # A board's codes, cut into this shape, have a row for each layer and a column for each cell.
        self.shape = len(alphabets), self._cell_count

    def __len__(self) -> int:
        return len(self.cell)

    def at(self, cell: Cell, layer: int = MAIN_LAYER) -> int:
        """Return the slot of a cell in a layer."""
        return layer * self._cell_count + self._geometry.index[cell]

    def of_cells(self, cells: Iterable[Cell], layers: Sequence[int]) -> tuple[int, ...]:
        """Return the slots of the first cell in each of those layers, then those of the second, and so on."""
        number_of = self._geometry.index
        starts = [layer * self._cell_count for layer in layers]
        # A tuple is made more quickly from a list than from a generator, and every check comes this way.
        return tuple([start + number_of[cell] for cell in cells for start in starts])

    def of_cell(self, cell: Cell) -> range:
        """Return a cell's slot in each layer."""
        return range(self.at(cell), len(self), self._cell_count)

    def of_layer(self, layer: int) -> range:
        """Return a layer's slots, in reading order."""
        return range(layer * self._cell_count, (layer + 1) * self._cell_count)

    def codes_of_layer(self, codes: bytes, layer: int) -> bytes:
        """Return the part of a board's codes that is one layer."""
        slots = self.of_layer(layer)
        return codes[slots.start : slots.stop]

    def symbol(self, slot: int, code: int) -> str:
        """Return the symbol that a code stands for in a slot."""
        return self.alphabet[slot].symbols[code]

    def every_code(self, slot: int) -> int:
        """Return the mask of all the symbols that a slot may have."""
        return (1 << self.width[slot]) - 1

    def _column(self, value_of_layer: Iterable[T]) -> tuple[T, ...]:
        """Return a column of the table, in which all the slots of a layer have that layer's value."""
        column: tuple[T, ...] = ()
        for value in value_of_layer:
            column += (value,) * self._cell_count
        return column
