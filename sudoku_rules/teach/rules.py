"""Techniques that ask the checks themselves, so they serve any rule."""

from collections.abc import Iterator

from ..bits import is_open
from ..checks import Automaton, Check, Connected, Pair, Sum
from ..engine.origins import Origin
from ..errors import listed
from ..grid.alphabet import BLANK
from .deduction import Deduction, technique, the
from .grid import Grid

_WORDS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"


@technique(1.0)
def rule(grid: Grid) -> Iterator[Deduction]:
    """One rule leaves no way to use some candidates.

    It scores from 1.0 to 4.0, by how many of its cells are open.
    """
    others, found = grid.topology.others, []
    for number, (check, _) in enumerate(others):
        if blanks := [cell for cell in check.slots if grid.codes[cell] == BLANK]:
            found.append((min(4.0, 0.5 + len(blanks) / 2), number))
    for score, number in sorted(found):
        check, origin = others[number]
        if not (remove := grid.narrowing(check)):
            continue
        cells = list(check.slots)
        # All that one filled cell rules out by one rule is one step.
        for filled in (cell for cell in check.slots if isinstance(check, Pair) and grid.codes[cell] != BLANK):
            for twin, twins_origin in map(others.__getitem__, grid.topology.others_of[filled]):
                for cell, mask in (
                    grid.narrowing(twin).items()
                    if twins_origin.rule_number == origin.rule_number and isinstance(twin, Pair)
                    else ()
                ):
                    remove[cell] = remove.get(cell, 0) | mask
                    cells.append(cell)
        yield Deduction(
            score,
            cells,
            [origin.rule],
            lambda: _because(grid, check, origin, remove),
            *_settled(grid, remove),
        )


@technique(3.0)
def unit_sum(grid: Grid) -> Iterator[Deduction]:
    """The rule of 45: full units have a known total. Less the cages in or across them, a few cells are left.

    It scores from 3.0 to 5.0, by how many of those are open.
    """
    open_cells = [
        (sum(grid.codes[cell] == BLANK for cell in each.check.slots), at)
        for at, each in enumerate(grid.topology.remainders)
    ]
    for count, at in sorted(open_cells):
        check, units, sums = grid.topology.remainders[at]
        if count and (remove := grid.narrowing(check)):
            whole = len(units) * sum(check.values)
            yield Deduction(
                min(5.0, 2.5 + count / 2),
                check.slots,
                [*units, *sums],
                lambda: (
                    f"The total of {listed(map(the, units))} is {whole}, and that of "
                    f"{listed(map(the, sums), most=30)} is {whole - check.low}. "
                    f"So {_equation(grid, check)}.{_known(grid, check)} Hence {grid.outcome(remove)}."
                ),
                *_settled(grid, remove),
            )


def _settled(grid: Grid, remove: dict[int, int]) -> tuple[dict[int, int], dict[int, int]]:
    """The removals, and the cells that they leave with one candidate."""
    kept = {cell: grid.masks[cell] & ~mask for cell, mask in remove.items()}
    place = {cell: mask.bit_length() - 1 for cell, mask in kept.items() if not is_open(mask)}
    return {cell: mask for cell, mask in remove.items() if cell not in place}, place


def _equation(grid: Grid, check: Sum) -> str:
    def side(sign: int) -> list[str]:
        terms = sorted((cell, sign * weight) for cell, weight in zip(check.slots, check.weights, strict=True))
        return [f"{weight} × " * (weight > 1) + grid.name(cell) for cell, weight in terms if weight > 0]

    left, right = side(1), side(-1)
    if check.low or not right:
        (left if check.low < 0 else right).append(str(abs(check.low)))
    return f"{' + '.join(left) or 0} = {' + '.join(right)}"


def _known(grid: Grid, check: Check) -> str:
    """What the player must look at: the candidates of its cells, where they are not all."""
    widths, alike = grid.topology.model.slots.width, dict[str, list[int]]()
    for cell in sorted(set(check.slots)):
        if grid.masks[cell].bit_count() < widths[cell] and len(set(check.slots)) > 1:
            alike.setdefault(grid.symbols(cell, grid.masks[cell], "or"), []).append(cell)
    facts = [
        f"{grid.names(cells)} {'is' if len(cells) == 1 else 'are'} {words}" for words, cells in alike.items()
    ]
    return f" Here {'; '.join(facts)}." if 0 < len(facts) <= 9 else ""


def requirement(grid: Grid, check: Check, origin: Origin) -> str:
    """What a check asks, as a sentence."""
    own = origin.rule
    name = the(own)[:1].upper() + the(own)[1:].replace("_", " ")
    if isinstance(check, Sum) and check.is_count:
        times = str(check.low) if check.low == check.high else f"{check.low} to {check.high}"
        symbol, cells = grid.symbol(check.slots[0], check.values.index(1)), check.slots
        return f"{name}: exactly {times} of {grid.names(cells)} must be {symbol}.".replace(
            "exactly 0 to", "at most"
        )
    if isinstance(check, Sum) and set(check.weights) == {1} and len(check.slots) == len(own.cells):
        count = _WORDS[len(check.slots)] if len(check.slots) < len(_WORDS) else len(check.slots)
        differ = ", all different" * (check.apart == (len(check.slots),) != (1,))
        return f"{name} adds up to {check.low} with {count} cell{'s' * (count != 'one')}{differ}."
    if isinstance(check, Sum):
        return f"{name} means that {_equation(grid, check)}."
    keys = [
        f"{key} {listed(value) if key == 'symbols' else value}"
        for key, value in own.params.items()
        if isinstance(value, int) or key == "symbols"
    ]
    if 2 < len(own.cells) < grid.topology.notation.cell_count:
        keys.append(f"{len(own.cells)} cells")
    meaning = grid.topology.meanings.get(origin.rule_number, "").rstrip(".")
    return f"{name}{f' ({listed(keys)})' * bool(keys)}: {meaning[:1].lower()}{meaning[1:]}."


def _because(grid: Grid, check: Check, origin: Origin, remove: dict[int, int]) -> str:
    if isinstance(check, Connected):
        return f"{requirement(grid, check, origin)} They can be joined up only if {grid.outcome(remove)}."
    filled = [cell for cell in check.slots if grid.codes[cell] != BLANK]
    if isinstance(check, Pair) and filled:
        fact = f"{grid.name(filled[0])} is {grid.symbol(filled[0], grid.codes[filled[0]])}"
        return f"{requirement(grid, check, origin)} Here {fact}. So {grid.outcome(remove)}."
    group = f" Look at {grid.names(check.slots)}." * (
        isinstance(check, Automaton | Pair) and len(check.slots) < len(origin.rule.cells)
    )
    return f"{requirement(grid, check, origin)}{group}{_known(grid, check)} So {grid.outcome(remove)}."
