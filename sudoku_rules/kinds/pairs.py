"""Constraints between two cells: dots and signs, and those that hold all over the board."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field, PlainValidator, WithJsonSchema

from ..grid.geometry import Group
from ..lowering.builder import Builder
from ..lowering.context import MAIN_LAYER_NAME
from ..lowering.fields import Cells, Natural, Positive, TwoCells, Whole, one_or_list, read_choice
from ..lowering.kind import Constraint, OnCells
from ..lowering.looks import INK, PAPER, Look, Mark, marked
from ..lowering.reasons import in_order, must
from ..lowering.vocabulary import Vocabulary
from ..lowering.words import read_words
from ..report import Rule

# What a dot means if it has no number on it.
_WHITE_DOT_DIFFERENCE = 1
_BLACK_DOT_RATIO = 2

_V = 5
_X = 10
_NUMERAL_OF_SUM = {_V: "V", _X: "X", _X + _V: "XV"}


def _differ_by(first: int, second: int, difference: int) -> bool:
    return abs(first - second) == difference


def _have_ratio(first: int, second: int, ratio: int) -> bool:
    return first == ratio * second or second == ratio * first


def _add_up_to(first: int, second: int, total: int) -> bool:
    return first + second == total


def _are_not_consecutive(first: int, second: int) -> bool:
    return abs(first - second) != 1


def _are_not_double(first: int, second: int) -> bool:
    return not _have_ratio(first, second, _BLACK_DOT_RATIO)


def _are_not_x_or_v(first: int, second: int) -> bool:
    return first + second not in (_X, _V)


class AntiKnight(Constraint, keyword="anti_knight"):
    """Cells a knight's move apart differ.

    rule:   anti_knight
    passes: . . 1 / . . . 1
    fails:  . . 1 / . . . . 1
    """

    does_arithmetic = False

    def lower(self, build: Builder) -> None:
        reason = must("differ, being a knight's move apart")
        build.pairs(build.geometry.pairs("knight"), build.relation(operator.ne), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"Cells that are a knight's move apart never hold the same {vocab.symbol}."


class AntiKing(Constraint, keyword="anti_king"):
    """Cells a king's move apart differ.

    rule:   anti_king
    passes: . . 1 / . . . . 1
    fails:  . . 1 / . . . 1
    """

    does_arithmetic = False

    def lower(self, build: Builder) -> None:
        reason = must("differ, being a king's move apart")
        build.pairs(build.geometry.pairs("king"), build.relation(operator.ne), reason)

    def general(self, vocab: Vocabulary) -> str:
        return f"Cells that touch, even at a corner, never hold the same {vocab.symbol}."


class NonConsecutive(Constraint, keyword="non_consecutive"):
    """Orthogonal neighbours do not differ by 1.

    rule:   non_consecutive
    passes: 1 3 / 4
    fails:  1 3 / 2
    """

    def lower(self, build: Builder) -> None:
        table = build.relation(_are_not_consecutive)
        build.pairs(build.geometry.pairs("orthogonal"), table, must("not be consecutive"))

    def general(self, vocab: Vocabulary) -> str:
        return f"Cells that share a side never hold consecutive {vocab.value}s."


class _PairMark(OnCells):
    """The base of the kinds that are a dot or a sign between two cells."""

    cells: TwoCells


def _with_a_number(dot: Look) -> Look:
    return dot._replace(noun=f"{dot.noun} with a number")


class Difference(_PairMark, keyword="difference"):
    """The two cells differ by `value`, 1 by default: a white dot.

    rule:   difference: r1c1 r1c2
    passes: 5 4
    fails:  5 3
    """

    aliases = ("kropki", "white_dot")
    look: ClassVar[Look] = marked("dot", Mark("dot", INK, fill=PAPER), colour_name="white")

    value: Natural = _WHITE_DOT_DIFFERENCE

    def lower(self, build: Builder) -> None:
        reason = must(f"differ by {self.value}")
        build.pairs([self.cells], build.relation(_differ_by, self.value), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return "" if self.value == _WHITE_DOT_DIFFERENCE else str(self.value)

    def general(self, vocab: Vocabulary) -> str:
        amount = self.value if self.value == _WHITE_DOT_DIFFERENCE else "that number"
        return f"The two {vocab.value}s differ by {amount}."

    def stated(self, vocab: Vocabulary) -> str:
        return f"{vocab.cells(self.cells)} differ by {self.value}."

    def entry_look(self) -> Look | None:
        return self.look if self.value == _WHITE_DOT_DIFFERENCE else _with_a_number(self.look)


class Ratio(_PairMark, keyword="ratio"):
    """One of the two cells is `value` times the other, 2 by default: a black dot.

    rule:   ratio: r1c1 r1c2
    passes: 6 3
    fails:  6 2
    """

    aliases = ("black_dot",)
    look: ClassVar[Look] = marked("dot", Mark("dot", INK, fill=INK), colour_name="black")

    value: Positive = _BLACK_DOT_RATIO

    def lower(self, build: Builder) -> None:
        reason = must(f"be in the ratio 1:{self.value}")
        build.pairs([self.cells], build.relation(_have_ratio, self.value), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return "" if self.value == _BLACK_DOT_RATIO else str(self.value)

    def general(self, vocab: Vocabulary) -> str:
        multiple = "double" if self.value == _BLACK_DOT_RATIO else "that many times"
        return f"One of the two {vocab.value}s is {multiple} the other."

    def stated(self, vocab: Vocabulary) -> str:
        return f"{vocab.cells(self.cells)} are in the ratio 1:{self.value}."

    def entry_look(self) -> Look | None:
        return self.look if self.value == _BLACK_DOT_RATIO else _with_a_number(self.look)


class Xv(_PairMark, keyword="xv"):
    """The two cells add up to `sum`: 10 for an X, 5 for a V.

    rule:   xv: {cells: r1c1 r1c2, sum: 10}
    passes: 3 7
    fails:  3 6
    """

    look: ClassVar[Look] = marked("number between two cells", Mark("dot"))

    sum: Whole

    @classmethod
    def usual_numbers(cls, symbols: Sequence[str]) -> list[int | tuple[int | str, ...]]:
        return list(_NUMERAL_OF_SUM)

    def lower(self, build: Builder) -> None:
        reason = must(f"add up to {self.sum}")
        build.pairs([self.cells], build.relation(_add_up_to, self.sum), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return _NUMERAL_OF_SUM.get(self.sum, str(self.sum))

    def general(self, vocab: Vocabulary) -> str:
        total = self.sum if self.sum in _NUMERAL_OF_SUM else "that number"
        return f"The two {vocab.value}s add up to {total}."

    def stated(self, vocab: Vocabulary) -> str:
        return f"{vocab.cells(self.cells)} add up to {self.sum}."

    def entry_look(self) -> Look | None:
        numeral = _NUMERAL_OF_SUM.get(self.sum)
        return self.look._replace(noun=f"{numeral} between two cells") if numeral else self.look


class _Negation(NamedTuple):
    """What follows for two neighbours from their having no mark between them."""

    exempting_kinds: tuple[type[_PairMark], ...]  # the marks that free a pair from it
    holds: Callable[[int, int], bool]
    requirement: str  # in words, to follow "must"


_NEGATION_OF_MARK = {
    "difference": _Negation((Difference, Ratio), _are_not_consecutive, "not differ by 1 without a dot"),
    "ratio": _Negation((Difference, Ratio), _are_not_double, "not be in the ratio 1:2 without a dot"),
    "xv": _Negation((Xv,), _are_not_x_or_v, "not add up to 5 or 10 without an X or a V"),
}


def _read_marks(written: object) -> tuple[str, ...]:
    """Return the kinds of mark that a `negative` lists, each once."""
    words = read_words(written, "difference, ratio or xv")
    if not words:
        words = [""]  # which is refused with a list of the choices
    marks = [read_choice(word, tuple(_NEGATION_OF_MARK)) for word in words]
    return tuple(dict.fromkeys(marks))


_MARK_SCHEMA = {"enum": list(_NEGATION_OF_MARK)}


class Negative(Constraint, keyword="negative"):
    """All marks of these kinds are given: one or a list of `difference`, `ratio` and `xv`.

    Unmarked orthogonal neighbours do not differ by 1, are not 1:2, or do not add up to 5 or 10. Either dot
    exempts a pair from the first two, and an `xv` from the third.

    rule:   negative: [ratio, xv]
    passes: 3 4
    fails:  3 6
    """

    argument = "marks"

    marks: Annotated[Any, PlainValidator(_read_marks), WithJsonSchema(one_or_list(_MARK_SCHEMA))]

    def lower(self, build: Builder) -> None:
        for mark in self.marks:
            negation = _NEGATION_OF_MARK[mark]
            kinds = negation.exempting_kinds
            exempt = build.cached(("marked pairs", kinds), partial(_marked_pairs, build, kinds))
            unmarked = [pair for pair in build.geometry.pairs("orthogonal") if pair not in exempt]
            build.budget.charge_expansion(len(build.geometry.cells))
            build.pairs(unmarked, build.relation(negation.holds), must(negation.requirement))

    def general(self, vocab: Vocabulary) -> str:
        requirements = vocab.listed(_NEGATION_OF_MARK[mark].requirement for mark in self.marks)
        return f"Cells that share a side must {requirements}."


def _marked_pairs(build: Builder, kinds: tuple[type[_PairMark], ...]) -> set[Group]:
    """Return the pairs that have a mark of one of those kinds in the builder's layer, in reading order."""
    pairs = set()
    for entry in build.entries:
        if isinstance(entry, kinds) and (entry.layer or MAIN_LAYER_NAME) == build.layer:
            pairs.add(tuple(sorted(entry.cells)))
    return pairs


class Greater(_PairMark, keyword="greater"):
    """The first cell is above the second: a futoshiki sign.

    rule:   greater: r1c1 r1c2
    passes: 5 2
    fails:  2 5
    """

    look = marked("sign between two cells", Mark("sign"))

    def lower(self, build: Builder) -> None:
        build.pairs([self.cells], build.relation(operator.gt), in_order("above"))

    def general(self, vocab: Vocabulary) -> str:
        return f"It points at the lower of the two {vocab.value}s."

    def stated(self, vocab: Vocabulary) -> str:
        larger, smaller = self.cells
        return f"{larger} is higher than {smaller}."


class Clone(OnCells, keyword="clone"):
    """`cells` and `copy` match, cell by cell.

    rule:   clone: {cells: r1c1 r1c2, copy: r2c4 r2c5}
    passes: 1 2 / . . . 1 2
    fails:  1 2 / . . . 2 1
    """

    does_arithmetic = False
    look = marked("outlines marked ≡", Mark("twins", "#3f8fb0"))

    twin: Cells = Field(alias="copy")  # pydantic has a method of that name

    def lower(self, build: Builder) -> None:
        if len(self.twin) != len(self.cells):
            raise ValueError(
                f"`cells` and `copy` must be of one length, not {len(self.cells)} and {len(self.twin)}"
            )
        counterparts = zip(self.cells, self.twin, strict=True)
        build.pairs(counterparts, build.relation(operator.eq), must("be the same"))

    def label(self, spell: Callable[[str], str]) -> str:
        return "≡"

    def is_shown_by_its_look(self) -> bool:
        # Outlines do not show that a copy is mirrored or turned.
        pairs = zip(self.cells, self.twin, strict=True)
        shifts = {(twin.row - cell.row, twin.column - cell.column) for cell, twin in pairs}
        return len(shifts) == 1

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return self.cells, self.twin

    def general(self, vocab: Vocabulary) -> str:
        return f"The two with the same mark hold the same {vocab.symbol}s in the same places."

    def stated(self, vocab: Vocabulary) -> str:
        return f"What is in {vocab.cells(self.cells)} is also in {vocab.cells(self.twin)}, in that order."
