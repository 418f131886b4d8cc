"""A data set in Parquet."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from .. import limits
from ..boards.values import plain
from ..errors import BoardError, Misfit, import_extra, printable
from .arrays import ArrayRows
from .choice import Choice, as_id
from .field import Field
from .pieces import Sieve, Sink
from .records import Id, Record
from .source import OpenFile


def pieces(source: OpenFile) -> Iterator[ArrayRows] | None:
    return _pieces(source) if source.magic.startswith(b"PAR1\x15") or source.suffix == ".parquet" else None


@dataclass
class _Rows(ArrayRows):
    """One batch of rows, with the columns that were chosen."""

    batch: Any
    choice: Choice

    @property
    def form(self) -> object:
        return self.batch.schema

    def __len__(self) -> int:
        return len(self.batch)

    def boards(self) -> tuple[Any, Any] | None:
        answer, puzzle = self.choice.answer, self.choice.puzzle
        return (self.batch[answer.name], puzzle and self.batch[puzzle.name]) if self.choice.is_plain else None

    def record(self, at: int) -> Record:
        return self.choice.record(at + 1, lambda field: _value(self.batch[field.name][at]))

    def ids_at(self, rows: Sequence[int]) -> Sequence[Id]:
        if not (field := self.choice.id):
            return super().ids_at(rows)
        column = self.batch[field.name]
        return [as_id(field.within(_value(column[row]))) for row in rows]

    def screen(self, sieve: Sieve) -> None:
        watch = self.choice.watch
        if watch and watch.fields:
            sieve.leave(lambda rows: watch.doubtful(partial(self._column_at, rows)))

    def _column_at(self, rows: Sequence[int], field: Field) -> list[object]:
        column = self.batch[field.name]
        try:
            values = column.to_pylist()
        except OverflowError:  # a date that Python cannot hold
            values = list(map(_value, column))
        return [values[row] for row in rows]

    def select(self, keep: bytes) -> Any:
        return self.batch.filter(list(map(bool, keep.ljust(len(self), b"\0"))))

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return _Table(stream, self.batch.schema)


class _Table(Sink):
    def __init__(self, stream: IO[bytes], schema: Any) -> None:
        self.writer = import_extra("pyarrow.parquet", "parquet", "writing Parquet").ParquetWriter(
            stream, schema
        )

    def write(self, batch: Any) -> None:
        if len(batch):
            self.writer.write_batch(batch)

    def finish(self) -> None:
        self.writer.close()


def _value(scalar: Any) -> object:
    try:
        return plain(scalar)
    except Misfit as misfit:
        return misfit


def _pieces(source: OpenFile) -> Iterator[ArrayRows]:
    arrow = import_extra("pyarrow", "parquet", "reading Parquet")
    parquet = import_extra("pyarrow.parquet", "parquet", "reading Parquet")
    stream, size = source.stream, source.block_bytes
    try:
        # The index of a Parquet file is at its end, so one that comes through a pipe is read whole.
        is_file = isinstance(stream, io.BufferedReader) and stream.seekable()
        file = parquet.ParquetFile(stream if is_file else io.BytesIO(stream.read()), buffer_size=size)
        names = file.schema_arrow.names

        def sample(position: int) -> Iterator[object]:
            first = next(file.iter_batches(limits.SAMPLED_RECORDS, columns=[names[position]]), None)
            return map(_value, () if first is None else first.column(0))

        choice = source.columns.choose(names, source.notation, sample)
        wanted = None if source.keeps_records else list(dict.fromkeys(field.name for field in choice.fields))
        for batch in file.iter_batches(max(1, size // source.notation.cell_count), columns=wanted):
            batch.validate(full=True)
            yield _Rows(batch, choice)
    except (arrow.ArrowException, OSError, UnicodeError) as error:
        raise BoardError(f"the Parquet file is damaged or cut short: {printable(str(error))}") from None
