"""Techniques within one unit: singles, subsets, and where units overlap."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ..bits import as_bits, is_open, members
from ..grid.alphabet import BLANK
from .deduction import Deduction, technique, the
from .grid import Grid
from .topology import Unit

# Singles


@technique(1.2)
def hidden_single(grid: Grid) -> Iterator[Deduction]:
    """A symbol has one place left in a unit that must have every symbol. It scores 1.2 in a box, else 1.5."""
    for unit in grid.topology.full_units:
        blanks = unit.bits & grid.blanks
        if not blanks:
            continue
        for code, places in enumerate(grid.places):
            places_in_unit = places & blanks
            # This is the hottest loop of a rating, and clearing the lowest bit is quicker than counting.
            has_one_place = places_in_unit and not places_in_unit & (places_in_unit - 1)
            if has_one_place:
                slot = places_in_unit.bit_length() - 1
                score = 1.2 if unit.direction is None else 1.5
                message = partial(_hidden_single_message, grid, unit, slot, code)
                yield Deduction(score, unit.slots, [unit.rule], message, place={slot: code})


def _hidden_single_message(grid: Grid, unit: Unit, slot: int, code: int) -> str:
    return f"In {the(unit.rule)}, only {grid.name(slot)} can hold {grid.symbol(slot, code)}."


@technique(2.3)
def naked_single(grid: Grid) -> Iterator[Deduction]:
    """A cell has one candidate left."""
    for slot in members(grid.blanks):
        if not is_open(grid.masks[slot]):
            code = grid.masks[slot].bit_length() - 1
            rules = [unit.rule for unit in grid.topology.units_of[slot]]
            message = partial(_naked_single_message, grid, slot, code)
            yield Deduction(2.3, [slot], rules, message, place={slot: code})


def _naked_single_message(grid: Grid, slot: int, code: int) -> str:
    return f"{grid.name(slot)} can only be {grid.symbol(slot, code)}: all else is ruled out there."


# Overlaps


@technique(2.6)
def locked_candidates(grid: Grid) -> Iterator[Deduction]:
    """All of a symbol's places in a unit see some other cell, which so cannot have it.

    It scores 2.6 from a box, else 2.8. Cells see each other if a unit keeps them apart, or a rule such as
    `anti_knight`.
    """
    for unit in grid.topology.full_units:
        for code, places in enumerate(grid.places):
            places_in_unit = places & unit.bits
            if places_in_unit.bit_count() < 2:
                continue
            victims = grid.topology.seen_by_all(places_in_unit) & places
            if victims:
                score = 2.6 if unit.direction is None else 2.8
                slots = list(members(places_in_unit))
                remove = grid.removable(victims, 1 << code)
                message = partial(_locked_message, grid, unit, slots, code, remove)
                yield Deduction(score, slots, [unit.rule], message, remove)


def _locked_message(grid: Grid, unit: Unit, slots: list[int], code: int, remove: Mapping[int, int]) -> str:
    symbol = grid.symbol(unit.slots[0], code)
    return (
        f"In {the(unit.rule)}, {symbol} can only be in {grid.names(slots, 'or')}. "
        f"Each of those sees {grid.names(remove)}, so {grid.outcome(remove)}."
    )


# Subsets


@technique(3.0)
def naked_pair(grid: Grid) -> Iterator[Deduction]:
    """Two cells of a unit have just two candidates between them, so its other cells have none of those."""
    return _naked_subsets(grid, size=2, score=3.0)


@technique(3.4)
def hidden_pair(grid: Grid) -> Iterator[Deduction]:
    """Two symbols have just two places in a unit between them, so those cells hold nothing else."""
    return _hidden_subsets(grid, size=2, score=3.4)


@technique(3.6)
def naked_triple(grid: Grid) -> Iterator[Deduction]:
    """Three cells of a unit have three candidates between them, so its other cells have none of those."""
    return _naked_subsets(grid, size=3, score=3.6)


@technique(4.0)
def hidden_triple(grid: Grid) -> Iterator[Deduction]:
    """Three symbols have just three places in a unit between them, so those cells hold nothing else."""
    return _hidden_subsets(grid, size=3, score=4.0)


@technique(5.0)
def naked_quad(grid: Grid) -> Iterator[Deduction]:
    """Four cells of a unit have just four candidates between them, so its other cells have none of those."""
    return _naked_subsets(grid, size=4, score=5.0)


@technique(5.4)
def hidden_quad(grid: Grid) -> Iterator[Deduction]:
    """Four symbols have just four places in a unit between them, so those cells hold nothing else."""
    return _hidden_subsets(grid, size=4, score=5.4)


def _naked_subsets(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    """Yield a deduction wherever `size` slots of a unit have only that many codes between them."""
    for unit in grid.topology.units:
        masks_of_blanks = [(slot, grid.masks[slot]) for slot in unit.slots if grid.codes[slot] == BLANK]
        if len(masks_of_blanks) <= size:
            continue
        for slots, mask in tight_sets(masks_of_blanks, size):
            rest_of_unit = unit.bits & ~as_bits(slots)
            if remove := grid.removable(rest_of_unit, mask):
                message = partial(_naked_message, grid, unit, slots, mask, remove)
                yield Deduction(score, slots, [unit.rule], message, remove)


def _naked_message(grid: Grid, unit: Unit, slots: list[int], mask: int, remove: Mapping[int, int]) -> str:
    return (
        f"In {the(unit.rule)}, {grid.names(slots)} can only hold {grid.symbols(slots[0], mask)}, "
        f"which uses those up. So {grid.outcome(remove)}."
    )


def _hidden_subsets(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    """Yield a deduction wherever `size` codes have only that many places in a full unit between them."""
    for unit in grid.topology.full_units:
        blanks = unit.bits & grid.blanks
        if blanks.bit_count() <= size:
            continue
        places_of_codes = [(code, places & blanks) for code, places in enumerate(grid.places)]
        for codes, shared_places in tight_sets(places_of_codes, size):
            mask = as_bits(codes)
            if remove := grid.removable(shared_places, ~mask):
                slots = list(members(shared_places))
                message = partial(_hidden_message, grid, unit, slots, mask, remove)
                yield Deduction(score, slots, [unit.rule], message, remove)


def _hidden_message(grid: Grid, unit: Unit, slots: list[int], mask: int, remove: Mapping[int, int]) -> str:
    return (
        f"In {the(unit.rule)}, {grid.symbols(unit.slots[0], mask)} can only go in {grid.names(slots)}, "
        f"which fills those. So {grid.outcome(remove)}."
    )


def tight_sets(keyed_sets: Sequence[tuple[int, int]], size: int) -> Iterator[tuple[list[int], int]]:
    """Yield each choice of `size` keys whose sets have at most `size` members in all, with those members.

    Each item is a key and its set, as bits. An empty set is never chosen.
    """
    small_sets = [(key, bits) for key, bits in keyed_sets if 0 < bits.bit_count() <= size]

    # Unlike `combinations`, this drops a choice as soon as its first few sets have too many members.
    def completions(keys: list[int], union: int, start: int) -> Iterator[tuple[list[int], int]]:
        missing_count = size - len(keys)
        last_start = len(small_sets) - missing_count
        for position in range(start, last_start + 1):
            key, bits = small_sets[position]
            wider_union = union | bits
            if wider_union.bit_count() > size:
                continue
            if missing_count == 1:
                yield [*keys, key], wider_union
            else:
                yield from completions([*keys, key], wider_union, position + 1)

    if len(small_sets) >= size:
        yield from completions(keys=[], union=0, start=0)
