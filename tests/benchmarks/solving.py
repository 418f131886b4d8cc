"""Solving, beside the best solvers. Each peer is timed if a variable names its clone."""

import ctypes
import json
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from genres import corpus, timed
from measure import best_times, duration, run_process, table

import sudoku_rules as sr


def peer(variable):
    if not (path := os.environ.get(variable)):
        print(f"\n{variable} is not set, so that peer is not timed.")
    return path


def variant_solver():
    if not (entries := corpus("hard.jsonl")):
        return
    sr.load("4x4").solve()  # the one-off imports
    runs = [timed(sr.Ruleset.from_dict(entry["rules"]).count_solutions) for entry in entries]
    assert [count for count, _ in runs] == [entry["solutions"] for entry in entries]
    ours = [seconds for _, seconds in runs]
    rows = [
        ("`count_solutions`, first call", *map(duration, (statistics.median(ours), max(ours), sum(ours))))
    ]
    if clone := peer("ISS_CLONE"):
        script = Path(__file__).with_name("iss.mjs")
        names = [entry["name"] for entry in entries]
        counts, theirs = zip(
            *json.loads(subprocess.check_output(["node", script, clone, *names])), strict=True
        )
        assert list(counts) == [count for count, _ in runs]
        rows.append(
            (
                "Interactive Sudoku Solver, warm",
                *map(duration, (statistics.median(theirs), max(theirs), sum(theirs))),
            )
        )
    table(f"{len(entries)} hard variant puzzles", ("solver", "median", "longest", "in all"), rows)
    if clone:
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        slow = sum(a > max(10 * b, 1.5) for a, b in zip(ours, theirs, strict=True))
        print(
            f"\nOur time over theirs has a geometric mean of "
            f"{statistics.geometric_mean(ratios):.2f}, and is at most "
            f"{max(ratios):.1f}. {slow} take both ten times as long and over 1.5 s."
        )


def classic_solver():
    if not (puzzles := [line.split()[0] for line in corpus("rated.txt")] * 20):
        return
    rules = sr.load("classic")
    calls = {
        f"`count_many`, {name}": partial(rules.count_many, puzzles, threads=n)
        for n, name in ((1, "one thread"), (2, "two threads"))
    }
    # A library of the user's own making, from src/solver_dpll_triad_simd.cc and src/util.cc.
    if library := peer("TDOKU_LIBRARY"):
        solve = ctypes.CDLL(library).TdokuSolverDpllTriadSimd
        out = ctypes.create_string_buffer(82)
        guesses = ctypes.c_size_t()
        arguments = [
            (puzzle.encode(), ctypes.c_size_t(2), 0, out, ctypes.byref(guesses)) for puzzle in puzzles
        ]
        calls["tdoku, limit 2"] = lambda: [solve(*each) for each in arguments]
        calls["(its calls through ctypes alone)"] = lambda: [
            ctypes.pythonapi.Py_IsInitialized(*each) for each in arguments
        ]
    assert all(set(np.asarray(call()).tolist()) == {1} for call in calls.values())
    times = best_times(calls, 7)
    if library:
        times["tdoku, limit 2"] -= times.pop("(its calls through ctypes alone)")
    first = next(iter(times.values()))
    rows = [
        (name, duration(seconds / len(puzzles)), f"{first / seconds:.2f}×") for name, seconds in times.items()
    ]
    table("Rated classic puzzles", ("solver", "per puzzle", "speed"), rows)


_LARGE = """
import json, sys, time, sudoku_rules as sr
for name, puzzle in json.loads(sys.argv[1]):
    rules, started = sr.load(name), time.perf_counter()
    solution = rules.solve(puzzle)
    print(time.perf_counter() - started)
    assert rules.validate(solution, puzzle).solved
"""
_LISTING = '"$0" -m sudoku_rules solve --all --limit $1 | tail -1'


def other_solving():
    def solve_within(entry):
        try:
            return timed(sr.Ruleset.from_dict(entry["rules"]).solve, None, 5)[1]
        except TimeoutError:
            return float("inf")

    rows = []
    imported = (sr.Ruleset.from_dict(entry["puzzle"], as_written=True) for entry in corpus("fpuzzles.jsonl"))
    published = [timed(rules.count_solutions)[1] for rules in imported]
    for name, times in (
        ("published variants, counted to 2", published),
        ("genres, solved", list(map(solve_within, corpus("genres.jsonl")))),
    ):
        if times:
            within = [seconds for seconds in times if seconds < 5]
            rows.append(
                (
                    name,
                    f"{len(within)} of {len(times)}",
                    duration(statistics.median(times)),
                    duration(max(within)),
                )
            )
    table("Other puzzles", ("puzzles", "within 5 s", "median", "longest of those"), rows)

    cases = [(entry["rules"], entry["puzzle"]) for entry in corpus("large.jsonl")] + [
        ("25x25", None),
        ("36x36", None),
    ]
    with tempfile.TemporaryDirectory() as folder:
        times = subprocess.check_output([sys.executable, "-c", _LARGE, json.dumps(cases)], cwd=folder).split()
    groups = {}
    for (name, puzzle), seconds in zip(cases, times, strict=True):
        groups.setdefault(name if puzzle else f"empty {name}", []).append(float(seconds))
    rows = [(name, len(seconds), duration(max(seconds))) for name, seconds in groups.items()]
    table("Large boards, `solve`", ("boards", "count", "longest"), rows)

    runs = [
        (count, *run_process("sh", "-c", _LISTING, sys.executable, count)[:2])
        for count in (10_000, 100_000, 1_000_000)
    ]
    rows = [(f"{count:,}", duration(seconds), f"{memory:.0f} MB") for count, seconds, memory in runs]
    table("`solve --all` on an empty 9×9, whole process", ("solutions", "time", "peak memory"), rows)


def empty_boards():
    times = {}
    for size in range(4, 101):
        if any(size % height == 0 for height in range(2, size)):
            rules = sr.load("classic", size=size)
            solution, times[size] = timed(rules.solve)
            assert rules.is_solved(solution)
    slowest = max(times, key=times.get)
    row = len(times), duration(statistics.median(times.values())), f"{duration(times[slowest])}, at {slowest}"
    table("Empty boards with boxes, from 4×4 to 100×100, `solve`", ("sizes", "median", "longest"), [row])
