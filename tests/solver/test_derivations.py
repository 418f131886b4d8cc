"""Whatever the solver derives must hold on every board that the validator passes."""

import itertools
import random

import numpy as np
import pytest

import sudoku_rules as sr
from sudoku_rules.engine import make_engine
from sudoku_rules.engine.packed import ALREADY_CODES, Packed
from sudoku_rules.solver.derive import Derived, strengthened

pytestmark = pytest.mark.skipif(sr.ENGINE == "python", reason="judging every filling needs the kernel")

# Each is small enough for every filling to be judged: rows, columns, symbols, and those of a second layer.
BOARDS = [(3, 3, 3, 0), (3, 3, 3, 0), (2, 3, 4, 0), (2, 4, 4, 0), (3, 4, 2, 0), (2, 3, 2, 3), (2, 2, 4, 3)]


class Setter:
    """Writes random entries for one small board."""

    def __init__(self, rng):
        self.rng = rng
        self.height, self.width, symbols, shades = rng.choice(BOARDS)
        everywhere = [f"r{r + 1}c{c + 1}" for r in range(self.height) for c in range(self.width)]
        holes = rng.sample(everywhere, rng.choice([0, 0, 1]))
        self.cells = [cell for cell in everywhere if cell not in holes]
        self.layers = {None: symbols, "shade": shades} if shades else {None: symbols}
        units = ["rows", "columns"] if symbols >= self.width else []
        self.data = {"size": f"{self.height}x{self.width}", "symbols": f"1-{symbols}", "holes": holes}
        self.data["units"] = rng.sample(units, rng.randint(0, len(units)))
        if shades:
            self.data["layers"] = {"shade": f"1-{shades}"}

    def some(self, least, most):
        return self.rng.sample(self.cells, min(len(self.cells), self.rng.randint(least, most)))

    def area(self, symbols):
        keys = {"symbols": self.rng.sample(range(1, symbols + 1), self.rng.randint(1, symbols - 1))}
        if self.rng.random() < 0.5:
            keys["cells"] = self.some(2, len(self.cells))
        return "connected", keys

    def total(self, symbols):
        cells = self.some(1, 3)
        cells += self.rng.sample(cells, self.rng.choice([0, 0, 1]))
        return "sum", {"cells": cells, "sum": sum(self.rng.randint(1, symbols) for _ in cells)}

    def balance(self, symbols):
        return "equal_sums", {"groups": [" ".join(self.some(1, 2)) for _ in range(3)]}

    def line(self, symbols):
        """It may stay on a cell, or come back to one."""
        row = self.rng.choice(self.cells)[:2]
        cells = self.rng.choices([cell for cell in self.cells if cell.startswith(row)], k=4)
        where = self.rng.choice(["a + b != 3", "a + b != 5", "abs(a - b) < 2", "a <= b"])
        return "custom", {"cells": cells, "window": 2, "where": where}

    def clique(self, symbols):
        return self.rng.choice(["renban", "nabner"]), {"cells": self.some(3, 3)}

    def automaton(self, symbols):
        return "custom", {"cells": self.some(3, 4), "where": "sum(v) % 3 != 1"}

    def rules(self):
        makers = [self.area, self.total, self.balance, self.line, self.clique, self.automaton]
        favourite = self.rng.choice([self.area, *makers])
        constraints = []
        for _ in range(self.rng.randint(2, 3)):
            make = favourite if self.rng.random() < 0.7 else self.rng.choice(makers)
            layer = self.rng.choice(list(self.layers))
            kind, keys = make(self.layers[layer])
            constraints.append({kind: keys | ({"layer": layer} if layer else {})})
        return sr.Ruleset.from_dict(self.data | {"constraints": constraints})


def solved_among(model, boards):
    statuses = np.empty(len(boards), np.uint8)
    make_engine(model, model.alphabet).judge(statuses.data, Packed(boards.reshape(-1), ALREADY_CODES), None)
    return boards[statuses == sr.Status.SOLVED]


def assert_no_solution_is_lost(rules):
    model = rules._referee.model
    fillings = np.ascontiguousarray(np.indices(model.slots.width, np.uint8).reshape(model.slot_count, -1).T)
    solutions = solved_among(model, fillings)
    derived = strengthened(model)
    assert len(solved_among(derived, solutions)) == len(solutions), rules.to_dict()
    # That some cells differ is no part of a check's meaning, and shows only in narrowing.
    for solution in solutions[:: len(solutions) // 4 + 1].tolist():
        for check in derived.checks:
            assert all(check.narrow([1 << solution[cell] for cell in check.slots])), rules.to_dict()
    if len(solutions) < 2_000:
        assert rules.count_solutions(limit=None) == len(solutions), rules.to_dict()


@pytest.mark.parametrize("seed", range(10))
def test_every_board_that_passes_satisfies_every_derived_check(seed):
    rng = random.Random(seed)
    for _ in range(60):
        assert_no_solution_is_lost(Setter(rng).rules())


def test_the_random_rulesets_reach_every_derivation():
    rng = random.Random(0)
    derivations = [Derived(Setter(rng).rules()._referee.model) for _ in range(200)]
    for name in ("remainders", "differences", "cliques", "crossings"):
        assert any(list(getattr(derived, name)()) for derived in derivations), name


def test_areas_may_cross_where_their_rules_do_not_look():
    rules = sr.loads(
        "extends: 4x4\nconstraints:\n"
        "  - connected: {cells: r1c1:r1c2, symbols: [1, 2]}\n"
        "  - connected: {cells: r4c3:r4c4, symbols: [3, 4]}"
    )
    assert rules.count_solutions(limit=None) == 288


def test_sums_near_the_limit_lose_no_solution():
    values = [-240_000_000, 0, 1, 240_000_000]
    groups = ["r1c1", "r1c2 r1c3 r1c4", "r1c5 r1c6 r1c7"]
    data = {"size": "1x7", "symbols": values, "constraints": [{"equal_sums": {"groups": groups}}]}
    expected = sum(v[0] == sum(v[1:4]) == sum(v[4:]) for v in itertools.product(values, repeat=7))
    assert sr.Ruleset.from_dict(data).count_solutions(limit=None) == expected
