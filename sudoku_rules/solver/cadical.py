"""CaDiCaL, run in short bursts so that a deadline or Ctrl-C stops it."""

import math
import time
from collections.abc import Iterable, Sequence
from itertools import islice

from ..checks.clauses import Clause
from ..errors import OutOfTime, import_extra

_BURST_SECONDS = 0.1
_CONFLICTS_BEFORE_COMMITTING = 2_000


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout must be 0 seconds or more, not {timeout}")
        self.timeout = timeout
        self.end = math.inf if timeout is None else time.monotonic() + timeout

    def left(self) -> float:
        return max(0.0, self.end - time.monotonic())

    def check(self) -> None:
        if not self.left():
            raise OutOfTime(f"the solver timed out after {self.timeout:g} s, so the answer is not known")


class Cadical:
    def __init__(self) -> None:
        self._solver = import_extra("pysat.solvers", "solve", "solving").Cadical195()
        self._solve = import_extra("pysolvers", "solve", "solving").cadical195_solve_lim
        self.add = self._solver.add_clause
        self.is_committed = False

    def add_all(self, clauses: Iterable[Clause], deadline: Deadline) -> None:
        clauses = iter(clauses)
        while some := list(islice(clauses, 10_000)):
            deadline.check()
            for clause in some:
                self.add(clause)

    def solve(self, assumptions: Sequence[int], deadline: Deadline, may_commit: bool) -> bool:
        """With `may_commit`, a search that proves hard makes its assumptions permanent.

        The solver can then simplify by them, which makes a 25x25 puzzle some twenty times faster.
        """
        conflicts, spent = 200, 0
        while True:
            deadline.check()
            if may_commit and spent > _CONFLICTS_BEFORE_COMMITTING and not self.is_committed:
                self.is_committed = True
                self.add_all(([literal] for literal in assumptions), deadline)
            started = time.monotonic()
            self._solver.conf_budget(conflicts)
            # The public method would install a Ctrl-C handler that jumps out of the solver and leaves it
            # unusable. The last argument turns that off.
            if verdict := self._solve(self._solver.cadical, () if self.is_committed else assumptions, 0):
                self._solver.status, self._solver.prev_assumps = verdict > 0, assumptions
                return bool(verdict > 0)
            spent += conflicts
            is_short = time.monotonic() - started < _BURST_SECONDS
            conflicts = 2 * conflicts if is_short else max(50, conflicts // 2)

    def model(self) -> list[int]:
        return self._solver.get_model()  # type: ignore[no-any-return]

    def core(self) -> list[int]:
        """Some of the last assumptions, which cannot hold together."""
        return self._solver.get_core() or []
