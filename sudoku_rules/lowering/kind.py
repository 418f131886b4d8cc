"""What all kinds share."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from ..errors import listed
from ..grid.geometry import Group
from ..grid.places import Phrase
from ..report import Rule
from .builder import BoxesByGrid, Builder
from .fields import Cells, Text
from .looks import Look

REGISTERED: dict[str, type["Kind"]] = {}


class Keys(BaseModel):
    """A mapping in a rule file."""

    # Building a validator takes a millisecond, so only the kinds that a file uses get one.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Kind(Keys):
    keyword: ClassVar[str]
    section: ClassVar[str]
    argument: ClassVar[str | None] = None  # the key that `kind: ARGUMENT` fills
    aliases: ClassVar[tuple[str, ...]] = ()  # what setters call it; these are suggested, never accepted
    look: ClassVar[Look | None] = None  # without one, it is marked plainly and named in the legend
    lists_rules: ClassVar[bool] = True  # whether `show` prints each of its rules

    name: Text | None = None
    layer: Text | None = None

    def __init_subclass__(cls, keyword: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if keyword:
            cls.keyword = keyword
            REGISTERED[keyword] = cls

    def compile(self, build: Builder) -> None:
        """Add this entry's rules and their checks. Raise ValueError if it cannot be meant."""
        raise NotImplementedError

    @classmethod
    def summary(cls) -> str:
        """The docstring, less its example."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\nrule:")[0].split())

    def meaning(self, rules: Sequence[Rule]) -> str:
        """What `show` says of an entry that made these rules."""
        return _first_sentence(type(self))

    def caption(self) -> str:
        """What a drawing's legend calls it."""
        return self.keyword.replace("_", " ")

    def own_look(self) -> Look | None:
        return self.look

    def is_a_line(self) -> bool:
        """Whether its `cells` run along a line, going by how it is drawn."""
        look = self.own_look()
        return look is not None and any(mark.shape in ("line", "arrow", "outside") for mark in look.marks)

    def label(self, spell: Callable[[str], str]) -> str:
        """The text of its marks. `spell` gives a symbol as the boards write it."""
        return ""

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        """The parts of a rule's cells, for marks that tell them apart."""
        return [rule.cells]


@cache
def _first_sentence(kind: type[Kind]) -> str:
    """A key is `sum` in the manual, and "the given sum" here, where the rules that follow give it."""

    def plainly(key: re.Match[str]) -> str:
        is_value = key[2] in kind.model_fields and not key[1] and key[2] != "cells"
        return f"{key[1] or ''}{'the given ' * is_value}{key[2]}"

    sentence = re.sub(
        r"([Tt]he |these )?`(\w+)`", plainly, kind.summary().partition(". ")[0].removesuffix(".")
    )
    return f"{sentence[:1].upper()}{sentence[1:]}."


class UnitKind(Kind):
    section = "units"
    lists_rules: ClassVar[bool] = False
    # Among the kinds that can be "the boxes", the lowest rank is.
    box_rank: ClassVar[int | None] = None

    def groups(self, build: Builder) -> Iterable[tuple[Phrase, Group]]:
        """Each group, with its name."""
        raise NotImplementedError

    def boxes(self, build: Builder) -> BoxesByGrid:
        """For each grid, its boxes."""
        raise NotImplementedError

    def compile(self, build: Builder) -> None:
        groups = [(name, cells) for name, cells in self.groups(build) if cells]
        for name, cells in groups:
            if self.name and len(groups) == 1:
                name = (self.name,)
            elif self.name:
                name = (f"{self.name} (", *name, ")")
            build.unit(self.keyword, name, cells, is_named=bool(self.name))

    def meaning(self, rules: Sequence[Rule]) -> str:
        sizes = sorted({len(rule.cells) for rule in rules})
        return f"no repeats in {listed(sizes, 'or')} cells" if rules else "listed before"


def find_boxes(build: Builder) -> BoxesByGrid:
    units = [entry for entry in build.entries if isinstance(entry, UnitKind) and entry.box_rank is not None]
    return min(units, key=lambda unit: unit.box_rank or 0).boxes(build) if units else ()


class Constraint(Kind):
    section = "constraints"

    def covers(self, build: Builder) -> Group:
        """The cells that the rule is about."""
        return build.geometry.cells

    def lower(self, build: Builder) -> None:
        raise NotImplementedError

    def compile(self, build: Builder) -> None:
        fields = type(self).model_fields
        params = {
            fields[key].alias or key: value
            for key, value in self
            if key not in ("name", "cells") and value not in (None, ())
        }
        build.begin(self.keyword, self.name, self.covers(build), params)
        self.lower(build)


class OnCells(Constraint):
    argument = "cells"

    cells: Cells

    def covers(self, build: Builder) -> Group:
        return self.cells
