"""Rules that users define: a `where` condition on each of some groups of cells."""

import keyword as python_keywords
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from ..engine.origins import Explanation, Seen
from ..errors import counted, quote
from ..geometry import STEPS, Cell, Group, block, parse_shape, spell_cells
from ..report import Rule
from .base import Kind
from .builder import Builder
from .fields import Cells, Groups, Positive, Text, one_or_list, read_choice, read_whole, read_words
from .where import Arguments, Condition

OVER = ("cells", "rows", "columns", "boxes", "neighbours", *STEPS)


def _read_over(value: object) -> tuple[str, ...]:
    words = read_words(value, "a word such as rows or knight") or [""]
    for word in words:
        if word[:1].isdigit():
            parse_shape(word)
        elif word == "diagonals":
            raise ValueError(
                "`diagonal` is the pairs that touch at a corner; for a long diagonal, list its `cells`"
            )
        else:
            read_choice(word, (*OVER, "2x2"))
    return tuple(dict.fromkeys(words))


def read_params(value: object) -> tuple[str, ...]:
    names = read_words(value, "a list of names")
    for name in names:
        if not name.isidentifier() or python_keywords.iskeyword(name):
            raise ValueError(f"{quote(name)} cannot name a parameter; use letters, digits and _")
    if len(set(names)) < len(names):
        raise ValueError("a parameter is listed twice")
    return tuple(names)


def read_argument(value: object) -> int | tuple[int, ...]:
    numbers = tuple(map(read_whole, read_words(value, "a number or a list of numbers")))
    return numbers if isinstance(value, list) or len(numbers) > 1 else read_whole(value)


_OVER_WORD = {"anyOf": [{"enum": list(OVER)}, {"type": "string", "pattern": r"^\d+x\d+$"}]}
Over = Annotated[Any, PlainValidator(_read_over), WithJsonSchema(one_or_list(_OVER_WORD))]


class Custom(Kind, keyword="custom"):
    """A `where` condition on `cells`, or on every group that `over` names.

    rule:   custom:
              cells: r1c1:r1c3
              where: a * b == c
    passes: 2 3 6
    fails:  2 3 5
    """

    section = "constraints"

    where: Text
    cells: Cells | None = None
    over: Over = ()
    excepted: Groups = Field((), alias="except")
    window: Positive | None = None

    def compile(self, build: Builder) -> None:
        self.compile_as(self.keyword, {}, build)

    def meaning(self, rules: Sequence[Rule]) -> str:
        return " ".join(self.where.split())

    def compile_as(self, kind: str, arguments: Arguments, build: Builder) -> None:
        if (self.cells is None) == (not self.over):
            raise ValueError(f"{kind} needs `cells` or `over`" + (", but not both" if self.over else ""))
        groups = self._groups(build)
        params: dict[str, Any] = {
            "where": self.where,
            "over": self.over,
            "except": self.excepted,
            "window": self.window,
        }
        params = {key: value for key, value in params.items() if value} | dict(arguments)
        build.begin(kind, self.name, self.cells or build.geometry.cells, params)

        settings = ", ".join(f"{name} = {value}" for name, value in arguments.items())
        text = " ".join(self.where.split()) + (f" ({settings:.200})" if settings else "")

        def reason(seen: Seen) -> Explanation:
            verb = "does not hold for" if seen.is_full else "cannot hold with"
            return f"{seen.rule.name}: {text} {verb} {seen.contents}", {
                "where": self.where,
                "values": seen.values,
            }

        by_length: dict[int, list[Group]] = {}
        for group in groups:
            by_length.setdefault(len(group), []).append(group)
        for size, alike in by_length.items():
            condition = self._condition(build, arguments, size)
            if size == 1:
                build.allowed([cell for (cell,) in alike], condition.holds, reason, condition.cost)
            elif size == 2:
                build.pairs(alike, build.relation(condition.holds, effort=condition.cost), reason)
            else:
                for group in alike:
                    build.automaton(group, condition, reason)

    def _condition(self, build: Builder, arguments: Mapping[str, Any], size: int) -> Condition:
        key = Condition, self.where, tuple(arguments.items()), size
        return build.cached(
            key, lambda: Condition(self.where, arguments, size, build.alphabet, build.budget.charge_steps)
        )

    def _groups(self, build: Builder) -> list[Group]:
        groups = [self.cells] if self.cells else [group for word in self.over for group in _over(build, word)]
        unused = {frozenset(group): group for group in self.excepted}
        left_out = set(unused)

        def kept(candidates: Sequence[Group]) -> list[Group]:
            if not left_out:
                return list(candidates)
            for group in candidates:
                unused.pop(frozenset(group), None)
            return [group for group in candidates if frozenset(group) not in left_out]

        groups = kept(list(dict.fromkeys(groups)))
        if size := self.window:
            if groups and size > (longest := max(map(len, groups))):
                raise ValueError(f"a window of {size} does not fit in {counted(longest, 'cell')}")
            build.budget.charge_expansion(sum(max(len(group) - size + 1, 0) for group in groups) * size)
            groups = kept([group[at : at + size] for group in groups for at in range(len(group) - size + 1)])
        if unused:
            stray = spell_cells(next(iter(unused.values())))
            raise ValueError(f"`except` lists {quote(stray)}, which is not one of this rule's groups")
        return groups


def _over(build: Builder, word: str) -> Iterator[Group]:
    geometry = build.geometry
    cells = geometry.cells
    if word in STEPS:
        build.budget.charge_expansion(2 * len(STEPS[word]) * len(cells))
        yield from geometry.pairs(word)
    elif word in ("rows", "columns"):
        build.budget.charge_expansion(len(geometry.grids) * geometry.size[0] * geometry.size[1])
        for lines in geometry.tiles((1, geometry.size[1]) if word == "rows" else (geometry.size[0], 1)):
            yield from lines
    elif word in OVER:
        build.budget.charge_expansion(len(cells) * (5 if word == "neighbours" else 1))
        if word == "boxes":
            yield from build.require_boxes()
        else:
            yield from (
                (cell, *geometry.neighbours(cell)) if word == "neighbours" else (cell,) for cell in cells
            )
    else:
        height, width = shape = parse_shape(word)
        tops, lefts = range(geometry.shape[0] - height + 1), range(geometry.shape[1] - width + 1)
        if not tops or not lefts:
            raise ValueError(f"a {word} block does not fit on the board")
        build.budget.charge_expansion(len(tops) * len(lefts) * height * width)
        blocks = (
            block(top, left, shape) for top in tops for left in lefts if Cell(top, left) in geometry.index
        )
        yield from (group for group in blocks if all(map(geometry.index.__contains__, group)))
