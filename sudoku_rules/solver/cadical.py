"""The checks as clauses for CaDiCaL, which runs in short bursts so that a deadline or Ctrl-C stops it."""

import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import attrgetter
from types import ModuleType

from ..checks import Allowed, Distinct
from ..checks.clauses import Clause, Encoder, variable
from ..deadline import Deadline
from ..engine import PythonEngine
from ..errors import OutOfTime, import_extra
from ..grid.alphabet import BLANK
from ..grid.slots import Candidate
from ..report import Rule

_BURST_SECONDS = 0.05
_NO_CTRL_C_HANDLER = 0
# Any set of rules that clash is a true answer, so only this long goes into making it smaller.
_SHRINKING_SECONDS = 5.0


def require(purpose: str) -> ModuleType:
    """Return python-sat's extension module, or raise MissingExtraError, which names the purpose."""
    library: ModuleType = import_extra("pysat.solvers", "solve", purpose).pysolvers
    return library


class _Cadical:
    """One instance of the solver, through python-sat's extension module.

    Its public class will not do. Solving there installs a Ctrl-C handler that leaves the solver unusable,
    and Python drops a Ctrl-C that lands in that class's `__del__`.
    """

    def __init__(self, library: ModuleType) -> None:
        handle = library.cadical195_new()
        self.free = partial(library.cadical195_del, handle, None)
        self.add_clause = partial(library.cadical195_add_cl, handle)
        self.limit_conflicts = partial(library.cadical195_cbudget, handle)
        self.solve = partial(library.cadical195_solve_lim, handle)
        self.model = partial(library.cadical195_model, handle)
        self.core = partial(library.cadical195_core, handle)

    # This runs no Python code, so a signal waits for code that can pass it on.
    __del__ = property(attrgetter("free"))


class Formula:
    """Its long methods are generators, which yield None whenever they could be paused."""

    def __init__(self, engine: PythonEngine, encoder: Encoder, purpose: str) -> None:
        self.engine = engine
        self.encoder = encoder
        self._sat = _Cadical(require(purpose))
        self._assumed: Sequence[int] = ()
        self._conflicts = 200
        # With these, check number n holds only while the variable `switches[n]` is assumed.
        self.switches: Mapping[int, int] = {}

    def add(self, clauses: Iterable[Clause], number: int | None = None) -> Iterator[None]:
        off = [-self.switches[number]] if self.switches and number is not None else []
        clauses = iter(clauses)
        while some := list(islice(clauses, 10_000)):
            for clause in some:
                self._sat.add_clause(clause + off if off else clause)
            yield

    def encode(self) -> Iterator[None]:
        yield from self.add([-literal] for literal in self.encoder.false)
        yield from self.add(self.encoder.one_symbol_per_cell())
        for number, check in enumerate(self.engine.checks):
            yield from self.add(check.clauses(self.encoder), number)

    def find(self, assumptions: Sequence[int] = ()) -> Generator[None, None, bytes | None]:
        """Returns a solution that the engine has passed, or None."""
        symbols, cells = self.encoder.symbols, self.encoder.cells
        while (yield from self._is_satisfiable(assumptions)):
            true = (literal for literal in self._sat.model()[: cells * symbols] if literal > 0)
            codes = bytes([(literal - 1) % symbols for literal in true])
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
                yield from self.add(check.refutation(self.encoder, codes), number)
        return None

    def core(self) -> set[int]:
        """Some of the last assumptions, which cannot hold together."""
        return set(self._sat.core(self._assumed) or [])

    def _is_satisfiable(self, assumptions: Sequence[int]) -> Generator[None, None, bool]:
        while True:
            started = time.monotonic()
            self._sat.limit_conflicts(self._conflicts)
            if verdict := self._sat.solve(assumptions, _NO_CTRL_C_HANDLER):
                self._assumed = assumptions
                return bool(verdict > 0)
            is_short = time.monotonic() - started < _BURST_SECONDS
            self._conflicts = 2 * self._conflicts if is_short else max(50, self._conflicts // 2)
            yield


def sat_solutions(engine: PythonEngine, codes: bytes, deleted: Iterable[Candidate]) -> Iterator[bytes | None]:
    """Every solution, with None between them whenever it could be paused."""
    model = engine.model
    units = [check.slots for check in engine.checks if isinstance(check, Distinct)]
    clues = {cell: code for cell, code in enumerate(codes) if code != BLANK}
    false = {
        (cell, code)
        for cell, clue in clues.items()
        for code in range(model.slots.width[cell])
        if code != clue
    }
    for unit in units:
        placed = {clues[cell] for cell in unit if cell in clues}
        false.update((cell, code) for cell in unit if cell not in clues for code in placed)
    literals = {variable(cell, code, model.widest) for cell, code in false.union(deleted)}
    formula = Formula(engine, Encoder(model.slots.width, units, literals), "solving")
    yield from formula.encode()
    while solution := (yield from formula.find()):
        yield solution
        yield from formula.add(
            [[-formula.encoder.literals(cell)[code] for cell, code in enumerate(solution)]]
        )


def clash(engine: PythonEngine, codes: bytes, deadline: Deadline) -> tuple[list[Rule], list[Candidate]]:
    """If there is no solution: a few rules and givens that cannot hold together."""
    model = engine.model
    # A unit that may be switched off cannot be relied on.
    formula = Formula(engine, Encoder(model.slots.width, ()), "explaining why there is no solution")
    meanings: dict[int, Rule | Candidate] = {}
    by_rule: dict[int, int] = {}
    switches = {}
    for number, (check, origin) in enumerate(model.checks_with_origins()):
        if origin.rule_number == model.givens_rule_number and isinstance(check, Allowed):
            switches[number] = formula.encoder.fresh()
            meanings[switches[number]] = check.slots[0], check.mask.bit_length() - 1
        else:
            if origin.rule_number not in by_rule:
                by_rule[origin.rule_number] = formula.encoder.fresh()
            switches[number] = by_rule[origin.rule_number]
            meanings[switches[number]] = origin.rule
    meanings |= {
        formula.encoder.literals(cell)[code]: (cell, code) for cell, code in enumerate(codes) if code != BLANK
    }
    formula.switches = switches

    for _ in formula.encode():
        deadline.check()
    if _finished(formula.find(list(meanings)), deadline):
        raise AssertionError("the puzzle has a solution after all")
    # Drop each member of the core in turn, and keep it out if the rest still clash.
    core, soon = formula.core(), Deadline(min(_SHRINKING_SECONDS, deadline.left()))
    with suppress(OutOfTime):
        for literal in sorted(core):
            if literal in core and not _finished(formula.find(sorted(core - {literal})), soon):
                core = formula.core()
    clashing = [meaning for literal, meaning in meanings.items() if literal in core]
    givens = sorted({part for part in clashing if isinstance(part, tuple)})
    return [part for part in clashing if isinstance(part, Rule)], givens


def _finished(finding: Generator[None, None, bytes | None], deadline: Deadline) -> bytes | None:
    try:
        while True:
            deadline.check()
            next(finding)
    except StopIteration as end:
        solution: bytes | None = end.value
        return solution
