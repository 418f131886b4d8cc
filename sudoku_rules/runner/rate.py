"""Rates the puzzles of one piece."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..deadline import Deadline
from ..errors import BoardError, OutOfTime
from ..files.pieces import Piece, Progress
from ..referee import Referee
from ..report import LEVELS, Rating
from .rules_choice import Puzzle, RulesChoice
from .task import Outcome

UNRATED = "unrated"
LABELS = (*LEVELS, UNRATED)


class Rated(NamedTuple):
    """A puzzle with its rating, or with the error that says why it has none."""

    puzzle: Puzzle
    rating: Rating | BoardError | OutOfTime

    @property
    def line(self) -> int:
        return self.puzzle.line

    @property
    def id(self) -> str | int | None:
        return self.puzzle.id

    def add_to(self, outcome: Outcome) -> None:
        label = self.rating.level if isinstance(self.rating, Rating) else UNRATED
        outcome.tally.count(label, has_failed=label == UNRATED)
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
    referee = puzzle.referee
    try:
        return Rated(puzzle, referee.teacher.rate(referee.position(puzzle.board), deadline))
    except (BoardError, OutOfTime) as error:
        return Rated(puzzle, error)
