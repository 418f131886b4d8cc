"""The base classes of kinds: what all share, and what units and constraints each add."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import BaseModel, ConfigDict

from ..errors import listed
from ..grid.geometry import Group
from ..grid.places import Phrase
from ..report import Rule
from .builder import BoxesByGrid, Builder
from .fields import Cells, Text
from .looks import Look
from .vocabulary import Vocabulary, capitalised

if TYPE_CHECKING:
    from ..where.translate import Arguments

# Each kind that has been defined so far, by its keyword.
REGISTERED: dict[str, type["Kind"]] = {}

# What a message calls a group, and its cells.
NamedGroup = tuple[Phrase, Group]

_SHAPES_ALONG_A_LINE = ("line", "arrow", "outside")


class Keys(BaseModel):
    """A mapping in a rule file."""

    # Building a validator takes a millisecond, so only the kinds that a file uses get one.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Kind(Keys):
    """The base of all kinds. A subclass is a kind, its fields are its keys, and an instance is one entry.

    A subclass that is declared with `keyword="..."` is registered, and its docstring is its manual.
    """

    keyword: ClassVar[str]
    section: ClassVar[str]  # the part of a rule file that it belongs under
    argument: ClassVar[str | None] = None  # the key that `kind: ARGUMENT` fills
    aliases: ClassVar[tuple[str, ...]] = ()  # what setters call it; these are suggested, never accepted
    look: ClassVar[Look | None] = None  # without one, it is marked plainly and named in the legend
    # Whether its checks depend only on its keys and on how many `cells` it has, and no other entry reads it.
    is_the_same_anywhere: ClassVar[bool] = False
    # The keys that may name a clue, and without which a group that has no number still makes a rule.
    dispensable_keys: ClassVar[tuple[str, ...]] = ()
    names_its_layer: ClassVar[bool] = False  # in its own words for a player
    runs_diagonally: ClassVar[bool] = False  # from the margin, if it is drawn there

    name: Text | None = None
    layer: Text | None = None
    description: Text | None = None

    def __init_subclass__(cls, keyword: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if keyword:
            cls.keyword = keyword
            REGISTERED[keyword] = cls

    def compile(self, build: Builder) -> None:
        """Add this entry's rules and their checks. Raise ValueError if it cannot be meant."""
        raise NotImplementedError

    def compile_as(self, kind: str, arguments: "Arguments", build: Builder, owns_except: bool) -> None:
        """Compile an entry. Only a custom rule has a use for more than the builder."""
        self.compile(build)

    @classmethod
    def keys_of_cells(cls, cells: Group) -> dict[str, Group]:
        """Return the keys with which a generated entry lies on some cells, in the order of its drawing."""
        return {"cells": cells}

    @classmethod
    def usual_numbers(cls, symbols: Sequence[str]) -> list[int | tuple[int | str, ...]]:
        """Return what setters give as its key, for cells with those symbols. If nothing, any will do."""
        return []

    def is_everywhere(self) -> bool:
        """Return whether this is a constraint that lists no cells. One that lists them all is not."""
        return False

    @classmethod
    def summary(cls) -> str:
        """Return the kind's manual on one line, without its example."""
        manual = inspect.cleandoc(cls.__doc__ or "")
        prose, _, _ = manual.partition("\nrule:")
        return " ".join(prose.split())

    def general(self, vocab: Vocabulary) -> str:
        """Return the sentence that tells a player this rule once. It may follow the name of its look."""
        raise NotImplementedError

    def statements(self, vocab: Vocabulary, rules: Sequence[Rule]) -> list[str]:
        """Return the sentences that give what only a picture would show of the rules that this entry made."""
        raise NotImplementedError

    def needs_values(self, vocab: Vocabulary) -> bool:
        """Return whether a player must know which number each symbol stands for."""
        raise NotImplementedError

    def entry_look(self) -> Look | None:
        """Return how this entry is drawn, which for most kinds is the same for every entry."""
        return self.look

    def is_shown_by_its_look(self) -> bool:
        """Return whether its look and its general sentence together say all that this entry asks."""
        return True

    def is_a_line(self) -> bool:
        """Return whether this entry's `cells` run along a line, going by how it is drawn."""
        look = self.entry_look()
        if look is None:
            return False
        return any(mark.shape in _SHAPES_ALONG_A_LINE for mark in look.marks)

    def label(self, spell: Callable[[str], str]) -> str:
        """Return the text of this entry's marks. `spell` gives a symbol as the boards write it."""
        return ""

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        """Return the parts of a rule's cells, for marks that tell them apart."""
        return [rule.cells]


class UnitKind(Kind):
    """The base of the kinds under `units`. An entry makes one rule of no repeats for each of its groups."""

    section = "units"
    lists_rules: ClassVar[bool] = False  # whether `show` prints each of its rules
    noun: ClassVar[str]  # what a player calls one of its groups, with its article
    # A kind with a rank can supply the boxes. If a file has several, the one with the lowest rank does.
    box_rank: ClassVar[int | None] = None

    def groups(self, build: Builder) -> Iterable[NamedGroup]:
        """Return the name and the cells of each group. One with no cells makes no rule."""
        raise NotImplementedError

    def boxes(self, build: Builder) -> BoxesByGrid:
        """Return the boxes of each grid. Only a kind with a `box_rank` is asked."""
        raise NotImplementedError

    def compile(self, build: Builder) -> None:
        groups = [(name, cells) for name, cells in self.groups(build) if cells]
        for group_name, cells in groups:
            name = self._rule_name(group_name, is_alone=len(groups) == 1 and not build.spread)
            build.unit(self.keyword, name, cells, is_named_by_user=bool(self.name))

    def _rule_name(self, group_name: Phrase, *, is_alone: bool) -> Phrase:
        """Return the name of one group's rule: `row 1`, or if the entry is named, `shift (row 1)`."""
        if not self.name:
            return group_name
        if is_alone:
            return (self.name,)
        return (f"{self.name} (", *group_name, ")")

    def general(self, vocab: Vocabulary) -> str:
        return f"No {vocab.symbol} repeats in {self.noun}."

    def statements(self, vocab: Vocabulary, rules: Sequence[Rule]) -> list[str]:
        return [f"{capitalised(rule.name)} is {vocab.cells(rule.cells)}." for rule in rules]

    def needs_values(self, vocab: Vocabulary) -> bool:
        return False

    def outline(self, rules: Sequence[Rule]) -> str:
        """Return what `show` says of this entry, given the rules that it made."""
        if not rules:  # an earlier entry made the same units
            return "listed before"
        sizes = sorted({len(rule.cells) for rule in rules})
        return f"no repeats in {listed(sizes, 'or')} cells"


def find_boxes(build: Builder) -> BoxesByGrid:
    """Return the boxes of each grid, from the first entry of the lowest `box_rank`, or else from a clue."""
    first_of_rank: dict[int, UnitKind] = {}
    for entry in build.entries:
        if isinstance(entry, UnitKind) and entry.box_rank is not None:
            first_of_rank.setdefault(entry.box_rank, entry)
    if not first_of_rank:
        return [build.mapped_boxes] if build.mapped_boxes and len(build.geometry.grids) == 1 else ()
    lowest_rank = min(first_of_rank)
    return first_of_rank[lowest_rank].boxes(build)


class Constraint(Kind):
    """The base of the built-in kinds under `constraints`. An entry makes one rule."""

    section = "constraints"
    does_arithmetic: ClassVar[bool] = True  # or else it only tells symbols apart

    def listed_cells(self) -> Group | None:
        """Return the cells that the rule is about, or None if it lists none and so holds everywhere."""
        return None

    def is_everywhere(self) -> bool:
        return self.listed_cells() is None

    def lower(self, build: Builder) -> None:
        """Add the rule's checks. Raise ValueError if the entry cannot be meant."""
        raise NotImplementedError

    def stated(self, vocab: Vocabulary) -> str:
        """Return the sentence that says what this entry asks, with its own cells and numbers."""
        raise NotImplementedError

    def statements(self, vocab: Vocabulary, rules: Sequence[Rule]) -> list[str]:
        return [] if self.is_everywhere() else [self.stated(vocab)]

    def needs_values(self, vocab: Vocabulary) -> bool:
        return self.does_arithmetic

    def rule_params(self) -> dict[str, Any]:
        """Return the rule's `params`: each key that has a value, but for its cells and its prose."""
        fields = type(self).model_fields
        params = {}
        for field_name, value in self:
            if field_name in ("name", "description", "cells") or value is None or value == ():
                continue
            key = fields[field_name].alias or field_name
            params[key] = value
        return params

    def compile(self, build: Builder) -> None:
        build.begin_rule(self.keyword, self.name, self.listed_cells(), self.rule_params())
        self.lower(build)


class OnCells(Constraint):
    """The base of the constraints that list their `cells`."""

    argument = "cells"

    cells: Cells

    def listed_cells(self) -> Group | None:
        return self.cells
