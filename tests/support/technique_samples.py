"""A position for each technique, as marks on an empty board."""

import sudoku_rules as sr

CLASSIC, EMPTY = sr.load("classic"), "." * 81


def marks_for(symbol, allowed, turned):
    """In each of those rows, the symbol can only be in those columns."""
    cells = (
        (row, column) for row, columns in allowed.items() for column in range(9) if column not in columns
    )
    return {sr.Cell(*cell[:: -1 if turned else 1]): "123456789".replace(symbol, "") for cell in cells}


FISH = {
    "x_wing": {0: (0, 4), 4: (0, 4)},
    "swordfish": {0: (0, 3), 3: (3, 6), 6: (0, 6)},
    "jellyfish": {0: (0, 3), 1: (3, 6), 3: (6, 1), 6: (1, 0)},
    "turbot_fish": {0: (0, 4), 4: (0, 5)},
    "chain": {0: (0, 3), 3: (3, 6), 6: (6, 1)},
    "locked_candidates": {0: (0, 1)},
}
SUBSETS = {"pair": ["12", "12"], "triple": ["12", "23", "13"], "quad": ["12", "23", "34", "14"]}


WINGS = {
    "xy_wing": ({"r1c1": "12", "r1c5": "13", "r5c1": "23"}, "r5c5"),
    "xyz_wing": ({"r1c1": "123", "r1c5": "13", "r2c2": "23"}, "r1c2"),
    "chain": ({"r1c1": "31", "r1c5": "12", "r5c5": "24", "r5c9": "43"}, "r1c9"),
}


def subset_marks(size, turned=False):
    """For the naked subset, and for the hidden one."""
    line = [sr.Cell(*(0, at)[:: -1 if turned else 1]) for at in (0, 3, 6, 1, 2, 4, 5, 7, 8)]
    naked = dict(zip(line, SUBSETS[size], strict=False))
    rest = "123456789"[len(naked) :]
    return naked, {cell: naked.get(cell, "") + rest for cell in line}


def _caged(cells, total):
    return sr.loads(f"extends: classic\nconstraints: [cage: {{cells: {cells}, sum: {total}}}]"), EMPTY, None


_MARKS = {
    "hidden_single": marks_for("5", {0: (3,)}, False),
    "naked_single": {"r1c1": "5"},
    "contradiction": {"r1c1": "123", "r1c2": "12", "r1c3": "12"},
    **{name: marks_for("5", rows, False) for name, rows in FISH.items()},
    **{name: marks for name, (marks, _) in WINGS.items()},
    **{
        f"{way}_{size}": subset_marks(size)[way == "hidden"]
        for size in SUBSETS
        for way in ("naked", "hidden")
    },
}
TECHNIQUE_EXAMPLES = {name: (CLASSIC, EMPTY, marks) for name, marks in _MARKS.items()} | {
    "rule": _caged("r1c1 r1c2", 4),
    "whole_rule": _caged("r1c1 r1c2 r2c1", 8),
    "unit_sum": _caged("r1c1:r1c8", 40),
}
