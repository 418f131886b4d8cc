"""Tells a sum or an automaton which of its slots are sure to differ."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from ..bits import as_bits
from ..checks import Automaton, Check, Sum
from ..engine.model import Model


def informed(model: Model, check: Check) -> Check:
    """Return the same check, knowing which of its slots are sure to differ.

    Sound when the slots that are said to differ are `peers`, and none of them is listed twice.
    """
    if isinstance(check, Automaton):
        has_enough_symbols = len(check.slots) <= check.diagram.width
        if has_enough_symbols and all_differ(model, check.slots):
            return replace(check, is_apart=True)
    elif isinstance(check, Sum) and not check.is_count:
        if len(set(check.weights)) == 1 and check.weights[0] and all_differ(model, check.slots):  # as a cage
            return Sum(
                check.slots, check.weights, check.low, check.high, check.values, apart=(len(check.slots),)
            )
        weights = net_weights(check)
        if any(weights.values()):
            return informed_sum(model, weights, check.low, check.high, check.values)
    return check


def all_differ(model: Model, slots: Sequence[int]) -> bool:
    """Return whether no slot is listed twice, and each is a peer of all the others."""
    bits = as_bits(slots)
    if bits.bit_count() < len(slots):
        return False
    for slot in slots:
        non_peers = bits & ~model.peers[slot]
        if non_peers != 1 << slot:
            return False
    return True


def net_weights(check: Sum) -> Counter[int]:
    """Return the weight of each slot of a sum. A slot that is listed twice has its weights added up."""
    weights: Counter[int] = Counter()
    for slot, weight in zip(check.slots, check.weights, strict=True):
        weights[slot] += weight
    return weights


def informed_sum(
    model: Model, weights: Mapping[int, int], low: int, high: int, values: tuple[int, ...]
) -> Sum:
    """Return the sum with those weights, its slots put in runs that have one weight and must differ.

    A slot whose weight is 0 is left out.
    """
    slots_of_weight: dict[int, list[int]] = {}
    for slot, weight in weights.items():
        if weight != 0:
            slots_of_weight.setdefault(weight, []).append(slot)

    runs = []
    for remaining in slots_of_weight.values():
        while len(remaining) > 1:
            run = _long_run(remaining, model.peers)
            runs.append(run)
            remaining = [slot for slot in remaining if slot not in run]
        if remaining:
            runs.append(remaining)

    slots = tuple(chain.from_iterable(runs))
    weights_in_order = tuple([weights[slot] for slot in slots])
    run_lengths = tuple(map(len, runs))
    return Sum(slots, weights_in_order, low, high, values, apart=run_lengths)


def _long_run(slots: list[int], peers: Sequence[int]) -> list[int]:
    """Return many of the slots that all differ.

    Greedily, the slot that differs from most of those that could still join comes next.
    """
    run: list[int] = []
    joinable = slots
    joinable_bits = as_bits(slots)
    while joinable:
        peer_counts = [(peers[slot] & joinable_bits).bit_count() for slot in joinable]
        can_all_join = min(peer_counts) == len(joinable) - 1
        if can_all_join:
            return run + joinable
        best = joinable[peer_counts.index(max(peer_counts))]
        run.append(best)
        joinable_bits &= peers[best]
        joinable = [slot for slot in joinable if joinable_bits >> slot & 1]
    return run
