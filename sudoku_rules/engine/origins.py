"""Where a check came from, and what its rule is told in order to word a failure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..alphabet import BLANK
from ..checks import Check
from ..errors import listed
from ..geometry import Group
from ..report import Rule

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


def changed_given(given: int) -> Reason:
    def reason(seen: Seen) -> Explanation:
        symbol, expected = seen.symbols[0], seen.spelling[given]
        details = {"symbol": symbol, "given": expected}
        return f"{seen.cells[0]} is given as {expected} but holds {symbol}", details

    return reason
