"""`to_dict`, and the public classes as fields of pydantic's."""

import json
import pickle
from typing import Annotated

import pytest
from pydantic import BaseModel, BeforeValidator, TypeAdapter, ValidationError
from support.samples import PUZZLE, ROOT, SOLVED, TWO_CAGES, WRONG

import sudoku_rules as sr

CLASSIC = sr.load("classic")
FILES = sorted([*ROOT.glob("docs/examples/*.yaml"), *ROOT.glob("tests/format_1/*.yaml")])
UNIQUE = CLASSIC.generate(seed=1, level="easy")


def after_the_trip(value):
    adapter = TypeAdapter(type(value))
    text = adapter.dump_json(value)
    assert json.loads(text) == value.to_dict()
    return adapter.validate_json(text)


def test_the_commands_print_what_to_dict_gives(cli, write):
    def record(command, board, *flags):
        [found] = cli(command, write(f"id,board\n7,{board}\n", "one.csv"), *flags, "--format", "json").records
        return found

    checked = record("check", WRONG)
    [board] = CLASSIC.read(checked["source"])
    assert checked == board.to_dict() | CLASSIC.validate(board).to_dict()
    line = UNIQUE.to_dict()["board"]
    assert record("hint", line) == CLASSIC.hint(UNIQUE).to_dict()
    assert record("rate", line).items() >= CLASSIC.rate(UNIQUE).to_dict().items()
    assert record("solve", WRONG)["clash"] == CLASSIC.clash(WRONG).to_dict()
    [summary] = cli(
        "check", write(f"{WRONG}\n{SOLVED}\n{SOLVED[1:]}\n"), "--summary", "--format", "json"
    ).records
    results = CLASSIC.validate_many([WRONG, SOLVED, SOLVED[1:]]).to_dict()
    assert summary == results["counts"] | {"skipped": 0}
    assert (results["status"], list(results["errors"])) == (["invalid", "solved", "malformed"], ["2"])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_rules_and_boards_of_every_shape_survive_the_trip(path):
    rules = sr.load(path)
    assert after_the_trip(rules) == rules
    for rule in rules.rules:
        assert json.loads(json.dumps(rule.to_dict())) == rule.to_dict()
    for board in (rules.givens, rules.solution, rules.parse([None] * len(rules.cells))):
        if board is not None:
            assert after_the_trip(board) == board
            assert rules.validate(after_the_trip(board)) == rules.validate(board)


@pytest.mark.parametrize(
    "spelling", [{"symbols": "0-8"}, {"symbols": "A-I", "blanks": "x"}, {"blanks": "0"}], ids=str
)
def test_a_respelled_ruleset_survives_the_trip(spelling):
    text = "extends: classic\nconstraints: [cage: {cells: r1c1 r1c2, sum: 3}]\ngivens: {r1c1: 2}"
    rules = sr.loads(text, **spelling)
    for copy in (after_the_trip(rules), sr.loads(rules.to_yaml()), pickle.loads(pickle.dumps(rules))):
        assert copy == rules and copy.to_dict() == rules.to_dict()
        assert copy.solve().rows[0][:2] == (rules.symbols[1], rules.symbols[0])
    assert after_the_trip(rules.givens) == rules.givens


def test_results_survive_the_trip():
    step = sr.loads(TWO_CAGES).hint("." * 16, until_placed=True)
    assert step.after
    for result in (sr.load(ROOT / "docs/examples/killer.yaml").validate(WRONG), step, CLASSIC.rate(UNIQUE)):
        assert after_the_trip(result).to_dict() == result.to_dict()


def test_a_board_keeps_its_puzzle_its_rules_and_its_error(write):
    assert not CLASSIC.is_valid(after_the_trip(CLASSIC.parse(SOLVED, puzzle=SOLVED[1] + "." * 80)))
    killer = sr.load("killer", size=4)
    boards = list(killer.read(ROOT / "docs/examples/killers.csv"))
    copies = list(map(after_the_trip, boards))
    assert [copy.id for copy in copies] == [board.id for board in boards]
    assert [killer.is_solved(copy) for copy in copies] == [True, False, True]
    with pytest.raises(sr.BoardError, match="comes with rules that these cannot take"):
        sr.load("diagonal", size=4).is_valid(copies[1])
    _, malformed = CLASSIC.read(write(f"{SOLVED}\n{SOLVED[1:]}\n"))
    assert after_the_trip(malformed).to_dict() == malformed.to_dict()


class Game(BaseModel):
    rules: sr.Ruleset = CLASSIC
    board: sr.Board | None = None
    result: sr.Report | sr.Step | sr.Rating | None = None


def test_a_model_takes_objects_names_text_and_bare_boards():
    game = Game(rules="4x4", board="." * 16, result=CLASSIC.rate(UNIQUE))
    assert game.rules.is_valid(game.board)
    assert Game.model_validate_json(game.model_dump_json()) == game
    assert Game(rules="extends: diagonal").rules.rules == sr.load("diagonal").rules
    assert Game(board=CLASSIC.parse(PUZZLE).rows).board == Game(board=PUZZLE).board
    assert Game.model_json_schema(mode="serialization")["$defs"].keys() >= {"ReportData", "StepData"}


def test_rules_read_a_bare_board_for_themselves():
    board = Game(board="0" * 80 + "9").board  # whose zeros look like blanks
    assert not sr.loads("extends: classic\nsymbols: 0-9").is_valid(board)
    binairo = sr.load("binairo", size=4)
    field = TypeAdapter(Annotated[sr.Board, BeforeValidator(lambda value: binairo.parse(value))])
    assert field.validate_python("01" + "." * 14)[0, 0] == "0"


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": str(ROOT / "docs/examples/killer.yaml")},
        {"rules": {"extends": str(ROOT / "docs/examples/killer.yaml")}},
        {"rules": {"size": 4}},
        {"rules": 3.5},
        {"board": "junk"},
        {"board": {"board": None}},
        {"board": {"board": SOLVED, "puzle": PUZZLE}},
        {"result": {"status": "fine", "violations": []}},
    ],
)
def test_a_model_refuses_what_is_faulty_and_opens_no_path(keys):
    with pytest.raises(ValidationError):
        Game(**keys)


@pytest.mark.parametrize("written", ["001" + "0" * 78, "0120" + "." * 77, [0] * 80 + [5]], ids=str)
def test_a_bare_board_is_stored_as_it_came(written):
    board = Game(board=written).board
    assert after_the_trip(board).to_dict() == {"board": written}
    for rules in (CLASSIC, sr.load("classic", symbols="0-8")):
        assert rules.parse(after_the_trip(board)) == rules.parse(written)
    with pytest.raises(sr.BoardError, match="zeros may be symbols or blanks"):
        board.replace({"r1c1": 1})
    assert Game(board="0" + SOLVED[1:]).board.replace({"r1c1": None})["r1c1"] is None


@pytest.mark.parametrize(
    "more",
    [
        {"define": {"odd": {"where": "a > 0"}}},
        {"groups": {"rows": ["r4c4"]}},
        {"holes": "r4c4"},
        {"symbols": [2, 1, 4, 3]},
    ],
    ids=str,
)
def test_a_boards_own_rules_cannot_change_what_the_callers_mean(more):
    entries = [{"odd": "r1c1"}, {"custom": {"over": "rows", "where": "min(v) > 0"}}]
    rules = sr.Ruleset.from_dict({"size": 4, "units": ["rows"], "constraints": entries})
    board = Game(board={"board": "2" + "." * 15, "rules": rules.to_dict() | more}).board
    with pytest.raises(sr.BoardError, match="comes with rules that these cannot take"):
        rules.is_valid(board)


def test_the_spelling_of_a_file_yields_to_the_callers_one_key_at_a_time():
    text = "extends: 4x4\nspelling: {symbols: A-D, blanks: x}"
    assert sr.loads(text, symbols="1-4").is_valid("12" + "x" * 14)
    assert sr.loads(text, blanks="y").is_valid("AB" + "y" * 14)


def test_kinds_come_through_the_context():
    kinds = {"low": lambda v: v[0] < 3}
    game = Game(rules=sr.loads("extends: 4x4\nconstraints: [low: r1c1]", kinds=kinds))
    assert Game.model_validate_json(game.model_dump_json(), context={"kinds": kinds}) == game
    with pytest.raises(ValidationError, match="'low' is written in Python"):
        Game.model_validate_json(game.model_dump_json())
