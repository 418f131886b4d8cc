"""Writes the clues and the maps that were made as keys of a rule file."""

import string
from collections.abc import Mapping, Sequence
from typing import Any

from ..grid.geometry import Cell, Geometry, Group, spell_cells
from ..lowering.clues import NO_MARK, SIDES, Outside
from .laying import Laid
from .sorts import Lie, Sort, as_mark

_LETTERS = string.ascii_uppercase + string.ascii_lowercase


def keys_of(geometry: Geometry, maps: Mapping[str, Sequence[Group]], clues: Sequence[Laid]) -> dict[str, Any]:
    """Return the keys that add some maps and clues to the rules that they were made for."""
    given: dict[str, object] = {name: _map(geometry, groups) for name, groups in maps.items()}
    entries: list[object] = []
    for sort in dict.fromkeys(clue.sort for clue in clues):
        of_sort = sorted((clue for clue in clues if clue.sort is sort), key=lambda clue: clue.cells)
        if sort.is_declared:
            given |= _declared(geometry, sort, of_sort)
        else:
            entries += map(_entry, of_sort)
    keys = {"clues": given, "constraints": entries}
    return {key: value for key, value in keys.items() if value}


def _entry(clue: Laid) -> dict[str, Any]:
    sort = clue.sort
    keys: dict[str, Any] = {
        key: spell_cells(cells) for key, cells in sort.kind_class.keys_of_cells(clue.cells).items()
    }
    for key, number in zip(sort.open_keys, clue.numbers, strict=True):
        keys[key] = list(number) if isinstance(number, tuple) else number
    is_short = list(keys) == [sort.kind_class.argument]
    return {sort.name: keys["cells"] if is_short else keys}


def _declared(geometry: Geometry, sort: Sort, clues: Sequence[Laid]) -> dict[str, object]:
    """Return the grid or the margin that has the numbers of some clues, after their map if that was made."""
    marks = {clue.place or clue.cells[0]: as_mark(clue.numbers[0]) for clue in clues}
    if sort.lie is Lie.MARGIN:
        return {sort.name: _margin(geometry, marks)}
    numbers = {sort.name: _grid(geometry, marks, separator=" ")}
    if sort.lie is Lie.CAGE:
        return {sort.over[0]: _map(geometry, [clue.cells for clue in clues]), **numbers}
    return dict(numbers)


def _map(geometry: Geometry, groups: Sequence[Group]) -> str:
    """Return a grid with a letter for each group or, if there are too many, a number."""
    has_enough_letters = len(groups) <= len(_LETTERS)
    labels = _LETTERS if has_enough_letters else [str(number) for number in range(1, len(groups) + 1)]
    marks = {cell: label for group, label in zip(sorted(groups), labels, strict=False) for cell in group}
    return _grid(geometry, marks, separator="" if has_enough_letters else " ")


def _grid(geometry: Geometry, marks: Mapping[Any, str], separator: str) -> str:
    height, width = geometry.shape
    rows = [[marks.get(Cell(row, column), NO_MARK) for column in range(width)] for row in range(height)]
    return "".join(separator.join(row) + "\n" for row in rows)


def _margin(geometry: Geometry, marks: Mapping[Any, str]) -> dict[str, object]:
    height, width = geometry.shape
    sides: dict[str, object] = {}
    for side in SIDES:
        line_count = width if side in ("top", "bottom") else height
        line = [marks.get(Outside(side, position), NO_MARK) for position in range(line_count)]
        has_single_numbers = all(len(mark.split()) == 1 for mark in line)
        if set(line) != {NO_MARK}:
            sides[side] = " ".join(line) if has_single_numbers else line
    return sides
