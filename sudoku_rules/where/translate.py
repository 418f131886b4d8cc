"""Unrolls a parsed `where` over a group of known length into terms."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from .. import limits
from ..errors import counted, quote
from ..grid.alphabet import Alphabet
from .bounds import Bounds
from .syntax import WhereError
from .terms import FOLDS, SKIP, UNDEFINED, Node, Term, Terms, is_partial, split_constant

Arguments = Mapping[str, int | tuple[int, ...]]

_STEPS_PER_TERM = 100
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: "<", ast.GtE: "<="}


class Item(NamedTuple):
    """One item of a sequence. A computed slice or an `if` makes its presence depend on the cells."""

    value: Term
    is_present: Term = 1


Scope = Mapping[str, Term | list[Item]]


class Setting(NamedTuple):
    """What an expression is read against."""

    arguments: Arguments
    own: str  # the entry's layer; the main one has no name
    alphabets: Mapping[str, Alphabet]
    charge: Callable[[int], None]


class Translator:
    def __init__(self, setting: Setting, length: int) -> None:
        setting.charge((80 + length) * _STEPS_PER_TERM // 4)
        self.setting = setting
        self.arguments = setting.arguments
        self.charge = setting.charge
        self.length = length
        self.terms = Terms()
        self.bounds = Bounds()

    def unknown(self, position: int, values: Sequence[int]) -> Node:
        return self.bounds.declare(self.terms.cell(position), min(values), max(values))

    def translate(self, tree: ast.expr, names: Scope, is_condition: bool) -> Term:
        """`names` has all but the parameters."""
        self.names = names
        try:
            term = self.number(tree, {})
            return self.truth(term) if is_condition else term
        except RecursionError:
            raise WhereError("the expression nests too deeply") from None

    def make(self, op: str, *args: Term) -> Term:
        self.charge(_STEPS_PER_TERM + 10 * len(args))
        if op == "prod":
            self._require_small(sum(map(self.bounds.bits, args)))
        term = self.terms.make(op, *args)
        self.bounds.of(term)  # now, while its parts are known, so that this never recurses far
        return term

    def truth(self, term: Term) -> Term:
        return term if self._is_truth(term) else self.make("!=", term, 0)

    def number(self, node: ast.expr, scope: Scope) -> Term:
        value = self.value(node, scope)
        if isinstance(value, list):
            raise WhereError(f"{quote(ast.unparse(node))} is several numbers, where one is needed")
        return value

    def sequence(self, node: ast.expr, scope: Scope) -> list[Item]:
        value = self.value(node, scope)
        if isinstance(node, ast.Name) and node.id in self.arguments and isinstance(value, int):
            return [Item(value)]  # a list of one, written without its brackets
        if not isinstance(value, list):
            raise WhereError(f"{quote(ast.unparse(node))} is one number, where several are needed")
        self.charge(10 * len(value))
        return value

    def value(self, node: ast.expr, scope: Scope) -> Term | list[Item]:
        self.charge(_STEPS_PER_TERM // 4)
        match node:
            case ast.Constant(value=str(symbol)):
                return self._symbol(symbol)
            case ast.Constant(value=number):
                return number
            case ast.Name(id=name):
                return scope[name] if name in scope else self._name(name)
            case ast.Tuple(elts=elements):
                return [Item(self.value(element, scope)) for element in elements]
            case ast.UnaryOp(op=op, operand=operand):
                term = self.number(operand, scope)
                if isinstance(op, ast.Not):
                    return self.make("==", term, 0)
                return self.make("neg", term) if isinstance(op, ast.USub) else term
            case ast.BinOp(left=left, op=op, right=right):
                a, b = self.number(left, scope), self.number(right, scope)
                if isinstance(op, ast.Add | ast.Sub):
                    return self.make("sum", a, b if isinstance(op, ast.Add) else self.make("neg", b))
                return self.make({ast.Mult: "prod", ast.FloorDiv: "//", ast.Mod: "%"}[type(op)], a, b)
            case ast.BoolOp(op=op, values=operands):
                return self._logic(
                    isinstance(op, ast.And), [self.number(operand, scope) for operand in operands]
                )
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                truth = self.truth(self.number(test, scope))
                if not isinstance(truth, Node):
                    return self.value(body if truth else otherwise, scope)
                return self.make("if", truth, self.number(body, scope), self.number(otherwise, scope))
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.Subscript(value=owner, slice=ast.Slice() as cut):
                return self._slice(self._fixed(owner, scope), cut, scope)
            case ast.Subscript(value=owner, slice=index):
                return self._index(node, self._fixed(owner, scope), index, scope)
            case ast.GeneratorExp():
                return list(self._generate(node, 0, scope, 1))
            case ast.Call(func=ast.Attribute(value=owner, attr="index"), args=[sought]):
                target, items = self.number(sought, scope), self._fixed(owner, scope)
                places = [Item(at, self._equal(item.value, target)) for at, item in enumerate(items)]
                return self._if_defined([Item(target), *items], self._fold("min", places), UNDEFINED)
            case ast.Call(func=ast.Attribute(value=owner), args=[sought]):
                target = self.number(sought, scope)
                items = self._numbers(owner, scope)
                matches = [Item(self._equal(item.value, target), item.is_present) for item in items]
                return self._if_defined([Item(target), *items], self._fold("sum", matches), UNDEFINED)
        assert isinstance(node, ast.Call)
        return self._call(node, scope)

    def _name(self, name: str) -> Term | list[Item]:
        if name in self.arguments:
            argument = self.arguments[name]
            return argument if isinstance(argument, int) else list(map(Item, argument))
        if name not in self.names:
            raise WhereError(f"there is no `{name}` in a group of {counted(self.length, 'cell')}")
        return self.names[name]

    def _symbol(self, symbol: str) -> int:
        alphabets = self.setting.alphabets
        values = {
            own.values[own.symbols.index(symbol)] for own in alphabets.values() if symbol in own.symbols
        }
        if len(values) > 1:
            raise WhereError(f"{quote(symbol)} has different values in two layers; write the number")
        try:
            own = alphabets[self.setting.own]
            return values.pop() if values else own.values[own.symbol_code(symbol)]
        except ValueError as error:
            raise WhereError(str(error)) from None

    def _is_truth(self, term: Term) -> bool:
        low, high = self.bounds.of(term)
        return low >= 0 and high <= 1 and not is_partial(term)

    def _require_small(self, bits: int) -> None:
        if bits > limits.WHERE_NUMBER_BITS:
            raise WhereError(f"a product could pass the limit of {limits.WHERE_NUMBER_BITS:,} bits")

    def _numbers(self, node: ast.expr, scope: Scope) -> list[Item]:
        items = self.sequence(node, scope)
        if any(isinstance(item.value, list) for item in items):
            raise WhereError(f"{quote(ast.unparse(node))} must hold only numbers")
        return items

    def _fixed(self, node: ast.expr, scope: Scope) -> list[Item]:
        items = self._numbers(node, scope)
        if isinstance(node, ast.GeneratorExp) or any(item.is_present != 1 for item in items):
            raise WhereError(f"{quote(ast.unparse(node))} has no fixed length, so it cannot be indexed")
        return items

    def _all_present(self, node: ast.expr, items: list[Item]) -> list[Item]:
        if any(item.is_present != 1 for item in items):
            raise WhereError(f"{quote(ast.unparse(node))} has no fixed length, which this function needs")
        return items

    def _sorted(self, items: list[Item]) -> list[Item]:
        """By insertion, so that the cells which are known come to just their values in order."""
        ordered: list[Term] = []
        for carried, _ in items:
            for at, held in enumerate(ordered):
                ordered[at], carried = self.make("min", held, carried), self.make("max", held, carried)
            ordered.append(carried)
        return list(map(Item, ordered))

    def _fold(self, op: str, items: list[Item]) -> Term:
        total = self.make(op, *(self.make("if", present, value, FOLDS[op][1]) for value, present in items))
        may_be_empty = FOLDS[op][1] is SKIP and all(item.is_present != 1 for item in items)
        return self.make("some", total) if may_be_empty else total

    def _if_defined(self, items: list[Item], term: Term, otherwise: Term) -> Term:
        """One undefined item spoils a whole sequence, even where another would settle the answer."""
        tests = []
        for value, is_present in items:
            if isinstance(value, list):
                tests.append(Item(self._if_defined(value, 1, 0), is_present))
            elif is_partial(value):
                tests.append(Item(self.make("==", value, value), is_present))
        return self.make("if", self._fold("all", tests), term, otherwise)

    def _logic(self, is_and: bool, operands: list[Term]) -> Term:
        if all(map(self._is_truth, operands)):
            return self.make("all" if is_and else "any", *operands)
        # As in Python, the result is one of the operands.
        result = operands[-1]
        for operand in reversed(operands[:-1]):
            result = self.make("if", self.truth(operand), *((result, 0) if is_and else (operand, result)))
        return result

    def _equal(self, left: Term | list[Item], right: Term | list[Item], op: str = "==") -> Term:
        if isinstance(left, list) and isinstance(right, list):
            _require_fixed(left + right)
            same = [self._equal(a.value, b.value) for a, b in zip(left, right, strict=False)]
            equal = self.make("all", int(len(left) == len(right)), *same)
            return self._if_defined(left + right, equal if op == "==" else self.make("==", equal, 0), 0)
        return self._order(left, right, op)

    def _order(self, left: Term | list[Item], right: Term | list[Item], op: str) -> Term:
        if isinstance(left, list) and isinstance(right, list):
            _require_fixed(left + right)
            # The first difference decides, and failing that the lengths do.
            verdict = self.make(op, len(left), len(right))
            for (a, _), (b, _) in reversed(list(zip(left, right, strict=False))):
                verdict = self.make(
                    "any", self._order(a, b, "<"), self.make("all", self._equal(a, b), verdict)
                )
            return self._if_defined(left + right, verdict, 0)
        if isinstance(left, list) or isinstance(right, list):
            raise WhereError("several numbers can be compared only with several")
        if isinstance(left, Node) and isinstance(right, Node) and "sum" in (left.op, right.op):
            # One running difference makes far fewer states than two running totals.
            left, right = self.make("sum", left, self.make("neg", right)), 0
        return self.make(op, left, right)

    def _comparison(self, node: ast.Compare, scope: Scope) -> Term:
        if len(node.ops) > 1 and all(isinstance(op, ast.Eq) for op in node.ops):
            sides = [self.value(side, scope) for side in (node.left, *node.comparators)]
            # Held against a constant, each side is settled alone, and none has to wait for another.
            anchor = next((side for side in sides if isinstance(side, int)), None)
            pairs = pairwise(sides) if anchor is None else ((side, anchor) for side in sides)
            return self.make("all", *(self._equal(*pair) for pair in pairs))
        links = []
        for (left, right), op in zip(pairwise([node.left, *node.comparators]), node.ops, strict=True):
            a = self.value(left, scope)
            if isinstance(op, ast.In | ast.NotIn):
                items = self._constant_range(a, right, scope) or self.sequence(right, scope)
                found = self._fold("any", [Item(self._equal(a, value), present) for value, present in items])
                verdict = found if isinstance(op, ast.In) else self.make("==", found, 0)
                links.append(self._if_defined([Item(a), *items], verdict, 0))
            elif isinstance(op, ast.Eq | ast.NotEq):
                links.append(self._equal(a, self.value(right, scope), _COMPARISONS[type(op)]))
            else:
                b = self.value(right, scope)
                low, high = (b, a) if isinstance(op, ast.Gt | ast.GtE) else (a, b)
                links.append(self._order(low, high, _COMPARISONS[type(op)]))
        return self.make("all", *links)

    def _constant_range(self, sought: Term | list[Item], node: ast.expr, scope: Scope) -> list[Item]:
        """`x in range(10, 40)` needs no unrolling, so that range may be of any length."""
        match node:
            case ast.Call(func=ast.Name(id="range"), args=[_] | [_, _] as ends) if not isinstance(
                sought, list
            ):
                start, stop = [0, *(self.number(end, scope) for end in ends)][-2:]
                within = self.make("all", self.make("<=", start, sought), self.make("<", sought, stop))
                return [Item(sought, within), *self._spoiler(start, stop)]
        return []

    def _spoiler(self, *ends: Term) -> list[Item]:
        """An item that makes a sequence undefined whenever one of its ends is."""
        is_defined = self._if_defined(list(map(Item, ends)), 1, 0)
        return [] if is_defined == 1 else [Item(UNDEFINED, self.make("==", is_defined, 0))]

    def _index(self, whole: ast.expr, items: list[Item], node: ast.expr, scope: Scope) -> Term:
        index = self.number(node, scope)
        is_computed = any(isinstance(part, ast.Name) and part.id in scope for part in ast.walk(node))
        if is_computed or not isinstance(index, int):
            return self.make("pick", index, *(item.value for item in items))
        if not -len(items) <= index < len(items):
            raise WhereError(f"there is no {quote(ast.unparse(whole))} among {counted(len(items), 'value')}")
        return items[index].value

    def _step(self, node: ast.expr | None, scope: Scope) -> int:
        step = 1 if node is None else self.number(node, scope)
        if not isinstance(step, int) or not step:
            raise WhereError("a step must be a constant other than 0")
        return step

    def _slice(self, items: list[Item], cut: ast.Slice, scope: Scope) -> list[Item]:
        step, count = self._step(cut.step, scope), len(items)
        ends = [None if end is None else self.number(end, scope) for end in (cut.lower, cut.upper)]
        if all(end is None or isinstance(end, int) for end in ends):
            return items[ends[0] : ends[1] : step]
        # As Python does: negative ends count from the back, and all are pulled into range.
        least, most = (0, count) if step > 0 else (-1, count - 1)
        start, stop = (
            default if end is None else self._clamp(end, count, least, most)
            for end, default in zip(ends, (least, most) if step > 0 else (most, least), strict=True)
        )
        chosen = []
        for position in range(count) if step > 0 else reversed(range(count)):
            begun = self.make("<=", *((start, position) if step > 0 else (position, start)))
            going = self.make("<", *((position, stop) if step > 0 else (stop, position)))
            in_step = (
                1
                if abs(step) == 1
                else self.make("==", self.make("%", self.make("sum", start, -position), step), 0)
            )
            chosen.append(Item(items[position].value, self.make("all", begun, going, in_step)))
        return chosen + self._spoiler(start, stop)

    def _clamp(self, end: Term, count: int, least: int, most: int) -> Term:
        forward = self.make("if", self.make("<", end, 0), self.make("sum", end, count), end)
        return self.make("min", self.make("max", forward, least), most)

    def _range(self, arguments: list[ast.expr], scope: Scope) -> list[Item]:
        start, stop = [0, *(self.number(end, scope) for end in arguments[:2])][-2:]
        step = self._step(arguments[2] if len(arguments) == 3 else None, scope)
        (first, moving), (last, also_moving) = split_constant(start), split_constant(stop)
        extent = last - first if moving is also_moving else self.make("sum", stop, self.make("neg", start))
        low, high = self.bounds.of(extent)
        longest, limit = (
            -(-(high if step > 0 else low) // step),
            max(self.length, *map(len, self.setting.alphabets.values())),
        )
        if longest > limit:
            raise WhereError(
                f"a range could be longer than both the group and the alphabet, past the limit of {limit}"
            )
        values = [self.make("sum", start, index * step) for index in range(longest)]
        items = [
            Item(value, self.make("<", *((value, stop) if step > 0 else (stop, value)))) for value in values
        ]
        return items + self._spoiler(start, stop)

    def _generate(self, node: ast.GeneratorExp, depth: int, scope: Scope, is_present: Term) -> Iterator[Item]:
        if depth == len(node.generators):
            yield Item(self.number(node.elt, scope), is_present)
            return
        loop = node.generators[depth]
        for value, is_there in self.sequence(loop.iter, scope):
            present = self.make("all", is_present, is_there)
            if value is UNDEFINED:
                yield Item(value, present)
                continue
            inner = {**scope, **dict(_unpacked(loop.target, value))}
            for test in loop.ifs:
                present = self.make("all", present, self.truth(self.number(test, inner)))
            if present != 0:
                yield from self._generate(node, depth + 1, inner, present)

    def _call(self, node: ast.Call, scope: Scope) -> Term | list[Item]:
        assert isinstance(node.func, ast.Name)
        name, arguments = node.func.id, node.args
        if name == "range" and 1 <= len(arguments) <= 3:
            return self._range(arguments, scope)
        if name == "zip" and arguments:
            columns = [self._all_present(each, self.sequence(each, scope)) for each in arguments]
            return [Item(list(together)) for together in zip(*columns, strict=False)]
        if name == "enumerate" and 1 <= len(arguments) <= 2:
            start = self.number(arguments[1], scope) if arguments[1:] else 0
            items = self._all_present(arguments[0], self.sequence(arguments[0], scope))
            return [Item([Item(self.make("sum", start, at)), item]) for at, item in enumerate(items)]
        if name in ("min", "max") and len(arguments) > 1:
            return self.make(name, *(self.number(argument, scope) for argument in arguments))
        if len(arguments) != 1:
            raise WhereError(f"{name}() cannot take {counted(len(arguments), 'argument')}")
        if name == "abs":
            return self.make("abs", self.number(arguments[0], scope))
        items = self._numbers(arguments[0], scope)
        if name == "sorted":
            return self._sorted(self._all_present(arguments[0], items))
        if name == "len":
            return self._if_defined(
                items, self._fold("sum", [Item(1, item.is_present) for item in items]), UNDEFINED
            )
        if name == "distinct":
            sets = [Item(self.make("set", value), present) for value, present in items]
            return self.make("size", self._fold("union", sets))
        if name in ("any", "all"):
            items = [Item(self.truth(value), present) for value, present in items]
        return self._fold(name, items)


def _unpacked(target: ast.expr, value: Term | list[Item]) -> Iterator[tuple[str, Term | list[Item]]]:
    if isinstance(target, ast.Name):
        yield target.id, value
        return
    assert isinstance(target, ast.Tuple)
    if not isinstance(value, list) or len(value) != len(target.elts):
        found = counted(len(value) if isinstance(value, list) else 1, "value")
        raise WhereError(f"{quote(ast.unparse(target))} cannot take {found}")
    for part, item in zip(target.elts, value, strict=True):
        yield from _unpacked(part, item.value)


def _require_fixed(items: list[Item]) -> None:
    if any(item.is_present != 1 for item in items):
        raise WhereError("only sequences of a fixed length can be compared")
