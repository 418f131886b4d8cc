"""Notices boards that count from 0, whose zeros would otherwise pass for blanks."""

from collections.abc import Iterable

from .. import advice
from ..doubts import About, Doubt
from ..grid.alphabet import BLANK, Alphabet
from ..grid.slots import MAIN_LAYER
from .notation import Notation
from .reading import Reading

# With fewer symbols, a sound board often lacks one.
_FEWEST_SYMBOLS = 4
# A board that counts from 0 has as many zeros as any symbol, and a few more if it is wrong.
_MOST_ZEROS_PER_SHARE = 1.5
# Among a model's outputs a few are always odd, and those do not speak for the rest.
_BOARDS_PER_EXCEPTION = 10
_EARLY_EXCEPTIONS = 2


def doubt_about_zeros(notation: Notation, boards: Iterable[Reading], about: About) -> Doubt | None:
    """Return a doubt if the boards lack the same one symbol, and have about its share of zeros.

    It stops reading once the matter is settled, which usually takes a few boards.
    """
    alphabet = notation.alphabet
    if not notation.may_count_from_zero or len(alphabet) < _FEWEST_SYMBOLS:
        return None
    most_zeros = _MOST_ZEROS_PER_SHARE * notation.cell_count / len(alphabet)
    absent = set(range(len(alphabet)))
    has_zeros = False
    fitting = exceptions = 0
    for board in boards:
        present = set(notation.slots.codes_of_layer(board.codes, MAIN_LAYER)) - {BLANK}
        if board.zeros > most_zeros or len(present) == len(alphabet):
            exceptions += 1
        else:
            fitting += 1
            absent -= present
            has_zeros = has_zeros or board.zeros > 0
        if not absent or exceptions > fitting + _EARLY_EXCEPTIONS:
            return None
    if not has_zeros or len(absent) > 1 or exceptions * _BOARDS_PER_EXCEPTION > fitting:
        return None
    symbol = alphabet.symbols[absent.pop()]
    cause = f"0 would be read as a blank, but {symbol} never occurs"
    if about is About.RECORD:
        cause = f"may count from 0: {cause}"
    return Doubt(about, cause, _remedy(notation, symbol))


def _remedy(notation: Notation, absent: str) -> str:
    from_zero = ["0", *(symbol for symbol in notation.alphabet.symbols if symbol != absent)]
    ways = [advice.ruleset(name) for name in notation.suggest(from_zero, notation.cell_count)]
    ways.append(advice.setting("symbols", str(Alphabet(from_zero))))
    return (
        f"if 0 is a symbol, give {' or '.join(ways)}, and if it is a blank, {advice.setting('blanks', '0')}"
    )
