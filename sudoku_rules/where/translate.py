"""Unrolls a parsed `where` over a group of known length into terms."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from ..errors import counted, quote
from ..grid.alphabet import Alphabet
from . import comparisons, sequences
from .maker import TermMaker
from .sequences import Item, Operand
from .syntax import WhereError, quote_tree
from .terms import UNDEFINED, Node, Term

# What one use of a definition gives to each of its parameters. Under `at`, the clue is one too, and
# may be a label.
Argument = int | tuple[int, ...] | str
Arguments = Mapping[str, Argument]
# What some names stand for.
Scope = Mapping[str, Operand]

# What the work costs, in compile steps, besides the terms that it makes.
_STEPS_PER_EXPRESSION = 25
_STEPS_PER_ITEM = 10

_ARITHMETIC_OPS = {ast.Add: "sum", ast.Mult: "prod", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISON_OPS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<="}
# Terms have no `>` or `>=`, so these are made with their sides swapped.
_SWAPPED_COMPARISON_OPS = {ast.Gt: "<", ast.GtE: "<="}


class ClueValues(Protocol):
    """What the marks of a puzzle's clues stand for."""

    names: tuple[str, ...]

    def values(self, name: str) -> Mapping[Any, int]:
        """Return the value at each cell of a grid that has a mark."""

    def value(self, mark: str) -> int:
        """Return the value of a number or a label."""

    def is_label(self, word: str) -> bool:
        """Return whether some clue has a word as a mark."""


class Setting(NamedTuple):
    """What an expression is read against."""

    arguments: Arguments
    layer: str  # the entry's layer; the main one has no name
    alphabets: Mapping[str, Alphabet]  # by layer
    charge: Callable[[int], None]  # pays for some compile steps
    clues: ClueValues


class Translator:
    """Turns expressions that `parse` has admitted into terms.

    A name is looked for in `scope`, which has the variables of the generators around it, then among the
    parameters, and last in `names`, which says what `v`, `x` and the like stand for.

    The methods recurse through as many as `limits.WHERE_NESTING` levels. To fit Python's stack, no level
    takes more than five calls.
    """

    def __init__(self, maker: TermMaker, setting: Setting, length: int, names: Scope) -> None:
        self._maker = maker
        self._setting = setting
        self._length = length
        self._names = names
        self._has_met_a_label = False
        self._reads_clues = any(name in names or name in setting.arguments for name in setting.clues.names)

    def is_free_of_labels(self) -> bool:
        """Return whether nothing that it has translated stands for a label, whose value is one puzzle's."""
        return not self._has_met_a_label

    def translate_number(self, tree: ast.expr) -> Term:
        """Return the term for a whole expression that comes to one number."""
        try:
            return self._term(tree, scope={})
        except RecursionError:
            raise WhereError("the expression nests too deeply") from None

    def translate_condition(self, tree: ast.expr) -> Term:
        """Return a term that is 1 where a whole expression holds, and 0 elsewhere."""
        return self._maker.truth(self.translate_number(tree))

    # Any expression

    def _operand(self, tree: ast.expr, scope: Scope) -> Operand:
        """Return the term or the sequence that an expression comes to."""
        self._setting.charge(_STEPS_PER_EXPRESSION)
        match tree:
            case ast.Name(id=name):
                return self._look_up(name, scope)
            case ast.Constant(value=str(symbol)):
                return self._word_value(symbol)
            case ast.Constant(value=constant):
                return constant
            case ast.Tuple(elts=elements):
                return [Item(self._operand(element, scope)) for element in elements]
            case ast.UnaryOp():
                return self._unary(tree, scope)
            case ast.BinOp():
                return self._arithmetic(tree, scope)
            case ast.BoolOp(op=ast.And(), values=operands):
                return self._maker.logical_and(self._terms(operands, scope))
            case ast.BoolOp(op=ast.Or(), values=operands):
                return self._maker.logical_or(self._terms(operands, scope))
            case ast.IfExp():
                return self._conditional(tree, scope)
            case ast.Compare():
                return self._comparison(tree, scope)
            case ast.Subscript(value=owner, slice=ast.Slice() as cut):
                return self._slice(self._indexable(owner, scope), cut, scope)
            case ast.Subscript(value=owner):
                return self._index(owner, tree, scope)
            case ast.GeneratorExp(elt=element, generators=loops):
                return list(self._generate(element, loops, scope, presence=1))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self._call(name, arguments, scope)
            case ast.Call(func=ast.Attribute(value=owner, attr="count"), args=[argument]):
                sought = self._term(argument, scope)
                return comparisons.count_of(self._maker, sought, self._flat_sequence(owner, scope))
            case ast.Call(func=ast.Attribute(value=owner, attr="index"), args=[argument]):
                sought = self._term(argument, scope)
                return comparisons.index_of(self._maker, sought, self._indexable(owner, scope))
        raise AssertionError(f"{quote_tree(tree)} should not have been admitted")

    # Expressions that must have some shape

    def _term(self, tree: ast.expr, scope: Scope) -> Term:
        """Return the term for an expression that must be one number."""
        operand = self._operand(tree, scope)
        if isinstance(operand, list):
            raise WhereError(f"{quote_tree(tree)} is several numbers, where one is needed")
        return operand

    def _terms(self, trees: Sequence[ast.expr], scope: Scope) -> list[Term]:
        """Return the terms for some expressions, each of which must be one number."""
        return [self._term(tree, scope) for tree in trees]

    def _sequence(self, tree: ast.expr, scope: Scope) -> list[Item]:
        """Return the items of an expression that must be a sequence."""
        operand = self._operand(tree, scope)
        if isinstance(operand, list):
            self._setting.charge(_STEPS_PER_ITEM * len(operand))
            return operand
        is_parameter = isinstance(tree, ast.Name) and tree.id in self._setting.arguments
        if is_parameter and isinstance(operand, int):
            return [Item(operand)]  # a list of one, written without its brackets
        raise WhereError(f"{quote_tree(tree)} is one number, where several are needed")

    def _flat_sequence(self, tree: ast.expr, scope: Scope) -> list[Item]:
        """Return the items of an expression that must be a sequence of numbers, and not of tuples."""
        items = self._sequence(tree, scope)
        if any(isinstance(item.value, list) for item in items):
            raise WhereError(f"{quote_tree(tree)} must hold only numbers")
        return items

    def _indexable(self, tree: ast.expr, scope: Scope) -> list[Item]:
        """Return the items of an expression that must be a sequence of numbers with a fixed length."""
        items = self._flat_sequence(tree, scope)
        if isinstance(tree, ast.GeneratorExp) or not sequences.has_fixed_length(items):
            raise WhereError(f"{quote_tree(tree)} has no fixed length, so it cannot be indexed")
        return items

    def _step(self, tree: ast.expr, scope: Scope) -> int:
        """Return the step of a slice or a range."""
        step = self._term(tree, scope)
        if not isinstance(step, int) or step == 0:
            raise WhereError("a step must be a constant other than 0")
        return step

    # Names and symbols

    def _look_up(self, name: str, scope: Scope) -> Operand:
        """Return what a name stands for."""
        if name in scope:
            return scope[name]
        if name in self._setting.arguments:
            argument = self._setting.arguments[name]
            if isinstance(argument, int):
                return argument
            if isinstance(argument, str):
                self._has_met_a_label = True
                return self._setting.clues.value(argument)
            return [Item(value) for value in argument]
        if name in self._names:
            return self._names[name]
        raise WhereError(f"there is no `{name}` in a group of {counted(self._length, 'cell')}")

    def _word_value(self, word: str) -> int:
        """Return the value of a quoted word. Beside a clue it may be a label that this puzzle lacks."""
        clues = self._setting.clues
        self._has_met_a_label = self._has_met_a_label or self._reads_clues
        is_a_symbol = any(word in alphabet.symbols for alphabet in self._setting.alphabets.values())
        if self._reads_clues and not is_a_symbol:
            return clues.value(word)
        value = self._symbol_value(word)
        if self._reads_clues and clues.is_label(word) and clues.value(word) != value:
            raise WhereError(f"{quote(word)} is both a symbol and a label; give the clue other labels")
        return value

    def _symbol_value(self, symbol: str) -> int:
        """Return the value of a quoted symbol, which may belong to any layer."""
        values = set()
        for alphabet in self._setting.alphabets.values():
            if symbol in alphabet.symbols:
                code = alphabet.symbols.index(symbol)
                values.add(alphabet.values[code])
        if len(values) > 1:
            raise WhereError(f"{quote(symbol)} has different values in two layers; write the number")
        if values:
            return values.pop()

        # No layer spells it just so, but the entry's layer may know it by another spelling.
        alphabet = self._setting.alphabets[self._setting.layer]
        try:
            code = alphabet.symbol_code(symbol)
        except ValueError as error:
            raise WhereError(str(error)) from None
        return alphabet.values[code]

    # Operators

    def _unary(self, tree: ast.UnaryOp, scope: Scope) -> Term:
        """Return the term for `not x`, `-x` or `+x`."""
        term = self._term(tree.operand, scope)
        if isinstance(tree.op, ast.Not):
            return self._maker.logical_not(term)
        if isinstance(tree.op, ast.USub):
            return self._maker.make("neg", term)
        return term

    def _arithmetic(self, tree: ast.BinOp, scope: Scope) -> Term:
        """Return the term for `+`, `-`, `*`, `//` or `%` on two numbers."""
        left = self._term(tree.left, scope)
        right = self._term(tree.right, scope)
        if isinstance(tree.op, ast.Sub):
            return self._maker.difference(left, right)
        op = _ARITHMETIC_OPS[type(tree.op)]
        return self._maker.make(op, left, right)

    def _conditional(self, tree: ast.IfExp, scope: Scope) -> Operand:
        """Return what `yes if test else no` comes to. Only a constant test can choose between sequences."""
        test = self._maker.truth(self._term(tree.test, scope))
        if not isinstance(test, Node):
            chosen = tree.body if test else tree.orelse
            return self._operand(chosen, scope)
        yes = self._term(tree.body, scope)
        no = self._term(tree.orelse, scope)
        return self._maker.make("if", test, yes, no)

    def _comparison(self, tree: ast.Compare, scope: Scope) -> Term:
        """Return the term for a comparison, which may be a chain such as `a < b <= c`."""
        sides = [tree.left, *tree.comparators]
        is_chain = len(tree.ops) > 1
        if is_chain and all(isinstance(operator, ast.Eq) for operator in tree.ops):
            operands = [self._operand(side, scope) for side in sides]
            return comparisons.all_equal(self._maker, operands)
        links = []
        for operator, (left, right) in zip(tree.ops, pairwise(sides), strict=True):
            links.append(self._link(left, operator, right, scope))
        return self._maker.make("all", *links)

    def _link(self, left_tree: ast.expr, operator: ast.cmpop, right_tree: ast.expr, scope: Scope) -> Term:
        """Return the term for one operator of a comparison, with the expressions on its two sides."""
        left = self._operand(left_tree, scope)
        if isinstance(operator, ast.In | ast.NotIn):
            items = self._items_to_search(right_tree, left, scope)
            is_negated = isinstance(operator, ast.NotIn)
            return comparisons.membership(self._maker, left, items, is_negated=is_negated)
        right = self._operand(right_tree, scope)
        operator_type = type(operator)
        if operator_type in _SWAPPED_COMPARISON_OPS:
            return comparisons.compare(self._maker, _SWAPPED_COMPARISON_OPS[operator_type], right, left)
        return comparisons.compare(self._maker, _COMPARISON_OPS[operator_type], left, right)

    def _items_to_search(self, tree: ast.expr, sought: Operand, scope: Scope) -> list[Item]:
        """Return the items of the expression after `in`. A range with no step need not be unrolled."""
        match tree:
            case ast.Call(func=ast.Name(id="range"), args=ends):
                if len(ends) in (1, 2) and not isinstance(sought, list):
                    start, stop = self._range_ends(ends, scope)
                    return sequences.range_narrowed_to(self._maker, sought, start, stop)
        return self._sequence(tree, scope)

    # Indexes and slices

    def _index(self, owner: ast.expr, tree: ast.Subscript, scope: Scope) -> Operand:
        """Return what `owner[index]` comes to.

        An index that depends on a cell or on a loop variable is undefined outside the items. Any other may
        count from the back, and must exist.
        """
        index = self._term(tree.slice, scope)
        if not isinstance(index, int):
            choices = [item.value for item in self._indexable(owner, scope)]
            return self._maker.make("pick", index, *choices)
        items = self._named_items(owner, scope)
        if _mentions_any(tree.slice, scope):
            return items[index].value if 0 <= index < len(items) else UNDEFINED
        if not -len(items) <= index < len(items):
            raise WhereError(f"there is no {quote_tree(tree)} among {counted(len(items), 'value')}")
        return items[index].value

    def _named_items(self, tree: ast.expr, scope: Scope) -> list[Item]:
        """Return the items for a constant index. A name such as `v` or `rays` need not be gone through."""
        if isinstance(tree, ast.Name) and tree.id not in scope and tree.id not in self._setting.arguments:
            operand = self._operand(tree, scope)
            if isinstance(operand, list):
                return operand
        return self._indexable(tree, scope)

    def _slice(self, items: list[Item], cut: ast.Slice, scope: Scope) -> list[Item]:
        """Return the sequence for `items[start:stop:step]`."""
        step = 1 if cut.step is None else self._step(cut.step, scope)
        start = None if cut.lower is None else self._term(cut.lower, scope)
        stop = None if cut.upper is None else self._term(cut.upper, scope)
        return sequences.sliced(self._maker, items, start, stop, step)

    # Generators

    def _generate(
        self, element: ast.expr, loops: Sequence[ast.comprehension], scope: Scope, presence: Term
    ) -> Iterator[Item]:
        """Yield a generator's element for each turn of its loops.

        `loops` are those still to be entered, and `presence` says whether the outer ones get this far.
        """
        if not loops:
            yield Item(self._term(element, scope), presence)
            return
        loop, *inner_loops = loops
        for item in self._sequence(loop.iter, scope):
            turn_presence = self._maker.make("all", presence, item.presence)
            if item.value is UNDEFINED:
                # It spoils the generator too, whatever the element and the tests would make of it.
                yield Item(UNDEFINED, turn_presence)
                continue
            turn_scope = {**scope, **_unpack(loop.target, item.value)}
            for test in loop.ifs:
                passes = self._maker.truth(self._term(test, turn_scope))
                turn_presence = self._maker.make("all", turn_presence, passes)
            if turn_presence != 0:
                yield from self._generate(element, inner_loops, turn_scope, turn_presence)

    # Functions

    def _call(self, name: str, arguments: list[ast.expr], scope: Scope) -> Operand:
        """Return what a call of one of the language's functions comes to."""
        count = len(arguments)
        if name == "range" and 1 <= count <= 3:
            return self._range(arguments, scope)
        if name == "zip" and count >= 1:
            return self._zip(arguments, scope)
        if name == "enumerate" and 1 <= count <= 2:
            return self._enumerate(arguments, scope)
        if name in ("min", "max") and count >= 2:
            return self._maker.make(name, *self._terms(arguments, scope))
        if count != 1:
            raise WhereError(f"{name}() cannot take {counted(count, 'argument')}")

        [argument] = arguments
        if name == "abs":
            return self._maker.make("abs", self._term(argument, scope))
        items = self._flat_sequence(argument, scope)
        if name == "sorted":
            _require_fixed_length(argument, items)
            return sequences.sorted_items(self._maker, items)
        return self._aggregate(name, items)

    def _aggregate(self, name: str, items: list[Item]) -> Term:
        """Return the term for a function that makes one number of a sequence."""
        if name == "len":
            return sequences.length_of(self._maker, items)
        if name == "run":
            return sequences.run_length(self._maker, items)
        if name == "distinct":
            return sequences.distinct_count(self._maker, items)
        if name in ("any", "all"):
            items = [Item(self._maker.truth(item.value), item.presence) for item in items]
        return sequences.fold(self._maker, name, items)

    def _range(self, arguments: list[ast.expr], scope: Scope) -> list[Item]:
        """Return the sequence for `range(stop)`, `range(start, stop)` or `range(start, stop, step)`."""
        start, stop = self._range_ends(arguments, scope)
        step = self._step(arguments[2], scope) if len(arguments) == 3 else 1
        most_symbols = max(map(len, self._setting.alphabets.values()))
        length_limit = max(self._length, most_symbols)
        return sequences.range_items(self._maker, start, stop, step, length_limit)

    def _range_ends(self, arguments: list[ast.expr], scope: Scope) -> tuple[Term, Term]:
        """Return the start and the stop of a range with these arguments."""
        if len(arguments) == 1:
            return 0, self._term(arguments[0], scope)
        return self._term(arguments[0], scope), self._term(arguments[1], scope)

    def _zip(self, arguments: list[ast.expr], scope: Scope) -> list[Item]:
        """Return the sequence of tuples for `zip(first, second, …)`."""
        zipped = []
        for argument in arguments:
            items = self._sequence(argument, scope)
            _require_fixed_length(argument, items)
            zipped.append(items)
        return [Item(list(together)) for together in zip(*zipped, strict=False)]

    def _enumerate(self, arguments: list[ast.expr], scope: Scope) -> list[Item]:
        """Return the sequence of pairs for `enumerate(items)` or `enumerate(items, start)`."""
        start = self._term(arguments[1], scope) if len(arguments) == 2 else 0
        items = self._sequence(arguments[0], scope)
        _require_fixed_length(arguments[0], items)
        pairs = []
        for offset, item in enumerate(items):
            index = self._maker.make("sum", start, offset)
            pairs.append(Item([Item(index), item]))
        return pairs


def _require_fixed_length(argument: ast.expr, items: list[Item]) -> None:
    """Refuse a function's argument if its length depends on the cells."""
    if not sequences.has_fixed_length(items):
        raise WhereError(f"{quote_tree(argument)} has no fixed length, which this function needs")


def _mentions_any(tree: ast.expr, scope: Scope) -> bool:
    """Return whether an expression has any of the scope's names in it."""
    return any(isinstance(part, ast.Name) and part.id in scope for part in ast.walk(tree))


def _unpack(target: ast.expr, operand: Operand) -> dict[str, Operand]:
    """Return what each name in the target of a `for` stands for, when the target is given the operand."""
    if isinstance(target, ast.Name):
        return {target.id: operand}
    assert isinstance(target, ast.Tuple)
    if not isinstance(operand, list) or len(operand) != len(target.elts):
        value_count = len(operand) if isinstance(operand, list) else 1
        raise WhereError(f"{quote_tree(target)} cannot take {counted(value_count, 'value')}")
    names: dict[str, Operand] = {}
    for inner_target, item in zip(target.elts, operand, strict=True):
        names |= _unpack(inner_target, item.value)
    return names
