"""The table of slots, on a board with a hole and a second layer."""

from sudoku_rules import Cell
from sudoku_rules.grid.alphabet import Alphabet
from sudoku_rules.grid.geometry import Geometry
from sudoku_rules.grid.slots import Slots

SLOTS = Slots(Geometry((2, 2), holes=[Cell(0, 1)]), [Alphabet("123"), Alphabet(["light", "dark"])])


def test_the_columns():
    assert list(map(str, SLOTS.cell)) == ["r1c1", "r2c1", "r2c2"] * 2
    assert SLOTS.layer == (0, 0, 0, 1, 1, 1)
    assert SLOTS.width == (3, 3, 3, 2, 2, 2)
    assert (SLOTS.symbol(1, 1), SLOTS.symbol(4, 1)) == ("2", "dark")


def test_each_way_to_a_slot_agrees_with_the_columns():
    for slot, (cell, layer) in enumerate(zip(SLOTS.cell, SLOTS.layer, strict=True)):
        assert SLOTS.at(cell, layer) == SLOTS.of_cell(cell)[layer] == slot
        assert slot in SLOTS.of_layer(layer)
    assert SLOTS.of_cells([Cell(1, 1), Cell(0, 0)], [1, 0]) == (5, 2, 3, 0)
    assert SLOTS.codes_of_layer(b"abcdef", 1) == b"def"
