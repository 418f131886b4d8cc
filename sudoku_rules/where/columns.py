"""Evaluates terms on many cases at once.

A column has one value for each case. Ops are mapped over whole columns, so the loop over cases runs in C.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import repeat

from .terms import COMPARISONS, CONSTANTS, FOLDS, FUNCTIONS, SKIP, Node, Term, is_partial

Column = Sequence[Term]


def evaluate_columns(nodes: Iterable[Node], unknowns: Mapping[int, Column]) -> dict[Node, Column]:
    """Return the column of each of the nodes, which are `in_order`, given the unknowns' by position."""
    columns: dict[Node, Column] = {}
    add_columns(columns, nodes, unknowns)
    return columns


def add_columns(columns: dict[Node, Column], nodes: Iterable[Node], unknowns: Mapping[int, Column]) -> None:
    """Evaluate, as `evaluate_columns` does, the nodes that are not yet in `columns`, and add them to it."""
    for node in nodes:
        if node in columns:
            continue
        if node.op == "unknown":
            columns[node] = unknowns[node.first]
        else:
            # A constant repeats without end. Some argument is always a node, whose column ends the loop.
            args = [columns[arg] if type(arg) is Node else repeat(arg) for arg in node.args]
            columns[node] = list(_apply_op(node, args))


def column_of(term: Term, columns: Mapping[Node, Column], case_count: int) -> Column:
    """Return the column of a term, which is either a constant or one of the nodes in `columns`."""
    if type(term) is Node:
        return columns[term]
    return [term] * case_count


def _apply_op(node: Node, args: Sequence[Iterable[Term]]) -> Iterable[Term]:
    """Return the node's value in each case, given the values of its arguments."""
    op = node.op
    if op == "if":
        return (yes if test else no for test, yes, no in zip(*args, strict=False))
    if op == "pick" or _may_meet_nothing(node):
        # This is the slow way, but Python's own operators know nothing of UNDEFINED and SKIP.
        return map(partial(CONSTANTS.make, op), *args)
    if op in FOLDS:
        merge = FOLDS[op].merge
        totals = args[0]
        for column in args[1:]:
            totals = list(map(merge, totals, column))
        return totals
    if op in COMPARISONS:
        truths = map(COMPARISONS[op], *args)
        return map(int, truths)
    return map(FUNCTIONS[op], *args)


def _may_meet_nothing(node: Node) -> bool:
    """Return whether an argument of the node can come to UNDEFINED or SKIP, in place of a number."""
    if any(map(is_partial, node.args)):
        return True
    if node.op not in ("min", "max"):
        return False
    # SKIP comes from an `if` that leaves an item out, or from an inner min or max that is left with none.
    return any(SKIP in arg.args or arg.op == node.op for arg in node.args if type(arg) is Node)
