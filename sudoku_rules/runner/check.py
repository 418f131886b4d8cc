"""Checks the boards of one piece."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..boards.board import Board, codes_of
from ..engine.kernel import KernelEngine
from ..files.pieces import Judged, Piece, Progress
from ..files.records import Id, Record
from ..grid.alphabet import BLANK
from ..grid.geometry import Shape
from ..referee import Referee
from ..report import Status
from ..rules_choice import RulesChoice
from .sorting import add_marks, marks_of
from .task import Outcome
from .turning import turned

# What a tally calls each status, in the order in which the counts are printed.
LABELS = {status: status.name.lower() for status in reversed(Status)}

# The statuses with which any board fails, and those with which one fails if it must be solved.
_WRONG = (Status.MALFORMED, Status.INVALID)
_UNSOLVED = (*_WRONG, Status.INCOMPLETE)


class Verdict(NamedTuple):
    """The verdict on one board."""

    referee: Referee  # that of its record, which may name a ruleset
    board: Board
    status: Status
    failing: tuple[Status, ...]  # the statuses with which this board fails
    items: range  # the lines, rows or values of the piece that its record took

    @property
    def line(self) -> int:
        """The board's line in its piece."""
        return self.board.line or 0

    @property
    def id(self) -> Id:
        return self.board.id

    @property
    def has_failed(self) -> bool:
        return self.status in self.failing

    def add_to(self, outcome: Outcome) -> None:
        """Count the board under its status, and mark its items if that is wanted."""
        outcome.tally.count(LABELS[self.status], self.status in self.failing)
        if outcome.first is None:
            outcome.first = self
        if outcome.marks is not None:
            marks = marks_of(bytes([self.status]), self.failing, length=len(self.items))
            add_marks(outcome.marks, self.items.start, marks)

    def failures(self) -> Iterator["Verdict"]:
        """Yield this verdict if its board has failed."""
        if self.has_failed:
            yield self


class Verdicts(NamedTuple):
    """The kernel's verdicts on a run of boards. There may be millions, so each is made only on demand."""

    referee: Referee
    judged: Judged
    failing: tuple[Status, ...]

    def add_to(self, outcome: Outcome) -> None:
        """Count the boards under their statuses, and mark their items if that is wanted."""
        judged = self.judged
        for status, label in LABELS.items():
            board_count = judged.statuses.count(status)
            outcome.tally.count(label, status in self.failing, board_count)
        if outcome.first is None:
            # Finding an id is slow, and that of a first board is shown only if it is the only one.
            outcome.first = self._verdict(0, needs_id=len(judged.statuses) == 1)
        if outcome.marks is not None:
            marks = marks_of(judged.statuses, self.failing, judged.length, judged.gap)
            add_marks(outcome.marks, judged.items[0], marks)

    def failures(self) -> Iterator[Verdict]:
        """Yield the verdict on each board that has failed."""
        for index in self.judged.positions(self.failing):
            yield self._verdict(index, needs_id=True)

    def _verdict(self, index: int, needs_id: bool) -> Verdict:
        judged = self.judged
        board = judged.board(self.referee.notation, index)
        if needs_id:
            board.id = judged.id_at(index)
        status = Status(judged.statuses[index])
        first_item = judged.items[index]
        items = range(first_item, first_item + judged.length)
        return Verdict(self.referee, board, status, self.failing, items)


@dataclass(frozen=True)
class CheckJob:
    """Judges each board of a piece."""

    referee: Referee
    must_be_complete: bool = False
    choice: RulesChoice = RulesChoice()  # noqa: RUF009
    has_failures_worded: bool = True  # or else they are only counted

    def __call__(self, piece: Piece, progress: Progress) -> Iterator[Verdict | Verdicts]:
        for read in self._read(piece, progress):
            if isinstance(read, Judged):
                failing = self._failing(must_be_solved=bool(read.puzzles))
                yield Verdicts(self.referee, read, failing)
            else:
                yield self._judge_record(read, range(*progress.span))

    def _read(self, piece: Piece, progress: Progress) -> Iterator[Record | Judged]:
        """Yield the records of a piece. Those that the kernel can read come in runs, already judged."""
        notation = self.referee.notation
        engine = self.referee.engine
        if self.referee.missing_clues and (map_rules := self.referee.map_rules):
            return piece.sift_with_clues(
                notation, progress, map_rules, has_failures_worded=self.has_failures_worded
            )
        # With layers, the status alone does not say whether a board passes.
        if isinstance(engine, KernelEngine) and not notation.layers:
            return piece.sift(notation, progress, engine)
        return piece.records(notation, progress)

    def _judge_record(self, record: Record, items: range) -> Verdict:
        """Return the verdict on a record that the kernel has left to Python."""
        referee, board = self.choice.read(self.referee, record)
        status = Status.MALFORMED if board.error else Status(referee.status(board))
        # An answer must be full, and so must a board that looks full but lacks a layer.
        must_be_solved = board.puzzle is not None or bool(lacking_layers(referee, board))
        return Verdict(referee, board, status, self._failing(must_be_solved), items)

    def _failing(self, must_be_solved: bool) -> tuple[Status, ...]:
        """Return the statuses with which a board fails."""
        return _UNSOLVED if must_be_solved or self.must_be_complete else _WRONG


def lacking_layers(referee: Referee, board: Board) -> list[int]:
    """Return the layers that are all blank, if the board looks full because some other layer is full."""
    if not referee.notation.layers or board.error:
        return []
    slots = referee.notation.slots
    codes_by_layer = [slots.codes_of_layer(codes_of(board), layer) for layer in slots.layers]
    has_full_layer = any(BLANK not in codes for codes in codes_by_layer)
    if not has_full_layer:
        return []
    return [layer for layer, codes in enumerate(codes_by_layer) if set(codes) == {BLANK}]


def turned_boxes(verdict: Verdict) -> Shape | None:
    """Return the shape of the boxes, turned, if an invalid board would be solved with those."""
    turning = turned(verdict.referee, verdict.board) if verdict.status == Status.INVALID else None
    if turning and verdict.referee.status(turning.rows) == Status.SOLVED:
        return turning.box_shape
    return None
