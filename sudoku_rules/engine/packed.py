"""Many boards in one buffer: the form in which an engine takes a batch."""

from collections.abc import Iterable
from itertools import repeat
from operator import sub
from typing import Any, NamedTuple

from ..grid.alphabet import UNKNOWN

ALREADY_CODES = bytes(range(256))  # the table that changes nothing


class Packed(NamedTuple):
    """Boards of one byte per slot, with a `table` that turns those bytes into codes."""

    data: Any  # any flat buffer of bytes
    table: bytes
    # Where each board starts, as 64-bit integers, with -1 for no board. None means end to end.
    starts: Any = None

    def codes(self, index: int, slot_count: int) -> bytes:
        """Return the codes of one board. Those of a missing board are all UNKNOWN."""
        start = index * slot_count if self.starts is None else int(self.starts[index])
        if start < 0:
            return bytes([UNKNOWN]) * slot_count
        return bytes(self.data[start : start + slot_count]).translate(self.table)

    def part(self, start: int, stop: int, slot_count: int) -> "Packed":
        """Return the boards from index `start` up to `stop`."""
        if self.starts is None:
            return Packed(self.data[start * slot_count : stop * slot_count], self.table)
        return Packed(self.data, self.table, self.starts[start:stop])

    def stretch(self, slot_count: int) -> tuple[bytes, Iterable[int]]:
        """Return the bytes from the first board to the last, and where each starts in them.

        No board may be missing.
        """
        if self.starts is None:
            return bytes(self.data), range(0, len(self.data), slot_count)
        starts = self.starts.tolist()
        first = starts[0]
        end = starts[-1] + slot_count
        starts_from_first = map(sub, starts, repeat(first))  # it runs no Python code for each board
        return bytes(self.data[first:end]), starts_from_first
