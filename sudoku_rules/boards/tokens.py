"""One line of text, cut up once for all the recognisers."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby

from .syntax import Cells, Syntax

# As Python, JSON and NumPy print a list. The comma after a row is not an empty field.
_LIST_MARKS = re.compile(r"^\s*\w+\s*=|\]\s*,\s*$|[\[\]]")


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

    def _cuts(self) -> Iterator[Cells]:
        syntax, text = self.syntax, self.text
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
