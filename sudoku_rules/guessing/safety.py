"""The ways in which a guess could pass a board that is faulty under the rules that it was made for."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import advice
from ..boards.reading import Reading
from ..boards.zeros import BOARDS_PER_EXCEPTION, most_zeros, symbol_replaced_by_zeros
from ..doubts import About, Doubt
from ..grid.alphabet import BLANK, Alphabet
from ..grid.geometry import Cell
from ..grid.spellings import Symbols, usual_spellings
from .trials import CLASSIC_SIZE, Evidence, Guess, GuessTrial

# The start of a larger board passes for a smaller one only if it has few clues. It must have this many for
# each symbol to be believed, and more if any letters would do.
_FEWEST_CLUES_PER_SYMBOL = 1.5
_FEWEST_CLUES_PER_OWN_LETTER = 2


def doubt_about_size(trial: GuessTrial) -> Doubt | None:
    """Return a doubt if boards on one line have so few clues that they could be larger ones, cut short."""
    guess = trial.guess
    if trial.has_grids or guess.size == CLASSIC_SIZE:
        return None
    is_usual = guess.symbols in usual_spellings(guess.size)
    clues_per_symbol = _FEWEST_CLUES_PER_SYMBOL if is_usual else _FEWEST_CLUES_PER_OWN_LETTER
    if trial.symbol_counts().total() >= clues_per_symbol * guess.size:
        return None
    cause = f"a board fits {guess}, but has so few clues that it could be a larger one, cut short"
    return Doubt(About.BOARDS, cause, f"if it is whole, give {advice.setting('size', str(guess.size))}")


def has_a_stray_letter(trial: GuessTrial) -> bool:
    """Return whether a spelling in letters of its own has one that never occurs, or that may be a slip.

    A letter may be a slip if it occurs once, and is unlike all the others, as the last of `A B C Z` is.
    """
    symbols = trial.guess.symbols
    size = len(symbols)
    if symbols in usual_spellings(size):
        return False
    counts = trial.symbol_counts()
    if len(counts) < size:
        return True
    lone_letters = [letter for letter, count in counts.items() if count == 1]
    return any(
        _stands_out(letter, [other for other in symbols if other != letter]) for letter in lone_letters
    )


def _stands_out(letter: str, others: Sequence[str]) -> bool:
    """Return whether a letter is outside the script, the case or the run that all the others share."""
    for kind_of in (_script_of, str.islower):
        kinds = set(map(kind_of, others))
        if len(kinds) == 1 and kind_of(letter) not in kinds:
            return True
    points = [ord(other.upper()[0]) for other in others]
    point = ord(letter.upper()[0])
    size = len(others) + 1
    from_a = range(ord("A"), ord("A") + size)
    if all(other in from_a for other in points):
        return point not in from_a
    # The span has room for one more, since alphabets such as the Greek have a gap.
    return max(points) - min(points) <= size < max(*points, point) - min(*points, point)


def _script_of(letter: str) -> str:
    """Return the first word of a letter's name in Unicode, such as LATIN or CJK."""
    script, _, _ = unicodedata.name(letter[0], "").partition(" ")
    return script


# Zeros


class _Census(NamedTuple):
    """What one board has that tells whether its zeros are blanks or symbols."""

    zero_cells: list[Cell]
    last_symbol_count: int  # of the symbol that a board which counts from 0 has not
    has_other_blanks: bool


def with_zeros_settled(trial: GuessTrial, evidence: Evidence) -> Guess:
    """Return a guess whose boards count from 1, or its twin from 0 if they seem to count from that.

    Raise BoardError if they could be boards from 0 with a slip, which reading them from 1 would pass.
    """
    guess = trial.guess
    if guess.symbols[0] != "1" or not trial.notation.may_count_from_zero:
        return guess
    from_zero = guess._replace(symbols=("0", *guess.symbols[:-1]))
    if symbol_replaced_by_zeros(trial.notation, trial.boards) == guess.symbols[-1]:
        return from_zero

    with_both = GuessTrial.of(guess._replace(symbols=("0", *guess.symbols)), evidence, blanks=None)
    censuses = [_census(board, with_both) for board in with_both.boards]
    limit = most_zeros(trial.notation)
    suspects = [census for census in censuses if len(census.zero_cells) <= limit]
    suspects = [each for each in suspects if not each.last_symbol_count or _may_have_a_slip(each, trial)]
    exception_count = len(censuses) - len(suspects)
    if exception_count * BOARDS_PER_EXCEPTION > len(suspects):
        return guess
    if any(census.last_symbol_count for census in suspects):
        raise _doubt_about_zeros(guess.symbols, from_zero.symbols).refusal()
    # Hardly anyone marks the blanks of one board in two ways.
    has_zeros_beside_blanks = any(census.zero_cells and census.has_other_blanks for census in suspects)
    return from_zero if has_zeros_beside_blanks else guess


def _census(board: Reading, trial: GuessTrial) -> _Census:
    """Return the census of a board that was read with 0 as its first symbol, and one symbol too many."""
    cells = trial.notation.geometry.cells
    zero_cells = [cell for cell, code in zip(cells, board.codes, strict=True) if code == 0]
    last_code = len(trial.guess.symbols) - 1
    return _Census(zero_cells, board.codes.count(last_code), BLANK in board.codes)


def _may_have_a_slip(census: _Census, trial: GuessTrial) -> bool:
    """Return whether a board has its last symbol just once, and zeros that lie as a symbol's would."""
    if census.last_symbol_count != 1 or not census.zero_cells:
        return False
    if census.has_other_blanks:
        return True
    symbols_share = trial.notation.cell_count // trial.guess.size
    rows = Counter(cell.row for cell in census.zero_cells)
    columns = Counter(cell.column for cell in census.zero_cells)
    are_apart = trial.guess.is_samurai or max(*rows.values(), *columns.values()) == 1
    return are_apart and len(census.zero_cells) >= symbols_share - 1


def _doubt_about_zeros(from_one: Symbols, from_zero: Symbols) -> Doubt:
    cause = f"0 would be read as a blank, but {from_one[-1]} is so rare that it may be a slip"
    as_symbol = advice.setting("symbols", str(Alphabet(from_zero)))
    as_blank = advice.setting("blanks", "0")
    return Doubt(About.BOARDS, cause, f"if 0 is a symbol, give {as_symbol}, and if it is a blank, {as_blank}")
