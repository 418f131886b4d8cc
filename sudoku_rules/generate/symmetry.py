"""The symmetries that a puzzle's clues can have."""

from collections.abc import Callable, Iterator

from ..engine.model import Model
from ..errors import SudokuRulesError
from ..grid.geometry import Cell, Shape


def _rotated(cell: Cell, shape: Shape) -> Cell:
    height, width = shape
    return Cell(height - 1 - cell.row, width - 1 - cell.column)


def _mirrored(cell: Cell, shape: Shape) -> Cell:
    _, width = shape
    return Cell(cell.row, width - 1 - cell.column)


def _transposed(cell: Cell, shape: Shape) -> Cell:
    return Cell(cell.column, cell.row)


# Each gives a cell's partner on a board of that shape.
SYMMETRIES: dict[str, Callable[[Cell, Shape], Cell]] = {
    "rotate": _rotated,
    "mirror": _mirrored,
    "diagonal": _transposed,
}


def orbits_of(model: Model, symmetry: str | None) -> Iterator[list[int]]:
    """Yield each orbit: a set of slots that are clues together or not at all."""
    for slot, cell in enumerate(model.slots.cell):
        partner = SYMMETRIES[symmetry](cell, model.geometry.shape) if symmetry else cell
        if partner not in model.geometry.index:
            raise SudokuRulesError(f"the board itself has no {symmetry} symmetry: {cell} has no partner")
        partner_slot = model.slots.at(partner, model.slots.layer[slot])
        if partner_slot >= slot:  # or else the orbit came with the partner
            yield sorted({slot, partner_slot})
