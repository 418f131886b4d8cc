"""The top level of a rule file."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainValidator, WithJsonSchema

from .. import limits
from ..errors import listed
from ..grid.geometry import Cell, Shape, parse_cell, parse_shape
from ..grid.symbols import parse_blanks, parse_symbols
from ..lowering.clues import SIDES
from ..lowering.fields import CELLS, WORD, Schema, one_or_list, read_choice, read_whole
from ..lowering.kind import Keys
from ..lowering.words import describe, read_text, read_words

# The version of the rule file's format that this release reads and writes.
FORMAT = 1
LOOK_SECTIONS = ("symbols", "layers", "clues", "kinds")

# A number above 0, or something with a digit before an `x`, whose faults `parse_shape` explains.
_LOOKS_LIKE_A_SIZE = re.compile(r"0*[1-9][0-9]*|.*[0-9]\s*[xX×].*")


def read_format(value: object) -> int:
    """Return the value of `format`, or raise ValueError if this release cannot read such a file."""
    number = read_whole(value)
    if number != FORMAT:
        advice = "; upgrade sudoku-rules" if number > FORMAT else ""
        raise ValueError(f"this file is in format {number}, and this release reads format {FORMAT}{advice}")
    return number


def _read_size(value: object) -> Shape:
    if not isinstance(value, str) or not _LOOKS_LIKE_A_SIZE.fullmatch(value):
        raise ValueError(f"expected a size such as 9 or 4x7, found {describe(value)}")
    if value.isdigit():
        height = width = read_whole(value)
    else:
        height, width = parse_shape(value)
    side = max(height, width)
    if side > limits.SIDE:
        raise ValueError(f"a size of {side:,} is past the limit of {limits.SIDE} rows or columns")
    return height, width


def _read_grids(value: object) -> list[Cell]:
    corners = [parse_cell(word) for word in read_words(value, "the top-left cell of each grid")]
    is_off_the_board = any(corner.row < 0 or corner.column < 0 for corner in corners)
    has_repeats = len(set(corners)) < len(corners)
    if not corners or is_off_the_board or has_repeats:
        raise ValueError("expected the top-left cell of each grid, once, such as r1c1 r7c7")
    return corners


class LargestGroup(NamedTuple):
    """Symbols that count from 1 up to the size of the largest group of a map."""

    map_name: str


def _read_symbols(value: object) -> object:
    if isinstance(value, dict) and list(value) == ["largest"]:
        return LargestGroup(read_text(value["largest"]))
    return parse_symbols(value)


class Respelling(NamedTuple):
    """How boards are spelled, where that is not how the rule file spells them. None keeps the file's."""

    symbols: Sequence[str] | None = None
    blanks: Sequence[str] | None = None


def _read_spelling(value: object) -> Respelling:
    if not isinstance(value, dict) or not value.keys() <= set(Respelling._fields):
        raise ValueError(f"expected a mapping with only `symbols` and `blanks`, found {describe(value)}")
    symbols = parse_symbols(value["symbols"]) if "symbols" in value else None
    blanks = parse_blanks(value["blanks"]) if "blanks" in value else None
    return Respelling(symbols, blanks)


def _read_clues(value: object) -> dict[str, object]:
    """Return what is written for each clue. That is nothing for one which is only declared."""
    if isinstance(value, dict):
        return value
    return dict.fromkeys(read_words(value, "the names of clues, or a mapping from names to clues"), "")


def _read_look(value: object) -> dict[str, dict[str, object]]:
    """Return what each section of `look` has under each name."""
    sections = value or {}
    if not isinstance(sections, dict):
        raise ValueError(f"expected any of {listed(LOOK_SECTIONS)}, found {describe(value)}")
    for section, parts in sections.items():
        read_choice(section, LOOK_SECTIONS)
        if not isinstance(parts, dict):
            raise ValueError(f"expected names under `{section}`, each with its look, found {describe(parts)}")
    return sections


def _read_later(value: object) -> object:
    """Return a value as it is written, since it cannot be read until the board is known."""
    return value


def _reader_of(container: type, expected: str) -> Callable[[object], object]:
    """Return a reader that only demands a list, or a dict. A key with nothing after it is an empty one."""

    def read(value: object) -> object:
        if value == "":
            return container()
        if not isinstance(value, container):
            raise ValueError(f"expected {expected}, found {describe(value)}")
        return value

    return read


def _key(read: Callable[[Any], Any], schema: Schema, description: str) -> Any:
    """Return the field for an optional key, which `read` reads and the JSON Schema describes as given."""
    field: Any = Field(None, description=description)
    field.metadata += [PlainValidator(read), WithJsonSchema(schema)]
    return field


_TEXT: Schema = {"anyOf": [WORD, {"type": "null"}]}
_BOARD = one_or_list(one_or_list({"type": ["string", "number", "boolean", "null"]}))
CLUE_NAME: Schema = {"type": "string", "pattern": r"^[^0-9+-]"}
_MARGIN: Schema = {"type": "object", "propertyNames": {"enum": list(SIDES)}, "additionalProperties": _BOARD}
_CLUE: Schema = {"anyOf": [_BOARD, _MARGIN]}
_LARGEST: Schema = {"type": "object", "properties": {"largest": CLUE_NAME}, "additionalProperties": False}
_SYMBOLS: Schema = {"anyOf": [one_or_list(WORD), _LARGEST]}
_SPELLING: Schema = {
    "type": "object",
    "propertyNames": {"enum": list(Respelling._fields)},
    "additionalProperties": one_or_list(WORD),
}
_GIVENS: Schema = {"anyOf": [_BOARD, {"type": "object", "additionalProperties": WORD}]}
_FROM_THE_KINDS: Schema = {}  # `rule_file_schema` fills this in
_read_entries = _reader_of(list, "a list, with `- ` before each entry")


class RuleFile(Keys):
    """The rules of a sudoku variant."""

    format: Annotated[Any, PlainValidator(read_format), WithJsonSchema({"const": FORMAT})] = FORMAT
    name: Any = _key(read_text, _TEXT, "What the puzzle is called.")
    author: Any = _key(read_text, _TEXT, "Who set it.")
    description: Any = _key(read_text, _TEXT, "Prose for people. It is not checked.")
    extends: Any = _key(read_text, _TEXT, "A bundled ruleset, or a path relative to this file.")
    size: Any = _key(_read_size, {"type": ["integer", "string"], "minimum": 1}, "9, or rows by columns: 4x7.")
    symbols: Any = _key(_read_symbols, _SYMBOLS, "A list, a range (1-25), or characters (0-9A-F).")
    blanks: Any = _key(parse_blanks, one_or_list(WORD), "The marks for an empty cell.")
    spelling: Any = _key(_read_spelling, _SPELLING, "The symbols and blanks of boards, if those are others.")
    grids: Any = _key(_read_grids, CELLS, "The top-left cells of overlapping grids of that size.")
    holes: Any = _key(
        _read_later,
        {"anyOf": [CELLS, CLUE_NAME]},
        "Cells that are not part of the board, or a clue that has them.",
    )
    clues: Any = _key(
        _read_clues,
        {"anyOf": [one_or_list(CLUE_NAME), {"type": ["object", "null"], "additionalProperties": _CLUE}]},
        "The names of the clues that a puzzle must give, or each one's grid or margin.",
    )
    groups: Any = _key(
        _reader_of(dict, "a mapping from names to maps or lists of cells"),
        {"type": ["object", "null"], "additionalProperties": one_or_list(one_or_list(WORD))},
        "Named sets of groups, for `over`: each a map, or a list of CELLS.",
    )
    layers: Any = _key(
        _reader_of(dict, "a mapping from names to symbols"),
        {"type": ["object", "null"], "additionalProperties": one_or_list(WORD)},
        "Further unknowns in every cell, each with its own symbols.",
    )
    define: Any = _key(
        _reader_of(dict, "a mapping from names to definitions"), _FROM_THE_KINDS, "New constraint kinds."
    )
    units: Any = _key(_read_entries, _FROM_THE_KINDS, "Groups of cells in which no symbol repeats.")
    constraints: Any = _key(_read_entries, _FROM_THE_KINDS, "All other rules.")
    look: Any = _key(
        _read_look, _FROM_THE_KINDS, "How the symbols, the layers, the clues and the kinds are drawn."
    )
    givens: Any = _key(_read_later, _GIVENS, "The symbols that must stay: a board, or such as {r1c1: 8}.")
    solution: Any = _key(_read_later, _BOARD, "A board that `show` checks against the rules.")
