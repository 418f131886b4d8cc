"""Takes one clue out of a file: its entry, or else the marks that make it."""

from collections.abc import Container, Hashable, Mapping

from ..errors import SudokuRulesError, listed, quote
from ..grid.geometry import Group
from ..lowering.clues import NO_MARK, NO_NUMBER, Outside, Place
from ..report import Rule
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook
from . import grids, yaml_edits

_BY_HAND = "erase it with the Regions tool"


def grid_that_places(rulebook: Rulebook, entry: Entry, paintable_names: Container[str]) -> str | None:
    """Return the clue or the map whose marks make an entry: that of its number, or else that of its cells."""
    spread = entry.spread
    if spread is None:
        return None
    if spread.has_a_number:
        return spread.at
    name = rulebook.source_of_cells(entry)
    return name if name and name in paintable_names else None


def can_delete(rulebook: Rulebook, entry: Entry, paintable_names: Container[str]) -> bool:
    """Return whether a change to the edited file alone would take an entry away."""
    if rulebook.spec.drawings is not None:
        return False
    if name := grid_that_places(rulebook, entry, paintable_names):
        return name in paintable_names or rulebook.clues.given[name].is_margin
    return entry.location.document is rulebook.spec.location.document


def without_entry(text: str, rulebook: Rulebook, entry: Entry) -> str:
    """Return the text without an entry. If that is one of many which no marks make, they all go."""
    paintable = grids.grids_of(rulebook)
    if not can_delete(rulebook, entry, paintable):
        raise SudokuRulesError(
            f"this is written in {quote(entry.location.document.name)}, which is not edited"
        )
    name = grid_that_places(rulebook, entry, paintable)
    if name is None:
        section, index, *_ = entry.location.path
        return yaml_edits.remove(text, (section, index))

    for use in rulebook.uses:
        if name in use.grids:
            raise SudokuRulesError(
                f"a {use.written.keyword} reads {quote(name)} cell by cell; to change that too, {_BY_HAND}"
            )
    marks = paintable[name].marks if name in paintable else rulebook.clues.given[name].marks
    # A wall that loses its number is still a wall.
    no_number = NO_NUMBER if rulebook.spec.get("holes") == name else NO_MARK
    erased = dict.fromkeys(_places_of(rulebook, entry, marks), no_number)
    return grids.with_marks(text, rulebook, name, {**marks, **erased})


def _places_of(rulebook: Rulebook, entry: Entry, marks: Mapping[Place, str]) -> list[Place]:
    """Return those places of its grid or its margin that make an entry."""
    assert entry.spread is not None
    if entry.spread.start:
        return [entry.spread.start]
    cells: Group = entry.kind.cells  # type: ignore[attr-defined]
    geometry = rulebook.model.geometry
    places: list[Place] = [place for place in marks if place in cells]
    places += [place for place in marks if isinstance(place, Outside) and place.cells(geometry) == cells]
    if entry.spread.has_a_number and len(places) > 1:
        raise SudokuRulesError(f"there are numbers at {listed(places)}; choose one, and {_BY_HAND}")
    return places


def require_nothing_else_lost(before: Rulebook, after: Rulebook, entry: Entry) -> None:
    """Raise an error if erasing the marks of an entry has also changed what any other makes of them."""
    kept = {_gist(each, rule) for each in after.entries for rule in each.rules}
    others = [each for each in before.entries if each is not entry]
    if lost := [rule.name for each in others for rule in each.rules if _gist(each, rule) not in kept]:
        raise SudokuRulesError(f"its marks also make {listed(lost)}; to lose that too, {_BY_HAND}")


def _gist(entry: Entry, rule: Rule) -> Hashable:
    """Return what tells a rule from others across an edit. Its name cannot, as a deletion may change that."""
    has_a_number = entry.spread is not None and entry.spread.has_a_number
    return entry.location.document.name, entry.location.path, rule.cells, has_a_number
