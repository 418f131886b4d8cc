"""The record, which is what every format yields."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ..boards.board import NO_FIELDS, Board, codes_of, reading_of
from ..boards.notation import Notation
from ..boards.prompts import find_puzzle
from ..boards.reading import PencilMarks, Reading, ReadResult
from ..boards.values import read_value
from ..errors import Misfit, listed
from ..grid.alphabet import BLANK

# Reads a board from the form in which some format has it.
Reader = Callable[[Notation, Any], ReadResult]
Id = str | int | None
# The puzzle of a record that needs none. None cannot say so, because it is a puzzle that is missing.
NO_PUZZLE: Any = Ellipsis


class Record(NamedTuple):
    """A board as the file has it. It is read only once its ruleset is known.

    In place of the answer or the puzzle there may be a Misfit, which says why that board is malformed.
    """

    line: int  # its place, counted from 1: the line on which it starts, or the row of an array
    answer: object
    puzzle: object = NO_PUZZLE
    id: Id = None
    rules: object = None  # what the record says its ruleset is
    read_answer: Reader = read_value
    read_puzzle: Reader = find_puzzle
    reference: object = None  # its answer, when only its puzzle is wanted
    # What its columns of clues, its columns of entries and all its other columns hold, by their names.
    clues: Mapping[str, object] = NO_FIELDS
    entries: Mapping[str, object] = NO_FIELDS
    fields: Mapping[str, object] = NO_FIELDS

    def board(self, notation: Notation) -> Board:
        """Return the answer as a Board, malformed or not."""
        has_puzzle = self.puzzle is not NO_PUZZLE
        subject = "answer" if has_puzzle else "board"
        board = _board(notation, self.answer, self.read_answer, subject)
        board.line = self.line
        board.id = self.id
        board.fields = self.fields
        if has_puzzle:
            puzzle = _board(notation, self.puzzle, self.read_puzzle, "puzzle")
            board.puzzle = puzzle
            board.error = puzzle.error or board.error or _use_of_deleted_candidates(notation, board, puzzle)
        return board

    def sound_boards(self, notation: Notation) -> Iterator[Reading]:
        """Yield each of the record's boards that is not malformed."""
        written_boards = [(self.answer, self.read_answer), (self.reference, read_value)]
        if self.puzzle is not NO_PUZZLE:
            written_boards.insert(0, (self.puzzle, self.read_puzzle))
        for written, reader in written_boards:
            result = _read(notation, written, reader)
            if isinstance(result, Reading):
                yield result


def empty_board(notation: Notation, _: object) -> ReadResult:
    """Read the puzzle of a record that has only clues."""
    return Reading(bytes([BLANK]) * notation.slot_count)


def _read(notation: Notation, written: object, reader: Reader) -> ReadResult:
    if isinstance(written, Misfit):
        return written
    return reader(notation, written)


def _board(notation: Notation, written: object, reader: Reader, subject: str) -> Board:
    """Return what is written as a Board. If it is malformed, its error speaks of it as the `subject`."""
    result = _read(notation, written, reader)
    if isinstance(result, Reading):
        return Board(notation, result)
    pencil_marks = result if isinstance(result, PencilMarks) else None
    return Board(notation, pencil_marks, f"the {subject} {result}")


def _use_of_deleted_candidates(notation: Notation, answer: Board, puzzle: Board) -> str | None:
    """Return the error for an answer that has a candidate which its puzzle rules out, or else None."""
    codes = codes_of(answer)
    used = [(slot, code) for slot, code in reading_of(puzzle).deleted if codes[slot] == code]
    if not used:
        return None
    return f"the answer has {listed(notation.placed(used))}, which its puzzle deletes"
