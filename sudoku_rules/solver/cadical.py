"""The checks as clauses for CaDiCaL, which runs in short bursts so that a deadline or Ctrl-C stops it."""

import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from operator import attrgetter
from types import ModuleType

from ..checks import Allowed, Distinct
from ..checks.clauses import Clause, Encoder, variable_for
from ..deadline import Deadline
from ..engine import PythonEngine
from ..engine.model import Model
from ..errors import OutOfTime, import_extra
from ..grid.alphabet import BLANK
from ..grid.slots import Candidate
from ..report import Rule
from .turns import Search

# A burst is limited by its conflicts, whose number is adjusted to make it take about this long.
_BURST_SECONDS = 0.05
_FIRST_BURST_CONFLICTS = 200
_FEWEST_BURST_CONFLICTS = 50
_CLAUSES_BETWEEN_PAUSES = 10_000

# Values of python-sat's: the argument that leaves Ctrl-C to Python, and two verdicts.
_NO_CTRL_C_HANDLER = 0
_UNDECIDED = 0
_SATISFIABLE = 1

# Any set of rules that clash is a true answer, so only this long goes into making it smaller.
_SHRINKING_SECONDS = 5.0

# It yields whenever it could be paused, and returns a solution, or None if there is none.
_Attempt = Generator[None, None, bytes | None]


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

    # Python looks up `__del__`, gets `free` and calls that. No Python code runs, so a signal waits for code
    # that can pass it on.
    __del__ = property(attrgetter("free"))


class _Formula:
    """The checks of an engine, as clauses in one instance of the solver.

    Its long methods are generators, which yield None whenever they could be paused.
    """

    def __init__(
        self, engine: PythonEngine, encoder: Encoder, purpose: str, switches: Mapping[int, int] | None = None
    ) -> None:
        """With `switches`, the check at position n holds only while the variable `switches[n]` is assumed."""
        self._engine = engine
        self._encoder = encoder
        self._switches = switches
        self._sat = _Cadical(require(purpose))
        self._last_assumptions: Sequence[int] = ()
        self._burst_conflicts = _FIRST_BURST_CONFLICTS

    def encode(self) -> Iterator[None]:
        """Add the clauses of the board and of every check."""
        encoder = self._encoder
        yield from self.add([-variable] for variable in encoder.known_false)
        yield from self.add(encoder.one_symbol_per_slot())
        for position, check in enumerate(self._engine.checks):
            yield from self._add_for_check(position, check.clauses(encoder))

    def add(self, clauses: Iterable[Clause]) -> Iterator[None]:
        """Add clauses that always hold."""
        remaining = iter(clauses)
        while batch := list(islice(remaining, _CLAUSES_BETWEEN_PAUSES)):
            for clause in batch:
                self._sat.add_clause(clause)
            yield

    def find(self, assumptions: Sequence[int] = ()) -> _Attempt:
        """Return a solution that the engine has passed, or None if there is none."""
        while (yield from self._is_satisfiable(assumptions)):
            codes = self._encoder.decode(self._sat.model())
            broken = self._broken(codes, assumptions)
            if not broken:
                return codes
            for position in broken:
                yield from self._reject(codes, position)
        return None

    def core(self) -> set[int]:
        """Return some of the last assumptions, which cannot hold together."""
        return set(self._sat.core(self._last_assumptions) or [])

    def _add_for_check(self, position: int, clauses: Iterable[Clause]) -> Iterator[None]:
        """Add clauses that hold while the check at that position is switched on."""
        if self._switches is None:
            return self.add(clauses)
        switched_off = [-self._switches[position]]
        return self.add(clause + switched_off for clause in clauses)

    def _broken(self, codes: bytes, assumptions: Sequence[int]) -> list[int]:
        """Return the positions of the checks that a board breaks, among those that are switched on."""
        broken = self._engine.broken(codes)
        if self._switches is None:
            return broken
        switched_on = set(assumptions)
        return [position for position in broken if self._switches[position] in switched_on]

    def _reject(self, codes: bytes, position: int) -> Iterator[None]:
        """Add clauses that rule out a board, which breaks the check at that position."""
        check = self._engine.checks[position]
        if check not in self._encoder.enforced_by_rejection:
            raise AssertionError(f"the clauses for {check} let a wrong solution through")
        return self._add_for_check(position, check.refutation(self._encoder, codes))

    def _is_satisfiable(self, assumptions: Sequence[int]) -> Generator[None, None, bool]:
        while True:
            started = time.monotonic()
            self._sat.limit_conflicts(self._burst_conflicts)
            verdict: int = self._sat.solve(assumptions, _NO_CTRL_C_HANDLER)
            if verdict != _UNDECIDED:
                self._last_assumptions = assumptions
                return verdict == _SATISFIABLE
            if time.monotonic() - started < _BURST_SECONDS:
                self._burst_conflicts *= 2
            else:
                self._burst_conflicts = max(_FEWEST_BURST_CONFLICTS, self._burst_conflicts // 2)
            yield


def sat_solutions(engine: PythonEngine, codes: bytes, deleted: Iterable[Candidate]) -> Search:
    """Yield every solution, and None whenever the search could be paused."""
    model = engine.model
    units = [check.slots for check in engine.checks if isinstance(check, Distinct)]
    ruled_out = _ruled_out_by_clues(model, codes, units).union(deleted)
    widest = model.widest
    known_false = {variable_for(slot, code, widest) for slot, code in ruled_out}
    encoder = Encoder(model.slots.width, units, known_false)
    formula = _Formula(engine, encoder, "solving")
    yield from formula.encode()
    while True:
        solution = yield from formula.find()
        if solution is None:
            return
        yield solution
        some_slot_differs = [-encoder.literal(slot, code) for slot, code in enumerate(solution)]
        yield from formula.add([some_slot_differs])


def _ruled_out_by_clues(model: Model, codes: bytes, units: Iterable[Sequence[int]]) -> set[Candidate]:
    """Return the other symbols of each clue's slot, and each clue's symbol in the blanks of its units."""
    clues = {slot: code for slot, code in enumerate(codes) if code != BLANK}
    ruled_out: set[Candidate] = set()
    for slot, clue in clues.items():
        ruled_out.update((slot, code) for code in range(model.slots.width[slot]) if code != clue)
    for unit in units:
        placed = {clues[slot] for slot in unit if slot in clues}
        blanks = [slot for slot in unit if slot not in clues]
        ruled_out.update(product(blanks, placed))
    return ruled_out


def clash(engine: PythonEngine, codes: bytes, deadline: Deadline) -> tuple[list[Rule], list[Candidate]]:
    """Return a few rules and givens that cannot hold together, for a puzzle that has no solution."""
    model = engine.model
    # A unit that may be switched off cannot be relied on.
    encoder = Encoder(model.slots.width, units=())
    switches, meanings = _make_switches(model, encoder)
    for slot, code in enumerate(codes):
        if code != BLANK:
            meanings[encoder.literal(slot, code)] = slot, code

    formula = _Formula(engine, encoder, "explaining why there is no solution", switches)
    for _ in formula.encode():
        deadline.check()
    if _has_solution(formula, list(meanings), deadline):
        raise AssertionError("the puzzle has a solution after all")
    core = _small_core(formula, deadline)

    clashing = [meaning for literal, meaning in meanings.items() if literal in core]
    rules = [meaning for meaning in clashing if isinstance(meaning, Rule)]
    givens = {meaning for meaning in clashing if not isinstance(meaning, Rule)}
    return rules, sorted(givens)


def _make_switches(model: Model, encoder: Encoder) -> tuple[dict[int, int], dict[int, Rule | Candidate]]:
    """Return the switch of the check at each position, and the rule or given that each switch stands for.

    The checks of a rule share a switch, but each of the rule file's givens has its own.
    """
    switches = {}
    meanings: dict[int, Rule | Candidate] = {}
    switch_of_rule: dict[int, int] = {}
    for position, (check, origin) in enumerate(model.checks_with_origins()):
        if origin.rule_number == model.givens_rule_number and isinstance(check, Allowed):
            switch = encoder.new_variable()
            given_code = check.mask.bit_length() - 1
            meanings[switch] = check.slots[0], given_code
        else:
            if origin.rule_number not in switch_of_rule:
                switch_of_rule[origin.rule_number] = encoder.new_variable()
            switch = switch_of_rule[origin.rule_number]
            meanings[switch] = origin.rule
        switches[position] = switch
    return switches, meanings


def _small_core(formula: _Formula, deadline: Deadline) -> set[int]:
    """Return as few of the last assumptions that still clash as there is time to find.

    Each is dropped in turn, and stays out if the rest clash without it.
    """
    core = formula.core()
    soon = Deadline(min(_SHRINKING_SECONDS, deadline.left()))
    with suppress(OutOfTime):
        for literal in sorted(core):
            if literal not in core:
                continue  # it went out with an earlier one
            if not _has_solution(formula, sorted(core - {literal}), soon):
                core = formula.core()
    return core


def _has_solution(formula: _Formula, assumptions: Sequence[int], deadline: Deadline) -> bool:
    """Return whether there is a solution under those assumptions, checking the deadline at each pause."""
    attempt = formula.find(assumptions)
    try:
        while True:
            deadline.check()
            next(attempt)
    except StopIteration as end:
        return end.value is not None
