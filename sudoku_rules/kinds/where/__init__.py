"""The `where` language: a subset of Python that is parsed with `ast` and never run by Python itself.

syntax.py admits an expression, translate.py unrolls it over a group into terms, and terms.py simplifies
those as cells become known. What is left of the terms after some cells is the automaton's state, so a
state holds just the running totals that the condition needs.
"""

from collections.abc import Callable, Sequence
from typing import Any

from ... import limits
from ...alphabet import Alphabet
from ...checks.diagrams import Machine, TooMuchWork
from .syntax import parse
from .terms import Node, Term, Terms, evaluate, in_order
from .translate import Arguments, translate

__all__ = ["Arguments", "Condition", "parse"]

_HOLDS = "holds"


class Condition(Machine):
    """A `where` on groups of one length."""

    effort = 50

    def __init__(
        self, text: str, arguments: Arguments, length: int, alphabet: Alphabet, charge: Callable[[int], None]
    ) -> None:
        self._terms = Terms()
        self._root = translate(
            parse(text, tuple(arguments)), arguments, length, alphabet, self._terms, charge
        )
        self._nodes = in_order(self._root)
        self._known: dict[int, dict[Node, Term]] = {}
        self._position = 0
        self.cost = 8 * len(self._nodes) + 8  # of `holds`, in compile steps

    def holds(self, *values: int) -> bool:
        return self.run(values)

    def run(self, values: Sequence[int]) -> bool:
        return bool(evaluate(self._nodes, values) if self._nodes else self._root)

    def start(self) -> Any:
        self._terms.work = 0
        return self._state(self._root, 0)

    def step(self, state: Any, value: int) -> Any:
        if state is _HOLDS:
            return state
        if self._terms.work > 2 * limits.AUTOMATON_STEPS:
            raise TooMuchWork
        position, term = state
        if position != self._position:
            self._position, self._known = position, {}
        known = self._known.setdefault(value, {})
        return self._state(self._terms.substitute(term, position, value, known), position + 1)

    def accepts(self, state: Any) -> bool:
        return state is _HOLDS

    def forget(self) -> None:
        self._terms, self._known = Terms(), {}

    @staticmethod
    def _state(term: Term, position: int) -> Any:
        return (position, term) if isinstance(term, Node) else _HOLDS if term == 1 else None
