"""Many boards in one buffer: the form in which an engine takes a batch."""

from collections.abc import Iterable
from itertools import repeat
from operator import sub
from typing import Any, NamedTuple

from ..grid.alphabet import UNKNOWN

ALREADY_CODES = bytes(range(256))


class Packed(NamedTuple):
    """Each board is one byte per cell, and `table` turns those bytes into codes."""

    data: Any  # any flat buffer of bytes
    table: bytes
    # Where each board starts, as 64-bit integers, with -1 for no board. None means end to end.
    starts: Any = None

    def codes(self, index: int, cells: int) -> bytes:
        start = index * cells if self.starts is None else int(self.starts[index])
        if start < 0:
            return bytes([UNKNOWN]) * cells
        return bytes(self.data[start : start + cells]).translate(self.table)

    def part(self, start: int, stop: int, cells: int) -> "Packed":
        if self.starts is None:
            return Packed(self.data[start * cells : stop * cells], self.table)
        return Packed(self.data, self.table, self.starts[start:stop])

    def stretch(self, cells: int) -> tuple[bytes, Iterable[int]]:
        """The bytes from the first board to the last, and where each starts. None may be missing."""
        if self.starts is None:
            return bytes(self.data), range(0, len(self.data), cells)
        starts = self.starts.tolist()
        return bytes(self.data[starts[0] : starts[-1] + cells]), map(sub, starts, repeat(starts[0]))
