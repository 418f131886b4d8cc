"""Importing from f-puzzles."""

import json
import random
from urllib.parse import quote

import pytest
import yaml
from support.cases import named_cases
from support.fpuzzle_samples import EVERYTHING, LINK_PAYLOAD, puzzle
from support.manual import KINDS

import sudoku_rules as sr
from sudoku_rules.exchange import lz_string
from sudoku_rules.exchange.fpuzzles.table import KEYS


def converted(**keys):
    return sr.Ruleset.from_dict(puzzle(**keys)).to_dict()


@named_cases(
    "link",
    {
        "f-puzzles": f"https://f-puzzles.com/?load={LINK_PAYLOAD}",
        "escaped with a setting": f"https://www.f-puzzles.com/?load={quote(LINK_PAYLOAD, safe='')}&solve=1",
        "spaces for plus signs": f"https://sudokupad.app/fpuzzles{LINK_PAYLOAD.replace('+', ' ')}?setting=1",
        "wrapped": f" sudokupad.app/fpuz{LINK_PAYLOAD[:70]}\n{LINK_PAYLOAD[70:]}\n",
    },
)
def test_links(link):
    assert sr.load(link) == sr.Ruleset.from_dict(EVERYTHING)


@named_cases(
    ("link", "cause"),
    {
        "short": ("https://f-puzzles.com/?id=abc", "Export"),
        "cut short": (f"https://f-puzzles.com/?load={LINK_PAYLOAD[:-40]}", "cut short"),
        "junk": ("https://f-puzzles.com/?load=%%%", "damaged"),
    },
)
def test_bad_links(link, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.load(link)


def test_convert_keeps_the_rules_and_the_prose(cli, write):
    path = write(json.dumps(EVERYTHING).encode("utf-8-sig"), "puzzle.json")
    text = cli("convert", path).out
    assert sr.loads(text) == sr.load(path)
    data = yaml.safe_load(text)
    assert (data["name"], data["author"], data["description"]) == tuple(
        map(EVERYTHING.get, ("title", "author", "ruleset"))
    )
    assert data["givens"].split() == ["1...", "....", "....", "...."]
    assert "  - cage: {cells: r4c1 r4c2, sum: 3}\n" in text
    for output in (text, cli("show", path).out, cli("check", "-r", path, write("." * 16)).err):
        assert "not checked" in output


@pytest.mark.parametrize(
    "title", ["a\nunits: []", "*x", "\x1b[2J\x85", "x\u2028y: 1", " lead\n\ttab ", "1_000", "\ud800"]
)
def test_text_stays_text_in_converted_yaml(title, cli, write):
    text = cli("convert", write(json.dumps(puzzle(title=title, ruleset=title)), "puzzle.json")).out
    assert sr.loads(text).name == yaml.safe_load(text)["description"] == title.replace("\ud800", "?")
    assert text.replace("\n", "").isprintable()


LINE = [{"lines": [["R1C1", "R1C2", "R1C3"]]}]


@pytest.mark.parametrize(
    ("keys", "entries"),
    [
        ({"antiknight": True, "antiking": True}, ["anti_knight", "anti_king"]),
        ({"nonconsecutive": True, "negative": ["ratio"]}, [{"negative": ["difference", "ratio"]}]),
        ({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}, [{"maximum": "r1c1 r1c2"}]),
        ({"rowindexer": [{"cells": ["R1C1"]}]}, [{"row_index": "r1c1"}]),
        (
            {"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]},
            [{"ratio": {"cells": "r1c1 r1c2", "value": 3}}],
        ),
        ({"xsum": [{"cell": "R5C2", "value": 7}]}, [{"x_sum": {"cells": "r4c2:r1c2", "sum": 7}}]),
        (
            {"skyscraper": [{"cell": "R2C5", "value": "1"}]},
            [{"skyscraper": {"cells": "r2c4:r2c1", "count": 1}}],
        ),
        ({"sandwichsum": [{"cell": "R2C0", "value": "0"}]}, [{"sandwich": {"cells": "r2c1:r2c4", "sum": 0}}]),
        ({"zipperline": LINE}, [{"zipper": "r1c1 r1c2 r1c3"}]),
        (
            {"whispers": [LINE[0] | {"value": "3"}]},
            [{"whisper": {"cells": "r1c1 r1c2 r1c3", "difference": 3}}],
        ),
        ({"renban": [{"lines": [["R1C1", "R1C2", "R1C1"]]}]}, [{"renban": "r1c1 r1c2"}]),
        (
            {"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2"]]}]},
            [{"arrow": {"circle": "r1c1 r1c2", "cells": "r2c2"}}],
        ),
    ],
)
def test_constraints(keys, entries):
    assert converted(**keys)["constraints"] == entries


def test_a_size_with_two_digit_values():
    large = puzzle(12, solution=[0] * 143 + [12])
    large["grid"][0][:3] = {"value": 11, "given": True, "region": None}, {}, {"value": 2, "given": True}
    rules = sr.Ruleset.from_dict(large)
    assert rules.givens.rows[0][:4] == ("11", None, "2", None)
    assert sorted(map(len, rules.boxes)) == [11] + [12] * 11


def test_units():
    assert converted(**{"diagonal+": True})["units"] == ["rows", "columns", "boxes", {"diagonal": "anti"}]
    moved = puzzle()
    moved["grid"][0][1]["region"], moved["grid"][0][2]["region"], moved["grid"][3][3]["region"] = 1, 0, None
    assert sr.Ruleset.from_dict(moved).to_dict()["units"][2] == {"regions": "1212\n1122\n3344\n334.\n"}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"chaos": ["R1C1"]}, "'chaos'"),
        ({"renban": [LINE[0] | {"doubled": True}]}, "'doubled'"),
        ({"negative": ["sandwich"]}, "'sandwich'"),
        ({"whispers": [LINE[0] | {"value": "<3"}]}, "'<3'"),
        ({"odd": [{"cell": "R5C1"}]}, "off the 4x4 board"),
        ({"sandwichsum": [{"cell": "R2C2", "value": "1"}]}, "not beside"),
        ({"grid": [[{}]]}, "not 4 by 4"),
    ],
)
def test_no_rule_is_dropped(keys, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        converted(**keys)


def test_drawings_are_a_doubt(cli, write):
    drawn = {"circle": [{"cells": ["R1C1"]}], "sandwichsum": [{"cell": "R0C1"}]}
    with pytest.raises(sr.RulesetError, match="1 `sandwichsum` and 1 `circle`"):
        converted(**drawn)
    command = "convert", write(json.dumps(puzzle(**drawn)), "puzzle.json")
    run = cli(*command)
    assert run.err.startswith("note: ")
    assert run.out.endswith("are not checked:\n#   circle: cells r1c1\n")


def test_a_drawing_of_a_constraint_that_is_not_there_is_a_doubt():
    with pytest.raises(sr.RulesetError, match="1 `line`"):
        converted(line=[{"lines": [["R1C1", "R2C1"]], "isNewConstraint": True}])


def test_colours_are_listed_in_comments(cli, write):
    coloured = puzzle()
    coloured["grid"][0][0]["c"] = coloured["grid"][1][2]["c"] = "#F00\nsize: 9"
    text = cli("convert", write(json.dumps(coloured), "puzzle.json")).out
    assert text.endswith("#   colour #F00\\nsize: 9: r1c1 r2c3\n")


def collapsed_link(ending):
    """A puzzle, and the link to its JSON and that ending, after a site has turned `//` into `/`."""
    rng = random.Random(1)
    while True:
        data = puzzle(title="".join(rng.choices("ab", k=200)))
        payload = lz_string.compress(json.dumps(data) + ending)
        if payload.count("//") == 1 and "///" not in payload:
            return data, f"https://f-puzzles.com/?load={payload.replace('//', '/')}"


def test_a_link_whose_slashes_were_collapsed_is_repaired():
    data, link = collapsed_link(ending="")
    assert sr.load(link) == sr.Ruleset.from_dict(data)


def test_a_repair_that_does_not_end_as_a_puzzle_does_is_not_accepted():
    """A wrong guess at the slashes can unpack too, so a repair is believed only if it ends in `}`."""
    _, link = collapsed_link(ending=" ")
    with pytest.raises(sr.RulesetError, match="damaged or cut short"):
        sr.load(link)


def test_the_library_exports_as_the_command_does(cli):
    rules = sr.load("anti-knight")
    assert rules.to_fpuzzles()["antiknight"] is True
    assert cli("convert", "anti-knight", "--to", "fpuzzles").records == [rules.to_fpuzzles()]
    assert cli("convert", "anti-knight").out == rules.to_yaml()
    with pytest.raises(sr.SudokuRulesError, match="one square grid"):
        sr.load("samurai").to_fpuzzles()


def test_every_key_is_of_a_kind_that_has_its_keys():
    for key in KEYS:
        fields = {field.alias or name for name, field in KINDS[key.keyword].model_fields.items()}
        assert fields >= set(key.item_keys.values()), key
