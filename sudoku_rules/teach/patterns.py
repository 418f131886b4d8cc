"""Techniques across units: fish and wings."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations, product
from operator import or_

from ..bits import as_bits, members
from ..errors import listed
from .deduction import Deduction, technique, the
from .grid import Grid
from .subsets import tight_sets


def _fish(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    topology = grid.topology
    cell_of = topology.model.slots.cell
    layer_of = topology.model.slots.layer
    for axis, layer in product((0, 1), range(len(topology.model.alphabets))):
        lines = [
            unit for unit in topology.full_units if unit.axis == axis and layer_of[unit.cells[0]] == layer
        ]
        for code, places in enumerate(grid.places):
            crossings = [
                (at, as_bits(cell_of[cell][1 - axis] for cell in members(own)))
                for at, unit in enumerate(lines)
                if 1 < (own := places & unit.bits).bit_count() <= size
            ]
            for chosen, crossed in tight_sets(crossings, size):
                base = [lines[at] for at in chosen]
                cells = [cell for unit in base for cell in members(places & unit.bits)]
                covers = [
                    as_bits(cell for cell in cells if cell_of[cell][1 - axis] == at)
                    for at in members(crossed)
                ]
                # Where grids overlap, lines share cells, and cells in line may not see each other.
                are_apart = all(
                    not cover & ~topology.sees[cell] & ~(1 << cell)
                    for cover in covers
                    for cell in members(cover)
                )
                if len(set(cells)) < len(cells) or not are_apart:
                    continue
                victims = reduce(or_, (_in_line(grid, cover, 1 - axis) for cover in covers)) & ~as_bits(cells)
                if remove := grid.removable(victims & places, 1 << code):
                    yield Deduction(
                        score,
                        cells,
                        [unit.rule for unit in base],
                        lambda: (
                            f"In {listed(unit.rule.name for unit in base)}, {grid.symbol(cells[0], code)} "
                            f"can only be at {grid.names(cells, 'or')}. "
                            f"Those lie in just {size} {('columns', 'rows')[axis]}, so each of these has its "
                            f"{grid.symbol(cells[0], code)} there. So {grid.outcome(remove)}."
                        ),
                        remove,
                    )


def _in_line(grid: Grid, cells: int, axis: int) -> int:
    """The cells of the lines that have all those."""
    units = grid.topology.units_of[cells.bit_length() - 1]
    return reduce(or_, (unit.bits for unit in units if unit.axis == axis and not cells & ~unit.bits), 0)


@technique(3.2)
def x_wing(grid: Grid) -> Iterator[Deduction]:
    """In two rows, a symbol can only be in the same two columns, so it is nowhere else in those.

    Or the other way.
    """
    return _fish(grid, 2, 3.2)


@technique(3.8)
def swordfish(grid: Grid) -> Iterator[Deduction]:
    """As `x_wing`, with three rows and three columns. A row need not have all three."""
    return _fish(grid, 3, 3.8)


@technique(5.2)
def jellyfish(grid: Grid) -> Iterator[Deduction]:
    """As `swordfish`, with four."""
    return _fish(grid, 4, 5.2)


@technique(4.0)
def turbot_fish(grid: Grid) -> Iterator[Deduction]:
    """A symbol has two places in each of two units, and one of each see each other.

    So one of the other two has it, and a cell that sees both does not.
    A skyscraper, on parallel lines, scores 4.0; a kite, on a row and a column, 4.1; any other 4.2.
    """
    sees, found = grid.topology.sees, []
    for code, places in enumerate(grid.places):
        links = [
            (unit, list(members(own)))
            for unit in grid.topology.full_units
            if (own := places & unit.bits).bit_count() == 2
        ]
        for (first, ones), (second, others) in combinations(links, 2):
            for (a, b), (c, d) in product(permutations(ones), permutations(others)):
                if sees[b] >> c & 1 and sees[a] & sees[d] & places and len({a, b, c, d}) == 4:
                    score = (
                        4.2
                        if None in (first.axis, second.axis)
                        else 4.0
                        if first.axis == second.axis
                        else 4.1
                    )
                    found.append((score, code, (a, b, c, d), first.rule, second.rule))
    for score, code, (a, b, c, d), one, other in sorted(found, key=lambda each: each[0]):
        remove = grid.removable(sees[a] & sees[d], 1 << code)
        yield Deduction(
            score,
            (a, b, c, d),
            [one, other],
            lambda: (
                f"In {the(one)}, {grid.symbol(a, code)} is at {grid.names((a, b), 'or')}. "
                f"In {the(other)}, it is at {grid.names((c, d), 'or')}. "
                f"{grid.names((b, c))} see each other, so it is at {grid.names((a, d), 'or')}. "
                f"Both see {grid.names(remove)}, so {grid.outcome(remove)}."
            ),
            remove,
        )


def _wings(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    masks, sees = grid.masks, grid.topology.sees
    pairs = as_bits(cell for cell in members(grid.blanks) if masks[cell].bit_count() == 2)
    for pivot in (cell for cell in members(grid.blanks) if masks[cell].bit_count() == size):
        for a, b in combinations(members(sees[pivot] & pairs), 2):
            shared = masks[a] & masks[b]
            if shared.bit_count() != 1 or masks[pivot] != (masks[a] ^ masks[b]) | shared * (size == 3):
                continue
            holders = (pivot, a, b)[3 - size :]
            if remove := grid.removable(grid.topology.seen_by_all(as_bits(holders)), shared):
                yield Deduction(
                    score,
                    (pivot, a, b),
                    [],
                    lambda: (
                        f"{grid.name(pivot)} is {grid.symbols(pivot, masks[pivot], 'or')}. "
                        + "".join(
                            f"If it is {grid.symbols(a, masks[end] & ~shared)}, {grid.name(end)} is "
                            f"{grid.symbols(a, shared)}. "
                            for end in (a, b)
                        )
                        + f"So {grid.names(holders, 'or')} is {grid.symbols(a, shared)}. "
                        + f"Each sees {grid.names(remove)}, so {grid.outcome(remove)}."
                    ),
                    remove,
                )


@technique(4.2)
def xy_wing(grid: Grid) -> Iterator[Deduction]:
    """A cell that is x or y sees one that is x or z and one that is y or z.

    What sees both of those is not z.
    """
    return _wings(grid, 2, 4.2)


@technique(4.4)
def xyz_wing(grid: Grid) -> Iterator[Deduction]:
    """As `xy_wing`, but the middle cell may be z too, so a cell must see all three."""
    return _wings(grid, 3, 4.4)
