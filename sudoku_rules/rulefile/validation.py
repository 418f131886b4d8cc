"""Reads keys into a pydantic model, and turns its complaints into mistakes of ours."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError

from ..errors import Mistake, RulesetError, did_you_mean, listed, quote
from ..lowering.budget import OverBudget
from ..lowering.context import Context
from ..lowering.kind import Keys
from .document import BLOCK_STYLE, Location

M = TypeVar("M", bound=Keys)


class Abandon(RulesetError):
    """A mistake after which nothing more is read."""


@cache
def _keys_of(model: type[Keys]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def validate(
    model: type[M],
    data: Mapping[str, Any],
    location: Location,
    subject: str,
    context: Context | None = None,
    locations: Mapping[str, Location] | None = None,
    other_keys: tuple[str, ...] = (),
) -> M:
    """`locations` locates the keys that are not under `place`; `other_keys` were taken out beforehand."""
    fields = _keys_of(model)
    if unknown := [key for key in data if key not in fields]:
        # Nothing else is said: a missing key is most likely this one, misspelt.
        raise RulesetError.of(
            [_unknown_key(key, data, location, subject, [*other_keys, *fields]) for key in unknown[:10]]
        )
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        raise RulesetError.of(_causes(error, location, subject, locations or {})) from None


def _unknown_key(
    key: str, data: Mapping[str, Any], location: Location, subject: str, known: list[str]
) -> Mistake:
    if key.partition(":")[0] in known:
        advice = "; put a space after the colon"
    elif location.path in location.document.positions.flow_mappings and data[key] == "":
        advice = f"; {BLOCK_STYLE}"
    else:
        advice = did_you_mean(key, known) or f"; the keys are {listed(known, most=20)}"
    return (location / key).mistake(f"{subject} has no key {quote(key)}{advice}", is_key=True)


def _causes(
    error: ValidationError, location: Location, subject: str, locations: Mapping[str, Location]
) -> Iterator[Mistake]:
    for problem in error.errors(include_url=False, include_input=False):
        key = str(problem["loc"][0])
        if problem["type"] == "missing":
            yield location.mistake(f"{subject} needs `{key}`", is_key=True)
            continue
        cause = problem.get("ctx", {}).get("error", problem["msg"])
        located = locations.get(key, location / key).mistake(f"{key}: {cause}")
        if isinstance(cause, OverBudget):
            raise Abandon.of([located])
        yield located
