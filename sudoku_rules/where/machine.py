"""A condition as a state machine, which reads its unknowns one by one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .. import limits
from ..checks.diagrams import Machine, TooMuchWork
from .columns import Column, add_columns, column_of, evaluate_columns
from .terms import Node, Term, Terms, evaluate, in_order

# The state of a condition that holds, whatever values follow.
_HOLDS = "holds"
# What one evaluation costs for each node, in compile steps.
_STEPS_PER_NODE = 8
# The work of substituting may come to this many times the steps that an automaton may take.
_WORK_PER_AUTOMATON_STEP = 2
# With more values than this to come, a machine's states are not expected to grow fewer.
_MANY_TO_COME = 12
# With no more values than this for an unknown, looking for those that are alike would save nothing.
_FEW_VALUES = 2


class Condition(Machine):
    """A term that is 0 or 1, as a machine that reads its unknowns in order from position 0.

    A state is the position of the next unknown, with what is left of the term. That has just the running
    totals that the term needs, so different beginnings often reach one state. A term that is settled has the
    state `_HOLDS`, or None if it fails.
    """

    effort = 50

    def __init__(self, root: Term) -> None:
        self.root = root
        self._nodes = in_order(root)
        self._terms = Terms()
        self.cost = _STEPS_PER_NODE * (len(self._nodes) + 1)  # of one evaluation

    def run(self, values: Sequence[int]) -> bool:
        """Return whether the condition holds, given the value of every unknown."""
        if not self._nodes:
            return bool(self.root)
        return bool(evaluate(self._nodes, values))

    def on_all(self, *unknowns: Column) -> Column:
        """Return whether the condition holds in each case, given a column of values for each unknown."""
        columns = evaluate_columns(self._nodes, dict(enumerate(unknowns)))
        return column_of(self.root, columns, case_count=len(unknowns[0]))

    def start(self) -> Any:
        return _state(self.root, position=0)

    def rows(self, states: Sequence[Any], values: Sequence[int], left: int) -> Iterator[Iterable[Any]]:
        """Yield, for each state, the state after each value. `left` more values will follow.

        Raise TooMuchWork once the work is past its limit, or looks set to pass it.
        """
        terms = self._terms
        work_before = terms.work
        work_limit = _WORK_PER_AUTOMATON_STEP * limits.AUTOMATON_STEPS
        # The states have many nodes in common, so what is learnt of a node is kept for them all.
        substituted: dict[int, dict[Node, Term]] = {value: {} for value in values}
        columns: dict[Node, Column] = {}

        for state in states:
            if state is _HOLDS:
                yield [_HOLDS] * len(values)
                continue
            if terms.work > work_limit:
                raise TooMuchWork(terms.work)
            position, term = state
            # Values with the same signature lead to the same state, so just one of them is substituted.
            signatures = _signatures(term, position, values, columns)
            representatives = dict(zip(signatures, values, strict=True))
            state_after = {}
            for signature, value in representatives.items():
                rest = terms.substitute(term, position, value, substituted[value])
                state_after[signature] = _state(rest, position + 1)
            yield map(state_after.__getitem__, signatures)  # a hot loop, which this runs in C

        if left > _MANY_TO_COME:
            # Give up early if each value to come, at half the work of this one, would pass the limit.
            work_to_come = (terms.work - work_before) * left // 2
            if terms.work + work_to_come > work_limit:
                raise TooMuchWork(terms.work)

    def accepts(self, state: Any) -> bool:
        return state is _HOLDS

    def forget(self) -> None:
        self._terms = Terms()


def _state(term: Term, position: int) -> Any:
    """Return the state in which this term is left, and the unknown at this position is next."""
    if type(term) is Node:
        return position, term  # a plain tuple, for speed: there can be millions
    return _HOLDS if term == 1 else None


def _signatures(
    term: Node, position: int, values: Sequence[int], columns: dict[Node, Column]
) -> Sequence[Any]:
    """Return, for each value of the unknown at `position`, all that the term can tell of that value.

    In `a % 2 + b`, that is only what `a % 2` comes to. `columns` keeps such results between calls.
    """
    if len(values) <= _FEW_VALUES:
        return values
    readers = _sole_readers(term, position)
    if readers is None:
        return values
    if not readers:
        return [()] * len(values)
    new_nodes = in_order(*readers, is_leaf=lambda node: node in columns)
    add_columns(columns, new_nodes, {position: values})
    reader_columns = [columns[reader] for reader in readers]
    return list(zip(*reader_columns, strict=True))


def _sole_readers(term: Node, position: int) -> list[Node] | None:
    """Return the largest parts of the term that read the unknown at `position`, and no other.

    Return None if one of them is the bare unknown, through which the term can tell all its values apart.
    """
    readers = []
    visited = set()
    pending = [term]
    while pending:
        node = pending.pop()
        if node.first != position or node in visited:
            continue
        visited.add(node)
        if node.op == "unknown":
            return None
        if node.last == position:
            readers.append(node)
        else:
            pending += [arg for arg in node.args if type(arg) is Node]
    return readers
