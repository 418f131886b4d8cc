"""The kind of an entry whose `where` is a Python function, and the reading of that function's arguments."""

import inspect
import re
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..grid.geometry import Group
from ..grid.symbols import whole_number
from ..lowering.builder import Builder
from ..lowering.conditions import lower_function
from ..lowering.functions import name_in
from ..lowering.words import describe, read_text
from ..where.translate import Arguments
from .custom import Custom, with_settings

# A parameter that has one of these types, by its annotation or by its default, takes only that.
_SCALAR_TYPES: dict[str, tuple[type, str]] = {
    "int": (int, "a whole number"),
    "float": (float, "a number"),
    "bool": (bool, "true or false"),
    "str": (str, "one piece of text"),
}
_LIST_TYPES = {"list", "tuple", "set", "frozenset", "Sequence", "Collection", "Iterable"}
_CHOICE_OF_WORDS = re.compile(r"""Literal\[['"].*?\]""")
_TRUTH_VALUES = {"true": True, "false": False}


class InPython(Custom):
    """A custom rule whose condition is a function. It has no keyword of its own."""

    @property
    def function_name(self) -> str:
        return name_in(self.where) or ""

    def formula(self) -> str:
        return f"{self.function_name} holds, which is written in Python"

    def lower_condition(self, build: Builder, arguments: Arguments, groups: Sequence[Group]) -> None:
        if self.walk:
            raise ValueError("a rule in Python takes no `state`, `each` or `step`")
        function = build.functions[self.function_name]
        lower_function(build, function, arguments, groups, self._reason(arguments))

    def _subject(self, name: str, arguments: Arguments) -> str:
        return with_settings(name, arguments)


def read_argument_for(parameter: inspect.Parameter, written: object) -> Any:
    """Return what an entry gives for a function's parameter, as the type that the parameter has, if any."""
    type_names = _type_names(parameter)
    if not _LIST_TYPES.isdisjoint(type_names):
        items = written.replace(",", " ").split() if isinstance(written, str) else written
        if not isinstance(items, list):
            raise ValueError(f"expected a list, found {describe(written)}")
        return tuple(_read_as(type_names - _LIST_TYPES, item) for item in items)
    return _read_as(type_names, written)


def _type_names(parameter: inspect.Parameter) -> set[str]:
    """Return the words of a parameter's annotation, which may be only text, or else its default's type."""
    if parameter.annotation is not parameter.empty:
        annotation = _CHOICE_OF_WORDS.sub("str", str(parameter.annotation))
        return set(re.findall(r"\w+", annotation))
    return {type(parameter.default).__name__}


def _read_as(type_names: set[str], written: object) -> Any:
    scalar_names = type_names & _SCALAR_TYPES.keys()
    if len(scalar_names) != 1 or isinstance(written, list):
        return _read_by_its_look(written, takes_text="str" in type_names)
    scalar_type, expected = _SCALAR_TYPES[scalar_names.pop()]
    try:
        return TypeAdapter(scalar_type).validate_python(written)
    except ValidationError:
        raise ValueError(f"expected {expected}, found {describe(written)}") from None


def _read_by_its_look(written: object, takes_text: bool) -> Any:
    """Return a whole number, a truth value, or a tuple of several. Other text may be a mistyped number."""
    if isinstance(written, list):
        return tuple(_read_by_its_look(item, takes_text) for item in written)
    text = read_text(written)
    if not text:
        raise ValueError("expected a value, found nothing")
    numbers = [whole_number(word) for word in text.replace(",", " ").split()]
    if numbers and None not in numbers:
        return numbers[0] if len(numbers) == 1 else tuple(numbers)
    if text.lower() not in _TRUTH_VALUES and not takes_text:
        remedy = "for text or a fraction, give the function's parameter a type"
        raise ValueError(f"expected a whole number, found {describe(text)}; {remedy}")
    return _TRUTH_VALUES.get(text.lower(), text)
