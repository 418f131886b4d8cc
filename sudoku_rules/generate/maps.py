"""Cuts a board into groups that are each in one piece: small tiles, a few rooms, or a jigsaw's regions."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..deadline import Deadline
from ..grid.geometry import Cell, Geometry, Group, squarest

# A jigsaw starts as boxes, and this many swaps are tried for each cell.
_SWAPS_PER_CELL = 6
# A swap that makes the borders longer is kept with this chance for each further edge, so regions stay stout.
_CHANCE_OF_A_LONGER_BORDER = 0.55


def tiles_of(
    geometry: Geometry,
    cells: Iterable[Cell],
    sizes: Sequence[int],
    rng: random.Random,
    may_be_a_tile: Callable[[Group], bool] = bool,
) -> Iterator[Group]:
    """Yield tiles that cover some cells, each grown towards one of the sizes. A hemmed-in cell is alone."""
    free = dict.fromkeys(cells)  # an ordered set, so that a seed always gives the same tiles

    def free_neighbours(cell: Cell) -> list[Cell]:
        return [neighbour for neighbour in geometry.neighbours(cell) if neighbour in free]

    # The cell with fewest ways out goes first, so that few are left alone. The fraction breaks ties.
    ways_out = {cell: len(free_neighbours(cell)) + rng.random() for cell in free}
    while free:
        tile: Group = ()
        size = rng.choice(sizes)
        added: Cell | None = min(free, key=ways_out.__getitem__)
        while added:
            tile = tuple(sorted((*tile, added)))
            del free[added]
            for neighbour in free_neighbours(added):
                ways_out[neighbour] -= 1
            touching = [neighbour for cell in tile for neighbour in free_neighbours(cell)]
            rng.shuffle(touching)
            # A tile that is large enough still takes a cell that would be left alone, if it has room.
            if len(tile) >= size:
                touching = [cell for cell in touching if ways_out[cell] < 1 and len(tile) < max(sizes)]
            added = next((cell for cell in touching if may_be_a_tile(tuple(sorted((*tile, cell))))), None)
        yield tile


def rooms(geometry: Geometry, count: int, rng: random.Random) -> list[Group]:
    """Return about that many rooms of any sizes, grown from random cells. An island gets one of its own."""
    room_of: dict[Cell, int] = {}
    seeds = rng.sample(geometry.cells, len(geometry.cells))
    frontier = [(cell, number) for number, cell in enumerate(seeds[:count])]
    room_of |= frontier
    while len(room_of) < len(seeds):
        if not frontier:
            island = next(cell for cell in seeds if cell not in room_of)
            room_of[island] = max(room_of.values()) + 1
            frontier.append((island, room_of[island]))
        cell, number = frontier.pop(rng.randrange(len(frontier)))
        if free := [neighbour for neighbour in geometry.neighbours(cell) if neighbour not in room_of]:
            added = rng.choice(free)
            room_of[added] = number
            frontier += [(cell, number), (added, number)]
    return _groups(room_of)


def with_a_cell_moved(
    geometry: Geometry, groups: Sequence[Group], cell: Cell, rng: random.Random
) -> list[Group]:
    """Return some groups with a cell moved to one beside it, if its own stays in one piece without it."""
    group_of = _numbered(groups)
    rest = tuple(other for other in groups[group_of[cell]] if other != cell)
    strangers = [
        neighbour for neighbour in geometry.neighbours(cell) if group_of[neighbour] != group_of[cell]
    ]
    if rest and strangers and not geometry.cut_off(rest):
        group_of[cell] = group_of[rng.choice(strangers)]
    return _groups(group_of)


def jigsaw(geometry: Geometry, size: int, rng: random.Random, deadline: Deadline) -> list[Group] | None:
    """Return regions of one size, none of them a rectangle if it can be helped, or None if none fit."""
    height, width = squarest(size)
    grid_height, grid_width = geometry.size
    if grid_height % height or grid_width % width:
        return None
    boxes = list(dict.fromkeys(box for boxes in geometry.tiles((height, width)) for box in boxes if box))
    if {len(box) for box in boxes} != {size} or not geometry.are_rooms(boxes):
        return None

    regions = _Regions(geometry, boxes)
    for _ in range(_SWAPS_PER_CELL * len(geometry.cells)):
        deadline.check()
        regions.try_to_swap(rng.choice(geometry.cells), rng)
    for _ in range(_SWAPS_PER_CELL * len(geometry.cells)):
        deadline.check()
        rectangles = list(filter(_is_a_rectangle, regions.groups))
        if not rectangles:
            break
        regions.try_to_swap(rng.choice(rng.choice(rectangles)), rng)
    return sorted(regions.groups)


class _Regions:
    """Groups that keep their sizes as they trade cells."""

    def __init__(self, geometry: Geometry, groups: Sequence[Group]) -> None:
        self.groups = list(groups)
        self._geometry = geometry
        self._neighbours = {cell: geometry.neighbours(cell) for cell in geometry.cells}
        self._group_of = _numbered(groups)

    def try_to_swap(self, cell: Cell, rng: random.Random) -> None:
        """Give a cell to a group beside it and take one back, unless that would split either."""
        group_of = self._group_of
        giver = group_of[cell]
        takers = [group_of[neighbour] for neighbour in self._neighbours[cell] if group_of[neighbour] != giver]
        if not takers:
            return
        taker = rng.choice(takers)
        returned = rng.choice([other for other in self.groups[taker] if self._edges_with(other, giver)])
        borders_before = self._border_edges(cell) + self._border_edges(returned)
        group_of[cell], group_of[returned] = taker, giver
        growth = self._border_edges(cell) + self._border_edges(returned) - borders_before
        new_giver = tuple(sorted({*self.groups[giver], returned} - {cell}))
        new_taker = tuple(sorted({*self.groups[taker], cell} - {returned}))
        is_stout = rng.random() < _CHANCE_OF_A_LONGER_BORDER**growth
        if is_stout and not self._geometry.cut_off(new_giver) and not self._geometry.cut_off(new_taker):
            self.groups[giver] = new_giver
            self.groups[taker] = new_taker
        else:
            group_of[cell], group_of[returned] = giver, taker

    def _edges_with(self, cell: Cell, group: int) -> int:
        return [self._group_of[neighbour] for neighbour in self._neighbours[cell]].count(group)

    def _border_edges(self, cell: Cell) -> int:
        return len(self._neighbours[cell]) - self._edges_with(cell, self._group_of[cell])


def _is_a_rectangle(group: Group) -> bool:
    return len({cell.row for cell in group}) * len({cell.column for cell in group}) == len(group)


def _numbered(groups: Sequence[Group]) -> dict[Cell, int]:
    return {cell: number for number, group in enumerate(groups) for cell in group}


def _groups(number_of: dict[Cell, int]) -> list[Group]:
    """Return the cells that have each number, all in reading order."""
    cells_of: dict[int, list[Cell]] = {}
    for cell in sorted(number_of):
        cells_of.setdefault(number_of[cell], []).append(cell)
    return [tuple(cells) for cells in cells_of.values()]
