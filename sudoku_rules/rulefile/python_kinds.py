"""The functions that a program gives along with some rules, as `kinds` or as a `where`."""

import inspect
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial, wraps
from itertools import count
from typing import Any, Literal, TypeVar, overload

from .. import advice
from ..errors import RulesetError, quote
from ..kinds import find_kind
from ..lowering.functions import KEYS_ATTRIBUTE, Function, keys_of_kind, name_in
from .document import from_python
from .spec import Spec

Test = Callable[..., object]
# The kinds that a caller gives: functions, each under its own name or under a key.
Kinds = Iterable[Test] | Mapping[str, Test]
Functions = tuple[Function, ...]
Drawn = Literal["line", "arrow", "cage", "dot", "circle", "square", "fill", "outside"]

T = TypeVar("T", bound=Test)

_NAME_OF_A_LAMBDA = "unnamed"
_KEYS_OF_EVERY_ENTRY = ("cells", "where")
_POSITIONAL = inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD


@overload
def rule(function: T, /) -> T: ...


@overload
def rule(
    *,
    over: str | list[str] | None = None,
    window: int | None = None,
    layer: str | None = None,
    draw: Drawn | None = None,
    colour: str | None = None,
) -> Callable[[T], T]: ...


def rule(function: Test | None = None, /, **keys: object) -> object:
    """Return a function as a kind of constraint. Give it to a loader among the `kinds`.

    Its first parameter takes a group's values, and each other is a key of its entries or names a layer.
    Its docstring says what it demands. Any keywords are keys that all its entries have, as in a definition.
    """
    if function is None:
        return partial(rule, **keys)

    @wraps(function)  # the function itself is left alone, as it may be made into other kinds too
    def kind(*values: object, **arguments: object) -> object:
        return function(*values, **arguments)

    given_keys = {key: value for key, value in keys.items() if value is not None}
    setattr(kind, KEYS_ATTRIBUTE, keys_of_kind(function) | from_python(given_keys, "@rule").data)
    return kind


def functions_of(kinds: Kinds) -> Functions:
    """Return the kinds that a caller has given, each with its name."""
    if isinstance(kinds, str) or not isinstance(kinds, Iterable):
        raise TypeError("kinds must be a list of functions, or a mapping from names to functions")
    if isinstance(kinds, Mapping):
        named = list(kinds.items())
    else:
        named = [(getattr(call, "__name__", ""), call) for call in kinds]
    return without_repeats(_function(name, call, is_a_kind=True) for name, call in named)


def without_repeats(functions: Iterable[Function]) -> Functions:
    """Return each function once. Raise RulesetError if two have one name."""
    function_of_name: dict[str, Function] = {}
    for function in functions:
        if function_of_name.setdefault(function.name, function) != function:
            raise RulesetError(f"two of the kinds are named {quote(function.name)}")
    return tuple(function_of_name.values())


def _function(name: str, call: Test, *, is_a_kind: bool) -> Function:
    """Return a callable under a name, if it can serve as a rule."""
    if not callable(call):
        raise TypeError(f"a kind must be a function, not {quote(call)}")
    if not name.isidentifier():
        raise RulesetError(f"{quote(name)} cannot name a kind; give the kinds as {{name: function}}")
    function = Function(name, call, is_a_kind)
    try:
        parameters = function.parameters
    except ValueError:
        raise RulesetError(f"the parameters of {quote(name)} are not known; wrap it in a function") from None
    if not parameters or parameters[0].kind not in _POSITIONAL:
        raise RulesetError(f"{quote(name)} needs a first parameter, to take the group's values")
    for parameter in parameters[1:]:
        if parameter.name in _KEYS_OF_EVERY_ENTRY:
            raise RulesetError(f"{quote(name)} has a parameter `{parameter.name}`, which is a key already")
    return function


def add_functions(spec: Spec, functions: Functions) -> None:
    """Give a specification more functions. Raise RulesetError if a user's file defines one of those kinds."""
    for function in functions:
        spec.functions[function.name] = function
        part = spec.define.get(function.name)
        if part is None or not function.is_a_kind:
            continue
        if part.location.document.is_bundled:
            del spec.define[function.name]  # as a definition in a file that extends it would replace it
        elif not isinstance(part.written, dict) or name_in(part.written.get("where")) != function.name:
            cause = f"{quote(function.name)} is both defined here and given by {advice.setting('kinds')}"
            raise part.location.error(f"{cause}; rename one of them", is_key=True)


def with_stand_ins(data: Any, known: Functions) -> tuple[Any, Functions]:
    """Return the data of a rule file with text in place of each callable `where`, and those functions."""
    if not isinstance(data, Mapping):
        return data, ()
    written = dict(data)
    definitions = written.get("define")
    namer = _Namer(known, definitions if isinstance(definitions, Mapping) else (), _names_of_stand_ins(data))
    if isinstance(definitions, Mapping):
        written["define"] = {name: namer.keys(keys, name) for name, keys in definitions.items()}
    if isinstance(written.get("constraints"), list | tuple):
        written["constraints"] = [namer.entry(entry) for entry in written["constraints"]]
    return written, tuple(namer.new_functions)


def _names_of_stand_ins(data: Mapping[str, Any]) -> set[str]:
    """Return the names of the functions that the data of a rule file has as text already."""
    definitions = data.get("define")
    entries = data.get("constraints")
    holders = [definitions, *(entries if isinstance(entries, list | tuple) else ())]
    bodies = [keys for holder in holders if isinstance(holder, Mapping) for keys in holder.values()]
    names = (name_in(keys.get("where")) for keys in bodies if isinstance(keys, Mapping))
    return {name for name in names if name}


class _Namer:
    """Gives each callable `where` a name that nothing else has, so that it can be given again as a kind."""

    def __init__(self, known: Functions, defined_names: Container[str], taken_names: set[str]) -> None:
        self.new_functions: list[Function] = []
        self._function_of_call = {id(function.call): function for function in known}
        self._names = {function.name for function in known} | taken_names
        self._defined_names = defined_names
        self._numbers = count(2)

    def entry(self, entry: object) -> object:
        if not isinstance(entry, Mapping):
            return entry
        return {keyword: self.keys(keys) for keyword, keys in entry.items()}

    def keys(self, keys: object, definition_name: str | None = None) -> object:
        """Return the keys of an entry or of a definition, with text for its `where`."""
        if not isinstance(keys, Mapping) or not callable(keys.get("where")):
            return keys
        call = keys["where"]
        if id(call) not in self._function_of_call:
            function = _function(self._new_name(call, definition_name), call, is_a_kind=False)
            self._function_of_call[id(call)] = function
            self._names.add(function.name)
            self.new_functions.append(function)
        return {**keys, "where": self._function_of_call[id(call)].stand_in}

    def _new_name(self, call: Test, definition_name: str | None) -> str:
        names = definition_name, getattr(call, "__name__", None), _NAME_OF_A_LAMBDA
        stem = next(name for name in names if isinstance(name, str) and name.isidentifier())
        name = stem
        while name in self._names or (name != definition_name and self._is_a_keyword(name)):
            name = f"{stem}_{next(self._numbers)}"
        return name

    def _is_a_keyword(self, name: str) -> bool:
        return name in self._defined_names or find_kind(name) is not None
