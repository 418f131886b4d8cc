"""The checks that every rule is compiled to. Their `holds` methods define the truth.

A check names cells by their number and reads a board as codes. A mask has bit `code` for each of its symbols.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..alphabet import BLANK
from .automata import DEAD, Diagram

Codes = bytes | bytearray


@dataclass(slots=True, eq=False)
class Check:
    cells: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        raise NotImplementedError

    def permits(self, codes: bytearray, cell: int, mask: int) -> int:
        """Those symbols of the mask that would add no violation of this check in a blank cell."""
        if not self.holds(codes):
            return mask
        for code in range(mask.bit_length()):
            codes[cell] = code
            if mask >> code & 1 and not self.holds(codes):
                mask ^= 1 << code
        codes[cell] = BLANK
        return mask


@dataclass(slots=True, eq=False)
class Allowed(Check):
    """The one cell's bit is in the mask. A blank passes."""

    mask: int

    def holds(self, codes: Codes) -> bool:
        code = codes[self.cells[0]]
        return code == BLANK or bool(self.mask >> code & 1)


@dataclass(slots=True, eq=False)
class Distinct(Check):
    """No bit occurs twice among the cells. A blank has no bit."""

    def holds(self, codes: Codes) -> bool:
        filled = [code for cell in self.cells if (code := codes[cell]) != BLANK]
        return len(set(filled)) == len(filled)

    def permits(self, codes: bytearray, cell: int, mask: int) -> int:
        for other in self.cells:
            mask &= ~(1 << codes[other])
        return mask

    def repeats(self, codes: Codes) -> list[list[int]]:
        """For each repeated symbol, the cells that hold it."""
        holders: dict[int, list[int]] = {}
        for cell in self.cells:
            holders.setdefault(codes[cell], []).append(cell)
        return [cells for code, cells in holders.items() if len(cells) > 1 and code != BLANK]


@dataclass(slots=True, eq=False)
class Pair(Check):
    """`table[a]` has the bit of `b`. A blank passes."""

    table: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        a, b = codes[self.cells[0]], codes[self.cells[1]]
        return a == BLANK or b == BLANK or bool(self.table[a] >> b & 1)


@dataclass(slots=True, eq=False)
class Sum(Check):
    """A weighted sum of values is within bounds. A blank ranges from the lowest value to the highest."""

    weights: tuple[int, ...]
    low: int
    high: int
    values: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        least, most = reach([codes[cell] for cell in self.cells], self.weights, self.values)
        return least <= self.high and most >= self.low


@dataclass(slots=True, eq=False)
class Automaton(Check):
    """The cells, read in order, reach the accepting state. A blank is any symbol."""

    diagram: Diagram

    def holds(self, codes: Codes) -> bool:
        diagram = self.diagram
        pending = [(diagram.start, 0)] if diagram.start != DEAD else []
        seen = {DEAD}
        while pending:
            state, position = pending.pop()
            if position == len(self.cells):
                return True
            code, row = codes[self.cells[position]], diagram.row(state)
            for following in row if code == BLANK else (row[code],):
                if following not in seen:
                    seen.add(following)
                    pending.append((following, position + 1))
        return False


@dataclass(slots=True, eq=False)
class Predicate(Check):
    """Stands in for an automaton that is too big to build. It passes until every cell is filled."""

    test: Callable[[Sequence[int]], bool]
    values: tuple[int, ...]

    def holds(self, codes: Codes) -> bool:
        group = [codes[cell] for cell in self.cells]
        return BLANK in group or self.test([self.values[code] for code in group])


def reach(codes: Sequence[int], weights: Sequence[int], values: Sequence[int]) -> tuple[int, int]:
    """The least and the most that a weighted sum can come to."""
    least = most = 0
    extremes = (min(values), max(values)) if BLANK in codes else (0, 0)
    for code, weight in zip(codes, weights, strict=True):
        low, high = extremes if code == BLANK else (values[code], values[code])
        least += weight * (low if weight > 0 else high)
        most += weight * (high if weight > 0 else low)
    return least, most
