"""Checks the boards of one piece."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from json.encoder import encode_basestring_ascii

from ..alphabet import BLANK
from ..boards.board import Board, codes_of, noted
from ..engine.explain import in_own_words
from ..engine.kernel import KernelEngine
from ..errors import counted
from ..files.pieces import Judged, Piece
from ..files.records import Record
from ..report import Status
from ..ruleset import Ruleset, core_of
from .rulesets import RulesChoice
from .running import FAILED, PASSED, SKIPPED, Outcome, stopping

LABELS = {status: status.name.lower() for status in reversed(Status)}
_VERDICTS = [f'"status": "{LABELS[status]}", "violations": ' for status in Status]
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
        if len(outcome.findings) < self.room and (self.is_json or status in self.failing(has_puzzle)):
            job = self if rules is self.rules else replace(self, rules=rules)
            messages = [job.as_json(board, status)] if self.is_json else job.as_text(board, status)
            outcome.findings.append((record.line, messages, board.id))

    def _add_judged(self, outcome: Outcome, judged: Judged) -> None:
        notation, statuses, has_puzzle = core_of(self.rules).notation, judged.statuses, bool(judged.puzzles)
        if not outcome.first:
            _keep_first(outcome, self.rules, judged.board(notation, 0), Status(statuses[0]))
        for status in Status:
            self._count(outcome, status, has_puzzle, statuses.count(status))
        if self.sorts:
            self._sort(outcome, judged.items[0], statuses, has_puzzle, judged.own, judged.gap)
        if self.is_json and self.room:
            lines = [item + 1 for item in judged.items]
            outcome.findings += zip(
                lines, zip(self._all_as_json(judged)), judged.ids_at(judged.items), strict=True
            )
            return
        for index in _positions(statuses, self.failing(has_puzzle)):
            if len(outcome.findings) >= self.room:
                break
            board = judged.board(notation, index)
            outcome.findings.append((board.line or 0, self.as_text(board, Status(statuses[index])), board.id))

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

    def as_json(self, board: Board, status: Status) -> str:
        """The members of its object, as Tally takes them."""
        if board.error:
            return f'"board": null, {_VERDICTS[status]}[], "error": {json.dumps(board.error)}'
        core, codes = core_of(self.rules), codes_of(board)
        violations = self._violations(codes, core.clues(board)) if status == Status.INVALID else "[]"
        return f'"board": {json.dumps(core.notation.one_line(codes))}, {_VERDICTS[status]}{violations}'

    def _all_as_json(self, judged: Judged) -> list[str]:
        notation, statuses = core_of(self.rules).notation, judged.statuses
        codes, slots = judged.answers.all_codes(notation.slots), notation.slots
        boards = map(encode_basestring_ascii, notation.one_line_each(codes))
        texts = [
            f'"board": {board}, {_VERDICTS[status]}[]' for board, status in zip(boards, statuses, strict=True)
        ]
        for at in _positions(statuses, [Status.INVALID]):
            clues = judged.puzzles.codes(at, slots) if judged.puzzles else None
            texts[at] = texts[at].removesuffix("[]") + self._violations(
                codes[at * slots : (at + 1) * slots], clues
            )
        return texts

    def _violations(self, codes: bytes, clues: bytes | None) -> str:
        core = core_of(self.rules)
        return json.dumps(
            [each.to_dict() for each in core.violations(codes, core.engine.broken(codes), clues)]
        )


def _positions(statuses: bytes, wanted: Iterable[Status]) -> Iterator[int]:
    return (found.start() for found in re.finditer(b"[%b]" % bytes(wanted), statuses))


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
