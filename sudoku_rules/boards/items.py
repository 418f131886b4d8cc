"""Turns the items of a board, one for each cell, into codes. An item is a character, a word or a number."""

from collections.abc import Sequence

from .. import advice
from ..doubts import About, Doubt
from ..errors import counted, quote
from ..grid.alphabet import BLANK, UNKNOWN, Alphabet, Stacked
from ..grid.slots import MAIN_LAYER
from .diagnosis import diagnose
from .notation import Notation
from .reading import MixedSpellings, Reading, ReadResult

ZEROS = ("0", "00", "0.0")


def read_items(notation: Notation, items: Sequence[object]) -> ReadResult:
    """Read the items of just the cells, or those of the whole rectangle with any filler in its gaps."""
    geometry = notation.geometry
    if len(items) == geometry.area != notation.cell_count:
        items = [items[place] for place in geometry.places]
    if len(items) != notation.cell_count:
        return diagnose(notation, items, f"has {counted(len(items), 'cell')}, not {notation.cell_count}")

    codes = _codes_of(notation, items)
    if UNKNOWN in codes:
        cell = notation.slots.cell[codes.index(UNKNOWN)]
        stranger = quote(items[geometry.index[cell]])
        symbols = " / ".join(map(str, notation.alphabets))
        fault = f"has {stranger} at {cell}, which is neither a symbol ({symbols}) nor a blank"
        return diagnose(notation, items, fault)
    if doubt := _doubt_about_spelling(notation, items):
        return MixedSpellings(doubt, Reading(codes))
    return Reading(codes, _suspect_zeros(notation, items, codes))


def read_rows(notation: Notation, rows: Sequence[Sequence[object]]) -> ReadResult:
    """Read a board's rows. Each has the items of just its cells, or is as wide as the board."""
    geometry = notation.geometry
    height, width = geometry.shape
    rows_with_cells = sum(map(bool, geometry.rows))
    if len(rows) == rows_with_cells < height:  # the rows of nothing but holes were left out
        written = iter(rows)
        rows = [next(written) if cell_numbers else () for cell_numbers in geometry.rows]
    if len(rows) != height:
        return diagnose(notation, _flat(rows), f"has {counted(len(rows), 'row')}, not {height}")

    items: list[object] = []
    for row_number, (row, cell_numbers) in enumerate(zip(rows, geometry.rows, strict=True), 1):
        if len(row) == len(cell_numbers):
            items += row
        elif len(row) == width:
            items += [row[geometry.cells[number].column] for number in cell_numbers]
        else:
            fault = f"has {counted(len(row), 'cell')} in row {row_number}, not {len(cell_numbers)}"
            return diagnose(notation, _flat(rows), fault)
    return read_items(notation, items)


def _flat(rows: Sequence[Sequence[object]]) -> list[object]:
    return [item for row in rows for item in row]


def _codes_of(notation: Notation, items: Sequence[object]) -> bytes:
    """Return the code of each slot, with UNKNOWN for what is no symbol or blank."""
    alphabet = notation.alphabet
    if isinstance(alphabet, Stacked):
        codes_by_layer = zip(*map(alphabet.codes, items), strict=True)
        return b"".join(map(bytes, codes_by_layer))
    if isinstance(items, str) and items.isascii():
        codes = items.encode().translate(alphabet.character_table)
        if UNKNOWN not in codes or not alphabet.packs:
            return codes
    return bytes(map(alphabet.code, items))


def _items_of_layer(notation: Notation, items: Sequence[object], layer: int) -> Sequence[object]:
    """Return what each item has for that layer, or None."""
    if not isinstance(notation.alphabet, Stacked):
        return items
    parts_of_items = map(notation.alphabet.parts, items)
    return [parts[layer] if layer < len(parts) else None for parts in parts_of_items]


def _suspect_zeros(notation: Notation, items: Sequence[object], codes: bytes) -> int:
    """Return how many blanks are written as 0, if they could be the symbol that the board lacks."""
    if BLANK not in codes or not notation.may_count_from_zero:
        return 0
    present = set(notation.slots.codes_of_layer(codes, MAIN_LAYER)) - {BLANK}
    if len(present) == len(notation.alphabet):
        return 0
    return sum(str(item).strip() in ZEROS for item in _items_of_layer(notation, items, MAIN_LAYER))


def _doubt_about_spelling(notation: Notation, items: Sequence[object]) -> Doubt | None:
    """Beside the letters of `A-Y`, a `7` is more likely a symbol of another alphabet than a `G`."""
    for layer, alphabet in enumerate(notation.alphabets):
        if not alphabet.spelled_two_ways:
            continue
        written = _items_of_layer(notation, items, layer)
        first_cell_with = {}
        for item, cell in zip(written, notation.geometry.cells, strict=True):
            if item not in first_cell_with:
                first_cell_with[item] = cell
        number = next(filter(alphabet.is_by_value, first_cell_with), None)
        if number is None:
            continue
        letter = next(filter(alphabet.is_by_name, first_cell_with), None)
        if letter is None:
            continue
        examples = [f"{quote(item)} at {first_cell_with[item]}" for item in (number, letter)]
        cause = f"mixes two spellings, with {' and '.join(examples)}"
        remedy = f"if both are symbols, give {advice.setting('symbols', _as_alphabet(written, alphabet))}"
        return Doubt(About.RECORD, cause, remedy)
    return None


def _as_alphabet(items: Sequence[object], alphabet: Alphabet) -> str | None:
    """Return the characters of a board, digits first, if they are as many as the alphabet has symbols."""
    words = map(str, items)
    characters = sorted({word.upper() for word in words if word.isalnum() and len(word) == 1})
    if len(characters) == len(alphabet) + 1 and characters[0] == "0":
        del characters[0]  # it marks the blanks
    return str(Alphabet(characters)) if len(characters) == len(alphabet) else None
