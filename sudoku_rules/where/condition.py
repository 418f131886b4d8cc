"""A `where` on groups of one length: what it comes to on each group, and the parts into which that splits."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from .. import limits
from ..grid.geometry import Cell, Group
from .columns import Column, evaluate_columns
from .machine import Condition
from .maker import TermMaker
from .sequences import Item, Operand
from .syntax import GROUP_NAMES, LETTERS, RAYS, WhereError, free_names, parse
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
    its second cell, and so on. Those below 0 are its places: the rows and columns of its cells, and what the
    grids of clues have there.
    """

    def __init__(self, text: str, setting: Setting, length: int, ray_lengths: Sequence[int] | None) -> None:
        """`ray_lengths` says how the last cells of the groups are made of rays, if the text reads those."""
        used_names = names_in(text, setting)
        grid_names = [name for name in setting.clues.names if name in used_names]
        used_names -= set(grid_names)
        if ray_lengths is not None:
            used_names.add("v")
        self.layers = _layers_read(used_names, setting)
        _require_whole_group(used_names, self.layers, length)

        maker = TermMaker(setting.charge, length)
        names = dict(_names_of_values(maker, setting, self.layers, length))
        if ray_lengths is not None:
            names[RAYS] = _rays(names[setting.layer], ray_lengths)
        self._axes = _axes(used_names, grid_names, setting)
        for position, axis in enumerate(self._axes):
            names[axis.name] = self._unknown_places(maker, position, length)
        tree = _parse(text, setting)
        translator = Translator(maker, setting, length, names)
        self._root = translator.translate_condition(tree)
        self.suits_any_puzzle = not self._axes and translator.is_free_of_labels()
        self._terms = maker.terms
        self._charge = setting.charge
        self._symbol_counts = [len(setting.alphabets[layer]) for layer in self.layers]

        self._conditions: dict[Term, Condition] = {}  # by root
        self._conjuncts: dict[Term, list[Conjunct]] = {}  # by the root of the whole
        self._placed: dict[tuple[Term, ...], Condition] = {}  # by what the terms on places come to

    def on(self, groups: Sequence[Group]) -> list[Condition]:
        """Return the condition on each group, with its places filled in.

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

    def _unknown_places(self, maker: TermMaker, axis_index: int, length: int) -> list[Item]:
        """Return the unknowns for one axis. The first cell's are at -1, -2 and so on, then the second's."""
        axis = self._axes[axis_index]
        positions = [-1 - (index * len(self._axes) + axis_index) for index in range(length)]
        return [Item(maker.unknown(position, axis.lowest, axis.highest)) for position in positions]

    def _place_in_each_group(self, position: int, groups: Sequence[Group]) -> Column:
        """Return, for each group, the number that the unknown at a position below 0 stands for."""
        index, axis_index = divmod(-1 - position, len(self._axes))
        value_at = self._axes[axis_index].value_at
        return [value_at(group[index]) for group in groups]

    def _evaluate_on_groups(
        self, place_terms: list[Node], groups: Sequence[Group]
    ) -> Iterator[tuple[Term, ...]]:
        """Return, for each group, what some terms that read only its places come to."""
        nodes = in_order(*place_terms)
        self._charge(_STEPS_TO_EVALUATE * len(nodes) * len(groups))
        positions = [node.first for node in nodes if node.op == "unknown"]
        places = {position: self._place_in_each_group(position, groups) for position in positions}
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


def names_in(text: str, setting: Setting) -> set[str]:
    """Return the names that an expression reads, less its parameters."""
    return free_names(_parse(text, setting)) - setting.arguments.keys()


def reads_rays(text: str, setting: Setting) -> bool:
    """Return whether an expression reads `rays`, and the file has nothing of its own by that name."""
    is_taken = RAYS in setting.alphabets or RAYS in setting.clues.names
    return not is_taken and RAYS in names_in(text, setting)


def _parse(text: str, setting: Setting) -> ast.expr:
    return parse(text, (*GROUP_NAMES, RAYS, *setting.alphabets, *setting.arguments, *setting.clues.names))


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


def _rays(values: list[Item], ray_lengths: Sequence[int]) -> list[Item]:
    """Return what `rays` stands for. They follow the cell from which they start, unless that is a hole."""
    rays = []
    start = len(values) - sum(ray_lengths)
    for length in ray_lengths:
        rays.append(Item(values[start : start + length]))
        start += length
    return rays


# Places


class _Axis(NamedTuple):
    """Something that is known of every cell before the board is: its row, its column, or a clue's mark."""

    name: str
    value_at: Callable[[Cell], int]
    lowest: int
    highest: int


def _axes(used_names: set[str], grid_names: Sequence[str], setting: Setting) -> list[_Axis]:
    """Return the axes that an expression reads."""
    # A Cell counts from 0, and the language from 1.
    coordinates = (
        _Axis("row", lambda cell: cell.row + 1, 1, limits.SIDE),
        _Axis("col", lambda cell: cell.column + 1, 1, limits.SIDE),
    )
    axes = [axis for axis in coordinates if axis.name in used_names]
    for name in grid_names:
        values = defaultdict(int, setting.clues.values(name))
        axes.append(_Axis(name, values.__getitem__, min([0, *values.values()]), max([0, *values.values()])))
    return axes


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
