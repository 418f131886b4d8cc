"""Converts a SudokuMaker puzzle to the data of a rule file. Its scripts are never run.

`read` goes by the table `_TYPES`, whose readers are in `readers`.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ...errors import printable, quote
from ...kinds import all_kinds
from ..importing import (
    Entries,
    Imported,
    JsonObject,
    WrittenEntry,
    as_number,
    as_object,
    as_solution,
    board_settings,
    text_settings,
)
from . import readers
from .puzzle import DIFFERENCE_DOTS, RATIO_DOTS, REGIONS, MakerPuzzle, objects_under

_NEWEST_VERSION = (1, 6, 0)
_VERSION = re.compile(r"\d{1,9}(\.\d{1,9})*")

_TEXTS = {"name": "name", "author": "author", "comment": "description"}  # our key for each of theirs
_BOARD_KEYS = ("type", "size", "width", "height", "minDigit", "maxDigit", "cells")
_PUZZLE_KEYS = (*_TEXTS, *_BOARD_KEYS, "constraints", "export", "messages")
_KEYS_OF_EVERY_TYPE = ("type", "name", "style", "disabled", "solverIgnored")
_MARK_KEYS = ("clues", "negative", "overrideNegativeRatios", "overrideNegativeDifferences")

_LONGEST_NAME_SHOWN = 200

_Reader = Callable[[MakerPuzzle, JsonObject], Entries]


class _Type(NamedTuple):
    """A type of constraint that holds a rule."""

    name: str  # SudokuMaker's data has only the number
    read: _Reader
    keys: tuple[str, ...] = ()  # besides those of every type; any other key is refused


def _always(name: str, *entries: WrittenEntry) -> _Type:
    """Return a type that has no keys, and so always becomes the same entries."""
    return _Type(name, lambda puzzle, constraint: iter(entries))


def _on_cells(keyword: str) -> _Type:
    """Return a type whose `cells` are one entry of our kind."""
    return _Type(keyword, partial(readers.on_cells, keyword=keyword), keys=("cells",))


def _on_lines(keyword: str) -> _Type:
    """Return a type whose `lines` are each an entry of our kind."""
    return _Type(keyword, partial(readers.on_lines, keyword=keyword), keys=("lines",))


def _on_edges(keyword: str, value_key: str) -> _Type:
    """Return a type whose `clues` lie between two cells. `value_key` is our key for a clue's value."""
    return _Type(keyword, partial(readers.marks, keyword=keyword, value_key=value_key), keys=_MARK_KEYS)


def _outside(keyword: str, value_key: str) -> _Type:
    """Return a type whose `clues` lie beside the board. `value_key` is our key for a clue's value."""
    return _Type(keyword, partial(readers.outside, keyword=keyword, value_key=value_key), keys=("clues",))


_TYPES: dict[int, _Type] = {
    REGIONS: _Type("regions", readers.regions, keys=("regions",)),
    10: _always("main diagonal", {"diagonal": "main"}),
    11: _always("other diagonal", {"diagonal": "anti"}),
    12: _always("anti-king", "anti_king"),
    13: _always("anti-knight", "anti_knight"),
    14: _always("disjoint groups", "disjoint_groups"),
    15: _Type("non-consecutive", readers.non_consecutive),
    16: _Type("every group in every 2x2", readers.groups_in_every_square, keys=("groups",)),
    100: _on_cells("even"),
    101: _on_cells("odd"),
    102: _on_cells("maximum"),
    103: _on_cells("minimum"),
    DIFFERENCE_DOTS: _on_edges("difference", value_key="value"),
    RATIO_DOTS: _on_edges("ratio", value_key="value"),
    202: _on_edges("xv", value_key="sum"),
    300: _Type("thermometers", readers.thermometers, keys=("thermometers", "slow")),
    301: _Type("killer cages", readers.killer_cages, keys=("cages",)),
    302: _Type("clones", readers.clones, keys=("groups",)),
    303: _Type("quadruples", readers.quadruples, keys=("clues",)),
    304: _Type("look-and-say cages", readers.look_and_say_cages, keys=("cages",)),
    305: _on_cells("region"),
    306: _Type("counting circles", readers.counting_circles, keys=("cells",)),
    400: _Type("renbans", readers.renbans, keys=("lines",)),
    401: _Type("whispers", readers.whispers, keys=("lines", "minDifference")),
    402: _on_lines("palindrome"),
    403: _on_lines("between"),
    404: _Type("region sum lines", readers.region_sums, keys=("lines", "singleRegionTotals")),
    405: _Type("sequence lines", readers.sequences, keys=("lines",)),
    406: _Type("entropic and modular lines", readers.group_lines, keys=("lines", "groups")),
    407: _on_lines("lockout"),
    408: _Type("arrows", readers.arrows, keys=("bulbsWithArrows",)),
    409: _Type("double arrows", readers.double_arrows, keys=("lines",)),
    500: _outside("little_killer", value_key="sum"),
    501: _outside("sandwich", value_key="sum"),
    502: _outside("x_sum", value_key="sum"),
    503: _outside("skyscraper", value_key="count"),
    504: _outside("numbered_room", value_key="value"),
    600: _on_cells("row_index"),
    601: _on_cells("column_index"),
    2003: _always("rows and columns", "rows", "columns"),
}

# The other types become no entry.
_SCRIPT = 1000
_DRAWINGS = (2000, 2001, 2002)  # lines, cages and symbols
_GIVENS_AND_FOG = (0, 4000, 4001)


def read(data: JsonObject) -> Imported:
    """Return the rules of a SudokuMaker file or link."""
    _require_known_version(str(data.get("formatVersion")))
    puzzle = MakerPuzzle(as_object(data.get("puzzle", data.get("sudoku")), "the puzzle", _PUZZLE_KEYS))

    rules = text_settings(puzzle.data, _TEXTS)
    rules["size"] = puzzle.width if puzzle.width == puzzle.height else f"{puzzle.height}x{puzzle.width}"
    rules["symbols"] = f"{puzzle.digits[0]}-{puzzle.digits[-1]}"
    rules["units"] = ["rows", "columns"] if puzzle.is_sudoku else []
    rules["constraints"] = []

    kinds = all_kinds()
    unchecked = []
    drawing_count = 0
    for constraint in puzzle.enabled_constraints:
        if constraint["type"] == _SCRIPT:
            name = _name_of_script(constraint)
            unchecked.append(f"script: {name}")
            shown = printable(name)[:_LONGEST_NAME_SHOWN]
            puzzle.doubts.append(f"the rule '{shown}' is JavaScript, and is not checked")
        elif constraint["type"] in _DRAWINGS or constraint.get("solverIgnored"):
            unchecked.append(f"drawing: {constraint.get('name') or 'unnamed'}")
            drawing_count += 1
        elif constraint["type"] not in _GIVENS_AND_FOG:
            for entry in _entries_of(puzzle, constraint):
                section = kinds[_keyword_of(entry)].section
                rules[section].append(entry)
    if drawing_count:
        puzzle.doubts.append(
            f"some drawings carry no rule, so whatever they mean is not checked: {drawing_count}"
        )

    rules |= _givens_and_solution(puzzle)
    return Imported(rules, unchecked, puzzle.doubts)


def _require_known_version(version: str) -> None:
    if _VERSION.fullmatch(version):
        numbers = tuple(int(part) for part in version.split("."))
        if numbers <= _NEWEST_VERSION:
            return
    newest = ".".join(map(str, _NEWEST_VERSION))
    raise ValueError(f"SudokuMaker's format {quote(version)} is not known here; the newest known is {newest}")


def _name_of_script(constraint: JsonObject) -> str:
    name = constraint.get("name")
    definition = constraint.get("definition")
    if not name and isinstance(definition, Mapping):
        name = definition.get("name")
    return str(name or "unnamed")


def _entries_of(puzzle: MakerPuzzle, constraint: JsonObject) -> Entries:
    """Return the entries that a constraint becomes. Refuse it if its type or one of its keys is unknown."""
    type_number = constraint["type"]
    if type_number not in _TYPES:
        raise ValueError(f"a constraint of type {type_number} cannot be checked here")
    known_type = _TYPES[type_number]
    as_object(constraint, f"the constraint of type {type_number}", (*_KEYS_OF_EVERY_TYPE, *known_type.keys))
    return known_type.read(puzzle, constraint)


def _keyword_of(entry: WrittenEntry) -> str:
    if isinstance(entry, str):
        return entry
    (keyword,) = entry
    return keyword


def _givens_and_solution(puzzle: MakerPuzzle) -> dict[str, str]:
    """Return the boards in `cells`. Their values are a solution only if every cell has one."""
    items = objects_under(puzzle.data, "cells")
    cell_count = puzzle.height * puzzle.width
    if len(items) != cell_count:
        raise ValueError(f"`cells` has {len(items)} cells, not {cell_count}")
    givens = [as_number(item.get("value"), "a given") if item.get("given") else None for item in items]
    values = [item.get("value") for item in items]
    solution = [] if None in values else as_solution(values, cell_count, puzzle.digits, puzzle.doubts)
    return board_settings(givens, solution, puzzle.width, highest_digit=puzzle.digits[-1])
