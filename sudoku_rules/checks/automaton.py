"""Any rule on cells in order, as a state machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import final

from ..alphabet import BLANK
from .base import Check, Codes
from .clauses import Clauses, Encoder
from .diagrams import DEAD, Diagram
from .pools import Pools


@final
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

    def row(self, pools: Pools) -> Sequence[int]:
        return *pools.run(self.cells), pools.table(self.diagram), self.diagram.states, self.diagram.start

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.paths(self.cells, self.diagram)
