"""Rules in a player's words."""

import json
import re
from itertools import islice
from urllib.parse import unquote

import pytest
from support.manual import KINDS, example_of
from support.pictures import texts
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.exchange.lz_string import decompress

FILES = sorted([*ROOT.glob("rulesets/*.yaml"), *ROOT.glob("docs/examples/*.yaml")])
# What only code has: an operator of Python's, a call, an index, a backquote or a placeholder.
CODE = re.compile(r"[<>=!]=|[<>*%`{}]|//|\w\(|\w\[|\bthe given [a-z]|\bformula\b")


def written_conditions(data):
    if isinstance(data, dict):
        own = [" ".join(data[key].split()) for key in ("where", "each") if key in data]
        return own + written_conditions(list(data.values()))
    return [each for item in data for each in written_conditions(item)] if isinstance(data, list) else []


def rules_of_link(rules):
    return json.loads(decompress(unquote(rules.to_link().partition("/scl")[2])))["metadata"]["rules"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_no_text_for_a_player_has_a_formula(path, cli):
    rules = sr.load(path)
    shown = [line for line in cli("show", path).out.splitlines() if not line.startswith("blanks:")]
    told = [rules.describe(), " ".join(texts(rules.to_svg())), "\n".join(shown)]
    if path.parent.name == "examples":
        told.append(rules_of_link(rules))
        told += [step.message for step in islice(rules.steps(), 6)]
        all_alike = [rules.symbols[-1]] * len(rules.cells)
        told += [violation.message for violation in rules.validate(all_alike).violations]
    for text in told:
        assert not CODE.search(text), text
        assert not [where for where in written_conditions(rules.to_dict()) if where in text]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_condition_has_a_description(path):
    data = sr.load(path).to_dict()
    customs = [entry["custom"] for entry in data["constraints"] if "custom" in entry]
    assert all("description" in keys for keys in [*customs, *data.get("define", {}).values()])


STATEMENTS = {
    "ratio": "r1c1 and r1c2 are in the ratio 1:2.",
    "difference": "r1c1 and r1c2 differ by 1.",
    "greater": "r1c1 is higher than r1c2.",
    "cage": "r1c1, r1c2 and r2c1 add up to 12, with no repeat.",
    "little_killer": "r1c2 and r2c1 add up to 5.",
    "arrow": "r1c2 and r1c3 add up to r1c1.",
    "region_sum": "These are all equal: r1c2 + r1c3; r1c4.",
    "whisper": "Neighbours along r1c1, r1c2 and r1c3 differ by at least 5.",
    "entropic": "these sets: 1 2 3, 4 5 6 and 7 8 9.",
    "sandwich": "Along r1c1 to r1c9, the digits between the 1 and the 9 add up to 7.",
    "count": "In each row, each of 1 and 2 occurs at most once.",
    "one_of": "r1c1, r1c2 and r1c3 must spell 169, 256 or 729.",
    "regions": "Region B is r1c3 and r1c4.",
}


@pytest.mark.parametrize("keyword", KINDS)
def test_each_kind_states_its_cells_and_numbers(keyword):
    example = example_of(KINDS[keyword])
    described = sr.loads(example.rule_file).describe()
    assert STATEMENTS.get(keyword, "") in described
    assert keyword == "custom" or not CODE.search(described)
    for cell_or_number in re.findall(r"r\dc\d|(?<=: )\d+\b(?!-)", example.entry):
        assert cell_or_number in described


def test_describe_has_the_board_the_regions_the_clues_and_the_givens():
    rules = sr.loads(
        "name: Small\nauthor: us\nsize: 2x3\nsymbols: ABC\nholes: r2c3\nunits: [rows]\n"
        "groups: {rooms: [r1c1 r2c1, r1c2 r1c3]}\nclues: {weights: 12. 3..}\ngivens: {r1c1: A}\n"
        "constraints:\n  - custom:\n      over: rooms\n      where: sum(v) > sum(weights) - 3"
    )
    assert rules.describe(".B...") == (
        "Small by us\n\n"
        "The board has 2 rows and 3 columns.\n"
        "The cell r1c2 is in row 1 and column 2, counted from the top left.\n"
        "These cells are black, and stay empty: r2c3.\n"
        "Fill each white cell with A, B or C.\n"
        "As values, A is 1, B is 2 and C is 3.\n\n"
        "No letter repeats in a row.\n\n"
        "In each group of the rooms: sum(v) > sum(weights) - 3\n\n"
        "In a formula, v is the values of the cells in order, and a, b, c and d are the first four.\n\n"
        "The rooms:\n- 1: r1c1 and r2c1\n- 2: r1c2 and r1c3\n\n"
        "The grid of clues named weights, in which . is none:\n1 2 .\n3 . .\n\n"
        "The givens must stay. In this grid, . is still to be filled and # is black:\n"
        "+---------+\n| A  B  . |\n| .  .  # |\n+---------+\n"
    )
    with pytest.raises(sr.BoardError, match="changes a given"):
        rules.describe("B....")


def test_describe_takes_a_boards_own_clues_and_spelling():
    board = sr.load("4x4", symbols="WXYZ").generate(seed=1, using="thermo")
    described = sr.load("4x4", symbols="WXYZ").describe(board)
    assert described.startswith("4x4 sudoku with thermo\n")
    assert "As values, W is 1" in described and "The values rise along r" in described
    assert "A puzzle must also give the cages and sums." in sr.load("killer").describe()


def test_a_long_list_is_whole_in_describe():
    words = [
        f"{first}{second}{third}" for first in range(1, 10) for second in range(1, 10) for third in (1, 2)
    ]
    rules = sr.load("classic").extend(constraints=[{"one_of": {"cells": "r1c1:r1c3", "words": words}}])
    assert all(word in rules.describe() for word in words)


def test_a_description_is_used_everywhere_with_its_numbers(cli, write):
    text = (
        "extends: 4x4\ndefine:\n  product:\n    description: They multiply to {total}\n    params: [total]\n"
        "    where: prod(v) == total\nconstraints:\n  - product: {cells: r1c1 r1c2, total: 12}\n"
        "  - cage: {cells: r4c1 r4c2, sum: 3, description: 'A purse holds {sum}.'}\n"
    )
    rules = sr.loads(text)
    shown = cli("show", write(text, "r.yaml")).out
    hint = rules.hint("." * 16).message
    message = rules.validate("12" + "." * 14).violations[0].message
    for told in (rules.describe(), shown, hint, message):
        assert "They multiply to 12." in told and "prod(" not in told
    for told in (rules.describe(), rules_of_link(rules), " ".join(texts(rules.to_svg()))):
        assert "They multiply to N." in told and "A purse holds N." in told
    assert "description" not in rules.rules[-1].params


def test_an_entry_that_replaces_a_condition_loses_its_description():
    rules = sr.loads(
        "extends: 4x4\ndefine: {up: {where: a < b, description: They rise.}}\n"
        "constraints: [up: {cells: r1c1 r1c2, where: a > b}]"
    )
    assert "They rise" not in rules.describe() and "a > b" in rules.describe()


def test_a_functions_default_is_told():
    def multiple(v, of=7):
        """The sum is a multiple of {of}."""
        return sum(v) % of == 0

    rules = sr.loads("extends: 4x4\nconstraints: [multiple: r1c1 r1c2]", kinds=[multiple])
    assert "The sum is a multiple of 7." in rules.describe()
    assert "7" in texts(rules.to_svg())


def test_naming_or_resizing_a_puzzle_keeps_its_genres_rules(write):
    write("name: Pairs\ndescription: Mind the pairs.\nsize: 4\nsymbols: 0-1", "genre.yaml")
    write("extends: genre.yaml\ndescription: Start at the top.\ngivens: {r1c1: 1}", "puzzle.yaml")
    assert "Mind the pairs." in sr.load(write("extends: genre.yaml\nname: One\nsize: 6", "a.yaml")).describe()
    assert "Start at the top." not in sr.load(write("extends: puzzle.yaml\nname: Two", "b.yaml")).describe()
    write("name: Six\ndescription: Fill the 6x6 grid.\nextends: 6x6\nclues: [sums]", "six.yaml")
    assert "6x6" not in sr.load(write("extends: six.yaml\nsize: 4", "c.yaml")).describe()
    assert sr.load("killer", size=6).name == "Killer sudoku"
    assert sr.load("16x16", size=4).name is None
    assert "Stars never touch" in sr.load(ROOT / "docs/examples/star-battle.yaml").describe()


def test_hints_say_which_rule_and_where():
    thermo = sr.loads("extends: 6x6\nconstraints: [thermo: r1c1:r1c4]").hint("." * 36)
    assert len(thermo.remove) == 4
    words = sr.loads("size: 2x3\nsymbols: ACOT\nconstraints: [one_of: {over: rows, words: [CAT, TOO]}]")
    assert words.hint("C.....").message.startswith(
        "Read in order, each row must spell CAT or TOO. Look at row 1."
    )
    stars = sr.load(ROOT / "docs/examples/star-battle.yaml")
    assert any('"stars" cannot hold in column' in step.message for step in stars.steps())
    hitori = sr.load(ROOT / "docs/examples/hitori.yaml")
    assert 'So, by the rule "no repeats", r4c1 is not empty.' in hitori.hint("." * 25).message
    cut_off = 'would be cut off, against the rule "unshaded cells"'
    assert any(cut_off in step.message and "form one area" in step.message for step in hitori.steps())
