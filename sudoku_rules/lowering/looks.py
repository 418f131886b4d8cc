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
    "note",  # small text at the foot of each cell
    "cage",  # a dashed outline
    "outline",
    "twins",  # an outline round each of several groups, numbered so that they can be matched
    "tint",  # for extra units, which take turns in a few colours
    "dot",  # between two cells
    "sign",  # a chevron between two cells, which points at the second
    "inward",  # chevrons from the neighbours
    "outward",
    "corner",  # a circle where four cells meet
    "outside",  # text beyond the first cell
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

    marks: tuple[Mark, ...]
    # Setters do not agree on every colour, so a look with a colour here is named in the legend.
    legend: str | None = None


def marked(*marks: Mark, legend: str | None = None) -> Look:
    """Return the look that has those marks. With none, nothing is drawn."""
    return Look(marks, legend)


def coloured(shape: Shape, colour: str, size: float = 0.0) -> Look:
    """Return a look of one mark that only its colour tells from others, so that the legend names it."""
    return marked(Mark(shape, colour, size), legend=colour)


def coloured_line(colour: str) -> Look:
    """Return the look of a plain line that only its colour tells from others."""
    return coloured("line", colour, size=LINE_WIDTH)
