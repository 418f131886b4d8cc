"""Finds the boards that a prompt, or any other value of a record, has within it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .. import limits
from ..errors import Misfit
from ..grid.alphabet import BLANK, UNKNOWN
from .extract import boards_in, size_of, texts_in, written_rows
from .grids import Written
from .notation import Notation
from .reading import Reading, ReadResult
from .syntax import syntax_of
from .text import encode
from .values import read_value

# A shorter run of symbols may be an id or a date.
_SHORTEST_DAMAGED = 20
# How far the number of cells may be from the right one, as a share of it, in a board that is nearly whole.
_NEARLY = 0.3


class Damaged(NamedTuple):
    """What was meant as a board, but has the wrong number of cells, or an unknown mark for a blank."""

    has_blanks: bool
    is_nearly_whole: bool


def find_puzzle(notation: Notation, prompt: object) -> ReadResult:
    """A board, or the only puzzle in some text or in the messages of a chat."""
    read = read_value(notation, prompt)
    is_prose = isinstance(prompt, list | dict) or (isinstance(prompt, str) and any(map(str.isalpha, prompt)))
    if isinstance(read, Reading) or not is_prose:
        return read
    sound: dict[bytes, Reading] = {}  # a board that is shown twice counts once
    unsound: list[ReadResult] = []
    for text in texts_in(prompt):
        for _, board in _in_prompt(notation, text):
            if isinstance(board, Reading):
                sound.setdefault(board.codes, board)
            else:
                unsound.append(board)
    # A prompt may also show a solved example, or an empty form to fill in.
    puzzles = [board for board in sound.values() if is_puzzle(board.codes)]
    likely = [*unsound, *puzzles] or [*sound.values()]
    return likely[0] if len(likely) == 1 else read


def is_puzzle(codes: bytes) -> bool:
    """Whether a board has both blanks and clues."""
    return 0 < codes.count(BLANK) < len(codes)


def boards_within(notation: Notation, value: object, depth: int = 0) -> Iterator[bytes | Damaged]:
    """Every board that lies anywhere in a value, however deep."""
    if isinstance(value, str) and len(value) >= min(notation.cell_count, _fewest_cells(notation)):
        for written, read in _in_prompt(notation, value):
            if isinstance(read, Reading):
                yield read.codes
            elif not isinstance(written, Misfit):
                cells = [cell for row in written_rows(written) for cell in row]
                yield from _if_damaged(notation, cells)
    elif isinstance(value, list) and isinstance(read := read_value(notation, value), Reading):
        yield read.codes
    elif isinstance(value, Mapping | list) and depth < limits.NESTING:
        items = list(value.values()) if isinstance(value, Mapping) else value
        if isinstance(value, list) and not any(isinstance(item, list | dict) for item in items):
            yield from _if_damaged(notation, items)
        for item in items:
            yield from boards_within(notation, item, depth + 1)


def _in_prompt(notation: Notation, text: str) -> list[tuple[Written, ReadResult]]:
    """Each thing in a text that is at least half a board, as it is written and as it reads."""
    syntax, cells = syntax_of(notation), notation.cell_count
    found = [
        (each.written, each.read)
        for each in boards_in(notation, text)
        if 2 * size_of(each.written, syntax) >= cells
    ]
    characters = notation.alphabet.characters
    has_words = any(char.isalpha() and char not in characters for char in text)
    if any(isinstance(read, Reading) for _, read in found) or not notation.alphabet.packs or not has_words:
        return found
    # A packed board may touch its sentence: words with no space after them, or a `.` that looks like a blank.
    runs = re.findall(f"[{re.escape(''.join(characters))}]+", text)
    touching = [
        run[:cells] for run in runs if len(run) >= cells and run[cells:].rstrip("*") in ("", ".", "?")
    ]
    return [(run, encode(notation, run)) for run in touching] or found


def _if_damaged(notation: Notation, cells: Sequence[object]) -> Iterator[Damaged]:
    """Yield what the cells are, unless they are more likely something else, such as a hash or a mask."""
    codes = list(map(notation.alphabet.code, cells))
    strangers = {cell for cell, code in zip(cells, codes, strict=True) if code == UNKNOWN}
    # Under an alphabet of capitals, any sentence reads as symbols.
    small_letters = {cell for cell in cells if isinstance(cell, str) and len(cell) == 1 and cell.islower()}
    is_prose = bool(small_letters - strangers - set(notation.alphabet.symbols))
    if len(set(codes) - {BLANK, UNKNOWN}) < 2 or is_prose:
        return
    if not strangers and _fewest_cells(notation) <= len(cells) < 2 * notation.cell_count:
        yield Damaged(BLANK in codes, abs(len(cells) - notation.cell_count) <= _NEARLY * notation.cell_count)
    elif len(strangers) == 1 and len(cells) == notation.cell_count:
        yield Damaged(has_blanks=codes.count(UNKNOWN) > 1, is_nearly_whole=True)


def _fewest_cells(notation: Notation) -> int:
    return max(notation.cell_count // 2, _SHORTEST_DAMAGED)
