"""The places at which a clue may lie, for the sorts that have only some; and what a clue takes up there."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..grid.geometry import Cell, Group, block, first_step
from ..lowering.builder import Builder
from ..lowering.clues import SIDES, Outside, Place
from ..lowering.context import Context
from ..lowering.over import group_from, groups_of
from ..rulefile.rulebook import Rulebook
from .sorts import Lie, Sort, lie_of


def claims_of(lie: Lie, cells: Group) -> set[Hashable]:
    """Return the parts of the picture that a clue takes up. No two clues may claim the same."""
    match lie:
        case Lie.LINE:
            # Two diagonal steps cross where they have the same middle.
            middles = {("between", a.row + b.row, a.column + b.column) for a, b in pairwise(cells)}
            return {("middle", cell) for cell in cells} | middles
        case Lie.CAGE:
            return {("rim", cell) for cell in cells}
        case Lie.EDGE | Lie.CORNER:
            first, last = min(cells), max(cells)
            return {("between", first.row + last.row, first.column + last.column)}
        case Lie.CELL | Lie.NEIGHBOURHOOD:
            return {("middle", cells[0])}
        case Lie.MARGIN | Lie.DIAGONAL:
            down, right = first_step(cells)
            return {("outside", cells[0].row - down, cells[0].column - right)}
    return {("group", cells)}


class Spot(NamedTuple):
    """Some cells that a clue could be about."""

    cells: Group
    place: Place | None = None  # where its number would be written, if that is not its first cell
    is_second_choice: bool = False  # as the bottom and the right are, for readers who start at the top left


class Spots:
    """The places of one board."""

    def __init__(self, rulebook: Rulebook, context: Context) -> None:
        model = rulebook.model
        self.geometry = model.geometry
        self._build = Builder(context, (), lambda _: [model.boxes])
        self._spots_of: dict[Sort, list[Spot]] = {}
        self.claimed_by_the_rules: set[Hashable] = set()
        for entry in rulebook.entries:
            lie = lie_of(entry.kind)
            if lie is None or entry.kind.is_everywhere():
                continue
            for rule in entry.rules:
                # One entry may mark many single cells.
                groups = [(cell,) for cell in rule.cells] if lie is Lie.CELL else [rule.cells]
                for cells in groups:
                    self.claimed_by_the_rules |= claims_of(lie, cells)

    def of(self, sort: Sort) -> list[Spot]:
        """Return every place at which a clue of a sort could lie, unless that is a line or a cage."""
        if sort not in self._spots_of:
            self._spots_of[sort] = [spot for spot in self._spots(sort) if spot.cells]
        return self._spots_of[sort]

    def _spots(self, sort: Sort) -> Iterator[Spot]:
        geometry = self.geometry
        match sort.lie:
            case Lie.EDGE:
                for pair in geometry.pairs("orthogonal"):
                    yield Spot(pair)
                    yield Spot(pair[::-1], is_second_choice=True)  # for a sign, which points
            case Lie.CORNER:
                squares = (block(row, column, (2, 2)) for row, column in geometry.cells)
                yield from (
                    Spot(square) for square in squares if all(cell in geometry.index for cell in square)
                )
            case Lie.CELL:
                yield from (Spot((cell,)) for cell in geometry.cells)
            case Lie.MARGIN:
                yield from self._margin()
            case Lie.DIAGONAL:
                yield from self._diagonals()
            case Lie.NEIGHBOURHOOD:
                yield from (Spot(group_from(self._build, sort.over[0], cell)) for cell in geometry.cells)
            case Lie.GROUP:
                yield from self._groups(sort)

    def _groups(self, sort: Sort) -> Iterator[Spot]:
        """Yield each group that has a cell to itself, since a number binds all the groups of its cell."""
        groups = list(groups_of(self._build, sort.name, None, sort.over))
        group_counts = Counter(cell for group in groups for cell in set(group))
        for group in groups:
            if unshared := [cell for cell in group if group_counts[cell] == 1]:
                yield Spot(group, unshared[0])

    def _margin(self) -> Iterator[Spot]:
        height, width = self.geometry.shape
        for side in SIDES:
            for line in range(width if side in ("top", "bottom") else height):
                place = Outside(side, line)
                yield Spot(place.cells(self.geometry), place, is_second_choice=side in ("bottom", "right"))

    def _diagonals(self) -> Iterator[Spot]:
        """Yield each diagonal of two cells or more, from its upper end and then from its lower one."""
        on_board = self.geometry.index
        for start in self.geometry.cells:
            for right in (1, -1):
                if Cell(start.row - 1, start.column - right) in on_board:
                    continue
                cells = [start]
                while (following := Cell(cells[-1].row + 1, cells[-1].column + right)) in on_board:
                    cells.append(following)
                if len(cells) > 1:
                    yield Spot(tuple(cells))
                    yield Spot(tuple(reversed(cells)), is_second_choice=True)
