"""Reads the symbols and the blank marks of an alphabet, as a rule file or an option writes them."""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Sequence

from .. import limits
from ..errors import printable, quote
from .letters import letters_of

_DASHES = ("-", "–")
_WORD = re.compile(r"[^\s,]+")
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")
_NUMBER_RANGE = re.compile(r"(-?[0-9]+)[-–](-?[0-9]+)")
_LETTER_RANGE = re.compile(r".[-–].")


def parse_symbols(written: object) -> tuple[str, ...]:
    """Return the symbols of a list, of a number range (`1-25`), or of letters and their ranges (`0-9A-F`)."""
    if isinstance(written, str):
        written = _symbols_of_text(written)
    if not isinstance(written, list | tuple | range):
        raise ValueError("expected a list of symbols, or a range such as 1-9 or A-Y")
    _require_within_limit(len(written))

    symbols = [_as_word(item) for item in written]
    if not symbols:
        raise ValueError("there are no symbols")
    if "" in symbols:
        raise ValueError("a symbol cannot be empty")
    _require_different(symbols)
    return tuple(symbols)


def parse_blanks(written: object) -> tuple[str, ...]:
    """Return the blank marks of a list, of words with spaces or commas, of a number, or of packed letters."""
    if isinstance(written, int):
        written = [written]
    if isinstance(written, str):
        written = _marks_of_text(written)
    if not isinstance(written, list | tuple):
        raise ValueError("expected a list of blank marks, such as ['.', '0']")
    if len(written) > limits.SYMBOLS:
        raise ValueError(f"{len(written):,} blank marks are past the limit of {limits.SYMBOLS}")

    words = [_as_word(item) for item in written]
    marks = [word for word in words if word]  # an empty field is always a blank, so it needs no mark
    return tuple(dict.fromkeys(marks))


def expand_range(word: str) -> list[str]:
    """Return the symbols of a range such as `1-3` or `A-C`. Any other word stands for itself."""
    is_range = _NUMBER_RANGE.fullmatch(word) or _LETTER_RANGE.fullmatch(word)
    return _unpack(word) if is_range else [word]


def whole_number(text: str) -> int | None:
    """Return the whole number that a text spells, or None if it spells none."""
    if not _WHOLE_NUMBER.fullmatch(text):
        return None
    return _int_within_limit(text)


def _symbols_of_text(text: str) -> list[str]:
    """Return the symbols of a text. A lone word is packed; among several, each is a symbol or a range."""
    words = _WORD.findall(unicodedata.normalize("NFC", text))
    if len(words) == 1:
        return _unpack(words[0])
    _require_within_limit(len(words))
    symbols = []
    for word in words:
        symbols += expand_range(word)
    return symbols


def _marks_of_text(text: str) -> list[str]:
    """Return the blank marks of a text. A lone word is packed, unless it is a number such as `-1`."""
    words = _WORD.findall(text)
    if len(words) > 1 or _WHOLE_NUMBER.fullmatch(text):
        return words
    return letters_of(text.strip())


def _unpack(word: str) -> list[str]:
    """Return the symbols of one number range, or of letters and letter ranges that are run together."""
    if match := _NUMBER_RANGE.fullmatch(word):
        lowest = _int_within_limit(match[1])
        highest = _int_within_limit(match[2])
        return [str(number) for number in _inclusive_range(lowest, highest, word)]

    symbols: list[str] = []
    unread = deque(letters_of(word))
    while unread:
        first = unread.popleft()
        starts_range = len(unread) > 1 and unread[0] in _DASHES
        if starts_range:
            unread.popleft()  # the dash
            last = unread.popleft()
            symbols += _letter_range(first, last, word)
        else:
            symbols.append(first)
        _require_within_limit(len(symbols))
    return symbols


def _letter_range(first: str, last: str, word: str) -> list[str]:
    """Return the letters from the first to the last. `word` is the text that the range is part of."""
    if first == last:  # as the `1-1` in `1-12AB`
        raise ValueError(f"{quote(word)} mixes a number range with characters; write a list")
    written = f"{first}-{last}"
    if len(first) > 1 or len(last) > 1:
        raise ValueError(f"the letters of {quote(written)} are in no fixed order; write a list")
    code_points = _inclusive_range(ord(first), ord(last), written)
    return [chr(code_point) for code_point in code_points]


def _inclusive_range(first: int, last: int, written: str) -> range:
    """Return the numbers from the first to the last, if an alphabet could have so many symbols."""
    if first > last:
        raise ValueError(f"the range {quote(written)} runs backwards")
    _require_within_limit(last - first + 1)
    return range(first, last + 1)


def _as_word(item: object) -> str:
    """Return an item of a list of symbols or marks as printable text, in its normal form."""
    if isinstance(item, bool) or not isinstance(item, str | int):
        raise ValueError(f"expected a word or a whole number, found {quote(item)}")
    word = unicodedata.normalize("NFC", str(item)).strip()
    if printable(word) != word:
        raise ValueError(f"{quote(word)} has a character that cannot be printed")
    return word


def _int_within_limit(digits: str) -> int:
    if len(digits.lstrip("-")) > limits.NUMBER_DIGITS:
        raise ValueError(f"{quote(digits)} is past the limit of {limits.NUMBER_DIGITS} digits")
    return int(digits)


def _require_within_limit(symbol_count: int) -> None:
    if symbol_count > limits.SYMBOLS:
        raise ValueError(f"{symbol_count:,} symbols are past the limit of {limits.SYMBOLS}")


def _require_different(symbols: Sequence[str]) -> None:
    """Refuse a symbol that is listed twice. Numbers go by their values, so `1` and `01` are the same."""
    times_listed: Counter[str | int] = Counter()
    for symbol in symbols:
        number = whole_number(symbol)
        meaning = symbol if number is None else number
        times_listed[meaning] += 1
    for meaning, times in times_listed.items():
        if times > 1:
            raise ValueError(f"the symbol {quote(meaning)} is listed twice")
