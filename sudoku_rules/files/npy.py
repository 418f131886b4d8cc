"""NumPy's `.npy`: an array of one board or of many."""

import math
import sys
import tokenize
import warnings
from collections.abc import Iterator
from typing import IO

from ..boards.notation import Notation
from ..errors import BoardError, printable
from .arrays import ArrayRows
from .columns import Columns, missing_column
from .source import Source


def pieces(source: Source) -> Iterator[ArrayRows] | None:
    if source.magic.startswith(b"\x93NUMPY") or source.suffix == ".npy":
        return _pieces(source.notation, source.stream, source.columns, source.block_bytes)
    return None


def _pieces(notation: Notation, stream: IO[bytes], columns: Columns, size: int) -> Iterator[ArrayRows]:
    import numpy as np
    from numpy.lib import format as npy

    if columns.are_named:
        raise missing_column([], "--column", columns.answer or columns.puzzle)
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
    is_strings = 2 * characters > notation.cells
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
        yield ArrayRows(np.frombuffer(data, dtype).reshape((rows, *each), order="F" if is_fortran else "C"))
    if stream.read(1):
        raise BoardError("more follows the first array; save one array to a file")
