"""Draws a board with its candidates, and one step on it."""

from collections.abc import Sequence

from ..bits import codes_in
from ..boards.notation import Notation
from ..grid.alphabet import BLANK
from ..report import Step
from ..rulefile.rulebook import Rulebook
from .candidates import GOES, IS_PLACED, STAYS, Fate, Fates, candidates_as_text, draw_candidates
from .canvas import Depth, outline
from .svg import Picture

_RESTS_ON = "#fff1b8"
_RESTS_ON_RIM = "#a88400"
# In text this follows a blank's last candidate, which would otherwise look like a filled cell.
_NOT_YET_FILLED = "?"


def draw_step(
    rulebook: Rulebook, notation: Notation, codes: bytes, masks: Sequence[int], step: Step, as_svg: bool
) -> str:
    """Return the picture of a step, as SVG or as text. The codes and masks are those before it."""
    blanks = [slot for slot, code in enumerate(codes) if code == BLANK]
    fates = {slot: _fates(notation, step, slot, masks[slot]) for slot in blanks}
    if as_svg:
        return _svg_picture(rulebook, notation, codes, fates, step)
    return _text_picture(rulebook, notation, codes, fates, step)


def _fates(notation: Notation, step: Step, slot: int, mask: int) -> dict[int, Fate]:
    """Return what a step does to each code of a slot's mask."""
    placed_symbol = _placed_symbol(notation, step, slot)
    removed_symbols = step.remove.get(notation.slots.cell[slot], ())
    fates = {}
    for code in codes_in(mask):
        if notation.slots.symbol(slot, code) == placed_symbol:
            fates[code] = IS_PLACED
        elif notation.symbol_at(slot, code) in removed_symbols:
            fates[code] = GOES
        else:
            fates[code] = STAYS
    return fates


def _placed_symbol(notation: Notation, step: Step, slot: int) -> str | None:
    """Return the part for a slot's layer of what a step writes in its cell, such as `dark` of `3/dark`."""
    word = step.place.get(notation.slots.cell[slot])
    if word is None or not notation.layers:
        return word
    parts = word.split("/")
    layer = notation.slots.layer[slot]
    return parts[layer] if layer < len(parts) else None


def _text_picture(rulebook: Rulebook, notation: Notation, codes: bytes, fates: Fates, step: Step) -> str:
    endings = {slot: _NOT_YET_FILLED for slot, fate_of_code in fates.items() if len(fate_of_code) == 1}
    board = candidates_as_text(rulebook, notation, codes, fates, step.cells, endings)
    signs = ["[ ] what the step rests on"]
    if step.remove:
        signs.append("( ) goes")
    if step.place:
        signs.append("< > is placed")
    if endings:
        signs.append(f"{_NOT_YET_FILLED} is not yet filled in")
    return f"{board}\n{'; '.join(signs)}"


def _svg_picture(rulebook: Rulebook, notation: Notation, codes: bytes, fates: Fates, step: Step) -> str:
    picture = Picture(rulebook, notation, codes, clues=rulebook.model.givens)
    picture.painter.highlight(step.cells, _RESTS_ON)
    picture.painter.path(Depth.MARKS, outline(step.cells, inset=0.04), _RESTS_ON_RIM, width=0.04)
    draw_candidates(picture.painter, notation, codes, fates)
    picture.notes[step.message] = _RESTS_ON
    return picture.to_svg()
