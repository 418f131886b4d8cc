"""Turns a `where` on some groups into checks."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import or_

from .. import limits
from ..checks import Allowed, Automaton, Check, Pair, Predicate
from ..checks.diagrams import DEAD
from ..engine.origins import Reason
from ..grid.geometry import Group
from ..where.condition import Unrolled
from ..where.machine import Condition
from ..where.translate import Arguments, Setting
from ..where.walk import Walk, WalkText
from .builder import Builder


def lower(
    build: Builder, text: str | WalkText, arguments: Arguments, groups: Sequence[Group], reason: Reason
) -> None:
    setting = Setting(arguments, build.layer, build.alphabets, build.budget.charge_steps)
    by_length: dict[int, list[Group]] = {}
    for group in groups:
        by_length.setdefault(len(group), []).append(group)
    for length, alike in by_length.items():
        key = text, tuple(arguments.items()), length
        if isinstance(text, WalkText):
            _lower_walk(build, build.cached(key, partial(Walk, text, setting, length)), alike, reason)
        else:
            _lower_condition(
                build, build.cached(key, partial(Unrolled, text, setting, length)), alike, reason
            )


def _lower_walk(build: Builder, walk: Walk, groups: Sequence[Group], reason: Reason) -> None:
    checks = [build.machine_check(build.slots_of(group, walk.layers), walk) for group in groups]
    if isinstance(checks[0], Predicate):
        raise ValueError(
            "`state` takes so many values that its table is past the limit of "
            f"{limits.AUTOMATON_STEPS:,} steps; keep its numbers small, with `each`, min() or %"
        )
    build.add(reason, lambda: checks)


def _lower_condition(build: Builder, unrolled: Unrolled, groups: Sequence[Group], reason: Reason) -> None:
    for group, condition in zip(groups, unrolled.on(groups), strict=True):
        if condition.root == 1:
            continue
        slots = build.slots_of(group, unrolled.layers)
        if len(slots) <= 2:
            _lower_table(build, condition, slots, reason)
            continue
        parts = [(tuple(slots[at] for at in read), part) for read, part in unrolled.parts(condition)]
        is_whole = len(parts) == 1 and len(parts[0][0]) in (0, len(slots))
        if is_whole or (
            len(parts) > 1 and not build.budget.affords_parts(sum(len(read) for read, _ in parts))
        ):
            build.add(reason, partial(_checks, build, [(slots, condition)]))
        else:
            build.add(reason, partial(_checks, build, parts), slots)


def _lower_table(build: Builder, condition: Condition, slots: tuple[int, ...], reason: Reason) -> None:
    """A blank passes a condition on one or two cells."""
    first, *others = build.values_at(slots)
    last = others[0] if others else first

    def row(code: int) -> int:
        verdicts = condition.on_all(*[[first[code]] * len(last)] * len(others), last)
        return sum(1 << other for other, holds in enumerate(verdicts) if holds)

    key = condition, id(first), id(last), len(slots)
    if others:
        table = build.rows(key, row, len(last) * condition.cost, len(first))
        build.add(reason, lambda: [Pair(slots, table())] * (min(table()) != (1 << len(last)) - 1))
    else:
        table = build.rows(key, row, len(last) * condition.cost, 1)
        build.add(reason, lambda: [Allowed(slots, table()[0])])


def _checks(build: Builder, parts: Sequence[tuple[tuple[int, ...], Condition]]) -> Iterator[Check]:
    for slots, condition in parts:
        check = build.machine_check(slots, condition)
        if len(slots) > 2 or not isinstance(check, Automaton) or check.diagram.start == DEAD:
            yield check
            continue
        # Tables are quicker. A symbol that nothing goes with is forbidden, as it is by the automaton.
        widths = list(map(len, build.values_at(slots)))
        masks, table = build.cached((check.diagram, Pair), partial(_as_table, check, widths[0]))
        for slot, mask, width in zip(slots, masks, widths, strict=False):
            yield from [Allowed((slot,), mask)] * (mask != (1 << width) - 1)
        yield from [Pair(slots, table)] * (len(slots) == 2)


def _as_table(check: Automaton, width: int) -> tuple[tuple[int, int], tuple[int, ...]]:
    diagram = check.diagram

    def live(state: int) -> int:
        return sum(1 << code for code, following in enumerate(diagram.row(state)) if following != DEAD)

    table = tuple(map(live, diagram.row(diagram.start)[:width]))
    return (live(diagram.start), reduce(or_, table)), table
