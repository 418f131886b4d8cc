"""Arrays and columns of boards."""

import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock

import baselines
import numpy as np
import yaml
from measure import best_times, duration, run_process, table
from support.samples import solved_grid

import sudoku_rules as sr
from sudoku_rules import engine as engines
from sudoku_rules.batch.packing import pack
from sudoku_rules.engine import kernel

# Far more than any cache holds.
BYTES = 200_000_000


def sudoku(size, **more):
    return {"size": size, "units": ["rows", "columns", "boxes"], **more}


def repeated(some, total=BYTES):
    some = np.array(some, np.uint8).reshape(len(some), -1)
    return np.tile(some, (max(1, total // some.size), 1))


def solved_boards(size, total=BYTES):
    rng = random.Random(size)
    return repeated([solved_grid(size, rng) for _ in range(max(3, 100_000 // size**2))], total)


def thinned(boards):
    keep = np.random.default_rng(0).integers(0, 5, boards.shape, np.uint8) < 2
    return boards * keep


def half_broken(boards, size):
    rng, boards = np.random.default_rng(0), boards.copy()
    which = np.flatnonzero(rng.random(len(boards)) < 0.5)
    cells = rng.integers(0, size * size, len(which))
    boards[which, cells] = boards[which, cells] % size + 1
    return boards


def read_all(arrays):
    return [array.max() for array in arrays]


def killer(grid, rng):
    """Cages of up to four cells that cover the grid, about 30 in all."""
    free, cages = {(r, c) for r in range(9) for c in range(9)}, []
    while free:
        free.remove((cage := [min(free)])[0])
        for _ in range(rng.randint(1, 3)):
            held = [grid[r][c] for r, c in cage]
            near = [
                (r, c)
                for r, c in sorted(free)
                if grid[r][c] not in held and {(r - 1, c), (r, c - 1)} & set(cage)
            ]
            if near:
                cage.append(rng.choice(near))
                free.remove(cage[-1])
        cages.append({"cage": {"cells": spelled(cage), "sum": sum(grid[r][c] for r, c in cage)}})
    return cages


def spelled(cells):
    return " ".join(f"r{r + 1}c{c + 1}" for r, c in cells)


def thermos(grid):
    """Nine thermometers of five cells."""
    return [
        {"thermo": spelled((r, row.index(value)) for value in (1, 3, 5, 7, 9))} for r, row in enumerate(grid)
    ]


def outside_clues(grid, kinds):
    size = len(grid)
    for r, row in enumerate(grid, 1):
        first, last = sorted([row.index(1), row.index(size)])
        seen = sum(value == max(row[: c + 1]) for c, value in enumerate(row))
        clues = {
            "sandwich": {"sum": sum(row[first + 1 : last])},
            "x_sum": {"sum": sum(row[: row[0]])},
            "skyscraper": {"count": seen},
        }
        yield from ({kind: {"cells": f"r{r}c1:r{r}c{size}", **clues[kind]}} for kind in kinds)


def on_path(path, spec):
    with mock.patch.object(engines, "ENGINE", path):
        return sr.Ruleset.from_dict(spec)


def against_numba():
    rows, vectors = [], [path for path in kernel.PATHS if path != "scalar"]
    for box in (3, 4, 5, 6):
        size = box * box
        loop, full = baselines.numba_loop(box), solved_boards(size)
        for name, make in {
            "full": np.copy,
            "40% filled": thinned,
            "half invalid": partial(half_broken, size=size),
        }.items():
            boards = make(full)
            calls = {
                path: partial(on_path(path, sudoku(size)).validate_many, boards, threads=1)
                for path in kernel.PATHS
            }
            expected = loop(boards)
            assert all((call().valid == expected).all() for call in calls.values())
            # The quick ones get more rounds: a busy moment on the host is longer than they are.
            times = best_times({"scalar": calls.pop("scalar"), "numba": partial(loop, boards)}, 5)
            times |= best_times(calls | {"read": boards.max}, 40)
            each = {name: seconds / len(boards) for name, seconds in times.items()}
            rows.append(
                (
                    f"{size}×{size}, {name}",
                    *(f"{duration(each[path])}, {each[path] / each['read']:.1f}×" for path in vectors),
                    f"{duration(each['scalar'])}, {each['scalar'] / each['numba']:.2f}×",
                    duration(each["numba"]),
                )
            )
    header = *(f"{path}, and over `boards.max()`" for path in vectors), "scalar, and over Numba", "Numba"
    table("Time per board, on one thread", ("boards", *header), rows)


def kernel_call(path, spec, boards):
    """The kernel without the Python around it, which would show on a batch that fits in the cache."""
    rules = on_path(path, spec)
    packed = pack(rules._referee.notation, rules._referee.engine, boards)
    statuses = np.empty(len(boards), np.uint8)
    call = partial(rules._referee.engine.judge, statuses.data, packed, None)
    call()
    assert (statuses >= sr.Status.INCOMPLETE).all()
    return call


def profile():
    """What a batch's time is made of: the memory is taken out of it, and then the rules."""
    rows, vectors = [], [path for path in kernel.PATHS if path != "scalar"]
    for size in (9, 16, 25, 36):
        boards = solved_boards(size)
        read = best_times({"read": boards.max})["read"] / len(boards)
        full = boards[: 300_000 // size**2 // 64 * 64]
        row = [f"{size}×{size}", duration(read)]
        cases = [({"size": size, "units": []}, full), (sudoku(size), full), (sudoku(size), thinned(full))]
        for path in vectors:
            calls = {number: kernel_call(path, *case) for number, case in enumerate(cases)}
            row.append(", ".join(f"{t / len(full) / read:.1f}×" for t in best_times(calls, 5000).values()))
        rows.append(row)
    header = "boards", "`boards.max()`", *(f"{path}: no rules, full, partial" for path in vectors)
    table("In the cache, over the time of `boards.max()` from memory", header, rows)


def threads():
    rows = []
    for size in (9, 25):
        rules = sr.Ruleset.from_dict(sudoku(size))
        boards = solved_boards(size, 2 * BYTES)
        with ThreadPoolExecutor(2) as pool:
            calls = {n: partial(rules.validate_many, boards, threads=n) for n in (1, 2)}
            calls |= {"read": boards.max, "read2": lambda: list(pool.map(np.max, np.array_split(boards, 2)))}  # noqa: B023
            one, two, read, read2 = best_times(calls, 15).values()
        rows.append(
            (
                f"{size}×{size}",
                *(duration(t / len(boards)) for t in (one, two)),
                f"{one / two:.2f}×",
                f"{read / read2:.2f}×",
            )
        )
    table("Two threads", ("boards", "one thread", "two", "gain", "gain of `boards.max()`"), rows)


def variants():
    import pandas as pd
    import pyarrow as pa

    rng = random.Random(0)
    grid = solved_grid(9, rng)
    # Each row is the one above, moved on by three and once more at each band.
    knight = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
    same, full = repeated([grid]), solved_boards(9)
    texts = (full[:1_000_000] + ord("0")).view("S81").ravel().astype(str).tolist()
    cases = {
        "classic": (sudoku(9), full),
        "classic with `puzzles=`": (sudoku(9), full, thinned(full)),
        "killer": (sudoku(9, constraints=killer(grid, rng)), same),
        "killer, 40% filled": (sudoku(9, constraints=killer(grid, rng)), thinned(same)),
        "thermo, 9 of 5 cells": (sudoku(9, constraints=thermos(grid)), same),
        "anti-knight": ({"extends": "anti-knight"}, repeated([knight])),
        "9 sandwiches": (sudoku(9, constraints=list(outside_clues(grid, ["sandwich"]))), same[:500_000]),
        "9 sandwiches, 40% filled": (
            sudoku(9, constraints=list(outside_clues(grid, ["sandwich"]))),
            thinned(same[:100_000]),
        ),
        "100×100": (sudoku(100), solved_boards(100)),
        "classic, `int64`": (sudoku(9), full[:400_000].astype(np.int64)),
        "classic, `float32`": (sudoku(9), full[:400_000].astype(np.float32)),
        "classic, list of str": (sudoku(9), texts),
        "classic, Arrow strings": (sudoku(9), pa.array(texts)),
        "classic, pandas strings": (sudoku(9), pd.Series(texts)),
    }
    rows = []
    classic = partial(sr.load("classic").validate_many, full, threads=1)
    for name, (spec, *inputs) in cases.items():
        check = partial(sr.Ruleset.from_dict(spec).validate_many, *inputs, threads=1)
        assert check().valid.all(), name
        arrays = [array for array in inputs if isinstance(array, np.ndarray)]
        calls = {"ours": check, "read": partial(read_all, arrays), "classic": classic}
        ours, read, plain = best_times(calls).values()
        each = ours / len(inputs[0])
        ratios = f"{each * len(full) / plain:.1f}×", f"{ours / read:.1f}×" if arrays else ""
        rows.append((name, duration(each), *ratios))
    table(
        "Variants and input forms, one thread",
        ("boards", "per board", "time of classic", "time of `boards.max()`"),
        rows,
    )


def loading():
    rng = random.Random(0)
    cages = killer(solved_grid(9, rng), rng)
    clues = list(outside_clues(solved_grid(25, rng), ["sandwich", "x_sum", "skyscraper"]))
    product = [{"custom": {"over": "rows", "where": "prod(v) == 362880"}}]
    cases = {
        f"9×9 killer, {len(cages)} cages": sudoku(9, constraints=cages),
        "9×9, `prod(v) == 362880` over rows": sudoku(9, constraints=product),
        "25×25, a sandwich, an x-sum and a skyscraper on each row": sudoku(25, constraints=clues),
    }
    program = (
        "import sys, time, sudoku_rules as sr; *earlier, path = sys.argv[1:]; list(map(sr.load, earlier));"
        "t = time.perf_counter(); r = sr.load(path);"
        "print(time.perf_counter() - t, len(r._referee.rulebook.model.rules_in_python()))"
    )
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, spec in cases.items():
            (path := Path(folder, "rules.yaml")).write_text(yaml.safe_dump(spec))
            times = []
            for earlier in ([], ["classic"]):
                runs = [run_process(sys.executable, "-c", program, *earlier, path) for _ in range(5)]
                assert all(run[3].endswith(" 0") for run in runs), "some rules were left to Python"
                times.append(duration(min(float(run[3].split()[0]) for run in runs)))
            rows.append((name, *times, f"{runs[0][1]:.0f} MB"))
    table("Loading, in a new process", ("rules", "first load", "after `classic`", "peak memory"), rows)


def detail():
    rules, rng = sr.load("classic"), np.random.default_rng(0)
    solved = np.array([solved_grid(9, random.Random(seed)) for seed in range(4096)], np.uint8)
    boards = np.where(rng.random(solved.shape) < 0.03, rng.integers(1, 10, solved.shape), solved).astype(
        np.uint8
    )

    def one_hot():
        hot = boards[..., None] == np.arange(1, 10, dtype=np.uint8)
        boxes = hot.reshape(-1, 3, 3, 3, 3, 9).sum((2, 4), np.uint8)
        return sum(
            (count > 1).reshape(len(boards), -1).sum(1)
            for count in (hot.sum(1, np.uint8), hot.sum(2, np.uint8), boxes)
        )

    def ours():
        return rules.validate_many(boards, threads=1, detail=True).violation_counts

    assert (ours() == one_hot()).all()
    times = best_times({"a one-hot NumPy count of repeats": one_hot, "`detail=True`": ours}, 25)
    slowest = max(times.values())
    table(
        "Violations of 4,096 boards with 3% of cells spoilt, one thread",
        ("by", "time", "speed"),
        [(name, duration(seconds), f"{slowest / seconds:.1f}×") for name, seconds in times.items()],
    )
