"""Symbols, their values, and the ways in which a board may spell them.

Inside the package a symbol is one byte, its code: its position in the alphabet, or BLANK.
An item is whatever a board has for one cell, such as a word, a number or None.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest
from numbers import Real

from ..bits import as_bits
from ..errors import quote
from .symbols import whole_number

BLANK = 255
UNKNOWN = 254  # the code of an item that is neither a symbol nor a blank

_DEFAULT_BLANKS = (".", "0", "_", "-", "*", "?")
# What programs write for a missing value. These are blanks unless they are symbols.
_BLANK_WORDS = ("nan", "none", "null")
_BLANK_NUMBER = -1

_FULL_WIDTH_ASCII = range(ord("！"), ord("～") + 1)
_FULL_WIDTH_OFFSET = ord("！") - ord("!")
# A table for `str.translate`, from the full-width forms of East Asian text to ASCII.
TO_NARROW = {ord("\N{IDEOGRAPHIC SPACE}"): ord(" ")}
TO_NARROW |= {wide: wide - _FULL_WIDTH_OFFSET for wide in _FULL_WIDTH_ASCII}

_BYTE_COUNT = 256
_VISIBLE_ASCII = range(ord("!"), ord("~") + 1)
# A number as a program may print it, such as `9`, `9.0` or `9.000e+00`.
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{0,30})?([eE][+-][0-9]{1,2})?")
# Fewer symbols than this are listed, as `1 2` is no longer than `1-2`.
_SHORTEST_RANGE = 3


class Alphabet:
    """The symbols of a ruleset, and the one place that decides what a word or number in a board means."""

    def __init__(self, symbols: Sequence[str], blanks: Sequence[str] | None = None) -> None:
        """With no `blanks`, the blank marks are those of the usual ones that are not symbols."""
        self.symbols = tuple(symbols)
        self.values = _values_of(symbols)
        self.blanks = _blank_marks(symbols, blanks)
        self.blank = _mark_to_write(self.blanks)
        self.packs = all(len(symbol) == 1 for symbol in symbols)  # whether a board can do without spaces

        # A spelling is a symbol or a blank mark, exactly as it was declared.
        code_of_spelling = dict.fromkeys(self.blanks, BLANK)
        code_of_spelling |= {symbol: code for code, symbol in enumerate(symbols)}
        self.characters = frozenset("".join(code_of_spelling))

        # Width and case are ignored, unless they are all that tells two spellings apart.
        self._ignores_width = _are_different([word.translate(TO_NARROW) for word in code_of_spelling])
        self._ignores_case = _are_different([self._narrow(word).casefold() for word in code_of_spelling])
        self._code_of_folded = {self._fold(word): code for word, code in code_of_spelling.items()}

        self.numbers = _codes_of_numbers(self.values, code_of_spelling)
        self.words = self._codes_of_usual_words(list(code_of_spelling))
        self.spelled_two_ways = self._codes_spelled_two_ways()

    def _codes_of_usual_words(self, spellings: Sequence[str]) -> dict[str, int]:
        """Return the code of each word that boards are likely to have, so that most need just one look-up."""
        usual_words = [str(number) for number in self.numbers]
        usual_words += spellings
        usual_words += [spelling.lower() for spelling in spellings]
        usual_words += [spelling.upper() for spelling in spellings]
        usual_words.append("")
        code_of_word = {word: self._read_word(word) for word in dict.fromkeys(usual_words)}
        return {word: code for word, code in code_of_word.items() if code != UNKNOWN}

    def _codes_spelled_two_ways(self) -> frozenset[int]:
        """Return the codes that can be written as a letter or a word, and also as a number."""
        codes_with_number = [code for code in self.numbers.values() if code != BLANK]
        return frozenset(code for code in codes_with_number if whole_number(self.symbols[code]) is None)

    def __len__(self) -> int:
        return len(self.symbols)

    def __str__(self) -> str:
        """Return the symbols as a rule file would write them."""
        if len(self) >= _SHORTEST_RANGE and self._counts_up():
            return f"{self.symbols[0]}-{self.symbols[-1]}"
        if self.packs:
            return _packed_with_ranges(self.symbols)
        return " ".join(self.symbols)

    def _counts_up(self) -> bool:
        """Return whether the symbols are plain numbers, each one more than the last."""
        first = self.values[0]
        return self.symbols == tuple(str(number) for number in range(first, first + len(self)))

    def code(self, item: object) -> int:
        """Return the code of an item of a board, or UNKNOWN."""
        if isinstance(item, str):
            code = self.words.get(item)
            return self._read_word(item) if code is None else code
        if item is None:
            return BLANK
        if isinstance(item, bool):
            return UNKNOWN
        if isinstance(item, Real):
            if item != item:  # only NaN differs from itself
                return BLANK
            # Equal numbers hash alike, so 9.0 finds 9 and 5.7 finds nothing.
            return self.numbers.get(item, UNKNOWN)  # type: ignore[call-overload,no-any-return]
        if isinstance(item, bytes):
            return self.code(item.decode("utf-8", "replace"))
        if isinstance(item, Decimal):
            return self._read_word(str(item))
        is_pandas_na = type(item).__name__ == "NAType"  # by name, so that pandas need not be imported
        return BLANK if is_pandas_na else UNKNOWN

    def symbol_code(self, word: str) -> int:
        """Return the code of a symbol that a rule names. Raise ValueError for a blank or an unknown word."""
        code = self.code(word)
        if code >= len(self):
            raise ValueError(f"{quote(word)} is not a symbol ({self})")
        return code

    def is_by_value(self, item: object) -> bool:
        """Return whether an item is a number in place of a letter or a word, as `10` is for `A`."""
        if self.code(item) not in self.spelled_two_ways:
            return False
        if isinstance(item, bytes):
            item = item.decode("utf-8", "replace")
        if not isinstance(item, str):
            return True
        return self._fold(item.strip()) not in self._code_of_folded

    def is_by_name(self, item: object) -> bool:
        """Return whether an item is a letter or a word for which a number could have been written."""
        return self.code(item) in self.spelled_two_ways and not self.is_by_value(item)

    def candidates(self, word: str) -> int:
        """Return the mask of the symbols that a word packs, or 0 if it is no list of different symbols."""
        if not self.packs:
            return 0
        letters = word.removeprefix("u") or word  # SudoCue puts `u` before what a player has entered
        codes = [self.code(letter) for letter in letters]
        if not _are_different(codes) or UNKNOWN in codes or BLANK in codes:
            return 0
        return as_bits(codes)

    @cached_property
    def character_table(self) -> bytes:
        """The code of each byte of packed ASCII text.

        Digits that stand for letters are left out, so that no board read by this mixes two spellings.
        """
        codes = [UNKNOWN] * _BYTE_COUNT
        if not self.packs:
            return bytes(codes)
        for byte in _VISIBLE_ASCII:
            character = chr(byte)
            if not self.is_by_value(character):
                codes[byte] = self.code(character)
        return bytes(codes)

    @cached_property
    def number_table(self) -> bytes:
        """The code of each number that fits in a byte."""
        return bytes(self.numbers.get(number, UNKNOWN) for number in range(_BYTE_COUNT))

    def _narrow(self, word: str) -> str:
        return word.translate(TO_NARROW) if self._ignores_width else word

    def _fold(self, word: str) -> str:
        """Return a word without the differences that this alphabet ignores."""
        word = self._narrow(unicodedata.normalize("NFC", word))
        return word.casefold() if self._ignores_case else word

    def _read_word(self, word: str) -> int:
        """Return the code of any word, or UNKNOWN. This is the slow way, which `words` saves."""
        word = self._fold(word.strip())
        if word in self._code_of_folded:
            return self._code_of_folded[word]
        if _NUMBER.fullmatch(word):
            return self.numbers.get(Decimal(word), UNKNOWN)  # type: ignore[call-overload,no-any-return]
        if not word or word.lower() in _BLANK_WORDS:
            return BLANK
        # Beside wide symbols, a blank mark is often repeated to fill the column: `..` or `__`.
        is_repeated_mark = len(set(word)) == 1 and self._code_of_folded.get(word[0]) == BLANK
        return BLANK if is_repeated_mark and not word.isdigit() else UNKNOWN


class Stacked(Alphabet):
    """The main alphabet of a ruleset with layers. It also reads `5/dark`, or a list with a part for each."""

    def __init__(self, main: Alphabet, others: Sequence[Alphabet]) -> None:
        self.layers = (main, *others)
        super().__init__(main.symbols, main.blanks)
        self.characters |= {"/"}
        for layer in others:
            self.characters |= layer.characters

    def code(self, item: object) -> int:
        """Return an item's code in the main layer, or UNKNOWN if any of its layers cannot be read."""
        codes = self.codes(item)
        return UNKNOWN if UNKNOWN in codes else codes[0]

    def codes(self, item: object) -> list[int]:
        """Return an item's code in each layer. The layers that a word leaves out are blank."""
        parts = self.parts(item)
        if not parts:
            return [UNKNOWN] * len(self.layers)
        return [layer.code(part) for layer, part in zip_longest(self.layers, parts)]

    def parts(self, item: object) -> Sequence[object]:
        """Return what an item has for each layer, as far as it goes, or nothing if it cannot be cut up."""
        if isinstance(item, list | tuple):
            return item if len(item) == len(self.layers) else ()
        if not isinstance(item, str) or "/" not in item:
            return [item]
        parts = item.split("/")
        if "" in parts or len(parts) > len(self.layers):
            return ()
        return parts


def _values_of(symbols: Sequence[str]) -> tuple[int, ...]:
    """Return the value of each symbol.

    If all are numbers, those are the values. Otherwise they count up, from the first symbol if that is a
    number and else from 1. So `0-9A-F` is 0 to 15, and `A-I` is 1 to 9.
    """
    numbers = [whole_number(symbol) for symbol in symbols]
    values = tuple(number for number in numbers if number is not None)
    if len(values) == len(symbols):
        return values
    first = 1 if numbers[0] is None else numbers[0]
    return tuple(range(first, first + len(symbols)))


def _blank_marks(symbols: Sequence[str], declared: Sequence[str] | None) -> tuple[str, ...]:
    """Return the declared blank marks, which must not be symbols, or else the default ones that are not."""
    if declared is None:
        return tuple(mark for mark in _DEFAULT_BLANKS if mark not in symbols)
    for mark in declared:
        if mark in symbols:
            raise ValueError(f"{quote(mark)} is both a symbol and a blank")
    return tuple(declared)


def _mark_to_write(blanks: Sequence[str]) -> str:
    """Return the mark with which a blank is printed."""
    if "." in blanks:
        return "."
    return blanks[0] if blanks else "null"


def _codes_of_numbers(values: Sequence[int], code_of_spelling: Mapping[str, int]) -> dict[int, int]:
    """Return the code of each number that a board may have. Each step overrides those before it."""
    code_of_number = {_BLANK_NUMBER: BLANK}
    for code, value in enumerate(values):
        code_of_number[value] = code
    for spelling, code in code_of_spelling.items():  # the blank marks, and then the symbols
        number = whole_number(spelling)
        if number is not None:
            code_of_number[number] = code
    return code_of_number


def _are_different(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def _packed_with_ranges(letters: Sequence[str]) -> str:
    """Return the letters run together, with consecutive ones as ranges: `0-9A-F`."""
    runs = [letters[0]]
    for letter in letters[1:]:
        previous = runs[-1][-1]
        if ord(letter) == ord(previous) + 1:
            runs[-1] += letter
        else:
            runs.append(letter)
    return "".join(f"{run[0]}-{run[-1]}" if len(run) >= _SHORTEST_RANGE else run for run in runs)
