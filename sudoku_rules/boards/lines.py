"""Decides what one line of text is: whole boards, one row of a board, or neither."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..alphabet import TO_NARROW, UNKNOWN, Alphabet
from ..geometry import Geometry

Cells = Sequence[str]

_BARS = "|│┃║¦"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
_CORNER = re.compile(r"[+=─━┄-═╒-╿]|[.'*]--|--[.'*]|:-|-:")
_TITLE_AND_NUMBER = re.compile(r"([^\W\d_]{3,}) +[0-9]+")
SPREADSHEET_NUMBER = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+([0-9]{2,3})")


class Role(Enum):
    EMPTY = auto()
    BORDER = auto()  # or a comment: it may stand between the rows of a grid
    HEADING = auto()  # ends a grid
    ROW = auto()
    BOARDS = auto()


class Line(NamedTuple):
    role: Role
    parts: Sequence[Cells] = ()  # the row, or each board
    extras: Cells = ()  # the words that are passed over


class LineReader:
    def __init__(self, geometry: Geometry, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.cells = len(geometry.cells)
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
        self.quotes = dict.fromkeys(map(ord, free("\"'\ufeff")))
        self.has_brackets = free("[]") == "[]"
        self.comment = re.compile(r"(?:^|\s)#.*" if free("#") else r"(?!)", re.DOTALL)
        self.delimiters = free("\t;,|")
        self.word = splitter(",;:|/")
        self.label = splitter(",;:|")
        self.field = re.compile(f"[^\\t{re.escape(free(',;:|'))}]+")
        self.border_characters = set("+-=_~.:'*| \t" + _BOX_DRAWING) - set("".join(alphabet.symbols))
        # The kernel may split lines only if it would split them as this class does.
        self.is_plain = alphabet.packs and self.cells >= 16 and len(free(",;:|\"'#[]=`~")) == 12

    def read(self, text: str) -> Line:
        text = text.rstrip("\r\n").translate(self.narrow).translate(self.quotes)
        if not text.strip(" "):
            return Line(Role.EMPTY)
        if text.lstrip().startswith(("```", "~~~")) and self.is_plain:
            return Line(Role.HEADING)
        text = self.comment.sub("", text)
        if self.has_brackets and ("[" in text or "]" in text):
            # As Python, JSON and NumPy print a list. The comma after a row is not an empty field.
            text = re.sub(r"^\s*\w+\s*=|\]\s*,\s*$|[\[\]]", " ", text)
        if not text.strip(" "):
            return Line(Role.BORDER)

        words = self.label.findall(text)
        if self.alphabet.packs and any(len(word) == self.cells and self._all_known(word) for word in words):
            return self._boards_among(words)
        is_drawing = self.border_characters.issuperset(text)
        if is_drawing and _CORNER.search(text):
            return Line(Role.BORDER)

        splits = list(self._splits(text))
        fitting = [cells for cells in map(self._trim, splits) if self._fits(cells)]
        for cells in fitting:
            if self._all_known(cells):
                return self._whole_line(cells)
        if is_drawing and set(text) <= set("-_~| \t"):
            return Line(Role.BORDER if text.strip() else Role.EMPTY)
        if not words:
            return Line(Role.BORDER)
        return self._not_exact(text, words, splits, fitting)

    def is_cells(self, words: Cells) -> bool:
        """Whether words that were passed over could be stray cells of a board."""
        cells = "".join(words) if self.alphabet.packs else words
        return bool(words) and (self._all_known(cells) or self._all_known(words))

    def _not_exact(self, text: str, words: Cells, splits: list[Cells], fitting: list[Cells]) -> Line:
        """Never skip a line that was probably meant as cells."""
        fields = [field.split() for field in self.field.findall(text)]
        if len(fields) > 1 and any(len(field) > 1 and self._is_board(field) for field in fields):
            return self._boards_among([field[0] if len(field) == 1 else field for field in fields])
        if any(map(self._is_board, words)) and not any(len(cells) in self.row_sizes for cells in fitting):
            return self._boards_among(words)
        for cells in fitting:
            if self._is_mostly_known(cells) or self._has_one_stranger(cells):
                return self._whole_line(cells)
        title = _TITLE_AND_NUMBER.fullmatch(text.strip())
        if title and not self._all_known(title[1]):
            return Line(Role.HEADING, extras=words)
        packed = ["".join(self.word.findall(text))] if self.alphabet.packs else []
        for cells in (*splits, *packed):
            if 2 * len(cells) >= min(self.row_sizes) and self._is_mostly_known(cells):
                is_long = 2 * len(cells) >= self.cells and len(cells) > max(self.row_sizes) + 1
                # Packed groups of uneven length can fit only by accident.
                return Line(Role.BOARDS if is_long else Role.ROW, [words if self._fits(cells) else cells])
        return Line(Role.HEADING, extras=words)

    def _splits(self, text: str) -> Iterator[Cells]:
        """The ways to cut a line into cells, likeliest first."""
        has_empty_fields = False
        for delimiter in self.delimiters:
            if delimiter == "|" and "|" in text:
                # Bars mostly part boxes. They part cells in a Markdown table, which has one at each end.
                cells = [field.strip() for field in text.strip().split("|")]
                if not cells[0] and not cells[-1] and len(cells) - 2 in self.row_sizes:
                    yield cells[1:-1]
            elif delimiter in text:
                inner = text.strip().strip(delimiter).split(delimiter)
                has_empty_fields |= len(inner) > 1 and not all(map(str.strip, inner))
                fields = [field.strip() for field in text.split(delimiter)]
                bar = "|" if "|" in self.delimiters else ""
                yield [field.strip(bar + " ") for field in fields if not (bar and field == bar)]
        if has_empty_fields:
            return
        words = self.word.findall(text)
        yield words
        if self.alphabet.packs and words and not self._are_values(words):
            is_barred = len(text.replace("|", "").split()) == 1 and "|" in text
            if is_barred or len(set(map(len, words))) == 1:
                yield "".join(words)

    def _are_values(self, words: Cells) -> bool:
        """`10 12 16` is three cells and not six."""
        return (
            len(self.alphabet) > 9
            and self._all_known(words)
            and any(len(word) > 1 and word.isdigit() and word[0] != "0" for word in words)
        )

    def _trim(self, cells: Cells) -> Cells:
        """A spreadsheet pads every row with empty fields to the length of the longest."""
        if len(cells) in self.board_sizes or not cells or cells[-1]:
            return cells
        used = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
        width = max(self.row_sizes)
        return cells[: next((size for size in self.sizes if size >= max(used, width)), len(cells))]

    def _fits(self, cells: Cells) -> bool:
        if isinstance(cells, str):
            return len(cells) in self.board_sizes or len(cells) in self.row_sizes
        return len(cells) in self.sizes

    def _whole_line(self, cells: Cells) -> Line:
        if len(cells) in self.board_sizes:
            return Line(Role.BOARDS, [cells]) if any(cells) else Line(Role.BORDER)
        if len(cells) in self.row_sizes:
            return Line(Role.ROW, [cells])
        return Line(Role.BOARDS, [cells[: len(cells) // 2], cells[len(cells) // 2 :]])

    def _boards_among(self, fields: Sequence[Cells]) -> Line:
        boards: list[Cells] = []
        extras: list[str] = []
        for field in fields:
            if self._is_board(field):
                boards.append(field)
            else:
                extras += [field] if isinstance(field, str) else field
        return Line(Role.BOARDS, boards, extras)

    def _is_board(self, cells: Cells) -> bool:
        if isinstance(cells, str):
            if number := SPREADSHEET_NUMBER.fullmatch(cells):
                return 2 * int(number[1]) >= self.cells
            if not self.alphabet.packs:
                return False
        is_long = 2 * len(cells) >= self.cells
        return is_long and (
            self._is_mostly_known(cells) or (self._fits(cells) and self._has_one_stranger(cells))
        )

    def _strangers(self, cells: Iterable[str]) -> set[str]:
        return {cell for cell in set(cells) if self.alphabet.code(cell) == UNKNOWN}

    def _all_known(self, cells: Iterable[str]) -> bool:
        return not self._strangers(cells)

    def _is_mostly_known(self, cells: Cells) -> bool:
        strangers = self._strangers(cells)
        written = [cell not in strangers for cell in cells if cell]
        return 2 * sum(written) > len(written)

    def _has_one_stranger(self, cells: Cells) -> bool:
        """As when blanks are marked with an `x` that the ruleset does not know."""
        strangers = self._strangers(cells)
        return len(strangers) == 1 and all(len(cell) == 1 or cell.isdigit() for cell in strangers)
