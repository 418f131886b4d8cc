"""Detail, errors and advice from `validate_many`."""

import pickle
import random

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support.detail import assert_detail
from support.kind_cases import CONSTRAINTS, cases
from support.samples import OTHER, PUZZLE, SOLVED, WRONG, put, rows_of

import sudoku_rules as sr
from sudoku_rules import limits
from sudoku_rules.batch import judging

CLASSIC = sr.load("classic")
DIGITS = np.array([list(map(int, board.replace(".", "0"))) for board in (SOLVED, WRONG, OTHER, PUZZLE)])


@pytest.mark.parametrize("kind", CONSTRAINTS)
def test_detail_equals_validate_for_every_kind(kind, engine):
    rng = random.Random(kind)
    for variant, boards, _ in cases(kind)[::3]:
        partial = [[None if rng.random() < 0.2 else value for value in board] for board in boards]
        assert_detail(variant.ruleset(), boards + partial)


@pytest.mark.parametrize("budget", [0, limits.AUTOMATON_STEPS])
def test_detail_with_units_givens_and_puzzles(budget, engine, monkeypatch):
    monkeypatch.setattr(limits, "AUTOMATON_STEPS", budget)
    monkeypatch.setattr(judging, "_CHUNK_BYTES", 81 * 8 * 30)
    given = SOLVED[:20] + "." * 61
    rules = sr.loads(
        f"extends: windoku\ngivens: {given}\nconstraints: [custom: {{over: 2x2, where: sum(v) > 13}}]"
    )
    rng = np.random.default_rng(0)
    boards = np.where(rng.random((100, 81)) < 0.1, rng.integers(0, 10, (100, 81)), DIGITS[0])
    puzzles = DIGITS[rng.integers(0, 4, 100)]
    assert_detail(rules, boards, puzzles)
    assert_detail(rules, [" ".join(map(str, board)) for board in boards[:20]], puzzles[:20])


def test_detail_must_be_asked_for_and_is_empty_for_the_malformed():
    with pytest.raises(AttributeError, match="detail=True"):
        _ = CLASSIC.validate_many([SOLVED]).conflicts
    results = CLASSIC.validate_many(["11x"], detail=True)
    assert (results.violation_counts.tolist(), results.conflicts.any()) == ([0], False)
    assert CLASSIC.validate_many([], detail=True).conflicts.shape == (0, 81)


@pytest.mark.parametrize(
    "puzzle",
    [PUZZLE, CLASSIC.parse(PUZZLE), rows_of(PUZZLE), DIGITS[3], DIGITS[3].reshape(9, 9), list(PUZZLE)],
)
@pytest.mark.parametrize("count", [1, 3, 27])
def test_one_puzzle_for_all(puzzle, count, engine):
    for boards in (np.tile(DIGITS[[0, 2, 3]], (count, 1)), iter([" ".join(SOLVED), OTHER, PUZZLE] * count)):
        assert CLASSIC.validate_many(boards, puzzle).status.tolist() == [3, 1, 2] * count


@pytest.mark.parametrize("missing", [None, "", float("nan")])
def test_missing_puzzles_are_not_one_empty_puzzle(missing):
    assert not CLASSIC.validate_many([SOLVED] * 81, [missing] * 81).valid.any()


def test_errors(monkeypatch):
    monkeypatch.setattr(judging, "_CHUNK_BYTES", 81 * 8 * 2)
    errors = CLASSIC.validate_many([SOLVED, "123", WRONG, SOLVED], [PUZZLE] * 3 + [None]).errors
    assert errors == {1: "the board has 3 cells, not 81", 3: "the puzzle is missing"}
    boards = DIGITS.copy()
    boards[3, 1] = 12
    results = CLASSIC.validate_many(boards)
    boards[3, 1] = 0
    for each in (pickle.loads(pickle.dumps(results)), results):
        assert each.errors == {3: "the board has '12' at r1c2, which is neither a symbol (1-9) nor a blank"}


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        (np.ones((2, 81, 9)), r"shape \(2, 81, 9\), not \(n, 81\)"),
        (DIGITS[0], "a single board in a list"),
        (pd.DataFrame({"puzzle": [PUZZLE], "solution": [SOLVED]}), "whole table.*'puzzle' or 'solution'"),
        (pd.Series([int(SOLVED)] * 2), "read them as text"),
        (pd.Series([float(SOLVED)] * 2), "read them as text"),
        ([int(SOLVED)], "read them as text"),
    ],
)
def test_a_batch_in_the_wrong_form_says_so_once(boards, cause):
    with pytest.warns(UserWarning, match=cause) as caught:
        results = CLASSIC.validate_many(boards)
    assert (len(caught), results.status.any(), list(results.errors)) == (1, False, list(range(len(boards))))


def test_a_batch_that_counts_from_zero_is_refused(recwarn):
    CLASSIC.validate_many(DIGITS), CLASSIC.validate_many(DIGITS[3:]), CLASSIC.validate_many(["no", "idea"])
    assert not recwarn
    from_zero = DIGITS[:3] - 1
    for boards in (from_zero, from_zero.tolist(), iter(from_zero), ["".join(map(str, from_zero[0]))]):
        with pytest.raises(sr.BoardError, match=r'9 never occurs.*symbols="0-8".*blanks="0"'):
            CLASSIC.validate_many(boards)
    with pytest.raises(sr.BoardError, match="9 never occurs"):
        pickle.loads(pickle.dumps(CLASSIC)).count_many(from_zero)
    stated = pickle.loads(pickle.dumps(sr.load("classic", blanks="0")))
    assert stated.validate_many(from_zero).counts[sr.Status.INCOMPLETE] == 3
    # A puzzle, or another board, shows that 0 is a blank.
    assert CLASSIC.validate_many(from_zero, np.zeros(81, int)).valid.all()
    assert CLASSIC.validate_many([*from_zero, DIGITS[0]]).valid.all()


@pytest.mark.parametrize(
    "kind", [pa.list_(pa.uint8(), 81), pa.list_(pa.int64()), pa.list_(pa.list_(pa.float32(), 9), 9)], ids=str
)
def test_arrow_lists_take_no_python_step_each(kind, monkeypatch):
    rows = [[n or None for n in board] for board in DIGITS.tolist()]
    rows = list(map(rows_of, rows)) if pa.types.is_nested(kind.value_type) else rows
    assert CLASSIC.validate_many(pa.array([None, *rows], kind)).status.tolist() == [0, 3, 1, 3, 2]
    monkeypatch.delattr(judging, "parse_codes")
    monkeypatch.setattr(CLASSIC._referee.engine, "quick_pack", None)
    assert CLASSIC.validate_many(pa.array([None, *rows], kind)[1:]).status.tolist() == [3, 1, 3, 2]


def test_a_game_keeps_its_puzzle():
    start = CLASSIC.parse(PUZZLE, puzzle=PUZZLE)
    blank = CLASSIC.cells[PUZZLE.index(".")]
    moved = start.replace({blank: SOLVED[PUZZLE.index(".")]})
    assert (start[blank], moved.replace({str(blank): None}), CLASSIC.is_valid(moved)) == (None, start, True)
    assert not CLASSIC.is_valid(start.replace(dict(zip(CLASSIC.cells, OTHER, strict=True))))
    with pytest.raises(sr.BoardError, match="'x' is neither"):
        start.replace({blank: "x"})
    assert np.asarray(start).tolist() == DIGITS[3].reshape(9, 9).tolist()
    assert sr.Ruleset.from_dict({"extends": "classic", "givens": start}).givens == start


def test_a_puzzle_goes_wherever_a_board_does():
    empty = "." * 81
    assert [call(OTHER, puzzle=PUZZLE) for call in (sr.is_valid, CLASSIC.is_valid, CLASSIC.is_solved)] == [
        False
    ] * 3
    assert CLASSIC.candidates(empty, "r1c1", puzzle=PUZZLE) == {(0, 0): (PUZZLE[0],)}
    assert CLASSIC.solve(empty, puzzle=SOLVED) == CLASSIC.parse(SOLVED)
    assert CLASSIC.count_solutions(OTHER, puzzle=PUZZLE) == 0
    assert "is given as" in CLASSIC.to_svg(OTHER, puzzle=PUZZLE)


def test_count_many_refuses_one_board_without_naming_another_method():
    with pytest.raises(sr.BoardError, match=r"^expected many boards"):
        sr.load("classic").count_many(SOLVED)


def plain_progress(rules, board, puzzle):
    try:
        report = rules.validate(board, puzzle)
    except sr.BoardError:
        return 0
    answer, clues = rules.parse(board), rules.parse(puzzle)
    if any(clues[cell] not in (None, answer[cell]) for cell in rules.cells):
        return 0
    in_conflict = {cell for violation in report.violations for cell in violation.cells}
    blanks = [cell for cell in rules.cells if clues[cell] is None]
    return sum(answer[cell] is not None and cell not in in_conflict for cell in blanks) / len(blanks)


def test_progress_agrees_with_a_plain_count(engine):
    rng = random.Random(0)
    blanks = [at for at, cell in enumerate(PUZZLE) if cell == "."]
    boards = [SOLVED, PUZZLE, "x", "." * 81, OTHER, "." + SOLVED[1:], " ".join(put(SOLVED, blanks[0], "."))]
    for _ in range(40):
        boards.append(SOLVED)
        for at in rng.sample(blanks, rng.randint(1, 20)):
            boards[-1] = put(boards[-1], at, rng.choice(".....123456789"))
    expected = [plain_progress(CLASSIC, board, PUZZLE) for board in boards]
    assert expected[:6] == [1, 0, 0, 0, 0, 0] and len(set(expected)) > 10
    for as_column in (list, iter, pa.array, np.array):
        for puzzles in (PUZZLE, as_column([PUZZLE] * len(boards))):
            results = CLASSIC.validate_many(as_column(boards), puzzles, detail=True)
            assert pickle.loads(pickle.dumps(results)).progress.tolist() == pytest.approx(expected)


def test_progress_is_1_only_for_a_solved_board(engine):
    # The clues clash with each other, and the one blank is filled without conflict.
    assert CLASSIC.validate_many([WRONG], WRONG[:-1] + ".", detail=True).progress.tolist() == [0.5]
    assert CLASSIC.validate_many([WRONG, SOLVED], [WRONG, SOLVED], detail=True).progress.tolist() == [0, 1]
    layered = sr.loads("size: 1x2\nunits: [rows]\nlayers: {shade: LD}\ngivens: 1.")
    results = layered.validate_many(["1 2", "1/L 2/D", "2/L 1/D"], detail=True)
    assert results.progress.tolist() == pytest.approx([1 / 3, 1, 0])
    with pytest.raises(AttributeError, match="detail=True"):
        _ = CLASSIC.validate_many([SOLVED]).progress


def test_progress_is_of_the_boards_as_they_were_judged():
    boards = np.array([list(map(int, "0" + SOLVED[1:]))] * 2, np.uint8)
    results = CLASSIC.validate_many(boards, detail=True)
    boards[:] = 0
    assert results.progress.tolist() == pytest.approx([80 / 81] * 2)
