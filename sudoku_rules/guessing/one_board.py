"""One board as the evidence for a guess."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from .. import limits
from ..boards.board import Board
from ..boards.notation import Notation
from ..boards.values import plain
from ..errors import Misfit
from ..files.records import Record


@dataclass(frozen=True)
class OneBoard:
    """A board in any form that a Ruleset takes."""

    board: object

    @classmethod
    def of(cls, board: object) -> "OneBoard":
        """Return the evidence of a board. A Board counts as its text, so that it keeps its spelling."""
        return cls(str(board) if isinstance(board, Board) and not board.error else board)

    def first_records(self, notation: Notation) -> Iterable[Record]:
        return [self.first_record(notation)]

    def first_record(self, notation: Notation) -> Record:
        return Record(line=1, answer=self.board)

    def sample_text(self) -> str:
        with suppress(Misfit, ValueError):  # it is too large, or has a number that is
            return _as_text(self.board, depth=0)[: limits.LINE_BYTES]
        return ""


def _as_text(value: object, depth: int) -> str:
    """Return a value with a line for each of its rows."""
    value = plain(value)
    if isinstance(value, dict):
        return " ".join(str(item) for item in value.values() if not isinstance(item, bool))
    if isinstance(value, str) or not isinstance(value, Iterable) or depth > 1:
        return str(value) or "."
    texts = [_as_text(item, depth + 1) for item in value]
    are_rows = depth == 0 and any(len(text) >= len(texts) for text in texts)
    return "\n".join(texts) if are_rows else " ".join(texts)
