"""What a setter's solution tells of a SudokuPad puzzle, and how its picture is listed."""

import json

import pytest
from support.sudokumaker_samples import SHORTHAND

import sudoku_rules as sr
from sudoku_rules.exchange.lz_string import compress

SOLUTION = "1342" + "2431" + "3124" + "4213"
OTHER = "1234" + "3412" + "2143" + "4321"


def pad(solution=SOLUTION, margin=0, filler=".", **keys):
    side = 4 + 2 * margin
    corners = [(margin + top, margin + left) for top in (0, 2) for left in (0, 2)]
    regions = [[[top + r, left + c] for r in (0, 1) for c in (0, 1)] for top, left in corners]
    rows = [solution[start : start + 4].center(side, filler) for start in range(0, len(solution), 4)]
    on_canvas = "".join(rows).center(side * side, filler) if solution else ""
    cells = [[{} for _ in range(side)] for _ in range(side)]
    return {"cells": cells, "regions": regions, "metadata": {"solution": on_canvas}, **keys}


def verdicts(data, cli, write, *boards):
    path = write(json.dumps(data), "pad.json")
    return [cli("check", "-r", path, write(board)).code for board in boards]


@pytest.mark.parametrize(
    "keys",
    [
        {"cages": [{"cells": [[0, 1], [0, 2]], "value": "12"}]},
        {"cages": [{"cells": [[0, 0], [1, 3]], "unique": True}]},
        {"regions": [[[0, 0], [1, 3]]]},
        {"metadata": {"solution": SOLUTION, "antiking": True}},
    ],
)
def test_what_the_solution_breaks_is_a_drawing(keys, cli, write):
    assert verdicts(pad(**keys), cli, write, SOLUTION, OTHER) == [0, 1]
    with pytest.raises(sr.RulesetError, match="broken by the solution"):
        sr.Ruleset.from_dict(pad(**keys))


def test_rows_that_the_solution_breaks_are_no_rule(cli, write):
    solution = "1212" + "3434" + "2121" + "4343"
    assert verdicts(pad(solution), cli, write, solution, SOLUTION) == [0, 1]


@pytest.mark.parametrize(
    ("solution", "given", "cause"),
    [(SOLUTION[:-1] + "1", None, "a few rows"), ("1" * 16, None, "one digit"), (SOLUTION, 4, "from a given")],
)
def test_a_slip_or_a_placeholder_is_no_witness(solution, given, cause, cli, write):
    data = pad(solution)
    data["cells"][0][0] = {"value": given}
    assert verdicts(data, cli, write, solution) == [2]
    with pytest.raises(sr.RulesetError, match=cause):
        sr.Ruleset.from_dict(data)
    assert not sr.Ruleset.from_dict(data, as_written=True).is_valid(solution)


def test_digits_that_part_of_a_solution_hints_at_are_a_doubt():
    with pytest.raises(sr.RulesetError, match="taken to be 0 to 3"):
        sr.Ruleset.from_dict(pad("?" + SOLUTION.replace("4", "0")[1:]))


def test_a_given_shows_that_zeros_are_blanks():
    data = pad(SOLUTION.replace("4", "0"))
    data["cells"][0][2] = {"value": 4}
    assert sr.Ruleset.from_dict(data).is_solved(SOLUTION)


@pytest.mark.parametrize("solution", ["12..21" + "." * 10, "1" + "." * 15])
def test_a_corner_of_a_solution_is_not_the_grid(solution):
    assert sr.Ruleset.from_dict(pad(solution, regions=[])).shape == (4, 4)


def test_a_margin_that_is_to_be_solved_stays():
    data = pad(margin=1)
    data["metadata"] = {"solution": "2" + data["metadata"]["solution"][1:], "norowcol": True}
    assert sr.Ruleset.from_dict(data).shape == (6, 6)


def test_a_file_is_not_taken_for_a_payload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "N4" + "-round-one" * 5
    (tmp_path / name).write_text("extends: 4x4")
    assert sr.load(name).shape == (4, 4)


def test_a_cage_that_the_solution_meets_is_a_rule():
    rules = sr.Ruleset.from_dict(pad(cages=[{"cells": [[0, 1], [0, 2]], "value": "7"}]))
    assert not rules.is_valid(".12." + "." * 12)


@pytest.mark.parametrize("digits", ["0123", "1259", "2345"])
def test_the_digits_are_those_of_the_solution(digits):
    solution = SOLUTION.translate(str.maketrans("1234", digits))
    rules = sr.Ruleset.from_dict(pad(solution))
    assert (rules.symbols, rules.is_solved(solution)) == (tuple(digits), True)


def test_zeros_in_part_of_a_solution_are_blanks():
    assert sr.Ruleset.from_dict(pad("1302" + "0" * 12)).symbols == tuple("1234")


@pytest.mark.parametrize("keys", [{}, {"regions": []}])
def test_a_grid_is_found_within_its_margin(keys):
    data = pad(margin=1, cages=[{"cells": [[1, 1], [1, 2]], "value": "4"}], **keys)
    data["cells"][1][4] = {"value": 2}
    rules = sr.Ruleset.from_dict(data)
    assert (rules.shape, rules.givens[0, 3], rules.is_solved(SOLUTION)) == ((4, 4), "2", True)
    assert not rules.is_valid("14" + "." * 14)


def test_a_margin_that_may_hold_something_is_a_doubt():
    with_a_clue = pad(margin=1)
    with_a_clue["cells"][0][2] = {"value": 3}
    for data, cause in (
        (with_a_clue, "r0c2"),
        (pad("", 1), "round the grid"),
        (pad(margin=1, filler="1"), "round"),
    ):
        with pytest.raises(sr.RulesetError, match=cause):
            sr.Ruleset.from_dict(data)


def test_a_few_regions_in_a_full_grid_are_not_taken_for_it():
    assert sr.Ruleset.from_dict(pad(regions=[[[0, 0], [0, 1]], [[1, 0], [1, 1]]])).shape == (4, 4)


def test_convert_lists_each_shape_with_its_cells(cli, write):
    data = pad(
        margin=1,
        lines=[
            {"wayPoints": [[1.5, 1.5], [1.5, 4.5], [2.5, 3.5]], "color": "#0f0"},
            {"wayPoints": [[2, 2], [2, 3]]},
        ],
        arrows=[{"wayPoints": [[3.5, 1.8], [3.5, 3.4]]}, {"wayPoints": "none"}],
        overlays=[
            {"center": [1.5, 2], "rounded": True, "width": 0.3, "backgroundColor": "#000"},
            {"center": [0.5, 1.5], "text": 7},
        ],
        underlays=[{"center": [3, 3], "rounded": True, "width": 0.7}],
    )
    out = cli("convert", write(json.dumps(data), "pad.json")).out
    for listed in (
        "line: r1c1 r1c2 r1c3 r1c4 r2c3; color '#0f0'",
        "line: along edges, from between r1c1 r1c2 r2c1 r2c2",
        "arrow: r3c1 r3c2 r3c3",
        "arrow: at no cell",
        "dot: r1c1 r1c2; backgroundColor '#000'",
        "text: r0c1; text",
        "circle: r2c2 r2c3 r3c2 r3c3",
    ):
        assert listed in out


@pytest.mark.parametrize("prefix", ["", "scl", "ctc"])
def test_a_payload_needs_no_address(prefix, write):
    payload = prefix + compress(json.dumps(pad()))
    for source in (payload, write(payload + "\n")):
        assert sr.load(source).is_solved(SOLUTION)


def test_the_shorthand_needs_no_packing():
    assert sr.loads(SHORTHAND, as_written=True).shape == (2, 2)
