"""What the page's tools do. Each takes the revision that the user saw, and makes the next."""

from collections.abc import Container, Mapping
from dataclasses import replace

from ..boards.board import Board, codes_of
from ..errors import SudokuRulesError, quote
from ..grid.alphabet import BLANK
from ..grid.geometry import Group
from ..lowering.clues import NO_MARK, Outside, Place
from ..referee import Referee
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook
from ..rulefile.spec import with_numbers
from . import grids, yaml_edits
from .forms import find_form
from .revision import Revision


def with_entry(revision: Revision, keyword: str, cells: Group, answers: Mapping[str, str]) -> Revision:
    """Return the revision with one more entry, on some cells."""
    form = find_form(_rulebook_of(revision), keyword)
    text = yaml_edits.append(revision.contents.text, form.kind.section, form.entry(cells, answers))
    return _if_it_loads(revision, text)


def with_paint(revision: Revision, grid: str, cells: Group, label: str) -> Revision:
    """Return the revision in which a map or a grid of clues has a label in some cells, or none."""
    text = grids.painted(revision.contents.text, _rulebook_of(revision), grid, cells, label.strip())
    return _if_it_loads(revision, text)


def with_givens(revision: Revision, cells: Group, symbol: str) -> Revision:
    """Return the revision in which some cells have a given, spelled as on a board, or have none."""
    rulebook = _rulebook_of(revision)
    if rulebook.start.deleted:
        raise SudokuRulesError("these givens delete candidates, which would be lost; edit the text instead")
    referee = revision.referee()
    codes = codes_of(filled(referee, referee.start, cells, symbol))
    text = revision.contents.text
    written = rulebook.spec.location.document.data.get("givens")
    if not isinstance(written, dict):
        # The file spells its givens in its own symbols, whatever its `spelling` says of boards.
        as_in_the_file = Board(rulebook.notation, replace(rulebook.start, codes=codes, headings=None))
        return _if_it_loads(revision, yaml_edits.put(text, ("givens",), f"{as_in_the_file}\n"))

    notation = rulebook.notation
    words = dict(zip(notation.geometry.cells, notation.spell(codes, notation.alphabet.blank), strict=True))
    key_of_cell = {notation.find_cell(key): key for key in written}
    for cell in dict.fromkeys(cells):
        if any(codes[slot] != BLANK for slot in notation.slots.of_cell(cell)):
            text = yaml_edits.put(
                text, ("givens", key_of_cell.get(cell, str(cell))), with_numbers(words[cell])
            )
        elif cell in key_of_cell:
            text = yaml_edits.remove(text, ("givens", key_of_cell[cell]))
    return _if_it_loads(revision, text)


def filled(referee: Referee, board: Board, cells: Group, symbol: str) -> Board:
    """Return a board that has a symbol in some cells. With no symbol, they are blank in every layer."""
    if symbol.strip():
        return board.replace(dict.fromkeys(cells, symbol.strip()))
    codes = bytearray(codes_of(board))
    for cell in cells:
        for slot in referee.notation.slots.of_cell(referee.notation.find_cell(cell)):
            codes[slot] = BLANK
    return referee.board(bytes(codes))


def without_entry(revision: Revision, position: int) -> Revision:
    """Return the revision without one of its rulebook's entries."""
    rulebook = _rulebook_of(revision)
    if not 0 <= position < len(rulebook.entries):
        raise SudokuRulesError("there is no such entry")
    entry = rulebook.entries[position]
    if not can_delete(rulebook, entry, grids.grids_of(rulebook)):
        raise SudokuRulesError(
            f"this is written in {quote(entry.location.document.name)}, which is not edited"
        )
    if clue_name := clue_that_places(entry):
        marks = dict(rulebook.clues.given[clue_name].marks)
        marks |= dict.fromkeys(_places_of(rulebook, entry, marks), NO_MARK)
        return _if_it_loads(revision, grids.with_marks(revision.contents.text, rulebook, clue_name, marks))
    section, index, *_ = entry.location.path
    return _if_it_loads(revision, yaml_edits.remove(revision.contents.text, (section, index)))


def clue_that_places(entry: Entry) -> str | None:
    """Return the clue whose marks make an entry: that of its number, or else that of its cells."""
    spread = entry.spread
    if spread is None:
        return None
    if spread.has_a_number:
        return spread.at
    return next((name for name in spread.over if name in spread.clues), None)


def can_delete(rulebook: Rulebook, entry: Entry, paintable_names: Container[str]) -> bool:
    """Return whether a change to the edited file alone would take an entry away."""
    if rulebook.spec.drawings is not None:
        return False
    if clue_name := clue_that_places(entry):
        return rulebook.clues.given[clue_name].is_margin or clue_name in paintable_names
    return entry.location.document is rulebook.spec.location.document


def _places_of(rulebook: Rulebook, entry: Entry, marks: Mapping[Place, str]) -> list[Place]:
    """Return those places of its clue that make an entry."""
    assert entry.spread is not None
    if entry.spread.start:
        return [entry.spread.start]
    cells: Group = entry.kind.cells  # type: ignore[attr-defined]
    geometry = rulebook.model.geometry
    return [
        place
        for place in marks
        if (place.cells(geometry) == cells if isinstance(place, Outside) else place in cells)
    ]


def _rulebook_of(revision: Revision) -> Rulebook:
    rulebook = revision.referee().rulebook
    if rulebook.spec.drawings is not None:
        raise SudokuRulesError(
            "this is another program's file; `sudoku-rules convert` makes a rule file of it"
        )
    return rulebook


def _if_it_loads(revision: Revision, text: str) -> Revision:
    """Return the revision with a changed text, or raise an error with the mistakes that it would bring."""
    changed = revision.with_text(text)
    if mistakes := changed.mistakes():
        raise SudokuRulesError("; ".join(dict.fromkeys(mistake.message for mistake in mistakes)))
    return changed
