"""The library as a program calls it."""

import copy
import json
import pickle
import unicodedata
from collections import deque
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, put, rows_of

import sudoku_rules as sr
from sudoku_rules import Cell, Status
from sudoku_rules import engine as engines
from sudoku_rules.batch import judging as batches

NUMBERS = [int(symbol) for symbol in PUZZLE.replace(".", "0")]
FORMS = {
    "line": PUZZLE,
    "zeros, bytes": PUZZLE.replace(".", "0").encode(),
    "grid": "\n".join(rows_of(PUZZLE)) + "\n",
    "spaced": " ".join(PUZZLE),
    "JSON text": json.dumps(rows_of(list(PUZZLE))),
    "printed array": str(np.reshape(NUMBERS, (9, 9))),
    "full width": PUZZLE.translate({point: point + 0xFEE0 for point in range(33, 127)}),
    "row strings": rows_of(PUZZLE),
    "spaced row strings": [" ".join(row) for row in rows_of(PUZZLE)],
    "nested strings": rows_of(list(PUZZLE)),
    "nested tuples": tuple(rows_of(tuple(NUMBERS))),
    "flat ints": NUMBERS,
    "deque": deque(NUMBERS),
    "another spelling": sr.load("classic", symbols="0-8").parse([n - 1 for n in NUMBERS]),
    "None": [n or None for n in NUMBERS],
    "minus one": [n or -1 for n in NUMBERS],
    "floats": [float(n or "nan") for n in NUMBERS],
    "decimals": list(map(Decimal, NUMBERS)),
    "padded words": [f"{n:02}" if n else "__" for n in NUMBERS],
    "float words": [f"{n}.0" if n else "" for n in NUMBERS],
    "array": np.reshape(NUMBERS, (9, 9)),
    "array rows": list(np.reshape(NUMBERS, (9, 9))),
    "array scalars": list(np.array(NUMBERS, np.uint8)),
    "masked": np.ma.masked_equal(np.array([n or 77 for n in NUMBERS]), 77),
    "frame": pd.DataFrame(rows_of([n or pd.NA for n in NUMBERS])),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_board(form, engine):
    rules, board = sr.load("classic"), FORMS[form]
    assert rules.parse(board) == rules.parse(PUZZLE)
    assert (rules.is_valid(board), rules.is_solved(board)) == (True, False)
    assert rules.validate_many([board, SOLVED], [board, board]).status.tolist() == [2, 3]


def with_cell(item):
    return [*NUMBERS[:40], item, *NUMBERS[41:]]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        *(
            (with_cell(item), "r5c5")
            for item in (10, 257, 265, -2, -255, 2**64 + 1, 10**5000, 5.7, float("inf"))
        ),
        *(
            (with_cell(item), "r5c5")
            for item in (True, "10", "x", "\0", "²", "٣", "1 2", "1e0", [1], object())
        ),
        (put(SOLVED, 40, "Z"), "'Z' at r5c5, which is neither a symbol \\(1-9\\) nor a blank$"),
        (put(SOLVED, 40, "A"), "nor a blank$"),
        (put(SOLVED, 40, "\x1b"), r"'\\x1b' at r5c5"),
        (SOLVED[:80], "80 cells, not 81"),
        (SOLVED + "1", "82 cells, not 81"),
        (SOLVED + " 1", "beside its 81 cells"),
        (SOLVED[:80] + " 1", "80 cells"),
        (f"{SOLVED}\n{SOLVED}", "more than one board"),
        ("\n".join([*rows_of(SOLVED), "12"]), "beside"),
        (rows_of(SOLVED)[:8], "8 rows, not 9"),
        ([*rows_of(NUMBERS)[:8], [1] * 8], "8 cells in row 9"),
        (np.ones((3, 27)), "3 rows"),
        (np.ones((9, 9, 1)), "r1c1"),
        ("1" * 256, r'load\("16x16"\)'),
        ("1234", "4 cells"),
        ("", "empty"),
        ([], "0 cells"),
        (None, "missing"),
        (int(SOLVED), "as text"),
        ({"board": SOLVED}, "a dict"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "board",
)
def test_malformed_boards(board, cause, engine):
    rules = sr.load("classic")
    for call in (rules.is_valid, rules.is_solved, rules.validate, rules.parse, rules.candidates):
        with pytest.raises(sr.BoardError, match=cause):
            call(board)
    assert rules.validate_many([SOLVED, board, WRONG]).status.tolist() == [3, 0, 1]


@pytest.mark.parametrize(
    ("dtype", "numbers"),
    [
        ("i8", [10, 257, 256 + 5, -2, -251, 255, 254, 253, 2**40 + 1]),
        ("u8", [255, 257, 2**64 - 1]),
        ("u1", [10, 254, 255]),
        ("i1", [10, -2, -128]),
        ("f8", [5.7, 0.5, -0.5, 257, 65537, np.inf, -np.inf, 1e300]),
    ],
)
def test_numbers_out_of_range_are_not_narrowed_into_it(dtype, numbers, engine):
    boards = np.zeros((len(numbers) + 1, 81), dtype)
    boards[:-1, 80] = np.array(numbers, dtype)
    assert sr.load("classic").validate_many(boards).status.tolist() == [0] * len(numbers) + [2]


def test_arrays_of_large_and_negative_symbols():
    rules = sr.loads("size: 1x3\nsymbols: [-1, 255, 1000]\nunits: [rows]")
    boards = [[-1, 255, 1000], [-1, -1, 0], [-1, 0, 0], [232, 0, 0]]
    assert rules.validate_many(np.array(boards)).status.tolist() == [3, 1, 2, 0]
    assert rules.validate_many(np.array([[np.nan, np.nan, -1]])).status.tolist() == [2]


@pytest.mark.filterwarnings("ignore:every board is malformed")
def test_batches_of_other_shapes():
    rules, samurai = sr.load("classic"), sr.load("samurai")
    assert rules.validate_many(np.zeros((3, 80))).status.tolist() == [0] * 3
    assert rules.validate_many(np.zeros((2, 81), bool)).status.tolist() == [0] * 2
    assert len(rules.validate_many([])) == len(rules.validate_many(iter([]))) == 0
    whole = np.full((2, 21, 21), 99)
    whole[:, *zip(*samurai.cells, strict=True)] = 0
    whole[1, 20, 19:] = 4
    assert samurai.validate_many(whole).status.tolist() == [2, 1]
    assert not samurai.is_valid(whole[1])


TEXTS = [SOLVED, PUZZLE, WRONG, None, SOLVED[1:], " ".join(SOLVED), "é" + SOLVED[2:]]
COLUMNS = {
    "tuple": tuple,
    "generator": lambda texts: (text for text in texts),
    "objects": lambda texts: np.array(texts, object),
    "pandas objects": lambda texts: pd.Series(texts, dtype=object, index=range(len(texts), 0, -1)),
    "pandas arrow": lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
    "arrow": pa.array,
    "arrow bytes": lambda texts: pa.array(texts).cast(pa.binary()),
    "arrow large, sliced": lambda texts: pa.array(["x", *texts], pa.large_string())[1:],
    "arrow chunks": lambda texts: pa.chunked_array([texts[:3], texts[3:]]),
    "arrow dictionary chunks": lambda texts: pa.chunked_array(
        [pa.array(part, pa.string()).dictionary_encode() for part in (texts[:3], texts[3:])]
    ),
    "arrow dictionary": lambda texts: pa.array(texts).dictionary_encode(),
}


@pytest.mark.parametrize("form", COLUMNS)
def test_columns(form, engine, monkeypatch):
    monkeypatch.setattr(batches, "_CHUNK_BYTES", 81 * 16)
    rules, column = sr.load("classic"), COLUMNS[form]
    assert rules.validate_many(column(TEXTS * 5)).status.tolist() == [3, 2, 1, 0, 0, 3, 0] * 5
    assert rules.validate_many([OTHER] * 35, column(TEXTS * 5)).status.tolist() == [1, 1, 1, 0, 0, 1, 0] * 5
    for boards, puzzles in ((TEXTS * 5, TEXTS[:4]), (TEXTS[:4], TEXTS * 5)):
        with pytest.raises(sr.BoardError, match="boards than puzzles"):
            rules.validate_many(column(boards), column(puzzles))


@pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")
@pytest.mark.parametrize("form", COLUMNS)
def test_plain_strings_take_no_python_step_each(form, monkeypatch):
    monkeypatch.delattr(batches, "parse_codes")
    assert sr.load("classic").validate_many(COLUMNS[form]([SOLVED] * 50)).solved.all()


def test_results():
    results = sr.load("classic").validate_many([SOLVED, PUZZLE, WRONG, "", SOLVED])
    assert (results.status.dtype, results.valid.dtype) == (np.uint8, np.bool_)
    assert results.valid.tolist() == [True, True, False, False, True]
    assert results.solved.tolist() == [True, False, False, False, True]
    assert results.counts == {Status.MALFORMED: 1, Status.INVALID: 1, Status.INCOMPLETE: 1, Status.SOLVED: 2}
    with pytest.raises(TypeError, match="no single verdict"):
        bool(results)
    with pytest.raises(sr.BoardError, match="in a list"):
        sr.load("classic").validate_many(SOLVED)


def test_report(engine):
    report = sr.load("classic").validate("55" + "." * 7 + "5" + "." * 71)
    assert (report.status, report.valid, report.solved, bool(report)) == (Status.INVALID, False, False, False)
    assert [violation.rule.name for violation in report.violations] == ["row 1", "column 1", "box 1"]
    assert report.to_dict()["violations"][2] == {
        "kind": "boxes",
        "rule": "box 1",
        "cells": ["r1c1", "r1c2", "r2c1"],
        "details": {"symbol": "5"},
        "message": "5 occurs 3 times in box 1: r1c1, r1c2 and r2c1",
    }
    assert pickle.loads(pickle.dumps(report)) == report


def test_module_level_is_valid():
    assert [sr.is_valid(board) for board in (SOLVED, rows_of(list(PUZZLE)), WRONG, " ".join(WRONG))] == [
        True,
        True,
        False,
        False,
    ]
    assert sr.is_valid(" ".join(PUZZLE))


def test_givens_and_puzzles(engine):
    rules = sr.loads("extends: 4x4\ngivens: 1... .... .... ....")
    assert rules.is_valid("." * 16)
    (violation,) = rules.validate("2" + "." * 15, puzzle="1" + "." * 15).violations
    assert (violation.rule.kind, violation.message) == ("givens", "r1c1 is given as 1 but holds 2")
    assert violation.details.items() >= {"symbol": "2", "given": "1"}.items()
    assert [v.cells for v in rules.validate("12.4" + "." * 12, puzzle=".334" + "." * 12).violations] == [
        ((0, 1),)
    ]
    with pytest.raises(sr.BoardError, match="the puzzle has 3 cells"):
        rules.validate("." * 16, puzzle="123")


def test_candidates():
    rules = sr.loads("extends: 4x4\nconstraints: [even: r1c2]")
    assert rules.candidates("2" + "." * 15, (0, 1)) == {Cell(0, 1): ("4",)}
    assert rules.candidates("2" + "." * 15, (0, 0)) == {}
    assert rules.candidates("22.." + "." * 12, "r1c3") == {Cell(0, 2): ("1", "3", "4")}
    with pytest.raises(sr.BoardError, match="off the 4x4 board"):
        rules.candidates("." * 16, (4, 0))


def test_spelling_changes_no_rule(engine):
    text = "size: 1x3\nsymbols: 1-3\ngivens: 1..\nconstraints: [sum: {cells: r1c1:r1c3, sum: 6}]"
    assert sr.loads(text, symbols="0-2").validate_many([[0, 1, 2], [1, 1, 1], [1, 2, 3]]).status.tolist() == [
        3,
        1,
        0,
    ]
    tokens = sr.loads(text, symbols="2-4", blanks="1")
    assert tokens.validate_many(np.array([[2, 3, 4], [2, 1, 1], [0, 3, 4], [11, 3, 4]])).status.tolist() == [
        3,
        2,
        0,
        0,
    ]
    assert tokens.givens.rows == (("2", None, None),)
    assert (
        sr.loads(text, symbols="xyz").validate("yyy").violations[0].message
        == "r1c1 is given as x but holds y"
    )
    with pytest.raises(sr.RulesetError, match="3 symbols, not 4"):
        sr.loads(text, symbols="1-4")


@pytest.mark.parametrize(
    ("symbols", "word", "symbol"),
    [
        ("1-9A-G", 10, "A"),
        ("1-9A-G", "ｇ", "G"),
        ("1-9A-G", "0", None),
        ("0-9A-F", "10", "A"),
        ("0-9A-F", 0, "0"),
        ("A-Y", 1, "A"),
        ("aAb", "A", "A"),
        ("[x, '2', '1']", 1, "1"),
        ("[early, Late]", "LATE", "Late"),
        ("é水", "e\u0301", "é"),
        ("'-+'", "-", "-"),
    ],
)
def test_a_word_is_a_symbol_then_a_blank_then_a_value(symbols, word, symbol, engine):
    assert sr.loads(f"size: 1\nsymbols: {symbols}").parse([word])[0, 0] == symbol


def test_case_counts_if_the_alphabet_has_both():
    with pytest.raises(sr.BoardError, match="'B'"):
        sr.loads("size: 1\nsymbols: aAb").parse(["B"])


@pytest.mark.parametrize(
    "source",
    [
        "extends: samurai",
        "extends: 36x36",
        "size: 2x3\nsymbols: [day off, b]",
        "size: 3\nsymbols: '.#+'",
        "size: 4\nunits: []\nblanks: []",
        "size: 3\nsymbols: [x, '2', '1']",
        "size: 3\nsymbols: -1-1",
    ],
)
def test_a_board_reads_back_from_its_text(source):
    rules = sr.loads(source)
    board = rules.parse(
        [None if n % 4 == 1 else rules.symbols[n % len(rules.symbols)] for n in range(len(rules.cells))]
    )
    assert rules.parse(str(board)) == rules.parse(board.rows) == sr.loads(source).parse(board) == board
    assert rules.parse(np.asarray(board)) == board


def test_a_ruleset_is_immutable_and_picklable():
    rules = sr.loads("extends: 4x4\nconstraints: [cage: {cells: r1c1 r1c2, sum: 3}]", symbols="A-D")
    for twin in (pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules)):
        assert twin == rules
        assert (twin.is_valid("AB" + "." * 14), twin.is_valid("AC" + "." * 14)) == (True, False)
    with pytest.raises(AttributeError):
        rules.shape = (1, 1)
    with pytest.raises(TypeError):
        rules.rules[-1].params["sum"] = 4
    rules.to_dict()["constraints"].clear()
    assert rules.to_dict()["constraints"] == [{"cage": {"cells": "r1c1 r1c2", "sum": 3}}]


def test_without_the_kernel_it_says_once_that_it_is_slower(monkeypatch, recwarn):
    monkeypatch.setattr(engines, "ENGINE", "python")
    monkeypatch.setattr(engines.kernel, "PATHS", ())
    monkeypatch.delenv("SUDOKU_RULES_ENGINE", raising=False)
    engines._warn_of_slowness.cache_clear()
    assert sr.load("classic").is_solved(SOLVED)
    assert not sr.load("latin").is_valid(WRONG)
    assert ["slower" in str(warning.message) for warning in recwarn] == [True]


def test_an_engine_that_is_not_there(monkeypatch):
    monkeypatch.setattr(engines, "ENGINE", "abacus")
    with pytest.raises(sr.SudokuRulesError, match="abacus"):
        sr.load("classic")


def test_replace_changes_only_the_layers_that_it_names():
    board = sr.loads("size: 1x2\nunits: []\nlayers: {shade: LD}").parse("1/D ./L")
    assert board.replace({cell: board[cell] for cell in ("r1c1", "r1c2")}) == board
    assert str(board.replace({"r1c1": None, "r1c2": "2/."})).split() == ["./D", "2/."]


@pytest.mark.parametrize("letters", [("कि", "खु", "क्ष", "ग"), ("க்", "ப்", "ம்", "த"), ("👍🏽", "🇩🇪", "❤️", "é")])
def test_symbols_are_split_by_letter(letters):
    rules = sr.loads(f"extends: 4x4\nsymbols: {''.join(letters)}")
    assert rules.symbols == letters
    rows = [[letters[int(digit) - 1] for digit in row] for row in ("1234", "3412", "2143", "4321")]
    for separator in ("", " "):
        text = unicodedata.normalize("NFD", "\n".join(map(separator.join, rows)))
        assert rules.parse(text) == rules.parse(rows)
