"""Draws a board with its candidates, and one step on it."""

from collections.abc import Iterator, Sequence
from math import isqrt

from ..bits import codes_in
from ..boards.notation import Notation
from ..grid.alphabet import BLANK
from ..lowering.looks import SLATE
from ..report import Step
from ..rulefile.rulebook import Rulebook
from .canvas import Layer, centre
from .svg import finish, paint
from .terminal import draw_words, text_width

_GOES, _COMES, _RESTS = "#d01818", "#12833a", "#fff1b8"


def draw_step(
    rulebook: Rulebook, notation: Notation, codes: bytes, masks: Sequence[int], step: Step, as_svg: bool
) -> str:
    def candidates(slot: int) -> Iterator[tuple[int, str, str | None]]:
        """Each with its symbol, and the colour of what happens to it."""
        cell, layer = notation.slots.cell[slot], notation.slots.layer[slot]
        placed = step.place.get(cell, "").split("/" if notation.layers else "\0")[layer : layer + 1]
        for code in codes_in(masks[slot]):
            symbol = notation.alphabets[layer].symbols[code]
            goes = notation.symbol_at(slot, code) in step.remove.get(cell, ())
            yield code, symbol, _COMES if [symbol] == placed else _GOES if goes else None

    if not as_svg:
        forms, words = {None: "{}", _GOES: "({})", _COMES: "<{}>"}, []
        for slot, code in enumerate(codes):
            written = (forms[colour].format(symbol) for _, symbol, colour in candidates(slot))
            joiner = "" if notation.slots.alphabet[slot].packs else ","
            words.append(joiner.join(written) + "?" * (code == BLANK and masks[slot].bit_count() == 1))
        cells = [
            "/".join(words[slot] for slot in notation.slots.of_cell(cell)) for cell in notation.geometry.cells
        ]
        key = [
            "[ ] what the step rests on",
            *["( ) goes"] * bool(step.remove),
            *["< > is placed"] * bool(step.place),
        ]
        key += ["? is not yet filled in"] * any(word.endswith("?") for word in words)
        return f"{draw_words(notation.geometry, rulebook.model.walls, cells, step.cells)}\n{'; '.join(key)}"

    painter, legend = paint(rulebook, notation, codes, (), rulebook.model.givens)
    painter.shade(step.cells, _RESTS)
    count = sum(map(len, notation.alphabets))
    side = isqrt(count - 1) + 1
    for slot in (slot for slot, code in enumerate(codes) if code == BLANK):
        (x, y), first = (
            centre(notation.slots.cell[slot]),
            sum(map(len, notation.alphabets[: notation.slots.layer[slot]])),
        )
        for code, symbol, colour in candidates(slot):
            row, column = divmod(first + code, side)
            at = x + 0.72 * ((column + 0.5) / side - 0.5), y + 0.06 + 0.72 * ((row + 0.5) / side - 0.5)
            size = min(0.22, 0.7 / side, 1.3 / side / text_width(symbol))
            if colour:
                painter.circle(Layer.MARKS, at, 0.42 / side, "#ffffff", colour)
            painter.text(Layer.SYMBOLS, at, symbol, size, colour or SLATE)
    return finish(painter, rulebook, legend | {step.message: _RESTS})
