"""What compiling a rule file produces, and what engines, solvers and drawings all take."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..bits import as_bits
from ..checks import Check, Distinct, Pair, Predicate
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Geometry, Group
from ..grid.places import GroupName
from ..grid.slots import Slots
from ..report import Rule
from .origins import Origin


@dataclass(frozen=True, eq=False)
class Model:
    """The slots, rules and checks of a compiled rule file. It knows nothing of how the file was written."""

    geometry: Geometry
    alphabet: Alphabet  # of the main layer, as the rule file spells it
    layers: Mapping[str, Alphabet]  # the other layers, by name
    slots: Slots
    groups: Mapping[str, Mapping[GroupName, Group]]  # for each name, its groups by their labels
    rules: tuple[Rule, ...]
    checks: tuple[Check, ...]
    origins: tuple[Origin, ...]  # one for each check
    boxes: tuple[Group, ...]
    givens: bytes | None
    givens_rule_number: int | None  # the position among `rules` of the one that holds the givens in place

    @property
    def slot_count(self) -> int:
        """The length of a board's codes."""
        return len(self.slots)

    @cached_property
    def alphabets(self) -> tuple[Alphabet, ...]:
        """The alphabet of each layer."""
        return self.alphabet, *self.layers.values()

    @property
    def widest(self) -> int:
        """The most symbols that any slot has."""
        return max(map(len, self.alphabets))

    @property
    def start(self) -> bytes:
        """The board with only the givens filled in."""
        return self.givens or bytes([BLANK]) * self.slot_count

    @cached_property
    def readers(self) -> list[list[int]]:
        """For each slot, the positions of the checks that read it."""
        return readers_among(self.checks, self.slot_count)

    @cached_property
    def peers(self) -> list[int]:
        """For each slot, a bit for each other slot that must differ from it.

        Two must differ when a distinct check has both, or a pair's table allows no code beside itself.
        """
        return peers_within(self._groups_without_repeats(), self.slot_count)

    def checks_with_origins(self) -> Iterator[tuple[Check, Origin]]:
        """Return each check with its origin, in order."""
        return zip(self.checks, self.origins, strict=True)

    def with_checks(self, checks_with_origins: Iterable[tuple[Check, Origin]]) -> "Model":
        """Return a copy that has those checks in place of this model's."""
        pairs = list(checks_with_origins)
        checks = tuple(check for check, _ in pairs)
        origins = tuple(origin for _, origin in pairs)
        return replace(self, checks=checks, origins=origins)

    def rules_in_python(self) -> dict[int, Rule]:
        """Return the rules that were past the budget for automata, by their numbers."""
        origins = (origin for check, origin in self.checks_with_origins() if isinstance(check, Predicate))
        return {origin.rule_number: origin.rule for origin in origins}

    def _groups_without_repeats(self) -> Iterator[Sequence[int]]:
        """Yield the slots of each check that lets no two of them hold the same symbol."""
        # Many pairs share a table, so each table is looked at once.
        forbids_repeats: dict[tuple[int, ...], bool] = {}
        for check in self.checks:
            if isinstance(check, Distinct):
                yield check.slots
            elif isinstance(check, Pair):
                table = check.table
                if table not in forbids_repeats:
                    forbids_repeats[table] = not any(mask >> code & 1 for code, mask in enumerate(table))
                if forbids_repeats[table]:
                    yield check.slots


def readers_among(checks: Iterable[Check], slot_count: int) -> list[list[int]]:
    """Return, for each slot, the positions of those of the checks that read it."""
    readers: list[list[int]] = [[] for _ in range(slot_count)]
    for position, check in enumerate(checks):
        for slot in set(check.slots):
            readers[slot].append(position)
    return readers


def peers_within(groups: Iterable[Sequence[int]], slot_count: int) -> list[int]:
    """Return, for each slot, a bit for each other slot that shares one of the groups with it."""
    peers = [0] * slot_count
    for group in groups:
        bits = as_bits(group)
        for slot in group:
            peers[slot] |= bits ^ (1 << slot)
    return peers
