"""Tries a board with its boxes turned. Programs disagree on whether those of a 6x6 are wide or tall."""

from collections.abc import Sequence
from typing import NamedTuple

from ..boards.board import Board
from ..grid.geometry import Shape
from ..referee import Referee

# Under these kinds alone, swapping a board's rows and columns comes to the same as turning its boxes.
_PLAIN_KINDS = {"rows", "columns", "boxes", "diagonals"}


class Turning(NamedTuple):
    """A board that the rules judge as they would judge another if its boxes had some shape."""

    rows: Sequence[Sequence[str | None]]
    box_shape: Shape


def turned(referee: Referee, board: Board) -> Turning | None:
    """Return a board with its rows and columns swapped, or None if that would not just turn its boxes."""
    model = referee.model
    height, width = model.geometry.shape
    if height != width or not model.boxes or not _PLAIN_KINDS.issuperset(rule.kind for rule in model.rules):
        return None
    box = model.boxes[0]
    box_height = len({cell.row for cell in box})
    box_width = len({cell.column for cell in box})
    if box_height == box_width:
        return None
    return Turning(list(zip(*board.rows, strict=True)), box_shape=(box_width, box_height))
