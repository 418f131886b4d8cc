"""Works out what some items are, when they are not a board of the ruleset."""

from collections.abc import Sequence
from math import isqrt

from .. import advice, limits
from ..bits import as_bits, is_open
from ..errors import Misfit, quote
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet
from ..grid.geometry import has_boxes
from ..grid.spellings import usual_spellings
from .notation import Notation
from .reading import PencilMarks

# One or two unknown symbols are slips of the pen. More suggest another alphabet.
_MOST_SLIPS = 2
# One cell with several symbols is a slip of the pen too.
_FEWEST_OPEN_CELLS = 2
# A few items make a smaller square by chance.
_SMALLEST_SIZE = 4


def diagnose(notation: Notation, items: Sequence[object], fault: str) -> PencilMarks | Misfit:
    """Return the pencil marks that the items are, or else their fault with its likely cause."""
    masks = _candidates_by_place(notation, items) or _candidates_as_words(notation, items)
    if masks:
        return PencilMarks(masks)
    cause = _likely_cause(notation, items)
    return Misfit(fault if cause is None else f"{fault}; {cause}")


def _likely_cause(notation: Notation, items: Sequence[object]) -> str | None:
    """Return a guess at why the items are no board, with its remedy, or None."""
    has_right_size = len(items) == notation.cell_count
    if not has_right_size:
        return (
            _one_of_its_grids(notation, items)
            or _other_rules(notation, items)
            or _lost_zeros(notation, items)
        )
    strangers = [item for item in items if notation.alphabet.code(item) == UNKNOWN]
    if not strangers:
        return None  # the right items in the wrong rows would "fit" the very ruleset that refused them
    return _other_rules(notation, items) or _other_spelling(notation, items, strangers)


def _one_of_its_grids(notation: Notation, items: Sequence[object]) -> str | None:
    """Return advice to write the whole board, if the items are as many as one of its several grids has."""
    geometry = notation.geometry
    height, width = geometry.size
    if len(geometry.grids) == 1 or len(items) != height * width:
        return None
    return f"if it is one of the {len(geometry.grids)} grids, write them as one board, in which they overlap"


def _other_rules(notation: Notation, items: Sequence[object]) -> str | None:
    """Return the settings with which the items would be a board: a bundled name, or a size and symbols."""
    ways = []
    if names := list(notation.suggest(items)):
        flags = " or ".join(map(advice.ruleset, names))
        ways.append(f"the bundled ruleset {' or '.join(names)} ({flags})")
    if settings := _settings_that_fit(notation, items):
        ways.append(f"these rules with {settings}")
    return f"it would fit {', or '.join(ways)}" if ways else None


def _settings_that_fit(notation: Notation, items: Sequence[object]) -> str | None:
    """Return the size and the usual spelling that the items have, as settings, or None if they have none."""
    size = isqrt(len(items))
    if size * size != len(items) or not _SMALLEST_SIZE <= size <= limits.SYMBOLS or notation.layers:
        return None
    is_larger = len(items) > notation.cell_count
    if is_larger and UNKNOWN not in map(notation.alphabet.code, items):
        return None  # a larger board would have more symbols
    # Python refuses to print a huge number, and it is no symbol anyway.
    words = {item if isinstance(item, str) else quote(item) for item in items if item is not None}
    alphabets = [Alphabet(symbols) for symbols in usual_spellings(size)]
    if isinstance(items, str):
        alphabets = [alphabet for alphabet in alphabets if alphabet.packs]
    alphabet = next((alphabet for alphabet in alphabets if _spells(alphabet, words)), None)
    symbols = None if alphabet is None else str(alphabet)
    if (size, size) == notation.geometry.shape:
        return advice.setting("symbols", symbols) if symbols else None
    is_in_other_letters = len(words) <= size + 1 and sum(map(str.isalpha, words)) >= size / 2
    if len(notation.geometry.grids) > 1 or not (symbols or is_in_other_letters):
        return None
    settings = advice.size_and_symbols(size, symbols)
    return settings if has_boxes(size) else f"{settings}, if they have no boxes ({advice.ruleset('latin')})"


def _spells(alphabet: Alphabet, words: set[str]) -> bool:
    """Return whether some words are blanks and most of an alphabet's symbols, and none is just a value."""
    codes = set(map(alphabet.code, words))
    has_most_symbols = 2 * len(codes - {BLANK}) > len(alphabet)
    return has_most_symbols and UNKNOWN not in codes and not any(map(alphabet.is_by_value, words))


def _other_spelling(notation: Notation, items: Sequence[object], strangers: Sequence[object]) -> str | None:
    """Return advice to give the symbols or the blank mark, if the unknown items seem to be those."""
    alphabet = notation.alphabet
    stranger_count = _different_count(strangers)
    could_be_one_alphabet = _different_count(items) <= len(alphabet) + 1  # with one mark for the blanks
    if stranger_count > _MOST_SLIPS and could_be_one_alphabet:
        return f"if it is spelled in other symbols, give them with {advice.setting('symbols')}"
    if stranger_count != 1 or BLANK in map(alphabet.code, items):
        return None
    mark = strangers[0]
    if not isinstance(mark, str) or len(mark) != 1:
        return None
    is_repeated = sum(item == mark for item in items) > 1
    if is_repeated:
        return f"if it marks the blanks, give {advice.setting('blanks', mark)}"
    return None


def _different_count(items: Sequence[object]) -> int:
    """Return how many different items there are. They are compared as quoted, since some cannot be hashed."""
    return len(set(map(quote, items)))


def _lost_zeros(notation: Notation, items: Sequence[object]) -> str | None:
    """Return a hint, if the items could be a packed board with zeros for blanks, less its leading ones."""
    if not isinstance(items, str) or not items.isdigit():
        return None
    has_only_inner_zeros = "0" in items and not items.startswith("0")
    is_somewhat_short = notation.cell_count // 2 < len(items) < notation.cell_count
    if has_only_inner_zeros and is_somewhat_short:
        return "if it was stored as a number, it has lost its leading zeros"
    return None


def _candidates_by_place(notation: Notation, items: Sequence[object]) -> list[int] | None:
    """Return each cell's candidates, if the text has a place for every symbol in every cell: `1...5...9`."""
    width = len(notation.alphabet)
    if not isinstance(items, str) or width == 1 or len(items) != notation.cell_count * width:
        return None
    masks = []
    for start in range(0, len(items), width):
        codes = list(map(notation.alphabet.code, items[start : start + width]))
        if any(code not in (place, BLANK) for place, code in enumerate(codes)):
            return None
        masks.append(as_bits(code for code in codes if code != BLANK))
    return masks


def _candidates_as_words(notation: Notation, items: Sequence[object]) -> list[int] | None:
    """Return each cell's candidates, if each item lists some, as `159` does."""
    if len(items) != notation.cell_count:
        return None
    masks = [notation.alphabet.candidates(item) if isinstance(item, str) else 0 for item in items]
    open_count = sum(map(is_open, masks))
    if all(masks) and open_count >= _FEWEST_OPEN_CELLS:
        return masks
    return None
