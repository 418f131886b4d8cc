"""What the keys of an entry are read against."""

from ..alphabet import Alphabet
from ..geometry import Geometry, Group, parse_cell, rectangle
from .budget import Budget


class Context:
    def __init__(self, geometry: Geometry, alphabet: Alphabet) -> None:
        self.geometry = geometry
        self.alphabet = alphabet
        self.budget = Budget()
        self._spans: dict[str, Group] = {}

    def span(self, text: str) -> Group:
        """The cells of `r1c1` or of `r1c1:r3c3`."""
        if cells := self._spans.get(text):
            self.budget.charge_expansion(len(cells))
            return cells
        first, *rest = (self.geometry.require(parse_cell(corner)) for corner in text.split(":", 1))
        last = rest[0] if rest else first
        self.budget.charge_expansion((abs(first.row - last.row) + 1) * (abs(first.column - last.column) + 1))
        self._spans[text] = tuple(map(self.geometry.require, rectangle(first, last)))
        return self._spans[text]
