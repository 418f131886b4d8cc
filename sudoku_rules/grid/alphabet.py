"""Symbols, their values, and the ways in which a cell may be spelled.

Inside the package a cell is one byte, its code: the symbol's position in the alphabet, or BLANK.
"""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest
from numbers import Real

from .. import limits
from ..errors import printable, quote
from .letters import letters_of

BLANK = 255
UNKNOWN = 254

DEFAULT_BLANKS = (".", "0", "_", "-", "*", "?")
TO_NARROW = {0x3000: 0x20} | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}

_DASHES = "-", "–"
_WHOLE = re.compile(r"-?[0-9]+")
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{0,30})?([eE][+-][0-9]{1,2})?")
_NUMBER_RANGE = re.compile(r"(-?[0-9]+)[-–](-?[0-9]+)")


def whole_number(text: str) -> int | None:
    if not _WHOLE.fullmatch(text):
        return None
    if len(text.lstrip("-")) > limits.NUMBER_DIGITS:
        raise ValueError(f"{quote(text)} is past the limit of {limits.NUMBER_DIGITS} digits")
    return int(text)


def _within_limit(count: int) -> None:
    if count > limits.SYMBOLS:
        raise ValueError(f"{count:,} symbols are past the limit of {limits.SYMBOLS}")


def _span(first: int, last: int, written: str) -> range:
    if first > last:
        raise ValueError(f"the range {quote(written)} runs backwards")
    _within_limit(last - first + 1)
    return range(first, last + 1)


def _expand(text: str) -> list[str]:
    if match := _NUMBER_RANGE.fullmatch(text):
        lowest, highest = (whole_number(end) or 0 for end in match.groups())
        return [str(number) for number in _span(lowest, highest, text)]
    symbols: list[str] = []
    letters = deque(letters_of(text))
    while letters:
        first = letters.popleft()
        if len(letters) > 1 and letters[0] in _DASHES:
            letters.popleft()
            symbols += _letter_range(first, letters.popleft(), text)
        else:
            symbols.append(first)
        _within_limit(len(symbols))
    return symbols


def _letter_range(first: str, last: str, text: str) -> list[str]:
    if first == last:
        raise ValueError(f"{quote(text)} mixes a number range with characters; write a list")
    written = f"{first}-{last}"
    if len(first) > 1 or len(last) > 1:
        raise ValueError(f"the letters of {quote(written)} are in no fixed order; write a list")
    return [chr(point) for point in _span(ord(first), ord(last), written)]


def _words(written: Sequence[object]) -> list[str]:
    words = []
    for item in written:
        if isinstance(item, bool) or not isinstance(item, str | int):
            raise ValueError(f"expected a word or a whole number, found {quote(item)}")
        word = unicodedata.normalize("NFC", str(item)).strip()
        if printable(word) != word:
            raise ValueError(f"{quote(word)} has a character that cannot be printed")
        words.append(word)
    return words


def parse_symbols(written: object) -> tuple[str, ...]:
    """Read a list, a number range (`1-25`), or characters and character ranges (`0-9A-F`)."""
    if isinstance(written, str):
        parts = re.findall(r"[^\s,]+", unicodedata.normalize("NFC", written))
        if len(parts) == 1:
            parts = _expand(parts[0])
        else:
            _within_limit(len(parts))
            parts = [symbol for part in parts for symbol in expand_range(part)]
        written = parts
    if not isinstance(written, list | tuple | range):
        raise ValueError("expected a list of symbols, or a range such as 1-9 or A-Y")
    _within_limit(len(written))
    symbols = _words(written)
    if not symbols or not all(symbols):
        raise ValueError("a symbol cannot be empty" if symbols else "there are no symbols")
    meanings = Counter(symbol if (n := whole_number(symbol)) is None else n for symbol in symbols)
    if repeated := [symbol for symbol, count in meanings.items() if count > 1]:
        raise ValueError(f"the symbol {quote(repeated[0])} is listed twice")
    return tuple(symbols)


def expand_range(word: str) -> list[str]:
    """The symbols of `1-3` or `A-C`. Any other word is itself."""
    return _expand(word) if _NUMBER_RANGE.fullmatch(word) or re.fullmatch(r".[-–].", word) else [word]


def parse_blanks(written: object) -> tuple[str, ...]:
    """Read a list of marks, marks with spaces or commas between them, one number, or packed characters."""
    if isinstance(written, int):
        written = [written]
    if isinstance(written, str):
        words = re.findall(r"[^\s,]+", written)
        written = words if len(words) > 1 or _WHOLE.fullmatch(written) else letters_of(written.strip())
    if not isinstance(written, list | tuple):
        raise ValueError("expected a list of blank marks, such as ['.', '0']")
    if len(written) > limits.SYMBOLS:
        raise ValueError(f"{len(written):,} blank marks are past the limit of {limits.SYMBOLS}")
    # An empty field is always a blank, so it needs no mark.
    return tuple(dict.fromkeys(filter(None, _words(written))))


def _values(symbols: Sequence[str]) -> tuple[int, ...]:
    numbers = [whole_number(symbol) for symbol in symbols]
    if None not in numbers:
        return tuple(number for number in numbers if number is not None)
    first = 1 if numbers[0] is None else numbers[0]
    return tuple(range(first, first + len(symbols)))


class Alphabet:
    """The symbols of a ruleset, and the one place that decides what a word or number in a board means."""

    def __init__(self, symbols: Sequence[str], blanks: Sequence[str] | None = None) -> None:
        self.symbols = tuple(symbols)
        self.values = _values(symbols)
        if blanks is None:
            blanks = [mark for mark in DEFAULT_BLANKS if mark not in symbols]
        if both := [mark for mark in blanks if mark in symbols]:
            raise ValueError(f"{quote(both[0])} is both a symbol and a blank")
        self.blanks = tuple(blanks)
        self.blank = "." if "." in blanks else blanks[0] if blanks else "null"
        self.packs = all(len(symbol) == 1 for symbol in symbols)

        spelled = dict.fromkeys(blanks, BLANK) | {symbol: code for code, symbol in enumerate(symbols)}
        self.characters = frozenset("".join(spelled))
        self._ignores_width = len({word.translate(TO_NARROW) for word in spelled}) == len(spelled)
        self._ignores_case = len({self._narrow(word).casefold() for word in spelled}) == len(spelled)
        self._folded = {self._fold(word): code for word, code in spelled.items()}
        # Later entries win: a symbol spelled that way, then a blank mark, then a value.
        self.numbers = {-1: BLANK} | {value: code for code, value in enumerate(self.values)}
        self.numbers |= {n: code for word, code in spelled.items() if (n := whole_number(word)) is not None}
        # The usual spellings, for one dict look-up per cell.
        usual = [*map(str, self.numbers), *spelled, *map(str.lower, spelled), *map(str.upper, spelled), ""]
        self.words = {word: code for word in usual if (code := self._read_word(word)) != UNKNOWN}
        # The codes that have two spellings: a letter or a word, and the number that it stands for.
        self.spelled_two_ways = frozenset(
            code for code in self.numbers.values() if code != BLANK and whole_number(symbols[code]) is None
        )

    def __len__(self) -> int:
        return len(self.symbols)

    def code(self, item: object) -> int:
        """The code of one cell of a board, or UNKNOWN."""
        if isinstance(item, str):
            code = self.words.get(item)
            return self._read_word(item) if code is None else code
        if item is None:
            return BLANK
        if isinstance(item, bool):
            return UNKNOWN
        if isinstance(item, Real):
            # Equal numbers hash alike, so 9.0 finds 9 and 5.7 finds nothing. Only NaN differs from itself.
            return BLANK if item != item else self.numbers.get(item, UNKNOWN)  # type: ignore[call-overload]
        if isinstance(item, bytes):
            return self.code(item.decode("utf-8", "replace"))
        if isinstance(item, Decimal):
            return self._read_word(str(item))
        return BLANK if type(item).__name__ == "NAType" else UNKNOWN  # pandas.NA, without importing pandas

    def is_by_value(self, item: object) -> bool:
        """Whether a cell is a number in place of a letter or a word, as `10` is for `A`."""
        if self.code(item) not in self.spelled_two_ways:
            return False
        word = item.decode("utf-8", "replace") if isinstance(item, bytes) else item
        return not isinstance(word, str) or self._fold(word.strip()) not in self._folded

    def is_by_name(self, item: object) -> bool:
        """Whether a cell is a letter or a word for which a number could have been written."""
        return self.code(item) in self.spelled_two_ways and not self.is_by_value(item)

    def candidates(self, word: str) -> int:
        """The mask of a word that lists different symbols, or 0. SudoCue puts `u` before a player's own."""
        codes = [self.code(char) for char in word.removeprefix("u") or word] if self.packs else []
        is_sound = len(set(codes)) == len(codes) and all(code < len(self) for code in codes)
        return sum(1 << code for code in codes) if is_sound else 0

    def symbol_code(self, word: str) -> int:
        """The code of a symbol that a rule names."""
        code = self.code(word)
        if code >= len(self):
            raise ValueError(f"{quote(word)} is not a symbol ({self})")
        return code

    @cached_property
    def character_table(self) -> bytes:
        """The code of each byte of packed ASCII text.

        Digits that stand for letters are left out, so that no board read by this mixes two spellings.
        """
        codes = [UNKNOWN] * 256
        for byte in range(ord("!"), ord("~") + 1):
            if self.packs and not self.is_by_value(chr(byte)):
                codes[byte] = self.code(chr(byte))
        return bytes(codes)

    @cached_property
    def number_table(self) -> bytes:
        """The code of each number from 0 to 255."""
        return bytes(self.numbers.get(number, UNKNOWN) for number in range(256))

    def __str__(self) -> str:
        """The symbols as a rule file would write them."""
        symbols = self.symbols
        counting = range(self.values[0], self.values[0] + len(self))
        if len(self) > 2 and symbols == tuple(map(str, counting)):
            return f"{symbols[0]}-{symbols[-1]}"
        if not self.packs:
            return " ".join(symbols)
        runs = [symbols[0]]
        for symbol in symbols[1:]:
            if ord(symbol) == ord(runs[-1][-1]) + 1:
                runs[-1] += symbol
            else:
                runs.append(symbol)
        return "".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else run for run in runs)

    def _narrow(self, word: str) -> str:
        return word.translate(TO_NARROW) if self._ignores_width else word

    def _fold(self, word: str) -> str:
        word = self._narrow(unicodedata.normalize("NFC", word))
        return word.casefold() if self._ignores_case else word

    def _read_word(self, word: str) -> int:
        word = self._fold(word.strip())
        if word in self._folded:
            return self._folded[word]
        if _NUMBER.fullmatch(word):
            return self.numbers.get(Decimal(word), UNKNOWN)  # type: ignore[call-overload,no-any-return]
        is_repeated_mark = len(set(word)) == 1 and self._folded.get(word[0]) == BLANK and not word.isdigit()
        return BLANK if not word or is_repeated_mark or word.lower() in ("nan", "none", "null") else UNKNOWN


class Stacked(Alphabet):
    """The main alphabet of a ruleset with layers. It also reads `5/dark`, or a list with an item for each."""

    def __init__(self, main: Alphabet, others: Sequence[Alphabet]) -> None:
        self.layers = (main, *others)
        super().__init__(main.symbols, main.blanks)
        self.characters = self.characters.union("/", *(layer.characters for layer in others))

    def code(self, item: object) -> int:
        codes = self.codes(item)
        return UNKNOWN if UNKNOWN in codes else codes[0]

    def codes(self, item: object) -> list[int]:
        """One for each layer. Those that a word leaves out are blank."""
        if not (parts := self.parts(item)):
            return [UNKNOWN] * len(self.layers)
        return [layer.code(part) for layer, part in zip_longest(self.layers, parts)]

    def parts(self, item: object) -> Sequence[object]:
        """What a cell has for each layer, as far as it goes. Nothing, if it cannot be cut into layers."""
        if isinstance(item, list | tuple):
            return item if len(item) == len(self.layers) else ()
        if not isinstance(item, str) or "/" not in item:
            return [item]
        parts = item.split("/")
        return parts if all(parts) and len(parts) <= len(self.layers) else ()
