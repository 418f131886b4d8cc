"""The `where` language against Python's own evaluation, and the groups that it runs on."""

import itertools
import random

import pytest
from support.conditions import condition, directly, groups_of

import sudoku_rules as sr
from sudoku_rules import limits


def ruleset(where, length, symbols):
    return sr.Ruleset.from_dict(
        {
            "size": f"1x{length}",
            "symbols": symbols,
            "define": {"mine": {"params": ["k", "ks"], "where": where}},
            "constraints": [{"mine": {"cells": f"r1c1:r1c{length}", "k": 2, "ks": [3, 1, 2]}}],
        }
    )


@pytest.mark.parametrize("seed", range(8))
def test_random_conditions_agree_with_direct_evaluation(seed, monkeypatch):
    rng, mixed = random.Random(seed), 0
    if seed == 0:
        monkeypatch.setattr(limits, "AUTOMATON_STEPS", 0)
    for _ in range(60):
        length = rng.randint(1, 4)
        symbols = rng.choice([[0, 1, 2, 3], [1, 2, 3, 4], [-2, 0, 1], [0, 1]])
        symbols = symbols if len(symbols) > 2 or length > 2 else [0, 1, 2]
        where = f"({condition(rng, rng.randint(1, 3), list('abcd'[:length]))}) and len(v) > 0"
        if len(where) > limits.WHERE_CHARACTERS:
            continue
        rules, holds = ruleset(where, length, symbols), directly(where)
        boards = list(itertools.product(symbols, repeat=length))
        expected = list(map(holds, boards))
        assert rules.validate_many(boards).valid.tolist() == expected, where
        mixed += len(set(expected)) == 2
        if length > 2 and seed:
            # An automaton fails a partial group exactly when no way of filling it holds.
            partial = [rng.choice([None, value]) for value in rng.choice(boards)]
            fillings = itertools.product(*(symbols if value is None else [value] for value in partial))
            assert rules.is_valid(partial) == any(map(holds, fillings)), where
    assert mixed > 20


@pytest.mark.parametrize(
    ("where", "board", "holds"),
    [
        ("a // b > 0 or c == 1", [1, 0, 1], True),
        ("a // b != c", [1, 0, 1], False),
        ("not a % b + c", [1, 0, 0], False),
        ("v[a] != 9", [3, 0, 0], False),
        ("v[a - 1] != 9", [0, 0, 0], False),
        ("a not in (1, v[b])", [0, 3, 0], False),
        ("a in (1, v[b])", [1, 3, 0], False),
        ("all(v[i] <= v[i + 1] for i in range(len(v) - 1))", [0, 1, 1], True),
        ("all(v[i - 1] <= v[i] for i in range(len(v)))", [1, 1, 1], False),
        ("v == v[::-1]", [1, 2, 1], True),
        ("(a, c) in ((1, 2), (3, 0))", [3, 1, 0], True),
        ("sum(v) in range(5, 500)", [3, 1, 1], True),
        ("sum(v[: a // b]) >= 0", [1, 0, 1], False),
        ("sum(x * y for x in v for y in ks if x > y) == 11", [3, 2, 0], True),
        ("a + b == 3 == c == sum(k)+1", [1, 2, 3], True),
        ("a + b == 3 == c", [1, 2, 2], False),
        ("a == b == c", [1, 1, 2], False),
        ("prod(v) == 0", [3, 2, 0], True),
        ("prod(v) != 6", [3, 2, 1], False),
        ("a < b\nand b < c", [0, 1, 2], True),
        ("v.count('3') == 2", [3, 0, 3], True),
    ],
)
def test_corners(where, board, holds, engine):
    assert ruleset(where, 3, "0-3").is_valid(board) == holds


@pytest.mark.parametrize("step", [1, 2, -1, -2])
@pytest.mark.parametrize("cut", ["a:b", "a:", ":b"])
def test_computed_slices_are_pythons(cut, step):
    where = f"sum(ks[{cut}:{step}]) + 10 * len(ks[{cut}:{step}]) == c"
    rules = ruleset(where, 3, "-6-36")
    for a, b in itertools.product(range(-6, 7), repeat=2):
        chosen = eval(f"[3, 1, 2][{cut}:{step}]", {"a": a, "b": b})
        right = sum(chosen) + 10 * len(chosen)
        verdicts = rules.validate_many([[a, b, c] for c in range(-6, 37)]).valid.tolist()
        assert verdicts == [c == right for c in range(-6, 37)]


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("__import__('os').system('true')", "only attribute"),
        ("open('x')", "no function 'open'"),
        ("v.__class__", "only attribute"),
        ("a ** b == c", r"`\*\*`"),
        ("a / b == c", "`//`"),
        ("a << b == c", "LShift"),
        ("a in [1, 2]", "tuple"),
        ("any(x for x, y in v)", "cannot take 1 value"),
        ("sorted(v[:a]) == v", "no fixed length"),
        ("row[0] > 1", "no cell is read"),
        ("lambda: v", "not allowed"),
        ("(x := c)", "not allowed"),
        ("c == 1.5", "whole number"),
        ("c is None", "not allowed"),
        ("c = 1", "`==`"),
        ("summ(v) > 1", "did you mean 'sum'"),
        ("sum(v, start=1) > 1", "not allowed"),
        ("sum(v) == total", "'total' is not declared"),
        ("a < b", "window: 2"),
        ("d > 1", "no `d`"),
        ("v[3] > 1", r"no 'v\[3\]'"),
        ("v[-4] > 1", r"no 'v\[-4\]'"),
        ("k > 1", "no cell is read"),
        ("v[1:, 2] > 1", "one number or one slice"),
        ("v == 1", "several numbers"),
        ("v > 1", "several numbers"),
        ("sum(c) > 1", "one number"),
        ("v[:a][0] > 1", "no fixed length"),
        ("c == 'x'", "not a symbol"),
        ("any(x == c for x in range(5))", "range could be longer"),
        ("any(x == c for x in range(a * b))", "range could be longer"),
        ("sum(v[::a]) > 1", "step"),
        ("-" * 900 + "c", "nest"),
        ("(" * 300 + "c" + ")" * 300, "expression"),
    ],
)
def test_outside_the_subset(where, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        ruleset(where, 3, "0-3")


@pytest.mark.parametrize(
    ("keys", "count", "first"),
    [
        ("over: cells", 12, "r1c1"),
        ("over: rows", 3, "r1c1 r1c2 r1c3 r1c4"),
        ("over: columns", 4, "r1c1 r2c1 r3c1"),
        ("over: 2x3", 4, "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3"),
        ("over: neighbours", 12, "r1c1 r1c2 r2c1"),
        ("over: orthogonal", 17, "r1c1 r1c2"),
        ("over: diagonal", 12, "r1c1 r2c2"),
        ("over: king", 29, "r1c1 r1c2"),
        ("over: [king, orthogonal]", 29, "r1c1 r1c2"),
        ("over: knight", 14, "r1c1 r2c3"),
        ("over: [rows, columns], window: 3", 10, "r1c1 r1c2 r1c3"),
        ("over: orthogonal, except: [r1c2 r1c1, r3c3 r3c4]", 15, "r1c1 r2c1"),
        ("cells: r3c4:r3c1, window: 2", 3, "r3c4 r3c3"),
    ],
)
def test_groups(keys, count, first):
    groups = groups_of(keys)
    assert (len(groups), len(set(groups)), groups[0]) == (count, count, first)


def test_the_boxes_are_boxes_or_else_the_first_map():
    assert groups_of("over: boxes", "2", "[regions: ab ab, regions: aa bb]") == ["r1c1 r2c1", "r1c2 r2c2"]
    assert groups_of("over: boxes", "2", "[regions: ab ab, boxes: 1x2]") == ["r1c1 r1c2", "r2c1 r2c2"]


def test_definitions_and_parameters_shadow_built_in_names():
    rules = sr.loads(
        "size: 1x3\nunits: []\n"
        "define:\n  thermo:\n    params: [sum, window, a]\n    where: sum(v) == sum + window + a\n"
        "constraints:\n  - thermo: {cells: r1c1:r1c3, sum: 3, window: 2, a: 1}"
    )
    assert [rules.is_valid(board) for board in ("321", "222", "122")] == [True, True, False]
    assert rules.rules[0].params["sum"] == 3


def test_a_product_compiles_and_a_wide_distinct_runs_in_python(cli, write):
    product = sr.loads("size: 9\nunits: []\nconstraints:\n  - custom: {over: rows, where: prod(v) == 362880}")
    assert not product._referee.rulebook.model.rules_in_python()
    assert not product.is_valid("77" + "." * 79)
    path = write(
        "size: 1x25\nunits: []\nconstraints:\n  - custom: {over: rows, where: distinct(v) == 24}", "wide.yaml"
    )
    boards = [[*range(1, 25), 1], [*range(1, 26)], [1] * 24 + [None]]
    assert sr.load(path).validate_many(boards).status.tolist() == [3, 1, 2]
    assert "evaluated in Python" in cli("show", path).out
