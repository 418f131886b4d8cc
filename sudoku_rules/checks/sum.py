"""A weighted sum within bounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import final

from ..bits import codes_in
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .diagrams import Diagram, Machine
from .pools import Pools

# Exact narrowing goes through the sets of symbols, or else the totals. From this many on, it is too slow.
_MOST_SETS = 1_000
_MOST_TOTALS = 4_096

# One slot's part in a sum: for each code that is still a candidate there, the amount that it would add.
_Term = dict[int, int]


@final
@dataclass(slots=True, eq=False)
class Sum(Check):
    """A weighted sum of values is within bounds. A blank ranges from the lowest value to the highest."""

    weights: tuple[int, ...]  # one for each slot
    low: int
    high: int
    values: tuple[int, ...]  # one for each code
    is_count: bool = False  # the values are 0 and 1, and too large a sum is the fault of the slots with 1
    # For narrowing: the lengths of the runs of slots, in order, that have one weight and must differ.
    apart: tuple[int, ...] = ()

    def holds(self, codes: Codes) -> bool:
        least, most = reach([codes[slot] for slot in self.slots], self.weights, self.values)
        return least <= self.high and most >= self.low

    def culprits(self, codes: Codes) -> list[list[int]]:
        filled = [slot for slot in self.slots if codes[slot] != BLANK]
        if self.is_count:
            counted = [slot for slot in filled if self.values[codes[slot]]]
            if len(counted) > self.high:
                return [counted]
        return [filled]

    def narrow(self, masks: Masks) -> Masks:
        """Narrow in the strongest of three ways that is cheap enough."""
        if not all(masks):
            return [0] * len(masks)
        terms = [self._term(mask, weight) for mask, weight in zip(masks, self.weights, strict=True)]
        all_differ = self.apart == (len(masks),)
        if all_differ and _has_few_combinations(masks):
            return _narrow_by_combinations(terms, self.low, self.high)
        least = sum(min(term.values()) for term in terms)
        most = sum(max(term.values()) for term in terms)
        if most - least < _MOST_TOTALS:
            return _narrow_by_totals(terms, self.low - least, self.high - least)
        return _narrow_by_bounds(terms, room_to_fall=most - self.low, room_to_rise=self.high - least)

    def row(self, pools: Pools) -> Sequence[int]:
        low, high = self._bounds_for_kernel()
        # The kernel is given each run's length less one, which it can check as it does a slot.
        apart = pools.add_run([length - 1 for length in self.apart])
        slots = pools.add_run(self.slots, self.weights)
        heights = pools.add_heights(self.values)
        return *slots, low, high, heights, self.is_count, *apart

    def clauses(self, encoder: Encoder) -> Clauses:
        """A sum that is too wide for a diagram has no clauses: solutions that break it are rejected."""
        diagram = None
        # Remembering the values used lets the solver see a cage's combinations, while those are few.
        if encoder.are_distinct(self.slots) and not self.is_count:
            diagram = self._diagram(encoder, remembers_values=True)
        if diagram is None:
            diagram = self._diagram(encoder, remembers_values=False)
        if diagram is None:
            return encoder.by_rejection(self)
        return encoder.paths(self.slots, diagram)

    def _term(self, mask: int, weight: int) -> _Term:
        return {code: weight * self.values[code] for code in codes_in(mask)}

    def _bounds_for_kernel(self) -> tuple[int, int]:
        """Return the bounds for the kernel, which counts each value from the lowest.

        A bound that is far beyond reach is pulled in to just beyond it, so that it fits in 32 bits.
        """
        lowest = min(self.values)
        shift = lowest * sum(self.weights)
        beyond_reach = (max(self.values) - lowest) * sum(map(abs, self.weights)) + 1
        low = max(-beyond_reach, min(beyond_reach, self.low - shift))
        high = max(-beyond_reach, min(beyond_reach, self.high - shift))
        return low, high

    def _diagram(self, encoder: Encoder, *, remembers_values: bool) -> Diagram | None:
        """Return the sum as a diagram, or None if that is too large."""
        lowest = min(self.values)
        highest = max(self.values)
        least_after = [0]
        most_after = [0]
        for weight in reversed(self.weights[1:]):
            least_after.append(least_after[-1] + min(weight * lowest, weight * highest))
            most_after.append(most_after[-1] + max(weight * lowest, weight * highest))
        adder = _Adder(
            weights=self.weights,
            low=self.low,
            high=self.high,
            least_after=tuple(reversed(least_after)),
            most_after=tuple(reversed(most_after)),
            remembers_values=remembers_values,
        )
        return encoder.sum_diagram(adder, len(self.slots), self.values, is_optional=remembers_values)


def reach(codes: Sequence[int], weights: Sequence[int], values: Sequence[int]) -> tuple[int, int]:
    """Return the least and the most that a weighted sum can come to, however its blanks are filled."""
    filled_total = 0
    positive_blank_weight = 0
    negative_blank_weight = 0
    for code, weight in zip(codes, weights, strict=True):
        if code != BLANK:
            filled_total += weight * values[code]
        elif weight > 0:
            positive_blank_weight += weight
        else:
            negative_blank_weight += weight
    if not positive_blank_weight and not negative_blank_weight:
        return filled_total, filled_total
    lowest = min(values)
    highest = max(values)
    least = filled_total + positive_blank_weight * lowest + negative_blank_weight * highest
    most = filled_total + positive_blank_weight * highest + negative_blank_weight * lowest
    return least, most


def _has_few_combinations(masks: Masks) -> bool:
    """Return whether the sets of symbols that any number of these slots could hold are few."""
    all_symbols = 0
    for mask in masks:
        all_symbols |= mask
    symbol_count = all_symbols.bit_count()
    commonest_size = min(len(masks), symbol_count // 2)
    return comb(symbol_count, commonest_size) < _MOST_SETS


def _narrow_by_combinations(terms: list[_Term], low: int, high: int) -> Masks:
    """Return exactly the codes that can be used, where the slots all differ and have one weight."""
    # Forwards: for each position, the masks of the symbols that can be used before it, with their totals.
    layers = [{0: 0}]
    for term in terms:
        layer = {}
        for used, total in layers[-1].items():
            for code, amount in term.items():
                if not used >> code & 1:
                    layer[used | (1 << code)] = total + amount
        layers.append(layer)

    # Backwards: a code is kept if it leads from a mask that can be reached to one that can be finished.
    finishable = {used for used, total in layers.pop().items() if low <= total <= high}
    kept = [0] * len(terms)
    for position in reversed(range(len(terms))):
        reachable = layers[position]
        finishable_before = set()
        for code in terms[position]:
            bit = 1 << code
            for used in finishable:
                if used & bit and used ^ bit in reachable:
                    finishable_before.add(used ^ bit)
                    kept[position] |= bit
        finishable = finishable_before
    return kept


def _narrow_by_totals(terms: list[_Term], low: int, high: int) -> Masks:
    """Return exactly the codes that can be used, where symbols may repeat.

    Totals, `low` and `high` among them, are counted from the least that the terms can add. A set of totals is
    the bits of a number, so that one shift adds an amount to them all.
    """
    rises = [_above_least(term) for term in terms]

    # Forwards: for each position, the totals that can be reached before it.
    reachable = [1]  # only the total 0
    for term in rises:
        totals = 0
        for rise in term.values():
            totals |= reachable[-1] << rise
        reachable.append(totals)

    # Backwards: a code is kept if it leads from a total that can be reached to one that can be finished.
    greatest_total = reachable[-1].bit_length() - 1
    finishable = _bits_between(max(low, 0), min(high, greatest_total))
    kept = [0] * len(terms)
    for position in reversed(range(len(terms))):
        finishable_before = 0
        for code, rise in rises[position].items():
            sources = (finishable >> rise) & reachable[position]
            if sources:
                finishable_before |= sources
                kept[position] |= 1 << code
        finishable = finishable_before
    return kept


def _above_least(term: _Term) -> _Term:
    """Return the term with each amount counted from its least."""
    least = min(term.values())
    return {code: amount - least for code, amount in term.items()}


def _bits_between(first: int, last: int) -> int:
    """Return the number that has the bits from `first` to `last`, both included."""
    if first > last:
        return 0
    return (1 << (last + 1)) - (1 << first)


def _narrow_by_bounds(terms: list[_Term], room_to_fall: int, room_to_rise: int) -> Masks:
    """Return the codes that keep the sum within bounds if all the other terms go to an extreme.

    The sum may be `room_to_fall` below the most that it can reach, and `room_to_rise` above the least.
    """
    kept = []
    for term in terms:
        low = max(term.values()) - room_to_fall
        high = min(term.values()) + room_to_rise
        kept.append(sum(1 << code for code, amount in term.items() if low <= amount <= high))
    return kept


# The position, the total so far and the values used. It is a bare tuple because a sum can make millions.
_AdderState = tuple[int, int, frozenset[int]]


@dataclass(frozen=True)
class _Adder(Machine):
    """Adds up a weighted sum, and fails as soon as the bounds are out of reach."""

    weights: tuple[int, ...]
    low: int
    high: int
    # For each position, the least and the most that the slots after it can add.
    least_after: tuple[int, ...]
    most_after: tuple[int, ...]
    remembers_values: bool  # and fails on one that comes twice

    effort = 6

    def start(self) -> _AdderState:
        return 0, 0, frozenset()

    def step(self, state: _AdderState, value: int) -> _AdderState | None:
        position, total, used = state
        if value in used:
            return None
        total += self.weights[position] * value
        if total + self.least_after[position] > self.high or total + self.most_after[position] < self.low:
            return None
        if self.remembers_values:
            used |= {value}
        return position + 1, total, used

    def accepts(self, state: _AdderState) -> bool:
        return True  # the last step has held the total to the bounds
