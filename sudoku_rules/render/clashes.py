"""Shows the rules and givens that cannot hold together."""

from itertools import chain

from ..boards.notation import Notation
from ..errors import listed
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell, Group
from ..report import Rule, Selection
from .canvas import Depth, centre, outline
from .svg import CONFLICT, Picture

_MOST_LISTED = 100
_MOST_UNITS_DRAWN = 4  # of rows, columns and boxes, as more would cover the board
_SHADE = "#ffe1e1"


def clash_in_words(clash: Selection) -> str:
    """Return words such as `the given 3 at r1c2 and row 1 cannot hold together`."""
    # A setter can change the clues and the givens, so those come first.
    givens = clash.to_dict()["givens"]
    if givens:
        givens[0] = f"the given {givens[0]}"
    clues = [rule.name for rule in clash.rules if not _is_of_the_grid(rule)]
    units = [rule.name for rule in clash.rules if _is_of_the_grid(rule)]
    parts = [*clues, *givens, *units]
    verb = "cannot hold together" if len(parts) > 1 else "cannot hold"
    return f"{listed(parts, most=_MOST_LISTED)} {verb}"


def _is_of_the_grid(rule: Rule) -> bool:
    return rule.kind in ("rows", "columns", "boxes")


def cells_of_clash(notation: Notation, codes: bytes, clash: Selection) -> set[Cell]:
    """Return the givens of a clash, and the blanks of its rules. Other givens play no part in it."""
    cells = {cell for cell, _ in clash.givens}
    for group in _groups(notation, clash):
        cells.update(
            cell for cell in group if any(codes[slot] == BLANK for slot in notation.slots.of_cell(cell))
        )
    return cells


def draw_clash(picture: Picture, notation: Notation, clash: Selection) -> None:
    """Shade and outline the cells of each rule of a clash, and put a ring round each of its givens."""
    painter = picture.painter
    for cell in (
        *chain.from_iterable(rule.cells for rule in clash.rules),
        *(cell for cell, _ in clash.givens),
    ):
        notation.find_cell(cell)  # which refuses the clash of another board
    for group in _groups(notation, clash):
        painter.highlight(group, _SHADE)
        painter.path(Depth.MARKS, outline(group, inset=0.04), CONFLICT, width=0.05)
    for cell, _ in clash.givens:
        painter.circle(Depth.MARKS, centre(cell), radius=0.4, fill="none", stroke=CONFLICT)
    picture.notes[f"No solution: {clash_in_words(clash)}."] = CONFLICT


def _groups(notation: Notation, clash: Selection) -> list[Group]:
    """Return the cells of each rule, but for those that would hide the rest."""
    rules = clash.rules
    if sum(map(_is_of_the_grid, rules)) > _MOST_UNITS_DRAWN:
        rules = tuple(rule for rule in rules if not _is_of_the_grid(rule))
    return [rule.cells for rule in rules if 0 < len(rule.cells) < notation.cell_count]
