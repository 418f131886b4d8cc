"""A piece of a file whose boards come as arrays."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..boards.notation import Notation
from ..engine.kernel import KernelEngine
from ..engine.patterns import Found
from .pieces import Judged, Piece, Progress, Sieve
from .records import Id, Record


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

    def ids_at(self, rows: Sequence[int]) -> Sequence[Id]:
        return [None] * len(rows)

    def screen(self, sieve: Sieve) -> None:
        """Leave to Python the rows whose other columns put them in doubt."""

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        progress.lines = len(self)
        for at in range(len(self)):
            progress.span = at, at + 1
            yield self.record(at)

    def sift(self, notation: Notation, progress: Progress, engine: KernelEngine) -> Iterator[Record | Judged]:
        from ..batch.packing import pack

        if not (columns := self.boards()):
            yield from self.records(notation, progress)
            return
        puzzles = None if columns[1] is None else pack(notation, engine, columns[1])
        sieve = Sieve(
            notation, engine, Found(range(len(self) + 1), pack(notation, engine, columns[0]), puzzles)
        )
        self.screen(sieve)
        at, progress.lines = 0, len(self)
        while at < len(self):
            judged, end = sieve.run_from(at, self.ids_at)
            progress.span = at, max(end, at + 1)
            yield judged or self.record(at)
            at = progress.span[1]
