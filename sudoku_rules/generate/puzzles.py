"""Makes puzzles: picks a solution, lays clues that are true of it, and takes away what is spare."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .. import advice
from ..deadline import Deadline, loading_within
from ..errors import OutOfTime, RulesetError, SudokuRulesError, counted, listed
from ..extending import compiled
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell, Group
from ..referee import Referee
from .givens import Givens, given_count
from .grounds import Ground, Grounds
from .laying import Laid, Setter
from .maps import with_a_cell_moved
from .sorts import Lie, cannot_make
from .wishes import Wishes
from .writing import keys_of

MOST_ATTEMPTS = 2_000
# After this many solutions on which some sort of clue found no place, it is taken to have none.
_MOST_BARE_SOLUTIONS = 30
# The clues are changed to spare a given, until this many changes in a row have spared none.
_PATIENCE_WITH_CLUES = 12
_PATIENCE_WITH_ROOMS = 150
# Each change compiles the rules again. So on larger boards than these, no clue is moved, or even taken away.
_MOST_SLOTS_REWORKED = 100
_MOST_SLOTS_THINNED = 400
# In bits. With more, a proof can take seconds, and no player would finish.
_FIRST_GUESSWORK = 13
# A killer that needs no more givens than this is tried again, and the best of so many is kept.
_FEW_GIVENS = 3
_MOST_DRAFTS = 10


class Made(NamedTuple):
    """A new puzzle."""

    referee: Referee  # of the rules with its clues
    keys: dict[str, Any]  # which add those clues to the rules that it was made for
    puzzle: bytes
    solution: bytes


class _Draft(NamedTuple):
    """A puzzle that has one solution, and may not yet meet the wishes."""

    maps: dict[str, list[Group]]
    clues: list[Laid]
    givens: Givens  # with the referee of those
    puzzle: bytes


def out_of_time(wanted: str, deadline: Deadline) -> OutOfTime:
    """Return the error for a search that was cut short, which says nothing about the rules."""
    cause = f"time ran out: no {wanted} was found in {deadline.timeout:g} s"
    return OutOfTime(f"{cause}; allow more with {advice.setting('timeout')}")


class Generator:
    """Makes puzzles for some rules that meet some wishes."""

    def __init__(self, base: Referee, wishes: Wishes, rng: random.Random) -> None:
        """Raise an error if the wishes cannot be met, as far as that is plain."""
        wishes.check()
        self.base = base
        self.wishes = wishes
        self.rng = rng
        self.deadline = Deadline(None)
        self._grounds = Grounds(base, wishes.using)
        self._has_clues = bool(wishes.using or base.missing_clues)
        if self._has_clues:
            # Otherwise the killer and the thermo puzzle of one seed would have the same solution.
            self.rng = random.Random(f"{rng.random()} {wishes} {list(base.missing_clues)}")
        slot_count = base.rulebook.model.slot_count
        self._reworks_clues = self._has_clues and slot_count <= _MOST_SLOTS_REWORKED
        self._thins_clues = self._has_clues and slot_count <= _MOST_SLOTS_THINNED
        self._most_guesswork = _FIRST_GUESSWORK
        self._require_room_for_givens()

    def puzzle(self, deadline: Deadline) -> Made:
        """Return a puzzle with one solution that meets the wishes, trying one solution after another.

        If it all but does without givens, a few more are tried for one that does, while there is time.
        """
        self.deadline = deadline
        drafts: list[_Draft] = []
        try:
            with loading_within(deadline):
                for draft in self._drafts():
                    drafts.append(draft)
                    if len(drafts) == _MOST_DRAFTS or not self._would_better_have_no_givens(draft):
                        break
        except OutOfTime:
            if not drafts:
                raise out_of_time(str(self.wishes), deadline) from None
        if not drafts:
            raise SudokuRulesError(
                f"{MOST_ATTEMPTS:,} attempts gave no {self.wishes}; these rules may have none"
            )
        best = min(drafts, key=lambda draft: given_count(draft.puzzle))
        return Made(best.givens.referee, self._keys(best.maps, best.clues), best.puzzle, best.givens.solution)

    def _would_better_have_no_givens(self, draft: _Draft) -> bool:
        """Return whether a draft has a few givens, in a genre that is expected to have none."""
        wishes = self.wishes
        if wishes.level or wishes.needs or wishes.givens is not None or not self._reworks_clues:
            return False
        added_count = given_count(draft.puzzle) - given_count(self.base.rulebook.model.start)
        stands_alone = self._stand_alone(draft.clues) if draft.clues else self._grounds.has_loose_rooms
        return stands_alone and 0 < added_count <= _FEW_GIVENS

    def _stand_alone(self, clues: Sequence[Laid]) -> bool:
        """Return whether clues are the whole puzzle, as a killer's or a nonogram's are, and so all stay."""
        has_no_rules = not self.base.rulebook.model.checks
        return has_no_rules or all(clue.sort.lie is Lie.CAGE for clue in clues)

    def _require_room_for_givens(self) -> None:
        wanted = self.wishes.givens
        start = self.base.rulebook.model.start
        if wanted is not None and wanted < given_count(start):
            raise SudokuRulesError(f"these rules have {counted(given_count(start), 'given')} of their own")
        if wanted is not None and wanted >= len(start) and not self._has_clues:
            raise SudokuRulesError(f"{counted(wanted, 'given')} would leave nothing to solve")

    def _drafts(self) -> Iterator[_Draft]:
        """Yield each puzzle that meets the wishes."""
        self._most_guesswork = _FIRST_GUESSWORK
        bare_count = 0
        for _ in range(MOST_ATTEMPTS):
            ground = self._grounds.new(self.rng, self.deadline)
            setter = Setter(
                ground.sorts, ground.truth, ground.spots, ground.solution, self.rng, self.deadline
            )
            clues = setter.added_to([])
            if unused := [sort for sort in ground.sorts if all(clue.sort is not sort for clue in clues)]:
                bare_count += 1
                if bare_count == _MOST_BARE_SOLUTIONS:
                    cause = ground.truth.complaints.get(unused[0], "none was free, true and of use")
                    raise cannot_make(unused[0].name, f"it found no place in {bare_count} solutions; {cause}")
                continue
            bare_count = 0
            if draft := self._finished(ground, setter, clues):
                yield draft
            else:
                self._most_guesswork += 1  # the wishes may be for just such a puzzle as is slow to prove

    def _finished(self, ground: Ground, setter: Setter, clues: list[Laid]) -> _Draft | None:
        """Return a puzzle with that solution, or None if it turns out not to meet the wishes."""
        wanted = self.wishes.givens
        givens = self._first_givens(ground, clues)
        draft = _Draft(ground.maps, clues, givens, givens.thinned(ground.solution, fewest=wanted or 0))
        if BLANK not in draft.puzzle and BLANK in self.base.rulebook.model.start and not self._has_clues:
            raise self._nothing_to_solve()

        if self._reworks_clues:
            draft = self._with_fewer_givens(draft, setter)
        draft = draft._replace(puzzle=draft.givens.eased(draft.puzzle))
        if wanted is not None and given_count(draft.puzzle) > wanted:
            return None
        if self._thins_clues:
            draft = self._without_spare_givens(self._without_spare_clues(draft))
        leaves_nothing = self._has_clues and BLANK not in draft.puzzle
        return draft if not leaves_nothing and draft.givens.is_hard_enough(draft.puzzle) else None

    def _first_givens(self, ground: Ground, clues: Sequence[Laid]) -> Givens:
        """Compile the clues together. Raise an error if, as they are written, they no longer hold."""
        failure = "the clues of these rules cannot be generated"
        try:
            givens = self._givens(ground.maps, clues, ground.solution)
        except RulesetError as error:
            cause = f"what they need cannot be written down ({error.mistakes[0].message})"
            raise SudokuRulesError(f"{failure}: {cause}") from None
        if givens.referee.engine.broken(ground.solution):
            raise SudokuRulesError(f"{failure}: each is true alone, but not beside the others")
        return givens

    def _nothing_to_solve(self) -> SudokuRulesError:
        cause = "under these rules every cell would have to be given"
        defined = list(self.base.rulebook.spec.define)
        example = f", such as {listed(defined, 'or')}," if defined else ""
        return SudokuRulesError(f"{cause}; name a kind of clue{example} with {advice.setting('using')}")

    def _keys(self, maps: dict[str, list[Group]], clues: Sequence[Laid]) -> dict[str, Any]:
        return keys_of(self.base.rulebook.model.geometry, maps, clues)

    def _givens(self, maps: dict[str, list[Group]], clues: Sequence[Laid], solution: bytes) -> Givens:
        referee = compiled(self.base, self._keys(maps, clues)) if self._has_clues else self.base
        most_guesswork = self._most_guesswork if clues and self._thins_clues else None
        return Givens(referee, solution, self.wishes, self.rng, self.deadline, most_guesswork)

    # Sparing givens

    def _with_fewer_givens(self, draft: _Draft, setter: Setter) -> _Draft:
        """Change the clues round one given after another, and keep each change that needs no more givens."""
        start = self.base.rulebook.model.start
        target = max(self.wishes.givens or 0, given_count(start))
        if not draft.clues and not self._grounds.has_loose_rooms:
            return draft
        patience = _PATIENCE_WITH_CLUES if draft.clues else _PATIENCE_WITH_ROOMS
        failure_count = 0
        while given_count(draft.puzzle) > target and failure_count < patience:
            slots = [slot for slot, code in enumerate(draft.puzzle) if code != start[slot]]
            cell = draft.givens.referee.rulebook.model.slots.cell[self.rng.choice(slots)]
            changed = (
                self._with_new_clues(draft, cell, setter) if draft.clues else self._with_new_wall(draft, cell)
            )
            failure_count += 1
            if changed and given_count(changed.puzzle) <= given_count(draft.puzzle):
                if given_count(changed.puzzle) < given_count(draft.puzzle):
                    failure_count = 0
                draft = changed
        return draft

    def _with_new_clues(self, draft: _Draft, cell: Cell, setter: Setter) -> _Draft | None:
        """Return a draft in which the lines and cages at or beside a cell are laid anew."""
        geometry = self.base.rulebook.model.geometry
        near = {cell, self.rng.choice(geometry.around(cell) or [cell])}
        dropped = [
            clue
            for clue in draft.clues
            if clue.sort.lie in (Lie.LINE, Lie.CAGE) and not near.isdisjoint(clue.cells)
        ]
        kept = [clue for clue in draft.clues if clue not in dropped]
        freed = sorted({cell, *geometry.around(cell), *(each for clue in dropped for each in clue.cells)})
        clues = kept + setter.added_to(kept, near=freed)
        keeps_every_sort = {clue.sort for clue in clues} == {clue.sort for clue in draft.clues}
        if set(clues) == set(draft.clues) or not keeps_every_sort:
            return None
        return self._changed(draft, draft.maps, clues, [each for clue in dropped for each in clue.cells])

    def _with_new_wall(self, draft: _Draft, cell: Cell) -> _Draft | None:
        """Return a draft in which a cell in line with this one has moved to the room beside it."""
        geometry = self.base.rulebook.model.geometry
        name = self.rng.choice(list(draft.maps))
        moved = self.rng.choice([cell, *geometry.sight(cell), *geometry.around(cell)])
        groups = with_a_cell_moved(geometry, draft.maps[name], moved, self.rng)
        if groups == draft.maps[name]:
            return None
        return self._changed(draft, draft.maps | {name: groups}, draft.clues, geometry.cells)

    def _changed(
        self, draft: _Draft, maps: dict[str, list[Group]], clues: list[Laid], loosened: Iterable[Cell]
    ) -> _Draft | None:
        """Return a draft with other clues, and the givens that they need, perhaps in the loosened cells."""
        solution = draft.givens.solution
        givens = self._givens(maps, clues, solution)
        if givens.referee.engine.broken(solution):
            return None
        fewest = self.wishes.givens or 0
        for puzzle in (draft.puzzle, givens.filled(draft.puzzle, loosened)):
            if givens.is_quick_to_prove(puzzle) and givens.is_unique(puzzle):
                return _Draft(maps, clues, givens, givens.thinned(puzzle, fewest))
        return None

    # Taking away what is spare

    def _without_spare_clues(self, draft: _Draft) -> _Draft:
        """Take away each clue that can go, but for the last of its sort."""
        shuffled = self.rng.sample(draft.clues, len(draft.clues))
        if self._stand_alone(draft.clues):
            shuffled = [clue for clue in shuffled if clue.is_second_choice]
        for spare in sorted(shuffled, key=Laid.worth):
            clues = [clue for clue in draft.clues if clue is not spare]
            if all(clue.sort is not spare.sort for clue in clues):
                continue
            givens = self._givens(draft.maps, clues, draft.givens.solution)
            # A rule such as `negative` may hold only beside the clue.
            if givens.referee.engine.broken(givens.solution) or not givens.is_quick_to_prove(draft.puzzle):
                continue
            if givens.is_unique(draft.puzzle) and givens.is_easy_enough(draft.puzzle):
                draft = _Draft(draft.maps, clues, givens, draft.puzzle)
        return draft

    def _without_spare_givens(self, draft: _Draft) -> _Draft:
        """Take away the givens that were left only because the wishes allow so many, unless it needs them."""
        if not self.wishes.givens:
            return draft
        thinner = draft.givens.thinned(draft.puzzle)
        return draft._replace(puzzle=thinner) if draft.givens.is_easy_enough(thinner) else draft
