"""Puzzles that each have their own clues."""

import gc
import json
import os
import random
import statistics
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
from files import CHECK, generate
from measure import best_times, duration, run_process, table
from support.clued import boxes_map, groups_in, names, packed, random_jigsaw, random_killer, spaced

import sudoku_rules as sr

LINES = [range(start, start + 9) for start in range(0, 81, 9)] + [range(start, 81, 9) for start in range(9)]
UNITS = LINES + groups_in(boxes_map(9))


def plain_killer(board, cages):
    return all(len({board[cell] for cell in unit}) == 9 for unit in UNITS) and all(
        len(values := {board[cell] for cell in cage}) == len(cage) and sum(values) == total
        for cage, total in cages
    )


def plain_jigsaw(board, regions):
    return all(len({board[cell] for cell in unit}) == 9 for unit in LINES + regions)


def _cages(labels, sums):
    return [(cage, sums[cage[0]]) for cage in groups_in(labels)]


def clue_arrays():
    """The plain check is given each group as a list of cells, which spares it reading the map."""
    rng = random.Random(0)
    killers = [random_killer(rng) for _ in range(2000)]
    jigsaws = [random_jigsaw(rng) for _ in range(2000)]
    cases = [
        ("killer", killers, ("cages", "sums"), plain_killer, [_cages(*each[1:]) for each in killers]),
        ("jigsaw", jigsaws, ("regions",), plain_jigsaw, [groups_in(each[1]) for each in jigsaws]),
    ]
    rows = []
    for name, puzzles, clue_names, check, groups in cases:
        rules = sr.load(name)
        for dtype in ("int8", "int64"):
            boards, *arrays = (np.array(column * 50, dtype) for column in zip(*puzzles, strict=True))
            clues = dict(zip(clue_names, arrays, strict=True))
            calls = {
                "ours": lambda r=rules, b=boards, c=clues: r.validate_many(
                    b, clues=c, threads=1
                ).solved.all(),
                "plain": lambda c=check, p=puzzles, g=groups: all(map(c, (each[0] for each in p), g)),
            }
            assert all(call() for call in calls.values())
            ours, plain = best_times(calls).values()
            ours, plain = ours / len(boards), plain / len(puzzles)
            rows.append((f"{name}s as `{dtype}`", duration(ours), duration(plain), f"{plain / ours:.0f}×"))
    table("`validate_many` with clues, one thread", ("boards", "per board", "plain Python", "speed"), rows)


def clue_files():
    rng, count = random.Random(0), 1_000_000
    killers = [random_killer(rng) for _ in range(1000)]
    jigsaws = [random_jigsaw(rng) for _ in range(1000)]
    files = {
        "killers": (
            "cages,sums",
            [f"{packed(m)},{spaced(s)},{''.join(map(str, b))}\n" for b, m, s in killers],
        ),
        "jigsaws": ("regions", [f"{packed(m)},{''.join(map(str, b))}\n" for b, m in jigsaws]),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder, "pairs.csv")
        generate(pairs, "puzzle,solution\n", "{},{}\n".format, count)
        for name, (header, records) in files.items():
            for copies in (count // 10_000, count // 1000):
                path = Path(folder, f"{name}.csv")
                with path.open("w") as file:
                    file.writelines([f"{header},solution\n", *["".join(records)] * copies])
                runs = [
                    [run_process(*CHECK, "--threads", 1, each) for each in (path, pairs)] for _ in range(3)
                ]
                assert json.loads(runs[0][0][3])["solved"] == 1000 * copies
                ours, classic = (min(run[which][0] for run in runs) for which in (0, 1))
                ratio = f"{ours / classic:.1f}×" if 1000 * copies == count else ""
                rows.append((name, f"{1000 * copies:,}", duration(ours), ratio, f"{runs[0][0][1]:.0f} MB"))
    header = "file", "boards", "time", "time of as many classic pairs", "peak memory"
    table("`check --summary` on a CSV with clues, one thread, whole process", header, rows)


def extending():
    rng = random.Random(0)
    killers = [each for each in (random_killer(rng) for _ in range(3000)) if max(each[1]) == 29][:200]
    boards = [each[0] for each in killers]
    cages = [_cages(*each[1:]) for each in killers]
    classic, killer = sr.load("classic"), sr.load("killer")
    ways = {
        "as entries": (
            classic,
            [{"constraints": [{"cage": {"cells": names(c), "sum": s}} for c, s in each]} for each in cages],
        ),
        "as clues": (killer, [{"clues": {"cages": packed(m), "sums": spaced(s)}} for _, m, s in killers]),
    }
    rows = []
    for name, (base, all_keys) in ways.items():
        calls = {
            "ours": lambda b=base, k=all_keys: all(
                b.extend(**keys).is_solved(board) for keys, board in zip(k, boards, strict=True)
            ),
            "plain": lambda: all(map(plain_killer, boards, cages)),
        }
        assert all(call() for call in calls.values())
        ours, plain = (seconds / len(boards) for seconds in best_times(calls).values())
        tracemalloc.start()
        kept = [base.extend(**keys) for keys in all_keys]
        assert all(map(sr.Ruleset.is_solved, kept, boards))
        gc.collect()
        size = tracemalloc.get_traced_memory()[0] / len(kept)
        tracemalloc.stop()
        rows.append((name, duration(ours), f"{ours / plain:.1f}×", f"{size / 1000:.1f} kB"))
    table("`extend` with 30 cages, and one verdict", ("cages", "time", "time of plain Python", "kept"), rows)


def clue_loading():
    path = Path(os.environ["SUDOKU_RULES_CORPUS"], "clues.jsonl")
    puzzles = [json.loads(line)["rules"] for line in path.read_text(encoding="utf-8").splitlines()]
    rng = random.Random(0)
    seen = [[rng.randint(2, 14) if rng.random() < 0.17 else "." for _ in range(17)] for _ in range(17)]
    sight = {"at": "n", "over": "sight", "where": "a and 1 + sum(run(r) for r in rays) == n"}
    others = {
        "`sum(v) == 90` over a 17×17": {
            "constraints": [{"custom": {"over": "board", "where": "sum(v) == 90"}}]
        },
        "the 50 or so clues of a 17×17 kuromasu": {"clues": {"n": seen}, "constraints": [{"custom": sight}]},
    }
    loaded = puzzles + [{"size": 17, "symbols": "0-1", **keys} for keys in others.values()]
    calls = {index: lambda data=data: sr.Ruleset.from_dict(data) for index, data in enumerate(loaded)}
    times = list(best_times(calls, 3).values())
    published = times[: len(puzzles)]
    rows = [
        (f"{len(puzzles)} published puzzles, median", statistics.median(published)),
        ("the slowest", max(published)),
    ]
    rows += zip(others, times[len(puzzles) :], strict=True)
    table("Loading puzzles with clues", ("rules", "time"), [(name, duration(time)) for name, time in rows])
