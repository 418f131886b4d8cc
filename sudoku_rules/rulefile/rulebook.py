"""A compiled rule file."""

from dataclasses import dataclass

from ..boards.notation import Notation
from ..boards.reading import Reading
from ..engine.model import Model
from ..errors import Mistake
from .entries import Entry
from .merge import Spec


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

    @property
    def setters_solution(self) -> bytes | None:
        """The solution that came with a puzzle from another program."""
        return self.solution if self.spec.is_imported("solution") else None
