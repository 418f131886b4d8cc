"""Constraints on how often symbols occur, and on the areas that they form."""

import re
from collections.abc import Sequence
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
from ..lowering.vocabulary import Vocabulary
from ..lowering.words import describe

_NUMBER_OR_RANGE = re.compile(r"(?P<least>[0-9]{1,9})(?: *[-–] *(?P<most>[0-9]{1,9}))?")
_TIMES_IN_WORDS = ("no times", "once", "twice", "three times", "four times", "five times")


class _Times(NamedTuple):
    """How often a symbol may occur."""

    least: int
    most: int
    shown: int | str  # as the rule's `params` have it: 2, or "0-2"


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


def _how_often(times: _Times) -> str:
    """Return words such as `exactly twice`, `at most once` or `1 to 3 times`."""
    if times.most == 0:
        return "nowhere"
    if times.least == times.most:
        return f"exactly {_in_words(times.most)}"
    if times.least == 0:
        return f"at most {_in_words(times.most)}"
    return f"{times.least} to {times.most} times"


def _how_many_cells(times: _Times) -> str:
    """Return words such as `exactly 2 cells are`, `no cell is` or `1 to 3 cells are`."""
    if times.most == 0:
        return "no cell is"
    most = "one cell is" if times.most == 1 else f"{times.most} cells are"
    if times.least == times.most:
        return f"exactly {most}"
    return f"at most {most}" if times.least == 0 else f"{times.least} to {most}"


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

    does_arithmetic = False
    is_the_same_anywhere = True

    cells: DifferentCells | None = None
    over: Over = ()
    symbols: Symbols = None
    times: Annotated[Any, PlainValidator(_read_times), WithJsonSchema({"type": ["integer", "string"]})]

    def listed_cells(self) -> Group | None:
        return self.cells

    def rule_params(self) -> dict[str, Any]:
        return super().rule_params() | {"times": self.times.shown}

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

    def general(self, vocab: Vocabulary) -> str:
        return self._said_of(vocab, vocab.scope(self.over) or "its cells", vocab.keys_from_clues)

    def stated(self, vocab: Vocabulary) -> str:
        return self._said_of(vocab, vocab.cells(self.cells or ()), keys_from_clues=())

    def _said_of(self, vocab: Vocabulary, groups: str, keys_from_clues: Sequence[str]) -> str:
        """Return the rule as a sentence about some groups. What a clue gives is not spelled out."""
        is_counted_by_a_clue = "times" in keys_from_clues
        if "symbols" in keys_from_clues:
            symbols = f"that {vocab.symbol}"
        elif not self.symbols:
            symbols = f"each {vocab.symbol}"
        elif len(self.symbols) > 1:
            symbols = f"each of {vocab.symbols(self.symbols)}"
        else:
            subject = "that many cells are" if is_counted_by_a_clue else _how_many_cells(self.times)
            return f"In {groups}, {subject} {vocab.symbols(self.symbols)}."
        how_often = "that many times" if is_counted_by_a_clue else _how_often(self.times)
        return f"In {groups}, {symbols} occurs {how_often}."


class ConnectedArea(Constraint, keyword="connected"):
    """The cells that hold any of the `symbols` form one orthogonally joined area, or there are none.

    It looks at `cells`, by default the whole board.

    rule:   connected: {symbols: [1, 2]}
    passes: 1 3 2 / . 4
    fails:  1 3 2 / 5
    """

    does_arithmetic = False
    names_its_layer = True
    argument = "symbols"

    cells: DifferentCells | None = None
    symbols: Symbols

    def listed_cells(self) -> Group | None:
        return self.cells

    def lower(self, build: Builder) -> None:
        codes = build.codes_of(self.symbols)

        def reason(seen: Seen) -> Explanation:
            symbols = listed((seen.spelling[code] for code in codes), "or")
            cells = seen.places.cells(seen.culprits)
            return f"{seen.name}: the {symbols} at {cells} is cut off from the rest", {}

        build.connected(self.cells or build.geometry.cells, as_bits(codes), reason)

    def general(self, vocab: Vocabulary) -> str:
        scope = vocab.scope() or "its cells"
        return self._said_of(vocab, "" if self.is_everywhere() else f" among {scope}")

    def stated(self, vocab: Vocabulary) -> str:
        return self._said_of(vocab, f" among {vocab.cells(self.cells or ())}")

    def _said_of(self, vocab: Vocabulary, among: str) -> str:
        symbols = vocab.symbols(self.symbols, "or")
        having = f"whose {vocab.layer} is" if vocab.layer else "with"
        return f"All the cells {having} {symbols}{among} form one area, joined along their sides."
