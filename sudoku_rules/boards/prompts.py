"""Finds the boards that a prompt, or any other value of a record, has within it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .. import limits
from ..errors import Misfit
from ..grid.alphabet import BLANK, UNKNOWN
from .extract import texts_in
from .loose.sightings import boards_in, lines_of
from .notation import Notation
from .reading import Reading, ReadResult
from .values import read_value
from .written import Written, encode, written_rows

# A shorter run of symbols may be an id or a date.
_SHORTEST_DAMAGED = 20
# How far the number of cells may be from the right one, as a share of it, in a board that is nearly whole.
_NEARLY = 0.3
# With fewer different symbols, the cells are more likely a mask.
_FEWEST_DIFFERENT_SYMBOLS = 2
# What may end a sentence straight after a packed board, though it looks like a blank.
_SENTENCE_ENDS = ("", ".", "?")


class Damaged(NamedTuple):
    """What was meant as a board, but has the wrong number of cells, or an unknown mark for a blank."""

    has_blanks: bool
    is_nearly_whole: bool


class _Shown(NamedTuple):
    """A board that a prompt shows, as it is written and as it reads."""

    written: Written
    read: ReadResult


def find_puzzle(notation: Notation, prompt: object) -> ReadResult:
    """Return the board that a prompt is, or else the only puzzle in its text or in its messages."""
    read_whole = read_value(notation, prompt)
    if isinstance(read_whole, Reading) or not _may_be_prose(prompt):
        return read_whole
    sound: dict[bytes, Reading] = {}  # a board that is shown twice counts once
    unsound: list[ReadResult] = []
    for text in texts_in(prompt):
        for shown in _shown_in(notation, text):
            if isinstance(shown.read, Reading):
                sound.setdefault(shown.read.codes, shown.read)
            else:
                unsound.append(shown.read)
    # A prompt may also show a solved example, or an empty form to fill in.
    puzzles = [board for board in sound.values() if is_puzzle(board.codes)]
    likely = [*unsound, *puzzles]
    if not likely:
        likely = list(sound.values())
    return likely[0] if len(likely) == 1 else read_whole


def _may_be_prose(prompt: object) -> bool:
    if isinstance(prompt, str):
        return any(map(str.isalpha, prompt))
    return isinstance(prompt, list | dict)


def is_puzzle(codes: bytes) -> bool:
    """Return whether a board has both blanks and clues."""
    return 0 < codes.count(BLANK) < len(codes)


def boards_within(notation: Notation, value: object, depth: int = 0) -> Iterator[bytes | Damaged]:
    """Yield the codes of every sound board that lies anywhere in a value, and a note of each damaged one."""
    if isinstance(value, str):
        yield from _boards_within_text(notation, value)
        return
    if isinstance(value, list):
        read = read_value(notation, value)
        if isinstance(read, Reading):
            yield read.codes
            return
    if depth >= limits.NESTING:
        return
    parts: Iterable[object] = ()
    if isinstance(value, Mapping):
        parts = value.values()
    elif isinstance(value, list):
        parts = value
        is_flat = not any(isinstance(item, list | dict) for item in value)
        if is_flat and (damaged := _as_damaged(notation, value)):
            yield damaged
    for part in parts:
        yield from boards_within(notation, part, depth + 1)


def _boards_within_text(notation: Notation, text: str) -> Iterator[bytes | Damaged]:
    if len(text) < min(notation.cell_count, _fewest_damaged_cells(notation)):
        return
    for shown in _shown_in(notation, text):
        if isinstance(shown.read, Reading):
            yield shown.read.codes
        elif not isinstance(shown.written, Misfit):
            items = [item for row in written_rows(shown.written) for item in row]
            if damaged := _as_damaged(notation, items):
                yield damaged


def _shown_in(notation: Notation, text: str) -> list[_Shown]:
    """Return each thing in a text that is at least half a board."""
    boards = []
    for sighting in boards_in(notation, lines_of(text)):
        if sighting.is_substantial:
            boards.append(_Shown(sighting.written, sighting.read))
    if any(isinstance(board.read, Reading) for board in boards):
        return boards
    return _touching_a_sentence(notation, text) or boards


def _touching_a_sentence(notation: Notation, text: str) -> list[_Shown]:
    """Return the packed boards that follow words with no space, or end in a `.` that looks like a blank."""
    if not notation.alphabet.packs:
        return []
    known = notation.alphabet.characters
    has_words = any(character.isalpha() and character not in known for character in text)
    if not has_words:
        return []
    boards = []
    for run in re.findall(f"[{re.escape(''.join(known))}]+", text):
        packed = run[: notation.cell_count]
        rest = run[notation.cell_count :].rstrip("*")  # which may close bold type
        if len(packed) == notation.cell_count and rest in _SENTENCE_ENDS:
            boards.append(_Shown(packed, encode(notation, packed)))
    return boards


def _as_damaged(notation: Notation, items: Sequence[object]) -> Damaged | None:
    """Return how a board is damaged, or None if the items are more likely a hash, a mask or prose."""
    cell_count = notation.cell_count
    codes = [notation.alphabet.code(item) for item in items]
    strangers = {item for item, code in zip(items, codes, strict=True) if code == UNKNOWN}
    # Under an alphabet of capitals, any sentence reads as symbols.
    small_letters = set(filter(_is_small_letter, items))
    is_prose = bool(small_letters - strangers - set(notation.alphabet.symbols))
    symbol_codes = set(codes) - {BLANK, UNKNOWN}
    if is_prose or len(symbol_codes) < _FEWEST_DIFFERENT_SYMBOLS:
        return None
    if not strangers and _fewest_damaged_cells(notation) <= len(items) < 2 * cell_count:
        is_nearly_whole = abs(len(items) - cell_count) <= _NEARLY * cell_count
        return Damaged(has_blanks=BLANK in codes, is_nearly_whole=is_nearly_whole)
    if len(strangers) == 1 and len(items) == cell_count:
        stranger_marks_blanks = codes.count(UNKNOWN) > 1
        return Damaged(has_blanks=stranger_marks_blanks, is_nearly_whole=True)
    return None


def _is_small_letter(item: object) -> bool:
    return isinstance(item, str) and len(item) == 1 and item.islower()


def _fewest_damaged_cells(notation: Notation) -> int:
    return max(notation.cell_count // 2, _SHORTEST_DAMAGED)
