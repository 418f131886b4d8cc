"""Lowers an entry once for all the groups of one length, if its kind is the same anywhere.

A stencil is the checks that the entry's own kind makes on the board's first cells. So they read the slots
from 0, and judge any group whose codes are gathered in its order.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any

from ..checks import Automaton, Check, Predicate
from ..grid.geometry import Group
from ..lowering.budget import Budget
from ..lowering.builder import Builder, WaitsForClues
from ..lowering.context import Context
from ..lowering.kept import Kept
from ..lowering.kind import find_boxes
from ..rulefile.document import Location, from_python
from ..rulefile.entries import Entry, WrittenEntry
from ..rulefile.rulebook import Rulebook
from ..rulefile.spec import Part
from ..rulefile.spreading import ClueUse, Instance

Stencil = tuple[Check, ...]
Marks = tuple[tuple[str, str], ...]


class Stencils:
    """The stencils of the entries that may be added to one rulebook.

    Each method returns None if the entry has a mistake or a doubt, or cannot have a stencil.
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._kept = Kept()

    @cached_property
    def slot_of_name(self) -> dict[str, int]:
        """The slot of each cell, by a name such as `r1c2`."""
        return {str(cell): slot for slot, cell in enumerate(self.rulebook.model.geometry.cells)}

    def new_context(self, budget: Budget) -> Context:
        """Return the context of the rulebook, with no clue given."""
        model = self.rulebook.model
        clue_names = self.rulebook.clues.names
        functions = self.rulebook.spec.functions
        context = Context(model.geometry, model.alphabet, model.layers, clue_names, functions)
        context.groups = {name: dict(groups) for name, groups in model.groups.items()}
        context.budget = budget
        return context

    def of_waiting(self, use: ClueUse, marks: Marks, length: int, budget: Budget) -> Stencil | None:
        """Return the stencil of an entry that waits for clues, on a group that has those marks."""

        def entry_on(cells: Group, context: Context) -> Entry | None:
            return (
                use.entry(Instance(cells, marks, start=None), context) if use.is_the_same_anywhere else None
            )

        return self._stencil((id(use), marks, length), length, entry_on, budget)

    def of_listed(
        self, section: str, keyword: str, others: Mapping[str, Any] | None, length: int, budget: Budget
    ) -> Stencil | None:
        """Return the stencil of an entry that lists its cells. With no `others`, they are its argument."""

        def entry_on(cells: Group, context: Context) -> Entry | None:
            document = from_python({keyword: others or {}}, "")
            part = Part(Location(document), document.data)
            written = WrittenEntry.of(section, part, self._definitions, context)
            use = ClueUse.of(written, context)
            takes_them = others is not None or written.kind_class.argument == "cells"
            if use.clues or use.over or not use.is_the_same_anywhere or not takes_them:
                return None
            return written.changed([], {"cells": cells}, placed_by="cells").read(context)

        key = section, keyword, None if others is None else tuple(others.items()), length
        return self._stencil(key, length, entry_on, budget)

    @property
    def _definitions(self) -> dict[str, Any]:
        return dict(self.rulebook.definitions)

    def _stencil(
        self, key: Hashable, length: int, entry_on: Callable[[Group, Context], Entry | None], budget: Budget
    ) -> Stencil | None:
        stencil: Stencil | None = self._kept.get(key)
        if stencil is not None:
            return stencil
        context = self.new_context(budget)
        try:
            entry = entry_on(context.geometry.cells[:length], context)
            if entry is None:
                return None
            build = Builder(context, [entry.kind], find_boxes)
            entry.compile(build)
            stencil = build.finish().checks
        except (ValueError, WaitsForClues):
            return None
        if entry.doubts or any(isinstance(check, Predicate) for check in stencil):
            return None
        with self._kept.lock:
            self._kept.put(key, stencil, [check.diagram for check in stencil if isinstance(check, Automaton)])
        return stencil
