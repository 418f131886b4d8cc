"""Draws each shape that a look can have."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..grid.geometry import Cell, Group, first_step
from ..lowering.looks import INK, PALE, PAPER, SLATE, Look, Mark, Shape
from .canvas import Layer, centre, middle, outline, toward
from .painter import Painter

_WITHOUT_TEXT = "line", "arrow", "circle", "square", "fill"
_TINTS = "#dfeafb", "#fdf0d5", "#e3f4e1", "#f3e3f6"


class Subject(NamedTuple):
    """What a mark is drawn on."""

    cells: Group
    groups: Sequence[Group]
    label: str


def draw_look(painter: Painter, look: Look, subject: Subject) -> None:
    cells = subject.cells
    for mark in look.marks:
        chosen = {"cells": cells, "first": cells[:1], "ends": (cells[0], cells[-1])}[mark.on]
        _SHAPES[mark.shape](painter, mark, subject._replace(cells=chosen))
    if subject.label and all(mark.shape in _WITHOUT_TEXT for mark in look.marks):
        painter.label(cells[0], subject.label)


def plain(painter: Painter, cells: Group, colour: str, label: str = "") -> None:
    """A line if the cells run along one, and otherwise an outline."""
    if len(cells) > 1 and all(0 < math.dist(a, b) < 1.5 for a, b in pairwise(cells)):
        painter.line(cells, colour, 0.1)
        painter.circle(Layer.LINES, centre(cells[0]), 0.14, colour)
    else:
        painter.cage(cells, "", colour, None)
    if label:
        painter.label(cells[0], label)


def _diagonal(painter: Painter, mark: Mark, subject: Subject) -> None:
    first, last = centre(subject.cells[0]), centre(subject.cells[-1])
    ends = [toward(first, last, -math.sqrt(0.5)), toward(last, first, -math.sqrt(0.5))]
    painter.path(Layer.LINES, [ends], mark.colour, mark.size)


def _arrow(painter: Painter, mark: Mark, subject: Subject) -> None:
    circle, shaft = (list(map(centre, group)) for group in subject.groups)
    if shaft:
        start = min(circle, key=partial(math.dist, shaft[0]))
        points = [toward(start, shaft[0], 0.39), *shaft]
        points[-1] = toward(points[-1], points[-2], 0.1)
        painter.path(Layer.GRID, [points], mark.colour, mark.size)
        painter.arrowhead(Layer.GRID, points[-2], points[-1], mark.colour, 0.25)
    for colour, width in ((mark.colour, 0.82), (PAPER, 0.73)):
        painter.path(Layer.GRID, [circle], colour, width)


def _circle(painter: Painter, mark: Mark, subject: Subject) -> None:
    for at in map(centre, subject.cells):
        if mark.fill:
            painter.circle(Layer.GRID, at, mark.size, mark.fill, mark.colour)
        else:
            painter.circle(Layer.LINES, at, mark.size, mark.colour)


def _square(painter: Painter, mark: Mark, subject: Subject) -> None:
    for at in map(centre, subject.cells):
        painter.box(Layer.LINES, at, 2 * mark.size, 2 * mark.size, mark.colour)


def _diamond(painter: Painter, mark: Mark, subject: Subject) -> None:
    reach = mark.size
    for x, y in map(centre, subject.cells):
        corners = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y), (x, y - reach)]
        painter.path(Layer.GRID, [corners], mark.colour, 0.04, fill=mark.fill or "none")


def _note(painter: Painter, mark: Mark, subject: Subject) -> None:
    for x, y in map(centre, subject.cells):
        painter.text(
            Layer.MARKS, (x, y + 0.36), subject.label, min(0.2, 1.5 / len(subject.label)), mark.colour
        )


def _twins(painter: Painter, mark: Mark, subject: Subject) -> None:
    label = f"{subject.label}{painter.turn_at(subject.label) + 1}"
    for group in subject.groups:
        painter.cage(group, label, mark.colour, None)


def _tint(painter: Painter, mark: Mark, subject: Subject) -> None:
    next_tint = _TINTS[painter.turn_at("unit") % len(_TINTS)]
    painter.shade(subject.cells, mark.fill or next_tint)
    painter.path(Layer.LINES, outline(subject.cells, 0.04), mark.colour, 0.025)


def _dot(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Without a fill, it is just its label."""
    at, label = painter.edge(subject.cells), subject.label
    if mark.fill:
        painter.circle(Layer.MARKS, at, 0.16 if label else 0.11, mark.fill, mark.colour)
    else:
        painter.circle(Layer.MARKS, at, 0.17, PAPER)
    if label:
        painter.text(Layer.MARKS, at, label, 0.22 if mark.fill else 0.32, PAPER if mark.fill == INK else INK)


def _sign(painter: Painter, mark: Mark, subject: Subject) -> None:
    at, (larger, smaller) = painter.edge(subject.cells), map(centre, subject.cells)
    painter.circle(Layer.MARKS, at, 0.16, PAPER)
    painter.arrowhead(Layer.MARKS, larger, toward(at, smaller, 0.1), mark.colour, 0.24)


def _chevrons(painter: Painter, mark: Mark, subject: Subject) -> None:
    inside, tip = set(subject.cells), 0.32 if mark.shape == "inward" else 0.44
    for cell in subject.cells:
        for other in painter.geometry.neighbours(cell):
            if other not in inside:
                ray = partial(toward, centre(cell), centre(other))
                painter.arrowhead(Layer.MARKS, ray(0.76 - tip), ray(tip), mark.colour, 0.13)


def _corner(painter: Painter, mark: Mark, subject: Subject) -> None:
    cells, words = subject.cells, subject.label.split()
    x, y = middle(cells)
    if len(words) > 4 or len(cells) < 2 or any(math.dist((x, y), centre(cell)) > 0.75 for cell in cells):
        painter.cage(cells, f"has {subject.label}", SLATE, None)
        return
    painter.circle(Layer.MARKS, (x, y), 0.29, PAPER, mark.colour)
    rows = [" ".join(words[at : at + 2]) for at in range(0, len(words), 2)]
    for number, row in enumerate(rows):
        painter.text(
            Layer.MARKS, (x, y + 0.2 * number - 0.1 * (len(rows) - 1)), row, min(0.21, 0.8 / len(row))
        )


def _outside(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Beyond the first cell. A clue that does not start at the edge is drawn on its cells instead."""
    cells, words, colour = subject.cells, subject.label, mark.colour
    first, (down, right) = cells[0], first_step(cells)
    place = Cell(first.row - down, first.column - right)
    if place in painter.geometry.index or max(abs(down), abs(right)) != 1:
        plain(painter, cells, PALE if colour == INK else colour, words)
        return
    at = toward(
        centre(place), centre(first), (-1.1 if down and right else -0.6) * painter.turn_at(("outside", place))
    )
    if " " in words and not (down and right):  # several numbers, as in a nonogram, go in a line
        for steps, word in enumerate(reversed(words.split())):
            painter.text(
                Layer.MARKS, (at[0] - 0.55 * steps * right, at[1] - 0.55 * steps * down), word, 0.44, colour
            )
        return
    if down and right:
        at = toward(at, centre(first), 0.2)
        tip = toward(at, centre(first), 0.46)
        painter.path(Layer.MARKS, [[toward(at, tip, 0.26), tip]], colour, 0.03)
        painter.arrowhead(Layer.MARKS, at, tip, colour, 0.13)
    painter.text(Layer.MARKS, at, words, 0.36 if down and right else 0.44, colour)


_SHAPES: dict[Shape, Callable[[Painter, Mark, Subject], None]] = {
    "line": lambda painter, mark, subject: painter.line(subject.cells, mark.colour, mark.size),
    "diagonal": _diagonal,
    "arrow": _arrow,
    "circle": _circle,
    "square": _square,
    "diamond": _diamond,
    "fill": lambda painter, mark, subject: painter.shade(subject.cells, mark.colour),
    "note": _note,
    "cage": lambda painter, mark, subject: painter.cage(subject.cells, subject.label, mark.colour),
    "outline": lambda painter, mark, subject: painter.cage(subject.cells, subject.label, mark.colour, None),
    "twins": _twins,
    "tint": _tint,
    "dot": _dot,
    "sign": _sign,
    "inward": _chevrons,
    "outward": _chevrons,
    "corner": _corner,
    "outside": _outside,
}
