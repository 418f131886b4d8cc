"""The one seam between Python and the C kernel."""

from array import array
from collections.abc import Iterable
from itertools import chain

from ...grid.alphabet import BLANK, Alphabet
from ...grid.slots import Candidate
from ...report import Status
from ..model import Model
from ..packed import Packed
from ..patterns import CELL_CODES, ZERO, Found, PlainLine, Template
from ..python import PythonEngine
from .tables import Tables

try:
    from . import _kernel
except ImportError:
    PATHS: tuple[str, ...] = ()
else:
    PATHS = _kernel.PATHS  # those that this processor runs, fastest first

_BY_VALUE = 256  # as in objects.h


def _word_table(spelling: Alphabet) -> dict[str, int]:
    """Each word's code, with a flag on the numbers that stand for letters."""
    return {
        word: code | _BY_VALUE if spelling.is_by_value(word) else code
        for word, code in spelling.words.items()
    }


class KernelEngine(PythonEngine):
    """Gives the Python engine's answers, faster. Predicates still run in Python."""

    def __init__(self, model: Model, spelling: Alphabet, path: str) -> None:
        super().__init__(model)
        self.path = path
        geometry, tables = model.geometry, Tables(model)
        self.predicates = tables.in_python
        self.positions = tables.positions
        rows, columns = geometry.shape if geometry.area == self.slot_count else (0, 0)
        self.program = _kernel.Program(
            self.slot_count,
            model.widest,
            rows,
            columns,
            spelling.character_table,
            spelling.number_table,
            _word_table(spelling),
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
                    codes = boards.codes(index, self.slot_count)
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

    def search(self, codes: bytes, deleted: Iterable[Candidate]) -> "_kernel.Search":
        """It knows nothing of predicates."""
        return self.program.search(
            codes, array("I", chain.from_iterable(deleted)).tobytes() if deleted else b""
        )

    def count(self, counts: memoryview, boards: Packed, at: int, limit: int, each: int, in_all: int) -> int:
        """Count from board `at` on, with that much work for each and in all. Returns the next board."""
        return self.program.count(counts, boards, at, limit, each, in_all)

    def leave_dashes(self, statuses: memoryview, boards: Packed) -> None:
        """Make MALFORMED, so that Python reads them, the empty boards that may be rules of dashes."""
        zero = next((byte for byte in (ZERO, 0) if boards.table[byte] == BLANK), BLANK)
        self.program.leave_dashes(statuses, boards, zero)


def find_boards(block: bytes, cells: int, table: bytes, shape: PlainLine) -> Found:
    """`table` has the code of each character."""
    answers, puzzles = (
        Packed(block, table, memoryview(starts).cast("q"))
        for starts in _kernel.find_boards(block, cells, ord(shape.delimiter or "\0"), *shape[1:])
    )
    return Found(range(len(answers.starts) + 1), answers, puzzles if shape.puzzle >= 0 else None)


def match(block: bytes, cells: int, template: Template) -> Found:
    data, starts, lines = _kernel.match(block, cells, *template)
    answers = Packed(data, CELL_CODES, memoryview(starts).cast("q")[:-1])
    puzzles = answers._replace(data=data[cells:]) if template.words[1] else None
    return Found(memoryview(lines).cast("q"), answers, puzzles)
