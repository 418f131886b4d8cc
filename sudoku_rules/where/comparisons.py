"""Terms that compare numbers or sequences, and that look for a value in a sequence."""

from collections.abc import Sequence
from itertools import pairwise

from .maker import TermMaker
from .sequences import Item, Operand, fold, has_fixed_length, if_defined
from .syntax import WhereError
from .terms import UNDEFINED, Node, Term


def compare(maker: TermMaker, op: str, left: Operand, right: Operand) -> Term:
    """Return the term for one of the COMPARISONS, on two numbers or on two sequences."""
    if isinstance(left, list) and isinstance(right, list):
        return _compare_sequences(maker, op, left, right)
    if isinstance(left, list) or isinstance(right, list):
        raise WhereError("several numbers can be compared only with several")
    if isinstance(left, Node) and isinstance(right, Node) and "sum" in (left.op, right.op):
        # One running difference makes far fewer states than two running totals.
        return maker.make(op, maker.difference(left, right), 0)
    return maker.make(op, left, right)


def _compare_sequences(maker: TermMaker, op: str, left: list[Item], right: list[Item]) -> Term:
    """Return the term that compares two sequences as Python compares tuples."""
    items = left + right
    if not has_fixed_length(items):
        raise WhereError("only sequences of a fixed length can be compared")
    if op == "==":
        verdict = _are_equal(maker, left, right)
    elif op == "!=":
        verdict = maker.logical_not(_are_equal(maker, left, right))
    else:
        verdict = _are_in_order(maker, op, left, right)
    return if_defined(maker, items, then=verdict, otherwise=0)


def _are_equal(maker: TermMaker, left: list[Item], right: list[Item]) -> Term:
    """Return the term for whether two sequences have the same length and the same items."""
    tests = [int(len(left) == len(right))]
    for left_item, right_item in zip(left, right, strict=False):
        tests.append(compare(maker, "==", left_item.value, right_item.value))
    return maker.make("all", *tests)


def _are_in_order(maker: TermMaker, op: str, left: list[Item], right: list[Item]) -> Term:
    """Return the term for `<` or `<=` on sequences. The first difference decides, or else the lengths do."""
    pairs = list(zip(left, right, strict=False))
    # The term is built from the back, so `verdict` is always that on what follows the pair.
    verdict = maker.make(op, len(left), len(right))
    for left_item, right_item in reversed(pairs):
        is_less = compare(maker, "<", left_item.value, right_item.value)
        is_equal = compare(maker, "==", left_item.value, right_item.value)
        holds_later = maker.make("all", is_equal, verdict)
        verdict = maker.make("any", is_less, holds_later)
    return verdict


def all_equal(maker: TermMaker, sides: Sequence[Operand]) -> Term:
    """Return the term for a chain such as `x == y == z`."""
    constants = [side for side in sides if isinstance(side, int)]
    if constants:
        # Held against a constant, each side is settled alone, and none has to wait for another.
        tests = [compare(maker, "==", side, constants[0]) for side in sides]
    else:
        tests = [compare(maker, "==", left, right) for left, right in pairwise(sides)]
    return maker.make("all", *tests)


def membership(maker: TermMaker, sought: Operand, items: list[Item], *, is_negated: bool) -> Term:
    """Return the term for `sought in items`, or for `not in`. Both are false where anything is undefined."""
    matches = [Item(compare(maker, "==", sought, item.value), item.presence) for item in items]
    verdict = fold(maker, "any", matches)
    if is_negated:
        verdict = maker.logical_not(verdict)
    return if_defined(maker, [Item(sought), *items], then=verdict, otherwise=0)


def count_of(maker: TermMaker, sought: Term, items: list[Item]) -> Term:
    """Return the term for `items.count(sought)`."""
    matches = [Item(compare(maker, "==", item.value, sought), item.presence) for item in items]
    count = fold(maker, "sum", matches)
    return if_defined(maker, [Item(sought), *items], then=count, otherwise=UNDEFINED)


def index_of(maker: TermMaker, sought: Term, items: list[Item]) -> Term:
    """Return the term for `items.index(sought)`. The items must all be present."""
    matching_indexes = []
    for index, item in enumerate(items):
        is_match = compare(maker, "==", item.value, sought)
        matching_indexes.append(Item(index, presence=is_match))
    first_index = fold(maker, "min", matching_indexes)
    return if_defined(maker, [Item(sought), *items], then=first_index, otherwise=UNDEFINED)
