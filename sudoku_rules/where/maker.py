"""Makes the terms of a rule within the limits on compiling it."""

from collections.abc import Callable, Sequence

from .. import limits
from .bounds import Bounds
from .syntax import WhereError
from .terms import Node, Term, Terms, is_partial

# What the work costs, in compile steps.
_STEPS_PER_RULE = 2_000
_STEPS_PER_CELL = 25
_STEPS_PER_TERM = 100
_STEPS_PER_ARGUMENT = 10


class TermMaker:
    """Makes the terms of one rule on groups of one length. It pays for each term, and knows its bounds."""

    def __init__(self, charge: Callable[[int], None], length: int) -> None:
        charge(_STEPS_PER_RULE + _STEPS_PER_CELL * length)
        self._charge = charge
        self.terms = Terms()
        self.bounds = Bounds()

    def unknown(self, position: int, lowest: int, highest: int) -> Node:
        """Return the unknown at a position, and record the bounds of its value."""
        unknown = self.terms.unknown(position)
        self.bounds.declare(unknown, lowest, highest)
        return unknown

    def make(self, op: str, *args: Term) -> Term:
        """Return the simplest term for the op applied to the arguments."""
        self._charge(_STEPS_PER_TERM + _STEPS_PER_ARGUMENT * len(args))
        if op == "prod":
            self._require_small_product(args)
        term = self.terms.make(op, *args)
        if type(term) is Node:
            # Its arguments' bounds are known, so working out its own at once keeps that recursion short.
            self.bounds.of(term)
        return term

    def difference(self, left: Term, right: Term) -> Term:
        """Return the term for `left - right`."""
        return self.make("sum", left, self.make("neg", right))

    def truth(self, term: Term) -> Term:
        """Return the term as a condition: 0 where it is 0 or undefined, and otherwise 1."""
        if self._is_truth(term):
            return term
        return self.make("!=", term, 0)

    def logical_not(self, term: Term) -> Term:
        """Return the term for `not term`."""
        return self.make("==", term, 0)

    def logical_and(self, operands: Sequence[Term]) -> Term:
        """Return the term for `and`. As in Python, it is 0 if an operand is false, or else the last one."""
        if all(map(self._is_truth, operands)):
            return self.make("all", *operands)
        *earlier, result = operands
        for operand in reversed(earlier):
            result = self.make("if", self.truth(operand), result, 0)
        return result

    def logical_or(self, operands: Sequence[Term]) -> Term:
        """Return the term for `or`. As in Python, it is the first true operand, or else the last one."""
        if all(map(self._is_truth, operands)):
            return self.make("any", *operands)
        *earlier, result = operands
        for operand in reversed(earlier):
            result = self.make("if", self.truth(operand), operand, result)
        return result

    def _is_truth(self, term: Term) -> bool:
        """Return whether the term can only come to 0 or 1."""
        low, high = self.bounds.of(term)
        return low >= 0 and high <= 1 and not is_partial(term)

    def _require_small_product(self, factors: Sequence[Term]) -> None:
        bits = sum(map(self.bounds.bits, factors))
        if bits > limits.WHERE_NUMBER_BITS:
            raise WhereError(f"a product could pass the limit of {limits.WHERE_NUMBER_BITS:,} bits")
