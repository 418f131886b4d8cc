"""Any rule on slots in order, as a state machine."""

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
    """The slots, read in order, reach the accepting state. A blank is any symbol."""

    diagram: Diagram
    is_apart: bool = False  # for narrowing: the slots are sure to differ

    def holds(self, codes: Codes) -> bool:
        """Search depth first for a path to the end. Any live state there is the accepting one."""
        diagram = self.diagram
        if diagram.start == DEAD:
            return False
        pending = [(diagram.start, 0)]
        seen = {DEAD}
        while pending:
            state, position = pending.pop()
            if position == len(self.slots):
                return True
            code = codes[self.slots[position]]
            targets = diagram.row(state)
            if code != BLANK:
                targets = (targets[code],)
            for target in targets:
                if target not in seen:
                    seen.add(target)
                    pending.append((target, position + 1))
        return False

    def narrow(self, masks: Masks) -> Masks:
        """Keep exactly the codes that lie on some path to the accepting state."""
        row_of = self.diagram.row
        choices = [codes_in(mask) for mask in masks]

        # Forwards: for each position, the states that can be reached before it.
        reachable = [{self.diagram.start}]
        for codes in choices:
            reached = set()
            for state in reachable[-1]:
                row = row_of(state)
                for code in codes:
                    reached.add(row[code])
            reached.discard(DEAD)
            reachable.append(reached)

        # Backwards: a code is kept if it leads from a state that can be reached to one that can be finished.
        finishable = reachable.pop()
        kept = [0] * len(masks)
        for position in reversed(range(len(masks))):
            finishable_before = set()
            for state in reachable[position]:
                row = row_of(state)
                for code in choices[position]:
                    if row[code] in finishable:
                        finishable_before.add(state)
                        kept[position] |= 1 << code
            finishable = finishable_before
        return kept

    def row(self, pools: Pools) -> Sequence[int]:
        slots = pools.add_run(self.slots)
        transitions = pools.add_transitions(self.diagram)
        return *slots, transitions, self.diagram.states, self.diagram.start, self.is_apart

    def clauses(self, encoder: Encoder) -> Clauses:
        return encoder.paths(self.slots, self.diagram)
