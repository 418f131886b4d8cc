"""Solves the puzzles of one piece."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ..deadline import Deadline
from ..errors import MissingExtraError, OutOfTime
from ..files.pieces import Piece, Progress
from ..grid.geometry import Cell
from ..referee import Referee
from ..report import Selection
from ..solver.problem import Problem
from .rules_choice import Puzzle, RulesChoice
from .task import Outcome, stopping

# This many solutions show that a puzzle has no single one.
_SEVERAL = 2


class Solvability(StrEnum):
    """What solving a puzzle came to. Only the first is a pass."""

    UNIQUE = auto()
    MULTIPLE = auto()
    NONE = auto()
    TIMEOUT = auto()
    MALFORMED = auto()


class Questions(NamedTuple):
    """What is asked of each puzzle, besides whether it has one solution."""

    counts: bool = False  # how many it has, up to the limit
    limit: int | None = None
    keeps_all: bool = False  # every solution that is counted, and not just the first two
    clash: bool = False  # why it has none
    possible: bool = False
    redundant: bool = False


@dataclass
class Solved:
    """What was found out about one puzzle. What was not asked, or does not apply to it, is None."""

    puzzle: Puzzle
    solvability: Solvability
    solutions: list[bytes] = field(default_factory=list)
    found_count: int | None = None  # even under a limit of 1, a second solution is looked for
    differences: list[Cell] = field(default_factory=list)  # between the first two solutions
    clash: Selection | None = None
    possible: dict[Cell, tuple[str, ...]] | None = None
    redundant: Selection | None = None
    error: OutOfTime | MissingExtraError | None = None  # why there is no answer, or no clash

    @property
    def line(self) -> int:
        return self.puzzle.line

    @property
    def id(self) -> str | int | None:
        return self.puzzle.id

    def add_to(self, outcome: Outcome) -> None:
        outcome.tally.count(self.solvability.value, has_failed=self.solvability is not Solvability.UNIQUE)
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

    def __call__(self, piece: Piece, progress: Progress) -> Iterator[Solved]:
        for puzzle in self.choice.puzzles(self.referee, piece, progress):
            yield self.solve(puzzle, Deadline(self.timeout, stopping))

    def solve(self, puzzle: Puzzle, deadline: Deadline) -> Solved:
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
        asked = self.questions
        limit = asked.limit if asked.counts else _SEVERAL
        kept = []
        count = 0
        for solution in problem.solutions(deadline):
            count += 1
            if count <= _SEVERAL or asked.keeps_all:
                kept.append(solution)
            if self.on_solution and (limit is None or count <= limit):
                self.on_solution(puzzle, solution)
            if limit is not None and count >= max(limit, _SEVERAL):
                break

        solved = Solved(puzzle, _solvability(count), kept[:limit])
        if asked.counts:
            solved.found_count = count
        if count >= _SEVERAL:
            solved.differences = _differences(problem.notation.slots.cell, kept[0], kept[1])
        return solved

    def _look_further(self, solved: Solved, problem: Problem, deadline: Deadline) -> None:
        asked = self.questions
        if solved.solvability is Solvability.NONE:
            if asked.clash:
                _add_clash(solved, problem, deadline)
            return
        if asked.possible:
            solved.possible = problem.possible(deadline)
        if asked.redundant and solved.solvability is Solvability.UNIQUE:
            solved.redundant = problem.redundant(deadline)


def _solvability(solution_count: int) -> Solvability:
    if solution_count == 0:
        return Solvability.NONE
    return Solvability.UNIQUE if solution_count == 1 else Solvability.MULTIPLE


def _differences(cell_of_slot: Sequence[Cell], one: bytes, other: bytes) -> list[Cell]:
    return sorted({cell for slot, cell in enumerate(cell_of_slot) if one[slot] != other[slot]})


def _add_clash(solved: Solved, problem: Problem, deadline: Deadline) -> None:
    try:
        solved.clash = problem.clash(deadline)
    except OutOfTime:
        pass  # it is still known that there is no solution
    except MissingExtraError as error:
        solved.error = error
