"""A Python function in place of a `where`: what it takes, and how it is asked."""

import inspect
import os
import re
import traceback
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import prod
from numbers import Integral
from typing import Any

from .. import limits
from ..checks.diagrams import Machine
from ..errors import RulesetError, printable, quote
from ..grid.alphabet import Alphabet

# The attribute in which `@rule` leaves a function's keys.
KEYS_ATTRIBUTE = "sudoku_rules_keys"

# How a rule file's data stands for a function. `...` is outside the language, so no condition looks like it.
_STAND_IN = re.compile(r"(?P<name>\w+)\(\.\.\.\)")
_GATHERING = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
# The state of a call that has had all its values, and has returned true.
_HOLDS = "holds"


def name_in(where: object) -> str | None:
    """Return the name of the function that the value of a `where` stands for, or None if it is no such."""
    stand_in = _STAND_IN.fullmatch(where) if isinstance(where, str) else None
    return stand_in["name"] if stand_in else None


def keys_of_kind(call: Callable[..., object]) -> dict[str, Any]:
    """Return the keys that `@rule` has given to a function, or to the one that it is a `partial` of."""
    if isinstance(call, partial):
        return keys_of_kind(call.func)
    return dict(getattr(call, KEYS_ATTRIBUTE, {}))


class Value(int):
    """The value of a symbol that is no such number. As in a `where`, it equals that symbol in quotes."""

    symbol: str
    _symbols: tuple[str, ...]

    def __new__(cls, value: int, symbol: str = "", symbols: tuple[str, ...] = ()) -> "Value":
        made = super().__new__(cls, value)
        made.symbol = symbol
        made._symbols = symbols
        return made

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return int(self) == other
        if other not in self._symbols:  # or else a slip would make a rule that always holds, or never
            raise ValueError(f"{quote(other)} is not a symbol ({' '.join(self._symbols)})")
        return other == self.symbol

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


def values_for_functions(alphabet: Alphabet) -> dict[int, int]:
    """Return what a function is given for each value of an alphabet."""
    pairs = list(zip(alphabet.values, alphabet.symbols, strict=True))
    if all(str(value) == symbol for value, symbol in pairs):
        return {value: value for value in alphabet.values}
    return {value: Value(value, symbol, alphabet.symbols) for value, symbol in pairs}


@dataclass(frozen=True, eq=False)
class Function:
    """A callable that a program has given, with the name by which rules refer to it."""

    name: str
    call: Callable[..., object]
    is_a_kind: bool = True  # or else it was given as a `where`, and its name is no keyword
    path: str = ""  # of the file that `--kinds` found it in

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and self.name == other.name and self.call is other.call

    def __hash__(self) -> int:
        return hash((self.name, id(self.call)))  # a callable object need not be hashable

    @property
    def stand_in(self) -> str:
        """The text that stands for it as a `where`."""
        return f"{self.name}(...)"

    @property
    def keys(self) -> Mapping[str, Any]:
        """The keys that `@rule` has given to each of its entries."""
        return keys_of_kind(self.call)

    @cached_property
    def description(self) -> str | None:
        """The first paragraph of its docstring, on one line."""
        paragraph, _, _ = (inspect.getdoc(self._unwrapped) or "").partition("\n\n")
        return " ".join(paragraph.split()) or None

    @property
    def _unwrapped(self) -> Callable[..., object]:
        call: Callable[..., object] = inspect.unwrap(self.call)
        return call.func if isinstance(call, partial) else call

    @cached_property
    def parameters(self) -> tuple[inspect.Parameter, ...]:
        """Its named parameters. The first takes the group's values."""
        parameters = inspect.signature(self.call).parameters.values()
        return tuple(parameter for parameter in parameters if parameter.kind not in _GATHERING)

    def key_parameters(self, layers: Iterable[str]) -> list[inspect.Parameter]:
        """Return the parameters that are keys of its entries: all after the first that name no layer."""
        return [parameter for parameter in self.parameters[1:] if parameter.name not in layers]

    def placed_names(self, clue_names: Container[str]) -> list[str]:
        """Return its parameters that take something for each cell of a group, unless an entry gives them."""
        names = [parameter.name for parameter in self.parameters[1:]]
        return [name for name in names if name in clue_names or name in ("row", "col")]

    def layers_read(self, entry_layer: str, layers: Iterable[str]) -> tuple[str, ...]:
        """Return the layer of its first parameter, and then each that another parameter names."""
        first, *others = [parameter.name for parameter in self.parameters]
        first_layer = first if first in layers else entry_layer
        return first_layer, *(name for name in others if name in layers)


@dataclass(frozen=True)
class Call(Machine):
    """A function with its arguments, as a machine whose state is all the values so far.

    It reads the first cell of a group in each of the `layers`, then the second, and so on.
    """

    function: Function
    arguments: Mapping[str, Any] = field(compare=False)
    spelled_arguments: str  # by which calls are compared, as `1` equals `True` and is another argument
    layers: tuple[str, ...]
    given_for: Sequence[Mapping[int, int]] = field(compare=False)  # for each layer, `values_for_functions`
    value_count: int
    rule_name: str = field(compare=False)  # for an error. Rules that differ only in this share one table

    # A step and a call, in compile steps. A table of FUNCTION_FILLINGS is then within an automaton's budget.
    effort = 30
    cost = 30

    def is_worth_trying(self, alphabets: Sequence[Sequence[int]]) -> bool:
        return prod(map(len, alphabets)) <= limits.FUNCTION_FILLINGS

    def start(self) -> tuple[int, ...]:
        return ()

    def step(self, state: tuple[int, ...], value: int) -> object:
        values = (*state, value)
        if len(values) < self.value_count:
            return values
        return _HOLDS if self.run(values) else None

    def accepts(self, state: object) -> bool:
        return state is _HOLDS

    def on_all(self, *unknowns: Sequence[int]) -> list[bool]:
        """Return whether the function holds in each case, given a column of values for each slot."""
        return [self.run(values) for values in zip(*unknowns, strict=True)]

    def run(self, values: Sequence[int]) -> bool:
        """Return what the function says of those values. Raise RulesetError if it gives no verdict."""
        group, *others = [
            tuple(map(given_for.__getitem__, values[position :: len(self.layers)]))
            for position, given_for in enumerate(self.given_for)
        ]
        keywords = {**self.arguments, **dict(zip(self.layers[1:], others, strict=True))}
        try:
            verdict = self.function.call(group, **keywords)
        except (Exception, SystemExit) as error:  # its own exit could be taken for a verdict
            fault = f"raised {type(error).__name__} for {self._spelled(group, keywords)}"
            raise RulesetError(printable(f"{self.rule_name} {fault}: {error}{place_of(error)}")) from error
        if not _is_a_verdict(verdict):
            fault = f"returned {quote(verdict)} for {self._spelled(group, keywords)}"
            raise RulesetError(printable(f"{self.rule_name} {fault}; it must return True or False"))
        return bool(verdict)

    def _spelled(self, group: tuple[int, ...], keywords: Mapping[str, object]) -> str:
        """Return words such as `v = (1, 2), n = 5`."""
        arguments = {self.function.parameters[0].name: group, **keywords}
        return ", ".join(f"{name} = {value!r}" for name, value in arguments.items())


def _is_a_verdict(result: object) -> bool:
    """Return whether a result is a truth value, a whole number or None.

    A generator, a list of verdicts or a complaint in words would count as true, and so pass a wrong board.
    """
    if result is True or result is False or result is None:
        return True
    is_truth_value_of_numpy = type(result).__name__ in ("bool", "bool_")
    return is_truth_value_of_numpy or isinstance(result, Integral)


def place_of(error: BaseException) -> str:
    """Return an ending for a message that gives the line which raised an error, as commands show no more."""
    [frame] = traceback.extract_tb(error.__traceback__, limit=-1)
    return f" ({os.path.basename(frame.filename)}, line {frame.lineno})"
