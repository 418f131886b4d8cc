"""Rates the puzzles of one piece."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..boards.board import Board
from ..deadline import Deadline
from ..errors import BoardError, OutOfTime
from ..files.pieces import Piece, Progress
from ..files.records import Id
from ..referee import Referee
from ..report import LEVELS, Rating
from ..rules_choice import Puzzle, RulesChoice
from .task import Outcome

UNRATED = "unrated"
LABELS = (*LEVELS, UNRATED)


class Rated(NamedTuple):
    """A puzzle with its rating, or with the error that says why it has none.

    It keeps no referee, because one that came back from another process would be compiled again.
    """

    board: Board
    line: int
    id: Id
    rating: Rating | BoardError | OutOfTime

    def add_to(self, outcome: Outcome) -> None:
        """Count the puzzle under its level. Only one with no rating fails."""
        if isinstance(self.rating, Rating):
            outcome.tally.count(self.rating.level, has_failed=False)
        else:
            outcome.tally.count(UNRATED, has_failed=True)
        if outcome.first is None:
            outcome.first = self


@dataclass(frozen=True)
class RateJob:
    """Rates each puzzle of a piece."""

    referee: Referee
    choice: RulesChoice
    timeout: float  # for each puzzle

    def __call__(self, piece: Piece, progress: Progress) -> Iterator[Rated]:
        for puzzle in self.choice.puzzles(self.referee, piece, progress):
            yield rate(puzzle, Deadline(self.timeout))


def rate(puzzle: Puzzle, deadline: Deadline) -> Rated:
    """Return a puzzle's rating. If it is faulty or takes too long, the error stands in for that."""
    teacher = puzzle.referee.teacher
    rating: Rating | BoardError | OutOfTime
    try:
        position = puzzle.referee.position(puzzle.board)
        rating = teacher.rate(position, deadline)
    except (BoardError, OutOfTime) as error:
        rating = error
    return Rated(puzzle.board, puzzle.line, puzzle.id, rating)
