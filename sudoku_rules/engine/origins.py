"""Where a check came from, and what its rule is told in order to word a failure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..checks import Check
from ..errors import listed
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Group
from ..report import Rule

Explanation = tuple[str, dict[str, Any]]


@dataclass
class Seen:
    """What a broken check read. Values are the rule file's; symbols are spelled as the boards are."""

    rule: Rule
    check: Check
    cells: Group
    codes: list[int]
    # For each of the cells, the alphabet of its layer: as the rules have it, and as the boards do.
    alphabets: Sequence[Alphabet]
    spellings: Sequence[Alphabet]
    culprits: Group = ()

    @property
    def spelling(self) -> Sequence[str]:
        return self.spellings[0].symbols

    @property
    def values(self) -> list[int]:
        return [
            own.values[code] for own, code in zip(self.alphabets, self.codes, strict=True) if code != BLANK
        ]

    @property
    def symbols(self) -> list[str]:
        return [
            own.symbols[code] for own, code in zip(self.spellings, self.codes, strict=True) if code != BLANK
        ]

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
    reason: Reason | None  # None for a repeat
    # If it is one of several parts of a condition, the cells of the whole. They give one violation.
    group: tuple[int, ...] | None = None


def changed_given(given: int) -> Reason:
    def reason(seen: Seen) -> Explanation:
        symbol, expected = seen.symbols[0], seen.spelling[given]
        details = {"symbol": symbol, "given": expected}
        return f"{seen.cells[0]} is given as {expected} but holds {symbol}", details

    return reason
