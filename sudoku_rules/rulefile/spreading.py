"""Turns an entry with `at` or `over` into one for each group, so that no kind needs to know of clues."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import RulesetError, did_you_mean, listed, quote
from ..grid.geometry import Cell, Group
from ..grid.symbols import whole_number
from ..lowering.builder import Builder, Spread
from ..lowering.clues import SIDES, Clues, Place
from ..lowering.context import Context
from ..lowering.over import NEIGHBOURHOODS, is_built_in, read_over
from ..lowering.placing import Placed, placed_at, placed_over
from ..lowering.styles import Style
from ..lowering.words import read_text
from .entries import CONDITION_KEYS, Entry, WrittenEntry
from .validation import Abandon, keys_of

# The values of these keys are words of their own, and never stand for a clue's number.
KEYS_OF_WORDS = ("name", "layer", "at", "over", *keys_of(Style), *CONDITION_KEYS)
_NAMES_OF_PLACES = {"row", "col", "rays"}
_NAME_OUTSIDE_QUOTES = re.compile(r"""'[^']*'|"[^"]*"|\b([^\W\d]\w*)\b(?!\s*\()""")


class Instance(NamedTuple):
    """One of the entries that an entry with `at` or `over` stands for."""

    cells: Group
    # The mark that takes the place of each clue's name. It is empty for a group with no number.
    marks: tuple[tuple[str, str], ...]
    start: Cell | None


@dataclass(frozen=True)
class ClueUse:
    """What one entry makes of clues, and of `at` and `over`."""

    written: WrittenEntry
    at: str | None
    over: tuple[str, ...]
    clue_of_key: dict[str, str]  # the keys whose value is a clue's name
    in_condition: tuple[str, ...]  # the clues that its condition reads
    clues: tuple[str, ...]  # all that it names

    @classmethod
    def of(cls, written: WrittenEntry, context: Context) -> "ClueUse":
        """Return what an entry makes of clues. Raise RulesetError if that cannot be meant."""
        names = context.clues.names
        keys_of_numbers = set(keys_of(written.kind_class)).difference(KEYS_OF_WORDS).union(written.params)
        clue_of_key = {
            key: value
            for key, value in written.values().items()
            if value in names and key in keys_of_numbers and written.takes_cells
        }
        if name := clue_of_key.get("cells"):
            raise written.error_in("cells", f"for the clue, write `over: {name}` or `at: {name}`")
        at = _read_at(written, context.clues) or next(iter(clue_of_key.values()), None)
        over = _read_over(written, context)
        in_condition = _names_in_condition(written, names)
        mentioned = {at, *over, *clue_of_key.values(), *in_condition}
        use = cls(written, at, over, clue_of_key, in_condition, tuple(n for n in names if n in mentioned))
        if use.is_spread and "cells" in written.values():
            other = "`over`" if over else f"the clue `{at}`"
            raise written.location.error(
                f"{written.keyword} needs `cells` or {other}, but not both", is_key=True
            )
        return use

    @property
    def is_spread(self) -> bool:
        """Whether it stands for several entries. A kind with an `over` of its own makes one rule of that."""
        has_own_over = "over" in self.written.kind_class.model_fields
        return self.at is not None or (bool(self.over) and not has_own_over)

    @property
    def is_a_map_of_units(self) -> bool:
        """Whether it makes a unit of each group of one clue, as a jigsaw does."""
        return self.written.kind_class.section == "units" and self.at is None and self.over == self.clues

    @property
    def grids(self) -> tuple[str, ...]:
        """The clues that its condition reads cell by cell, and not as one number."""
        return tuple(name for name in self.in_condition if name not in self.numbered_clues)

    def instances(self, build: Builder) -> list[Instance]:
        """Return the entries that it stands for, each once. Raise ValueError if a clue does not suit it."""
        keyword = self.written.keyword
        if self.at is None:
            groups = [placed.cells for placed in placed_over(build, keyword, self.over)]
            if self.is_a_map_of_units and all(len(cells) == 1 for cells in groups):
                raise ValueError(f"`{self.clues[0]}` puts no two cells in one group")
            return [Instance(cells, (), None) for cells in groups]
        self._require_same_places(build.clues, self.at)
        look = self.written.kind_class.look
        stands_outside = look is not None and any(mark.shape == "outside" for mark in look.marks)
        if stands_outside and not self.over and not build.clues.given[self.at].is_margin:
            raise ValueError(f"`{self.at}` must be a margin, with any of {listed(SIDES)}")
        starts_from_clue = any(word in NEIGHBOURHOODS and is_built_in(build, word) for word in self.over)
        instances = []
        for placed in placed_at(build, keyword, self.at, self.over):
            if placed.place is not None or self.stands_without_number:
                instances.append(self._instance(build.clues, placed, starts_from_clue))
        return list(dict.fromkeys(instances))

    @cached_property
    def is_the_same_anywhere(self) -> bool:
        """Whether its checks on a group depend only on how many cells that has, and on its numbers."""
        values = self.written.values()
        reads_places = not _NAMES_OF_PLACES.isdisjoint(_names_in(self.written))
        reads_grids = bool(self.grids)
        is_placed = reads_places or reads_grids or "except" in values
        return self.written.kind_class.is_the_same_anywhere and not is_placed

    @cached_property
    def stands_without_number(self) -> bool:
        """Whether a group that has no number is still held to something, as a cage is to no repeats."""
        dispensable_keys = self.written.kind_class.dispensable_keys
        return bool(self.clue_of_key) and all(key in dispensable_keys for key in self.clue_of_key)

    @cached_property
    def numbered_clues(self) -> list[str]:
        """The clues whose marks go into each entry."""
        return [] if self.at is None else list(dict.fromkeys([self.at, *self.clue_of_key.values()]))

    def _instance(self, clues: Clues, placed: Placed, starts_from_clue: bool) -> Instance:
        place = placed.place
        if place is None:
            return Instance(placed.cells, (), None)
        marks = tuple([(name, clues.given[name].marks[place]) for name in self.numbered_clues])
        start = place if starts_from_clue and isinstance(place, Cell) else None
        return Instance(placed.cells, marks, start)

    def _require_same_places(self, clues: Clues, at: str) -> None:
        """Refuse clues that go into one entry, unless each has a mark wherever the others have."""
        places: set[Place] = set(clues.given[at].marks)
        for name in self.numbered_clues[1:]:
            if strays := places.symmetric_difference(clues.given[name].marks):
                raise ValueError(f"only one of `{at}` and `{name}` has a number at {min(strays, key=str)}")

    def entry(self, instance: Instance, context: Context) -> Entry:
        """Return one of the entries that it stands for."""
        marks = dict(instance.marks)
        changes: dict[str, Any] = {"cells": instance.cells}
        changes |= {key: marks[name] for key, name in self.clue_of_key.items() if marks}
        left_out = ["at", "over", *self.clue_of_key]
        written = self.written.changed(left_out, changes, placed_by="over" if self.over else "at")
        subject = f"`{self.at or self.over[0]}` at {instance.start or instance.cells[0]}"
        try:
            entry = written.read(context)
        except RulesetError as error:
            if isinstance(error, Abandon):
                raise
            raise ValueError(f"{subject}: {error.mistakes[0].message}") from None
        for name in self.in_condition:
            if name in marks:
                argument = _as_argument(marks[name])
                if isinstance(argument, str) and not self._may_compare(argument, context):
                    raise ValueError(f"{subject}: expected a number, found {quote(argument)}")
                entry.arguments = {**entry.arguments, name: argument}
        entry.spread = Spread(
            self.over,
            self.clues,
            instance.start,
            self.at,
            keys=tuple(self.clue_of_key),
            has_a_number=bool(marks),
            grids=self.grids,
        )
        entry.describes_its_groups = self.written.describes_its_groups
        return entry

    def _may_compare(self, label: str, context: Context) -> bool:
        """Return whether a label could equal anything in the condition. If not, it is a mistyped number."""
        is_a_symbol = any(label in alphabet.symbols for alphabet in context.alphabets.values())
        has_quoted_words = any("'" in text or '"' in text for text in _expressions(self.written.values()))
        return is_a_symbol or has_quoted_words or len(self.in_condition) > 1

    def check_keys(self, context: Context) -> None:
        """Raise RulesetError for those mistakes of the entry that show while its clues are missing."""
        if self.is_spread:
            self.written.changed(["at", "over"], {}, placed_by="at").check(
                context, ["cells", *self.clue_of_key]
            )
        else:
            self.written.read(context)


def _read_at(written: WrittenEntry, clues: Clues) -> str | None:
    if not written.has_own_key("at"):
        return None
    try:
        name = read_text(written.values()["at"])
    except ValueError as error:
        raise written.error_in("at", str(error)) from None
    if name not in clues.names:
        advice = did_you_mean(name, clues.names) or "; declare it under `clues`"
        raise written.error_in("at", f"there is no clue {quote(name)}{advice}")
    return name


def _read_over(written: WrittenEntry, context: Context) -> tuple[str, ...]:
    if not written.has_own_key("over"):
        return ()
    try:
        return read_over(written.values()["over"], context)
    except ValueError as error:
        raise written.error_in("over", str(error)) from None


def _names_in_condition(written: WrittenEntry, clue_names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the clues that an entry's expressions name, unless a parameter or a number of the state does."""
    if not clue_names:
        return ()
    values = written.values()
    state = values.get("state")
    shadowed = [*written.params, *(state if isinstance(state, dict) else ())]
    names = _names_in(written)
    return tuple(name for name in clue_names if name in names and name not in shadowed)


def _names_in(written: WrittenEntry) -> set[str]:
    """Return the names that an entry's expressions have, or that its function takes and it does not give."""
    texts = _expressions(written.values())
    return {name for text in texts for name in _NAME_OUTSIDE_QUOTES.findall(text)}.union(written.placed_names)


def _expressions(values: dict[str, Any]) -> Iterator[str]:
    for key in CONDITION_KEYS:
        written = values.get(key, "")
        texts = written.values() if isinstance(written, dict) else [written]
        # Python's parser reads a name in its plain form, whatever the width of its letters.
        yield from (unicodedata.normalize("NFKC", text) for text in texts if isinstance(text, str))


def _as_argument(mark: str) -> int | tuple[int, ...] | str:
    """Return a mark as a condition gets it: its number, its several numbers, or else the label."""
    numbers = [number for number in map(whole_number, mark.split()) if number is not None]
    if len(numbers) < len(mark.split()):
        return mark
    return numbers[0] if len(numbers) == 1 else tuple(numbers)
