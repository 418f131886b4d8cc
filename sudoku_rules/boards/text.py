"""Reads the one board that a piece of text is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .. import limits
from ..errors import Misfit, quote
from ..grid.alphabet import UNKNOWN
from ..grid.geometry import Cell
from ..grid.slots import Candidate
from .grids import Written, line_finder, read_stretch
from .items import read_items, read_rows
from .lines import read_line
from .notation import Notation
from .reading import Reading, ReadResult
from .recognisers import Line, Role, WithDeletions
from .syntax import SPREADSHEET_NUMBER, Items, Rows, Syntax, syntax_of

# What a packed board of digits looks like once it has been through a column of floats.
_WHOLE_FLOAT = re.compile(r"(?P<digits>[0-9]+)\.0")
_DELETION_DIGITS = 3  # a symbol, a row and a column
_MIB = 1 << 20


def read_text(notation: Notation, text: str) -> ReadResult:
    """Read the one board that a text is."""
    # A packed board is the commonest text, and one call turns it into codes.
    if len(text) == notation.cell_count and text.isascii():
        codes = text.encode().translate(notation.alphabet.character_table)
        if UNKNOWN not in codes:
            needs_a_closer_look = notation.layers or "0" in text
            return read_items(notation, text) if needs_a_closer_look else Reading(codes)

    stripped = text.strip()
    if not stripped:
        return Misfit("is empty")
    if len(text) > limits.LINE_BYTES:
        return Misfit(f"is past the limit of {limits.LINE_BYTES // _MIB} MiB of text")
    syntax = syntax_of(notation)
    # Rows with holes may be too short to be known as rows.
    if syntax.gaps and (items := _items_in_any_layout(syntax, text)):
        return read_items(notation, items)
    if SPREADSHEET_NUMBER.fullmatch(stripped):
        return encode(notation, stripped)
    return _read_by_lines(notation, text)


def _items_in_any_layout(syntax: Syntax, text: str) -> Items | None:
    """Return the words or the characters of a text, if they are just a board's cells."""
    words = text.split()
    if len(words) == syntax.cell_count and syntax.all_known(words):
        return words
    characters = "".join(words)
    if syntax.alphabet.packs and len(characters) == syntax.cell_count and syntax.all_known(characters):
        return characters
    return None


def _read_by_lines(notation: Notation, text: str) -> ReadResult:
    """Read a text as a file is read, and require that it holds one board and no other cells."""
    syntax = syntax_of(notation)
    lines = [read_line(syntax, line) for line in text.splitlines()]
    line_at = line_finder(lines)
    boards: list[ReadResult] = []
    board_lines = range(0)
    start = 0
    while start < len(lines) and len(boards) <= 1:
        stretch = read_stretch(syntax, line_at, start)
        if stretch.answer is not None:
            boards.append(encode(notation, stretch.answer))
            board_lines = range(start, stretch.end)
        if stretch.puzzle is not None:
            boards.append(encode(notation, stretch.puzzle))
        start = stretch.end

    if not boards:
        return _why_no_board(notation, text)
    for board in boards:
        if not isinstance(board, Reading):
            return board
    if len(boards) > 1:
        return Misfit("holds more than one board")
    if strays := _stray_cells(syntax, lines, board_lines):
        return Misfit(f"has {quote(' '.join(strays))} beside its {notation.cell_count} cells")
    return boards[0]


def _why_no_board(notation: Notation, text: str) -> ReadResult:
    """Return what is wrong with a text as cells, whatever its lines were taken for."""
    words = text.split()
    seems_packed = notation.alphabet.packs and not syntax_of(notation).is_cells(words[1:])
    items = "".join(words) if seems_packed or len(words) == 1 else words
    read = read_items(notation, items)
    if isinstance(read, Reading):
        return Misfit("is not laid out as one line or as a grid")
    return read


def _stray_cells(syntax: Syntax, lines: Sequence[Line], board_lines: range) -> Items | None:
    """Return the first words beside a board that could be cells.

    A file may have ids and ratings beside a board. In a single board they would be cells too many.
    """
    is_grid = len(board_lines) > 1
    for index, line in enumerate(lines):
        if is_grid and index in board_lines:
            continue  # the labels of its rows
        may_be_title = index == 0 and line.role is not Role.BOARDS
        if not may_be_title and syntax.is_cells(line.extras):
            return line.extras
    return None


def encode(notation: Notation, written: Written) -> ReadResult:
    """Read a board that was found in text."""
    if isinstance(written, Misfit):
        return written
    if isinstance(written, Rows):
        return read_rows(notation, written)
    if isinstance(written, WithDeletions):
        return _read_with_deletions(notation, written)
    if isinstance(written, str):
        return _read_packed(notation, written)
    return read_items(notation, written)


def _read_packed(notation: Notation, word: str) -> ReadResult:
    """Read a board that is one word, which some program may have taken for a number."""
    if SPREADSHEET_NUMBER.fullmatch(word):
        return Misfit(f"is {word}: a spreadsheet turned it into a number; format the column as text")
    if len(word) == notation.cell_count + len(".0") and (number := _WHOLE_FLOAT.fullmatch(word)):
        return read_items(notation, number["digits"])
    return read_items(notation, word)


def _read_with_deletions(notation: Notation, written: WithDeletions) -> ReadResult:
    reading = encode(notation, written.cells)
    if not isinstance(reading, Reading):
        return reading
    deleted = []
    for word in written.deletions:
        candidate = _candidate(notation, word)
        if candidate is None:
            return Misfit(f"deletes the candidate {quote(word)}, which is no symbol, row and column of it")
        slot, code = candidate
        if reading.codes[slot] == code:
            return Misfit(f"deletes the candidate {quote(word)}, though it has that symbol there")
        deleted.append(candidate)
    return replace(reading, deleted=deleted)


def _candidate(notation: Notation, digits: str) -> Candidate | None:
    """Return the candidate that HoDoKu writes as its symbol, row and column, or None if there is none."""
    if len(digits) != _DELETION_DIGITS:
        return None
    code, row, column = (int(digit) - 1 for digit in digits)
    cell = Cell(row, column)
    if cell not in notation.geometry.index or not 0 <= code < len(notation.alphabet):
        return None
    return notation.slots.at(cell), code
