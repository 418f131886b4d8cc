"""NumPy's `.npy`: an array of one board or of many.

NumPy is slow to import, so each function that needs it imports it.
"""

import gzip
import math
import sys
import tokenize
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from ..boards.notation import Notation
from ..boards.values import plain
from ..errors import BoardError, printable
from .arrays import ArrayRows, BoardArrays
from .open_file import HEAD_BYTES, OpenFile
from .pieces import Sink
from .records import Record

_MAGIC = b"\x93NUMPY"
# NumPy's letters for signed and unsigned integers, floats, bools, and strings of bytes and of Unicode.
_READABLE_KINDS = "iufbSU"
_UNICODE_CHARACTER_BYTES = 4
# A longer string is a board, since the smallest that is guessed has 16 cells.
_LONGEST_ITEM = 15
# NumPy's complaint may quote the whole of a damaged header.
_LONGEST_COMPLAINT = 100


def pieces(file: OpenFile) -> Iterator[ArrayRows] | None:
    """Return the pieces of a `.npy` file, or None if it is not one."""
    return _read_pieces(file) if _is_npy(file) else None


def _is_npy(file: OpenFile) -> bool:
    return file.magic.startswith(_MAGIC) or file.suffix == ".npy"


def sample_text(file: OpenFile) -> str | None:
    """Return the start of an array with a line for each run of its last axis, or None for another format."""
    if not _is_npy(file):
        return None
    import numpy as np

    header = _read_header(file.stream)
    item_bytes = header.dtype.itemsize
    data = file.stream.read(HEAD_BYTES)
    items = np.frombuffer(data, header.dtype, count=len(data) // item_bytes)
    is_a_board_each = _characters_per_item(header.dtype) > _LONGEST_ITEM
    line_length = 1 if is_a_board_each else max((1, *header.shape[-1:]))
    if header.dtype.kind == "U":
        _require_unicode(bytearray(items.tobytes()), header.dtype)
    words = [str(plain(item)) or "." for item in items.tolist()]
    return "\n".join(
        " ".join(words[start : start + line_length]) for start in range(0, len(words), line_length)
    )


@dataclass
class _NpyRows(ArrayRows):
    """A part of an array, with a board at each index of its first axis."""

    array: Any

    @property
    def form(self) -> object:
        board_shape = self.array.shape[1:]
        return self.array.dtype, board_shape

    def __len__(self) -> int:
        return len(self.array)

    def board_arrays(self) -> BoardArrays:
        return BoardArrays(answers=self.array)

    def record(self, row: int) -> Record:
        return Record(row + 1, self.array[row])

    def select(self, keep: bytes) -> Any:
        import numpy as np

        kept_rows = np.flatnonzero(np.frombuffer(keep, np.uint8))
        return self.array[kept_rows]

    def open_sink(self, stream: IO[bytes]) -> Sink:
        return _NpySink(stream, empty_array=self.array[:0])


class _NpySink(Sink):
    """Writes rows as one array.

    NumPy pads a header so that the count of rows can grow, and it is written again once that is known.
    """

    def __init__(self, stream: IO[bytes], empty_array: Any) -> None:
        if not stream.seekable() or isinstance(stream, gzip.GzipFile):
            raise BoardError("an array can be written only to a plain .npy file")
        super().__init__(stream)
        self._empty_array = empty_array  # it has the type and the shape of the rows to come
        self._row_count = 0
        self._write_header()

    def write(self, rows: Any) -> None:
        self.stream.write(rows.tobytes())
        self._row_count += len(rows)

    def finish(self) -> None:
        self._write_header()

    def _write_header(self) -> None:
        from numpy.lib import format as npy

        header = npy.header_data_from_array_1_0(self._empty_array)
        header["fortran_order"] = False
        header["shape"] = (self._row_count, *self._empty_array.shape[1:])
        self.stream.seek(0)
        npy.write_array_header_1_0(self.stream, header)


class _NpyHeader(NamedTuple):
    """What the start of a file says about its array."""

    shape: tuple[int, ...]
    is_fortran_order: bool
    dtype: Any


def _read_pieces(file: OpenFile) -> Iterator[ArrayRows]:
    if file.columns.are_named:
        raise file.columns.missing()
    header = _read_header(file.stream)
    if _is_one_board(file.notation, header):
        header = header._replace(shape=(1, *header.shape))
    yield from _read_rows(file, header)
    if file.stream.read(1):
        raise BoardError("more follows the first array; save one array to a file")


def _read_header(stream: IO[bytes]) -> _NpyHeader:
    """Return the header at the start of a stream. Stop if it is damaged, or its array cannot hold boards."""
    from numpy.lib import format as npy

    try:
        with warnings.catch_warnings(action="ignore"):
            version = npy.read_magic(stream)
            read_header = npy.read_array_header_1_0 if version == (1, 0) else npy.read_array_header_2_0
            header = _NpyHeader(*read_header(stream))
    except (ValueError, SyntaxError, TypeError, RecursionError, tokenize.TokenError) as error:
        complaint = printable(str(error)[:_LONGEST_COMPLAINT])
        raise BoardError(f"the .npy header is damaged: {complaint}") from None

    dtype = header.dtype
    has_a_negative_side = any(side < 0 for side in header.shape)
    if dtype.kind not in _READABLE_KINDS or not dtype.itemsize or has_a_negative_side:
        raise BoardError(f"the array holds {dtype} items; save numbers or fixed-width strings")
    return header


def _is_one_board(notation: Notation, header: _NpyHeader) -> bool:
    """Return whether the whole array is one board, and not one at each index of its first axis."""
    if header.shape in (notation.geometry.shape, ()):
        return True
    items_are_boards = 2 * _characters_per_item(header.dtype) > notation.cell_count
    return len(header.shape) == 1 and not items_are_boards


def _characters_per_item(dtype: Any) -> int:
    """Return the length of an array's strings, or 0 if it holds numbers."""
    item_bytes: int = dtype.itemsize
    if dtype.kind == "S":
        return item_bytes
    if dtype.kind == "U":
        return item_bytes // _UNICODE_CHARACTER_BYTES
    return 0


def _read_rows(file: OpenFile, header: _NpyHeader) -> Iterator[_NpyRows]:
    """Yield, in pieces, an array that has a board at each index of its first axis."""
    import numpy as np

    board_count, *board_shape = header.shape
    board_bytes = math.prod(board_shape) * header.dtype.itemsize
    if not board_count or not board_bytes:
        return
    if header.is_fortran_order:
        order: Any = "F"
        boards_per_piece = board_count  # each board is spread over the whole file
    else:
        order = "C"
        boards_per_piece = max(1, file.block_bytes // board_bytes)

    for first_row in range(0, board_count, boards_per_piece):
        row_count = min(boards_per_piece, board_count - first_row)
        data = _read_exactly(file, row_count * board_bytes)
        if data is None:
            raise BoardError(f"the file is cut short: its header promises {board_count:,} boards")
        if header.dtype.kind == "U":
            _require_unicode(data, header.dtype)
        items = np.frombuffer(data, header.dtype)
        yield _NpyRows(items.reshape((row_count, *board_shape), order=order))


def _read_exactly(file: OpenFile, byte_count: int) -> bytearray | None:
    """Return that many bytes, or None if the file ends first."""
    data = bytearray()
    while len(data) < byte_count:
        # A block at a time, because a damaged header may promise more than there is memory for.
        chunk = file.stream.read(min(byte_count - len(data), file.block_bytes))
        if not chunk:
            return None
        data += chunk
    return data


def _require_unicode(data: bytearray, dtype: Any) -> None:
    import numpy as np

    code_points = np.frombuffer(data, f"{dtype.byteorder}u{_UNICODE_CHARACTER_BYTES}")
    if code_points.max(initial=0) > sys.maxunicode:
        raise BoardError("the file is damaged: its strings are not Unicode")
