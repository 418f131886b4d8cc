"""Checks that follow from a model's own. They change no solution, but make narrowing much stronger.

A derived check that a solution breaks loses that solution, and nothing later can notice. So each derivation
says when it is sound, and tests/test_derivations.py holds them all to every board that the validator passes.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, groupby
from math import comb
from typing import NamedTuple

from .. import limits
from ..bits import as_bits, members
from ..checks import Allowed, Automaton, Check, Connected, Distinct, Pair, Sum
from ..checks.diagrams import Diagram, Machine, build_diagram
from ..checks.pair import transposed
from ..engine.model import Model
from ..engine.origins import Origin
from ..grid.geometry import Cell, Geometry
from ..report import Rule

_LARGEST_MODEL = 2_048  # cells; beyond it, deriving would cost more than it saves
_MOST_SUMS = 400
_FEW_CELLS, _MOST_CELLS = 6, 14
_MOST_AREAS = 4
_MOST_EQUAL_GROUPS = 6
_CLIQUE_STEPS, _RING_STEPS = 20_000, 200_000  # what one automaton may cost to build
_EXTREME = 2  # how far each cell is from the middle value, on average


class Remainder(NamedTuple):
    """Full units have a known total. Less the sums that lie in or across them, a few cells are left."""

    check: Sum
    units: Sequence[Rule]
    sums: Sequence[Rule]


def strengthened(model: Model) -> Model:
    """The model for a search. The kernel takes all cells to be of one width, so narrower ones are fenced."""
    derived = Derived(model)
    checks: list[tuple[Check, Origin]] = [
        (derived.informed(check), origin) for check, origin in model.checks_with_origins()
    ]
    origin = Origin.added(Rule("derived", "derived", ()))
    checks += [(remainder.check, origin) for remainder in derived.remainders()]
    checks += [
        (check, origin) for check in (*derived.differences(), *derived.cliques(), *derived.crossings())
    ]
    widest = model.widest
    checks += [
        (Allowed((cell,), (1 << own) - 1), origin)
        for cell, own in enumerate(model.slots.width)
        if own < widest
    ]
    return model.with_checks(checks)


class Derived:
    """The derivations for one model."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.is_small = is_small = model.slot_count <= _LARGEST_MODEL
        pairs = model.checks_with_origins() if is_small else ()
        self.sums = [
            (check, origin) for check, origin in pairs if isinstance(check, Sum) and not check.is_count
        ]

    def informed(self, check: Check) -> Check:
        """The same check, knowing which of its cells are sure to differ.

        Sound when the cells that are said to differ are `peers`, and none of them is listed twice.
        """
        if isinstance(check, Automaton) and self.is_small and len(check.slots) <= check.diagram.width:
            return replace(check, is_apart=True) if self._differ(check.slots) else check
        if not isinstance(check, Sum) or check.is_count or not self.is_small:
            return check
        weights: Counter[int] = Counter()
        for cell, weight in zip(check.slots, check.weights, strict=True):
            weights[cell] += weight
        return self._sum(weights, check) if any(weights.values()) else check

    def _sum(self, weights: Mapping[int, int], like: Sum) -> Sum:
        peers, runs = self.model.peers, list[list[int]]()
        alike: dict[int, list[int]] = {}
        for cell, weight in weights.items():
            alike.setdefault(weight, []).append(cell)
        for left in (cells for weight, cells in alike.items() if weight):
            bits = as_bits(left)
            while left:
                # Greedily, the cell that differs from most of those that could still join comes next.
                run, able, joinable = [], left, bits
                while able:
                    counts = [(peers[cell] & joinable).bit_count() for cell in able]
                    if min(counts) == len(able) - 1:
                        run += able
                        break
                    run.append(able[counts.index(max(counts))])
                    joinable &= peers[run[-1]]
                    able = [cell for cell in able if joinable >> cell & 1]
                runs.append(run)
                bits &= ~as_bits(run)
                left = [cell for cell in left if bits >> cell & 1]
        cells = tuple(cell for run in runs for cell in run)
        return Sum(
            cells,
            tuple(map(weights.__getitem__, cells)),
            like.low,
            like.high,
            like.values,
            apart=tuple(map(len, runs)),
        )

    def remainders(self) -> Iterator[Remainder]:
        """What is left of the total of some units, once the sums in or across them are taken away.

        Sound when:
        - each unit has as many cells as symbols, so that it holds each symbol once;
        - the units are in one layer, and do not overlap;
        - each sum is exact, counts each of its cells once, and overlaps no other that is taken.
        """
        totals = [
            (as_bits(check.slots), check, origin.rule)
            for check, origin in self.sums
            if check.low == check.high
            and set(check.weights) == {1}
            and len(set(check.slots)) == len(check.slots)
        ]
        met = {(bits, 0) for bits, _, _ in totals}
        for region, units in self._regions() if 0 < len(totals) <= _MOST_SUMS else ():
            covered, taken, crossing = 0, [], []
            for total in totals:
                if not (bits := total[0]) & region or bits & covered:
                    continue
                if bits & region == bits:
                    covered |= bits
                    taken.append(total)
                elif 2 * (bits & region).bit_count() > len(total[1].slots):
                    crossing.append(total)
            # First less only the sums that lie inside, then also those that lie mostly inside.
            for more in ([], crossing):
                for total in more:
                    if not total[0] & covered:
                        covered |= total[0]
                        taken.append(total)
                left = region & ~covered, covered & ~region
                if taken and 0 < (region ^ covered).bit_count() <= _MOST_CELLS and left not in met:
                    met.update((left, left[::-1]))
                    if check := self._remainder(*left, len(units), [check for _, check, _ in taken]):
                        yield Remainder(check, units, [rule for _, _, rule in taken])

    def _remainder(self, inside: int, outside: int, units: int, taken: Sequence[Sum]) -> Sum | None:
        """Only if it is likely to narrow: it has few cells, or cells that all differ, or an extreme total."""
        values, size = taken[0].values, (inside | outside).bit_count()
        total = units * sum(values) - sum(check.low for check in taken)
        middle = (inside.bit_count() - outside.bit_count()) * sum(values) / len(values)
        is_promising = (
            size <= _FEW_CELLS or (units == 1 and not outside) or abs(total - middle) >= _EXTREME * size
        )
        if not is_promising or max(map(abs, values)) * size > limits.SUM:
            return None
        weights = dict.fromkeys(members(inside), 1) | dict.fromkeys(members(outside), -1)
        return self._sum(weights, Sum((), (), total, total, values))

    def differences(self) -> Iterator[Sum]:
        """Where one rule makes several groups equal to its first, they are equal to one another too.

        Sound when both sums are exactly 0 and of one rule, and so of one layer's values, and when their
        difference stays within what the kernel can add.
        """
        for _, sums_of_rule in groupby(self.sums, lambda each: each[1].rule_number):
            balances = [check for check, _ in sums_of_rule if check.low == check.high == 0]
            for earlier, later in combinations(balances[:_MOST_EQUAL_GROUPS], 2):
                weights: Counter[int] = Counter()
                for sign, check in ((1, later), (-1, earlier)):
                    for cell, weight in zip(check.slots, check.weights, strict=True):
                        weights[cell] += sign * weight
                largest_total = max(map(abs, later.values)) * sum(map(abs, weights.values()))
                if any(weights.values()) and largest_total <= limits.SUM:
                    yield self._sum(weights, later)

    def cliques(self) -> Iterator[Automaton]:
        """Where one rule holds every two of its cells to one table, as a renban does, they are one check.

        Sound when `_is_clique` holds.
        """
        if not self.is_small:
            return
        checks = self.model.checks_with_origins()
        diagrams: dict[tuple[tuple[int, ...], int], Diagram | None] = {}
        for _, checks_of_origin in groupby(checks, lambda each: each[1]):
            pairs = [check for check, _ in checks_of_origin if isinstance(check, Pair)]
            cells = tuple(dict.fromkeys(cell for pair in pairs for cell in pair.slots))
            if not 2 < len(cells) <= self.model.widest or not self._is_clique(cells, pairs):
                continue
            table = pairs[0].table
            key = table, len(cells)
            if key not in diagrams:
                codes = (tuple(range(len(table))),) * len(cells)
                diagrams[key], _ = build_diagram(_Clique(table), codes, self.model.widest, _CLIQUE_STEPS)
            if diagram := diagrams[key]:
                yield Automaton(cells, diagram, is_apart=True)

    def _is_clique(self, cells: Sequence[int], pairs: Sequence[Pair]) -> bool:
        """Whether the cells all differ, and every two of them are held to one symmetric table."""
        table = pairs[0].table
        # A line that stays on a cell pairs it with itself, which says nothing of two cells.
        couples = {frozenset(pair.slots) for pair in pairs if pair.slots[0] != pair.slots[1]}
        return (
            len(couples) == comb(len(cells), 2)
            and self._differ(cells)
            and all(pair.table is table for pair in pairs)
            and all(self.model.slots.width[cell] == len(table) for cell in cells)
            and table == transposed(table, len(table))
        )

    def crossings(self) -> Iterator[Automaton]:
        """Two areas cannot cross, so they do not take turns twice round a 2×2 block, or round the board.

        Sound when:
        - no symbol belongs to both areas, since they could cross in a cell that holds it;
        - both rules look at every cell of the ring. A symbol elsewhere need be joined to nothing, and
          rules on different layers share no cell.

        Holes and cells that a rule leaves out can only take paths away, so they may lie anywhere else.
        """
        model = self.model
        areas = [check for check in model.checks if isinstance(check, Connected)]
        if not self.is_small or len(areas) < 2:
            return
        rings = _rings(model.geometry)
        for one, other in combinations(areas[:_MOST_AREAS], 2):
            if one.mask & other.mask:
                continue
            seen_by_both = set(one.slots) & set(other.slots)
            layer = model.slots.layer[one.slots[0]]
            codes = tuple(range(len(model.alphabets[layer])))
            machine = _FewTurns(one.mask, other.mask)
            diagrams: dict[int, Diagram | None] = {}
            for ring in rings:
                slots = model.slots.of_cells(ring, [layer])
                if not seen_by_both.issuperset(slots):
                    continue
                length = len(slots)
                if length not in diagrams:
                    diagrams[length], _ = build_diagram(machine, (codes,) * length, model.widest, _RING_STEPS)
                if diagram := diagrams[length]:
                    yield Automaton(slots, diagram)

    def _differ(self, cells: Sequence[int]) -> bool:
        bits = as_bits(cells)
        return bits.bit_count() == len(cells) and all(
            bits & ~self.model.peers[cell] == 1 << cell for cell in cells
        )

    def _regions(self) -> Iterator[tuple[int, list[Rule]]]:
        """Each stretch of full units that are listed one after another and do not overlap."""
        model = self.model
        full = [
            (as_bits(check.slots), model.slots.layer[check.slots[0]], origin.rule)
            for check, origin in model.checks_with_origins()
            if isinstance(check, Distinct) and len(check.slots) == model.slots.width[check.slots[0]]
        ]
        for start, (_, layer, first) in enumerate(full):
            region, units = 0, list[Rule]()
            for bits, own_layer, rule in full[start:]:
                if bits & region or (own_layer, rule.kind) != (layer, first.kind):
                    break
                region, units = region | bits, [*units, rule]
                yield region, units


def _rings(geometry: Geometry) -> list[list[Cell]]:
    """The cells round each 2×2 block and round the whole board, where no cell is missing."""
    rings = [_ring(*cell, 2, 2) for cell in geometry.cells]
    if min(geometry.shape) > 2:
        rings.append(_ring(0, 0, *geometry.shape))
    return [ring for ring in rings if all(cell in geometry.index for cell in ring)]


def _ring(top: int, left: int, height: int, width: int) -> list[Cell]:
    """The rim of a block, clockwise."""
    bottom, right = top + height - 1, left + width - 1
    return [
        *(Cell(top, column) for column in range(left, right)),
        *(Cell(row, right) for row in range(top, bottom)),
        *(Cell(bottom, column) for column in range(right, left, -1)),
        *(Cell(row, left) for row in range(bottom, top, -1)),
    ]


class _FewTurns(Machine):
    """The state is the area that was met last, and how many turns the two have had."""

    def __init__(self, *masks: int) -> None:
        self.masks = masks

    def start(self) -> tuple[int, int]:
        return 0, 0

    def step(self, state: tuple[int, int], value: int) -> tuple[int, int] | None:
        area = next((mask for mask in self.masks if mask >> value & 1), state[0])
        turns = state[1] + (area != state[0])
        return (area, turns) if turns < 4 else None

    def accepts(self, state: tuple[int, int]) -> bool:
        return True


class _Clique(Machine):
    """The state is the symbols that can still go with all those so far."""

    def __init__(self, table: Sequence[int]) -> None:
        self.table = table

    def start(self) -> int:
        return -1

    def step(self, state: int, value: int) -> int | None:
        return state & self.table[value] if state >> value & 1 else None

    def accepts(self, state: int) -> bool:
        return True
