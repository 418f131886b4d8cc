"""Makes many different puzzles, each with its solution and its rating."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from ..deadline import Deadline
from ..errors import OutOfTime, SudokuRulesError
from ..referee import Referee
from ..report import Rating
from .puzzles import Wishes, new_puzzle, out_of_time

# After this many puzzles that were made before, the rules are taken to have no more.
_MOST_REPEATS = 200


class RatedPuzzle(NamedTuple):
    """A new puzzle, with its one solution and how hard it is."""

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
    repeat_count = 0
    while len(made) < count:
        puzzle = new_puzzle(referee.teacher, rng, wishes, deadline)
        if puzzle in made:
            repeat_count += 1
            if repeat_count > _MOST_REPEATS:
                raise SudokuRulesError(f"these rules seem to have only {len(made)} such puzzles")
            continue
        made.add(puzzle)
        yield _rated(referee, puzzle, deadline)
        deadline = Deadline(deadline.timeout)


def _rated(referee: Referee, puzzle: bytes, deadline: Deadline) -> RatedPuzzle:
    """Return a puzzle with its solution and its rating."""
    try:
        position = referee.position(referee.board(puzzle))
        rating = referee.teacher.rate(position, deadline)
        (solution,) = referee.solver.some(puzzle, 1, deadline)
    except OutOfTime:
        raise out_of_time("rating for the puzzle", deadline) from None
    return RatedPuzzle(puzzle, solution, rating)
