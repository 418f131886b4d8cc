"""A data set in Parquet."""

import io
from collections.abc import Iterator
from typing import IO

from ..boards.notation import Notation
from ..boards.values import has_board
from ..errors import BoardError, import_extra, printable
from .arrays import ArrayRows
from .columns import SAMPLED_RECORDS, Columns
from .source import Source


def pieces(source: Source) -> Iterator[ArrayRows] | None:
    if source.magic.startswith(b"PAR1\x15") or source.suffix == ".parquet":
        return _pieces(source.notation, source.stream, source.columns, source.block_bytes)
    return None


def _pieces(notation: Notation, stream: IO[bytes], columns: Columns, size: int) -> Iterator[ArrayRows]:
    arrow = import_extra("pyarrow", "parquet", "reading Parquet")
    parquet = import_extra("pyarrow.parquet", "parquet", "reading Parquet")
    try:
        # The index of a Parquet file is at its end, so one that comes through a pipe is read whole.
        is_file = isinstance(stream, io.BufferedReader) and stream.seekable()
        file = parquet.ParquetFile(stream if is_file else io.BytesIO(stream.read()), buffer_size=size)
        names = file.schema_arrow.names

        def holds_boards(position: int) -> bool:
            first = next(file.iter_batches(SAMPLED_RECORDS, columns=[names[position]]), None)
            return first is not None and has_board(notation, first.column(0))

        chosen = columns.choose_names(names, holds_boards)
        for batch in file.iter_batches(max(1, size // notation.cells), columns=list(dict.fromkeys(chosen))):
            batch.validate(full=True)
            yield ArrayRows(*map(batch.column, chosen))
    except (arrow.ArrowException, OSError, UnicodeError) as error:
        raise BoardError(f"the Parquet file is damaged or cut short: {printable(str(error))}") from None
