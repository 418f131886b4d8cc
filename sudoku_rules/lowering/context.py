"""What the keys of an entry are read against."""

from collections.abc import Iterable, Mapping
from copy import copy

from ..errors import did_you_mean, quote
from ..grid.alphabet import Alphabet
from ..grid.geometry import Geometry, Group
from ..grid.places import GroupName
from ..grid.slots import Slots
from .budget import Budget
from .clues import Clues
from .functions import Function

MAIN_LAYER_NAME = ""


class Context:
    """The board, the alphabets, the groups, the clues and the budget of the rule file that is being read."""

    def __init__(
        self,
        geometry: Geometry,
        alphabet: Alphabet,
        layers: Mapping[str, Alphabet],
        clue_names: Iterable[str] = (),
        functions: Mapping[str, Function] | None = None,
    ) -> None:
        self.geometry = geometry
        self.alphabet = alphabet  # of the entry's layer
        self.alphabets = {MAIN_LAYER_NAME: alphabet, **layers}
        self.slots = Slots(geometry, list(self.alphabets.values()))
        self.groups: dict[str, dict[GroupName, Group]] = {}  # for each name under `groups`
        self.clues = Clues(clue_names, self.alphabets.values())
        self.functions = functions or {}
        self.budget = Budget()
        self._cells_of_span: dict[str, Group] = {}

    def on(self, layer: str) -> "Context":
        """Return a context that has the alphabet of a layer, and shares all else with this one."""
        if layer not in self.alphabets:
            advice = did_you_mean(layer, self.alphabets) or "; declare it under `layers`"
            raise ValueError(f"there is no layer {quote(layer)}{advice}")
        context = copy(self)
        context.alphabet = self.alphabets[layer]
        return context

    def span(self, text: str) -> Group:
        """Return the cells of `r1c1` or of `r1c1:r3c3`. They are paid for each time, but parsed only once."""
        cells = self._cells_of_span.get(text)
        if cells:
            self.budget.charge_expansion(len(cells))
        else:
            cells = self.geometry.span(text, self.budget.charge_expansion)
            self._cells_of_span[text] = cells
        return cells
