"""Fills a board by local search, which is quick on a large board with many solutions, and proves nothing.

The board never breaks a check. It has needs: each slot needs a symbol, and each full unit needs every symbol.
A step picks a need at random and meets it, though that may push other symbols out. Needs that are hard to
meet grow heavier, until they can push out what is in their way.

The kernel's repair.c takes the very same steps, so that a seed gives one board on every engine.
"""

from collections.abc import Iterable

from ..checks import Allowed, Automaton, Check, Connected, Distinct, Pair, Sum
from ..deadline import Deadline
from ..grid.alphabet import BLANK
from ..grid.slots import Candidate
from .model import Model

# The order in which the kernel has the checks that are no units. It knows no others.
_OTHER_CHECKS: tuple[type[Check], ...] = (Allowed, Pair, Sum, Automaton, Connected)
# A need gains 1 whenever it cannot be met with profit, so this sets how soon that tells.
_FIRST_WEIGHT = 30
_WORTH_OF_A_CLUE = 1 << 40  # more than any weight can reach, so that none is pushed out
_NOBODY = -1

# Knuth's multiplier and increment, for random numbers of 64 bits.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
_ALL_64_BITS = (1 << 64) - 1


def repair(
    model: Model, codes: bytes, deleted: Iterable[Candidate], seed: int, work: int, deadline: Deadline
) -> bytes:
    """Return the board once it is full, or once the work has run out. Its clues must break no check."""
    board = _Repair(model, codes, deleted, seed)
    while board.unmet and board.work < work:
        deadline.check()
        board.step()
    return bytes(board.codes)


def work_of_a_look_at_all(model: Model) -> int:
    """Return the work of weighing every candidate of a board once."""
    other_checks = _other_checks_of(model)
    return model.widest * (
        model.slot_count + sum(len(check.slots) * _work_of(check) for check in other_checks)
    )


def _other_checks_of(model: Model) -> list[Check]:
    """Return the checks that local search knows and that are no units, in the kernel's order."""
    return [check for kind in _OTHER_CHECKS for check in model.checks if type(check) is kind]


def _work_of(check: Check) -> int:
    """Return the work of asking whether a check holds."""
    return len(check.slots) + (check.diagram.states if isinstance(check, Automaton) else 0)


class _Repair:
    """A board under repair. A need is a number: a slot, or after those, a code in a unit."""

    def __init__(self, model: Model, clues: bytes, deleted: Iterable[Candidate], seed: int) -> None:
        self.work = 0
        self.codes = bytearray([BLANK]) * len(clues)
        self._clues = clues
        self._deleted = set(deleted)
        self._width = model.widest
        self._random_state = seed
        self._units = [check.slots for check in model.checks if isinstance(check, Distinct)]

        # For each slot, the need of the first code in each of its units, and its other checks.
        self._unit_needs: list[list[int]] = [[] for _ in clues]
        self._other_checks: list[list[Check]] = [[] for _ in clues]
        for number, unit in enumerate(self._units):
            for slot in unit:
                self._unit_needs[slot].append(len(clues) + number * self._width)
        for check in _other_checks_of(model):
            for slot in check.slots:
                self._other_checks[slot].append(check)

        # A unit that is not full needs nothing, which a weight of 0 says.
        self._weights = [_FIRST_WEIGHT] * len(clues)
        for unit in self._units:
            self._weights += [_FIRST_WEIGHT if len(unit) == self._width else 0] * self._width
        self._holders = [_NOBODY] * len(self._weights)  # the slot that meets each need
        self._worths = [0] * len(clues)  # the weight of all that each filled slot meets
        self.unmet = [need for need, weight in enumerate(self._weights) if weight]
        self._position_in_unmet = {need: position for position, need in enumerate(self.unmet)}
        for slot, code in enumerate(clues):
            if code != BLANK:
                self._place(slot, code)
                self._worths[slot] = _WORTH_OF_A_CLUE

    def step(self) -> None:
        """Meet one need in the best way, unless that would lose more weight than it gains."""
        need = self.unmet[self._random_below(len(self.unmet))]
        turn = self._random_below(self._width)  # so that ties fall differently each time
        ways = self._ways_to_meet(need)
        best_way = ways[0]
        best_gain = -_WORTH_OF_A_CLUE
        for slot, code in ways[turn:] + ways[:turn]:
            gain = self._gain(slot, code, turn)
            if gain > best_gain:
                best_way = slot, code
                best_gain = gain
        if best_gain <= 0:
            self._weights[need] += 1
        if best_gain >= 0:
            self._push_in(*best_way, turn)

    def _ways_to_meet(self, need: int) -> list[Candidate]:
        slot_count = len(self.codes)
        if need < slot_count:
            return [(need, code) for code in range(self._width)]
        unit, code = divmod(need - slot_count, self._width)
        return [(slot, code) for slot in self._units[unit]]

    def _gain(self, slot: int, code: int, turn: int) -> int:
        """Return the weight that a candidate would meet, less that of all that it would push out."""
        self.work += 1
        if (slot, code) in self._deleted:
            return -_WORTH_OF_A_CLUE
        needs = self._needs_met_by(slot, code)
        gain = sum(self._weights[need] for need in needs)
        pushed_out = {self._holders[need] for need in needs} - {_NOBODY}
        held = self.codes[slot]
        self.codes[slot] = code
        for check in self._other_checks[slot]:
            if self._holds(check):
                continue
            other = self._scapegoat(check, slot, turn)
            if other == slot:  # it cannot be there at all
                gain -= _WORTH_OF_A_CLUE
            else:
                pushed_out.add(other)
        self.codes[slot] = held
        return gain - sum(self._worths[other] for other in pushed_out)

    def _push_in(self, slot: int, code: int, turn: int) -> None:
        """Place a candidate, and clear other slots until no check is broken."""
        for need in self._needs_met_by(slot, code):
            if self._holders[need] != _NOBODY:
                self._clear(self._holders[need])
        self._place(slot, code)
        for check in self._other_checks[slot]:
            while self.codes[slot] != BLANK and not self._holds(check):
                self._clear(self._scapegoat(check, slot, turn))

    def _scapegoat(self, check: Check, slot: int, turn: int) -> int:
        """Return a filled slot of a check that is no clue. That is this slot only if there is no other."""
        start = turn % len(check.slots)
        for other in check.slots[start:] + check.slots[:start]:
            if other != slot and self.codes[other] != BLANK and self._clues[other] == BLANK:
                return other
        return slot

    def _holds(self, check: Check) -> bool:
        self.work += _work_of(check)
        return check.holds(self.codes)

    def _needs_met_by(self, slot: int, code: int) -> list[int]:
        return [slot, *(first_need + code for first_need in self._unit_needs[slot])]

    def _place(self, slot: int, code: int) -> None:
        self.codes[slot] = code
        self._worths[slot] = 0
        for need in self._needs_met_by(slot, code):
            self._holders[need] = slot
            self._worths[slot] += self._weights[need]
            if self._weights[need]:
                # The last of the unmet needs takes its place.
                last = self.unmet.pop()
                if last != need:
                    self.unmet[self._position_in_unmet[need]] = last
                    self._position_in_unmet[last] = self._position_in_unmet[need]

    def _clear(self, slot: int) -> None:
        for need in self._needs_met_by(slot, self.codes[slot]):
            self._holders[need] = _NOBODY
            if self._weights[need]:
                self._position_in_unmet[need] = len(self.unmet)
                self.unmet.append(need)
        self.codes[slot] = BLANK

    def _random_below(self, limit: int) -> int:
        self._random_state = (self._random_state * _MULTIPLIER + _INCREMENT) & _ALL_64_BITS
        return (self._random_state >> 32) * limit >> 32
