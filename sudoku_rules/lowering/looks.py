"""How kinds are drawn, as data. Whatever draws or exports a puzzle works from these.

Lengths are in cells. A mark's text is its kind's `label`.
"""

from typing import Literal, NamedTuple

INK, GREY, SLATE, PALE, PAPER = "#1b1b1f", "#8a8a93", "#55555e", "#d3d3d9", "#ffffff"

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
    shape: Shape
    colour: str = INK
    size: float = 0.0  # the width of a line, or the radius of anything else
    fill: str | None = None  # with this, `colour` is the rim's
    on: Literal["cells", "first", "ends"] = "cells"


class Look(NamedTuple):
    marks: tuple[Mark, ...]
    # Setters do not agree on every colour, so the legend names those that are given here.
    legend: str | None = None


def marked(*marks: Mark, legend: str | None = None) -> Look:
    return Look(marks, legend)


def coloured(shape: Shape, colour: str, size: float = 0.0) -> Look:
    """A look that only its colour tells from others."""
    return marked(Mark(shape, colour, size), legend=colour)


def coloured_line(colour: str) -> Look:
    return coloured("line", colour, 0.22)
