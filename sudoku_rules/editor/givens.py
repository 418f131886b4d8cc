"""Writes a change of the givens in the form in which the file has them."""

import re
from itertools import islice

from ..boards.board import Board
from ..boards.reading import Reading
from ..boards.values import read_value
from ..errors import SudokuRulesError
from ..grid.alphabet import BLANK
from ..grid.geometry import Group
from ..rulefile.rulebook import Rulebook
from ..rulefile.spec import with_numbers
from ..solver.questions import with_code
from . import yaml_edits

# Titles, borders and labels may have a cell's spelling too, so this many later places are tried for it.
_MOST_PLACES_TRIED = 300


def with_givens(text: str, rulebook: Rulebook, cells: Group, codes: bytes) -> str:
    """Return the text whose givens are those codes, which differ from the old ones only in some cells."""
    if rulebook.start.deleted:
        raise SudokuRulesError("these givens delete candidates, which would be lost; edit the text instead")
    written = yaml_edits.data_of(text).get("givens")
    if isinstance(written, dict):
        return _cell_by_cell(text, rulebook, list(written), cells, codes)

    # The file spells its givens in its own symbols, whatever its `spelling` says of boards.
    grid = f"{Board(rulebook.notation, Reading(codes))}\n"
    if isinstance(written, str) and written:
        old_grid = str(Board(rulebook.notation, Reading(rulebook.start.codes)))
        # Symbols may differ in width, so our own layout is written afresh to keep its columns in line.
        if written.rstrip() == old_grid and not rulebook.notation.alphabet.packs:
            return yaml_edits.put(text, ("givens",), grid)
        if changed := _changed_in_place(rulebook, written, codes):
            return yaml_edits.respell(text, "givens", changed)
        has_more_than_cells = len("".join(written.split())) > len("".join(old_grid.split()))
        if has_more_than_cells:
            raise SudokuRulesError(
                "the notes or borders among these givens would be lost; edit the text instead"
            )
    return yaml_edits.put(text, ("givens",), grid)


def _cell_by_cell(text: str, rulebook: Rulebook, keys: list[str], cells: Group, codes: bytes) -> str:
    """Return the text in which a mapping with those keys has been changed for each of some cells."""
    notation = rulebook.notation
    words = dict(zip(notation.geometry.cells, notation.spell(codes, notation.alphabet.blank), strict=True))
    key_of_cell = {notation.find_cell(key): key for key in keys}
    for cell in dict.fromkeys(cells):
        key = key_of_cell.get(cell, str(cell))
        if any(codes[slot] != BLANK for slot in notation.slots.of_cell(cell)):
            text = yaml_edits.put(text, ("givens", key), with_numbers(words[cell]))
        elif cell in key_of_cell:
            text = yaml_edits.remove(text, ("givens", key))
    return text


def _changed_in_place(rulebook: Rulebook, written: str, codes: bytes) -> str | None:
    """Return a written board with just those cells respelled that make it read as the codes, or None."""
    old_codes = rulebook.start.codes
    for slot, code in enumerate(codes):
        if code != old_codes[slot]:
            changed = _with_one_slot_changed(rulebook, written, old_codes, slot, code)
            if changed is None:
                return None
            written = changed
            old_codes = with_code(old_codes, slot, code)
    return written


def _with_one_slot_changed(
    rulebook: Rulebook, written: str, codes: bytes, slot: int, code: int
) -> str | None:
    notation = rulebook.notation
    if notation.layers:
        return None
    alphabet = notation.alphabet
    old_spellings = alphabet.blanks if codes[slot] == BLANK else [alphabet.symbols[codes[slot]]]
    pattern = "|".join(map(re.escape, old_spellings))
    if not alphabet.packs:
        pattern = rf"(?<!\w)(?:{pattern})(?!\w)"
    new_spelling = alphabet.blank if code == BLANK else alphabet.symbols[code]

    earlier_count = codes[:slot].count(codes[slot])
    for match in islice(re.finditer(pattern, written), earlier_count, earlier_count + _MOST_PLACES_TRIED):
        changed = written[: match.start()] + new_spelling + written[match.end() :]
        reading = read_value(notation, changed)
        if isinstance(reading, Reading) and reading.codes == with_code(codes, slot, code):
            return changed
    return None
