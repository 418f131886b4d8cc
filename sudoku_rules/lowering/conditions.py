"""Turns a `where` on some groups into checks."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .. import limits
from ..bits import as_bits
from ..checks import Allowed, Automaton, Check, Pair, Predicate, Sum
from ..checks.diagrams import DEAD, Diagram
from ..engine.origins import Reason
from ..grid.geometry import Group
from ..where.condition import Conjunct, Unrolled, reads_rays
from ..where.linear import Linear, as_linear
from ..where.machine import Condition
from ..where.syntax import WhereError
from ..where.translate import Arguments, Setting
from ..where.walk import Walk, WalkText
from .builder import Builder, Table
from .functions import Call, Function, values_for_functions

_RayLengths = tuple[int, ...]

_ALWAYS_TRUE = 1  # as the root of a condition


def lower_where(
    build: Builder,
    text: str | WalkText,
    arguments: Arguments,
    groups: Sequence[Group],
    reason: Reason,
    *,
    are_sights: bool,
) -> None:
    """Add to the latest rule the checks that a condition or a walk holds on each of the groups."""
    setting = Setting(arguments, build.layer, build.alphabets, build.budget.charge_steps, build.clues)
    needs_rays = isinstance(text, str) and reads_rays(text, setting)
    if needs_rays and not are_sights:
        raise WhereError("`rays` needs `over: sight`, and no `window`")
    groups_of_shape: dict[tuple[int, _RayLengths | None], list[Group]] = {}
    for group in groups:
        ray_lengths = _ray_lengths(build, group) if needs_rays else None
        groups_of_shape.setdefault((len(group), ray_lengths), []).append(group)

    for (length, ray_lengths), like_groups in groups_of_shape.items():
        # A text is translated once for each shape, however many entries use it.
        key = ("where", text, tuple(arguments.items()), length, ray_lengths)
        if isinstance(text, WalkText):
            walk = build.lasting(key, partial(Walk, text, setting, length), _suits_any_puzzle)
            _lower_walk(build, walk, like_groups, reason)
        else:
            make = partial(Unrolled, text, setting, length, ray_lengths)
            unrolled = build.lasting(key, make, _suits_any_puzzle)
            _lower_unrolled(build, unrolled, like_groups, reason)


def lower_function(
    build: Builder, function: Function, arguments: Arguments, groups: Sequence[Group], reason: Reason
) -> None:
    """Add to the latest rule the checks that a function holds on each of the groups."""
    layers = function.layers_read(build.layer, build.alphabets)
    rule_name = build.rules[-1].name
    placed_names = [name for name in function.placed_names(build.clues.names) if name not in arguments]
    given_for = [values_for_functions(build.alphabets[layer]) for layer in layers]
    for group in groups:
        slots = build.slots_of(group, layers)
        all_arguments = {name: _beside_values(build, name, group) for name in placed_names} | dict(arguments)
        call = Call(function, all_arguments, repr(all_arguments), layers, given_for, len(slots), rule_name)
        if len(slots) > 2 or not call.is_worth_trying(build.values_at(slots)):
            build.add(reason, partial(_checks_of_call, build, call, slots))
        elif len(slots) == 2:
            _lower_two_slots(build, call, slots, reason)
        else:
            _lower_one_slot(build, call, slots, reason)


def _beside_values(build: Builder, name: str, group: Group) -> tuple[int, ...]:
    """Return what a clue's grid, `row` or `col` has for each cell of a group, as a `where` would see it."""
    if name in build.clues.names:
        value_at = build.cached(("values of a clue", name), partial(build.clues.values, name))
        return tuple(value_at.get(cell, 0) for cell in group)
    return tuple(cell.row + 1 if name == "row" else cell.column + 1 for cell in group)


def _checks_of_call(build: Builder, call: Call, slots: tuple[int, ...]) -> list[Check]:
    return [build.machine_check(slots, call)]


def _suits_any_puzzle(translated: Walk | Unrolled) -> bool:
    return translated.suits_any_puzzle


def _ray_lengths(build: Builder, sight: Group) -> _RayLengths:
    start = build.spread.start if build.spread else None
    return tuple(map(len, build.geometry.rays(start or sight[0])))


def _lower_walk(build: Builder, walk: Walk, groups: Sequence[Group], reason: Reason) -> None:
    """Add an automaton for each group. It is built now, so that one too large is this entry's mistake."""
    checks = []
    for group in groups:
        slots = build.slots_of(group, walk.layers)
        checks.append(build.machine_check(slots, walk.on(group)))
        if isinstance(checks[-1], Predicate):
            raise ValueError(
                "`state` takes so many values that its table is past the limit of "
                f"{limits.AUTOMATON_STEPS:,} steps; keep its numbers small, with `each`, min() or %"
            )
    build.add(reason, lambda: checks)


def _lower_unrolled(build: Builder, unrolled: Unrolled, groups: Sequence[Group], reason: Reason) -> None:
    """Add the checks of a condition on each group, choosing them by how many slots it has."""
    for group, condition in zip(groups, unrolled.on(groups), strict=True):
        if condition.root == _ALWAYS_TRUE:
            continue
        slots = build.slots_of(group, unrolled.layers)
        if len(slots) == 1:
            _lower_one_slot(build, condition, slots, reason)
        elif len(slots) == 2:
            _lower_two_slots(build, condition, slots, reason)
        else:
            _lower_many_slots(build, condition, unrolled.parts(condition), slots, reason)


def _lower_one_slot(
    build: Builder, condition: Condition | Call, slots: tuple[int, ...], reason: Reason
) -> None:
    """Add a mask of the symbols that meet the condition. A blank passes it."""
    [values] = build.values_at(slots)

    def only_row(_: int) -> int:
        return _mask_of(condition.on_all(values))

    # The mask is made as a table of one row, so that it is paid for and shared as tables are.
    key = (condition, build.layers_at(slots))
    table = build.table(key, only_row, steps_per_row=len(values) * condition.cost, row_count=1)
    build.add(reason, lambda: [Allowed(slots, table()[0])])


def _lower_two_slots(
    build: Builder, condition: Condition | Call, slots: tuple[int, ...], reason: Reason
) -> None:
    """Add a table of the pairs of symbols that meet the condition. A blank in either slot passes it."""
    first_values, second_values = build.values_at(slots)

    def row_of(first_code: int) -> int:
        first_value_repeated = [first_values[first_code]] * len(second_values)
        return _mask_of(condition.on_all(first_value_repeated, second_values))

    key = (condition, build.layers_at(slots))
    steps_per_row = len(second_values) * condition.cost
    table = build.table(key, row_of, steps_per_row=steps_per_row, row_count=len(first_values))

    def make_checks() -> list[Check]:
        rows = table()
        allows_everything = min(rows) == build.slots.every_code(slots[1])
        return [] if allows_everything else [Pair(slots, rows)]

    build.add(reason, make_checks)


def _mask_of(verdicts: Sequence[object]) -> int:
    """Return the mask of the codes whose verdicts are true."""
    return as_bits(code for code, holds in enumerate(verdicts) if holds)


def _lower_many_slots(
    build: Builder, condition: Condition, parts: Sequence[Conjunct], slots: tuple[int, ...], reason: Reason
) -> None:
    """Add checks for each of the condition's parts, or else one for the whole of it."""
    if _decide_to_split(build, parts, len(slots)):
        build.add(reason, partial(_checks_of_parts, build, parts, slots), whole=slots)
    else:
        build.add(reason, lambda: [_check_of(build, condition, slots)])


def _check_of(build: Builder, condition: Condition, slots: tuple[int, ...]) -> Check:
    """Return the one check of a condition: a sum if that means just the same, and else its machine's."""
    linear = (
        build.cached(("linear", condition), partial(as_linear, condition.root)) if len(slots) > 2 else None
    )
    return (linear and _as_sum(build, linear, slots)) or build.machine_check(slots, condition)


def _as_sum(build: Builder, linear: Linear, slots: tuple[int, ...]) -> Sum | None:
    """Return the sum check of a linear condition, unless it would pass a partial group that cannot hold."""
    if len(set(build.layers_at(slots))) > 1:
        return None
    [values] = build.values_at(slots[:1])
    weights = [linear.weights[position] for position in range(len(slots))]
    reach = max(1, *map(abs, values)) * sum(map(abs, weights))
    if 0 in weights or max(reach, abs(linear.bound)) > limits.SUM:
        return None
    # A sum knows only the least and the most that its blanks can add, so they must reach all between.
    has_no_gaps = set(map(abs, weights)) == {1} and max(values) - min(values) + 1 == len(set(values))
    if linear.is_exact and not has_no_gaps:
        return None
    low = linear.bound if linear.is_exact else min(-reach, linear.bound) - 1
    if max(weights) < 0:  # the solver and the hints know a plain sum by its positive weights
        return Sum(slots, tuple(-weight for weight in weights), -linear.bound, -low, values)
    return Sum(slots, tuple(weights), low, linear.bound, values)


def _decide_to_split(build: Builder, parts: Sequence[Conjunct], slot_count: int) -> bool:
    """Return whether a condition is to be checked part by part. Several parts must be paid for."""
    read_count = sum(len(part.positions) for part in parts)
    if len(parts) == 1:
        # A lone part is better than the whole only if it reads some of the slots and skips others.
        return 0 < read_count < slot_count
    return build.budget.try_to_charge_parts(read_count)


def _checks_of_parts(build: Builder, parts: Sequence[Conjunct], slots: tuple[int, ...]) -> Iterator[Check]:
    """Yield the checks of each part of a condition on these slots."""
    for part in parts:
        part_slots = tuple([slots[position] for position in part.positions])
        check = _check_of(build, part.condition, part_slots)
        # A part that can never hold stays an automaton, as that fails even while its slots are blank.
        if len(part_slots) <= 2 and isinstance(check, Automaton) and check.diagram.start != DEAD:
            yield from _quicker_checks(build, check)
        else:
            yield check


class _Tabulated(NamedTuple):
    """What an automaton on one or two slots allows."""

    masks: tuple[int, int]  # for each slot, the symbols that are in some accepted filling
    table: Table


def _quicker_checks(build: Builder, automaton: Automaton) -> Iterator[Check]:
    """Yield masks and a table that mean the same as an automaton on one or two slots."""
    slots = automaton.slots
    diagram = automaton.diagram
    first_width = build.slots.width[slots[0]]
    tabulated = build.cached(("tabulated", diagram), partial(_tabulate, diagram, first_width))

    # A table passes any symbol beside a blank, but the automaton forbids one that nothing goes with.
    for slot, mask in zip(slots, tabulated.masks, strict=False):
        if mask != build.slots.every_code(slot):
            yield Allowed((slot,), mask)
    if len(slots) == 2:
        yield Pair(slots, tabulated.table)


def _tabulate(diagram: Diagram, first_width: int) -> _Tabulated:
    """Return what a diagram allows in its first two slots. The first has `first_width` symbols."""

    def codes_that_go_on(state: int) -> int:
        return as_bits(code for code, next_state in enumerate(diagram.row(state)) if next_state != DEAD)

    states_after_first = diagram.row(diagram.start)[:first_width]
    table = tuple(codes_that_go_on(state) for state in states_after_first)
    first_mask = codes_that_go_on(diagram.start)
    second_mask = 0
    for row in table:
        second_mask |= row
    return _Tabulated((first_mask, second_mask), table)
