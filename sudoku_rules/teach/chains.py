"""Chains of strong and weak links. A candidate is `cell * width + code`."""

from collections.abc import Iterator

from ..bits import as_bits, members
from .deduction import Deduction, technique, the
from .grid import Grid, Unit

_MOST_LINKS_TRIED = 400_000
_LENGTHS = 4, 6, 8, 12, 16, 24, 32, 48, 64


def by_length(base: float, length: int) -> float:
    return round(base + sum(length > limit for limit in _LENGTHS) / 10, 1)


@technique(6.5)
def chain(grid: Grid) -> Iterator[Deduction]:
    """If one candidate is false another is true, so a third is false, and so on. One of the ends is true.

    What cannot stand with either end goes. The shortest is shown. A chain of one symbol (an X-chain) scores
    from 6.5, and one of several (an XY-chain, or any alternating chain) from 6.9.
    """
    width, topology = grid.topology.width, grid.topology
    live = sum(grid.masks[cell] << cell * width for cell in members(grid.blanks))
    # For each candidate, those that are true if it is false, with the unit that says so.
    strong: dict[int, dict[int, Unit | None]] = {}

    def link(a: int, b: int, unit: Unit | None) -> None:
        strong.setdefault(a, {})[b] = strong.setdefault(b, {})[a] = unit

    for unit in topology.full_units:
        for code, places in enumerate(grid.places):
            if (own := places & unit.bits).bit_count() == 2:
                a, b = (cell * width + code for cell in members(own))
                link(a, b, unit)
    every_cell = as_bits(cell * width for cell in members(grid.blanks))
    of_one_symbol = (_shortest(grid, strong, live & every_cell << code) for code in range(width))
    if path := min(filter(None, of_one_symbol), key=len, default=None):
        yield _worded(grid, strong, path, live, by_length(6.5, len(path) + 1))
    for cell in members(grid.blanks):
        if grid.masks[cell].bit_count() == 2:
            a, b = (cell * width + code for code in members(grid.masks[cell]))
            link(a, b, None)
    if path := _shortest(grid, strong, live):
        yield _worded(grid, strong, path, live, by_length(6.9, len(path) + 1))


def _shortest(grid: Grid, strong: dict[int, dict[int, Unit | None]], live: int) -> list[int] | None:
    """Candidates that are false and true by turns. All starts grow together, a link at a time."""
    enemies, linked = grid.topology.enemies, as_bits(strong) & live
    searches = [(start, enemies(start) & live, [1 << start], 1 << start) for start in members(linked)]
    tried = 0
    while searches and tried < _MOST_LINKS_TRIED:
        longer = []
        for start, victims, layers, met in searches:
            reached = 0
            for false in members(layers[-1]):
                for true in strong[false]:
                    if (beside := enemies(true)) & victims:
                        return _traced(grid, strong, layers, [true, false])
                    reached |= beside
            tried += layers[-1].bit_count()
            if fresh := reached & linked & ~met:
                longer.append((start, victims, [*layers, fresh], met | fresh))
        searches = longer
    return None


def _traced(
    grid: Grid, strong: dict[int, dict[int, Unit | None]], layers: list[int], path: list[int]
) -> list[int]:
    for layer in reversed(layers[:-1]):
        steps = ((true, false) for false in members(layer) for true in strong[false])
        path += next(step for step in steps if grid.topology.enemies(step[0]) >> path[-1] & 1)
    return path[::-1]


def _worded(
    grid: Grid, strong: dict[int, dict[int, Unit | None]], path: list[int], live: int, score: float
) -> Deduction:
    width, enemies = grid.topology.width, grid.topology.enemies
    remove: dict[int, int] = {}
    for cell, code in (
        divmod(victim, width) for victim in members(enemies(path[0]) & enemies(path[-1]) & live)
    ):
        remove[cell] = remove.get(cell, 0) | 1 << code
    units = [strong[false][true] for false, true in zip(path[::2], path[1::2], strict=True)]

    def claim(candidate: int, verb: str = "is") -> str:
        cell, code = divmod(candidate, width)
        return f"{grid.name(cell)} {verb} {grid.symbol(cell, code)}"

    def message() -> str:
        links = []
        for at, unit in enumerate(units):
            why = f"its only other place in {the(unit.rule)}" if unit else "its only other candidate"
            links.append(
                f"{'So' if at else 'Suppose'} {claim(path[2 * at], 'is not')}. Then "
                f"{claim(path[2 * at + 1])} ({why})."
            )
        return (
            f"{' '.join(links)} So {claim(path[0])} or {claim(path[-1])}. Either way, {grid.outcome(remove)}."
        )

    return Deduction(
        score, [each // width for each in path], [unit.rule for unit in units if unit], message, remove
    )
