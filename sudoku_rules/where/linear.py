"""Tells a condition that only compares a weighted sum with a number."""

from collections import Counter
from typing import NamedTuple

from .terms import Node, Term


class Linear(NamedTuple):
    """A sum of the unknowns, each times its weight, is at most some number, or is just that."""

    weights: Counter[int]  # by position
    bound: int
    is_exact: bool


def as_linear(condition: Term) -> Linear | None:
    """Return what a condition says, if it is `==`, `<` or `<=` between two linear terms."""
    if type(condition) is not Node or condition.op not in ("==", "<", "<="):
        return None
    left, right = condition.args
    weights: Counter[int] = Counter()
    constant = 0
    # The left side less the right is compared with 0.
    pending = [(left, 1), (right, -1)]
    while pending:
        term, factor = pending.pop()
        if type(term) is int:
            constant += factor * term
        elif type(term) is not Node:
            return None
        elif term.op == "unknown":
            weights[term.first] += factor
        elif term.op == "sum":
            pending += [(addend, factor) for addend in term.args]
        elif term.op == "neg":
            pending.append((term.args[0], -factor))
        elif term.op == "prod" and type(term.args[0]) is int:
            multiplier, rest = term.args
            pending.append((rest, factor * multiplier))
        else:
            return None
    bound = -constant - 1 if condition.op == "<" else -constant
    return Linear(weights, bound, is_exact=condition.op == "==")
