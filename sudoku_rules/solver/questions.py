"""What a setter or a player asks, answered by looking for solutions."""

from collections.abc import Iterable

from ..bits import codes_in
from ..checks import Allowed, Check
from ..deadline import Deadline
from ..engine import make_engine
from ..engine.origins import Origin
from ..engine.python import filled_in
from ..grid.alphabet import BLANK
from ..report import Rule
from . import Solver, Struck


def possible(solver: Solver, codes: bytes, cells: Iterable[int], deadline: Deadline) -> dict[int, int]:
    """For each of those cells, the mask of the symbols that it has in some solution."""
    found = dict.fromkeys(cells, 0)
    for cell in found:
        while solution := solver.first(codes, [(cell, code) for code in codes_in(found[cell])], deadline):
            for other in found:
                found[other] |= 1 << solution[other]
        if not found[cell]:
            break
    return found


def mistakes(solver: Solver, codes: bytes, puzzle: bytes, deadline: Deadline) -> list[int] | None:
    """The filled cells of a board whose symbol no solution of the puzzle has. None if the puzzle has none."""
    if not (solution := solver.first(puzzle, (), deadline)):
        return None
    unproved = {cell for cell, code in enumerate(codes) if code not in (BLANK, solution[cell])}
    for cell in sorted(unproved):
        is_open = cell in unproved and puzzle[cell] == BLANK
        if is_open and (other := solver.first(with_code(puzzle, cell, codes[cell]), (), deadline)):
            unproved = {each for each in unproved if other[each] != codes[each]}
    return sorted(unproved)


def redundant(solver: Solver, codes: bytes, deadline: Deadline) -> tuple[list[int], list[Rule]]:
    """The givens and the rules that can each go, alone, and leave the puzzle its one solution."""
    model = solver.engine.model
    codes = filled_in(codes, model.start)

    def without(*rules: Rule | None) -> Solver:
        kept = (
            pair
            for pair in zip(model.checks, model.origins, strict=True)
            if all(pair[1].rule is not rule for rule in rules)
        )
        return Solver(make_engine(model.with_checks(kept), model.alphabet))

    bare = without(model.rule_of_givens)
    givens = [
        cell
        for cell, code in enumerate(codes)
        if code != BLANK and not bare.first(with_code(codes, cell, BLANK), [(cell, code)], deadline)
    ]
    rules = (rule for rule in model.rules if rule is not model.rule_of_givens)
    return givens, [rule for rule in rules if len(without(rule).some(codes, 2, deadline)) == 1]


def with_code(codes: bytes, cell: int, code: int) -> bytes:
    return codes[:cell] + bytes([code]) + codes[cell + 1 :]


def without_candidates(solver: Solver, struck: Struck) -> Solver:
    """Return a solver with one more rule, which forbids those candidates and can be named in a clash."""
    model = solver.engine.model
    origin = Origin(Rule("allowed", "the deleted candidates", ()), None)
    checks: list[tuple[Check, Origin]] = list(zip(model.checks, model.origins, strict=True))
    for slot, code in struck:
        every_code = (1 << model.widths[slot]) - 1
        checks.append((Allowed((slot,), every_code & ~(1 << code)), origin))
    return Solver(make_engine(model.with_checks(checks), model.alphabet))
