"""Check the boards in some files, or on standard input."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from dataclasses import dataclass

from ..alphabet import BLANK
from ..boards.board import Board, codes_of
from ..boards.pieces import Piece, Sieve
from ..boards.threads import usable_threads
from ..errors import counted, printable
from ..report import Status
from ..ruleset import Ruleset
from .jobs import Finding, Outcome, stopping
from .options import add_reading, add_reporting, board_file, load_rules, positive
from .output import Tally, print_board

_MOST_FAILURES = 100
_MOST_VIOLATIONS = 10  # for each board, among many
_LABELS = {status: status.name.lower() for status in reversed(Status)}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="board files; - or none is standard input")
    add_reading(parser)
    parser.add_argument("--complete", action="store_true", help="a board with blanks fails")
    add_reporting(parser)
    parser.add_argument("--threads", metavar="N", type=positive(int), help="default: one for each core")


@dataclass(frozen=True)
class CheckJob:
    rules: Ruleset
    must_be_complete: bool
    is_json: bool
    room: float  # how many more boards are to be reported

    def __call__(self, piece: Piece) -> Outcome:
        outcome = Outcome()

        def wanted(has_puzzles: bool) -> Collection[Status]:
            if len(outcome.findings) >= self.room:
                return ()
            return self.failing(has_puzzles) if outcome.first else tuple(Status)

        sieve = Sieve(self.rules._engine, wanted)
        reports_all = self.is_json and self.room
        for board in piece.boards(self.rules._notation, outcome.progress, None if reports_all else sieve):
            if stopping.is_set():
                break
            outcome.first = outcome.first or board
            status = Status.MALFORMED if board.error else Status(self.rules._core.status(board))
            has_puzzle = board.puzzle is not None
            sieve.counts[status, has_puzzle] += 1
            if len(outcome.findings) < self.room and (self.is_json or status in self.failing(has_puzzle)):
                messages = [self.as_json(board, status)] if self.is_json else self.as_text(board, status)
                outcome.findings.append(Finding(board.line or 0, messages))
        for (status, has_puzzle), count in sieve.counts.items():
            outcome.counts[_LABELS[status]] += count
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
            "board": None if board.error else self.rules._notation.one_line(codes_of(board)),
            "status": _LABELS[status],
            "violations": [violation.to_dict() for violation in violations],
        }
        return json.dumps(record | {"error": board.error} if board.error else record)


def run(options: Namespace) -> int:
    rules = load_rules(options)
    tally = Tally(options, list(_LABELS.values()), _MOST_FAILURES)
    files = [board_file(path, rules, options) for path in options.files or ["-"]]

    def next_job() -> CheckJob:
        return CheckJob(rules, options.complete, tally.is_json, tally.room - tally.shown)

    # JSON for every board is Python's work, which threads do not speed up.
    tally.run(next_job, files, 1 if tally.room == float("inf") else usable_threads(options.threads))
    if tally.lone:
        place, outcome = tally.lone
        _print_in_full(rules, place, outcome, tally.skipped_note())
    else:
        if tally.failures > tally.shown == _MOST_FAILURES == tally.room:
            print(f"and {tally.failures - tally.shown} more failures; --format json lists every board")
        tally.print_counts("board")
    return 1 if tally.failures else 0


def _print_in_full(rules: Ruleset, place: str, outcome: Outcome, note: str) -> None:
    board = outcome.first
    assert board is not None
    if board.error:
        print(f"{place}: {printable(board.error)}\nmalformed{note}")
        return
    report, codes = rules.validate(board), codes_of(board)
    print_board(rules, codes, {cell for violation in report.violations for cell in violation.cells})
    for violation in report.violations:
        print(printable(violation.message))
    if report.violations:
        print(f"invalid: {counted(len(report.violations), 'violation')}{note}")
    elif report.solved:
        print(f"solved{note}")
    else:
        need = ", but it must be solved" if outcome.failures else ""
        print(f"incomplete: {counted(codes.count(BLANK), 'blank')} and no rule broken{need}{note}")
