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
    """Stands in for an automaton that is too big to build. It passes until every cell is filled."""

    test: Callable[[Sequence[int]], bool]
    values: Alphabets

    def holds(self, codes: Codes) -> bool:
        group = [codes[cell] for cell in self.slots]
        return BLANK in group or self.test([own[code] for own, code in zip(self.values, group, strict=True)])

    def narrow(self, masks: Masks) -> Masks:
        """Only once all its cells but one are known."""
        if sum(map(is_open, masks)) > 1:
            return masks
        kept = [0] * len(masks)
        for codes in product(*map(codes_in, masks)):
            if self.test([own[code] for own, code in zip(self.values, codes, strict=True)]):
                kept = [mask | 1 << code for mask, code in zip(kept, codes, strict=True)]
        return kept

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.by_rejection(self)
