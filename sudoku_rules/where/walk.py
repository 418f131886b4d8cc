"""A rule that walks a line: `state` starts some numbers, `each` and `step` see the cells, `where` the end."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress, repeat
from typing import Any, NamedTuple

from .. import limits
from ..checks.diagrams import Machine
from ..errors import quote
from .columns import Column, column_of, evaluate_columns
from .syntax import WALK_NAMES, WhereError, parse
from .terms import UNDEFINED, Node, Term, in_order
from .translate import Scope, Setting, Translator

_LARGEST = 10**limits.NUMBER_DIGITS


class WalkText(NamedTuple):
    state: tuple[tuple[str, str], ...]
    each: str | None
    step: tuple[tuple[str, str], ...]
    where: str

    def trees(self, layers: Iterable[str], params: Iterable[str]) -> dict[tuple[str, ...], ast.expr]:
        """Each expression, by the keys that lead to it."""
        final = (*params, *dict(self.state))
        walking = (*final, *WALK_NAMES, *filter(None, layers))
        texts = [(("state", name), text, tuple(params)) for name, text in self.state]
        texts += [(("step", name), text, walking) for name, text in self.step]
        trees = {}
        for keys, text, names in [
            *texts,
            (("each",), self.each or "1", walking),
            (("where",), self.where, final),
        ]:
            try:
                trees[keys] = parse(text, names)
            except WhereError as error:
                raise WhereError(error.cause, ": ".join(keys)) from None
        return trees


class Walk(Machine):
    """A state is the numbers, the index if it is used, and the layers of this cell that have been read."""

    def __init__(self, text: WalkText, setting: Setting, length: int) -> None:
        trees = text.trees(setting.alphabets, setting.arguments)
        walking = (tree for keys, tree in trees.items() if keys[0] in ("each", "step"))
        named = {node.id for tree in walking for node in ast.walk(tree) if isinstance(node, ast.Name)}
        named -= setting.arguments.keys()
        self._names = [name for name, _ in text.state]
        self.layers = [
            name for name in setting.alphabets if name in named or (name == setting.own and "x" in named)
        ]
        if not self.layers:
            raise WhereError("no cell is read; use x", "step")

        translator = Translator(setting, length)
        scope: dict[str, Term] = {
            name: translator.unknown(at, (-_LARGEST, _LARGEST)) for at, name in enumerate(self._names)
        }
        if "i" in named:
            scope["i"] = translator.unknown(len(scope), (0, length))
        self._size = len(scope)
        for layer in self.layers:
            scope[layer] = translator.unknown(len(scope), setting.alphabets[layer].values)
        scope["x"] = scope.get(setting.own, 0)

        def term(names: Scope, *keys: str) -> Term:
            try:
                return translator.translate(trees[keys], names, is_condition=len(keys) == 1)
            except WhereError as error:
                raise WhereError(error.cause, ": ".join(keys)) from None

        self._start = (*(term({}, "state", name) for name in self._names), *[0] * ("i" in named))
        self._next = [
            term(scope, "step", name) if ("step", name) in trees else scope[name] for name in self._names
        ]
        self._next += [translator.make("sum", scope["i"], 1)] if "i" in named else []
        self._each, self._where = term(scope, "each"), term(scope, "where")
        self._nodes = in_order(self._each, *self._next)
        self.effort = 4 + len(self._nodes) // 4

    def start(self) -> Any:
        return None if UNDEFINED in self._start else self._start

    def rows(self, states: Sequence[Any], values: Sequence[int], left: int) -> Iterable[Iterable[Any]]:
        if not states or len(states[0]) + 1 < self._size + len(self.layers):
            return ([(*state, value) for value in values] for state in states)
        width = len(values)
        cells: list[Column] = [
            list(chain.from_iterable(map(repeat, column, repeat(width))))
            for column in zip(*states, strict=True)
        ]
        known: dict[Node, Column] = {}
        evaluate_columns(self._nodes, dict(enumerate([*cells, list(values) * len(states)])), known)
        holds, *numbers = (column_of(term, known, width * len(states)) for term in (self._each, *self._next))
        self._require_bounded(dict(zip(self._names, numbers, strict=False)), holds)
        following = zip(*numbers, strict=True) if numbers else repeat(())
        after = [
            state if ok and UNDEFINED not in state else None
            for ok, state in zip(holds, following, strict=False)
        ]
        return (after[at : at + width] for at in range(0, len(after), width))

    def accepted(self, states: Sequence[Any]) -> Iterable[object]:
        known: dict[Node, Column] = {}
        evaluate_columns(
            in_order(self._where) if states else (), dict(enumerate(zip(*states, strict=True))), known
        )
        return column_of(self._where, known, len(states)) if states else ()

    @staticmethod
    def _require_bounded(numbers: Mapping[str, Column], holds: Column) -> None:
        for name, column in numbers.items():
            if max(map(abs, set(compress(column, holds)) - {UNDEFINED}), default=0) >= _LARGEST:
                raise WhereError(
                    f"{quote(name)} grows past the limit of {limits.NUMBER_DIGITS} digits", "step"
                )
