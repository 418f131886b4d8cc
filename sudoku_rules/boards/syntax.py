"""What a ruleset's size and alphabet mean for text: which lengths fit, and which marks are punctuation."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from ..grid.alphabet import UNKNOWN
from .notation import Notation

# What is written for some cells: a list with a word for each, or a packed `str` with a character for each.
Items = Sequence[str]

# What a spreadsheet makes of a packed board of digits, such as `5.3E+80`.
SPREADSHEET_NUMBER = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+(?P<exponent>[0-9]{2,3})")
_DIGEST = re.compile(
    r"[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}"  # MD5, SHA-1 or SHA-256
    r"|[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}",  # a UUID
    re.IGNORECASE,
)
# With no more different strangers than this, a digest or a name such as `basic_4x4` may be a mistyped board.
_MOST_SLIPS = 2
# A wrong cell, or the label of a row: one letter, or a small number. A longer word is an id or prose.
_LIKE_AN_ITEM = re.compile(r"[^\W_]\.?|[0-9]{2}\.?")
# No title is one word of this length.
LONGER_THAN_ANY_WORD = 36
# A longer run of letters is a packed row or board, whatever its case.
_LONGEST_WORD_OF_PROSE = 20

BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
# These may stand between two items of a row. So may spaces.
_SEPARATORS = ",;|!/<>[]" + BOX_DRAWING
# These set a caption or a note apart from the items.
_STOPS = ":=()#→←。"
_DELIMITERS = "\t;,|"

# The kernel splits lines as Python does only if all these marks are punctuation, and boards are too long
# to be taken for ids.
_KERNEL_PUNCTUATION = ",;:|\"'#[]=`~"
_KERNEL_FEWEST_CELLS = 16

# Text has the same few short words again and again, and reading one takes several steps.
_CACHED_WORDS = 4096
_TOO_LONG_TO_CACHE = 40
CACHED_SYNTAXES = 32


class Syntax:
    """The lengths, patterns and tests with which the text of one ruleset's boards is read.

    A mark that is part of a symbol or a blank is never punctuation, so the patterns depend on the alphabet.
    A `stranger` is a word that is neither a symbol nor a blank, and any other word is `known`.
    """

    def __init__(self, notation: Notation) -> None:
        geometry = notation.geometry
        alphabet = notation.alphabet
        self.geometry = geometry
        self.alphabet = alphabet
        self._usual_words = frozenset(alphabet.words)
        self._cached_item_count = lru_cache(_CACHED_WORDS)(self._item_count)
        self._cached_code = lru_cache(_CACHED_WORDS)(alphabet.code)

        # How many items are written together. The gaps of a multi-grid may be written too, or left out.
        self.height, self.width = geometry.shape
        self.cell_count = notation.cell_count
        self.has_gaps = geometry.area != notation.cell_count
        self.board_sizes = {notation.cell_count, geometry.area}
        self.row_sizes = {self.width, *map(len, geometry.rows)} - {0}

        self.delimiters = self.punctuation(_DELIMITERS)
        self.symbol_characters = frozenset("".join(alphabet.symbols))
        self._separators = frozenset(self.punctuation(_SEPARATORS))

        self.kernel_may_split = (
            not notation.layers
            and notation.cell_count >= _KERNEL_FEWEST_CELLS
            and self.is_punctuation(_KERNEL_PUNCTUATION)
        )

    # Punctuation

    def punctuation(self, marks: str) -> str:
        """Return those of the marks that are no part of a symbol or a blank."""
        return "".join(mark for mark in marks if mark not in self.alphabet.characters)

    def is_punctuation(self, marks: str) -> bool:
        """Return whether none of the marks is part of a symbol or a blank."""
        return self.alphabet.characters.isdisjoint(marks)

    @cached_property
    def word(self) -> re.Pattern[str]:
        """The pattern of a word, as one group. An odd mark is part of a word only if it lies inside it."""
        alphabet_characters = re.escape("".join(self.alphabet.characters - {" "}))
        punctuation = re.escape(self.punctuation(_SEPARATORS + _STOPS))
        letters = rf"[\w{alphabet_characters}]++"
        odd_marks = rf"[^\w\s{alphabet_characters}{punctuation}]++"
        return re.compile(rf"({letters}(?:{odd_marks}{letters})*+)")

    def is_separator(self, gap: str) -> bool:
        """Return whether the text between two words may part two items of one row or board."""
        if gap == " ":
            return True
        marks = "".join(gap.split())
        is_between_tuples = marks in ("),(", ")(")
        return is_between_tuples or (self._separators.issuperset(marks) and "//" not in marks)

    # Words

    def is_known(self, word: str) -> bool:
        """Return whether a word, taken whole, is one symbol or one blank."""
        return word in self.alphabet.words or not self._is_stranger(word)

    def _is_stranger(self, word: str) -> bool:
        if len(word) < _TOO_LONG_TO_CACHE:
            return self._cached_code(word) == UNKNOWN
        return self.alphabet.code(word) == UNKNOWN

    def is_like_an_item(self, word: str) -> bool:
        """Return whether a word may be meant for one cell, rightly or wrongly."""
        return self.is_known(word) or _LIKE_AN_ITEM.fullmatch(word) is not None

    def most_items_in(self, word: str) -> int:
        """Return how many items a word could stand for in any form, rightly or wrongly."""
        return self._cached_item_count(word) if len(word) < _TOO_LONG_TO_CACHE else len(word)

    def _item_count(self, word: str) -> int:
        if self.alphabet.packs and self.could_be_ours(word):
            return len(word)
        return 1 if self.is_like_an_item(word) else 0

    def is_prose(self, word: str) -> bool:
        """Return whether a word is in small letters, as those of a sentence are and the symbols are not."""
        is_in_small_letters = word.isalpha() and word[1:].islower() and len(word) <= _LONGEST_WORD_OF_PROSE
        return is_in_small_letters and not self.symbol_characters.issuperset(word)

    # Items. Those of a `str` are its characters.

    def strangers(self, items: Iterable[str]) -> set[str]:
        """Return the items that are neither symbols nor blanks."""
        unusual = set(items).difference(self.alphabet.words)
        return set(filter(self._is_stranger, unusual))

    def all_known(self, items: Collection[str]) -> bool:
        """Return whether every item is a symbol or a blank."""
        if self._usual_words.issuperset(items):
            return True
        unusual = set(items).difference(self.alphabet.words)
        return not any(map(self._is_stranger, unusual))

    def is_mostly_known(self, items: Items) -> bool:
        """Return whether more than half of the items are known, not counting empty fields."""
        strangers = self.strangers(items)
        are_known = [item not in strangers for item in items if item]
        return 2 * sum(are_known) > len(are_known)

    def could_be_ours(self, items: Items) -> bool:
        """Return whether items seem to be in this alphabet, for all their strangers.

        They may have a few slips, an unknown mark for every blank, or pencil marks.
        """
        strangers = self.strangers(items)
        if len(strangers) == 1 and all(map(_LIKE_AN_ITEM.fullmatch, strangers)):
            return True
        return self.is_mostly_known(items) or all(map(self.alphabet.candidates, items))

    def is_half_a_board(self, item_count: int) -> bool:
        """Return whether that many items are half a board or more, and so too many to pass over."""
        return 2 * item_count >= self.cell_count

    def is_like_a_packed_board(self, word: str) -> bool:
        """Return whether one word was probably meant as a board, sound or not."""
        if number := SPREADSHEET_NUMBER.fullmatch(word):
            return self.is_half_a_board(int(number["exponent"]))
        if not self.alphabet.packs or not self.is_half_a_board(len(word)):
            return False
        if len(word) in self.board_sizes:
            return self.could_be_ours(word)
        if _LIKE_AN_ITEM.fullmatch(word):  # which is half of a tiny board
            return False
        could_be_an_id = len(word) < LONGER_THAN_ANY_WORD or _DIGEST.fullmatch(word)
        is_an_id = could_be_an_id and len(self.strangers(word)) > _MOST_SLIPS
        return not is_an_id and not self.is_prose(word) and self.is_mostly_known(word)

    def are_items(self, words: Items) -> bool:
        """Return whether there are some words, and each is known or is made of known characters."""
        if not words:
            return False
        if self.alphabet.packs and not any(map(self.is_prose, words)) and self.all_known("".join(words)):
            return True
        return self.all_known(words)


def are_of_one_length(parts: Iterable[Items]) -> bool:
    """Return whether there are some words or rows, and they are all equally long."""
    return len(set(map(len, parts))) == 1


@lru_cache(CACHED_SYNTAXES)
def syntax_of(notation: Notation) -> Syntax:
    """Return a notation's syntax, which is made once, since it compiles patterns."""
    return Syntax(notation)
