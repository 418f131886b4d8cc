"""What a ruleset's size and alphabet mean for text: which lengths fit, and which marks are punctuation."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..grid.alphabet import TO_NARROW, UNKNOWN
from .notation import Notation

Cells = Sequence[str]

SPREADSHEET_NUMBER = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+([0-9]{2,3})")
DATE_OR_TIME = re.compile(
    r"(?<![\w.-])(?:(?:19|20)\d\d-[01]\d-[0-3]\d(?:T[\d:.]{5,18}Z?)?|[0-2]\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?)"
    r"(?![\w.-])"
)
_DIGEST = re.compile(r"[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}", re.I)
# Markup that may stand between cells, with the characters that it needs for itself and what it becomes.
_MARKUP = (
    ("<>", r"<td> ?</td>", " null "),
    ("<>", r"</?[a-zA-Z]{1,12}/?>", " "),
    ("<>", r"<?--?>|<--?", " → "),
    (
        "\\{}",
        r"\\(?:begin|end|(?:text|cell)?color)\{[\w*!]+\}(?:\{[lcr|]+\})?|\\[a-zA-Z]+|\\\\|\\[\[\]]",
        " ",
    ),
    ("{}$", r"[{}$]", " "),
    ("&", r"&", ","),
)
_QUOTES = "\"'`"
_BARS = "|│┃║¦"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))


class Rows(list[Cells]):
    """A board that was written as a grid."""


class Syntax:
    def __init__(self, notation: Notation) -> None:
        self.geometry = geometry = notation.geometry
        self.alphabet = alphabet = notation.alphabet
        self.cells = len(geometry.cells)
        self._code = lru_cache(4096)(alphabet.code)
        self.board_sizes = {self.cells, geometry.area}
        self.row_sizes = {geometry.shape[1], *map(len, geometry.rows)} - {0}
        self.sizes = sorted(self.board_sizes | self.row_sizes | {2 * size for size in self.board_sizes})

        def free(characters: str) -> str:
            """Punctuation that is part of a symbol or a blank mark is not punctuation."""
            return "".join(char for char in characters if char not in alphabet.characters)

        def splitter(characters: str) -> re.Pattern[str]:
            return re.compile(f"[^\\s{re.escape(free(characters))}]+")

        wide = {point: narrow for point, narrow in TO_NARROW.items() if not chr(narrow).isalnum()}
        self.narrow = {
            point: narrow for point, narrow in wide.items() if len(free(chr(point) + chr(narrow))) == 2
        }
        self.narrow |= dict.fromkeys(map(ord, free(_BARS)), ord("|")) if free("|") else {}
        self.quotes = re.compile(f"[\ufeff{free(_QUOTES)}]")
        self.markup = [
            (re.compile(pattern), plain) for needs, pattern, plain in _MARKUP if free(needs) == needs
        ]
        self.atom = re.compile(f"[\\w{re.escape(''.join(alphabet.characters - {' '}))}]+")
        self.has_brackets = free("[]") == "[]"
        self.comment = re.compile(r"(?:^|\s)#.*" if free("#") else r"(?!)", re.DOTALL)
        self.delimiters = free("\t;,|")
        self.word = splitter(",;:|/")
        self.label = splitter(",;:|")
        self.field = re.compile(f"[^\\t{re.escape(free(',;:|'))}]+")
        self.border_characters = set("+-=_~.:'*| \t" + _BOX_DRAWING) - set("".join(alphabet.symbols))
        self.size_heading = re.compile(r"\s*{}[\sx]+{}\s*".format(*geometry.shape))
        # A line of just these, as long as a row, needs no further look. Dashes could make a border.
        usual = filter(str.isalnum, alphabet.characters) if alphabet.packs else ()
        self.row_characters = {char for char in (*usual, ".") if alphabet.packs and char in alphabet.words}
        # For each length of line that spans the whole rectangle, the ways in which its cells may lie.
        self.gaps: dict[int, set[frozenset[int]]] = {}
        if geometry.area > self.cells:
            columns = {frozenset(geometry.cells[cell].column for cell in row) for row in geometry.rows}
            self.gaps = {geometry.shape[1]: columns, geometry.area: {frozenset(geometry.places)}}
        # The kernel may split lines only if it would split them as the recognisers do.
        self.is_regular = not notation.layers and self.cells >= 16 and len(free(",;:|\"'#[]=`~")) == 12

    def fits(self, cells: Cells) -> bool:
        if isinstance(cells, str):
            return len(cells) in self.board_sizes or len(cells) in self.row_sizes
        return len(cells) in self.sizes

    def is_cells(self, words: Cells) -> bool:
        """Whether words that were passed over could be stray cells of a board."""
        cells = "".join(words) if self.alphabet.packs else words
        return bool(words) and (self.all_known(cells) or self.all_known(words))

    def is_board_like(self, cells: Cells) -> bool:
        """Whether a field was probably meant as a board, sound or not."""
        if isinstance(cells, str):
            if number := SPREADSHEET_NUMBER.fullmatch(cells):
                return 2 * int(number[1]) >= self.cells
            is_id = DATE_OR_TIME.fullmatch(cells) or (
                _DIGEST.fullmatch(cells) and len(self.strangers(cells)) > 2
            )
            if is_id or not self.alphabet.packs:
                return False
        is_long = 2 * len(cells) >= self.cells
        return is_long and (
            self.is_mostly_known(cells) or (self.fits(cells) and self.has_one_stranger(cells))
        )

    def strangers(self, cells: Iterable[str]) -> set[str]:
        return set(filter(self._is_strange, set(cells).difference(self.alphabet.words)))

    def all_known(self, cells: Iterable[str]) -> bool:
        return not any(map(self._is_strange, set(cells).difference(self.alphabet.words)))

    def _is_strange(self, word: str) -> bool:
        """Text has the same few words again and again, and reading one takes several steps."""
        return (self._code(word) if len(word) < 40 else self.alphabet.code(word)) == UNKNOWN

    def is_mostly_known(self, cells: Cells) -> bool:
        strangers = self.strangers(cells)
        written = [cell not in strangers for cell in cells if cell]
        return 2 * sum(written) > len(written)

    def has_one_stranger(self, cells: Cells) -> bool:
        """As when blanks are marked with an `x` that the ruleset does not know."""
        strangers = self.strangers(cells)
        return len(strangers) == 1 and all(len(cell) == 1 or cell.isdigit() for cell in strangers)


@lru_cache(32)
def syntax_of(notation: Notation) -> Syntax:
    return Syntax(notation)
