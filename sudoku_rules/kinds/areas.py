"""Constraints on how often symbols occur, and on the areas that they form."""

import re
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from ..engine.origins import Explanation, Reason, Seen
from ..errors import listed
from ..grid.alphabet import BLANK
from ..grid.geometry import Group
from ..grid.places import NUMBERED, Phrase, Places
from ..lowering.builder import Builder
from ..lowering.fields import DifferentCells, Symbols, describe
from ..lowering.kind import Constraint
from ..lowering.over import Over, groups_of

_TIMES = "no times", "once", "twice", "three times", "four times", "five times"
_MOST_CELLS_NAMED = 5  # of a group that has no name


def _read_times(value: object) -> int | str:
    match = re.fullmatch(r"([0-9]{1,9})(?: *[-–] *([0-9]{1,9}))?", value) if isinstance(value, str) else None
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise ValueError(f"expected a number or a range such as 0-2, found {describe(value)}")
    return f"{int(match[1])}-{int(match[2])}" if match[2] else int(match[1])


def _name_of_group(places: Places, name: Phrase | None, cells: Group) -> str:
    return places.phrase(name) if name else places.cells(cells, most=_MOST_CELLS_NAMED)


def _miscounted(name: Phrase | None, code: int, least: int, most: int) -> Reason:
    def reason(seen: Seen) -> Explanation:
        place = _name_of_group(seen.places, name, seen.cells)
        symbol, count = seen.spelling[code], seen.codes.count(code)
        room = count + seen.codes.count(BLANK)
        actual = count if count > most else room
        times = _TIMES[actual] if actual < len(_TIMES) else f"{actual} times"
        if count > most:
            found = f"is in {place} {times}, at most {most}"
        elif seen.is_full:
            found = (
                f"is in {place} {times}, at least {least}"
                if count
                else f"is not in {place}, at least {least}"
            )
        else:
            found = f"has room in {place} only {times}, at least {least}"
        return f"{symbol} {found}", {
            "symbol": symbol,
            "expected": most if count > most else least,
            "actual": actual,
        }

    return reason


class Count(Constraint, keyword="count"):
    """Each of the `symbols` occurs so many `times` in each group. The default is all the symbols.

    `times` is a number or a range such as `0-2`. The groups are `cells`, or whatever `over` names.

    rule:   count: {over: rows, symbols: [1, 2], times: 0-1}
    passes: 1 2 3 4 3
    fails:  1 2 3 4 2
    """

    cells: DifferentCells | None = None
    over: Over = ()
    symbols: Symbols = None
    times: Annotated[Any, PlainValidator(_read_times), WithJsonSchema({"type": ["integer", "string"]})]

    def covers(self, build: Builder) -> Group:
        return self.cells or build.geometry.cells

    def caption(self) -> str:
        place = f" in each of {listed(self.over)}" if self.over else ""
        return f"{self.name or 'count'}: {listed(self.symbols or ['each symbol'])} × {self.times}{place}"

    def lower(self, build: Builder) -> None:
        least, *_, most = map(int, f"{self.times}-{self.times}".split("-"))
        codes = sorted(set(map(build.alphabet.symbol_code, self.symbols or build.alphabet.symbols)))
        for cells, name in groups_of(build, self.keyword, self.cells, self.over).items():
            if self.name and self.cells:
                name = (self.name,)
            if least * len(codes) > len(cells):
                place = _name_of_group(NUMBERED, name, cells)
                raise ValueError(f"{least} of each symbol cannot fit in {place}")
            for code in codes if least or most < len(cells) else ():
                build.count(cells, code, least, most, _miscounted(name, code, least, most))


class Connected(Constraint, keyword="connected"):
    """The cells that hold any of the `symbols` form one orthogonally joined area, or there are none.

    It looks at `cells`, by default the whole board.

    rule:   connected: {symbols: [1, 2]}
    passes: 1 3 2 / . 4
    fails:  1 3 2 / 5
    """

    argument = "symbols"

    cells: DifferentCells | None = None
    symbols: Symbols

    def covers(self, build: Builder) -> Group:
        return self.cells or build.geometry.cells

    def caption(self) -> str:
        return f"{self.name or 'connected'}: {listed(self.symbols)}"

    def lower(self, build: Builder) -> None:
        codes = sorted(set(map(build.alphabet.symbol_code, self.symbols)))

        def reason(seen: Seen) -> Explanation:
            symbols = listed((seen.spelling[code] for code in codes), "or")
            cells = seen.places.cells(seen.culprits)
            return f"{seen.name}: the {symbols} at {cells} is cut off from the rest", {}

        build.connected(self.covers(build), sum(1 << code for code in codes), reason)
