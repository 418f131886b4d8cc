"""Each recogniser of a line, alone."""

import csv
import subprocess
import sys

import pytest
from support.samples import SOLVED, put

import sudoku_rules as sr
from sudoku_rules.boards import recognisers
from sudoku_rules.boards.syntax import syntax_of
from sudoku_rules.boards.tokens import Tokens
from sudoku_rules.files import csv_records

SYNTAX = syntax_of(sr.load("classic")._referee.notation)
ROW, SPACED = SOLVED[:9], " ".join(SOLVED)

# For each: a line that it takes, with the role and the cells that it finds, and one that it leaves.
CASES = {
    "packed_boards": (f"17, {SOLVED}, easy", "BOARDS", [SOLVED], SPACED),
    "exact_cells": (" | ".join(ROW), "ROW", [ROW], "+-------+"),
    "border": ("+---+---+", "BORDER", [], ROW),
    "game_id": (f":0000:x:+{SOLVED}::::", "BOARDS", [SOLVED], SOLVED),
    "boards_in_text": (f"first {SPACED} easy", "BOARDS", [SOLVED], f"7 {SPACED}"),
    "pencil_marks": ("12 3 45 6 7 8 9 1 2", "ROW", ["12345678912"], "10 3 45 6 7 8 9 1 2"),
    "strange_row": ("a b c d e f g h i", "HEADING", ["abcdefghi"], " ".join(ROW)),
    "damaged_cells": (put(SOLVED, 3, "x"), "BOARDS", [put(SOLVED, 3, "x")], "some words"),
    "lone_cell": ("7", "HEADING", ["7"], "x"),
    "title": ("Grid 01", "HEADING", [], f"Row 1: {' '.join(ROW)}"),
    "row_in_text": (f"{ROW} <- look here", "ROW", [ROW], f"{ROW} 123"),
    "ragged_cells": (ROW[:7], "ROW", [ROW[:7]], "some words"),
}


@pytest.mark.parametrize("recogniser", recognisers.RECOGNISERS, ids=lambda function: function.__name__)
def test_what_it_takes_and_what_it_leaves(recogniser):
    taken, role, parts, left = CASES[recogniser.__name__]
    line = recogniser(Tokens(SYNTAX, taken))
    assert (line.role.name, ["".join(cells) for cells in line.parts]) == (role, parts)
    assert recogniser(Tokens(SYNTAX, left)) is None


def test_long_fields_are_read_without_raising_the_limit_for_others(write):
    path = write(f"note,board\n{'x' * 200_000},{SOLVED}\n")
    code = "import csv, sys, sudoku_rules as sr; (b,) = sr.load('classic').read(sys.argv[1])\n"
    code += "print(b.error, csv.field_size_limit())"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout.split() == ["None", "131072"]


def test_a_limit_that_the_program_sets_while_a_field_is_read_is_kept():
    usual = csv.field_size_limit()
    try:
        with csv_records._long_fields:
            csv.field_size_limit(10**9)
        with csv_records._long_fields:
            assert csv.field_size_limit() == 10**9
        assert csv.field_size_limit() == 10**9
    finally:
        csv.field_size_limit(usual)
