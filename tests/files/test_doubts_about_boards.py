"""Exit 0 says that every board was read, and was held to every rule and clue that came with it."""

import json
import pickle
import random
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from support.cases import named_cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, put, rows_of, solved_grid, thinned

import sudoku_rules as sr

CLASSIC = sr.load("classic")
OTHER_PUZZLE = thinned(OTHER, random.Random(4))
BOXES = "".join(str(row // 3 * 3 + column // 3) for row in range(9) for column in range(9))
# The boxes, but for two cells that change sides.
REGIONS = put(put(BOXES, 2, "1"), 21, "0").translate(str.maketrans("012345678", "ABCDEFGHI"))
NUMBERED_REGIONS = REGIONS.translate(str.maketrans("ABCDEFGHI", "123456789"))
CAGES = [{"cells": [0, 1], "sum": 3}]


def lines(*parts):
    return "".join(f"{part}\n" for part in parts)


def grid(board, separator=" "):
    return "\n".join(map(separator.join, rows_of(board)))


def saved(records, form, folder):
    path = folder / f"records.{form}"
    if form == "jsonl":
        path.write_text(lines(*map(json.dumps, records)))
    elif form == "json":
        path.write_text(json.dumps(records))
    elif form == "parquet":
        pd.DataFrame(records).to_parquet(path)
    else:
        as_text = [
            {k: json.dumps(v) if isinstance(v, list | dict) else v for k, v in r.items()} for r in records
        ]
        pd.DataFrame(as_text).to_csv(path, index=False)
    return path


every_form = pytest.mark.parametrize("form", ["csv", "jsonl", "json", "parquet"])


@pytest.fixture
def statuses(cli):
    """Those of `check`, which `read` must agree with."""

    def run(path, rules=None, **keywords):
        flags = [
            f"--{key.replace('_', '-')}={value}".removesuffix("=True") for key, value in keywords.items()
        ]
        checked = cli("check", path, "--format", "json", *flags, *(["-r", rules] if rules else []))
        ruleset = sr.load(rules or "classic")
        results = ruleset.validate_many(ruleset.read(path, **keywords))
        assert [sr.Status(status).name.lower() for status in results.status] == checked.statuses
        assert checked.err == ""
        return " ".join(checked.statuses)

    return run


@pytest.fixture
def stop(cli):
    """The message with which `check` stops, and the one with which `read` does."""

    def run(path, rules=None):
        checked = cli("check", path, *(["-r", rules] if rules else []))
        assert checked.code == 2
        with pytest.raises(sr.BoardError) as raised:
            list(sr.load(rules or "classic").read(path))
        assert "--" not in str(raised.value).replace(str(path), "")
        return checked.err, str(raised.value)

    return run


# Rules and clues that come with a record


@every_form
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("killerCages", "r1c1 r1c2 = 3"),
        ("grupos", CAGES),
        ("meta", {"source": "x", "cages": CAGES}),
        ("layout", REGIONS),
        ("zones", NUMBERED_REGIONS),
        ("zones", rows_of(list(map(int, NUMBERED_REGIONS)))),
        ("lines", "r1c1 r1c2 r1c3"),
        ("rules", "diagonal"),
        ("Variant", "Sudoku X"),
        ("rules", "Digits a knight's move apart differ."),
        ("puzzle_type", "killer"),
        ("anti_king", True),
        ("Regeln", "anti-knight"),
        ("tags", ["easy", "Killer Sudoku"]),
        ("type", "X"),
        ("constraints", "[(0, 1), (2, 3)]"),
        ("rules", "No 5 in column 1"),
        ("clues", repr(CAGES)),
        ("region_id", REGIONS),
        ("level", {"cages": CAGES}),
        ("is_x", True),
        ("diagonals", 2),
        ("clues", {"top": [1, 2]}),
        ("drawn", [{"shape": "line", "through": ["r1c1", "r1c2"]}]),
        ("constraint", "knight"),
        ("url", "www.example.org/sudokux.aspx"),
        ("marks", "r1c1+r1c2=9; r2c1>r2c2"),
        ("käfige", [{"zellen": [0, 1], "summe": 3}]),
        ("boxes", [[at for at, mark in enumerate(REGIONS) if mark == label] for label in "ABCDEFGHI"]),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_rules_that_would_not_be_applied_stop_the_run(name, value, form, stop, statuses, cli, tmp_path):
    path = saved([{"puzzle": PUZZLE, "solution": SOLVED, name: value}] * 3, form, tmp_path)
    by_command, in_python = stop(path)
    assert ("--rules classic" in by_command, "as_written=True" in in_python) == (True, True)
    assert [cli(command, path).code for command in ("solve", "rate")] == [2, 2]
    assert cli("check", path, "--passed", tmp_path / "kept").code == 2 and not (tmp_path / "kept").exists()
    assert cli("check", path, "-r", "classic").code == 0
    assert statuses(path, as_written=True) == "solved solved solved"


@every_form
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rules", "Normal sudoku rules apply."),
        ("variant", "standard 9x9"),
        ("type", "training"),
        ("difficulty", "killer"),
        ("symmetry", "diagonal"),
        ("region", "north"),
        ("regions", BOXES),
        ("cages", []),
        ("num_cages", 0),
        ("diagonal", False),
        ("mask", "".join("0" if cell == "." else "1" for cell in PUZZLE)),
        ("response_time", 1.5),
        ("completion_date", "2026-01-02"),
        ("prompt", f"Solve this:\n{grid(PUZZLE)}"),
        ("hash", "1234567890abcdef" * 4),
        ("generated", "2026-01-02T10:00:00Z"),
        ("has_unique_solution", "yes"),
        ("completion", "100%"),
        ("prompt_variant", "cot"),
        ("variant", "N/A"),
        ("rules", "Each row, column and 3x3 box must contain the digits 1-9."),
        ("attention_mask", [1] * 64),
        ("seed", "1234567890" * 5),
        ("pattern", "x.." * 27),
        ("response_id", "chatcmpl-9aBc"),
        ("givens", ["r1c1", "r1c4"]),
        ("region_size", "3x3"),
        ("rules_used", "naked single, skyscraper"),
        ("technique", "skyscraper"),
        ("hyper_params", {"rate": 3}),
        ("constraints", ["row", "column", "box"]),
        ("steps", [{"technique": "single", "cells": ["r1c1", "r1c2"]}]),
        ("symmetry_type", "diagonal"),
        ("url", "https://example.org/new?symmetry=diagonal"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_other_columns_do_no_harm(name, value, form, statuses, tmp_path):
    path = saved([{"puzzle": PUZZLE, "solution": SOLVED, name: value}] * 2, form, tmp_path)
    assert statuses(path) == "solved solved"


@named_cases(
    ("usual", "late"),
    {
        "other variant": ({"variant": "classic"}, {"variant": "windoku"}),
        "cages filled": ({"areas": []}, {"areas": CAGES}),
        "cages new": ({}, {"areas": CAGES}),
        "answer new": ({}, {"another": WRONG}),
        "nested variant": ({"meta": {"variant": "classic"}}, {"meta": {"variant": "killer"}}),
        "nested cages": ({"meta": {"seed": 1}}, {"meta": {"seed": 1, "cages": CAGES}}),
        "second answer": ({"second": None}, {"second": WRONG}),
        "reply": ({"model_output": None}, {"model_output": "I cannot solve this"}),
        "nested prediction": ({"meta": {"seed": 1}}, {"meta": {"seed": 1, "prediction": WRONG}}),
    },
)
@every_form
def test_a_late_record_that_brings_more_is_malformed(usual, late, form, statuses, tmp_path, engine):
    record = {"puzzle": PUZZLE, "solution": SOLVED}
    path = saved([record | usual] * 150 + [record | late, record | usual], form, tmp_path)
    assert statuses(path).split()[149:] == ["solved", "malformed", "solved"]


@named_cases(
    "line",
    {
        "map of regions": f"{SOLVED},{REGIONS}",
        "link to a variant": f"board\nhttp://a.b/x-sudoku#{SOLVED}",
    },
)
def test_a_line_that_brings_rules_is_malformed(line, statuses, write):
    assert statuses(write(line)) == "malformed"
    assert statuses(write(line), as_written=True) == "solved"


@named_cases(
    "text",
    {
        "link": f"https://example.org/killer/play?p={SOLVED}",
        "label": f"Variant: diagonal\n{grid(SOLVED)}",
        "column with an unknown name": f"Rätsel,Lösung,Art\n{PUZZLE},{SOLVED},jigsaw",
        "title": f"Diagonal sudoku\npuzzle,solution\n{PUZZLE},{SOLVED}",
    },
)
def test_a_text_that_names_a_variant_stops_the_run(text, stop, statuses, write):
    assert "names a variant" in stop(write(text))[0]
    assert statuses(write(text), as_written=True) == "solved"


@pytest.mark.parametrize("cage", ["17 = r1c3 r1c4", "cage r1c1+r1c2: 3"])
def test_a_cage_beside_a_grid_stops_the_run(cage, stop, write):
    assert "line 10 has a clue" in stop(write(lines(grid(SOLVED), cage)))[0]


def test_naming_columns_does_not_settle_the_clues_beside_them(cli, tmp_path):
    nested = saved([{"data": {"solution": SOLVED, "cages": CAGES}}], "jsonl", tmp_path)
    assert "clues in 'cages'" in cli("check", nested, "--column", "data.solution").err
    ruled = saved([{"rules": "classic", "solution": SOLVED, "regions": REGIONS}], "jsonl", tmp_path)
    run = cli("check", ruled, "--rules-column", "rules")
    assert (run.code, "take no clue 'regions'" in run.out) == (1, True)


def test_a_map_below_a_puzzle_is_no_second_puzzle(stop, write):
    assert "line 11 has a map of regions" in stop(write(f"{grid(PUZZLE)}\n\n{grid(NUMBERED_REGIONS)}"))[0]


def test_deleted_candidates_are_applied(cli, statuses, write):
    line = f":0000:x:.{SOLVED[1:]}:{SOLVED[0]}11::"
    assert cli("solve", write(line), "--format", "json").statuses == ["none"]
    assert cli("rate", write(line)).code == 1
    assert (CLASSIC.solve(line), CLASSIC.count_many([line]).tolist()) == (None, [0])
    assert CLASSIC.possible(line) == {(0, 0): ()}
    assert CLASSIC.count_solutions(line.replace(f":{SOLVED[0]}11", f":{SOLVED[1]}11")) == 1
    assert statuses(write(f"puzzle,solution\n{line},{SOLVED}")) == "malformed"


def test_candidates_that_the_givens_delete_are_applied(cli, write):
    text = f"extends: classic\ngivens: ':0000:x:.{SOLVED[1:]}:{SOLVED[0]}11::'"
    rules = sr.loads(text)
    assert (rules.solve(), rules.solve(rules.givens)) == (None, None)
    assert cli("solve", "-r", write(text, "r.yaml"), "--format", "json").statuses == ["none"]
    for teach in (rules.rate, rules.steps):
        with pytest.raises(sr.BoardError, match="the marks leave no solution"):
            teach()


def test_a_hint_heeds_the_deleted_candidates_of_a_pickled_board():
    board = CLASSIC.parse(f":0000:x:.{SOLVED[1:]}:{SOLVED[0]}11::")
    with pytest.raises(sr.BoardError, match="the marks leave no solution"):
        CLASSIC.hint(pickle.loads(pickle.dumps(board)))


@pytest.mark.parametrize("deletion", ["511", "151", "115", "011", "11"])
def test_a_deletion_that_is_off_the_board_is_malformed(deletion):
    with pytest.raises(sr.BoardError, match=f"deletes the candidate '{deletion}'"):
        sr.load("4x4").hint(f":0000:x:{'.' * 16}:{deletion}::")


def test_every_engine_reads_a_lines_deletions(statuses, write, engine):
    assert statuses(write(f":0000:x:{PUZZLE}:100::\n" * 3)) == "malformed malformed malformed"


# Other columns with boards


@every_form
@named_cases(
    "spell",
    {
        "bare": str,
        "grid in a prompt": lambda board: f"Fill this in:\n{grid(board)}\nThank you.",
        "prompt with an empty form": lambda board: (
            f"Fill in\n{grid(board)}\nand reply in the form\n{grid('.' * 81)}"
        ),
        "before a full stop": "Solve {}.".format,
        "in backticks": "Can you solve `{}`?".format,
        "in Chinese": "请解这个数独{}。".format,
    },
)
def test_the_only_column_with_blanks_is_the_puzzle(spell, form, statuses, tmp_path):
    path = saved(
        [{"start": spell(puzzle), "answer": SOLVED} for puzzle in (PUZZLE, OTHER_PUZZLE)], form, tmp_path
    )
    assert statuses(path) == statuses(path, column="answer") == "solved invalid"
    assert statuses(path, puzzle_column="none") == "solved solved"


def test_a_puzzle_is_found_beside_a_nested_answer_and_after_an_example(statuses, tmp_path):
    nested = saved([{"data": {"given": OTHER_PUZZLE, "final": SOLVED}}], "jsonl", tmp_path)
    assert statuses(nested, column="data.final") == "invalid"
    prompt = f"An answer looks like {SOLVED}. Now solve\n{grid(OTHER_PUZZLE)}"
    path = saved([{"prompt": prompt, "reply": f"It is {SOLVED}."}], "jsonl", tmp_path)
    assert statuses(path, column="reply", extract=True) == "invalid"


def test_a_full_board_among_the_puzzles_does_not_hide_them(statuses, tmp_path):
    path = saved([{"input": board, "answer": SOLVED} for board in (SOLVED, OTHER_PUZZLE)], "csv", tmp_path)
    assert statuses(path, column="answer") == "solved invalid"


@named_cases(
    ("name", "value"),
    {
        "unknown blank": ("prompt", f"Solve\n{grid(PUZZLE).replace('.', 'x')}"),
        "two puzzles in a prompt": ("prompt", f"{OTHER_PUZZLE} gives {OTHER}.\nNow solve\n{grid(PUZZLE)}"),
        "lost zeros": ("start", PUZZLE.replace(".", "0")[3:]),
        "named like an answer": ("generated", PUZZLE),
    },
)
def test_puzzles_that_are_not_plain_stop_the_run(name, value, cli, tmp_path):
    arguments = "check", saved([{name: value, "answer": SOLVED}], "csv", tmp_path), "--column", "answer"
    run = cli(*arguments)
    assert (run.code, f"'{name}'" in run.err, "--puzzle-column" in run.err) == (2, True, True)
    assert cli(*arguments, "--puzzle-column", "none").code == 0


def test_the_puzzle_of_a_chat_is_the_last_before_its_reply(statuses, tmp_path):
    turns = [("user", OTHER_PUZZLE), ("assistant", OTHER), ("user", PUZZLE), ("assistant", OTHER)]
    chat = [{"role": role, "content": f"Here:\n{board}"} for role, board in turns]
    assert statuses(saved([{"messages": chat}], "jsonl", tmp_path), extract=True) == "invalid"


@every_form
def test_a_late_puzzle_is_noticed_though_the_answers_were_named(form, statuses, tmp_path):
    records = [{"start": puzzle, "answer": SOLVED} for puzzle in [None] * 120 + [OTHER_PUZZLE]]
    assert statuses(saved(records, form, tmp_path), column="answer").split()[119:] == ["solved", "malformed"]


def test_a_count_for_each_cell_is_no_puzzle(statuses, tmp_path):
    path = saved([{"counts": [0, 2, 2] * 27, "answer": SOLVED}], "jsonl", tmp_path)
    assert statuses(path, column="answer") == "solved"


def test_two_columns_with_blanks_stop_the_run_unless_they_agree(stop, statuses, tmp_path):
    record = {"a": PUZZLE, "b": OTHER_PUZZLE, "answer": SOLVED}
    by_command, in_python = stop(saved([record], "csv", tmp_path))
    assert ("--puzzle-column" in by_command, "puzzle_column=" in in_python) == (True, True)
    assert statuses(saved([record | {"a": grid(OTHER_PUZZLE)}], "csv", tmp_path)) == "invalid"


@every_form
@named_cases(
    ("name", "value"),
    {
        "full": ("run_b", SOLVED),
        "cut short": ("run_b", SOLVED[:60]),
        "nearly full": ("run_b", put(SOLVED, 3, ".").replace(SOLVED[:3], "...")),
        "in an essay": ("essay", f"I think that it is\n{grid(WRONG)}"),
        "refusal": ("model_output", "I give up."),
        "empty predictions": ("prediction", None),
        "second response": ("response_b", "I cannot do it."),
        "grid cut short": ("run_b", grid(SOLVED)[:-30]),
        "short list": ("run_b", list(map(int, SOLVED[:80]))),
        "one digit throughout": ("run_b", "1" * 81),
        "rows of one digit": ("run_b", "".join(digit * 9 for digit in "123456789")),
    },
)
def test_another_column_of_answers_stops_the_run(name, value, form, stop, statuses, tmp_path):
    path = saved([{"puzzle": PUZZLE, "solution": SOLVED, name: value}], form, tmp_path)
    by_command, in_python = stop(path)
    assert (f"'{name}'" in by_command, "--column" in by_command, "column=" in in_python) == (True, True, True)
    assert statuses(path, column="solution") == "solved"


def test_answers_with_a_column_for_each_cell_are_not_passed_over(stop, statuses, write):
    path = write(lines(",".join(["puzzle", *(f"c{n}" for n in range(81))]), ",".join([PUZZLE, *WRONG])))
    assert "'c0' may hold answers" in stop(path)[0]
    assert statuses(path, column="c0") == "invalid"


def test_a_list_of_records_is_not_one_reply(statuses, write):
    path = write(json.dumps({"runs": [{"reply": WRONG}, {"reply": SOLVED}]}), "a.json")
    assert statuses(path, column="runs", extract=True) == "invalid solved"


# Answers under headings


@pytest.mark.parametrize("spell", [str, grid])
@named_cases(
    "form",
    {
        "French": "Problème {n}\n{}\n\nRéponse {n}\n{}\n",
        "German with dates": "Rätsel vom 3.5.2024\n{}\nAuflösung Nr. 17\n{}\n",
        "English with times": "Puzzle {n}:\n{}\nCompleted in 12 ms:\n{}\n",
        "Japanese": "問題\n{}\n解答\n{}\n",
        "Russian with no first heading": "{}\n\nУ нас получилось:\n{}\n",
        "Markdown": "## Task\n```\n{}\n```\n## Result\n```\n{}\n```\n",
    },
)
def test_a_full_board_under_another_heading_is_the_answer(form, spell, statuses, write, engine):
    answers = [SOLVED] * 150 + [OTHER, put(SOLVED, 5, ".")]
    text = lines(*(form.format(spell(PUZZLE), spell(answer), n=n) for n, answer in enumerate(answers)))
    assert statuses(write(text)).split() == ["solved"] * 150 + ["invalid", "incomplete"]


@named_cases(
    "form",
    {
        "Japanese": "問題：{}\n解答：{}",
        "Hindi": "पहेली: {}\nउत्तर: {}",
        "before": "Input {}\nOutput {}",
        "after": "{} in\n{} out",
        "comments": "# Q\n{}\n# A\n{}",
    },
)
def test_labels_that_take_turns_are_headings(form, statuses, write):
    assert statuses(write(lines(form.format(PUZZLE, SOLVED), form.format(PUZZLE, OTHER)))) == "solved invalid"


def test_comments_and_levels_are_no_headings(statuses, write):
    for text in (
        lines("# to try", PUZZLE, PUZZLE, "# a finished example", OTHER),
        lines(f"{PUZZLE} easy", f"{PUZZLE} easy", f"{OTHER} done"),
    ):
        assert statuses(write(text)) == "incomplete incomplete solved"


@named_cases(
    "tail",
    {
        "label": "Solution: {}",
        "comment": "# Solution\n{}",
        "title": "Solution\n{}",
        "German label": "Lösung: {}",
    },
)
@pytest.mark.parametrize("usual", [PUZZLE, f"Grid 1\n{grid(PUZZLE)}"], ids=["bare", "titled"])
def test_a_late_answer_is_not_taken_for_a_lone_board(usual, tail, statuses, write, engine):
    found = statuses(write(lines(*[usual] * 200, tail.format(OTHER))))
    assert "malformed" in found.split()[200:]


def test_a_saved_game_need_not_be_solved_but_must_keep_its_clues(cli, write):
    for state, code in ((SOLVED[:-1] + ".", 0), (OTHER[:-1] + ".", 1)):
        assert cli("check", write(lines("[Puzzle]", grid(PUZZLE), "[State]", grid(state)))).code == code


def test_labels_on_the_lines_are_headings(statuses, write):
    assert (
        statuses(write(f"Aufgabe: {PUZZLE}\nErgebnis: {OTHER}\nAufgabe: {PUZZLE}\n")) == "invalid malformed"
    )


def test_titles_of_one_series_make_no_pair(statuses, write):
    assert (
        statuses(write(lines("Grid 1 easy", grid(PUZZLE), "Grid 2 done", grid(OTHER)))) == "incomplete solved"
    )


def test_answers_that_are_apart_from_their_puzzles_do_not_pass(cli, write):
    text = lines("Puzzle 1", PUZZLE, "Puzzle 2", PUZZLE, "Lösung 1", OTHER, "Lösung 2", OTHER)
    run = cli("check", write(text))
    assert (run.code, "a puzzle that it is not held to" in run.out) == (1, True)


# Text among boards


@named_cases(
    "spell",
    {
        "bare": str,
        "with ids": lambda board: f"7,{board}",
        "grids": lambda board: f"\n{grid(board)}\n",
    },
)
@pytest.mark.parametrize(
    "text", ["solver gave up", "Zeitüberschreitung", "-1", "None", "#N/A", "ERROR: timeout", "???"]
)
@pytest.mark.parametrize("before", [1, 3, 200])
def test_other_text_among_bare_boards_is_malformed(before, text, spell, statuses, write, engine):
    path = write(lines(*[spell(SOLVED)] * before, text, spell(OTHER), spell(OTHER), text))
    assert statuses(path).split() == ["solved"] * before + ["malformed", "solved", "solved", "malformed"]


@named_cases(
    "text",
    {
        "in a title": lines("Grid 1", SOLVED, "Grid 2: ERROR timeout", "Grid 3", OTHER),
        "in a log": lines(f"10:00 {SOLVED}", "10:01 [main] puzzle 2 failed", f"10:02 {OTHER}"),
        "between grids": lines(grid(SOLVED), "", "Sorry, I could not solve it", grid(OTHER)),
        "empty list among lines": lines(SOLVED, "[]", OTHER),
        "empty list among lists": lines(rows_of(list(map(int, SOLVED))), [], rows_of(list(map(int, OTHER)))),
    },
)
def test_a_failure_is_never_skipped(text, statuses, write):
    assert statuses(write(text)) == "solved malformed solved"


def test_puzzles_whose_answers_all_failed_do_not_pass(statuses, write):
    assert statuses(write(lines(f"{PUZZLE},ERROR", f"{PUZZLE},timeout"))) == "malformed malformed"


def test_a_failure_is_no_title(statuses, write):
    assert statuses(write(lines("TimeoutError: 30 s", SOLVED, OTHER))) == "malformed solved solved"
    titled = lines("Grid 1", grid(SOLVED), "Grid 2", "gave up", "Grid 3", grid(OTHER))
    assert statuses(write(titled)) == "solved malformed solved"


@named_cases(
    "text",
    {
        "title and comments": lines(
            "Solved on Monday", "by the night shift", SOLVED, "# the next", "// and the last", OTHER
        ),
        "a title each": lines("Monday", SOLVED, "Tuesday, after lunch", OTHER),
        "times": lines(SOLVED, "took 3 ms", OTHER, "took 4 ms"),
        "title of a grid": lines(grid(SOLVED), "", "A harder one", grid(OTHER)),
        "XML": lines("<set>", f'<game data="{SOLVED}"/>', f'<game data="{OTHER}"/>', "</set>"),
        "words of failure in settings": lines(
            "Timeout: 10 s", SOLVED, "Error count: 0", OTHER, "Error count: 0", "\x1a"
        ),
        "banner": lines("=" * 34 + "Sudoku" + "=" * 34, "# classic, with no diagonal rule", SOLVED, OTHER),
    },
)
def test_titles_notes_and_comments_are_skipped(text, statuses, write):
    assert statuses(write(text)) == "solved solved"


@named_cases(
    "data",
    {
        "board and regions": PUZZLE + REGIONS,
        "SumoCue": "SumoCueV1=" + "0J1=" * 81,
        "SudokuWiki": "https://a.b/?bd=" + "vu" * 81,
    },
)
def test_data_that_is_not_read_is_never_skipped(data, statuses, write):
    assert statuses(write(lines(data, "Monday", SOLVED))) == "malformed solved"


@pytest.mark.parametrize(
    ("after", "status"),
    [
        ("", "malformed"),
        (",", "malformed"),
        (",1", "malformed"),
        (",,7", "malformed"),
        (",0", "incomplete"),
        (",12", "incomplete"),
    ],
)
def test_a_missing_answer_needs_a_count_that_says_why(after, status, statuses, write):
    assert statuses(write(lines(f"{PUZZLE},{SOLVED}", PUZZLE + after))) == f"solved {status}"


def test_answers_that_start_late_do_not_hide_those_that_are_missing(cli, write, tmp_path):
    assert cli("check", write(lines(*[PUZZLE] * 150, f"{PUZZLE},{SOLVED}"))).code == 1
    records = [{"puzzle": PUZZLE}] * 150 + [{"puzzle": PUZZLE, "answer": SOLVED}]
    assert cli("check", saved(records, "jsonl", tmp_path)).code == 1


def test_a_file_with_no_board_stops_the_run(stop, write):
    assert "no board found" in stop(write("nothing here"))[1]


# Spellings


def from_zero(board):
    return board.translate(str.maketrans("123456789", "012345678"))


@pytest.mark.parametrize("boards", [[SOLVED], [SOLVED, OTHER] * 100, [PUZZLE, OTHER_PUZZLE]], ids=len)
def test_boards_that_all_count_from_0_stop_a_run_with_named_rules(boards, stop, cli, write):
    path = write(lines(*map(from_zero, boards)))
    by_command, in_python = stop(path, "classic")
    assert ("--symbols 0-8" in by_command, 'symbols="0-8"' in in_python) == (True, True)
    assert [cli(command, path, "-r", "classic").code for command in ("solve", "rate")] == [2, 2]
    assert [cli("check", path, *flags).code for flags in (["--symbols", "0-8"], ["--symbols", "1-9"])] == [
        0,
        0,
    ]


def test_a_few_odd_boards_do_not_speak_for_those_that_count_from_0(stop, write):
    assert "9 never occurs" in stop(write(lines("0" * 81, SOLVED, *[from_zero(OTHER)] * 50)), "classic")[0]


def test_a_record_with_its_own_ruleset_may_count_from_0(cli, write):
    path = write(f"rules,board\n4x4,0123230110323210\nclassic,{SOLVED}\n")
    assert cli("check", path, "--rules-column", "rules", "--format", "json").statuses == [
        "malformed",
        "solved",
    ]


@pytest.mark.parametrize("name", ["letters", "16x16", "25x25"])
def test_a_board_may_not_mix_two_spellings(name, engine, statuses, write):
    rules = sr.load(name)
    values = solved_grid(len(rules.symbols), random.Random(0))
    letters = [[rules.symbols[value - 1] for value in row] for row in values]
    numerals = [list(map(str, row)) for row in values]
    mixed = [[*letters[:-1], values[-1]], [*values[:-1], "".join(letters[-1])], [*numerals[:-1], letters[-1]]]
    if name == "letters":
        mixed.append("".join(map("".join, mixed[-1])))
    expected = [sr.Status.SOLVED] * 3 + [sr.Status.MALFORMED] * len(mixed)
    assert rules.validate_many([values, letters, numerals, *mixed]).status.tolist() == expected
    for board in mixed:
        with pytest.raises(sr.BoardError, match=r"mixes two spellings.*symbols="):
            rules.is_valid(board)
    for usual in (letters, numerals):
        text = lines(*(lines(*map(" ".join, board)) for board in [usual] * 9 + [mixed[2], usual]))
        assert statuses(write(text), name).split() == ["solved"] * 9 + ["malformed", "solved"]


def test_a_full_board_that_lacks_a_layer_fails(cli, write, tmp_path):
    rules = write("extends: 4x4\nlayers: {shade: LD}", "r.yaml")
    np.save(tmp_path / "a.npy", np.array([list(map(int, "1234341221434321"))] * 2))
    for path in (write("1234341221434321"), tmp_path / "a.npy"):
        run = cli("check", "-r", rules, path)
        assert (run.code, "lacks the layer 'shade'" in run.out, "`solve` finishes it" in run.out) == (
            1,
            True,
            True,
        )
    assert cli("check", "-r", rules, write("123434122143432.")).code == 0


# Workbooks


def sheet_with(path, first_cell):
    book = openpyxl.Workbook()
    for row in rows_of([first_cell, *map(int, SOLVED[1:])]):
        book.active.append(row)
    book.create_sheet("empty")
    book.save(path)
    return path


def edited(path, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in content for content in members.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content.replace(old, new))
    return path


@pytest.mark.parametrize(
    ("stored", "status"),
    [
        (b'<c r="A1"><f>B1</f><v/></c>', "malformed"),
        (b'<c r="A1"><f t="shared" si="0"/></c>', "malformed"),
        (b'<c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "malformed"),
        (b'<c r="A1"><f>B1</f><v>0</v></c>', "malformed"),
        (b'<c r="A1" t="str"><f>B1</f></c>', "malformed"),
        (b'<c r="A1" t="str"><f>""</f><v></v></c>', "incomplete"),
        (b'<c r="A1"><f>B1</f><v>%b</v></c>' % SOLVED[:1].encode(), "solved"),
    ],
)
def test_a_formula_with_no_value_is_no_blank(stored, status, statuses, tmp_path):
    path = edited(sheet_with(tmp_path / "a.xlsx", 77), b'<c r="A1" t="n"><v>77</v></c>', stored)
    assert statuses(path) == status


def test_nor_is_one_in_an_ods_file(statuses, tmp_path):
    pd.DataFrame(rows_of([None, *map(int, SOLVED[1:])])).to_excel(
        str(tmp_path / "a.ods"), header=False, index=False
    )
    with zipfile.ZipFile(tmp_path / "a.ods") as archive:
        xml = archive.read("content.xml")
    first = xml[
        xml.index(b"<table:table-cell") : xml.index(b"</table:table-cell>") + len(b"</table:table-cell>")
    ]
    assert statuses(tmp_path / "a.ods") == "incomplete"
    assert (
        statuses(edited(tmp_path / "a.ods", first, b'<table:table-cell table:formula="of:=1"/>'))
        == "malformed"
    )


def test_a_sheet_with_no_board_stops_the_run(stop, statuses, tmp_path):
    book = openpyxl.load_workbook(sheet_with(tmp_path / "a.xlsx", int(SOLVED[0])))
    book["empty"]["A1"] = "to do"
    book.save(tmp_path / "a.xlsx")
    assert "--sheet" in stop(tmp_path / "a.xlsx")[0]
    assert statuses(tmp_path / "a.xlsx", sheet="Sheet") == "solved"


def test_workers_word_their_advice_for_a_command(cli, write):
    path = write(lines(*[PUZZLE.replace(".", "x")] * 300))
    for command in ("check", "solve", "rate"):
        out = cli(command, path, "--threads", 2).out
        assert ("--blanks x" in out, "blanks=" in out) == (True, False)


@pytest.mark.parametrize("side", [". . . 1", "...1", ".,.,.,1", ",,,1"])
@pytest.mark.parametrize("column", ["top", "counts.top"])
def test_a_margin_with_gaps_is_a_doubt_however_it_is_written(column, side, cli, write):
    run = cli("check", write(f'board,{column}\n1342243131244213,"{side}"\n', "boards.csv"))
    assert (run.code, "would not be applied" in run.err) == (2, True)
