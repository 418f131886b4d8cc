"""A compiled rule file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..boards.notation import Notation
from ..boards.reading import Reading
from ..engine.model import Model
from ..errors import Mistake
from ..grid.geometry import Group
from ..lowering.clues import Clues
from .entries import Entry
from .look import BORDERS, DeclaredLook
from .spec import Spec
from .spreading import ClueUse

if TYPE_CHECKING:
    from .definitions import Definition


@dataclass(frozen=True)
class Rulebook:
    """The model of a rule file, with what the file said, which `show`, drawings and exports need too."""

    spec: Spec
    notation: Notation  # as the file spells its boards
    entries: tuple[Entry, ...]
    model: Model
    start: Reading  # the board with only the givens filled in, and with any candidates that they delete
    solution: bytes | None  # the file's own, right or wrong
    doubts: tuple[Mistake, ...]  # the places that may not mean what they seem to
    clues: Clues
    definitions: Mapping[str, "Definition"]
    look: DeclaredLook
    uses: tuple[ClueUse, ...]  # the entries as they are written, each with what it makes of the clues
    # The entries that the model lacks until the missing clues are given. None if other rules wait too.
    waiting: tuple[ClueUse, ...] | None

    @cached_property
    def takes_stencils(self) -> bool:
        """Whether the missing clues can only add checks: they change no cell or symbol, and each is read."""
        if self.waiting is None or self.model.layers:
            return False
        missing = set(self.clues.missing)
        is_each_read = missing <= {name for use in self.waiting for name in use.clues}
        return is_each_read and missing.isdisjoint(self.spec.clues_in_settings())

    @cached_property
    def walls(self) -> tuple[Group, ...]:
        """What a drawing has thick lines round: the boxes, or else the first groups that are rooms."""
        if self.model.boxes:
            return self.model.boxes
        for name, groups_by_label in self.model.groups.items():
            groups = tuple(groups_by_label.values())
            if self.look.clues.get(name, BORDERS) == BORDERS and self.model.geometry.are_rooms(groups):
                return groups
        return ()

    def source_of_cells(self, entry: Entry) -> str | None:
        """Return which of the file's groups or maps gave an entry its cells, if any of them did."""
        if entry.spread is None:
            return None
        cells: Group = entry.kind.cells  # type: ignore[attr-defined]
        return next((name for name in entry.spread.over if (name, cells) in self._named_groups), None)

    @cached_property
    def _named_groups(self) -> set[tuple[str, Group]]:
        return {(name, cells) for name, groups in self.model.groups.items() for cells in groups.values()}

    @property
    def setters_solution(self) -> bytes | None:
        """The solution that came with a puzzle from another program."""
        return self.solution if self.spec.is_imported("solution") else None
