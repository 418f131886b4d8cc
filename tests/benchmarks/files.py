"""The command on large files."""

import json
import random
import sys
import tempfile
from pathlib import Path

from measure import duration, run_process, table
from samples import put, rows_of, solved_line, thinned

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
