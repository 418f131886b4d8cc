"""Boards of a batch that are held to rules of their own, by columns of clues or by what they carry."""

from typing import Protocol

from ..boards.notation import Notation
from ..engine.packed import Packed
from ..engine.python import PythonEngine


class OwnRules(Protocol):
    """The rules of each board of a batch."""

    @property
    def are_shared(self) -> bool:
        """Whether a board in a usual form is held to just the rules of the batch."""

    def amend(self, start: int, statuses: memoryview, answers: Packed) -> None:
        """Amend the verdicts on the boards from an index on. Make MALFORMED those that Python must judge."""

    def of(self, index: int, answer: object, puzzle: object) -> tuple[Notation, PythonEngine]:
        """Return how one board is read and judged. Raise BoardError if its clues are faulty."""
