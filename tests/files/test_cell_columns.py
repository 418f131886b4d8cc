"""A column for each cell, in every format that has columns."""

import json
import random

import pandas as pd
import pytest
from support.board_files import lines, parquet
from support.cases import named_cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, solved_grid

import sudoku_rules as sr
from sudoku_rules.runner.check import CheckJob

every_form = pytest.mark.parametrize("form", ["csv", "jsonl", "json", "parquet"])
needs_kernel = pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")


def cells(stem, board):
    return {f"{stem}{number}": None if cell == "." else int(cell) for number, cell in enumerate(board)}


def by_row_and_column(board):
    return {f"r{number // 9 + 1}c{number % 9 + 1}": cell for number, cell in enumerate(board)}


@pytest.fixture
def save(write):
    def saved(records, form):
        if form == "csv":
            return write(pd.DataFrame(records, dtype=object).to_csv(index=False), "a.csv")
        if form == "jsonl":
            return write(lines(*map(json.dumps, records)), "a.jsonl")
        if form == "json":
            return write(json.dumps(records), "a.json")
        return write(parquet(**{name: [record[name] for record in records] for name in records[0]}), "a")

    return saved


@every_form
@named_cases(
    "spread",
    {
        "numbered": lambda board: cells("c", board),
        "by row and column": by_row_and_column,
        "sorted as text": lambda board: dict(sorted(cells("c", board).items())),
        "backwards": lambda board: dict(reversed(cells("c", board).items())),
    },
)
def test_one_series_is_the_board(spread, form, save, cli, engine):
    boards = [SOLVED, WRONG, PUZZLE]
    path = save([{"id": f"p{n}", **spread(board)} for n, board in enumerate(boards)], form)
    run = cli("check", path, "--format", "json")
    assert run.statuses == ["solved", "invalid", "incomplete"]
    assert [(record["id"], record["board"]) for record in run.records] == list(
        zip(["p0", "p1", "p2"], boards, strict=True)
    )


@every_form
@named_cases(
    "pair",
    {
        "the puzzle first": lambda answer: cells("p", PUZZLE) | cells("s", answer),
        "named, the answer first": lambda answer: cells("answer_", answer) | cells("puzzle_", PUZZLE),
        "a packed answer": lambda answer: cells("c", PUZZLE) | {"solution": answer},
    },
)
def test_answers_are_held_to_their_puzzles(pair, form, save, cli):
    path = save([pair(SOLVED), pair(OTHER), pair(PUZZLE)], form)
    run = cli("check", path, "--format", "json")
    assert (run.code, run.statuses) == (1, ["solved", "invalid", "incomplete"])
    assert [record["board"] for record in cli("solve", path, "--format", "json").records] == [PUZZLE] * 3


@every_form
@named_cases(
    "record",
    {
        "beside a named column": {"solution": SOLVED} | cells("c", WRONG),
        "three series": cells("p", PUZZLE) | cells("c", WRONG) | cells("s", SOLVED),
    },
)
def test_no_series_is_passed_over(record, form, save, cli):
    path = save([record], form)
    run = cli("check", path)
    assert (run.code, "--column" in run.err) == (2, True)
    assert cli("check", path, "--column", "c0", "--format", "json").statuses == ["invalid"]


@every_form
@pytest.mark.parametrize("size", [3, 4, 16])
def test_other_sizes(size, form, save, write, cli):
    rows = [[1, 2, 3], [2, 3, 1], [3, 1, 2]] if size == 3 else solved_grid(size, random.Random(0))
    board = [cell for row in rows for cell in row]
    rules = write(f"size: {size}\nsymbols: 1-{size}\nunits: [rows, columns]", "rules.yaml")
    path = save([{"id": 1} | cells("c", board), {"id": 2} | cells("c", [board[1], *board[1:]])], form)
    assert cli("check", "-r", rules, path, "--format", "json").statuses == ["solved", "invalid"]


def test_two_numbers_in_an_unusual_order_are_not_guessed_at(save, cli):
    record = {f"x{number % 9}y{number // 9}": cell for number, cell in enumerate(SOLVED)}
    assert "no column is known to hold boards" in cli("check", save([record], "jsonl")).err


@pytest.mark.parametrize("form", ["jsonl", "json"])
@pytest.mark.parametrize("extra", [{}, {"response": "none"}, {"meta": {"type": "easy"}}], ids=str)
@pytest.mark.parametrize("puzzle", [{}, cells("b", "." * 81)], ids=["alone", "with a puzzle"])
def test_a_key_that_is_left_out_is_no_blank(puzzle, extra, form, save, cli):
    whole = puzzle | cells("c", SOLVED)
    cut_short = puzzle | cells("c", SOLVED[:80]) | extra
    run = cli("check", save([whole] * 100 + [cut_short, {"id": 7} | extra], form), "--format", "json")
    assert run.statuses == ["solved"] * 100 + ["malformed"] * 2


@needs_kernel
@pytest.mark.parametrize("form", ["jsonl", "parquet"])
def test_the_kernel_judges_columns_of_numbers(form, save, cli, monkeypatch):
    path = save([cells("p", PUZZLE) | cells("s", answer) for answer in [SOLVED, OTHER] * 3], form)
    monkeypatch.delattr(CheckJob, "_judge_record")
    assert cli("check", path, "--format", "json").statuses == ["solved", "invalid"] * 3
