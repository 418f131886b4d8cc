"""The strings in which other programs keep a puzzle. Two are read, and the others are named.

None may be skipped as a title, or have its digits counted as cells.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..errors import Misfit
from .syntax import Syntax
from .written import WithDeletions, Written

_SOLO_PART = re.compile(r"[a-z]|[0-9]+")
# Every string in the table has one of these, and few other lines do.
_TELLING_MARK = re.compile(r"[:=<]|^pzpr")


def _read_hodoku(match: re.Match[str]) -> Written:
    return WithDeletions(match["items"].replace("+", ""), match["deleted"].split())


def _read_solo(match: re.Match[str]) -> Written:
    """Return a word for each cell of a Solo id, in which `a` is one blank, `b` is two, and so on."""
    words = []
    for part in _SOLO_PART.findall(match["items"]):
        if part.isdigit():
            words.append(part)
        else:
            blank_count = ord(part) - ord("a") + 1
            words += [""] * blank_count
    return words


class _Foreign(NamedTuple):
    """One program's way of writing a puzzle."""

    name: str  # it follows "is"
    pattern: str  # it is searched for in a line, and compiled on first use
    read: Callable[[re.Match[str]], Written] | None = None
    remedy: str = "that form is not read"


_AS_RULES = "give it as the rules, and not as a board"
_SOLO_SIZE = r"^[1-9][0-9]?(?:x[1-9][0-9]?|j)"
_SOLO_ITEMS = r":(?P<items>[a-z0-9_]{4,})"
_SOLO_PUZZLE = rf"^(?P<height>[1-9])x(?P<width>[1-9]){_SOLO_ITEMS}$"

# The first that matches a line is taken.
FOREIGN_FORMS = (
    _Foreign(
        "a line of HoDoKu's library",
        r"^:[0-9]{4}[-0-9x]*:[^:]*:(?P<items>[+.0-9]+):(?P<deleted>[0-9 ]*):",
        _read_hodoku,
    ),
    _Foreign("Solo's id of a puzzle", _SOLO_PUZZLE, _read_solo),
    _Foreign("Solo's id of a killer", rf"{_SOLO_SIZE}x?kx?{_SOLO_ITEMS}"),
    _Foreign("Solo's id of a diagonal puzzle", rf"{_SOLO_SIZE}x{_SOLO_ITEMS}"),
    _Foreign("Solo's id of a jigsaw", rf"^[1-9][0-9]?j{_SOLO_ITEMS},"),
    _Foreign("a saved game of Simon Tatham's puzzles", r"^(?:SAVEFILE|DESC {4}):[0-9]+:"),
    _Foreign("a killer in the form of SumoCue and JSudoku", r"^[1-9]x[1-9]:d?:k:[0-9]"),
    _Foreign("a jigsaw or a killer in SumoCue's form", r"^SumoCueV[0-9]="),
    _Foreign("a killer in SudokuWiki's form", r"[?&]bd=[0-9]{81},[0-9]{162}"),
    _Foreign("SudokuWiki's form with candidates", r"[?&]bd=(?:S9B|[0-9a-z]{162}(?!\w))"),
    _Foreign("an export of OpenSudoku's with notes", r'data="version: ?[0-9]'),
    _Foreign("a saved game of KSudoku's", r"<(?:values|solution)>[_a-z]{16,}<"),
    _Foreign(
        "a saved game from puzz.link, whose two grids are the clues and the entries of one board",
        r"^pzprv3",
        remedy="write them as one grid",
    ),
    _Foreign("a link to puzz.link", r"(?:puzz\.link/p|pzv\.jp/p\.html)\?"),
    _Foreign("a link to f-puzzles", r"f-puzzles\.com/\?(?:load|id)=", remedy=_AS_RULES),
    _Foreign("a link to SudokuMaker", r"sudokumaker\.app/\?puzzle=", remedy=_AS_RULES),
    _Foreign("a link to SudokuPad", r"sudokupad\.app/(?:fpuz|scl|ctc)", remedy=_AS_RULES),
)


def boxes_of_solo_id(text: str) -> tuple[int, int] | None:
    """Return the height and the width of the boxes that Solo's id of a plain puzzle states, or None."""
    stated = re.match(_SOLO_PUZZLE, text.strip()) if ":" in text else None
    return (int(stated["height"]), int(stated["width"])) if stated else None


def foreign_board(syntax: Syntax, text: str) -> Written | None:
    """Return the board on a line in another program's form, or the misfit that names that form, or None."""
    text = text.strip()
    is_a_comment = text.startswith("#") and syntax.is_punctuation("#")
    if is_a_comment or not _TELLING_MARK.search(text):
        return None
    for foreign in FOREIGN_FORMS:
        if match := re.search(foreign.pattern, text):
            return foreign.read(match) if foreign.read else Misfit(f"is {foreign.name}; {foreign.remedy}")
    return None
