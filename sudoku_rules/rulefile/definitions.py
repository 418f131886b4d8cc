"""Reads `define`, and the conditions of custom rules. Only a file that has those needs this module."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ..errors import quote
from ..kinds.custom import Custom, read_argument, read_params
from ..lowering.context import Context
from ..lowering.functions import Function
from ..lowering.kind import Kind
from ..lowering.words import describe
from ..where.syntax import WhereError
from ..where.translate import Arguments
from .document import Location
from .spec import Part
from .validation import context_of_layer, function_of, validate

T = TypeVar("T")


@dataclass
class Definition:
    """A kind that a file defines for itself: some keys of `custom`, which each use completes."""

    location: Location
    params: tuple[str, ...]
    keys: dict[str, Any]  # as written, less `params`
    doubt: str | None  # why its condition may not mean what it seems to

    def take_arguments(self, keys: dict[str, Any], keyword: str, location: Location) -> Arguments:
        """Remove the parameters from the keys of an entry that uses this kind, and return their values."""
        missing = [param for param in self.params if param not in keys]
        if missing:
            # A key that means nothing is most likely the parameter, misspelt.
            strays = [key for key in keys if key not in self.params and key not in Custom.model_fields]
            instead = f", not {quote(strays[0])}" if strays and strays[0] != "except" else ""
            raise location.error(f"{keyword} needs its parameter `{missing[0]}`{instead}", is_key=True)
        return {param: _take_key(keys, param, read_argument, location) for param in self.params}


def read_definition(name: str, part: Part, context: Context) -> Definition:
    """Return the kind that is defined under a name in `define`."""
    location = part.location
    if not name or not name.isprintable():
        raise location.error(f"{quote(name)} cannot name a kind", is_key=True)
    if not isinstance(part.written, dict):
        raise location.error(
            f"expected a definition, with `where:` and a condition, found {describe(part.written)}"
        )
    keys = dict(part.written)
    params = _take_key(keys, "params", read_params, location) if "params" in keys else ()
    for param in params:
        if param in context.alphabets:
            raise (location / "params").error(f"{quote(param)} names both a parameter and a layer")

    if function := function_of(keys, location / "where", context):
        _require_params_of(function, params, location)
        # Its keys may be arguments of the function, so they are read with those of each use.
        return Definition(location, (), keys, doubt=None)

    context = context_of_layer(context, keys, location)
    keys_of_custom = {key: value for key, value in keys.items() if key != "at"}  # each use reads that
    subject = f"the definition of {name}"
    taken_keys = "params", "at"
    custom = validate(Custom, keys_of_custom, location, subject, context, taken_keys=taken_keys)
    doubt = check_condition(custom, params, context, location)
    return Definition(location, params, keys, doubt)


def _require_params_of(function: Function, params: tuple[str, ...], location: Location) -> None:
    names = [parameter.name for parameter in function.parameters[1:]]
    for param in params:
        if param not in names:
            raise (location / "params").error(f"{quote(function.name)} has no parameter {quote(param)}")


def check_condition(
    custom: Kind, params: tuple[str, ...], context: Context, location: Location
) -> str | None:
    """Raise RulesetError if a custom rule's condition is faulty. Return a doubt about it, or None."""
    assert isinstance(custom, Custom)  # no other kind has the keys of a condition
    layer_names = tuple(name for name in context.alphabets if name)  # the main layer has no name
    try:
        return custom.admit(layer_names, params, context.clues.names)
    except WhereError as error:
        raise (location / error.keys[0]).error(str(error)) from None


def _take_key(keys: dict[str, Any], key: str, read: Callable[[object], T], location: Location) -> T:
    """Remove a key from those at a location, and return what `read` makes of its value."""
    try:
        return read(keys.pop(key))
    except ValueError as error:
        raise (location / key).error(f"{key}: {error}") from None
