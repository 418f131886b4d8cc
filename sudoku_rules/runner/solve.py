"""Solves the puzzles of one piece."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any, NamedTuple

from ..boards.board import Board, codes_of
from ..deadline import Deadline
from ..errors import MissingExtraError, OutOfTime, counted, listed
from ..files.pieces import Piece
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..ruleset import Ruleset, core_of
from ..solver import Solver
from .outcome import Finding, Objects, Outcome
from .rulesets import RulesChoice
from .running import stopping

LABELS = ("unique", "multiple", "none", "timeout", "malformed")


class Questions(NamedTuple):
    """What is asked of each puzzle, besides whether it has one solution."""

    lists: bool = False
    counts: bool = False
    limit: int | None = None
    possible: bool = False
    redundant: bool = False


@dataclass
class Verdict:
    label: str
    message: str = ""
    solutions: list[bytes] = field(default_factory=list)
    differences: list[Cell] = field(default_factory=list)
    clash: dict[str, list[str]] | None = None
    answers: dict[str, Any] = field(default_factory=dict)  # to the Questions, by their key in JSON
    lines: list[str] = field(default_factory=list)  # the same as text


@dataclass(frozen=True)
class SolveJob:
    rules: Ruleset
    timeout: float | None
    is_json: bool
    is_summary: bool
    choice: RulesChoice
    questions: Questions
    write: Callable[[str], None] | None = None  # takes each line at once, so that a long list takes no memory

    def __call__(self, piece: Piece) -> Outcome:
        outcome = Outcome()
        for record in piece.records(core_of(self.rules).notation, outcome.progress):
            if stopping.is_set():
                break
            rules, board = self.choice.read(self.rules, record)
            puzzle = board.puzzle or board
            puzzle.id = board.id
            job = self if rules is self.rules else replace(self, rules=rules)
            job.add(outcome, puzzle, record.line, Deadline(self.timeout, stopping))
        return outcome

    def on_givens(self, deadline: Deadline) -> Outcome:
        outcome, core = Outcome(), core_of(self.rules)
        self.add(outcome, core.start, 0, deadline)
        return outcome

    def add(self, outcome: Outcome, puzzle: Board, line: int, deadline: Deadline) -> None:
        try:
            verdict = (
                Verdict("malformed", puzzle.error) if puzzle.error else self.judge(codes_of(puzzle), deadline)
            )
        except OutOfTime as error:
            verdict = Verdict("timeout", str(error))
        outcome.counts[verdict.label] += 1
        outcome.failures += verdict.label != "unique"
        if not outcome.first:
            outcome.first, outcome.first_result, puzzle.line = puzzle, (self.rules, verdict), line
        if self.write:
            for text in (verdict.message, *verdict.lines):
                self.write(text)
        elif self.is_json and not self.is_summary:
            outcome.objects.append(Objects.of(line, puzzle.id, self.as_json(puzzle, verdict)))
        elif not self.is_summary:
            outcome.findings.append(Finding(line, self.as_text(verdict), puzzle.id))

    def judge(self, codes: bytes, deadline: Deadline) -> Verdict:
        asked, found, count = self.questions, [], 0
        most = asked.limit if asked.lists or asked.counts else 2
        solver = core_of(self.rules).solver_for(codes)
        for solution in solver.solutions(codes, deadline):
            count += 1
            found += [solution] * (count <= 2 or (asked.lists and not self.write and not self.is_summary))
            if self.write and count <= (most or count):
                self.write(core_of(self.rules).notation.one_line(solution))
            if most is not None and count >= max(most, 2):
                break
        if count == 1:
            verdict = Verdict("unique", "one solution", found)
        elif count:
            cells = sorted(
                {cell for cell, a, b in zip(cycle(self.rules.cells), *found[:2], strict=False) if a != b}
            )
            verdict = Verdict(
                "multiple", f"several solutions; two of them differ at {listed(cells)}", found, cells
            )
        else:
            verdict = (
                Verdict("none", "no solution") if self.is_summary else self.explain(solver, codes, deadline)
            )
        if asked.lists or asked.counts:
            verdict.solutions, verdict.answers["count"] = found[:most], min(count, most or count)
            if count > 1:
                verdict.message = (
                    f"{'at least ' * (count >= (most or count + 1))}{counted(count, 'solution')}"
                )
        if count:
            self.look_further(solver, codes, verdict, deadline)
        return verdict

    def look_further(self, solver: Solver, codes: bytes, verdict: Verdict, deadline: Deadline) -> None:
        from ..solver.questions import possible, redundant

        core = core_of(self.rules)
        if self.questions.possible:
            blanks = (cell for cell, code in enumerate(codes) if code == BLANK)
            symbols = core.notation.by_cell(possible(solver, codes, blanks, deadline))
            verdict.answers["possible"] = {str(cell): list(own) for cell, own in symbols.items()}
            verdict.lines += [f"{cell} can be {listed(own, 'or', most=250)}" for cell, own in symbols.items()]
        if self.questions.redundant and verdict.label == "unique":
            rules, spare_givens = redundant(solver, codes, deadline)
            givens = core.notation.placed(spare_givens)
            verdict.answers["redundant"] = {"rules": [rule.name for rule in rules], "givens": givens}
            spare = [*(f"the given {given}" for given in givens), *(rule.name for rule in rules)]
            verdict.lines += [f"{each} can go" for each in spare] or ["no given and no rule can go"]

    def explain(self, solver: Solver, codes: bytes, deadline: Deadline) -> Verdict:
        from ..solver.cadical import clash

        try:
            rules, givens = clash(solver.engine, codes, deadline)
        except OutOfTime:
            return Verdict("none", "no solution")
        except MissingExtraError as error:
            return Verdict("none", f"no solution; {error}")
        names, placed = [rule.name for rule in rules], core_of(self.rules).notation.placed(givens)
        parts = names + [f"the given {given}" for given in placed[:1]] + placed[1:]
        message = f"no solution; {listed(parts, most=100)} cannot hold{' together' * (len(parts) > 1)}"
        return Verdict("none", message, clash={"rules": names, "givens": placed})

    def as_text(self, verdict: Verdict) -> list[str]:
        spelled = map(core_of(self.rules).notation.one_line, verdict.solutions)
        if verdict.label == "unique":
            return [f"{verdict.message}: {next(spelled)}", *verdict.lines]
        return [verdict.message, *(spelled if self.questions.lists else ()), *verdict.lines]

    def as_json(self, puzzle: Board, verdict: Verdict) -> dict[str, object]:
        one_line = core_of(self.rules).notation.one_line
        record = {
            "board": None if puzzle.error else one_line(codes_of(puzzle)),
            "status": verdict.label,
            "solutions": list(map(one_line, verdict.solutions)),
            "differences": list(map(str, verdict.differences)),
            "clash": verdict.clash,
            **verdict.answers,
        }
        return record | {"error": puzzle.error} if puzzle.error else record
