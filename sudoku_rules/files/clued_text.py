"""Plain text for rules that lack their clues. A record is the board, and then a grid for each clue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..boards.reading import Reading
from ..boards.values import read_value
from ..errors import Misfit, counted, listed, quote
from ..grid.alphabet import BLANK
from .block import Lines
from .layout import Layout, LinesRead
from .open_file import OpenFile
from .pieces import Piece
from .records import Record
from .text_blocks import text_blocks
from .text_lines import Heading

_BETWEEN_WORDS = re.compile(r"[\s,;|]+")
_BETWEEN_FIELDS = re.compile(r"[,;\t]")
_BORDER = re.compile(r"[\s|]*[-+=─-╿][-+=─-╿\s|]*")
_COMMENT = re.compile(r"#\s.*[^\W\d_]{3}|//")  # a row may start with a wall


def pieces(file: OpenFile) -> Iterator[Piece]:
    """Return the pieces of a text whose records must bring clues."""
    return text_blocks(file, CluedText(file.columns.missing_clues))


@dataclass(frozen=True)
class CluedText(Layout):
    """The layout in which each part of a record is a grid, a line, or a stretch of the record's one line."""

    clue_names: tuple[str, ...]

    def read(self, lines: Lines, start: int) -> LinesRead:
        if self._stands_between_parts(lines, start):
            return LinesRead(start + 1)
        part_count = 1 + len(self.clue_names)
        parts, end = self._parts_from(lines, start)
        shares_one_line = len(parts) > 1
        while len(parts) < part_count and not shares_one_line and lines.text(end) is not None:
            if self._stands_between_parts(lines, end):
                end += 1
            else:
                more_parts, end = self._parts_from(lines, end)
                parts += more_parts

        if len(parts) != part_count:
            wanted = listed(["the board", *map(quote, self.clue_names)])
            misfit = Misfit(f"is in a record of {counted(len(parts), 'part')}; a record has {wanted}")
            return LinesRead(end, Record(start + 1, misfit))
        board, *grids = parts
        clues = dict(zip(self.clue_names, grids, strict=True))
        for name, grid in clues.items():
            if _is_like_a_board(lines, grid):
                return LinesRead(
                    end, Record(start + 1, Misfit(f"has another board in place of {quote(name)}"))
                )
        return LinesRead(end, Record(start + 1, board, clues=clues))

    def _stands_between_parts(self, lines: Lines, index: int) -> bool:
        """Return whether a line is empty, a border, a comment, or a title such as `Puzzle 3` or `cages:`."""
        text = lines.bare(index).strip()
        if not text or _is_a_border(text) or _COMMENT.match(text):
            return True
        title = Heading.of(text)
        names_a_clue = len(title.words) == 1 and title.words[0] in map(str.casefold, self.clue_names)
        return (title.only_names_a_board or names_a_clue) and len(_words(text)) <= 2

    def _parts_from(self, lines: Lines, start: int) -> tuple[list[str], int]:
        """Return the grid that starts on a line, or else the parts that it has whole, and where they end."""
        text = lines.bare(start).strip()
        height, width = lines.notation.geometry.shape
        words = _words(text)
        mark_count = len("".join(words))
        is_a_row = len(words) == width or mark_count == width
        if not is_a_row and 2 * mark_count >= height * width:
            return self._parts_of_line(text, height, width), start + 1

        rows: list[str] = []
        end = start
        # A grid of another width has another size, and runs to the next empty line.
        while not (is_a_row and len(rows) == height) and lines.text(end) is not None:
            row = lines.bare(end).strip()
            if not _is_a_border(row):
                if self._stands_between_parts(lines, end):
                    break
                rows.append(row)
            end += 1
        return ["\n".join(rows)], end

    def _parts_of_line(self, text: str, height: int, width: int) -> list[str]:
        """Return the parts of a line, which are its fields, or else runs of a board's worth of marks."""
        fields = [field.strip() for field in _BETWEEN_FIELDS.split(text)]
        if len(fields) == 1 + len(self.clue_names):
            return fields
        area = height * width
        words = _words(text)
        parts = []
        start = 0
        while start < len(words):
            word = words[start]
            if len(word) % area == 0:
                parts += [word[offset : offset + area] for offset in range(0, len(word), area)]
                start += 1
                continue
            word_count = _word_count_of_part(word, height, width)
            parts.append(" ".join(words[start : start + word_count]))
            start += word_count
        return parts


def _word_count_of_part(first_word: str, height: int, width: int) -> int:
    """Return how many words a part has: a word for each row, or for each mark, or else just one."""
    if len(first_word) == width:
        return height
    return height * width if len(first_word) < width else 1


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text) if word]


def _is_a_border(text: str) -> bool:
    """Return whether a line is drawn between rows. Dashes with spaces between them are blanks."""
    return _BORDER.fullmatch(text) is not None and set(_words(text)) != {"-"}


def _is_like_a_board(lines: Lines, grid: str) -> bool:
    """Return whether a clue has all the symbols and no repeat in a row, and so may be the next board."""
    notation = lines.notation
    reading = read_value(notation, grid)
    if (
        not isinstance(reading, Reading)
        or len(notation.codes_present(reading.codes)) < len(notation.alphabet) - 1
    ):
        return False
    for slots in notation.geometry.rows:
        symbols = [reading.codes[slot] for slot in slots if reading.codes[slot] != BLANK]
        if len(set(symbols)) < len(symbols):
            return False
    return len(notation.alphabet) > 2
