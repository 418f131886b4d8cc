"""A `where` on groups of one length: what it comes to on each group, and the parts into which that splits."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from .. import limits
from ..grid.geometry import Group
from .columns import Column, evaluate_columns
from .machine import Condition
from .maker import TermMaker
from .sequences import Item, Operand
from .syntax import GROUP_NAMES, LETTERS, PLACE_NAMES, WhereError, free_names, parse
from .terms import Node, Term, in_order
from .translate import Scope, Setting, Translator

# A condition with no more ways to fill its cells stays whole, which finds sooner that it cannot hold.
_FEW_FILLINGS = 10_000
# With this many unknowns, a condition is taken to have more fillings than that, and they are not counted.
_MANY_UNKNOWNS = 20

# What a node costs, in compile steps, to evaluate on a group's rows and columns, and to remake with them.
_STEPS_TO_EVALUATE = 4
_STEPS_TO_REMAKE = 40


class Conjunct(NamedTuple):
    """One of the parts of a condition that must all hold."""

    positions: tuple[int, ...]  # of the unknowns that it reads in the whole condition
    condition: Condition  # which numbers those unknowns from 0


class Unrolled:
    """A `where` as one term, for all the groups of one length.

    The unknowns from position 0 up are the values of the group: its first cell in each of the `layers`, then
    its second cell, and so on. Those below 0 are its places, that is, the rows and columns of its cells.
    """

    def __init__(self, text: str, setting: Setting, length: int) -> None:
        tree = parse(text, (*GROUP_NAMES, *setting.alphabets, *setting.arguments))
        used_names = free_names(tree) - setting.arguments.keys()
        self.layers = _layers_read(used_names, setting)
        _require_whole_group(used_names, self.layers, length)

        maker = TermMaker(setting.charge, length)
        names = {
            **_names_of_values(maker, setting, self.layers, length),
            **_names_of_places(maker, used_names, length),
        }
        self._root = Translator(maker, setting, length, names).translate_condition(tree)
        self._terms = maker.terms
        self._charge = setting.charge
        self._symbol_counts = [len(setting.alphabets[layer]) for layer in self.layers]

        self._conditions: dict[Term, Condition] = {}  # by root
        self._conjuncts: dict[Term, list[Conjunct]] = {}  # by the root of the whole
        self._placed: dict[tuple[Term, ...], Condition] = {}  # by what the terms on places come to

    def on(self, groups: Sequence[Group]) -> list[Condition]:
        """Return the condition on each group, with its rows and columns filled in.

        Groups on which the `where` comes to the same share one Condition.
        """
        root = self._root
        reads_places = type(root) is Node and root.first < 0
        if not reads_places:
            return [self._condition(root)] * len(groups)

        nodes = in_order(root, is_leaf=_reads_only_places)
        place_terms = [node for node in nodes if _reads_only_places(node)]
        conditions = []
        for results in self._evaluate_on_groups(place_terms, groups):
            if results not in self._placed:
                self._charge(_STEPS_TO_REMAKE * len(nodes))
                replacements = dict(zip(place_terms, results, strict=True))
                placed_root = self._terms.replace(root, replacements, nodes)
                self._placed[results] = self._condition(placed_root)
            conditions.append(self._placed[results])
        return conditions

    def _evaluate_on_groups(
        self, place_terms: list[Node], groups: Sequence[Group]
    ) -> Iterator[tuple[Term, ...]]:
        """Return, for each group, what some terms that read only its places come to."""
        nodes = in_order(*place_terms)
        self._charge(_STEPS_TO_EVALUATE * len(nodes) * len(groups))
        positions = [node.first for node in nodes if node.op == "unknown"]
        places = {position: _place_in_each_group(position, groups) for position in positions}
        columns = evaluate_columns(nodes, places)
        term_columns = [columns[term] for term in place_terms]
        return zip(*term_columns, strict=True)

    def parts(self, whole: Condition) -> list[Conjunct]:
        """Return the parts of a condition that must all hold. One with few fillings is its own only part."""
        root = whole.root
        if root not in self._conjuncts:
            terms = [root] if self._has_few_fillings(root) else _split_at_and(root)
            self._conjuncts[root] = [self._conjunct(term) for term in terms]
        return self._conjuncts[root]

    def _has_few_fillings(self, term: Term) -> bool:
        """Return whether there are few ways to give values to the unknowns that a term reads."""
        positions = _positions_read(term)
        if len(positions) >= _MANY_UNKNOWNS:
            return False
        layer_indexes = [position % len(self.layers) for position in positions]
        filling_count = prod(self._symbol_counts[index] for index in layer_indexes)
        return filling_count <= _FEW_FILLINGS

    def _conjunct(self, term: Term) -> Conjunct:
        """Return a term as a part. Its unknowns are numbered from 0, so that like parts share a Condition."""
        positions = _positions_read(term)
        is_numbered_from_0 = positions == tuple(range(len(positions)))
        if not is_numbered_from_0:
            unknown = self._terms.unknown
            replacements = {unknown(old): unknown(new) for new, old in enumerate(positions)}
            term = self._terms.replace(term, replacements, in_order(term))
        return Conjunct(positions, self._condition(term))

    def _condition(self, root: Term) -> Condition:
        """Return the one Condition for a term."""
        if root not in self._conditions:
            self._conditions[root] = Condition(root)
        return self._conditions[root]


# The names of a group


def _layers_read(used_names: set[str], setting: Setting) -> list[str]:
    """Return the layers that an expression reads: those that it names, and the entry's by `v` or a letter."""
    layers = used_names & setting.alphabets.keys()
    if "v" in used_names or not used_names.isdisjoint(LETTERS):
        layers.add(setting.layer)
    return [layer for layer in setting.alphabets if layer in layers]


def _require_whole_group(used_names: set[str], layers: Sequence[str], length: int) -> None:
    """Refuse an expression that reads no cell, or names only letters that stop short of the group's end."""
    if not layers:
        raise WhereError("no cell is read; use v, or a, b, c and d")
    names_whole_group = "v" in used_names or not used_names.isdisjoint(layers)
    if names_whole_group:
        return
    last_letter = max(used_names.intersection(LETTERS))
    reached_count = LETTERS.index(last_letter) + 1
    if reached_count < length:
        raise WhereError(
            f"`{last_letter}` is the last cell named, but the group has {length}; "
            f"add `window: {reached_count}`, or use v"
        )


def _names_of_values(maker: TermMaker, setting: Setting, layers: Sequence[str], length: int) -> Scope:
    """Return the unknowns that `v`, the letters and the names of these layers stand for."""
    names: dict[str, Operand] = {}
    for layer_index, layer in enumerate(layers):
        values = setting.alphabets[layer].values
        lowest = min(values)
        highest = max(values)
        positions = range(layer_index, length * len(layers), len(layers))
        names[layer] = [Item(maker.unknown(position, lowest, highest)) for position in positions]
    if setting.layer in layers:
        names["v"] = names[setting.layer]
        for letter, item in zip(LETTERS, names["v"], strict=False):
            names[letter] = item.value
    return names


def _names_of_places(maker: TermMaker, used_names: set[str], length: int) -> Scope:
    """Return the unknowns that `row` and `col` stand for, if they are used."""
    names: dict[str, Operand] = {}
    for axis, name in enumerate(PLACE_NAMES):
        if name in used_names:
            positions = [_position_of_place(index, axis) for index in range(length)]
            names[name] = [Item(maker.unknown(position, 1, limits.SIDE)) for position in positions]
    return names


# Places. The first cell's row is at position -1, its column at -2, the second cell's row at -3, and so on.


def _position_of_place(index: int, axis: int) -> int:
    """Return the position of the unknown for the row (axis 0) or the column (axis 1) of a group's cell."""
    return -1 - (index * len(PLACE_NAMES) + axis)


def _place_in_each_group(position: int, groups: Sequence[Group]) -> Column:
    """Return, for each group, the row or the column that the unknown at a position stands for."""
    index, axis = divmod(-1 - position, len(PLACE_NAMES))
    return [group[index][axis] + 1 for group in groups]  # a Cell counts from 0, and the language from 1


def _reads_only_places(node: Node) -> bool:
    return node.last < 0


# Parts


def _positions_read(term: Term) -> tuple[int, ...]:
    """Return the positions of the unknowns in a term, in rising order."""
    positions = [node.first for node in in_order(term) if node.op == "unknown"]
    return tuple(sorted(positions))


def _split_at_and(root: Term) -> list[Term]:
    """Return the different terms that `and` or `all` join at the top of a term, from left to right."""
    terms = []
    pending = [root]
    while pending:
        term = pending.pop()
        if type(term) is Node and term.op == "all":
            pending += reversed(term.args)
        else:
            terms.append(term)
    return list(dict.fromkeys(terms))
