"""JSON that keeps its records under a key, and text that only starts as JSON does."""

import json

import pytest
from support.board_files import boards_in, lines
from support.cases import named_cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, rows_of

import sudoku_rules as sr
from sudoku_rules import limits
from sudoku_rules.files.board_file import BoardFile

CLASSIC = sr.load("classic")
PAIRS = [{"puzzle": PUZZLE, "solution": answer} for answer in (SOLVED, OTHER)]
GOOD = PAIRS[:1] * 2


def nested(board):
    return rows_of([0 if cell == "." else int(cell) for cell in board])


@pytest.fixture
def check(cli, write):
    def run(value, *flags, name="a.json", indent=None):
        return cli("check", write(json.dumps(value, indent=indent), name), "--format", "json", *flags)

    return run


@pytest.mark.parametrize("name", ["a.json", "a"])
@pytest.mark.parametrize("indent", [None, 2])
@named_cases(
    "value",
    {
        "records": {"title": "Week 1", "puzzles": PAIRS},
        "boards": {"level": "killer", "puzzles": [SOLVED, WRONG], "seconds": 3.5},
        "nested lists": {"tags": ["easy"], "x": [nested(SOLVED), nested(WRONG)], "variant": "classic"},
        "deeper": {"data": {"page": {"number": 1}, "items": PAIRS, "errors": []}, "ok": True},
        "beside a count": {"puzzles": 2, "items": PAIRS},
        "with a type": {"items": [pair | {"type": "easy"} for pair in PAIRS]},
        "a key for each cell": {"a": [{f"c{n}": c for n, c in enumerate(b)} for b in (SOLVED, WRONG)]},
    },
)
def test_records_under_a_key(value, indent, name, check):
    run = check(value, name=name, indent=indent)
    assert (run.code, run.statuses) == (1, ["solved", "invalid"])


@pytest.mark.parametrize("name", ["a.json", "a"])
@pytest.mark.parametrize("indent", [None, 0])
def test_a_long_list_streams_and_keeps_its_lines(indent, name, write):
    count = 2 * limits.LINE_BYTES // len(SOLVED)
    path = write(json.dumps({"title": "x", "data": {"boards": [SOLVED] * count}}, indent=indent), name)
    file = BoardFile(str(path), CLASSIC._referee.notation)
    boards = boards_in(file)
    first = next(boards)
    assert file.bytes_read < path.stat().st_size
    expected = [1] * count if indent is None else list(range(5, 5 + count))
    assert [first.line, *(board.line for board in boards)] == expected


@named_cases(
    ("value", "flags"),
    {
        "rows": ({"id": 1, "board": nested(SOLVED)}, []),
        "packed rows under another name": ({"grid": rows_of(SOLVED)}, ["--column", "grid"]),
        "cells as objects": ({"board": [{"value": cell, "solution": cell} for cell in SOLVED]}, []),
        "a path": ({"data": {"solution": SOLVED}}, ["--column", "data.solution"]),
        "a path into a list": ({"tries": [WRONG, SOLVED]}, ["--column", "tries.-1"]),
        "steps beside the named answer": ({"end": SOLVED, "steps": [PUZZLE] * 2}, ["--column", "end"]),
        "a chat": (
            {"messages": [{"role": "user", "content": PUZZLE}, {"role": "assistant", "content": SOLVED}]},
            ["--extract"],
        ),
    },
)
def test_one_record_stays_one(value, flags, check):
    assert check(value, *flags).statuses == ["solved"]


@pytest.mark.parametrize("is_after", [False, True], ids=["before", "after"])
@named_cases(
    ("beside", "cause", "flags"),
    {
        "a second list": ({"more": PAIRS}, "may hold boards too", ["--column", "items"]),
        "one board": ({"about": {"example": WRONG}}, "'about.example' may hold", ["--column", "items"]),
        "a board as rows": ({"example": nested(WRONG)}, "'example' may hold", ["--column", "items"]),
        "a board late in a list": ({"log": [None] * 999 + [WRONG]}, "'log' may hold", ["--column", "items"]),
        "lost answers": ({"more": [{"solution": "timeout"}]}, "may hold boards", ["--column", "items"]),
        "a variant": ({"variant": "killer"}, "other rules in 'variant'", ["-r", "classic"]),
        "a switch": ({"meta": {"diagonal": True}}, "the rule 'diagonal'", ["--as-written"]),
        "a title": ({"title": "Ten hard killer sudokus"}, "other rules in 'title'", ["-r", "classic"]),
        "clues": ({"cages": [{"cells": [0, 1], "sum": 3}]}, "clues in 'cages'", ["-r", "classic"]),
    },
)
def test_doubts_beside_the_list(beside, cause, flags, is_after, check):
    value = {"items": GOOD} | beside if is_after else beside | {"items": GOOD}
    run = check(value)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
    assert ("--column" if "--column" in flags else "--rules classic") in run.err
    assert "--rules-column" not in run.err
    assert check(value, *flags).statuses == ["solved"] * 2


@pytest.mark.parametrize("beside", [{"variant": "killer"}, {"more": [WRONG]}], ids=["rules", "boards"])
def test_a_doubt_after_a_long_list_stops_the_run(beside, check):
    value = {"items": [SOLVED] * (limits.LINE_BYTES // 60)} | beside
    run = check(value, "--summary")
    assert (run.code, run.out) == (2, "")
    assert f"'{next(iter(beside))}'" in run.err


@pytest.mark.parametrize("key", ["killer", "jigsaw_puzzles", "antiKnight"])
def test_a_key_may_name_a_variant(key, check):
    assert "would not be applied" in check({key: [SOLVED]}).err
    assert check({key: [SOLVED]}, "-r", "classic").statuses == ["solved"]


@pytest.mark.parametrize("order", [list, reversed])
def test_two_lists_are_not_paired(order, check, cli, write):
    value = dict(order([("puzzles", [PUZZLE] * 2), ("solutions", [SOLVED, OTHER])]))
    assert "may hold boards too" in check(value).err
    assert "--puzzle-column none" in check(value, "--column", "solutions").err
    assert "in one record" in check(value, "--column", "solutions", "--puzzle-column", "puzzles").err
    assert check(value, "--puzzle-column", "puzzles").code == 2
    assert check(value, "--column", "solutions", "--puzzle-column", "none").statuses == ["solved"] * 2
    run = cli("solve", write(json.dumps(value)), "--puzzle-column", "puzzles", "--format", "json")
    assert [record["board"] for record in run.records] == [PUZZLE] * 2


def test_an_answer_that_is_no_board_is_not_passed_over_for_a_list(check):
    assert check({"answer": "I give up.", "examples": [SOLVED] * 2}).code == 2
    assert check({"data": {"answer": "I give up.", "examples": [SOLVED] * 2}}).code == 2


def test_columns_are_named_within_the_records(check):
    runs = [{"solution": SOLVED, "guess": guess} for guess in (WRONG, SOLVED)]
    assert "'guess' may hold answers too" in check({"runs": runs}).err
    for column in ("guess", "runs.guess"):
        assert check({"runs": runs}, "--column", column).statuses == ["invalid", "solved"]
    assert "--column runs.guess" in check({"runs": runs, "more": runs}, "--column", "guess").err
    assert "no column 'x'; the records are under 'runs'" in check({"runs": runs}, "--column", "x").err


@pytest.mark.parametrize("flags", [[], ["--column", "results"], ["--column", "response"]], ids=str)
def test_each_reply_is_graded(flags, check):
    results = [{"response": reply} for reply in (f"It is {WRONG}", "I give up.", f"It is {SOLVED}")]
    assert check({"results": results}, "--extract", *flags).statuses == ["invalid", "malformed", "solved"]


def test_a_list_with_the_same_key_is_not_lost(cli, write):
    path = write(f'{{"a": ["{SOLVED}"], "a": ["{WRONG}"]}}', "a.json")
    assert "two lists named 'a'" in cli("check", path, "--column", "a").err


@named_cases(
    ("ending", "cause"),
    {
        "in the list": ("", "it ends inside a list"),
        "in the object": ("]", "it ends inside an object"),
        "no key": ("], 5}", "expecting a key"),
        "no colon": ('], "a" 5}', "expecting ':'"),
        "another value": (f']}}\n"{WRONG}"', "line 2 has more text"),
    },
)
def test_a_long_wrapper_that_is_broken_is_an_error(ending, cause, cli, write):
    whole = json.dumps({"items": [SOLVED] * (limits.LINE_BYTES // 60)})
    run = cli("check", write(whole.removesuffix("]}") + ending, "a.json"), "--summary")
    assert (run.code, cause in run.err) == (2, True)


@pytest.mark.parametrize("flags", [[], ["--column", "data.items"]], ids=str)
def test_outputs_keep_the_keys_and_are_read_back(flags, check, cli, tmp_path):
    passed = tmp_path / "p.json"
    failed = tmp_path / "f.json"
    check({"title": "x", "data": {"items": PAIRS * 1500}}, "--passed", passed, "--failed", failed, *flags)
    assert json.loads(passed.read_text()) == {"data": {"items": PAIRS[:1] * 1500}}
    assert cli("check", passed, "--format", "json", *flags).statuses == ["solved"] * 1500
    assert cli("check", failed, "--format", "json", *flags).statuses == ["invalid"] * 1500


@pytest.mark.parametrize("block_bytes", [1, 1 << 20])
def test_a_board_after_code_fences_has_its_own_line(block_bytes, write):
    record = json.dumps({"board": SOLVED})
    path = write(
        lines("```json", record, "```", "```json", record, "```", "", "```", record, "```"), "a.json"
    )
    boards = boards_in(BoardFile(str(path), CLASSIC._referee.notation, block_bytes=block_bytes))
    assert [board.line for board in boards] == [2, 5, 9]


@named_cases(
    "text",
    {
        "numbers": "{\n" + ",\n".join("{" + ",".join(row) + "}" for row in rows_of(SOLVED)) + "\n};\n",
        "strings": "{" + ", ".join(f'"{row}"' for row in rows_of(SOLVED)) + "}\n",
    },
)
def test_an_array_in_braces_is_json_only_by_its_name(text, cli, write):
    run = cli("check", write(text, "a.txt"))
    assert "JSON" not in run.out + run.err
    assert "is not valid JSON" in cli("check", write(text, "a.json")).err


@named_cases(
    "text",
    {
        "cut in a value": f'{{"puzzle": "{PUZZLE}',
        "cut in a key": '{\n"puz',
        "only a brace": "{\n",
        "no colon": f'{{\n"board" "{SOLVED}"\n}}',
        "single quotes": f"{{'board': '{SOLVED}', 'variant': 'killer'}}",
        "no quotes": f'{{board: "{SOLVED}"}}',
        "a comment": f'{{\n// saved\n"board": "{SOLVED}"\n}}',
    },
)
def test_a_broken_object_is_reported_as_json(text, cli, write):
    run = cli("check", write(text, "a.txt"))
    assert (run.code, "is not valid JSON" in run.err) == (2, True)
