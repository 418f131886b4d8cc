"""Constraints along a line of cells."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from typing import Annotated, Any

from pydantic import Field

from ..checks.diagrams import Machine
from ..engine.origins import Explanation, Reason, Seen
from ..grid.geometry import Cell, Group
from ..lowering.builder import Builder, Table
from ..lowering.fields import Cells, DifferentCells, Natural, Positive, by_alphabet, length
from ..lowering.kind import OnCells
from ..lowering.looks import GREY, PALE, PAPER, Mark, coloured_line, marked
from ..lowering.reasons import in_order, must


def _within(cells: Group, steps: int) -> Iterator[tuple[Cell, Cell]]:
    """The pairs that are fewer than `steps` apart on a line."""
    return ((a, b) for i, a in enumerate(cells) for b in cells[i + 1 : i + steps])


def _are_apart(a: int, b: int, least: int) -> bool:
    return abs(a - b) >= least


def _are_near(a: int, b: int, span: int) -> bool:
    return 0 < abs(a - b) < span


def _differ_modulo(a: int, b: int, modulus: int) -> bool:
    return (a - b) % modulus != 0


def _rising(build: Builder, steps: int) -> Table:
    """The second symbol is at least that many places above the first, in order of value."""
    count = len(build.values)

    def rank_symbols() -> tuple[dict[int, int], list[int]]:
        ranked = sorted(range(count), key=build.values.__getitem__)
        from_rank = list(accumulate((1 << code for code in reversed(ranked)), initial=0))[::-1]
        return {code: rank for rank, code in enumerate(ranked)}, from_rank

    rank, from_rank = build.cached(_rising, rank_symbols)
    return build.rows((_rising, min(steps, count)), lambda code: from_rank[min(rank[code] + steps, count)])


class Thermo(OnCells, keyword="thermo"):
    """Values rise from the bulb, which is the first cell.

    rule:   thermo: r1c1:r1c3
    passes: 1 4 6
    fails:  1 6 4
    """

    look = marked(Mark("line", PALE, 0.28), Mark("circle", PALE, 0.39, on="first"))

    cells: DifferentCells

    def lower(self, build: Builder) -> None:
        for steps in range(1, len(self.cells)):
            reason = in_order("below" if steps == 1 else f"at least {steps} below")
            build.pairs(zip(self.cells, self.cells[steps:], strict=False), _rising(build, steps), reason)
        ranked, length = sorted(build.values), len(self.cells)
        if length > len(ranked):
            build.doubts.append(
                f"{length} cells cannot rise through {len(ranked)} symbols, so no board is solved"
            )
            return
        for at, cell in enumerate(self.cells if length > 1 else ()):
            room = ranked[at : len(ranked) - length + at + 1]
            span = " to ".join(map(str, dict.fromkeys((room[0], room[-1]))))
            build.implied(cell, room[0], room[-1], must(f"be {span}, to leave room for the rest"))


class SlowThermo(OnCells, keyword="slow_thermo"):
    """Values never fall from the bulb, which is the first cell.

    rule:   slow_thermo: r1c2 r1c3 r2c4
    passes: . 1 4 / . . . 4
    fails:  . 1 4 / . . . 3
    """

    look = marked(
        Mark("line", "#e6d3c0", 0.28), Mark("circle", "#e6d3c0", 0.39, on="first"), legend="#e6d3c0"
    )

    def lower(self, build: Builder) -> None:
        build.pairs(combinations(self.cells, 2), _rising(build, 0), in_order("no higher than"))


class Whisper(OnCells, keyword="whisper"):
    """Neighbours on the line differ by at least `difference`. The default is (N + 1) // 2, so 5 of 9.

    rule:   whisper: r1c1:r1c3
    passes: 1 7 2
    fails:  1 7 3
    """

    aliases = ("german_whisper",)
    look = coloured_line("#7ddc85")

    difference: Annotated[Natural, by_alphabet(lambda n: (n + 1) // 2)] = Field(None, validate_default=True)

    def lower(self, build: Builder) -> None:
        reason = must(f"differ by at least {self.difference}")
        build.pairs(pairwise(self.cells), build.relation(_are_apart, self.difference), reason)

    def caption(self) -> str:
        return f"whisper, difference {self.difference}"


class Renban(OnCells, keyword="renban"):
    """The values are distinct and consecutive, in any order.

    rule:   renban: r1c1:r1c3
    passes: 5 3 4
    fails:  5 3 6
    """

    look = coloured_line("#ee9af0")

    cells: DifferentCells

    def lower(self, build: Builder) -> None:
        count = len(self.cells)
        reason = must(f"be different values from a run of {count}")
        build.pairs(combinations(self.cells, 2), build.relation(_are_near, count), reason)


class Nabner(OnCells, keyword="nabner"):
    """No two values on the line are equal or consecutive.

    rule:   nabner: r1c1:r1c3
    passes: 5 1 3
    fails:  5 1 4
    """

    look = coloured_line("#e3c657")

    cells: DifferentCells

    def lower(self, build: Builder) -> None:
        reason = must("be neither equal nor consecutive")
        build.pairs(combinations(self.cells, 2), build.relation(_are_apart, 2), reason)


class Palindrome(OnCells, keyword="palindrome"):
    """The line reads the same both ways.

    rule:   palindrome: r1c3 r2c3 r2c4
    passes: . . 1 / . . 2 1
    fails:  . . 1 / . . 2 3
    """

    look = coloured_line("#b4b4bd")

    def lower(self, build: Builder) -> None:
        mirrored = zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False)
        build.pairs(mirrored, build.relation(operator.eq), must("be the same"))


@dataclass(frozen=True)
class _Middle(Machine):
    """Reads an end, an inner cell and the other end. The values go on in one direction, or turn back."""

    turns: bool

    def start(self) -> Any:
        return ()

    def step(self, state: Any, value: int) -> Any:
        if not state:
            return value, None
        previous, must_rise = state
        if value == previous or must_rise not in (None, value > previous):
            return None
        return value, (value > previous) != self.turns

    def accepts(self, state: Any) -> bool:
        return True


def _relative_to_ends(word: str) -> Reason:
    def reason(seen: Seen) -> Explanation:
        first, inner, last = map(seen.places.cell, seen.cells)
        requirement = f"{inner} must be strictly {word} {first} and {last}"
        return f"{seen.name}: {requirement}, but there is {seen.contents}", {}

    return reason


class Between(OnCells, keyword="between"):
    """The inner values are strictly between those at the two ends.

    rule:   between: r1c1:r1c3
    passes: 7 4 2
    fails:  7 8 2
    """

    look = marked(Mark("line", GREY, 0.06), Mark("circle", GREY, 0.39, PAPER, "ends"))

    cells: Annotated[Cells, length(2)]

    def lower(self, build: Builder) -> None:
        reason = _relative_to_ends("between")
        for inner in self.cells[1:-1]:
            build.automaton((self.cells[0], inner, self.cells[-1]), _Middle(turns=False), reason)


class Lockout(OnCells, keyword="lockout"):
    """The ends differ by at least `difference`, and the inner values are strictly outside them.

    The default is N // 2, so 4 of 9.

    rule:   lockout: r1c1:r1c3
    passes: 7 8 2
    fails:  7 4 2
    """

    look = marked(
        Mark("line", "#a9bdf0", 0.1), Mark("diamond", "#5f7fd6", 0.44, "#eef2ff", "ends"), legend="#5f7fd6"
    )

    cells: Annotated[Cells, length(2)]
    difference: Annotated[Natural, by_alphabet(lambda n: n // 2)] = Field(None, validate_default=True)

    def lower(self, build: Builder) -> None:
        first, last = self.cells[0], self.cells[-1]
        apart = must(f"differ by at least {self.difference}")
        build.pairs([(first, last)], build.relation(_are_apart, self.difference), apart)
        reason = _relative_to_ends("outside")
        for inner in self.cells[1:-1]:
            build.automaton((first, inner, last), _Middle(turns=True), reason)

    def caption(self) -> str:
        return f"lockout, difference {self.difference}"


class Entropic(OnCells, keyword="entropic"):
    """Cells fewer than three steps apart on the line come from different thirds of the alphabet.

    If they cannot be equal, the outer two are: 12, 345 and 67.

    rule:   entropic: r1c1:r1c3
    passes: 1 9 5
    fails:  1 9 3
    """

    look = coloured_line("#ffc199")

    def lower(self, build: Builder) -> None:
        count = len(build.values)
        if count < 3:
            raise ValueError(f"an entropic line needs an alphabet in three parts, not {count} symbols")
        outer, everything = round(count / 3), (1 << count) - 1
        low = (1 << outer) - 1
        thirds = low, everything >> outer ^ low, low << count - outer
        table = build.rows(Entropic, lambda code: sum(third for third in thirds if not third >> code & 1))
        build.pairs(_within(self.cells, 3), table, must("come from different thirds of the symbols"))


class Modular(OnCells, keyword="modular"):
    """Cells fewer than `mod` steps apart on the line have different remainders by `mod`, 3 by default.

    rule:   modular: r1c1:r1c3
    passes: 1 5 9
    fails:  1 5 7
    """

    look = coloured_line("#62d0c5")

    mod: Positive = 3

    def lower(self, build: Builder) -> None:
        reason = must(f"have different remainders when divided by {self.mod}")
        build.pairs(_within(self.cells, self.mod), build.relation(_differ_modulo, self.mod), reason)

    def caption(self) -> str:
        return f"modular, mod {self.mod}"
