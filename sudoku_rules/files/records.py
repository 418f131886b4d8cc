"""What every format yields."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..boards.board import Board
from ..boards.extract import find_puzzle
from ..boards.notation import Misfit, Notation, noted_fault
from ..boards.values import try_value

Reader = Callable[[Notation, Any], bytes | Misfit]
Id = str | int | None
NO_PUZZLE: Any = Ellipsis  # None is a puzzle that is missing


class Record(NamedTuple):
    """A board as the file has it. It is read only once its ruleset is known."""

    line: int  # its place: the line on which it starts, or the row of an array
    answer: object
    puzzle: object = NO_PUZZLE
    id: Id = None
    rules: object = None  # what the record says its ruleset is
    read_answer: Reader = try_value
    read_puzzle: Reader = find_puzzle

    def board(self, notation: Notation) -> Board:
        """The answer as a Board, malformed or not."""
        has_puzzle = self.puzzle is not NO_PUZZLE
        board = _board(notation, self.answer, self.read_answer, "answer" if has_puzzle else "board")
        board.line, board.id = self.line, self.id
        if has_puzzle:
            board.puzzle = _board(notation, self.puzzle, self.read_puzzle, "puzzle")
            board.error = board.puzzle.error or board.error
        return board


def _board(notation: Notation, value: object, read: Reader, subject: str) -> Board:
    codes = value if isinstance(value, Misfit) else read(notation, value)
    return (
        Board(notation, noted_fault(codes), f"the {subject} {codes}")
        if isinstance(codes, Misfit)
        else Board(notation, codes)
    )
