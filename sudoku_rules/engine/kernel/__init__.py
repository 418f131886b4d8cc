"""The one seam between Python and the C kernel."""

from array import array
from collections.abc import Iterable
from itertools import chain

from ...alphabet import Alphabet
from ...report import Status
from ..model import Model
from ..packed import Packed
from ..python import PythonEngine
from .tables import Tables

try:
    from . import _kernel
except ImportError:
    PATHS: tuple[str, ...] = ()
else:
    PATHS = _kernel.PATHS  # those that this processor runs, fastest first


class KernelEngine(PythonEngine):
    """Gives the Python engine's answers, faster. Predicates still run in Python."""

    def __init__(self, model: Model, spelling: Alphabet, path: str) -> None:
        super().__init__(model)
        self.path = path
        geometry, tables = model.geometry, Tables(model)
        self.predicates = tables.in_python
        self.positions = tables.positions
        rows, columns = geometry.shape if geometry.area == self.cells else (0, 0)
        self.program = _kernel.Program(
            self.cells,
            model.symbols,
            rows,
            columns,
            spelling.character_table,
            spelling.number_table,
            dict(spelling.words),
            *tables.sections(),
        )
        if model.layers:
            return  # only Python reads `5/dark`
        # Bound straight to C: a Python frame would cost as much as the check itself.
        self.quick_codes = self.program.codes  # type: ignore[method-assign]
        self.quick_pack = self.program.pack  # type: ignore[method-assign]
        if not self.predicates:
            self.quick_status = self.program.status  # type: ignore[method-assign]

    def broken(self, codes: bytes) -> list[int]:
        found = self.program.broken(codes)
        if found:
            found = [self.positions[number] for number in found]
        if self.predicates:
            found += [number for number, check in self.predicates.items() if not check.holds(codes)]
        found.sort()
        return found

    def judge(self, statuses: memoryview, boards: Packed, puzzles: Packed | None) -> None:
        self.program.judge(self.path, statuses, boards, puzzles)
        if self.predicates:
            for index, status in enumerate(statuses):
                if status >= Status.INCOMPLETE:
                    codes = boards.codes(index, self.cells)
                    if not all(check.holds(codes) for check in self.predicates.values()):
                        statuses[index] = Status.INVALID

    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        counts: memoryview,
        conflicts: memoryview,
    ) -> None:
        if self.predicates:
            super().locate(statuses, boards, puzzles, counts, conflicts)
        else:
            self.program.locate(statuses, boards, puzzles, self.givens, counts, conflicts)

    def search(self, codes: bytes, struck: Iterable[tuple[int, int]]) -> "_kernel.Search":
        """It knows nothing of predicates."""
        return self.program.search(
            codes, array("I", chain.from_iterable(struck)).tobytes() if struck else b""
        )

    def leave_doubtful(self, statuses: memoryview, boards: Packed, most_zeros: int) -> None:
        """Make MALFORMED, so that Python reads them, the incomplete lines that may be something else."""
        self.program.leave_doubtful(statuses, boards, most_zeros)


def find_boards(
    block: bytes, cells: int, delimiter: str, fields: int, answer: int, puzzle: int
) -> tuple[memoryview, memoryview | None]:
    """Where the answer and the puzzle start on each line of a block, or -1 on a line that is not plain.

    With a delimiter, a line has that many `fields`, and `answer` and `puzzle` count columns. Without
    one, they count the fields that are as long as a board, of which a line has `fields`.
    """
    answers, puzzles = _kernel.find_boards(block, cells, ord(delimiter or "\0"), fields, answer, puzzle)
    return memoryview(answers).cast("q"), memoryview(puzzles).cast("q") if puzzle >= 0 else None
