"""Many boards in one buffer: the form in which an engine takes a batch."""

from typing import Any, NamedTuple

from ..alphabet import UNKNOWN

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
