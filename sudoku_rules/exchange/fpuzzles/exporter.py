"""Writes a ruleset in the f-puzzles format, if all its rules can be read back from that."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from ...checks import Allowed, Check, Distinct
from ...checks.diagrams import Diagram
from ...engine.model import Model
from ...errors import RulesetError, SudokuRulesError, listed
from ...grid.alphabet import BLANK
from ...grid.geometry import Cell, Geometry, first_step
from ...report import Rule
from ...rulefile.compile import compile_spec
from ...rulefile.entries import Entry
from ...rulefile.merge import merge
from ...rulefile.rulebook import Rulebook
from .. import read_data
from ..importing import usual_regions
from .table import DIRECTIONS, KEYS, TEXTS, Key

_MOST_KINDS_LISTED = 30  # more than usual, as the user must deal with each
_SUMS_OF_X_AND_V = (10, 5)
_DIRECTION_OF_STEP = {step: direction for direction, step in DIRECTIONS.items()}


def write(rulebook: Rulebook) -> dict[str, Any]:
    """Return a ruleset as f-puzzles data. Raise SudokuRulesError if that would not have the same rules."""
    model = rulebook.model
    _require_plain_board(model)
    puzzle: dict[str, Any] = {}
    for their_key, our_key in TEXTS.items():
        text = rulebook.spec.get(our_key)
        if text:
            puzzle[their_key] = text
    puzzle["size"] = len(model.alphabet)
    puzzle["grid"] = _grid(model)
    if rulebook.solution:
        puzzle["solution"] = [0 if code == BLANK else code + 1 for code in rulebook.solution]
    for entry in rulebook.entries:
        _add_entry(puzzle, entry, model)
    _require_same_rules(puzzle, model)
    for entry in rulebook.entries:
        _require_one_reading(entry.kind, model.geometry)
    return puzzle


def _require_plain_board(model: Model) -> None:
    """Refuse a board that f-puzzles cannot hold. On any other, a value is its code plus 1."""
    size = len(model.alphabet)
    is_one_square = model.geometry.shape == (size, size) and model.slot_count == size * size
    counts_from_one = model.alphabet.values == tuple(range(1, size + 1))
    if not (is_one_square and counts_from_one):
        raise SudokuRulesError(
            "f-puzzles holds only one square grid, with no holes or layers, of the values 1 to its size"
        )


# Reading back


def _require_same_rules(puzzle: dict[str, Any], model: Model) -> None:
    """Read the puzzle back, and compare checks. That shows a key that f-puzzles lacks or reads otherwise."""
    try:
        theirs = _kinds_by_meaning(_read_back(puzzle))
    except RulesetError:
        theirs = {}
    ours = _kinds_by_meaning(model)
    lost = _kinds_only_in(ours, compared_with=theirs)
    if lost:
        raise SudokuRulesError(f"f-puzzles cannot hold {listed(lost, most=_MOST_KINDS_LISTED)} as used here")
    added = _kinds_only_in(theirs, compared_with=ours)
    if added:
        raise SudokuRulesError(f"f-puzzles would add rules of the kind {listed(added)}")


def _read_back(puzzle: dict[str, Any]) -> Model:
    source = read_data(puzzle, "<f-puzzles>")
    assert source is not None
    return compile_spec(merge(source)).model


def _kinds_by_meaning(model: Model) -> dict[object, str]:
    """Return, for the meaning of each check, the kind of the rule that it comes from."""
    return {
        _meaning(check): origin.rule.kind for check, origin in zip(model.checks, model.origins, strict=True)
    }


def _meaning(check: Check) -> object:
    """Return a hashable value that is equal for two checks, of different models, that say the same."""
    if isinstance(check, Distinct):
        return frozenset(check.slots)  # their order does not matter
    parts = [getattr(check, field.name) for field in fields(check)]
    return tuple(repr(part) if isinstance(part, Diagram) else part for part in parts)


def _kinds_only_in(kinds: Mapping[object, str], compared_with: Mapping[object, str]) -> list[str]:
    """Return each kind, once and in backquotes, that has a check which the other model lacks."""
    unmatched = [f"`{kind}`" for meaning, kind in kinds.items() if meaning not in compared_with]
    return list(dict.fromkeys(unmatched))


def _require_one_reading(kind: Any, geometry: Geometry) -> None:
    """Refuse an entry that comes back here as it was, but that SudokuSolver would take for another."""
    if kind.keyword == "little_killer":
        down, right = first_step(kind.cells)
        first, last = kind.cells[0], kind.cells[-1]
        beyond = Cell(first.row - down, first.column - right), Cell(last.row + down, last.column + right)
        is_misread = any(cell in geometry.index for cell in beyond)
        cause = "would add up its whole diagonal"
    elif kind.keyword == "xv":
        is_misread = kind.sum not in _SUMS_OF_X_AND_V
        cause = "know only the sums 5 and 10"
    elif kind.keyword == "region_sum":
        is_misread = kind.cells[0] == kind.cells[-1]
        cause = "would not join the ends of its loop"
    else:
        return
    if is_misread:
        raise SudokuRulesError(
            f"f-puzzles cannot hold the `{kind.keyword}` at {kind.cells[0]}: other programs {cause}"
        )


# The grid


def _grid(model: Model) -> list[list[dict[str, Any]]]:
    """Return the rows of `grid`, which holds the givens, the regions and the `allowed` rules."""
    size = len(model.alphabet)
    region_of: dict[Cell, int] = {}
    for region, box in enumerate(model.boxes):
        region_of |= dict.fromkeys(box, region)

    items = []
    for cell, code, usual_region in zip(model.geometry.cells, model.start, usual_regions(size), strict=True):
        item: dict[str, Any] = {}
        if code != BLANK:
            item["value"] = code + 1
            item["given"] = True
        if region_of.get(cell) != usual_region:
            item["region"] = region_of.get(cell)
        items.append(item)

    for check, origin in zip(model.checks, model.origins, strict=True):
        if isinstance(check, Allowed) and origin.rule.kind == "allowed":
            values = [code + 1 for code in range(size) if check.mask & (1 << code)]
            items[check.slots[0]]["givenPencilMarks"] = values
    return [items[start : start + size] for start in range(0, len(items), size)]


# The entries. Their `kind` is typed as Any, since which fields it has depends on its row in the table.


def _add_entry(puzzle: dict[str, Any], entry: Entry, model: Model) -> None:
    """Add an entry to the puzzle, if f-puzzles has a key for it. Reading back finds those that it has not."""
    kind: Any = entry.kind
    key = _key_for(kind)
    if kind.keyword == "non_consecutive":
        puzzle["nonconsecutive"] = True
    elif kind.keyword == "negative":
        for mark in kind.marks:
            if mark == "difference":
                puzzle["nonconsecutive"] = True
            else:
                puzzle.setdefault("negative", []).append(mark)
    elif kind.keyword == "diagonals":
        puzzle["diagonal-"] = True
        puzzle["diagonal+"] = True
    elif key and key.form == "flag":
        puzzle[key.name] = True
    elif key:
        for rule in entry.rules:
            puzzle.setdefault(key.name, []).extend(_items(key, kind, rule))
    elif kind.section == "units" and kind.keyword not in ("rows", "columns"):
        for rule in entry.rules:
            if rule.cells not in model.boxes:  # those are in the grid
                puzzle.setdefault("extraregion", []).append({"cells": _names(rule.cells)})


def _key_for(kind: Any) -> Key | None:
    """Return the row of the table for a kind, and for its argument if that decides between rows."""
    for key in KEYS:
        if key.keyword != kind.keyword:
            continue
        if key.argument is None or key.argument == getattr(kind, kind.argument):
            return key
    return None


def _items(key: Key, kind: Any, rule: Rule) -> list[dict[str, Any]]:
    """Return the items that stand for one rule under its key."""
    cells = getattr(kind, "cells", None) or rule.cells
    names = _names(cells)
    settings = _settings(key, kind)
    if key.form == "cells":
        return [{"cell": name, "cells": [name]} for name in names]
    if key.form == "lines":
        return [{"lines": [names], **settings}]
    if key.form == "arrow":
        start = _nearest(kind.circle, to=cells[0])  # their line starts in the circle
        return [{"cells": _names(kind.circle), "lines": [_names([start, *cells])]}]
    if key.form == "outside":
        return [{"cell": _name_of_clue(cells), **settings}]
    if kind.keyword == "little_killer":
        direction = _DIRECTION_OF_STEP.get(first_step(cells))
        return [{"cells": names, "cell": _name_of_clue(cells), "direction": direction, **settings}]
    return [{"cells": names, **settings}]


def _settings(key: Key, kind: Any) -> dict[str, Any]:
    """Return the keys that an item has besides its cells."""
    attribute_of = {field.alias or name: name for name, field in type(kind).model_fields.items()}
    word_of = {value: word for word, value in key.value_words.items()}
    settings: dict[str, Any] = {}
    for their_key, our_key in key.item_keys.items():
        setting = getattr(kind, attribute_of[our_key])
        if their_key == "cloneCells":
            settings[their_key] = _names(setting)
        elif their_key == "values":
            settings[their_key] = [int(symbol) if symbol.isdecimal() else symbol for symbol in setting]
        elif setting is not None:
            settings[their_key] = word_of.get(setting, str(setting))
    return settings


def _nearest(cells: Sequence[Cell], to: Cell) -> Cell:
    return min(cells, key=lambda cell: abs(cell.row - to.row) + abs(cell.column - to.column))


def _name_of_clue(cells: Sequence[Cell]) -> str:
    """Return the name of the place beside the board from which a clue looks along those cells."""
    down, right = first_step(cells)
    return _name(Cell(cells[0].row - down, cells[0].column - right))


def _name(cell: Cell) -> str:
    """Return a cell as f-puzzles spells it: `R1C1`."""
    return str(cell).upper()


def _names(cells: Sequence[Cell]) -> list[str]:
    return [_name(cell) for cell in cells]
