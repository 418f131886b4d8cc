"""Techniques that ask the checks themselves, so they serve any rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from ..bits import is_open
from ..checks import Pair
from ..engine.origins import Origin
from ..grid.alphabet import BLANK
from ..report import Rule
from .deduction import Deduction, technique
from .grid import Grid
from .rule_messages import rule_message, unit_sum_message

# A deduction scores this much more for each blank that the player must keep in mind.
_SCORE_PER_BLANK = 0.5


@technique(1.0)
def rule(grid: Grid) -> Iterator[Deduction]:
    """One rule leaves no way to use some candidates.

    It scores from 1.0 to 4.0, by how many of its cells are open.
    """
    checks = grid.topology.other_checks
    scored_positions = []
    for position, (check, _) in enumerate(checks):
        if blank_count := grid.count_blanks(check.slots):
            score = min(4.0, 1.0 + _SCORE_PER_BLANK * (blank_count - 1))
            scored_positions.append((score, position))

    for score, position in sorted(scored_positions):
        check, origin = checks[position]
        remove = grid.ruled_out_by(check)
        if not remove:
            continue
        slots = list(check.slots)
        if isinstance(check, Pair):
            # All that one filled slot rules out by one rule is one step.
            for sibling in _pairs_from_filled_slots(grid, check, origin):
                for slot, mask in grid.ruled_out_by(sibling).items():
                    remove[slot] = remove.get(slot, 0) | mask
                    slots.append(slot)
        message = partial(rule_message, grid, check, origin, remove)
        yield _deduction(grid, score, slots, [origin.rule], message, remove)


def _pairs_from_filled_slots(grid: Grid, pair: Pair, origin: Origin) -> Iterator[Pair]:
    """Yield the pairs of the same rule that share a filled slot with this one, itself included."""
    topology = grid.topology
    for slot in pair.slots:
        if grid.codes[slot] == BLANK:
            continue
        for position in topology.other_checks_of[slot]:
            sibling, siblings_origin = topology.other_checks[position]
            if isinstance(sibling, Pair) and siblings_origin.rule_number == origin.rule_number:
                yield sibling


@technique(3.0)
def unit_sum(grid: Grid) -> Iterator[Deduction]:
    """The rule of 45: full units have a known total. Less the cages in or across them, a few cells are left.

    It scores from 3.0 to 5.0, by how many of those are open.
    """
    remainders = grid.topology.remainders
    counted_positions = []
    for position, remainder in enumerate(remainders):
        if blank_count := grid.count_blanks(remainder.check.slots):
            counted_positions.append((blank_count, position))

    for blank_count, position in sorted(counted_positions):
        remainder = remainders[position]
        if remove := grid.ruled_out_by(remainder.check):
            score = min(5.0, 3.0 + _SCORE_PER_BLANK * (blank_count - 1))
            rules = [*remainder.units, *remainder.sums]
            message = partial(unit_sum_message, grid, remainder, remove)
            yield _deduction(grid, score, remainder.check.slots, rules, message, remove)


def _deduction(
    grid: Grid,
    score: float,
    slots: Sequence[int],
    rules: Sequence[Rule],
    message: Callable[[], str],
    ruled_out: Mapping[int, int],
) -> Deduction:
    """Return the deduction that removes what is ruled out, but fills each slot that is left with one code."""
    remove = {}
    place = {}
    for slot, mask in ruled_out.items():
        kept = grid.masks[slot] & ~mask
        if is_open(kept):
            remove[slot] = mask
        else:
            place[slot] = kept.bit_length() - 1
    return Deduction(score, slots, rules, message, remove, place)
