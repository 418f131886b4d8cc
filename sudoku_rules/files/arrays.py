"""A piece of a file whose boards come as arrays."""

from collections.abc import Iterator
from typing import Any

from ..boards.notation import Notation
from .pieces import Piece, Progress, Sieve
from .records import Record


class ArrayRows(Piece):
    """Rows of a NumPy array or of Arrow columns. A board's line is its row."""

    @property
    def is_for_threads(self) -> bool:
        return True

    def __len__(self) -> int:
        raise NotImplementedError

    def boards(self) -> tuple[Any, Any] | None:
        """The answers and the puzzles, if the kernel can judge them as they stand."""
        raise NotImplementedError

    def record(self, at: int) -> Record:
        raise NotImplementedError

    def records(self, notation: Notation, progress: Progress, sieve: Sieve | None = None) -> Iterator[Record]:
        from ..batch.judging import judge_chunk

        boards = self.boards() if sieve else None
        statuses = (
            judge_chunk(notation, sieve.engine, *boards).statuses.tobytes() if sieve and boards else b""
        )
        at, progress.lines = 0, len(self)
        while (at := sieve.pass_over(statuses, at, boards[1] is not None) if sieve and boards else at) < len(
            self
        ):
            progress.span = at, at + 1
            yield self.record(at)
            at += 1
