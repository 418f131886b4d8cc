"""The least and the most that a term can come to. They may be loose, but never wrong."""

from collections.abc import Sequence

from .terms import COMPARISONS, Node, Term

# The lowest value, then the highest. It is a plain tuple, for speed: every argument of every term needs one.
Interval = tuple[int, int]


class Bounds:
    """The interval of each term, worked out from those that are declared for its unknowns.

    The interval of a set is that of its size.
    """

    def __init__(self) -> None:
        self._known: dict[Node, Interval] = {}

    def declare(self, unknown: Node, lowest: int, highest: int) -> None:
        """Record the interval of an unknown."""
        self._known[unknown] = lowest, highest

    def of(self, term: Term) -> Interval:
        """Return an interval that holds every number that the term can come to."""
        if type(term) is Node:
            if term not in self._known:
                arg_intervals = [self.of(arg) for arg in term.args]
                self._known[term] = _interval_of_op(term.op, arg_intervals)
            return self._known[term]
        if isinstance(term, int):
            return term, term
        if isinstance(term, frozenset):
            return len(term), len(term)
        return 0, 0  # UNDEFINED and SKIP are no number, so any interval is right

    def bits(self, term: Term) -> int:
        """Return how many bits the term can add to a product."""
        largest = _largest_magnitude(self.of(term))
        return (largest - 1).bit_length()


def _interval_of_op(op: str, args: Sequence[Interval]) -> Interval:
    """Return the interval of an op's result, given those of its arguments."""
    if op in COMPARISONS or op in ("all", "any", "set"):
        return 0, 1
    lows, highs = zip(*args, strict=True)
    match op:
        case "sum":
            return sum(lows), sum(highs)
        case "union":
            return 0, sum(highs)
        case "prod":
            return _interval_of_product(args)
        case "if" | "pick":
            # The first argument only chooses among the others, and a pick may have no others.
            return min(lows[1:], default=0), max(highs[1:], default=0)
        case "neg":
            low, high = args[0]
            return -high, -low
        case "abs":
            return 0, _largest_magnitude(args[0])
        case "//":
            # A quotient is no further from 0 than its dividend.
            largest = _largest_magnitude(args[0])
            can_be_negative = min(lows) < 0
            return (-largest, largest) if can_be_negative else (0, largest)
        case "%":
            # A remainder has the sign of its divisor, and is nearer to 0.
            divisor_low, divisor_high = args[1]
            return min(divisor_low + 1, 0), max(divisor_high - 1, 0)
        case _:
            # min, max, size and nonempty stay within the intervals of their arguments.
            return min(lows), max(highs)


def _interval_of_product(factors: Sequence[Interval]) -> Interval:
    low, high = factors[0]
    for factor_low, factor_high in factors[1:]:
        corners = low * factor_low, low * factor_high, high * factor_low, high * factor_high
        low = min(corners)
        high = max(corners)
    return low, high


def _largest_magnitude(interval: Interval) -> int:
    """Return how far from 0 a number in the interval can be."""
    low, high = interval
    return max(-low, high)
