"""What compiling a rule file produces, and what engines, solvers and drawings all take."""

from dataclasses import dataclass

from ..alphabet import BLANK, Alphabet
from ..checks import Check, Predicate
from ..geometry import Geometry, Group
from ..report import Rule
from .origins import Origin


@dataclass(frozen=True, eq=False)
class Model:
    geometry: Geometry
    alphabet: Alphabet  # as the rule file spells it
    rules: tuple[Rule, ...]
    checks: tuple[Check, ...]
    origins: tuple[Origin, ...]  # one for each check
    boxes: tuple[Group, ...]
    givens: bytes | None
    rule_of_givens: Rule | None

    @property
    def cells(self) -> int:
        """The length of a board's codes."""
        return len(self.geometry.cells)

    @property
    def start(self) -> bytes:
        """The board with only the givens filled in."""
        return self.givens or bytes([BLANK]) * self.cells

    def rules_in_python(self) -> list[Rule]:
        """Those that were past the budget for automata."""
        checks = zip(self.checks, self.origins, strict=True)
        return list({id(rule): rule for check, (rule, _) in checks if isinstance(check, Predicate)}.values())
