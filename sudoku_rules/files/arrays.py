"""A piece of a file whose boards come as arrays."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..boards.notation import Notation
from ..engine.kernel import KernelEngine
from ..engine.patterns import Found
from .pieces import Judged, Piece, Progress, Sieve
from .records import Id, Record


class BoardArrays(NamedTuple):
    """The boards of some rows, as NumPy or Arrow arrays."""

    answers: Any
    puzzles: Any = None


class ArrayRows(Piece):
    """Rows of a NumPy array or of Arrow columns. Each row is a record, and stands for a line in messages."""

    @property
    def is_for_threads(self) -> bool:
        return True

    def __len__(self) -> int:
        raise NotImplementedError

    def board_arrays(self) -> BoardArrays | None:
        """Return the answers and the puzzles, or None if the kernel cannot judge them as they stand."""
        raise NotImplementedError

    def record(self, row: int) -> Record:
        """Return the record in a row. Rows count from 0."""
        raise NotImplementedError

    def ids_at(self, rows: Sequence[int]) -> Sequence[Id]:
        """Return the id of the record in each of these rows."""
        return [None] * len(rows)

    def leave_doubtful_rows(self, sieve: Sieve) -> None:
        """Leave to Python the rows whose other columns put them in doubt."""

    def records(self, notation: Notation, progress: Progress) -> Iterator[Record]:
        progress.lines = len(self)
        for row in range(len(self)):
            progress.span = row, row + 1
            yield self.record(row)

    def sift(self, notation: Notation, progress: Progress, engine: KernelEngine) -> Iterator[Record | Judged]:
        arrays = self.board_arrays()
        if arrays is None:
            yield from self.records(notation, progress)
            return
        sieve = self._judge(notation, engine, arrays)
        progress.lines = len(self)
        row = 0
        while row < len(self):
            judged = sieve.run_from(row, self.ids_at)
            end = judged.end if judged else row + 1
            progress.span = row, end
            yield judged or self.record(row)
            row = end

    def _judge(self, notation: Notation, engine: KernelEngine, arrays: BoardArrays) -> Sieve:
        from ..batch.packing import pack  # here, so that reading a text file does not wait for it

        puzzles = None if arrays.puzzles is None else pack(notation, engine, arrays.puzzles)
        answers = pack(notation, engine, arrays.answers)
        rows_and_end = range(len(self) + 1)
        sieve = Sieve(notation, engine, Found(rows_and_end, answers, puzzles))
        self.leave_doubtful_rows(sieve)
        return sieve
