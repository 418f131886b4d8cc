"""What a setter or a player asks, answered by looking for solutions."""

from collections.abc import Iterable

from ..bits import codes_in
from ..checks import Allowed
from ..deadline import Deadline
from ..engine import make_engine
from ..engine.model import Model
from ..engine.origins import Origin
from ..engine.python import filled_in
from ..grid.alphabet import BLANK
from ..grid.slots import Candidate
from ..report import Rule
from . import Solver


def possible(solver: Solver, codes: bytes, slots: Iterable[int], deadline: Deadline) -> dict[int, int]:
    """Return, for each of those slots, the mask of the symbols that it has in some solution."""
    masks = dict.fromkeys(slots, 0)
    for slot in masks:
        # Each solution has a symbol that is new to this slot, and may show new ones in the others too.
        while True:
            known = [(slot, code) for code in codes_in(masks[slot])]
            solution = solver.first(codes, known, deadline)
            if solution is None:
                break
            for other in masks:
                masks[other] |= 1 << solution[other]
        if not masks[slot]:
            break  # there is no solution at all
    return masks


def mistakes(solver: Solver, codes: bytes, puzzle: bytes, deadline: Deadline) -> list[int] | None:
    """Return the filled slots whose symbol no solution of the puzzle has, or None if it has no solution."""
    solution = solver.first(puzzle, (), deadline)
    if solution is None:
        return None
    suspects = {slot for slot, code in enumerate(codes) if code not in (BLANK, solution[slot])}
    for slot in sorted(suspects):
        is_cleared = slot not in suspects
        changes_a_clue = puzzle[slot] != BLANK
        if is_cleared or changes_a_clue:
            continue
        witness = solver.first(with_code(puzzle, slot, codes[slot]), (), deadline)
        if witness:
            suspects = {suspect for suspect in suspects if witness[suspect] != codes[suspect]}
    return sorted(suspects)


def redundant(solver: Solver, codes: bytes, deadline: Deadline) -> tuple[list[Rule], list[Candidate]]:
    """Return the rules and the givens that can each go, alone, and leave the puzzle its one solution."""
    model = solver.engine.model
    puzzle = filled_in(codes, model.start)
    spare_givens = _spare_givens(model, puzzle, deadline)
    spare_rules = _spare_rules(model, puzzle, deadline)
    return spare_rules, spare_givens


def _spare_givens(model: Model, puzzle: bytes, deadline: Deadline) -> list[Candidate]:
    """Return the givens whose slot could hold no other symbol if it were left blank."""
    spare_givens = []
    without_givens = _solver_without(model, model.givens_rule_number)
    for slot, code in enumerate(puzzle):
        if code == BLANK:
            continue
        given = slot, code
        other_solution = without_givens.first(with_code(puzzle, slot, BLANK), [given], deadline)
        if other_solution is None:
            spare_givens.append(given)
    return spare_givens


def _spare_rules(model: Model, puzzle: bytes, deadline: Deadline) -> list[Rule]:
    """Return the rules without any one of which the puzzle still has just one solution."""
    spare_rules = []
    for number, rule in enumerate(model.rules):
        if number == model.givens_rule_number:
            continue
        solution_count = _solver_without(model, number).count(puzzle, limit=2, deadline=deadline)
        if solution_count == 1:
            spare_rules.append(rule)
    return spare_rules


def with_code(codes: bytes, slot: int, code: int) -> bytes:
    """Return a copy of a board with another code in one slot."""
    return codes[:slot] + bytes([code]) + codes[slot + 1 :]


def without_candidates(solver: Solver, deleted: Iterable[Candidate]) -> Solver:
    """Return a solver with one more rule, which forbids those candidates and can be named in a clash."""
    model = solver.engine.model
    origin = Origin.added(Rule("allowed", "the deleted candidates", ()))
    checks = list(model.checks_with_origins())
    for slot, code in deleted:
        others = model.slots.every_code(slot) & ~(1 << code)
        checks.append((Allowed((slot,), others), origin))
    return Solver(make_engine(model.with_checks(checks), model.alphabet))


def _solver_without(model: Model, rule_number: int | None) -> Solver:
    """Return a solver for the model without the checks of one rule."""
    kept = [
        (check, origin) for check, origin in model.checks_with_origins() if origin.rule_number != rule_number
    ]
    return Solver(make_engine(model.with_checks(kept), model.alphabet))
