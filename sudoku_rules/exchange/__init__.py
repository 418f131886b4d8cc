"""Exchange with other programs: f-puzzles, SudokuMaker and SudokuPad.

This module tells their links and their data from a rule file, and hands each to its format's `read`.
"""

import json
import re
from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from .. import limits
from ..rulefile.document import Document, from_python, no_repeated_keys
from ..rulefile.source import Source

_LINK = re.compile(
    r"""
    \s* <?  # mail and chat programs put a link in angle brackets
    (
        https?:// | sudokupad://
        # SudokuPad's id alone, or only the packed puzzle. Any packed object starts with N4.
        | (fpuz(zles)? | scl | ctc) (N4Ig | N4 [a-z0-9+/%]{20})
        | (?-i: N4) [a-z0-9+/%-]{40} [a-z0-9+/%=\s-]*+ >? $
        | ([a-z]+\.)? (f-puzzles\.com | sudokupad\.app | sudokumaker\.app | crackingthecryptic\.com) /
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FOREIGN_KEY = re.compile(
    r"""
    "(grid | formatVersion)" \s* :  # f-puzzles, or SudokuMaker
    | "cells" \s* : \s* \[ \s* \[ \s* \{  # SudokuPad's rows of objects; our own `cells` hold no objects
    | [{,] ce: \[\[  # the same in its shorthand
    """,
    re.VERBOSE,
)
# An object whose first key has no quotes.
_SUDOKUPAD_SHORTHAND = re.compile(r"\{\w+:")


class _Format(NamedTuple):
    """Another program's format, and the key by which its data is known."""

    module: str  # it is imported only when it is needed, as most runs import no puzzle
    key: str
    type_of_value: type


_FORMATS = (
    _Format(".fpuzzles.importer", "grid", list),
    _Format(".sudokumaker.importer", "puzzle", dict),
    _Format(".sudokumaker.importer", "sudoku", dict),  # as its early versions have it
    _Format(".sudokupad.importer", "cells", list),
)


def is_link(text: str) -> bool:
    """Whether a text starts as a link does, even if it carries no puzzle."""
    return bool(_LINK.match(text))


def is_foreign_json(text: str) -> bool:
    """Whether a text is another program's JSON, even if it is damaged."""
    return text.startswith("{") and bool(_FOREIGN_KEY.search(text))


def read_link(link: str, name: str) -> Source:
    """Return the rules of the puzzle that a link carries. Messages call it `name`."""
    from .links import unpack_link

    return read_json(unpack_link(link), name)


def read_json(text: str, name: str) -> Source:
    """Return the rules of a puzzle in another program's JSON, or in SudokuPad's shorthand for that."""
    document = Document(name)
    if len(text) > limits.LINK_BYTES:
        raise document.error(f"the puzzle is past the limit of {limits.LINK_BYTES >> 20} MiB")
    if _SUDOKUPAD_SHORTHAND.match(text):
        from .sudokupad.shorthand import shorthand_as_json

        text = shorthand_as_json(text)
    try:
        puzzle = json.loads(text, object_pairs_hook=no_repeated_keys)
    except json.JSONDecodeError as error:
        raise document.error(f"not valid JSON: {error.msg}", (error.lineno, error.colno)) from None
    except (ValueError, RecursionError) as error:
        raise document.error(f"not valid JSON: {error}") from None
    source = read_data(puzzle, name)
    if source is None:
        raise document.error("this is not a puzzle: it has no `grid`, `puzzle` or `cells`")
    return source


def read_data(data: object, name: str) -> Source | None:
    """Return the rules of another program's data, or None if it is in none of their formats."""
    format_of_data = _format_of(data)
    if format_of_data is None:
        return None
    try:
        importer = import_module(format_of_data.module, __name__)
        imported = importer.read(data)
    except ValueError as error:
        raise Document(name).error(str(error)) from None
    document = from_python(imported.rules, name)
    return Source(document, drawings=imported.unchecked, doubts=imported.doubts)


def _format_of(data: object) -> _Format | None:
    if not isinstance(data, Mapping):
        return None
    for known_format in _FORMATS:
        if isinstance(data.get(known_format.key), known_format.type_of_value):
            return known_format
    return None
