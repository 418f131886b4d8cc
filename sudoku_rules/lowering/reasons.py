"""Words a broken check for the person who has to mend the board.

A reason is a function from what a check has seen to a message and its details.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..checks.sum import Sum, reach
from ..engine.origins import Explanation, Reason, Seen

# Words the message, given what was seen and the totals of the left side and of the right.
SidesWording = Callable[[Seen, str, str], str]


def must(requirement: str) -> Reason:
    """Return a reason such as `whisper at r1c1: 3 at r1c1 and 4 at r1c2 must differ by at least 5`."""

    def reason(seen: Seen) -> Explanation:
        return f"{seen.name}: {seen.contents} must {requirement}", {}

    return reason


def in_order(comparison: str) -> Reason:
    """Return a reason for a pair, such as `greater at r1c1: 3 at r1c1 must be above 4 at r1c2`."""

    def reason(seen: Seen) -> Explanation:
        first, second = seen.placed
        return f"{seen.name}: {first} must be {comparison} {second}", {}

    return reason


def measured(expected: int, measure: Callable[[list[int]], int | str], *, does: str, to_do: str) -> Reason:
    """Return the reason for a clue that states a number, such as `skyscraper at r1c1 sees 2, not 3`.

    `measure` gives the number that a full line comes to, or else words that say why it has none.
    `does` and `to_do` are two forms of the clue's verb, such as "sees" and "see".
    """

    def reason(seen: Seen) -> Explanation:
        if not seen.is_full:
            return f"{seen.name} cannot {to_do} {expected} with {seen.contents}", {"expected": expected}
        actual = measure(seen.values)
        if isinstance(actual, str):
            return f"{seen.name} {actual}", {"expected": expected}
        return f"{seen.name} {does} {actual}, not {expected}", {"expected": expected, "actual": actual}

    return reason


class _Total(NamedTuple):
    """What some cells add up to, in words for a message and as a number for its details."""

    words: str
    number: int


def _telling_total(least: int, most: int, *, is_too_much: bool) -> _Total:
    """Return a total that blanks may leave open, as whichever of its bounds shows that it is wrong."""
    if least == most:
        return _Total(str(least), least)
    if is_too_much:
        return _Total(f"at least {least}", least)
    return _Total(f"at most {most}", most)


def wrong_total(seen: Seen) -> Explanation:
    """Word a sum that misses its target: `cage at r1c1 adds up to 13, not 12`."""
    check = seen.check
    assert isinstance(check, Sum)
    target = check.low  # which is also its high
    least, most = reach(seen.codes, check.weights, check.values)
    total = _telling_total(least, most, is_too_much=least > target)
    return f"{seen.name} adds up to {total.words}, not {target}", {"expected": target, "actual": total.number}


def unequal_sides(left_count: int, wording: SidesWording) -> Reason:
    """Return the reason for a sum whose first `left_count` terms must balance the rest."""

    def reason(seen: Seen) -> Explanation:
        check = seen.check
        assert isinstance(check, Sum)
        weights = [abs(weight) for weight in check.weights]  # the check subtracts the right side
        left_least, left_most = reach(seen.codes[:left_count], weights[:left_count], check.values)
        right_least, right_most = reach(seen.codes[left_count:], weights[left_count:], check.values)
        left = _telling_total(left_least, left_most, is_too_much=left_least > right_most)
        right = _telling_total(right_least, right_most, is_too_much=right_least > left_most)
        message = wording(seen, left.words, right.words)
        return message, {"expected": right.number, "actual": left.number}

    return reason
