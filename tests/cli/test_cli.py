"""The command line's output, exit codes and manners."""

import gzip
import json
import os
import re
import signal
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest
from support.cases import named_cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG

COMMAND = sys.executable, "-m", "sudoku_rules"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_one_board_is_drawn_with_its_conflicts(cli, write):
    run = cli("check", "-r", "4x4", write("# mine\n1..1\n....\n..2.\n....\n"))
    assert run.code == 1
    assert run.out.splitlines() == [
        "+------+------+",
        "|[1] . | . [1]|",
        "| .  . | .  . |",
        "+------+------+",
        "| .  . | 2  . |",
        "| .  . | .  . |",
        "+------+------+",
        "1 is in row 1 twice: r1c1 and r1c4",
        "invalid: 1 violation (1 line skipped)",
    ]


@named_cases(
    ("text", "flags", "code"),
    {
        "solved and complete": (SOLVED, ["--complete"], 0),
        "partial": (PUZZLE, [], 0),
        "partial but must be complete": (PUZZLE, ["--complete"], 1),
        "wrong": (WRONG, [], 1),
        "short": (SOLVED[:80], [], 1),
        "right answer": (f"{PUZZLE},{SOLVED}", [], 0),
        "unfinished answer": (f"{PUZZLE},{PUZZLE}", [], 1),
        "answer to another puzzle": (f"{PUZZLE},{OTHER}", [], 1),
    },
)
@pytest.mark.parametrize("output", [[], ["--summary"], ["--format", "json"]], ids=str)
def test_exit_codes(text, flags, code, output, cli, write, engine):
    assert cli("check", write(text), *flags, *output).code == code
    assert cli("check", write(f"{SOLVED}\n{text}\n{SOLVED}\n"), *flags, *output).code == code


def test_json_records(cli, write):
    path = write(f"{PUZZLE.replace('.', '0')}\n\n123456\n")
    assert cli("check", path, "--format", "json").records == [
        {"source": str(path), "line": 1, "board": PUZZLE, "status": "incomplete", "violations": []},
        {
            "source": str(path),
            "line": 3,
            "board": None,
            "status": "malformed",
            "violations": [],
            "error": "the board has 6 cells, not 81",
        },
    ]


def test_many_failures_show_the_first_and_how_to_get_the_rest(cli, write):
    first = write(f"{SOLVED}\n{PUZZLE}\n", "a.txt")
    second = write(f"{PUZZLE}\n" * 20_000, "b.txt")
    lines = cli("check", first, "--complete", second).out.splitlines()
    assert [line.partition(": ")[0] for line in lines[:-2]] == [
        f"{first}:2",
        *(f"{second}:{n}" for n in range(1, 100)),
    ]
    assert lines[-2:] == [
        "and 19901 more failures; --format json lists every board",
        "20002 boards: 1 solved, 20001 incomplete, 0 invalid, 0 malformed",
    ]


def test_an_empty_file_among_others_stops_the_run(cli, write):
    run = cli("check", write(SOLVED), write("", "empty.txt"))
    assert (run.code, run.err.endswith("empty.txt: no board found\n")) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["check", "--threads", "0"], "above 0"),
        (["check", "--summ"], "unrecognized"),
        (["check", "-r", "clasic"], "did you mean 'classic'"),
        (["check", "--symbols", "A-C"], "9 symbols, not 3"),
        (["check", "missing.txt"], "missing.txt: cannot be read"),
        (["check", "."], "cannot be read"),
        (["show", "."], "cannot be read"),
        (["convert", "https://sudokupad.app/short"], "Export"),
        (["draw", "-o", "missing/board.svg"], "missing/board.svg"),
        (["draw", "-o", "board.png"], "SVG only"),
        (["solve", "--timeout", "nan"], "above 0"),
    ],
)
def test_a_job_that_cannot_run(arguments, cause, cli):
    run = cli(*arguments)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [
        ("pyarrow", ["check", "FILE"], "parquet"),
        ("python_calamine", ["check", "a.xlsx"], "sheets"),
        ("distributed", ["check", "FILE", "--scheduler", "tcp://127.0.0.1:1"], "dask"),
    ],
)
def test_a_missing_extra_names_its_install_command(module, arguments, extra, cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    run = cli(*(write("PAR1", "a.parquet") if word == "FILE" else word for word in arguments))
    assert run.code == 2
    assert f'pip install "sudoku-rules[{extra}]"' in run.err


def test_show_reports_a_wrong_solution(cli, write):
    run = cli("show", write("size: 1x2\nunits: [rows]\nsolution: '11'", "r.yaml"))
    assert run.code == 1
    assert run.out.endswith("solution: invalid\n  1 is in row 1 twice: r1c1 and r1c2\n")


def test_show_lists_the_groups_that_are_left_out(cli, write):
    rules = "size: 4\nconstraints:\n  - custom: {over: king, where: a != b, except: [r1c1 r1c2]}"
    assert "a != b. This does not apply to r1c1 and r1c2.\n" in cli("show", write(rules, "r.yaml")).out


def test_a_closed_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    run = cli("check")
    assert (run.code, run.err) == (2, "error: <stdin>: standard input is closed\n")
    run = cli("convert", "-")
    assert (run.code, run.err) == (2, "error: standard input is closed\n")


def test_users_text_cannot_drive_the_terminal(cli, write):
    rules = write(
        'size: 1x2\nname: "\\e[2J"\ndescription: "\\a"\nunits: [region: {cells: r1c1 r1c2, name: "\\e]0;"}]',
        "r.yaml",
    )
    boards = write("11\n1\x1b\n", "\x1b.txt" if os.name == "posix" else "b.txt")
    for run in (cli("show", rules), cli("check", "-r", rules, boards), cli("solve", "-r", rules, boards)):
        assert "\\x1b" in run.out
        assert (run.out + run.err).replace("\n", "").isprintable()


def test_list_and_schema(cli):
    names = [line.split()[0] for line in cli("list").out.splitlines()]
    assert {"classic", "25x25", "samurai", "miracle"} <= set(names)
    assert "constraints" in json.loads(cli("schema").out)["properties"]


def test_standard_input_and_a_light_start():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "check"],
        input=SOLVED,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "solved")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pydantic" in imported
    assert not imported & {"numpy", "rich", "pysat", "pyarrow"}


def test_gzip_through_a_pipe():
    done = subprocess.run([*COMMAND, "check", "-"], input=gzip.compress(WRONG.encode()), capture_output=True)
    assert (done.returncode, done.stdout.splitlines()[-1][:8]) == (1, b"invalid:")


@posix_only
def test_boards_typed_at_a_terminal_end_with_one_ctrl_d():
    ours, theirs = os.openpty()
    os.write(ours, f"{SOLVED}\n\x04".encode())
    done = subprocess.run([*COMMAND, "check"], stdin=theirs, capture_output=True, timeout=60)
    os.close(ours), os.close(theirs)
    assert done.stdout.endswith(b"solved\n")


@posix_only
def test_a_closed_pipe_ends_it_quietly(write):
    command = [*COMMAND, "check", write(f"{SOLVED}\n" * 50_000), "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["line"] == 1
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_a_long_run_on_a_terminal_shows_progress_and_stops_on_ctrl_c():
    import select

    ours, theirs = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "check"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        shown, give_up = b"", time.monotonic() + 60
        while b" boards" not in shown and time.monotonic() < give_up:
            process.stdin.write(f"{SOLVED}\n".encode() * 13_000)
            shown += os.read(ours, 9999) if select.select([ours], [], [], 0.05)[0] else b""
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate(timeout=60)
    shown += os.read(ours, 99_999)
    os.close(ours), os.close(theirs)
    assert (process.returncode, out, b" boards" in shown, b"Traceback" in shown) == (130, b"", True, False)


def modules_loaded_by(*arguments):
    code = "import sys, sudoku_rules.cli as cli; cli.main(sys.argv[1:]); print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)


def test_solving_loads_no_renderer_of_pictures(write):
    modules = modules_loaded_by("solve", write(SOLVED))
    assert "sudoku_rules.runner.solve" in modules
    assert "sudoku_rules.render.svg" not in modules


def test_checking_loads_no_solving_teaching_or_exchange(write):
    modules = modules_loaded_by("check", write(SOLVED))
    assert "sudoku_rules.runner.check" in modules
    for name in (
        "solver",
        "teach",
        "where",
        "exchange.fpuzzles",
        "exchange.links",
        "runner.solve",
        "render.svg",
    ):
        assert find_spec(f"sudoku_rules.{name}")
        assert f"sudoku_rules.{name}" not in modules


def test_version():
    run = subprocess.run(
        [sys.executable, "-m", "sudoku_rules", "--version"], capture_output=True, text=True, check=True
    )
    assert re.fullmatch(r"sudoku-rules \d[\w.]+ \(engine \w+\)\n", run.stdout)
