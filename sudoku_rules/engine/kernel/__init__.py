"""The one seam between Python and the C kernel."""

import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain

from ...deadline import Deadline
from ...grid.alphabet import BLANK, Alphabet
from ...grid.slots import Candidate
from ...report import Status
from ..model import Model
from ..packed import Packed
from ..patterns import CELL_CODES, ZERO, Found, PlainLine, Template
from ..python import PythonEngine
from .demands import DemandTable, GroupSort
from .tables import Tables

try:
    from . import _kernel
except ImportError:
    PATHS: tuple[str, ...] = ()
else:
    PATHS = _kernel.PATHS  # those that this processor runs, fastest first

_BY_VALUE = 256  # a flag beside a code, as in objects.h
_NO_SHAPE = 0, 0  # as rows and columns, for a board whose slots are not one full rectangle
_NO_DELIMITER = 0


class KernelEngine(PythonEngine):
    """Gives the Python engine's answers, faster. The checks that have no row still run in Python."""

    def __init__(self, model: Model, spelling: Alphabet, path: str) -> None:
        """`spelling` is how boards are written, and `path` is one of PATHS."""
        super().__init__(model)
        self.path = path
        tables = Tables(model)
        self._in_python = tables.in_python
        self._position_of_row = tables.position_of_row
        self.program = _make_program(model, spelling, tables)
        if model.layers:
            return  # only Python reads `5/dark`
        # Bound straight to C: a Python frame would cost as much as the check itself.
        self.quick_codes = self.program.codes  # type: ignore[method-assign]
        self.quick_pack = self.program.pack  # type: ignore[method-assign]
        if not self._in_python:
            self.quick_status = self.program.status  # type: ignore[method-assign]

    def broken(self, codes: bytes) -> list[int]:
        positions = []
        for row in self.program.broken(codes):
            positions.append(self._position_of_row[row])
        if self._in_python:
            positions += [position for position, check in self._in_python.items() if not check.holds(codes)]
        positions.sort()
        return positions

    def judge(self, statuses: memoryview, boards: Packed, puzzles: Packed | None) -> None:
        self.program.judge(self.path, statuses, boards, puzzles)
        if not self._in_python:
            return
        for index, status in enumerate(statuses):
            has_passed_so_far = status >= Status.INCOMPLETE
            if has_passed_so_far:
                codes = boards.codes(index, self.slot_count)
                if not all(check.holds(codes) for check in self._in_python.values()):
                    statuses[index] = Status.INVALID

    def locate(
        self,
        statuses: memoryview,
        boards: Packed,
        puzzles: Packed | None,
        counts: memoryview,
        conflicts: memoryview,
    ) -> None:
        if self._in_python:
            super().locate(statuses, boards, puzzles, counts, conflicts)
        else:
            self.program.locate(statuses, boards, puzzles, self.givens, counts, conflicts)

    def candidates(self, are_read: memoryview, boards: Packed, flags: memoryview) -> None:
        self.program.candidates(are_read, boards, flags)
        if self._in_python:
            self._rule_out(self._in_python.values(), are_read, boards, flags)

    def search(self, codes: bytes, deleted: Iterable[Candidate]) -> "_kernel.Search":
        """Return a search for the board's solutions. It knows nothing of the checks that run in Python."""
        return self.program.search(codes, _packed(deleted) if deleted else b"")

    def _repaired(
        self, codes: bytes, deleted: Sequence[Candidate], seed: int, work: int, deadline: Deadline
    ) -> bytes:
        deadline.check()
        return self.program.repair(codes, _packed(deleted), seed, work)

    def count(
        self,
        counts: memoryview,
        boards: Packed,
        start: int,
        limit: int,
        work_per_board: int,
        work_in_all: int,
    ) -> int:
        """Write the number of solutions of the boards from `start` on, and return the index of the next.

        It stops once `work_in_all` is spent. A board that cannot be read, or that needs more than
        `work_per_board`, gets a negative count.
        """
        return self.program.count(counts, boards, start, limit, work_per_board, work_in_all)

    def judge_maps(
        self, statuses: memoryview, boards: Packed, labels: object, numbers: object, table: DemandTable
    ) -> list[GroupSort]:
        """Amend some verdicts by each board's map, and by any numbers of its groups, which are 16-bit marks.

        Return the groups that the table does not know. Unless there are none, the verdicts are not final.
        """
        values = array("i", table.values or [0] * self.model.widest).tobytes()
        wanted = self.program.judge_maps(
            statuses, boards, labels, numbers, table.items, table.column_count, values
        )
        if 1 not in wanted:
            return []
        return [table.sort_at(found.start()) for found in re.finditer(b"\x01", wanted)]

    def leave_dashes(self, statuses: memoryview, boards: Packed) -> None:
        """Make MALFORMED, so that Python reads them, the empty boards that may be ruled lines of dashes.

        A board of dots or of zeros is no such line.
        """
        self.program.leave_dashes(statuses, boards, _blank_zero(boards.table))


def _packed(candidates: Iterable[Candidate]) -> bytes:
    """Return some candidates as the kernel takes them."""
    return array("I", chain.from_iterable(candidates)).tobytes()


def _make_program(model: Model, spelling: Alphabet, tables: Tables) -> "_kernel.Program":
    is_rectangle = model.geometry.area == model.slot_count
    row_count, column_count = model.geometry.shape if is_rectangle else _NO_SHAPE
    return _kernel.Program(
        model.slot_count,
        model.widest,
        row_count,
        column_count,
        spelling.character_table,
        spelling.number_table,
        _word_table(spelling),
        *tables.sections(),
    )


def _word_table(spelling: Alphabet) -> dict[str, int]:
    """Return each word's code, with a flag on the numbers that stand for letters."""
    return {
        word: (code | _BY_VALUE) if spelling.is_by_value(word) else code
        for word, code in spelling.words.items()
    }


def _blank_zero(table: bytes) -> int:
    """Return the byte that writes a blank as zero, be it the character or the number, or else BLANK."""
    if table[ZERO] == BLANK:
        return ZERO
    if table[0] == BLANK:
        return 0
    return BLANK


def find_boards(block: bytes, cell_count: int, table: bytes, shape: PlainLine) -> Found:
    """Return the boards on the plain lines of a block. `table` has the code of each character."""
    delimiter = ord(shape.delimiter) if shape.delimiter else _NO_DELIMITER
    answer_starts, puzzle_starts = _kernel.find_boards(
        block, cell_count, delimiter, shape.fields, shape.answer, shape.puzzle
    )
    answers = Packed(block, table, _as_integers(answer_starts))
    puzzles = None
    if shape.puzzle >= 0:
        puzzles = Packed(block, table, _as_integers(puzzle_starts))
    line_count = len(answers.starts)
    return Found(range(line_count + 1), answers, puzzles)


def read_marks(texts: list[object], cell_count: int, *, are_labels: bool) -> bytes:
    """Return the marks of some grids of clues, as `judge_maps` takes them. It leaves alone an unusual one."""
    return _kernel.read_marks(texts, cell_count, are_labels)


def match(block: bytes, cell_count: int, template: Template) -> Found:
    """Return the records of a block that fit a template."""
    data, starts, lines = _kernel.match(block, cell_count, *template)
    # The last entry is no record. It is only there to give the number of lines.
    record_starts = _as_integers(starts)[:-1]
    answers = Packed(data, CELL_CODES, record_starts)
    puzzles = None
    _, puzzle_words = template.words
    if puzzle_words:
        # Each puzzle lies straight after its answer, so the same starts serve.
        puzzles = Packed(data[cell_count:], CELL_CODES, record_starts)
    return Found(_as_integers(lines), answers, puzzles)


def _as_integers(column: bytes) -> memoryview:
    """Return a view of some bytes from the kernel as the 64-bit integers that they are."""
    return memoryview(column).cast("q")
