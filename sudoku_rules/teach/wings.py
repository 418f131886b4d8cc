"""Wings: a pivot, and two pincers that it sees. Whatever the pivot is, one of them has a certain code."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ..bits import as_bits, members
from .deduction import Deduction, technique
from .grid import Grid


class _Wing(NamedTuple):
    """A pivot with x and y, and perhaps z; a pincer with x and z; and a pincer with y and z."""

    pivot: int
    pincers: tuple[int, int]
    shared: int  # the mask of z
    holders: tuple[int, ...]  # those of the three slots that can have z


@technique(4.2)
def xy_wing(grid: Grid) -> Iterator[Deduction]:
    """A cell that is x or y sees one that is x or z and one that is y or z.

    What sees both of those is not z.
    """
    return _wing_deductions(grid, pivot_size=2, score=4.2)


@technique(4.4)
def xyz_wing(grid: Grid) -> Iterator[Deduction]:
    """As `xy_wing`, but the middle cell may be z too, so a cell must see all three."""
    return _wing_deductions(grid, pivot_size=3, score=4.4)


def _wing_deductions(grid: Grid, pivot_size: int, score: float) -> Iterator[Deduction]:
    """Yield a deduction for each wing that removes something."""
    for wing in _every_wing(grid, pivot_size):
        victims = grid.topology.seen_by_all(as_bits(wing.holders))
        if remove := grid.removable(victims, wing.shared):
            slots = wing.pivot, *wing.pincers
            message = partial(_wing_message, grid, wing, remove)
            yield Deduction(score, slots, rules=[], message=message, remove=remove)


def _every_wing(grid: Grid, pivot_size: int) -> Iterator[_Wing]:
    """Yield each wing whose pivot has `pivot_size` candidates."""
    masks = grid.masks
    possible_pincers = as_bits(grid.blanks_with(candidate_count=2))
    for pivot in grid.blanks_with(pivot_size):
        pincers_in_sight = grid.topology.peers[pivot] & possible_pincers
        for first, second in combinations(members(pincers_in_sight), 2):
            shared = masks[first] & masks[second]
            if shared.bit_count() != 1:
                continue
            unshared = masks[first] ^ masks[second]
            if masks[pivot] == unshared:
                yield _Wing(pivot, (first, second), shared, holders=(first, second))
            elif masks[pivot] == unshared | shared:
                yield _Wing(pivot, (first, second), shared, holders=(pivot, first, second))


def _wing_message(grid: Grid, wing: _Wing, remove: Mapping[int, int]) -> str:
    pivot = wing.pivot
    symbols = partial(grid.symbols, wing.pincers[0])
    sentences = [f"{grid.name(pivot)} is {grid.symbols(pivot, grid.masks[pivot], 'or')}."]
    for pincer in wing.pincers:
        unshared = grid.masks[pincer] & ~wing.shared
        sentences.append(f"If it is {symbols(unshared)}, {grid.name(pincer)} is {symbols(wing.shared)}.")
    sentences.append(f"So {grid.names(wing.holders, 'or')} is {symbols(wing.shared)}.")
    sentences.append(f"Each sees {grid.names(remove)}, so {grid.outcome(remove)}.")
    return " ".join(sentences)
