"""A compiled rule file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..boards.notation import Notation
from ..boards.reading import Reading
from ..engine.model import Model
from ..errors import Mistake
from ..lowering.clues import Clues
from .entries import Entry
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

    @property
    def setters_solution(self) -> bytes | None:
        """The solution that came with a puzzle from another program."""
        return self.solution if self.spec.is_imported("solution") else None
