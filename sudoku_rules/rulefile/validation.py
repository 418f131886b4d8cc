"""Reads keys into a pydantic model, and turns its complaints into mistakes of ours."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import PlainValidator, ValidationError

from .. import advice
from ..errors import Mistake, RulesetError, did_you_mean, error_for, listed, quote
from ..lowering.budget import OverBudget
from ..lowering.context import Context
from ..lowering.functions import Function, name_in
from ..lowering.kind import Keys
from ..lowering.words import read_text
from .document import BLOCK_STYLE, Location

M = TypeVar("M", bound=Keys)

_MOST_UNKNOWN_KEYS = 10  # past these, the data is hardly meant for the model at all
_MOST_KEYS_LISTED = 20  # more than usual, so that the list of a model's keys is whole


class Abandon(RulesetError):
    """A mistake after which nothing more is read."""


def validate(
    model: type[M],
    data: Mapping[str, Any],
    location: Location,
    subject: str,
    context: Context | None = None,
    *,
    key_locations: Mapping[str, Location] | None = None,
    taken_keys: tuple[str, ...] = (),
) -> M:
    """Return the data at a location as an instance of a model, or raise RulesetError about `subject`.

    `key_locations` has the keys that are not written under `location`. `taken_keys` are allowed there too,
    but the caller has taken them out of the data.
    """
    _require_known_keys(model, data, location, subject, taken_keys)
    if not data and _needs_no_keys(model):
        return model.model_construct()  # building the first validator would be a tenth of the start-up
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        raise error_for(_mistakes_in(error, location, subject, key_locations or {})) from None


def read_key_by_key(model: type[M], data: Mapping[str, Any], location: Location, subject: str) -> M:
    """Do as `validate` does for a model whose keys each have one plain reader, and build no validator."""
    _require_known_keys(model, data, location, subject, taken_keys=())
    values = {}
    mistakes = []
    for key, field in model.model_fields.items():
        if key not in data:
            continue
        [read] = [each.func for each in field.metadata if isinstance(each, PlainValidator)]
        try:
            values[key] = read(data[key])  # type: ignore[call-arg]
        except ValueError as error:
            mistakes.append((location / key).mistake(f"{key}: {error}"))
    if mistakes:
        raise error_for(mistakes)
    return model.model_construct(**values)


def _require_known_keys(
    model: type[Keys], data: Mapping[str, Any], location: Location, subject: str, taken_keys: tuple[str, ...]
) -> None:
    """Refuse the keys that a model has not. Nothing else is said, as a missing key is likely one of these."""
    model_keys = keys_of(model)
    unknown_keys = [key for key in data if key not in model_keys]
    known_keys = [*model_keys, *taken_keys]
    mistakes = []
    for key in unknown_keys[:_MOST_UNKNOWN_KEYS]:
        ending = _advice_on_unknown_key(key, data[key], location, known_keys)
        mistakes.append((location / key).mistake(f"{subject} has no key {quote(key)}{ending}", is_key=True))
    if mistakes:
        raise error_for(mistakes)


@cache
def _needs_no_keys(model: type[Keys]) -> bool:
    """Return whether every key of a model has a default that is taken as it stands."""
    return not any(field.is_required() or field.validate_default for field in model.model_fields.values())


@cache
def keys_of(model: type[Keys]) -> list[str]:
    """Return a model's keys as a rule file spells them."""
    return [field.alias or name for name, field in model.model_fields.items()]


def _advice_on_unknown_key(key: str, value: object, location: Location, known_keys: list[str]) -> str:
    """Return the end of the message about a key that the mapping at a location may not have."""
    before_colon, _, _ = key.partition(":")
    if before_colon in known_keys:
        return "; put a space after the colon"
    # Within {…}, what follows a comma in a value becomes a key with no value.
    if location.is_flow_mapping() and value == "":
        return f"; {BLOCK_STYLE}"
    return did_you_mean(key, known_keys) or f"; the keys are {listed(known_keys, most=_MOST_KEYS_LISTED)}"


def _mistakes_in(
    error: ValidationError, location: Location, subject: str, key_locations: Mapping[str, Location]
) -> Iterator[Mistake]:
    """Yield a mistake for each of pydantic's complaints. Raise Abandon if one is that the budget is spent."""
    for complaint in error.errors(include_url=False, include_input=False):
        key = str(complaint["loc"][0])
        if complaint["type"] == "missing":
            yield location.mistake(lacking_key(subject, key), is_key=True)
            continue
        # pydantic keeps the exception, if it is one of our readers that raised it.
        cause = complaint.get("ctx", {}).get("error", complaint["msg"])
        key_location = key_locations.get(key, location / key)
        mistake = key_location.mistake(f"{key}: {cause}")
        if isinstance(cause, OverBudget):
            raise error_for([mistake], error_class=Abandon)
        yield mistake


def lacking_key(subject: str, key: str) -> str:
    """Return the message for a mapping that lacks a key."""
    return f"{subject} needs `{key}`"


def function_of(keys: Mapping[str, Any], location: Location, context: Context) -> Function | None:
    """Return the function that is the `where` among some keys, or None. That `where` is at the location."""
    name = name_in(keys.get("where"))
    if name is None:
        return None
    if name not in context.functions:
        remedy = f"give it with {advice.setting('kinds')}"
        raise location.error(f"the kind {quote(name)} is written in Python, and is missing; {remedy}")
    return context.functions[name]


def context_of_layer(context: Context, keys: dict[str, Any], location: Location) -> Context:
    """Return the context of the layer that the keys name, or the one given if they name none."""
    if "layer" not in keys:
        return context
    try:
        # An empty name would be the main layer's. A space is no layer's, and so is refused.
        return context.on(read_text(keys["layer"]) or " ")
    except ValueError as error:
        raise (location / "layer").error(f"layer: {error}") from None
