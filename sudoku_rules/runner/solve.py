"""Solves the puzzles of one piece."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ..deadline import Deadline
from ..errors import MissingExtraError, OutOfTime
from ..files.pieces import Piece, Progress
from ..files.records import Id
from ..grid.geometry import Cell, Shape
from ..referee import Referee
from ..report import Selection
from ..rules_choice import Puzzle, RulesChoice
from ..solver.problem import Problem
from .task import Outcome, stopping
from .turning import turned

# This many solutions show that a puzzle has no single one.
_SEVERAL = 2


class Solvability(StrEnum):
    """What solving a puzzle came to. Only UNIQUE is a pass."""

    UNIQUE = auto()
    MULTIPLE = auto()
    NONE = auto()
    TIMEOUT = auto()
    MALFORMED = auto()


class Questions(NamedTuple):
    """What is asked of each puzzle, besides whether it has one solution."""

    counts: bool = False  # how many it has, up to the limit
    limit: int | None = None  # None counts them all
    keeps_all: bool = False  # every solution that is counted, and not just the first two
    clash: bool = False  # why it has none
    possible: bool = False  # which symbols each blank has in some solution
    redundant: bool = False  # which givens and rules can go

    @property
    def most_solutions(self) -> float:
        """How many solutions are wanted, which may be infinity."""
        if not self.counts:
            return _SEVERAL
        return math.inf if self.limit is None else self.limit


@dataclass
class Solved:
    """What was found out about one puzzle. What was not asked, or does not apply to it, is None."""

    puzzle: Puzzle
    solvability: Solvability
    solutions: list[bytes] = field(default_factory=list)
    found_count: int | None = None  # it can be 2 under a limit of 1, as a second is always looked for
    differences: list[Cell] = field(default_factory=list)  # between the first two solutions
    clash: Selection | None = None
    possible: dict[Cell, tuple[str, ...]] | None = None
    redundant: Selection | None = None
    turned_boxes: Shape | None = None  # the shape of the boxes with which it would have a solution
    error: OutOfTime | MissingExtraError | None = None  # why there is no answer, or no clash

    @property
    def line(self) -> int:
        return self.puzzle.line

    @property
    def id(self) -> Id:
        return self.puzzle.id

    def add_to(self, outcome: Outcome) -> None:
        """Count the puzzle under its solvability."""
        has_failed = self.solvability is not Solvability.UNIQUE
        outcome.tally.count(self.solvability.value, has_failed)
        if outcome.first is None:
            outcome.first = self


@dataclass(frozen=True)
class SolveJob:
    """Solves each puzzle of a piece, and answers the questions about it."""

    referee: Referee
    choice: RulesChoice
    timeout: float | None  # for each puzzle
    questions: Questions
    # It is given each solution that is counted as soon as it is found, so that a long list takes no memory.
    on_solution: Callable[[Puzzle, bytes], None] | None = None

    @property
    def is_streamed(self) -> bool:
        """Whether each solution is handed on as soon as it is found."""
        return self.on_solution is not None

    def __call__(self, piece: Piece, progress: Progress) -> Iterator[Solved]:
        for puzzle in self.choice.puzzles(self.referee, piece, progress):
            yield self.solve(puzzle, Deadline(self.timeout, stopping))

    def solve(self, puzzle: Puzzle, deadline: Deadline) -> Solved:
        """Return the answers for one puzzle. Running out of time is an answer too."""
        if puzzle.board.error:
            return Solved(puzzle, Solvability.MALFORMED)
        try:
            problem = puzzle.referee.problem(puzzle.board)
            solved = self._find_solutions(puzzle, problem, deadline)
            self._look_further(solved, problem, deadline)
        except OutOfTime as error:
            return Solved(puzzle, Solvability.TIMEOUT, error=error)
        return solved

    def _find_solutions(self, puzzle: Puzzle, problem: Problem, deadline: Deadline) -> Solved:
        """Return whether a puzzle has one solution, with as many solutions as are asked for."""
        asked = self.questions
        most_wanted = asked.most_solutions
        most_sought = max(most_wanted, _SEVERAL)
        kept = []
        found_count = 0
        for solution in problem.solutions(deadline):
            found_count += 1
            if found_count <= _SEVERAL or asked.keeps_all:
                kept.append(solution)
            if self.on_solution and found_count <= most_wanted:
                self.on_solution(puzzle, solution)
            if found_count >= most_sought:
                break

        solved = Solved(puzzle, _solvability(found_count), solutions=kept[: asked.limit])
        if asked.counts:
            solved.found_count = found_count
        if solved.solvability is Solvability.MULTIPLE:
            solved.differences = _differences(problem.notation.slots.cell, kept[0], kept[1])
        return solved

    def _look_further(self, solved: Solved, problem: Problem, deadline: Deadline) -> None:
        """Add the answers to the other questions, as far as they apply to this puzzle."""
        asked = self.questions
        if solved.solvability is Solvability.NONE:
            if asked.clash:
                solved.turned_boxes = _turned_boxes(solved.puzzle, deadline)
                _add_clash(solved, problem, deadline)
            return
        if asked.possible:
            solved.possible = problem.possible(deadline)
        if asked.redundant and solved.solvability is Solvability.UNIQUE:
            solved.redundant = problem.redundant(deadline)


def _solvability(solution_count: int) -> Solvability:
    if solution_count == 0:
        return Solvability.NONE
    if solution_count == 1:
        return Solvability.UNIQUE
    return Solvability.MULTIPLE


def _differences(cell_of_slot: Sequence[Cell], one: bytes, other: bytes) -> list[Cell]:
    """Return the cells in which two solutions differ, in any layer."""
    return sorted({cell for slot, cell in enumerate(cell_of_slot) if one[slot] != other[slot]})


def _turned_boxes(puzzle: Puzzle, deadline: Deadline) -> Shape | None:
    """Return the shape of the boxes, turned, if a puzzle that has no solution would have one with those."""
    turning = turned(puzzle.referee, puzzle.board)
    with suppress(OutOfTime):  # it is still known that there is no solution
        if turning and puzzle.referee.problem(turning.rows).count(limit=1, deadline=deadline):
            return turning.box_shape
    return None


def _add_clash(solved: Solved, problem: Problem, deadline: Deadline) -> None:
    """Add why a puzzle has no solution, if that can be found out."""
    try:
        solved.clash = problem.clash(deadline)
    except OutOfTime:
        pass  # it is still known that there is no solution
    except MissingExtraError as error:
        solved.error = error
