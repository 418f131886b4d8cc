"""The top level of a rule file."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from .. import limits
from ..grid.alphabet import parse_blanks, parse_symbols
from ..grid.geometry import Shape, parse_cell, parse_shape
from ..lowering.fields import CELLS, WORD, Schema, Text, describe, one_or_list, read_whole, read_words
from ..lowering.kind import Keys

FORMAT = 1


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
