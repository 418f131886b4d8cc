"""The top level of a rule file, and how pydantic's complaints become ours."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, PlainValidator, ValidationError, WithJsonSchema

from .. import limits
from ..alphabet import parse_blanks, parse_symbols
from ..errors import RulesetError, counted, did_you_mean, listed, quote
from ..geometry import Shape, parse_cell, parse_shape
from ..kinds.base import Keys
from ..kinds.budget import OverBudget
from ..kinds.context import Context
from ..kinds.fields import CELLS, WORD, Schema, Text, describe, one_or_list, read_whole, read_words
from .document import BLOCK_STYLE, Place

FORMAT = 1
M = TypeVar("M", bound=Keys)


class Abandon(RulesetError):
    """A mistake after which nothing more is read."""


def read_format(value: object) -> int:
    number = read_whole(value)
    if number != FORMAT:
        advice = "; upgrade sudoku-rules" if number > FORMAT else ""
        raise ValueError(f"this file is in format {number}, and this release reads format {FORMAT}{advice}")
    return number


def _read_size(value: object) -> Shape:
    if not isinstance(value, str) or not re.fullmatch(r"0*[1-9][0-9]*|.*[0-9]\s*[xX×].*", value):
        raise ValueError(f"expected a size such as 9 or 4x7, found {describe(value)}")
    size = (read_whole(value),) * 2 if value.isdigit() else parse_shape(value)
    if max(size) > limits.SIDE:
        raise ValueError(f"a size of {max(size):,} is past the limit of {limits.SIDE} rows or columns")
    return size[0], size[1]


def _read_grids(value: object) -> Any:
    corners = list(map(parse_cell, read_words(value, "the top-left cell of each grid")))
    if not corners or min(map(min, corners)) < 0 or len(set(corners)) < len(corners):
        raise ValueError("expected the top-left cell of each grid, once, such as r1c1 r7c7")
    return corners


def _container(kind: type, expected: str) -> Callable[[object], Any]:
    def read(value: object) -> Any:
        if value != "" and not isinstance(value, kind):
            raise ValueError(f"expected {expected}, found {describe(value)}")
        return value or kind()

    return read


def _key(read: Callable[[Any], Any], schema: Schema, description: str) -> Any:
    field: Any = Field(None, description=description)
    field.metadata += [PlainValidator(read), WithJsonSchema(schema)]
    return field


_BOARD = one_or_list(one_or_list({"type": ["string", "number", "boolean", "null"]}))
_ENTRIES = _container(list, "a list, with `- ` before each entry")


class RuleFile(Keys):
    """The rules of a sudoku variant."""

    format: Annotated[Any, PlainValidator(read_format), WithJsonSchema({"const": FORMAT})] = FORMAT
    name: Text | None = None
    author: Text | None = None
    description: Text | None = Field(None, description="Prose for people. It is not checked.")
    extends: Text | None = Field(None, description="A bundled ruleset, or a path relative to this file.")
    size: Any = _key(_read_size, {"type": ["integer", "string"], "minimum": 1}, "9, or rows by columns: 4x7.")
    symbols: Any = _key(parse_symbols, one_or_list(WORD), "A list, a range (1-25), or characters (0-9A-F).")
    blanks: Any = _key(parse_blanks, one_or_list(WORD), "The marks for an empty cell.")
    grids: Any = _key(_read_grids, CELLS, "The top-left cells of overlapping grids of that size.")
    holes: Any = _key(lambda cells: cells, CELLS, "Cells that are not part of the board.")
    groups: Any = _key(
        _container(dict, "a mapping from names to maps or lists of cells"),
        {"type": ["object", "null"], "additionalProperties": one_or_list(one_or_list(WORD))},
        "Named sets of groups, for `over`: each a map, or a list of CELLS.",
    )
    layers: Any = _key(
        _container(dict, "a mapping from names to symbols"),
        {"type": ["object", "null"], "additionalProperties": one_or_list(WORD)},
        "Further unknowns in every cell, each with its own symbols.",
    )
    define: Any = _key(_container(dict, "a mapping from names to definitions"), {}, "New constraint kinds.")
    units: Any = _key(_ENTRIES, {}, "Groups of cells in which no symbol repeats.")
    constraints: Any = _key(_ENTRIES, {}, "All other rules.")
    givens: Any = _key(lambda board: board, _BOARD, "A board whose symbols must stay.")
    solution: Any = _key(lambda board: board, _BOARD, "A board that `show` checks against the rules.")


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
    elif place.path in place.document.flow_mappings and data[key] == "" and key not in known:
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
