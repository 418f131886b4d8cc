"""Draws each shape that a look can have. Lengths are in cells."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..grid.geometry import Cell, Group, first_step
from ..lowering.colours import is_dark
from ..lowering.looks import INK, LINE_WIDTH, PAPER, Look, Mark, Shape
from .canvas import Depth, Point, centre, middle, outline, toward
from .fitting import lie_along_a_line, steps_along_run
from .painter import CLUE_LABEL_SIZE, Painter

# A look with only these shapes has nowhere for its label, which so goes in the corner of its first cell.
_SHAPES_WITHOUT_TEXT = (
    "line",
    "arrow",
    "circle",
    "square",
    "fill",
    "diamond",
    "inward",
    "outward",
    "sign",
    "tint",
    "diagonal",
)
_SHAPES_THAT_SURROUND = "cage", "outline", "border", "tint"
# The label of a plain mark may be any length, and more characters than this would hide other cells.
LONGEST_PLAIN_LABEL = 12
_TINTS = "#dfeafb", "#fdf0d5", "#e3f4e1", "#f3e3f6"

_CENTRE_TO_CORNER = math.sqrt(0.5)
# A chevron lies between these distances from its cell's centre.
_CHEVRON_NEAR = 0.32
_CHEVRON_FAR = 0.44
# The circle where four cells meet has room for two rows of two words.
_WORDS_PER_ROW = 2
_CLUE_SIZE = 0.44


class Subject(NamedTuple):
    """What a mark is drawn on."""

    cells: Group
    groups: Sequence[Group]  # the parts of a rule that has several, such as an arrow's circle and shaft
    label: str
    tag: str = ""  # a letter that tells it from like marks of another rule


def draw_look(painter: Painter, look: Look, subject: Subject) -> None:
    """Draw each of a look's marks on a subject, and the subject's label and tag."""
    has_text = any(mark.shape not in _SHAPES_WITHOUT_TEXT for mark in look.marks)
    label = subject.label
    is_a_line = _is_a_line(look, subject.cells)
    if is_a_line:
        _tag_line(painter, subject)
    elif has_text:
        label += subject.tag
    elif subject.tag:
        for cell in subject.cells:
            painter.footnote(cell, subject.tag)

    for mark in look.marks:
        draw_shape = _SHAPES[mark.shape]
        draw_shape(painter, mark, subject._replace(cells=_cells_under(mark, subject.cells), label=label))
    if label and not has_text:
        labelled_cells = subject.cells[:1] if is_a_line else subject.cells
        for cell in labelled_cells:
            painter.label(cell, label)


def surrounds(look: Look, cells: Group) -> bool:
    """Return whether a look draws an outline round some cells."""
    if any(mark.shape == "plain" for mark in look.marks):
        return not lie_along_a_line(cells)
    return any(mark.shape in _SHAPES_THAT_SURROUND for mark in look.marks)


def _is_a_line(look: Look, cells: Group) -> bool:
    shapes = {mark.shape for mark in look.marks}
    if "plain" in shapes:
        return lie_along_a_line(cells)
    return len(cells) > 1 and not shapes.isdisjoint(("line", "arrow"))


def _tag_line(painter: Painter, subject: Subject) -> None:
    """Write a line's tag on each of its steps, so that it can be followed where lines cross."""
    if not subject.tag:
        return
    for cell, following in pairwise(subject.cells):
        # Off the middle, where a grid line or another mark may be.
        point = toward(centre(cell), centre(following), distance=math.dist(cell, following) / 2 - 0.15)
        painter.circle(Depth.MARKS, point, radius=0.11, fill=PAPER)
        painter.text(Depth.MARKS, point, subject.tag, size=0.24)


def _cells_under(mark: Mark, cells: Group) -> Group:
    """Return those of a subject's cells that a mark is drawn on."""
    if mark.on == "first":
        return cells[:1]
    if mark.on == "ends":
        return cells[0], cells[-1]
    return cells


# Along cells


def _line(painter: Painter, mark: Mark, subject: Subject) -> None:
    with painter.see_through(is_dark(mark.colour) and mark.size >= LINE_WIDTH):
        painter.line(subject.cells, mark.colour, mark.size)


def _plain(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Draw a line with a dot at its start if the cells lie along one, or else an outline."""
    cells = subject.cells
    if lie_along_a_line(cells):
        painter.line(cells, mark.colour, width=0.1)
        painter.circle(Depth.LINES, centre(cells[0]), radius=0.14, fill=mark.colour)
    else:
        painter.cage(cells, label="", colour=mark.colour, dashes=None)
    if 0 < len(subject.label) <= LONGEST_PLAIN_LABEL:
        painter.label(cells[0], subject.label)


def _diagonal(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Draw a straight line from the outer corner of the first cell to that of the last."""
    first = centre(subject.cells[0])
    last = centre(subject.cells[-1])
    start = toward(first, last, -_CENTRE_TO_CORNER)
    end = toward(last, first, -_CENTRE_TO_CORNER)
    painter.path(Depth.LINES, [[start, end]], mark.colour, mark.size)


def _arrow(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Draw a circle, which is a pill if it has several cells, and an arrow that starts from its rim."""
    circle_cells, shaft_cells = subject.groups
    circle = list(map(centre, circle_cells))
    shaft = list(map(centre, shaft_cells))
    if shaft:
        nearest = min(circle, key=partial(math.dist, shaft[0]))
        on_rim = toward(nearest, shaft[0], distance=0.39)
        points = [on_rim, *shaft[:-1]]
        tip = toward(shaft[-1], points[-1], distance=0.1)
        painter.path(Depth.GRID, [[*points, tip]], mark.colour, mark.size)
        painter.arrowhead(Depth.GRID, points[-1], tip, mark.colour, size=0.25)
    # The rim is what shows of a thick line under a slightly thinner one.
    painter.path(Depth.GRID, [circle], mark.colour, width=0.82)
    painter.path(Depth.GRID, [circle], PAPER, width=0.73)


# In each cell


def _circle(painter: Painter, mark: Mark, subject: Subject) -> None:
    for cell in subject.cells:
        if mark.fill:
            painter.circle(Depth.GRID, centre(cell), mark.size, mark.fill, stroke=mark.colour)
        else:
            with painter.as_background([cell], mark.colour):
                painter.circle(Depth.LINES, centre(cell), mark.size, mark.colour)


def _square(painter: Painter, mark: Mark, subject: Subject) -> None:
    side = 2 * mark.size
    with painter.as_background(subject.cells, mark.colour):
        for cell in subject.cells:
            painter.box(Depth.LINES, centre(cell), side, side, mark.colour)


def _diamond(painter: Painter, mark: Mark, subject: Subject) -> None:
    reach = mark.size
    for x, y in map(centre, subject.cells):
        top = x, y - reach
        corners = [top, (x + reach, y), (x, y + reach), (x - reach, y), top]
        painter.path(Depth.GRID, [corners], mark.colour, width=0.04, fill=mark.fill or "none")


def _fill(painter: Painter, mark: Mark, subject: Subject) -> None:
    with painter.as_background(subject.cells, mark.colour):
        painter.shade(subject.cells, mark.colour)


def _number(painter: Painter, mark: Mark, subject: Subject) -> None:
    for cell in subject.cells:
        painter.large_label(cell, subject.label, mark.colour)


def _note(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Write the label at the foot of each cell, small enough to fit."""
    size = min(0.2, 1.5 / max(1, len(subject.label)))
    for x, y in map(centre, subject.cells):
        foot = x, y + 0.36
        painter.text(Depth.MARKS, foot, subject.label, size, mark.colour)


# Round cells


def _cage(painter: Painter, mark: Mark, subject: Subject) -> None:
    painter.cage(subject.cells, subject.label, mark.colour)


def _outline(painter: Painter, mark: Mark, subject: Subject) -> None:
    painter.cage(subject.cells, subject.label, mark.colour, dashes=None)


def _border(painter: Painter, mark: Mark, subject: Subject) -> None:
    painter.thick_lines(outline(subject.cells, inset=0), mark.colour)
    if subject.label:
        painter.label(min(subject.cells), subject.label, mark.colour, CLUE_LABEL_SIZE)


def _twins(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Outline each group, with a numbered label that tells them from the groups of any other rule."""
    serial_number = painter.take_turn(subject.label) + 1
    for group in subject.groups:
        painter.cage(group, f"{subject.label}#{serial_number}", mark.colour, dashes=None)


def _tint(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Shade and outline the cells. Marks that have no fill take the tints in turn."""
    next_tint = _TINTS[painter.take_turn("unit") % len(_TINTS)]
    painter.shade(subject.cells, mark.fill or next_tint)
    painter.path(Depth.LINES, outline(subject.cells, inset=0.04), mark.colour, width=0.025)


def _chevrons(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Draw a chevron, which points in or out, at each side where the cells have a neighbour."""
    inside = set(subject.cells)
    for cell in subject.cells:
        for neighbour in painter.geometry.neighbours(cell):
            if neighbour in inside:
                continue
            near = toward(centre(cell), centre(neighbour), _CHEVRON_NEAR)
            far = toward(centre(cell), centre(neighbour), _CHEVRON_FAR)
            start, tip = (far, near) if mark.shape == "inward" else (near, far)
            painter.arrowhead(Depth.MARKS, start, tip, mark.colour, size=0.13)


# Between cells


def _dot(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Draw a dot with the label in it. A mark with no fill is just the label, on a patch of paper."""
    point = painter.place_between(subject.cells)
    if mark.fill:
        radius = 0.16 if subject.label else 0.11
        painter.circle(Depth.MARKS, point, radius, mark.fill, stroke=mark.colour)
    else:
        painter.circle(Depth.MARKS, point, radius=0.17, fill=PAPER)
    if subject.label:
        size = min(0.22, 0.5 / len(subject.label)) if mark.fill else 0.32
        colour = PAPER if mark.fill and is_dark(mark.fill) else INK
        painter.text(Depth.MARKS, point, subject.label, size, colour)


def _sign(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Draw a greater-than sign, which points at the second cell."""
    point = painter.place_between(subject.cells)
    larger, smaller = centre(subject.cells[0]), centre(subject.cells[-1])
    tip = toward(point, smaller, distance=0.1)
    painter.circle(Depth.MARKS, point, radius=0.16, fill=PAPER)
    painter.arrowhead(Depth.MARKS, larger, tip, mark.colour, size=0.24)


def _corner(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Write the label in a circle where the cells meet."""
    words = subject.label.split()
    x, y = middle(subject.cells)
    painter.circle(Depth.MARKS, (x, y), radius=0.29, fill=PAPER, stroke=mark.colour)
    starts = range(0, len(words), _WORDS_PER_ROW)
    rows = [" ".join(words[start : start + _WORDS_PER_ROW]) for start in starts]
    spacing = 0.2
    rise = spacing / 2 * (len(rows) - 1)  # so that the rows together are centred
    for rows_above, row in enumerate(rows):
        size = min(0.21, 0.8 / len(row))
        painter.text(Depth.MARKS, (x, y + spacing * rows_above - rise), row, size)


# Beyond the edge


def _outside(painter: Painter, mark: Mark, subject: Subject) -> None:
    write_outside(painter, subject.cells[0], first_step(subject.cells), subject.label, mark.colour)


def write_outside(painter: Painter, first: Cell, step: tuple[int, int], label: str, colour: str) -> None:
    """Write a label before the first cell of a line, which goes on by a step of (down, right)."""
    down, right = step
    beyond = Cell(first.row - down, first.column - right)
    # Each clue goes further out than those that are there already.
    is_diagonal = down != 0 and right != 0
    spacing = 1.1 if is_diagonal else 0.6
    words = label.split()
    earlier_count = painter.take_turn(("outside", beyond))
    for _ in words[1:]:
        painter.take_turn(("outside", beyond))
    point = toward(centre(beyond), centre(first), -spacing * earlier_count)
    if is_diagonal:
        _diagonal_clue(painter, point, centre(first), label, colour)
    else:
        _row_of_clues(painter, point, step, words, painter.ink_on(beyond, colour))


def _diagonal_clue(painter: Painter, point: Point, target: Point, label: str, colour: str) -> None:
    """Write a label near a point, with a small arrow that shows which diagonal it is about."""
    label_point = toward(point, target, distance=0.2)
    tip = toward(label_point, target, distance=0.46)
    tail = toward(label_point, tip, distance=0.26)
    painter.path(Depth.MARKS, [[tail, tip]], colour, width=0.03)
    painter.arrowhead(Depth.MARKS, label_point, tip, colour, size=0.13)
    painter.text(Depth.MARKS, label_point, label, size=0.36, colour=colour)


def _row_of_clues(painter: Painter, end: Point, step: tuple[int, int], words: list[str], colour: str) -> None:
    """Write some numbers in line with their cells, as a nonogram has them, with the last at `end`."""
    x, y = end
    down, right = step
    for words_after, word in enumerate(reversed(words)):
        distance = 0.55 * words_after
        painter.text(Depth.MARKS, (x - distance * right, y - distance * down), word, _CLUE_SIZE, colour)


def _run(painter: Painter, mark: Mark, subject: Subject) -> None:
    """Write the label in its half of the place before a run. A lone cell takes the first that is free."""
    steps = steps_along_run(painter.geometry, subject.cells)
    step = steps[painter.take_turn(("run", subject.cells)) % len(steps)]
    down, right = step
    first = min(subject.cells)
    head = Cell(first.row - down, first.column - right)
    if painter.take_turn(("split", head)) == 0:
        painter.blacken([head])
        corners = [(head.column + 0.04, head.row + 0.04), (head.column + 0.96, head.row + 0.96)]
        painter.path(Depth.MARKS, [corners], PAPER, width=0.025)
    x, y = centre(head)
    toward_run = 0.21 * (right - down)
    painter.text(Depth.MARKS, (x + toward_run, y - toward_run), subject.label, size=0.33, colour=PAPER)


_SHAPES: dict[Shape, Callable[[Painter, Mark, Subject], None]] = {
    "line": _line,
    "plain": _plain,
    "diagonal": _diagonal,
    "arrow": _arrow,
    "circle": _circle,
    "square": _square,
    "diamond": _diamond,
    "fill": _fill,
    "number": _number,
    "note": _note,
    "cage": _cage,
    "outline": _outline,
    "border": _border,
    "twins": _twins,
    "tint": _tint,
    "dot": _dot,
    "sign": _sign,
    "inward": _chevrons,
    "outward": _chevrons,
    "corner": _corner,
    "outside": _outside,
    "run": _run,
}
