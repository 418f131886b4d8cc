"""Guesses the size and the spelling of boards whose records bring a map, or a list of entries."""

from collections.abc import Sequence

from .. import limits
from ..binding.data import lists_entries, side_of_grid
from ..boards.values import plain
from ..files.field import parsed
from ..grid.spellings import usual_spellings
from .guess import guess_rules
from .trials import CLASSIC, Evidence, Guess, GuessTrial, Known

# A few words may make a smaller square by chance.
_SMALLEST_SIDE = 4


def has_a_map(written: object) -> bool:
    """Return whether the value of a column such as `cages` is a map, or a list of entries."""
    return _side(written) is not None or _is_a_list_of_entries(written)


def guess_genre(evidence: Evidence, known: Known, maps: Sequence[object]) -> Guess:
    """Return the size and the spelling of some records. `maps` are the first one's, which show the size."""
    size = known.size or next(filter(None, map(_side, maps)), None)
    if size is None:
        return guess_rules(evidence, known) or CLASSIC
    spellings = [known.symbols] if known.symbols else usual_spellings(size)
    guesses = [Guess(size, symbols) for symbols in spellings]
    likeliest = GuessTrial.of(guesses[0], evidence, known.blanks)
    if likeliest.fits:
        return likeliest.guess
    return max(guesses, key=lambda guess: GuessTrial.of(guess, evidence, known.blanks).sound_count)


def _is_a_list_of_entries(written: object) -> bool:
    value = parsed(plain(written))
    return bool(value) and lists_entries(value)


def _side(written: object) -> int | None:
    if _is_a_list_of_entries(written):
        return None
    side = side_of_grid(parsed(plain(written)))
    return side if side and _SMALLEST_SIDE <= side <= limits.SYMBOLS else None
