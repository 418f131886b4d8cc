"""Hints, ratings, new puzzles and sheets."""

import json
import random

import pytest
from support.cases import named_cases
from support.random_rules import random_rules
from support.samples import HOPELESS, PUZZLE, ROOT, SOLVED, WRONG
from support.technique_samples import CLASSIC, EMPTY, FISH, SUBSETS, WINGS, marks_for, subset_marks

import sudoku_rules as sr
from sudoku_rules.teach.teacher import TECHNIQUES


def assert_steps_hold(rules, board, solutions, most=None):
    names = rules.to_dict().get("layers", ())
    layers = [
        {(r, c): [solution[r, c], *(solution.layer(name)[r][c] for name in names)] for r, c in rules.cells}
        for solution in solutions
    ]

    for number, step in enumerate(rules.steps(board)):
        assert step.message and (step.place or step.remove)
        for symbols in layers:
            for cell, placed in step.place.items():
                assert all(a in (b, ".") for a, b in zip(placed.split("/"), symbols[cell], strict=False)), (
                    step
                )
            for cell, removed in step.remove.items():
                for parts in (symbol.split("/") for symbol in removed):
                    assert parts[-1] != symbols[cell][len(parts) - 1], step
        if number == most:
            break


@pytest.mark.parametrize("seed", range(60))
def test_steps_hold_in_every_solution_of_random_rules(seed):
    rules, _ = random_rules(random.Random(seed))
    if not rules.solve():
        with pytest.raises(sr.BoardError, match=r"no solution|breaks a rule"):
            rules.hint(None)
        return
    puzzle = rules.generate(seed)
    assert rules.count_solutions(puzzle) == 1
    assert_steps_hold(rules, puzzle, [rules.solve(puzzle)])
    assert_steps_hold(rules, None, [each for each, _ in zip(rules.solutions(), range(30), strict=False)])


@pytest.mark.parametrize("kind", ["whisper", "arrow", "cage", "between", "double_arrow"])
def test_a_rule_taken_whole_holds_in_every_solution(kind):
    """With half the clues gone there are many solutions, and a wrong step would lose one."""
    small = sr.load("6x6")
    entries = small.generate(1, using=kind, givens=4).rules.to_dict()["constraints"]
    rules = small.extend(constraints=entries[: len(entries) // 2 + 1])
    steps = list(rules.steps(techniques=["whole_rule"]))
    assert steps
    for step in steps:
        for cell, symbols in step.remove.items():
            for symbol in symbols:
                assert rules.solve(rules.parse("." * 36).replace({cell: symbol})) is None, step


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("name", FISH)
def test_patterns_of_one_symbol(name, turned):
    marks = marks_for("5", FISH[name], turned)
    step = CLASSIC.hint(EMPTY, marks, [name])
    assert (step.technique, set(step.remove.values())) == (name, {("5",)})
    for cell in step.remove:
        with pytest.raises(sr.BoardError):
            CLASSIC.hint(EMPTY, marks | {cell: "5"})


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("size", SUBSETS)
def test_subsets_need_not_be_complete(size, turned):
    naked, hidden = subset_marks(size, turned)
    used = tuple("123456789"[: len(naked)])
    rest = tuple("123456789"[len(naked) :])
    assert CLASSIC.hint(EMPTY, naked, [f"naked_{size}"]).remove == dict.fromkeys(hidden.keys() - naked, used)
    assert CLASSIC.hint(EMPTY, hidden, [f"hidden_{size}"]).remove == dict.fromkeys(naked, rest)


@pytest.mark.parametrize("name", WINGS)
def test_patterns_of_several_symbols(name):
    marks, victim = WINGS[name]
    step = CLASSIC.hint(EMPTY, marks, [name])
    assert {str(cell): symbols for cell, symbols in step.remove.items()}[victim] == ("3",)


def test_nothing_is_hidden_in_a_unit_with_symbols_to_spare():
    rules = sr.loads("size: 1x3\nsymbols: 1-4\nunits: [rows]")
    assert rules.hint("...", {"r1c1": "123", "r1c2": "123"}) is None


def test_messages():
    assert str(CLASSIC.hint("." + SOLVED[1:])) == f"In box 1, only r1c1 can hold {SOLVED[0]}."
    cage = sr.loads("extends: classic\nconstraints: [cage: {cells: r1c1 r1c2, sum: 4}]").hint(EMPTY)
    assert cage.message == (
        "The cage at r1c1: r1c1 and r1c2 add up to 4, with no repeat. So r1c1 and r1c2 must be 1 or 3."
    )
    assert CLASSIC.hint(SOLVED) is None


def test_an_equation_with_a_negative_total_has_both_its_sides():
    rules = sr.loads(
        "size: 1x3\nsymbols: [-3, -2, -1]\nunits: [rows]\nconstraints: [cage: {cells: r1c1, sum: -3}]"
    )
    assert "Hence r1c2 + r1c3 + 3 = 0." in rules.hint(None, techniques=["unit_sum"]).message


def test_a_player_who_has_gone_wrong_is_told_where():
    puzzle = CLASSIC.generate(1)
    solution = CLASSIC.solve(puzzle)
    cell, symbol = next(
        (cell, symbol)
        for cell, symbols in CLASSIC.candidates(puzzle).items()
        for symbol in symbols
        if symbol != solution[cell]
    )
    with pytest.raises(sr.BoardError, match=f"{symbol} at {cell} cannot be right"):
        CLASSIC.hint(puzzle.replace({cell: symbol}), puzzle=puzzle)
    with pytest.raises(sr.BoardError, match=f"lack {solution[cell]} at {cell}"):
        CLASSIC.hint(puzzle, {cell: symbol})
    for board, cause in ((WRONG, "breaks a rule"), (EMPTY, "several solutions")):
        with pytest.raises(sr.BoardError, match=cause):
            CLASSIC.rate(board)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert", "extreme"])
def test_levels(level):
    puzzle = CLASSIC.generate(2, level, symmetry="rotate")
    assert (CLASSIC.count_solutions(puzzle), CLASSIC.rate(puzzle).level) == (1, level)
    clues = [puzzle[cell] is None for cell in CLASSIC.cells]
    assert clues == clues[::-1]
    assert_steps_hold(CLASSIC, puzzle, [CLASSIC.solve(puzzle)])
    assert sum(len(step.place) for step in CLASSIC.steps(puzzle)) == sum(clues)


def test_hint_command(cli, write):
    assert "hidden_single (1.2): In box" in cli("hint", write(PUZZLE)).out
    assert (cli("hint", write(WRONG)).code, cli("rate", write(EMPTY)).code) == (1, 1)
    steps = cli("hint", "-r", ROOT / "docs/examples/killer.yaml", "--all", "--format", "json").records
    assert sum(len(step["place"]) for step in steps) == 81
    assert " ".join(steps[0]) == "technique score message rules cells place remove"
    assert {step["technique"] for step in steps} <= set(TECHNIQUES)


@pytest.mark.parametrize("name", ["fpuzzles", "hard", "genres"])
def test_first_steps_of_published_puzzles(corpus, name):
    for line in (corpus / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[::8]:
        entry = json.loads(line)
        rules = sr.Ruleset.from_dict(entry.get("rules") or entry["puzzle"], as_written=True)
        if entry.get("solutions") == 1:
            assert_steps_hold(rules, None, [rules.solve()], most=10)


def test_a_sheet_shows_a_puzzle_as_written_where_it_differs_from_a_given(cli, write, tmp_path):
    rules = write('extends: 4x4\ngivens: "1..............3"\n', "rules.yaml")
    arguments = "draw", write("2..4" + "." * 12), "-r", rules, "-o", tmp_path / "sheet.html"
    assert cli(*arguments).code == 0
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert [sheet.count(f">{symbol}</text>") for symbol in "1234"] == [0, 1, 1, 1]
    assert "no solution" in cli(*arguments, "--answers").err


# Twenty pigeons in nineteen holes, which is out of the solver's reach.


def test_hints_and_ratings_stop_when_time_runs_out(cli, write):
    rules, path = sr.loads(HOPELESS), write(HOPELESS, "r.yaml")
    for call in (rules.hint, rules.steps, rules.rate):
        with pytest.raises(TimeoutError):
            call([None] * 20, timeout=0.1)
    for command in ("hint", "rate"):
        run = cli(command, "-r", path, "--timeout", 0.2)
        assert (run.code, "timed out" in run.out + run.err) == (1, True)
    run = cli("draw", "-r", path, "--answers", "-o", path.with_suffix(".html"), "--timeout", 0.1)
    assert (run.code, "timed out" in run.err) == (2, True)


@named_cases(
    "columns_of_rows",
    {
        # Row 7 is a row of the top left grid and of the middle one, and both have just these two places.
        "two lines share their cells": {6: (range(15), (6, 7))},
        # Column 7 joins rows 7 and 13 in the middle grid, but column 1 does not.
        "cells in line do not see each other": {6: (range(9), (0, 6)), 12: (range(9), (0, 6))},
    },
)
def test_overlapping_grids_make_no_false_fish(columns_of_rows):
    marks = {
        sr.Cell(row, column): "12346789"
        for row, (columns, columns_with_5) in columns_of_rows.items()
        for column in columns
        if column not in columns_with_5
    }
    assert sr.load("samurai").hint(None, marks, ["x_wing"]) is None


@named_cases(
    ("puzzle", "score", "techniques"),
    {
        "easy": (
            ".....4.18.6..9.......75....95.....2.18...34.57..8..9....21.7....3..42...4.......3",
            1.5,
            {"hidden_single": 55},
        ),
        "medium": (
            ".......8..53..6.1..2.......41.9...753.5...8....7....4..8..347.....8.14....6.5.9..",
            2.3,
            {"hidden_single": 53, "naked_single": 2},
        ),
        "hard": (
            "9..3...271.4.......6...5..8....1..7..27.3..........6.........83.4.8...6..5...4..2",
            3.0,
            {"hidden_single": 55, "naked_single": 3, "locked_candidates": 4, "naked_pair": 1},
        ),
        "one short chain": (
            "7.6.9......2..3.5....4.....4....72.9..15..46...9.2.......352.7..5..8..2.........1",
            7.1,
            {
                "hidden_single": 54,
                "naked_single": 2,
                "locked_candidates": 4,
                "naked_pair": 1,
                "turbot_fish": 1,
                "chain": 1,
            },
        ),
        "longer chains": (
            "5..1......6..9......16.32....4...5.....97...8.3...6........982.....1.45.9..7426..",
            7.2,
            {
                "hidden_single": 51,
                "naked_single": 4,
                "locked_candidates": 5,
                "x_wing": 1,
                "turbot_fish": 1,
                "chain": 10,
                "naked_pair": 1,
                "hidden_pair": 2,
            },
        ),
        "contradictions": (
            "3..4..79.5.........743.........9..8..83..1.....5.72....512..3....7...6........921",
            8.4,
            {
                "hidden_single": 55,
                "naked_single": 1,
                "locked_candidates": 3,
                "naked_pair": 2,
                "chain": 3,
                "contradiction": 2,
            },
        ),
    },
)
def test_ratings_stay_as_they_are(puzzle, score, techniques):
    """A rating that a user has stored is comparable with a new one only while these hold."""
    assert CLASSIC.rate(puzzle) == sr.Rating(score, techniques)
