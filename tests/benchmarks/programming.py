"""What programs build on: masks, columns of Polars, word lists, rules in Python, and the linter."""

import random
import string
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from batches import solved_boards, thinned
from measure import best_times, duration, run_process, table
from support.samples import ROOT

import sudoku_rules as sr


def one_hot_candidates(boards, side):
    size = side * side
    hot = boards.reshape(-1, size, size, 1) == np.arange(1, size + 1, dtype=np.uint8)
    by_boxes = -1, side, side, side, side, size
    in_lines = hot.any(1, keepdims=True) | hot.any(2, keepdims=True)
    seen = in_lines.reshape(by_boxes) | hot.reshape(by_boxes).any((2, 4), keepdims=True)
    return ~seen.reshape(len(boards), -1, size) & (boards == 0)[..., None]


def masks():
    rows = []
    for side, count in ((3, 4096), (4, 1024), (5, 256)):
        size = side * side
        boards = thinned(solved_boards(size, count * size**2 * 8)[:count])
        ours = partial(sr.load(f"{size}x{size}").candidates_many, boards, threads=1)
        theirs = partial(one_hot_candidates, boards, side)
        assert (ours() == theirs()).all()
        mine, numpys = best_times({"ours": ours, "NumPy": theirs}, 25).values()
        times = (duration(seconds / len(boards)) for seconds in (mine, numpys))
        rows.append((f"{len(boards):,} of {size}×{size}", *times, f"{numpys / mine:.1f}×"))
    header = "boards", "`candidates_many`", "one-hot NumPy", "speed"
    table("Candidates of boards that are 40% filled, per board, one thread", header, rows)


def polars_columns():
    import polars as pl
    import pyarrow as pa
    from pyarrow import csv, parquet

    texts = (solved_boards(9)[:1_000_000] + ord("0")).view("S81").ravel().astype(str).tolist()
    frame = pl.DataFrame({"board": texts})
    with tempfile.TemporaryDirectory() as folder:
        frame.write_parquet(in_parquet := Path(folder, "boards.parquet"))
        frame.write_csv(in_csv := Path(folder, "boards.csv"))
        as_text = csv.ConvertOptions(column_types={"board": pa.string()})
        pairs = {
            "a list": (frame, pa.table({"board": texts})),
            "Parquet": (pl.read_parquet(in_parquet), parquet.read_table(in_parquet)),
            "CSV": (pl.read_csv(in_csv, infer_schema=False), csv.read_csv(in_csv, convert_options=as_text)),
        }
    rows = []
    check = partial(sr.load("classic").validate_many, threads=1)
    for name, tables in pairs.items():
        calls = {number: partial(check, each["board"]) for number, each in enumerate(tables)}
        assert all(call().solved.all() for call in calls.values())
        polars, arrow = best_times(calls, 25).values()
        rows.append(
            (name, duration(polars / len(texts)), duration(arrow / len(texts)), f"{polars / arrow:.1f}×")
        )
    table(
        "A million strings in a column, per board, one thread",
        ("made from", "Polars", "Arrow", "ratio"),
        rows,
    )


def word_lists():
    rng = random.Random(0)
    words = "".join(f"\n        - {''.join(rng.choices(string.ascii_uppercase, k=5))}" for _ in range(10_000))
    square = (
        f"size: 5\nsymbols: A-Z\nconstraints:\n  - one_of:\n      over: [rows, columns]\n      words:{words}"
    )
    entry = "extends: classic\nconstraints:\n  - third: {over: rows, window: 5}"
    calls = {
        "`one_of` with 10,000 five-letter words, over rows and columns": partial(sr.loads, square),
        "a rule in Python on five cells of a 9×9": partial(
            sr.loads, entry, kinds={"third": lambda v: sum(v) % 3}
        ),
    }
    assert not any(call()._referee.model.rules_in_python() for call in calls.values())
    rows = [(name, duration(seconds)) for name, seconds in best_times(calls, 5).items()]
    table("Loading word lists and rules in Python", ("rules", "time"), rows)


def linting():
    examples = [sr.load(path) for path in sorted(ROOT.glob("docs/examples/*.yaml"))]
    puzzles = [rules for rules in examples if rules.count_solutions() == 1]
    loop = "import sys, sudoku_rules as sr\nfor path in sys.argv[1:]: assert sr.load(path).solve()"
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.yaml") for number in range(50)]
        for number, path in enumerate(paths):
            rules = puzzles[number % len(puzzles)]
            path.write_text(rules.extend(solution=str(rules.solve())).to_yaml(), encoding="utf-8")
        commands = {
            "loading and solving them in a loop": ("-c", loop, *paths),
            "`lint`": ("-m", "sudoku_rules", "lint", folder),
        }
        assert all(run_process(sys.executable, *command)[2] == 0 for command in commands.values())
        times = best_times(
            {name: partial(run_process, sys.executable, *each) for name, each in commands.items()}, 5
        )
    loop_time, _ = times.values()
    rows = [(name, duration(seconds), f"{seconds / loop_time:.2f}×") for name, seconds in times.items()]
    table("50 of the example puzzles, each with its solution, whole process", ("work", "time", "ratio"), rows)
