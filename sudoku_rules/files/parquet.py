"""A data set in Parquet."""

import base64
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import IO, Any

from .. import limits
from ..errors import BoardError, import_extra, printable
from .arrays import ArrayRows, BoardArrays
from .arrow_values import pyarrow, python_value, python_values
from .arrow_views import schema_without_views
from .choice import Choice, as_id
from .choosing import choose_columns
from .field import Field
from .open_file import OpenFile
from .pieces import Sieve, Sink
from .records import Id, Record
from .streams import is_plain_file

# This many rows show the size and the spelling of the boards.
_SAMPLED_ROWS = 20
# Under this key, a Parquet file says which Arrow types its columns are to be read as.
_KEY_OF_ARROW_SCHEMA = "ARROW:schema"


def sample_text(file: OpenFile) -> str:
    """Return the names of the columns, and then the first rows, as JSON Lines."""
    with _opened(file) as data_set:
        batches = islice(data_set.iter_batches(_SAMPLED_ROWS), 1)
        columns = [python_values(column) for batch in batches for column in batch.columns]
        rows = [data_set.schema_arrow.names, *zip(*columns, strict=True)]
    return "\n".join(json.dumps(row, default=str, ensure_ascii=False) for row in rows)


@dataclass
class _ParquetRows(ArrayRows):
    """One batch of rows, with the columns that were chosen."""

    batch: Any
    choice: Choice

    @property
    def form(self) -> object:
        return self.batch.schema

    def __len__(self) -> int:
        return len(self.batch)

    def board_arrays(self) -> BoardArrays | None:
        if not self.choice.is_plain:
            return None
        arrays = [self._boards_in(field) for field in self.choice.boards]
        if any(array is None for array in arrays):
            return None
        return BoardArrays(*arrays)

    def _boards_in(self, field: Field) -> Any:
        """Return a field's boards as one array, or None if it has columns of cells that are not numbers."""
        if not field.cells:
            return self.batch[field.name]
        import numpy as np  # here, so that reading a text file does not wait for it

        columns = [_as_numbers(self.batch[cell.name]) for cell in field.cells]
        if any(column is None for column in columns):
            return None
        return np.column_stack(columns)

    def record(self, row: int) -> Record:
        def value_of(field: Field) -> object:
            return python_value(self.batch[field.name][row])

        return self.choice.record(row + 1, value_of)

    def ids_at(self, rows: Sequence[int]) -> Sequence[Id]:
        field = self.choice.id
        if field is None:
            return super().ids_at(rows)
        column = self.batch[field.name]
        values = [python_value(column[row]) for row in rows]
        return [as_id(field.within(value)) for value in values]

    def leave_doubtful_rows(self, sieve: Sieve) -> None:
        watch = self.choice.watch
        if not watch or not watch.fields:
            return

        def doubtful_positions(rows: Sequence[int]) -> Iterator[int]:
            return watch.doubtful_positions(partial(self._column_at, rows))

        sieve.leave_to_python(doubtful_positions)

    def _column_at(self, rows: Sequence[int], field: Field) -> list[object]:
        """Return the values of a field's column in many rows."""
        values = python_values(self.batch[field.name])
        return [values[row] for row in rows]

    def select(self, keep: bytes) -> Any:
        keep_of_every_row = keep.ljust(len(self), b"\0")
        return self._batch_without_views().filter(list(map(bool, keep_of_every_row)))

    def _batch_without_views(self) -> Any:
        schema = schema_without_views(self.batch.schema)
        return self.batch if schema == self.batch.schema else self.batch.cast(schema)

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return _ParquetSink(stream, self.batch.schema)


def _as_numbers(column: Any) -> Any:
    """Return an Arrow column of numbers as a NumPy array, with NaN for a null, or None for any other."""
    arrow = pyarrow()
    if arrow.types.is_null(column.type):  # a cell that is blank in every record
        column = column.cast(arrow.float32())
    if arrow.types.is_integer(column.type) or arrow.types.is_floating(column.type):
        return column.to_numpy(zero_copy_only=False)
    return None


class _ParquetSink(Sink):
    """Writes batches of rows as one Parquet file."""

    def __init__(self, stream: IO[bytes], schema: Any) -> None:
        super().__init__(stream)
        parquet = import_extra("pyarrow.parquet", "parquet", "writing Parquet")
        written_schema = schema_without_views(schema)
        has_views = written_schema != schema
        self._writer = parquet.ParquetWriter(stream, written_schema, store_schema=not has_views)
        if has_views:
            # With the input's schema stored in it, the file is read back with the views that the input had.
            stored_schema = base64.b64encode(schema.serialize())
            metadata = schema.metadata or {}
            self._writer.add_key_value_metadata({**metadata, _KEY_OF_ARROW_SCHEMA: stored_schema})

    def write(self, batch: Any) -> None:
        if len(batch):
            self._writer.write_batch(batch)

    def finish(self) -> None:
        self._writer.close()


@contextmanager
def _opened(file: OpenFile) -> Iterator[Any]:
    """Provide a ParquetFile, and turn whatever goes wrong in reading it into a BoardError."""
    arrow = pyarrow()
    parquet = import_extra("pyarrow.parquet", "parquet", "reading Parquet")
    try:
        # The index of a Parquet file is at its end, so one that comes through a pipe is read whole.
        stream = file.stream if is_plain_file(file.stream) else io.BytesIO(file.stream.read())
        yield parquet.ParquetFile(stream, buffer_size=file.block_bytes)
    except (arrow.ArrowException, OSError, UnicodeError) as error:
        raise BoardError(f"the Parquet file is damaged or cut short: {printable(str(error))}") from None


def pieces(file: OpenFile) -> Iterator[ArrayRows]:
    """Yield the pieces of a Parquet file."""
    with _opened(file) as data_set:
        choice = _choose_from(data_set, file)
        rows_per_piece = max(1, file.block_bytes // file.notation.cell_count)
        for batch in data_set.iter_batches(rows_per_piece, columns=_names_to_read(file, choice)):
            batch.validate(full=True)
            yield _ParquetRows(batch, choice)


def _choose_from(data_set: Any, file: OpenFile) -> Choice:
    """Return the columns that are chosen from an open ParquetFile."""
    names = data_set.schema_arrow.names

    def sample(position: int) -> list[object]:
        batches = data_set.iter_batches(limits.SAMPLED_RECORDS, columns=[names[position]])
        first_batch = next(batches, None)
        if first_batch is None:
            return []
        return [python_value(scalar) for scalar in first_batch.column(0)]

    return choose_columns(file.columns, names, file.notation, sample)


def _names_to_read(file: OpenFile, choice: Choice) -> list[str] | None:
    """Return the name of each column that is needed, once, or None if all are."""
    if file.keeps_records:
        return None
    return list(dict.fromkeys(column.name for field in choice.fields for column in field.columns))
