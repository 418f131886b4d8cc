"""Turns the clues and the entries that a program or a record gives into what a rule file would have."""

import re
from collections.abc import Collection, Mapping
from math import isqrt
from numbers import Integral, Real
from typing import Any

from .. import limits
from ..boards.values import plain
from ..errors import RulesetError, quote
from ..grid.geometry import Cell
from ..kinds import find_kind
from ..lowering.clues import NO_MARK, mark_count
from ..lowering.words import as_list
from ..rulefile.document import from_python

SECTIONS = ("units", "constraints")

# The keys of an entry that hold one group of cells, and those that hold several.
_KEYS_OF_A_GROUP = ("cells", "circle", "copy")
_KEYS_OF_GROUPS = ("groups", "except")
_OTHER_KEYS_OF_CELLS = frozenset([*_KEYS_OF_A_GROUP, *_KEYS_OF_GROUPS]) - {"cells"}
# A kind that is drawn with only these takes single cells too, so `[3, 4]` could be one cell or two.
_SHAPES_OF_ONE_CELL = ("circle", "square", "fill", "note", "inward", "outward")
_CELL_NAME = re.compile(r"\s*[rR][0-9]+[cC][0-9]")
_NONE_IN_AN_ARRAY = -1


def as_written(keys: Mapping[str, Any], width: int) -> dict[str, Any]:
    """Return some keys with their arrays as lists, and their cells by name. `width` is the board's."""
    written = dict(keys)
    if isinstance(keys.get("clues"), Mapping):
        written["clues"] = {name: _clue_as_written(clue) for name, clue in keys["clues"].items()}
    if isinstance(keys.get("groups"), Mapping):
        written["groups"] = {name: _groups_as_written(each, width) for name, each in keys["groups"].items()}
    for section in SECTIONS:
        if isinstance(keys.get(section), list | tuple):
            written[section] = [_entry_as_written(entry, width) for entry in keys[section]]
    return written


# Clues


def _clue_as_written(clue: object, depth: int = 0) -> object:
    if isinstance(clue, str) or depth > 2:  # a grid's marks are at that depth
        return clue
    clue = plain(clue)
    if isinstance(clue, Mapping):
        return {side: _clue_as_written(marks, depth + 1) for side, marks in clue.items()}
    if isinstance(clue, list | tuple):
        return [_clue_as_written(item, depth + 1) for item in clue]
    return _mark_as_written(clue) if depth else clue


def _mark_as_written(item: object) -> object:
    """Return a dot for what an array has in place of a mark. pandas makes floats of a column with gaps."""
    if item is None or item == _NONE_IN_AN_ARRAY or item != item:  # only NaN differs from itself
        return NO_MARK
    if isinstance(item, float) and item.is_integer():
        return int(item)
    return item


def side_of_grid(clue: object) -> int | None:
    """Return the side of the square that a clue has a mark for each cell of, or None."""
    try:
        count = mark_count(from_python(_clue_as_written(clue), "").data)
    except ValueError:
        return None
    side = isqrt(count)
    return side if side > 1 and side * side == count else None


# Entries


def _entry_as_written(entry: object, width: int) -> object:
    if not isinstance(entry, dict) or len(entry) != 1:
        return entry
    [(keyword, body)] = entry.items()
    if type(body) is dict and type(body.get("cells")) is str and _OTHER_KEYS_OF_CELLS.isdisjoint(body):
        return entry  # most are so
    if not isinstance(body, Mapping):
        return {keyword: _argument_as_written(keyword, body, width)}
    keys = dict(body)
    has_pairs = any(_has_pairs(keys.get(key)) for key in _KEYS_OF_A_GROUP)
    for key in _KEYS_OF_A_GROUP:
        if key in keys:
            cells = keys[key]
            is_one_pair = has_pairs and _is_a_pair(cells)
            keys[key] = _group_as_written([cells] if is_one_pair else cells, width)
    for key in _KEYS_OF_GROUPS:
        if isinstance(keys.get(key), list | tuple):
            keys[key] = [_group_as_written(group, width) for group in keys[key]]
    return {keyword: keys}


def _argument_as_written(keyword: object, argument: object, width: int) -> object:
    """Return what follows a keyword's colon. Unless the kind is a defined one, it says if that is cells."""
    if isinstance(argument, str) or not isinstance(keyword, str):
        return argument
    kind = find_kind(keyword)
    if kind and kind.argument != "cells":
        return argument
    if _takes_one_cell(keyword) and _is_a_pair(argument) and not isinstance(argument, Cell):
        cause = f"{quote(argument)} could be one cell or two; write [[row, column]], or name the cells"
        raise RulesetError(f"{keyword}: {cause}")
    return _group_as_written(argument, width)


def _takes_one_cell(keyword: str) -> bool:
    kind = find_kind(keyword)
    return bool(kind and kind.look and all(mark.shape in _SHAPES_OF_ONE_CELL for mark in kind.look.marks))


def _groups_as_written(groups: object, width: int) -> object:
    """Return a set of `groups` with its cells by name, if it lists them and is no map."""
    if not isinstance(groups, list) or not lists_entries(groups):
        return groups
    return [_group_as_written(group, width) for group in groups]


def _group_as_written(cells: object, width: int) -> object:
    """Return cells by their names, if they are given as `[row, column]` or by their indexes, from 0."""
    if isinstance(cells, str):
        return cells
    cells = plain(cells)
    if _is_whole(cells) or isinstance(cells, Cell):
        cells = [cells]
    if not isinstance(cells, list | tuple):
        return cells
    names = [_name_of_cell(cell, width) for cell in cells]
    are_single_cells = all(isinstance(name, str) and " " not in name for name in names)
    return " ".join(names) if names and are_single_cells else names


def _name_of_cell(cell: Any, width: int) -> Any:
    if _is_whole(cell):
        cell = divmod(int(cell), width)
    if _is_a_pair(cell) and max(map(abs, cell)) <= limits.CELL_REFERENCES:  # a huge number cannot be printed
        return str(Cell(int(cell[0]), int(cell[1])))
    return cell


def _is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def _is_a_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and _is_whole(value[0]) and _is_whole(value[1])


def _has_pairs(cells: object) -> bool:
    return isinstance(cells, list | tuple) and bool(cells) and _is_a_pair(cells[0])


# The columns of a record


def keyword_of_column(name: str, defined: Collection[str] = ()) -> str | None:
    """Return the kind whose plural a column's name is, the section that it is named for, or else None."""
    name = name.strip().casefold().replace(" ", "_").replace("-", "_")
    if name in SECTIONS:
        return name
    if not name.endswith("s"):
        return None
    for keyword in (name[:-1], name.removesuffix("es"), name):
        kind = find_kind(keyword)
        if keyword in defined or (kind and {"cells", "groups"} & kind.model_fields.keys()):
            return keyword
    return None


def may_list_entries(name: str, has_bare_numbers: bool, defined: Collection[str]) -> bool:
    """Return whether a column may list entries, by its name and by whether its lists have only numbers."""
    keyword = keyword_of_column(name, defined)
    return keyword is not None and (not has_bare_numbers or _takes_one_cell(keyword))


def lists_entries(value: object) -> bool:
    """Return whether the value under a name such as `cages` is a list of entries, and not a grid."""
    if not isinstance(value, list):
        return False
    if all(isinstance(item, Mapping) for item in value):
        return True
    cells = [cell for item in value for cell in as_list(item)]
    if all(isinstance(cell, list) or (isinstance(cell, str) and _CELL_NAME.match(cell)) for cell in cells):
        return True
    # A grid in which every number is different would group nothing.
    are_lists_of_numbers = all(isinstance(item, list) for item in value) and all(
        isinstance(cell, Real) for cell in cells
    )
    return are_lists_of_numbers and len(set(cells)) == len(cells)


def section_of(entry: object, default: str) -> str:
    """Return the section that an entry belongs under. A record need not tell units from constraints."""
    keyword = next(iter(entry), None) if isinstance(entry, Mapping) else entry
    kind = find_kind(keyword) if isinstance(keyword, str) else None
    return kind.section if kind else default
