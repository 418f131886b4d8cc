"""Words the deductions of `rule` and `unit_sum`: what a check asks, what is known, and what follows."""

from collections.abc import Mapping, Sequence

from ..checks import Automaton, Check, Connected, Pair, Sum
from ..engine.origins import Origin
from ..errors import listed
from ..grid.alphabet import BLANK
from ..report import Rule
from ..solver.remainders import Remainder
from .deduction import the
from .fillings import Patch
from .grid import Grid

_NUMBER_WORDS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
# The player must add up the sums, so their list is cut much later than others.
_MOST_SUMS_LISTED = 30
# More facts than this are easier to read from the picture than from a sentence.
_MOST_FACTS = 9


def rule_message(grid: Grid, check: Check, origin: Origin, remove: Mapping[int, int]) -> str:
    """Return the sentences that say why a check rules out some candidates."""
    requirement = _requirement(grid, check, origin)
    outcome = grid.outcome(remove)
    if isinstance(check, Connected):
        return f"{requirement} They can be joined up only if {outcome}."

    filled = [slot for slot in check.slots if grid.codes[slot] != BLANK]
    if isinstance(check, Pair) and filled:
        slot = filled[0]
        return f"{requirement} Here {grid.claim(slot, grid.codes[slot])}. So {outcome}."

    sentences = [requirement]
    is_part_of_rule = len(check.slots) < len(origin.rule.cells)
    if isinstance(check, Automaton | Pair) and is_part_of_rule:
        sentences.append(f"Look at {grid.names(check.slots)}.")
    if known := _what_is_known(grid, check.slots):
        sentences.append(known)
    sentences.append(f"So {outcome}.")
    return " ".join(sentences)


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
    if len(patch.checks) == 1:
        requirement = _requirement(grid, patch.checks[0], patch.origin)
    else:
        requirement = _whole_requirement(grid, patch.origin)
    sentences = [requirement, f"Look at {grid.names(patch.slots)}.", _what_is_known(grid, patch.slots)]
    return " ".join(filter(None, sentences))


def unit_sum_message(grid: Grid, remainder: Remainder, remove: Mapping[int, int]) -> str:
    """Return the sentences that say how the rule of 45 rules out some candidates."""
    check = remainder.check
    units = listed(map(the, remainder.units))
    sums = listed(map(the, remainder.sums), most=_MOST_SUMS_LISTED)
    total_of_units = len(remainder.units) * sum(check.values)
    total_of_sums = total_of_units - check.low
    sentences = [
        f"The total of {units} is {total_of_units}, and that of {sums} is {total_of_sums}.",
        f"So {_equation(grid, check)}.",
    ]
    if known := _what_is_known(grid, check.slots):
        sentences.append(known)
    sentences.append(f"Hence {grid.outcome(remove)}.")
    return " ".join(sentences)


def _what_is_known(grid: Grid, listed_slots: Sequence[int]) -> str | None:
    """Return a sentence with the candidates of those slots that have lost some, if it would help."""
    slots = sorted(set(listed_slots))
    if len(slots) == 1:
        return None
    slots_by_symbols: dict[str, list[int]] = {}
    for slot in slots:
        mask = grid.masks[slot]
        if mask.bit_count() < grid.topology.model.slots.width[slot]:
            slots_by_symbols.setdefault(grid.symbols(slot, mask, "or"), []).append(slot)

    facts = []
    for symbols, alike in slots_by_symbols.items():
        verb = "is" if len(alike) == 1 else "are"
        facts.append(f"{grid.names(alike)} {verb} {symbols}")
    if not facts or len(facts) > _MOST_FACTS:
        return None
    return f"Here {'; '.join(facts)}."


# What a check asks


def _requirement(grid: Grid, check: Check, origin: Origin) -> str:
    """Return the sentence that says what a check asks."""
    subject = _as_subject(origin.rule)
    if not isinstance(check, Sum) or "where" in origin.rule.params:
        return _whole_requirement(grid, origin)
    if check.is_count:
        return f"{subject}: {_count(grid, check)}."
    adds_up_whole_rule = set(check.weights) == {1} and len(check.slots) == len(origin.rule.cells)
    if adds_up_whole_rule:
        return f"{subject} adds up to {check.low} with {_addends(check)}."
    return f"{subject} means that {_equation(grid, check)}."


def _whole_requirement(grid: Grid, origin: Origin) -> str:
    """Return the sentence that says what a rule asks."""
    return f"{_as_subject(origin.rule)}{_settings(grid, origin.rule)}: {_meaning(grid, origin)}."


def _as_subject(rule: Rule) -> str:
    """Return a rule's name as it starts a sentence, such as `Anti knight`."""
    name = the(rule)
    return name[:1].upper() + name[1:].replace("_", " ")


def _settings(grid: Grid, rule: Rule) -> str:
    """Return words to follow a rule's name, such as ` (sum 12 and 9 cells)`. They may be empty."""
    settings = []
    for key, value in rule.params.items():
        if key == "symbols":
            settings.append(f"{key} {listed(value)}")
        elif isinstance(value, int):
            settings.append(f"{key} {value}")
    # The size of a pair, or of the whole board, goes without saying.
    if 2 < len(rule.cells) < grid.topology.notation.cell_count:
        settings.append(f"{len(rule.cells)} cells")
    return f" ({listed(settings)})" if settings else ""


def _meaning(grid: Grid, origin: Origin) -> str:
    """Return what a rule means, as a clause: with no capital and no full stop."""
    meaning = grid.topology.meanings.get(origin.rule_number, "").rstrip(".")
    return meaning[:1].lower() + meaning[1:]


def _count(grid: Grid, check: Sum) -> str:
    """Return words such as `at most 2 of r1c1, r1c2 and r1c3 must be 5`."""
    if check.low == check.high:
        how_many = f"exactly {check.low}"
    elif check.low == 0:
        how_many = f"at most {check.high}"
    else:
        how_many = f"exactly {check.low} to {check.high}"
    counted_code = check.values.index(1)
    return f"{how_many} of {grid.names(check.slots)} must be {grid.symbol(check.slots[0], counted_code)}"


def _addends(check: Sum) -> str:
    """Return words such as `three cells, all different`."""
    count = len(check.slots)
    if count == 1:
        return "one cell"
    how_many = _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)
    all_differ = check.apart == (count,)
    return f"{how_many} cells, all different" if all_differ else f"{how_many} cells"


def _equation(grid: Grid, check: Sum) -> str:
    """Return a sum as an equation with no minus sign, such as `r1c1 + 2 × r1c2 = r1c3 + 4`."""
    left = _terms(grid, check, sign=1)
    right = _terms(grid, check, sign=-1)
    total = check.low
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
