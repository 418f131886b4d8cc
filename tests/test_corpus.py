"""Published puzzles and reference boards, from the folder that SUDOKU_RULES_CORPUS names."""

import json
import re

import numpy as np

import sudoku_rules as sr


def entries(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_statuses(rules, boards):
    expected = [sr.Status[board["status"].upper()] for board in boards]
    reports = [rules.validate(board["board"]) for board in boards]
    assert [report.status for report in reports] == expected
    assert [rules.is_valid(board["board"]) for board in boards] == [report.valid for report in reports]
    assert rules.validate_many([board["board"] for board in boards]).status.tolist() == expected
    for board, report in zip(boards, reports, strict=True):
        if "breaks" in board:
            assert {violation.rule.kind for violation in report.violations} == (
                {breaks} if isinstance(breaks := board["breaks"], str) else set(breaks)
            )


def test_large_boards(corpus, engine, cli, write):
    for entry in entries(corpus / "large.jsonl"):
        rules = sr.load(entry["rules"])
        boards = [entry[key] for key in ("puzzle", "solution", "mistake")]
        statuses = ["incomplete", "solved", "invalid"]
        assert_statuses(rules, [{"board": b, "status": s} for b, s in zip(boards, statuses, strict=True)])
        run = cli("check", "-r", entry["rules"], write("\n".join(boards)), "--format", "json")
        assert run.statuses == statuses
        for report in (run.records[2], rules.validate(boards[2]).to_dict()):
            assert {cell for violation in report["violations"] for cell in violation["cells"]} == set(
                entry["conflicts"]
            )


def test_constraints(corpus, engine):
    for entry in entries(corpus / "constraints.jsonl"):
        assert_statuses(sr.Ruleset.from_dict(entry["rules"]), entry["boards"])


def test_genres(corpus, engine):
    for entry in entries(corpus / "genres.jsonl"):
        rules = sr.Ruleset.from_dict(entry["rules"])
        assert_statuses(rules, entry["boards"])
        arrays = np.array([np.asarray(rules.parse(board["board"])) for board in entry["boards"]] * 20)
        expected = [sr.Status[board["status"].upper()] for board in entry["boards"]] * 20
        assert rules.validate_many(arrays).status.tolist() == expected


def test_clues(corpus, engine):
    for entry in entries(corpus / "clues.jsonl"):
        rules = sr.Ruleset.from_dict(entry["rules"])
        assert_statuses(rules, entry["boards"])
        clues = entry["rules"]["clues"]
        genre = sr.Ruleset.from_dict(entry["rules"] | {"clues": list(clues)})
        assert_statuses(genre.extend(clues=clues), entry["boards"][:4])


def test_puzzles_with_clues_are_solved(corpus):
    for entry in entries(corpus / "clues.jsonl"):
        rules = sr.Ruleset.from_dict(entry["rules"])
        assert rules.is_solved(rules.solve(entry["boards"][0]["board"], timeout=60))


def test_killers_and_jigsaws(corpus, engine, cli):
    for path in (corpus / "killers.csv", corpus / "jigsaws.csv"):
        expected = [line.rpartition(",")[2] for line in path.read_text().splitlines()[1:]]
        assert [record["status"] for record in cli("check", path, "--format", "json").records] == expected
        [summary] = cli("check", path, "--format", "json", "--summary").records
        assert (summary["solved"], summary["invalid"]) == (
            expected.count("solved"),
            expected.count("invalid"),
        )


def test_fpuzzles(corpus, engine):
    for entry in entries(corpus / "fpuzzles.jsonl"):
        rules = sr.loads(json.dumps(entry["puzzle"]), as_written=True)
        assert_statuses(rules, entry["boards"])
        assert_statuses(sr.loads(rules.to_yaml(), as_written=True), entry["boards"])
        if "link" in entry:
            assert_statuses(sr.load(entry["link"], as_written=True), entry["boards"])


def test_files(corpus, engine, cli):
    for name, entry in json.loads((corpus / "files.json").read_text()).items():
        arguments = "check", corpus / "files" / name, "-r", entry["rules"]
        run = cli(*arguments, "--format", "json")
        assert run.code == cli(*arguments).code == cli(*arguments, "--summary").code == entry["exit"], name
        found = [(record["status"], record["board"] or record["line"]) for record in run.records]
        assert found == [
            (board["status"], board.get("board") or board["line"]) for board in entry["boards"]
        ], name


def test_fpuzzles_have_their_solutions(corpus):
    for entry in entries(corpus / "fpuzzles.jsonl"):
        rules = sr.Ruleset.from_dict(entry["puzzle"], as_written=True)
        assert rules.count_solutions() == entry["solutions"], entry["source"]
        if entry["solutions"] == 1:
            assert [rules.solve()] == [
                rules.parse(b["board"]) for b in entry["boards"] if b["status"] == "solved"
            ]


def test_large_puzzles_are_solved(corpus):
    for entry in entries(corpus / "large.jsonl"):
        rules = sr.load(entry["rules"])
        assert rules.validate(rules.solve(entry["puzzle"]), entry["puzzle"]).solved


def test_layouts(corpus, engine, cli):
    for name, entry in json.loads((corpus / "layouts/expected.json").read_text()).items():
        arguments = entry["command"], corpus / "layouts" / name, *entry["args"]
        run, *others = (cli(*arguments, *flags) for flags in (["--format", "json"], [], ["--summary"]))
        if entry.get("warns"):
            # The entry is a doubt, and what it expects is the wrong reading. Only a guess may settle it.
            is_settled = all(record.get("rules") == "9x9 in 0-8" for record in run.records) and run.records
            assert is_settled or all(each.code for each in (run, *others)), name
            continue
        for each in (run, *others):
            assert each.code == entry["exit"] if "exit" in entry else each.code != entry["exit_not"], name
        if entry["boards"] is not None:
            found = [
                {key: record[key] for key in board}
                for record, board in zip(run.records, entry["boards"], strict=True)
            ]
            assert found == entry["boards"], name


def test_inputs(corpus, engine, cli, monkeypatch):
    cases = list(entries(corpus / "inputs/expected.jsonl"))
    monkeypatch.chdir(corpus / "inputs")
    for case in cases:
        run = cli(*case["run"])
        if case.get("optional") and run.code:
            # It may be refused instead, but not for a mere count of cells.
            assert case.get("says", "") in run.out + run.err, case
            assert not re.search(r"(cells?|rows?)( in row [0-9]+)?, not [0-9]+$", run.out, re.MULTILINE), case
            continue
        assert run.code == case["exit"] if "exit" in case else run.code != case["exit_not"], case
        assert case.get("says", "") in run.out + run.err, case
        assert not (case.get("quiet") and run.err), case
        for key, expected in (("status", case.get("statuses")), ("board", case.get("boards"))):
            if expected:
                assert [r[key] for r in cli(*case["run"], "--format", "json").records] == expected, case


def test_replies(corpus):
    for entry in entries(corpus / "replies.jsonl"):
        rules = sr.load(entry["rules"])
        for puzzle in (None, entry["puzzle"]):
            assert rules.extract(entry["reply"], puzzle) == (
                entry["board"] and rules.parse(entry["board"])
            ), entry["style"]


def test_hard_puzzles_have_their_counts(corpus):
    for entry in entries(corpus / "hard.jsonl"):
        assert sr.Ruleset.from_dict(entry["rules"]).count_solutions() == entry["solutions"], entry["name"]


def doubts_about(text):
    try:
        sr.loads(text)
    except sr.RulesetError as error:
        return str(error)
    return ""


def test_fpuzzles_cases(corpus):
    for entry in entries(corpus / "fpuzzles-cases.jsonl"):
        text = entry.get("link") or json.dumps(entry["puzzle"])
        rules = sr.loads(text, as_written=True)
        assert bool(doubts_about(text)) == entry["warns"], entry["case"]
        assert entry.get("name", rules.name) == rules.name, entry["case"]
        assert_statuses(rules, entry["boards"])


def test_sudokumaker_links(corpus):
    for entry in entries(corpus / "sudokumaker.jsonl"):
        rules = sr.load(entry["link"], as_written=True)
        assert ("JavaScript" in doubts_about(entry["link"])) == entry["script"]
        assert rules.is_valid(entry["givens"])
        assert not entry["solution"] or rules.is_solved(entry["solution"], entry["givens"])


def unnamed(rule):
    """Regions are numbered afresh."""
    return rule.kind, rule.cells, repr(rule.params)


def test_fpuzzles_go_there_and_back(corpus, cli, write):
    for entry in entries(corpus / "fpuzzles.jsonl"):
        run = cli("convert", write(json.dumps(entry["puzzle"])), "--to", "fpuzzles")
        assert run.code == 0, run.err
        before = sr.Ruleset.from_dict(entry["puzzle"], as_written=True)
        after = sr.loads(run.out, as_written=True)
        assert sorted(map(unnamed, after.rules)) == sorted(map(unnamed, before.rules))
        assert_statuses(after, entry["boards"])
