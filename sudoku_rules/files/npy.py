"""NumPy's `.npy`: an array of one board or of many."""

import gzip
import math
import sys
import tokenize
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from ..boards.notation import Notation
from ..errors import BoardError, printable
from .arrays import ArrayRows
from .columns import Columns
from .pieces import Sink
from .records import Record
from .source import OpenFile


def pieces(source: OpenFile) -> Iterator[ArrayRows] | None:
    if source.magic.startswith(b"\x93NUMPY") or source.suffix == ".npy":
        return _pieces(source.notation, source.stream, source.columns, source.block_bytes)
    return None


@dataclass
class _Rows(ArrayRows):
    array: Any

    @property
    def form(self) -> object:
        return self.array.dtype, self.array.shape[1:]

    def __len__(self) -> int:
        return len(self.array)

    def boards(self) -> tuple[Any, None]:
        return self.array, None

    def record(self, at: int) -> Record:
        return Record(at + 1, self.array[at])

    def select(self, keep: bytes) -> Any:
        import numpy as np

        return self.array[np.flatnonzero(np.frombuffer(keep, np.uint8))]

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return _Array(stream, self.array[:0])


class _Array(Sink):
    """NumPy pads a header so that the count can grow, and it is written again once that is known."""

    def __init__(self, stream: IO[bytes], empty: Any) -> None:
        if not stream.seekable() or isinstance(stream, gzip.GzipFile):
            raise BoardError("an array can be written only to a plain .npy file")
        super().__init__(stream)
        self.empty, self.count = empty, 0
        self.finish()

    def write(self, rows: Any) -> None:
        self.stream.write(rows.tobytes())
        self.count += len(rows)

    def finish(self) -> None:
        from numpy.lib import format as npy

        header = npy.header_data_from_array_1_0(self.empty)
        self.stream.seek(0)
        shape = self.count, *self.empty.shape[1:]
        npy.write_array_header_1_0(self.stream, {**header, "fortran_order": False, "shape": shape})


def _pieces(notation: Notation, stream: IO[bytes], columns: Columns, size: int) -> Iterator[ArrayRows]:
    import numpy as np
    from numpy.lib import format as npy

    if columns.are_named:
        raise columns.missing()
    try:
        with warnings.catch_warnings(action="ignore"):
            is_first_version = npy.read_magic(stream) == (1, 0)
            header = (npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0)(stream)
    except (ValueError, SyntaxError, TypeError, RecursionError, tokenize.TokenError) as error:
        raise BoardError(f"the .npy header is damaged: {printable(str(error)[:100])}") from None
    shape, is_fortran, dtype = header
    if dtype.kind not in "iufbSU" or not dtype.itemsize or min(shape, default=0) < 0:
        raise BoardError(f"the array holds {dtype} items; save numbers or fixed-width strings")

    geometry = notation.geometry
    characters = {"S": dtype.itemsize, "U": dtype.itemsize // 4}.get(dtype.kind, 0)
    is_strings = 2 * characters > notation.cell_count
    is_one_board = shape in (geometry.shape, ()) or (len(shape) == 1 and not is_strings)
    count, each = (1, shape) if is_one_board else (shape[0], shape[1:])
    board_bytes = math.prod(each) * dtype.itemsize
    # A board in Fortran order is spread over the whole file.
    step = max(1, count if is_fortran else size // max(1, board_bytes))
    for done in range(0, count if board_bytes else 0, step):
        rows = min(step, count - done)
        data = bytearray()
        while missing := rows * board_bytes - len(data):
            if not (more := stream.read(min(missing, size))):
                raise BoardError(f"the file is cut short: its header promises {count:,} boards")
            data += more
        if dtype.kind == "U" and np.frombuffer(data, f"{dtype.byteorder}u4").max() > sys.maxunicode:
            raise BoardError("the file is damaged: its strings are not Unicode")
        yield _Rows(np.frombuffer(data, dtype).reshape((rows, *each), order="F" if is_fortran else "C"))
    if stream.read(1):
        raise BoardError("more follows the first array; save one array to a file")
