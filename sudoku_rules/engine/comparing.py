"""Holds boards to the solution that a setter published with a puzzle."""

from ..checks import Agrees
from ..report import Rule
from .model import Model
from .origins import Explanation, Origin, Seen
from .python import PythonEngine


def held_to_solution(engine: PythonEngine, solution: bytes, waits_until_full: bool) -> Model:
    """Return the engine's model with one more check, which a board that differs from the solution breaks."""
    model = engine.model
    every_slot = tuple(range(model.slot_count))
    check = Agrees(every_slot, solution, waits_until_full, breaks_a_rule=engine.broken)
    rule = Rule("solution", "the setter's solution", model.geometry.cells)
    origin = Origin.added(rule, _differs)
    return model.with_checks([*model.checks_with_origins(), (check, origin)])


def _differs(seen: Seen) -> Explanation:
    """Return the explanation for a board that differs from the solution."""
    fact = f"the board differs from the setter's solution at {seen.places.cells(seen.culprits)}"
    return f"{fact}, so it may break a rule that is only drawn or in prose", {}
