"""Solve puzzles, and say whether each has exactly one solution."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import dataclass, field

from ..boards.board import Board, codes_of
from ..boards.pieces import Piece
from ..errors import OutOfTime, counted, listed, printable
from ..geometry import Cell
from ..ruleset import Ruleset
from .jobs import Finding, Outcome
from .options import add_reading, add_reporting, board_file, load_rules, positive
from .output import Tally, print_board

_LABELS = ("unique", "multiple", "none", "timeout", "malformed")
_PUZZLES_PER_PIECE = 25


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - is standard input, none the rules' givens"
    )
    add_reading(parser)
    parser.add_argument("--timeout", metavar="SECONDS", type=positive(float), help="for each puzzle")
    add_reporting(parser)


@dataclass
class Verdict:
    label: str
    message: str = ""
    solutions: list[bytes] = field(default_factory=list)
    differences: list[Cell] = field(default_factory=list)
    clash: dict[str, list[str]] | None = None


@dataclass(frozen=True)
class SolveJob:
    rules: Ruleset
    timeout: float | None
    is_json: bool
    is_summary: bool

    def __call__(self, piece: Piece) -> Outcome:
        outcome = Outcome()
        for board in piece.boards(self.rules._notation, outcome.progress):
            self.add(outcome, board.puzzle or board, board.line or 0)
        return outcome

    def add(self, outcome: Outcome, puzzle: Board, line: int) -> None:
        verdict = self.judge(puzzle)
        outcome.counts[verdict.label] += 1
        outcome.failures += verdict.label != "unique"
        if not outcome.first:
            outcome.first, outcome.first_result, puzzle.line = puzzle, verdict, line
        if not self.is_summary:
            outcome.findings.append(
                Finding(line, [self.as_json(puzzle, verdict) if self.is_json else self.as_text(verdict)])
            )

    def judge(self, puzzle: Board) -> Verdict:
        if puzzle.error:
            return Verdict("malformed", puzzle.error)
        from ..solver import Deadline

        deadline = Deadline(self.timeout)
        try:
            found = self.rules._core.solver.solutions(codes_of(puzzle), 2, self.timeout)
        except OutOfTime as error:
            return Verdict("timeout", str(error))
        if len(found) == 1:
            return Verdict("unique", "one solution", found)
        if found:
            cells = [cell for cell, a, b in zip(self.rules.cells, *found, strict=True) if a != b]
            return Verdict(
                "multiple", f"several solutions; two of them differ at {listed(cells)}", found, cells
            )
        with suppress(OutOfTime):
            if not self.is_summary:
                return self.explain(puzzle, deadline.left())
        return Verdict("none", "no solution")

    def explain(self, puzzle: Board, timeout: float) -> Verdict:
        rules, givens = self.rules._core.solver.clash(codes_of(puzzle), timeout)
        names = [rule.name for rule in rules]
        placed = [f"{self.rules.symbols[code]} at {self.rules.cells[cell]}" for cell, code in givens]
        parts = names + [f"the given {given}" for given in placed[:1]] + placed[1:]
        message = f"no solution; {listed(parts, most=100)} cannot hold{' together' * (len(parts) > 1)}"
        return Verdict("none", message, clash={"rules": names, "givens": placed})

    def as_text(self, verdict: Verdict) -> str:
        if verdict.label != "unique":
            return verdict.message
        return f"{verdict.message}: {self.rules._notation.one_line(verdict.solutions[0])}"

    def as_json(self, puzzle: Board, verdict: Verdict) -> str:
        one_line = self.rules._notation.one_line
        record = {
            "board": None if puzzle.error else one_line(codes_of(puzzle)),
            "status": verdict.label,
            "solutions": list(map(one_line, verdict.solutions)),
            "differences": list(map(str, verdict.differences)),
            "clash": verdict.clash,
        }
        return json.dumps(record | {"error": puzzle.error} if puzzle.error else record)


def run(options: Namespace) -> int:
    rules = load_rules(options)
    tally = Tally(options, _LABELS, float("inf"))
    job = SolveJob(rules, options.timeout, tally.is_json, options.summary)
    if options.files:
        size = _PUZZLES_PER_PIECE * len(rules.cells)
        tally.run(
            lambda: job, [board_file(path, rules, options, True, size) for path in options.files], threads=1
        )
    else:
        outcome = Outcome()
        job.add(outcome, Board(rules._notation, rules._core.model.start), 0)
        tally.add(options.rules, 0, outcome)
        if (stated := rules._compiled.solution) and not rules.is_valid(Board(rules._notation, stated)):
            print("warning: the file's own `solution` breaks its rules; `show` says how", file=sys.stderr)
    if tally.lone:
        _print_in_full(rules, tally.lone[0], tally.lone[1].first_result)
    else:
        tally.print_counts("puzzle")
    return 1 if tally.failures else 0


def _print_in_full(rules: Ruleset, place: str, verdict: Verdict) -> None:
    for solution in verdict.solutions:
        print_board(rules, solution, verdict.differences)
    print(printable(f"{place}: {verdict.message}" if verdict.label == "malformed" else verdict.message))
    lenient = [rule.name for rule in rules._compiled.lowered.rules_in_python()]
    if lenient and verdict.label == "timeout":
        print(
            printable(
                f"{counted(len(lenient), 'rule')} evaluated in Python slowed the search: {listed(lenient)}"
            )
        )
