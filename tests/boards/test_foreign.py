"""Other programs' strings are read or named, and never skipped or counted as cells."""

import pytest
from support.samples import SOLVED

import sudoku_rules as sr
from sudoku_rules.boards.foreign import FOREIGN_FORMS

CLASSIC = sr.load("classic")
SOLO = "_".join(SOLVED)
EXAMPLES = {
    "a line of HoDoKu's library": f":0000:x:+{SOLVED}::::",
    "Solo's id of a puzzle": f"3x3:{SOLO}",
    "Solo's id of a killer": "3x3k:zzzc,a_b__a,12_3a4",
    "Solo's id of a diagonal puzzle": f"3x3x:{SOLO}",
    "Solo's id of a jigsaw": f"9j:{SOLO},a_b__a",
    "a saved game of Simon Tatham's puzzles": "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection",
    "a killer in the form of SumoCue and JSudoku": "3x3::k:" + "1025:" * 81,
    "a jigsaw or a killer in SumoCue's form": "SumoCueV1=" + "0J1=" * 81,
    "a killer in SudokuWiki's form": f"https://example.org/?bd={'12' * 40}1,{'00' * 81}",
    "SudokuWiki's form with candidates": f"https://example.org/?bd={'vu' * 81}",
    "an export of OpenSudoku's with notes": f'<game data="version: 1&#10;{"0|-|1|" * 81}"/>',
    "a saved game of KSudoku's": f"<values>{'b__' * 27}</values>",
    "a saved game from puzz.link, whose two grids are the clues and the entries of one board": "pzprv3",
    "a link to puzz.link": "https://puzz.link/p?sudoku/9/9/1g2h",
    "a link to f-puzzles": "https://f-puzzles.com/?load=N4Ig",
    "a link to SudokuMaker": "https://sudokumaker.app/?puzzle=N4Ig",
    "a link to SudokuPad": "https://sudokupad.app/sclN4Ig",
}


@pytest.mark.parametrize("foreign", FOREIGN_FORMS, ids=lambda foreign: foreign.name[:30])
def test_each_form_is_read_or_named_even_as_the_first_line(foreign, write, engine):
    first, second = CLASSIC.read(write(f"{EXAMPLES[foreign.name]}\n{SOLVED}\n"), as_written=True)
    assert second == CLASSIC.parse(SOLVED)
    if foreign.read:
        assert first == second
    else:
        assert first.error.startswith(f"the board is {foreign.name}; ")
