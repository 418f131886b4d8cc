"""What compiling one ruleset may cost. Each charge comes before the work that it pays for."""

from .. import limits
from ..checks.diagrams import Alphabets, Diagram, Machine, build_diagram


class OverBudget(ValueError):
    """A ruleset costs more than a limit allows. Nothing more of its file is read."""


class Budget:
    """What one ruleset has spent so far, in accounts that each have a limit of their own.

    A `charge_` method raises OverBudget past its limit. The others tell the caller, which can do without.
    """

    def __init__(self) -> None:
        self._expanded_cells = 0
        self._references = 0
        self._references_in_parts = 0
        self._steps = 0
        self._automaton_steps = 0

    @property
    def references_left(self) -> int:
        """How many more cells the checks may read."""
        return limits.CELL_REFERENCES - self._references

    def charge_expansion(self, cell_count: int) -> None:
        """Pay for cells that are about to be listed."""
        self._expanded_cells += cell_count
        _require_within_limit(self._expanded_cells)

    def charge_references(self, cell_count: int) -> None:
        """Pay for cells that checks are about to read."""
        self._references += cell_count
        _require_within_limit(self._references)

    def charge_steps(self, step_count: int) -> None:
        """Pay for work that is about to be done. A step is about the cost of one entry in a table."""
        self._steps += step_count
        if self._steps > limits.COMPILE_STEPS:
            raise OverBudget(f"compiling the rules is past the limit of {limits.COMPILE_STEPS:,} steps")

    def try_to_charge_parts(self, cell_count: int) -> bool:
        """Pay for the cells that the parts of a condition read again, and return whether that is affordable.

        Once one condition is not, no later one is.
        """
        self._references_in_parts += cell_count
        return self._references_in_parts <= limits.CELL_REFERENCES

    def diagram(self, machine: Machine, alphabets: Alphabets, width: int) -> Diagram | None:
        """Build and return a machine's diagram, or None if it costs too much. The attempt is paid for."""
        left_for_ruleset = limits.RULESET_AUTOMATON_STEPS - self._automaton_steps
        allowance = min(limits.AUTOMATON_STEPS, left_for_ruleset)
        diagram, spent = build_diagram(machine, alphabets, width, allowance)
        self._automaton_steps += spent
        return diagram


def _require_within_limit(cell_count: int) -> None:
    if cell_count > limits.CELL_REFERENCES:
        raise OverBudget(
            f"{cell_count:,} cell references or more are past the limit of {limits.CELL_REFERENCES:,}"
        )
