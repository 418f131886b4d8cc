"""Reads the one board that a piece of text is."""

import re
from collections.abc import Sequence

from .. import limits
from ..errors import Misfit, quote
from ..grid.alphabet import UNKNOWN
from ..grid.geometry import Cell
from ..grid.slots import Candidate
from .grids import Written, read_step
from .items import read_items, read_rows
from .lines import read_line
from .notation import Notation
from .reading import Reading, ReadResult
from .recognisers import Role, WithDeletions
from .syntax import SPREADSHEET_NUMBER, Rows, syntax_of

_WHOLE_FLOAT = re.compile(r"[0-9]+\.0")


def encode(notation: Notation, written: Written) -> ReadResult:
    """Read a board that was found in text."""
    if isinstance(written, Misfit):
        return written
    if isinstance(written, Rows):
        return read_rows(notation, written)
    if isinstance(written, WithDeletions):
        read = encode(notation, written.cells)
        return _with_deletions(notation, read, written.deletions) if isinstance(read, Reading) else read
    if isinstance(written, str) and SPREADSHEET_NUMBER.fullmatch(written):
        return Misfit(f"is {written}: a spreadsheet turned it into a number; format the column as text")
    if (
        isinstance(written, str)
        and len(written) == notation.cell_count + 2
        and _WHOLE_FLOAT.fullmatch(written)
    ):
        written = written.removesuffix(".0")
    return read_items(notation, written)


def _with_deletions(notation: Notation, reading: Reading, deletions: Sequence[str]) -> Reading | Misfit:
    """HoDoKu writes each deleted candidate as its digit, its row and its column."""
    deleted = []
    for word in deletions:
        candidate = _candidate(notation, word)
        if candidate is None:
            return Misfit(f"deletes the candidate {quote(word)}, which is no symbol, row and column of it")
        slot, code = candidate
        if reading.codes[slot] == code:
            return Misfit(f"deletes the candidate {quote(word)}, though it has that symbol there")
        deleted.append(candidate)
    return reading._replace(deleted=deleted)


def _candidate(notation: Notation, digits: str) -> Candidate | None:
    if len(digits) != 3:
        return None
    code, row, column = (int(digit) - 1 for digit in digits)
    cell = Cell(row, column)
    if cell not in notation.geometry.index or not 0 <= code < len(notation.alphabet):
        return None
    return notation.slots.at(cell), code


def read_text(notation: Notation, text: str) -> ReadResult:
    """Read the one board that a text is."""
    if len(text) == notation.cell_count and text.isascii():
        codes = text.encode().translate(notation.alphabet.character_table)
        if UNKNOWN not in codes:  # only zeros and layers need a closer look
            return read_items(notation, text) if notation.layers or "0" in text else Reading(codes)
    if not text.strip():
        return Misfit("is empty")
    if len(text) > limits.LINE_BYTES:
        return Misfit(f"is past the limit of {limits.LINE_BYTES >> 20} MiB of text")

    syntax = syntax_of(notation)
    if syntax.gaps:  # rows with holes may be too short to be known as rows
        for cells in (text.split(), "".join(text.split()) * notation.alphabet.packs):
            if len(cells) == notation.cell_count and syntax.all_known(cells):
                return read_items(notation, cells)
    is_number = SPREADSHEET_NUMBER.fullmatch(text.strip())
    lines = [] if is_number else [read_line(syntax, line) for line in text.splitlines()]
    found = [encode(notation, text.strip())] if is_number else []
    at = start = end = 0
    while at < len(lines) and len(found) < 2:
        step = read_step(syntax, lambda index: lines[index] if index < len(lines) else None, at)
        if step.answer is not None:
            found += [encode(notation, board) for board in step[1:] if board is not None]
            start, end = at, step.end
        at = step.end
    for board in found:
        if not isinstance(board, Reading):
            return board
    if not found:
        words = text.split()
        is_packed = notation.alphabet.packs and not syntax.is_cells(words[1:])
        # Whatever the lines were taken for, say what is wrong with them as cells.
        read = read_items(notation, "".join(words) if is_packed or len(words) == 1 else words)
        return Misfit("is not laid out as one line or as a grid") if isinstance(read, Reading) else read
    if len(found) > 1:
        return Misfit("holds more than one board")
    # A file may have ids and ratings beside a board. In a single board they would be cells too many.
    for line in lines[:start] + lines[start:end] * (end == start + 1) + lines[end:]:
        if syntax.is_cells(line.extras) and (line.role is Role.BOARDS or line is not lines[0]):
            return Misfit(f"has {quote(' '.join(line.extras))} beside its {notation.cell_count} cells")
    return found[0]
