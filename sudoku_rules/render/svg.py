"""Draws a ruleset, and a board on it, as SVG."""

import textwrap
from collections.abc import Callable, Sequence

from ..boards.notation import Notation
from ..grid.alphabet import BLANK
from ..grid.geometry import block
from ..grid.slots import MAIN_LAYER
from ..lowering.looks import INK, PAPER, SLATE
from ..report import Violation
from ..rulefile.rulebook import Rulebook
from .canvas import Layer, centre, outline
from .marks import Subject, draw_look, plain
from .painter import Painter
from .terminal import text_width

_OWN_COLOURS = ("#f0a04b", "#4fb3d9", "#e67aa5", "#8fbf4d", "#a48ae0", "#d9c13b", "#4dc2a3", "#c98f6b")
_LONGEST_LEGEND = 30

Legend = dict[str, str | None]  # each line, with its colour


def draw(rulebook: Rulebook, notation: Notation, codes: bytes, violations: Sequence[Violation]) -> str:
    painter, legend = paint(rulebook, notation, codes, violations, rulebook.model.givens)
    return finish(painter, rulebook, legend)


def finish(painter: Painter, rulebook: Rulebook, legend: Legend, has_title: bool = True) -> str:
    _draw_legend(painter, legend)
    name, author = rulebook.spec.get("name"), rulebook.spec.get("author")
    if has_title and (name or author):
        title = " ".join(filter(None, (name, author and f"by {author}")))
        for line in reversed(
            textwrap.wrap(title, max(30, 4 * painter.geometry.shape[1]), max_lines=2, placeholder=" …")
        ):
            painter.text(Layer.MARKS, (0, painter.top - 0.32), line, 0.4, is_centred=False)
    return painter.to_svg(rulebook.spec.get("name"))


def paint(
    rulebook: Rulebook, notation: Notation, codes: bytes, violations: Sequence[Violation], clues: bytes | None
) -> tuple[Painter, Legend]:
    """Symbols that are not among the `clues`, if there are any, are drawn as a player's."""
    spelled = dict(zip(rulebook.notation.alphabet.symbols, notation.alphabet.symbols, strict=True))
    painter = Painter(notation.geometry)
    legend = draw_rules(painter, rulebook, lambda symbol: spelled.get(symbol, symbol))
    draw_grid(painter, rulebook)

    widest = max(map(text_width, notation.alphabet.symbols))
    size = 0.6 if notation.alphabet.packs else min(0.52, 1.35 / widest)
    conflicts = {cell for violation in violations for cell in violation.cells}
    _draw_layers(painter, notation, codes)
    for number, (cell, code) in enumerate(zip(notation.geometry.cells, codes, strict=False)):
        if cell in conflicts:
            painter.box(Layer.SHADING, centre(cell), 1, 1, "#ffc9c9", "conflict")
            painter.path(Layer.MARKS, outline([cell], 0.04), "#d01818", 0.045)
        if code != BLANK:
            symbol = notation.alphabet.symbols[code]
            is_given = clues is None or clues[number] == code
            colour = "#c01010" if cell in conflicts else INK if is_given else "#1d5fc2"
            painter.text(Layer.SYMBOLS, centre(cell), symbol, size, colour)

    return painter, legend | {violation.message: "#d01818" for violation in violations}


def _draw_layers(painter: Painter, notation: Notation, codes: bytes) -> None:
    """Small, in a corner. The second of just two symbols also shades its cell."""
    for slot, code in enumerate(codes):
        layer = notation.slots.layer[slot]
        if layer != MAIN_LAYER and code != BLANK:
            x, y = centre(notation.slots.cell[slot])
            symbols = notation.alphabets[layer].symbols
            if layer == code == len(symbols) - 1 == 1:
                painter.box(Layer.SHADING, (x, y), 1, 1, "#c9c9d1")
            size = min(0.26, 0.8 / max(map(text_width, symbols)))
            painter.text(
                Layer.SYMBOLS,
                (x + 0.42 - 0.3 * size * text_width(symbols[code]), y + 0.56 - 0.22 * layer),
                symbols[code],
                size,
                SLATE,
            )


def draw_grid(painter: Painter, rulebook: Rulebook) -> None:
    geometry = painter.geometry
    height, width = geometry.size
    painter.shade(tuple(sorted(geometry.holes)), "#3a3a42")
    for groups in rulebook.model.groups.values():
        for name, cells in groups.items() if tuple(groups.values()) != rulebook.model.walls else ():
            for cell in cells:
                painter.label(cell, name.partition(" ")[2], SLATE)
    for top, left in geometry.grids:
        across = [[(left, y), (left + width, y)] for y in range(top + 1, top + height)]
        down = [[(x, top), (x, top + height)] for x in range(left + 1, left + width)]
        painter.path(Layer.LINES, across + down, "#9a9aa2", 0.018)
    for cells in (*rulebook.model.walls, *(block(*corner, geometry.size) for corner in geometry.grids)):
        painter.path(Layer.GRID, outline(cells, 0), INK, 0.055)


def draw_rules(painter: Painter, rulebook: Rulebook, spell: Callable[[str], str]) -> Legend:
    legend: Legend = {}
    own_colours: dict[str, str] = {}
    boxes = set(rulebook.model.boxes)
    for entry in rulebook.entries:
        kind, caption, look = entry.kind, entry.caption, entry.kind.own_look()
        for rule in entry.rules:
            if kind.section == "units" and rule.cells in boxes:
                continue
            if look and (kind.section == "units" or rule.cells is not painter.geometry.cells):
                groups = kind.drawn_groups(rule)
                draw_look(painter, look, Subject(rule.cells, groups, entry.label(spell)))
                if look.legend:
                    legend[caption] = look.legend
            elif rule.cells is painter.geometry.cells or entry.kind.section == "units":
                legend[caption] = None
            else:
                colour = own_colours.setdefault(caption, _OWN_COLOURS[len(own_colours) % len(_OWN_COLOURS)])
                colour = getattr(kind, "colour", None) or colour
                plain(painter, rule.cells, colour, entry.label(spell)[:12])
                legend[caption] = colour
    return legend


def _draw_legend(painter: Painter, legend: Legend) -> None:
    entries = list(legend.items())
    if len(entries) > _LONGEST_LEGEND:
        entries[_LONGEST_LEGEND:] = [(f"and {len(entries) - _LONGEST_LEGEND:,} more", None)]
    y = painter.bottom + 0.45
    for caption, colour in entries:
        painter.box(Layer.MARKS, (0.15, y), 0.3, 0.16, colour or PAPER)
        if not colour:
            painter.circle(Layer.MARKS, (0.15, y), 0.04, INK)
        for line in textwrap.wrap(
            caption, max(45, 6 * painter.geometry.shape[1]), max_lines=24, placeholder=" …"
        ):
            painter.text(Layer.MARKS, (0.42, y), line, 0.26, is_centred=False)
            y += 0.36
