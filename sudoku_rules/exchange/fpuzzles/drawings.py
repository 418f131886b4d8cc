"""Describes the drawings and colours of an f-puzzles puzzle, which may stand for unchecked rules."""

import re
from collections.abc import Mapping
from functools import cached_property

from ...errors import quote
from ...grid.geometry import Cell, spell_cells
from ..importing import JsonObject, holds_metadata, list_under
from .puzzle import FPuzzle
from .table import DRAWING_KEYS, ECHO_KEYS, KEYS, SIZE_KEYS

# An item, its lines and their cells. Anything deeper is only named by its type.
_DEEPEST_DESCRIBED = 3


def unchecked_drawings(puzzle: FPuzzle) -> list[str]:
    """Return a line about each drawing that does not merely show a constraint, and count it as ruleless."""
    echoes = _Echoes(puzzle.data)
    lines = []
    for key_name in DRAWING_KEYS:
        for drawing in list_under(puzzle.data, key_name):
            if holds_metadata(drawing) or echoes.includes(drawing):
                continue
            puzzle.note_ruleless(key_name)
            lines.append(f"{key_name}: {_describe(drawing)}")
    return lines


def unchecked_colours(puzzle: FPuzzle) -> list[str]:
    """Return a line about each colour, with the cells that have it."""
    cells_by_colour: dict[str, list[Cell]] = {}
    for cell, item in puzzle.grid.items():
        colour = item.get("c") or item.get("cArray")
        if colour:
            cells_by_colour.setdefault(_describe(colour), []).append(cell)
    return [f"colour {colour}: {spell_cells(cells)}" for colour, cells in cells_by_colour.items()]


class _Echoes:
    """The drawings that only show a constraint. Editors add them for programs that lack its key."""

    def __init__(self, data: JsonObject) -> None:
        self._data = data

    def includes(self, drawing: object) -> bool:
        """Whether a drawing says that it only shows a constraint, and that constraint is on its cells."""
        if not isinstance(drawing, Mapping) or not any(drawing.get(key) for key in ECHO_KEYS):
            return False
        constraint_name = drawing.get("fromConstraint")
        letters = _letters_of(constraint_name) if isinstance(constraint_name, str) else ""
        unexplained = _cell_names_in(drawing)
        for key_name, cell_names in self._cell_names_by_key.items():
            # The name is the editor's, such as `German Whispers` for `whispers`. No name fits every key.
            if key_name.removesuffix("line") in letters or letters in key_name:
                unexplained = unexplained - cell_names
        return not unexplained

    @cached_property
    def _cell_names_by_key(self) -> dict[str, set[str]]:
        """For each key that holds rules, the cells that they are on. Most puzzles never need this."""
        cell_names_by_key: dict[str, set[str]] = {}
        for key_name in [key.name for key in KEYS] + ["boxindexer"]:
            items = self._data.get(key_name)
            if isinstance(items, list):
                cell_names_by_key[key_name] = set().union(*map(_cell_names_in, items))
        return cell_names_by_key


def _letters_of(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _cell_names_in(part: object, depth: int = 0) -> set[str]:
    """Return the cells that an item, or a part of one, has under any key but a size, spelled as `r1c1`."""
    if isinstance(part, str):
        return {part.lower()} if re.fullmatch(r"R\d+C\d+", part, re.IGNORECASE) else set()
    inner_parts = []
    if isinstance(part, Mapping) and depth == 0:
        inner_parts = [part[key] for key in part if key not in SIZE_KEYS]
    elif isinstance(part, list) and depth < _DEEPEST_DESCRIBED:
        inner_parts = part
    return {name for inner in inner_parts for name in _cell_names_in(inner, depth + 1)}


def _describe(part: object, depth: int = 0) -> str:
    """Return an item, or a part of one, as a line of text: `lines r1c1 r1c2, r2c1 r2c2; outlineC #f00`."""
    if isinstance(part, Mapping) and depth == 0:
        shown_keys = [key for key in part if key not in SIZE_KEYS]
        return "; ".join(f"{key} {_describe(part[key], depth + 1)}" for key in shown_keys)
    if isinstance(part, list) and depth < _DEEPEST_DESCRIBED:
        separator = ", " if any(isinstance(item, list) for item in part) else " "
        return separator.join(_describe(item, depth + 1) for item in part)
    if isinstance(part, str) and re.fullmatch(r"R\d+C\d+", part):
        return part.lower()
    return quote(part).strip("'")
