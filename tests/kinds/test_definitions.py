"""The bundled definitions, each on a group that passes and one that fails."""

import pytest
from support.samples import ROOT

import sudoku_rules as sr

CASES = {
    "outside": ({"digits": "1 5"}, "5312", "5321"),
    "frame": ({"total": 9}, "5312", "1235"),
    "frameless": ({"total": 8}, "5312", "5412"),
    "rising_start": ({"total": 8}, "3519", "3569"),
    "sum_next_to": ({"digit": 9, "total": 7}, "1394", "3491"),
    "search": ({"digit": 9}, "2191", "2911"),
    "pointing_digit": ({}, "2121", "2211"),
    "product": ({"total": 12}, "223", "224"),
    "sum_or_greater": ({"clue": 7}, "72", "82"),
    "difference_or_greater": ({"clue": 6}, "82", "42"),
    "largest": ({"clue": 6}, "162", "167"),
    "exclusion": ({"digits": 4}, "135", "145"),
    "even_count": ({"count": 2}, "214", "246"),
    "different_count": ({"count": 2}, "212", "213"),
    "magic_square": ({}, "276951438", "267951348"),
    "mathrax_sum": ({"clue": 7}, "1256", "1265"),
    "mathrax_product": ({"clue": 6}, "1236", "1246"),
    "equal_diagonal_sums": ({}, "1234", "1243"),
    "battenburg": ({}, "1243", "1234"),
    "sequence": ({}, "1357", "1358"),
    "same_parity": ({}, "137", "134"),
    "monotone": ({}, "8521", "8523"),
    "up_and_down": ({}, "1528", "1521"),
    "sum_line": ({"total": 10}, "37145", "38135"),
    "entropy": (None, "1472", "1452"),
    "touchy": (None, "1256", "1257"),
}


def test_every_definition_has_a_case_and_is_in_the_cookbook():
    names = sr.load("definitions").to_dict()["define"]
    assert list(names) == list(CASES)
    cookbook = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")
    assert all(
        f"| `{name}` |" in cookbook and body["description"] in cookbook for name, body in names.items()
    )


@pytest.mark.parametrize("name", CASES)
def test_definition(name):
    params, passes, fails = CASES[name]
    size, use = (
        ("2", name)
        if params is None
        else (f"1x{len(passes)}", {name: {"cells": f"r1c1:r1c{len(passes)}", **params}})
    )
    define = sr.load("definitions").to_dict()["define"]
    rules = sr.Ruleset.from_dict({"size": size, "symbols": "1-9", "define": define, "constraints": [use]})
    assert (rules.is_solved(passes), rules.is_solved(fails)) == (True, False)
    assert not rules._referee.rulebook.model.rules_in_python()
