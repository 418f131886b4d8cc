"""Picks a random solution. Which one depends on the seed and on the rules, and never on the engine."""

import random
from collections.abc import Sequence

from ..deadline import Deadline
from ..engine.model import Model
from ..engine.repair import work_of_a_look_at_all
from ..grid.alphabet import BLANK
from ..solver import MOST_REPAIR_WORK, Solver

# Searches get slow on a board that has more slots and more symbols than these.
_MANY_SLOTS = 150
_MANY_SYMBOLS = 9
# Local search first gets this many looks at each candidate, and then twice as many each time.
_FIRST_LOOKS = 50
_SEED_BITS = 64


def has_slow_searches(model: Model) -> bool:
    """Return whether searches on a half-empty board are likely to be slow."""
    return model.slot_count > _MANY_SLOTS and model.widest > _MANY_SYMBOLS


def random_solution(solver: Solver, rng: random.Random, deadline: Deadline) -> bytes | None:
    """Return a random solution, or None if there is none."""
    if has_slow_searches(solver.engine.model):
        solution = by_local_search(solver, rng, MOST_REPAIR_WORK, deadline)
        if solution:
            return solution
    return _slot_by_slot(solver, rng, deadline)


def by_local_search(solver: Solver, rng: random.Random, most_work: int, deadline: Deadline) -> bytes | None:
    """Return a random solution, or None if local search finds none with that much work in all."""
    engine = solver.engine
    if solver.has_predicates:  # of which local search knows nothing
        return None
    work = min(_FIRST_LOOKS * work_of_a_look_at_all(engine.model), MOST_REPAIR_WORK)
    while most_work > 0:
        seed = rng.getrandbits(_SEED_BITS)
        if solution := engine.repair(engine.model.start, (), seed, min(work, most_work), deadline):
            return solution
        most_work -= work
        work = min(2 * work, MOST_REPAIR_WORK)
    return None


def _slot_by_slot(solver: Solver, rng: random.Random, deadline: Deadline) -> bytes | None:
    """Give each blank in turn the first shuffled code that leaves a solution."""
    model = solver.engine.model
    codes = bytearray(model.start)
    # The witness is always a solution that agrees with `codes`.
    witness = solver.first(bytes(codes), (), deadline)
    if not witness:
        return None
    holders = [0] * model.widest  # for each code, the set of the slots so far that have it
    for slot, width in enumerate(model.slots.width):
        choices = [code for code in range(width) if not holders[code] & model.peers[slot]]
        rng.shuffle(choices)  # for a given too, or a seed would give another puzzle
        if codes[slot] == BLANK:
            witness = _fill(solver, codes, slot, choices, witness, deadline)
        holders[codes[slot]] |= 1 << slot
    return witness


def _fill(
    solver: Solver, codes: bytearray, slot: int, choices: Sequence[int], witness: bytes, deadline: Deadline
) -> bytes:
    """Give a slot the first of the choices that leaves a solution, and return such a solution."""
    for code in choices:
        codes[slot] = code
        if witness[slot] == code:
            break  # the solver need not be asked
        if solution := solver.first(bytes(codes), (), deadline):
            return solution
    return witness
