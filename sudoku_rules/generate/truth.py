"""Finds the numbers with which a clue is true of a solution, by compiling it and asking its checks."""

import random
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice, product
from math import prod

from ..checks import Check, Predicate
from ..checks.diagrams import Alphabets, Diagram, Machine
from ..errors import OutOfTime
from ..grid.geometry import Group
from ..lowering.budget import Budget
from ..lowering.builder import Builder
from ..lowering.context import Context
from ..lowering.kept import Kept
from ..referee import Referee
from .sorts import Numbers, Sort

# Besides the usual measures of its values, a key is tried with the whole numbers below this.
_MOST_COUNTED = 250
# A kind with several keys has too many ways to give them. This many are tried.
_MOST_TRIES = 500
# A clue says nothing if it holds for this many random ways to fill its cells.
_RANDOM_FILLINGS = 30


class _NoTables(Budget):
    """Affords no automaton, so that a rule is only asked about one filling, which is much quicker."""

    def diagram(self, machine: Machine, alphabets: Alphabets, width: int) -> Diagram | None:
        return None


class Truth:
    """Says which clues are true under some rules. What it compiles serves for every solution."""

    def __init__(self, referee: Referee, context: Context) -> None:
        self.complaints: dict[Sort, str] = {}  # the latest reason why a clue of each sort did not compile
        self._model = referee.rulebook.model
        self._context = context
        self._kept = Kept()
        self._checks_of: dict[Hashable, Sequence[Check] | None] = {}

    def numbers(self, sort: Sort, cells: Group, solution: bytes) -> Numbers | None:
        """Return the likeliest numbers with which a clue on some cells is true, or None if none are."""
        stand_ins, board = self._moved(sort, cells, solution)
        for numbers in self._proposals(sort, cells, solution):
            checks = self._checks(sort, stand_ins, numbers, is_quick=True)
            if checks is not None and all(check.holds(board) for check in checks):
                return numbers
        return None

    def is_of_use(
        self, sort: Sort, cells: Group, numbers: Numbers, solution: bytes, rng: random.Random
    ) -> bool:
        """Return whether the solver can narrow by a true clue, which says more than the units do."""
        stand_ins, _ = self._moved(sort, cells, solution)
        checks = self._checks(sort, stand_ins, numbers, is_quick=False)
        if checks is None:
            return False
        if any(isinstance(check, Predicate) for check in checks):
            self.complaints[sort] = f"on {len(cells)} cells it has too many states for the solver"
            return False
        for _ in range(_RANDOM_FILLINGS):
            _, board = self._moved(sort, cells, self._scrambled(cells, solution, rng))
            if not all(check.holds(board) for check in checks):
                return True
        return False

    def _moved(self, sort: Sort, cells: Group, board: bytes) -> tuple[Group, bytes]:
        """Return the cells to compile a clue on, and a board that has there what this one has in its cells.

        All the clues of one length then share their checks, if their sort is the same anywhere.
        """
        if not sort.is_the_same_anywhere or len(cells) > len(self._model.geometry.cells):
            return cells, board
        stand_ins = self._model.geometry.cells[: len(cells)]
        slots = self._model.slots
        moved = bytearray(board)
        for target, source in zip(
            slots.of_cells(stand_ins, slots.layers), slots.of_cells(cells, slots.layers), strict=True
        ):
            moved[target] = board[source]
        return stand_ins, bytes(moved)

    def _scrambled(self, cells: Group, solution: bytes, rng: random.Random) -> bytes:
        """Return a board with random symbols in some cells, of which those that see each other differ."""
        model = self._model
        board = bytearray(solution)
        done: list[int] = []
        for slot in model.slots.of_cells(cells, model.slots.layers):
            taken = {board[other] for other in done if model.peers[slot] >> other & 1}
            free = [code for code in range(model.slots.width[slot]) if code not in taken]
            board[slot] = rng.choice(free or [solution[slot]])
            done.append(slot)
        return bytes(board)

    def _proposals(self, sort: Sort, cells: Group, solution: bytes) -> Iterator[Numbers]:
        """Yield numbers for a clue's keys, the likeliest first."""
        if not sort.open_keys:
            yield ()
            return
        layer = list(self._context.alphabets).index(sort.layer)
        alphabet = self._model.alphabets[layer]
        codes = [solution[slot] for slot in self._model.slots.of_cells(cells, [layer])]
        usual = sort.kind_class.usual_numbers([alphabet.symbols[code] for code in sorted(codes)])
        values = [alphabet.values[code] for code in codes]
        guesses = usual or _guesses(values, lowest=min(alphabet.values), highest=max(alphabet.values))
        yield from islice(product(guesses, repeat=len(sort.open_keys)), _MOST_TRIES)

    def _checks(
        self, sort: Sort, cells: Group, numbers: Numbers, *, is_quick: bool
    ) -> Sequence[Check] | None:
        """Return the checks of a clue, or None if it would be a mistake or a doubt."""
        key = sort, cells, numbers, is_quick
        if key not in self._checks_of:
            checks = self._compiled(sort, cells, numbers, _NoTables()) if is_quick else None
            # A rule with a `state` cannot do without its table.
            self._checks_of[key] = (
                self._compiled(sort, cells, numbers, Budget()) if checks is None else checks
            )
        return self._checks_of[key]

    def _compiled(self, sort: Sort, cells: Group, numbers: Numbers, budget: Budget) -> Sequence[Check] | None:
        self._context.budget = budget
        try:
            entries = sort.entries(cells, numbers, self._context)
            boxes = [self._model.boxes] if self._model.boxes else []
            build = Builder(self._context, [entry.kind for entry in entries], lambda _: boxes, self._kept)
            for entry in entries:
                entry.compile(build)
            checks = build.finish().checks
        except OutOfTime:
            raise
        except ValueError as error:
            self.complaints[sort] = str(error)
            return None
        return None if any(entry.doubts for entry in entries) else checks


def _guesses(values: Sequence[int], lowest: int, highest: int) -> list[int | tuple[int | str, ...]]:
    """Return what a key might be for a group: the usual measures of its values, any number, or a list."""
    measures = [sum(values), prod(values), max(values) - min(values), max(values), min(values)]
    counted = range(min(_MOST_COUNTED, len(values) * highest**2 + 1))
    run_lengths = tuple(len(list(run)) for is_raised, run in groupby(values, lowest.__lt__) if is_raised)
    return list(dict.fromkeys([*measures, *counted, run_lengths, tuple(sorted(values))]))
