"""Finds solutions. A search over narrowing checks does that, and others join in when it is slow."""

from collections.abc import Iterator, Sequence
from functools import partial

from .. import limits
from ..checks import Predicate, Sum
from ..deadline import Deadline
from ..engine import PythonEngine
from ..engine.kernel import KernelEngine
from ..engine.model import Model
from ..engine.repair import work_of_a_look_at_all
from ..errors import MissingExtraError, SudokuRulesError
from ..garbage import without_collections
from ..grid.slots import Candidate
from .derive import strengthened
from .search import search
from .turns import Search, Sharing, solutions_by_turns

WORK_PER_CALL = 1_000_000  # some milliseconds of the kernel's
_QUICK_TRY_DIVISOR = 10  # a quick try is thrown away if it does not finish, so it gets only a part of that
_MOST_SOLUTIONS_PER_CALL = 256
_LARGE_MODEL = 5_000  # slots times symbols
# Local search fills an empty board with about 5 looks at each candidate. It is asked for few solutions.
_REPAIR_WORK = 20
_MOST_REPAIRS = 8
MOST_REPAIR_WORK = 200_000_000  # about a second of the kernel's, which nothing can cut short

# CaDiCaL is at its best on large boards, and at its worst on sums.
_MOSTLY_CADICAL = Sharing(patience=0.05, first_share=0.05)
_MOSTLY_SEARCH = Sharing(patience=2.0, first_share=0.7)
_USUAL_SHARING = Sharing(patience=0.25, first_share=0.3)


class Solver:
    """Finds the solutions of boards under the checks of one engine.

    Where a method takes `deleted`, those are candidates that no solution may use.
    """

    @without_collections()
    def __init__(self, engine: PythonEngine) -> None:
        model = engine.model
        if model.slot_count * model.widest > limits.SOLVER_VARIABLES:
            raise SudokuRulesError(
                f"{model.slot_count:,} cells of {model.widest} symbols are past the solver's limit of "
                f"{limits.SOLVER_VARIABLES:,} choices"
            )
        self.engine = engine
        self.model = strengthened(model)
        self.has_predicates = any(isinstance(check, Predicate) for check in model.checks)
        self.is_large = model.slot_count * model.widest > _LARGE_MODEL
        self.kernel = _kernel_for(self.model, engine)
        self.sharing = self._choose_sharing()

    def first(self, codes: bytes, deleted: Sequence[Candidate], deadline: Deadline) -> bytes | None:
        """Return any one solution, or None if there is none."""
        # Most calls end at once, and then need none of the machinery of `solutions`.
        if self.kernel and not self.has_predicates:
            deadline.check()
            running = self.kernel.search(codes, deleted)
            solution, is_over = running.run(1, WORK_PER_CALL // _QUICK_TRY_DIVISOR)
            if solution and not self.engine.broken(solution):
                return solution
            if is_over and not solution:
                return None
        return next(self.solutions(codes, deadline, deleted), None)

    def count(
        self, codes: bytes, limit: int | None, deadline: Deadline, deleted: Sequence[Candidate] = ()
    ) -> int:
        """Return the number of solutions, up to the limit."""
        count = 0
        for _ in self.solutions(codes, deadline, deleted):
            count += 1
            if limit is not None and count >= limit:
                break
        return count

    def solutions(
        self, codes: bytes, deadline: Deadline, deleted: Sequence[Candidate] = ()
    ) -> Iterator[bytes]:
        """Yield every solution, once, after the engine has passed it."""
        first = self._first_search(codes, deleted)
        if self.is_large and not self.has_predicates:
            first = self._with_repairs(first, codes, deleted, deadline)
        start_second = partial(self._second_search, codes, deleted)
        return solutions_by_turns(first, start_second, self.sharing, deadline)

    def _choose_sharing(self) -> Sharing:
        """Return how the search is to share its time with CaDiCaL, by which of them the rules suit."""
        model = self.engine.model
        has_sums = any(isinstance(check, Sum) and not check.is_count for check in model.checks)
        if self.has_predicates or (self.is_large and not has_sums):
            return _MOSTLY_CADICAL
        if has_sums and self.kernel:
            return _MOSTLY_SEARCH
        return _USUAL_SHARING

    def _first_search(self, codes: bytes, deleted: Sequence[Candidate]) -> Search:
        """Search on the kernel if there is one, and keep only the boards that the engine passes."""
        if self.kernel:
            full_boards = _search_on_kernel(self.kernel, codes, deleted)
        else:
            full_boards = search(self.model, codes, deleted)
        for board in full_boards:
            if board is not None and self._is_solution(board):
                yield board
            else:
                yield None

    def _with_repairs(
        self, search: Search, codes: bytes, deleted: Sequence[Candidate], deadline: Deadline
    ) -> Search:
        """Yield what a search does. When it first pauses with nothing, let local search find what it can."""
        met: set[bytes] = set()
        for board in search:
            yield board
            if board is None:
                break
            met.add(board)
            if len(met) == _MOST_REPAIRS:  # it is doing well
                yield from search
                return
        else:
            return

        work = min(_REPAIR_WORK * work_of_a_look_at_all(self.engine.model), MOST_REPAIR_WORK)
        for seed in range(_MOST_REPAIRS):
            board = self.engine.repair(codes, deleted, seed, work, deadline)
            if board is None or board in met:
                break
            met.add(board)
            yield board
        for board in search:
            yield None if board in met else board

    def _is_solution(self, board: bytes) -> bool:
        """Return whether the engine passes a board that the first search has found.

        The kernel knows nothing of predicates, so those may fail. Any other failure is a bug.
        """
        broken = self.engine.broken(board)
        if not all(isinstance(self.engine.checks[position], Predicate) for position in broken):
            raise AssertionError("the search let a wrong solution through")
        return not broken

    def _second_search(self, codes: bytes, deleted: Sequence[Candidate]) -> Search | None:
        """Return CaDiCaL's search. Without it, Python's is still of use if it has predicates to heed."""
        from . import cadical

        try:
            cadical.require("solving")
        except MissingExtraError:
            return search(self.model, codes, deleted) if self.has_predicates else None
        return cadical.sat_solutions(self.engine, codes, deleted)


def _kernel_for(model: Model, engine: PythonEngine) -> KernelEngine | None:
    """Return a kernel with the checks of the strengthened model, if the engine is one."""
    if not isinstance(engine, KernelEngine):
        return None
    if model.checks == engine.model.checks:
        return engine
    return KernelEngine(model, model.alphabet, engine.path)


def _search_on_kernel(kernel: KernelEngine, codes: bytes, deleted: Sequence[Candidate]) -> Search:
    """Yield each full board that the kernel finds, and None after each call that finds none."""
    running = kernel.search(codes, deleted)
    board_count = 0
    is_over = False
    while not is_over:
        # Few at first, as the caller may want no more.
        wanted = min(board_count // 2 + 1, _MOST_SOLUTIONS_PER_CALL)
        boards, is_over = running.run(wanted, WORK_PER_CALL)
        if not boards:
            yield None
        for start in range(0, len(boards), len(codes)):
            yield boards[start : start + len(codes)]
            board_count += 1
