"""Checks the boards of one piece."""

from dataclasses import dataclass, replace
from functools import partial

from ..alphabet import BLANK
from ..boards.board import Board, codes_of, noted
from ..engine.explain import in_own_words
from ..engine.kernel import KernelEngine
from ..errors import counted
from ..files.pieces import Judged, Piece
from ..files.records import Record
from ..report import Status
from ..ruleset import Ruleset, core_of
from .check_json import all_as_json, one_as_json
from .outcome import FAILED, PASSED, SKIPPED, Finding, Outcome
from .rulesets import RulesChoice
from .running import stopping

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
        read = (
            partial(piece.sift, engine=core.engine)
            if isinstance(core.engine, KernelEngine)
            else piece.records
        )
        for found in read(core.notation, outcome.progress):
            if stopping.is_set():
                break
            if isinstance(found, Judged):
                self._add_judged(outcome, found)
            else:
                self._add_record(outcome, found)
        return outcome

    def _add_record(self, outcome: Outcome, record: Record) -> None:
        rules, board = self.choice.read(self.rules, record, outcome)
        status = Status.MALFORMED if board.error else Status(core_of(rules).status(board))
        has_puzzle = board.puzzle is not None
        if not outcome.first:
            _keep_first(outcome, rules, board, status)
        self._count(outcome, status, has_puzzle, 1)
        if self.sorts:
            start, end = outcome.progress.span
            self._sort(outcome, start, bytes([status]), has_puzzle, end - start, 0)
        if self.is_json and self.room:
            outcome.objects.append(one_as_json(core_of(rules), record.line, board, status))
        elif len(outcome.findings) < self.room and status in self.failing(has_puzzle):
            job = self if rules is self.rules else replace(self, rules=rules)
            outcome.findings.append(Finding(record.line, job.as_text(board, status), board.id))

    def _add_judged(self, outcome: Outcome, judged: Judged) -> None:
        notation, statuses, has_puzzle = core_of(self.rules).notation, judged.statuses, bool(judged.puzzles)
        if not outcome.first:
            _keep_first(outcome, self.rules, judged.board(notation, 0), Status(statuses[0]))
        for status in Status:
            self._count(outcome, status, has_puzzle, statuses.count(status))
        if self.sorts:
            self._sort(outcome, judged.items[0], statuses, has_puzzle, judged.own, judged.gap)
        if self.is_json and self.room:
            outcome.objects.append(all_as_json(core_of(self.rules), judged))
            return
        for index in judged.positions(self.failing(has_puzzle)):
            if len(outcome.findings) >= self.room:
                break
            board = judged.board(notation, index)
            messages = self.as_text(board, Status(statuses[index]))
            outcome.findings.append(Finding(board.line or 0, messages, board.id))

    def _count(self, outcome: Outcome, status: Status, has_puzzle: bool, count: int) -> None:
        outcome.counts[LABELS[status]] += count
        outcome.pairing[has_puzzle] += count * (status != Status.MALFORMED)
        outcome.failures += count * (status in self.failing(has_puzzle))

    def _sort(self, outcome: Outcome, at: int, statuses: bytes, has_puzzle: bool, own: int, gap: int) -> None:
        """The records start at item `at`. Each has its `own` items, and then a `gap` of skipped ones."""
        table = bytes(FAILED if status in self.failing(has_puzzle) else PASSED for status in Status)
        verdicts = statuses.translate(table.ljust(256))
        for verdict in (PASSED, FAILED) if own + gap > 1 else ():
            verdicts = verdicts.replace(bytes([verdict]), bytes([verdict] * own + [SKIPPED] * gap))
        outcome.verdicts += bytes(at - len(outcome.verdicts)) + verdicts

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


def _keep_first(outcome: Outcome, rules: Ruleset, board: Board, status: Status) -> None:
    outcome.first, outcome.first_result = board, rules
    if status == Status.INVALID and (advice := _boxes_turned(rules, board)):
        outcome.warnings[advice] = board.line or 0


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
