"""A board with its candidates, as the techniques see it. A set of slots is a number with a bit for each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy

from ..bits import as_bits, members
from ..checks import Check
from ..checks.base import Masks
from ..errors import listed
from ..grid.alphabet import BLANK
from ..report import Rule
from .fillings import Fillings, Patch
from .topology import MOST_LISTED, Topology


class Grid:
    """A board that is being solved step by step, with the words that messages have for its parts."""

    def __init__(
        self,
        topology: Topology,
        codes: bytes,
        masks: Sequence[int],
        solution: bytes,
        is_forced: Callable[[int], bool],
    ) -> None:
        """`is_forced` says whether every solution has the same in a slot as `solution` has.

        Only the last resort, `contradiction`, uses those two.
        """
        self.topology = topology
        self.solution = solution
        self.is_forced = is_forced
        self.codes = bytearray(codes)
        self.blanks = as_bits(slot for slot, code in enumerate(codes) if code == BLANK)
        self.masks = masks_within_units(topology, codes, masks)
        self.places = [0] * topology.width  # for each code, the set of blanks that can have it
        for slot in members(self.blanks):
            for code in members(self.masks[slot]):
                self.places[code] |= 1 << slot
        # For each check, the masks that it was last given and those that it gave back.
        self._last_narrowing: dict[Check, tuple[Masks, Masks]] = {}
        self._last_fillings: dict[tuple[Check, ...], Fillings] = {}

    def copy(self) -> "Grid":
        """Return a grid that stands where this one does, and changes by itself."""
        twin = copy(self)  # they share what was last narrowed, which holds for any grid
        twin.codes = self.codes.copy()
        twin.masks = self.masks.copy()
        twin.places = self.places.copy()
        return twin

    def apply(self, remove: Mapping[int, int], place: Mapping[int, int]) -> None:
        """Take a mask from each of some slots, and fill others with a code."""
        for slot, mask in remove.items():
            self.remove(slot, mask)
        for slot, code in place.items():
            self.place(slot, code)

    def place(self, slot: int, code: int) -> None:
        """Fill a blank, and take its code from the other slots of its units."""
        self.remove(slot, self.masks[slot])
        self.codes[slot] = code
        self.masks[slot] = 1 << code
        self.blanks &= ~(1 << slot)
        for mate in members(self.topology.mates[slot] & self.places[code]):
            self.remove(mate, 1 << code)

    def remove(self, slot: int, mask: int) -> None:
        """Take a mask's codes from a slot's candidates."""
        for code in members(mask & self.masks[slot]):
            self.places[code] &= ~(1 << slot)
        self.masks[slot] &= ~mask

    def removable(self, slots: int, mask: int) -> dict[int, int]:
        """Return the part of a mask that is still there to remove, for each blank in a set that has some."""
        removable = {}
        for slot in members(slots & self.blanks):
            if present := self.masks[slot] & mask:
                removable[slot] = present
        return removable

    def ruled_out_by(self, check: Check) -> dict[int, int]:
        """Return the mask of the candidates that a check rules out, for each slot that has some."""
        masks = [self.masks[slot] for slot in check.slots]
        given, narrowed = self._last_narrowing.get(check, (None, masks))
        if given != masks:  # narrowing is slow, and most steps leave most checks' slots as they were
            narrowed = check.narrow(masks)
            self._last_narrowing[check] = masks, narrowed
        ruled_out: dict[int, int] = {}
        for slot, before, after in zip(check.slots, masks, narrowed, strict=True):
            if lost := before & ~after:
                ruled_out[slot] = ruled_out.get(slot, 0) | lost
        return ruled_out

    def fillings_of(self, patch: Patch) -> Fillings:
        """Return the ways to fill a patch with the candidates that it has now."""
        masks = {slot: self.masks[slot] for slot in patch.slots}
        last = self._last_fillings.get(patch.checks)
        if last is None or last.masks != masks:
            last = self._last_fillings[patch.checks] = Fillings(patch, masks, self.topology.peers)
        return last

    def count_blanks(self, slots: Iterable[int]) -> int:
        """Return how many of some slots are blank. This is hot, and a plain loop is quicker than `sum`."""
        count = 0
        for slot in slots:
            if self.codes[slot] == BLANK:
                count += 1
        return count

    def blanks_with(self, candidate_count: int) -> list[int]:
        """Return the blanks that have just that many candidates."""
        return [slot for slot in members(self.blanks) if self.masks[slot].bit_count() == candidate_count]

    # Words

    def name(self, slot: int) -> str:
        """Return the name of a slot's cell, such as `r1c1`."""
        return str(self.topology.notation.slots.cell[slot])

    def names(self, slots: Iterable[int], last: str = "and") -> str:
        """Return words such as `r1c1, r1c2 and r1c3`, which name no cell twice."""
        different_names = dict.fromkeys(map(self.name, slots))
        return listed(different_names, last, most=MOST_LISTED)

    def part_of(self, rule: Rule, slots: Sequence[int]) -> str | None:
        """Return words such as `row 3` for some slots' cells, or None if they are all of a rule's."""
        cells = {self.topology.notation.slots.cell[slot] for slot in slots}
        if cells == set(rule.cells):
            return None
        return self.topology.name_of_group.get(frozenset(cells)) or self.names(sorted(slots))

    def meanings(self, rules: Iterable[Rule]) -> str:
        """Return a sentence, after a space, for each rule that a player cannot know by its marks."""
        sentences = []
        for rule in dict.fromkeys(rules):
            wording = self.topology.wording_of(rule)
            if wording and wording.entry.kind.section == "constraints" and wording.entry.kind.is_everywhere():
                name = rule.name.replace("_", " ")
                sentences.append(f' ("{name}": {wording.with_exceptions(wording.general())})')
        return "".join(sentences)

    def symbol(self, slot: int, code: int) -> str:
        """Return the symbol that a code stands for in a slot."""
        slots = self.topology.notation.slots
        symbol = slots.symbol(slot, code)
        # A digit that is drawn as shading would be taken for one of the puzzle's numbers.
        return self.topology.appearances[slots.layer[slot]].get(code, symbol) if len(symbol) == 1 else symbol

    def symbols(self, slot: int, mask: int, last: str = "and") -> str:
        """Return words such as `1, 2 and 3`, for a mask in a slot."""
        symbols = [self.symbol(slot, code) for code in members(mask)]
        return listed(symbols, last, most=MOST_LISTED)

    def claim(self, slot: int, code: int, verb: str = "is") -> str:
        """Return words such as `r1c1 is 3`."""
        return f"{self.name(slot)} {verb} {self.symbol(slot, code)}"

    def outcome(self, remove: Mapping[int, int], masks: Mapping[int, int] | None = None) -> str:
        """Return words such as `r1c1 and r1c2 cannot be 3; r1c3 must be 4`, for some removals.

        `masks` has the candidates before the removals, where those are not the grid's.
        """
        slots_by_words: dict[str, list[int]] = {}
        for slot, removed in remove.items():
            before = masks[slot] if masks else self.masks[slot]
            words = self._outcome_in(slot, removed, kept=before & ~removed)
            slots_by_words.setdefault(words, []).append(slot)
        return "; ".join(f"{self.names(slots)} {words}" for words, slots in slots_by_words.items())

    def _outcome_in(self, slot: int, removed: int, kept: int) -> str:
        """Return `cannot be 3`, or `must be 4 or 5` if that is shorter or settles the slot."""
        kept_count = kept.bit_count()
        if kept_count == 1 or 0 < kept_count < removed.bit_count():
            return f"must be {self.symbols(slot, kept, 'or')}"
        return f"cannot be {self.symbols(slot, removed, 'or')}"


def masks_within_units(topology: Topology, codes: bytes, masks: Sequence[int]) -> list[int]:
    """Return the masks, less what each blank's units already hold. A filled slot's is just its code."""
    narrowed = [mask if code == BLANK else 1 << code for code, mask in zip(codes, masks, strict=True)]
    for unit in topology.units:
        unused = ~as_bits([codes[slot] for slot in unit.slots if codes[slot] != BLANK])
        for slot in unit.slots:
            if codes[slot] == BLANK:
                narrowed[slot] &= unused
    return narrowed
