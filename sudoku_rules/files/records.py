"""What every format yields."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..boards.board import Board, codes_of, noted
from ..boards.extract import find_puzzle
from ..boards.notation import Notation, noted_fault
from ..boards.values import try_value
from ..doubts import About, Doubt
from ..errors import Misfit, listed
from .own_rules import doubt_about_column, doubt_about_deletions, doubt_about_text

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
    # Where it may bring rules of its own: other columns by their names, and the text that its boards are in.
    columns: Mapping[str, object] = {}
    texts: Sequence[str] = ()

    def board(self, notation: Notation) -> Board:
        """The answer as a Board, malformed or not."""
        if doubt := self._doubt_about_own_rules(notation):
            return self.in_doubt(notation, doubt)
        has_puzzle = self.puzzle is not NO_PUZZLE
        board = _board(notation, self.answer, self.read_answer, "answer" if has_puzzle else "board")
        board.line, board.id = self.line, self.id
        if has_puzzle:
            board.puzzle = _board(notation, self.puzzle, self.read_puzzle, "puzzle")
            board.error = board.puzzle.error or board.error
        if self.texts and board.puzzle and not board.error:
            codes = codes_of(board)
            if used := [(slot, code) for slot, code in noted(board.puzzle).struck if codes[slot] == code]:
                return self.in_doubt(notation, doubt_about_deletions(listed(notation.placed(used))))
        return board

    def in_doubt(self, notation: Notation, doubt: Doubt) -> Board:
        """Return the malformed board that stands for this record."""
        return Record(self.line, doubt.misfit(), id=self.id).board(notation)

    def sound_boards(self, notation: Notation) -> Iterator[bytes]:
        """The codes of each of its boards that is not malformed."""
        readings = [(self.answer, self.read_answer), (self.reference, try_value)]
        if self.puzzle is not NO_PUZZLE:
            readings.insert(0, (self.puzzle, self.read_puzzle))
        for value, read in readings:
            if not isinstance(value, Misfit) and isinstance(codes := read(notation, value), bytes):
                yield codes

    def _doubt_about_own_rules(self, notation: Notation) -> Doubt | None:
        for name, value in self.columns.items():
            if doubt := doubt_about_column(notation.geometry, name, value, About.RECORD):
                return doubt
        for text in self.texts:
            if doubt := doubt_about_text(notation.geometry, text):
                return doubt
        return None


def _board(notation: Notation, value: object, read: Reader, subject: str) -> Board:
    codes = value if isinstance(value, Misfit) else read(notation, value)
    return (
        Board(notation, noted_fault(codes), f"the {subject} {codes}")
        if isinstance(codes, Misfit)
        else Board(notation, codes)
    )
