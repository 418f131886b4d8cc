"""What the groups of a map must meet, by their size and their number, as judge.h lays it out."""

from array import array
from collections.abc import Mapping
from typing import NamedTuple

# The kernel has a bit for each symbol of a group in one word.
MOST_MAP_SYMBOLS = 64

_UNKNOWN, _OTHER, _PLAIN, _DISTINCT = range(4)
_NUMBERS_PER_DEMAND = 3
_BEYOND_ANY_SUM = 2**31 - 1

# The size of a group, and its number if it has one.
GroupSort = tuple[int, int | None]


class Demand(NamedTuple):
    """The values of a group add up to within some bounds, and perhaps no symbol repeats."""

    is_distinct: bool = False
    low: int = -_BEYOND_ANY_SUM
    high: int = _BEYOND_ANY_SUM


class DemandTable(NamedTuple):
    """A demand for each size of group, with no number and then with each number from 0."""

    items: bytes
    column_count: int
    values: tuple[int, ...] = ()  # what each code adds to a sum; it is empty until some demand has a sum

    @classmethod
    def unknown(cls, row_count: int, column_count: int) -> "DemandTable":
        """Return a table in which every demand is yet to be found."""
        items = array("i", [_UNKNOWN]) * (_NUMBERS_PER_DEMAND * row_count * column_count)
        return cls(items.tobytes(), column_count)

    def with_demands(
        self, demands: Mapping[GroupSort, Demand | None], values: tuple[int, ...]
    ) -> "DemandTable":
        """Return a copy that knows more. A group whose demand is None leaves its board to Python."""
        items = array("i", self.items)
        for (size, number), demand in demands.items():
            column = 0 if number is None else number + 1
            start = _NUMBERS_PER_DEMAND * (size * self.column_count + column)
            row = [_OTHER, 0, 0]
            if demand and max(abs(demand.low), abs(demand.high)) <= _BEYOND_ANY_SUM:
                row = [_DISTINCT if demand.is_distinct else _PLAIN, demand.low, demand.high]
            items[start : start + _NUMBERS_PER_DEMAND] = array("i", row)
        return DemandTable(items.tobytes(), self.column_count, values)

    def sort_at(self, position: int) -> GroupSort:
        """Return the groups that the demand at a position is for."""
        size, column = divmod(position, self.column_count)
        return size, column - 1 if column else None
