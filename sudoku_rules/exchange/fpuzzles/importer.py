"""Converts an f-puzzles puzzle to the data of a rule file. No rule is dropped: what is unknown is refused."""

from collections.abc import Callable
from typing import Any

from ...errors import listed, quote
from ...grid.geometry import Cell, spell_cells
from ...kinds import all_kinds, find_kind
from ..importing import (
    METADATA_TEXTS,
    Entries,
    Imported,
    JsonObject,
    WrittenEntry,
    arrow_entry,
    as_list,
    as_number,
    as_solution,
    board_settings,
    custom_entry,
    has_boxes,
    list_under,
    regions_entries,
    text_settings,
    unmarked_entry,
    usual_regions,
)
from .drawings import unchecked_colours, unchecked_drawings
from .puzzle import FPuzzle, cell_named, cells_named
from .table import KEYS, TEXTS, Form, Key

_BLANKS = (None, "", ".")
_USUAL_RATIO = 2
# An item may say where it is by any of these.
_PLACE_KEYS = ("cell", "cells", "direction")


def read(data: JsonObject) -> Imported:
    """Return the rules of an f-puzzles puzzle."""
    puzzle = FPuzzle(data)
    rules = text_settings(puzzle.metadata, METADATA_TEXTS) | text_settings(data, TEXTS)
    rules["size"] = puzzle.size
    rules["units"] = list(_units(puzzle))
    rules["constraints"] = list(_constraints(puzzle))
    unchecked = unchecked_drawings(puzzle) + unchecked_colours(puzzle)
    rules |= _givens_and_solution(puzzle)
    if puzzle.ruleless_counts:
        counts = listed(f"{count} `{key_name}`" for key_name, count in puzzle.ruleless_counts.items())
        puzzle.doubts.append(f"some drawings carry no rule, so whatever they mean is not checked: {counts}")
    return Imported(rules, unchecked, puzzle.doubts)


def _units(puzzle: FPuzzle) -> Entries:
    yield "rows"
    yield "columns"
    regions = list(puzzle.region_of.values())
    if regions != usual_regions(puzzle.size):
        yield from regions_entries(regions, width=puzzle.size, digit_count=puzzle.size, doubts=puzzle.doubts)
    elif has_boxes(puzzle.size):
        yield "boxes"
    keys = _keys_of_section("units")
    yield from _from_flags(puzzle, keys)
    yield from _from_items(puzzle, keys)


def _constraints(puzzle: FPuzzle) -> Entries:
    keys = _keys_of_section("constraints")
    yield from _from_flags(puzzle, keys)
    yield from _negatives(puzzle)
    yield from _marks_in_cells(puzzle)
    yield from _from_items(puzzle, keys)
    yield from _box_indexers(puzzle)


def _givens_and_solution(puzzle: FPuzzle) -> dict[str, str]:
    size = puzzle.size
    givens = [_given_in(item) for item in puzzle.grid.values()]
    written = puzzle.data.get("solution") or puzzle.metadata.get("solution")
    solution = as_solution(written, cell_count=size * size, digits=range(1, size + 1), doubts=puzzle.doubts)
    return board_settings(givens, solution, width=size, highest_digit=size)


def _given_in(item: JsonObject) -> int | None:
    """Return the value of a cell if it is a given. A value of 0 is a blank."""
    if not item.get("given") or item.get("value") in _BLANKS:
        return None
    return as_number(item["value"], "a cell of the givens") or None


# The rules that are not in the table


def _negatives(puzzle: FPuzzle) -> Entries:
    """Yield the bans on neighbours that have no dot, X or V between them."""
    marks = ["difference"] if puzzle.flag("nonconsecutive") else []
    marks += [mark for mark in list_under(puzzle.data, "negative") if mark != "foglight"]  # fog is no rule

    dot_keys = (*_PLACE_KEYS, "value")
    white_dots = list(puzzle.items("difference", dot_keys))
    black_dots = list(puzzle.items("ratio", dot_keys))
    ratios = {as_number(dot.get("value") or _USUAL_RATIO, "a `ratio` value") for dot in black_dots}
    # f-puzzles bans each ratio that a dot carries, and our `negative` only the usual one.
    if "ratio" in marks and any(ratio != _USUAL_RATIO for ratio in ratios):
        dotted_pairs = [puzzle.cells_of(dot, "difference") for dot in white_dots]
        dotted_pairs += [puzzle.cells_of(dot, "ratio") for dot in black_dots]
        yield unmarked_entry("ratio", ratios, dotted_pairs)
        marks = [mark for mark in marks if mark != "ratio"]

    if len(marks) == 1:
        yield {"negative": marks[0]}
    elif marks:
        yield {"negative": marks}


def _marks_in_cells(puzzle: FPuzzle) -> Entries:
    """Yield the rules that are written in the grid: given pencil marks, and parities."""
    for cell, item in puzzle.grid.items():
        pencil_marks = list_under(item, "givenPencilMarks")
        if pencil_marks:
            yield {"allowed": {"cells": str(cell), "symbols": pencil_marks}}
        parity = item.get("parity")
        if parity in ("Odd", "Even"):
            yield {parity.lower(): str(cell)}
        elif parity:
            raise ValueError(f"the `parity` of {cell} is {quote(parity)}, not Odd or Even")


def _box_indexers(puzzle: FPuzzle) -> Entries:
    """Yield, for each indexer, the rule that x at its place p in its region means p at place x."""
    for item in puzzle.items("boxindexer", ("cell", "cells")):
        for indexer in puzzle.cells_of(item, "boxindexer"):
            region = puzzle.region_of.get(indexer)
            if region is None:
                raise ValueError(f"the `boxindexer` at {indexer} is in no region")
            region_cells = [cell for cell in puzzle.grid if puzzle.region_of[cell] == region]
            place = region_cells.index(indexer) + 1
            # The indexer is `a` and v[0], so v[x] is the region's cell at place x.
            yield custom_entry("box index", f"v[a] == {place}", [indexer, *region_cells])


# The rules that are in the table, with a reader for each form


def _keys_of_section(section: str) -> list[Key]:
    """Return the keys whose kinds belong under `units`, or those under `constraints`."""
    kinds = all_kinds()
    return [key for key in KEYS if kinds[key.keyword].section == section]


def _from_flags(puzzle: FPuzzle, keys: list[Key]) -> Entries:
    """Yield an entry for each of those keys that is a flag, and is set."""
    for key in keys:
        if key.form == "flag" and puzzle.flag(key.name):
            yield {key.keyword: key.argument} if key.argument else key.keyword


def _from_items(puzzle: FPuzzle, keys: list[Key]) -> Entries:
    """Yield the entries of those keys that hold a list of items."""
    for key in keys:
        if key.form != "flag":
            yield from _READERS[key.form](puzzle, key)


def _read_cells(puzzle: FPuzzle, key: Key) -> Entries:
    cells = []
    for item in puzzle.items(key.name, ("cell", "cells")):
        cells += puzzle.cells_of(item, key.name)
    if cells:
        yield {key.keyword: spell_cells(cells)}


def _read_groups(puzzle: FPuzzle, key: Key) -> Entries:
    for item in puzzle.items(key.name, (*_PLACE_KEYS, *key.item_keys)):
        settings = _settings_of(puzzle, key, item)
        if settings is not None:
            yield _entry(key, spell_cells(puzzle.cells_of(item, key.name)), settings)


def _read_outside_clues(puzzle: FPuzzle, key: Key) -> Entries:
    for item in puzzle.items(key.name, (*_PLACE_KEYS, *key.item_keys)):
        settings = _settings_of(puzzle, key, item)
        if settings is not None:
            yield _entry(key, _line_of_sight(puzzle, key, item), settings)


def _read_lines(puzzle: FPuzzle, key: Key) -> Entries:
    for item in puzzle.items(key.name, ("lines", *key.item_keys)):
        for line in _lines_of(puzzle, key, item):
            cells = cells_named(line, key.name)
            if key.is_set:
                cells = list(dict.fromkeys(cells))
            yield _entry(key, spell_cells(cells), _settings_of(puzzle, key, item))


def _read_arrows(puzzle: FPuzzle, key: Key) -> Entries:
    for item in puzzle.items(key.name, ("cells", "lines")):
        circle = sorted(cells_named(item.get("cells"), key.name))
        for line in _lines_of(puzzle, key, item):
            cells = cells_named(line, key.name)
            if cells and cells[0] not in circle:
                raise ValueError(f"the arrow from {cells[0]} does not start in its circle")
            shaft = cells[1:]
            if shaft:
                yield arrow_entry(circle, shaft, highest_digit=puzzle.size)
            else:
                puzzle.note_ruleless(key.name)


_READERS: dict[Form, Callable[[FPuzzle, Key], Entries]] = {
    "cells": _read_cells,
    "group": _read_groups,
    "outside": _read_outside_clues,
    "lines": _read_lines,
    "arrow": _read_arrows,
}


def _entry(key: Key, cells: str, settings: dict[str, Any] | None) -> WrittenEntry:
    """Return an entry on some cells, in the short form if it has no other settings."""
    if settings:
        return {key.keyword: {"cells": cells, **settings}}
    return {key.keyword: cells}


def _lines_of(puzzle: FPuzzle, key: Key, item: JsonObject) -> list[object]:
    """Return an item's `lines`. An item that has none is counted as ruleless."""
    lines = as_list(item.get("lines"), f"the lines of `{key.name}`")
    if not lines:
        puzzle.note_ruleless(key.name)
    return lines


def _line_of_sight(puzzle: FPuzzle, key: Key, item: JsonObject) -> str:
    """Return the row or column that an outside clue looks along, as a span that starts next to the clue."""
    clue = cell_named(item.get("cell"))
    last = puzzle.size - 1
    margins = (-1, puzzle.size)
    is_above_or_below = clue.row in margins
    is_left_or_right = clue.column in margins
    if is_above_or_below == is_left_or_right:
        raise ValueError(f"the `{key.name}` clue at {clue} is not beside a row or a column")
    if is_above_or_below:
        top = Cell(0, clue.column)
        bottom = Cell(last, clue.column)
        return f"{top}:{bottom}" if clue.row < 0 else f"{bottom}:{top}"
    left = Cell(clue.row, 0)
    right = Cell(clue.row, last)
    return f"{left}:{right}" if clue.column < 0 else f"{right}:{left}"


def _settings_of(puzzle: FPuzzle, key: Key, item: JsonObject) -> dict[str, Any] | None:
    """Return our keys for an item, besides its cells, or None if it lacks one that the kind needs."""
    settings = {}
    for their_key, our_key in key.item_keys.items():
        written = item.get(their_key)
        setting: object
        if their_key == "value":
            setting = _value_of(key, written)
        elif their_key == "cloneCells":
            setting = spell_cells(cells_named(written, key.name))
        else:
            setting = written or None

        if setting is not None:
            settings[our_key] = setting
        elif _is_required(key, our_key):
            puzzle.note_ruleless(key.name)
            return None
        elif _is_text(key, written):
            puzzle.note_ruleless(key.name)  # the rule stands, but without what the text says
    return settings


def _value_of(key: Key, written: object) -> int | None:
    """Return the number in an item's `value`, or None if it has none."""
    if written in (None, "") or _is_text(key, written):
        return None
    if key.zero_is_none and str(written).strip() == "0":
        return None
    if isinstance(written, str) and written.upper() in key.value_words:
        return key.value_words[written.upper()]
    return as_number(written, f"a `{key.name}` value")


def _is_text(key: Key, written: object) -> bool:
    """Whether a value is something like `?` or `<10`, under a key where setters write such things."""
    return key.may_be_text and bool(written) and not str(written).strip().isdecimal()


def _is_required(key: Key, our_key: str) -> bool:
    """Whether an entry of the key's kind must have that key of ours."""
    kind = find_kind(key.keyword)
    assert kind is not None
    return kind.model_fields[our_key].is_required()
