"""The command on large files."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measure import best_times, duration, run_process, table
from support.samples import put, rows_of, solved_grid, solved_line, thinned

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
    counts = {"solved": count - count // 1000, "incomplete": 0, "invalid": count // 1000, "malformed": 0}
    return counts | {"skipped": header.count("\n")}


def big_files():
    pairs = "puzzle,solution\n", "{},{}\n".format
    cases = [
        ("`puzzle,solution` CSV", 9_000_000, "pairs.csv", *pairs),
        ("`puzzle,solution` CSV", 900_000, "pairs.csv", *pairs),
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


def _write(path, records, count):
    """`records` is a thousand texts, in which `#` stands for the record's number."""
    with path.open("w") as file:
        file.writelines(records[n % 1000].replace("#", str(n)) for n in range(count))
    return path


def _into(output, *command):
    def call():
        with output.open("wb") as file:
            subprocess.run(command, stdout=file, check=False)

    return call


def file_forms():
    rng, count = random.Random(0), 1_000_000
    lines = [solved_line(rng) for _ in range(1000)]
    forms = {
        "packed lines": ("a.txt", lambda line: f"{line}\n"),
        "JSON Lines with an id": ("b.jsonl", lambda line: f'{{"id": #, "board": "{line}"}}\n'),
        "JSON Lines with an id and nested lists": (
            "c.jsonl",
            lambda line: f'{{"id": #, "board": {[list(map(int, row)) for row in rows_of(line)]}}}\n',
        ),
        "packed grids": ("d.txt", lambda line: "\n".join(rows_of(line)) + "\n\n"),
        "grids with labelled rows": (
            "labelled.txt",
            lambda line: (
                "".join(f"Row {n}: {' '.join(row)}\n" for n, row in enumerate(rows_of(line), 1)) + "\n"
            ),
        ),
        "spaced grids": ("e.txt", lambda line: "\n".join(map(" ".join, rows_of(line))) + "\n\n"),
    }
    with tempfile.TemporaryDirectory() as folder:
        output, calls = Path(folder, "output"), {}
        for name, (file_name, record) in forms.items():
            path = _write(Path(folder, file_name), list(map(record, lines)), count)
            assert json.loads(run_process(*CHECK, path)[3])["solved"] == count
            calls[f"{name}, `--summary`"] = _into(output, *CHECK, path)
        items = {
            "packed strings": lambda line: line,
            "records with an id": lambda line: {"id": "#", "board": line},
            "nested lists": lambda line: [list(map(int, row)) for row in rows_of(line)],
        }
        for name, item in items.items():
            for layout, indent in (("on one line", None), ("indented", 2)):
                # These are the items as they stand in a list, each with the comma before it.
                comma = "," if indent else ", "
                texts = [comma + json.dumps([item(line)], indent=indent)[1:-1].rstrip() for line in lines]
                texts = [text.replace('"#"', "#") for text in texts]
                path = _write(Path(folder, f"{name} {layout}.json"), texts, count)
                with path.open("r+") as file:
                    file.write("[")  # in place of the first comma
                    file.seek(0, os.SEEK_END)
                    file.write("]")
                assert json.loads(run_process(*CHECK, path)[3])["solved"] == count
                calls[f"a `.json` list of {name}, {layout}, `--summary`"] = _into(output, *CHECK, path)
        for name in list(forms)[:2]:
            call = _into(output, *CHECK[:2], *CHECK[3:], Path(folder, forms[name][0]))
            call()
            assert output.read_bytes().count(b'"status": "solved"') == count
            calls[f"{name}, `--format json`"] = call
        times = best_times(calls, 5)
        packed = times["packed lines, `--summary`"]
        rows = [(name, duration(seconds), f"{seconds / packed:.1f}×") for name, seconds in times.items()]
        table("A million 9×9 boards, whole process", ("file and output", "time", "against the first"), rows)


def json_of_failures():
    rng, count = random.Random(0), 1_000_000
    lines = [solved_line(rng) for _ in range(count // 100)] * 100
    with tempfile.TemporaryDirectory() as folder:
        path, output = Path(folder, "half.txt"), Path(folder, "output")
        with path.open("w") as file:
            for number, line in enumerate(lines):
                cell = rng.randrange(81)
                wrong = rng.choice("123456789".replace(line[cell], ""))
                print(put(line, cell, wrong) if number % 2 else line, file=file)
        command = Path(sys.executable).with_name("sudoku-rules")
        started = time.perf_counter()
        _into(output, command, "check", "--format", "json", path)()
        row = f"{count:,}", duration(time.perf_counter() - started)
        assert sum(b'"status": "invalid"' in line for line in output.open("rb")) == count // 2
    table("`check --format json` when half the boards are invalid", ("boards", "time"), [row])


def spaced_numbers():
    rng, rows = random.Random(0), []
    for size, count in ((16, 400_000), (25, 150_000)):
        grids = [solved_grid(size, rng) for _ in range(1000)]
        for name, after_row in (("grids", "\n"), ("lines", " ")):
            texts = [
                after_row.join(" ".join(map(str, row)) for row in grid) + after_row.strip(" ") + "\n"
                for grid in grids
            ]
            with tempfile.TemporaryDirectory() as folder:
                path = _write(Path(folder, "boards.txt"), texts, count)
                output = Path(folder, "output")
                command = *CHECK, "-r", f"{size}x{size}", path
                assert json.loads(run_process(*command)[3])["solved"] == count
                ours, counting = best_times(
                    {1: _into(output, *command), 2: _into(output, "wc", "-l", path)}, 3
                ).values()
                megabytes = f"{path.stat().st_size / 1e6:,.0f} MB"
            rows.append(
                (f"{size}×{size} {name}", f"{count:,}", megabytes, duration(ours), f"{ours / counting:.0f}×")
            )
    table(
        "`check --summary` on spaced numbers, whole process",
        ("file", "boards", "size", "time", "time of `wc -l`"),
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
        "digits and brackets, on short lines": lambda size: "".join(rng.choices("123456789[], \n", k=size)),
        "one run of digits": lambda size: "1" * size,
        "opening brackets and tags": lambda size: "[\\boxed{<answer>" * (size // 16),
    }
    rows = []
    for name, make in makers.items():
        calls = {size: partial(rules.extract, make(size)) for size in (100_000, 1_000_000)}
        small, large = best_times(calls, 1).values()
        rows.append((name, duration(small), duration(large), f"{large / small:.1f}×"))
    table("`extract` on long texts", ("text", "100 kB", "1 MB", "ratio"), rows)


def reasoning():
    rules, rng = sr.load("classic"), random.Random(0)
    solved = solved_line(rng)
    answer = "\n".join(map(" ".join, rows_of(solved)))
    sentences = [
        "So r{a}c{b} must be {c}, as the box has {a} {b} and {c}.",
        "Row {a} is missing {a}, {b} and {c}, so let me look at column {b} again.",
        "Wait, that would put a second {c} in box {a}. Let me go back.",
        "Candidates for r{b}c{c}: {{{a}, {b}, {c}}}.",
        "Row {a} is now {row}.",
        "",
    ]
    lines = []
    while sum(map(len, lines)) < 100_000:
        a, b, c = rng.sample(range(1, 10), 3)
        row = " ".join(rows_of(thinned(solved, rng))[a - 1])
        lines.append(rng.choice(sentences).format(a=a, b=b, c=c, row=row) + "\n")
    lines.append("That is all.\n")
    rows = []
    for place, at in (("at the start", 0), ("in the middle", len(lines) // 2), ("at the end", len(lines))):
        text = "".join([*lines[:at], f"The grid is as follows.\n{answer}\nIt seems right.\n", *lines[at:]])
        assert rules.extract(text) == rules.parse(solved)
        ours, splitting = best_times({1: partial(rules.extract, text), 2: text.split}, 15).values()
        rows.append((place, duration(ours), f"{ours / splitting:.0f}×"))
    table("`extract` on 100 kB of reasoning", ("the answer is", "time", "time of `str.split`"), rows)
