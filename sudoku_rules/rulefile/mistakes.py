"""How pydantic's complaints become ours, each named once."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError

from ..errors import RulesetError, counted, did_you_mean, listed, quote
from ..lowering.budget import OverBudget
from ..lowering.context import Context
from ..lowering.kind import Keys
from .document import BLOCK_STYLE, Place

M = TypeVar("M", bound=Keys)


class Abandon(RulesetError):
    """A mistake after which nothing more is read."""


_PLACE = re.compile(r".*?:[0-9]+:[0-9]+: |<dict>: (?:[\w.]+\[[0-9]+\]\S*: )")


def by_cause(errors: Iterable[RulesetError]) -> dict[str, list[str]]:
    """The different messages of each cause, wherever it lies."""
    causes: dict[str, list[str]] = {}
    for message in dict.fromkeys(line for error in errors for line in str(error).splitlines()):
        causes.setdefault(message[place.end() if (place := _PLACE.match(message)) else 0 :], []).append(
            message
        )
    return causes


def joined(errors: Iterable[RulesetError]) -> RulesetError:
    """One mistake that is made many times is named once."""
    return RulesetError(
        "\n".join(
            first + (f" (and in {counted(len(others), 'more place')})" if others else "")
            for first, *others in by_cause(errors).values()
        )
    )


@cache
def _keys_of(model: type[Keys]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def validate(
    model: type[M],
    data: Mapping[str, Any],
    place: Place,
    subject: str,
    context: Context | None = None,
    places: Mapping[str, Place] | None = None,
    other_keys: tuple[str, ...] = (),
) -> M:
    """`places` locates the keys that are not under `place`; `other_keys` were taken out beforehand."""
    fields = _keys_of(model)
    if unknown := [key for key in data if key not in fields]:
        # Nothing else is said: a missing key is most likely this one, misspelt.
        raise joined(
            [_unknown_key(key, data, place, subject, [*other_keys, *fields]) for key in unknown[:10]]
        )
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        raise joined(list(_causes(error, place, subject, places or {}))) from None


def _unknown_key(
    key: str, data: Mapping[str, Any], place: Place, subject: str, known: list[str]
) -> RulesetError:
    if key.partition(":")[0] in known:
        advice = "; put a space after the colon"
    elif place.path in place.document.flow_mappings and data[key] == "":
        advice = f"; {BLOCK_STYLE}"
    else:
        advice = did_you_mean(key, known) or f"; the keys are {listed(known, most=20)}"
    return (place / key).error(f"{subject} has no key {quote(key)}{advice}", is_key=True)


def _causes(
    error: ValidationError, place: Place, subject: str, places: Mapping[str, Place]
) -> Iterator[RulesetError]:
    for problem in error.errors(include_url=False, include_input=False):
        key = str(problem["loc"][0])
        if problem["type"] == "missing":
            yield place.error(f"{subject} needs `{key}`", is_key=True)
            continue
        cause = problem.get("ctx", {}).get("error", problem["msg"])
        located = places.get(key, place / key).error(f"{key}: {cause}")
        if isinstance(cause, OverBudget):
            raise Abandon(*located.args)
        yield located
