"""Draws the clues and the groups that no rule's look shows."""

from collections.abc import Sequence

from ..grid.geometry import Cell, Group
from ..lowering.clues import NO_NUMBER, Clue, Outside
from ..lowering.looks import INK
from ..rulefile.look import BORDERS
from ..rulefile.rulebook import Rulebook
from .marks import write_outside
from .painter import CLUE_LABEL_SIZE, Painter
from .topics import Topic

# These mark a hole that has no number.
_FILLERS = NO_NUMBER, "#"


def clue_looks(rulebook: Rulebook, topics: Sequence[Topic]) -> dict[str, str]:
    """Return the look of each clue and each set of groups that is to be drawn by itself."""
    shown_by_rules: set[str] = set()
    for topic in topics:
        for wording in topic.wordings:
            spread = wording.entry.spread
            if spread and topic.look:
                shown_by_rules.update(name for name in spread.clues if name not in spread.grids)

    looks = {}
    has_cages = any(mark.shape == "cage" for topic in topics if topic.look for mark in topic.look.marks)
    for name in dict.fromkeys([*rulebook.model.groups, *rulebook.clues.given]):
        groups = _groups_of(rulebook, name)
        if name in rulebook.look.clues:
            looks[name] = rulebook.look.clues[name]
        elif name in shown_by_rules:
            continue
        elif groups and groups == rulebook.walls:
            looks[name] = BORDERS
        elif groups and not has_cages and rulebook.model.geometry.are_rooms(groups):
            looks[name] = "cages"
            has_cages = True  # a second set could not be told from the first
        else:
            looks[name] = "small"
    return looks


def _groups_of(rulebook: Rulebook, name: str) -> tuple[Group, ...]:
    """Return the groups that some rule takes from a clue or from `groups`."""
    return tuple(rulebook.model.groups.get(name, {}).values())


def draw_clues(painter: Painter, rulebook: Rulebook, topics: Sequence[Topic]) -> None:
    """Draw each clue and each set of groups as its look says."""
    tag_of_clue = {topic.clue: topic.tag for topic in topics}
    for name, look in clue_looks(rulebook, topics).items():
        clue = rulebook.clues.given.get(name)
        if clue and clue.is_margin:
            _draw_margin(painter, clue, tag_of_clue.get(name, ""))
            continue
        groups = rulebook.model.groups.get(name) or (clue.groups(painter.geometry) if clue else {})
        if look == BORDERS:
            painter.walls([cells for cells in groups.values() if cells not in rulebook.walls])
        elif look == "cages":
            for cells in groups.values():
                painter.cage(cells, label="")
        elif clue and not clue.stated_groups:
            _draw_grid(painter, clue, tag_of_clue.get(name, ""), is_large=look == "large")
        else:  # a cell may be in several of these groups
            for group, cells in groups.items():
                for cell in cells:
                    _draw_mark(painter, cell, group.label, is_large=look == "large")


def _draw_grid(painter: Painter, clue: Clue, tag: str, *, is_large: bool) -> None:
    for place, mark in clue.marks.items():
        is_filler = place in painter.geometry.holes and mark in _FILLERS
        if isinstance(place, Cell) and not is_filler:
            _draw_mark(painter, place, mark + tag, is_large=is_large)


def _draw_mark(painter: Painter, cell: Cell, mark: str, *, is_large: bool) -> None:
    """Write a mark in the corner of a cell, or in its middle. A hole has room for it to be large."""
    if is_large or cell in painter.geometry.holes:
        painter.large_label(cell, mark)
    else:
        painter.label(cell, mark, size=CLUE_LABEL_SIZE)


def _draw_margin(painter: Painter, clue: Clue, tag: str) -> None:
    height, width = painter.geometry.shape
    for place, mark in clue.marks.items():
        assert isinstance(place, Outside)
        first_cell_and_step = {
            "top": (Cell(0, place.line), (1, 0)),
            "bottom": (Cell(height - 1, place.line), (-1, 0)),
            "left": (Cell(place.line, 0), (0, 1)),
            "right": (Cell(place.line, width - 1), (0, -1)),
        }
        first, step = first_cell_and_step[place.side]
        write_outside(painter, first, step, mark + tag, INK)
