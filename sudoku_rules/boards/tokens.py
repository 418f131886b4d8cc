"""One line of text, cut up once for all the recognisers."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from .syntax import DATE_OR_TIME, Cells, Syntax

# As Python, JSON and NumPy print a list. The comma after a row is not an empty field.
_LIST_MARKS = re.compile(r"^\s*\w+\s*=|\]\s*,\s*$|\]\.(?!\S)|[\[\]]")


# Between two cells of one run, unlike a colon or a word.
_SEPARATORS = re.compile(r"[\s,;|/\u2500-\u257f]*(?:\)[\s,]*\()?[\s,;|/]*")
_ROW_LABEL = re.compile(r"\b(?:row|line|col|column|box|block) ?#?[0-9]{1,3}\b\.?", re.IGNORECASE)
EMPTY_FIELD = re.compile(r"[,;] *[,;]|\t *\t")


class Run(NamedTuple):
    """Cells that follow one another with only separators between them, and where they lie in the line."""

    cells: Cells
    start: int
    end: int


class Tokens:
    def __init__(self, syntax: Syntax, text: str) -> None:
        """The text has no quotes and no comment."""
        if syntax.has_brackets and ("[" in text or "]" in text):
            text = _LIST_MARKS.sub(" ", text)
        self.syntax = syntax
        self.text = text
        self.words: list[str] = syntax.label.findall(text)
        self.is_drawing = syntax.border_characters.issuperset(text)

    @cached_property
    def cuts(self) -> list[Cells]:
        """The ways to cut the whole line into cells, likeliest first."""
        return list(self._cuts())

    @cached_property
    def fitting(self) -> list[Cells]:
        """Those that are as long as a row, a board or two boards, once any padding is trimmed."""
        syntax = self.syntax
        fitting = [cells for cells in map(self._trim, self.cuts) if syntax.fits(cells)]
        if not ("." in self.text and "0" in self.text):
            # `0001 0000 0002 0000` is a packed board, though each group is a number too. `1.00` is not.
            fitting.sort(key=lambda cells: not isinstance(cells, str) or len(cells) != syntax.cells)
        return fitting

    @cached_property
    def unpunctuated(self) -> list[str]:
        """The words, less those like the `&` that parts cells in LaTeX."""
        return [word for word in self.words if any(map(str.isalnum, word)) or self.syntax.all_known([word])]

    @cached_property
    def runs(self) -> list[Run]:
        """The stretches of cells among other text. A line with empty fields has none: they may be cells."""
        if EMPTY_FIELD.search(self.text.strip(",; \t")) or self._labelled_table_row():
            return []
        text = self.text
        for label in (DATE_OR_TIME, _ROW_LABEL):
            text = label.sub(lambda match: ":" * len(match[0]), text)
        stretches: list[list[re.Match[str]]] = []
        end = None
        for atom in self.syntax.atom.finditer(text):
            if not self.syntax.all_known([atom[0]]) and not self._is_packed(atom[0]):
                end = None
                continue
            if end is None or atom.start() - end > 80 or not _SEPARATORS.fullmatch(text, end, atom.start()):
                stretches.append([])
            stretches[-1].append(atom)
            end = atom.end()
        return [
            Run(self._cells(atoms), atoms[0].start(), atoms[-1].end())
            for atoms in map(self._less_ids, stretches)
        ]

    def _less_ids(self, atoms: list[re.Match[str]]) -> list[re.Match[str]]:
        """Beside separate cells, a long id or a rating is no stray cell."""
        if len(atoms) <= min(self.syntax.row_sizes):
            return atoms

        def is_id(atom: re.Match[str]) -> bool:
            return len(atom[0]) > 2 and not self.syntax.all_known([atom[0]])

        start, stop = (len(list(takewhile(is_id, end))) for end in (atoms, reversed(atoms)))
        # After a row, it could be a cell that was mistyped.
        inner = atoms[start : len(atoms) - stop * (len(atoms) > self.syntax.cells)]
        return inner if len(inner) in self.syntax.sizes else atoms

    def _is_packed(self, word: str) -> bool:
        return self.syntax.alphabet.packs and self.syntax.all_known(word)

    def _cells(self, atoms: list[re.Match[str]]) -> Cells:
        syntax, words = self.syntax, [atom[0] for atom in atoms]
        if (
            syntax.all_known(words)
            and (len(words) > 1 or len(words[0]) < 3)
            and not self._joins_to_fit(words)
        ):
            return words
        packed, before = "".join(words), self.text[max(0, atoms[0].start() - 60) : atoms[0].start()]
        # After words, a last dot that is one too many ends the sentence.
        if packed[-1] == "." and syntax.fits(packed[:-1]) and not syntax.fits(packed):
            is_sentence = len(before.split(None, 3)) > 2 or (before.strip() and "." not in packed[:-1])
            packed, words[-1] = (packed[:-1], words[-1][:-1]) if is_sentence else (packed, words[-1])
        return packed if len(set(map(len, words))) == 1 and self._is_packed(packed) else words

    def _joins_to_fit(self, words: list[str]) -> bool:
        """`... ... ...` is nine blanks, though each group would be a blank by itself."""
        return len(words[0]) > 2 and self.syntax.fits("".join(words)) and self._is_packed("".join(words))

    def fields(self) -> Iterator[Cells]:
        """The words, but for a board of separate cells in a field of its own, which stays whole."""
        syntax, text = self.syntax, self.text
        fields = max((text.split(delimiter) for delimiter in syntax.delimiters), key=len, default=[text])
        for words in map(syntax.label.findall, fields):
            yield from [words] if len(words) == syntax.cells and syntax.all_known(words) else words or [""]

    def with_runs_joined(self, fields: Iterable[Cells]) -> Iterator[Cells]:
        """Enough cells in a row, or equal groups of them, are a board and not so many ids."""
        syntax = self.syntax

        def width(field: Cells) -> int:
            if not isinstance(field, str) or syntax.is_board_like(field):
                return 0
            return len(field) if syntax.alphabet.packs and not syntax.all_known([field]) else 1

        for group_width, group in groupby(fields, width):
            run = list(group)
            words = [word for word in run if isinstance(word, str)]
            cells = words if group_width == 1 else "".join(words)
            yield from [cells] if group_width and syntax.is_board_like(cells) else filter(None, run)

    def _labelled_table_row(self) -> list[str] | None:
        """A row of a Markdown table with a label and empty cells. Without those it would seem a whole row."""
        edge, *cells = map(str.strip, self.text.split("|"))
        is_framed = len(cells) == self.syntax.geometry.shape[1] + 2 and not edge and not cells.pop()
        return cells if is_framed and any(cells) and not all(cells) else None

    def _cuts(self) -> Iterator[Cells]:
        syntax, text = self.syntax, self.text
        if cells := self._labelled_table_row():
            yield cells
            return
        has_empty_fields = False
        for delimiter in syntax.delimiters:
            if delimiter == "|" and "|" in text:
                # Bars mostly part boxes. They part cells in a Markdown table, which has one at each end.
                cells = [field.strip() for field in text.strip().split("|")]
                if not cells[0] and not cells[-1] and len(cells) - 2 in syntax.row_sizes:
                    yield cells[1:-1]
            elif delimiter in text:
                inner = text.strip().strip(delimiter).split(delimiter)
                has_empty_fields |= len(inner) > 1 and not all(map(str.strip, inner))
                fields = [field.strip() for field in text.split(delimiter)]
                bar = "|" if "|" in syntax.delimiters else ""
                yield [field.strip(bar + " ") for field in fields if not (bar and field == bar)]
        if has_empty_fields:
            return
        words = syntax.word.findall(text)
        yield words
        if syntax.alphabet.packs and words and not self._are_values(words):
            is_barred = len(text.replace("|", "").split()) == 1 and "|" in text
            if is_barred or len(set(map(len, words))) == 1:
                yield "".join(words)
        boxes = text.strip().split("|")
        is_framed = syntax.alphabet.packs and len(boxes) > 3 and not boxes[0] + boxes[-1]
        if is_framed and sum(map(len, boxes)) in syntax.row_sizes:
            yield list(map(str.strip, "".join(boxes)))  # between bars, spaces can stand for blanks
        is_spaced = is_framed and all(len(box) % 2 and not box[::2].strip() for box in boxes[1:-1])
        if is_spaced and sum(len(box) // 2 for box in boxes) in syntax.row_sizes:
            yield [cell.strip() for box in boxes for cell in box[1::2]]

    def _are_values(self, words: Cells) -> bool:
        """`10 12 16` is three cells and not six."""
        return (
            len(self.syntax.alphabet) > 9
            and self.syntax.all_known(words)
            and any(len(word) > 1 and word.isdigit() and word[0] != "0" for word in words)
        )

    def _trim(self, cells: Cells) -> Cells:
        """A spreadsheet pads every row with empty fields to the length of the longest."""
        if (len(cells) >= self.syntax.cells and self.syntax.fits(cells)) or not cells or cells[-1]:
            return cells
        used = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
        width = max(self.syntax.row_sizes)
        trimmed = cells[: next((size for size in self.syntax.sizes if size >= max(used, width)), len(cells))]
        # Where blanks are empty fields, the last may be a cell of the board and the first an id.
        return cells if len(trimmed) > width and not all(trimmed) else trimmed
