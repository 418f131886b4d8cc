"""Lays clues that are true of a solution, as a setter would: apart, and with no line across another."""

import random
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..deadline import Deadline
from ..grid.geometry import Cell, Geometry, Group
from ..lowering.clues import Place
from .maps import tiles_of
from .places import Spot, Spots, claims_of
from .sorts import Lie, Numbers, Sort
from .truth import Truth

# How many cells a line or a cage is meant to have. Each entry is as likely as any other.
_LINE_LENGTHS = (4, 5, 5, 6, 6, 7)
_CAGE_SIZES = (2, 2, 3, 3, 4)
# A shorter line is laid only if its kind has no other.
_SHORTEST_LINE = 3
# Each line is the longest of this many, from different cells.
_LINES_COMPARED = 5
# A line takes a diagonal step, where it has the choice, this much less readily than a straight one.
_DIAGONAL_HANDICAP = 0.4


class Laid(NamedTuple):
    """One clue that is true of the solution."""

    sort: Sort
    cells: Group
    numbers: Numbers
    place: Place | None = None  # where its number is written, if that is not its first cell
    is_second_choice: bool = False

    def worth(self) -> tuple[bool, int]:
        """Return how sorry a setter would be to lose it. Short clues, and those in odd places, go first."""
        return not self.is_second_choice, len(self.cells)


class Setter:
    """Lays the clues of some sorts for one solution."""

    def __init__(
        self,
        sorts: Sequence[Sort],
        truth: Truth,
        spots: Spots,
        solution: bytes,
        rng: random.Random,
        deadline: Deadline,
    ) -> None:
        self._sorts = sorts
        self._truth = truth
        self._spots = spots
        self._geometry: Geometry = spots.geometry
        self._solution = solution
        self._rng = rng
        self._deadline = deadline
        self._claimed: set[Hashable] = set()

    def added_to(self, clues: Sequence[Laid], near: Iterable[Cell] | None = None) -> list[Laid]:
        """Return as many more clues as there is room for. The sorts take turns, and cages tile what is free.

        With `near`, each has one of those cells.
        """
        self._claimed = set(self._spots.claimed_by_the_rules)
        for clue in clues:
            self._claimed |= claims_of(clue.sort.lie, clue.cells)
        wanted = list(self._geometry.cells if near is None else near)
        cage_sorts = [sort for sort in self._sorts if sort.lie is Lie.CAGE]
        supplies = [self._cages(cage_sorts)] if cage_sorts else []
        for sort in self._sorts:
            if sort.lie is Lie.LINE:
                supplies.append(self._lines(sort, wanted))
            elif sort.lie is not Lie.CAGE:
                supplies.append(self._at_spots(sort, set(wanted)))

        added = []
        while supplies:
            self._deadline.check()
            supply = supplies.pop(0)
            if new_clue := next(supply, None):
                self._claimed |= claims_of(new_clue.sort.lie, new_clue.cells)
                added.append(new_clue)
                supplies.append(supply)
        return added

    def _true_clue(self, sort: Sort, cells: Group) -> Laid | None:
        numbers = self._truth.numbers(sort, cells, self._solution)
        return None if numbers is None else Laid(sort, cells, numbers)

    def _is_of_use(self, clue: Laid) -> bool:
        return self._truth.is_of_use(clue.sort, clue.cells, clue.numbers, self._solution, self._rng)

    def _is_free(self, lie: Lie, cells: Group) -> bool:
        return self._claimed.isdisjoint(claims_of(lie, cells))

    def _at_spots(self, sort: Sort, wanted: set[Cell]) -> Iterator[Laid]:
        """Yield the clues of a sort that has only some places to lie, such as dots."""
        spots: list[Spot] = [spot for spot in self._spots.of(sort) if not wanted.isdisjoint(spot.cells)]
        self._rng.shuffle(spots)
        for spot in sorted(spots, key=lambda spot: spot.is_second_choice):
            clue = self._true_clue(sort, spot.cells) if self._is_free(sort.lie, spot.cells) else None
            if clue and self._is_of_use(clue):
                yield clue._replace(place=spot.place, is_second_choice=spot.is_second_choice)

    def _cages(self, sorts: Sequence[Sort]) -> Iterator[Laid]:
        """Yield cages that tile the cells which have none. Each is of any sort that is true of it."""

        def clue_on(cells: Group) -> Laid | None:
            clues = (self._true_clue(sort, cells) for sort in self._rng.sample(sorts, len(sorts)))
            return next((clue for clue in clues if clue and self._is_of_use(clue)), None)

        def may_be_a_cage(cells: Group) -> bool:
            return any(self._true_clue(sort, cells) for sort in sorts)

        free = [cell for cell in self._geometry.cells if self._is_free(Lie.CAGE, (cell,))]
        for cells in tiles_of(self._geometry, free, _CAGE_SIZES, self._rng, may_be_a_cage):
            if clue := clue_on(cells):
                yield clue

    def _lines(self, sort: Sort, wanted: Sequence[Cell]) -> Iterator[Laid]:
        """Yield lines that start in those cells, for as long as one is found."""
        starts = self._rng.sample(wanted, len(wanted))
        has_yielded = False
        short_lines = []
        lines: list[Laid] = []
        while starts or lines:
            lines = [line for line in lines if self._is_free(Lie.LINE, line.cells)]
            while starts and len(lines) < _LINES_COMPARED:
                line = self._line_from(sort, starts.pop())
                if line and len(line.cells) >= _SHORTEST_LINE:
                    lines.append(line)
                elif line:
                    short_lines.append(line)
            if lines:
                longest = max(lines, key=lambda line: len(line.cells))
                lines.remove(longest)
                has_yielded = True
                yield longest
        if not has_yielded and len(wanted) == len(self._geometry.cells):
            yield from (line for line in short_lines if self._is_free(Lie.LINE, line.cells))

    def _line_from(self, sort: Sort, start: Cell) -> Laid | None:
        """Walk from a cell, where it can by steps that keep a clue true, and return the longest such clue."""
        if not self._is_free(Lie.LINE, (start,)):
            return None
        path: Group = (start,)
        true_clues = []
        for _ in range(self._rng.choice(_LINE_LENGTHS) - 1):
            longer_paths = [(*path, cell) for cell in self._next_cells(path)]
            if not longer_paths:
                break
            clue = next(filter(None, (self._true_clue(sort, longer) for longer in longer_paths)), None)
            # A line that is false may yet come true, as an arrow does when it is long enough.
            path = clue.cells if clue else longer_paths[0]
            if clue:
                true_clues.append(clue)
        return next(filter(self._is_of_use, reversed(true_clues)), None)

    def _next_cells(self, path: Group) -> list[Cell]:
        """Return the cells that a line may go on to, in the order in which to try them."""
        last = path[-1]
        own_claims = claims_of(Lie.LINE, path)
        choices = []
        for cell in self._geometry.around(last):
            step_claims = claims_of(Lie.LINE, (last, cell)) - {("middle", last)}
            if step_claims & own_claims or step_claims & self._claimed or _turns_back(path, cell):
                continue
            is_diagonal = cell.row != last.row and cell.column != last.column
            choices.append((self._rng.random() + (_DIAGONAL_HANDICAP if is_diagonal else 0), cell))
        return [cell for _, cell in sorted(choices)]


def _turns_back(path: Group, cell: Cell) -> bool:
    """Return whether a step to a cell would turn a line by more than a right angle."""
    if len(path) < 2:
        return False
    before, last = path[-2:]
    along_rows = (last.row - before.row) * (cell.row - last.row)
    along_columns = (last.column - before.column) * (cell.column - last.column)
    return along_rows + along_columns < 0
