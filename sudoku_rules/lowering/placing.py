"""Finds the groups that an entry stands for, when it has `at` or `over` in place of `cells`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..grid.geometry import Cell, Group
from ..grid.symbols import whole_number
from .builder import Builder
from .clues import NO_NUMBER, Clue, Outside, Place
from .over import NEIGHBOURHOODS, group_from, groups_of, is_built_in


class Placed(NamedTuple):
    """One of the groups of an entry, and where its number is."""

    cells: Group
    place: Place | None = None  # None if the group has no number


def placed_over(build: Builder, keyword: str, over: Sequence[str]) -> list[Placed]:
    """Return each group that some words name."""
    return [Placed(cells) for cells in groups_of(build, keyword, None, over)]


def placed_at(build: Builder, keyword: str, name: str, over: Sequence[str]) -> list[Placed]:
    """Return the group of each number of a clue, and then each other group of `over`. None is empty."""
    clue = build.clues.given[name]
    if clue.is_margin and over:
        raise ValueError(f"`{name}` is a margin, whose groups are its rows and columns; leave out `over`")
    neighbourhoods = [word for word in over if word in NEIGHBOURHOODS and is_built_in(build, word)]
    other_words = [word for word in over if word not in neighbourhoods]
    groups = groups_of(build, keyword, None, other_words) if other_words else {}
    groups_with: dict[Place, list[Group]] = {}
    for cells in groups:
        for cell in cells:
            groups_with.setdefault(cell, []).append(cells)

    placed = []
    for place, mark in _numbers(clue):
        if isinstance(place, Outside):
            groups_of_number = [place.cells(build.geometry)]
        elif not over:
            groups_of_number = [build.geometry.less_holes((place,))]
        else:
            groups_of_number = [group_from(build, word, place) for word in neighbourhoods]
            groups_of_number += groups_with.get(place, [])
        if not groups_of_number and not _is_filler(build, place, mark):
            raise ValueError(f"`{name}` has {mark} at {place}, which is in no group of {', '.join(over)}")
        build.budget.charge_expansion(sum(map(len, groups_of_number)))
        placed += [Placed(cells, place) for cells in groups_of_number if cells]

    numbered = {each.cells for each in placed}
    return placed + [Placed(cells) for cells in groups if cells not in numbered]


def _numbers(clue: Clue) -> Iterator[tuple[Place, str]]:
    return ((place, mark) for place, mark in clue.marks.items() if mark != NO_NUMBER)


def _is_filler(build: Builder, place: Place, mark: str) -> bool:
    """Return whether a mark only fills a hole, as `#` may."""
    return isinstance(place, Cell) and place in build.geometry.holes and whole_number(mark) is None
