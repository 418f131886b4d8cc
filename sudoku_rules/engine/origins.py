"""Where a check came from, and what its rule is told in order to word a failure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..checks import Check
from ..errors import listed
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Group
from ..grid.places import Phrase, Places
from ..report import Rule

# A violation's message, and its details.
Explanation = tuple[str, dict[str, Any]]

_NOT_IN_THE_FILE = -1  # as a rule's number


@dataclass
class Seen:
    """What a broken check read. Values are the rule file's; symbols are spelled as the boards are."""

    origin: "Origin"
    check: Check
    cells: Group
    codes: list[int]
    # For each of the cells, the alphabet of its layer: as the rules have it, and as the boards do.
    alphabets: Sequence[Alphabet]
    spellings: Sequence[Alphabet]
    culprits: Group  # the cells of the violation
    places: Places  # every cell in a message is named through this

    @property
    def name(self) -> str:
        """The name of the broken rule."""
        return self.places.phrase(self.origin.name)

    @property
    def spelling(self) -> Sequence[str]:
        """The symbol of each code, in the layer of the first cell."""
        return self.spellings[0].symbols

    @property
    def values(self) -> list[int]:
        """The values of the filled cells."""
        held = zip(self.alphabets, self.codes, strict=True)
        return [alphabet.values[code] for alphabet, code in held if code != BLANK]

    @property
    def symbols(self) -> list[str]:
        """The symbols of the filled cells."""
        held = zip(self.spellings, self.codes, strict=True)
        return [spelling.symbols[code] for spelling, code in held if code != BLANK]

    @property
    def is_full(self) -> bool:
        """Whether none of the cells is blank."""
        return BLANK not in self.codes

    @property
    def placed(self) -> list[str]:
        """Words such as `3 at r1c1`, for each filled cell."""
        filled = [cell for cell, code in zip(self.cells, self.codes, strict=True) if code != BLANK]
        held = zip(self.symbols, filled, strict=True)
        return [f"{symbol} at {self.places.cell(cell)}" for symbol, cell in held]

    @property
    def contents(self) -> str:
        """Words such as `3 at r1c1 and 4 at r1c2`."""
        return listed(self.placed) or "its cells"


Reason = Callable[[Seen], Explanation]


@dataclass(slots=True, eq=False)
class Origin:
    """Where some checks came from, and how their failure is worded."""

    rule: Rule
    # The rule's position among the model's. Two rules can look alike, so it is this that tells them apart.
    rule_number: int
    name: Phrase  # the rule's name, with its places not yet worded
    reason: Reason | None  # None if the failure is a repeated symbol, which the engine words itself
    # If the checks are the parts of one condition, the slots of the whole. They then give one violation.
    whole: tuple[int, ...] | None = None

    @classmethod
    def added(cls, rule: Rule, reason: Reason | None = None) -> "Origin":
        """Return the origin of checks that are no part of the rule file, such as a puzzle's clues."""
        return cls(rule, _NOT_IN_THE_FILE, (rule.name,), reason)


def changed_given(given: int) -> Reason:
    """Return the reason for a cell that should hold the code `given`."""

    def reason(seen: Seen) -> Explanation:
        cell = seen.places.cell(seen.cells[0])
        symbol = seen.symbols[0]
        expected = seen.spelling[given]
        return f"{cell} is given as {expected} but holds {symbol}", {"symbol": symbol, "given": expected}

    return reason
