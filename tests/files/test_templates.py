"""The kernel reads records that are written alike. No result depends on whether it or Python read them."""

import json
import random
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.samples import solved_grid
from support.styles import (
    CASES,
    RULESETS,
    by_python,
    everything_found,
    in_boxes,
    record,
    sample_file,
)

import sudoku_rules as sr
from sudoku_rules.engine import kernel
from sudoku_rules.runner.check import CheckJob

pytestmark = [
    pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel"),
    pytest.mark.filterwarnings("ignore"),
]


def name_for(style):
    return "boards.jsonl" if "JSON" in style else "boards.csv" if "CSV" in style else "boards.txt"


@pytest.mark.parametrize(("name", "style"), CASES)
def test_the_kernel_reads_each_style_as_python_does(name, style, write, monkeypatch):
    rules = RULESETS[name]
    path = write(sample_file(rules, style, 40, random.Random(1)), name_for(style))
    expected, slowly_read, read = by_python(rules, path, True), [], CheckJob._judge_record
    monkeypatch.setattr(
        CheckJob, "_judge_record", lambda *arguments: slowly_read.append(arguments) or read(*arguments)
    )
    assert everything_found(rules, path, True) == expected
    assert expected[1].total() == 40 and not expected[1]["malformed"] and expected[1]["solved"] > 10
    # Python keeps long JSON words, and titles whose number could be a row.
    assert len(slowly_read) < 10 or (name, style) in (("words", "JSON lists"), ("4", "grids under titles"))


@pytest.mark.parametrize("spacer", [",,", ";;", "\t\t", ", ,"])
@pytest.mark.parametrize("odd_cell", ["0", "05"])
def test_spacer_columns_make_no_template(spacer, odd_cell, write):
    """Python reads such a row only while it is full."""
    rows = solved_grid(9, random.Random(0))
    text = "".join(in_boxes(list(map(str, row)), spacer[0], spacer) + "\n" for row in rows) + "\n"
    path = write(text * 6 + text.replace("5", odd_cell, 1))
    assert everything_found(RULESETS["9"], path, True) == by_python(RULESETS["9"], path, True)


@pytest.mark.parametrize("form", ["{}\n", '{{"board": "{}"}}\n'])
def test_invalid_boards_that_may_count_from_0_stop_the_run(form, cli, write):
    boards = ["1130301221030321"] * 7
    run = cli("check", "-r", "4x4", write("".join(map(form.format, boards))), "--summary")
    assert run.code == 2 and "if 0 is a symbol" in run.err


def test_a_line_of_underscores_parts_boards_and_is_not_one(write):
    path = write("1234341221434321\n=====\n\n" * 30 + "_" * 16 + "\n=====\n\n")
    found = everything_found(RULESETS["4"], path, True)
    assert found == by_python(RULESETS["4"], path, True) and found[1].total() == 30


SLIPS = [
    *"\n\n\n\r 10.9A-_*,;|\t\"'[]{}:#x\\é",
    "\n\n",
    "null",
    "\\u12",
    "-0",
    "1e5",
    "01",
    "\n123456789\n",
    "\n7\n",
]


@given(
    case=st.sampled_from(CASES),
    block_bytes=st.sampled_from([50, 333, 2000, 1 << 20]),
    seed=st.integers(0, 2**32),
)
def test_slips_are_read_alike_wherever_blocks_end(case, block_bytes, seed, tmp_path):
    rules, rng = RULESETS[case[0]], random.Random(seed)
    text = sample_file(rules, case[1], 16, rng)
    for _ in range(rng.randint(1, 8)):
        at, lines = rng.randrange(len(text)), text.split("\n")
        if rng.random() < 0.7:
            text = (
                text[:at]
                + rng.choice(["", rng.choice(SLIPS), rng.choice(SLIPS)])
                + text[at + rng.randint(0, 1) :]
            )
        else:
            at = rng.randrange(len(lines))
            lines[at : at + rng.randint(0, 1)] = rng.choices(lines, k=rng.randint(0, 2))
            text = "\n".join(lines)
    (path := tmp_path / name_for(case[1])).write_bytes(text.encode())
    is_json = seed % 2
    assert everything_found(rules, path, is_json, block_bytes) == by_python(rules, path, is_json, block_bytes)


@pytest.mark.parametrize(
    "value", ['"a\\x"', '"\t"', "01", "1.", "-", "1e", "nul", "True", '"\\u12g4"', "'a'", ""]
)
def test_a_record_that_is_not_json_is_never_passed(value, cli, write):
    line = '{"id": %s, "board": "1234341221434321"}\n'
    run = cli("check", "-r", "4x4", write(line % 1 * 9 + line % value, "a.jsonl"), "--format", "json")
    assert run.statuses == ["solved"] * 9 + ["malformed"]


@pytest.mark.parametrize(
    ("steps", "texts", "words"),
    [
        ([], b"", []),
        ([2, 16, 0], b"", []),
        ([2, 17, 0, 1, 0, 0], b"", []),
        ([2, 16, 0, 2, 1, 1, 1, 0, 0], b"", []),
        ([2, 16, 2, 1, 0, 0], b"", []),
        ([0, 2, 0, 2, 16, 0, 1, 0, 0], b"a", []),
        ([0, 1, 0, 2, 16, 0, 1, 0, 0], b"\0", []),
        ([2, 16, 0, 1, 0, 0], b"", [10, 49]),
        ([2, 16, 0, 1, 0, 0], b"", [49, 49] * 3000),
    ],
)
def test_the_kernel_refuses_a_template_that_would_overrun(steps, texts, words):
    template = array("I", steps).tobytes(), texts, (array("I", words).tobytes(), b""), False
    with pytest.raises(ValueError, match="not sound"):
        kernel.match(b"1" * 16 + b"\n", 16, template)


@pytest.mark.parametrize("symbols", ["1234", "é山x1", 'a\\b"'])
def test_json_output_is_what_the_library_reports(symbols, cli, write):
    rules = {"size": 4, "symbols": list(symbols), "units": ["rows", "columns", "boxes"]}
    rules |= {"constraints": [{"sum": {"cells": "r1c1 r1c2", "sum": 3}}]}
    rng, path = random.Random(0), write(json.dumps(rules), "rules.json")
    ruleset, boards = sr.load(path), []
    for _ in range(200):
        cells = [symbols[int(digit) - 1] for digit in "1234341221434321"]
        for place in rng.sample(range(16), rng.randint(0, 3)):
            cells[place] = rng.choice(symbols + ".")
        boards.append("".join(cells))
    text = "".join(record(id=f"n{n}", puzzle=boards[0], answer=board) for n, board in enumerate(boards))
    records = cli("check", "-r", path, write(text, "a.jsonl"), "--format", "json").records
    assert [{key: each[key] for key in ("id", "board", "status", "violations")} for each in records] == [
        {"id": f"n{n}", "board": board, **ruleset.validate(board, boards[0]).to_dict()}
        for n, board in enumerate(boards)
    ]
