"""Expressions over the cells of a group, which simplify as the cells become known."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias


class Nothing(Enum):
    UNDEFINED = 1  # a division by zero, or an index outside the group
    SKIP = 2  # an item that a generator's `if` keeps out of min or max


UNDEFINED, SKIP = Nothing.UNDEFINED, Nothing.SKIP

# A Node, or a constant: an int, a Nothing, or for `distinct` a frozenset.
Term: TypeAlias = Any

# Each fold has a way to merge two constants, and a value for no items at all.
FOLDS: dict[str, tuple[Callable[[Any, Any], Any], Term]] = {
    "sum": (operator.add, 0),
    "prod": (operator.mul, 1),
    "min": (min, SKIP),
    "max": (max, SKIP),
    "all": (operator.and_, 1),
    "any": (operator.or_, 0),
    "union": (operator.or_, frozenset()),
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
}
FUNCTIONS: dict[str, Callable[..., Term]] = {
    "neg": operator.neg,
    "abs": abs,
    "//": lambda a, b: a // b if b else UNDEFINED,
    "%": lambda a, b: a % b if b else UNDEFINED,
    "set": lambda item: frozenset((item,)),
    "size": len,
    "some": lambda item: UNDEFINED if item is SKIP else item,
}
_MAY_FAIL = ("//", "%", "pick", "some")


class Node:
    """Equal nodes are one object, so comparing and hashing them takes no time."""

    __slots__ = ("args", "first", "is_partial", "last", "op")

    def __init__(self, op: str, args: tuple[Term, ...], first: int, last: int, is_partial: bool) -> None:
        self.op = op
        self.args = args
        self.first = first  # the first cell that it reads
        self.last = last
        self.is_partial = is_partial  # whether it can turn out UNDEFINED


def is_partial(term: Term) -> bool:
    return term.is_partial if type(term) is Node else term is UNDEFINED


def split_constant(term: Term) -> tuple[int, Term]:
    """A term as a constant plus the rest."""
    is_split = type(term) is Node and term.op == "sum" and type(term.args[0]) is int
    return (term.args[0], term.args[1]) if is_split else (0, term)


class Terms:
    """Makes terms in their simplest form."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[str, tuple[Term, ...]], Node] = {}
        self.work = 0

    def cell(self, position: int) -> Node:
        """An unknown: a cell's value in a layer, a number of a walk's state, or below 0 a row or column."""
        return self._nodes.setdefault(
            ("cell", (position,)), Node("cell", (position,), position, position, False)
        )

    def rewritten(self, root: Term, replacements: Mapping[Node, Term], nodes: Sequence[Node]) -> Term:
        """`nodes` are those of the root, `in_order`, that do not lie under a replacement."""
        done = dict(replacements)
        for node in nodes:
            if node not in done:
                args = [done[arg] if type(arg) is Node else arg for arg in node.args]
                done[node] = node if node.op == "cell" else self.make(node.op, *args)
        return done[root] if type(root) is Node else root

    def make(self, op: str, *args: Term) -> Term:
        if op in FOLDS:
            return self._fold(op, args)
        head = args[0]
        if op in ("if", "pick"):
            return self._node(op, args) if type(head) is Node else _choose(op, args)
        if UNDEFINED in args or not (type(head) is Node or type(args[-1]) is Node):
            return _apply(op, args)
        if op == "neg" and (parts := split_constant(head))[0]:
            # Bring the running total out, where it can merge with others.
            return self._fold("sum", (-parts[0], self.make("neg", parts[1])))
        if op in ("==", "!=") and _cannot_divide(*args):
            return int(op == "!=")
        return self._node(op, args)

    def substitute(self, term: Term, position: int, value: int, known: dict[Node, Term]) -> Term:
        """The term once the cell at `position`, which is the first that is still unknown, has this value."""
        if term.first != position:
            return term
        if term.op == "cell":
            return value
        result = known.get(term)
        if result is None:
            self.work += 15 + len(term.args)
            args = []
            for arg in term.args:  # not a comprehension, which would double the depth of the stack
                is_touched = type(arg) is Node and arg.first == position
                args.append(self.substitute(arg, position, value, known) if is_touched else arg)
            result = known[term] = self.make(term.op, *args)
        return result

    def _fold(self, op: str, items: Iterable[Term]) -> Term:
        """The result is a constant, or what is still unknown, or the two as `op(constant, unknown)`."""
        merge, empty = FOLDS[op]
        total, unknown = empty, []
        for item in items:
            if type(item) is Node:
                if item.op != op or type(item.args[0]) is Node:
                    unknown.append(item)
                    continue
                item, rest = item.args
                unknown.append(rest)
            if item is UNDEFINED:
                return item
            if item is not SKIP:
                total = item if total is SKIP else merge(total, item)
        if not unknown or (op in ("all", "any") and total != empty):
            return total
        rest = unknown[0] if len(unknown) == 1 else self._node(op, tuple(unknown))
        if op == "prod" and total == 0 and not rest.is_partial:
            return 0
        return rest if total == empty else self._node(op, (total, rest))

    def _node(self, op: str, args: tuple[Term, ...]) -> Node:
        node = self._nodes.get((op, args))
        if node is None:
            parts = [arg for arg in args if type(arg) is Node]
            first, last = min([part.first for part in parts]), max([part.last for part in parts])
            may_fail = op not in COMPARISONS and (op in _MAY_FAIL or any(map(is_partial, args)))
            node = self._nodes[op, args] = Node(op, args, first, last, may_fail)
        return node


def _cannot_divide(left: Term, right: Term) -> bool:
    """Whether a product's running total already rules out a constant. This keeps product cages small."""
    product, target = (left, right) if type(left) is Node else (right, left)
    if type(target) is not int or product.op != "prod" or product.is_partial:
        return False
    total = product.args[0]
    return type(total) is int and total != 0 and target % total != 0


def _choose(op: str, args: Sequence[Term]) -> Term:
    key = args[0]
    if op == "if":
        return args[1] if key else args[2]
    return args[key + 1] if key is not UNDEFINED and 0 <= key < len(args) - 1 else UNDEFINED


def _apply(op: str, args: Sequence[Term]) -> Term:
    if UNDEFINED in args:
        return 0 if op in COMPARISONS else UNDEFINED
    return int(COMPARISONS[op](*args)) if op in COMPARISONS else FUNCTIONS[op](*args)


def in_order(*roots: Term, is_leaf: Callable[[Node], bool] | None = None) -> list[Node]:
    """The nodes of some terms, each after those that it is made from."""
    done: dict[Node, None] = {}
    pending = [(root, False) for root in roots if type(root) is Node]
    while pending:
        node, is_ready = pending.pop()
        if is_ready or (is_leaf and is_leaf(node)):
            done[node] = None
        elif node not in done:
            pending.append((node, True))
            pending += [(arg, False) for arg in node.args if type(arg) is Node]
    return list(done)


def evaluate(nodes: Sequence[Node], values: Sequence[int]) -> Term:
    """The value of the last of these nodes, which are `in_order`, on a full group."""
    results: dict[Node, Term] = {}
    make = CONSTANTS.make
    for node in nodes:
        if node.op == "cell":
            results[node] = values[node.first]
        else:
            results[node] = make(node.op, *[results[arg] if type(arg) is Node else arg for arg in node.args])
    return results[nodes[-1]]


# Constants make no nodes, so this stays empty and threads can share it.
CONSTANTS = Terms()
