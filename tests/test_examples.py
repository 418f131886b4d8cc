"""The programs in docs/examples."""

import runpy

import pytest
from support.samples import ROOT

import sudoku_rules as sr

EXAMPLES = ROOT / "docs/examples"
SMALL_KILLER = {
    "extends": "killer",
    "size": 4,
    "clues": {"cages": "AABCDDBBEEFGHEFF", "sums": "7 . 8 2 3 . . . 7 . 7 3 3 . . ."},
    "givens": {"r2c1": 1},
}


@pytest.mark.parametrize("name", ["killer_server", "environment", "primes"])
def test_each_is_under_forty_lines(name):
    assert len((EXAMPLES / f"{name}.py").read_text(encoding="utf-8").splitlines()) < 40


def test_a_killer_is_played_through_the_server():
    from fastapi.testclient import TestClient

    client = TestClient(runpy.run_path(str(EXAMPLES / "killer_server.py"))["app"])
    monday = sr.load(EXAMPLES / "killer.yaml")
    assert sr.Ruleset.from_dict(client.get("/killers/monday").json()) == monday
    assert client.put("/killers/small", json=SMALL_KILLER).json()["level"] in ("easy", "medium")
    rules = sr.Ruleset.from_dict(SMALL_KILLER)

    def post(action, board):
        return client.post(f"/killers/small/{action}", json=board)

    board = rules.givens
    while step := post("hint", board.rows).json():
        board = board.replace(step["place"])
    assert post("check", board.to_dict()).json() == {"status": "solved", "violations": []}
    wrong = "4321213412433412"
    assert post("check", {"board": wrong}).json() == rules.validate(wrong).to_dict()
    assert not rules.is_valid(wrong)
    refusals = [post("check", "junk"), post("check", "." * 81), post("hint", wrong)]
    refusals += [client.put("/killers/open", json=data) for data in ("4x4", {"size": "none"})]
    assert {response.status_code for response in refusals} == {422}
    assert client.get("/killers/open").status_code == 404
    assert "ReportData" in client.get("/openapi.json").json()["components"]["schemas"]


def test_the_environment_grades_and_masks(capsys):
    names = runpy.run_path(str(EXAMPLES / "environment.py"), run_name="__main__")
    assert capsys.readouterr().out == "rewards: [1. 0. 0.]\nmasks: (3, 36, 6)\n"
    environment = names["environment"]
    rules = environment.rules
    halfway = [puzzle.replace(rules.hint(puzzle).place) for puzzle in environment.puzzles]
    assert all(0 < reward < 1 for reward in environment.rewards([f"<answer>{b}</answer>" for b in halfway]))
    assert environment.rewards(environment.prompts()).tolist() == [0, 0, 0]


def test_primes_are_checked_solved_and_generated_for(capsys):
    names = runpy.run_path(str(EXAMPLES / "primes.py"), run_name="__main__")
    assert "invalid\nprime at r1c1 (at_least = 2) does not hold" in capsys.readouterr().out
    [solution] = names["rules"].solutions(names["puzzle"])
    number = int("".join(solution.rows[0][:3]))
    assert all(number % divisor for divisor in range(2, number))
    assert sr.load("6x6").count_solutions(names["puzzle"]) == 2
