"""One line of text, cut up once for all the recognisers."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from .syntax import DATE_OR_TIME, Items, Syntax

# What Python, JSON and NumPy print around a list.
_LIST_MARKS = re.compile(
    r"^\s*\w+\s*="  # `grid =`
    r"|\]\s*,\s*$"  # the comma after a row, which is not an empty field
    r"|\]\.(?!\S)"  # a full stop, which is not a blank
    r"|[\[\]]"
)
# What may stand between two cells of one run, as `), (` does between tuples. A colon or a word may not.
_SEPARATORS = re.compile(r"[\s,;|/\u2500-\u257f]*(?:\)[\s,]*\()?[\s,;|/]*")
_ROW_LABEL = re.compile(r"\b(?:row|line|col|column|box|block) ?#?[0-9]{1,3}\b\.?", re.IGNORECASE)
EMPTY_FIELD = re.compile(r"[,;] *[,;]|\t *\t")

# Cells that are more characters apart than this are not in one run. It also bounds the work of _SEPARATORS.
_WIDEST_SEPARATOR = 80
# A number for one cell has up to two digits. A longer word may be an id, or several cells packed.
_LONGEST_CELL = 2
_SINGLE_DIGIT_VALUES = 9
# Cells are part of a sentence if this many words stand within this many characters before them.
_SENTENCE_WORDS = 3
_SENTENCE_REACH = 60
# One box between bars is just a frame.
_FEWEST_BOXES = 2

# A match of `Syntax.atom`: a word with no punctuation in it, and where it lies in the line.
_Atom = re.Match[str]


class Run(NamedTuple):
    """Cells that follow one another with only separators between them, and where they lie in the line."""

    cells: Items
    start: int
    end: int


class Tokens:
    """One line of text, with each way of cutting it up that a recogniser may ask for.

    `cuts` and `fitting` take the whole line for cells, `runs` looks for cells among other text, and `fields`
    takes the line for a record of a table.
    """

    def __init__(self, syntax: Syntax, text: str) -> None:
        """Cut up a line from which quotes and any comment have been taken out."""
        if syntax.has_brackets and ("[" in text or "]" in text):
            text = _LIST_MARKS.sub(" ", text)
        self.syntax = syntax
        self.text = text
        self.words: list[str] = syntax.label.findall(text)
        self.is_drawing = syntax.border_characters.issuperset(text)  # it has only what a border may have
        self._between_bars = _between_bars(text)

    @cached_property
    def unpunctuated(self) -> list[str]:
        """The words, less those like the `&` that parts cells in LaTeX."""
        return [word for word in self.words if any(map(str.isalnum, word)) or self.syntax.is_known(word)]

    # The whole line as cells

    @cached_property
    def cuts(self) -> list[Items]:
        """The ways to cut the whole line into cells, likeliest first."""
        if table_row := self._labelled_table_row():
            return [table_row]
        delimiters = [delimiter for delimiter in self.syntax.delimiters if delimiter in self.text]
        cuts = list(self._cuts_at_delimiters(delimiters))
        # Any other cut would lose the empty fields, which may be blanks.
        if not any(map(self._has_empty_field, delimiters)):
            cuts += self._cuts_into_words()
            if len(self._between_bars) >= _FEWEST_BOXES:
                cuts += self._cuts_of_boxes(self._between_bars)
        return cuts

    @cached_property
    def fitting(self) -> list[Items]:
        """The cuts that are as long as a row, a board or two boards, once any padding is trimmed."""
        trimmed = map(self._less_padding, self.cuts)
        fitting = list(filter(self.syntax.fits, trimmed))
        # `0001 0000 0002 0000` is a packed board, though each group is a number too. `1.00` is not.
        may_have_decimals = "." in self.text and "0" in self.text
        if not may_have_decimals:
            fitting.sort(key=self._is_packed_board, reverse=True)
        return fitting

    def _is_packed_board(self, cells: Items) -> bool:
        return isinstance(cells, str) and len(cells) == self.syntax.cell_count

    def _labelled_table_row(self) -> list[str] | None:
        """Return the label and the cells of a row of a Markdown table, if some of its fields are empty.

        Without its empty fields, such a row could seem a whole row that has no label.
        """
        _, width = self.syntax.geometry.shape
        if len(self._between_bars) != width + 1:
            return None
        fields = [field.strip() for field in self._between_bars]
        if any(fields) and not all(fields):
            return fields
        return None

    def _cuts_at_delimiters(self, delimiters: Iterable[str]) -> Iterator[Items]:
        for delimiter in delimiters:
            if delimiter != "|":
                yield self._split_at(delimiter)
            elif len(self._between_bars) in self.syntax.row_sizes:
                # Bars mostly part boxes. They part cells only in a Markdown table.
                yield [field.strip() for field in self._between_bars]

    def _split_at(self, delimiter: str) -> list[str]:
        """Return the fields between delimiters, less any bars that part boxes among them."""
        fields = [field.strip() for field in self.text.split(delimiter)]
        if "|" not in self.syntax.delimiters:
            return fields
        return [field.strip("| ") for field in fields if field != "|"]

    def _has_empty_field(self, delimiter: str) -> bool:
        """Return whether there is an empty field between two others. Bars that touch make none."""
        if delimiter == "|":
            return False
        fields = self.text.strip().strip(delimiter).split(delimiter)
        return len(fields) > 1 and not all(map(str.strip, fields))

    def _cuts_into_words(self) -> Iterator[Items]:
        """Yield the words as cells, and then their characters if they may be groups of packed cells."""
        words = self.syntax.word.findall(self.text)
        yield words
        if not self.syntax.alphabet.packs or not words or self._are_values(words):
            return
        is_parted_only_by_bars = "|" in self.text and len(self.text.replace("|", "").split()) == 1
        if is_parted_only_by_bars or are_of_one_length(words):
            yield "".join(words)

    def _are_values(self, words: Items) -> bool:
        """Return whether the words are numbers for one cell each: `10 12 16` is three cells and not six."""
        if len(self.syntax.alphabet) <= _SINGLE_DIGIT_VALUES or not self.syntax.all_known(words):
            return False
        return any(len(word) > 1 and word.isdigit() and word[0] != "0" for word in words)

    def _cuts_of_boxes(self, boxes: list[str]) -> Iterator[Items]:
        """Yield the cells of a row like `|53 | 7 |` or `| 5 3   |   7   |`, where a space may be a blank."""
        syntax = self.syntax
        if not syntax.alphabet.packs:
            return
        characters = "".join(boxes)
        if len(characters) in syntax.row_sizes:
            yield [character.strip() for character in characters]
        if all(map(_is_spaced_out, boxes)):
            characters = "".join(box[1::2] for box in boxes)
            if len(characters) in syntax.row_sizes:
                yield [character.strip() for character in characters]

    def _less_padding(self, cells: Items) -> Items:
        """Return the cells less the empty fields with which a spreadsheet pads a row to the longest."""
        syntax = self.syntax
        if not cells or cells[-1]:
            return cells
        if len(cells) >= syntax.cell_count and syntax.fits(cells):
            return cells
        used_count = len(cells)
        while used_count and not cells[used_count - 1]:
            used_count -= 1
        width = max(syntax.row_sizes)
        sizes = [size for size in syntax.sizes if size >= max(used_count, width)]
        trimmed = cells[: min(sizes, default=len(cells))]
        # Where blanks are empty fields, the last may be a cell of the board and the first an id.
        if len(trimmed) > width and not all(trimmed):
            return cells
        return trimmed

    # Cells among other text

    @cached_property
    def runs(self) -> list[Run]:
        """The stretches of cells among other text. A line with empty fields has none: they may be cells."""
        if EMPTY_FIELD.search(self.text.strip(",; \t")) or self._labelled_table_row():
            return []
        runs = []
        for stretch in self._stretches_of_atoms():
            atoms = self._less_ids(stretch)
            runs.append(Run(self._cells_of(atoms), atoms[0].start(), atoms[-1].end()))
        return runs

    def _stretches_of_atoms(self) -> list[list[_Atom]]:
        """Return the atoms that could be cells, grouped where only separators stand between them."""
        # The digits of a date or of `row 3` are no cells.
        text = DATE_OR_TIME.sub(_blotted_out, self.text)
        text = _ROW_LABEL.sub(_blotted_out, text)
        stretches: list[list[_Atom]] = []
        previous = None
        for atom in self.syntax.atom.finditer(text):
            word = atom[0]
            if not self.syntax.is_known(word) and not self._is_packed(word):
                previous = None
                continue
            if previous is not None and _are_neighbours(text, previous, atom):
                stretches[-1].append(atom)
            else:
                stretches.append([atom])
            previous = atom
        return stretches

    def _less_ids(self, atoms: list[_Atom]) -> list[_Atom]:
        """Return separate cells less any long id or rating at their ends, if the rest then fit."""
        syntax = self.syntax
        if len(atoms) <= min(syntax.row_sizes):
            return atoms
        start = self._leading_id_count(atoms)
        stop = len(atoms)
        # After a mere row, it could be a cell that was mistyped.
        if len(atoms) > syntax.cell_count:
            stop -= self._leading_id_count(reversed(atoms))
        inner = atoms[start:stop]
        return inner if len(inner) in syntax.sizes else atoms

    def _leading_id_count(self, atoms: Iterable[_Atom]) -> int:
        return len(list(takewhile(self._is_id, atoms)))

    def _is_id(self, atom: _Atom) -> bool:
        word = atom[0]
        return len(word) > _LONGEST_CELL and not self.syntax.is_known(word)

    def _is_packed(self, word: str) -> bool:
        """Return whether each character of a word is a cell."""
        return self.syntax.alphabet.packs and self.syntax.all_known(word)

    def _cells_of(self, atoms: list[_Atom]) -> Items:
        """Return the words of a run or, if they are equal groups of packed cells, their characters."""
        words = [atom[0] for atom in atoms]
        if self._are_separate_cells(words):
            return words
        if self._ends_in_full_stop("".join(words), atoms[0].start()):
            words[-1] = words[-1].removesuffix(".")
        packed = "".join(words)
        if are_of_one_length(words) and self._is_packed(packed):
            return packed
        return words

    def _are_separate_cells(self, words: list[str]) -> bool:
        if not self.syntax.all_known(words):
            return False
        if len(words[0]) <= _LONGEST_CELL:
            return True
        if len(words) == 1:
            return False
        # `... ... ...` is nine blanks, though each group would be a blank by itself.
        packed = "".join(words)
        return not (self.syntax.fits(packed) and self._is_packed(packed))

    def _ends_in_full_stop(self, packed: str, start: int) -> bool:
        """Return whether the last dot of the cells at `start` is one too many, and ends a sentence."""
        if not packed.endswith("."):
            return False
        less_dot = packed.removesuffix(".")
        if self.syntax.fits(packed) or not self.syntax.fits(less_dot):
            return False
        words_before = self.text[max(0, start - _SENTENCE_REACH) : start].split()
        if len(words_before) >= _SENTENCE_WORDS:
            return True
        return bool(words_before) and "." not in less_dot

    # The line as a record

    def fields(self) -> Iterator[Items]:
        """Yield the words, but keep a board of separate cells whole if it has a field of its own."""
        syntax = self.syntax
        splits = [self.text.split(delimiter) for delimiter in syntax.delimiters]
        for field in max(splits, key=len, default=[self.text]):
            words = syntax.label.findall(field)
            if len(words) == syntax.cell_count and syntax.all_known(words):
                yield words
            elif words:
                yield from words
            else:
                yield ""

    def with_runs_joined(self, fields: Iterable[Items]) -> Iterator[Items]:
        """Yield the fields that are not empty, with neighbours joined where they come to a board.

        Enough cells in a row, or equal groups of them, are a board and not so many ids.
        """
        for cells_per_field, group in groupby(fields, self._cells_in_field):
            neighbours = list(group)
            words = [field for field in neighbours if isinstance(field, str)]
            joined = words if cells_per_field == 1 else "".join(words)
            if cells_per_field is not None and self.syntax.is_board_like(joined):
                yield joined
            else:
                yield from filter(None, neighbours)

    def _cells_in_field(self, field: Items) -> int | None:
        """Return how many cells a field would give to a board, or None if it is a board by itself."""
        syntax = self.syntax
        if not isinstance(field, str) or syntax.is_board_like(field):
            return None
        if syntax.alphabet.packs and not syntax.is_known(field):
            return len(field)
        return 1


def are_of_one_length(parts: Iterable[Items]) -> bool:
    """Return whether there are some words or rows, and they are all equally long."""
    return len(set(map(len, parts))) == 1


def _between_bars(text: str) -> list[str]:
    """Return what stands between the bars of a line that has one at each end, or else nothing."""
    if "|" not in text:
        return []
    before, *inner, after = text.split("|")
    if before.strip() or after.strip():
        return []
    return inner


def _is_spaced_out(box: str) -> bool:
    """Return whether a box has a space before, between and after its cells, as ` 5 3 4 ` has."""
    return len(box) % 2 == 1 and box[::2].isspace()


def _blotted_out(match: re.Match[str]) -> str:
    """Return colons in place of a match. They end a run, and leave the rest of the line where it was."""
    return ":" * len(match[0])


def _are_neighbours(text: str, left: _Atom, right: _Atom) -> bool:
    """Return whether only a few separators stand between two atoms."""
    start = left.end()
    end = right.start()
    return end - start <= _WIDEST_SEPARATOR and _SEPARATORS.fullmatch(text, start, end) is not None
