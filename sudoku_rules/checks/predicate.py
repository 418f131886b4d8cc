"""A rule that only Python can evaluate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import final

from ..bits import codes_in, is_open
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .diagrams import Alphabets


@final
@dataclass(slots=True, eq=False)
class Predicate(Check):
    """Stands in for an automaton that is too big to build. It passes until every slot is filled."""

    test: Callable[[Sequence[int]], bool]  # it is given the value in each slot
    values: Alphabets

    def holds(self, codes: Codes) -> bool:
        held = [codes[slot] for slot in self.slots]
        return BLANK in held or self._passes(held)

    def narrow(self, masks: Masks) -> Masks:
        """Try each filling, but only once all the slots but one are known."""
        open_count = sum(map(is_open, masks))
        if open_count > 1:
            return masks
        kept = [0] * len(masks)
        for filling in product(*map(codes_in, masks)):
            if self._passes(filling):
                kept = [mask | (1 << code) for mask, code in zip(kept, filling, strict=True)]
        return kept

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.by_rejection(self)

    def _passes(self, filling: Sequence[int]) -> bool:
        """Return whether the test passes with those codes in the check's slots."""
        return self.test([value_of[code] for value_of, code in zip(self.values, filling, strict=True)])
