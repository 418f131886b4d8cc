"""A `where` on groups of one length, and the machines that its parts become."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any

from .. import limits
from ..checks.diagrams import Machine, TooMuchWork
from ..grid.geometry import Group
from .columns import Column, column_of, evaluate_columns
from .syntax import GROUP_NAMES, LETTERS, WhereError, parse
from .terms import Node, Term, Terms, evaluate, in_order
from .translate import Item, Setting, Translator

_HOLDS = "holds"
# A condition with no more ways to fill its cells stays whole, which finds sooner that it cannot hold.
_FEW_FILLINGS = 10_000
# With more cells than this to come, a machine's states are not expected to grow fewer.
_MANY_CELLS = 12


class Condition(Machine):
    """A term as a machine. What is left of it after some cells is the state: the totals that it needs."""

    effort = 50

    def __init__(self, root: Term) -> None:
        self.root = root
        self._nodes = in_order(root)
        self._terms = Terms()
        self.cost = 8 * len(self._nodes) + 8  # of one evaluation, in compile steps

    def run(self, values: Sequence[int]) -> bool:
        return bool(evaluate(self._nodes, values) if self._nodes else self.root)

    def on_all(self, *cells: Column) -> Column:
        """Whether it holds in each case, given a column of values for each cell."""
        known: dict[Node, Column] = {}
        evaluate_columns(self._nodes, dict(enumerate(cells)), known)
        return column_of(self.root, known, len(cells[0]))

    def start(self) -> Any:
        return _state(self.root, 0)

    def rows(self, states: Sequence[Any], values: Sequence[int], left: int) -> Iterator[Iterable[Any]]:
        terms, before = self._terms, self._terms.work
        known: dict[int, dict[Node, Term]] = {value: {} for value in values}
        columns: dict[Node, Column] = {}
        for state in states:
            if state is _HOLDS:
                yield [state] * len(values)
                continue
            if terms.work > 2 * limits.AUTOMATON_STEPS:
                raise TooMuchWork(terms.work)
            position, term = state
            # Values that come to the same in every part which reads only this cell need just one step.
            looks = _looks(term, position, values, columns) if len(values) > 2 else values
            after = {
                look: _state(terms.substitute(term, position, value, known[value]), position + 1)
                for look, value in dict(zip(looks, values, strict=True)).items()
            }
            yield map(after.__getitem__, looks)
        if left > _MANY_CELLS and terms.work + (terms.work - before) * left // 2 > 2 * limits.AUTOMATON_STEPS:
            raise TooMuchWork(terms.work)

    def accepts(self, state: Any) -> bool:
        return state is _HOLDS

    def forget(self) -> None:
        self._terms = Terms()


def _state(term: Term, position: int) -> Any:
    return (position, term) if isinstance(term, Node) else _HOLDS if term == 1 else None


def _looks(term: Node, position: int, values: Sequence[int], columns: dict[Node, Column]) -> Sequence[Any]:
    """For each value, all that the term can tell of it."""
    own, pending, met = [], [term], set()
    while pending:
        node = pending.pop()
        if node.first != position or node in met:
            continue
        met.add(node)
        if node.op == "cell":
            return values
        if node.last == position:
            own.append(node)
        else:
            pending += [arg for arg in node.args if type(arg) is Node]
    evaluate_columns(in_order(*own, is_leaf=columns.__contains__), {position: values}, columns)
    return list(zip(*map(columns.__getitem__, own), strict=True)) if own else [0] * len(values)


class Unrolled:
    """Its unknowns are each cell in turn, in each of the `layers`. Rows and columns are unknowns below 0."""

    def __init__(self, text: str, setting: Setting, length: int) -> None:
        tree = parse(text, (*GROUP_NAMES, *setting.alphabets, *setting.arguments))
        named = _free_names(tree) - setting.arguments.keys()
        reads_own = not named.isdisjoint(("v", *LETTERS))
        self.layers = [
            name for name in setting.alphabets if name in named or (reads_own and name == setting.own)
        ]
        _require_whole_group(named, self.layers, length)

        translator = Translator(setting, length)
        names: dict[str, Any] = {}
        for offset, layer in enumerate(self.layers):
            values = setting.alphabets[layer].values
            ends = min(values), max(values)
            names[layer] = [
                Item(translator.unknown(at * len(self.layers) + offset, ends)) for at in range(length)
            ]
        if reads_own:
            names["v"] = names[setting.own]
            names |= {letter: item.value for letter, item in zip(LETTERS, names["v"], strict=False)}
        for axis, name in enumerate(("row", "col")):
            if name in named:
                names[name] = [
                    Item(translator.unknown(-1 - 2 * at - axis, (1, limits.SIDE))) for at in range(length)
                ]
        self._root = translator.translate(tree, names, is_condition=True)
        self._terms, self._charge = translator.terms, setting.charge
        self._widths = [len(setting.alphabets[layer]) for layer in self.layers]
        self._conditions: dict[Term, Condition] = {}
        self._parts: dict[Term, list[tuple[tuple[int, ...], Condition]]] = {}
        self._placed: dict[tuple[Term, ...], Term] = {}

    def on(self, groups: Sequence[Group]) -> list[Condition]:
        """What it comes to on each group. Groups on which it comes to the same share one Condition."""
        root = self._root
        if type(root) is not Node or root.first >= 0:
            return [self._condition(root)] * len(groups)
        nodes = in_order(root, is_leaf=lambda node: node.last < 0)
        places = [node for node in nodes if node.last < 0]
        below = in_order(*places)
        self._charge(4 * len(below) * len(groups))
        cells = {
            node.first: [group[~node.first // 2][~node.first % 2] + 1 for group in groups]
            for node in below
            if node.op == "cell"
        }
        known: dict[Node, Column] = {}
        evaluate_columns(below, cells, known)
        keys = list(zip(*map(known.__getitem__, places), strict=True))
        for key in dict.fromkeys(keys).keys() - self._placed.keys():
            self._charge(40 * len(nodes))
            self._placed[key] = self._terms.rewritten(root, dict(zip(places, key, strict=True)), nodes)
        return [self._condition(self._placed[key]) for key in keys]

    def parts(self, whole: Condition) -> list[tuple[tuple[int, ...], Condition]]:
        """What must all hold, each with the unknowns that it reads."""
        if whole.root not in self._parts:
            read = _unknowns(whole.root)
            is_small = (
                len(read) < 20 and prod(self._widths[at % len(self._widths)] for at in read) <= _FEW_FILLINGS
            )
            terms = [whole.root] if is_small else dict.fromkeys(_conjuncts(whole.root))
            self._parts[whole.root] = list(map(self._renumbered, terms))
        return self._parts[whole.root]

    def _renumbered(self, term: Term) -> tuple[tuple[int, ...], Condition]:
        read, cell = _unknowns(term), self._terms.cell
        if read != tuple(range(len(read))):
            term = self._terms.rewritten(
                term, {cell(old): cell(new) for new, old in enumerate(read)}, in_order(term)
            )
        return read, self._condition(term)

    def _condition(self, root: Term) -> Condition:
        if root not in self._conditions:
            self._conditions[root] = Condition(root)
        return self._conditions[root]


def _unknowns(term: Term) -> tuple[int, ...]:
    return tuple(sorted(node.first for node in in_order(term) if node.op == "cell"))


def _conjuncts(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        if type(term := pending.pop()) is Node and term.op == "all":
            pending += reversed(term.args)
        else:
            yield term


def _free_names(node: ast.AST) -> set[str]:
    """Those that are neither called nor bound by a generator."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.GeneratorExp):
        names = _free_names(node.elt)
        for loop in reversed(node.generators):
            names = (names.union(*map(_free_names, loop.ifs)) - _free_names(loop.target)) | _free_names(
                loop.iter
            )
        return names
    called = node.func if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None
    return set().union(*(_free_names(child) for child in ast.iter_child_nodes(node) if child is not called))


def _require_whole_group(named: set[str], layers: Sequence[str], length: int) -> None:
    if not layers:
        raise WhereError("no cell is read; use v, or a, b, c and d")
    last = max((LETTERS.index(letter) + 1 for letter in named.intersection(LETTERS)), default=0)
    if last < length and "v" not in named and named.isdisjoint(layers):
        raise WhereError(
            f"`{LETTERS[last - 1]}` is the last cell named, but the group has {length}; "
            f"add `window: {last}`, or use v"
        )
