"""What a puzzle is built on: any maps that its rules lack and that have no numbers, and a solution."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ..deadline import Deadline
from ..engine.repair import work_of_a_look_at_all
from ..errors import RulesetError, SudokuRulesError
from ..extending import compiled
from ..grid.geometry import Group
from ..lowering.budget import Budget
from ..referee import Referee
from ..rulefile.spreading import ClueUse
from ..solver import Solver
from .maps import jigsaw, rooms, tiles_of
from .places import Spots
from .solutions import by_local_search, random_solution
from .sorts import Sort, bare_maps, cannot_make, declared_sorts, sort_of_kind
from .truth import Truth
from .writing import keys_of

# After this many maps that allow no solution, the rules are taken to allow none that can be drawn at random.
_MOST_MAPS = 2_000
# A jigsaw may have no solution, which is slow to prove. Local search gets this many looks at each candidate.
_LOOKS_AT_A_JIGSAW = 750
# Rooms that say how many symbols there are have mostly this many cells.
_SIZE_OF_SMALL_ROOMS = 5


class Ground(NamedTuple):
    """A solution, with all that is needed to lay clues on it."""

    maps: dict[str, list[Group]]
    solution: bytes
    sorts: Sequence[Sort]
    truth: Truth
    spots: Spots


class _Setting(NamedTuple):
    """Some rules that lack no bare map."""

    solver: Solver  # of the rules that wait for nothing
    sorts: Sequence[Sort]
    truth: Truth
    spots: Spots


class Grounds:
    """Makes new grounds for some rules."""

    def __init__(self, base: Referee, using: Sequence[str]) -> None:
        """Raise an error if some sort of clue cannot be made."""
        self._base = base
        self._using = list(dict.fromkeys(using))
        self._bare_maps = bare_maps(base)
        self._setting = self._setting_of(base)
        are_sized = [self._is_a_jigsaw(name) or self._has_small_rooms(name) for name in self._bare_maps]
        # Whether there are maps whose walls may be moved, as the sizes of their rooms do not matter.
        self.has_loose_rooms = bool(are_sized) and not any(are_sized)

    def new(self, rng: random.Random, deadline: Deadline) -> Ground:
        """Return random maps, and a random solution under them."""
        if not self._bare_maps:
            solution = random_solution(self._setting.solver, rng, deadline)
            if solution is None:
                when = " before any clue is laid" if self._using else ""
                raise SudokuRulesError(f"these rules have no solution{when}")
            return Ground({}, solution, *self._setting[1:])

        geometry = self._base.rulebook.model.geometry
        has_jigsaw = any(map(self._is_a_jigsaw, self._bare_maps))
        cause = "none allowed a solution"
        for _ in range(_MOST_MAPS):
            maps = {name: self._new_map(name, rng, deadline) for name in self._bare_maps}
            try:
                referee = compiled(self._base, keys_of(geometry, maps, ()))
            except RulesetError as error:
                cause = error.mistakes[0].message
                continue
            setting = self._setting_of(referee)
            if has_jigsaw and not setting.solver.has_predicates:
                work = _LOOKS_AT_A_JIGSAW * work_of_a_look_at_all(referee.rulebook.model)
                solution = by_local_search(setting.solver, rng, work, deadline)
            else:
                solution = random_solution(setting.solver, rng, deadline)
            if solution:
                return Ground(maps, solution, *setting[1:])
        raise cannot_make(next(iter(self._bare_maps)), f"{_MOST_MAPS:,} maps were drawn, but {cause}")

    def _setting_of(self, referee: Referee) -> _Setting:
        context = referee.stencils.new_context(Budget())
        context.clues = referee.rulebook.clues
        sorts = [
            *declared_sorts(referee),
            *(sort_of_kind(referee, keyword, context) for keyword in self._using),
        ]
        return _Setting(
            referee.solver_so_far, sorts, Truth(referee, context), Spots(referee.rulebook, context)
        )

    def _is_a_jigsaw(self, name: str) -> bool:
        """Return whether a map's groups are units, on a board whose rows hold every symbol."""
        model = self._base.rulebook.model
        has_full_units = any(
            len(rule.cells) == len(model.alphabet) for rule in model.rules if rule.kind == "rows"
        )
        return has_full_units and self._makes_units(self._bare_maps[name])

    def _has_small_rooms(self, name: str) -> bool:
        """Return whether a map's groups can have no more cells than there are symbols."""
        return name in self._base.rulebook.spec.clues_in_settings() or self._makes_units(
            self._bare_maps[name]
        )

    @staticmethod
    def _makes_units(uses: Sequence[ClueUse]) -> bool:
        return any(use.is_a_map_of_units for use in uses)

    def _new_map(self, name: str, rng: random.Random, deadline: Deadline) -> list[Group]:
        model = self._base.rulebook.model
        geometry = model.geometry
        if self._is_a_jigsaw(name):
            regions = jigsaw(geometry, len(model.alphabet), rng, deadline)
            if regions is None:
                raise cannot_make(
                    name, f"this board is not easily cut into regions of {len(model.alphabet)} cells"
                )
            return regions
        if self._has_small_rooms(name):
            size = min(_SIZE_OF_SMALL_ROOMS, len(model.alphabet))
            return sorted(tiles_of(geometry, geometry.cells, [size], rng))
        height, _ = geometry.shape
        return rooms(geometry, height, rng)
