"""`extend`, `validate_many(clues=)` and the rules that a board carries."""

import pickle
import random

import numpy as np
import pytest
from support.clued import packed, random_killer, spaced
from support.samples import OTHER, PUZZLE, SOLVED

import sudoku_rules as sr

SOLUTION, LABELS, SUMS = random_killer(random.Random(1))
CLUES = {"cages": packed(LABELS), "sums": spaced(SUMS)}
FIRST_TWO = int(SOLVED[0]) + int(SOLVED[1])


def test_an_extension_equals_a_file_that_extends(engine):
    extended = sr.load("killer").extend(clues=CLUES)
    assert extended == sr.Ruleset.from_dict({"extends": "killer", "clues": CLUES})
    assert sr.loads(extended.to_yaml()) == pickle.loads(pickle.dumps(extended)) == extended
    assert extended.is_solved(extended.solve(timeout=20))


def test_verdicts_stay_the_same_once_an_extension_has_been_compiled(engine):
    rules = sr.load("killer").extend(clues=CLUES)
    assert {(rules.is_solved(SOLUTION), rules.is_valid(OTHER)) for _ in range(30)} == {(True, False)}


def test_the_base_and_the_extension_do_not_change_afterwards():
    base = sr.load("classic")
    entries = [{"cage": {"cells": "r1c1 r1c2", "sum": FIRST_TWO}}]
    rules = base.extend(constraints=entries)
    entries[0]["cage"]["sum"] += 1
    assert (len(base.rules), rules.rules[-1].params["sum"]) == (27, FIRST_TWO)


@pytest.mark.parametrize(
    "cells", [[0, 1], [[0, 0], [0, 1]], [sr.Cell(0, 0), sr.Cell(0, 1)], ["r1c1", "r1c2"], np.arange(2)]
)
def test_cells_may_be_pairs_or_indexes(cells):
    rules = sr.load("classic").extend(constraints=[{"cage": {"cells": cells, "sum": FIRST_TWO}}])
    assert rules.rules[-1].cells == ((0, 0), (0, 1))


def test_an_index_counts_by_the_new_width():
    rules = sr.load("classic").extend(size=4, constraints=[{"thermo": [3, 4]}])
    assert rules.rules[-1].cells == ((0, 3), (1, 0))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"constraints": [{"odd": [3, 4]}]}, "one cell or two"),
        ({"constraints": [{"thermo": [0, 81]}]}, "off the 9x9 board"),
        ({"constraints": [{"thermo": [0, -1]}]}, "off the 9x9 board"),
        ({"constraints": [{"cage": {"cells": "r1c1 r1c1"}}]}, "listed twice"),
        ({"constraints": [{"cage": {"cells": "r1c1", "sum": 10}}]}, "out of reach"),
        ({"constraints": [{"rows": "r1c1"}]}, "belongs under `units`"),
        ({"constraints": [{"thermo": list(range(10))}]}, "as_written"),
        ({"clues": CLUES}, "no rule reads the clue 'cages'"),
        ({"extends": "4x4"}, "extend the rules already"),
        ({"constraint": []}, "did you mean 'constraints'"),
    ],
)
def test_mistakes_are_raised_at_once(keys, words):
    with pytest.raises(sr.RulesetError, match=words):
        sr.load("classic").extend(**keys)


def test_any_key_can_be_added_and_the_spelling_is_kept():
    rules = sr.load("classic", symbols="A-I").extend(name="Mine", givens=PUZZLE, units=["diagonals"])
    assert (rules.name, rules.symbols[0], rules.rules[-1].kind) == ("Mine", "A", "givens")


def test_puzzles_of_one_base_do_not_share_their_grids():
    base = sr.loads("size: 1x3\nsymbols: 1-3\nclues: [n]\nconstraints: [custom: {over: rows, where: v == n}]")
    assert [str(base.extend(clues={"n": marks}).solve()) for marks in ("123", "321")] == ["123", "321"]


@pytest.mark.parametrize(
    "call",
    [
        lambda rules: rules.is_valid(SOLVED),
        lambda rules: rules.validate(SOLVED),
        lambda rules: rules.validate_many([SOLVED]),
        lambda rules: rules.validate_many(np.ones((1, 81), int)),
        lambda rules: rules.validate_many([SOLVED], clues={"cages": [CLUES["cages"]]}),
        lambda rules: rules.extend(clues={"cages": CLUES["cages"]}).is_solved(SOLVED),
        lambda rules: rules.extend(constraints=[{"odd": "r1c1"}]).is_solved(SOLVED),
        lambda rules: rules.candidates(PUZZLE),
        lambda rules: rules.solve(),
        lambda rules: rules.count_many([PUZZLE]),
        lambda rules: rules.hint(PUZZLE),
        lambda rules: rules.to_link(),
    ],
)
def test_rules_that_lack_a_clue_give_no_verdict(call, engine):
    with pytest.raises(sr.RulesetError, match="'sums'"):
        call(sr.load("killer"))


def test_columns_of_clues_must_suit_the_batch():
    rules = sr.load("jigsaw")
    with pytest.raises(sr.BoardError, match="2 boards, but 'regions' has 1"):
        rules.validate_many([SOLVED, OTHER], clues={"regions": ["." * 81]})
    with pytest.raises(sr.BoardError, match="use extend"):
        rules.validate_many([SOLVED], clues={"regions": "." * 81})
    with pytest.raises(sr.RulesetError, match="did you mean 'regions'"):
        rules.validate_many([SOLVED], clues={"region": ["." * 81]})


def test_a_column_replaces_a_clue_that_is_given(engine):
    rules = sr.load("killer").extend(clues=CLUES)
    sums = [CLUES["sums"], spaced([SUMS[0] + 1, *SUMS[1:]])]
    assert rules.validate_many([SOLUTION] * 2, clues={"sums": sums}).solved.tolist() == [True, False]


@pytest.fixture
def boards(write):
    text = "".join(
        f"{''.join(map(str, each))},{CLUES['cages']},{CLUES['sums']},x\n" for each in (SOLUTION, OTHER)
    )
    return write("board,cages,sums,source\n" + text, "killers.csv")


@pytest.mark.parametrize("name", ["classic", "killer"])
def test_every_call_holds_a_board_to_its_own_rules(name, boards, engine):
    rules = sr.load(name)
    right, wrong = rules.read(boards)
    assert right.rules == wrong.rules
    assert right.fields == {**CLUES, "source": "x"}
    assert [rules.is_solved(right), rules.is_valid(wrong), sr.is_valid(wrong)] == [True, False, False]
    assert not rules.validate(pickle.loads(pickle.dumps(wrong))).valid
    assert not rules.is_valid(rules.parse(wrong.replace({"r9c9": None})))
    assert rules.validate_many([right, wrong]).solved.tolist() == [True, False]
    assert rules.count_many([right, wrong]).tolist() == [1, 0]

    puzzle = right.replace({"r1c1": None})
    assert rules.is_solved(rules.solve(puzzle))
    assert rules.hint(puzzle).place == {(0, 0): str(SOLUTION[0])}
    empty = right.replace(dict.fromkeys(rules.cells))
    assert not rules.is_valid(OTHER, puzzle=empty)
    assert not rules.is_valid(rules.extract(f"It is {OTHER}", empty))
    assert not rules.validate_many([OTHER], [empty]).valid.any()
    assert not rules.validate_many([OTHER], empty).valid.any()


def test_other_rules_hold_such_a_board_to_both_or_refuse_it(boards):
    right, _ = sr.load("killer").read(boards)
    assert not sr.load("killer").extend(units=["diagonals"]).is_valid(right)
    with pytest.raises(sr.BoardError, match=r"board\.rules"):
        sr.load("diagonal").is_valid(right)
    assert sr.load("classic").parse(SOLVED).rules is None


def test_one_set_of_clues_never_replaces_another(boards, write):
    killer = sr.load("killer")
    right, _ = killer.read(boards)
    other_sums = spaced([SUMS[0] + 1, *SUMS[1:]])
    [other] = killer.read(write(f"{'.' * 81} {CLUES['cages']} {other_sums}"))
    for call in (lambda: other.rules.is_valid(right), lambda: killer.is_valid(right, other)):
        with pytest.raises(sr.BoardError, match="cannot take"):
            call()
    assert not killer.validate_many(
        [right], clues={"cages": [CLUES["cages"]], "sums": [other_sums]}
    ).valid.any()


def test_a_stated_size_holds_for_every_board():
    clues = {"regions": ["AABBAABBCCDDCCDD"]}
    assert sr.load("jigsaw").validate_many(["1234341221434321"], clues=clues).solved.all()
    assert not sr.load("jigsaw", size=9).validate_many(["1234341221434321"], clues=clues).valid.any()
