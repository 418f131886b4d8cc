"""Rules that users define: a `where` condition on each of some groups of cells."""

import keyword as python_keywords
import re
from collections.abc import Collection, Sequence
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from ..engine.origins import Explanation, Seen
from ..errors import counted, did_you_mean, quote
from ..grid.geometry import Group, spell_cells
from ..lowering.builder import Builder
from ..lowering.conditions import lower
from ..lowering.fields import (
    WORD,
    Cells,
    Groups,
    Positive,
    Text,
    describe,
    read_choice,
    read_text,
    read_whole,
    read_words,
)
from ..lowering.kind import Kind
from ..lowering.looks import GREY, INK, PALE, PAPER, Look, Mark, marked
from ..lowering.over import Over, groups_of
from ..report import Rule
from ..where.bare_constants import bare_constant
from ..where.syntax import GROUP_NAMES, WALK_NAMES, WhereError, parse
from ..where.translate import Arguments
from ..where.walk import WalkText


def _name(name: str) -> str:
    if not name.isidentifier() or python_keywords.iskeyword(name):
        raise ValueError(f"{quote(name)} cannot name a parameter or a number; use letters, digits and _")
    return name


def read_params(value: object) -> tuple[str, ...]:
    names = list(map(_name, read_words(value, "a list of names")))
    if len(set(names)) < len(names):
        raise ValueError("a parameter is listed twice")
    return tuple(names)


def read_argument(value: object) -> int | tuple[int, ...]:
    numbers = tuple(map(read_whole, read_words(value, "a number or a list of numbers")))
    return numbers if isinstance(value, list) or len(numbers) > 1 else read_whole(value)


def _read_expressions(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise ValueError(f"expected names, each with its value, found {describe(value)}")
    return tuple(zip(map(_name, value), map(read_text, value.values()), strict=True))


def _read_colour(value: object) -> str:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}|[a-zA-Z]{3,20}", colour := read_text(value)):
        raise ValueError(f"expected a colour such as teal or '#e08a8a', in quotes, found {describe(value)}")
    return colour


_DRAWN: dict[str, tuple[Mark, ...]] = {
    "line": (Mark("line", size=0.22),),
    "arrow": (Mark("arrow", size=0.05),),
    "cage": (Mark("cage"),),
    "dot": (Mark("dot", fill=PAPER),),
    "circle": (Mark("circle", size=0.39, fill=PAPER),),
    "square": (Mark("square", size=0.36),),
    "fill": (Mark("fill"),),
    "outside": (Mark("outside"),),
}
_DARK = ("cage", "dot", "outside")  # these carry text
Expressions = Annotated[
    Any, PlainValidator(_read_expressions), WithJsonSchema({"type": "object", "additionalProperties": WORD})
]
Drawn = Annotated[
    Any,
    PlainValidator(lambda word: read_choice(read_text(word), tuple(_DRAWN))),
    WithJsonSchema({"enum": list(_DRAWN)}),
]
Colour = Annotated[Any, PlainValidator(_read_colour), WithJsonSchema({"type": "string"})]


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
    state: Expressions = ()
    each: Text | None = None
    step: Expressions = ()
    draw: Drawn = None
    colour: Colour = None

    @property
    def text(self) -> str | WalkText:
        is_walk = self.state or self.each or self.step
        return WalkText(self.state, self.each, self.step, self.where) if is_walk else self.where

    def admit(self, layers: Collection[str], params: Collection[str]) -> str | None:
        """Refuse what is outside the language. Returns a doubt about what is inside it, but a mistake."""
        if isinstance(self.text, str):
            return bare_constant(parse(self.where, (*GROUP_NAMES, *layers, *params)))
        state = dict(self.state)
        for name in state:
            if name in (*WALK_NAMES, *layers, *params):
                raise WhereError(f"the name {quote(name)} is already taken", keys=("state",))
        for name in dict(self.step).keys() - state.keys():
            raise WhereError(f"{quote(name)} is not in `state`{did_you_mean(name, state)}", keys=("step",))
        trees = self.text.trees(layers, params)
        return next(filter(None, map(bare_constant, trees.values())), None)

    def is_a_line(self) -> bool:
        return bool(self.window) or super().is_a_line()

    def meaning(self, rules: Sequence[Rule]) -> str:
        walk = {"state": self.state, "each": self.each, "step": self.step}
        parts = [
            f"{key} {text if isinstance(text, str) else ', '.join(map(' = '.join, text))}; "
            for key, text in walk.items()
            if text
        ]
        return " ".join(("".join(parts) + "where " * bool(parts) + self.where).split())

    def own_look(self) -> Look | None:
        if not self.draw:
            return None
        colour = self.colour or (
            INK if self.draw in _DARK else GREY if self.draw in ("arrow", "circle") else PALE
        )
        return marked(*(mark._replace(colour=colour) for mark in _DRAWN[self.draw]), legend=colour)

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        return rule.cells[:1], rule.cells[1:]

    def compile_as(self, kind: str, arguments: Arguments, build: Builder, owns_except: bool) -> None:
        """An `except` from a definition need not match each use."""
        groups = self._groups(build, kind, owns_except)
        params: dict[str, Any] = {
            "where": self.where,
            "over": self.over,
            "except": self.excepted,
            "window": self.window,
            "layer": self.layer,
        }
        params = {key: value for key, value in params.items() if value} | dict(arguments)
        build.begin(kind, self.name, self.cells or build.geometry.cells, params)

        settings = ", ".join(f"{name} = {value}" for name, value in arguments.items())
        # The last question of a walk means little without the rest of it.
        text = " ".join(self.where.split()) if isinstance(self.text, str) else "the rule"
        text += f" ({settings:.200})" if settings else ""

        def reason(seen: Seen) -> Explanation:
            verb = "does not hold for" if seen.is_full else "cannot hold with"
            details = {"where": self.where, "values": seen.values}
            return f"{seen.name}: {text} {verb} {seen.contents}", details

        lower(build, self.text, arguments, groups, reason)

    def _groups(self, build: Builder, kind: str, owns_except: bool) -> list[Group]:
        unused = {frozenset(group): group for group in self.excepted}
        left_out = set(unused)

        def kept(candidates: Sequence[Group]) -> list[Group]:
            if not left_out:
                return list(candidates)
            for group in candidates:
                unused.pop(frozenset(group), None)
            return [group for group in candidates if frozenset(group) not in left_out]

        groups = kept(list(groups_of(build, kind, self.cells, self.over)))
        if size := self.window:
            if groups and size > (longest := max(map(len, groups))):
                raise ValueError(f"a window of {size} does not fit in {counted(longest, 'cell')}")
            build.budget.charge_expansion(sum(max(len(group) - size + 1, 0) for group in groups) * size)
            groups = kept([group[at : at + size] for group in groups for at in range(len(group) - size + 1)])
        if unused and owns_except:
            stray = spell_cells(next(iter(unused.values())))
            raise ValueError(f"`except` lists {quote(stray)}, which is not one of this rule's groups")
        return groups
