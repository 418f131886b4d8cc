"""The maps and the grids of clues that the page paints, and the margins that it erases from."""

import string
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from ..errors import SudokuRulesError, quote
from ..grid.geometry import Cell, Geometry
from ..kinds.units import Regions
from ..lowering.clues import NO_MARK, NO_NUMBER, SIDES, Outside, Place
from ..lowering.maps import read_map
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook
from . import yaml_edits

# The name under which the page knows the map of the `regions` among the units.
_EXTRA_REGIONS = "extra regions"


class MarkedGrid(NamedTuple):
    """The marks of one clue or one map, as they are now."""

    name: str
    marks: Mapping[Place, str]
    has_numbers: bool  # or else labels
    over: set[str]  # what its numbers are about, such as the map of a killer's cages
    map_name: str | None  # the only one of those, if no rule minds which cell of a group has the number

    def to_dict(self) -> dict[str, object]:
        """Return the grid as data that JSON can hold."""
        marks = {str(place): mark for place, mark in self.marks.items()}
        return {
            "name": self.name,
            "marks": marks,
            "map": self.map_name,
            "unused_label": self._unused_label(),
        }

    def _unused_label(self) -> str:
        """Return a label for one more group. A number is the setter's to choose, so there is none."""
        if self.has_numbers:
            return ""
        labels = chain(string.ascii_uppercase, string.ascii_lowercase, map(str, count(1)))
        used_labels = set(self.marks.values())
        return next(label for label in labels if label not in used_labels)


def grids_of(rulebook: Rulebook) -> dict[str, MarkedGrid]:
    """Return what can be painted: the clues that are no margins, the maps of `groups`, and extra regions."""
    marks_by_name: dict[str, Mapping[Place, str]] = {}
    for name in rulebook.clues.names:
        clue = rulebook.clues.given.get(name)
        if name not in rulebook.spec.groups and not (clue and clue.is_margin):
            marks_by_name[name] = clue.marks if clue else {}
    for name in rulebook.spec.groups:
        groups = rulebook.model.groups[name]
        if all(group.noun == "area" for group in groups):  # those that are listed may overlap
            marks_by_name[name] = {cell: group.label for group, cells in groups.items() for cell in cells}

    entry = _own_regions(rulebook)
    regions = read_map(rulebook.model.geometry, entry.kind.map) if entry else {}  # type: ignore[attr-defined]
    marks_by_name[_EXTRA_REGIONS] = {cell: label for label, cells in regions.items() for cell in cells}
    return {name: _marked_grid(rulebook, name, marks) for name, marks in marks_by_name.items()}


def _marked_grid(rulebook: Rulebook, name: str, marks: Mapping[Place, str]) -> MarkedGrid:
    """Return a grid with what the entries make of its marks."""
    uses = [use for use in rulebook.uses if name in use.clues]
    numbered_uses = [use for use in uses if name in use.numbered_clues]
    over = {word for use in numbered_uses for word in use.over}
    is_only_about_groups = all(name in use.numbered_clues and use.over for use in uses)
    map_name = None
    if is_only_about_groups and len(over) == 1 and name not in over:
        (map_name,) = over
    return MarkedGrid(name, marks, bool(numbered_uses), over, map_name)


def _own_regions(rulebook: Rulebook) -> Entry | None:
    """Return the first `regions` that the edited file has itself."""
    document = rulebook.spec.location.document
    entries = (each for each in rulebook.entries if each.location.document is document)
    return next((each for each in entries if isinstance(each.kind, Regions)), None)


def painted(text: str, rulebook: Rulebook, name: str, cells: tuple[Cell, ...], label: str) -> str:
    """Return the text in which a grid has a label in some cells. An empty label erases."""
    grids = grids_of(rulebook)
    if name not in grids:
        raise SudokuRulesError(f"there is no grid {quote(name)}")
    if len(label.replace(",", " ").split()) > 1:
        raise SudokuRulesError("a label is one word or one number")
    grid = grids[name]
    marks = dict(grid.marks)
    painted_cells: Sequence[Place] = cells
    if grid.map_name in grids:
        # A group of a map has one number, in its first cell, whichever of its cells were selected.
        groups = [_group_with(grids[grid.map_name], cell) for cell in cells]
        marks |= dict.fromkeys(chain.from_iterable(groups), NO_MARK)
        painted_cells = [group[0] for group in groups]
    marks |= dict.fromkeys(painted_cells, label or NO_MARK)
    if not label and all(marks[place] == mark for place, mark in grid.marks.items()):
        raise SudokuRulesError(f"{quote(name)} has nothing to erase there")

    for numbers in grids.values():
        if name in numbers.over and numbers is not grid:
            moved = _numbers_after_painting(numbers, grid, cells, label)
            if moved != numbers.marks:
                text = with_marks(text, rulebook, numbers.name, moved)
    return with_marks(text, rulebook, name, marks)


def _numbers_after_painting(
    numbers: MarkedGrid, old_map: MarkedGrid, cells: Sequence[Cell], label: str
) -> dict[Place, str]:
    """Return the numbers of a map's groups once some cells have a label, so that each stays with its group.

    A group that gets a new label takes its number along. One that is erased whole loses it.
    """
    marks = dict(numbers.marks)
    is_a_new_label = bool(label) and label not in old_map.marks.values()
    leaving_cells = [cell for cell in cells if old_map.marks.get(cell, label) != label]
    for cell in leaving_cells:
        if marks.get(cell, NO_NUMBER) == NO_NUMBER:
            continue
        kept_cells = [each for each in _group_with(old_map, cell) if each not in leaving_cells]
        if is_a_new_label and not kept_cells:
            continue
        free_cells = [each for each in kept_cells if marks.get(each, NO_NUMBER) == NO_NUMBER]
        is_erased_whole = not label and not kept_cells
        if not numbers.map_name or not (free_cells or is_erased_whole):
            raise SudokuRulesError(
                f"the {marks[cell]} at {cell} would leave its group; erase it from {quote(numbers.name)}"
            )
        number = marks.pop(cell)
        if free_cells:
            marks[free_cells[0]] = number
    return marks


def _group_with(grid: MarkedGrid, cell: Cell) -> list[Place]:
    """Return the cells that have a cell's label in a map, in reading order. With no label, it is alone."""
    if cell not in grid.marks:
        return [cell]
    return sorted(place for place, label in grid.marks.items() if label == grid.marks[cell])


def with_marks(text: str, rulebook: Rulebook, name: str, marks: Mapping[Place, str]) -> str:
    """Return the text in which a grid or a margin has just those marks."""
    geometry = rulebook.model.geometry
    own_data = yaml_edits.data_of(text)  # which may be newer than the rulebook
    clue = rulebook.clues.given.get(name)
    written = _margin(geometry, marks) if clue and clue.is_margin else _grid(geometry, marks)
    if name in rulebook.spec.groups:
        return yaml_edits.put(text, ("groups", name), written)
    if name in rulebook.clues.names:
        if own_data.get("clues") and not isinstance(own_data["clues"], dict):  # they are only declared
            return yaml_edits.put(text, ("clues",), _declared_clues(rulebook) | {name: written})
        return yaml_edits.put(text, ("clues", name), written)

    entry = _own_regions(rulebook)
    if entry is None:
        return yaml_edits.append(text, "units", {"regions": written})
    section, index, keyword = entry.location.path
    has_keys = isinstance(own_data[section][index][keyword], dict)
    return yaml_edits.put(text, (*entry.location.path, "map") if has_keys else entry.location.path, written)


def _declared_clues(rulebook: Rulebook) -> dict[str, object]:
    """Return the clues that the edited file declares itself, each with nothing given."""
    document = rulebook.spec.location.document
    return {name: "" for name, part in rulebook.spec.clues.items() if part.location.document is document}


def _grid(geometry: Geometry, marks: Mapping[Place, str]) -> str:
    """Return a line for each row: packed if the marks are single characters, and otherwise in columns."""
    height, width = geometry.shape
    widest = max(map(len, marks.values()), default=1)
    separator = " " if widest > 1 else ""
    lines = []
    for row in range(height):
        words = [marks.get(Cell(row, column), NO_MARK).ljust(widest) for column in range(width)]
        lines.append(separator.join(words).rstrip() + "\n")
    return "".join(lines)


def _margin(geometry: Geometry, marks: Mapping[Place, str]) -> dict[str, object]:
    height, width = geometry.shape
    sides: dict[str, object] = {}
    for side in SIDES:
        places = [Outside(side, line) for line in range(width if side in ("top", "bottom") else height)]
        if any(place in marks for place in places):
            words = [marks.get(place, NO_MARK) for place in places]
            has_several_numbers = any(" " in word for word in words)
            sides[side] = words if has_several_numbers else " ".join(words)
    return sides
