"""Where one rule holds every two of its slots to one table, as a renban does, they are one check."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from math import comb
from operator import itemgetter

from ..checks import Automaton, Pair
from ..checks.diagrams import Diagram, Machine, build_diagram
from ..checks.pair import transposed
from ..engine.model import Model
from .apart import all_differ

_FEWEST_SLOTS = 3  # two are one check already
_CLIQUE_STEPS = 20_000  # what one automaton may cost to build
_EVERY_CODE = -1  # as a mask, for an alphabet of any size


def cliques(model: Model) -> Iterator[Automaton]:
    """Yield one automaton for each rule whose pairs are a clique.

    Sound when `_is_clique` holds.
    """
    diagrams: dict[tuple[tuple[int, ...], int], Diagram | None] = {}
    for pairs in _pairs_of_each_origin(model):
        slots = tuple(dict.fromkeys(chain.from_iterable(pair.slots for pair in pairs)))
        if not _FEWEST_SLOTS <= len(slots) <= model.widest or not _is_clique(model, slots, pairs):
            continue
        table = pairs[0].table
        key = table, len(slots)
        if key not in diagrams:
            codes = tuple(range(len(table)))
            alphabets = (codes,) * len(slots)
            diagrams[key], _ = build_diagram(_Clique(table), alphabets, model.widest, _CLIQUE_STEPS)
        diagram = diagrams[key]
        if diagram is not None:
            yield Automaton(slots, diagram, is_apart=True)


def _pairs_of_each_origin(model: Model) -> Iterator[list[Pair]]:
    """Yield the pairs, if there are any, of each stretch of checks that have one origin."""
    origin_of = itemgetter(1)
    for _, checks_with_origin in groupby(model.checks_with_origins(), key=origin_of):
        pairs = [check for check, _ in checks_with_origin if isinstance(check, Pair)]
        if pairs:
            yield pairs


def _is_clique(model: Model, slots: Sequence[int], pairs: Sequence[Pair]) -> bool:
    """Return whether the slots all differ, and every two of them are held to one symmetric table."""
    table = pairs[0].table
    # A line that stays on a slot pairs it with itself, which says nothing of two slots.
    couples = {frozenset(pair.slots) for pair in pairs if pair.slots[0] != pair.slots[1]}
    return (
        len(couples) == comb(len(slots), 2)
        and all_differ(model, slots)
        and all(pair.table is table for pair in pairs)
        and all(model.slots.width[slot] == len(table) for slot in slots)
        and table == transposed(table, len(table))
    )


class _Clique(Machine):
    """Reads codes of which every two must go together. The state is the mask of those that still can."""

    def __init__(self, table: Sequence[int]) -> None:
        self.table = table

    def start(self) -> int:
        return _EVERY_CODE

    def step(self, state: int, value: int) -> int | None:
        if not state >> value & 1:
            return None
        return state & self.table[value]

    def accepts(self, state: int) -> bool:
        return True
