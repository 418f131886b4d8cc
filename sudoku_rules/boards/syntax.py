"""What a ruleset's size and alphabet mean for text: which lengths fit, and which marks are punctuation."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..grid.alphabet import TO_NARROW, UNKNOWN, Alphabet
from ..grid.geometry import Geometry
from .notation import Notation

# What is written for some cells: a list with a word for each, or a packed `str` with a character for each.
Items = Sequence[str]

# What a spreadsheet makes of a packed board of digits, such as `5.3E+80`.
SPREADSHEET_NUMBER = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+(?P<exponent>[0-9]{2,3})")
DATE_OR_TIME = re.compile(
    r"(?<![\w.-])(?:"
    r"(?:19|20)\d\d-[01]\d-[0-3]\d(?:T[\d:.]{5,18}Z?)?"  # 2024-05-31, or 2024-05-31T12:30:00Z
    r"|[0-2]\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?"  # 12:30, or 12:30:00.5
    r")(?![\w.-])"
)
_DIGEST = re.compile(
    r"[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}"  # MD5, SHA-1 or SHA-256
    r"|[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}",  # a UUID
    re.IGNORECASE,
)
# With no more different strangers than this, a word that looks like a digest may be a mistyped board.
_MOST_SLIPS = 2

_QUOTES = "\"'`"
_BYTE_ORDER_MARK = "\ufeff"
_BARS = "|│┃║¦"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
_BORDER_MARKS = "+-=_~.:'*| \t" + _BOX_DRAWING
_NEVER_MATCHES = r"(?!)"

# The kernel splits lines as the recognisers do only if all these marks are punctuation, and boards are too
# long to be taken for ids.
_KERNEL_PUNCTUATION = ",;:|\"'#[]=`~"
_KERNEL_FEWEST_CELLS = 16

# Text has the same few short words again and again, and reading one takes several steps.
_CACHED_WORDS = 4096
_TOO_LONG_TO_CACHE = 40
_CACHED_NOTATIONS = 32


class _Markup(NamedTuple):
    """Markup that may stand between cells, and the plain text that takes its place."""

    marks: str  # it is markup only where none of these is part of a symbol or a blank
    pattern: re.Pattern[str]
    replacement: str


_LATEX_COMMAND = (
    r"\\(?:begin|end|(?:text|cell)?color)\{[\w*!]+\}(?:\{[lcr|]+\})?"  # with arguments that are no cells
    r"|\\[a-zA-Z]+|\\\\|\\[\[\]]"
)
_MARKUP = (
    _Markup("<>", re.compile(r"<td> ?</td>"), " null "),  # an empty cell in HTML
    _Markup("<>", re.compile(r"</?[a-zA-Z]{1,12}/?>"), " "),  # any other tag
    _Markup("<>", re.compile(r"<?--?>|<--?"), " → "),  # an arrow, whose dashes are no blanks
    _Markup("\\{}", re.compile(_LATEX_COMMAND), " "),
    _Markup("{}$", re.compile(r"[{}$]"), " "),
    _Markup("&", re.compile(r"&"), ","),  # what parts cells in LaTeX
)


class Rows(list[Items]):
    """A board that was written as a grid."""


class Syntax:
    """The lengths, patterns and tests with which the text of one ruleset's boards is read.

    A mark that is part of a symbol or a blank is never punctuation, so the patterns depend on the alphabet.
    A `stranger` is a word that is neither a symbol nor a blank, and any other word is `known`.
    """

    def __init__(self, notation: Notation) -> None:
        geometry = notation.geometry
        alphabet = notation.alphabet
        height, width = geometry.shape
        self.geometry = geometry
        self.alphabet = alphabet
        self._cached_code = lru_cache(_CACHED_WORDS)(alphabet.code)

        # How many cells are written together. The gaps of a multi-grid may be written too, or left out.
        self.cell_count = notation.cell_count
        self.board_sizes = {notation.cell_count, geometry.area}
        self.row_sizes = {width, *map(len, geometry.rows)} - {0}
        pair_sizes = {2 * size for size in self.board_sizes}
        self.sizes = sorted(self.board_sizes | self.row_sizes | pair_sizes)
        self.gaps = _places_among_gaps(geometry)

        # What is taken out of a line, or replaced, before it is cut up.
        self.narrow = self._narrowing_table()
        self.quotes = re.compile(f"[{_BYTE_ORDER_MARK}{self._punctuation(_QUOTES)}]")
        self.markup = [markup for markup in _MARKUP if self._is_punctuation(markup.marks)]
        self.has_brackets = self._is_punctuation("[]")
        comment = r"(?:^|\s)#.*" if self._is_punctuation("#") else _NEVER_MATCHES
        self.comment = re.compile(comment, re.DOTALL)

        # What a line is cut into. A field may have spaces in it, a label slashes, and a word neither.
        self.delimiters = self._punctuation("\t;,|")
        separators = re.escape(self._punctuation(",;:|"))
        slash = self._punctuation("/")
        self.field = re.compile(rf"[^\t{separators}]+")
        self.label = re.compile(rf"[^\s{separators}]+")
        self.word = re.compile(rf"[^\s{separators}{slash}]+")
        # An atom has only letters, digits and the alphabet's own characters, so any other mark ends it.
        alphabet_characters = re.escape("".join(alphabet.characters - {" "}))
        self.atom = re.compile(rf"[\w{alphabet_characters}]+")

        # What a whole line may be.
        self.border_characters = set(_BORDER_MARKS) - set("".join(alphabet.symbols))
        self.row_characters = _plain_row_characters(alphabet)
        self.size_heading = re.compile(rf"\s*{height}[\sx]+{width}\s*")

        # Whether the kernel may split lines.
        self.kernel_may_split = (
            not notation.layers
            and notation.cell_count >= _KERNEL_FEWEST_CELLS
            and self._is_punctuation(_KERNEL_PUNCTUATION)
        )

    def _punctuation(self, marks: str) -> str:
        """Return those of the marks that are no part of a symbol or a blank."""
        return "".join(mark for mark in marks if mark not in self.alphabet.characters)

    def _is_punctuation(self, marks: str) -> bool:
        """Return whether none of the marks is part of a symbol or a blank."""
        return self.alphabet.characters.isdisjoint(marks)

    def _narrowing_table(self) -> dict[int, int]:
        """Return a table for `str.translate` that turns full-width punctuation and drawn bars into ASCII."""
        table = {}
        for wide, narrow in TO_NARROW.items():
            if not chr(narrow).isalnum() and self._is_punctuation(chr(wide) + chr(narrow)):
                table[wide] = narrow
        if self._is_punctuation("|"):
            for bar in self._punctuation(_BARS):
                table[ord(bar)] = ord("|")
        return table

    def fits(self, cells: Items) -> bool:
        """Return whether cells are as many as a row or a board has or, unless they are packed, two boards."""
        if isinstance(cells, str):
            return len(cells) in self.board_sizes or len(cells) in self.row_sizes
        return len(cells) in self.sizes

    def is_half_a_board(self, cell_count: int) -> bool:
        """Return whether that many cells are half a board or more, and so too many to pass over."""
        return 2 * cell_count >= self.cell_count

    def is_cells(self, words: Items) -> bool:
        """Return whether words that were passed over could be stray cells of a board."""
        if not words:
            return False
        if self.alphabet.packs and self.all_known("".join(words)):
            return True
        return self.all_known(words)

    def is_board_like(self, cells: Items) -> bool:
        """Return whether a field was probably meant as a board, sound or not."""
        if isinstance(cells, str):
            if number := SPREADSHEET_NUMBER.fullmatch(cells):
                return self.is_half_a_board(int(number["exponent"]))
            if not self.alphabet.packs:
                return False
        if not self.is_half_a_board(len(cells)):
            return False
        if isinstance(cells, str) and self._is_id(cells):
            return False
        return self.is_mostly_known(cells) or (self.fits(cells) and self.has_one_stranger(cells))

    def _is_id(self, word: str) -> bool:
        """Return whether a word is a date, a time or a digest, though many of its characters are symbols."""
        if DATE_OR_TIME.fullmatch(word):
            return True
        return bool(_DIGEST.fullmatch(word)) and len(self.strangers(word)) > _MOST_SLIPS

    def strangers(self, cells: Iterable[str]) -> set[str]:
        """Return the words that are neither symbols nor blanks."""
        unusual = set(cells).difference(self.alphabet.words)
        return set(filter(self._is_stranger, unusual))

    def all_known(self, cells: Iterable[str]) -> bool:
        """Return whether every word is a symbol or a blank. The words of a `str` are its characters."""
        unusual = set(cells).difference(self.alphabet.words)
        return not any(map(self._is_stranger, unusual))

    def is_known(self, word: str) -> bool:
        """Return whether a word, taken whole, is one symbol or one blank."""
        return word in self.alphabet.words or not self._is_stranger(word)

    def _is_stranger(self, word: str) -> bool:
        if len(word) < _TOO_LONG_TO_CACHE:
            return self._cached_code(word) == UNKNOWN
        return self.alphabet.code(word) == UNKNOWN

    def is_mostly_known(self, cells: Items) -> bool:
        """Return whether more than half of the words are known, not counting empty fields."""
        strangers = self.strangers(cells)
        are_known = [word not in strangers for word in cells if word]
        return 2 * sum(are_known) > len(are_known)

    def has_one_stranger(self, cells: Items) -> bool:
        """Return whether just one character or number is unknown, as when an `x` marks the blanks."""
        strangers = self.strangers(cells)
        if len(strangers) != 1:
            return False
        (stranger,) = strangers
        return len(stranger) == 1 or stranger.isdigit()


def _places_among_gaps(geometry: Geometry) -> dict[int, set[frozenset[int]]]:
    """Return, for each length of line that spans the gaps too, the sets of places where its cells may lie.

    Such a line is a row or the whole rectangle. The result is empty if the board has no gaps.
    """
    if geometry.area == len(geometry.cells):
        return {}
    _, width = geometry.shape
    places_in_rows = set()
    for cell_numbers in geometry.rows:
        places_in_rows.add(frozenset(geometry.cells[number].column for number in cell_numbers))
    return {width: places_in_rows, geometry.area: {frozenset(geometry.places)}}


def _plain_row_characters(alphabet: Alphabet) -> set[str]:
    """Return the characters of a packed row that needs no further look. Dashes could make a border."""
    if not alphabet.packs:
        return set()
    harmless = [*filter(str.isalnum, alphabet.characters), "."]
    return {character for character in harmless if character in alphabet.words}


@lru_cache(_CACHED_NOTATIONS)
def syntax_of(notation: Notation) -> Syntax:
    """Return a notation's syntax, which is made once, since it compiles patterns."""
    return Syntax(notation)
