"""Notices boards that count from 0, whose zeros would otherwise pass for blanks."""

from collections.abc import Iterable

from .. import advice
from ..doubts import About, Doubt
from ..grid.alphabet import Alphabet
from .notation import Notation
from .reading import Reading

# With fewer symbols, a sound board often lacks one.
_FEWEST_SYMBOLS = 4
# A board that counts from 0 has as many zeros as any symbol, and a few more if it is wrong.
_MOST_ZEROS_PER_SHARE = 1.5
# Among a model's outputs a few are always odd, and those do not speak for the rest.
BOARDS_PER_EXCEPTION = 10
# Reading stops once the odd boards outnumber the others by more than this.
_EARLY_EXCEPTIONS = 2


def doubt_about_zeros(notation: Notation, boards: Iterable[Reading], about: About) -> Doubt | None:
    """Return a doubt if the boards lack the same one symbol, and have about its share of zeros."""
    if not notation.may_count_from_zero or len(notation.alphabet) < _FEWEST_SYMBOLS:
        return None
    symbol = symbol_replaced_by_zeros(notation, boards)
    if symbol is None:
        return None
    cause = f"0 would be read as a blank, but {symbol} never occurs"
    if about is About.RECORD:
        cause = f"may count from 0: {cause}"
    return Doubt(about, cause, _remedy(notation, symbol))


def most_zeros(notation: Notation) -> float:
    """Return how many zeros a board may have and still count from 0."""
    return _MOST_ZEROS_PER_SHARE * notation.cell_count / len(notation.alphabet)


def symbol_replaced_by_zeros(notation: Notation, boards: Iterable[Reading]) -> str | None:
    """Return the one symbol that the boards seem to have zeros in place of, or None.

    It stops reading once the matter is settled, which usually takes a few boards.
    """
    symbol_count = len(notation.alphabet)
    zero_limit = most_zeros(notation)
    # A suspect is a board that could count from 0, and an exception is one that could not.
    suspect_count = 0
    exception_count = 0
    absent_codes = set(range(symbol_count))  # from every suspect
    has_zeros = False
    for board in boards:
        present_codes = notation.codes_present(board.codes)
        if board.zeros > zero_limit or len(present_codes) == symbol_count:
            exception_count += 1
        else:
            suspect_count += 1
            absent_codes -= present_codes
            has_zeros = has_zeros or board.zeros > 0
        if not absent_codes or exception_count > suspect_count + _EARLY_EXCEPTIONS:
            return None
    has_many_exceptions = exception_count * BOARDS_PER_EXCEPTION > suspect_count
    if not has_zeros or len(absent_codes) > 1 or has_many_exceptions:
        return None
    return notation.alphabet.symbols[absent_codes.pop()]


def _remedy(notation: Notation, absent_symbol: str) -> str:
    """Return how to say that 0 is a symbol, and how to say that it is a blank."""
    other_symbols = [symbol for symbol in notation.alphabet.symbols if symbol != absent_symbol]
    from_zero = ["0", *other_symbols]
    ways = [advice.ruleset(name) for name in notation.suggest(from_zero, notation.cell_count)]
    ways.append(advice.setting("symbols", str(Alphabet(from_zero))))
    as_symbol = " or ".join(ways)
    as_blank = advice.setting("blanks", "0")
    return f"if 0 is a symbol, give {as_symbol}, and if it is a blank, {as_blank}"
