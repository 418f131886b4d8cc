"""Words the deductions of `rule` and `unit_sum`: what a check asks, what is known, and what follows."""

from collections.abc import Mapping, Sequence

from ..checks import Allowed, Check, Connected, Pair, Sum
from ..engine.origins import Origin
from ..errors import listed
from ..grid.alphabet import BLANK
from ..report import Rule
from ..solver.remainders import Remainder
from .deduction import the
from .fillings import Patch
from .grid import Grid

# The player must add up the sums, so their list is cut much later than others.
_MOST_SUMS_LISTED = 30
# More facts than this are easier to read from the picture than from a sentence.
_MOST_FACTS = 9
# A cell with more candidates than this for each that it has lost is told by those that it has lost.
_MOST_NAMED_PER_LOST = 2


def rule_message(grid: Grid, check: Check, origin: Origin, remove: Mapping[int, int]) -> str:
    """Return the sentences that say why a check rules out some candidates."""
    outcome = grid.outcome(remove)
    if isinstance(check, Connected):
        return f"{_whole_requirement(grid, origin)} Anything else would cut them apart, so {outcome}."

    filled = [slot for slot in check.slots if grid.codes[slot] != BLANK]
    if isinstance(check, Pair) and filled:
        claim = grid.claim(filled[0], grid.codes[filled[0]])
        return f"{_whole_requirement(grid, origin)} Here {claim}. So {outcome}."

    sentences = [_requirement(grid, check, origin), _what_is_known(grid, check.slots), f"So {outcome}."]
    return " ".join(filter(None, sentences))


def whole_rule_message(grid: Grid, patch: Patch, remove: Mapping[int, int]) -> str:
    """Return the sentences that say why no way of filling a patch uses some candidates."""
    advice = "Try each way to fill them, with no repeat in cells that see each other"
    return f"{_about_patch(grid, patch)} {advice}: {grid.outcome(remove)}."


def needed_symbol_message(
    grid: Grid, patch: Patch, places: Sequence[int], code: int, remove: Mapping[int, int]
) -> str:
    """Return the sentences that say why a symbol that a patch needs cannot be in some other cells."""
    need = f"Every way to fill them puts {grid.symbol(places[0], code)} in {grid.names(places, 'or')}."
    seers = "That sees" if len(places) == 1 else "Each of those sees"
    return f"{_about_patch(grid, patch)} {need} {seers} {grid.names(remove)}, so {grid.outcome(remove)}."


def _about_patch(grid: Grid, patch: Patch) -> str:
    """Return the sentences that say what a patch asks, which its cells are, and what is known of them."""
    place = grid.part_of(patch.origin.rule, patch.slots)
    sentences = [
        _whole_requirement(grid, patch.origin),
        place and f"Look at {place}.",
        _what_is_known(grid, patch.slots),
    ]
    return " ".join(filter(None, sentences))


def unit_sum_message(grid: Grid, remainder: Remainder, remove: Mapping[int, int]) -> str:
    """Return the sentences that say how the rule of 45 rules out some candidates."""
    check = remainder.check
    units = listed(map(the, remainder.units), most=_MOST_SUMS_LISTED)
    total_of_units = len(remainder.units) * sum(check.values)
    total_of_sums = total_of_units - check.low
    sums = _sums_in_words(remainder.sums)
    sentences = [f"The total of {units} is {total_of_units}, and that of {sums} is {total_of_sums}."]

    weight_of_slot = dict(zip(check.slots, check.weights, strict=True))
    differences = []
    if left_out := [slot for slot, weight in weight_of_slot.items() if weight > 0]:
        differences.append(f"only the first has {grid.names(sorted(left_out))}")
    if beyond := [slot for slot, weight in weight_of_slot.items() if weight < 0]:
        differences.append(f"only the second has {grid.names(sorted(beyond))}")
    if set(check.weights) <= {1, -1}:
        sentences.append(f"They cover the same cells, except that {', and '.join(differences)}.")

    if len(check.slots) > 1:
        sentences += filter(None, [f"Hence {_equation(grid, check)}.", _what_is_known(grid, check.slots)])
    sentences.append(f"So {grid.outcome(remove)}.")
    return " ".join(sentences)


def _sums_in_words(sums: Sequence[Rule]) -> str:
    """Return words such as `the cages at r1c1 and r1c3`, or the names of rules that are not so alike."""
    kind = sums[0].kind
    are_alike = all(rule.name == f"{kind} at {rule.cells[0]}" for rule in sums)
    if len(sums) == 1 or not are_alike:
        return listed(map(the, sums), most=_MOST_SUMS_LISTED)
    first_cells = sorted(rule.cells[0] for rule in sums)
    return f"the {kind.replace('_', ' ')}s at {listed(first_cells, most=_MOST_SUMS_LISTED)}"


def _what_is_known(grid: Grid, listed_slots: Sequence[int]) -> str | None:
    """Return a sentence with the candidates of those slots that have lost some, if it would help."""
    slots = sorted(set(listed_slots))
    if len(slots) == 1:
        return None
    slots_by_symbols: dict[str, list[int]] = {}
    for slot in slots:
        mask = grid.masks[slot]
        lost = grid.topology.model.slots.every_code(slot) & ~mask
        if not lost:
            continue
        if mask.bit_count() > _MOST_NAMED_PER_LOST * lost.bit_count():
            symbols = f"anything but {grid.symbols(slot, lost, 'or')}"
        else:
            symbols = grid.symbols(slot, mask, "or")
        slots_by_symbols.setdefault(symbols, []).append(slot)

    facts = []
    for symbols, alike in slots_by_symbols.items():
        verb = "is" if len(alike) == 1 else "are"
        facts.append(f"{grid.names(alike)} {verb} {symbols}")
    if not facts or len(facts) > _MOST_FACTS:
        return None
    return f"Here {'; '.join(facts)}."


# What a check asks


def _requirement(grid: Grid, check: Check, origin: Origin) -> str:
    """Return the sentences that say what a check asks: its rule, and then which part of that it is."""
    requirement = _whole_requirement(grid, origin)
    place = grid.part_of(origin.rule, check.slots)
    if place is None or isinstance(check, Allowed):
        return requirement
    if isinstance(check, Sum) and not check.is_count and "where" not in origin.rule.params:
        return f"{requirement} In particular, {_equation(grid, check)}."
    return f"{requirement} Look at {place}."


def _whole_requirement(grid: Grid, origin: Origin) -> str:
    """Return the sentence that says what a rule asks."""
    wording = grid.topology.wording_of(origin.rule)
    assert wording is not None  # only the givens have no entry
    told = wording.for_a_hint(the(origin.rule))
    return told if told.endswith((".", "!", "?")) else f"{told}."


def _equation(grid: Grid, check: Sum) -> str:
    """Return a sum as an equation with no minus sign, such as `r1c1 + 2 × r1c2 = r1c3 + 4`."""
    left = _terms(grid, check, sign=1)
    right = _terms(grid, check, sign=-1)
    total = check.low
    if not left:  # the cells go first
        left, right, total = right, left, -total
    if total < 0:
        left.append(str(-total))
    elif total > 0:
        right.append(str(total))
    return f"{' + '.join(left) or 0} = {' + '.join(right) or 0}"


def _terms(grid: Grid, check: Sum, sign: int) -> list[str]:
    """Return words such as `2 × r1c2`, for each slot of a sum whose weight has that sign."""
    factors = [sign * weight for weight in check.weights]
    terms = []
    for slot, factor in sorted(zip(check.slots, factors, strict=True)):
        if factor == 1:
            terms.append(grid.name(slot))
        elif factor > 1:
            terms.append(f"{factor} × {grid.name(slot)}")
    return terms
