"""Notices boards that count from 0, whose zeros would otherwise pass for blanks."""

from collections.abc import Iterable

from .. import advice
from ..alphabet import Alphabet
from ..doubts import About, Doubt
from .notation import Notation, Noted

# With fewer symbols, a sound board often lacks one.
_FEWEST_SYMBOLS = 4
# A board that counts from 0 has as many zeros as any symbol, and a few more if it is wrong.
_MOST_ZEROS_PER_SHARE = 1.5


def doubt_about_zeros(notation: Notation, boards: Iterable[bytes], about: About) -> Doubt | None:
    """Return a doubt if the boards all lack the same one symbol, and have about its share of zeros.

    It reads no further than the first board that settles the matter, which is usually the very first.
    """
    alphabet = notation.alphabet
    if not notation.may_count_from_zero or len(alphabet) < _FEWEST_SYMBOLS:
        return None
    most_zeros = _MOST_ZEROS_PER_SHARE * notation.cells / len(alphabet)
    absent = set(range(len(alphabet)))
    has_zeros = False
    for codes in boards:
        zeros = codes.zeros if isinstance(codes, Noted) else 0
        absent.difference_update(codes[: notation.cells])
        if zeros > most_zeros or not absent:
            return None
        has_zeros = has_zeros or zeros > 0
    if not has_zeros or len(absent) > 1:
        return None
    symbol = alphabet.symbols[absent.pop()]
    cause = f"0 would be read as a blank, but {symbol} never occurs"
    if about is About.RECORD:
        cause = f"may count from 0: {cause}"
    return Doubt(about, cause, _remedy(notation, symbol))


def _remedy(notation: Notation, absent: str) -> str:
    from_zero = ["0", *(symbol for symbol in notation.alphabet.symbols if symbol != absent)]
    ways = [advice.ruleset(name) for name in notation.suggest(from_zero, notation.cells)]
    ways.append(advice.setting("symbols", str(Alphabet(from_zero))))
    return (
        f"if 0 is a symbol, give {' or '.join(ways)}, and if it is a blank, {advice.setting('blanks', '0')}"
    )
