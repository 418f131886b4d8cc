"""Checks the boards of one piece."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from ..alphabet import BLANK
from ..boards.board import Board, codes_of
from ..errors import counted
from ..files.pieces import Piece, Sieve
from ..report import Status
from ..ruleset import Ruleset, core_of
from .running import Finding, Outcome, stopping

LABELS = {status: status.name.lower() for status in reversed(Status)}
_MOST_VIOLATIONS = 10  # for each board, among many


@dataclass(frozen=True)
class CheckJob:
    rules: Ruleset
    must_be_complete: bool
    is_json: bool
    room: float  # how many more boards are to be reported

    def __call__(self, piece: Piece) -> Outcome:
        outcome, core = Outcome(), core_of(self.rules)

        def wanted(has_puzzles: bool) -> Collection[Status]:
            if len(outcome.findings) >= self.room:
                return ()
            return self.failing(has_puzzles) if outcome.first else tuple(Status)

        sieve = Sieve(core.engine, wanted)
        reports_all = self.is_json and self.room
        for board in piece.boards(core.notation, outcome.progress, None if reports_all else sieve):
            if stopping.is_set():
                break
            outcome.first = outcome.first or board
            status = Status.MALFORMED if board.error else Status(core.status(board))
            has_puzzle = board.puzzle is not None
            sieve.counts[status, has_puzzle] += 1
            if len(outcome.findings) < self.room and (self.is_json or status in self.failing(has_puzzle)):
                messages = [self.as_json(board, status)] if self.is_json else self.as_text(board, status)
                outcome.findings.append(Finding(board.line or 0, messages))
        for (status, has_puzzle), count in sieve.counts.items():
            outcome.counts[LABELS[status]] += count
            outcome.pairing[has_puzzle] += count * (status != Status.MALFORMED)
            outcome.failures += count * (status in self.failing(has_puzzle))
        return outcome

    def failing(self, has_puzzle: bool) -> tuple[Status, ...]:
        needs_solving = has_puzzle or self.must_be_complete
        return Status.MALFORMED, Status.INVALID, *[Status.INCOMPLETE] * needs_solving

    def as_text(self, board: Board, status: Status) -> list[str]:
        if board.error:
            return [board.error]
        if status == Status.INCOMPLETE:
            codes = codes_of(board)
            blanks = (
                f"{counted(codes.count(BLANK), 'blank')}, the first at {self.rules.cells[codes.index(BLANK)]}"
            )
            return [f"the {'answer' if board.puzzle else 'board'} is incomplete: {blanks}"]
        messages = [violation.message for violation in self.rules.validate(board).violations]
        if len(messages) > _MOST_VIOLATIONS + 1:
            messages[_MOST_VIOLATIONS:] = [f"and {len(messages) - _MOST_VIOLATIONS:,} more violations"]
        return messages

    def as_json(self, board: Board, status: Status) -> str:
        violations = self.rules.validate(board).violations if status == Status.INVALID else ()
        record = {
            "board": None if board.error else core_of(self.rules).notation.one_line(codes_of(board)),
            "status": LABELS[status],
            "violations": [violation.to_dict() for violation in violations],
        }
        return json.dumps(record | {"error": board.error} if board.error else record)
