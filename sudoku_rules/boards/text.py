"""Reads the one board that a piece of text is."""

import re
from collections.abc import Sequence

from .. import limits
from ..errors import Misfit, quote
from ..grid.alphabet import UNKNOWN
from ..grid.geometry import Cell
from .grids import Written, read_step
from .lines import read_line
from .notation import Notation, Noted
from .recognisers import Role, Struck
from .syntax import SPREADSHEET_NUMBER, Rows, syntax_of

_WHOLE_FLOAT = re.compile(r"[0-9]+\.0")


def encode(notation: Notation, written: Written) -> bytes | Misfit:
    """The codes of a board that was found in text, or why it has none."""
    if isinstance(written, Misfit):
        return written
    if isinstance(written, str) and SPREADSHEET_NUMBER.fullmatch(written):
        return Misfit(f"is {written}: a spreadsheet turned it into a number; format the column as text")
    if (
        isinstance(written, str)
        and len(written) == notation.cell_count + 2
        and _WHOLE_FLOAT.fullmatch(written)
    ):
        written = written[:-2]
    try:
        codes = notation.from_rows(written) if isinstance(written, Rows) else notation.from_cells(written)
    except Misfit as misfit:
        return misfit.with_traceback(None)
    if isinstance(written, Struck) and written.candidates:
        return _with_deletions(notation, codes, written.candidates)
    return codes


def _with_deletions(notation: Notation, codes: bytes, deletions: Sequence[str]) -> Noted | Misfit:
    """HoDoKu writes each deleted candidate as its digit, its row and its column."""
    struck = []
    for word in deletions:
        code, row, column = (int(digit) - 1 for digit in word.ljust(3, "0")[:3])
        slot = notation.geometry.index.get(Cell(row, column))
        if len(word) != 3 or slot is None or not 0 <= code < len(notation.alphabet):
            return Misfit(f"deletes the candidate {quote(word)}, which is no symbol, row and column of it")
        if codes[slot] == code:
            return Misfit(f"deletes the candidate {quote(word)}, though it has that symbol there")
        struck.append((slot, code))
    noted = codes if isinstance(codes, Noted) else Noted(codes)
    noted.struck = struck
    return noted


def read_text(notation: Notation, text: str) -> bytes:
    if len(text) == notation.cell_count and text.isascii():
        codes = text.encode().translate(notation.alphabet.character_table)
        if UNKNOWN not in codes:  # only zeros and layers need a closer look
            return notation.from_cells(text) if notation.layers or "0" in text else codes
    if not text.strip():
        raise Misfit("is empty")
    if len(text) > limits.LINE_BYTES:
        raise Misfit(f"is past the limit of {limits.LINE_BYTES >> 20} MiB of text")

    syntax = syntax_of(notation)
    if syntax.gaps:  # rows with holes may be too short to be known as rows
        for cells in (text.split(), "".join(text.split()) * notation.alphabet.packs):
            if len(cells) == notation.cell_count and syntax.all_known(cells):
                return notation.from_cells(cells)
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
        if isinstance(board, Misfit):
            raise board
    if not found:
        words = text.split()
        is_packed = notation.alphabet.packs and not syntax.is_cells(words[1:])
        # Whatever the lines were taken for, say what is wrong with them as cells.
        notation.from_cells("".join(words) if is_packed or len(words) == 1 else words)
        raise Misfit("is not laid out as one line or as a grid")
    if len(found) > 1:
        raise Misfit("holds more than one board")
    # A file may have ids and ratings beside a board. In a single board they would be cells too many.
    for line in lines[:start] + lines[start:end] * (end == start + 1) + lines[end:]:
        if syntax.is_cells(line.extras) and (line.role is Role.BOARDS or line is not lines[0]):
            raise Misfit(f"has {quote(' '.join(line.extras))} beside its {notation.cell_count} cells")
    assert isinstance(found[0], bytes)
    return found[0]
