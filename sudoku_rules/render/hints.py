"""Draws a board with its candidates, and one step on it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..bits import codes_in
from ..boards.notation import Notation
from ..grid.alphabet import BLANK
from ..lowering.looks import PAPER, SLATE
from ..report import Step
from ..rulefile.rulebook import Rulebook
from .canvas import Depth, centre
from .captions import finish
from .painter import Painter
from .svg import paint
from .terminal import draw_words, text_width

_RESTS_ON = "#fff1b8"
# In SVG a cell's candidates fill a square this wide, which is a little low so as to clear a cage's label.
_SQUARE_WIDTH = 0.72
_SQUARE_DROP = 0.06
# In text this follows a blank's last candidate, which would otherwise look like a filled cell.
_NOT_YET_FILLED = "?"


class _Fate(NamedTuple):
    """How a picture shows what a step does to a candidate."""

    form: str  # in text, with `{}` for the symbol
    colour: str  # in SVG


_STAYS = _Fate("{}", SLATE)
_GOES = _Fate("({})", "#d01818")
_IS_PLACED = _Fate("<{}>", "#12833a")


def draw_step(
    rulebook: Rulebook, notation: Notation, codes: bytes, masks: Sequence[int], step: Step, as_svg: bool
) -> str:
    """Return the picture of a step, as SVG or as text. The codes and masks are those before it."""
    if as_svg:
        return _svg_picture(rulebook, notation, codes, masks, step)
    return _text_picture(rulebook, notation, codes, masks, step)


def _fates(notation: Notation, step: Step, slot: int, mask: int) -> dict[int, _Fate]:
    """Return what a step does to each code of a slot's mask."""
    placed_symbol = _placed_symbol(notation, step, slot)
    removed_symbols = step.remove.get(notation.slots.cell[slot], ())
    fates = {}
    for code in codes_in(mask):
        if notation.slots.symbol(slot, code) == placed_symbol:
            fates[code] = _IS_PLACED
        elif notation.symbol_at(slot, code) in removed_symbols:
            fates[code] = _GOES
        else:
            fates[code] = _STAYS
    return fates


def _placed_symbol(notation: Notation, step: Step, slot: int) -> str | None:
    """Return the part for a slot's layer of what a step writes in its cell, such as `dark` of `3/dark`."""
    word = step.place.get(notation.slots.cell[slot])
    if word is None or not notation.layers:
        return word
    parts = word.split("/")
    layer = notation.slots.layer[slot]
    return parts[layer] if layer < len(parts) else None


# As text


def _text_picture(
    rulebook: Rulebook, notation: Notation, codes: bytes, masks: Sequence[int], step: Step
) -> str:
    slot_words = []
    for slot, code in enumerate(codes):
        word = _candidates_as_word(notation, slot, _fates(notation, step, slot, masks[slot]))
        if code == BLANK and masks[slot].bit_count() == 1:
            word += _NOT_YET_FILLED
        slot_words.append(word)

    cell_words = []
    for cell in notation.geometry.cells:
        cell_words.append("/".join(slot_words[slot] for slot in notation.slots.of_cell(cell)))
    board = draw_words(notation.geometry, rulebook.model.walls, cell_words, marked=step.cells)
    return f"{board}\n{_key(step, slot_words)}"


def _candidates_as_word(notation: Notation, slot: int, fates: dict[int, _Fate]) -> str:
    """Return a word such as `1(2)3`, or `9,(10),11` if the symbols need commas."""
    alphabet = notation.slots.alphabet[slot]
    separator = "" if alphabet.packs else ","
    return separator.join(fate.form.format(alphabet.symbols[code]) for code, fate in fates.items())


def _key(step: Step, slot_words: Sequence[str]) -> str:
    """Return the line that explains the signs which a picture has."""
    signs = ["[ ] what the step rests on"]
    if step.remove:
        signs.append("( ) goes")
    if step.place:
        signs.append("< > is placed")
    if any(word.endswith(_NOT_YET_FILLED) for word in slot_words):
        signs.append(f"{_NOT_YET_FILLED} is not yet filled in")
    return "; ".join(signs)


# As SVG


def _svg_picture(
    rulebook: Rulebook, notation: Notation, codes: bytes, masks: Sequence[int], step: Step
) -> str:
    painter, legend = paint(rulebook, notation, codes, clues=rulebook.model.givens)
    painter.shade(step.cells, _RESTS_ON)
    for slot, code in enumerate(codes):
        if code == BLANK:
            _draw_candidates(painter, notation, slot, _fates(notation, step, slot, masks[slot]))
    legend[step.message] = _RESTS_ON
    return finish(painter, rulebook, legend)


def _draw_candidates(painter: Painter, notation: Notation, slot: int, fates: dict[int, _Fate]) -> None:
    """Write a slot's candidates in a square that has a fixed place for each symbol of each layer."""
    symbol_counts = [len(alphabet) for alphabet in notation.alphabets]
    per_side = math.ceil(math.sqrt(sum(symbol_counts)))
    earlier_layers_count = sum(symbol_counts[: notation.slots.layer[slot]])
    centre_x, centre_y = centre(notation.slots.cell[slot])

    def offset(position: int) -> float:
        """Return how far a row or a column of the square is from its middle."""
        return _SQUARE_WIDTH * ((position + 0.5) / per_side - 0.5)

    for code, fate in fates.items():
        row, column = divmod(earlier_layers_count + code, per_side)
        point = centre_x + offset(column), centre_y + _SQUARE_DROP + offset(row)
        if fate != _STAYS:
            painter.circle(Depth.MARKS, point, radius=0.42 / per_side, fill=PAPER, stroke=fate.colour)
        symbol = notation.slots.symbol(slot, code)
        size_to_fit_height = 0.7 / per_side
        size_to_fit_width = 1.3 / per_side / text_width(symbol)
        size = min(0.22, size_to_fit_height, size_to_fit_width)
        painter.text(Depth.SYMBOLS, point, symbol, size, fate.colour)
