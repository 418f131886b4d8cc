"""Techniques that follow one symbol across several units."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ..bits import as_bits, members
from ..errors import listed
from ..grid.places import Direction
from .deduction import Deduction, technique, the
from .grid import Grid
from .subsets import tight_sets
from .topology import Topology, Unit

# For the direction of a fish's base, that of the lines which cross it.
_ACROSS: dict[Direction, Direction] = {"row": "column", "column": "row"}


@technique(3.2)
def x_wing(grid: Grid) -> Iterator[Deduction]:
    """In two rows, a symbol can only be in the same two columns, so it is nowhere else in those.

    Or the other way.
    """
    return _fish_deductions(grid, size=2, score=3.2)


@technique(3.8)
def swordfish(grid: Grid) -> Iterator[Deduction]:
    """As `x_wing`, with three rows and three columns. A row need not have all three."""
    return _fish_deductions(grid, size=3, score=3.8)


@technique(5.2)
def jellyfish(grid: Grid) -> Iterator[Deduction]:
    """As `swordfish`, with four."""
    return _fish_deductions(grid, size=4, score=5.2)


class _Fish(NamedTuple):
    """Some parallel lines, the base, in which all of a code's places lie on as many crossing lines."""

    code: int
    base: list[Unit]
    slots: list[int]  # the code's places in the base
    across: Direction  # of the crossing lines


def _fish_deductions(grid: Grid, size: int, score: float) -> Iterator[Deduction]:
    """Yield a deduction for each fish of `size` lines that removes something."""
    topology = grid.topology
    for fish in _every_fish(grid, size):
        covers = _covers(topology, fish)
        if not _holds_where_grids_overlap(topology, fish, covers):
            continue
        crossing_slots = 0
        for cover in covers:
            crossing_slots |= _lines_through(topology, cover, fish.across)
        victims = crossing_slots & grid.places[fish.code] & ~as_bits(fish.slots)
        if remove := grid.removable(victims, 1 << fish.code):
            rules = [line.rule for line in fish.base]
            yield Deduction(score, fish.slots, rules, partial(_fish_message, grid, fish, remove), remove)


def _every_fish(grid: Grid, size: int) -> Iterator[_Fish]:
    """Yield each fish whose base is `size` rows, and then each whose base is columns."""
    slots = grid.topology.model.slots
    for direction, across in _ACROSS.items():
        lines = [unit for unit in grid.topology.full_units if unit.direction == direction]
        for layer in slots.layers:
            lines_of_layer = [line for line in lines if slots.layer[line.slots[0]] == layer]
            yield from _fish_among(grid, lines_of_layer, across, size)


def _fish_among(grid: Grid, lines: Sequence[Unit], across: Direction, size: int) -> Iterator[_Fish]:
    """Yield each fish whose base is `size` of some parallel lines."""
    crossing_of = grid.topology.line_of[across]
    for code, places in enumerate(grid.places):
        crossings_of_lines = []
        for position, line in enumerate(lines):
            places_in_line = places & line.bits
            if 1 < places_in_line.bit_count() <= size:
                crossings = as_bits([crossing_of[slot] for slot in members(places_in_line)])
                crossings_of_lines.append((position, crossings))
        for positions, _ in tight_sets(crossings_of_lines, size):
            base = [lines[position] for position in positions]
            slots = [slot for line in base for slot in members(places & line.bits)]
            yield _Fish(code, base, slots, across)


def _covers(topology: Topology, fish: _Fish) -> list[int]:
    """Return the set of a fish's slots on each of its crossing lines."""
    crossing_of = topology.line_of[fish.across]
    covers: dict[int, int] = {}
    for slot in fish.slots:
        crossing = crossing_of[slot]
        covers[crossing] = covers.get(crossing, 0) | (1 << slot)
    return list(covers.values())


def _holds_where_grids_overlap(topology: Topology, fish: _Fish, covers: Sequence[int]) -> bool:
    """Return whether each line of the base needs a slot of its own, and each cover can give only one.

    Where grids overlap, two lines may share slots, and slots that are in line may not see each other.
    """
    lines_share_a_slot = len(set(fish.slots)) < len(fish.slots)
    if lines_share_a_slot:
        return False
    for cover in covers:
        for slot in members(cover):
            rest_of_cover = cover & ~(1 << slot)
            if rest_of_cover & ~topology.peers[slot]:
                return False
    return True


def _lines_through(topology: Topology, cover: int, direction: Direction) -> int:
    """Return the set of the slots of every unit in that direction which has the whole of a cover."""
    any_slot = cover.bit_length() - 1
    slots = 0
    for unit in topology.units_of[any_slot]:
        if unit.direction == direction and cover & unit.bits == cover:
            slots |= unit.bits
    return slots


def _fish_message(grid: Grid, fish: _Fish, remove: Mapping[int, int]) -> str:
    base = listed(line.rule.name for line in fish.base)
    symbol = grid.symbol(fish.slots[0], fish.code)
    return (
        f"In {base}, {symbol} can only be at {grid.names(fish.slots, 'or')}. "
        f"Those lie in just {len(fish.base)} {fish.across}s, so each of these has its {symbol} there. "
        f"So {grid.outcome(remove)}."
    )


class _Arm(NamedTuple):
    """One half of a turbot fish: a unit, and the only two places that a code has in it."""

    unit: Unit
    inner: int  # the place that sees the other arm's inner place
    tip: int


class _Turbot(NamedTuple):
    """Two arms for one code. Their inner places cannot both have it, so one of their tips does."""

    code: int
    first: _Arm
    second: _Arm


@technique(4.0)
def turbot_fish(grid: Grid) -> Iterator[Deduction]:
    """A symbol has two places in each of two units, and one of each see each other.

    So one of the other two has it, and a cell that sees both does not.
    A skyscraper, on parallel lines, scores 4.0; a kite, on a row and a column, 4.1; any other 4.2.
    """
    peers = grid.topology.peers
    turbots: list[_Turbot] = []
    for code in range(grid.topology.width):
        turbots += _useful_turbots(grid, code)
    for turbot in sorted(turbots, key=_turbot_score):
        code, first, second = turbot
        slots = first.tip, first.inner, second.inner, second.tip
        rules = [first.unit.rule, second.unit.rule]
        remove = grid.removable(peers[first.tip] & peers[second.tip], 1 << code)
        message = partial(_turbot_message, grid, turbot, remove)
        yield Deduction(_turbot_score(turbot), slots, rules, message, remove)


def _useful_turbots(grid: Grid, code: int) -> Iterator[_Turbot]:
    """Yield each turbot fish of a code whose tips both see some place of that code."""
    peers = grid.topology.peers
    places = grid.places[code]
    for first_arms, second_arms in combinations(_arms_by_unit(grid, code), 2):
        for first in first_arms:
            for second in reversed(second_arms):  # this order decides which of equal fish is shown
                are_joined = peers[first.inner] >> second.inner & 1
                if not are_joined:
                    continue
                victims = peers[first.tip] & peers[second.tip] & places
                if victims and {first.inner, first.tip}.isdisjoint((second.inner, second.tip)):
                    yield _Turbot(code, first, second)


def _arms_by_unit(grid: Grid, code: int) -> Iterator[list[_Arm]]:
    """Yield, for each full unit in which a code has two places, its arm each way round."""
    places = grid.places[code]
    for unit in grid.topology.full_units:
        places_in_unit = places & unit.bits
        if places_in_unit.bit_count() == 2:
            earlier, later = members(places_in_unit)
            yield [_Arm(unit, inner=later, tip=earlier), _Arm(unit, inner=earlier, tip=later)]


def _turbot_score(turbot: _Turbot) -> float:
    directions = {turbot.first.unit.direction, turbot.second.unit.direction}
    if None in directions:
        return 4.2
    is_skyscraper = len(directions) == 1
    return 4.0 if is_skyscraper else 4.1


def _turbot_message(grid: Grid, turbot: _Turbot, remove: Mapping[int, int]) -> str:
    code, first, second = turbot
    symbol = grid.symbol(first.tip, code)
    return (
        f"In {the(first.unit.rule)}, {symbol} is at {grid.names((first.tip, first.inner), 'or')}. "
        f"In {the(second.unit.rule)}, it is at {grid.names((second.inner, second.tip), 'or')}. "
        f"{grid.names((first.inner, second.inner))} see each other, "
        f"so it is at {grid.names((first.tip, second.tip), 'or')}. "
        f"Both see {grid.names(remove)}, so {grid.outcome(remove)}."
    )
