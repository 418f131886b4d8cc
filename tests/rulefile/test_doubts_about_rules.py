"""Rules that may not mean what they seem to open whole, but give no verdict unless taken as written."""

import json
import pickle

import pytest
from support.fpuzzle_samples import puzzle

import sudoku_rules as sr

SOLUTION, ANOTHER = "1234341221434321", "4321214334121234"
DRAWING = {"line": [{"lines": [["R1C1", "R1C2"]]}]}
ENTRY = "extends: 4x4\nconstraints:\n  - "
DOUBTFUL = {
    "is always true": ENTRY + "custom: {cells: r1c1, where: a == 3 or -4}",
    "compares nothing with 2": ENTRY + "custom: {cells: r1c1, where: a != 3 and 2}",
    "'1 or 2' is always true": ENTRY + "custom: {cells: r1c1, where: a == (1 or 2)}",
    "'x == 1 or 2'": ENTRY + "custom: {cells: r1c1:r1c4, state: {s: 0}, each: x == 1 or 2, where: s == 0}",
    "'a > 1 and a < 3 or 4'": ENTRY + "custom: {cells: r1c1, where: a > 1 and a < 3 or 4}",
    "'not a == 1 or 1 + 2'": ENTRY + "custom: {cells: r1c1, where: not a == 1 or 1 + 2}",
    "cannot rise": ENTRY + "thermo: r1c1:r1c4 r2c4",
    "r1c1:r2c2 is a block": ENTRY + "whisper: {cells: 'R1C1 : r2c2', difference: 1}",
    "r2c1:r1c2 is a block": ENTRY + "custom: {cells: r2c1:r1c2, window: 2, where: a + b > 2}",
    "not implied": "size: 4\nconstraints: [odd: r1c1]",
    "mixes two spellings": "size: 4\nsymbols: A-D\nunits: [rows]\ngivens: A2..............",
    "drawings carry no rule": json.dumps(puzzle(**DRAWING)),
    "1 `sandwichsum`": json.dumps(puzzle(sandwichsum=[{"cell": "R0C1"}])),
    "the solution does not fit": json.dumps(puzzle(solution=[1, 2])),
    "under `global`": json.dumps({"cells": [[{}] * 4] * 4, "global": ["nonconsecutive"]}),
}


@pytest.mark.parametrize("cause", DOUBTFUL)
def test_a_doubt_stops_every_verdict(cause, cli, write):
    path, board = write(DOUBTFUL[cause], "rules.txt"), write(SOLUTION)
    for command in (["check", board], ["solve"], ["hint"], ["rate"], ["generate"]):
        run = cli(*command, "-r", path)
        assert (run.code, cause in run.err, "--as-written" in run.err) == (2, True, True)
    assert cli("check", board, "-r", path, "--as-written").code in (0, 1)
    for load in (lambda: sr.load(path), lambda: sr.loads(DOUBTFUL[cause])):
        with pytest.raises(sr.RulesetError, match="as_written=True"):
            load()
    rules = sr.load(path, as_written=True)
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize("cause", DOUBTFUL)
def test_a_doubt_does_not_keep_a_file_from_opening(cause, cli, write):
    path = write(DOUBTFUL[cause], "rules.txt")
    shown = cli("show", path)
    converted = cli("convert", path)
    drawn = cli("draw", "-r", path)
    assert (shown.code, converted.code, drawn.code) == (0, 0, 0)
    assert (cause in shown.out, cause in converted.err, cause in drawn.err) == (True, True, True)
    assert sr.loads(converted.out, as_written=True).rules == sr.load(path, as_written=True).rules


def test_a_doubt_is_inherited(write):
    write(DOUBTFUL["drawings carry no rule"], "parent.json")
    with pytest.raises(sr.RulesetError, match=r"parent\.json: some drawings"):
        sr.load(write("extends: parent.json", "child.yaml"))


@pytest.mark.parametrize(
    "text",
    [
        "size: 4\nunits: []",
        "size: 4\nsymbols: 0-1",
        ENTRY + "thermo: r1c1:r1c2 r2c2:r3c2",
        ENTRY + "cage: r1c1:r2c2",
        ENTRY + "custom: {cells: r1c1 r1c2, where: a == 1 or b}",
        "extends: 4x4\ndefine: {unused: {where: a == 1 or 2}}",
    ],
)
def test_what_is_plainly_meant_is_no_doubt_even_once_converted(text, cli, write):
    assert sr.loads(cli("convert", write(text, "r.yaml")).out).rules == sr.loads(text).rules


def test_converting_does_not_settle_that_no_unit_is_meant(cli, write):
    with pytest.raises(sr.RulesetError, match="not implied"):
        sr.loads(cli("convert", write("size: 4", "r.yaml")).out)


def test_an_import_holds_full_boards_to_its_setters_solution(engine):
    data = puzzle(solution=SOLUTION, ruleset="Digits rise along the top row.")
    boards = [SOLUTION, ANOTHER, "4" + "." * 15, "1134341221434321"]
    for rules in (sr.Ruleset.from_dict(data), pickle.loads(pickle.dumps(sr.Ruleset.from_dict(data)))):
        reports = list(map(rules.validate, boards))
        results = rules.validate_many(boards, detail=True)
        assert [report.status for report in reports] == results.status.tolist() == [3, 1, 2, 1]
        assert [len(report.violations) for report in reports] == results.violation_counts.tolist()
        assert [rules.is_valid(board) for board in boards] == [True, False, True, False]
        assert [violation.rule.kind for violation in reports[1].violations] == ["solution"]
        # The solver still says what the rules alone allow.
        assert rules.count_solutions(limit=None) == 288
    assert sr.Ruleset.from_dict(data, as_written=True).is_solved(ANOTHER)


def test_a_file_that_extends_an_import_is_held_to_its_solution(write):
    write(json.dumps(puzzle(solution=SOLUTION)), "parent.json")
    rules = sr.load(write("extends: parent.json", "child.yaml"))
    assert [rules.is_valid(board) for board in (SOLUTION, ANOTHER)] == [True, False]


def test_a_setters_solution_lets_check_run_despite_drawings(cli, write):
    path = write(json.dumps(puzzle(solution=SOLUTION, **DRAWING)), "p.json")
    boards = write("\n".join([SOLUTION, ANOTHER, "1" + "." * 15, "4" + "." * 15]))
    statuses = cli("check", "-r", path, boards, "--format", "json").statuses
    assert statuses == ["solved", "invalid", "incomplete", "invalid"]
    assert cli("check", "-r", path, boards, "--as-written").code == 0
    assert cli("solve", "-r", path).code == 2
    partial = write(json.dumps(puzzle(solution="?" + SOLUTION[1:], **DRAWING)), "p.json")
    assert cli("check", "-r", partial, boards).code == 2


def test_two_rulesets_are_refused(cli, write):
    run = cli("check", "-r", "anti-king", write(SOLUTION), "--rules", "4x4")
    assert (run.code, "given twice" in run.err) == (2, True)


def test_a_stated_solution_must_be_full(cli, write):
    run = cli("show", write(f"extends: 4x4\nsolution: '{SOLUTION[:-1]}.'", "r.yaml"))
    assert (run.code, "must be full" in run.out) == (1, True)
