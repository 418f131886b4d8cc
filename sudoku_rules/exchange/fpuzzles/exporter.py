"""Writes a ruleset in the f-puzzles format, if all its rules can be read back from that."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from ...checks import Allowed, Check, Distinct
from ...checks.diagrams import Diagram
from ...errors import RulesetError, SudokuRulesError, listed
from ...grid.alphabet import BLANK
from ...grid.geometry import Cell, first_step
from ...report import Rule
from ...rulefile.compile import compile_spec
from ...rulefile.entries import Entry
from ...rulefile.merge import merge
from ...rulefile.rulebook import Rulebook
from .. import read_data
from ..importing import usual_regions
from .importer import DIRECTIONS, TEXTS
from .table import KEYS, Key


def write(rulebook: Rulebook) -> dict[str, Any]:
    model, size = rulebook.model, len(rulebook.model.alphabet)
    if (
        model.slot_count != size**2
        or model.geometry.shape != (size, size)
        or model.alphabet.values != tuple(range(1, size + 1))
    ):
        raise SudokuRulesError(
            "f-puzzles holds only one square grid, with no holes or layers, of the values 1 to its size"
        )
    puzzle: dict[str, Any] = {
        theirs: text for theirs, ours in TEXTS.items() if (text := rulebook.spec.get(ours))
    }
    puzzle |= {"size": size, "grid": _grid(rulebook)}
    if rulebook.solution:
        puzzle["solution"] = [0 if code == BLANK else code + 1 for code in rulebook.solution]
    for entry in rulebook.entries:
        _add_entry(puzzle, entry, rulebook)
    # A key that f-puzzles lacks, or reads in another way, shows here.
    theirs = {}
    with suppress(RulesetError):
        theirs = _kinds_by_check(_read_back(puzzle))
    ours = _kinds_by_check(rulebook)
    if lost := dict.fromkeys(kind for check, kind in ours.items() if check not in theirs):
        raise SudokuRulesError(
            f"f-puzzles cannot hold {listed((f'`{kind}`' for kind in lost), most=30)} as used here"
        )
    if added := dict.fromkeys(kind for check, kind in theirs.items() if check not in ours):
        raise SudokuRulesError(
            f"f-puzzles would add rules of the kind {listed(f'`{kind}`' for kind in added)}"
        )
    return puzzle


def _read_back(puzzle: dict[str, Any]) -> Rulebook:
    source = read_data(puzzle, "<f-puzzles>")
    assert source is not None
    return compile_spec(merge(source))


def _kinds_by_check(rulebook: Rulebook) -> dict[object, str]:
    def meaning(check: Check) -> object:
        if isinstance(check, Distinct):
            return frozenset(check.slots)
        parts = (getattr(check, field.name) for field in fields(check))
        return tuple(repr(part) if isinstance(part, Diagram) else part for part in parts)

    model = rulebook.model
    return {
        meaning(check): origin.rule.kind for check, origin in zip(model.checks, model.origins, strict=True)
    }


def _grid(rulebook: Rulebook) -> list[list[dict[str, Any]]]:
    model, size = rulebook.model, len(rulebook.model.alphabet)
    region_of = {cell: number for number, box in enumerate(model.boxes) for cell in box}
    cells: list[dict[str, Any]] = []
    for cell, code, usual in zip(model.geometry.cells, model.start, usual_regions(size), strict=True):
        cells.append({} if code == BLANK else {"value": code + 1, "given": True})
        if region_of.get(cell) != usual:
            cells[-1]["region"] = region_of.get(cell)
    for check, origin in zip(model.checks, model.origins, strict=True):
        if isinstance(check, Allowed) and origin.rule.kind == "allowed":
            cells[check.slots[0]]["givenPencilMarks"] = [
                code + 1 for code in range(size) if check.mask >> code & 1
            ]
    return [cells[at : at + size] for at in range(0, size**2, size)]


def _names(cells: Sequence[Cell]) -> list[str]:
    return [str(cell).upper() for cell in cells]


def _add_entry(puzzle: dict[str, Any], entry: Entry, rulebook: Rulebook) -> None:
    kind: Any = entry.kind
    ways = [how for how in KEYS if how.keyword == kind.keyword]
    ways = [how for how in ways if not how.argument or how.argument == getattr(kind, kind.argument)]
    if kind.keyword in ("negative", "non_consecutive"):
        for mark in getattr(kind, "marks", ["difference"]):
            puzzle |= (
                {"nonconsecutive": True}
                if mark == "difference"
                else {"negative": [*puzzle.get("negative", []), mark]}
            )
    elif kind.keyword == "diagonals":
        puzzle |= {"diagonal-": True, "diagonal+": True}
    elif ways and ways[0].form == "flag":
        puzzle[ways[0].key] = True
    elif ways:
        for rule in entry.rules:
            puzzle.setdefault(ways[0].key, []).extend(_items(ways[0], kind, rule))
    elif kind.section == "units" and kind.keyword not in ("rows", "columns"):
        for rule in (rule for rule in entry.rules if rule.cells not in rulebook.model.boxes):
            puzzle.setdefault("extraregion", []).append({"cells": _names(rule.cells)})


def _items(how: Key, kind: Any, rule: Rule) -> Iterator[dict[str, Any]]:
    cells, keys = getattr(kind, "cells", None) or rule.cells, dict[str, Any]()
    attributes = {field.alias or name: name for name, field in type(kind).model_fields.items()}
    words = {number: word for word, number in how.words.items()}
    for theirs, ours in how.keys.items():
        value = getattr(kind, attributes[ours])
        if theirs.endswith("Cells"):
            keys[theirs] = _names(value)
        elif theirs == "values":
            keys[theirs] = [int(symbol) if symbol.isdecimal() else symbol for symbol in value]
        elif value is not None:
            keys[theirs] = words.get(value, str(value))
    if how.form == "cells":
        yield from ({"cell": name, "cells": [name]} for name in _names(cells))
    elif how.form == "lines":
        yield {"lines": [_names(cells)], **keys}
    elif how.form == "arrow":
        start = min(
            kind.circle, key=lambda cell: abs(cell.row - cells[0].row) + abs(cell.column - cells[0].column)
        )
        yield {"cells": _names(kind.circle), "lines": [_names([start, *cells])]}
    elif how.form == "outside":
        yield {"cell": _clue(cells)[0], **keys}
    else:
        place = (
            dict(zip(("cell", "direction"), _clue(cells), strict=True))
            if kind.keyword == "little_killer"
            else {}
        )
        yield {"cells": _names(cells), **place, **keys}


def _clue(cells: Sequence[Cell]) -> tuple[str, str | None]:
    """Where it stands, and its direction if that is diagonal."""
    (row, column), step = cells[0], first_step(cells)
    direction = next((name for name, own in DIRECTIONS.items() if own == step), None)
    return f"R{row - step[0] + 1}C{column - step[1] + 1}", direction
