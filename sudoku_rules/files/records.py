"""What every format yields."""

from typing import NamedTuple

from ..boards.board import Board
from ..boards.notation import Misfit, Notation


class Record(NamedTuple):
    line: int  # its place: the line on which it starts, or the row of an array
    answer: bytes | Misfit
    puzzle: bytes | Misfit | None = None
    id: str | None = None

    def board(self, notation: Notation) -> Board:
        """The answer as a Board, malformed or not."""
        board = _board(notation, self.answer, "board" if self.puzzle is None else "answer")
        board.line = self.line
        if self.puzzle is not None:
            board.puzzle = _board(notation, self.puzzle, "puzzle")
            board.error = board.puzzle.error or board.error
        return board


def _board(notation: Notation, read: bytes | Misfit, subject: str) -> Board:
    return (
        Board(notation, b"", f"the {subject} {read}") if isinstance(read, Misfit) else Board(notation, read)
    )
