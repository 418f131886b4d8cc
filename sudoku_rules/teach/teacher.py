"""Finds the easiest next step, again and again."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import cast

from .. import argument_types
from ..boards.notation import Notation
from ..deadline import Deadline
from ..errors import BoardError, SudokuRulesError, did_you_mean, listed, quote
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..report import Rating, Step
from ..rulefile.rulebook import Rulebook
from ..solver import Solver
from ..solver.questions import mistakes, with_code
from ..solver.search import start_masks
from .deduction import TECHNIQUES, Deduction, Technique
from .grid import Grid
from .placing import Taken, needed_for_last
from .position import Position
from .topology import Topology

# isort: off
# Importing a module registers its techniques. Those with equal scores are tried in this order.
from . import chains, contradiction, subsets, fish, wings, rules  # noqa: F401
# isort: on

# Draws a step, given the codes and the masks before it, and whether the picture is to be SVG.
DrawStep = Callable[[bytes, Sequence[int], Step, bool], str]

EASIEST_FIRST = sorted(TECHNIQUES.values(), key=lambda technique: technique.score)


def require_known(noun: str, word: str, known: Collection[str]) -> None:
    """Raise an error that offers the known words, unless the word is one of them."""
    if word not in known:
        advice = did_you_mean(str(word), known) or f"; there are {listed(known, most=len(known))}"
        raise SudokuRulesError(f"there is no {noun} {quote(word)}{advice}")


def chosen(names: Iterable[str] | str | None) -> list[Technique]:
    """Return the techniques with those names, or all of them for None. The easiest come first."""
    if names is None:
        return list(EASIEST_FIRST)
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        require_known("technique", name, TECHNIQUES)
    return [technique for technique in EASIEST_FIRST if technique.name in wanted]


def deductions(
    grid: Grid, techniques: Sequence[Technique], deadline: Deadline, below: float = math.inf
) -> Iterator[tuple[str, Deduction]]:
    """Yield the easiest deduction with its technique's name, for as long as one scores below a limit.

    Each is applied to the grid only when the next is asked for, so that it can be worded first.
    """
    while grid.blanks:
        easiest = _easiest(grid, techniques, deadline, below)
        if easiest is None:
            return
        yield easiest
        _, deduction = easiest
        grid.apply(deduction.remove, deduction.place)


def _easiest(
    grid: Grid, techniques: Sequence[Technique], deadline: Deadline, below: float
) -> tuple[str, Deduction] | None:
    """Return the deduction with the lowest score, if that is below a limit, with its technique's name."""
    easiest = None
    score_to_beat = below
    for technique in techniques:
        if technique.score >= score_to_beat:
            break  # the rest are harder still
        deadline.check()
        deduction = next(technique.find(grid), None)
        if deduction and deduction.score < score_to_beat:
            easiest = technique.name, deduction
            score_to_beat = deduction.score
    return easiest


def rating_of(named_deductions: Iterable[tuple[str, Deduction]]) -> Rating:
    """Return the highest score of some deductions, and how often each technique comes among them."""
    names = []
    scores = []
    for name, deduction in named_deductions:
        names.append(name)
        scores.append(deduction.score)
    return Rating(max(scores, default=0.0), dict(Counter(names)))


class Teacher:
    """Gives the steps and the rating of a position, under one rulebook."""

    def __init__(self, solver: Solver, rulebook: Rulebook, notation: Notation) -> None:
        self.solver = solver
        self.topology = Topology(rulebook, notation)

    def steps(
        self, position: Position, techniques: Sequence[Technique], draw: DrawStep, deadline: Deadline
    ) -> Iterator[Step]:
        """Return the steps, each found when it is asked for. A position with no solution raises at once."""
        grid = self._grid(position, deadline)
        return (
            self._step(name, deduction, grid, draw)
            for name, deduction in deductions(grid, techniques, deadline)
        )

    def first_placement(
        self, position: Position, techniques: Sequence[Technique], draw: DrawStep, deadline: Deadline
    ) -> Step | None:
        """Return the first step that fills a cell, with those that it needs, or None if no step does."""
        grid = self._grid(position, deadline)
        taken = []
        while found := _easiest(grid, techniques, deadline, below=math.inf):
            name, deduction = found
            taken.append(Taken(name, deduction, grid))
            if deduction.place:
                *earlier, last = [self._step(*each, draw) for each in needed_for_last(taken, deadline)]
                return replace(last, after=tuple(earlier))
            grid = grid.copy()  # a deduction's words read the grid that it was found in
            grid.apply(deduction.remove, deduction.place)
        return None

    def rate(self, position: Position, deadline: Deadline) -> Rating:
        """Return how hard a position is. Raise BoardError unless it has just one solution."""
        grid = self._grid(position, deadline)
        solution_count = self.solver.count(position.codes, 2, deadline, position.deleted)
        if solution_count > 1:
            raise BoardError("the puzzle has several solutions, so it has no rating")
        return rating_of(deductions(grid, EASIEST_FIRST, deadline))

    def _grid(self, position: Position, deadline: Deadline) -> Grid:
        """Return the grid to work on. If the position has no solution, the error says why."""
        solver = self.solver
        codes, _, deleted = position
        solution = solver.first(codes, deleted, deadline)
        if solution is None:
            raise BoardError(self._why_no_solution(position, deadline))

        @cache
        def is_unique() -> bool:
            return solver.count(codes, 2, deadline) == 1

        @cache
        def is_forced(slot: int) -> bool:
            if is_unique():
                return True
            other_solution = solver.first(codes, [*deleted, (slot, solution[slot])], deadline)
            return not other_solution

        masks = start_masks(self.topology.model, codes, deleted)
        return Grid(self.topology, codes, masks, solution, is_forced)

    def _step(self, technique: str, deduction: Deduction, grid: Grid, draw: DrawStep) -> Step:
        """Put a deduction, which has not been applied to the grid yet, into cells and symbols."""
        notation = self.topology.notation
        cell_of = notation.slots.cell
        placed_cells = [cell_of[slot] for slot in deduction.place]
        return Step(
            technique=cast(argument_types.Technique, technique),
            score=deduction.score,
            message=deduction.message(),
            rules=tuple(dict.fromkeys(deduction.rules)),
            cells=tuple(dict.fromkeys(cell_of[slot] for slot in deduction.slots)),
            place={cell: self._placed_word(cell, deduction.place) for cell in placed_cells},
            remove=notation.by_cell(deduction.remove),
            _draw=partial(draw, bytes(grid.codes), tuple(grid.masks)),
        )

    def _placed_word(self, cell: Cell, placed: Mapping[int, int]) -> str:
        """Return what a step writes in a cell, which it may fill in several layers at once."""
        slots = self.topology.notation.slots
        slots_of_cell = list(slots.of_cell(cell))
        # A layer that is not filled is written as a blank, but only if a later one is filled.
        while slots_of_cell[-1] not in placed:
            slots_of_cell.pop()
        parts = [
            slots.symbol(slot, placed[slot]) if slot in placed else slots.alphabet[slot].blank
            for slot in slots_of_cell
        ]
        return "/".join(parts)

    def _why_no_solution(self, position: Position, deadline: Deadline) -> str:
        """Return the message that blames the marks, the puzzle, or some of what the player has filled in."""
        codes, clues, deleted = position
        placed = self.topology.notation.placed
        if solution := self.solver.first(codes, (), deadline):
            lacking = [(slot, code) for slot, code in deleted if solution[slot] == code]
            return f"the marks leave no solution: they lack {listed(placed(lacking))}"

        wrong_slots = mistakes(self.solver, codes, clues, deadline)
        if wrong_slots is None:
            return "the puzzle has no solution"
        if wrong_slots:
            wrong = [(slot, codes[slot]) for slot in wrong_slots]
            return f"the board has no solution: {listed(placed(wrong))} cannot be right"

        # The clues are not known, so any filled slot may be the wrong one.
        suspects = []
        for slot, code in enumerate(codes):
            may_be_wrong = code != BLANK and clues[slot] == BLANK
            if may_be_wrong and self.solver.first(with_code(codes, slot, BLANK), (), deadline):
                suspects.append((slot, code))
        if suspects:
            return f"the board has no solution; it would have one without {listed(placed(suspects), 'or')}"
        return "the board has no solution"
