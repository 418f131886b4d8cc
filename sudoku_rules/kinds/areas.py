"""Constraints on how often symbols occur, and on the areas that they form."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator, WithJsonSchema

from ..bits import as_bits
from ..engine.origins import Explanation, Reason, Seen
from ..errors import listed
from ..grid.alphabet import BLANK
from ..grid.geometry import Group
from ..grid.places import NUMBERED, Phrase
from ..lowering.builder import Builder
from ..lowering.fields import DifferentCells, Symbols
from ..lowering.kind import Constraint
from ..lowering.over import Over, groups_of, name_of_group
from ..lowering.words import describe

_NUMBER_OR_RANGE = re.compile(r"(?P<least>[0-9]{1,9})(?: *[-–] *(?P<most>[0-9]{1,9}))?")
_TIMES_IN_WORDS = ("no times", "once", "twice", "three times", "four times", "five times")


class _Times(NamedTuple):
    """How often a symbol may occur."""

    least: int
    most: int
    shown: int | str  # as the rule's `params` and its caption have it: 2, or "0-2"


def _read_times(written: object) -> _Times:
    match = _NUMBER_OR_RANGE.fullmatch(written) if isinstance(written, str) else None
    if match:
        least = int(match["least"])
        if match["most"] is None:
            return _Times(least, most=least, shown=least)
        most = int(match["most"])
        if least <= most:
            return _Times(least, most, shown=f"{least}-{most}")
    raise ValueError(f"expected a number or a range such as 0-2, found {describe(written)}")


def _in_words(times: int) -> str:
    """Return words such as `twice` or `7 times`."""
    return _TIMES_IN_WORDS[times] if times < len(_TIMES_IN_WORDS) else f"{times} times"


def _miscounted(group_name: Phrase | None, code: int, times: _Times) -> Reason:
    """Return the reason for a group that has a symbol too often, or cannot have it often enough."""

    def reason(seen: Seen) -> Explanation:
        group = name_of_group(seen.places, group_name, seen.cells)
        symbol = seen.spelling[code]
        count = seen.codes.count(code)
        if count > times.most:
            message = f"{symbol} is in {group} {_in_words(count)}, at most {times.most}"
            return message, {"symbol": symbol, "expected": times.most, "actual": count}

        room = count + seen.codes.count(BLANK)
        if not seen.is_full:
            shortfall = f"has room in {group} only {_in_words(room)}"
        elif count == 0:
            shortfall = f"is not in {group}"
        else:
            shortfall = f"is in {group} {_in_words(count)}"
        message = f"{symbol} {shortfall}, at least {times.least}"
        return message, {"symbol": symbol, "expected": times.least, "actual": room}

    return reason


class Count(Constraint, keyword="count"):
    """Each of the `symbols` occurs so many `times` in each group. The default is all the symbols.

    `times` is a number or a range such as `0-2`. The groups are `cells`, or whatever `over` names.

    rule:   count: {over: rows, symbols: [1, 2], times: 0-1}
    passes: 1 2 3 4 3
    fails:  1 2 3 4 2
    """

    is_the_same_anywhere = True

    cells: DifferentCells | None = None
    over: Over = ()
    symbols: Symbols = None
    times: Annotated[Any, PlainValidator(_read_times), WithJsonSchema({"type": ["integer", "string"]})]

    def listed_cells(self) -> Group | None:
        return self.cells

    def rule_params(self) -> dict[str, Any]:
        return super().rule_params() | {"times": self.times.shown}

    def caption(self) -> str:
        symbols = listed(self.symbols) if self.symbols else "each symbol"
        scope = f" in each of {listed(self.over)}" if self.over else ""
        return f"{self.name or 'count'}: {symbols} × {self.times.shown}{scope}"

    def lower(self, build: Builder) -> None:
        times: _Times = self.times
        codes = build.codes_of(self.symbols or build.alphabet.symbols)
        for cells, group_name in groups_of(build, self.keyword, self.cells, self.over).items():
            if self.name and self.cells:  # the entry has just this group, so its name is the group's
                group_name = (self.name,)
            if times.least * len(codes) > len(cells):
                group = name_of_group(NUMBERED, group_name, cells)
                raise ValueError(f"{times.least} of each symbol cannot fit in {group}")
            always_holds = times.least == 0 and times.most >= len(cells)
            if always_holds:
                continue
            for code in codes:
                build.count(cells, code, times.least, times.most, _miscounted(group_name, code, times))


class ConnectedArea(Constraint, keyword="connected"):
    """The cells that hold any of the `symbols` form one orthogonally joined area, or there are none.

    It looks at `cells`, by default the whole board.

    rule:   connected: {symbols: [1, 2]}
    passes: 1 3 2 / . 4
    fails:  1 3 2 / 5
    """

    argument = "symbols"

    cells: DifferentCells | None = None
    symbols: Symbols

    def listed_cells(self) -> Group | None:
        return self.cells

    def caption(self) -> str:
        return f"{self.name or 'connected'}: {listed(self.symbols)}"

    def lower(self, build: Builder) -> None:
        codes = build.codes_of(self.symbols)

        def reason(seen: Seen) -> Explanation:
            symbols = listed((seen.spelling[code] for code in codes), "or")
            cells = seen.places.cells(seen.culprits)
            return f"{seen.name}: the {symbols} at {cells} is cut off from the rest", {}

        build.connected(self.cells or build.geometry.cells, as_bits(codes), reason)
