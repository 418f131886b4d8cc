"""Any size by its name, and any rules at another size or with other boxes."""

import pickle
import random

import pytest
from support.samples import PUZZLE, solved_grid

import sudoku_rules as sr

TALL = "123456456123231564564231312645645312"  # solved with wide boxes, and so with tall ones once transposed
TALL = "".join(TALL[column::6] for column in range(6))


@pytest.mark.parametrize("size", [9, 10, 15, 16, 49])
def test_a_size_is_a_name(size):
    name = f"{size}x{size}"
    for rules in (sr.load(name), sr.loads(f"extends: {name}"), sr.load("classic", size=size)):
        assert rules.is_solved(solved_grid(size, random.Random(0)))
        assert pickle.loads(pickle.dumps(rules)) == rules
    assert sr.load("9x9") == sr.load("classic")


@pytest.mark.parametrize(
    ("name", "keywords", "cause"),
    [
        ("7x7", {}, 'load\\("latin", size=7\\)'),
        ("300x300", {}, "past the limit of 250"),
        ("4x6", {}, "neither a bundled ruleset nor a file"),
        ("classic", {"size": 7}, "prime"),
        ("classic", {"size": 0}, "size"),
        ("classic", {"boxes": "2x3"}, "do not tile"),
        ("classic", {"boxes": "tall"}, "not a shape"),
        ("latin", {"boxes": "3x3"}, "have none"),
        ("samurai", {"size": 4}, "`grids`"),
    ],
)
def test_sizes_and_boxes_that_cannot_be(name, keywords, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.load(name, **keywords)


def test_a_puzzle_does_not_lose_its_givens_to_another_size(write):
    path = write(f"extends: classic\ngivens: {PUZZLE}", "puzzle.yaml")
    assert sr.load(path, size=9).givens == sr.load(path).givens
    with pytest.raises(sr.RulesetError, match="`givens`"):
        sr.load(path, size=16)


def test_a_variant_keeps_its_rules_at_another_size():
    rules = sr.load("diagonal", size=16, boxes="2x8", symbols="A-P")
    assert (len(rules.rules), len(rules.boxes[0]), rules.boxes[0][-1]) == (50, 16, (1, 7))
    assert not rules.is_valid("A" + "." * 254 + "A")


def test_a_file_that_is_named_like_a_size_is_still_a_file(write, monkeypatch):
    path = write("size: 3\nunits: [rows]", "10x10")
    monkeypatch.chdir(path.parent)
    assert sr.load("10x10").shape == sr.load(write("extends: 10x10", "child.yaml")).shape == (3, 3)


def test_boxes_replace_those_of_the_rules(cli, write):
    path = write(TALL)
    assert "--boxes 3x2" in cli("check", "-r", "6x6", path).err
    assert "--boxes 3x2" in cli("solve", write("." + TALL[1:], "puzzle.txt")).out
    for flags in (["-r", "6x6"], []):
        assert cli("check", *flags, "--boxes", "3x2", path).code == 0


def test_a_size_is_refused_beside_a_column_of_rules(cli, write):
    path = write(f"rules,board\n6x6,{TALL}\n10x10,{TALL}\n")
    assert cli("check", path, "--rules-column", "rules", "--format", "json").statuses == [
        "invalid",
        "malformed",
    ]
    assert cli("check", path, "--rules-column", "rules", "--boxes", "3x2").code == 2
