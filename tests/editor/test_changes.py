"""What the page's tools do to a file's text."""

import json
import re
from pathlib import Path

import pytest
from support.manual import KINDS, example_of
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.editor import changes
from sudoku_rules.editor.revision import Revision
from sudoku_rules.editor.stored import Contents
from sudoku_rules.editor.view import view_of
from sudoku_rules.grid.geometry import parse_cell

HEAD = "extends: 4x4\n"
FILES = sorted([*ROOT.glob("docs/examples/*.yaml"), *ROOT.glob("rulesets/*.yaml")])


def revision(text):
    return Revision(Path("puzzle.yaml"), Contents(text, "1"), ())


def change(tool, *arguments):
    return tool(*arguments).contents.text


def cells(names):
    return tuple(map(parse_cell, names.split()))


def added(text, kind="odd", on="r1c1", **keys):
    return change(changes.with_entry, revision(text), kind, cells(on), keys)


def deleted(text, name):
    [clue] = [clue for clue in view_of(revision(text))["puzzle"]["clues"] if clue["name"] == name]
    return change(changes.without_entry, revision(text), clue["entry"])


@pytest.mark.parametrize(
    "before, after",
    [
        ("", "constraints:\n  - odd: r1c1\n"),
        ("name: é😀 # last", "name: é😀 # last\nconstraints:\n  - odd: r1c1\n"),
        ("constraints:  # none\nname: x\n", "constraints:  # none\n  - odd: r1c1\nname: x\n"),
        ("constraints: []\n", "constraints:\n  - odd: r1c1\n"),
        ("constraints: [anti_king]  # a\n", "constraints: [anti_king, {odd: r1c1}]  # a\n"),
        ("constraints:\n- anti_king # a\n# b\n", "constraints:\n- anti_king # a\n- odd: r1c1\n# b\n"),
        ("constraints:\n    -   anti_king\n", "constraints:\n    -   anti_king\n    - odd: r1c1\n"),
        (
            "constraints:\n  - custom:\n      cells: r2c2\n      where: >-\n        a > 1\n\nname: x\n",
            "constraints:\n  - custom:\n      cells: r2c2\n      where: >-\n        a > 1\n"
            "  - odd: r1c1\n\nname: x\n",
        ),
    ],
)
def test_an_entry_is_added_in_the_style_of_its_list(before, after):
    assert added(HEAD + before) == HEAD + after


@pytest.mark.parametrize(
    "before, after",
    [
        ("\n  # a\n  - odd: r1c1  # its own\n  # b\n  - anti_king\n", "\n  # a\n  # b\n  - anti_king\n"),
        ("\n  - anti_king\n  - odd:\n      cells: r1c1\n# end\n", "\n  - anti_king\n# end\n"),
        (" [odd: r1c1, anti_king]\n", " [anti_king]\n"),
        (" [anti_king, {odd: r1c1}]\n", " [anti_king]\n"),
        (" [odd: r1c1]\n", " []\n"),
        (" [\n  anti_king, # a, b\n  odd: r1c1\n]\n", " [\n  anti_king # a, b\n  \n]\n"),
    ],
)
def test_an_entry_is_deleted_and_other_comments_stay(before, after):
    assert deleted(f"{HEAD}constraints:{before}", "odd at r1c1") == f"{HEAD}constraints:{after}"


def test_json_stays_json():
    text = json.dumps({"extends": "4x4", "constraints": ["anti_king"]}, indent=2)
    text = added(text, "cage", "r1c1 r1c2", sum="3")
    text = change(changes.with_givens, revision(text), cells("r1c1"), "1")
    assert json.loads(deleted(text, "anti_king")) == {
        "extends": "4x4",
        "constraints": [{"cage": {"cells": "r1c1 r1c2", "sum": 3}}],
        "givens": "1...\n....\n....\n....\n",
    }


@pytest.mark.parametrize("keyword", KINDS)
def test_every_kind_can_be_added_from_its_form(keyword):
    meant = sr.loads(example_of(KINDS[keyword]).rule_file)
    data = meant.to_dict()
    section = KINDS[keyword].section
    entry = data[section].pop()
    body = entry[keyword] if isinstance(entry, dict) else {}
    keys = body if isinstance(body, dict) else {KINDS[keyword].argument: body}
    selected = meant.rules[-1].cells if "cells" in keys else ()
    if keyword == "arrow":
        del keys["circle"]
    answers = {
        key: ("; " if key == "groups" else " ").join(map(str, value))
        if isinstance(value, list)
        else str(value)
        for key, value in keys.items()
        if key != "cells"
    }
    text = change(
        changes.with_entry, revision(sr.Ruleset.from_dict(data).to_yaml()), keyword, selected, answers
    )
    assert sr.loads(text).rules == meant.rules


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_any_file_takes_an_entry_and_a_given_and_loses_nothing_else(path):
    text = path.read_text(encoding="utf-8")
    rules = sr.loads(text)
    cell = rules.cells[-1]
    more = added(text, "allowed", str(cell), symbols=rules.symbols[0], name="new")
    assert deleted(more, "new").removesuffix("constraints:\n") == text

    given = sr.loads(change(changes.with_givens, revision(text), (cell,), rules.symbols[0]))
    assert given.givens[cell] == rules.symbols[0]
    assert all(given.givens[other] == (rules.givens and rules.givens[other]) for other in rules.cells[:-1])
    assert given.to_dict() | {"givens": ""} == rules.to_dict() | {"givens": ""}


def test_givens_keep_their_form_their_comments_and_the_files_spelling():
    def given(text, cell, symbol):
        return change(changes.with_givens, revision(HEAD + text), cells(cell), symbol).removeprefix(HEAD)

    by_cell = "givens:\n  R1C1: 1  # start\n  r2c2: 3\n"
    assert given(by_cell, "r1c1", "2") == "givens:\n  R1C1: 2  # start\n  r2c2: 3\n"
    assert given(by_cell, "r2c2", "") == "givens:\n  R1C1: 1  # start\n"
    assert given("givens: {r1c1: 1}\n", "r4c4", "2") == "givens: {r1c1: 1, r4c4: 2}\n"
    grid = "\n  1...\n  ....\n  ....\n  ...2\n"
    assert (
        given("givens: 1... .... .... ....  # few\n", "r4c4", "2") == "givens: 1... .... .... ...2  # few\n"
    )
    framed = "givens: |\n  # Mind r1c1.\n  1 . | . .\n  . . | . .\n  ----+----\n  . . | . .\n  . . | . 2\n"
    assert given(framed, "r3c1", "3") == framed.replace("-\n  . .", "-\n  3 .")
    assert given(framed, "r1c1", "") == framed.replace("  1 .", "  . .")
    rows = "givens:\n  - 1... # a\n  # b\n  - ....\n  - ....\n  - ....\n"
    assert given(rows, "r4c4", "2") == f"givens: |  # a  # b{grid}"
    assert given("spelling: {symbols: A-D}\ngivens: 1... .... .... ....\n", "r4c4", "B").endswith("...2\n")


def test_clues_that_are_data_are_painted_and_deleted():
    text = "extends: killer\nsize: 4\n"
    text = change(changes.with_paint, revision(text), "cages", cells("r1c1 r1c2 r2c1 r2c2"), "A")
    text = change(changes.with_paint, revision(text), "sums", cells("r2c2 r2c1"), "10")
    assert text.count("10") == 1
    assert change(changes.with_paint, revision(text), "sums", cells("r1c2"), "10") == text
    assert sr.loads(text).rules[-1].params["sum"] == 10
    text = deleted(text, "cage at r1c1")
    assert "sum" not in sr.loads(text).rules[-1].params
    assert sr.loads(deleted(text, "cage at r1c1")).rules == sr.load("4x4").rules

    margin = "extends: sandwich\nsize: 4\nclues:\n  sums: {left: 0 5 . .}\n"
    assert [rule.name for rule in sr.loads(deleted(margin, "sandwich at r1c1")).rules[12:]] == [
        "sandwich at r2c1"
    ]


def test_deleting_takes_only_the_clue_that_was_named():
    pens = HEAD + "groups: {pens: AA.. BB.. .... ....}\nconstraints:\n  - renban: {over: pens}\n"
    assert [rule.name for rule in sr.loads(deleted(pens, "renban at r2c1")).rules[12:]] == ["renban at r1c1"]
    with pytest.raises(sr.SudokuRulesError, match="also make cage at r2c1"):
        deleted(pens + "  - cage: {over: pens}\n", "renban at r2c1")
    rows = view_of(revision(HEAD + "constraints: [cage: {over: rows}]"))["puzzle"]["clues"]
    assert [clue["deleted_count"] for clue in rows] == [4] * 4
    akari = (ROOT / "docs/examples/akari.yaml").read_text()
    assert sr.loads(deleted(akari, "wall at r3c1")).cells == sr.loads(akari).cells


def test_a_clue_is_deleted_from_the_map_that_has_it():
    maps = HEAD + "clues:\n  across: AA.. .... .... ....\n  down: B... B... .... ....\n"
    lines = maps + "constraints: [renban: {over: [across, down]}]\n"
    *_, last = view_of(revision(lines))["puzzle"]["clues"]
    assert last["cells"] == ["r1c1", "r2c1"]
    left = sr.loads(change(changes.without_entry, revision(lines), last["entry"])).rules[12:]
    assert [rule.cells for rule in left] == [cells("r1c1 r1c2")]

    cages = maps + "  sums: 3... .... .... ....\nconstraints: [cage: {over: [across, down], sum: sums}]\n"
    *_, last = view_of(revision(cages))["puzzle"]["clues"]
    with pytest.raises(sr.SudokuRulesError, match="its marks also make"):
        changes.without_entry(revision(cages), last["entry"])


KILLER = "extends: killer\nsize: 4\nclues:\n  cages: AABB ...B .... ....\n  sums: ..7. .... .... ....\n"


@pytest.mark.parametrize(
    "painted, label, sums",
    [
        ("r1c3", "A", {"r1c1 r1c2 r1c3": None, "r1c4 r2c4": 7}),
        ("r1c3", "", {"r1c1 r1c2": None, "r1c4 r2c4": 7}),
        ("r2c4", "", {"r1c1 r1c2": None, "r1c3 r1c4": 7}),
        ("r1c3 r1c4 r2c4", "C", {"r1c1 r1c2": None, "r1c3 r1c4 r2c4": 7}),
        ("r1c3 r1c4 r2c4", "", {"r1c1 r1c2": None}),
    ],
)
def test_a_sum_stays_with_its_cage_when_cells_are_repainted(painted, label, sums):
    rules = sr.loads(change(changes.with_paint, revision(KILLER), "cages", cells(painted), label)).rules[12:]
    assert {" ".join(map(str, rule.cells)): rule.params.get("sum") for rule in rules} == sums


@pytest.mark.parametrize(
    "reader", ["{at: sums, where: a < sums}", "{over: rows, where: 'len(v) > 0 or sums[0] > 0'}"]
)
def test_a_number_stays_in_its_cell_if_a_rule_minds_where_it_is(reader):
    text = f"{KILLER.replace('7', '.')}constraints: [custom: {reader}]\n"
    painted = change(changes.with_paint, revision(text), "sums", cells("r2c4"), "7")
    assert sr.loads(painted).to_dict()["clues"]["sums"] == "....\n...7\n....\n....\n"


def test_a_cage_that_is_painted_over_whole_keeps_its_sum():
    text = KILLER.replace("...B", "....")
    for painted, label in [("r1c3 r1c4 r2c4", "C"), ("r1c3 r1c4", "C")]:
        rules = sr.loads(change(changes.with_paint, revision(text), "cages", cells(painted), label)).rules
        assert [rule.params["sum"] for rule in rules if rule.cells == cells(painted)] == [7]


@pytest.mark.parametrize(
    "text",
    [
        KILLER + "constraints: [custom: {at: sums, where: a < sums}]\n",
        KILLER + "  more: .... .... CC.. ....\nconstraints: [cage: {over: [cages, more], sum: sums}]\n",
        KILLER.replace("...B", "....").replace("..7.", "..76"),
    ],
)
def test_a_sum_that_cannot_follow_its_cage_stops_the_painting(text):
    with pytest.raises(sr.SudokuRulesError, match="the 7 at r1c3 would leave its group"):
        changes.with_paint(revision(text), "cages", cells("r1c3"), "A")


def test_a_cage_that_joins_another_does_not_give_it_its_sum():
    text = "extends: killer\nsize: 4\nclues: {cages: .ABB .... .... ...., sums: ..7. .... .... ....}\n"
    with pytest.raises(sr.SudokuRulesError, match="the 7 at r1c3 would leave its group"):
        changes.with_paint(revision(text), "cages", cells("r1c3 r1c4"), "A")


def test_a_number_that_a_condition_reads_is_not_deleted_with_its_clue():
    readers = "[custom: {at: m, where: a <= m}, custom: {over: rows, where: 'm[0] != v[0]'}]"
    with pytest.raises(sr.SudokuRulesError, match="reads 'm' cell by cell"):
        deleted(f"{HEAD}clues: {{m: 2... .... .... ....}}\nconstraints: {readers}\n", "custom at r1c1")


def test_a_file_may_end_in_a_block_with_no_line_end():
    text = HEAD + "givens: |" + "\n    ...." * 4
    assert change(changes.with_givens, revision(text), cells("r1c1"), "4") == text.replace(".", "4", 1) + "\n"
    assert added(text) == text + "\nconstraints:\n  - odd: r1c1\n"


def test_givens_keep_their_tabs_and_their_columns():
    row = "  .\t.\t.\t. \n"
    tabbed = f"{HEAD}givens: |-  # pasted\n{row}\n{row * 3}\nname: x\n"
    assert change(changes.with_givens, revision(tabbed), cells("r1c1"), "4") == tabbed.replace(".", "4", 1)

    text = "extends: latin\nsize: 10\n"
    for cell, symbol in [("r1c1", "1"), ("r1c2", "10"), ("r2c1", "10"), ("r1c2", "2")]:
        text = change(changes.with_givens, revision(text), cells(cell), symbol)
        assert len({len(line) for line in text.splitlines()[3:]}) == 1


def test_tabs_are_no_obstacle():
    assert json.loads(added('{\n\t"extends": "4x4"\n}\n'))["constraints"] == [{"odd": "r1c1"}]


def test_regions_are_painted_wherever_the_file_keeps_them():
    def painted(text, grid):
        return change(changes.with_paint, revision(text), grid, cells("r1c1 r2c2"), "B")

    rows = "B...\n.B..\n....\n....\n"
    once = painted(HEAD, "extra regions")
    assert once == HEAD + "units:\n  - regions: |\n" + re.sub("(?m)^(?=.)", " " * 6, rows)
    assert painted(once, "extra regions") == once
    declared = HEAD + "clues: [pens, other]\nconstraints: [cage: {over: pens}]\n"
    assert sr.loads(painted(declared, "pens")).to_dict()["clues"] == {"pens": rows, "other": ""}
    in_groups = HEAD + "groups: {pens: .... .... .... ..AA}\nconstraints: [cage: {over: pens}]\n"
    assert len(sr.loads(painted(in_groups, "pens")).rules) == 14


def test_what_cannot_be_done_is_refused_with_its_cause():
    foreign = json.dumps(sr.load("4x4").to_fpuzzles())
    assert view_of(revision(foreign))["puzzle"]
    for attempt, cause in [
        (lambda: added(foreign), "another program's file"),
        (lambda: added(HEAD + "size: x"), "mend those first"),
        (lambda: added(HEAD, "ratio", "r1c1"), "expected 2 cells"),
        (lambda: deleted("extends: anti-king\n", "anti_king"), "is written in 'anti-king'"),
        (
            lambda: deleted(HEAD + "constraints:\n  -\n    odd: r1c1\n", "odd at r1c1"),
            "edit the text instead",
        ),
    ]:
        with pytest.raises(sr.SudokuRulesError, match=cause):
            attempt()
