"""Draws the candidates of a board's blanks, as SVG or as text. Lengths are in cells."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from ..bits import codes_in
from ..boards.notation import Notation
from ..errors import BoardError, quote
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..lowering.looks import PAPER, SLATE
from ..rulefile.rulebook import Rulebook
from .canvas import Depth, centre
from .painter import Painter
from .terminal import draw_words, text_width

# In SVG a cell's candidates fill a square this wide, which is a little low so as to clear a cage's label.
_SQUARE_WIDTH = 0.72
_SQUARE_DROP = 0.06


class Fate(NamedTuple):
    """How a picture shows what becomes of a candidate."""

    form: str  # in text, with `{}` for the symbol
    colour: str  # in SVG


STAYS = Fate("{}", SLATE)
GOES = Fate("({})", "#d01818")
IS_PLACED = Fate("<{}>", "#12833a")

# For each slot, the codes to show, with what becomes of each.
Fates = Mapping[int, Mapping[int, Fate]]


def fates_of(notation: Notation, candidates: Mapping[Any, Iterable[str]]) -> Fates:
    """Return the candidates that `possible` and `candidates` give, as codes that all stay."""
    fates: dict[int, dict[int, Fate]] = {}
    for name, symbols in candidates.items():
        cell = notation.find_cell(name)
        candidate_of_symbol = {
            notation.symbol_at(slot, code): (slot, code)
            for slot in notation.slots.of_cell(cell)
            for code in codes_in(notation.slots.every_code(slot))
        }
        for symbol in map(str, symbols):
            if symbol not in candidate_of_symbol:
                raise BoardError(f"the candidate {quote(symbol)} at {cell} is not a symbol")
            slot, code = candidate_of_symbol[symbol]
            fates.setdefault(slot, {})[code] = STAYS
    return fates


def candidates_as_text(
    rulebook: Rulebook,
    notation: Notation,
    codes: bytes,
    fates: Fates,
    marked: Collection[Cell] = (),
    endings: Mapping[int, str] = {},
) -> str:
    """Return a grid with each blank's candidates, such as `1(2)3`, and then any ending for its slot."""

    def word_for(slot: int) -> str:
        alphabet = notation.slots.alphabet[slot]
        if codes[slot] != BLANK:
            return alphabet.symbols[codes[slot]]
        separator = "" if alphabet.packs else ","
        words = [fate.form.format(alphabet.symbols[code]) for code, fate in fates.get(slot, {}).items()]
        return separator.join(words) + endings.get(slot, "")

    cell_words = ["/".join(map(word_for, notation.slots.of_cell(cell))) for cell in notation.geometry.cells]
    return draw_words(notation.geometry, rulebook.walls, cell_words, marked)


def draw_candidates(painter: Painter, notation: Notation, codes: bytes, fates: Fates) -> None:
    """Write each blank's candidates in a square that has a fixed place for each symbol of each layer."""
    for slot, fate_of_code in fates.items():
        if codes[slot] == BLANK:
            _draw_slot(
                painter, notation, slot, fate_of_code, is_crowded=_is_crowded(painter, notation, codes, slot)
            )


def _is_crowded(painter: Painter, notation: Notation, codes: bytes, slot: int) -> bool:
    """Return whether something large is in the middle of a slot's cell."""
    cell = notation.slots.cell[slot]
    main_slot, *_ = notation.slots.of_cell(cell)
    return codes[main_slot] != BLANK or cell in painter.cells_with_large_labels


def _draw_slot(
    painter: Painter, notation: Notation, slot: int, fates: Mapping[int, Fate], *, is_crowded: bool
) -> None:
    symbol_counts = [len(alphabet) for alphabet in notation.alphabets]
    per_side = math.ceil(math.sqrt(sum(symbol_counts)))
    earlier_layers_count = sum(symbol_counts[: notation.slots.layer[slot]])
    cell = notation.slots.cell[slot]
    centre_x, centre_y = centre(cell)

    def offset(position: int) -> float:
        """Return how far a row or a column of the square is from its middle."""
        return _SQUARE_WIDTH * ((position + 0.5) / per_side - 0.5)

    for code, fate in fates.items():
        row, column = divmod(earlier_layers_count + code, per_side)
        x = centre_x + offset(column)
        y = centre_y + _SQUARE_DROP + offset(row)
        if is_crowded and len(fates) <= per_side:  # they fit along the foot
            x = centre_x + offset(list(fates).index(code))
            y = centre_y + 0.37
        radius = min(0.14, 0.42 / per_side)
        if fate != STAYS:
            painter.circle(Depth.MARKS, (x, y), radius, fill=PAPER, stroke=fate.colour)
        symbol = notation.slots.symbol(slot, code)
        size_to_fit_height = 0.7 / per_side
        size_to_fit_width = 1.3 / per_side / text_width(symbol)
        size = min(0.22, size_to_fit_height, size_to_fit_width)
        colour = painter.ink_on(cell, fate.colour) if fate == STAYS else fate.colour
        painter.text(Depth.SYMBOLS, (x, y), symbol, size, colour)
        if fate == GOES:
            stroke = [(x - radius, y + radius), (x + radius, y - radius)]
            painter.path(Depth.SYMBOLS, [stroke], fate.colour, width=0.02)
