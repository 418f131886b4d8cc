"""Checks the boards of one piece."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..boards.board import Board, codes_of, noted
from ..boards.notation import Notation
from ..doubts import About, Doubt
from ..engine.kernel import KernelEngine
from ..errors import counted, listed, quote
from ..files.pieces import Judged, Piece, Progress
from ..files.records import Record
from ..grid.alphabet import BLANK
from ..grid.places import NUMBERED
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
    """Judges each board of a piece, and words as many failures as there is room for."""

    rules: Ruleset
    must_be_complete: bool
    is_json: bool
    room: float  # how many more boards are to be reported
    choice: RulesChoice = RulesChoice()  # noqa: RUF009
    sorts: bool = False  # whether the outcome is to have a verdict for each item

    def __call__(self, piece: Piece) -> Outcome:
        outcome, core = Outcome(), core_of(self.rules)
        read: Callable[[Notation, Progress], Iterator[Record | Judged]] = piece.records
        # With layers, the status alone does not say whether a board passes.
        if isinstance(core.engine, KernelEngine) and not core.notation.layers:
            read = partial(piece.sift, engine=core.engine)
        for found in read(core.notation, outcome.progress):
            if stopping.is_set():
                break
            if isinstance(found, Judged):
                self._add_judged(outcome, found)
            else:
                self._add_record(outcome, found)
        return outcome

    def _add_record(self, outcome: Outcome, record: Record) -> None:
        rules, board = self.choice.read(self.rules, record)
        status = Status.MALFORMED if board.error else Status(core_of(rules).status(board))
        must_be_solved = board.puzzle is not None or lacking_layer(rules, board) is not None
        if not outcome.first:
            _keep_first(outcome, rules, board, status)
        self._count(outcome, status, must_be_solved, 1)
        if self.sorts:
            start, end = outcome.progress.span
            self._sort(outcome, start, bytes([status]), must_be_solved, end - start, 0)
        if self.is_json and self.room:
            outcome.objects.append(one_as_json(core_of(rules), record.line, board, status))
        elif len(outcome.findings) < self.room and status in self.failing(must_be_solved):
            job = self if rules is self.rules else replace(self, rules=rules)
            outcome.findings.append(Finding(record.line, job.as_text(board, status), board.id))

    def _add_judged(self, outcome: Outcome, judged: Judged) -> None:
        notation = core_of(self.rules).notation
        statuses = judged.statuses
        must_be_solved = bool(judged.puzzles)
        if not outcome.first:
            _keep_first(outcome, self.rules, judged.board(notation, 0), Status(statuses[0]))
        for status in Status:
            self._count(outcome, status, must_be_solved, statuses.count(status))
        if self.sorts:
            self._sort(outcome, judged.items[0], statuses, must_be_solved, judged.own, judged.gap)
        if self.is_json and self.room:
            outcome.objects.append(all_as_json(core_of(self.rules), judged))
            return
        for index in judged.positions(self.failing(must_be_solved)):
            if len(outcome.findings) >= self.room:
                break
            board = judged.board(notation, index)
            messages = self.as_text(board, Status(statuses[index]))
            outcome.findings.append(Finding(board.line or 0, messages, board.id))

    def _count(self, outcome: Outcome, status: Status, must_be_solved: bool, count: int) -> None:
        outcome.counts[LABELS[status]] += count
        if status in self.failing(must_be_solved):
            outcome.failures += count

    def _sort(
        self, outcome: Outcome, at: int, statuses: bytes, must_be_solved: bool, own: int, gap: int
    ) -> None:
        """The records start at item `at`. Each has its `own` items, and then a `gap` of skipped ones."""
        table = bytes(FAILED if status in self.failing(must_be_solved) else PASSED for status in Status)
        verdicts = statuses.translate(table.ljust(256))
        for verdict in (PASSED, FAILED) if own + gap > 1 else ():
            verdicts = verdicts.replace(bytes([verdict]), bytes([verdict] * own + [SKIPPED] * gap))
        outcome.verdicts += bytes(at - len(outcome.verdicts)) + verdicts

    def failing(self, must_be_solved: bool) -> tuple[Status, ...]:
        if must_be_solved or self.must_be_complete:
            return Status.MALFORMED, Status.INVALID, Status.INCOMPLETE
        return Status.MALFORMED, Status.INVALID

    def as_text(self, board: Board, status: Status) -> list[str]:
        if board.error:
            return [board.error]
        if status == Status.INCOMPLETE and (lack := lacking_layer(self.rules, board)):
            return [lack]
        if status == Status.INCOMPLETE:
            codes = codes_of(board)
            first = core_of(self.rules).notation.cell_at(codes.index(BLANK))
            places = noted(board).headings or NUMBERED
            blanks = f"{counted(codes.count(BLANK), 'blank')}, the first at {places.cell(first)}"
            return [f"the {'answer' if board.puzzle else 'board'} is incomplete: {blanks}"]
        messages = [violation.message for violation in self.rules.validate(board).violations]
        if len(messages) > _MOST_VIOLATIONS + 1:
            messages[_MOST_VIOLATIONS:] = [f"and {len(messages) - _MOST_VIOLATIONS:,} more violations"]
        return messages


def lacking_layer(rules: Ruleset, board: Board) -> str | None:
    """Why a board that looks full cannot pass, if one layer is full and another has nothing at all."""
    notation = core_of(rules).notation
    if not notation.layers or board.error:
        return None
    codes = codes_of(board)
    layers = [
        codes[start : start + notation.cell_count]
        for start in range(0, notation.slot_count, notation.cell_count)
    ]
    names = ["the main layer", *(f"the layer {quote(name)}" for name in notation.layers)]
    lacking = [name for name, layer in zip(names, layers, strict=True) if set(layer) == {BLANK}]
    if not lacking or all(BLANK in layer for layer in layers):
        return None
    cause = f"lacks {listed(lacking)}, whose rules were therefore not checked"
    return f"the board {Doubt(About.RECORD, cause, '`solve` finishes it')}"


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
