"""How kinds are drawn, as data. Whatever draws or exports a puzzle works from these.

Lengths are in cells. A mark's text is its kind's `label`.
"""

from typing import Literal, NamedTuple

INK = "#1b1b1f"
SLATE = "#55555e"
GREY = "#8a8a93"
PALE = "#d3d3d9"
PAPER = "#ffffff"

# The sizes that several kinds share, so that their marks match.
LINE_WIDTH = 0.22
ARROW_WIDTH = 0.05
CIRCLE_RADIUS = 0.39
SQUARE_RADIUS = 0.36

Shape = Literal[
    "line",  # through the cells' centres
    "diagonal",  # from corner to corner
    "arrow",  # from the `circle`, along the other cells
    "circle",  # these four are in each cell
    "square",
    "diamond",
    "fill",
    "number",  # large text in each cell, or on each hole
    "note",  # small text at the foot of each cell
    "cage",  # a dashed outline
    "outline",
    "border",  # a thick line along the cells' edges
    "plain",  # a thin line with a dot at its start, if the cells lie along one, or else an outline
    "twins",  # an outline round each of several groups, numbered so that they can be matched
    "tint",  # for extra units, which take turns in a few colours
    "dot",  # between two cells
    "sign",  # a chevron between two cells, which points at the second
    "inward",  # chevrons from the neighbours
    "outward",
    "corner",  # a circle where four cells meet
    "outside",  # text beyond the first cell
    "run",  # text in one half of the hole before a straight run, as a kakuro has it
]


class Mark(NamedTuple):
    """One thing that is drawn for a rule."""

    shape: Shape
    colour: str = INK
    size: float = 0.0  # the width of a line, or the radius of anything else
    fill: str | None = None  # with this, `colour` is the rim's
    on: Literal["cells", "first", "ends"] = "cells"  # which of the rule's cells get it


class Look(NamedTuple):
    """All that is drawn for each rule of a kind."""

    noun: str  # what a player calls it, less its colour
    marks: tuple[Mark, ...]
    # Setters do not agree on every colour, so the legend shows that of a look which has one here.
    legend: str | None = None
    colour_name: str | None = None

    @property
    def name(self) -> str:
        """What a player calls it, such as `green line`."""
        return f"{self.colour_name} {self.noun}" if self.colour_name else self.noun


def marked(noun: str, *marks: Mark, legend: str | None = None, colour_name: str | None = None) -> Look:
    """Return the look that has those marks. With none, nothing is drawn."""
    return Look(noun, marks, legend, colour_name)


def coloured_line(colour_name: str, colour: str) -> Look:
    """Return the look of a line that only its colour tells from others."""
    return Look("line", (Mark("line", colour, LINE_WIDTH),), colour, colour_name)


def coloured_cell(colour_name: str, colour: str) -> Look:
    """Return the look of a shaded cell that only its colour tells from others."""
    return Look("cell", (Mark("fill", colour),), colour, colour_name)


def outside_clue(noun: str, colour: str) -> Look:
    """Return the look of a number beyond the edge, which only its colour tells from others."""
    return marked(noun, Mark("outside", colour), legend=colour)
