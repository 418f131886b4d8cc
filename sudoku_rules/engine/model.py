"""What compiling a rule file produces, and what engines, solvers and drawings all take."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..checks import Check, Predicate
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Geometry, Group
from ..report import Rule
from .origins import Origin


@dataclass(frozen=True, eq=False)
class Model:
    geometry: Geometry
    alphabet: Alphabet  # as the rule file spells it
    layers: Mapping[str, Alphabet]  # the others. A layer is just more cells, after those of the one before
    groups: Mapping[str, Mapping[str, Group]]  # for each name, its groups by their labels
    rules: tuple[Rule, ...]
    checks: tuple[Check, ...]
    origins: tuple[Origin, ...]  # one for each check
    boxes: tuple[Group, ...]
    givens: bytes | None
    rule_of_givens: Rule | None

    @property
    def cells(self) -> int:
        """The length of a board's codes."""
        return len(self.geometry.cells) * (1 + len(self.layers))

    @cached_property
    def alphabets(self) -> tuple[Alphabet, ...]:
        return self.alphabet, *self.layers.values()

    @cached_property
    def widths(self) -> tuple[int, ...]:
        """How many symbols each cell has."""
        return tuple(width for width in map(len, self.alphabets) for _ in self.geometry.cells)

    @property
    def symbols(self) -> int:
        """The most that any cell has."""
        return max(map(len, self.alphabets))

    @property
    def start(self) -> bytes:
        """The board with only the givens filled in."""
        return self.givens or bytes([BLANK]) * self.cells

    @cached_property
    def readers(self) -> list[list[int]]:
        """For each cell, the positions of the checks that read it."""
        readers: list[list[int]] = [[] for _ in range(self.cells)]
        for number, check in enumerate(self.checks):
            for cell in set(check.slots):
                readers[cell].append(number)
        return readers

    def with_checks(self, checks: Iterable[tuple[Check, Origin]]) -> "Model":
        pairs = list(checks)
        return replace(
            self, checks=tuple(check for check, _ in pairs), origins=tuple(origin for _, origin in pairs)
        )

    @cached_property
    def walls(self) -> tuple[Group, ...]:
        """What a drawing has thick lines round: the boxes, or else the first groups that are rooms."""
        rooms = (tuple(groups.values()) for groups in self.groups.values())
        return self.boxes or next(filter(self.geometry.are_rooms, rooms), ())

    def rules_in_python(self) -> list[Rule]:
        """Those that were past the budget for automata."""
        checks = zip(self.checks, self.origins, strict=True)
        return list({id(rule): rule for check, (rule, *_) in checks if isinstance(check, Predicate)}.values())
