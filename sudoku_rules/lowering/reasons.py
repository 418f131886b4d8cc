"""Words a broken check for the person who has to mend the board."""

from collections.abc import Callable

from ..checks.sum import Sum, reach
from ..engine.origins import Explanation, Reason, Seen


def must(requirement: str) -> Reason:
    """`whisper at r1c1: 3 at r1c1 and 4 at r1c2 must differ by at least 5`."""
    return lambda seen: (f"{seen.name}: {seen.contents} must {requirement}", {})


def in_order(word: str) -> Reason:
    """`greater at r1c1: 3 at r1c1 must be above 4 at r1c2`."""

    def reason(seen: Seen) -> Explanation:
        first, second = seen.placed
        return f"{seen.name}: {first} must be {word} {second}", {}

    return reason


def measured(wanted: int, measure: Callable[[list[int]], int | str], found: str, goal: str) -> Reason:
    """For a clue that counts something. `measure` gives the count, or says why there is none."""

    def reason(seen: Seen) -> Explanation:
        name, details = seen.name, {"expected": wanted}
        if not seen.is_full:
            return f"{name} cannot {goal.format(wanted)} with {seen.contents}", details
        actual = measure(seen.values)
        if isinstance(actual, str):
            return f"{name} {actual}", details
        return f"{name} {found.format(actual)}, not {wanted}", details | {"actual": actual}

    return reason


def _total(least: int, most: int, is_too_much: bool) -> tuple[str, int]:
    if least == most:
        return str(least), least
    return (f"at least {least}", least) if is_too_much else (f"at most {most}", most)


def wrong_total(seen: Seen) -> Explanation:
    check = seen.check
    assert isinstance(check, Sum)
    least, most = reach(seen.codes, check.weights, check.values)
    words, actual = _total(least, most, least > check.high)
    return f"{seen.name} adds up to {words}, not {check.low}", {"expected": check.low, "actual": actual}


# Words the message, given what was seen and the totals of the left side and of the right.
SidesWording = Callable[[Seen, str, str], str]


def unequal_sides(split: int, wording: SidesWording) -> Reason:
    """Return the reason for a sum whose terms before `split` must balance the rest."""

    def reason(seen: Seen) -> Explanation:
        check = seen.check
        assert isinstance(check, Sum)
        weights = [abs(weight) for weight in check.weights]
        left = reach(seen.codes[:split], weights[:split], check.values)
        right = reach(seen.codes[split:], weights[split:], check.values)
        left_words, actual = _total(*left, left[0] > right[1])
        right_words, expected = _total(*right, right[0] > left[1])
        return wording(seen, left_words, right_words), {
            "expected": expected,
            "actual": actual,
        }

    return reason
