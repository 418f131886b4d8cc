"""A rule that only Python can evaluate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import final

from ..alphabet import BLANK
from .base import Check, Codes
from .clauses import Clauses, Encoder
from .diagrams import Alphabets


@final
@dataclass(slots=True, eq=False)
class Predicate(Check):
    """Stands in for an automaton that is too big to build. It passes until every cell is filled."""

    test: Callable[[Sequence[int]], bool]
    values: Alphabets

    def holds(self, codes: Codes) -> bool:
        group = [codes[cell] for cell in self.cells]
        return BLANK in group or self.test([own[code] for own, code in zip(self.values, group, strict=True)])

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.by_rejection(self)
