"""Makes many different puzzles, each with its solution and its rating."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from ..deadline import Deadline
from ..errors import OutOfTime, SudokuRulesError
from ..referee import Referee
from ..report import Rating
from .puzzles import Wishes, new_puzzle, out_of_time

_MOST_REPEATS = 200


class RatedPuzzle(NamedTuple):
    puzzle: bytes
    solution: bytes
    rating: Rating


def different_puzzles(
    referee: Referee, count: int, seed: int | None, wishes: Wishes, deadline: Deadline
) -> Iterator[RatedPuzzle]:
    """Yield that many puzzles. The first is that of `Ruleset.generate` with the same seed.

    The deadline is the first puzzle's, and each of the others has as long again.
    """
    rng = random.Random(seed)
    made: set[bytes] = set()
    repeats = 0
    while len(made) < count:
        puzzle = new_puzzle(referee.teacher, rng, wishes, deadline)
        if puzzle in made:
            repeats += 1
            if repeats > _MOST_REPEATS:
                raise SudokuRulesError(f"these rules seem to have only {len(made)} such puzzles")
            continue
        made.add(puzzle)
        yield _rated(referee, puzzle, deadline)
        deadline = Deadline(deadline.timeout)


def _rated(referee: Referee, puzzle: bytes, deadline: Deadline) -> RatedPuzzle:
    try:
        rating = referee.teacher.rate(referee.position(referee.board(puzzle)), deadline)
        (solution,) = referee.solver.some(puzzle, 1, deadline)
    except OutOfTime:
        raise out_of_time("rating for the puzzle", deadline) from None
    return RatedPuzzle(puzzle, solution, rating)
