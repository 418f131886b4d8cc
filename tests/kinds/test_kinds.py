"""Walks the registry, and compares every kind with its plain definition."""

import random
from itertools import pairwise

import pytest
from support import plain
from support.kind_cases import CONSTRAINTS, cases
from support.manual import KINDS

import sudoku_rules as sr
from sudoku_rules import Status, limits


def test_every_constraint_has_a_plain_definition():
    assert set(CONSTRAINTS) == set(plain.CONSTRAINTS)


@pytest.mark.parametrize("kind", CONSTRAINTS)
def test_full_boards_get_the_plain_verdict(kind, engine):
    for variant, boards, verdicts in cases(kind):
        rules = variant.ruleset()
        expected = [Status.SOLVED if holds else Status.INVALID for holds in verdicts]
        assert [rules.validate(board).status for board in boards] == expected, variant.entries
        assert list(map(rules.is_valid, boards)) == verdicts
        assert rules.validate_many(boards).status.tolist() == expected
    verdicts = [holds for _, _, some in cases(kind) for holds in some]
    assert min(verdicts.count(True), verdicts.count(False)) >= 20


@pytest.mark.parametrize("kind", CONSTRAINTS)
def test_blanks_never_add_a_violation_and_engines_agree_on_them(kind, engine):
    """No part of a solved board is invalid, and filling a cell never clears a violation."""
    rng = random.Random(kind)
    for variant, boards, _ in cases(kind):
        rules = variant.ruleset()
        checks = rules._referee.rulebook.model.checks
        for board in (boards[0], boards[-1]):
            stages = [board]
            for _ in range(5):
                stages.append([None if rng.random() < 0.25 else value for value in stages[-1]])
            codes = [rules._codes(stage) for stage in stages]
            broken = [[n for n, check in enumerate(checks) if not check.holds(stage)] for stage in codes]
            assert all(set(emptier) <= set(fuller) for fuller, emptier in pairwise(broken))
            assert list(map(rules._referee.engine.broken, codes)) == broken
            reports = list(map(rules.validate, stages))
            assert [report.valid for report in reports] == [not numbers for numbers in broken]
            assert rules.validate_many(stages).status.tolist() == [report.status for report in reports]


@pytest.mark.parametrize(
    "kind", ["sandwich", "x_sum", "skyscraper", "numbered_room", "quadruple", "lockout", "custom"]
)
def test_past_the_state_budget_python_gives_the_same_verdict(kind, engine, monkeypatch):
    monkeypatch.setattr(limits, "AUTOMATON_STEPS", 0)
    in_python = 0
    for variant, boards, verdicts in cases(kind):
        rules = variant.ruleset()
        in_python += len(rules._referee.rulebook.model.rules_in_python())
        assert list(map(rules.is_valid, boards)) == verdicts
        assert [rules.validate(board).valid for board in boards] == verdicts
        assert rules.validate_many(boards).valid.tolist() == verdicts
    assert in_python


@pytest.mark.parametrize("kind", CONSTRAINTS)
def test_candidates_are_exactly_the_symbols_that_add_no_violation(kind):
    rng = random.Random(kind)
    for variant, boards, _ in cases(kind)[:15:2]:
        rules = variant.ruleset()
        board = [None if rng.random() < 0.3 else value for value in rng.choice(boards)]
        while not rules.is_valid(board) and any(value is not None for value in board):
            board[rng.randrange(len(board))] = None
        if rules.is_valid(board):
            expected = {
                cell: tuple(s for s in rules.symbols if rules.is_valid([*board[:at], s, *board[at + 1 :]]))
                for at, cell in enumerate(rules.cells)
                if board[at] is None
            }
            assert rules.candidates(board) == expected


def test_a_region_sum_loop_has_no_ends():
    rules = sr.loads(
        "size: 2x4\nsymbols: 1-9\nunits: [boxes: 2x2]\nconstraints:\n  - region_sum: r1c2 r1c3 r2c3 r2c2 r1c2"
    )
    assert rules.is_valid(".12. .43.")
    assert not rules.is_valid(".51. .34.")


def groups(rules):
    return {frozenset(map(tuple, rule.cells)) for rule in rules.rules}


def grouped(size, key):
    cells = [(r, c) for r in range(size) for c in range(size) if key(r, c) is not None]
    return {frozenset(cell for cell in cells if key(*cell) == key(*first)) for first in cells}


def window(r, c, box):
    return (r // (box + 1), c // (box + 1)) if r % (box + 1) and c % (box + 1) else None


UNITS = [
    ("rows", 7, [], [lambda r, c: r]),
    ("columns", 25, [], [lambda r, c: c]),
    ("boxes", 6, [], [lambda r, c: (r // 2, c // 3)]),
    ("boxes", 12, [], [lambda r, c: (r // 3, c // 4)]),
    ("boxes: 3x2", 6, [], [lambda r, c: (r // 3, c // 2)]),
    ("diagonals", 6, [], [lambda r, c: r == c or None, lambda r, c: r + c == 5 or None]),
    ("diagonal: main", 5, [], [lambda r, c: r == c or None]),
    ("diagonal: anti", 5, [], [lambda r, c: r + c == 4 or None]),
    ("windows", 9, [], [lambda r, c: window(r, c, 3)]),
    ("windows", 16, [], [lambda r, c: window(r, c, 4)]),
    ("disjoint_groups", 6, ["boxes"], [lambda r, c: (r % 2, c % 3), lambda r, c: (r // 2, c // 3)]),
    ("region: r3c3:r2c2", 4, [], [lambda r, c: (r in (1, 2) and c in (1, 2)) or None]),
    ("regions: [aab, aab, '...']", 3, [], [lambda r, c: c // 2 if r < 2 else None]),
]


@pytest.mark.parametrize(("entry", "size", "others", "keys"), UNITS)
def test_units_group_the_right_cells(entry, size, others, keys):
    rules = sr.loads(f"size: {size}\nsymbols: 1-25\nunits: [{', '.join([entry, *others])}]")
    assert groups(rules) == set().union(*(grouped(size, key) for key in keys))
    assert [check.slots for check in rules._referee.rulebook.model.checks] == [
        tuple(r * size + c for r, c in rule.cells) for rule in rules.rules
    ]


@pytest.mark.parametrize(
    "written",
    ["aabaab", "aab aab", "a a b a a b", "[[aa, aa, b], [aa, aa, b]]", "[a a | b, a a | b]", "[aa|b, aa|b]"],
)
def test_ways_to_write_a_map(written):
    rules = sr.loads(f"size: 2x3\nsymbols: 1-4\nunits: [regions: {written}]")
    assert groups(rules) == {frozenset({(0, 0), (0, 1), (1, 0), (1, 1)}), frozenset({(0, 2), (1, 2)})}


def test_a_map_of_long_labels_is_never_read_as_packed():
    with pytest.raises(sr.RulesetError, match="row 1 of the map has 2 labels"):
        sr.loads("size: 2x3\nunits: [regions: [ab c, a b c]]")


def test_every_unit_is_listed_above():
    assert {entry.partition(":")[0] for entry, *_ in UNITS} == set(KINDS) - set(CONSTRAINTS)


def test_samurai_shares_its_corner_boxes():
    rules = sr.load("samurai")
    assert (rules.shape, len(rules.cells), len(rules.boxes), len(rules.rules)) == ((21, 21), 369, 41, 131)
    assert rules.rules[9].name == "row 1 of grid 2"


def report(constraint, row):
    return sr.loads(f"size: 9\nunits: []\nconstraints:\n  - {constraint}").validate(row.ljust(81, "."))


@pytest.mark.parametrize(
    ("constraint", "row", "message", "details"),
    [
        (
            "cage: {cells: r1c1:r1c3, sum: 12}",
            "149",
            "cage at r1c1 adds up to 14, not 12",
            {"actual": 14, "sum": 12},
        ),
        (
            "cage: {cells: r1c1:r1c3, sum: 12}",
            "39",
            "cage at r1c1 adds up to at least 13, not 12",
            {"expected": 12},
        ),
        (
            "sum: {cells: r1c1:r1c2, sum: 12, name: top}",
            "2",
            "top adds up to at most 11, not 12",
            {"actual": 11},
        ),
        ("cage: r1c1:r1c3", "444", "4 occurs 3 times in cage at r1c1: r1c1, r1c2 and r1c3", {"symbol": "4"}),
        ("thermo: r1c1:r1c3", "3.4", "thermo at r1c1: 3 at r1c1 must be at least 2 below 4 at r1c3", {}),
        (
            "arrow: {circle: r1c1, cells: r1c2:r1c3}",
            ".78",
            "arrow at r1c1 adds up to 15, but its circle is at most 9",
            {},
        ),
        ("x_sum: {cells: r1c1:r1c3, sum: 9}", "251", "x_sum at r1c1 adds up to 7, not 9", {"actual": 7}),
        ("x_sum: {cells: r1c1:r1c3, sum: 9}", "1", "x_sum at r1c1 cannot add up to 9 with 1 at r1c1", {}),
        (
            "skyscraper: {cells: r1c1:r1c3, count: 1}",
            "132",
            "skyscraper at r1c1 sees 2, not 1",
            {"actual": 2},
        ),
        (
            "sandwich: {cells: r1c1:r1c3, sum: 2}",
            "139",
            "sandwich at r1c1 adds up to 3, not 2",
            {"actual": 3},
        ),
        (
            "quadruple: {cells: r1c1:r1c2, symbols: 1 2}",
            "13",
            "quadruple at r1c1 lacks 2",
            {"missing": ["2"]},
        ),
        ("numbered_room: {cells: r1c1:r1c2, value: 3}", "12", "numbered_room at r1c1 points at 1, not 3", {}),
        (
            "numbered_room: {cells: r1c1:r1c2, value: 3}",
            "31",
            "numbered_room at r1c1 has no cell number 3",
            {},
        ),
        ("x_sum: {cells: r1c1:r1c2, sum: 3}", "15", "x_sum at r1c1 adds up to 1, not 3", {}),
        ("column_index: r1c1", "23", "column_index at r1c1: 2 at r1c1 means that r1c2 holds 1, not 3", {}),
    ],
)
def test_violations_say_what_to_mend(constraint, row, message, details):
    (violation,) = report(constraint, row).violations
    assert violation.message == message
    assert details.items() <= violation.details.items()
    assert violation.cells == tuple((0, column) for column, symbol in enumerate(row) if symbol != ".")


@pytest.mark.parametrize(
    ("constraint", "possible", "impossible"),
    [
        ("sum: {cells: r1c1:r1c3, sum: 11}", "9", "99"),
        ("sum: {cells: r1c1:r1c3, sum: 20}", "2", "1"),
        ("double_arrow: r1c1:r1c3", "7.2", "7.3"),
        ("thermo: r1c1:r1c4", "1..4", "1..3"),
        ("slow_thermo: r1c1:r1c4", "2..2", "2..1"),
        ("between: r1c1:r1c3", "4.6", "4.5"),
        ("renban: r1c1:r1c3", "4.6", "4.7"),
        ("sandwich: {cells: r1c1:r1c9, sum: 0}", "1", "12"),
    ],
)
def test_a_partial_board_fails_as_soon_as_its_check_is_impossible(constraint, possible, impossible, engine):
    assert report(constraint, possible).status == Status.INCOMPLETE
    assert report(constraint, impossible).status == Status.INVALID


@pytest.mark.parametrize("total", [0, 1])
def test_a_sandwich_of_a_single_symbol(total):
    rules = sr.loads(f"size: 1\nunits: []\nconstraints: [sandwich: {{cells: r1c1, sum: {total}}}]")
    assert rules.is_valid("1") == (total == 0)
