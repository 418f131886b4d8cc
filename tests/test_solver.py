"""Solving and counting."""

import itertools
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from samples import OTHER, ROOT, SOLVED, WRONG, thinned
from test_kinds import CONSTRAINTS
from variants import variants_of

import sudoku_rules as sr
from sudoku_rules import limits
from sudoku_rules.checks import clauses
from sudoku_rules.solver import cadical

TINY = [((2, 3), range(3)), ((2, 2), range(1, 7)), ((2, 2), [4, -1, 0, 2])]
# Twenty pigeons in nineteen holes, which is out of reach for a solver of this kind.
HOPELESS = "size: 1x20\nsymbols: 1-21\nunits: [rows]\nconstraints:\n  - custom: {over: cells, where: a < 20}"


@pytest.mark.parametrize("kind", CONSTRAINTS)
@pytest.mark.parametrize("encoding", ["usual", "compact", "rejection"])
def test_counts_equal_brute_force(kind, encoding, monkeypatch):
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
        assert rules.count_solutions(clued, 10**6) == sum(values[0] == first for values in good)


@pytest.mark.parametrize(("name", "count"), [("4x4", 288), ("miracle", 72)])
def test_known_counts(name, count):
    rules = sr.load(name)
    assert [rules.count_solutions(limit=limit) for limit in (1000, 1, 5)] == [count, 1, 5]
    assert rules.count_solutions() == 2


@pytest.mark.parametrize("patience", [-1, 2000])
def test_one_puzzle_leaves_nothing_behind_for_the_next(patience, monkeypatch):
    monkeypatch.setattr(cadical, "_CONFLICTS_BEFORE_COMMITTING", patience)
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
    rules, puzzles = sr.load("classic"), [thinned(SOLVED, random.Random(seed)) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert rules.validate_many(pool.map(rules.solve, puzzles), puzzles).solved.all()


def test_a_wrong_encoding_is_caught_before_a_solution_is_returned(monkeypatch):
    monkeypatch.setattr(clauses.Encoder, "clauses", lambda *_: [])
    with pytest.raises(AssertionError, match="wrong solution"):
        sr.load("classic").solve()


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
    run, rules = cli("solve", "-r", path, "--format", "json"), sr.load(path)
    assert (run.code, run.records[0]["solutions"]) == (
        0,
        [rules._notation.one_line(rules._codes(rules.to_dict()["solution"]))],
    )


def test_a_stated_solution_that_is_wrong_is_pointed_out(cli, write):
    run = cli("solve", "-r", write("size: 1x2\nunits: [rows]\ngivens: 1.\nsolution: '21'", "r.yaml"))
    assert (run.code, "own `solution` breaks" in run.err) == (0, True)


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
    assert summary == [{"unique": 1, "multiple": 1, "none": 1, "timeout": 0, "malformed": 1}]


@pytest.mark.parametrize("budget", [0, limits.AUTOMATON_STEPS])
def test_no_solution_names_only_what_clashes(budget, cli, write, monkeypatch):
    monkeypatch.setattr(limits, "AUTOMATON_STEPS", budget)
    text = (
        "size: 4\ngivens: 1... .... ..2. ...3\nconstraints:\n  - odd: r2c2\n  - greater: r1c1 r1c2\n"
        "  - custom: {cells: r3c1:r3c3, where: a + b + c > 3}"
    )
    run = cli("solve", "-r", write(text, "r.yaml"))
    assert (run.code, run.out) == (
        1,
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
