"""Hints, ratings and new puzzles, beside dokusan and pencilmark."""

import os
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pencilmark
from dokusan import boards, generators, solvers
from genres import corpus, timed
from measure import duration, table

import sudoku_rules as sr


def median(call, inputs):
    return duration(statistics.median(timed(partial(call, each))[1] for each in inputs))


def dokusan_hint(puzzle):
    rows = [[int(symbol) for symbol in puzzle.replace(".", "0")[at : at + 9]] for at in range(0, 81, 9)]
    steps = solvers.steps(boards.Sudoku.from_list(rows, box_size=boards.BoxSize(3, 3)))
    return next(steps), next(steps, None)  # the first only fills in the marks


def killer(seed):
    command = sys.executable, "-m", "sudoku_rules", "generate", "--cages", "--seed", str(seed)
    return subprocess.check_output(command)


def teaching():
    rules, rows = sr.load("classic"), []
    if folder := os.environ.get("SUDOKU_RULES_CORPUS"):
        puzzles, given = zip(*map(str.split, Path(folder, "rated.txt").read_text().splitlines()), strict=True)
        ranks = pd.DataFrame([[rules.rate(each).score for each in puzzles], list(map(float, given))]).T.rank()
        print(f"\nRank correlation over {len(puzzles)} rated puzzles: {ranks[0].corr(ranks[1]):.3f}")
        easier = [puzzle for puzzle, rating in zip(puzzles, given, strict=True) if float(rating) < 2]
        grade = median(lambda each: pencilmark.rate(pencilmark.from_string(each)), puzzles[::60])
        rows += [
            ("a hint", median(rules.hint, puzzles), f"dokusan, on easy ones: {median(dokusan_hint, easier)}"),
            ("a rating", median(rules.rate, puzzles), f"pencilmark, on every 60th: {grade}"),
        ]
    theirs = median(lambda _: generators.random_sudoku(), range(5))
    rows.append(("a classic puzzle", median(rules.generate, range(50)), f"dokusan: {theirs}"))
    for level in ("easy", "medium", "hard", "expert", "extreme"):
        rows.append((f"one that is {level}", median(partial(rules.generate, level=level), range(9)), ""))
    rows += [(f"a {name}", median(sr.load(name).generate, range(3)), "") for name in ("16x16", "samurai")]
    rows.append(("a killer, whole process", median(killer, range(3)), ""))
    table("Teaching", ("work", "median", "peer"), rows)


def contradictions():
    published = (entry["puzzle"] for entry in corpus("fpuzzles.jsonl") if entry["solutions"] == 1)
    puzzles = [sr.Ruleset.from_dict(puzzle, as_written=True) for puzzle in published]
    if techniques := [step.technique for rules in puzzles for step in rules.steps()]:
        row = len(puzzles), f"{len(techniques):,}", techniques.count("contradiction")
        table("Published variants with one solution", ("puzzles", "steps", "by contradiction"), [row])


_WITH_A_LINE = "extends: classic\ndefine: {dutch: {window: 2, where: abs(a - b) >= 4, draw: line}}"
_KINDS = {"dots": "difference, ratio", "a defined line": "dutch"}


def generating():
    cases = {"a 36×36": (sr.load("36x36"), {}), "a 16×16 jigsaw": (sr.load("jigsaw", size=16), {})}
    for name in ("cage", "thermo", "arrow", "dots", "sandwich", "renban", "a defined line"):
        cases[f"{name}, at most 10 givens"] = (
            sr.loads(_WITH_A_LINE),
            {"using": _KINDS.get(name, name), "givens": 10},
        )
    for name in ("thermo", "arrow"):
        cases[f"{name}, as few givens as it finds"] = sr.load("classic"), {"using": name}
    rows = []
    for name, (rules, wishes) in cases.items():
        runs = [timed(partial(rules.generate, seed, **wishes)) for seed in range(10)]
        assert all(rules.count_solutions(puzzle) == 1 for puzzle, _ in runs)
        times = [seconds for _, seconds in runs]
        rows.append((name, duration(statistics.median(times)), duration(max(times))))
    table("Generating, with ten seeds", ("puzzle", "median", "longest"), rows)
