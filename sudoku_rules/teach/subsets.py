"""Techniques within one unit: singles, subsets, and where units overlap."""

from collections.abc import Iterator, Sequence

from ..bits import as_bits, is_open, members
from ..grid.alphabet import BLANK
from .deduction import Deduction, technique, the
from .grid import Grid


def tight_sets(items: Sequence[tuple[int, int]], size: int) -> Iterator[tuple[list[int], int]]:
    """Each `size` of the keys whose sets together have just that many members, with those members."""
    small = [item for item in items if 0 < item[1].bit_count() <= size]

    def extend(start: int, keys: list[int], together: int) -> Iterator[tuple[list[int], int]]:
        for at in range(start, len(small) - size + len(keys) + 1):
            if (more := together | small[at][1]).bit_count() <= size:
                chosen = [*keys, small[at][0]]
                yield from [(chosen, more)] if len(chosen) == size else extend(at + 1, chosen, more)

    return extend(0, [], 0) if len(small) >= size else iter(())


@technique(1.2)
def hidden_single(grid: Grid) -> Iterator[Deduction]:
    """A symbol has one place left in a unit that must have every symbol. It scores 1.2 in a box, else 1.5."""
    for unit in grid.topology.full_units:
        bits = unit.bits
        for code, places in enumerate(grid.places) if bits & grid.blanks else ():
            if (own := places & bits) and not own & (own - 1):
                cell = own.bit_length() - 1
                yield Deduction(
                    1.2 if unit.axis is None else 1.5,
                    unit.cells,
                    [unit.rule],
                    lambda: (
                        f"In {the(unit.rule)}, only {grid.name(cell)} can hold {grid.symbol(cell, code)}."
                    ),
                    place={cell: code},
                )


@technique(2.3)
def naked_single(grid: Grid) -> Iterator[Deduction]:
    """A cell has one candidate left."""
    for cell in members(grid.blanks):
        if not is_open(grid.masks[cell]):
            code = grid.masks[cell].bit_length() - 1
            yield Deduction(
                2.3,
                [cell],
                [unit.rule for unit in grid.topology.units_of[cell]],
                lambda: (
                    f"{grid.name(cell)} can only be {grid.symbol(cell, code)}: all else is ruled out there."
                ),
                place={cell: code},
            )


@technique(2.6)
def locked_candidates(grid: Grid) -> Iterator[Deduction]:
    """All of a symbol's places in a unit see some other cell, which so cannot have it.

    It scores 2.6 from a box, else 2.8. Cells see each other if a unit keeps them apart, or a rule such as
    `anti_knight`.
    """
    for unit in grid.topology.full_units:
        for code, places in enumerate(grid.places):
            own = places & unit.bits
            if is_open(own) and (
                remove := grid.removable(grid.topology.seen_by_all(own) & places, 1 << code)
            ):
                yield Deduction(
                    2.6 if unit.axis is None else 2.8,
                    list(members(own)),
                    [unit.rule],
                    lambda: (
                        f"In {the(unit.rule)}, {grid.symbol(unit.cells[0], code)} can only be in "
                        f"{grid.names(members(own), 'or')}. Each of those sees {grid.names(remove)}, "
                        f"so {grid.outcome(remove)}."
                    ),
                    remove,
                )


def _naked(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    for unit in grid.topology.units:
        blanks = [(cell, grid.masks[cell]) for cell in unit.cells if grid.codes[cell] == BLANK]
        for cells, mask in tight_sets(blanks, size) if len(blanks) > size else ():
            if remove := grid.removable(unit.bits & ~as_bits(cells), mask):
                yield Deduction(
                    score,
                    cells,
                    [unit.rule],
                    lambda: (
                        f"In {the(unit.rule)}, {grid.names(cells)} can only hold "
                        f"{grid.symbols(cells[0], mask)}, which uses those up. So {grid.outcome(remove)}."
                    ),
                    remove,
                )


def _hidden(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    for unit in grid.topology.full_units:
        places = [(code, own & unit.bits) for code, own in enumerate(grid.places)]
        for codes, cells in tight_sets(places, size) if (unit.bits & grid.blanks).bit_count() > size else ():
            if remove := grid.removable(cells, ~as_bits(codes)):
                yield Deduction(
                    score,
                    list(members(cells)),
                    [unit.rule],
                    lambda: (
                        f"In {the(unit.rule)}, {grid.symbols(unit.cells[0], as_bits(codes))} can only go in "
                        f"{grid.names(members(cells))}, which fills those. So {grid.outcome(remove)}."
                    ),
                    remove,
                )


@technique(3.0)
def naked_pair(grid: Grid) -> Iterator[Deduction]:
    """Two cells of a unit have just two candidates between them, so its other cells have none of those."""
    return _naked(grid, 2, 3.0)


@technique(3.4)
def hidden_pair(grid: Grid) -> Iterator[Deduction]:
    """Two symbols have just two places in a unit between them, so those cells hold nothing else."""
    return _hidden(grid, 2, 3.4)


@technique(3.6)
def naked_triple(grid: Grid) -> Iterator[Deduction]:
    """Three cells of a unit have three candidates between them, so its other cells have none of those."""
    return _naked(grid, 3, 3.6)


@technique(4.0)
def hidden_triple(grid: Grid) -> Iterator[Deduction]:
    """Three symbols have just three places in a unit between them, so those cells hold nothing else."""
    return _hidden(grid, 3, 4.0)


@technique(5.0)
def naked_quad(grid: Grid) -> Iterator[Deduction]:
    """Four cells of a unit have just four candidates between them, so its other cells have none of those."""
    return _naked(grid, 4, 5.0)


@technique(5.4)
def hidden_quad(grid: Grid) -> Iterator[Deduction]:
    """Four symbols have just four places in a unit between them, so those cells hold nothing else."""
    return _hidden(grid, 4, 5.4)
