"""Hints, ratings, new puzzles and sheets."""

import json
import random

import pytest
from samples import PUZZLE, ROOT, SOLVED, WRONG
from technique_samples import CLASSIC, EMPTY, FISH, SUBSETS, WINGS, marks_for, subset_marks
from test_solver import random_rules

import sudoku_rules as sr
from sudoku_rules.generate.puzzles import Generator
from sudoku_rules.teach.teacher import TECHNIQUES


def assert_steps_hold(rules, board, solutions, most=None):
    names = rules.to_dict().get("layers", ())
    layers = [
        {(r, c): [solution[r, c], *(solution.layer(name)[r][c] for name in names)] for r, c in rules.cells}
        for solution in solutions
    ]

    for number, step in enumerate(rules.steps(board)):
        assert step.message and (step.place or step.remove)
        for symbols in layers:
            for cell, placed in step.place.items():
                assert all(a in (b, ".") for a, b in zip(placed.split("/"), symbols[cell], strict=False)), (
                    step
                )
            for cell, removed in step.remove.items():
                for parts in (symbol.split("/") for symbol in removed):
                    assert parts[-1] != symbols[cell][len(parts) - 1], step
        if number == most:
            break


@pytest.mark.parametrize("seed", range(60))
def test_steps_hold_in_every_solution_of_random_rules(seed):
    rules, _ = random_rules(random.Random(seed))
    if not rules.solve():
        with pytest.raises(sr.BoardError, match=r"no solution|breaks a rule"):
            rules.hint(None)
        return
    puzzle = rules.generate(seed)
    assert rules.count_solutions(puzzle) == 1
    assert_steps_hold(rules, puzzle, [rules.solve(puzzle)])
    assert_steps_hold(rules, None, [each for each, _ in zip(rules.solutions(), range(30), strict=False)])


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("name", FISH)
def test_patterns_of_one_symbol(name, turned):
    marks = marks_for("5", FISH[name], turned)
    step = CLASSIC.hint(EMPTY, marks, [name])
    assert (step.technique, set(step.remove.values())) == (name, {("5",)})
    for cell in step.remove:
        with pytest.raises(sr.BoardError):
            CLASSIC.hint(EMPTY, marks | {cell: "5"})


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("size", SUBSETS)
def test_subsets_need_not_be_complete(size, turned):
    naked, hidden = subset_marks(size, turned)
    used, rest = tuple("123456789"[: len(naked)]), tuple("123456789"[len(naked) :])
    assert CLASSIC.hint(EMPTY, naked, [f"naked_{size}"]).remove == dict.fromkeys(hidden.keys() - naked, used)
    assert CLASSIC.hint(EMPTY, hidden, [f"hidden_{size}"]).remove == dict.fromkeys(naked, rest)


@pytest.mark.parametrize("name", WINGS)
def test_patterns_of_several_symbols(name):
    marks, victim = WINGS[name]
    step = CLASSIC.hint(EMPTY, marks, [name])
    assert {str(cell): symbols for cell, symbols in step.remove.items()}[victim] == ("3",)


def test_nothing_is_hidden_in_a_unit_with_symbols_to_spare():
    rules = sr.loads("size: 1x3\nsymbols: 1-4\nunits: [rows]")
    assert rules.hint("...", {"r1c1": "123", "r1c2": "123"}) is None


def test_messages():
    assert str(CLASSIC.hint("." + SOLVED[1:])) == f"In box 1, only r1c1 can hold {SOLVED[0]}."
    cage = sr.loads("extends: classic\nconstraints: [cage: {cells: r1c1 r1c2, sum: 4}]").hint(EMPTY)
    assert cage.message == (
        "The cage at r1c1 adds up to 4 with two cells, all different. So r1c1 and r1c2 must be 1 or 3."
    )
    assert CLASSIC.hint(SOLVED) is None


def test_a_player_who_has_gone_wrong_is_told_where():
    puzzle = CLASSIC.generate(1)
    solution = CLASSIC.solve(puzzle)
    cell, symbol = next(
        (cell, symbol)
        for cell, symbols in CLASSIC.candidates(puzzle).items()
        for symbol in symbols
        if symbol != solution[cell]
    )
    with pytest.raises(sr.BoardError, match=f"{symbol} at {cell} cannot be right"):
        CLASSIC.hint(puzzle.replace({cell: symbol}), puzzle=puzzle)
    with pytest.raises(sr.BoardError, match=f"lack {solution[cell]} at {cell}"):
        CLASSIC.hint(puzzle, {cell: symbol})
    for board, cause in ((WRONG, "breaks a rule"), (EMPTY, "several solutions")):
        with pytest.raises(sr.BoardError, match=cause):
            CLASSIC.rate(board)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert", "extreme"])
def test_levels(level):
    puzzle = CLASSIC.generate(2, level, symmetry="rotate")
    assert (CLASSIC.count_solutions(puzzle), CLASSIC.rate(puzzle).level) == (1, level)
    clues = [puzzle[cell] is None for cell in CLASSIC.cells]
    assert clues == clues[::-1]
    assert_steps_hold(CLASSIC, puzzle, [CLASSIC.solve(puzzle)])
    assert sum(len(step.place) for step in CLASSIC.steps(puzzle)) == sum(clues)


def test_wishes():
    assert "xy_wing" in CLASSIC.rate(CLASSIC.generate(1, needs="xy_wing")).techniques
    with pytest.raises(sr.SudokuRulesError, match="expert puzzle"):
        sr.load("4x4").generate(1, "expert", timeout=0.2)
    with pytest.raises(sr.SudokuRulesError, match="x_wing"):
        CLASSIC.generate(needs="xwing")


def test_a_seed_means_the_same_on_every_engine(engine):
    assert str(sr.load("6x6").generate(7)).split() == [
        "5.6...",
        "..45..",
        "....1.",
        "..3...",
        ".....4",
        ".2..31",
    ]


def test_commands_read_what_generate_writes(cli, write, tmp_path):
    path = write(cli("generate", "-r", "6x6", "-n", "7", "--level", "easy", "--seed", "1").out)
    assert [cli(command, path, "-r", "6x6").code for command in ("check", "solve", "rate")] == [0, 0, 0]
    assert {each["level"] for each in cli("rate", path, "-r", "6x6", "--format", "json").records} == {"easy"}
    rules = write('extends: 6x6\nname: "<b>Week 1"\nauthor: A & B', "week.yaml")
    assert cli("draw", path, "-r", rules, "-o", tmp_path / "sheet.html", "--answers").code == 0
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert (sheet.count("<svg"), "<b>Week" in sheet, "A &amp; B" in sheet) == (14, False, True)


def test_killers(cli):
    rules = sr.loads(cli("generate", "-r", "6x6", "--cages", "--seed", "1").out)
    assert {cell for rule in rules.rules if rule.kind == "cage" for cell in rule.cells} == set(rules.cells)
    assert rules.count_solutions() == 1


def test_hint_command(cli, write):
    assert "hidden_single (1.2): In box" in cli("hint", write(PUZZLE)).out
    assert (cli("hint", write(WRONG)).code, cli("rate", write(EMPTY)).code) == (1, 1)
    steps = cli("hint", "-r", ROOT / "docs/examples/killer.yaml", "--all", "--format", "json").records
    assert sum(len(step["place"]) for step in steps) == 81
    assert " ".join(steps[0]) == "technique score message rules cells place remove"
    assert {step["technique"] for step in steps} <= set(TECHNIQUES)


@pytest.mark.parametrize("name", ["fpuzzles", "hard", "genres"])
def test_first_steps_of_published_puzzles(corpus, name):
    for line in (corpus / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[::8]:
        entry = json.loads(line)
        rules = sr.Ruleset.from_dict(entry.get("rules") or entry["puzzle"], as_written=True)
        if entry.get("solutions") == 1:
            assert_steps_hold(rules, None, [rules.solve()], most=10)


def test_a_sheet_shows_a_puzzle_as_written_where_it_differs_from_a_given(cli, write, tmp_path):
    rules = write('extends: 4x4\ngivens: "1..............3"\n', "rules.yaml")
    arguments = "draw", write("2..4" + "." * 12), "-r", rules, "-o", tmp_path / "sheet.html"
    assert cli(*arguments).code == 0
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert [sheet.count(f">{symbol}</text>") for symbol in "1234"] == [0, 1, 1, 1]
    assert "no solution" in cli(*arguments, "--answers").err


# Twenty pigeons in nineteen holes, which is out of the solver's reach.
HOPELESS = "size: 1x20\nsymbols: 1-19\nconstraints:\n  - custom: {over: pairs, where: a != b}"


def test_hints_and_ratings_stop_when_time_runs_out(cli, write):
    rules, path = sr.loads(HOPELESS), write(HOPELESS, "r.yaml")
    for call in (rules.hint, rules.steps, rules.rate):
        with pytest.raises(TimeoutError):
            call([None] * 20, timeout=0.1)
    for command in ("hint", "rate"):
        run = cli(command, "-r", path, "--timeout", 0.2)
        assert (run.code, "timed out" in run.out + run.err) == (1, True)
    run = cli("draw", "-r", path, "--answers", "-o", path.with_suffix(".html"), "--timeout", 0.1)
    assert (run.code, "timed out" in run.err) == (2, True)


def test_the_time_for_generate_covers_loading_and_blames_no_rule(cli, write):
    assert "loading the rules timed out" in cli("generate", "--timeout", 1e-9).err
    run = cli("generate", "-r", write(HOPELESS, "r.yaml"), "--timeout", 0.5)
    assert (run.code, "time ran out" in run.err, "--timeout" in run.err) == (2, True, True)
    assert "may have none" not in run.err


def end_the_time_after(monkeypatch, method):
    """The deadline passes as soon as that method of the generator has returned once."""
    real = getattr(Generator, method)

    def then_run_out(generator, *arguments):
        found = real(generator, *arguments)
        generator.deadline.end = 0
        return found

    monkeypatch.setattr(Generator, method, then_run_out)


def test_the_time_for_generate_covers_rating(cli, monkeypatch):
    end_the_time_after(monkeypatch, "puzzle")
    run = cli("generate", "-r", "4x4")
    assert (run.code, run.out, "no rating" in run.err) == (2, "", True)


def test_a_killer_that_was_found_in_time_is_kept(cli, write, monkeypatch):
    # With a given, no killer is good enough to end the search.
    rules = write("extends: 4x4\ngivens: 1...............", "r.yaml")
    end_the_time_after(monkeypatch, "puzzle_for")
    run = cli("generate", "-r", rules, "--cages", "--seed", 1)
    assert (run.code, sr.loads(run.out).count_solutions()) == (0, 1)
