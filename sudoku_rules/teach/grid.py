"""A board with its candidates, as the techniques see it. A set of cells is a number with a bit for each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ..bits import as_bits, members
from ..boards.notation import Notation
from ..checks import Check, Distinct, Pair
from ..checks.base import Masks
from ..engine.model import Model, peers_within
from ..engine.origins import Origin
from ..errors import listed
from ..grid.alphabet import BLANK
from ..report import Rule
from ..solver.derive import Derived, Remainder


class Unit(NamedTuple):
    cells: tuple[int, ...]
    bits: int
    rule: Rule
    is_full: bool  # it has as many cells as symbols, so each symbol is in it somewhere
    axis: int | None  # 0 if it lies along a row, 1 along a column


class Topology:
    """What the techniques need to know of a ruleset. It is worked out once."""

    def __init__(self, model: Model, notation: Notation, meanings: Mapping[int, str]) -> None:
        """`meanings` has each rule in words, by its number."""
        self.meanings = meanings
        self.model = model
        self.notation = notation
        self.width = model.widest
        derived = Derived(model)
        self.sees = model.peers  # for each cell, those that must differ from it, by a unit or by a pair
        self.units: list[Unit] = []
        self.others: list[tuple[Check, Origin]] = []
        for check, origin in model.checks_with_origins():
            if isinstance(check, Distinct):
                lines = [
                    set(places)
                    for places in zip(*map(notation.slots.cell.__getitem__, check.slots), strict=True)
                ]
                axis = next((axis for axis in (0, 1) if len(lines[axis]) == 1), None)
                is_full = len(check.slots) == model.slots.width[check.slots[0]]
                self.units.append(Unit(check.slots, as_bits(check.slots), origin.rule, is_full, axis))
            elif origin.rule_number != model.givens_rule_number:
                self.others.append((derived.informed(check), origin))
        self.units.sort(key=lambda unit: unit.axis is not None)  # players look at boxes first
        self.full_units = [unit for unit in self.units if unit.is_full]
        self.units_of: list[list[Unit]] = [[] for _ in model.slots.width]
        # For each slot, those that share a unit with it.
        self.mates = peers_within((unit.cells for unit in self.units), model.slot_count)
        for unit in self.units:
            for cell in unit.cells:
                self.units_of[cell].append(unit)
        self.others_of: list[list[int]] = [[] for _ in model.slots.width]
        for number, (check, _) in enumerate(self.others):
            for cell in set(check.slots):
                self.others_of[cell].append(number)
        self._derived = derived
        self._enemies: dict[int, int] = {}

    @cached_property
    def remainders(self) -> list[Remainder]:
        return sorted(self._derived.remainders(), key=lambda each: (len(each.check.slots), len(each.units)))

    def seen_by_all(self, cells: int) -> int:
        seen = -1
        for cell in members(cells):
            seen &= self.sees[cell]
        return seen

    def enemies(self, candidate: int) -> int:
        """The candidates that cannot be true with this one. A candidate is `cell * width + code`."""
        if candidate not in self._enemies:
            (cell, code), width = divmod(candidate, self.width), self.width
            found = ((1 << width) - 1 ^ 1 << code) << cell * width
            found |= as_bits(other * width + code for other in members(self.sees[cell]))
            for check, _ in map(self.others.__getitem__, self.others_of[cell]):
                if isinstance(check, Pair) and len(set(check.slots)) == 2:
                    way = check.slots.index(cell)
                    masks = [(1 << self.model.slots.width[each]) - 1 for each in check.slots]
                    masks[way] = 1 << code
                    found |= (masks[1 - way] & ~check.narrow(masks)[1 - way]) << check.slots[1 - way] * width
            self._enemies[candidate] = found
        return self._enemies[candidate]


class Grid:
    def __init__(
        self,
        topology: Topology,
        codes: bytes,
        masks: Sequence[int],
        solution: bytes,
        is_forced: Callable[[int], bool],
    ) -> None:
        """What the filled cells of its units exclude is taken from each blank's mask.

        Only the last resort looks at the `solution`, or asks whether every other has the same in a cell.
        """
        self.solution = solution
        self.is_forced = is_forced
        self.topology = topology
        self.codes = bytearray(codes)
        self.masks = [mask if code == BLANK else 1 << code for code, mask in zip(codes, masks, strict=True)]
        for unit in topology.units:
            unused = ~as_bits(codes[cell] for cell in unit.cells)
            for cell in unit.cells:
                self.masks[cell] &= unused if codes[cell] == BLANK else -1
        self.blanks = as_bits(cell for cell, code in enumerate(codes) if code == BLANK)
        self.places = [0] * topology.width  # for each code, the blanks that can have it
        for cell in members(self.blanks):
            for code in members(self.masks[cell]):
                self.places[code] |= 1 << cell
        self._narrowed: dict[Check, tuple[Masks, Masks]] = {}

    def place(self, cell: int, code: int) -> None:
        self.remove(cell, self.masks[cell])
        self.codes[cell], self.masks[cell] = code, 1 << code
        self.blanks &= ~(1 << cell)
        for other in members(self.topology.mates[cell] & self.places[code]):
            self.remove(other, 1 << code)

    def remove(self, cell: int, mask: int) -> None:
        for code in members(mask & self.masks[cell]):
            self.places[code] &= ~(1 << cell)
        self.masks[cell] &= ~mask

    def removable(self, cells: int, mask: int) -> dict[int, int]:
        """Those of the mask's symbols that each of the blanks among those cells still has."""
        return {cell: own for cell in members(cells & self.blanks) if (own := self.masks[cell] & mask)}

    def narrowing(self, check: Check) -> dict[int, int]:
        """What a check removes. It is asked again only once its cells have changed."""
        masks = [self.masks[cell] for cell in check.slots]
        if check not in self._narrowed or self._narrowed[check][0] != masks:
            self._narrowed[check] = masks, check.narrow(masks)
        removed: dict[int, int] = {}
        for cell, before, after in zip(check.slots, masks, self._narrowed[check][1], strict=True):
            if before & ~after:
                removed[cell] = removed.get(cell, 0) | before & ~after
        return removed

    # Words

    def name(self, cell: int) -> str:
        return str(self.topology.notation.slots.cell[cell])

    def names(self, cells: Iterable[int], last: str = "and") -> str:
        return listed(dict.fromkeys(map(self.name, cells)), last, most=16)

    def symbol(self, cell: int, code: int) -> str:
        return self.topology.notation.slots.symbol(cell, code)

    def symbols(self, cell: int, mask: int, last: str = "and") -> str:
        return listed((self.symbol(cell, code) for code in members(mask)), last, most=16)

    def outcome(self, removed: dict[int, int], masks: Mapping[int, int] | None = None) -> str:
        """`r1c1 and r1c2 cannot be 3`, or `r1c1 must be 4` where that is shorter."""
        alike: dict[str, list[int]] = {}
        for cell, mask in removed.items():
            kept = (masks[cell] if masks else self.masks[cell]) & ~mask
            is_shorter = kept and kept.bit_count() < mask.bit_count() + (kept.bit_count() == 1)
            words = (
                f"must be {self.symbols(cell, kept, 'or')}"
                if is_shorter
                else f"cannot be {self.symbols(cell, mask, 'or')}"
            )
            alike.setdefault(words, []).append(cell)
        return "; ".join(f"{self.names(cells)} {words}" for words, cells in alike.items())
