"""An f-puzzles puzzle as the importer sees it: its grid, its flags and its lists of items."""

from collections import Counter
from collections.abc import Collection, Iterator

from ...errors import quote
from ...grid.geometry import Cell, parse_cell
from ..importing import (
    JsonObject,
    as_list,
    as_number,
    as_object,
    as_side,
    is_set_in,
    list_under,
    metadata_in_cages,
    ray,
    usual_regions,
)
from .table import DIRECTIONS, DRAWING_KEYS, KEYS, LOOK_KEYS, TEXTS

_BOARD_KEYS = ("size", "grid", "solution", "metadata")
_RULE_KEYS_WITH_NO_KIND = ("nonconsecutive", "negative", "boxindexer")
_FOG_KEYS = ("foglight", "fogofwar", "triggereffect")
_PLAYER_KEYS = ("successMessage", "disabledlogic", "truecandidatesoptions", "highlightConflicts")
_PUZZLE_KEYS = {
    *TEXTS,
    *(key.name for key in KEYS),
    *DRAWING_KEYS,
    *_BOARD_KEYS,
    *_RULE_KEYS_WITH_NO_KIND,
    *_FOG_KEYS,
    *_PLAYER_KEYS,
}

_CELL_RULE_KEYS = ("value", "given", "givenPencilMarks", "region", "parity")
_CELL_COLOUR_KEYS = ("c", "cArray")
_CELL_NOTE_KEYS = ("highlight", "highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates")
_CELL_KEYS = {*_CELL_RULE_KEYS, *_CELL_COLOUR_KEYS, *_CELL_NOTE_KEYS}


def cell_named(name: object) -> Cell:
    """Return the cell of a name such as `R1C1`."""
    return parse_cell(name if isinstance(name, str) else quote(name))


def cells_named(names: object, key_name: str) -> list[Cell]:
    """Return the cells of a list of names, which is somewhere under that key of the puzzle."""
    return [cell_named(name) for name in as_list(names, f"the cells of `{key_name}`")]


class FPuzzle:
    """An f-puzzles puzzle that is being read, and what has been noticed about it so far."""

    def __init__(self, data: JsonObject) -> None:
        self.data = as_object(data, "the puzzle", _PUZZLE_KEYS)
        self.size = as_side(data.get("size", len(data["grid"])))
        # SudokuPad, which also reads this format, keeps it in cages or under a key of its own.
        self.metadata = metadata_in_cages(list_under(data, "cage"))
        if isinstance(data.get("metadata"), dict):
            self.metadata.update(data["metadata"])
        if is_set_in(self.metadata, "norowcol"):
            raise ValueError("the metadata has 'norowcol', which cannot be checked here")
        self.grid = self._read_grid()
        self.region_of = self._read_regions()
        self.doubts: list[str] = []
        self.ruleless_counts: Counter[str] = Counter()  # for each key, how many of its items carry no rule

    def flag(self, key_name: str) -> bool:
        """Whether a flag is set, in the puzzle or in its metadata."""
        value = self.data.get(key_name)
        if value not in (None, True, False):
            raise ValueError(f"`{key_name}` must be true or false")
        return bool(value) or is_set_in(self.metadata, key_name)

    def items(self, key_name: str, item_keys: Collection[str]) -> Iterator[JsonObject]:
        """Yield the items under a key. Refuse one that has other keys than those, and those of its look."""
        known_keys = {*item_keys, *LOOK_KEYS}
        for item in list_under(self.data, key_name):
            yield as_object(item, f"`{key_name}`", known_keys)

    def cells_of(self, item: JsonObject, key_name: str) -> list[Cell]:
        """Return an item's `cells`, or else those that it looks at from its `cell`, or else that one."""
        direction = str(item.get("direction"))
        if direction in DIRECTIONS and not item.get("cells"):
            return ray(cell_named(item.get("cell")), DIRECTIONS[direction], self.size, self.size)
        if "cells" in item:
            return cells_named(item["cells"], key_name)
        return [cell_named(item.get("cell"))]

    def note_ruleless(self, key_name: str) -> None:
        """Count an item that is drawn, but carries no rule or not all of one."""
        self.ruleless_counts[key_name] += 1

    def _read_grid(self) -> dict[Cell, JsonObject]:
        """Return what is written for each cell, in reading order."""
        rows = [as_list(row, "a row of `grid`") for row in self.data["grid"]]
        if len(rows) != self.size or any(len(row) != self.size for row in rows):
            raise ValueError(f"`grid` is not {self.size} by {self.size}")
        grid = {}
        for row, items in enumerate(rows):
            for column, item in enumerate(items):
                cell = Cell(row, column)
                grid[cell] = as_object(item, f"the cell {cell}", _CELL_KEYS)
        return grid

    def _read_regions(self) -> dict[Cell, int | None]:
        """Return each cell's region. It is the usual one unless the cell names another, or null for none."""
        region_of: dict[Cell, int | None] = {}
        for cell, usual_region in zip(self.grid, usual_regions(self.size), strict=True):
            region = self.grid[cell].get("region", usual_region)
            region_of[cell] = None if region is None else as_number(region, "a region")
        return region_of
