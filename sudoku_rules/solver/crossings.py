"""Two areas cannot cross, so they do not take turns twice round a 2×2 block, or round the board."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..checks import Automaton, Connected
from ..checks.diagrams import Diagram, Machine, build_diagram
from ..engine.model import Model
from ..grid.geometry import Cell, Geometry

_MOST_AREAS = 4  # every two of them give a check for each ring
_RING_STEPS = 200_000  # what one automaton may cost to build
# Round a ring, one area may have a turn on each side of the other's. A fourth turn would be a crossing.
_MOST_TURNS = 3


def crossings(model: Model) -> Iterator[Automaton]:
    """Yield, for every two connected areas and each ring of cells, a check that they do not cross there.

    Sound when:
    - no symbol belongs to both areas, since they could cross in a cell that holds it;
    - both rules look at every slot of the ring. A symbol elsewhere need be joined to nothing, and
      rules on different layers share no slot.

    Holes and cells that a rule leaves out can only take paths away, so they may lie anywhere else.
    """
    areas = [check for check in model.checks if isinstance(check, Connected)]
    if len(areas) < 2:
        return
    rings = _rings(model.geometry)
    for one, other in combinations(areas[:_MOST_AREAS], 2):
        if not one.mask & other.mask:
            yield from _ring_checks(model, one, other, rings)


def _ring_checks(
    model: Model, one: Connected, other: Connected, rings: Sequence[Sequence[Cell]]
) -> Iterator[Automaton]:
    """Yield a check for each of the rings that the rules of both areas look at in full."""
    seen_by_both = set(one.slots) & set(other.slots)
    layer = model.slots.layer[one.slots[0]]
    codes = tuple(range(len(model.alphabets[layer])))
    machine = _FewTurns(one.mask, other.mask)
    diagram_of_length: dict[int, Diagram | None] = {}
    for ring in rings:
        slots = model.slots.of_cells(ring, [layer])
        if not seen_by_both.issuperset(slots):
            continue
        length = len(slots)
        if length not in diagram_of_length:
            alphabets = (codes,) * length
            diagram_of_length[length], _ = build_diagram(machine, alphabets, model.widest, _RING_STEPS)
        diagram = diagram_of_length[length]
        if diagram is not None:
            yield Automaton(slots, diagram)


def _rings(geometry: Geometry) -> list[list[Cell]]:
    """Return the cells round each 2×2 block and round the whole board, where no cell is missing."""
    rings = [_ring(corner, height=2, width=2) for corner in geometry.cells]
    height, width = geometry.shape
    if height > 2 and width > 2:
        rings.append(_ring(Cell(0, 0), height, width))
    return [ring for ring in rings if all(cell in geometry.index for cell in ring)]


def _ring(top_left: Cell, height: int, width: int) -> list[Cell]:
    """Return the rim of a block, clockwise."""
    top, left = top_left
    bottom = top + height - 1
    right = left + width - 1
    return [
        *(Cell(top, column) for column in range(left, right)),
        *(Cell(row, right) for row in range(top, bottom)),
        *(Cell(bottom, column) for column in range(right, left, -1)),
        *(Cell(row, left) for row in range(bottom, top, -1)),
    ]


class _FewTurns(Machine):
    """Reads the codes round a ring, and fails if the areas with those masks take too many turns.

    The state is the mask of the area that was met last, or 0, and the number of turns so far.
    """

    def __init__(self, *masks: int) -> None:
        self.masks = masks

    def start(self) -> tuple[int, int]:
        return 0, 0

    def step(self, state: tuple[int, int], value: int) -> tuple[int, int] | None:
        last_mask, turn_count = state
        for mask in self.masks:
            begins_a_turn = mask >> value & 1 and mask != last_mask
            if begins_a_turn:
                return (mask, turn_count + 1) if turn_count < _MOST_TURNS else None
        return state

    def accepts(self, state: tuple[int, int]) -> bool:
        return True
