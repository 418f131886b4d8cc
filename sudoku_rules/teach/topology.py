"""What the techniques need to know of a ruleset, whatever the board.

A set of slots is a number with a bit for each. So is a set of nodes. A node is a candidate as one number.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..bits import as_bits, members
from ..boards.notation import Notation
from ..checks import Check, Distinct, Pair
from ..engine.model import peers_within, readers_among
from ..engine.origins import Origin
from ..grid.geometry import Cell
from ..grid.places import NUMBERED, Direction, lines_of
from ..grid.slots import Candidate
from ..lowering.context import MAIN_LAYER_NAME
from ..report import Rule
from ..rulefile.rulebook import Rulebook
from ..rulefile.wording import Wording
from ..solver.derive import Derived
from ..solver.remainders import Remainder
from .fillings import Patch, patches_of

# A search does without sums of this many slots, as they cost it more time than they save.
_FEW_SLOTS_FOR_A_PLAYER = 6
_EVERY_SLOT = -1  # as a set: all its bits are 1

# A step must be followed, so its lists are cut later than an error's: a unit of a 16×16 is given whole.
MOST_LISTED = 16


class Unit(NamedTuple):
    """Some slots in which no symbol may repeat."""

    slots: tuple[int, ...]
    bits: int  # the same slots, as a set
    rule: Rule
    is_full: bool  # it has as many slots as symbols, so each symbol is in it somewhere
    direction: Direction | None  # None if it lies along neither a row nor a column, as a box does


class Topology:
    """A ruleset's units and other checks, and which slots they tie together. It is worked out once."""

    def __init__(self, rulebook: Rulebook, notation: Notation) -> None:
        model = rulebook.model
        self.rulebook = rulebook
        self.model = model
        self.notation = notation
        self._entry_of_rule = {id(rule): entry for entry in rulebook.entries for rule in entry.rules}
        # For each layer, what a player calls a cell with each code that is not drawn as text.
        self.appearances = [rulebook.look.appearances(layer) for layer in (MAIN_LAYER_NAME, *model.layers)]
        self.width = model.widest  # the most symbols that any slot has
        self._derived = Derived(model)
        self._enemies: dict[int, int] = {}

        self.units: list[Unit] = []
        self.other_checks: list[tuple[Check, Origin]] = []
        for check, origin in model.checks_with_origins():
            if isinstance(check, Distinct):
                self.units.append(self._unit(check.slots, origin.rule))
            elif origin.rule_number != model.givens_rule_number:
                self.other_checks.append((self._derived.informed(check), origin))
        self.units.sort(key=lambda unit: unit.direction is not None)  # players look at boxes first
        self.full_units = [unit for unit in self.units if unit.is_full]

        # These four have an item for each slot.
        self.peers = model.peers  # the set of slots that must differ from it, by a unit or by a pair
        self.mates = peers_within((unit.slots for unit in self.units), model.slot_count)  # by a unit alone
        self.units_of = self._units_of_slots()
        # These are positions in `other_checks`.
        self.other_checks_of = readers_among((check for check, _ in self.other_checks), model.slot_count)

    def _unit(self, slots: tuple[int, ...], rule: Rule) -> Unit:
        is_full = len(slots) == self.model.slots.width[slots[0]]
        return Unit(slots, as_bits(slots), rule, is_full, self._direction(slots))

    def _direction(self, slots: Sequence[int]) -> Direction | None:
        cells = [self.model.slots.cell[slot] for slot in slots]
        if len({cell.row for cell in cells}) == 1:
            return "row"
        if len({cell.column for cell in cells}) == 1:
            return "column"
        return None

    def _units_of_slots(self) -> list[list[Unit]]:
        units_of: list[list[Unit]] = [[] for _ in range(self.model.slot_count)]
        for unit in self.units:
            for slot in unit.slots:
                units_of[slot].append(unit)
        return units_of

    @cached_property
    def remainders(self) -> list[Remainder]:
        """The sums that the rule of 45 gives, with the simplest first."""
        return sorted(
            self._derived.remainders(_FEW_SLOTS_FOR_A_PLAYER),
            key=lambda remainder: (len(remainder.check.slots), len(remainder.units)),
        )

    @cached_property
    def patches(self) -> list[Patch]:
        """The rules that are small enough to be taken whole, and such parts of the others."""
        return list(patches_of(self.other_checks, [unit.bits for unit in self.units]))

    @cached_property
    def line_of(self) -> dict[Direction, list[int]]:
        """The row of each slot, and the column of each slot."""
        cells = self.model.slots.cell
        return {"row": [cell.row for cell in cells], "column": [cell.column for cell in cells]}

    def seen_by_all(self, slots: int) -> int:
        """Return the set of slots that must differ from every one of a set."""
        seen = _EVERY_SLOT
        for slot in members(slots):
            seen &= self.peers[slot]
        return seen

    # Nodes

    def node(self, slot: int, code: int) -> int:
        """Return the node that stands for a candidate."""
        return slot * self.width + code

    def nodes(self, slot: int, mask: int) -> int:
        """Return the set of nodes that stand for some of a slot's candidates."""
        return mask << (slot * self.width)

    def candidate(self, node: int) -> Candidate:
        """Return the slot and the code that a node stands for."""
        return divmod(node, self.width)

    def enemies(self, node: int) -> int:
        """Return the set of nodes that cannot be true together with this one."""
        if node not in self._enemies:
            self._enemies[node] = self._find_enemies(*self.candidate(node))
        return self._enemies[node]

    def wording_of(self, rule: Rule) -> Wording | None:
        """Return the words of one of the model's rules, or None if no entry made it."""
        entry = self._entry_of_rule.get(id(rule))
        return Wording(self.rulebook, self.notation, entry, MOST_LISTED) if entry else None

    def rule_between(self, node: int, enemy: int) -> Rule | None:
        """Return the rule by which two nodes cannot both be true, or None if a cell or a unit says so."""
        slot, code = self.candidate(node)
        enemy_slot, enemy_code = self.candidate(enemy)
        if slot == enemy_slot or (code == enemy_code and self.mates[slot] >> enemy_slot & 1):
            return None
        for position in self.other_checks_of[slot]:
            check, origin = self.other_checks[position]
            if not isinstance(check, Pair) or enemy_slot not in check.slots:
                continue
            if self._enemies_by_pair(check, slot, code) >> enemy & 1:
                return origin.rule
        return None

    @cached_property
    def name_of_group(self) -> dict[frozenset[Cell], str]:
        """What each row, column and named group is called, by its cells."""
        geometry = self.model.geometry
        lines = [*lines_of(geometry, "row"), *lines_of(geometry, "column")]
        names = {frozenset(cells): NUMBERED.phrase((line,)) for line, cells in lines if len(cells) > 1}
        for set_name, groups in self.model.groups.items():
            if self.rulebook.look.clues.get(set_name) != "large":  # those are numbers, and no areas
                for cells in groups.values():
                    names.setdefault(frozenset(cells), f"that one of the {set_name} which has {cells[0]}")
        return names

    def _find_enemies(self, slot: int, code: int) -> int:
        every_code = (1 << self.width) - 1
        enemies = self.nodes(slot, every_code & ~(1 << code))
        for peer in members(self.peers[slot]):
            enemies |= 1 << self.node(peer, code)
        for position in self.other_checks_of[slot]:
            check, _ = self.other_checks[position]
            if isinstance(check, Pair) and len(set(check.slots)) == 2:
                enemies |= self._enemies_by_pair(check, slot, code)
        return enemies

    def _enemies_by_pair(self, pair: Pair, slot: int, code: int) -> int:
        """Return the set of nodes, in a pair's other slot, that it forbids beside a candidate."""
        first, second = pair.slots
        partner = second if slot == first else first
        before = {slot: 1 << code, partner: self.model.slots.every_code(partner)}
        narrowed = pair.narrow([before[first], before[second]])
        allowed = narrowed[pair.slots.index(partner)]
        return self.nodes(partner, before[partner] & ~allowed)
