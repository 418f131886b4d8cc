"""The command on large files."""

import json
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from measure import best_times, duration, run_process, table
from samples import put, rows_of, solved_line, thinned

import sudoku_rules as sr

CHECK = Path(sys.executable).with_name("sudoku-rules"), "check", "--summary", "--format", "json"


def generate(path, header, record, count):
    """One board in a thousand is wrong."""
    rng = random.Random(0)
    answers = [solved_line(rng) for _ in range(1000)]
    puzzles = [thinned(answer, rng) for answer in answers]
    answers[0] = put(answers[0], 0, answers[0][1])
    chunk = "".join(map(record, puzzles, answers))
    with path.open("w") as file:
        file.write(header)
        file.writelines([chunk] * (count // 1000))
    return {"solved": count - count // 1000, "incomplete": 0, "invalid": count // 1000, "malformed": 0}


def big_files():
    pairs = "puzzle,solution\n", "{},{}\n".format
    cases = [
        ("`puzzle,solution` CSV", 9_000_000, "pairs.csv", *pairs),
        ("`puzzle,solution` CSV", 900_000, "pairs.csv", *pairs),
        (
            "JSON Lines",
            200_000,
            "pairs.jsonl",
            "",
            lambda p, s: json.dumps({"puzzle": p, "solution": s}) + "\n",
        ),
        ("grids of 9 lines", 20_000, "grids.txt", "", lambda _, s: "\n".join(rows_of(s)) + "\n\n"),
    ]
    rows = []
    for name, count, file_name, header, record in cases:
        with tempfile.TemporaryDirectory() as folder:
            expected = generate(path := Path(folder, file_name), header, record, count)
            runs = [(run_process(*CHECK, path), run_process("wc", "-l", path)) for _ in range(3)]
            assert all(json.loads(ours[3]) == expected for ours, _ in runs)
            seconds, counting = (min(run[which][0] for run in runs) for which in (0, 1))
            memory = max(ours[1] for ours, _ in runs)
            size = f"{path.stat().st_size / 1e6:,.0f} MB"
            rows.append(
                (
                    name,
                    f"{count:,}",
                    size,
                    duration(seconds),
                    f"{seconds / counting:.1f}×",
                    f"{memory:.0f} MB",
                )
            )
    table(
        "`check --summary`, whole process",
        ("file", "boards", "size", "time", "time of `wc -l`", "peak memory"),
        rows,
    )


def sorting():
    rows = []
    for count in (300_000, 3_000_000):
        with tempfile.TemporaryDirectory() as folder:
            path, passed, failed = (Path(folder, name) for name in ("all.csv", "passed.csv", "failed.csv"))
            expected = generate(path, "puzzle,solution\n", "{},{}\n".format, count)
            seconds, memory, _, _ = run_process(*CHECK, path, "--passed", passed, "--failed", failed)
            assert [sum(1 for _ in file.open()) - 1 for file in (passed, failed)] == [
                expected["solved"],
                expected["invalid"],
            ]
            rows.append((f"{count:,}", duration(seconds), f"{memory:.0f} MB"))
    table("`check --passed --failed` on a CSV, whole process", ("rows", "time", "peak memory"), rows)


def replies():
    rules, rng = sr.load("classic"), random.Random(0)
    makers = {
        "prose": lambda size: ("So r1c2 must be 7, as the box has 1 2 and 3.\n" * size)[:size],
        "digits and brackets": lambda size: "".join(rng.choices("123456789[], ", k=size)),
        "the same, on short lines": lambda size: "".join(rng.choices("123456789[], \n", k=size)),
        "one run of digits": lambda size: "1" * size,
        "opening brackets and tags": lambda size: "[\\boxed{<answer>" * (size // 16),
    }
    rows = []
    for name, make in makers.items():
        calls = {size: partial(rules.extract, make(size)) for size in (100_000, 1_000_000)}
        small, large = best_times(calls, 1).values()
        rows.append((name, duration(small), duration(large), f"{large / small:.1f}×"))
    table("`extract` on long texts", ("text", "100 kB", "1 MB", "ratio"), rows)
