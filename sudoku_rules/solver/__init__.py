"""Finds solutions. A search over narrowing checks does that, and CaDiCaL joins in when it is slow."""

import itertools
import time
from collections.abc import Iterator, Sequence

from .. import limits
from ..checks import Predicate, Sum
from ..deadline import Deadline
from ..engine import PythonEngine
from ..engine.kernel import KernelEngine
from ..errors import MissingExtraError, SudokuRulesError
from .derive import strengthened
from .search import search

Struck = Sequence[tuple[int, int]]  # candidates that are ruled out, each a cell and a code
Stream = Iterator[bytes | None]  # solutions, and None whenever it could be paused

WORK_PER_CALL = 1_000_000  # some milliseconds of the kernel's
# CaDiCaL starts over, so the solutions so far must be remembered. With more, the search is doing well.
_MOST_REMEMBERED = 1_000
_LARGE_MODEL = 5_000  # cells times symbols


class Solver:
    """Finds the solutions of boards under the checks of one engine."""

    def __init__(self, engine: PythonEngine) -> None:
        model = engine.model
        if model.cells * model.symbols > limits.SOLVER_VARIABLES:
            raise SudokuRulesError(
                f"{model.cells:,} cells of {model.symbols} symbols are past the solver's limit of "
                f"{limits.SOLVER_VARIABLES:,} choices"
            )
        self.engine = engine
        self.model = strengthened(model)
        self.has_predicates = any(isinstance(check, Predicate) for check in model.checks)
        self.kernel = engine if isinstance(engine, KernelEngine) else None
        if self.kernel and self.model.checks != model.checks:
            self.kernel = KernelEngine(self.model, model.alphabet, self.kernel.path)
        # For how many seconds the search goes on alone, and what share of the time it has after that.
        has_sums = any(isinstance(check, Sum) and not check.is_count for check in model.checks)
        if self.has_predicates or (model.cells * model.symbols > _LARGE_MODEL and not has_sums):
            self.patience, self.share = 0.05, 0.05
        else:
            self.patience, self.share = (2.0, 0.7) if has_sums and self.kernel else (0.25, 0.3)

    def first(self, codes: bytes, struck: Struck, deadline: Deadline) -> bytes | None:
        """Any one solution. Most calls end at once, and then need none of the machinery of `solutions`."""
        if self.kernel and not self.has_predicates:
            deadline.check()
            found, is_over = self.kernel.search(codes, struck).run(1, WORK_PER_CALL // 10)
            if is_over or (found and not self.engine.broken(found)):
                return found or None
        return next(self.solutions(codes, deadline, struck), None)

    def some(self, codes: bytes, limit: int, deadline: Deadline) -> list[bytes]:
        return list(itertools.islice(self.solutions(codes, deadline), limit))

    def count(self, codes: bytes, limit: int | None, deadline: Deadline, struck: Struck = ()) -> int:
        """The number of solutions, up to the limit."""
        count = 0
        for _ in self.solutions(codes, deadline, struck):
            count += 1
            if limit is not None and count >= limit:
                break
        return count

    def solutions(self, codes: bytes, deadline: Deadline, struck: Struck = ()) -> Iterator[bytes]:
        """Every solution, once, after the engine has passed it."""
        streams, spent = [self._own(codes, struck)], [0.0, 0.0]
        met: set[bytes] | None = set()
        waited = 0.0
        while True:
            deadline.check()
            turn = len(streams) > 1 and spent[1] * self.share < spent[0] * (1 - self.share)
            started = time.monotonic()
            try:
                solution = next(streams[turn])
            except StopIteration:
                return
            except MissingExtraError:
                streams[1] = search(self.model, codes, struck)
                streams, waited = streams[: 1 + self.has_predicates], -float("inf")
                continue
            if len(streams) > 1:
                spent[turn] += time.monotonic() - started
            elif (
                solution is None
                and (waited := waited + time.monotonic() - started) > self.patience
                and met is not None
            ):
                from .cadical import sat_solutions

                streams.append(sat_solutions(self.engine, codes, struck))
            if solution is None or (met is not None and solution in met):
                continue
            if met is not None:
                met.add(solution)
                met = met if len(met) <= _MOST_REMEMBERED or len(streams) > 1 else None
            yield solution

    def _own(self, codes: bytes, struck: Struck) -> Stream:
        for solution in self._on_kernel(codes, struck) if self.kernel else search(self.model, codes, struck):
            broken = self.engine.broken(solution) if solution else ()
            if not all(isinstance(self.engine.checks[number], Predicate) for number in broken):
                raise AssertionError("the search let a wrong solution through")
            yield None if broken else solution

    def _on_kernel(self, codes: bytes, struck: Struck) -> Stream:
        assert self.kernel is not None
        running, count, is_over = self.kernel.search(codes, struck), 0, False
        while not is_over:
            found, is_over = running.run(min(count // 2 + 1, 256), WORK_PER_CALL)
            yield from (found[at : at + len(codes)] or None for at in range(0, len(found) or 1, len(codes)))
            # Few at first, as the caller may want no more.
            count += len(found) // len(codes)
