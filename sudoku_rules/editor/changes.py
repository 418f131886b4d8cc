"""What the page's tools do. Each takes the revision that the user saw, and makes the next."""

from collections.abc import Mapping

from ..boards.board import Board, codes_of
from ..errors import SudokuRulesError
from ..grid.alphabet import BLANK
from ..grid.geometry import Group
from ..referee import Referee
from ..rulefile.rulebook import Rulebook
from . import deleting, givens, grids, yaml_edits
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
    referee = revision.referee()
    codes = codes_of(filled(referee, referee.start, cells, symbol))
    return _if_it_loads(revision, givens.with_givens(revision.contents.text, rulebook, cells, codes))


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
    changed = _if_it_loads(revision, deleting.without_entry(revision.contents.text, rulebook, entry))
    if deleting.grid_that_places(rulebook, entry, grids.grids_of(rulebook)):
        deleting.require_nothing_else_lost(rulebook, changed.referee().rulebook, entry)
    return changed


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
