"""What every format yields."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..boards.board import Board, codes_of, noted
from ..boards.notation import Notation, noted_fault
from ..boards.prompts import find_puzzle
from ..boards.values import try_value
from ..errors import Misfit, listed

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
    reference: object = None  # its answer, when only its puzzle is wanted

    def board(self, notation: Notation) -> Board:
        """The answer as a Board, malformed or not."""
        has_puzzle = self.puzzle is not NO_PUZZLE
        board = _board(notation, self.answer, self.read_answer, "answer" if has_puzzle else "board")
        board.line, board.id = self.line, self.id
        if has_puzzle:
            board.puzzle = _board(notation, self.puzzle, self.read_puzzle, "puzzle")
            board.error = board.puzzle.error or board.error
        if board.puzzle and not board.error:
            codes = codes_of(board)
            if used := [(slot, code) for slot, code in noted(board.puzzle).struck if codes[slot] == code]:
                board.error = f"the answer has {listed(notation.placed(used))}, which its puzzle deletes"
        return board

    def sound_boards(self, notation: Notation) -> Iterator[bytes]:
        """The codes of each of its boards that is not malformed."""
        readings = [(self.answer, self.read_answer), (self.reference, try_value)]
        if self.puzzle is not NO_PUZZLE:
            readings.insert(0, (self.puzzle, self.read_puzzle))
        for value, read in readings:
            if not isinstance(value, Misfit) and isinstance(codes := read(notation, value), bytes):
                yield codes


def _board(notation: Notation, value: object, read: Reader, subject: str) -> Board:
    codes = value if isinstance(value, Misfit) else read(notation, value)
    return (
        Board(notation, noted_fault(codes), f"the {subject} {codes}")
        if isinstance(codes, Misfit)
        else Board(notation, codes)
    )
