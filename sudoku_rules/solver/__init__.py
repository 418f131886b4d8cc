"""Solves and counts with a SAT solver. The checks are encoded once; a puzzle is a set of assumptions."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from .. import limits
from ..alphabet import BLANK
from ..checks import Distinct
from ..checks.clauses import Clause, Encoder
from ..engine import PythonEngine
from ..engine.model import Model
from ..errors import OutOfTime, SudokuRulesError
from ..report import Rule
from .cadical import Cadical, Deadline

__all__ = ["Deadline", "Solver"]

# Each search leaves a spent variable behind, which every later model then lists.
_SEARCHES_PER_FORMULA = 500
# Any set of rules that clash is a true answer, so only this long goes into making it smaller.
_SHRINKING_SECONDS = 5.0


class _Formula:
    """With `switches`, check number n holds only while the variable `switches[n]` is assumed."""

    def __init__(self, engine: PythonEngine, widths: Sequence[int], has_switches: bool = False) -> None:
        self.engine = engine
        # A unit that may be switched off cannot be relied on.
        units = (check.cells for check in engine.checks if isinstance(check, Distinct) and not has_switches)
        self.encoder = Encoder(widths, units)
        self.sat = Cadical()
        self.switches: Mapping[int, int] = {}
        self.searches = 0

    def encode(self, deadline: Deadline) -> None:
        self.sat.add_all(self._clauses(), deadline)

    def _clauses(self) -> Iterator[Clause]:
        yield from self.encoder.one_symbol_per_cell()
        for number, check in enumerate(self.engine.checks):
            clauses = self.encoder.clauses(check)
            yield from ([*clause, -self.switches[number]] for clause in clauses) if self.switches else clauses

    def holding(self, codes: bytes, cells: Sequence[int]) -> list[int]:
        symbols = self.encoder.symbols
        return [1 + cell * symbols + codes[cell] for cell in cells]

    def find(self, assumptions: Sequence[int], deadline: Deadline) -> bytes | None:
        """A solution that the engine has passed, or None."""
        symbols, cells = self.encoder.symbols, self.encoder.cells
        while self.sat.solve(assumptions, deadline, may_commit=not self.switches):
            codes = bytes(
                [(literal - 1) % symbols for literal in self.sat.model()[: cells * symbols] if literal > 0]
            )
            broken = self.engine.broken(codes)
            if self.switches:
                assumed = set(assumptions)
                broken = [number for number in broken if self.switches[number] in assumed]
            if not broken:
                return codes
            for number in broken:
                check = self.engine.checks[number]
                if check not in self.encoder.rejecting:
                    raise AssertionError(f"the clauses for {check} let a wrong solution through")
                for clause in check.refutation(self.encoder, codes):
                    self.sat.add([*clause, -self.switches[number]] if self.switches else clause)
        return None


class Solver:
    def __init__(self, model: Model, engine: PythonEngine) -> None:
        symbols = model.symbols
        if engine.cells * symbols > limits.SOLVER_VARIABLES:
            raise SudokuRulesError(
                f"{engine.cells:,} cells of {symbols} symbols are past the solver's limit of "
                f"{limits.SOLVER_VARIABLES:,} choices"
            )
        self.model = model
        self.engine = engine
        self._spare: _Formula | None = None
        self._lock = threading.Lock()

    @contextmanager
    def _formula(self, deadline: Deadline) -> Iterator[_Formula]:
        """The kept formula, or a new one if another thread has it. One that was interrupted is dropped."""
        with self._lock:
            formula, self._spare = self._spare, None
        if formula is None:
            formula = _Formula(self.engine, self.model.widths)
            formula.encode(deadline)
        yield formula
        formula.searches += 1
        if formula.searches < _SEARCHES_PER_FORMULA and not formula.sat.is_committed:
            self._spare = formula

    def solutions(self, codes: bytes, limit: int | None, timeout: float | None) -> list[bytes]:
        deadline = Deadline(timeout)
        found: list[bytes] = []
        blanks = [cell for cell, code in enumerate(codes) if code == BLANK]
        with self._formula(deadline) as formula:
            # The clauses that rule out earlier solutions hold only while this variable is assumed.
            searching = formula.encoder.fresh()
            clues = formula.holding(codes, [cell for cell, code in enumerate(codes) if code != BLANK])
            while len(found) != limit and (solution := formula.find([*clues, searching], deadline)):
                found.append(solution)
                formula.sat.add([-searching, *(-literal for literal in formula.holding(solution, blanks))])
            formula.sat.add([-searching])
        return found

    def clash(self, codes: bytes, timeout: float | None) -> tuple[list[Rule], list[tuple[int, int]]]:
        """If there is no solution: a few rules, and givens as (cell, code), that cannot hold together."""
        formula = _Formula(self.engine, self.model.widths, has_switches=True)
        meanings: dict[int, Rule | tuple[int, int]] = {}
        by_rule: dict[int, int] = {}
        switches = {}
        for number, (check, (rule, *_)) in enumerate(
            zip(self.engine.checks, self.model.origins, strict=True)
        ):
            if rule is self.model.rule_of_givens:
                switches[number] = formula.encoder.fresh()
                meanings[switches[number]] = check.cells[0], check.mask.bit_length() - 1  # type: ignore[attr-defined]
            else:
                switches[number] = by_rule[id(rule)] = by_rule.get(id(rule)) or formula.encoder.fresh()
                meanings[switches[number]] = rule
        given = [cell for cell, code in enumerate(codes) if code != BLANK]
        meanings |= {
            literal: (cell, codes[cell])
            for cell, literal in zip(given, formula.holding(codes, given), strict=True)
        }
        formula.switches = switches

        deadline = Deadline(timeout)
        formula.encode(deadline)
        if formula.find(list(meanings), deadline):
            raise AssertionError("the puzzle has a solution after all")
        core = _shrink(formula, Deadline(min(_SHRINKING_SECONDS, deadline.left())))
        clashing = [meaning for literal, meaning in meanings.items() if literal in core]
        return [part for part in clashing if isinstance(part, Rule)], sorted(
            {part for part in clashing if isinstance(part, tuple)}
        )


def _shrink(formula: _Formula, deadline: Deadline) -> set[int]:
    """Drop each member of the last core in turn, and keep it out if the rest still clash."""
    core = set(formula.sat.core())
    with suppress(OutOfTime):
        for literal in sorted(core):
            if literal in core and not formula.find(sorted(core - {literal}), deadline):
                core = set(formula.sat.core())
    return core
