"""Constraints along a line of cells."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise
from typing import Annotated, NamedTuple

from pydantic import Field

from ..checks.diagrams import Machine
from ..engine.origins import Explanation, Seen
from ..grid.geometry import Cell, Group
from ..lowering.builder import Builder, LazyTable
from ..lowering.fields import Cells, DifferentCells, Natural, Positive, default_by_symbol_count, min_length
from ..lowering.kind import OnCells
from ..lowering.looks import CIRCLE_RADIUS, GREY, PALE, PAPER, Mark, coloured_line, marked
from ..lowering.reasons import in_order, must
from ..lowering.vocabulary import Vocabulary

_THERMO_WIDTH = 0.28
_SLOW_THERMO_TAN = "#e6d3c0"
_LOCKOUT_BLUE = "#5f7fd6"


def _pairs_within(cells: Group, steps: int) -> Iterator[tuple[Cell, Cell]]:
    """Yield the pairs of cells that are fewer than `steps` apart on a line."""
    for position, cell in enumerate(cells):
        for later_cell in cells[position + 1 : position + steps]:
            yield cell, later_cell


def _are_apart(first: int, second: int, least: int) -> bool:
    return abs(first - second) >= least


def _fit_in_one_run(first: int, second: int, run_length: int) -> bool:
    return 0 < abs(first - second) < run_length


def _differ_modulo(first: int, second: int, modulus: int) -> bool:
    return (first - second) % modulus != 0


class _Ranking(NamedTuple):
    """The symbols in order of value. The lowest has rank 0."""

    rank_of_code: dict[int, int]
    # For each rank, the mask of the symbols of that rank or above. The last is past the highest, so is empty.
    mask_from_rank: list[int]


def _rank_symbols(values: tuple[int, ...]) -> _Ranking:
    codes_by_value = sorted(range(len(values)), key=lambda code: values[code])
    rank_of_code = {code: rank for rank, code in enumerate(codes_by_value)}
    mask_from_rank = [0] * (len(values) + 1)
    for rank in reversed(range(len(values))):
        mask_from_rank[rank] = mask_from_rank[rank + 1] | (1 << codes_by_value[rank])
    return _Ranking(rank_of_code, mask_from_rank)


def _rising(build: Builder, steps: int) -> LazyTable:
    """Return the table in which the second symbol is at least that many ranks above the first."""
    # A thermometer needs a table for each distance, so the rows are looked up and not worked out.
    ranking = build.cached("ranking", partial(_rank_symbols, build.values))
    symbol_count = len(build.values)
    steps = min(steps, symbol_count)  # all greater distances allow nothing, and share one table

    def row_of(code: int) -> int:
        lowest_rank = ranking.rank_of_code[code] + steps
        return ranking.mask_from_rank[min(lowest_rank, symbol_count)]

    return build.table(("rising", steps), row_of)


class Thermo(OnCells, keyword="thermo"):
    """Values rise from the bulb, which is the first cell.

    rule:   thermo: r1c1:r1c3
    passes: 1 4 6
    fails:  1 6 4
    """

    is_the_same_anywhere = True
    look = marked(
        "thermometer",
        Mark("line", PALE, size=_THERMO_WIDTH),
        Mark("circle", PALE, size=CIRCLE_RADIUS, on="first"),
    )

    cells: DifferentCells

    def lower(self, build: Builder) -> None:
        # Every pair is checked, and not just neighbours, so that a clash shows across blanks.
        for steps in range(1, len(self.cells)):
            pairs = zip(self.cells, self.cells[steps:], strict=False)
            comparison = "below" if steps == 1 else f"at least {steps} below"
            build.pairs(pairs, _rising(build, steps), in_order(comparison))

        cell_count = len(self.cells)
        symbol_count = len(build.values)
        if cell_count > symbol_count:
            build.doubts.append(
                f"{cell_count} cells cannot rise through {symbol_count} symbols, so no board is solved"
            )
        elif cell_count > 1:
            self._leave_room(build)

    def _leave_room(self, build: Builder) -> None:
        """Bound each cell's value, so that enough symbols are left for the cells before and after it."""
        values = sorted(build.values)
        spare_count = len(values) - len(self.cells)
        for position, cell in enumerate(self.cells):
            least = values[position]
            most = values[position + spare_count]
            bounds = str(least) if least == most else f"{least} to {most}"
            build.implied_bounds(cell, least, most, must(f"be {bounds}, to leave room for the rest"))

    def general(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value}s rise from the bulb, each higher than the last."

    def stated(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value}s rise along {vocab.cells(self.cells)}, each higher than the last."


class SlowThermo(OnCells, keyword="slow_thermo"):
    """Values never fall from the bulb, which is the first cell.

    rule:   slow_thermo: r1c2 r1c3 r2c4
    passes: . 1 4 / . . . 4
    fails:  . 1 4 / . . . 3
    """

    is_the_same_anywhere = True
    look = marked(
        "thermometer",
        Mark("line", _SLOW_THERMO_TAN, size=_THERMO_WIDTH),
        Mark("circle", _SLOW_THERMO_TAN, size=CIRCLE_RADIUS, on="first"),
        legend=_SLOW_THERMO_TAN,
        colour_name="tan",
    )

    def lower(self, build: Builder) -> None:
        build.pairs(combinations(self.cells, 2), _rising(build, steps=0), in_order("no higher than"))

    def general(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value}s rise from the bulb or stay the same, but never fall."

    def stated(self, vocab: Vocabulary) -> str:
        return f"The {vocab.value}s rise or stay the same along {vocab.cells(self.cells)}, but never fall."


# A difference that is by default half the number of symbols, rounded up or down.
_HalfRoundedUp = Annotated[Natural, default_by_symbol_count(lambda symbol_count: (symbol_count + 1) // 2)]
_HalfRoundedDown = Annotated[Natural, default_by_symbol_count(lambda symbol_count: symbol_count // 2)]


class Whisper(OnCells, keyword="whisper"):
    """Neighbours on the line differ by at least `difference`. The default is (N + 1) // 2, so 5 of 9.

    rule:   whisper: r1c1:r1c3
    passes: 1 7 2
    fails:  1 7 3
    """

    is_the_same_anywhere = True
    aliases = ("german_whisper",)
    look = coloured_line("green", "#7ddc85")

    difference: _HalfRoundedUp = Field(None, validate_default=True)

    def lower(self, build: Builder) -> None:
        reason = must(f"differ by at least {self.difference}")
        build.pairs(pairwise(self.cells), build.relation(_are_apart, self.difference), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"Neighbours along it differ by at least {self.difference}."

    def stated(self, vocab: Vocabulary) -> str:
        return f"Neighbours along {vocab.cells(self.cells)} differ by at least {self.difference}."


class Renban(OnCells, keyword="renban"):
    """The values are distinct and consecutive, in any order.

    rule:   renban: r1c1:r1c3
    passes: 5 3 4
    fails:  5 3 6
    """

    is_the_same_anywhere = True
    look = coloured_line("pink", "#ee9af0")

    cells: DifferentCells

    def lower(self, build: Builder) -> None:
        run_length = len(self.cells)
        reason = must(f"be different values from a run of {run_length}")
        build.pairs(combinations(self.cells, 2), build.relation(_fit_in_one_run, run_length), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"Its {vocab.value}s are consecutive, in any order, and none repeats."

    def stated(self, vocab: Vocabulary) -> str:
        cells = vocab.cells(self.cells)
        return f"The {vocab.value}s in {cells} are consecutive, in any order, and none repeats."


class Nabner(OnCells, keyword="nabner"):
    """No two values on the line are equal or consecutive.

    rule:   nabner: r1c1:r1c3
    passes: 5 1 3
    fails:  5 1 4
    """

    is_the_same_anywhere = True
    look = coloured_line("yellow", "#e3c657")

    cells: DifferentCells

    def lower(self, build: Builder) -> None:
        reason = must("be neither equal nor consecutive")
        build.pairs(combinations(self.cells, 2), build.relation(_are_apart, 2), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"No two of its {vocab.value}s are equal or consecutive, wherever they are on it."

    def stated(self, vocab: Vocabulary) -> str:
        return f"No two of the {vocab.value}s in {vocab.cells(self.cells)} are equal or consecutive."


class Palindrome(OnCells, keyword="palindrome"):
    """The line reads the same both ways.

    rule:   palindrome: r1c3 r2c3 r2c4
    passes: . . 1 / . . 2 1
    fails:  . . 1 / . . 2 3
    """

    does_arithmetic = False
    is_the_same_anywhere = True
    look = coloured_line("grey", "#b4b4bd")

    def lower(self, build: Builder) -> None:
        first_half = self.cells[: len(self.cells) // 2]
        mirrored = zip(first_half, reversed(self.cells), strict=False)
        build.pairs(mirrored, build.relation(operator.eq), must("be the same"))

    def general(self, vocab: Vocabulary) -> str:
        return "It reads the same from both ends."

    def stated(self, vocab: Vocabulary) -> str:
        return f"The line {vocab.cells(self.cells)} reads the same from both ends."


# The last value read, and whether the next must be above it. That is None until two values have been read.
# The state before any value is empty. These are plain tuples, as states are made in a hot loop.
_Trend = tuple[int, bool | None] | tuple[()]


@dataclass(frozen=True)
class _Middle(Machine):
    """Reads an end, an inner cell and the other end, and accepts if each value differs from the one before.

    The values must go on in one direction, or turn back. If they turn, the inner one is outside the ends.
    """

    turns_back: bool

    def start(self) -> _Trend:
        return ()

    def step(self, state: _Trend, value: int) -> _Trend | None:
        if not state:
            return value, None
        previous, must_rise = state
        if value == previous:
            return None
        rises = value > previous
        if must_rise is not None and rises != must_rise:
            return None
        next_must_rise = not rises if self.turns_back else rises
        return value, next_must_rise

    def accepts(self, state: _Trend) -> bool:
        return True


def _relate_to_ends(build: Builder, cells: Group, machine: _Middle, preposition: str) -> None:
    """Require each inner cell of a line to be `between` or `outside` its ends, as the machine decides."""

    def reason(seen: Seen) -> Explanation:
        first, inner, last = map(seen.places.cell, seen.cells)
        requirement = f"{inner} must be strictly {preposition} {first} and {last}"
        return f"{seen.name}: {requirement}, but there is {seen.contents}", {}

    for inner_cell in cells[1:-1]:
        build.automaton((cells[0], inner_cell, cells[-1]), machine, reason)


class Between(OnCells, keyword="between"):
    """The inner values are strictly between those at the two ends.

    rule:   between: r1c1:r1c3
    passes: 7 4 2
    fails:  7 8 2
    """

    is_the_same_anywhere = True
    look = marked(
        "line between circles",
        Mark("line", GREY, size=0.06),
        Mark("circle", GREY, size=CIRCLE_RADIUS, fill=PAPER, on="ends"),
    )

    cells: Annotated[Cells, min_length(2)]

    def lower(self, build: Builder) -> None:
        _relate_to_ends(build, self.cells, _Middle(turns_back=False), "between")

    def general(self, vocab: Vocabulary) -> str:
        return f"Each {vocab.value} on the line is above that in one circle and below that in the other."

    def stated(self, vocab: Vocabulary) -> str:
        first, *inner, last = self.cells
        if not inner:
            return f"The line from {first} to {last} has no cell between its ends."
        return f"Each {vocab.value} in {vocab.cells(tuple(inner))} is strictly between {first} and {last}."


class Lockout(OnCells, keyword="lockout"):
    """The ends differ by at least `difference`, and the inner values are strictly outside them.

    The default is N // 2, so 4 of 9.

    rule:   lockout: r1c1:r1c3
    passes: 7 8 2
    fails:  7 4 2
    """

    is_the_same_anywhere = True
    look = marked(
        "line between diamonds",
        Mark("line", "#a9bdf0", size=0.1),
        Mark("diamond", _LOCKOUT_BLUE, size=0.44, fill="#eef2ff", on="ends"),
        legend=_LOCKOUT_BLUE,
    )

    cells: Annotated[Cells, min_length(2)]
    difference: _HalfRoundedDown = Field(None, validate_default=True)

    def lower(self, build: Builder) -> None:
        ends = (self.cells[0], self.cells[-1])
        reason = must(f"differ by at least {self.difference}")
        build.pairs([ends], build.relation(_are_apart, self.difference), reason)
        _relate_to_ends(build, self.cells, _Middle(turns_back=True), "outside")

    def general(self, vocab: Vocabulary) -> str:
        return (
            f"The diamonds differ by at least {self.difference}. "
            f"Each {vocab.value} on the line is above both of them or below both."
        )

    def stated(self, vocab: Vocabulary) -> str:
        first, *inner, last = self.cells
        ends = f"{first} and {last} differ by at least {self.difference}"
        if not inner:
            return f"{ends}."
        return f"{ends}, and each {vocab.value} in {vocab.cells(tuple(inner))} is above both or below both."


def _outer_third_size(symbol_count: int) -> int:
    """Return how many symbols are in the first third of an alphabet, and how many in the last."""
    return round(symbol_count / 3)


def _thirds_in_words(vocab: Vocabulary) -> str:
    """Return words such as `1 2 3, 4 5 6 and 7 8 9`."""
    symbols = vocab.spelling
    outer_size = _outer_third_size(len(symbols))
    thirds = symbols[:outer_size], symbols[outer_size:-outer_size], symbols[-outer_size:]
    return vocab.listed(" ".join(third) for third in thirds)


def _different_thirds(build: Builder) -> LazyTable:
    """Return the table in which two symbols are from different thirds of the alphabet, as it is listed."""
    symbol_count = len(build.values)
    outer_size = _outer_third_size(symbol_count)
    every_code = (1 << symbol_count) - 1
    first_third = (1 << outer_size) - 1
    last_third = first_third << (symbol_count - outer_size)
    middle_third = every_code - first_third - last_third

    def row_of(code: int) -> int:
        if code < outer_size:
            return middle_third | last_third
        if code < symbol_count - outer_size:
            return first_third | last_third
        return first_third | middle_third

    return build.table("different thirds", row_of)


class Entropic(OnCells, keyword="entropic"):
    """Cells fewer than three steps apart on the line come from different thirds of the alphabet.

    If they cannot be equal, the outer two are: 12, 345 and 67.

    rule:   entropic: r1c1:r1c3
    passes: 1 9 5
    fails:  1 9 3
    """

    does_arithmetic = False
    is_the_same_anywhere = True
    look = coloured_line("peach", "#ffc199")

    def lower(self, build: Builder) -> None:
        symbol_count = len(build.values)
        if symbol_count < 3:
            raise ValueError(f"an entropic line needs an alphabet in three parts, not {symbol_count} symbols")
        reason = must("come from different thirds of the symbols")
        build.pairs(_pairs_within(self.cells, steps=3), _different_thirds(build), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"No three neighbours along it have two from one of these sets: {_thirds_in_words(vocab)}."

    def stated(self, vocab: Vocabulary) -> str:
        line = vocab.cells(self.cells)
        return f"No three neighbours along {line} have two from one of these sets: {_thirds_in_words(vocab)}."


class Modular(OnCells, keyword="modular"):
    """Cells fewer than `mod` steps apart on the line have different remainders by `mod`, 3 by default.

    rule:   modular: r1c1:r1c3
    passes: 1 5 9
    fails:  1 5 7
    """

    is_the_same_anywhere = True
    look = coloured_line("teal", "#62d0c5")

    mod: Positive = 3

    def lower(self, build: Builder) -> None:
        reason = must(self._requirement())
        pairs = _pairs_within(self.cells, steps=self.mod)
        build.pairs(pairs, build.relation(_differ_modulo, self.mod), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"Any {self.mod} neighbours along it, or fewer, {self._requirement()}."

    def stated(self, vocab: Vocabulary) -> str:
        return f"Any {self.mod} neighbours along {vocab.cells(self.cells)}, or fewer, {self._requirement()}."

    def _requirement(self) -> str:
        return f"have different remainders when divided by {self.mod}"
