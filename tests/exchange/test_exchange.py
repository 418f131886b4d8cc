"""SudokuMaker in, SudokuPad in and out, f-puzzles out, and f-puzzles' odd corners."""

import json
import random
import re
from urllib.parse import quote, unquote

import pytest
from support.fpuzzle_samples import EVERYTHING, puzzle
from support.manual import board_of
from support.samples import ROOT
from support.sudokumaker_samples import SHORTHAND, TYPES, clue, maker

import sudoku_rules as sr
from sudoku_rules.exchange import lz_string
from sudoku_rules.exchange.sudokumaker import importer as sudokumaker

BOXES = {"type": 1, "regions": [row // 3 * 3 + column // 3 for row in range(9) for column in range(9)]}


@pytest.mark.parametrize(("number", "keys", "passes", "fails"), TYPES)
def test_each_sudokumaker_type(number, keys, passes, fails):
    base = [BOXES] if number in (14, 404) else []
    constraint = {"type": number, **keys}
    rules = sr.Ruleset.from_dict(maker(*base, constraint))
    assert (rules.is_valid(board_of(passes)), rules.is_valid(board_of(fails))) == (True, False)
    assert sr.Ruleset.from_dict(
        maker(*base, constraint | {"disabled": True}, {"type": 100, "cells": [80]})
    ).is_valid(board_of(fails))


def test_every_type_has_its_boards():
    assert {number for number, *_ in TYPES} == set(sudokumaker._TYPES)


@pytest.mark.parametrize("lifts", [True, False])
def test_a_dot_may_lift_the_other_dots_ban(lifts):
    white = {"type": 200, "clues": [{"edge": 1, "value": 1}], "overrideNegativeRatios": lifts}
    rules = sr.Ruleset.from_dict(maker(white, {"type": 201, "clues": [], "negative": [2]}))
    assert rules.is_valid(board_of("1 2")) == lifts


def test_sudokumaker_links_files_and_scripts(write):
    script = {"type": 1000, "definition": {"name": "Fox", "backend": {"code": "throw 1"}}}
    text = json.dumps(
        maker(BOXES, script, type="sudoku", name="Den", cells=[{"value": 4, "given": True}] + [{}] * 80)
    )
    link = "https://sudokumaker.app/?puzzle=" + quote(lz_string.compress(text).replace("/", "-"))
    for source in (link, write(text)):
        with pytest.raises(sr.RulesetError, match="'Fox' is JavaScript"):
            sr.load(source)
        rules = sr.load(source, as_written=True)
        assert (rules.name, rules.givens[0, 0], rules.to_dict()["units"]) == (
            "Den",
            "4",
            ["rows", "columns", "boxes"],
        )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (maker({"type": 777}), "type 777"),
        (maker({"type": 2003, "areas": []}), "'areas'"),
        (maker({"type": 100, "cells": [81]}), "off the"),
        (maker(wraps=True), "'wraps'"),
        (maker(type="sudoku", width=9, height=6), "differ"),
        (maker() | {"formatVersion": "1.10.0"}, "newest known"),
    ],
)
def test_what_sudokumaker_may_mean_is_refused(data, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.Ruleset.from_dict(data)


@pytest.mark.parametrize("seed", range(5))
def test_packing(seed):
    rng = random.Random(seed)
    for length in range(1, 120):
        text = "".join(rng.choices("ab{c}"[: seed + 1], k=length))
        assert lz_string.decompress(lz_string.compress(text)) == text


def test_packing_ends_as_lz_string_does():
    """These were packed by Python's lzstring."""
    assert lz_string.compress("{cells:[[{},{}],[{},{}]]}") == "N4YwpgNhDOBcDa9gF8A0KC6qlsx5QA=="
    # These bits fill their last digit, so one more follows.
    assert lz_string.compress("aaaaaaaaaaaaaaaa") == "IY1/EA=="


def test_sudokumakers_newest_and_oldest_files():
    newest = maker(BOXES, type="sudoku", width=9, height=9, messages={"completion": "Well done"})
    oldest = {"formatVersion": "1.2.0", "sudoku": maker(BOXES, type="sudoku")["puzzle"]}
    for data in (newest | {"formatVersion": "1.6.0"}, oldest):
        assert sr.loads(json.dumps(data)).to_dict()["units"] == ["rows", "columns", "boxes"]


@pytest.mark.parametrize(
    ("constraints", "passes", "fails"),
    [
        ([{"type": 406, "lines": [[0, 1]], "groups": [0b11110, 0b1111000000]}], "1 9", "1 5"),
        (
            [{"type": 1, "regions": [0, 0, -1] + [-1] * 78}, {"type": 404, "lines": [[0, 1, 2]]}],
            "1 2 3",
            "1 2 4",
        ),
        ([{"type": 200, "negative": [1]}, {"type": 200, "clues": [{"edge": 1, "value": 1}]}], "1 2", "1 2 3"),
        ([{"type": 301, "cages": [{"cells": [], "value": 4}, {"cells": [0], "value": 4}]}], "4", "5"),
    ],
)
def test_sudokumakers_corners(constraints, passes, fails):
    rules = sr.Ruleset.from_dict(maker(*constraints))
    assert (rules.is_valid(board_of(passes)), rules.is_valid(board_of(fails))) == (True, False)


def test_a_double_arrow_with_no_middle_is_a_doubt():
    with pytest.raises(sr.RulesetError, match="too short to be a rule"):
        sr.Ruleset.from_dict(maker({"type": 409, "lines": [[0, 1]]}))


@pytest.mark.parametrize(
    ("entry", "is_refused"),
    [
        ("little_killer: {cells: r1c2 r2c3, sum: 5}", True),
        ("little_killer: {cells: r1c2 r2c1, sum: 5}", False),
        ("xv: {cells: r1c1 r1c2, sum: 15}", True),
        ("region_sum: r1c3 r1c4 r2c4 r2c3 r1c3", True),
        ("region_sum: r1c3 r1c4 r2c4 r2c3", False),
    ],
)
def test_fpuzzles_is_not_given_what_others_would_misread(entry, is_refused, cli, write):
    run = cli("convert", write(f"extends: classic\nconstraints:\n  - {entry}"), "--to", "fpuzzles")
    assert (run.code == 2, "other programs" in run.err) == (is_refused, is_refused)


def scl_of(rules):
    return json.loads(lz_string.decompress(unquote(rules.to_link().partition("/scl")[2])))


def test_a_link_has_the_shapes_of_the_svg():
    rules = sr.load(ROOT / "docs/examples/mixed.yaml")
    scl, svg = scl_of(rules), rules.to_svg()
    circles = {
        (round(48 * x), round(48 * y))
        for shape in scl["underlays"] + scl["overlays"]
        if "rounded" in shape
        for y, x in [shape["center"]]
    }
    assert circles and circles <= {
        (round(float(x)), round(float(y))) for x, y in re.findall('cx="(.*?)" cy="(.*?)"', svg)
    }
    assert {"cells": [[0, 0], [0, 1], [1, 0]], "value": "12", "unique": True} in scl["cages"]
    assert "Thermometer: The digits rise" in scl["metadata"]["rules"]
    assert rules.is_solved(scl["metadata"]["solution"])


@pytest.mark.parametrize("name", ["classic", "windoku", "samurai", "16x16"])
def test_every_unit_reaches_sudokupad(name):
    rules = sr.load(name)
    scl = scl_of(rules)
    units = [*scl["regions"], *(cage["cells"] for cage in scl["cages"] if cage.get("unique"))]
    lines = 0 if scl["metadata"].get("norowcol") else sum(rules.shape)
    assert len(units) + lines == len({rule.cells for rule in rules.rules})


def test_sudokupad_links_bring_givens_regions_and_cages():
    killer = sr.load(ROOT / "docs/examples/killer.yaml")
    assert sr.load(killer.to_link(), as_written=True).solve() == killer.solve()
    link = f"sudokupad.app/ctc{lz_string.compress(SHORTHAND)}"
    with pytest.raises(sr.RulesetError, match="only a picture"):
        sr.load(link)
    rules = sr.load(link, as_written=True)
    assert (rules.name, str(rules.solve()).split(), rules.rules[4].kind) == (
        "It's, [a]: pair",
        ["12", "21"],
        "cage",
    )
    with pytest.raises(sr.RulesetError, match="needs the network"):
        sr.load("https://sudokupad.app/sclera12")


def test_fpuzzles_export(cli, write):
    before = sr.Ruleset.from_dict(EVERYTHING)
    assert sr.loads(cli("convert", write(json.dumps(EVERYTHING)), "--to", "fpuzzles").out) == before
    for name in ("windoku", "diagonal", "miracle", "latin"):
        assert cli("convert", name, "--to", "fpuzzles").code == 0
    odd = (
        "extends: classic\nconstraints: [greater: r1c1 r1c2, odd: r1c1, modular: {cells: r2c1:r2c4, mod: 4}]"
    )
    run = cli("convert", write(odd), "--to", "fpuzzles")
    assert (run.code, run.out, "`greater` and `modular`" in run.err) == (2, "", True)
    assert cli("convert", "samurai", "--to", "fpuzzles").code == 2


@pytest.mark.parametrize(
    ("size", "keys", "passes", "fails"),
    [
        (9, {"negative": ["ratio"], "ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}, "1 3 6", "1 3 9"),
        (
            12,
            {"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R1C3", "R1C4"]]}]},
            "1 2 5 7",
            "1 11 9 12",
        ),
        (9, {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}]}, ". 2 / 3", ". 2 / 4"),
        (9, {"boxindexer": [{"cells": ["R1C2"]}]}, ". 4 / 2", ". 4 / 3"),
        (7, {"entropicline": [{"lines": [["R1C1", "R1C2"]]}]}, "2 3", "3 5"),
    ],
)
def test_fpuzzles_corners(size, keys, passes, fails):
    rules = sr.Ruleset.from_dict(puzzle(size, **keys))
    for corner, is_valid in ((passes, True), (fails, False)):
        rows = [row.split() for row in corner.split("/")] + [[]] * size
        assert rules.is_valid([(row + ["."] * size)[:size] for row in rows[:size]]) == is_valid


def test_a_little_killer_of_0_says_nothing():
    data = puzzle(littlekillersum=[{"cells": ["R1C2", "R2C1"], "value": "0"}])
    with pytest.raises(sr.RulesetError, match="littlekillersum"):
        sr.Ruleset.from_dict(data)
    assert sr.Ruleset.from_dict(data, as_written=True).count_solutions(limit=None) == 288


def test_an_x_sum_of_0_starts_with_0():
    rules = sr.Ruleset.from_dict(maker({"type": 502, **clue(11, 0)}, minDigit=0, maxDigit=8))
    assert (rules.is_valid(board_of("0 5")), rules.is_valid(board_of("1 0"))) == (True, False)


def test_rules_in_the_metadata_are_not_dropped():
    rules = sr.Ruleset.from_dict(puzzle(cage=[{"value": "antiknight: true"}]))
    assert rules.to_dict()["constraints"] == ["anti_knight"]
    with pytest.raises(sr.RulesetError, match="norowcol"):
        sr.Ruleset.from_dict(puzzle(metadata={"norowcol": True}))
