"""The arrays that the rows of the kernel's tables point into."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence

from .diagrams import Diagram


class Pools:
    def __init__(self, symbols: int) -> None:
        self.symbols = symbols
        self.pitch = -(-symbols // 16) * 16
        self.references, self.weights = array("i"), array("i")
        self.lookups, self.transitions = bytearray(), array("I")
        self.heights = array("i")
        self._offsets: dict[Hashable, int] = {}

    def run(self, cells: Sequence[int], weights: Sequence[int] = ()) -> tuple[int, int]:
        self.references.extend(cells)
        self.weights.extend(weights or [0] * len(cells))
        return len(self.references) - len(cells), len(cells)

    def lookup(self, key: Hashable, planes: Callable[[], Iterable[bytes]]) -> int:
        """Where some planes of one byte per symbol start. Checks with the same key share them."""
        if key not in self._offsets:
            self._offsets[key] = len(self.lookups)
            for plane in planes():
                self.lookups += plane.ljust(self.pitch, b"\0")
        return self._offsets[key]

    def scale(self, values: tuple[int, ...]) -> int:
        """Where these values start, each less the lowest."""
        if values not in self._offsets:
            self._offsets[values], lowest = len(self.heights), min(values)
            self.heights.extend([value - lowest for value in values] + [0] * (self.pitch - len(values)))
        return self._offsets[values]

    def table(self, diagram: Diagram) -> int:
        if diagram not in self._offsets:
            self._offsets[diagram] = len(self.transitions)
            self.transitions.extend(diagram.transitions)
        return self._offsets[diagram]
