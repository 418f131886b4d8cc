"""Made clues are true, give one solution, and lie as a setter would lay them."""

import math
import random
from functools import cache
from itertools import combinations, pairwise, permutations, product

import pytest
from support import plain
from support.clued import boxes_map

import sudoku_rules as sr
from sudoku_rules import engine as engines

CELLS = list(product(range(1, 5), repeat=2))
VALUES = [1, 2, 3, 4]
BUILT_IN = [
    *("difference", "ratio", "xv", "greater", "cage", "sum", "little_killer", "arrow", "double_arrow"),
    *("zipper", "thermo", "slow_thermo", "whisper", "renban", "nabner", "palindrome", "between", "modular"),
    *("odd", "even", "minimum", "maximum", "quadruple", "column_index", "row_index"),
    *("sandwich", "x_sum", "skyscraper", "numbered_room"),
]
# Each with its definition, and its meaning in plain Python.
DEFINED = {
    "swing": (
        {"window": 2, "where": "(a + b) % 2 == 1", "draw": "line"},
        lambda v: all((a + b) % 2 for a, b in pairwise(v)),
    ),
    "product": (
        {"params": ["n"], "where": "prod(v) == n", "draw": "cage"},
        lambda v, n: n == math.prod(v),
    ),
    "gap": ({"params": ["n"], "where": "abs(a - b) == n", "draw": "dot"}, lambda v, n: abs(v[0] - v[1]) == n),
    "ends": (
        {"params": ["n"], "where": "v[0] + v[-1] == n", "draw": "outside"},
        lambda v, n: v[0] + v[-1] == n,
    ),
}


def by_threes(v):
    """The line adds up to a multiple of 3."""
    return sum(v) % 3 == 0


MEANINGS = {name: meaning for name, (_, meaning) in DEFINED.items()} | {"by_threes": by_threes}
KINDS = [*BUILT_IN, *MEANINGS]


@cache
def latin_squares():
    rows = list(permutations(VALUES))
    squares = [()]
    for _ in range(4):
        squares = [
            (*square, row)
            for square in squares
            for row in rows
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return [dict(zip(CELLS, sum(square, ()), strict=True)) for square in squares]


def cells_in(text):
    return [tuple(map(int, name[1:].split("c"))) for name in text.split()]


def made_entries(puzzle):
    """Each entry as its kind and its keys, with cells as tuples."""
    for entry in puzzle.rules.to_dict().get("constraints", ()):
        [(kind, keys)] = entry.items()
        keys = {"cells": keys} if isinstance(keys, str) else keys
        yield (
            kind,
            {key: cells_in(each) if key in ("cells", "circle") else each for key, each in keys.items()},
        )


def is_true(kind, keys, board):
    if kind in MEANINGS:
        numbers = {key: each for key, each in keys.items() if key != "cells"}
        return MEANINGS[kind]([board[cell] for cell in keys["cells"]], **numbers)
    return plain.holds([(kind, keys)], board, VALUES, None)


def clue_of(puzzle, name):
    text = puzzle.rules.to_dict()["clues"][name]
    return text.split() if " " in text else list("".join(text.split()))


def groups_in(labels):
    return [[place for place, each in enumerate(labels) if each == label] for label in dict.fromkeys(labels)]


def cells_by_label(labels, size):
    return [[(place // size + 1, place % size + 1) for place in group] for group in groups_in(labels)]


@pytest.mark.parametrize("seed", range(2 * len(KINDS)))
def test_brute_force_finds_one_solution_of_which_every_clue_is_true(seed):
    rng = random.Random(seed)
    using = list(dict.fromkeys([KINDS[seed // 2], *rng.sample(KINDS, seed % 2 * rng.randint(1, 2))]))
    regions = rng.choice(["boxes", "regions", None])
    more_units = {"boxes": ["boxes"], "regions": [{"region": {"over": "regions"}}], None: []}[regions]
    data = {
        "size": 4,
        "clues": ["regions"] if regions == "regions" else [],
        "units": ["rows", "columns", *more_units],
        "define": {name: definition for name, (definition, _) in DEFINED.items()},
    }
    rules = sr.Ruleset.from_dict(data, kinds={"by_threes": by_threes})
    most_givens = rng.choice([None, 4])
    puzzle = rules.generate(seed, using=using, givens=most_givens, symmetry=rng.choice([None, "rotate"]))

    entries = list(made_entries(puzzle))
    labels = clue_of(puzzle, "regions") if regions == "regions" else boxes_map(4)
    units = cells_by_label(labels, 4) if regions else []
    givens = {(r, c): int(symbol) for r, c in CELLS if (symbol := puzzle.rows[r - 1][c - 1])}
    solutions = [
        board
        for board in latin_squares()
        if givens.items() <= board.items()
        and all(len({board[cell] for cell in unit}) == 4 for unit in units)
        and all(is_true(kind, keys, board) for kind, keys in entries)
    ]
    assert {kind for kind, _ in entries} == set(using)
    assert len(givens) <= (most_givens or 15)
    assert [list(board.values()) for board in solutions] == [
        [int(symbol) for row in rules.solve(puzzle).rows for symbol in row]
    ]
    for kind, keys in entries:
        assert not all(is_true(kind, keys, board) for board in latin_squares()), "it says nothing"


def is_joined(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {(r, c) for r, c in cells if any(abs(r - y) + abs(c - x) == 1 for y, x in reached)}
    return len(reached) == len(cells)


@pytest.mark.parametrize("seed", range(3))
def test_lines_neither_cross_nor_share_cells(seed):
    puzzle = sr.load("6x6").generate(seed, using="thermo, arrow, renban", givens=6)
    lines = [keys.get("circle", []) + keys["cells"] for _, keys in made_entries(puzzle)]
    cells = [cell for line in lines for cell in line]
    steps = [step for line in lines for step in pairwise(line)]
    middles = [(r + y, c + x) for (r, c), (y, x) in steps]
    assert len(set(cells)) == len(cells)
    assert len(set(middles)) == len(middles)
    assert all(max(abs(r - y), abs(c - x)) == 1 for (r, c), (y, x) in steps)


@pytest.mark.parametrize("seed", range(3))
def test_cages_are_joined_and_do_not_overlap(seed):
    puzzle = sr.load("6x6").generate(seed, using=["cage", "sum", "thermo"], givens=6)
    cages = [keys["cells"] for kind, keys in made_entries(puzzle) if kind != "thermo"]
    assert all(map(is_joined, cages))
    assert not any(set(one) & set(other) for one, other in combinations(cages, 2))


def test_no_clue_and_no_given_is_spare():
    rules = sr.load("4x4")
    for seed in range(5):
        puzzle = rules.generate(seed, using="difference")
        entries = puzzle.rules.to_dict()["constraints"]
        for spare in entries:
            fewer = rules.extend(constraints=[entry for entry in entries if entry is not spare])
            assert len(entries) == 1 or fewer.count_solutions(str(puzzle)) == 2
        for cell in rules.cells:
            assert puzzle[cell] is None or puzzle.rules.count_solutions(puzzle.replace({cell: None})) == 2


@pytest.mark.parametrize("size", [4, 5, 6, 7, 9])
def test_a_jigsaw_has_joined_regions_of_equal_size(size):
    puzzle = sr.load("jigsaw", size=size).generate(size)
    regions = cells_by_label(clue_of(puzzle, "regions"), size)
    assert [len(region) for region in regions] == [size] * size
    assert all(map(is_joined, regions))
    areas = [len({r for r, _ in region}) * len({c for _, c in region}) for region in regions]
    assert max(areas) > size, "they are all rectangles"
    assert puzzle.rules.count_solutions(puzzle) == 1


def test_a_killer_has_the_sums_of_its_solution():
    rules = sr.load("killer", size=6)
    puzzle = rules.generate(1)
    solution = "".join(str(rules.solve(puzzle)).split())
    cages, sums = groups_in(clue_of(puzzle, "cages")), clue_of(puzzle, "sums")
    assert sorted(place for cage in cages for place in cage) == list(range(36))
    assert [int(sums[cage[0]]) for cage in cages] == [sum(int(solution[p]) for p in cage) for cage in cages]
    assert rules.count_solutions(puzzle) == 1


@pytest.mark.parametrize("name", ["sandwich", "skyscrapers", "suguru", "star-battle"])
def test_what_a_genre_lacks_is_made(name):
    rules = sr.load(name, size=6)
    puzzle = rules.generate(1)
    assert set(puzzle.rules.to_dict()["clues"]) >= set(rules.to_dict()["clues"])
    assert puzzle.rules.count_solutions(puzzle) == 1


@pytest.mark.parametrize(
    ("rules", "wishes", "cause"),
    [
        ("extends: 4x4", {"using": "thermos"}, "did you mean 'thermo'"),
        ("extends: 4x4", {"using": "boxes"}, "a unit, and no clue"),
        ("extends: 4x4", {"using": "anti_king"}, "do not name one group of cells"),
        ("extends: 4x4", {"using": "clone"}, "does not show where it may lie"),
        ("extends: 4x4\ndefine: {never: {where: sum(v) < 0}}", {"using": "never"}, "found no place"),
        ("extends: 4x4\ndefine: {ever: {where: sum(v) > 0}}", {"using": "ever"}, "found no place"),
        ("extends: 4x4", {"givens": -1}, "0 or more"),
        ("extends: 4x4", {"givens": 16}, "nothing to solve"),
        ("extends: 4x4", {"givens": 2}, "only 2 givens"),
        ("extends: 4x4\ngivens: {r1c1: 1}", {"using": "cage", "givens": 0}, "1 given of their own"),
        ("extends: 6x6\nconstraints: [negative: [ratio, difference]]", {"using": "ratio"}, "before any clue"),
        (
            "extends: 4x4\nclues: [m]\nconstraints: [quadruple: {over: 2x2, symbols: m}]",
            {},
            "cannot be generated",
        ),
        (
            "extends: killer\nclues: [p]\nconstraints: [custom: {over: cages, at: p, where: prod(v) == p}]",
            {},
            "the same cages",
        ),
        ("extends: hitori", {}, "cannot be generated"),
        ("size: 3\nsymbols: .#\nblanks: '?'\nunits: []", {}, "every cell would have to be given"),
    ],
)
def test_what_cannot_be_made_is_refused(rules, wishes, cause, monkeypatch):
    monkeypatch.setattr("sudoku_rules.generate.grounds._MOST_MAPS", 20)
    with pytest.raises(sr.SudokuRulesError, match=cause):
        sr.loads(rules).generate(1, **wishes)


@pytest.mark.parametrize("count", [24, 30, 50])
def test_with_no_other_clue_the_givens_are_exactly_as_many(count):
    puzzle = sr.load("classic").generate(1, givens=count)
    assert sum(symbol is not None for row in puzzle.rows for symbol in row) == count


def test_levels_and_symmetry_hold_beside_clues():
    rules = sr.load("6x6")
    puzzle = rules.generate(1, "easy", symmetry="rotate", using="thermo")
    filled = [symbol is not None for row in puzzle.rows for symbol in row]
    assert (rules.rate(puzzle).level, filled) == ("easy", filled[::-1])


@pytest.mark.parametrize(
    ("name", "size", "using"), [("6x6", None, "arrow ratio"), ("jigsaw", 6, ""), ("killer", 4, "")]
)
def test_a_seed_gives_the_same_clues_on_every_engine(name, size, using, monkeypatch):
    made = []
    for engine in ("python", sr.ENGINE):
        monkeypatch.setattr(engines, "ENGINE", engine)
        puzzle = sr.load(name, size=size).generate(3, using=using, givens=12)
        made.append((str(puzzle), puzzle.rules.to_dict()))
    assert made[0] == made[1]


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(
    ("rules", "using"),
    [
        (["-r", "6x6"], ["--using", "thermo,xv"]),
        (["-r", "jigsaw", "--size", 6], []),
        (["-r", "killer", "--size", 4], ["--using", "odd"]),
        (["-r", "skyscrapers", "--size", 4], []),
    ],
)
def test_commands_read_the_clues_back(rules, using, form, cli, write, tmp_path):
    made = cli("generate", *rules, *using, "--seed", 1, "--format", form).out
    path = write(made, "made.jsonl" if form == "json" else "made.csv")
    assert [cli(command, path, *rules).code for command in ("check", "rate", "hint")] == [0, 0, 0]
    assert "one solution" in cli("solve", path, *rules).out
    assert cli("draw", path, *rules, "-o", tmp_path / "sheet.html", "--answers").code == 0


def test_each_file_has_its_own_pages_on_a_sheet(cli, write, tmp_path):
    killers = write(cli("generate", "-r", "killer", "--size", 4, "-n", 2).out, "killers.csv")
    jigsaws = write(cli("generate", "-r", "jigsaw", "--size", 4, "-n", 3).out, "jigsaws.csv")
    assert cli("draw", killers, jigsaws, "-o", tmp_path / "sheet.html", "--answers").code == 0
    _, *pages = (tmp_path / "sheet.html").read_text(encoding="utf-8").split("<section><h1>")
    headings = [page.split("<main")[0] for page in pages]
    assert [page.count("<svg") for page in pages] == [2, 3, 2, 3]
    assert ["cage" in heading for heading in headings] == [True, False, False, False]
    assert ["answers" in heading for heading in headings] == [False, False, True, True]
    assert "several files make a sheet" in cli("draw", killers, jigsaws).err


def test_a_number_is_true_of_every_group_that_has_its_cell():
    rules = sr.loads(
        "extends: 6x6\nclues: [m]\nconstraints: [custom: {at: m, over: 2x2, where: prod(v) == m}]"
    )
    for seed in range(3):
        assert rules.count_solutions(rules.generate(seed)) == 1


def test_a_jigsaw_may_have_a_rule_that_runs_in_python():
    data = {
        "extends": "jigsaw",
        "size": 4,
        "constraints": [{"custom": {"over": "board", "where": lambda v: v[0] < v[-1]}}],
    }
    rules = sr.Ruleset.from_dict(data)
    assert rules.count_solutions(rules.generate(1)) == 1


def test_numbers_are_not_only_small():
    rules = sr.loads(
        "extends: 6x6\ndefine: {squares: {params: [n], where: sum(x * x for x in v) == n, draw: cage}}"
    )
    assert max(keys["n"] for _, keys in made_entries(rules.generate(1, using="squares", givens=6))) > 36


def test_one_seed_gives_different_genres_different_solutions():
    rules = sr.load("6x6")
    puzzles = [rules.generate(1, using=kind, givens=12) for kind in ("cage", "thermo", "")]
    assert len({str(rules.solve(puzzle)) for puzzle in puzzles}) == 3


@pytest.mark.parametrize("name", ["skyscrapers", "sandwich"])
@pytest.mark.parametrize("form", ["text", "json"])
def test_a_margin_with_gaps_is_not_passed_over(name, form, cli, write):
    made = cli("generate", "-r", name, "--size", 4, "--seed", 1, "--format", form).out
    run = cli("check", write(made, "made.jsonl" if form == "json" else "made.csv"))
    assert (run.code, "would not be applied" in run.err) == (2, True)
