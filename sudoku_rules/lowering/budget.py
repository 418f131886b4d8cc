"""What compiling one ruleset may cost. Each charge comes before the work that it pays for."""

from .. import limits
from ..checks.diagrams import Alphabets, Diagram, Machine, build_diagram


class OverBudget(ValueError):
    """Nothing more of the file is read after this."""


class Budget:
    def __init__(self) -> None:
        self._in_parts = self._expanded = self._references = self._steps = self._automaton_steps = 0

    @property
    def references_left(self) -> int:
        return limits.CELL_REFERENCES - self._references

    def charge_expansion(self, cells: int) -> None:
        """Pay for cells that are about to be listed."""
        self._expanded += cells
        _require_references(self._expanded)

    def charge_references(self, cells: int) -> None:
        """Pay for cells that checks are about to read."""
        self._references += cells
        _require_references(self._references)

    def charge_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.COMPILE_STEPS:
            raise OverBudget(f"compiling the rules is past the limit of {limits.COMPILE_STEPS:,} steps")

    def affords_parts(self, cells: int) -> bool:
        """The parts of conditions read cells again. Past their own allowance, conditions stay whole."""
        self._in_parts += cells
        return self._in_parts <= limits.CELL_REFERENCES

    def diagram(self, machine: Machine, cells: Alphabets, width: int) -> Diagram | None:
        """The machine's table, if it can be afforded."""
        left = min(limits.AUTOMATON_STEPS, limits.RULESET_AUTOMATON_STEPS - self._automaton_steps)
        diagram, spent = build_diagram(machine, cells, width, left)
        self._automaton_steps += spent
        return diagram


def _require_references(count: int) -> None:
    if count > limits.CELL_REFERENCES:
        raise OverBudget(
            f"{count:,} cell references or more are past the limit of {limits.CELL_REFERENCES:,}"
        )
