"""What the library says when the page asks about a puzzle or a board, as data that JSON can hold."""

from collections import Counter
from itertools import islice

from ..boards.board import Board
from ..errors import MissingExtraError
from ..grid.alphabet import BLANK
from ..grid.geometry import Group
from ..render.clashes import clash_in_words
from ..report import picture_of
from ..ruleset import Ruleset
from ..teach.teacher import chosen
from .changes import filled
from .revision import Revision
from .view import Data

# A browser takes a second to draw all those of an empty 25×25, and the page would stall meanwhile.
_MOST_CANDIDATES = 4_100

# These ask the referee where a Ruleset's call would take a time-out, as an edit must be able to stop them.


def solvability(revision: Revision) -> Data:
    """Return whether the puzzle has no solution, one or several, as `solve` words that in JSON."""
    referee = revision.referee()
    first_two = list(islice(referee.problem(referee.start).solutions(revision.deadline()), 2))
    if len(first_two) == 1:
        return {"status": "unique", "picture": Ruleset(referee).to_svg(referee.board(first_two[0]))}
    return {"status": "multiple" if first_two else "none", "picture": None}


def candidates(revision: Revision) -> Data:
    """Return the picture with each blank's symbols in some solution, and how many cells are still open."""
    referee = revision.referee()
    possible = referee.problem(referee.start).possible(revision.deadline())
    blank_slots = [slot for slot, code in enumerate(referee.model.start) if code == BLANK]
    blank_counts = Counter(referee.notation.slots.cell[slot] for slot in blank_slots)
    open_count = sum(len(symbols) > blank_counts[cell] for cell, symbols in possible.items())

    most_shown = _most_shown_in_a_cell([len(symbols) for symbols in possible.values()])
    shown = {cell: symbols for cell, symbols in possible.items() if len(symbols) <= most_shown}
    return {
        "picture": Ruleset(referee).to_svg(candidates=shown),
        "open_cells": open_count,
        "most_shown": None if len(shown) == len(possible) else max(map(len, shown.values()), default=0),
    }


def _most_shown_in_a_cell(counts: list[int]) -> int:
    """Return how many candidates a cell may have and still show them, given how many each cell has."""
    total = 0
    for count in sorted(counts):
        total += count
        if total > _MOST_CANDIDATES:
            return count - 1
    return total


def clash(revision: Revision) -> Data:
    """Return the rules and givens that cannot hold together, in words and as a picture."""
    referee = revision.referee()
    problem = referee.problem(referee.start)
    if problem.count(limit=1, deadline=revision.deadline()):
        return {"picture": None, "message": "nothing clashes"}
    try:
        selection = problem.clash(revision.deadline())
    except MissingExtraError as error:
        return {"picture": None, "message": str(error)}
    return {"picture": Ruleset(referee).to_svg(clash=selection), "message": clash_in_words(selection)}


def verdict(revision: Revision, board_text: str, cells: Group, symbol: str) -> Data:
    """Return the report on a board, after a symbol has been put in any `cells`."""
    referee = revision.referee()
    rules = Ruleset(referee)
    board = filled(referee, _board(revision, board_text), cells, symbol)
    return {"board": str(board), "report": rules.validate(board).to_dict(), "picture": rules.to_svg(board)}


def hint(revision: Revision, board_text: str) -> Data:
    """Return the first step that fills a cell of a board, after those that it needs."""
    referee = revision.referee()
    position = referee.position_for_hints(_board(revision, board_text), puzzle=None, marks=None)
    step = referee.teacher.first_placement(
        position, chosen(None), referee.draw_step, revision.deadline_of_a_hint()
    )
    if step is None:
        return {"step": None, "picture": None}
    return {"step": step.to_dict(), "picture": picture_of(step, as_svg=True)}


def link(revision: Revision) -> Data:
    """Return the puzzle's link to SudokuPad."""
    return {"link": Ruleset(revision.referee()).to_link()}


def _board(revision: Revision, text: str) -> Board:
    """Return the board that was typed, or the givens if nothing was."""
    referee = revision.referee()
    return Ruleset(referee).parse(text) if text.strip() else referee.start
