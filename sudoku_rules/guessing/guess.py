"""Guesses the size and the spelling of some boards. Most are classic, which their first record shows."""

from contextlib import suppress

from ..boards.board import pencil_marks_of
from ..errors import BoardError
from .trials import CLASSIC, CLASSIC_SIZE, Evidence, Guess, Known


def guess_rules(evidence: Evidence, known: Known) -> Guess | None:
    """Return the size and the spelling that some boards have, or None if nothing speaks for any.

    If none reads them whole, the nearest is returned, so that their faults are reported in its terms. Raise
    BoardError if the choice could turn a faulty board into a pass.
    """
    default = (
        Guess(CLASSIC_SIZE, known.symbols or CLASSIC.symbols) if known.size in (None, CLASSIC_SIZE) else None
    )
    if default and _is_plain_from_first_record(default, evidence, known):
        return default
    from .choosing import choose  # only here, so that checking classic boards starts quickly

    return choose(default, evidence, known)


def _is_plain_from_first_record(default: Guess, evidence: Evidence, known: Known) -> bool:
    """Return whether the first record is classic, and has the last symbol too often to count from 0."""
    notation = default.notation(known.blanks)
    last_code = len(default.symbols) - 1
    with suppress(BoardError):
        if record := evidence.first_record(notation):
            # A string of candidates is as long as a 27x27.
            has_pencil_marks = pencil_marks_of(record.board(notation)) is not None
            boards = record.sound_boards(notation)
            return has_pencil_marks or any(board.codes.count(last_code) > 1 for board in boards)
    return False
