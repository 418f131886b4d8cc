"""Sequences of terms, such as `v`, a slice or a generator, and the functions of the language on them.

Which items a sequence has can depend on the cells, as in `v[:a]`. So it lists every item that it might have,
each with a term that says whether it is present.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .maker import TermMaker
from .syntax import WhereError
from .terms import FOLDS, SKIP, UNDEFINED, Term, is_partial, split_constant


class Item(NamedTuple):
    """One item that a sequence might have."""

    value: Term  # or, in a sequence of tuples, a list of items
    presence: Term = 1  # 1 where the sequence has the item, and 0 where it has not


# What an expression comes to: one term, or a sequence.
Operand = Term | list[Item]


def has_fixed_length(items: Iterable[Item]) -> bool:
    """Return whether every item is present, whatever the cells hold."""
    return all(item.presence == 1 for item in items)


def fold(maker: TermMaker, op: str, items: list[Item]) -> Term:
    """Return the sum, the min or another of the FOLDS of the items that are present."""
    empty = FOLDS[op].empty
    contributions = [maker.make("if", item.presence, item.value, empty) for item in items]
    total = maker.make(op, *contributions)
    needs_an_item = empty is SKIP
    if needs_an_item and not any(item.presence == 1 for item in items):
        return maker.make("nonempty", total)
    return total


def if_defined(maker: TermMaker, items: list[Item], then: Term, otherwise: Term) -> Term:
    """Return a term that comes to `then` where every item that is present is defined, or else to `otherwise`.

    One undefined item spoils a whole sequence, even where another item would settle the answer.
    """
    tests = []
    for value, presence in items:
        if isinstance(value, list):
            is_defined = if_defined(maker, value, then=1, otherwise=0)
        elif is_partial(value):
            is_defined = maker.make("==", value, value)  # only UNDEFINED is not equal to itself
        else:
            continue
        tests.append(Item(is_defined, presence))
    all_are_defined = fold(maker, "all", tests)
    return maker.make("if", all_are_defined, then, otherwise)


def length_of(maker: TermMaker, items: list[Item]) -> Term:
    """Return the term for `len(items)`."""
    ones = [Item(1, item.presence) for item in items]
    length = fold(maker, "sum", ones)
    return if_defined(maker, items, then=length, otherwise=UNDEFINED)


def distinct_count(maker: TermMaker, items: list[Item]) -> Term:
    """Return the term for `distinct(items)`, which is how many different values they have."""
    sets = [Item(maker.make("set", item.value), item.presence) for item in items]
    union = fold(maker, "union", sets)
    return maker.make("size", union)


def run_length(maker: TermMaker, items: list[Item]) -> Term:
    """Return the term for `run(items)`, which is how many of the first are true."""
    length: Term = 0  # it is built from the back, so this is the run that starts after the item
    for value, presence in reversed(items):
        with_item = maker.make("if", maker.truth(value), maker.make("sum", 1, length), 0)
        length = maker.make("if", presence, with_item, length)
    return length


def sorted_items(maker: TermMaker, items: list[Item]) -> list[Item]:
    """Return the sequence for `sorted(items)`. The items must all be present.

    It is an insertion sort, so that the cells which are known come to just their values in order.
    """
    ordered: list[Term] = []
    for item in items:
        carried = item.value
        for index, held in enumerate(ordered):
            ordered[index] = maker.make("min", held, carried)
            carried = maker.make("max", held, carried)
        ordered.append(carried)
    return [Item(value) for value in ordered]


def sliced(
    maker: TermMaker, items: list[Item], start: Term | None, stop: Term | None, step: int
) -> list[Item]:
    """Return the sequence for `items[start:stop:step]`. The items must all be present."""
    has_constant_ends = all(end is None or isinstance(end, int) for end in (start, stop))
    if has_constant_ends:
        return items[start:stop:step]

    whole_start, whole_stop = _whole_slice(len(items), step)
    start = whole_start if start is None else _slice_end(maker, start, len(items), step)
    stop = whole_stop if stop is None else _slice_end(maker, stop, len(items), step)
    direction = 1 if step > 0 else -1
    chosen = []
    for index in range(whole_start, whole_stop, direction):
        presence = _is_in_slice(maker, index, start, stop, step)
        chosen.append(Item(items[index].value, presence))
    return chosen + _spoilers(maker, start, stop)


def _whole_slice(length: int, step: int) -> tuple[int, int]:
    """Return the start and the stop that cover a whole sequence in the direction of the step."""
    if step > 0:
        return 0, length
    return length - 1, -1


def _slice_end(maker: TermMaker, end: Term, length: int, step: int) -> Term:
    """Return an end of a slice as Python reads it: from the back if it is negative, and pulled into range."""
    is_negative = maker.make("<", end, 0)
    from_back = maker.make("sum", end, length)
    index = maker.make("if", is_negative, from_back, end)
    lowest, highest = sorted(_whole_slice(length, step))
    not_too_low = maker.make("max", index, lowest)
    return maker.make("min", not_too_low, highest)


def _is_in_slice(maker: TermMaker, index: int, start: Term, stop: Term, step: int) -> Term:
    """Return the term for whether a slice takes the item at an index."""
    has_started = _comes_before(maker, "<=", start, index, step)
    has_not_stopped = _comes_before(maker, "<", index, stop, step)
    is_in_step: Term = 1
    if abs(step) > 1:
        distance = maker.make("sum", start, -index)
        remainder = maker.make("%", distance, step)
        is_in_step = maker.make("==", remainder, 0)
    return maker.make("all", has_started, has_not_stopped, is_in_step)


def range_items(maker: TermMaker, start: Term, stop: Term, step: int, length_limit: int) -> list[Item]:
    """Return the sequence for `range(start, stop, step)`. Refuse it if it could be longer than the limit."""
    longest = _longest_range(maker, start, stop, step)
    if longest > length_limit:
        raise WhereError(
            f"a range could be longer than both the group and the alphabet, past the limit of {length_limit}"
        )
    values = [maker.make("sum", start, index * step) for index in range(longest)]
    items = [Item(value, _comes_before(maker, "<", value, stop, step)) for value in values]
    return items + _spoilers(maker, start, stop)


def range_narrowed_to(maker: TermMaker, sought: Term, start: Term, stop: Term) -> list[Item]:
    """Return `range(start, stop)` without any item that differs from `sought`.

    That is enough to answer `sought in range(start, stop)`. Nothing is unrolled, so the range may be of any
    length.
    """
    has_started = maker.make("<=", start, sought)
    has_not_stopped = maker.make("<", sought, stop)
    presence = maker.make("all", has_started, has_not_stopped)
    return [Item(sought, presence), *_spoilers(maker, start, stop)]


def _longest_range(maker: TermMaker, start: Term, stop: Term, step: int) -> int:
    """Return the most items that a range can have, or 0 or less if it is always empty."""
    start_offset, start_rest = split_constant(start)
    stop_offset, stop_rest = split_constant(stop)
    # The ends of range(a - 1, a + 2) are always 3 apart, which their separate bounds would not show.
    ends_move_together = start_rest is stop_rest
    extent = stop_offset - start_offset if ends_move_together else maker.difference(stop, start)
    low, high = maker.bounds.of(extent)
    furthest = high if step > 0 else low
    whole_steps, remainder = divmod(furthest, step)
    return whole_steps + 1 if remainder else whole_steps


def _comes_before(maker: TermMaker, op: str, first: Term, second: Term, step: int) -> Term:
    """Return the term for `first < second` or `first <= second`, in the direction of the step."""
    if step > 0:
        return maker.make(op, first, second)
    return maker.make(op, second, first)


def _spoilers(maker: TermMaker, start: Term, stop: Term) -> list[Item]:
    """Return the items to add to a slice or a range, so that it is undefined wherever one of its ends is."""
    ends_are_defined = if_defined(maker, [Item(start), Item(stop)], then=1, otherwise=0)
    if ends_are_defined == 1:
        return []
    return [Item(UNDEFINED, presence=maker.logical_not(ends_are_defined))]
