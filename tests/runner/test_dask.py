"""A real cluster on loopback, with two worker processes."""

import os
import signal

import pytest
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of

import sudoku_rules as sr
from sudoku_rules.cli.printer import Printer

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def files(write):
    rows = (
        f"{PUZZLE},{WRONG if n % 2001 == 0 else SOLVED[:60] if n % 3001 == 0 else SOLVED}\n"
        for n in range(70_000)
    )
    return write("puzzle,solution\n" + "".join(rows), "pairs.csv"), write("\n".join(rows_of(OTHER + WRONG)))


@pytest.mark.parametrize("flags", [[], ["--summary"]], ids=str)
def test_check_gives_the_same_output(flags, files, client, cli):
    here = cli("check", *files, *flags)
    there = cli("check", *files, *flags, "--scheduler", client.scheduler.address)
    assert (there.code, there.out) == (here.code, here.out)
    assert "70002 boards" in there.out


def test_solve_gives_the_same_output(client, cli, write):
    path = write(f"{SOLVED[:75]}......\n{SOLVED[:50]}\n" * 60)
    there = cli("solve", path, "--format", "json", "--scheduler", client.scheduler.address)
    assert there.out == cli("solve", path, "--format", "json").out
    assert there.statuses == ["unique", "malformed"] * 60


def test_rules_in_python_reach_the_workers(client, cli, write):
    kinds = write("import sudoku_rules as sr\n@sr.rule\ndef high(v): return min(v) > 1", "kinds.py")
    rules = write("extends: 4x4\nconstraints: [high: r1c1]", "rules.yaml")
    boards = write("1234341221434321\n2134341212434321\n")
    flags = "--kinds", kinds, "--format", "json", "--scheduler", client.scheduler.address
    assert cli("check", "-r", rules, boards, *flags).statuses == ["invalid", "solved"]
    loaded = sr.load(rules, kinds={"high": lambda v: min(v) > 3})
    assert client.submit(loaded.solve).result()[0, 0] == "4"


def test_a_worker_is_killed_partway(files, client, cli, monkeypatch):
    here = cli("check", *files, "--format", "json")
    workers, add = list(client.run(os.getpid).values()), Printer.add

    def add_then_kill(printer, *arguments):
        add(printer, *arguments)
        if printer.tally.counts.total() > 10_000 and len(workers) == 2:
            os.kill(workers.pop(), signal.SIGKILL)

    monkeypatch.setattr(Printer, "add", add_then_kill)
    there = cli("check", *files, "--format", "json", "--scheduler", client.scheduler.address)
    assert len(workers) == 1
    assert (there.code, there.out == here.out, there.out.count("\n")) == (1, True, 70_002)


def test_the_dashboards_port_is_an_error(client, cli, write, monkeypatch):
    monkeypatch.setattr("sudoku_rules.runner.workers._CONNECT_SECONDS", 0.5)
    port = client.scheduler_info()["services"]["dashboard"]
    run = cli("check", write(SOLVED), "--scheduler", f"127.0.0.1:{port}")
    assert (run.code, "cannot reach" in run.err) == (2, True)
