"""One 9x9 board at a time."""

import compileall
import random
import sys
import tempfile
from pathlib import Path

import baselines
from measure import best_times, duration, over, run_process, table
from support.samples import SOLVED, put, rows_of, solved_line, thinned

import sudoku_rules as sr


def nested(line):
    return [list(row) for row in rows_of(line)]


def with_one_conflict(line, rng):
    """One repeat in one row, at a random place. The two cells that would clash as well are blanked."""
    row, (source, target) = rng.randrange(9), rng.sample(range(9), 2)
    symbol = line[9 * row + source]
    board = "".join("." if s == symbol and place // 9 != row else s for place, s in enumerate(line))
    return (
        put(board, 9 * row + target, symbol) if source // 3 != target // 3 else with_one_conflict(line, rng)
    )


def compare(title, rivals, samples):
    """`rivals` maps a name to a check and its own form of a board. The first is the yardstick."""
    rng = random.Random(1)
    mixed = [*samples[:50], *(with_one_conflict(solved_line(rng), rng) for _ in range(50))]
    verdicts = [[bool(check(form(line))) for line in mixed] for check, form in rivals.values()]
    assert verdicts == [verdicts[0]] * len(rivals)
    assert False in verdicts[0]
    times = best_times(
        {name: over(check, list(map(form, samples))) for name, (check, form) in rivals.items()}, 40
    )
    yardstick = next(iter(times.values()))
    rows = [(name, duration(t / len(samples)), f"{yardstick / t:.3g}×") for name, t in times.items()]
    table(title, ("check", "time", "speed"), rows)


def libraries():
    import lib_sudoku
    from sudoku import Sudoku

    rng = random.Random(0)
    full = [solved_line(rng) for _ in range(200)]
    rules = sr.load("classic")

    def numbers(line):
        return [int(symbol) for symbol in line.replace(".", "0")]

    rivals = {
        "`lib_sudoku.is_valid`, bytearray": (lib_sudoku.is_valid, lambda line: bytearray(numbers(line))),
        "`lib_sudoku.is_valid`, bytes": (lib_sudoku.is_valid, lambda line: bytes(numbers(line))),
        "`lib_sudoku.is_valid`, list of ints": (lib_sudoku.is_valid, numbers),
        "py-sudoku's `validate`, object built beforehand": (
            Sudoku.validate,
            lambda line: Sudoku(3, 3, board=rows_of(numbers(line))),
        ),
        "`rules.is_valid`, str": (rules.is_valid, str),
        "`rules.is_valid`, list of ints": (rules.is_valid, numbers),
    }
    compare("One full board, against other libraries", rivals, full)


def single():
    rng = random.Random(0)
    full = [solved_line(rng) for _ in range(200)]
    rules = sr.load("classic")
    sets = {"one pass with sets": (baselines.one_pass_sets, nested)}
    ours = {"`sr.is_valid`": (sr.is_valid, nested), "`rules.is_valid`": (rules.is_valid, nested)}
    others = {
        "three passes with sets": (baselines.three_pass_sets, nested),
        "one pass with integer bitmasks": (baselines.one_pass_bitmasks, nested),
    }
    explained = {"`rules.validate`": (rules.validate, nested)}
    compare("One full board, as nested lists of strings", sets | others | ours | explained, full)
    compare("One board with 40% of its cells filled", sets | ours, [thinned(line, rng) for line in full])
    broken = [with_one_conflict(line, rng) for line in full]
    assert all(len(rules.validate(line).violations) == 1 for line in broken)
    compare("One board with one conflict, at a random place", sets | explained, broken)


def startup():
    # As pip does on install. An editable install may have no bytecode.
    compileall.compile_dir(Path(sr.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "board.txt")).write_text(SOLVED)
        commands = {
            '`python -c "import pydantic, yaml; pydantic.BaseModel"`': (
                sys.executable,
                "-c",
                "import pydantic, yaml; pydantic.BaseModel",
            ),
            "`sudoku-rules check board.txt`": (Path(sys.executable).with_name("sudoku-rules"), "check", path),
        }
        runs = [[run_process(*command) for command in commands.values()] for _ in range(20)]
    assert runs[0][1][3].endswith("solved")
    best = [min(run[which][0] for run in runs) for which in (0, 1)]
    rows = [
        (name, duration(seconds), f"{seconds / best[0]:.2f}×")
        for name, seconds in zip(commands, best, strict=True)
    ]
    table("The whole process, on one board", ("command", "time", "ratio"), rows)
