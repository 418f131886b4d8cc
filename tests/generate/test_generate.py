"""New puzzles and killers."""

import pytest
from support.samples import HOPELESS
from support.technique_samples import CLASSIC

import sudoku_rules as sr
from sudoku_rules.generate.puzzles import Generator


def test_wishes():
    assert "xy_wing" in CLASSIC.rate(CLASSIC.generate(1, needs="xy_wing")).techniques
    with pytest.raises(sr.SudokuRulesError, match="expert puzzle"):
        sr.load("4x4").generate(1, "expert", timeout=0.2)
    with pytest.raises(sr.SudokuRulesError, match="x_wing"):
        CLASSIC.generate(needs="xwing")


def test_a_seed_means_the_same_on_every_engine(engine):
    assert str(sr.load("6x6").generate(7)).split() == [
        "5.6...",
        "..45..",
        "....1.",
        "..3...",
        ".....4",
        ".2..31",
    ]


def test_commands_read_what_generate_writes(cli, write, tmp_path):
    path = write(cli("generate", "-r", "6x6", "-n", "7", "--level", "easy", "--seed", "1").out)
    assert [cli(command, path, "-r", "6x6").code for command in ("check", "solve", "rate")] == [0, 0, 0]
    assert {each["level"] for each in cli("rate", path, "-r", "6x6", "--format", "json").records} == {"easy"}
    rules = write('extends: 6x6\nname: "<b>Week 1"\nauthor: A & B', "week.yaml")
    assert cli("draw", path, "-r", rules, "-o", tmp_path / "sheet.html", "--answers").code == 0
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert (sheet.count("<svg"), "<b>Week" in sheet, "A &amp; B" in sheet) == (14, False, True)


def test_killers(cli):
    rules = sr.loads(cli("generate", "-r", "6x6", "--cages", "--seed", "1").out)
    assert {cell for rule in rules.rules if rule.kind == "cage" for cell in rule.cells} == set(rules.cells)
    assert rules.count_solutions() == 1


def test_the_time_for_generate_covers_loading_and_blames_no_rule(cli, write):
    assert "loading the rules timed out" in cli("generate", "--timeout", 1e-9).err
    run = cli("generate", "-r", write(HOPELESS, "r.yaml"), "--timeout", 0.5)
    assert (run.code, "time ran out" in run.err, "--timeout" in run.err) == (2, True, True)
    assert "may have none" not in run.err


def end_the_time_after(monkeypatch, method):
    """The deadline passes as soon as that method of the generator has returned once."""
    real = getattr(Generator, method)

    def then_run_out(generator, *arguments):
        found = real(generator, *arguments)
        generator.deadline.end = 0
        return found

    monkeypatch.setattr(Generator, method, then_run_out)


def test_the_time_for_generate_covers_rating(cli, monkeypatch):
    end_the_time_after(monkeypatch, "puzzle")
    run = cli("generate", "-r", "4x4")
    assert (run.code, run.out, "no rating" in run.err) == (2, "", True)


def test_a_killer_that_was_found_in_time_is_kept(cli, monkeypatch):
    monkeypatch.setattr(Generator, "_would_better_have_no_givens", lambda *_: True)
    end_the_time_after(monkeypatch, "_would_better_have_no_givens")
    run = cli("generate", "-r", "4x4", "--cages", "--seed", 1)
    assert (run.code, sr.loads(run.out).count_solutions()) == (0, 1)
