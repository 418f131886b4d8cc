"""Constraints between two cells: dots and signs, and those that hold all over the board."""

import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from ..errors import listed
from ..grid.geometry import Cell, Group
from ..lowering.builder import Builder
from ..lowering.fields import Cells, Natural, Positive, TwoCells, Whole, one_or_list, read_choice, read_words
from ..lowering.kind import Constraint, OnCells
from ..lowering.looks import INK, PAPER, Mark, marked
from ..lowering.reasons import in_order, must
from ..report import Rule


def _differ_by(a: int, b: int, difference: int) -> bool:
    return abs(a - b) == difference


def _have_ratio(a: int, b: int, ratio: int) -> bool:
    return a == ratio * b or b == ratio * a


def _add_up_to(a: int, b: int, total: int) -> bool:
    return a + b == total


def _are_not_consecutive(a: int, b: int) -> bool:
    return abs(a - b) != 1


def _are_not_double(a: int, b: int) -> bool:
    return not _have_ratio(a, b, 2)


def _are_not_x_or_v(a: int, b: int) -> bool:
    return a + b not in (5, 10)


class AntiKnight(Constraint, keyword="anti_knight"):
    """Cells a knight's move apart differ.

    rule:   anti_knight
    passes: . . 1 / . . . 1
    fails:  . . 1 / . . . . 1
    """

    def lower(self, build: Builder) -> None:
        reason = must("differ, being a knight's move apart")
        build.pairs(build.geometry.pairs("knight"), build.relation(operator.ne), reason)


class AntiKing(Constraint, keyword="anti_king"):
    """Cells a king's move apart differ.

    rule:   anti_king
    passes: . . 1 / . . . . 1
    fails:  . . 1 / . . . 1
    """

    def lower(self, build: Builder) -> None:
        reason = must("differ, being a king's move apart")
        build.pairs(build.geometry.pairs("king"), build.relation(operator.ne), reason)


class NonConsecutive(Constraint, keyword="non_consecutive"):
    """Orthogonal neighbours do not differ by 1.

    rule:   non_consecutive
    passes: 1 3 / 4
    fails:  1 3 / 2
    """

    def lower(self, build: Builder) -> None:
        table = build.relation(_are_not_consecutive)
        build.pairs(build.geometry.pairs("orthogonal"), table, must("not be consecutive"))


class _Mark(OnCells):
    cells: TwoCells


class Difference(_Mark, keyword="difference"):
    """The two cells differ by `value`, 1 by default: a white dot.

    rule:   difference: r1c1 r1c2
    passes: 5 4
    fails:  5 3
    """

    aliases = "kropki", "white_dot"
    look = marked(Mark("dot", INK, fill=PAPER))

    value: Natural = 1

    def lower(self, build: Builder) -> None:
        build.pairs([self.cells], build.relation(_differ_by, self.value), must(f"differ by {self.value}"))

    def label(self, spell: Callable[[str], str]) -> str:
        return "" if self.value == 1 else str(self.value)


class Ratio(_Mark, keyword="ratio"):
    """One of the two cells is `value` times the other, 2 by default: a black dot.

    rule:   ratio: r1c1 r1c2
    passes: 6 3
    fails:  6 2
    """

    aliases = ("black_dot",)
    look = marked(Mark("dot", INK, fill=INK))

    value: Positive = 2

    def lower(self, build: Builder) -> None:
        reason = must(f"be in the ratio 1:{self.value}")
        build.pairs([self.cells], build.relation(_have_ratio, self.value), reason)

    def label(self, spell: Callable[[str], str]) -> str:
        return "" if self.value == 2 else str(self.value)


class Xv(_Mark, keyword="xv"):
    """The two cells add up to `sum`: 10 for an X, 5 for a V.

    rule:   xv: {cells: r1c1 r1c2, sum: 10}
    passes: 3 7
    fails:  3 6
    """

    look = marked(Mark("dot"))

    sum: Whole

    def lower(self, build: Builder) -> None:
        build.pairs([self.cells], build.relation(_add_up_to, self.sum), must(f"add up to {self.sum}"))

    def label(self, spell: Callable[[str], str]) -> str:
        return {5: "V", 10: "X", 15: "XV"}.get(self.sum, str(self.sum))


_NEGATIVES = {
    "difference": ((Difference, Ratio), _are_not_consecutive, "not differ by 1 without a dot"),
    "ratio": ((Difference, Ratio), _are_not_double, "not be in the ratio 1:2 without a dot"),
    "xv": ((Xv,), _are_not_x_or_v, "not add up to 5 or 10 without an X or a V"),
}


def _read_negatives(value: object) -> tuple[str, ...]:
    words = read_words(value, "difference, ratio or xv") or [""]
    return tuple(dict.fromkeys(read_choice(word, tuple(_NEGATIVES)) for word in words))


class Negative(Constraint, keyword="negative"):
    """All marks of these kinds are given: one or a list of `difference`, `ratio` and `xv`.

    Unmarked orthogonal neighbours do not differ by 1, are not 1:2, or do not add up to 5 or 10. Either dot
    exempts a pair from the first two, and an `xv` from the third.

    rule:   negative: [ratio, xv]
    passes: 3 4
    fails:  3 6
    """

    argument = "marks"

    marks: Annotated[
        Any, PlainValidator(_read_negatives), WithJsonSchema(one_or_list({"enum": list(_NEGATIVES)}))
    ]

    def lower(self, build: Builder) -> None:
        for mark in self.marks:
            exempting, holds, requirement = _NEGATIVES[mark]
            marked = _marked_pairs(build, exempting)
            unmarked = [pair for pair in build.geometry.pairs("orthogonal") if pair not in marked]
            build.budget.charge_expansion(len(build.geometry.cells))
            build.pairs(unmarked, build.relation(holds), must(requirement))

    def caption(self) -> str:
        return ", ".join([self.keyword, *self.marks])

    def meaning(self, rules: Sequence[Rule]) -> str:
        demands = listed(_NEGATIVES[mark][2] for mark in self.marks)
        return f"All marks are given, so orthogonal neighbours must {demands}."


def _marked_pairs(build: Builder, kinds: tuple[type[_Mark], ...]) -> set[tuple[Cell, ...]]:
    marks = (
        entry for entry in build.entries if isinstance(entry, kinds) and (entry.layer or "") == build.layer
    )
    return build.cached(kinds, lambda: {tuple(sorted(mark.cells)) for mark in marks})


class Greater(_Mark, keyword="greater"):
    """The first cell is above the second: a futoshiki sign.

    rule:   greater: r1c1 r1c2
    passes: 5 2
    fails:  2 5
    """

    look = marked(Mark("sign"))

    def lower(self, build: Builder) -> None:
        build.pairs([self.cells], build.relation(operator.gt), in_order("above"))


class Clone(OnCells, keyword="clone"):
    """`cells` and `copy` match, cell by cell.

    rule:   clone: {cells: r1c1 r1c2, copy: r2c4 r2c5}
    passes: 1 2 / . . . 1 2
    fails:  1 2 / . . . 2 1
    """

    look = marked(Mark("twins", "#3f8fb0"))

    twin: Cells = Field(alias="copy")  # pydantic has a method of that name

    def lower(self, build: Builder) -> None:
        if len(self.twin) != len(self.cells):
            raise ValueError(
                f"`cells` and `copy` must be of one length, not {len(self.cells)} and {len(self.twin)}"
            )
        build.pairs(zip(self.cells, self.twin, strict=True), build.relation(operator.eq), must("be the same"))

    def label(self, spell: Callable[[str], str]) -> str:
        return "≡"

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return self.cells, self.twin
