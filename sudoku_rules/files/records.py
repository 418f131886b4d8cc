"""What every format yields."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..boards.board import Board, codes_of, reading_of
from ..boards.notation import Notation
from ..boards.prompts import find_puzzle
from ..boards.reading import PencilMarks, Reading, ReadResult
from ..boards.values import read_value
from ..errors import Misfit, listed

Reader = Callable[[Notation, Any], ReadResult]
Id = str | int | None
NO_PUZZLE: Any = Ellipsis  # None is a puzzle that is missing


class Record(NamedTuple):
    """A board as the file has it. It is read only once its ruleset is known."""

    line: int  # its place: the line on which it starts, or the row of an array
    answer: object
    puzzle: object = NO_PUZZLE
    id: Id = None
    rules: object = None  # what the record says its ruleset is
    read_answer: Reader = read_value
    read_puzzle: Reader = find_puzzle
    reference: object = None  # its answer, when only its puzzle is wanted

    def board(self, notation: Notation) -> Board:
        """Return the answer as a Board, malformed or not."""
        has_puzzle = self.puzzle is not NO_PUZZLE
        board = _board(notation, self.answer, self.read_answer, "answer" if has_puzzle else "board")
        board.line = self.line
        board.id = self.id
        if has_puzzle:
            puzzle = board.puzzle = _board(notation, self.puzzle, self.read_puzzle, "puzzle")
            board.error = puzzle.error or board.error or _use_of_deleted_candidates(notation, board, puzzle)
        return board

    def sound_boards(self, notation: Notation) -> Iterator[Reading]:
        """Yield each of its boards that is not malformed."""
        sources = [(self.answer, self.read_answer), (self.reference, read_value)]
        if self.puzzle is not NO_PUZZLE:
            sources.insert(0, (self.puzzle, self.read_puzzle))
        for value, reader in sources:
            read = _read(notation, value, reader)
            if isinstance(read, Reading):
                yield read


def _read(notation: Notation, value: object, reader: Reader) -> ReadResult:
    return value if isinstance(value, Misfit) else reader(notation, value)


def _board(notation: Notation, value: object, reader: Reader, subject: str) -> Board:
    read = _read(notation, value, reader)
    if isinstance(read, Reading):
        return Board(notation, read)
    return Board(notation, read if isinstance(read, PencilMarks) else None, f"the {subject} {read}")


def _use_of_deleted_candidates(notation: Notation, answer: Board, puzzle: Board) -> str | None:
    codes = codes_of(answer)
    used = [(slot, code) for slot, code in reading_of(puzzle).deleted if codes[slot] == code]
    return f"the answer has {listed(notation.placed(used))}, which its puzzle deletes" if used else None
