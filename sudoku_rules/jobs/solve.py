"""Solves the puzzles of one piece."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle

from ..boards.board import Board, codes_of, noted
from ..errors import OutOfTime, listed
from ..files.pieces import Piece
from ..geometry import Cell
from ..ruleset import Ruleset, core_of
from .rulesets import RulesChoice
from .running import Finding, Outcome

LABELS = ("unique", "multiple", "none", "timeout", "malformed")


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
    choice: RulesChoice = RulesChoice()  # noqa: RUF009

    def __call__(self, piece: Piece) -> Outcome:
        outcome = Outcome()
        for record in piece.records(core_of(self.rules).notation, outcome.progress):
            rules, board = self.choice.read(self.rules, record, outcome)
            if noted(board).struck:
                outcome.warnings.setdefault("the deleted candidates are not applied", record.line)
            puzzle = board.puzzle or board
            puzzle.id = board.id
            replace(self, rules=rules).add(outcome, puzzle, record.line)
        return outcome

    def on_givens(self) -> Outcome:
        outcome, core = Outcome(), core_of(self.rules)
        self.add(outcome, Board(core.notation, core.model.start), 0)
        return outcome

    def add(self, outcome: Outcome, puzzle: Board, line: int) -> None:
        verdict = self.judge(puzzle)
        outcome.counts[verdict.label] += 1
        outcome.failures += verdict.label != "unique"
        if not outcome.first:
            outcome.first, outcome.first_result, puzzle.line = puzzle, (self.rules, verdict), line
        if not self.is_summary:
            outcome.findings.append(
                Finding(
                    line,
                    [self.as_json(puzzle, verdict) if self.is_json else self.as_text(verdict)],
                    puzzle.id,
                )
            )

    def judge(self, puzzle: Board) -> Verdict:
        if puzzle.error:
            return Verdict("malformed", puzzle.error)
        from ..solver import Deadline

        deadline = Deadline(self.timeout)
        try:
            found = core_of(self.rules).solver.solutions(codes_of(puzzle), 2, self.timeout)
        except OutOfTime as error:
            return Verdict("timeout", str(error))
        if len(found) == 1:
            return Verdict("unique", "one solution", found)
        if found:
            cells = sorted(
                {cell for cell, a, b in zip(cycle(self.rules.cells), *found, strict=False) if a != b}
            )
            return Verdict(
                "multiple", f"several solutions; two of them differ at {listed(cells)}", found, cells
            )
        with suppress(OutOfTime):
            if not self.is_summary:
                return self.explain(puzzle, deadline.left())
        return Verdict("none", "no solution")

    def explain(self, puzzle: Board, timeout: float) -> Verdict:
        rules, givens = core_of(self.rules).solver.clash(codes_of(puzzle), timeout)
        names = [rule.name for rule in rules]
        notation = core_of(self.rules).notation
        placed = [f"{notation.symbol_at(slot, code)} at {notation.cell_at(slot)}" for slot, code in givens]
        parts = names + [f"the given {given}" for given in placed[:1]] + placed[1:]
        message = f"no solution; {listed(parts, most=100)} cannot hold{' together' * (len(parts) > 1)}"
        return Verdict("none", message, clash={"rules": names, "givens": placed})

    def as_text(self, verdict: Verdict) -> str:
        if verdict.label != "unique":
            return verdict.message
        return f"{verdict.message}: {core_of(self.rules).notation.one_line(verdict.solutions[0])}"

    def as_json(self, puzzle: Board, verdict: Verdict) -> str:
        one_line = core_of(self.rules).notation.one_line
        record = {
            "board": None if puzzle.error else one_line(codes_of(puzzle)),
            "status": verdict.label,
            "solutions": list(map(one_line, verdict.solutions)),
            "differences": list(map(str, verdict.differences)),
            "clash": verdict.clash,
        }
        return json.dumps(record | {"error": puzzle.error} if puzzle.error else record)
