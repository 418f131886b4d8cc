"""Checks the boards of one piece."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..boards.board import Board, codes_of
from ..engine.kernel import KernelEngine
from ..files.pieces import Judged, Piece, Progress
from ..files.records import Record
from ..grid.alphabet import BLANK
from ..grid.geometry import Shape
from ..referee import Referee
from ..report import Status
from .rules_choice import RulesChoice
from .sorting import add_marks
from .task import Outcome

LABELS = {status: status.name.lower() for status in reversed(Status)}

_WRONG = (Status.MALFORMED, Status.INVALID)
_UNSOLVED = (*_WRONG, Status.INCOMPLETE)


class Verdict(NamedTuple):
    """The verdict on one board."""

    referee: Referee  # its own, if its record names a ruleset
    board: Board
    status: Status
    failing: tuple[Status, ...]  # the statuses with which this board fails
    items: range  # those of the piece that its record took

    @property
    def line(self) -> int:
        return self.board.line or 0

    @property
    def id(self) -> str | int | None:
        return self.board.id

    @property
    def has_failed(self) -> bool:
        return self.status in self.failing

    def add_to(self, outcome: Outcome) -> None:
        outcome.tally.count(LABELS[self.status], self.has_failed)
        if outcome.first is None:
            outcome.first = self
        if outcome.marks is not None:
            add_marks(outcome.marks, self.items.start, bytes([self.status]), self.failing, len(self.items))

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
        judged = self.judged
        for status, label in LABELS.items():
            outcome.tally.count(label, status in self.failing, judged.statuses.count(status))
        if outcome.first is None:
            outcome.first = self._verdict(0)
        if outcome.marks is not None:
            add_marks(
                outcome.marks, judged.items[0], judged.statuses, self.failing, judged.length, judged.gap
            )

    def failures(self) -> Iterator[Verdict]:
        """Yield the verdict on each board that has failed."""
        return map(self._verdict, self.judged.positions(self.failing))

    def _verdict(self, index: int) -> Verdict:
        judged = self.judged
        board = judged.board(self.referee.notation, index)
        items = range(judged.items[index], judged.items[index] + judged.length)
        return Verdict(self.referee, board, Status(judged.statuses[index]), self.failing, items)


@dataclass(frozen=True)
class CheckJob:
    """Judges each board of a piece."""

    referee: Referee
    must_be_complete: bool = False
    choice: RulesChoice = RulesChoice()  # noqa: RUF009

    def __call__(self, piece: Piece, progress: Progress) -> Iterator[Verdict | Verdicts]:
        for read in self._read(piece, progress):
            if isinstance(read, Judged):
                yield Verdicts(self.referee, read, self._failing(must_be_solved=bool(read.puzzles)))
            else:
                yield self._judge_record(read, range(*progress.span))

    def _read(self, piece: Piece, progress: Progress) -> Iterator[Record | Judged]:
        notation = self.referee.notation
        engine = self.referee.engine
        # With layers, the status alone does not say whether a board passes.
        if isinstance(engine, KernelEngine) and not notation.layers:
            return piece.sift(notation, progress, engine)
        return piece.records(notation, progress)

    def _judge_record(self, record: Record, items: range) -> Verdict:
        referee, board = self.choice.read(self.referee, record)
        status = Status.MALFORMED if board.error else Status(referee.status(board))
        must_be_solved = board.puzzle is not None or bool(lacking_layers(referee, board))
        return Verdict(referee, board, status, self._failing(must_be_solved), items)

    def _failing(self, must_be_solved: bool) -> tuple[Status, ...]:
        return _UNSOLVED if must_be_solved or self.must_be_complete else _WRONG


def lacking_layers(referee: Referee, board: Board) -> list[int]:
    """Return the layers that are all blank on a board that looks full, because another layer is."""
    slots = referee.notation.slots
    if len(slots.layers) == 1 or board.error:
        return []
    layers = [slots.codes_of_layer(codes_of(board), layer) for layer in slots.layers]
    if all(BLANK in codes for codes in layers):
        return []
    return [layer for layer, codes in enumerate(layers) if set(codes) == {BLANK}]


def turned_boxes(verdict: Verdict) -> Shape | None:
    """Return the shape of the boxes, turned, if an invalid board would be solved with those.

    Programs disagree on whether the boxes of a 6x6 are wide or tall.
    """
    referee = verdict.referee
    board_height, board_width = referee.model.geometry.shape
    if verdict.status != Status.INVALID or board_height != board_width:
        return None
    if {violation.rule.kind for violation in referee.violations(verdict.board)} != {"boxes"}:
        return None
    box = referee.model.boxes[0]
    height = len({cell.row for cell in box})
    width = len({cell.column for cell in box})
    transposed = list(zip(*verdict.board.rows, strict=True))
    if height == width or referee.status(transposed) != Status.SOLVED:
        return None
    return width, height
