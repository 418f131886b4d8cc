"""The arrays that the rows of the kernel's tables point into."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import ceil

from .diagrams import Diagram

# The kernel's vector paths load this many bytes of a look-up at a time.
_LOOKUP_ALIGNMENT = 16


class Pools:
    """Collects the data that is too long for a check's row. kernel.h has an array of each name."""

    def __init__(self, symbol_count: int) -> None:
        self.symbol_count = symbol_count
        # The length to which everything with an entry for each symbol is padded.
        self._pitch = ceil(symbol_count / _LOOKUP_ALIGNMENT) * _LOOKUP_ALIGNMENT
        self.references = array("i")  # runs of numbers, most of them slots
        self.weights = array("i")  # one for each reference
        self.lookups = bytearray()
        self.transitions = array("I")
        self.heights = array("i")
        self._starts: dict[Hashable, int] = {}  # of the data that checks share

    def add_run(self, numbers: Sequence[int], weights: Sequence[int] = ()) -> tuple[int, int]:
        """Add some numbers to the references, and return where they start and how many they are."""
        start = len(self.references)
        self.references.extend(numbers)
        self.weights.extend(weights or [0] * len(numbers))
        return start, len(numbers)

    def add_lookup(self, key: Hashable, make_planes: Callable[[], Iterable[bytes]]) -> int:
        """Return where some planes of one byte per symbol start. Checks with the same key share them."""
        if key not in self._starts:
            self._starts[key] = len(self.lookups)
            for plane in make_planes():
                self.lookups += plane.ljust(self._pitch, b"\0")
        return self._starts[key]

    def add_heights(self, values: tuple[int, ...]) -> int:
        """Return where the heights of these values start. A height is a value less the lowest."""
        if values not in self._starts:
            self._starts[values] = len(self.heights)
            lowest = min(values)
            self.heights.extend([value - lowest for value in values])
            self.heights.extend([0] * (self._pitch - len(values)))
        return self._starts[values]

    def add_transitions(self, diagram: Diagram) -> int:
        """Return where a diagram's transitions start."""
        if diagram not in self._starts:
            self._starts[diagram] = len(self.transitions)
            self.transitions.extend(diagram.transitions)
        return self._starts[diagram]
