"""Makes killers: cages are laid over a solution, and then the givens that they make spare are taken away."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from .. import sources
from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import OutOfTime, SudokuRulesError
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell, Geometry, Group, spell_cells
from ..referee import Referee, open_referee
from .puzzles import MOST_ATTEMPTS, Generator, Wishes, out_of_time

# How many killers are made, in the hope of one with no givens.
_MOST_KILLERS = 10
# How many cells are added to a cage's first. Each entry is as likely as any other.
_CELLS_ADDED = (1, 1, 2, 2, 3)


class _Killer(NamedTuple):
    """A finished killer, with the measure by which the best is chosen."""

    data: dict[str, Any]  # of its rule file
    given_count: int


def new_killer(referee: Referee, seed: int | None, wishes: Wishes, deadline: Deadline) -> dict[str, Any]:
    """Return the data of a rule file: of the killers that were found in time, the one with fewest givens."""
    # A killer of some difficulty is slow to find, and may need its givens.
    takes_the_first = bool(wishes.level or wishes.needs)
    killers: list[_Killer] = []
    try:
        for killer in _killers(referee, random.Random(seed), wishes, deadline):
            killers.append(killer)
            if takes_the_first or killer.given_count == 0 or len(killers) == _MOST_KILLERS:
                break
    except OutOfTime:
        if not killers:
            raise out_of_time(f"{wishes} with cages", deadline) from None
    if not killers:
        raise SudokuRulesError(f"{MOST_ATTEMPTS:,} attempts gave no {wishes} with cages")
    return min(killers, key=lambda killer: killer.given_count).data


def _killers(referee: Referee, rng: random.Random, wishes: Wishes, deadline: Deadline) -> Iterator[_Killer]:
    """Yield each killer that meets the wishes."""
    for _ in range(MOST_ATTEMPTS):
        solution = Generator(referee.teacher, rng, wishes, deadline).solution()
        data = _with_cages(referee, solution, rng)
        with loading_within(deadline):
            source = partial(sources.from_mapping, data)
            caged = open_referee(source, Purpose.AS_WRITTEN, functions=referee.functions)
        puzzle = Generator(caged.teacher, rng, wishes, deadline).puzzle_for(solution)
        if puzzle is None:
            continue
        given_count = len(puzzle) - puzzle.count(BLANK)
        if given_count:
            data["givens"] = f"{caged.board(puzzle)}\n"
        data["solution"] = f"{caged.board(solution)}\n"
        name = referee.rulebook.spec.get("name") or "Puzzle"
        data["name"] = f"{name}, with cages"
        yield _Killer(data, given_count)


def _with_cages(referee: Referee, solution: bytes, rng: random.Random) -> dict[str, Any]:
    """Return the data of the referee's rule file, with random cages that the solution meets."""
    model = referee.model
    value_at = {}
    for cell in model.geometry.cells:
        code = solution[model.slots.at(cell)]
        value_at[cell] = model.alphabet.values[code]
    data = referee.rulebook.spec.to_dict()
    for cage in _random_cages(model.geometry, value_at, rng):
        total = sum(value_at[cell] for cell in cage)
        data["constraints"].append({"cage": {"cells": spell_cells(cage), "sum": total}})
    return data


def _random_cages(geometry: Geometry, value_at: dict[Cell, int], rng: random.Random) -> list[Group]:
    """Return cages of two to four cells, with no repeats, that cover the board. A hemmed-in cell is alone."""
    free = dict.fromkeys(geometry.cells)  # an ordered set, so that a seed always gives the same cages

    def free_neighbours(cell: Cell) -> list[Cell]:
        return [neighbour for neighbour in geometry.neighbours(cell) if neighbour in free]

    cages = []
    while free:
        # The cell with fewest ways out goes first, so that few are left alone. The fraction breaks ties.
        first = min(free, key=lambda cell: len(free_neighbours(cell)) + rng.random())
        cage = [first]
        del free[first]
        for _ in range(rng.choice(_CELLS_ADDED)):
            used = {value_at[cell] for cell in cage}
            touching = [neighbour for cell in cage for neighbour in free_neighbours(cell)]
            joinable = [cell for cell in touching if value_at[cell] not in used]
            if joinable:
                added = rng.choice(joinable)
                cage.append(added)
                del free[added]
        cages.append(tuple(sorted(cage)))
    return sorted(cages)
