"""What the page shows of a revision at once, as data that JSON can hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..lint import Finding, oddities
from ..referee import Referee
from ..render.canvas import SCALE
from ..render.topics import MOST_LISTED
from ..rulefile.document import Location
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook
from ..rulefile.wording import Wording
from ..ruleset import Ruleset
from .deleting import can_delete, grid_that_places
from .forms import forms_of
from .grids import grids_of
from .revision import Revision

Data = dict[str, Any]


def view_of(revision: Revision) -> Data:
    """Return the mistakes of a revision, or else its doubts, its picture and what the tools need."""
    if mistakes := revision.mistakes():
        return {
            "findings": _as_data(revision, [Finding("mistake", each) for each in mistakes]),
            "puzzle": None,
        }
    referee = revision.referee()
    rulebook = referee.rulebook
    puzzle = {
        "picture": Ruleset(referee).to_svg(),
        "shape": rulebook.model.geometry.shape,
        "scale": SCALE,
        "symbols": [str(alphabet) for alphabet in referee.notation.alphabets],
        "are_symbols_keys": referee.notation.alphabet.packs,
        "givens": str(referee.start),
        "clues": list(_clues(referee)),
        "kinds": [form.to_dict() for form in forms_of(rulebook).values()],
        "grids": [grid.to_dict() for grid in grids_of(rulebook).values()],
        "missing_clues": referee.missing_clues,
    }
    doubts = [Finding("doubt", doubt) for doubt in rulebook.doubts]
    return {"findings": _as_data(revision, doubts), "puzzle": puzzle}


def oddities_of(revision: Revision) -> Data:
    """Return what is probably not meant. That may take a search, so it is no part of the view."""
    return {"findings": _as_data(revision, oddities(revision.referee(), revision.deadline()))}


def _as_data(revision: Revision, findings: Iterable[Finding]) -> list[Data]:
    """Return findings as `lint` prints them, with no `file` for those in the edited one."""
    all_data = [finding.to_dict() for finding in findings]
    return [data | {"file": None} if data["file"] == str(revision.path) else data for data in all_data]


def _clues(referee: Referee) -> Iterator[Data]:
    """Yield each entry that a setter would look for, which rows, columns and boxes are not."""
    rulebook = referee.rulebook
    paintable_names = grids_of(rulebook).keys()
    entry_counts = Counter((id(each.location.document), each.location.path) for each in rulebook.entries)
    for position, entry in enumerate(rulebook.entries):
        if entry.kind.section == "units" and entry.keyword in ("rows", "columns", "boxes"):
            continue
        wording = Wording(rulebook, referee.notation, entry, MOST_LISTED)
        grid_name = grid_that_places(rulebook, entry, paintable_names)
        location = _location_of(rulebook, entry, grid_name)
        place = location.mistake("", is_key=True)
        is_in_the_file = location.document is rulebook.spec.location.document
        cells = [cell for rule in entry.rules for cell in (*wording.marked_cells(rule), *rule.cells)]
        if entry.spread and entry.spread.start:
            cells.append(entry.spread.start)
        yield {
            "entry": position,
            "rules": list(entry.rule_numbers),
            "name": entry.rules[0].name if len(entry.rules) == 1 else entry.keyword,
            "words": " ".join(wording.statements() if len(entry.rules) == 1 else ()) or wording.general(),
            "cells": None if entry.kind.is_everywhere() else list(map(str, dict.fromkeys(cells))),
            "file": None if is_in_the_file else place.file,
            "line": place.line,
            "can_delete": can_delete(rulebook, entry, paintable_names),
            "deleted_count": 1
            if grid_name
            else entry_counts[id(entry.location.document), entry.location.path],
        }


def _location_of(rulebook: Rulebook, entry: Entry, grid_name: str | None) -> Location:
    """Return where an entry is written, which for one that the marks of a grid make is that grid."""
    if grid_name is None:
        return entry.location
    return (rulebook.spec.groups.get(grid_name) or rulebook.spec.clues[grid_name]).location
