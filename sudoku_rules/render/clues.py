"""Draws the marks of those clues that no rule's look shows."""

from ..grid.geometry import Cell
from ..lowering.clues import NO_NUMBER, Outside
from ..lowering.looks import INK, PAPER, SLATE
from ..rulefile.rulebook import Rulebook
from .canvas import Depth, centre
from .painter import Painter

_MARK_SIZE = 0.5


def draw_clues(painter: Painter, rulebook: Rulebook) -> None:
    """Write each mark in its cell, on its hole or in its margin."""
    model = rulebook.model
    shown = {
        name
        for entry in rulebook.entries
        if entry.spread and entry.kind.entry_look()
        for name in entry.spread.clues
    }
    shown.update(name for name, groups in model.groups.items() if tuple(groups.values()) == model.walls)
    for name, clue in rulebook.clues.given.items():
        if name in shown:
            continue
        for place, mark in clue.marks.items():
            if isinstance(place, Outside):
                _draw_in_margin(painter, place, mark)
            elif place not in model.geometry.holes:
                painter.label(place, mark, SLATE)
            elif mark != NO_NUMBER and mark != "#":
                painter.text(Depth.MARKS, centre(place), mark, _MARK_SIZE, PAPER)


def _draw_in_margin(painter: Painter, place: Outside, mark: str) -> None:
    height, width = painter.geometry.shape
    beyond = {
        "top": Cell(-1, place.line),
        "bottom": Cell(height, place.line),
        "left": Cell(place.line, -1),
        "right": Cell(place.line, width),
    }
    painter.text(Depth.MARKS, centre(beyond[place.side]), mark, _MARK_SIZE, INK)
