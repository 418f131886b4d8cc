"""Finds the easiest next step, again and again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial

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
from . import chains, contradiction, patterns, rules, subsets  # noqa: F401  they register their techniques
from .deduction import TECHNIQUES, Deduction, Technique
from .grid import Grid, Topology
from .position import Position

# Draws a step, given the codes and the masks before it, and whether the picture is to be SVG.
DrawStep = Callable[[bytes, Sequence[int], Step, bool], str]


def chosen(names: Iterable[str] | str | None) -> list[Technique]:
    """Easiest first."""
    names = TECHNIQUES if names is None else [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in TECHNIQUES:
            advice = did_you_mean(str(name), TECHNIQUES) or f"; there are {listed(TECHNIQUES, most=30)}"
            raise SudokuRulesError(f"there is no technique {quote(name)}{advice}")
    return sorted((each for name, each in TECHNIQUES.items() if name in names), key=lambda each: each.score)


def easiest(
    grid: Grid, techniques: Sequence[Technique], below: float, deadline: Deadline
) -> tuple[str, Deduction] | None:
    best = None
    for name, score, find in techniques:
        if score >= below:
            break
        deadline.check()
        if (found := next(find(grid), None)) and found.score < below:
            best, below = (name, found), found.score
    return best


def deductions(
    grid: Grid, techniques: Sequence[Technique], deadline: Deadline, below: float = float("inf")
) -> Iterator[tuple[str, Deduction]]:
    """Each is applied to the grid when the next is asked for."""
    while grid.blanks and (found := easiest(grid, techniques, below, deadline)):
        yield found
        for cell, mask in found[1].remove.items():
            grid.remove(cell, mask)
        for cell, code in found[1].place.items():
            grid.place(cell, code)


def rating_of(steps: Iterable[tuple[str, Deduction]]) -> Rating:
    scores = [(name, deduction.score) for name, deduction in steps]
    return Rating(max((score for _, score in scores), default=0.0), dict(Counter(name for name, _ in scores)))


class Teacher:
    """Gives the steps and the rating of a position, under one rulebook."""

    def __init__(self, solver: Solver, rulebook: Rulebook, notation: Notation) -> None:
        self.solver = solver
        meanings = {number: entry.meaning for entry in rulebook.entries for number in entry.rule_numbers}
        self.topology = Topology(rulebook.model, notation, meanings)

    def steps(
        self, position: Position, techniques: Sequence[Technique], draw: DrawStep, deadline: Deadline
    ) -> Iterator[Step]:
        """Return the steps, each found when it is asked for. A position with no solution raises at once."""
        grid = self._grid(position, deadline)
        return (
            self._step(name, deduction, grid, draw)
            for name, deduction in deductions(grid, techniques, deadline)
        )

    def rate(self, position: Position, deadline: Deadline) -> Rating:
        grid = self._grid(position, deadline)
        if self.solver.count(position.codes, 2, deadline, position.deleted) > 1:
            raise BoardError("the puzzle has several solutions, so it has no rating")
        return rating_of(deductions(grid, chosen(None), deadline))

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
            return is_unique() or not solver.first(codes, [*deleted, (slot, solution[slot])], deadline)

        return Grid(
            self.topology, codes, start_masks(self.topology.model, codes, deleted), solution, is_forced
        )

    def _step(self, technique: str, deduction: Deduction, grid: Grid, draw: DrawStep) -> Step:
        """Put a deduction, which has not been applied to the grid yet, into cells and symbols."""
        notation = self.topology.notation
        cell_of = notation.slots.cell
        placed_cells = [cell_of[slot] for slot in deduction.place]
        return Step(
            technique=technique,
            score=deduction.score,
            message=deduction.message(),
            rules=tuple(dict.fromkeys(deduction.rules)),
            cells=tuple(dict.fromkeys(cell_of[slot] for slot in deduction.cells)),
            place={cell: self._placed_word(cell, deduction.place) for cell in placed_cells},
            remove=notation.by_cell(deduction.remove),
            _draw=partial(draw, bytes(grid.codes), tuple(grid.masks)),
        )

    def _placed_word(self, cell: Cell, placed: Mapping[int, int]) -> str:
        """Return what a step writes in a cell, which it may fill in several layers at once."""
        slots = self.topology.notation.slots
        slots_of_cell = list(slots.of_cell(cell))
        while slots_of_cell[-1] not in placed:
            slots_of_cell.pop()
        parts = [
            slots.symbol(slot, placed[slot]) if slot in placed else slots.alphabet[slot].blank
            for slot in slots_of_cell
        ]
        return "/".join(parts)

    def _why_no_solution(self, position: Position, deadline: Deadline) -> str:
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

        # The clues are not known, so any entry may be the one.
        entries = [(slot, code) for slot, code in enumerate(codes) if code != BLANK and clues[slot] == BLANK]
        suspects = [
            (slot, code)
            for slot, code in entries
            if self.solver.first(with_code(codes, slot, BLANK), (), deadline)
        ]
        if suspects:
            return f"the board has no solution; it would have one without {listed(placed(suspects), 'or')}"
        return "the board has no solution"
