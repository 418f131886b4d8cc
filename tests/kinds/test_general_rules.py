"""Holes, groups, layers, conditions in parts, and rules that walk a line."""

import itertools
import pickle
import random

import numpy as np
import pytest
from support.conditions import condition, directly, groups_of
from support.detail import assert_detail
from support.pages import blocks
from support.pictures import elements, texts
from support.samples import ROOT, solved_grid

import sudoku_rules as sr
from sudoku_rules.where import condition as conditions


def messages(rules, board):
    return [violation.message for violation in rules.validate(board).violations]


HOLED = "size: 3\nholes: r1c1:r1c3 r2c2\nunits: [rows, columns]"


@pytest.mark.parametrize("board", ["12 231", "...1.2231", "###\n1#2\n231", "1 2\n2 3 1", [[1, 2], [2, 3, 1]]])
def test_a_board_with_holes_lists_its_cells_or_the_rectangle(board):
    rules = sr.loads(HOLED)
    assert rules.parse(board).rows == ((None,) * 3, ("1", None, "2"), ("2", "3", "1"))
    assert rules.is_solved(board)
    assert messages(rules, "11 ...") == ["1 is in row 2 twice: r2c1 and r2c3"]


@pytest.mark.parametrize(
    ("over", "count", "first"),
    [
        ("board", 1, "r1c1 r1c2 r1c3 r1c4 r2c1 r2c3 r2c4 r3c1 r3c2 r3c3 r3c4"),
        ("pairs", 55, "r1c1 r1c2"),
        ("runs", 9, "r1c1 r1c2 r1c3 r1c4"),
        ("around", 11, "r1c1 r1c2 r2c1"),
        ("2x2", 2, "r1c3 r1c4 r2c3 r2c4"),
        ("orthogonal", 13, "r1c1 r1c2"),
        ("rows", 2, "r1c1 r3c4"),  # the file's own groups of that name
        ("rooms", 2, "r1c1 r2c1"),
    ],
)
def test_groups_round_a_hole(over, count, first):
    named_groups = "\ngroups: {rows: [r1c1 r3c4, r2c1:r2c3], rooms: a... a.bb ....}"
    groups = groups_of(f"over: {over}", "3x4\nholes: r2c2" + named_groups)
    assert (len(groups), groups[0]) == (count, first)


SHADED = """
size: 2x3
symbols: 1-4
layers: {shade: [light, dark], wide: 0-19}
units: [rows, columns: {layer: shade}]
constraints:
  - cage: {cells: r1c1 r1c2, sum: 30, layer: wide}
  - connected: {layer: shade, symbols: [dark], cells: r1c1:r1c3}
  - count: {layer: shade, over: rows, symbols: [dark], times: 1-2}
  - custom:
      over: rows
      where: sum(x for x, s in zip(v, shade) if s == 'dark') < 6 and wide[0] > a
givens: 1/./. . . . . ./dark
"""


def holds_plainly(board):
    v, shade, wide = np.moveaxis(board, -1, 0).tolist()
    return (
        all(len(set(row)) == 3 for row in v)
        and all(a != b for a, b in zip(*shade, strict=True))
        and wide[0][0] + wide[0][1] == 30 != 2 * wide[0][0]
        and shade[0] != [2, 1, 2]
        and all(row.count(2) in (1, 2) for row in shade)
        and all(
            sum(x for x, s in zip(v[r], shade[r], strict=True) if s == 2) < 6 and wide[r][0] > v[r][0]
            for r in (0, 1)
        )
        and (v[0][0], shade[1][2]) == (1, 2)
    )


def test_layers_against_a_plain_checker(engine):
    rules, rng = sr.loads(SHADED), np.random.default_rng(0)
    boards = np.tile(
        np.asarray(rules.parse("1/dark/11 2/dark/19 3/light/0 1/light/5 2/light/5 3/dark/5")), (400, 1, 1, 1)
    )
    for layer, (low, high) in enumerate([(1, 5), (1, 3), (0, 20)]):
        plane = boards[..., layer]
        plane[:] = np.where(rng.random(plane.shape) < 0.07, rng.integers(low, high, plane.shape), plane)
    expected = list(map(holds_plainly, boards))
    assert 50 < sum(expected) < 350
    for form in (
        boards,
        boards.reshape(-1, 6, 3),
        boards.tolist(),
        [str(rules.parse(board)) for board in boards],
    ):
        assert rules.validate_many(form).solved.tolist() == expected
    partial = np.where(rng.random(boards.shape) < 0.3, -1, boards)
    assert (rules.validate_many(partial).valid >= expected).all()
    assert_detail(rules, np.concatenate([boards[:60], partial[:60]]))
    assert holds_plainly(np.asarray(rules.solve()))


def test_boards_with_layers():
    rules = sr.loads(SHADED)
    board = rules.parse("1/dark ./light 3 . . .")
    assert (board[0, 0], board.layer("shade")[0], board.rows[0]) == (
        "1",
        ("dark", "light", None),
        ("1", None, "3"),
    )
    assert board.replace({"r1c1": "1/light"}) != board == pickle.loads(pickle.dumps(board))
    assert rules.validate("123 231").status == sr.Status.INCOMPLETE
    assert rules.validate_many(np.array([[1, 2, 3, 2, 3, 1]])).status.tolist() == [2]
    assert rules.candidates(board, "r2c1")[1, 0][:5] == ("1", "2", "3", "4", "./light")
    assert messages(rules, "./dark . . ./dark . .") == ["dark is in column 1 of shade twice: r1c1 and r2c1"]
    assert sr.loads(rules.to_yaml()) == rules == pickle.loads(pickle.dumps(rules))
    assert "dark" in texts(rules.to_svg(board))
    with pytest.raises(sr.BoardError, match="'1/grey' at r1c1"):
        rules.parse("1/grey . . . . .")


def test_what_counts_and_areas_say():
    rota = sr.loads(
        "size: 2x4\nsymbols: [day, night]\nconstraints: [count: {over: rows, symbols: night, times: 1-2}]"
    )
    (too_few, too_many) = rota.validate("day day day day night night day night").violations
    assert (too_many.message, too_many.cells) == (
        "night is in row 2 three times, at most 2",
        ((1, 0), (1, 1), (1, 3)),
    )
    assert too_few.message == "night is not in row 1, at least 1"
    (cut_off,) = (
        sr.loads("size: 2x4\nsymbols: 0-1\nconstraints: [connected: 1]").validate("1101 1.0.").violations
    )
    assert (cut_off.message, cut_off.cells) == (
        "connected: the 1 at r1c4 is cut off from the rest",
        ((0, 3),),
    )


def test_an_area_that_winds_too_much_for_a_vector(engine):
    """Each turn of the path costs a sweep."""
    snake = np.ones((5, 199), np.uint8)
    snake[:-1, 1::4] = snake[1:, 3::4] = 0
    broken = snake.copy()
    broken[2, 196] = 0
    rules = sr.loads("size: 5x199\nsymbols: 0-1\nconstraints: [connected: 1]")
    assert rules.validate_many(np.array([snake, broken] * 3)).status.tolist() == [3, 1] * 3


@pytest.mark.parametrize("seed", range(4))
def test_conditions_in_parts_agree_with_direct_evaluation(seed, engine, monkeypatch):
    monkeypatch.setattr(conditions, "_FEW_FILLINGS", 0)
    rng = random.Random(seed)
    boards = list(itertools.product(range(3), repeat=4))
    mixed = 0
    for _ in range(15):
        parts = [f"({condition(rng, 1, rng.sample('abcd', rng.randint(1, 3)))})" for _ in range(2)]
        where = f"{parts[0]} and {parts[1]} and all(v[i] + v[i + 1] < 4 for i in range(3))"
        mine = {"params": ["k", "ks"], "where": where, "over": "rows"}
        rules = sr.Ruleset.from_dict(
            {
                "size": "1x4",
                "symbols": "0-2",
                "define": {"mine": mine},
                "constraints": [{"mine": {"k": 2, "ks": [3, 1, 2]}}],
            }
        )
        expected = list(map(directly(where), boards))
        assert [len(rules.validate(board).violations) for board in boards] == [
            not holds for holds in expected
        ], where
        partial = [[rng.choice([None, value]) for value in board] for board in boards]
        assert (rules.validate_many(partial).valid >= expected).all(), where
        assert_detail(rules, boards + partial)
        mixed += any(expected)
    assert mixed > 2


def test_groups_that_come_to_the_same_share_a_table_and_true_ones_cost_nothing():
    where = "a != b or abs(row[0] - row[1]) + abs(col[0] - col[1]) != a"
    rules = sr.Ruleset.from_dict(
        {"size": 9, "units": [], "constraints": [{"custom": {"over": "pairs", "where": where}}]}
    )
    checks = rules._referee.rulebook.model.checks
    near = [
        (a, b) for a, b in itertools.combinations(rules.cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 9
    ]
    assert (len(checks), len({id(check.table) for check in checks})) == (len(near), 9)
    assert [rules.is_valid(digit + "." * 9 + digit + "." * 70) for digit in "123"] == [True, False, True]


@pytest.mark.parametrize("seed", range(4))
def test_walks_agree_with_a_plain_loop(seed, engine):
    rng = random.Random(seed)
    boards = list(itertools.product(range(3), repeat=4))
    mixed = 0

    def term(names):
        a, b, c, d = rng.choices([*names, "1", "k"], k=4)
        return rng.choice(
            [f"{a} + {b}", f"{a} * {b} % 5", f"{a} if {b} < {c} else {d}", f"max({a}, {b}) - {c}"]
        )

    for _ in range(12):
        step = {name: term("stxi") for name in "st"} | {"s": f"x + ({term('stxi')})"}
        each = f"({term('stxi')}) != 3"
        where = f"({term('st')}) < ({term('st')})"

        def holds(board, step=step, each=each, where=where):
            state = {"s": 0, "t": 1, "k": 2}
            for i, x in enumerate(board):
                names = state | {"x": x, "i": i}
                if not eval(each, names):
                    return False
                state |= {name: eval(text, names) for name, text in step.items()}
            return eval(where, state)

        walk = {
            "params": "k",
            "state": {"s": 0, "t": 1},
            "each": each,
            "step": step,
            "where": where,
            "over": "rows",
        }
        rules = sr.Ruleset.from_dict(
            {"size": "1x4", "symbols": "0-2", "define": {"w": walk}, "constraints": [{"w": {"k": 2}}]}
        )
        expected = list(map(holds, boards))
        assert rules.validate_many(boards).valid.tolist() == expected, walk
        partial = [rng.choice([None, value]) for value in rng.choice(boards)]
        fillings = itertools.product(*(range(3) if value is None else [value] for value in partial))
        assert rules.is_valid(partial) == any(map(holds, fillings)), walk
        mixed += len(set(expected)) == 2
    assert mixed > 1


def test_a_walk_sees_layers():
    rules = sr.loads(
        "size: 1x3\nunits: []\nlayers: {shade: [light, dark]}\nconstraints:\n"
        "  - custom: {over: rows, state: {n: 0}, step: {n: n + x * (shade == 'dark')}, where: n == 4}"
    )
    assert [
        rules.is_valid(b) for b in ("1/dark 2/light 3/dark", "1/dark 2/dark 3/light", "1/light 2/light .")
    ] == [True, False, False]


WALK = "size: 9\nconstraints:\n  - custom:\n      over: rows\n      where: s > 0\n      state: {s: 1}\n      "


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WALK + "step: {t: x}", r":7:\d+: in `step`, 't' is not in `state`"),
        (WALK + "step: {s: 10 * s + x}", "`state` takes so many values .* limit of 8,000,000"),
        (WALK + "step: {s: s * s * 9 + (x > 0)}", "grows past the limit of 18 digits"),
        (WALK + "step: {s: s + a}", "'a' is not declared"),
        (WALK + "step: {s: s + 1}", "no cell is read"),
        (WALK + "each: x == 5 or 10", "always true"),
        ("size: 4\nlayers: {sum: 0-1}", "'sum' cannot name a layer"),
        ("size: 4\nlayers: {k: 0-1}\ndefine: {x: {params: k, where: a > k}}", "both a parameter and a layer"),
        ("size: 4\nlayers: {k: [a/b, c]}", "parts the layers"),
        ("size: 4\nunits: [rows: {layer: k}]", "there is no layer 'k'"),
        (
            "size: 2\nlayers: {k: xy, m: yx}\nconstraints: [custom: {cells: r1c1, where: a == 'x'}]",
            "two layers",
        ),
        ("size: 2\nholes: r1c1\nconstraints: [odd: r1c1]", "r1c1 is a hole"),
        ("size: 2\nholes: r1c1:r2c2", "no cell is left"),
        ("size: 2\ngroups: {rooms: abc}", "the map has 3 labels"),
        ("size: 4\nconstraints: [count: {over: rows, times: 2}]", "cannot fit in row 1"),
        ("size: 4\nconstraints: [count: {over: rows, times: 2-1}]", "a range such as 0-2"),
        (
            "size: 4\nconstraints: [custom: {cells: r1c1, where: a > 1, colour: 'url(x)'}]",
            "expected a colour",
        ),
        ("size: 4\nconstraints:\n" + "  - termo: r1c1\n" * 30, r"\A.*'thermo'\? \(and in 29 more places\)\Z"),
    ],
)
def test_what_cannot_be_meant(text, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.loads(text)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("custom: {cells: r1c1, where: a == 3 or 4}", r"write 'a in \(3, 4\)'"),
        ("thermo: r1c1:r2c3", "6 cells cannot rise"),
    ],
)
def test_what_cannot_be_meant_loads_only_as_written(entry, cause):
    text = f"extends: 4x4\nconstraints: [{entry}]"
    with pytest.raises(sr.RulesetError, match=f"<string>:2:15: .*{cause}"):
        sr.loads(text)
    assert len(sr.loads(text, as_written=True).rules) == 13


def test_small_things_that_setters_met(cli, write):
    rules = sr.loads(
        "size: 9\nunits: []\ndefine: {up: {window: 2, where: a < b, except: [r5c1 r5c2]}}\nconstraints:\n"
        "  - thermo: r1c1:r1c3\n  - thermo: r1c1:r2c1\n  - thermo: r1c1:r2c1\n"
        "  - allowed: {cells: r9c9, symbols: 1-3}\n  - up: r5c1:r5c3\n  - up: r6c1:r6c3"
    )
    assert [rule.name for rule in rules.rules[:3]] == [
        "thermo at r1c1",
        "thermo at r1c1 to r2c1",
        "thermo at r1c1 to r2c1 (2)",
    ]
    assert messages(rules, "8" + "." * 80) == [
        "thermo at r1c1: 8 at r1c1 must be 1 to 7, to leave room for the rest"
    ]
    assert rules.candidates("." * 81, "r9c9") == {(8, 8): ("1", "2", "3")}
    shown = cli(
        "show", write("size: 2\nunits: [regions: .. ..]\nconstraints: [sum: {cells: r1c1, sum: 1}]", "r.yaml")
    ).out
    assert "puts no cell in a region" in shown and "The digit in r1c1 equals 1." in shown


def test_parameters_shadow_the_new_names():
    rules = sr.loads(
        "size: 1x2\nunits: []\ndefine: {count: {params: [row, layer, state, draw], "
        "where: a + b == row + layer + state + draw}}\n"
        "constraints: [count: {cells: r1c1 r1c2, row: 1, layer: 1, state: 1, draw: 0}]"
    )
    assert (rules.is_valid("12"), rules.is_valid("22")) == (True, False)


@pytest.mark.parametrize("cells", ["r2c1", "r2c1 r2c2", "r2c1 r2c2 r3c1 r3c2"])
@pytest.mark.parametrize("look", ["line", "arrow", "cage", "dot", "circle", "square", "fill", "outside"])
def test_a_definition_has_a_look_and_its_parameters_are_its_label(look, cells):
    svg = sr.loads(
        f"size: 4\nunits: []\n"
        f"define: {{mine: {{params: n, where: sum(v) < n, draw: {look}, colour: teal}}}}\n"
        f"constraints: [mine: {{cells: {cells}, n: 17}}]"
    ).to_svg()
    assert "17" in texts(svg)
    shapes = [shape for tag in ("path", "circle", "rect", "text") for shape in elements(svg, tag)]
    assert sum("teal" in (shape.get("fill"), shape.get("stroke")) for shape in shapes) > 1


def test_a_genre_keeps_its_symbols_at_any_size():
    assert sr.loads("extends: binairo\nsize: 4").symbols == ("0", "1")
    assert sr.loads("extends: kenken\nsize: 4").symbols == ("1", "2", "3", "4")


def harder_rule(name):
    return sr.loads(next(text for text in blocks(ROOT / "docs/cookbook.md", "yaml") if name in text))


def test_the_manuals_lunchbox():
    rules, rng, verdicts = harder_rule("lunchbox"), random.Random(0), []
    for _ in range(3000):
        box = rng.sample(range(1, 10), 6)
        first, last = sorted([box.index(min(box)), box.index(max(box))])
        verdicts.append(sum(box[first + 1 : last]) == 12)
        assert rules.is_valid(box + [0] * 75) == verdicts[-1], box
    assert sum(verdicts) > 50


def test_the_manuals_full_rank():
    rules, rng, verdicts = harder_rule("rank"), random.Random(0), []
    while len(verdicts) < 40:
        if (grid := solved_grid(9, rng))[0][0] == 9:
            lines = [
                way for line in (*grid, *map(list, zip(*grid, strict=True))) for way in (line, line[::-1])
            ]
            verdicts.append(sorted(lines).index(grid[0]) == 33)
            assert rules.is_valid(grid) == verdicts[-1]
    assert any(verdicts)
