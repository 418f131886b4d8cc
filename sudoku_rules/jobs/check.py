"""Checks the boards of one piece."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace

from ..alphabet import BLANK
from ..boards.board import Board, codes_of, noted
from ..engine.explain import in_own_words
from ..errors import counted
from ..files.pieces import Piece, Sieve
from ..report import Status
from ..ruleset import Ruleset, core_of
from .rulesets import RulesChoice
from .running import FAILED, PASSED, Finding, Outcome, stopping

LABELS = {status: status.name.lower() for status in reversed(Status)}
_MOST_VIOLATIONS = 10  # for each board, among many


@dataclass(frozen=True)
class CheckJob:
    rules: Ruleset
    must_be_complete: bool
    is_json: bool
    room: float  # how many more boards are to be reported
    choice: RulesChoice = RulesChoice()  # noqa: RUF009
    sorts: bool = False  # whether the outcome is to have a verdict for each item

    def __call__(self, piece: Piece) -> Outcome:
        outcome, core = Outcome(), core_of(self.rules)

        def wanted(has_puzzles: bool) -> Collection[Status]:
            if not outcome.first:
                return tuple(Status) if self.room else (Status.INCOMPLETE,)
            return self.failing(has_puzzles) if len(outcome.findings) < self.room else ()

        def note(at: int, statuses: bytes | bytearray, has_puzzles: bool) -> None:
            table = bytes(FAILED if status in self.failing(has_puzzles) else PASSED for status in Status)
            outcome.verdicts += bytes(at - len(outcome.verdicts)) + statuses.translate(table.ljust(256))

        sieve = Sieve(core.engine, wanted, on_counted=note if self.sorts else None)
        reports_all = self.is_json and self.room
        for record in piece.records(core.notation, outcome.progress, None if reports_all else sieve):
            if stopping.is_set():
                break
            rules, board = self.choice.read(self.rules, record, outcome)
            status = Status.MALFORMED if board.error else Status(core_of(rules).status(board))
            if not outcome.first:
                outcome.first, outcome.first_result = board, rules
                if status == Status.INVALID and (advice := _boxes_turned(rules, board)):
                    outcome.warnings[advice] = record.line
            has_puzzle = board.puzzle is not None
            sieve.counts[status, has_puzzle] += 1
            if self.sorts:
                start, end = outcome.progress.span
                note(start, bytes([status]) * (end - start), has_puzzle)
            if len(outcome.findings) < self.room and (self.is_json or status in self.failing(has_puzzle)):
                job = self if rules is self.rules else replace(self, rules=rules)
                messages = [job.as_json(board, status)] if self.is_json else job.as_text(board, status)
                outcome.findings.append(Finding(record.line, messages, board.id))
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
            first = core_of(self.rules).notation.cell_at(codes.index(BLANK))
            blanks = f"{counted(codes.count(BLANK), 'blank')}, the first at {first}"
            blanks = in_own_words(blanks, *headings) if (headings := noted(board).headings) else blanks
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


def _boxes_turned(rules: Ruleset, board: Board) -> str | None:
    """Programs disagree on whether the boxes of a 6x6 are wide or tall."""
    if rules.shape[0] != rules.shape[1] or {v.rule.kind for v in rules.validate(board).violations} != {
        "boxes"
    }:
        return None
    height, width = (len(set(places)) for places in zip(*rules.boxes[0], strict=True))
    if height == width or not rules.is_solved(list(zip(*board.rows, strict=True))):
        return None
    return f"it would be solved with boxes {width} high and {height} wide (boxes: {width}x{height})"
