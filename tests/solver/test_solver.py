"""Solving and counting."""

import itertools
import operator
import os
import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
from support.kind_cases import CONSTRAINTS
from support.random_rules import random_rules
from support.samples import HOPELESS, OTHER, ROOT, SOLVED, WRONG, solved_grid, thinned
from support.variants import variants_of

import sudoku_rules as sr
from sudoku_rules import limits, solver
from sudoku_rules.boards.board import codes_of
from sudoku_rules.checks import Distinct, clauses
from sudoku_rules.deadline import Deadline
from sudoku_rules.engine.packed import ALREADY_CODES, Packed
from sudoku_rules.solver import cadical
from sudoku_rules.solver.search import search

TINY = [((2, 3), range(3)), ((2, 2), range(1, 7)), ((2, 2), [4, -1, 0, 2])]
# Twenty pigeons in nineteen holes, which is out of reach for a solver of this kind.


def by_every_solver(rules, codes, monkeypatch):
    """The solutions that each of them lists."""
    core = rules._referee
    found = {
        "python": search(core.model, codes, ()),
        "python, with derived checks": search(core.solver.model, codes, ()),
        "cadical": cadical.sat_solutions(core.engine, codes, ()),
        "the engine's own": core.solver._first_search(codes, ()),
    }
    found = {name: sorted(filter(None, stream)) for name, stream in found.items()}
    # Both at once, taking turns from the start.
    monkeypatch.setattr(core.solver, "sharing", core.solver.sharing._replace(patience=-1))
    monkeypatch.setattr(solver, "WORK_PER_CALL", 20)
    return found | {"together": sorted(core.solver.solutions(codes, Deadline(None)))}


@pytest.mark.parametrize("kind", CONSTRAINTS)
@pytest.mark.parametrize("encoding", ["usual", "compact", "rejection"])
def test_solutions_equal_brute_force(kind, encoding, monkeypatch):
    if encoding == "compact":
        monkeypatch.setattr(clauses, "_PAIRWISE", 1)
        monkeypatch.setattr(clauses, "_EDGE_VARIABLES", 0)
    if encoding == "rejection":
        monkeypatch.setattr(limits, "AUTOMATON_STEPS", 0)
        monkeypatch.setattr(clauses, "_SUM_STEPS", 0)
    for variant in variants_of(kind, TINY, each=2 if encoding == "usual" else 1):
        fillings = itertools.product(variant.values, repeat=len(variant.cells))
        good = [values for values in fillings if variant.holds(dict(zip(variant.cells, values, strict=True)))]
        rules, first = variant.ruleset(), variant.values[0]
        assert rules.count_solutions(limit=None) == len(good), variant.entries
        clued = [first] + [None] * (len(variant.cells) - 1)
        expected = sorted(rules._codes(values) for values in good if values[0] == first)
        for name, found in by_every_solver(rules, rules._codes(clued), monkeypatch).items():
            assert found == expected, (name, variant.entries)


def brute_force(rules, codes):
    """Every filling is judged, by the validator."""
    model = rules._referee.model
    choices = [
        codes if slot < len(rules.cells) else range(width) for slot, width in enumerate(model.slots.width)
    ]
    boards = np.stack(
        np.meshgrid(*(np.array(each, np.uint8) for each in choices), indexing="ij"), -1
    ).reshape(-1, model.slot_count)
    statuses = np.empty(len(boards), np.uint8)
    rules._referee.engine.judge(statuses.data, Packed(boards.reshape(-1), ALREADY_CODES), None)
    return sorted(map(bytes, boards[statuses == sr.Status.SOLVED]))


@pytest.mark.skipif(sr.ENGINE == "python", reason="brute force needs the kernel")
@pytest.mark.parametrize("seed", range(12))
def test_random_rulesets_have_the_same_solutions_by_every_solver(seed, monkeypatch):
    rng, solvable = random.Random(seed), 0
    for _ in range(8):
        rules, codes = random_rules(rng)
        expected, model = brute_force(rules, codes), rules._referee.solver.model
        assert sorted(codes_of(solution) for solution in rules.solutions()) == expected, rules.to_dict()
        solvable += bool(expected)
        # Narrowing keeps what a solution uses, whatever other candidates there are.
        for solution, check in itertools.product(expected[:: len(expected) // 5 + 1], model.checks):
            solved = [1 << solution[slot] for slot in check.slots]
            masks = [
                bit | rng.getrandbits(model.slots.width[slot])
                for bit, slot in zip(solved, check.slots, strict=True)
            ]
            assert all(map(operator.and_, check.narrow(masks), solved)), (check, rules.to_dict())
        for check in rules._referee.model.checks:
            board = bytes(rng.randrange(min(width, 5)) for width in model.slots.width)
            assert all(check.narrow([1 << board[cell] for cell in check.slots])) == check.holds(board), check
        clues = bytes(code if rng.random() < 0.4 else 255 for code in rng.choice(expected or [model.start]))
        expected = [
            each
            for each in expected
            if all(clue in (255, code) for clue, code in zip(clues, each, strict=True))
        ]
        if len(expected) < 300:
            for name, found in by_every_solver(rules, clues, monkeypatch).items():
                assert found == expected, (name, rules.to_dict())
    assert solvable


def test_derived_checks_keep_the_solutions_of_killers():
    rng = random.Random(0)
    for size in (4, 6, 6, 9) * 5:
        grid, cages = solved_grid(size, rng), {}
        for row, column in itertools.product(range(size), repeat=2):
            cages.setdefault((row // 2, (column + row // 2) // 2 if row < size - 1 else column), []).append(
                (row, column)
            )
        sums = [
            {
                "sum": {
                    "cells": [f"r{r + 1}c{c + 1}" for r, c in cells],
                    "sum": sum(grid[r][c] for r, c in cells),
                }
            }
            for cells in cages.values()
        ]
        rules = sr.Ruleset.from_dict(
            {"size": size, "units": ["rows", "columns", "boxes"], "constraints": sums}
        )
        checks, codes = rules._referee.solver.model.checks, rules._codes(grid)
        assert len(checks) > len(rules._referee.model.checks)
        assert all(check.holds(codes) for check in checks)
        puzzle = [[value if rng.random() < 0.3 else 0 for value in row] for row in grid]
        assert rules.parse(grid) in rules.solutions(puzzle)


@pytest.mark.parametrize(("name", "count"), [("4x4", 288), ("miracle", 72)])
def test_known_counts(name, count):
    rules = sr.load(name)
    assert [rules.count_solutions(limit=limit) for limit in (1000, 1, 5)] == [count, 1, 5]
    assert rules.count_solutions() == 2


def test_one_puzzle_leaves_nothing_behind_for_the_next(engine):
    rules = sr.load("classic")
    for _ in range(2):
        assert rules.solve(SOLVED[:72] + "." * 9) == rules.parse(SOLVED)
        assert (rules.solve(WRONG), rules.count_solutions(WRONG), rules.count_solutions(SOLVED)) == (
            None,
            0,
            1,
        )


def test_a_board_that_came_with_a_puzzle_is_solved_within_its_clues(write):
    rules, empty = sr.load("classic"), "." * 81
    unstarted, unfaithful = rules.read(write(f"{SOLVED},{empty}\n{SOLVED},{OTHER}\n"))
    assert (rules.solve(unstarted), rules.count_solutions(unstarted)) == (rules.parse(SOLVED), 1)
    assert (rules.solve(unfaithful), rules.count_solutions(unfaithful)) == (None, 0)


def test_threads_share_a_solver():
    rules = sr.load("classic")
    puzzles = [thinned(SOLVED, random.Random(seed)) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert rules.validate_many(pool.map(rules.solve, puzzles), puzzles).solved.all()


def test_a_wrong_solution_is_caught_before_it_is_returned(engine, monkeypatch):
    rules = sr.load("4x4")
    monkeypatch.setattr(Distinct, "clauses", lambda *_: [])
    with pytest.raises(AssertionError, match="wrong solution"):
        list(cadical.sat_solutions(rules._referee.engine, rules._referee.model.start, ()))
    monkeypatch.setattr(solver, "strengthened", lambda model: model.with_checks([]))
    with pytest.raises(AssertionError, match="wrong solution"):
        rules.solve()


TWO_WAYS = "12343412.1.3.3.1"


def test_count_many(engine):
    rules = sr.load("4x4")
    puzzles = ["." * 16, TWO_WAYS, "11" + "." * 14, "123", " ".join(TWO_WAYS)] * 30
    for threads in (1, 3):
        assert rules.count_many(puzzles, 5, threads).tolist() == [5, 2, 0, -1, 2] * 30
    assert rules.count_many(iter(puzzles[:2]), limit=None).tolist() == [288, 2]
    assert rules.count_many(np.zeros((2, 4, 4)), 1).tolist() == [1, 1]
    assert rules.count_many([rules.parse(TWO_WAYS, puzzle="2" + "." * 15)]).tolist() == [0]


def test_a_hard_puzzle_does_not_take_the_time_of_the_others():
    counts = sr.loads(HOPELESS).count_many([[None] * 20, [1, 1] + [None] * 18], threads=2, timeout=0.5)
    assert counts.tolist() == [-2, 0]


def test_possible_and_mistakes(engine):
    rules = sr.load("4x4")
    assert rules.possible(TWO_WAYS) == dict.fromkeys([(2, 0), (2, 2), (3, 0), (3, 2)], ("2", "4"))
    assert set(rules.possible("11" + "." * 14).values()) == {()}
    assert rules.mistakes("1234341221.3.311", TWO_WAYS) == {(3, 2): "1"}
    assert rules.mistakes("2234341241.3.321", TWO_WAYS) == {(0, 0): "2"}
    with pytest.raises(sr.BoardError, match="no solution"):
        rules.mistakes(TWO_WAYS, "11" + "." * 14)


def test_the_commands_questions(cli, write):
    def solve(board, *flags):
        return cli("solve", "-r", "4x4", write(board), *flags)

    assert solve("." * 16, "--count").out == "288 solutions\n"
    assert solve("." * 16, "--count", "--limit", 9).out == "at least 9 solutions\n"
    assert sorted(solve(TWO_WAYS, "--all").out.splitlines()) == [
        "1234341221434321",
        "1234341241232341",
        "2 solutions",
    ]
    (record,) = solve("." * 16, "--all", "--limit", 3, "--format", "json").records
    assert (record["status"], record["count"], len(record["solutions"])) == ("multiple", 3, 3)
    assert solve(TWO_WAYS, "--all", "--limit", 1).code == 1
    assert "| 24   1 | 24   3 |\n" in solve(TWO_WAYS, "--possible").out
    text = "size: 1x2\nunits: [rows]\ngivens: 1.\nconstraints: [odd: r1c1]"
    (record,) = cli("solve", "-r", write(text, "r.yaml"), "--redundant", "--format", "json").records
    assert record["redundant"] == {"rules": ["odd at r1c1"], "givens": ["1 at r1c1"]}


def test_the_time_covers_loading(cli, write):
    run = cli("solve", "-r", write("extends: classic", "r.yaml"), "--timeout", 1e-9)
    assert (run.code, "loading the rules timed out" in run.err) == (1, True)


def test_everything_but_the_explanation_works_without_the_extra(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    monkeypatch.setattr(limits, "AUTOMATON_STEPS", 0)
    rules = sr.loads("extends: 6x6\nconstraints: [custom: {cells: r1c1:r1c3, where: a + b + c == 15}]")
    rules._referee.solver.sharing = rules._referee.solver.sharing._replace(patience=-1)
    assert rules.is_solved(rules.solve(timeout=60))
    assert 'needs the `solve` extra: pip install "sudoku-rules[solve]"' in cli("solve", write(WRONG)).out


@pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")
@pytest.mark.parametrize(
    "text",
    [
        "size: 255\nsymbols: 1-15\nconstraints: [anti_king, connected: {cells: r1c1:r9c255, symbols: 1-14}]",
        "size: 16x250\nunits: [rows]",
    ],
)
def test_the_largest_models_are_searched_to_their_full_depth(text):
    rules = sr.loads(text)
    rules._referee.solver.sharing = rules._referee.solver.sharing._replace(patience=float("inf"))
    assert rules.is_solved(rules.solve())


def test_a_time_out_is_not_no_solution(cli, write):
    rules = sr.loads(HOPELESS)
    for call in (rules.solve, rules.count_solutions):
        with pytest.raises(TimeoutError) as raised:
            call(timeout=0.2)
        assert isinstance(raised.value, sr.SudokuRulesError)
    run = cli("solve", "-r", write(HOPELESS, "r.yaml"), "--timeout", 0.2)
    assert (run.code, "timed out" in run.out, "no solution" in run.out) == (1, True, False)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_the_solver_and_leaves_it_usable():
    rules = sr.loads(HOPELESS)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        rules.solve(timeout=60)
    signal.signal(signal.SIGINT, before)
    assert rules.solve([1, 1] + [None] * 18) is None


@pytest.mark.parametrize(
    "path", [p for p in sorted(ROOT.glob("docs/examples/*.yaml")) if p.stem != "rota"], ids=lambda p: p.stem
)
def test_example_puzzles_have_one_solution(path, cli):
    run = cli("solve", "-r", path, "--format", "json")
    rules = sr.load(path)
    assert (run.code, run.records[0]["solutions"]) == (
        0,
        [rules._referee.notation.one_line(rules._codes(rules.to_dict()["solution"]))],
    )


def test_a_stated_solution_that_is_wrong_fails(cli, write):
    run = cli("solve", "-r", write("size: 1x2\nunits: [rows]\ngivens: 1.\nsolution: '21'", "r.yaml"))
    assert (run.code, "own `solution` breaks" in run.err) == (1, True)


def test_the_command_says_which_it_is(cli, write):
    path = write("puzzle,solution\n123434122143432.,\n12343412.1.3.3.1,\n12.....3.......4,\n123,\n")
    run = cli("solve", "-r", "4x4", path, "--format", "json")
    assert (run.code, run.statuses) == (1, ["unique", "multiple", "none", "malformed"])
    assert run.records[1]["differences"] == ["r3c1", "r3c3", "r4c1", "r4c3"]
    assert cli("solve", "-r", "4x4", path).out.splitlines()[:2] == [
        f"{path}:2: one solution: 1234341221434321",
        f"{path}:3: several solutions; two of them differ at r3c1, r3c3, r4c1 and r4c3",
    ]
    summary = cli("solve", "-r", "4x4", path, "--summary", "--format", "json").records
    assert summary == [{"unique": 1, "multiple": 1, "none": 1, "timeout": 0, "malformed": 1, "skipped": 1}]


@pytest.mark.parametrize("budget", [0, limits.AUTOMATON_STEPS])
def test_no_solution_names_only_what_clashes(budget, cli, write, monkeypatch):
    monkeypatch.setattr(limits, "AUTOMATON_STEPS", budget)
    text = (
        "size: 4\nunits: []\ngivens: 1... .... ..2. ...3\n"
        "constraints:\n  - odd: r2c2\n  - greater: r1c1 r1c2\n"
        "  - custom: {cells: r3c1:r3c3, where: a + b + c > 3}"
    )
    run = cli("solve", "-r", write(text, "r.yaml"))
    assert (run.code, run.out) == (
        1,
        "+------------+\n|[1][.] .  . |\n| .  .  .  . |\n| .  .  2  . |\n| .  .  .  3 |\n+------------+\n"
        "no solution; greater at r1c1 and the given 1 at r1c1 cannot hold together\n",
    )
    run = cli(
        "solve",
        "-r",
        write(text.replace("r1c1 r1c2", "r1c2 r1c1").replace("> 3", "> 10"), "r.yaml"),
        "--format",
        "json",
    )
    assert run.records[0]["clash"] == {"rules": ["custom at r3c1"], "givens": ["2 at r3c3"]}


@pytest.mark.parametrize(
    "shape", ["size: 3x4\nsymbols: 0-1", "size: 3\nsymbols: 0-2\nholes: r2c2", "size: 3\nsymbols: 0-2"]
)
def test_two_areas_lose_no_solution(shape):
    rules = sr.loads(f"{shape}\nconstraints: [connected: {{symbols: [0]}}, connected: {{symbols: [1]}}]")
    assert rules.count_solutions(limit=None) == len(brute_force(rules, range(len(rules.symbols))))


def test_freeing_cadical_runs_no_python_that_could_swallow_ctrl_c():
    freed, python_calls = {}, []
    library = Mock(cadical195_new=lambda: "the handle", cadical195_del=freed.setdefault)
    sat = cadical._Cadical(library)
    sys.setprofile(lambda frame, event, _: event == "call" and python_calls.append(frame.f_code.co_name))
    del sat
    sys.setprofile(None)
    assert (list(freed), python_calls) == (["the handle"], [])


def test_clash():
    rules = sr.loads("size: 4\nunits: []\nconstraints: [odd: r2c2, greater: r1c1 r1c2]")
    clash = rules.clash("1........2......")
    assert [rule.name for rule in clash.rules] == ["greater at r1c1"]
    assert clash.givens == ((sr.Cell(0, 0), "1"),)
    assert rules.clash("." * 16, puzzle="1........2......") == clash
    assert rules.clash() is None
    with pytest.raises(sr.BoardError, match="changes a clue"):
        rules.clash("2" + "." * 15, puzzle="3" + "." * 15)


def test_redundant():
    rules = sr.loads("size: 1x2\nunits: [rows]\ngivens: 1.\nconstraints: [odd: r1c1]")
    spare = rules.redundant()
    assert ([rule.name for rule in spare.rules], spare.givens) == (["odd at r1c1"], ((sr.Cell(0, 0), "1"),))
    for board, cause in ((TWO_WAYS, "several solutions"), ("11" + "." * 14, "no solution")):
        with pytest.raises(sr.BoardError, match=cause):
            sr.load("4x4").redundant(board)


def test_two_rules_that_look_alike_are_each_redundant():
    twice = "[odd: {cells: r1c1, name: mine}, odd: {cells: r1c1, name: mine}]"
    rules = sr.loads(f"size: 1x2\nunits: [rows]\nconstraints: {twice}")
    assert [rule.name for rule in rules.redundant().rules] == ["mine", "mine"]
