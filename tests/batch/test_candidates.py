"""`candidates_many`."""

import random

import numpy as np
import pytest
from support.kind_cases import CONSTRAINTS, cases
from support.random_rules import random_rules
from support.samples import PUZZLE, ROOT, SOLVED, WRONG, rows_of, solved_grid

import sudoku_rules as sr
from sudoku_rules import limits
from sudoku_rules.batch import candidates

CLASSIC = sr.load("classic")


def assert_same_as_one_by_one(rules, boards):
    notation = rules._referee.notation
    slots = notation.slots.of_cell(rules.cells[0])
    symbols = [notation.symbol_at(slot, code) for slot in slots for code in range(notation.slots.width[slot])]
    flags = rules.candidates_many(boards)
    assert (flags.dtype, flags.shape) == (bool, (len(boards), len(rules.cells), len(symbols)))
    for board, its_flags in zip(boards, flags, strict=True):
        of_cell = rules.candidates(board)
        assert its_flags.tolist() == [[s in of_cell.get(cell, ()) for s in symbols] for cell in rules.cells]


@pytest.mark.parametrize("kind", CONSTRAINTS)
def test_every_kind(kind):
    rng = random.Random(kind)
    for variant, boards, _ in cases(kind)[:13:3]:
        partial = [[None if rng.random() < 0.3 else value for value in board] for board in boards[::5]]
        assert_same_as_one_by_one(variant.ruleset(), partial)


@pytest.mark.parametrize("budget", [0, limits.AUTOMATON_STEPS])
def test_random_rules_with_holes_layers_and_wide_alphabets(budget, engine, monkeypatch):
    monkeypatch.setattr(limits, "AUTOMATON_STEPS", budget)
    rng = random.Random(0)
    for _ in range(25):
        rules, codes = random_rules(rng)
        words = [".", ".", ".", *(rules.symbols[code] for code in codes)]
        assert_same_as_one_by_one(rules, [rng.choices(words, k=7) for _ in range(4)])


@pytest.mark.parametrize("size", [9, 16])
def test_plain_sudoku_against_numpy_in_chunks_on_threads(size, engine, monkeypatch):
    monkeypatch.setattr(candidates, "_CHUNK_BYTES", 2 * size**3)
    side = int(size**0.5)
    boards = np.array([solved_grid(size, random.Random(seed)) for seed in range(5)])
    boards *= np.random.default_rng(0).random(boards.shape) < 0.4
    hot = boards[..., None] == np.arange(1, size + 1)
    boxes = hot.reshape(-1, side, side, side, side, size).any((2, 4)).repeat(side, 1).repeat(side, 2)
    expected = ~(hot.any(1, keepdims=True) | hot.any(2, keepdims=True) | boxes) & (boards == 0)[..., None]
    flags = sr.load(f"{size}x{size}").candidates_many(boards, threads=2)
    assert (flags == expected.reshape(flags.shape)).all()


def test_boards_in_any_form_keep_their_puzzles_and_their_clues(engine):
    emptier = "." + PUZZLE[1:]
    assert_same_as_one_by_one(CLASSIC, [PUZZLE, "\n".join(rows_of(WRONG)), CLASSIC.parse(emptier, PUZZLE)])
    assert CLASSIC.candidates_many(iter([PUZZLE])).shape == (1, 81, 9)
    assert CLASSIC.candidates_many([]).shape == (0, 81, 9)
    killer = sr.load("killer", size=4)
    answers = killer.read(ROOT / "docs/examples/killers.csv")
    boards = [board.replace(dict.fromkeys(killer.cells[:9])) for board in answers]
    assert_same_as_one_by_one(killer, boards)
    assert_same_as_one_by_one(boards[0].rules, ["." * 16])
    assert_same_as_one_by_one(CLASSIC.extend(constraints=[{"cage": {"cells": "r1c1", "sum": 3}}]), ["." * 81])
    with pytest.raises(sr.RulesetError, match="need the clues"):
        killer.candidates_many(["." * 16])


def test_a_malformed_board_is_an_error_and_so_is_counting_from_zero():
    with pytest.raises(sr.BoardError, match="at index 1, the board has 80 cells"):
        CLASSIC.candidates_many([PUZZLE, PUZZLE[1:]])
    with pytest.raises(sr.BoardError, match="0"):
        CLASSIC.candidates_many(np.array([list(map(int, SOLVED))] * 3) - 1)
