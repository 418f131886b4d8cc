"""What is done with each piece, and what comes of it."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

from ..files.pieces import Piece, Progress

# Set when a run is abandoned, so that threads do not finish their pieces first.
stopping = threading.Event()


@dataclass
class Tally:
    """How many boards have had each label, such as `solved`, and how many of them have failed."""

    counts: Counter[str] = field(default_factory=Counter)
    failures: int = 0

    def count(self, label: str, has_failed: bool, board_count: int = 1) -> None:
        """Count some boards that have one label."""
        self.counts[label] += board_count
        if has_failed:
            self.failures += board_count

    def add(self, other: "Tally") -> None:
        """Count all the boards of another tally."""
        self.counts.update(other.counts)
        self.failures += other.failures


@dataclass
class Outcome:
    """What came of one piece."""

    progress: Progress = field(default_factory=Progress)
    tally: Tally = field(default_factory=Tally)
    first: Any = None  # the result of its first board
    findings: list[Any] = field(default_factory=list)  # what the task's `describe` made of the results
    # For each item of the piece, whether it is of a record that passed or failed. None if that is not wanted.
    marks: bytearray | None = None


class Result(Protocol):
    """What a job has decided about one board, or about a run of them."""

    def add_to(self, outcome: Outcome) -> None:
        """Count this result in the outcome of its piece, and keep it there if it is the first."""


ResultType = TypeVar("ResultType", bound=Result)


@dataclass(frozen=True)
class Task(Generic[ResultType]):
    """A job, and what is wanted of its results. It is sent to a worker with each piece.

    `describe` is the command's. It runs on the worker too, so that a cluster shares that work, and so that
    what travels back is no more than what will be printed.
    """

    job: Callable[[Piece, Progress], Iterator[ResultType]]
    describe: Callable[[ResultType], Iterable[Any]]
    most_findings: int | None  # None for no limit
    wants_marks: bool = False  # for --passed and --failed

    def __call__(self, piece: Piece) -> Outcome:
        outcome = Outcome(marks=bytearray() if self.wants_marks else None)
        for result in self.job(piece, outcome.progress):
            self._add(result, outcome)
            if stopping.is_set():
                break
        return outcome

    def outcome_of(self, result: ResultType) -> Outcome:
        """Return the outcome of one result that came from no piece, such as that of a ruleset's givens."""
        outcome = Outcome()
        self._add(result, outcome)
        return outcome

    def _add(self, result: ResultType, outcome: Outcome) -> None:
        """Count a result, and describe as much of it as there is room for."""
        result.add_to(outcome)
        if self.most_findings is None:
            outcome.findings += self.describe(result)
            return
        room = self.most_findings - len(outcome.findings)
        if room > 0:
            outcome.findings += islice(self.describe(result), room)
