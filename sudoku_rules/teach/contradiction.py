"""The last resort: assume a candidate, follow it, and fail."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .. import limits
from ..bits import is_open, members
from ..checks import Pair
from ..report import Rule
from .chains import by_length
from .deduction import Deduction, technique, the
from .grid import Grid, Unit


class _Event(NamedTuple):
    causes: Sequence[int]  # earlier events
    cells: Sequence[int]
    rule: Rule | None
    words: Callable[[], str]


class _Failed(Exception):
    """The latest event cannot be."""


class _Trial:
    """Follows an assumption by singles and by the rules, breadth first, and remembers why."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.masks, self.places, self.blanks = list(grid.masks), list(grid.places), grid.blanks
        self.events: list[_Event] = []
        self.removed_by: dict[int, dict[int, int]] = {}  # for each cell and code, the event
        self.placing: deque[tuple[int, int, Unit | None]] = deque()
        self.awake: dict[int, None] = {}
        self.work = 0

    def refutation(self, cell: int, code: int, most_events: float) -> list[_Event] | None:
        """Only the events that the failure rests on."""
        try:
            self._place(cell, code, _Event((), [cell], None, lambda: f"Suppose {self._claim(cell, code)}."))
            while (
                (self.placing or self.awake)
                and len(self.events) < most_events
                and self.work < limits.STEP_WORK // 4
            ):
                self._follow_single() if self.placing else self._follow_rule()
        except _Failed:
            needed = {len(self.events) - 1}
            for number in reversed(range(len(self.events))):
                needed.update(self.events[number].causes if number in needed else ())
            return [self.events[number] for number in sorted(needed)]
        return None

    def _claim(self, cell: int, code: int) -> str:
        return f"{self.grid.name(cell)} is {self.grid.symbol(cell, code)}"

    def _causes(self, cells: Iterable[int], code: int | None = None) -> list[int]:
        removals = (each for cell in cells for each in self.removed_by.get(cell, {}).items())
        return [event for removed, event in removals if code in (None, removed)]

    def _fail(self, event: _Event) -> None:
        self.events.append(event)
        raise _Failed

    def _follow_single(self) -> None:
        cell, code, unit = self.placing.popleft()
        if self.blanks >> cell & 1:
            why = f"its only place in {the(unit.rule)}" if unit else "all that is left there"
            causes = self._causes(unit.cells, code) if unit else self._causes([cell])
            event = _Event(
                causes,
                [cell],
                unit.rule if unit else None,
                lambda: f"Then {self._claim(cell, code)} ({why}).",
            )
            self._place(cell, code, event)

    def _follow_rule(self) -> None:
        del self.awake[number := next(iter(self.awake))]
        grid = self.grid
        check, origin = grid.topology.others[number]
        own = origin.rule
        before = {cell: self.masks[cell] for cell in check.slots}
        self.work += sum(mask.bit_count() for mask in before.values()) * (
            1 if isinstance(check, Pair) else len(before)
        )
        after = list(zip(check.slots, check.narrow([before[cell] for cell in check.slots]), strict=True))
        if not all(mask for _, mask in after):
            self._fail(
                _Event(self._causes(before), check.slots, own, lambda: f"But then {the(own)} cannot hold.")
            )
        if remove := {cell: before[cell] & ~mask for cell, mask in after if before[cell] & ~mask}:
            self.events.append(
                _Event(
                    self._causes(before),
                    check.slots,
                    own,
                    lambda: f"Then, by {the(own)}, {grid.outcome(remove, before)}.",
                )
            )
            for cell, mask in remove.items():
                self._remove(cell, mask)

    def _place(self, cell: int, code: int, event: _Event) -> None:
        self.events.append(event)
        self.blanks &= ~(1 << cell)
        self._remove(cell, ~(1 << code))
        for other in members(self.grid.topology.mates[cell] & self.places[code]):
            self._remove(other, 1 << code)

    def _remove(self, cell: int, mask: int) -> None:
        grid, event, mask = self.grid, len(self.events) - 1, mask & self.masks[cell]
        left = self.masks[cell] = self.masks[cell] & ~mask
        removed, codes = self.removed_by.setdefault(cell, {}), list(members(mask))
        self.work += 2 + len(codes)
        for code in codes:
            removed[code] = event
            self.places[code] &= ~(1 << cell)
        if not left:
            self._fail(
                _Event(
                    self._causes([cell]), [cell], None, lambda: f"But then {grid.name(cell)} can be nothing."
                )
            )
        if not is_open(left):
            self.placing.append((cell, left.bit_length() - 1, None))
        self.awake.update(dict.fromkeys(grid.topology.others_of[cell]))
        for unit in grid.topology.units_of[cell]:
            for code in codes if unit.is_full else ():
                if not (own := self.places[code] & unit.bits):
                    words = f"But then {grid.symbol(cell, code)} has no place in {the(unit.rule)}."
                    self._fail(_Event(self._causes(unit.cells, code), unit.cells, unit.rule, lambda: words))
                if not own & (own - 1):
                    self.placing.append((own.bit_length() - 1, code, unit))


@technique(8.0)
def contradiction(grid: Grid) -> Iterator[Deduction]:
    """A candidate leads, by singles and by the rules, to something that cannot be.

    It scores from 8.0, by length. The shortest that is found within a [limit](limits.md) is shown. If none
    is, the solver settles a cell, the message says that the proof is too long to show, and the score is 10.
    """
    blanks = sorted(members(grid.blanks), key=lambda cell: grid.masks[cell].bit_count())
    best: tuple[list[_Event], int, int] | None = None
    work = 0
    for cell, code in ((blank, each) for blank in blanks for each in members(grid.masks[blank])):
        if work > limits.STEP_WORK or (best and work > limits.STEP_WORK // 8):
            break
        if code != grid.solution[cell]:
            trial = _Trial(grid)
            events = trial.refutation(cell, code, 3 * len(best[0]) if best else float("inf"))
            work += trial.work
            best = (events, cell, code) if events and (not best or len(events) < len(best[0])) else best
    if best:
        events, cell, code = best
        yield Deduction(
            by_length(8.0, 3 * len(events)),
            [each for event in events for each in event.cells],
            [event.rule for event in events if event.rule],
            lambda: f"{' '.join(event.words() for event in events)} So {grid.outcome({cell: 1 << code})}.",
            {cell: 1 << code},
        )
    for cell in blanks:
        if grid.is_forced(cell):
            claim = f"{grid.name(cell)} is {grid.symbol(cell, grid.solution[cell])}"
            message = f"{claim}: the solver finds that all else fails there. The proof is too long to show."
            yield Deduction(10.0, [cell], [], lambda: message, place={cell: grid.solution[cell]})
