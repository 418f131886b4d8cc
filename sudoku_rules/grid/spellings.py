"""The usual ways to spell the symbols of a board of any size."""

from string import ascii_lowercase, ascii_uppercase, digits

Symbols = tuple[str, ...]


def usual_spellings(size: int) -> list[Symbols]:
    """Return the spellings that have enough symbols for a size, the commonest first.

    They are numbers from 1 or from 0, `A…`, `1-9A…` and `0-9A…`. After `Z` come the small letters, or else
    those come first.
    """
    spellings = [tuple(map(str, range(first, first + size))) for first in (1, 0)]
    for leading_digits in ("", digits[1:], digits):
        needs_both_cases = size > len(leading_digits + ascii_uppercase)
        orders = [ascii_uppercase + ascii_lowercase]
        if needs_both_cases:
            orders.append(ascii_lowercase + ascii_uppercase)
        spellings += [tuple((leading_digits + letters)[:size]) for letters in orders]
    return [symbols for symbols in dict.fromkeys(spellings) if len(symbols) == size]
