"""Clues in a rule file: how they are written, and what `at`, `over` and `where` make of them."""

import random
from itertools import product

import pytest
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.checks import Sum

AKARI = """
symbols: 0-1
clues: [walls]
holes: walls
constraints:
  - count: {over: runs, symbols: [1], times: 0-1}
  - count: {over: neighbours, symbols: [1], times: walls}
  - custom: {over: sight, where: any(v)}
"""


def load(entry, size="2x3", symbols="0-1", **clues):
    return sr.Ruleset.from_dict({"size": size, "symbols": symbols, "clues": clues, "constraints": [entry]})


def solutions(rules):
    return {"".join(str(board).split()) for board in rules.solutions()}


def fillings(holds, count=6, values=(0, 1)):
    return {"".join(map(str, v)) for v in product(values, repeat=count) if holds(v)}


@pytest.mark.parametrize(
    "grid",
    [
        "AAB\nABB",
        "AABABB",
        "A A B A B B",
        "A,A,B\r\nA,B,B\r\n",
        ["AAB", "ABB"],
        [[7, 7, 12], [7, 12, 12]],
        "aaAaAA",
    ],
)
def test_a_grid_may_be_packed_or_spaced_on_one_line_or_many(grid):
    rules = load({"cage": {"over": "m"}}, symbols="1-3", m=grid)
    assert [rule.cells for rule in rules.rules] == [((0, 0), (0, 1), (1, 0)), ((0, 2), (1, 1), (1, 2))]


def test_a_number_takes_its_group_and_a_cage_without_one_has_no_repeats(engine):
    rules = load({"cage": {"over": "m", "sum": "n"}}, symbols="1-3", m="AABCCB", n=". 3 . ? . .")
    holds = lambda v: v[0] + v[1] == 3 and v[2] != v[5] and v[3] != v[4]  # noqa: E731
    assert solutions(rules) == fillings(holds, values=(1, 2, 3))


def test_other_groups_are_skipped():
    rules = load({"count": {"over": "m", "symbols": "n", "times": 2}}, m="AABCCB", n="1.....")
    assert solutions(rules) == fillings(lambda v: v[:2] == (1, 1))


def test_a_margin_is_read_from_its_side():
    margin = {"top": ". . 1", "right": [2, None], "bottom": "2 . .", "left": ".1"}
    rules = load({"custom": {"at": "n", "where": "v[0] + len(v) - 1 == n + 1"}}, n=margin)
    assert {rule.cells[0] for rule in rules.rules} == {(0, 2), (1, 0)}
    assert sorted(rule.cells[-1] for rule in rules.rules) == [(0, 0), (0, 0), (1, 2), (1, 2)]


def test_an_item_of_a_margin_may_be_a_list():
    margin = {"left": ["1 1", 2], "top": [[2], 1, 1]}
    rules = sr.load("nonogram").extend(
        size="2x3", clues={"n": margin}, constraints=[{"blocks": {"clue": "n"}}]
    )
    assert solutions(rules) == {"101110"}


def test_a_grid_is_a_tuple_in_a_condition_and_a_value_in_a_walk(engine):
    condition = {"over": "rows", "where": "sum(x * m for x, m in zip(v, n)) == 3"}
    walk = {"over": "rows", "state": {"t": 0}, "step": {"t": "t + x * n"}, "where": "t == 3"}
    expected = fillings(lambda v: v[0] + 2 * v[1] == 3 == 3 * v[3] + 3 * v[5])
    for keys in (condition, walk):
        assert solutions(load({"custom": keys}, n="12.3?3")) == expected


def test_labels_compare_with_one_another_and_with_quoted_words():
    where = "(a == b) == (m[0] == m[1]) and (m[0] != 'on' or a) and m[0] != 'absent'"
    rules = load({"custom": {"over": "orthogonal", "where": where}}, size="1x4", m="on on On 7")
    assert solutions(rules) == {"1101"}
    at_labels = load({"custom": {"at": "m", "where": "a == (m == 'B')"}}, size="1x3", m="BW.")
    assert solutions(at_labels) == {"100", "101"}


def test_a_label_that_is_spelled_as_a_symbol_equals_it():
    rules = load(
        {"custom": {"over": "cells", "where": "a == m[0] or m[0] == 0 and a == 'B'"}}, "1x3", "A-C", m="C.A"
    )
    assert solutions(rules) == {"CBA"}


def test_a_walk_needs_no_where():
    rules = load({"custom": {"over": "rows", "each": "x == (m == 'y')"}}, m="ynynny")
    assert solutions(rules) == {"101001"}


def test_rays_are_up_right_down_and_left():
    where = "a == 0 and (run(rays[0]), run(rays[1]), run(rays[2]), run(rays[3])) == (1, 1, 0, n)"
    rules = load({"custom": {"at": "n", "over": "sight", "where": where}}, size="3x4", n=".....0......")
    expected = lambda v: (v[5], v[1], v[6], v[7], v[9], v[4]) == (0, 1, 1, 0, 0, 0)  # noqa: E731
    assert solutions(rules) == fillings(expected, 12)


def test_sight_starts_from_a_hole_and_stops_at_one():
    entry = {"custom": {"at": "w", "over": "sight", "where": "sum(run(r) for r in rays) == w"}}
    keys = {"size": "1x6", "symbols": "0-1", "holes": "w", "clues": {"w": ".3..?."}, "constraints": [entry]}
    assert solutions(sr.Ruleset.from_dict(keys)) == {"1.11.0", "1.11.1"}


def test_run_skips_what_a_generator_leaves_out():
    rules = sr.loads(
        "size: 1x4\nsymbols: 0-2\nconstraints: [custom: {over: rows, where: run(x for x in v if x - 2) == 2}]"
    )
    holds = lambda v: [*(x for x in v if x != 2), 0].index(0) == 2  # noqa: E731
    assert solutions(rules) == fillings(holds, 4, (0, 1, 2))


def plain_akari(walls, lamps):
    height, width = len(walls), len(walls[0])
    free = {(r, c) for r in range(height) for c in range(width) if walls[r][c] == "."}
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)

    def lamps_seen(row, column):
        count = 0
        for down, right in steps:
            cell = row + down, column + right
            while cell in free:
                count += cell in lamps
                cell = cell[0] + down, cell[1] + right
        return count

    for row, column in product(range(height), range(width)):
        near = [(row + down, column + right) for down, right in steps]
        mark = walls[row][column]
        if mark.isdigit() and not free.isdisjoint(near) and int(mark) != len(lamps.intersection(near)):
            return False
    return all((lamps_seen(*cell) == 0) == (cell in lamps) for cell in free)


@pytest.mark.parametrize("seed", range(12))
def test_an_akari_of_six_lines_has_the_plain_solutions(seed, engine):
    rng = random.Random(seed)
    walls = ["".join(rng.choices(".?01", weights=[9, 1, 1, 1], k=4)) for _ in range(3)]
    rules = sr.loads(AKARI).extend(clues={"walls": walls})
    assert rules.shape == (3, 4)
    lit = lambda v: {cell for cell, x in zip(rules.cells, v, strict=True) if x}  # noqa: E731
    expected = fillings(lambda v: plain_akari(walls, lit(v)), len(rules.cells))
    assert {board.replace(".", "") for board in solutions(rules)} == expected


def test_every_kind_with_cells_takes_over():
    rules = sr.loads(
        "extends: 4x4\nconstraints: [renban: {over: boxes}, whisper: {over: 2x2, difference: 1, name: w}]"
    )
    assert [rule.name for rule in rules.rules[12:18]] == [
        *(f"renban at {cell}" for cell in ("r1c1", "r1c3", "r3c1", "r3c3")),
        *("w at r1c1", "w at r1c2"),
    ]


def test_a_jigsaws_regions_are_its_boxes():
    rules = sr.loads(
        "extends: jigsaw\nclues: {regions: [AAAB, CABB, CCDB, CDDD]}\nconstraints: [region_sum: r1c1:r1c4]"
    )
    assert (rules.shape, rules.symbols[-1], len(rules.boxes)) == ((4, 4), "4", 4)
    assert sr.loads("extends: jigsaw\nconstraints: [region_sum: r1c1:r1c4, renban: {over: boxes}]").shape == (
        9,
        9,
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size: 4\nclues: {cages: AABB AABB CCDD CCD, sums: '" + "." * 16 + "'}", "cages: the map has"),
        (
            "size: 4\nclues: {cages: AABBAABBCCDDCCD., sums: ...............3}",
            "3 at r4c4, which is in no group",
        ),
        (
            "size: 4\nclues: {cages: AABBAABBCCDDCCDD, sums: 9...............}",
            "cage at r1c1: a sum of 9 is out",
        ),
        ("size: 4\nclues: {cages: AABBAABBCCDDCCDD, sums: x...............}", "expected a whole number"),
        ("size: 4\nclues: {cages: AABBAABBCCDDCCDD, sums: 10" + " ." * 14 + "}", "15 labels, not 16"),
        ("size: 4\nclues: {cages: AABBAABBCCDDCCDD, sums: {top: 1 2 3}}", "`top` has 3 numbers, not 4"),
        ("size: 4\nclues: {cages: AABBAABBCCDDCCDD, sums: {top: 1 2 3 4}}", "`sums` is a margin"),
        ("size: 4\nclues: {sums: {up: 1 2 3 4}}", "a margin has no 'up'"),
        ("size: 4\nclues: {sum: ................}", "no rule reads the clue 'sum'; did you mean 'sums'"),
        ("constraints: [odd: {at: marks}]", "there is no clue 'marks'"),
        ("constraints: [odd: cages]", "write `over: cages` or `at: cages`"),
        ("constraints: [sum: {cells: r1c1, sum: sums}]", "but not both"),
        ("constraints: [sum: {over: cages, total: sums}]", "has no key 'total'"),
        ("constraints: [sum: {over: cages}]", "sum needs `sum`"),
        ("constraints: [custom: {over: cages, where: sum(v) = sums}]", "compare with `==`"),
        ("constraints: [custom: {over: rows, where: 'run(rays[0])'}]", "`rays` needs `over: sight`"),
        (
            "size: 4\nclues: {sums: .O..............}\nconstraints: [custom: {at: sums, where: a == sums}]",
            "r1c2: expected a number",
        ),
        (
            "size: 4\nclues: {sums: 1...............}\nconstraints: [skyscraper: {count: sums}]",
            "must be a margin",
        ),
        ("clues: [row]", "cannot name a clue"),
        ("layers: {sums: 0-1}", "name of a layer"),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(sr.RulesetError, match=words.replace("(", r"\(")):
        sr.loads(f"extends: killer\n{text}")


def test_a_grid_does_not_set_a_size_that_would_drop_givens(write):
    write("extends: jigsaw\nsize: 4\ngivens: 1...............", "base.yaml")
    with pytest.raises(sr.RulesetError, match="3 rows, not 4"):
        sr.load(write("extends: base.yaml\nclues: {regions: [AAA, BBB, CCC]}", "puzzle.yaml"))


def test_groups_give_a_clue_too():
    as_map = "groups: {rooms: AAAA BBBB CCCC DDDD}"
    as_lists = "groups: {rooms: ['r1c1:r1c4', 'r2c1:r2c4', 'r3c1:r3c4', 'r4c1:r4c4']}"
    for keys in (as_map, as_lists, as_map.replace("groups", "clues")):
        rules = sr.loads(f"extends: star-battle\nsize: 4\n{keys}")
        assert rules.count_solutions(limit=None) == 2
        assert sr.loads(rules.to_yaml()) == rules


def test_a_suguru_has_as_many_symbols_as_its_largest_room():
    assert sr.loads("extends: suguru\nclues: {rooms: [AAAB, AAAB]}").symbols == tuple("123456")


def test_a_large_hitori_loads():
    rng = random.Random(0)
    numbers = [rng.choices(range(25), k=25) for _ in range(25)]
    rules = sr.Ruleset.from_dict({"extends": "hitori", "clues": {"numbers": numbers}})
    assert not rules.is_valid("0" * 625)


@pytest.mark.parametrize("name", ["binairo", "kakuro", "nonogram", "suguru", "hitori", "str8ts", "jigsaw"])
def test_a_copy_of_a_genre_extends_as_the_original_does(name, write):
    write((ROOT / "rulesets" / f"{name}.yaml").read_text(), "copy.yaml")
    assert sr.load(write("extends: copy.yaml\nsize: 12", "a.yaml")) == sr.loads(f"extends: {name}\nsize: 12")


def test_a_files_own_names_shadow_the_new_ones():
    rules = sr.loads(
        "size: 1x2\nsymbols: 1-3\nlayers: {run: [5], rays: [1]}\ngroups: {sight: A.}\n"
        "define: {mine: {params: [at], where: 'a == at + rays[0] + run[0] - 5'}}\n"
        "constraints: [mine: {over: sight, at: 2}]"
    )
    assert {board["r1c1"] for board in rules.solutions()} == {"3"}


@pytest.mark.parametrize(
    ("where", "is_a_sum"),
    [
        ("sum(v) == 7", True),
        ("7 == a + b + c + d", True),
        ("a + b - c == d + 1", True),
        ("2 * a + 3 * (b - c) < d", True),
        ("sum(v) >= 9", True),
        ("-sum(v) == -12", True),
        ("sum(v) < 0", True),
        ("2 * sum(v) == 14", False),
        ("sum(v) != 7", False),
    ],
)
def test_a_linear_condition_is_a_sum_with_the_same_verdicts(where, is_a_sum, engine):
    entry = {"custom": {"over": "rows", "where": where}}
    rules = sr.Ruleset.from_dict({"size": "1x4", "symbols": "1-3", "constraints": [entry]})
    assert isinstance(rules._referee.model.checks[0], Sum) == is_a_sum
    right = [v for v in product((1, 2, 3), repeat=4) if eval(where, dict(zip("abcd", v, strict=True), v=v))]
    assert solutions(rules) == {"".join(map(str, v)) for v in right}
    for board in product(range(4), repeat=4):
        can_hold = any(all(x in (0, y) for x, y in zip(board, v, strict=True)) for v in right)
        assert rules.is_valid(board) == can_hold


def test_a_walk_ends_on_its_number():
    walk = {"at": "n", "state": {"s": 0}, "step": {"s": "s + x"}, "where": "s == n"}
    assert solutions(load({"custom": walk}, n={"left": "3 0"})) == {"111000"}


def test_a_genre_keeps_its_symbols_under_a_file_that_adds_units(write):
    write("extends: binairo\nunits: [region: r1c1 r1c2]", "parent.yaml")
    assert sr.load(write("extends: parent.yaml\nsize: 4", "child.yaml")).symbols == ("0", "1")


def test_listed_rooms_may_overlap():
    rules = sr.loads("extends: suguru\nsize: 1x4\ngroups: {rooms: ['r1c1:r1c3', 'r1c2:r1c3', r1c4]}")
    assert rules.symbols == tuple("123")
