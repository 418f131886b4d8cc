"""Restarts, long sums and local search lose no solution, and find none twice."""

import random
from itertools import permutations

import pytest
from support.random_rules import random_rules
from support.samples import solved_grid

import sudoku_rules as sr
from sudoku_rules import engine as engines
from sudoku_rules import solver
from sudoku_rules.deadline import Deadline
from sudoku_rules.solver.derive import Derived

needs_the_kernel = pytest.mark.skipif(sr.ENGINE == "python", reason="only the kernel restarts")
NO_DEADLINE = Deadline(None)


@needs_the_kernel
@pytest.mark.parametrize(("size", "count"), [(9, 352), (10, 724), (11, 2680)])
def test_queens_are_all_found_once_across_restarts(size, count):
    """These fail thousands of times, and their counts are known."""
    apart = {"custom": {"over": "pairs", "where": "abs(a - b) != col[1] - col[0]"}}
    rules = sr.Ruleset.from_dict({"size": f"1x{size}", "units": ["rows"], "constraints": [apart]})
    solutions = list(rules.solutions())
    assert len(solutions) == len(set(solutions)) == count
    assert rules.count_many([[0] * size], limit=None).tolist() == [count]


@needs_the_kernel
@pytest.mark.parametrize("seed", range(6))
def test_equations_have_the_solutions_that_brute_force_finds(seed):
    rng = random.Random(seed)
    cells = [f"r1c{column}" for column in range(1, 9)]
    equations = [rng.sample(range(8), rng.randint(3, 5)) for _ in range(2)]
    entries = [
        {"equal_sums": {"groups": [cells[a], " ".join(cells[i] for i in rest)]}} for a, *rest in equations
    ]
    # No check can tell before the end whether this holds, so the search fails often.
    entries.append({"custom": {"cells": "r1c1:r1c4", "where": "prod(v) % 7 < 5"}})
    data = {"size": "1x8", "symbols": "0-7", "units": ["rows"], "constraints": entries}
    expected = [
        v
        for v in permutations(range(8))
        if all(v[a] == sum(v[i] for i in rest) for a, *rest in equations)
        and v[0] * v[1] * v[2] * v[3] % 7 < 5
    ]
    found = [tuple(map(int, board.rows[0])) for board in sr.Ruleset.from_dict(data).solutions()]
    assert sorted(found) == expected


def test_the_solution_meets_what_is_derived_from_long_sums(monkeypatch):
    monkeypatch.setattr("sudoku_rules.solver.overhangs.is_worth_keeping", lambda *_: True)
    derived_count = 0
    for seed in range(60):
        rng = random.Random(seed)
        grid = solved_grid(9, rng)
        diagonals = [[(r, r + k) for r in range(9) if 0 <= r + k < 9] for k in range(-3, 4)]
        diagonals += [[(r, 8 - c) for r, c in cells] for cells in diagonals]
        entries = [
            {"sum": {"cells": [sr.Cell(*cell) for cell in cells], "sum": sum(grid[r][c] for r, c in cells)}}
            for cells in rng.sample(diagonals, 13)
        ]
        referee = sr.Ruleset.from_dict({"extends": "classic", "constraints": entries})._referee
        for check in Derived(referee.model).overhangs():
            derived_count += 1
            assert check.holds(referee.codes(grid))
    assert derived_count >= 50


def on_engine(name, monkeypatch, make):
    monkeypatch.setattr(engines, "ENGINE", name)
    return make()._referee


@needs_the_kernel
def test_local_search_takes_the_same_steps_on_every_engine(monkeypatch):
    makers = [lambda seed=seed: random_rules(random.Random(seed))[0] for seed in range(80)]
    makers += [lambda name=name: sr.load(name) for name in ("classic", "anti-knight", "windoku", "binairo")]
    solved_count = 0
    for seed, make in enumerate(makers):
        referees = [on_engine(name, monkeypatch, make) for name in ("python", engines.AVAILABLE[0])]
        start = bytes([seed % 2]) + referees[0].model.start[1:]
        arguments = start, [(1, 0)], seed, 6_000, NO_DEADLINE
        boards = {referee.engine.repair(*arguments) for referee in referees}
        assert len(boards) == 1
        if not referees[0].model.layers and not referees[0].engine.broken(start):
            assert len({referee.engine._repaired(*arguments) for referee in referees}) == 1
        if board := boards.pop():
            solved_count += 1
            assert (board[0], board[1] != 0, referees[0].engine.broken(board)) == (start[0], True, [])
    assert solved_count > 20


def test_solutions_that_local_search_has_found_are_not_found_again(engine, monkeypatch):
    monkeypatch.setattr(solver, "_LARGE_MODEL", 0)
    monkeypatch.setattr(solver, "WORK_PER_CALL", 1)
    solutions = list(sr.load("4x4").solutions())
    assert len(solutions) == len(set(solutions)) == 288


@needs_the_kernel
@pytest.mark.parametrize("size", [49, 58])
def test_an_empty_large_board_is_filled(size):
    rules = sr.load(f"{size}x{size}")
    assert rules.is_solved(rules.solve(timeout=60))
