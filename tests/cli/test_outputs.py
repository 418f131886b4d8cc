"""What the commands write: nothing is lost, and users' text stays text."""

import csv
import os
import signal
import subprocess
import sys
import time

import openpyxl
import pytest
from support.samples import OTHER, SOLVED, WRONG

import sudoku_rules as sr

COMMAND = sys.executable, "-B", "-m", "sudoku_rules"
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a shell and signals")


def shell(script, folder):
    return subprocess.run(["sh", "-c", script, "sh", *COMMAND], cwd=folder, capture_output=True, text=True)


def test_a_file_that_the_rules_extend_is_an_input(cli, write):
    base = write("extends: 4x4", "base.yaml")
    board = write("123434122143432.")
    write("extends: base.yaml", "parent.yaml")
    kid = write("extends: parent.yaml", "kid.yaml")
    for command in (["draw", "-o"], ["hint", board, "-o"], ["check", board, "--passed"]):
        run = cli(*command, base, "-r", kid)
        assert (run.code, "also an input" in run.err, base.read_text()) == (2, True, "extends: 4x4")


@on_posix
@pytest.mark.parametrize(
    "tail", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log", "link 3>> log"]
)
def test_a_log_is_appended_to(tail, write, tmp_path):
    log = write("earlier\n", "log")
    write(f"{SOLVED}\n{WRONG}\n")
    (tmp_path / "link").symlink_to("/dev/fd/3")
    assert shell(f'"$@" check boards.txt --summary --passed {tail}', tmp_path).returncode == 1
    assert log.read_text().splitlines()[:2] == ["earlier", SOLVED]


@on_posix
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('"$@" check boards.txt --passed /dev/full --failed old', "/dev/full cannot be written"),
        ('"$@" check boards.txt --passed old --failed /dev/full', "/dev/full cannot be written"),
        ('"$@" check boards.txt --summary --passed old > /dev/full', "standard output cannot be"),
        ('"$@" check boards.txt --passed old --failed one.txt/', "one.txt/ cannot be written"),
        ('"$@" check old --passed nowhere/../old', "also an input"),
        ('ulimit -f 1; "$@" check boards.txt --summary --passed old', "old cannot be written"),
        ('"$@" hint one.txt -o old > /dev/full', "No space"),
    ],
)
def test_no_output_is_replaced_when_another_or_the_report_fails(script, cause, write, tmp_path):
    old = write("old", "old")
    write(f"{SOLVED}\n{WRONG}\n" * 30), write("." + SOLVED[1:], "one.txt")
    before = sorted(tmp_path.iterdir())
    done = shell(script, tmp_path)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)
    assert (old.read_text(), sorted(tmp_path.iterdir())) == ("old", before)


@on_posix
def test_sigterm_leaves_no_draft(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "check", "--passed", "kept"], cwd=tmp_path, stdin=subprocess.PIPE
    ) as process:
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            f"Title\n{SOLVED}\nno luck\n# next\n{OTHER}\n{OTHER}",
            f"Title\n{SOLVED}\n# next\n{OTHER}\n{OTHER}\n",
        ),
        (f"Monday\n{SOLVED}\nwe lost one\nTuesday\n{OTHER}\nbye\n", f"Monday\n{SOLVED}\nTuesday\n{OTHER}\n"),
        (f"10:00 start\n10:01 {SOLVED}\n10:02 retrying\n10:03 {OTHER}\n", f"10:01 {SOLVED}\n10:03 {OTHER}\n"),
        (f"{SOLVED}\nthat was hard\n", f"{SOLVED}\n"),
    ],
    ids=["bare", "titled", "log", "one"],
)
def test_only_records_titles_and_comments_are_copied(text, kept, cli, write, tmp_path, engine):
    cli("check", write(text), "--passed", tmp_path / "kept.txt")
    assert (tmp_path / "kept.txt").read_text() == kept


def test_the_json_summary_counts_skipped_lines(cli, write):
    path = write(f"Title\n{SOLVED}\n# a comment\n{OTHER}\n")
    for command in ("check", "solve", "rate"):
        assert cli(command, path, "--summary", "--format", "json").records[0]["skipped"] == 2


def test_text_from_a_workbook_is_written_as_text_and_read_back(cli, tmp_path):
    ids = ["=1+1", "+x", "-x", "@SUM(A1)", "'=quoted", "'tis"]
    board = "-" + SOLVED[1:]
    book = openpyxl.Workbook()
    for row in (["id", "board"], *([id, board] for id in ids)):
        book.active.append(row)
    book.active["A2"].data_type = "s"
    book.save(tmp_path / "a.xlsx")
    assert cli("check", tmp_path / "a.xlsx", "--passed", tmp_path / "kept.csv").code == 0
    fields = [field for row in csv.reader((tmp_path / "kept.csv").read_text().splitlines()) for field in row]
    assert not any(field.startswith(tuple("=+-@")) for field in fields)
    for name in ("a.xlsx", "kept.csv"):
        records = cli("check", tmp_path / name, "--format", "json").records
        assert [(record["id"], record["board"]) for record in records] == [
            (id, "." + SOLVED[1:]) for id in ids
        ]


def test_records_from_a_csv_are_copied_as_they_are(cli, write, tmp_path):
    text = f"id,board\n=1+1,{SOLVED}\n'=2,{OTHER}\n"
    cli("check", write(text, "a.csv"), "--passed", tmp_path / "kept.csv")
    assert (tmp_path / "kept.csv").read_text() == text


@pytest.mark.parametrize("symbols", ["['=', '+', '-', '@']", "[-4, -3, -2, -1]", '[=a, +b, "\'c", "\'=d"]'])
def test_generated_boards_are_no_formulas(symbols, cli, write):
    rules = write(f"extends: 4x4\nsymbols: {symbols}", "r.yaml")
    text = cli("generate", "-r", rules, "-n", 8, "--seed", 1).out
    assert not any(field.startswith(tuple("=+-@")) for row in csv.reader(text.splitlines()) for field in row)
    assert cli("check", "-r", rules, write(text, "a.csv"), "--format", "json").statuses == ["solved"] * 8


@pytest.mark.parametrize("description", ["one\n\n", "one\ntwo\n\n\n", "\n", "one\n"])
def test_convert_keeps_the_end_of_a_description(description, cli, write):
    rules = write(f"extends: 4x4\ndescription: {description!r}".replace("'", '"'), "r.yaml")
    assert sr.loads(cli("convert", rules).out).to_dict()["description"] == description
