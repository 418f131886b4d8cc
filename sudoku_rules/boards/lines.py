"""Decides what one line of text is: whole boards, one row of a board, or neither."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, takewhile
from typing import NamedTuple

from ..alphabet import TO_NARROW, UNKNOWN, Alphabet
from ..geometry import Geometry

Cells = Sequence[str]

_QUOTES = "\"'`"
_BARS = "|│┃║¦"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
_CORNER = re.compile(r"[+=─━┄-═╒-╿]|[.'*]--|--[.'*]|:-|-:")
_FENCE = re.compile(r"\s*(```|~~~)[`~]*[a-z]{0,12}\s*")
_TITLE = re.compile(r"[A-Z][a-z]{2,}\b.*|(?P<word>[^\W\d_]{3,}) +[0-9]+")
_LONGER_THAN_ANY_WORD = 36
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
    is_trimmed: bool = False  # of empty fields at its end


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
        self.quotes = re.compile(f"[\ufeff{free(_QUOTES)}]")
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
        # The kernel may split lines only if it would split them as this class does.
        self.is_plain = alphabet.packs and self.cells >= 16 and len(free(",;:|\"'#[]=`~")) == 12

    def read(self, text: str) -> Line:
        text = text.rstrip("\r\n")
        if len(text) in self.row_sizes and self.row_characters.issuperset(text):
            return self._whole_line(text)
        if self.gaps and (line := self._with_filler(text)):
            return line
        if not text.isascii():
            text = text.translate(self.narrow)
        if not text.strip(" "):
            return Line(Role.EMPTY)
        if _FENCE.fullmatch(text) and not self._all_known(text.strip()[0]):
            return Line(Role.HEADING)
        text = self.quotes.sub("", text)
        if not (comment := self.comment.search(text)):
            return self._read_bare(text)
        # In `Game #2: …` the sign belongs to an id, and the board comes after it.
        line = self._read_bare(text[: comment.start()])
        if line.role is Role.HEADING or comment[0].strip()[1:2].isdigit():
            whole = self._read_bare(text)
            is_separated = not all(isinstance(part, str) for part in whole.parts)
            return whole if whole.role is Role.BOARDS and (whole.extras or is_separated) else line
        return line

    def _read_bare(self, text: str) -> Line:
        if self.has_brackets and ("[" in text or "]" in text):
            # As Python, JSON and NumPy print a list. The comma after a row is not an empty field.
            text = re.sub(r"^\s*\w+\s*=|\]\s*,\s*$|[\[\]]", " ", text)
        if not text.strip(" "):
            return Line(Role.BORDER)

        words = self.label.findall(text)
        if self.alphabet.packs and any(len(word) == self.cells and self._all_known(word) for word in words):
            return self._boards_among(self._fields(text) if len(words) > 2 else words)
        is_drawing = self.border_characters.issuperset(text)
        if is_drawing and _CORNER.search(text):
            return Line(Role.BORDER)

        splits = list(self._splits(text))
        fitting = [cells for cells in map(self._trim, splits) if self.fits(cells)]
        if not ("." in text and "0" in text):
            # `0001 0000 0002 0000` is a packed board, though each group is a number too. `1.00` is not.
            fitting.sort(key=lambda cells: not isinstance(cells, str) or len(cells) != self.cells)
        for cells in fitting:
            if self._all_known(cells):
                return self._whole_line(cells)._replace(is_trimmed=cells not in splits)
        if is_drawing and set(text) <= set("-_~| \t"):
            return Line(Role.BORDER if text.strip() else Role.EMPTY)
        if not words:
            return Line(Role.BORDER)
        return self._not_exact(text, words, splits, fitting)

    def is_cells(self, words: Cells) -> bool:
        """Whether words that were passed over could be stray cells of a board."""
        cells = "".join(words) if self.alphabet.packs else words
        return bool(words) and (self._all_known(cells) or self._all_known(words))

    def _with_filler(self, text: str) -> Line | None:
        """A multi-grid line whose gaps are all filled with one mark, which may be any."""
        for cells in (text if self.alphabet.packs else (), text.split(), text.split(",")):
            for places in self.gaps.get(len(cells), ()):
                inside = [cells[place] for place in places]
                filler = {cell for place, cell in enumerate(cells) if place not in places}
                is_border = self.border_characters.issuperset(text) and _CORNER.search(text)
                if (
                    len(filler) == 1
                    and all(map(str.strip, inside))
                    and self._all_known(inside)
                    and not is_border
                ):
                    return self._whole_line(cells)
        return None

    def _not_exact(self, text: str, words: Cells, splits: list[Cells], fitting: list[Cells]) -> Line:
        """Never skip a line that was probably meant as cells."""
        if any(
            len(self._strangers(cells)) == len(cells) > 4 for cells in fitting if not isinstance(cells, str)
        ):
            return Line(Role.HEADING, extras=words)  # a name for each column
        fields = [field.split() for field in self.field.findall(text)]
        if len(fields) > 1 and any(len(field) > 1 and self._is_board(field) for field in fields):
            return self._boards_among([field[0] if len(field) == 1 else field for field in fields])
        if any(map(self._is_board, words)) and not any(len(cells) in self.row_sizes for cells in fitting):
            return self._boards_among(words)
        # No heading is one word as long as a board: that is a board in another alphabet.
        is_one_long_word = len(words) == 1 and len(words[0]) == self.cells >= _LONGER_THAN_ANY_WORD
        for cells in fitting:
            if is_one_long_word or self._is_mostly_known(cells) or self._has_one_stranger(cells):
                return self._whole_line(cells)
        return self._between_labels(splits) or self._misfit(text, words, splits)

    def _between_labels(self, splits: list[Cells]) -> Line | None:
        """A board of separate cells, with ids or ratings at its ends that cannot be stray cells."""

        def is_label(word: str) -> bool:
            return len(word) > (2 if word.isdigit() else 1) and not self._all_known([word])

        for cells in splits:
            start, stop = (len(list(takewhile(is_label, end))) for end in (cells, reversed(cells)))
            inner = cells[start : len(cells) - stop]
            if len(inner) in self.sizes and len(inner) >= self.cells and self._all_known(inner):
                return self._whole_line(inner)._replace(extras=[*cells[:start], *cells[start + len(inner) :]])
        return None

    def _misfit(self, text: str, words: Cells, splits: list[Cells]) -> Line:
        heading = Line(Role.HEADING, extras=words)
        # As in LaTeX, where `&` parts the cells.
        unpunctuated = [word for word in words if any(map(str.isalnum, word)) or self._all_known([word])]
        title = _TITLE.fullmatch(text.strip())
        is_title = (
            title
            and not self._all_known(words[:1])
            and not (title["word"] and self._all_known(title["word"]))
            and not self._ends_in_a_row(unpunctuated)
        )
        if (is_title and len(text) < max(60, self.cells // 2)) or self.size_heading.fullmatch(text):
            return heading
        packed = ["".join(self.word.findall(text))] if self.alphabet.packs else []
        is_long_row = packed and len(words[0]) in self.row_sizes and len(words[0]) > 5
        if (
            is_long_row
            and self._all_known(words[0])
            and not self._is_mostly_known(packed[0][len(words[0]) :])
        ):
            return Line(Role.ROW, words[:1], words[1:])  # with a note after it
        # A row with spaces for its blanks may have very few cells, and is still no heading.
        has_row_shape = text.count("|") > 1 or (self.alphabet.packs and len(text) in self.row_sizes)
        for cells in (*splits, *packed, unpunctuated):
            is_row_like = has_row_shape or 2 * len(cells) >= min(self.row_sizes)
            if is_row_like and self._is_mostly_known(cells):
                is_long = 2 * len(cells) >= self.cells and len(cells) > max(self.row_sizes) + 1
                # Packed groups of uneven length can fit only by accident.
                return Line(Role.BOARDS if is_long else Role.ROW, [words if self.fits(cells) else cells])
        return heading

    def _ends_in_a_row(self, words: Cells) -> bool:
        """`Row 1: 5 3 4 …` starts like a title. `Grid 0001` is one, even above a 4x4."""
        is_packed = self.alphabet.packs and len("".join(words[2:])) in self.row_sizes
        return (is_packed or len(words) > min(self.row_sizes)) and self.is_cells(words[2:])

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
        boxes = text.strip().split("|")
        is_framed = self.alphabet.packs and len(boxes) > 3 and not boxes[0] + boxes[-1]
        if is_framed and sum(map(len, boxes)) in self.row_sizes:
            yield list(map(str.strip, "".join(boxes)))  # between bars, spaces can stand for blanks

    def _are_values(self, words: Cells) -> bool:
        """`10 12 16` is three cells and not six."""
        return (
            len(self.alphabet) > 9
            and self._all_known(words)
            and any(len(word) > 1 and word.isdigit() and word[0] != "0" for word in words)
        )

    def _trim(self, cells: Cells) -> Cells:
        """A spreadsheet pads every row with empty fields to the length of the longest."""
        if (len(cells) >= self.cells and self.fits(cells)) or not cells or cells[-1]:
            return cells
        used = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
        width = max(self.row_sizes)
        trimmed = cells[: next((size for size in self.sizes if size >= max(used, width)), len(cells))]
        # Where blanks are empty fields, the last may be a cell of the board and the first an id.
        return cells if len(trimmed) > width and not all(trimmed) else trimmed

    def fits(self, cells: Cells) -> bool:
        if isinstance(cells, str):
            return len(cells) in self.board_sizes or len(cells) in self.row_sizes
        return len(cells) in self.sizes

    def _whole_line(self, cells: Cells) -> Line:
        if len(cells) in self.board_sizes:
            return Line(Role.BOARDS, [cells]) if any(cells) else Line(Role.BORDER)
        if len(cells) in self.row_sizes:
            return Line(Role.ROW, [cells])
        return Line(Role.BOARDS, [cells[: len(cells) // 2], cells[len(cells) // 2 :]])

    def _fields(self, text: str) -> Iterator[Cells]:
        """A line's words, but for a board of separate cells in a field of its own, which stays whole."""
        fields = max((text.split(delimiter) for delimiter in self.delimiters), key=len, default=[text])
        for words in map(self.label.findall, fields):
            yield from [words] if len(words) == self.cells and self._all_known(words) else words or [""]

    def _join_runs(self, fields: Iterable[Cells]) -> Iterator[Cells]:
        """Enough cells in a row, or equal groups of them, are a board and not so many ids."""

        def width(field: Cells) -> int:
            if not isinstance(field, str) or self._is_board(field):
                return 0
            return len(field) if self.alphabet.packs and not self._all_known([field]) else 1

        for group_width, group in groupby(fields, width):
            run = list(group)
            words = [word for word in run if isinstance(word, str)]
            cells = words if group_width == 1 else "".join(words)
            yield from [cells] if group_width and self._is_board(cells) else filter(None, run)

    def _boards_among(self, fields: Iterable[Cells]) -> Line:
        boards: list[Cells] = []
        extras: list[str] = []
        for field in self._join_runs(fields):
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
            self._is_mostly_known(cells) or (self.fits(cells) and self._has_one_stranger(cells))
        )

    def _strangers(self, cells: Iterable[str]) -> set[str]:
        return {
            cell for cell in set(cells).difference(self.alphabet.words) if self.alphabet.code(cell) == UNKNOWN
        }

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
