"""Draws what the cells hold: as text, or as a rule file's `look` says. Lengths are in cells."""

import math
from collections.abc import Collection

from ..boards.notation import Notation
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..grid.slots import MAIN_LAYER
from ..lowering.context import MAIN_LAYER_NAME
from ..lowering.looks import INK, PAPER, SLATE
from ..rulefile.look import DeclaredLook
from .canvas import Depth, Point, centre, half_width, toward
from .painter import Painter
from .terminal import text_width

_CONFLICT_INK = "#c01010"
_PLAYERS_INK = "#1d5fc2"
_SHADE = "#a6a6af"  # between a hole and a rule's shading, and light enough to write on
_STAR_POINTS = 5
_STAR_NOTCH = 0.4  # as a share of a point's distance from the middle
# A mark that shares its cell with a number keeps to the foot of it.
_FULL_RADIUS = 0.32
_SMALL_RADIUS = 0.1


class Symbols:
    """Draws the symbols of one board."""

    def __init__(self, painter: Painter, look: DeclaredLook, notation: Notation, codes: bytes) -> None:
        self._painter = painter
        self._look = look
        self._notation = notation
        self._codes = codes

    def draw_main_layer(self, clues: bytes | None, conflicts: Collection[Cell]) -> None:
        """Draw each symbol in the middle of its cell. Those that are not among any `clues` are a player's."""
        alphabet = self._notation.alphabet
        codes = self._notation.slots.codes_of_layer(self._codes, MAIN_LAYER)
        widest = max(map(text_width, alphabet.symbols))
        size = 0.6 if alphabet.packs else min(0.52, 1.35 / widest)
        glyph_of_code = self._look.glyphs.get(MAIN_LAYER_NAME, {})
        is_full = BLANK not in codes
        for slot, code in enumerate(codes):
            if code == BLANK:
                continue
            cell = self._notation.slots.cell[slot]
            is_given = clues is not None and clues[slot] == code
            colour = INK if is_given or clues is None else _PLAYERS_INK
            colour = _CONFLICT_INK if cell in conflicts else self._painter.ink_on(cell, colour)
            symbol = alphabet.symbols[code]
            if cell in self._painter.cells_with_large_labels:
                self._draw_small(cell, MAIN_LAYER + 1, symbol, glyph_of_code.get(code), is_full)
            elif code in glyph_of_code:
                self._draw_glyph(cell, glyph_of_code[code], centre(cell), _FULL_RADIUS, is_full)
            else:
                self._painter.text(Depth.SYMBOLS, centre(cell), symbol, size, colour, is_bold=is_given)

    def draw_other_layers(self) -> None:
        """Draw the symbols of the other layers small, from each cell's bottom right corner upward."""
        for layer, (name, alphabet) in enumerate(self._notation.layers.items(), start=MAIN_LAYER + 1):
            codes = self._notation.slots.codes_of_layer(self._codes, layer)
            pairs = zip(self._notation.geometry.cells, codes, strict=True)
            code_at = {cell: code for cell, code in pairs if code != BLANK}
            is_full = BLANK not in codes
            if name in self._look.bordered_layers:
                self._draw_borders(code_at)
                if is_full and self._are_in_one_piece(code_at):
                    continue  # the borders say it all
            glyph_of_code = self._look.glyphs.get(name, {})
            for cell, code in code_at.items():
                self._draw_small(cell, layer, alphabet.symbols[code], glyph_of_code.get(code), is_full)

    def _draw_borders(self, code_at: dict[Cell, int]) -> None:
        """Draw a thick line between each two neighbours that are known to differ."""
        edges = []
        for cell, code in code_at.items():
            row, column = cell
            corner = column + 1, row + 1
            if code_at.get(Cell(row, column + 1), code) != code:
                edges.append([(column + 1, row), corner])
            if code_at.get(Cell(row + 1, column), code) != code:
                edges.append([(column, row + 1), corner])
        self._painter.thick_lines(edges)

    def _are_in_one_piece(self, code_at: dict[Cell, int]) -> bool:
        """Return whether the cells of each code are joined."""
        cells_of_code: dict[int, list[Cell]] = {}
        for cell, code in code_at.items():
            cells_of_code.setdefault(code, []).append(cell)
        return self._notation.geometry.are_rooms([tuple(cells) for cells in cells_of_code.values()])

    def _draw_small(self, cell: Cell, height: int, symbol: str, glyph: str | None, is_full: bool) -> None:
        """Draw a symbol at the right of its cell. At a height of 1 it is in the bottom corner."""
        centre_x, centre_y = centre(cell)
        right_end = centre_x + 0.42
        y = centre_y + 0.56 - 0.22 * height
        if glyph:
            self._draw_glyph(cell, glyph, (right_end - _SMALL_RADIUS, y), _SMALL_RADIUS, is_full)
            return
        size = min(0.26, 0.8 / text_width(symbol))
        x = right_end - half_width(symbol, size)
        self._painter.text(Depth.SYMBOLS, (x, y), symbol, size, self._painter.ink_on(cell, SLATE))

    def _draw_glyph(self, cell: Cell, glyph: str, at: Point, radius: float, is_full: bool) -> None:
        painter = self._painter
        match glyph:
            case "shade":
                painter.box(Depth.SHADED_CELLS, centre(cell), across=1, down=1, fill=_SHADE)
            case "star":
                painter.path(Depth.SYMBOLS, [_star(at, radius)], INK, width=0.03, fill=INK)
            case "black" | "white":
                painter.circle(Depth.SYMBOLS, at, radius, INK if glyph == "black" else PAPER, stroke=INK)
            case _ if not is_full:  # until then, an empty cell must be told from one that is not known
                painter.circle(Depth.SYMBOLS, at, radius=0.05, fill=INK)


def _star(middle: Point, radius: float) -> list[Point]:
    """Return the corners of a star, from its top round to its top again."""
    x, y = middle
    top = x, y - radius
    corners = []
    for position in range(2 * _STAR_POINTS + 1):
        distance = radius if position % 2 == 0 else _STAR_NOTCH * radius
        corners.append(toward(middle, top, distance, turn=math.pi * position / _STAR_POINTS))
    return corners
