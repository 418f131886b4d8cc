"""`one_of`, beyond what every kind is tested for."""

import random
import string
from itertools import product

import pytest
from support.cases import named_cases

import sudoku_rules as sr

HEAD = "size: 2x3\nsymbols: ACOTÉ\nconstraints:\n  - one_of: "


def test_a_word_square_has_the_solutions_that_brute_force_finds(engine):
    rng = random.Random(0)
    words = {"".join(rng.choices("ABC", k=length)) for length in (2, 3) for _ in range(12)}
    entry = {"over": ["rows", "columns"], "words": sorted(words)}
    rules = sr.Ruleset.from_dict({"size": "2x3", "symbols": "ABC", "constraints": [{"one_of": entry}]})
    boards = map("".join, product("ABC", repeat=6))
    expected = {b for b in boards if {b[:3], b[3:], b[::3], b[1::3], b[2::3]} <= words}
    assert {solution.to_dict()["board"] for solution in rules.solutions()} == expected != set()


def test_ten_thousand_words_run_in_the_kernel(cli, write):
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_uppercase, k=5)) for _ in range(10_000)]
    text = f"size: 1x5\nsymbols: A-Z\nconstraints:\n  - one_of: {{over: rows, words: {' '.join(words)}}}"
    rules = sr.loads(text)
    assert not rules._referee.model.rules_in_python()
    assert rules.count_solutions(limit=None) == len(set(words))
    assert len(cli("show", write(text)).out) < 2000


@pytest.mark.parametrize(
    "words", ["[CAT, TÉA]", "cat, te\u0301a", "[C A T, [T, É, A], AT]", "|\n        CAT\n        TÉA"]
)
def test_ways_to_write_words(words):
    rules = sr.loads(f"{HEAD}\n      over: rows\n      words: {words}")
    assert rules.count_solutions(limit=None) == 4
    assert rules.validate("CATTAC").violations[0].message == "one_of: TAC in row 2 is not one of the words"
    assert rules.validate("O.....").violations[0].message == "one_of: no word fits row 1 with O at r1c1"


@named_cases(
    ("keys", "cause"),
    {
        "no symbol": ("{over: rows, words: [CAT, DOG]}", "in 'DOG', 'D' is not a symbol"),
        "a blank": ("{over: rows, words: [C.T]}", "'.' is not a symbol"),
        "a digit": ("{over: rows, words: [C4T]}", "'4' is not a symbol"),
        "no words": ("{over: rows, words: []}", "found none"),
        "none fits": ("{over: columns, words: [CAT]}", "column 1 has 2 cells, and no word is of that length"),
    },
)
def test_mistakes(keys, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.loads(HEAD + keys)
