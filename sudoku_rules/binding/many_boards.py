"""Has the kernel judge boards that each come with a map, and perhaps with numbers for its groups.

The kernel knows no kind. It looks up what a group of each size and number must meet in a table, which is
filled from the stencils as it asks for them.
"""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from .. import limits
from ..checks import Distinct, Sum
from ..engine import kernel
from ..engine.kernel import KernelEngine
from ..engine.kernel.demands import MOST_MAP_SYMBOLS, Demand, DemandTable, GroupSort
from ..engine.packed import ALREADY_CODES, Packed
from ..grid.geometry import Geometry
from ..lowering.budget import Budget
from ..report import Status
from ..rulefile.spreading import ClueUse
from .stencils import Stencil, Stencils

# A larger group, and a larger number, are left to Python.
_LARGEST_GROUP = 128
_LARGEST_NUMBER = 1_000
_INT16_MOST = 2**15 - 1
_UNREAD_MARK = -2
# Wide numbers are gone through three times, so they are taken in parts that stay in the processor's cache.
_MARKS_IN_CACHE = 1 << 15


class _MapRule:
    """An entry that is `over` one map, and may be `at` one grid of numbers."""

    def __init__(self, stencils: Stencils, use: ClueUse) -> None:
        [self.map_name] = use.over
        self.numbers_name = use.at
        self._stencils = stencils
        self._use = use
        row_count = min(stencils.rulebook.model.slot_count, _LARGEST_GROUP) + 1
        column_count = 1 if use.at is None else _LARGEST_NUMBER + 2
        # It is replaced and never changed, since other threads may be reading it.
        self._table = DemandTable.unknown(row_count, column_count)

    def judge(
        self, engine: KernelEngine, statuses: memoryview, boards: Packed, labels: Any, numbers: Any
    ) -> None:
        """Make invalid the boards that break it, and take back the verdict where the kernel cannot tell."""
        table = self._table
        while wanted := engine.judge_maps(statuses, boards, labels, numbers, table):
            table = self._with_demands(table, wanted)
            self._table = table

    def _with_demands(self, table: DemandTable, wanted: Sequence[GroupSort]) -> DemandTable:
        """Return a table that also knows what groups of those sizes and numbers must meet."""
        values = table.values
        demands = {}
        for size, number in wanted:
            stencil = self._stencil(size, number)
            sums = [check for check in stencil or () if isinstance(check, Sum)]
            values = values or next((check.values for check in sums), ())
            demands[size, number] = None if stencil is None else _demand_of(stencil, size, values)
        return table.with_demands(demands, values)

    def _stencil(self, size: int, number: int | None) -> Stencil | None:
        use = self._use
        if size == 1 and use.is_a_map_of_units:
            return None  # a map of only such groups is a mistake
        if number is None and use.at is not None and not use.stands_without_number:
            return ()
        marks = () if number is None or use.at is None else ((use.at, str(number)),)
        return self._stencils.of_waiting(use, marks, size, Budget())


def _demand_of(stencil: Stencil, size: int, values: tuple[int, ...]) -> Demand | None:
    """Return what a stencil asks, if that is no more than no repeats and a plain sum of those values."""
    demand = Demand()
    for check in stencil:
        if sorted(check.slots) != list(range(size)):
            return None
        if type(check) is Distinct:
            demand = demand._replace(is_distinct=True)
        elif type(check) is Sum and set(check.weights) == {1} and check.values == values:
            demand = demand._replace(low=max(demand.low, check.low), high=min(demand.high, check.high))
        else:
            return None
    return demand


class MapRules:
    """All the entries of a rulebook that wait for clues, if the kernel can judge each by its map."""

    def __init__(self, engine: KernelEngine, rules: Sequence[_MapRule]) -> None:
        self.engine = engine
        self._rules = rules
        names = [name for rule in rules for name in (rule.map_name, rule.numbers_name) if name]
        self.clue_names = tuple(dict.fromkeys(names))

    @classmethod
    def of(cls, stencils: Stencils, engine: object) -> "MapRules | None":
        """Return the rules that wait for clues, or None if there are none or some are of another sort."""
        rulebook = stencils.rulebook
        missing = set(rulebook.clues.missing)
        uses = rulebook.waiting
        if not uses or not rulebook.takes_stencils or not isinstance(engine, KernelEngine):
            return None
        values = rulebook.model.alphabet.values
        if len(values) > MOST_MAP_SYMBOLS or _LARGEST_GROUP * max(map(abs, values)) > limits.SUM:
            return None
        for use in uses:
            is_over_one_map = len(use.over) == 1 and missing.issuperset([*use.over, *use.numbered_clues])
            if not is_over_one_map or len(use.numbered_clues) > 1 or not use.is_the_same_anywhere:
                return None
        return cls(engine, [_MapRule(stencils, use) for use in uses])

    def judge(self, statuses: memoryview, boards: Packed, columns: Mapping[str, Any]) -> None:
        """Amend the verdicts of the other rules. `columns` has each clue as a list or as a NumPy array.

        A board whose clues are faulty, or in no usual form, is made MALFORMED, and so left to Python.
        """
        geometry = self.engine.model.geometry
        for rule in self._rules:
            labels = _as_marks(columns[rule.map_name], geometry, are_labels=True)
            numbers = None
            if rule.numbers_name:
                numbers = _as_marks(columns[rule.numbers_name], geometry, are_labels=False)
            rule.judge(self.engine, statuses, boards, labels, numbers)

    def status_by(self, texts: Mapping[str, str], codes: bytes) -> int:
        """Return MALFORMED if the kernel cannot judge by some clues, and INVALID if a board breaks them."""
        statuses = bytearray([Status.INCOMPLETE])
        self.judge(
            memoryview(statuses), Packed(codes, ALREADY_CODES), {name: [text] for name, text in texts.items()}
        )
        return statuses[0]


def _as_marks(column: Any, geometry: Geometry, *, are_labels: bool) -> Any:
    """Return a column of grids as 16-bit numbers, end to end, with -1 for none and less if unread."""
    cell_count = len(geometry.cells)
    if isinstance(column, list):
        return kernel.read_marks(column, cell_count, are_labels=are_labels)
    is_in_rows = column.shape[1:] == geometry.shape and geometry.area == cell_count
    if column.dtype.kind not in "iu" or not (is_in_rows or column.shape[1:] == (cell_count,)):
        return array("h", [_UNREAD_MARK]) * (len(column) * cell_count)
    if column.itemsize == 1 or column.dtype == "int16":
        return column.astype("int16", order="C", copy=not column.flags.aligned).reshape(-1).data
    marks = bytearray()
    rows_at_a_time = max(1, _MARKS_IN_CACHE // cell_count)
    for start in range(0, len(column), rows_at_a_time):
        rows = column[start : start + rows_at_a_time]
        if rows.min() < _UNREAD_MARK or rows.max() > _INT16_MOST:
            rows = rows.astype(float).clip(_UNREAD_MARK, _INT16_MOST)
        marks += rows.astype("int16", order="C").data
    return marks
