"""The types of the keys in a rule file. Each reads text, and says what an editor should accept."""

import re
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from ..errors import counted, did_you_mean, listed, quote
from ..grid.alphabet import UNKNOWN, expand_range, whole_number
from ..grid.geometry import Group
from .context import Context

Schema = dict[str, Any]
WORD: Schema = {"type": ["string", "number", "boolean"]}
_SPAN = r"[rR]\d+[cC]\d+(\s*:\s*[rR]\d+[cC]\d+)?"
_CELL_TEXT: Schema = {"type": "string", "pattern": rf"^\s*{_SPAN}([\s,]+{_SPAN})*[\s,]*$"}


def one_or_list(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


CELLS = one_or_list(_CELL_TEXT)


def describe(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return quote(value) if value != "" else "nothing"


def read_words(value: object, expected: str) -> list[str]:
    """A list, or one string with spaces or commas between the words."""
    items: list[Any] = value if isinstance(value, list) else [value]
    for item in items:
        if not isinstance(item, str):
            raise ValueError(f"expected {expected}, found {describe(item)}")
    return " ".join(items).replace(",", " ").split()


def read_whole(value: object) -> int:
    number = whole_number(value.removeprefix("+")) if isinstance(value, str) else None
    if number is None:
        raise ValueError(f"expected a whole number, found {describe(value)}")
    return number


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected one piece of text, found {describe(value)}")
    return value


def read_choice(word: str, choices: tuple[str, ...]) -> str:
    if word not in choices:
        expected = listed(choices, "or", most=20)
        raise ValueError(f"expected {expected}, found {describe(word)}{did_you_mean(word, choices)}")
    return word


def context_of(info: ValidationInfo) -> Context:
    context: Context = info.context  # type: ignore[assignment]
    return context


def _read_cells(value: object, info: ValidationInfo) -> Group:
    return read_cells(value, context_of(info).span)


def read_spans(value: object) -> list[str]:
    """Each `r1c1` and `r1c1:r3c3` of some CELLS, as it is written."""
    words = read_words(value, "cells such as r1c1 r1c2")
    return " ".join(words).replace(" :", ":").replace(": ", ":").split()


def read_cells(value: object, span_of: Callable[[str], Group]) -> Group:
    spans = read_spans(value)
    if isinstance(value, list) and len(value) > 1 and all(re.search(r"\d[\s,]+[rR]", item) for item in value):
        raise ValueError(
            "this looks like several groups; give each an entry of its own, or write them as one string"
        )
    cells: list[Any] = []
    for span in spans:
        cells += span_of(span)
    if not cells:
        raise ValueError("expected cells such as r1c1 r1c2, found none")
    return tuple(cells)


def _read_groups(value: object, info: ValidationInfo) -> tuple[Group, ...]:
    return tuple(_read_cells(group, info) for group in (value if isinstance(value, list) else [value]))


def _read_symbols(value: object, info: ValidationInfo) -> tuple[str, ...]:
    alphabet = context_of(info).alphabet
    if isinstance(value, list):
        words = list(map(read_text, value))
    else:
        words = read_words(value, "a list of symbols")
        words = [read_text(value)] if value in alphabet.symbols else words
    words = [
        each for word in words for each in ([word] if alphabet.code(word) != UNKNOWN else expand_range(word))
    ]
    if not words:
        raise ValueError("expected a list of symbols, found none")
    return tuple(alphabet.symbols[alphabet.symbol_code(word)] for word in words)


def _no_repeats(cells: Group) -> Group:
    if len(set(cells)) < len(cells):
        raise ValueError(f"{Counter(cells).most_common(1)[0][0]} is listed twice")
    return cells


def length(least: int, most: int | None = None, noun: str = "cell") -> AfterValidator:
    def check(items: tuple[Any, ...]) -> tuple[Any, ...]:
        if not least <= len(items) <= (most or len(items)):
            raise ValueError(
                f"expected {'' if most else 'at least '}{counted(least, noun)}, found {len(items)}"
            )
        return items

    return AfterValidator(check)


def at_least(least: int) -> AfterValidator:
    def check(number: int) -> int:
        if number < least:
            raise ValueError(f"expected at least {least}, found {number}")
        return number

    return AfterValidator(check)


def by_alphabet(default: Callable[[int], int]) -> BeforeValidator:
    """Turns a default of None into one that depends on the number of symbols."""
    return BeforeValidator(
        lambda value, info: str(default(len(info.context.alphabet))) if value is None else value
    )


Text = Annotated[str, PlainValidator(read_text), WithJsonSchema(WORD)]
Whole = Annotated[int, PlainValidator(read_whole), WithJsonSchema({"type": "integer"})]
Natural = Annotated[Whole, at_least(0)]
Positive = Annotated[Whole, at_least(1)]
Symbols = Annotated[Any, PlainValidator(_read_symbols), WithJsonSchema(one_or_list(WORD))]
# pydantic is told Any, which spares it from building a schema that the validator replaces anyway.
if TYPE_CHECKING:
    Cells = Group
    Groups = tuple[Group, ...]
else:
    Cells = Annotated[Any, PlainValidator(_read_cells), WithJsonSchema(CELLS)]
    Groups = Annotated[Any, PlainValidator(_read_groups), WithJsonSchema(one_or_list(CELLS))]
DifferentCells = Annotated[Cells, AfterValidator(_no_repeats)]
TwoCells = Annotated[DifferentCells, length(2, 2)]
