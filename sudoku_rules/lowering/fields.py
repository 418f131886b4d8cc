"""The types of the keys in a rule file. Each reads text, and says what an editor should accept.

YAML is parsed without types, so what a reader gets is a string, or a list or a dict of such things.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from ..errors import counted, did_you_mean, listed
from ..grid.alphabet import UNKNOWN, Alphabet
from ..grid.geometry import Cell, Group
from ..grid.symbols import expand_range, whole_number
from .context import Context
from .words import as_list, describe, read_text, read_words

_MOST_CHOICES_LISTED = 20
# The end of one cell and the start of the next, as in `r1c1 r1c2`.
_GAP_BETWEEN_CELLS = re.compile(r"\d[\s,]+[rR]")


# Pieces of JSON Schema

Schema = dict[str, Any]


def one_or_list(item: Schema) -> Schema:
    """Return the schema of one such item, or of a list of them."""
    return {"anyOf": [item, {"type": "array", "items": item}]}


# Any single word. An editor's YAML parser takes some words for numbers or truth values.
WORD: Schema = {"type": ["string", "number", "boolean"]}

_SPAN_PATTERN = r"[rR]\d+[cC]\d+(\s*:\s*[rR]\d+[cC]\d+)?"
_CELLS_PATTERN = rf"^\s*{_SPAN_PATTERN}([\s,]+{_SPAN_PATTERN})*[\s,]*$"
CELLS = one_or_list({"type": "string", "pattern": _CELLS_PATTERN})


# Readers. Each raises a ValueError that says what it expected and what it found.


def context_of(info: ValidationInfo) -> Context:
    """Return the Context that pydantic was given to pass on to its validators."""
    context: Context = info.context  # type: ignore[assignment]
    return context


def read_whole(written: object) -> int:
    """Return the whole number that was written, with or without a sign."""
    if isinstance(written, str):
        number = whole_number(written.removeprefix("+"))
        if number is not None:
            return number
    raise ValueError(f"expected a whole number, found {describe(written)}")


def read_choice(written: object, choices: tuple[str, ...]) -> str:
    """Return the word that was written, if it is one of the choices."""
    word = read_text(written)
    if word not in choices:
        expected = listed(choices, "or", most=_MOST_CHOICES_LISTED)
        raise ValueError(f"expected {expected}, found {describe(word)}{did_you_mean(word, choices)}")
    return word


def read_spans(written: object) -> list[str]:
    """Return the text of each span in a list of cells. A span is `r1c1` or `r1c1:r3c3`."""
    text = " ".join(read_words(written, "cells such as r1c1 r1c2"))
    with_tight_colons = text.replace(" :", ":").replace(": ", ":")
    return with_tight_colons.split()


def read_cells(written: object, cells_of_span: Callable[[str], Group]) -> Group:
    """Return the cells of one group, in the order in which they were written."""
    spans = read_spans(written)
    if _looks_like_several_groups(written):
        raise ValueError(
            "this looks like several groups; give each an entry of its own, or write them as one string"
        )
    cells: list[Cell] = []
    for span in spans:
        cells += cells_of_span(span)
    if not cells:
        raise ValueError("expected cells such as r1c1 r1c2, found none")
    return tuple(cells)


def _looks_like_several_groups(written: object) -> bool:
    """Return whether this is a list of several strings, of which each lists several cells."""
    if not isinstance(written, list) or len(written) < 2:
        return False
    return all(_GAP_BETWEEN_CELLS.search(text) for text in written)


def _read_group(written: object, info: ValidationInfo) -> Group:
    if isinstance(written, tuple):  # which no file has: it is a group that `at` or `over` has found
        return written
    return read_cells(written, context_of(info).span)


def _read_groups(written: object, info: ValidationInfo) -> tuple[Group, ...]:
    return tuple(_read_group(group, info) for group in as_list(written))


def _read_symbols(written: object, info: ValidationInfo) -> tuple[str, ...]:
    """Return the symbols that were listed, as the alphabet spells them and with any ranges written out."""
    alphabet = context_of(info).alphabet
    words = []
    for word in _words_for_symbols(written, alphabet):
        if alphabet.code(word) == UNKNOWN:
            words += expand_range(word)
        else:
            words.append(word)
    if not words:
        raise ValueError("expected a list of symbols, found none")
    codes = [alphabet.symbol_code(word) for word in words]
    return tuple(alphabet.symbols[code] for code in codes)


def _words_for_symbols(written: object, alphabet: Alphabet) -> list[str]:
    """Return the words of a list of symbols, without cutting up a symbol that has a space or a comma."""
    if isinstance(written, list):
        return [read_text(item) for item in written]
    if written in alphabet.symbols:
        return [read_text(written)]
    return read_words(written, "a list of symbols")


# Further demands on what has been read, and defaults


def _require_no_repeats(cells: Group) -> Group:
    if len(set(cells)) < len(cells):
        [(commonest, _)] = Counter(cells).most_common(1)
        raise ValueError(f"{commonest} is listed twice")
    return cells


def _require_two(cells: Group) -> Group:
    if len(cells) != 2:
        raise ValueError(f"expected 2 cells, found {len(cells)}")
    return cells


def min_length(least: int, noun: str = "cell") -> AfterValidator:
    """Return a validator that refuses a list of fewer items. Its message calls an item by the noun."""

    def require_length(items: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(items) < least:
            raise ValueError(f"expected at least {counted(least, noun)}, found {len(items)}")
        return items

    return AfterValidator(require_length)


def _at_least(least: int) -> AfterValidator:
    """Return a validator that refuses a smaller number."""

    def require_size(number: int) -> int:
        if number < least:
            raise ValueError(f"expected at least {least}, found {number}")
        return number

    return AfterValidator(require_size)


def default_by_symbol_count(default_for: Callable[[int], int]) -> BeforeValidator:
    """Return a validator that gives a key a default which depends on how many symbols there are.

    Declare the key with `Field(None, validate_default=True)`, or pydantic will not call this for it.
    """

    def fill_in(written: object, info: ValidationInfo) -> object:
        if written is not None:
            return written
        symbol_count = len(context_of(info).alphabet)
        return str(default_for(symbol_count))  # as text, because it has yet to be read

    return BeforeValidator(fill_in)


# The types. Where pydantic is told Any, that spares it building a schema that the validator replaces anyway.

Text = Annotated[str, PlainValidator(read_text), WithJsonSchema(WORD)]
Whole = Annotated[int, PlainValidator(read_whole), WithJsonSchema({"type": "integer"})]
Natural = Annotated[Whole, _at_least(0)]
Positive = Annotated[Whole, _at_least(1)]
Symbols = Annotated[Any, PlainValidator(_read_symbols), WithJsonSchema(one_or_list(WORD))]
CELLS_READER = PlainValidator(_read_group)
GROUPS_READER = PlainValidator(_read_groups)
if TYPE_CHECKING:
    Cells = Group
    Groups = tuple[Group, ...]
else:
    Cells = Annotated[Any, CELLS_READER, WithJsonSchema(CELLS)]
    Groups = Annotated[Any, GROUPS_READER, WithJsonSchema(one_or_list(CELLS))]
DifferentCells = Annotated[Cells, AfterValidator(_require_no_repeats)]
TwoCells = Annotated[DifferentCells, AfterValidator(_require_two)]
