"""Makes many different puzzles, each with its rating."""

import json
import random
from collections.abc import Iterator

from ..deadline import Deadline
from ..errors import OutOfTime, SudokuRulesError
from ..referee import Referee
from ..report import Rating
from .puzzles import Generator, Made, out_of_time
from .wishes import Wishes

# After this many puzzles that were made before, the rules are taken to have no more.
_MOST_REPEATS = 200


def different_puzzles(
    referee: Referee, count: int, seed: int | None, wishes: Wishes, deadline: Deadline
) -> Iterator[tuple[Made, Rating]]:
    """Yield that many puzzles. The first is that of `Ruleset.generate` with the same seed.

    The deadline is the first puzzle's, and each of the others has as long again.
    """
    generator = Generator(referee, wishes, random.Random(seed))
    known: set[tuple[bytes, str]] = set()
    repeat_count = 0
    while len(known) < count:
        made = generator.puzzle(deadline)
        identity = made.puzzle, json.dumps(made.keys)
        if identity in known:
            repeat_count += 1
            if repeat_count > _MOST_REPEATS:
                raise SudokuRulesError(f"these rules seem to have only {len(known)} such puzzles")
            continue
        known.add(identity)
        yield made, _rating(made, deadline)
        deadline = Deadline(deadline.timeout)


def _rating(made: Made, deadline: Deadline) -> Rating:
    referee = made.referee
    try:
        return referee.teacher.rate(referee.position(referee.board(made.puzzle)), deadline)
    except OutOfTime:
        raise out_of_time("rating for the puzzle", deadline) from None
