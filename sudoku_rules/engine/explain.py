"""Turns broken checks into violations."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..checks import Allowed
from ..grid.alphabet import BLANK
from ..grid.geometry import Cell
from ..grid.places import NUMBERED, Places
from ..grid.slots import Slots
from ..report import Rule, Violation
from .model import Model
from .origins import Origin, Reason, Seen, changed_given
from .python import Fault, changed_clues, faults


class Explainer(NamedTuple):
    """Words the violations of a model's rules, with symbols and places named as a board names them."""

    model: Model
    spelled: Slots  # with the boards' alphabets, which may differ from the rule file's
    places: Places = NUMBERED

    def violations(self, codes: bytes, broken: Iterable[int], clues: bytes | None) -> tuple[Violation, ...]:
        """Return the violations of the checks at the positions `broken`, then those of a puzzle's clues."""
        all_faults = list(faults(self.model, codes, broken))
        if clues:
            all_faults += self._faults_in_clues(codes, clues)
        return tuple([self._explain(fault, codes) for fault in all_faults])

    def repeat(self, origin: Origin, code: int, slots: Sequence[int]) -> Violation:
        """Return the violation of a unit that has one symbol in each of those slots."""
        symbol = self.spelled.symbol(slots[0], code)
        cells = tuple([self.spelled.cell[slot] for slot in slots])
        # This is the commonest violation, so a name that is worded already is not worded again.
        unit = origin.rule.name if self.places is NUMBERED else self.places.phrase(origin.name)
        fact = f"is in {unit} twice" if len(cells) == 2 else f"occurs {len(cells)} times in {unit}"
        message = f"{symbol} {fact}: {self.places.cells(cells)}"
        return Violation(origin.rule, cells, {"symbol": symbol}, message)

    def _faults_in_clues(self, codes: bytes, clues: bytes) -> Iterator[Fault]:
        """Yield a fault for each of a puzzle's clues that the board has changed."""
        changed = changed_clues(codes, clues)
        if not changed:
            return
        clued_cells = (cell for cell, clue in zip(self.spelled.cell, clues, strict=True) if clue != BLANK)
        rule = Rule("givens", "givens", tuple(dict.fromkeys(clued_cells)))
        givens = self.model.start
        for slot in changed:
            clue = clues[slot]
            if givens[slot] != clue:  # or else the rule file's own givens have said so
                check = Allowed((slot,), 1 << clue)
                origin = Origin.added(rule, changed_given(clue))
                yield Fault(check, origin, [slot])

    def _explain(self, fault: Fault, codes: bytes) -> Violation:
        origin = fault.origin
        if origin.reason is None:
            return self.repeat(origin, codes[fault.slots[0]], fault.slots)
        return self._explain_by(origin.reason, fault, codes)

    def _explain_by(self, reason: Reason, fault: Fault, codes: bytes) -> Violation:
        """Return the violation for a fault whose rule has its own wording."""
        symbols_at: dict[Cell, list[str]] = {}  # a cell may have one in each of several layers
        for slot in dict.fromkeys(fault.slots):
            cell = self.spelled.cell[slot]
            symbols_at.setdefault(cell, []).append(self.spelled.symbol(slot, codes[slot]))
        culprits = tuple(symbols_at)
        message, details_of_reason = reason(self._look_at(fault, codes, culprits))

        rule = fault.origin.rule
        numbers = {key: value for key, value in rule.params.items() if isinstance(value, int)}
        symbols = ["/".join(layers) for layers in symbols_at.values()]
        details = numbers | {"symbols": symbols} | details_of_reason
        return Violation(rule, culprits, details, message)

    def _look_at(self, fault: Fault, codes: bytes, culprits: tuple[Cell, ...]) -> Seen:
        """Return what a reason is told about a fault."""
        slots = fault.origin.whole or fault.check.slots
        return Seen(
            origin=fault.origin,
            check=fault.check,
            cells=tuple([self.spelled.cell[slot] for slot in slots]),
            codes=[codes[slot] for slot in slots],
            alphabets=[self.model.slots.alphabet[slot] for slot in slots],
            spellings=[self.spelled.alphabet[slot] for slot in slots],
            culprits=culprits,
            places=self.places,
        )
