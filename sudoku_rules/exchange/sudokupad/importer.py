"""Converts SudokuPad's own format, scl. It holds givens, regions and cages; the rest is only a picture."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ...errors import listed, printable, quote
from ...grid.geometry import Cell, spell_cells
from ..importing import (
    METADATA_TEXTS,
    Imported,
    as_list,
    as_number,
    as_side,
    as_solution,
    as_texts,
    metadata_in,
    regions_entry,
    text_grid,
)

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
_PICTURES = "lines", "arrows", "overlays", "underlays"
_RULE_FLAGS = {"antiknight": "anti_knight", "antiking": "anti_king"}
_TOKEN = re.compile(
    r"""'(?P<text>(?:[^'\\]|\\.)*+)'?|(?P<word>[^][{},:']+)(?P<key>(?=:))?|(?P<gap>[\[,](?=,)|,(?=]))""",
    re.DOTALL,
)
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?|null")


def shorthand_as_json(text: str) -> str:
    """The shorthand has single quotes, short bare keys, bare colours, `t` and `f`, and nothing for `{}`."""

    def expand(token: re.Match[str]) -> str:
        if token["gap"]:
            return token["gap"] + "{}"
        if (word := token["word"]) is None:
            return '"' + token["text"].replace("\\'", "'") + '"'
        if token["key"] is not None:
            return json.dumps(_SHORT_KEYS.get(word, word))
        return word if _NUMBER.fullmatch(word) else json.dumps({"t": True, "f": False}.get(word, word))

    return _TOKEN.sub(expand, text)


def _cells(value: object) -> list[Cell]:
    places = (as_list(place, "a cell") for place in as_list(value, "cells"))
    return [Cell(as_number(row, "a row"), as_number(column, "a column")) for row, column in places]


def read(puzzle: Mapping[str, Any]) -> Imported:
    rows = [as_list(row, "a row of `cells`") or [{}] for row in puzzle["cells"]]
    height, width = as_side(len(rows)), as_side(max(map(len, rows), default=0))
    if any(len(row) != width or not all(isinstance(cell, Mapping) for cell in row) for row in rows):
        raise ValueError(f"`cells` is not {height} by {width} objects")
    cages = [cage for cage in as_list(puzzle.get("cages"), "`cages`") if isinstance(cage, Mapping)]
    own = puzzle.get("metadata")
    metadata = metadata_in(cages) | (dict(own) if isinstance(own, Mapping) else {})
    regions = [_cells(region) for region in as_list(puzzle.get("regions"), "`regions`")]
    has_lines = metadata.get("norowcol") not in (True, "true")
    # The format does not say what the digits are.
    highest = max(height, width) if has_lines else max(map(len, regions), default=9)
    doubts: list[str] = []
    region_of = {cell: number for number, region in enumerate(regions) for cell in region}
    units: list[Any] = ["rows", "columns"] * has_lines
    labels = [region_of.pop(Cell(row, column), None) for row in range(height) for column in range(width)]
    if region_of or sum(map(len, regions)) != len(labels) - labels.count(None):
        units += [{"region": spell_cells(region)} for region in regions]
    else:
        units += regions_entry(labels, width, highest, doubts)
    constraints: list[Any] = [
        ours for theirs, ours in _RULE_FLAGS.items() if metadata.get(theirs) in (True, "true")
    ]
    unchecked = [
        f"{key}: {len(items)}" for key in _PICTURES if (items := as_list(puzzle.get(key), f"`{key}`"))
    ]
    for cage in (cage for cage in cages if cage.get("cells") and not metadata_in([cage])):
        cells, value = spell_cells(_cells(cage["cells"])), str(cage.get("value", "")).strip()
        total = {"sum": as_number(value, "a cage's value")} if value.isdecimal() and value.strip("0") else {}
        if cage.get("unique") is False and total:
            constraints.append({"sum": {"cells": cells, **total}})
        elif total or cage.get("unique"):
            constraints.append({"cage": {"cells": cells, **total}})
        else:
            unchecked.append(f"cage: {cells} {value}")
    if unchecked:
        doubts.append(
            "SudokuPad's format has no rules, so only the givens, regions and cages are checked; "
            f"the rest is only a picture: {printable(listed(unchecked))}"
        )
    if flags := as_list(puzzle.get("global"), "`global`"):
        doubts.append(f"the rules under `global` are not checked: {listed(map(quote, flags))}")
        unchecked += [f"global: {quote(flag)}" for flag in flags]
    rules = as_texts(metadata, METADATA_TEXTS) | {
        "size": f"{height}x{width}",
        "symbols": f"1-{highest}",
        "units": units,
        "constraints": constraints,
    }
    values = (cell.get("value") for row in rows for cell in row)
    givens = [None if value in (None, "") else as_number(value, "a given") for value in values]
    solution = as_solution(metadata.get("solution"), height * width, range(1, highest + 1), doubts)
    if 0 in givens:
        raise ValueError(
            f"a given is 0, but the format does not say what the digits are, and 1 to {highest} is assumed"
        )
    boards = {"givens": givens, "solution": solution}
    rules |= {key: text_grid(board, width, len(str(highest))) for key, board in boards.items() if any(board)}
    return Imported(rules, unchecked, doubts)
