"""A weighted sum within bounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from math import comb
from operator import or_
from typing import Any, final

from ..bits import codes_in
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .diagrams import Machine
from .pools import Pools

_MOST_SETS, _MOST_TOTALS = 1_000, 4_096


@final
@dataclass(slots=True, eq=False)
class Sum(Check):
    """A weighted sum of values is within bounds. A blank ranges from the lowest value to the highest."""

    weights: tuple[int, ...]
    low: int
    high: int
    values: tuple[int, ...]
    is_count: bool = False  # the values are 0 and 1, and too large a sum is the fault of the cells with 1
    # For narrowing: the lengths of the runs of cells, in order, that have one weight and must differ.
    apart: tuple[int, ...] = ()

    def culprits(self, codes: Codes) -> list[list[int]]:
        filled = [cell for cell in self.slots if codes[cell] != BLANK]
        counted = [cell for cell in filled if self.values[codes[cell]]] if self.is_count else []
        return [counted if len(counted) > self.high and self.is_count else filled]

    def holds(self, codes: Codes) -> bool:
        least, most = reach([codes[cell] for cell in self.slots], self.weights, self.values)
        return least <= self.high and most >= self.low

    def narrow(self, masks: Masks) -> Masks:
        terms = [
            {code: weight * self.values[code] for code in codes_in(mask)}
            for mask, weight in zip(masks, self.weights, strict=True)
        ]
        if not all(terms):
            return [0] * len(masks)
        least, most = (sum(end(term.values()) for term in terms) for end in (min, max))
        if (
            self.apart == (len(masks),)
            and comb(count := reduce(or_, masks).bit_count(), min(len(masks), count // 2)) < _MOST_SETS
        ):
            return self._by_combinations(terms)
        if most - least < _MOST_TOTALS:
            return _by_totals(terms, self.low - least, self.high - least)
        kept = []
        for term in terms:
            low, high = self.low - most + max(term.values()), self.high - least + min(term.values())
            kept.append(sum(1 << code for code, added in term.items() if low <= added <= high))
        return kept

    def _by_combinations(self, terms: list[dict[int, int]]) -> Masks:
        """Exactly, for cells that all differ. A state is the symbols used so far, with their total."""
        layers = [{0: 0}]
        for term in terms:
            layers.append(
                {
                    used | 1 << code: total + added
                    for used, total in layers[-1].items()
                    for code, added in term.items()
                    if not used >> code & 1
                }
            )
        useful, kept = {used for used, total in layers.pop().items() if self.low <= total <= self.high}, []
        for term, layer in zip(reversed(terms), reversed(layers), strict=True):
            steps = [(used ^ 1 << code, code) for used in useful for code in term if used >> code & 1]
            useful = {used for used, _ in steps if used in layer}
            kept.append(sum(1 << code for code in {code for used, code in steps if used in useful}))
        return kept[::-1]

    def row(self, pools: Pools) -> Sequence[int]:
        # The kernel counts values from the lowest. Bounds beyond reach are pulled in to fit.
        lowest = min(self.values)
        shift = lowest * sum(self.weights)
        far = (max(self.values) - lowest) * sum(map(abs, self.weights)) + 1
        bounds = (max(-far, min(far, bound - shift)) for bound in (self.low, self.high))
        apart = pools.run([length - 1 for length in self.apart])
        return *pools.run(self.slots, self.weights), *bounds, pools.scale(self.values), self.is_count, *apart

    def clauses(self, encoder: Encoder) -> Clauses:
        """A sum that is too wide for a diagram has none: solutions that break it are rejected."""
        ends = [
            sorted((weight * min(self.values), weight * max(self.values))) for weight in self.weights[:0:-1]
        ]
        least, most = (tuple(accumulate((end[side] for end in ends), initial=0))[::-1] for side in (0, 1))
        # Remembering the values used lets the solver see a cage's combinations, while those are few.
        for remembers in (
            (True, False) if encoder.are_distinct(self.slots) and not self.is_count else (False,)
        ):
            adder = _Adder(self.weights, self.low, self.high, least, most, remembers)
            if diagram := encoder.diagram(adder, len(self.slots), self.values, is_optional=remembers):
                return encoder.paths(self.slots, diagram)
        return encoder.by_rejection(self)


def _by_totals(terms: list[dict[int, int]], low: int, high: int) -> Masks:
    """Exactly, if symbols may repeat.

    A number has a bit for each total that can be reached, from the least.
    """
    rises = [{code: added - min(term.values()) for code, added in term.items()} for term in terms]
    before = [1]
    for rise in rises:
        before.append(reduce(or_, (before[-1] << step for step in rise.values())))
    longest = before.pop().bit_length()
    wanted, kept = (1 << max(0, min(high + 1, longest))) - 1 >> max(0, low) << max(0, min(low, longest)), []
    for rise, reached in zip(reversed(rises), reversed(before), strict=True):
        sources = {code: wanted >> step & reached for code, step in rise.items()}
        wanted = reduce(or_, sources.values())
        kept.append(sum(1 << code for code, source in sources.items() if source))
    return kept[::-1]


def reach(codes: Sequence[int], weights: Sequence[int], values: Sequence[int]) -> tuple[int, int]:
    """The least and the most that a weighted sum can come to."""
    least = most = 0
    extremes = (min(values), max(values)) if BLANK in codes else (0, 0)
    for code, weight in zip(codes, weights, strict=True):
        low, high = extremes if code == BLANK else (values[code], values[code])
        least += weight * (low if weight > 0 else high)
        most += weight * (high if weight > 0 else low)
    return least, most


@dataclass(frozen=True)
class _Adder(Machine):
    """The state is the position, the total so far, and the values used if they must all differ."""

    weights: tuple[int, ...]
    low: int
    high: int
    # For each position, the least and the most that the cells after it can add.
    least: tuple[int, ...]
    most: tuple[int, ...]
    is_distinct: bool

    effort = 6

    def start(self) -> Any:
        return 0, 0, frozenset()

    def step(self, state: Any, value: int) -> Any:
        position, total, used = state
        total += self.weights[position] * value
        if (
            value in used
            or total + self.least[position] > self.high
            or total + self.most[position] < self.low
        ):
            return None
        return position + 1, total, used | {value} if self.is_distinct else used

    def accepts(self, state: Any) -> bool:
        return True
