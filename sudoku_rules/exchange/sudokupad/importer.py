"""Converts SudokuPad's own format, scl. It holds givens, regions and cages; the rest is only a picture."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import chain

from ...errors import listed, printable, quote
from ...grid.geometry import Cell, spell_cells
from ..importing import (
    METADATA_TEXTS,
    Imported,
    JsonObject,
    Values,
    WrittenEntry,
    as_list,
    as_number,
    as_side,
    as_solution,
    board_settings,
    holds_metadata,
    is_set_in,
    list_under,
    metadata_in_cages,
    regions_entries,
    text_settings,
)

# The keys that hold only a picture, and our kind for each flag in the metadata.
_PICTURE_KEYS = ("lines", "arrows", "overlays", "underlays")
_RULE_FLAGS = {"antiknight": "anti_knight", "antiking": "anti_king"}

_DEFAULT_HIGHEST_DIGIT = 9


def read(puzzle: JsonObject) -> Imported:
    """Return as much of a SudokuPad puzzle's rules as its data tells."""
    rows = _read_rows(puzzle)
    height = len(rows)
    width = len(rows[0])
    cages = [cage for cage in list_under(puzzle, "cages") if isinstance(cage, Mapping)]
    metadata = metadata_in_cages(cages)
    if isinstance(puzzle.get("metadata"), Mapping):
        metadata.update(puzzle["metadata"])
    regions = [_read_cells(region) for region in list_under(puzzle, "regions")]
    doubts: list[str] = []

    # The format does not say what the digits are, so they are taken to fill the largest unit.
    units: list[WrittenEntry]
    if is_set_in(metadata, "norowcol"):
        units = []
        highest_digit = max(map(len, regions), default=_DEFAULT_HIGHEST_DIGIT)
    else:
        units = ["rows", "columns"]
        highest_digit = max(height, width)
    units += _region_entries(regions, height, width, highest_digit, doubts)

    constraints: list[WrittenEntry] = [
        keyword for flag, keyword in _RULE_FLAGS.items() if is_set_in(metadata, flag)
    ]
    unchecked = _count_pictures(puzzle)
    constraints += _cage_entries(cages, unchecked)
    if unchecked:
        doubts.append(
            "SudokuPad's format has no rules, so only the givens, regions and cages are checked; "
            f"the rest is only a picture: {printable(listed(unchecked))}"
        )
    global_flags = [quote(flag) for flag in list_under(puzzle, "global")]
    if global_flags:
        doubts.append(f"the rules under `global` are not checked: {listed(global_flags)}")
        unchecked += [f"global: {flag}" for flag in global_flags]

    rules = text_settings(metadata, METADATA_TEXTS)
    rules["size"] = f"{height}x{width}"
    rules["symbols"] = f"1-{highest_digit}"
    rules["units"] = units
    rules["constraints"] = constraints
    rules |= _givens_and_solution(rows, metadata, highest_digit, doubts)
    return Imported(rules, unchecked, doubts)


def _read_rows(puzzle: JsonObject) -> list[list[JsonObject]]:
    """Return what is written for each cell, in rows of one length. There is at least one cell."""
    # In the shorthand, a row of one empty cell is written as an empty row.
    rows = [as_list(row, "a row of `cells`") or [{}] for row in puzzle["cells"]]
    height = as_side(len(rows))
    width = as_side(max(map(len, rows)))
    for row in rows:
        if len(row) != width or not all(isinstance(item, Mapping) for item in row):
            raise ValueError(f"`cells` is not {height} by {width} objects")
    return rows


def _read_cells(pairs: object) -> list[Cell]:
    """Return the cells of a list in which each is [row, column]."""
    cells = []
    for pair in as_list(pairs, "cells"):
        row, column = as_list(pair, "a cell")
        cells.append(Cell(as_number(row, "a row"), as_number(column, "a column")))
    return cells


def _region_entries(
    regions: Sequence[Sequence[Cell]], height: int, width: int, digit_count: int, doubts: list[str]
) -> list[WrittenEntry]:
    """Return one map of the regions, or an entry for each if they overlap or leave the board."""
    region_of: dict[Cell, int] = {}
    for region, cells in enumerate(regions):
        region_of |= dict.fromkeys(cells, region)
    cell_regions = [region_of.get(Cell(row, column)) for row in range(height) for column in range(width)]
    mapped_count = len(cell_regions) - cell_regions.count(None)
    listed_count = sum(map(len, regions))
    if mapped_count != listed_count:
        return [{"region": spell_cells(cells)} for cells in regions]
    return regions_entries(cell_regions, width, digit_count, doubts)


def _count_pictures(puzzle: JsonObject) -> list[str]:
    """Return a line for each sort of shape that the puzzle has, with how many."""
    lines = []
    for key in _PICTURE_KEYS:
        shapes = list_under(puzzle, key)
        if shapes:
            lines.append(f"{key}: {len(shapes)}")
    return lines


def _cage_entries(cages: Sequence[JsonObject], unchecked: list[str]) -> list[WrittenEntry]:
    """Return an entry for each cage that has a sum or bans repeats. List any other in `unchecked`."""
    entries: list[WrittenEntry] = []
    for cage in cages:
        if not cage.get("cells") or holds_metadata(cage):
            continue
        cells = spell_cells(_read_cells(cage["cells"]))
        label = str(cage.get("value", "")).strip()
        has_sum = label.isdecimal() and label.strip("0") != ""
        if has_sum:
            # Most killer cages lack `unique`, so only an outright false allows repeats.
            keyword = "sum" if cage.get("unique") is False else "cage"
            entries.append({keyword: {"cells": cells, "sum": as_number(label, "a cage's value")}})
        elif cage.get("unique"):
            entries.append({"cage": {"cells": cells}})
        else:
            unchecked.append(f"cage: {cells} {label}")
    return entries


def _givens_and_solution(
    rows: Sequence[Sequence[JsonObject]], metadata: JsonObject, highest_digit: int, doubts: list[str]
) -> dict[str, str]:
    values = [item.get("value") for item in chain.from_iterable(rows)]
    givens: Values = [None if value in (None, "") else as_number(value, "a given") for value in values]
    solution = as_solution(metadata.get("solution"), len(givens), range(1, highest_digit + 1), doubts)
    if 0 in givens:
        raise ValueError(
            "a given is 0, but the format does not say what the digits are, "
            f"and 1 to {highest_digit} is assumed"
        )
    return board_settings(givens, solution, width=len(rows[0]), highest_digit=highest_digit)


# The shorthand, in which many links have their puzzle

_SHORT_KEYS = {
    "ce": "cells",
    "ca": "cages",
    "re": "regions",
    "v": "value",
    "t": "title",
    "l": "lines",
    "a": "arrows",
    "o": "overlays",
    "u": "underlays",
}
_SHORT_VALUES = {"t": "true", "f": "false"}
_SHORTHAND_TOKEN = re.compile(
    r"""
    ' (?P<text> (?: [^'\\] | \\. )*+ ) '?  # possessive, and the end is optional, so that it never backtracks
    | (?P<word> [^][{},:']+ ) (?P<is_key> (?=:) )?
    | (?P<before_gap> [\[,] (?=,) | , (?=]) )  # an item of a list is left out after this
    """,
    re.DOTALL | re.VERBOSE,
)
_NUMBER_OR_NULL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?|null")


def shorthand_as_json(text: str) -> str:
    """Return the JSON for a text in SudokuPad's shorthand.

    The shorthand has single quotes, short bare keys, bare colours, `t` and `f`, and nothing for `{}`.
    """
    return _SHORTHAND_TOKEN.sub(_token_as_json, text)


def _token_as_json(token: re.Match[str]) -> str:
    if token["before_gap"] is not None:
        return token["before_gap"] + "{}"
    if token["text"] is not None:
        text = token["text"].replace("\\'", "'")
        return f'"{text}"'
    word = token["word"]
    if token["is_key"] is not None:
        return json.dumps(_SHORT_KEYS.get(word, word))
    if word in _SHORT_VALUES:
        return _SHORT_VALUES[word]
    if _NUMBER_OR_NULL.fullmatch(word):
        return word
    return json.dumps(word)
