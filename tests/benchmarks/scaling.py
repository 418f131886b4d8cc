"""Time and memory at each limit, and at ten times the usual size."""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from batches import solved_boards, sudoku
from measure import best_times, duration, run_process, table
from support.limit_cases import CASES

import sudoku_rules as sr


def limits():
    rows = []
    for name, (make, _) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            runs = [
                run_process(sys.executable, "-m", "sudoku_rules", *make(Path(folder), past))
                for past in (0, 1)
            ]
        assert [run[2] for run in runs] == [0, 2], name
        rows.append((name, *(f"{duration(seconds)}, {megabytes:.0f} MB" for seconds, megabytes, *_ in runs)))
    table("At the limits, whole process", ("limit", "just within", "just past, refused"), rows)


def growth():
    rng = random.Random(0)

    def caged(count):
        corners = [(rng.randint(1, 9), rng.randint(1, 7)) for _ in range(count)]
        return sudoku(
            9, constraints=[{"cage": {"cells": f"r{r}c{c}:r{r}c{c + 2}", "sum": 15}} for r, c in corners]
        )

    def checking(size, total):
        return partial(
            sr.Ruleset.from_dict(sudoku(size)).validate_many, solved_boards(size, total), threads=1
        )

    cases = {
        "loading 30 and 300 cages": [partial(sr.Ruleset.from_dict, caged(count)) for count in (30, 300)],
        "loading 25×25 and 81×81, 10.5 times the cells": [
            partial(sr.Ruleset.from_dict, sudoku(n)) for n in (25, 81)
        ],
        "checking 50 MB and 500 MB of 9×9 boards": [
            checking(9, total) for total in (50_000_000, 500_000_000)
        ],
    }
    rows = []
    for name, calls in cases.items():
        usual, tenfold = best_times(dict(enumerate(calls))).values()
        rows.append((name, duration(usual), duration(tenfold), f"{tenfold / usual:.1f}×"))
    table("Ten times the work", ("work", "usual", "tenfold", "ratio"), rows)
