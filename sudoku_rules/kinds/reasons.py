"""Words a broken check for the person who has to mend the board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..alphabet import BLANK, Alphabet
from ..engine.checks import Check, Distinct, Sum, reach
from ..errors import listed
from ..geometry import Geometry, Group
from ..report import Rule, Violation

Explanation = tuple[str, dict[str, Any]]


@dataclass
class Seen:
    """What a broken check read. Values are the rule file's; symbols are spelled as the boards are."""

    rule: Rule
    check: Check
    cells: Group
    codes: list[int]
    alphabet_values: Sequence[int]
    spelling: Sequence[str]

    @property
    def values(self) -> list[int]:
        return [self.alphabet_values[code] for code in self.codes if code != BLANK]

    @property
    def symbols(self) -> list[str]:
        return [self.spelling[code] for code in self.codes if code != BLANK]

    @property
    def filled(self) -> Group:
        return tuple(cell for cell, code in zip(self.cells, self.codes, strict=True) if code != BLANK)

    @property
    def is_full(self) -> bool:
        return BLANK not in self.codes

    @property
    def contents(self) -> str:
        """`3 at r1c1 and 4 at r1c2`."""
        return listed(map("{} at {}".format, self.symbols, self.filled)) or "its cells"


Reason = Callable[[Seen], Explanation]


class Origin(NamedTuple):
    """Where a check came from."""

    rule: Rule
    reason: Reason | None


def must(requirement: str) -> Reason:
    """`whisper at r1c1: 3 at r1c1 and 4 at r1c2 must differ by at least 5`."""
    return lambda seen: (f"{seen.rule.name}: {seen.contents} must {requirement}", {})


def in_order(word: str) -> Reason:
    """`greater at r1c1: 3 at r1c1 must be above 4 at r1c2`."""

    def reason(seen: Seen) -> Explanation:
        first, second = map("{} at {}".format, seen.symbols, seen.cells)
        return f"{seen.rule.name}: {first} must be {word} {second}", {}

    return reason


def measured(wanted: int, measure: Callable[[list[int]], int | str], found: str, goal: str) -> Reason:
    """For a clue that counts something. `measure` gives the count, or says why there is none."""

    def reason(seen: Seen) -> Explanation:
        name, details = seen.rule.name, {"expected": wanted}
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
    return f"{seen.rule.name} adds up to {words}, not {check.low}", {"expected": check.low, "actual": actual}


def unequal_sides(split: int, wording: str) -> Reason:
    """For a sum whose terms before `split` must balance the rest. `wording` has a {} for each side."""

    def reason(seen: Seen) -> Explanation:
        check = seen.check
        assert isinstance(check, Sum)
        weights = [abs(weight) for weight in check.weights]
        left = reach(seen.codes[:split], weights[:split], check.values)
        right = reach(seen.codes[split:], weights[split:], check.values)
        left_words, actual = _total(*left, left[0] > right[1])
        right_words, expected = _total(*right, right[0] > left[1])
        return seen.rule.name + wording.format(left_words, right_words), {
            "expected": expected,
            "actual": actual,
        }

    return reason


def explain(
    check: Check, origin: Origin, codes: bytes, geometry: Geometry, values: Sequence[int], spelling: Alphabet
) -> Iterator[Violation]:
    rule, reason = origin
    if isinstance(check, Distinct):
        for holders in check.repeats(codes):
            symbol = spelling.symbols[codes[holders[0]]]
            cells = tuple([geometry.cells[number] for number in holders])
            where = (
                f"is in {rule.name} twice" if len(cells) == 2 else f"occurs {len(cells)} times in {rule.name}"
            )
            message = f"{symbol} {where}: {listed(cells)}"
            yield Violation(rule, cells, {"symbol": symbol}, message)
        return
    assert reason is not None
    read = tuple(geometry.cells[number] for number in check.cells)
    seen = Seen(rule, check, read, [codes[number] for number in check.cells], values, spelling.symbols)
    message, details = reason(seen)
    numbers = {key: value for key, value in rule.params.items() if isinstance(value, int)}
    held = dict(zip(seen.filled, seen.symbols, strict=True))
    yield Violation(rule, tuple(held), numbers | {"symbols": list(held.values())} | details, message)


def changed_given(given: int) -> Reason:
    def reason(seen: Seen) -> Explanation:
        symbol, expected = seen.symbols[0], seen.spelling[given]
        return f"{seen.cells[0]} is given as {expected} but holds {symbol}", {
            "symbol": symbol,
            "given": expected,
        }

    return reason
