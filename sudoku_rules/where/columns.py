"""Evaluates terms on many cases at once, with a column of values for each node."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial, reduce
from itertools import repeat

from .terms import COMPARISONS, CONSTANTS, FOLDS, FUNCTIONS, SKIP, Node, Term, is_partial

Column = Sequence[Term]


def evaluate_columns(nodes: Iterable[Node], cells: Mapping[int, Column], known: dict[Node, Column]) -> None:
    """Add to `known` the column of each of the nodes, which are `in_order`."""
    for node in nodes:
        if node in known:
            continue
        if node.op == "cell":
            known[node] = cells[node.first]
        else:
            known[node] = list(
                _apply(node, [known[arg] if type(arg) is Node else repeat(arg) for arg in node.args])
            )


def column_of(term: Term, known: Mapping[Node, Column], count: int) -> Column:
    return known[term] if type(term) is Node else [term] * count


def _apply(node: Node, args: list[Iterable[Term]]) -> Iterable[Term]:
    op = node.op
    if op == "if":
        return (yes if test else no for test, yes, no in zip(*args, strict=False))
    # These may meet an item that is not a number.
    if op == "pick" or any(map(is_partial, node.args)) or (op in ("min", "max") and _has_gaps(node)):
        return map(partial(CONSTANTS.make, op), *args)
    if op in FOLDS:
        merge, unknown = FOLDS[op][0], args[::-1]  # only the first can be an endless constant
        return reduce(lambda total, more: list(map(merge, total, more)), unknown)
    return map(int, map(COMPARISONS[op], *args)) if op in COMPARISONS else map(FUNCTIONS[op], *args)


def _has_gaps(node: Node) -> bool:
    return any(SKIP in arg.args or arg.op == node.op for arg in node.args if type(arg) is Node)
