"""Rules that are Python functions."""

import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import pytest
from support.cases import named_cases
from support.pictures import texts
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules import limits

PRIMES = ROOT / "docs/examples/primes.py"
HEAD = "extends: 4x4\nconstraints:\n  - "
EMPTY = "." * 16


@sr.rule
def rising(v, by=1):
    """The last cell is above the first.

    This is no part of its description.
    """
    return v[-1] - v[0] >= by


# Each condition, as a `where` and as a function.
CONDITIONS = {
    "sum(v) % 3 == n % 3": lambda v, n: sum(v) % 3 == n % 3,
    "v[0] + n > v[-1] * 2": lambda v, n: v[0] + n > v[-1] * 2,
    "max(v) - min(v) != n": lambda v, n: max(v) - min(v) != n,
    "v.count(n) == 1 or v[0] == 2": lambda v, n: v.count(n) == 1 or v[0] == 2,
}
PLACES = [
    {"cells": "r1c2"},
    {"cells": "r1c1 r2c2"},
    {"cells": "r2c3 r1c1 r2c3"},
    {"cells": "r1c1:r2c2"},
    {"cells": "r1c1:r1c3 r2c3", "window": 3},
    {"over": "rows"},
    {"over": "columns"},
    {"over": "neighbours"},
    {"over": "rows", "window": 2},
    {"over": "board"},
]


@pytest.mark.parametrize("is_tabulated", [True, False])
def test_a_function_equals_the_same_where(is_tabulated, engine, monkeypatch):
    if not is_tabulated:
        monkeypatch.setattr(limits, "FUNCTION_FILLINGS", 0)
    rng = random.Random(0)
    counts = set()
    for place, (where, function) in product(PLACES, CONDITIONS.items()):
        symbols = rng.choice([[1, 2, 3], [0, 2, 5], [3, 1, 2]])
        data = {"size": "2x3", "symbols": symbols, "units": rng.choice([[], ["columns"]])}
        data["constraints"] = [{"mine": {**place, "n": rng.randint(1, 3)}}]
        in_yaml = sr.Ruleset.from_dict({**data, "define": {"mine": {"params": ["n"], "where": where}}})
        in_python = sr.Ruleset.from_dict(data, kinds={"mine": function})
        assert bool(in_python._referee.model.rules_in_python()) != is_tabulated

        full = [rng.choices(symbols, k=6) for _ in range(20)]
        assert in_python.validate_many(full).status.tolist() == in_yaml.validate_many(full).status.tolist()
        assert list(map(in_python.is_valid, full)) == list(map(in_yaml.is_valid, full))
        for board in full[:5]:
            start = [None if rng.random() < 0.4 else value for value in board]
            # A table sees at least as soon as a `where` that a group cannot hold, and never sooner than that.
            assert in_python.is_valid(start) or not in_yaml.count_solutions(start)
        count = in_yaml.count_solutions(limit=None)
        assert in_python.count_solutions(limit=None) == count, (where, place)
        counts.add(count)
    assert 0 in counts and len(counts) > 10


def test_it_is_explained_hinted_drawn_and_shown_in_its_docstrings_words():
    rules = sr.loads(HEAD + "rising: {cells: r1c1:r1c3, by: 3}", kinds=[rising])
    [violation] = rules.validate("213" + "." * 13).violations
    assert violation.message == (
        "rising at r1c1 (by = 3) does not hold for 2 at r1c1, 1 at r1c2 and 3 at r1c3: "
        "The last cell is above the first."
    )
    assert (violation.rule.kind, violation.rule.params["by"]) == ("rising", 3)
    assert "with by 3: The last cell is above the first." in rules.hint(EMPTY).message
    assert "marked BY (rising): The last cell is above the first." in " ".join(texts(rules.to_svg()))
    assert rules.count_solutions(rules.generate(seed=1)) == 1
    assert rising((1, 2))


def test_a_parameter_may_name_a_layer_or_a_clue():
    def lit(v, shade, totals):
        return sum(value for value, is_lit in zip(v, shade, strict=True) if is_lit) == totals

    text = "size: 1x3\nsymbols: 1-3\nlayers: {shade: 0-1}\nunits: [rows]\nclues: {totals: {left: 4}}\n"
    rules = sr.loads(text + "constraints: [lit: {at: totals}]", kinds=[lit])
    assert rules.is_solved("1/1 2/0 3/1")
    assert not rules.is_valid("1/1 2/1 3/0")
    assert rules.count_solutions(limit=None) == 6


def test_grids_and_places_are_tuples_as_in_a_where():
    text = "size: 2x3\nsymbols: 1-3\nclues: {bonus: 1.2..1}\nconstraints: [mine: {over: rows}]\n"
    where = "define:\n  mine:\n    where: sum(v) + sum(bonus) == 7 + row[0] + col[0]"
    kinds = {"mine": lambda v, bonus, row, col: sum(v) + sum(bonus) == 7 + row[0] + col[0]}
    assert set(sr.loads(text, kinds=kinds).solutions()) == set(sr.loads(text + where).solutions()) != set()
    waiting = sr.loads(text.replace("{bonus: 1.2..1}", "[bonus]"), kinds=kinds)
    results = waiting.validate_many(["222333"] * 2, clues={"bonus": ["1.2..1", "1.1..1"]})
    assert results.solved.tolist() == [True, False]


@pytest.mark.parametrize("entry", ["k: {at: n}", "j: {total: n}"])
def test_a_mistyped_clue_is_no_label(entry):
    kinds = {"k": lambda v, n: sum(v) != n, "j": lambda v, total: sum(v) != total}
    with pytest.raises(sr.RulesetError, match="number, found 'O'"):
        sr.loads(f"{HEAD}{entry}\nclues: {{n: {{left: O . . .}}}}", kinds=kinds)


def test_a_value_equals_its_symbol_and_no_other_word():
    text = "size: 1x2\nsymbols: [day, night]\nconstraints: [k: {over: rows}]"
    rules = sr.loads(text, kinds={"k": lambda v: v.count("night") == 1 and v[0] != "day" and v[1] == 1})
    assert [solution.rows for solution in rules.solutions()] == [(("night", "day"),)]
    with pytest.raises(sr.RulesetError, match="'nihgt' is not a symbol"):
        sr.loads(text, kinds={"k": lambda v: v[0] != "nihgt"})


def test_one_function_makes_several_kinds():
    def gap(v, n=2):
        return abs(v[0] - v[1]) >= n

    kinds = {"across": sr.rule(over="rows", window=2)(gap), "down": sr.rule(over="columns", window=2)(gap)}
    kinds |= {"wide": sr.rule(window=2)(partial(gap, n=3)), "widest": partial(kinds["across"], n=3)}
    entries = "across", "down", "across: r2c1:r2c4", "wide: r1c2:r1c4", "widest"
    verdicts = [sr.loads(HEAD + entry, kinds=kinds).is_valid("..34" + "." * 12) for entry in entries]
    assert verdicts == [False, True, True, False, False]


def test_no_function_takes_the_place_of_another():
    def entry(where):
        return {"custom": {"cells": "r1c1", "where": where}}

    rules = sr.Ruleset.from_dict({"extends": "4x4", "constraints": [entry(lambda v: v[0] == 1)]})
    data = rules.to_dict()
    data["constraints"].append(entry(lambda v: True))
    with pytest.raises(sr.RulesetError, match="'unnamed' is written in Python, and is missing"):
        sr.Ruleset.from_dict(data)
    with pytest.raises(sr.RulesetError, match="two of the kinds are named 'unnamed'"):
        rules.extend(kinds={"unnamed": lambda v: True})
    both = sr.loads(
        HEAD + "k: {cells: r1c1, n: 1}\n  - k: {cells: r1c1, n: true}",
        kinds={"k": lambda v, n: n is not True},
    )
    assert both.solve() is None


def test_files_of_kinds_may_import_one_another(cli, write):
    first = write("import sudoku_rules as sr\n@sr.rule\ndef low(v): return v[0] < 3", "kinds_below.py")
    second = write("from kinds_below import low", "kinds_above.py")
    assert cli("lint", write(HEAD + "low: r1c1"), "--kinds", first, "--kinds", second).code == 0


def test_arguments_are_read_as_the_types_of_their_parameters():
    seen = set()

    def typed(v, word: str, some: list[int], share=0.5, flag=False, bare=None):
        seen.add((word, some, share, flag, bare))
        return True

    entry = "typed: {cells: r1c1, word: 007, some: 3, share: 2, flag: true, bare: 1 2}"
    sr.loads(HEAD + entry, kinds=[typed])
    assert seen == {("007", (3,), 2.0, True, (1, 2))}


def test_a_callable_is_a_where():
    rules = sr.Ruleset.from_dict(
        {
            "extends": "4x4",
            "define": {"low": {"where": lambda v, most: max(v) <= most, "params": ["most"]}},
            "constraints": [
                {"low": {"cells": "r1c1 r1c2", "most": 2}},
                {"custom": {"cells": "r1c1 r1c2", "where": lambda v: v[0] > v[1]}},
            ],
        }
    )
    assert rules.possible()[0, 0] == ("2",)
    more = rules.extend(constraints=[{"custom": {"cells": "r1c3", "where": lambda v: v[0] == 4}}])
    assert more.possible()[0, 3] == ("3",)
    assert rules.extend(constraints=[{"rising": "r2c1 r2c2"}], kinds=[rising]).possible()[1, 0] == ("3",)


def raises(v):
    return 1 // (v[0] - 3)


@named_cases(
    ("entry", "kinds", "cause"),
    {
        "it raises": ("raises: r1c2", [raises], r"raises at r1c2 raised ZeroDivisionError for v = \(3,\)"),
        "it exits": ("k: r1c1", {"k": lambda v: sys.exit(0)}, "raised SystemExit"),
        "a mistyped number": ("k: {cells: r1c1, n: 3x}", {"k": lambda v, n: True}, "expected a whole number"),
        "a generator": ("k: r1c1", {"k": lambda v: (x for x in v)}, "must return True or False"),
        "a complaint": ("k: r1c1", {"k": lambda v: "too low"}, "returned 'too low'"),
        "it is not given": (
            "rising: r1c1",
            [],
            "there is no kind 'rising'; one in Python is given with kinds=",
        ),
        "an unknown key": ("rising: {cells: r1c1, bye: 1}", [rising], "did you mean 'by'"),
        "a key of the wrong type": ("rising: {cells: r1c1, by: x}", [rising], "expected a whole number"),
        "a key is missing": ("k: r1c1", {"k": lambda v, n: True}, "k needs its parameter `n`"),
        "no parameter": ("k: r1c1", {"k": lambda: True}, "needs a first parameter"),
        "no name": ("k: r1c1", [lambda v: True], "cannot name a kind"),
        "it is defined too": ("rising: r1c1\ndefine: {rising: {where: a > 1}}", [rising], "rename one"),
    },
)
def test_mistakes(entry, kinds, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.loads(HEAD + entry, kinds=kinds)


def test_a_function_that_is_asked_late_raises_from_every_call(engine, monkeypatch):
    monkeypatch.setattr(limits, "FUNCTION_FILLINGS", 0)
    rules = sr.loads(HEAD + "raises: r1c1:r1c3", kinds=[raises])
    board = "312" + "." * 13
    for call in (rules.is_valid, rules.validate, rules.solve, lambda board: rules.validate_many([board])):
        with pytest.raises(sr.RulesetError, match=r"raised ZeroDivisionError for v = \(3, 1, 2\)"):
            call(board)


@pytest.mark.parametrize("name", ["rising", "thermo"])
def test_written_out_it_keeps_its_name_and_is_never_taken_for_another(name):
    rules = sr.loads(f"{HEAD}{name}: r1c1:r1c3", kinds={name: rising})
    assert rules.is_valid("241" + "." * 13) is False and rules.is_valid("243" + "." * 13)
    assert sr.loads(rules.to_yaml(), kinds={name: rising}).to_dict() == rules.to_dict()
    for load in (partial(sr.loads, rules.to_yaml()), partial(sr.Ruleset.from_dict, rules.to_dict())):
        with pytest.raises(sr.RulesetError, match=f"the kind '{name}' is written in Python, and is missing"):
            load()
    with pytest.raises(sr.SudokuRulesError, match=name):
        rules.to_fpuzzles()


def test_rulesets_with_other_functions_differ():
    first, second = (sr.loads(HEAD + "k: r1c1", kinds={"k": lambda v, n=n: v[0] == n}) for n in (1, 2))
    assert first != second
    assert [pickle.loads(pickle.dumps(rules)).solve()[0, 0] for rules in (first, second)] == ["1", "2"]


def test_it_travels_to_threads_and_to_a_process_that_cannot_import_it():
    least = 3
    rules = sr.loads(HEAD + "k: {over: rows}", kinds={"k": lambda v: v[0] + v[1] > least})
    count = rules.count_solutions(limit=None)
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda _: rules.count_solutions(limit=None), range(4))) == {count}
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).count_solutions(limit=None))"
    run = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(rules), capture_output=True)
    assert 0 < int(run.stdout) == count < 288


def test_every_command_takes_kinds(cli, write):
    rules = write(HEAD + "prime: r1c1 r1c2\ngivens: 23.. .1.. ..3. ...4", "rules.yaml")
    boards = write(f"12{EMPTY[2:]}\n" * 30)
    for command in ("show", "lint", "convert"):
        assert cli(command, rules, "--kinds", PRIMES).code == 0
    for command in ("hint", "generate", "draw"):
        assert cli(command, "-r", rules, "--kinds", PRIMES).code == 0
    assert "The line reads as a prime number." in cli("check", "-r", rules, "--kinds", PRIMES, boards).out
    rated = cli("rate", "-r", rules, "--kinds", PRIMES, boards, "--threads", 2)
    assert rated.out.count("prime at r1c1") == 30
    missing = cli("check", "-r", rules, boards)
    assert (missing.code, "given with --kinds" in missing.err) == (2, True)


@named_cases(
    ("text", "cause"),
    {
        "no rule": ("def prime(v): ...", "has no function under @sudoku_rules.rule"),
        "it raises": ("\n1 / 0", "ZeroDivisionError: division by zero (kinds.py, line 2)"),
        "it exits": ("raise SystemExit(0)", "raised SystemExit"),
        "it is no Python": ("def", "SyntaxError"),
    },
)
def test_a_faulty_file_of_kinds_stops_the_command(text, cause, cli, write):
    run = cli("show", "classic", "--kinds", write(text, "kinds.py"))
    assert (run.code, cause in run.err) == (2, True)
