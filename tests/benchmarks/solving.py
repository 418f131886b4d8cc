"""Proofs of uniqueness."""

import json
import os
import random
import statistics
import time
import warnings
from pathlib import Path

from measure import duration, table
from samples import put

import sudoku_rules as sr


def minimal_puzzle(rules, rng):
    """A puzzle with one solution, from which no clue can be taken."""
    puzzle = str(rules.solve("".join(rng.sample("123456789", 9)) + "." * 72)).replace("\n", "")
    for cell in rng.sample(range(81), 81):
        if rules.count_solutions(fewer := put(puzzle, cell, ".")) == 1:
            puzzle = fewer
    return puzzle


def timed(call, *arguments):
    started = time.perf_counter()
    return call(*arguments), time.perf_counter() - started


def row(name, times):
    return (
        name,
        len(times),
        *map(duration, (statistics.median(times), max(times))),
        f"{len(times) / sum(times):,.4g}",
    )


def solver():
    rng, maker = random.Random(0), sr.load("classic")
    puzzles = [minimal_puzzle(maker, rng) for _ in range(300)]
    rules = sr.load("classic")
    counts, times = zip(*(timed(rules.count_solutions, puzzle) for puzzle in puzzles), strict=True)
    assert set(counts) == {1}
    rows = [row("classic with no spare clue, `count_solutions`", times)]
    if corpus := os.environ.get("SUDOKU_RULES_CORPUS"):
        variants, large = (
            list(map(json.loads, Path(corpus, name).read_text().splitlines()))
            for name in ("fpuzzles.jsonl", "large.jsonl")
        )
        with warnings.catch_warnings(action="ignore"):
            runs = [timed(sr.Ruleset.from_dict(entry["puzzle"]).count_solutions) for entry in variants]
        assert [count for count, _ in runs] == [entry["solutions"] for entry in variants]
        rows.append(row("published variants, `count_solutions`", [t for _, t in runs]))
        rows.append(row("those with one solution", [t for count, t in runs if count == 1]))
        runs = [
            timed(sr.load("25x25").solve, entry["puzzle"]) for entry in large if entry["rules"] == "25x25"
        ]
        assert all(board for board, _ in runs)
        rows.append(row("published 25×25, `solve`", [t for _, t in runs]))
    table(
        "Solving, with the time to encode the rules",
        ("puzzles", "count", "median", "longest", "per second"),
        rows,
    )
