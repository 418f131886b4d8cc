"""Guesses the size and the spelling of boards whose records bring a map, or a list of entries."""

from collections.abc import Sequence

from .. import limits
from ..binding.data import lists_entries, side_of_grid
from ..boards.values import plain
from ..files.field import parsed
from ..grid.spellings import usual_spellings
from .trials import Evidence, Guess, GuessTrial, Known

# A few words may make a smaller square by chance.
_SMALLEST_SIDE = 4
# These are tried on the boards when the cages are listed, which shows no size.
_LIKELY_SIDES = 9, 6, 4, 8, 12, 16, 10, 25


def has_a_map(written: object) -> bool:
    """Return whether the value of a column such as `cages` is a map, or a list of entries."""
    return _side(written) is not None or _is_a_list_of_entries(written)


def guess_genre(evidence: Evidence, known: Known, maps: Sequence[object]) -> Guess:
    """Return the size and the spelling of some records. `maps` are the first one's, which show the size."""
    size = known.size or next(filter(None, map(_side, maps)), None)
    guesses = []
    sides = (size,) if size else _LIKELY_SIDES
    for side in sides:
        spellings = [known.symbols] if known.symbols else usual_spellings(side)
        guesses += [Guess(side, symbols) for symbols in spellings]
    fitting = (guess for guess in guesses if GuessTrial.of(guess, evidence, known.blanks).fits)
    return next(fitting, guesses[0])


def _is_a_list_of_entries(written: object) -> bool:
    value = parsed(plain(written))
    return bool(value) and lists_entries(value)


def _side(written: object) -> int | None:
    value = parsed(plain(written))
    side = side_of_grid(value)
    if isinstance(value, list) and _is_a_list_of_entries(value):
        # The regions of a jigsaw are as many as each has cells.
        are_regions = all(isinstance(cells, list) and len(cells) == len(value) for cells in value)
        side = len(value) if are_regions else None
    return side if side and _SMALLEST_SIDE <= side <= limits.SYMBOLS else None
