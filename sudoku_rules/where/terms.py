"""Terms: expressions over unknown numbers, which simplify as those become known.

A term is a constant or a `Node`, which applies an op to other terms:

    unknown(position)            a number that is not known yet, such as the value of a cell
    if(test, yes, no)            `yes` if the test holds, or else `no`
    pick(index, *choices)        the choice at that index, or UNDEFINED if there is none
    the ops of FOLDS             on any number of terms
    the ops of COMPARISONS       on two terms; they give 0 or 1
    the ops of FUNCTIONS         on one or two terms

Compiling a rule spends most of its time here, so nodes are recognised by `type(term) is Node`, which is
quicker than `isinstance`.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeAlias


class Nothing(Enum):
    """The constants that stand where there is no number."""

    UNDEFINED = 1  # a division by zero, or an index outside the group
    SKIP = 2  # an item that a generator's `if` keeps out of min or max


UNDEFINED = Nothing.UNDEFINED
SKIP = Nothing.SKIP

# A Node, or a constant: an int, a Nothing, or for `distinct` a frozenset.
Term: TypeAlias = Any


class Fold(NamedTuple):
    """An op that merges any number of terms, in any order, into one."""

    merge: Callable[[Any, Any], Any]  # of two constants
    empty: Term  # the result for no terms at all


def _divide(dividend: int, divisor: int) -> Term:
    return dividend // divisor if divisor else UNDEFINED


def _remainder(dividend: int, divisor: int) -> Term:
    return dividend % divisor if divisor else UNDEFINED


def _set_of_one(value: int) -> frozenset[int]:
    return frozenset((value,))


def _undefined_if_empty(extreme: Term) -> Term:
    """Return the result of a min or a max, or UNDEFINED if it had no items."""
    return UNDEFINED if extreme is SKIP else extreme


FOLDS = {
    "sum": Fold(operator.add, empty=0),
    "prod": Fold(operator.mul, empty=1),
    "min": Fold(min, empty=SKIP),
    "max": Fold(max, empty=SKIP),
    "all": Fold(operator.and_, empty=1),
    "any": Fold(operator.or_, empty=0),
    "union": Fold(operator.or_, empty=frozenset()),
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
    "//": _divide,
    "%": _remainder,
    "set": _set_of_one,
    "size": len,
    "nonempty": _undefined_if_empty,
}
# These ops can give UNDEFINED even when all their arguments are defined.
_PARTIAL_OPS = ("//", "%", "pick", "nonempty")

# The work of substituting into one node, in an automaton's steps. Each argument adds one more.
_WORK_PER_NODE = 15


class Node:
    """A term that reads some unknown. Equal nodes are one object, so comparing and hashing take no time."""

    __slots__ = ("args", "first", "is_partial", "last", "op")

    def __init__(self, op: str, args: tuple[Term, ...], first: int, last: int, is_partial: bool) -> None:
        self.op = op
        self.args = args
        self.first = first  # the lowest position of an unknown that it reads
        self.last = last  # the highest
        self.is_partial = is_partial  # whether it can turn out UNDEFINED


def is_partial(term: Term) -> bool:
    """Return whether the term is UNDEFINED, or can turn out to be."""
    if type(term) is Node:
        return term.is_partial
    return term is UNDEFINED


def split_constant(term: Term) -> tuple[int, Term]:
    """Return the running total of a sum and the rest of it. Any other term is 0 plus itself."""
    if type(term) is Node and term.op == "sum" and type(term.args[0]) is int:
        total, rest = term.args
        return total, rest
    return 0, term


class Terms:
    """Makes terms in their simplest form, and keeps one object for each different node."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[str, tuple[Term, ...]], Node] = {}
        self.work = 0  # what `substitute` has spent so far

    def unknown(self, position: int) -> Node:
        """Return the unknown at a position. What each position stands for is up to the caller."""
        args = (position,)
        node = Node("unknown", args, first=position, last=position, is_partial=False)
        return self._nodes.setdefault(("unknown", args), node)

    def make(self, op: str, *args: Term) -> Term:
        """Return the simplest term for the op applied to the arguments."""
        if op in FOLDS:
            return self._fold(op, args)
        if op in ("if", "pick"):
            if type(args[0]) is Node:
                return self._node(op, args)
            return _choose(op, args)

        if UNDEFINED in args:
            return 0 if op in COMPARISONS else UNDEFINED
        # The ops that remain have at most two arguments.
        if type(args[0]) is not Node and type(args[-1]) is not Node:
            if op in COMPARISONS:
                return int(COMPARISONS[op](*args))
            return FUNCTIONS[op](*args)

        if op == "neg":
            return self._negative(args[0])
        if op in ("==", "!=") and _is_unreachable_product(*args):
            return 0 if op == "==" else 1
        return self._node(op, args)

    def substitute(self, node: Node, position: int, value: int, done: dict[Node, Term]) -> Term:
        """Return what is left of the node once the unknown at `position` has the value.

        The node must read no unknown before that one. `done` keeps the results for this value between calls.
        """
        if node.first != position:
            return node
        if node.op == "unknown":
            return value
        result = done.get(node)
        if result is None:
            self.work += _WORK_PER_NODE + len(node.args)
            args = []
            for arg in node.args:  # not a comprehension, which would double the depth of the stack
                if type(arg) is Node and arg.first == position:
                    args.append(self.substitute(arg, position, value, done))
                else:
                    args.append(arg)
            result = self.make(node.op, *args)
            done[node] = result
        return result

    def replace(self, root: Node, replacements: Mapping[Node, Term], nodes: Sequence[Node]) -> Term:
        """Return the root with some of its nodes replaced by other terms.

        `nodes` are the root's nodes, `in_order`. Those that lie under a replaced one may be left out.
        """
        done = dict(replacements)
        for node in nodes:
            if node in done:
                continue
            if node.op == "unknown":
                done[node] = node
            else:
                args = [done[arg] if type(arg) is Node else arg for arg in node.args]
                done[node] = self.make(node.op, *args)
        return done[root]

    def _negative(self, node: Node) -> Term:
        """Return minus the node. A running total is brought outside, where it can merge with others."""
        total, rest = split_constant(node)
        if total == 0:
            return self._node("neg", (node,))
        return self._fold("sum", (-total, self._negative(rest)))

    def _fold(self, op: str, args: Iterable[Term]) -> Term:
        """Return a fold in which all the constants are merged into one running total.

        The result is that total, or the rest, which is still unknown, or the two as `op(total, rest)`.
        """
        fold = FOLDS[op]
        total = fold.empty
        nodes = []
        for arg in args:
            if type(arg) is not Node:
                constant = arg
            elif arg.op == op and type(arg.args[0]) is not Node:
                # An inner fold of the same op hands over its own running total.
                constant, inner_rest = arg.args
                nodes.append(inner_rest)
            else:
                nodes.append(arg)
                continue
            if constant is UNDEFINED:
                return UNDEFINED
            if total is SKIP:
                total = constant
            elif constant is not SKIP:
                total = fold.merge(total, constant)

        if not nodes:
            return total
        if op in ("all", "any") and total != fold.empty:
            return total  # one false settles `all`, and one true settles `any`
        rest = nodes[0] if len(nodes) == 1 else self._node(op, tuple(nodes))
        if op == "prod" and total == 0 and not rest.is_partial:
            return 0
        if total == fold.empty:
            return rest
        return self._node(op, (total, rest))

    def _node(self, op: str, args: tuple[Term, ...]) -> Node:
        """Return the one node with this op and these arguments, of which at least one is a node."""
        key = op, args
        node = self._nodes.get(key)
        if node is None:
            node = _new_node(op, args)
            self._nodes[key] = node
        return node


# For ops on constants alone. Those make no nodes, so it stays empty and threads can share it.
CONSTANTS = Terms()


def _new_node(op: str, args: tuple[Term, ...]) -> Node:
    """Return a new node, which reads all the unknowns that its arguments read."""
    firsts = []
    lasts = []
    can_be_undefined = op in _PARTIAL_OPS
    for arg in args:
        if type(arg) is Node:
            firsts.append(arg.first)
            lasts.append(arg.last)
        if is_partial(arg):
            can_be_undefined = True
    if op in COMPARISONS:
        can_be_undefined = False  # a comparison with UNDEFINED is false
    return Node(op, args, min(firsts), max(lasts), can_be_undefined)


def _choose(op: str, args: Sequence[Term]) -> Term:
    """Return the argument that an `if` or a `pick` chooses, once its first argument is a constant."""
    if op == "if":
        test, yes, no = args
        return yes if test else no
    index = args[0]
    choice_count = len(args) - 1
    if index is UNDEFINED or not 0 <= index < choice_count:
        return UNDEFINED
    return args[1 + index]


def _is_unreachable_product(left: Term, right: Term) -> bool:
    """Return whether one side is a product whose running total does not divide the other, a constant.

    The two can then never be equal. Seeing that early keeps the automata of product cages small.
    """
    if type(left) is Node:
        product, target = left, right
    else:
        product, target = right, left
    if type(target) is not int or product.op != "prod" or product.is_partial:
        return False
    total = product.args[0]
    return type(total) is int and total != 0 and target % total != 0


def in_order(*roots: Term, is_leaf: Callable[[Node], bool] | None = None) -> list[Node]:
    """Return the nodes of some terms, each once and after those that it is made from.

    A node for which `is_leaf` holds is listed, but its arguments are not visited.
    """
    ordered: dict[Node, None] = {}  # a set that keeps its order
    # Terms can be too deep for recursion. A node is stacked twice: to visit its arguments, then to be listed.
    pending = [(root, False) for root in roots if type(root) is Node]
    while pending:
        node, are_args_listed = pending.pop()
        if are_args_listed or (is_leaf and is_leaf(node)):
            ordered[node] = None
        elif node not in ordered:
            pending.append((node, True))
            pending += [(arg, False) for arg in node.args if type(arg) is Node]
    return list(ordered)


def evaluate(nodes: Sequence[Node], values: Sequence[int]) -> Term:
    """Return the value of the last of the nodes, which are `in_order`, given the value of each unknown."""
    results: dict[Node, Term] = {}
    make = CONSTANTS.make  # looked up once, as a rule that is evaluated in Python runs this on every board
    for node in nodes:
        if node.op == "unknown":
            results[node] = values[node.first]
        else:
            args = [results[arg] if type(arg) is Node else arg for arg in node.args]
            results[node] = make(node.op, *args)
    return results[nodes[-1]]
