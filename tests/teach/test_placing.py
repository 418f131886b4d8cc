"""Hints that go on until a cell is filled."""

import random

import pytest
from support.random_rules import random_rules
from support.samples import ROOT, SOLVED, TWO_CAGES

import sudoku_rules as sr

KILLER = ROOT / "docs/examples/killer.yaml"
THERMO = ROOT / "docs/examples/thermo.yaml"


def steps_to_first_placement(rules, board):
    steps = []
    for step in rules.steps(board):
        steps.append(step)
        if step.place:
            return steps
    return []


@pytest.mark.parametrize("path", [KILLER, THERMO], ids=lambda path: path.stem)
def test_a_player_who_keeps_no_marks_gets_to_the_end(path):
    rules = sr.load(path)
    board = rules.givens or rules.parse("." * 81)
    needed_count = taken_count = 0
    for _ in range(12):
        step = rules.hint(board, until_placed=True)
        plain_steps = steps_to_first_placement(rules, board)
        assert step.place.items() & plain_steps[-1].place.items()
        assert not any(earlier.place or earlier.after for earlier in step.after)
        needed_count += len(step.after)
        taken_count += len(plain_steps) - 1

        # With just the marks that those steps leave, its technique alone fills a cell.
        marks = {cell: set(rules.symbols) for cell in rules.cells}
        for earlier in step.after:
            for cell, symbols in earlier.remove.items():
                assert rules.solve()[cell] not in symbols
                marks[cell] -= set(symbols)
        assert rules.hint(board, marks, step.technique, until_placed=True)
        board = board.replace(step.place)
    assert 0 < needed_count < taken_count
    while step := rules.hint(board, until_placed=True):
        board = board.replace(step.place)
    assert board == rules.solve()


def test_random_rules_place_what_every_solution_has_or_nothing():
    rng = random.Random(0)
    placed_count = 0
    for _ in range(60):
        rules, _ = random_rules(rng)
        if not rules.count_solutions():
            continue
        board = ". " * 7
        step = rules.hint(board, until_placed=True)
        assert bool(step) == bool(steps_to_first_placement(rules, board))
        if step:
            placed_count += 1
            filled = rules.parse(board).replace(step.place)
            assert rules.count_solutions(filled, limit=None) == rules.count_solutions(limit=None)
    assert placed_count > 5


def test_the_command_lists_the_steps_that_come_first(cli, write):
    path = write(TWO_CAGES)
    step = sr.load(path).hint("." * 16, until_placed=True)
    lines = cli("hint", "-r", path, "--place").out.splitlines()
    assert lines[0].startswith("1. ") and step.after[0].message in lines[0] and step.message in lines[-1]
    assert cli("hint", "-r", path, "--place", "--format", "json").records == [step.to_dict()]
    assert cli("hint", "-r", KILLER, "--place", "--all").code == 2
    assert sr.load("classic").hint(SOLVED, until_placed=True) is None
