"""Follows one assumption to see whether it fails, and remembers why each thing happened."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from .. import limits
from ..bits import is_open, members
from ..checks import Check, Connected, Pair
from ..report import Rule
from .deduction import the, the_rule
from .grid import Grid
from .topology import Unit

# No one assumption may use up the work of the whole step.
_MOST_WORK = limits.STEP_WORK // 4
# What it costs to remove from a slot, besides 1 for each candidate that goes.
_WORK_OF_A_REMOVAL = 2


class Consequence(NamedTuple):
    """One sentence of an argument: the assumption, something that follows from it, or the failure."""

    causes: Sequence[int]  # the positions of the earlier consequences that it rests on
    slots: Sequence[int]
    rule: Rule | None
    words: Callable[[], str]


class _Single(NamedTuple):
    """A candidate that has become certain, and waits to be placed."""

    slot: int
    code: int
    unit: Unit | None  # where the slot is the code's only place; None if the code is the slot's only one


class _Failed(Exception):
    """The latest consequence is one that cannot be."""


def _cannot_hold(grid: Grid, rule: Rule, check: Check, masks: Mapping[int, int]) -> str:
    """Return that a rule fails with some candidates, and where, if it has other parts."""
    if isinstance(check, Connected):
        codes = bytearray(grid.codes)
        for slot, mask in masks.items():
            if not is_open(mask):
                codes[slot] = mask.bit_length() - 1
        if not check.holds(bytes(codes)):
            [cut_off] = check.culprits(bytes(codes))
            return f"{grid.names(cut_off)} would be cut off, against {the_rule(rule)}"
    place = grid.part_of(rule, check.slots)
    return f"{the_rule(rule)} cannot hold in {place}" if place else f"{the_rule(rule)} cannot hold"


def _has_no_place(symbol: str, unit: Rule) -> str:
    return f"{symbol} has no place in {the(unit)}"


class Trial:
    """Follows an assumption by singles and by the rules, breadth first, on a copy of a grid's candidates."""

    def __init__(self, grid: Grid) -> None:
        self.work = 0  # in the units of `limits.STEP_WORK`
        self._grid = grid
        self._masks = list(grid.masks)
        self._places = list(grid.places)
        self._blanks = grid.blanks
        self._consequences: list[Consequence] = []
        # For each slot, and each code that it has lost, the position of the consequence that took it.
        self._removed_by: dict[int, dict[int, int]] = {}
        self._settled_by_rules: set[int] = set()  # the slots that a check has left with one code
        self._singles: deque[_Single] = deque()
        # An ordered set of the checks whose slots have changed, as positions in `other_checks`.
        self._waiting_checks: dict[int, None] = {}

    def refute(self, slot: int, code: int, most_consequences: float) -> list[Consequence] | None:
        """Return the argument that leads from a candidate to a failure, or None if none is found in time."""
        grid = self._grid
        assumption = Consequence(
            causes=(), slots=[slot], rule=None, words=lambda: f"Suppose {grid.claim(slot, code)}."
        )
        try:
            self._place(slot, code, assumption)
            while len(self._consequences) < most_consequences and self.work < _MOST_WORK:
                if self._singles:
                    self._follow_single()
                elif self._waiting_checks:
                    self._follow_check()
                else:
                    break
        except _Failed:
            return self._argument()
        return None

    def _argument(self) -> list[Consequence]:
        """Return the failure, after just those consequences that it rests on."""
        failure = len(self._consequences) - 1
        needed = {failure}
        for position in range(failure, -1, -1):
            if position in needed:
                needed.update(self._consequences[position].causes)
        return [self._consequences[position] for position in sorted(needed)]

    # Following

    def _follow_single(self) -> None:
        """Place the single that has waited longest, unless its slot has been filled meanwhile."""
        slot, code, unit = self._singles.popleft()
        is_blank = self._blanks >> slot & 1
        if not is_blank:
            return

        def words() -> str:
            if not unit and slot in self._settled_by_rules:
                return ""  # that rule's sentence has said it
            why = f"its only place in {the(unit.rule)}" if unit else "all that is left there"
            return f"Then {self._grid.claim(slot, code)} ({why})."

        if unit:
            consequence = Consequence(self._removals_of(code, unit), [slot], unit.rule, words)
        else:
            consequence = Consequence(self._removals_from([slot]), [slot], rule=None, words=words)
        self._place(slot, code, consequence)

    def _follow_check(self) -> None:
        """Remove what is ruled out by the check that has waited longest."""
        grid = self._grid
        position = next(iter(self._waiting_checks))
        del self._waiting_checks[position]
        check, origin = grid.topology.other_checks[position]
        rule = origin.rule

        before = {slot: self._masks[slot] for slot in check.slots}
        candidate_count = sum(mask.bit_count() for mask in before.values())
        work_per_candidate = 1 if isinstance(check, Pair) else len(before)
        self.work += candidate_count * work_per_candidate

        narrowed = check.narrow([before[slot] for slot in check.slots])
        if not all(narrowed):
            self._fail(
                self._removals_from(before),
                check.slots,
                rule,
                partial(_cannot_hold, grid, rule, check, before),
            )
        remove = {}
        for slot, after in zip(check.slots, narrowed, strict=True):
            if lost := before[slot] & ~after:
                remove[slot] = lost
                if not is_open(after):
                    self._settled_by_rules.add(slot)
        if not remove:
            return

        def words() -> str:
            return f"Then, by {the_rule(rule)}, {grid.outcome(remove, before)}."

        self._consequences.append(Consequence(self._removals_from(before), check.slots, rule, words))
        for slot, mask in remove.items():
            self._remove(slot, mask)

    def _place(self, slot: int, code: int, consequence: Consequence) -> None:
        """Fill a blank, and take its code from the other slots of its units."""
        self._consequences.append(consequence)
        self._blanks &= ~(1 << slot)
        self._remove(slot, ~(1 << code))
        for mate in members(self._grid.topology.mates[slot] & self._places[code]):
            self._remove(mate, 1 << code)

    def _remove(self, slot: int, mask: int) -> None:
        """Take a mask's codes from a slot, because of the latest consequence, and queue what may follow."""
        cause = len(self._consequences) - 1
        lost_codes = list(members(mask & self._masks[slot]))
        self.work += _WORK_OF_A_REMOVAL + len(lost_codes)
        removed_by = self._removed_by.setdefault(slot, {})
        for code in lost_codes:
            removed_by[code] = cause
            self._places[code] &= ~(1 << slot)
        kept = self._masks[slot] & ~mask
        self._masks[slot] = kept

        if not kept:
            impossibility = f"{self._grid.name(slot)} has no candidate left"
            self._fail(self._removals_from([slot]), [slot], rule=None, impossibility=lambda: impossibility)
        if not is_open(kept):
            self._singles.append(_Single(slot, kept.bit_length() - 1, unit=None))
        for position in self._grid.topology.other_checks_of[slot]:
            self._waiting_checks[position] = None
        self._queue_hidden_singles(slot, lost_codes)

    def _queue_hidden_singles(self, slot: int, lost_codes: Sequence[int]) -> None:
        """Queue each code that a slot's loss leaves with one place in a full unit. Fail if one has none."""
        grid = self._grid
        for unit in grid.topology.units_of[slot]:
            if not unit.is_full:
                continue
            for code in lost_codes:
                places_in_unit = self._places[code] & unit.bits
                if not places_in_unit:
                    impossibility = partial(_has_no_place, grid.symbol(slot, code), unit.rule)
                    self._fail(self._removals_of(code, unit), unit.slots, unit.rule, impossibility)
                if places_in_unit.bit_count() == 1:
                    self._singles.append(_Single(places_in_unit.bit_length() - 1, code, unit))

    def _fail(
        self, causes: list[int], slots: Sequence[int], rule: Rule | None, impossibility: Callable[[], str]
    ) -> NoReturn:
        """End the trial with a last consequence, which cannot be."""
        self._consequences.append(Consequence(causes, slots, rule, lambda: f"But then {impossibility()}."))
        raise _Failed

    # Causes

    def _removals_from(self, slots: Iterable[int]) -> list[int]:
        """Return the positions of the consequences that took any candidate from those slots."""
        causes: list[int] = []
        for slot in slots:
            if slot in self._removed_by:
                causes += self._removed_by[slot].values()
        return causes

    def _removals_of(self, code: int, unit: Unit) -> list[int]:
        """Return the positions of the consequences that took a code from any slot of a unit."""
        causes = []
        for slot in unit.slots:
            removed_by = self._removed_by.get(slot)
            if removed_by and code in removed_by:
                causes.append(removed_by[code])
        return causes
