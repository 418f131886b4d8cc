"""Rules that users define: a `where` condition on each of some groups of cells."""

import keyword as python_keywords
from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from ..engine.origins import Explanation, Reason, Seen
from ..errors import counted, did_you_mean, quote
from ..grid.geometry import Group, spell_cells
from ..lowering.builder import Builder
from ..lowering.conditions import lower_where
from ..lowering.fields import WORD, Cells, Groups, Positive, Text, read_whole
from ..lowering.kind import Kind
from ..lowering.looks import Look
from ..lowering.over import Over, groups_of, is_built_in
from ..lowering.styles import Style
from ..lowering.vocabulary import Vocabulary, as_sentence, filled_in, placeholders_in
from ..lowering.words import describe, read_text, read_words
from ..report import Rule
from ..where.bare_constants import bare_constant
from ..where.syntax import GROUP_NAMES, RAYS, WALK_NAMES, WhereError, parse
from ..where.translate import Arguments
from ..where.walk import WalkText

_ANY_ENDING = "1"  # the `where` of a walk that has none
_MOST_SETTINGS_SHOWN = 200  # characters of a rule's arguments in a message; a list of them can be long

# What `state` or `step` says: each name, with the text of its expression.
_Assignments = tuple[tuple[str, str], ...]


def read_params(written: object) -> tuple[str, ...]:
    """Return the names of a definition's parameters."""
    names = read_words(written, "a list of names")
    for name in names:
        _require_identifier(name)
    if len(set(names)) < len(names):
        raise ValueError("a parameter is listed twice")
    return tuple(names)


def read_argument(written: object) -> int | tuple[int, ...]:
    """Return the number, or the list of numbers, that an entry gives for a parameter."""
    words = read_words(written, "a number or a list of numbers")
    numbers = tuple(read_whole(word) for word in words)
    if isinstance(written, list) or len(numbers) > 1:
        return numbers
    return read_whole(written)  # the whole text again, so that `3,` and nothing at all are refused


def _require_identifier(name: str) -> None:
    """Refuse a name that an expression could not refer to."""
    if not name.isidentifier() or python_keywords.iskeyword(name):
        raise ValueError(f"{quote(name)} cannot name a parameter or a number; use letters, digits and _")


def _read_assignments(written: object) -> _Assignments:
    if not isinstance(written, dict):
        raise ValueError(f"expected names, each with its value, found {describe(written)}")
    assignments = []
    for name, expression in written.items():
        _require_identifier(name)
        assignments.append((name, read_text(expression)))
    return tuple(assignments)


Expressions = Annotated[
    Any, PlainValidator(_read_assignments), WithJsonSchema({"type": "object", "additionalProperties": WORD})
]


class Custom(Style, Kind, keyword="custom"):
    """A `where` condition on `cells`, or on every group that `over` names.

    rule:   custom:
              cells: r1c1:r1c3
              where: a * b == c
    passes: 2 3 6
    fails:  2 3 5
    """

    is_the_same_anywhere = True
    section = "constraints"
    argument = "cells"

    where: Text
    cells: Cells | None = None
    over: Over = ()
    excepted: Groups = Field((), alias="except")
    window: Positive | None = None
    state: Expressions = ()
    each: Text | None = None
    step: Expressions = ()

    @model_validator(mode="before")
    @classmethod
    def _with_any_ending(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Let a walk do without `where`."""
        is_a_walk = any(keys.get(key) for key in ("each", "step"))
        return {"where": _ANY_ENDING, **keys} if is_a_walk else keys

    @property
    def walk(self) -> WalkText | None:
        """The entry's expressions if it walks a line, or None if its `where` is on a whole group."""
        if self.state or self.each or self.step:
            return WalkText(self.state, self.each, self.step, self.where)
        return None

    def admit(self, layers: Collection[str], params: Collection[str], clues: Collection[str]) -> str | None:
        """Raise WhereError for what is outside the language. Return a doubt if what is inside looks amiss."""
        walk = self.walk
        if walk is None:
            return bare_constant(parse(self.where, (*GROUP_NAMES, RAYS, *layers, *params, *clues)))

        self._require_sound_names(taken=(*WALK_NAMES, *layers, *params))
        # Under `at`, a clue is a number that every expression may read.
        for tree in walk.trees(layers, (*params, *clues), grids=()).values():
            if doubt := bare_constant(tree):
                return doubt
        return None

    def _require_sound_names(self, taken: Collection[str]) -> None:
        """Refuse a name in `state` that is taken, and a name in `step` that is not in `state`."""
        state = dict(self.state)
        for name in state:
            if name in taken:
                raise WhereError(f"the name {quote(name)} is already taken", keys=("state",))
        undeclared = [name for name, _ in self.step if name not in state]
        if undeclared:
            name = undeclared[0]
            raise WhereError(f"{quote(name)} is not in `state`{did_you_mean(name, state)}", keys=("step",))

    def is_everywhere(self) -> bool:
        return self.cells is None

    def is_a_line(self) -> bool:
        return self.window is not None or super().is_a_line()

    def formula(self) -> str:
        """Return the condition on one line."""
        if self.walk is None:
            return _on_one_line(self.where)
        clauses = []
        if self.state:
            clauses.append(f"state {_spell_assignments(self.state)}")
        if self.each:
            clauses.append(f"each {self.each}")
        if self.step:
            clauses.append(f"step {_spell_assignments(self.step)}")
        if self.where != _ANY_ENDING:
            clauses.append(f"where {self.where}")
        return _on_one_line("; ".join(clauses))

    def general(self, vocab: Vocabulary) -> str:
        """Return the condition itself, which is all that there is to tell if no one has described it."""
        groups = vocab.scope(self.over)
        if self.window is not None:
            groups = f"each {self.window} neighbours along {groups or 'it'}"
        return f"In {groups}: {self.formula()}" if groups else self.formula()

    def statements(self, vocab: Vocabulary, rules: Sequence[Rule]) -> list[str]:
        return []  # its entry has its arguments, and words it with those

    def needs_values(self, vocab: Vocabulary) -> bool:
        # Symbols that are words are seldom added up, and a description can say so if they are.
        return not self.description or all(len(symbol) == 1 for symbol in vocab.spelling)

    def entry_look(self) -> Look | None:
        # What is drawn on other cells than the rule's says nothing of how those lie.
        return None if self.draw_on else self.applied_to(None)

    def drawn_groups(self, rule: Rule) -> Sequence[Group]:
        """Return the first cell and the others, which `draw: arrow` takes as its circle and its shaft."""
        return rule.cells[:1], rule.cells[1:]

    def compile_as(self, kind: str, arguments: Arguments, build: Builder, owns_except: bool) -> None:
        """Add this entry's rule and its checks. `kind` is `custom`, or the definition that the entry uses.

        `owns_except` says that the entry has its own `except`, all of which must then be among its groups.
        One from a definition need not fit every use.
        """
        groups = self._groups(build, kind, owns_except=owns_except)
        build.begin_rule(kind, self.name, self.cells, self._rule_params(arguments))
        self.lower_condition(build, arguments, groups)

    def lower_condition(self, build: Builder, arguments: Arguments, groups: Sequence[Group]) -> None:
        """Add to the latest rule the checks that the condition holds on each of the groups."""
        over = build.spread.over if build.spread else self.over
        are_sights = over == ("sight",) and is_built_in(build, "sight") and self.window is None
        reason = self._reason(arguments)
        lower_where(build, self.walk or self.where, arguments, groups, reason, are_sights=are_sights)

    def _rule_params(self, arguments: Arguments) -> dict[str, Any]:
        """Return the rule's `params`: those of these keys that the entry has, and then its arguments."""
        keys = {
            "where": self.where,
            "over": self.over,
            "except": self.excepted,
            "window": self.window,
            "layer": self.layer,
        }
        given_keys = {key: value for key, value in keys.items() if value}
        return {**given_keys, **arguments}

    def _reason(self, arguments: Arguments) -> Reason:
        """Return a reason such as `tide at r1c1 does not hold for 1 at r1c1 and …: The digits rise.`

        With no description, it is such as `custom at r1c1: a + b == n (n = 5) does not hold for 1 at r1c1`.
        """

        def reason(seen: Seen) -> Explanation:
            verb = "does not hold for" if seen.is_full else "cannot hold with"
            failure = f"{verb} {seen.contents}"
            details = {"where": self.where, "values": seen.values}
            if not self.description:
                return f"{self._subject(seen.name, arguments)} {failure}", details
            told = placeholders_in(self.description)
            untold = {name: value for name, value in arguments.items() if name not in told}
            description = as_sentence(filled_in(self.description, arguments))
            return f"{with_settings(seen.name, untold)} {failure}: {description}", details

        return reason

    def _subject(self, name: str, arguments: Arguments) -> str:
        """Return the start of the message about a rule that has no description."""
        # The `where` of a walk means little without the rest of it, so it is not quoted.
        condition = "the rule" if self.walk else _on_one_line(self.where)
        return f"{name}: {with_settings(condition, arguments)}"

    def _groups(self, build: Builder, kind: str, *, owns_except: bool) -> list[Group]:
        """Return the groups that the condition is on. `except` can leave out a whole group, or one window."""
        whole_groups = list(groups_of(build, kind, self.cells, self.over))
        groups = self._less_excepted(whole_groups)
        windows = []
        if self.window is not None:
            windows = _windows(build, groups, self.window)
            groups = self._less_excepted(windows)
        if owns_except and self.excepted:
            self._require_excepted_among(whole_groups + windows)
        return groups

    def _less_excepted(self, groups: list[Group]) -> list[Group]:
        """Return the groups that `except` does not list, in any order of their cells."""
        if not self.excepted:
            return groups
        left_out = {frozenset(group) for group in self.excepted}
        return [group for group in groups if frozenset(group) not in left_out]

    def _require_excepted_among(self, groups: Sequence[Group]) -> None:
        """Refuse an `except` that lists anything but some of these groups."""
        unmatched = {frozenset(group): group for group in self.excepted}
        for group in groups:
            unmatched.pop(frozenset(group), None)
        if unmatched:
            stray = spell_cells(next(iter(unmatched.values())))
            raise ValueError(f"`except` lists {quote(stray)}, which is not one of this rule's groups")


def _windows(build: Builder, groups: Sequence[Group], size: int) -> list[Group]:
    """Return every stretch of that many cells in each of the groups. A shorter group has none."""
    long_enough = [group for group in groups if len(group) >= size]
    if groups and not long_enough:
        longest = max(len(group) for group in groups)
        raise ValueError(f"a window of {size} does not fit in {counted(longest, 'cell')}")
    window_count = sum(len(group) - size + 1 for group in long_enough)
    build.budget.charge_expansion(window_count * size)

    windows = []
    for group in long_enough:
        windows += [group[start : start + size] for start in range(len(group) - size + 1)]
    return windows


def with_settings(subject: str, arguments: Arguments) -> str:
    """Return the words for a rule, followed by any arguments: `a + b == n (n = 5)`."""
    if not arguments:
        return subject
    settings = _spell_assignments(arguments.items())
    return f"{subject} ({settings[:_MOST_SETTINGS_SHOWN]})"


def _spell_assignments(assignments: Iterable[tuple[str, object]]) -> str:
    """Return words such as `total = 0, n = 5`."""
    return ", ".join(f"{name} = {value}" for name, value in assignments)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
