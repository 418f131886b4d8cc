"""Draws a ruleset, and a board on it, as SVG. Lengths are in cells."""

from collections.abc import Callable, Collection, Sequence

from ..boards.notation import Notation
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell, block
from ..grid.slots import MAIN_LAYER
from ..lowering.looks import INK, SLATE
from ..report import Violation
from ..rulefile.rulebook import Rulebook
from .canvas import Depth, centre, half_width, outline
from .captions import Legend, finish
from .clues import draw_clues
from .marks import Subject, draw_look, draw_plainly
from .painter import Painter
from .terminal import text_width

_CONFLICT = "#d01818"
_CONFLICT_SHADE = "#ffc9c9"
_CONFLICT_INK = "#c01010"
_PLAYERS_INK = "#1d5fc2"
_LAYER_SHADE = "#c9c9d1"
_HOLE = "#3a3a42"
_THIN_LINE = "#9a9aa2"
# Rules that have no look take these in turn, one for each caption.
_SPARE_COLOURS = "#f0a04b", "#4fb3d9", "#e67aa5", "#8fbf4d", "#a48ae0", "#d9c13b", "#4dc2a3", "#c98f6b"
# The label of such a rule may be any length, and more characters than this would hide other cells.
_LONGEST_PLAIN_LABEL = 12


def draw(rulebook: Rulebook, notation: Notation, codes: bytes, violations: Sequence[Violation]) -> str:
    """Return the SVG of a board with its rules, and with its violations marked and listed."""
    painter, legend = paint(rulebook, notation, codes, rulebook.model.givens, violations)
    return finish(painter, rulebook, legend)


def paint(
    rulebook: Rulebook,
    notation: Notation,
    codes: bytes,
    clues: bytes | None,
    violations: Sequence[Violation] = (),
) -> tuple[Painter, Legend]:
    """Return an unfinished picture of a board, and the legend that it needs.

    Symbols that are not among the `clues`, if there are any, are drawn as a player's.
    """
    spellings = dict(zip(rulebook.notation.alphabet.symbols, notation.alphabet.symbols, strict=True))
    painter = Painter(notation.geometry)
    legend = draw_rules(painter, rulebook, spell=lambda symbol: spellings.get(symbol, symbol))
    draw_grid(painter, rulebook)

    conflicts: set[Cell] = set()
    for violation in violations:
        conflicts.update(violation.cells)
        legend[violation.message] = _CONFLICT
    _draw_other_layers(painter, notation, codes)
    _draw_conflicts(painter, conflicts)
    _draw_main_layer(painter, notation, codes, clues, conflicts)
    return painter, legend


# The rules


def draw_rules(painter: Painter, rulebook: Rulebook, spell: Callable[[str], str]) -> Legend:
    """Draw every rule that can be drawn, and return the legend for those that need words.

    `spell` turns a symbol of the rule file into the one that a label should show.
    """
    legend: Legend = {}
    spare_colour_of: dict[str, str] = {}
    boxes = set(rulebook.model.boxes)
    for entry in rulebook.entries:
        kind = entry.kind
        caption = entry.caption
        look = kind.entry_look()
        is_unit = kind.section == "units"
        for rule in entry.rules:
            if is_unit and rule.cells in boxes:
                continue  # the grid's thick lines show it
            is_shown_by_its_clue = entry.spread is not None and bool(entry.spread.clues) and not look
            if kind.is_everywhere() or is_shown_by_its_clue or (is_unit and not look):
                legend[caption] = None
            elif look:
                draw_look(painter, look, Subject(rule.cells, kind.drawn_groups(rule), entry.label(spell)))
                if look.legend:
                    legend[caption] = look.legend
            else:
                next_colour = _SPARE_COLOURS[len(spare_colour_of) % len(_SPARE_COLOURS)]
                spare_colour = spare_colour_of.setdefault(caption, next_colour)
                colour = getattr(kind, "colour", None) or spare_colour  # only `custom` has the key
                draw_plainly(painter, rule.cells, colour, entry.label(spell)[:_LONGEST_PLAIN_LABEL])
                legend[caption] = colour
    return legend


# The grid


def draw_grid(painter: Painter, rulebook: Rulebook) -> None:
    """Draw the holes, the labels of groups, the thin lines between cells, and the thick ones round boxes."""
    geometry = painter.geometry
    painter.shade(tuple(sorted(geometry.holes)), _HOLE)
    _label_groups(painter, rulebook)
    draw_clues(painter, rulebook)
    for corner in geometry.grids:
        _draw_thin_lines(painter, corner)
    grids = [block(top, left, geometry.size) for top, left in geometry.grids]
    for cells in (*rulebook.model.walls, *grids):
        painter.path(Depth.GRID, outline(cells, inset=0), INK, width=0.055)


def _label_groups(painter: Painter, rulebook: Rulebook) -> None:
    """Write each named group's label in its cells, unless the thick lines show those groups."""
    for set_name, groups in rulebook.model.groups.items():
        if set_name in rulebook.clues.names or tuple(groups.values()) == rulebook.model.walls:
            continue
        for name, cells in groups.items():
            for cell in cells:
                painter.label(cell, name.label, SLATE)


def _draw_thin_lines(painter: Painter, corner: Cell) -> None:
    """Draw the lines between the cells of the grid that has this top left corner."""
    height, width = painter.geometry.size
    top, left = corner
    bottom = top + height
    right = left + width
    across = [[(left, y), (right, y)] for y in range(top + 1, bottom)]
    down = [[(x, top), (x, bottom)] for x in range(left + 1, right)]
    painter.path(Depth.LINES, across + down, _THIN_LINE, width=0.018)


# The board


def _draw_conflicts(painter: Painter, conflicts: Collection[Cell]) -> None:
    for cell in painter.geometry.cells:
        if cell in conflicts:
            painter.box(Depth.SHADING, centre(cell), across=1, down=1, fill=_CONFLICT_SHADE, role="conflict")
            painter.path(Depth.MARKS, outline([cell], inset=0.04), _CONFLICT, width=0.045)


def _draw_main_layer(
    painter: Painter, notation: Notation, codes: bytes, clues: bytes | None, conflicts: Collection[Cell]
) -> None:
    """Write each symbol of the main layer in the middle of its cell."""
    alphabet = notation.alphabet
    widest = max(map(text_width, alphabet.symbols))
    size = 0.6 if alphabet.packs else min(0.52, 1.35 / widest)
    for slot, code in enumerate(notation.slots.codes_of_layer(codes, MAIN_LAYER)):
        if code == BLANK:
            continue
        cell = notation.slots.cell[slot]
        if cell in conflicts:
            colour = _CONFLICT_INK
        elif clues is None or clues[slot] == code:
            colour = INK
        else:
            colour = _PLAYERS_INK
        painter.text(Depth.SYMBOLS, centre(cell), alphabet.symbols[code], size, colour)


def _draw_other_layers(painter: Painter, notation: Notation, codes: bytes) -> None:
    """Write the symbols of the other layers small, from each cell's bottom right corner upward."""
    for slot, code in enumerate(codes):
        layer = notation.slots.layer[slot]
        if layer == MAIN_LAYER or code == BLANK:
            continue
        cell = notation.slots.cell[slot]
        symbols = notation.alphabets[layer].symbols
        # If the first extra layer has two symbols, they are taken to mean light and dark.
        is_shading = layer == MAIN_LAYER + 1 and len(symbols) == 2
        if is_shading and code == 1:
            painter.shade((cell,), _LAYER_SHADE)

        widest = max(map(text_width, symbols))
        size = min(0.26, 0.8 / widest)
        centre_x, centre_y = centre(cell)
        right_end = centre_x + 0.42
        x = right_end - half_width(symbols[code], size)
        y = centre_y + 0.56 - 0.22 * layer
        painter.text(Depth.SYMBOLS, (x, y), symbols[code], size, SLATE)
