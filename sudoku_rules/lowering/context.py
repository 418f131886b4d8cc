"""What the keys of an entry are read against."""

from collections.abc import Mapping
from copy import copy

from ..errors import did_you_mean, quote
from ..grid.alphabet import Alphabet
from ..grid.geometry import Geometry, Group
from ..grid.slots import Slots
from .budget import Budget


class Context:
    def __init__(self, geometry: Geometry, alphabet: Alphabet, layers: Mapping[str, Alphabet]) -> None:
        self.geometry = geometry
        self.alphabet = alphabet  # of the entry's layer
        self.alphabets = {"": alphabet, **layers}
        self.slots = Slots(geometry, list(self.alphabets.values()))
        self.groups: dict[str, dict[str, Group]] = {}
        self.budget = Budget()
        self._spans: dict[str, Group] = {}

    def on(self, layer: str) -> "Context":
        if layer not in self.alphabets:
            advice = did_you_mean(layer, self.alphabets) or "; declare it under `layers`"
            raise ValueError(f"there is no layer {quote(layer)}{advice}")
        other = copy(self)
        other.alphabet = self.alphabets[layer]
        return other

    def span(self, text: str) -> Group:
        """The cells of `r1c1` or of `r1c1:r3c3`."""
        if cells := self._spans.get(text):
            self.budget.charge_expansion(len(cells))
            return cells
        self._spans[text] = self.geometry.span(text, self.budget.charge_expansion)
        return self._spans[text]
