"""A piece of a file whose boards come as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..boards.notation import Notation
from ..boards.values import try_value
from .pieces import Piece, Progress, Sieve
from .records import Record


@dataclass
class ArrayRows(Piece):
    """Rows of a NumPy array or of Arrow columns. A board's line is its row."""

    answers: Any
    puzzles: Any = None

    @property
    def is_for_threads(self) -> bool:
        return True

    def records(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Record]:
        from ..batch.judging import judge_chunk

        statuses = judge_chunk(notation, sieve.engine, self.answers, self.puzzles).tobytes() if sieve else b""
        at, progress.lines = 0, len(self.answers)
        while (
            at := sieve.pass_over(statuses, at, self.puzzles is not None) if sieve else at
        ) < progress.lines:
            puzzle = None if self.puzzles is None else try_value(notation, self.puzzles[at])
            yield Record(at + 1, try_value(notation, self.answers[at]), puzzle)
            at += 1
