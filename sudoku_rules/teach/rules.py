"""Techniques that ask the checks themselves, so they serve any rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from ..bits import as_bits, is_open, members
from ..checks import Allowed, Pair
from ..engine.origins import Origin
from ..grid.alphabet import BLANK
from ..report import Rule
from .deduction import Deduction, technique
from .fillings import Patch
from .grid import Grid
from .rule_messages import needed_symbol_message, rule_message, unit_sum_message, whole_rule_message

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
        elif isinstance(check, Allowed):
            # So is all that one rule rules out of single slots, as a thermometer does along its length.
            for other, others_origin in checks:
                if isinstance(other, Allowed) and others_origin.rule_number == origin.rule_number:
                    remove |= grid.ruled_out_by(other)
            slots = list(remove)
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
            counted_positions.append((blank_count, len(remainder.sums), position))

    for blank_count, _, position in sorted(counted_positions):
        remainder = remainders[position]
        if remove := grid.ruled_out_by(remainder.check):
            score = min(5.0, 3.0 + _SCORE_PER_BLANK * (blank_count - 1))
            rules = [*remainder.units, *remainder.sums]
            message = partial(unit_sum_message, grid, remainder, remove)
            yield _deduction(grid, score, remainder.check.slots, rules, message, remove)


@technique(3.0)
def whole_rule(grid: Grid) -> Iterator[Deduction]:
    """A line, a cage or a clue is taken whole, and those of its cells that see each other must differ.

    No way of filling it uses some candidates, or every way has a symbol where some other cell sees it. It
    scores from 3.0 to 5.5, by how many of its cells are open.
    """
    patches = grid.topology.patches
    counted_positions = [(grid.count_blanks(patch.slots), position) for position, patch in enumerate(patches)]
    for blank_count, position in sorted(counted_positions):
        if blank_count < 2:  # `rule` sees all that there is to see
            continue
        patch = patches[position]
        score = min(5.5, 3.0 + _SCORE_PER_BLANK / 2 * (blank_count - 2))
        rules = [patch.origin.rule]
        if remove := _in_no_filling(grid, patch):
            message = partial(whole_rule_message, grid, patch, remove)
            yield _deduction(grid, score, patch.slots, rules, message, remove)
        for code, places, victims in _symbols_in_every_filling(grid, patch):
            remove = grid.removable(victims, 1 << code)
            message = partial(needed_symbol_message, grid, patch, list(members(places)), code, remove)
            yield Deduction(score, patch.slots, rules, message, remove)


def _in_no_filling(grid: Grid, patch: Patch) -> dict[int, int]:
    """Return the mask of the candidates that no filling of a patch uses, for each slot that has some."""
    fillings = grid.fillings_of(patch)
    unused = {}
    for slot in patch.slots:
        codes = [code for code in members(grid.masks[slot]) if not fillings.may_keep_to(1 << slot, 1 << code)]
        if codes:
            unused[slot] = as_bits(codes)
    return unused


def _symbols_in_every_filling(grid: Grid, patch: Patch) -> Iterator[tuple[int, int, int]]:
    """Yield each code that a patch must have in some set of its slots, with the set and what sees it all."""
    fillings = grid.fillings_of(patch)
    in_patch = as_bits(patch.slots)
    for code, places in enumerate(grid.places):
        seen_places = {grid.topology.peers[slot] & places & in_patch for slot in members(places & ~in_patch)}
        for seen in sorted(seen_places - {0}, key=lambda seen: (seen.bit_count(), seen)):
            if not fillings.may_keep_to(seen, ~(1 << code)):
                yield code, seen, grid.topology.seen_by_all(seen) & places & ~in_patch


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
