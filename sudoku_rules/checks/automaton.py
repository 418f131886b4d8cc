"""Any rule on cells in order, as a state machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import final

from ..bits import codes_in
from ..grid.alphabet import BLANK
from .base import Check, Codes, Masks
from .clauses import Clauses, Encoder
from .diagrams import DEAD, Diagram
from .pools import Pools


@final
@dataclass(slots=True, eq=False)
class Automaton(Check):
    """The cells, read in order, reach the accepting state. A blank is any symbol."""

    diagram: Diagram
    is_apart: bool = False  # for narrowing: its cells are sure to differ

    def holds(self, codes: Codes) -> bool:
        diagram = self.diagram
        pending = [(diagram.start, 0)] if diagram.start != DEAD else []
        seen = {DEAD}
        while pending:
            state, position = pending.pop()
            if position == len(self.slots):
                return True
            code, row = codes[self.slots[position]], diagram.row(state)
            for following in row if code == BLANK else (row[code],):
                if following not in seen:
                    seen.add(following)
                    pending.append((following, position + 1))
        return False

    def narrow(self, masks: Masks) -> Masks:
        row, choices = self.diagram.row, list(map(codes_in, masks))
        layers = [{self.diagram.start}]
        for codes in choices:
            layers.append({after[code] for after in map(row, layers[-1]) for code in codes} - {DEAD})
        useful, kept = layers.pop(), []
        for codes, layer in zip(reversed(choices), reversed(layers), strict=True):
            steps = [
                (state, code)
                for state in layer
                for after in [row(state)]
                for code in codes
                if after[code] in useful
            ]
            useful = {state for state, _ in steps}
            kept.append(sum(1 << code for code in {code for _, code in steps}))
        return kept[::-1]

    def row(self, pools: Pools) -> Sequence[int]:
        return (
            *pools.run(self.slots),
            pools.table(self.diagram),
            self.diagram.states,
            self.diagram.start,
            self.is_apart,
        )

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.paths(self.slots, self.diagram)
