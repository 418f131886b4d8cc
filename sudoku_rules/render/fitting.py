"""Whether a mark can show a rule as it is. One that cannot would show another puzzle."""

import math
from itertools import pairwise

from ..grid.geometry import Cell, Geometry, Group, first_step
from ..lowering.looks import Look
from .canvas import centre, middle

Move = tuple[int, int]  # down, and to the right

# The centres of cells that touch, if only at a corner, are closer than this, and no others are.
_TOUCHING = 1.5
# The circle where four cells meet has room for this many words.
_MOST_WORDS_IN_CIRCLE = 4


def fits(look: Look, geometry: Geometry, cells: Group, label: str) -> bool:
    """Return whether a player would find just those cells from the marks of a look."""
    shapes = {mark.shape for mark in look.marks}
    if not cells:
        return False
    if "outside" in shapes:
        return _cross_the_board(geometry, cells)
    if "run" in shapes:
        return bool(label and steps_along_run(geometry, cells))
    if "corner" in shapes:
        return _meet_at_a_corner(cells) and len(label.split()) <= _MOST_WORDS_IN_CIRCLE
    return True


def lie_along_a_line(cells: Group) -> bool:
    """Return whether there are several cells, each of which touches the one before."""
    return len(cells) > 1 and all(0 < math.dist(*step) < _TOUCHING for step in pairwise(cells))


def steps_along_run(geometry: Geometry, cells: Group) -> list[Move]:
    """Return the steps along which some cells are a whole run. A lone cell may have both."""
    steps = []
    for step in ((0, 1), (1, 0)):
        before, *run, after = [_moved(min(cells), step, times) for times in range(-1, len(cells) + 1)]
        if sorted(cells) == run and before not in geometry.index and after not in geometry.index:
            steps.append(step)
    return steps


def _cross_the_board(geometry: Geometry, cells: Group) -> bool:
    """Return whether some cells are all those of a row, a column or a diagonal, in order."""
    step = first_step(cells)
    if max(map(abs, step)) != 1:
        return False

    def is_on_the_board(place: Cell) -> bool:
        return place in geometry.index or place in geometry.holes

    place = cells[0]
    while is_on_the_board(_moved(place, step, times=-1)):
        place = _moved(place, step, times=-1)
    line = []
    while is_on_the_board(place):
        line.append(place)
        place = _moved(place, step, times=1)
    return cells == geometry.less_holes(tuple(line))


def _meet_at_a_corner(cells: Group) -> bool:
    return len(cells) > 1 and all(math.dist(middle(cells), centre(cell)) <= _TOUCHING / 2 for cell in cells)


def _moved(cell: Cell, step: Move, times: int) -> Cell:
    down, right = step
    return Cell(cell.row + times * down, cell.column + times * right)
