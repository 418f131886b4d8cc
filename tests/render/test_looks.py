"""What a rule file says of its picture, and what can be read of that without colour."""

import re

import pytest
from support.pictures import elements, texts
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.render.canvas import SCALE


def example(name):
    return sr.load(ROOT / f"docs/examples/{name}.yaml")


def cell_of(element, x="x", y="y"):
    return int(float(element.get(y)) // SCALE), int(float(element.get(x)) // SCALE)


def written(svg, words):
    return [text for text in elements(svg, "text") if text.text == words]


def cells_with(rules, board, symbol):
    return {cell for cell in rules.cells if board[cell] == symbol}


def test_a_kakuro_has_each_sum_in_its_half_of_the_cell_before_its_run():
    rules = sr.loads(
        "extends: kakuro\nsize: 3\nholes: r1c1:r1c3 r2c1 r3c1 r3c3\nconstraints:\n"
        "  - cage: {cells: r2c3 r2c2, sum: 17}\n  - cage: {cells: r2c2 r3c2, sum: 16}\n"
        "  - cage: {cells: r2c3, sum: 8}"
    )
    svg = rules.to_svg()
    for words, cell, is_across in (("17", (1, 0), True), ("16", (0, 1), False), ("8", (0, 2), False)):
        [text] = written(svg, words)
        assert cell_of(text) == cell
        assert (float(text.get("x")) % SCALE > float(text.get("y")) % SCALE) == is_across
    assert "dasharray" not in svg


def test_a_kenken_has_its_operators():
    assert {"8×", "1−", "7+", "3÷"} <= set(texts(example("kenken").to_svg()))


def test_a_hitori_has_large_numbers_and_shading():
    rules = example("hitori")
    svg = rules.to_svg(rules.solution)
    assert len([text for text in elements(svg, "text") if float(text.get("font-size")) > SCALE / 2]) == 25
    assert {cell_of(rect) for rect in elements(svg, "rect")[1:]} == cells_with(rules, rules.solution, "1")


def test_an_empty_cell_is_told_from_a_blank_until_the_board_is_full():
    rules = example("star-battle")

    def dots(board):
        return {cell_of(each, "cx", "cy") for each in elements(rules.to_svg(board), "circle")} & set(
            rules.cells
        )

    assert dots("0" + "." * 35) == {(0, 0)}
    assert dots(rules.solution) == set()


def test_found_regions_are_borders():
    rules = sr.loads("size: 1x3\nsymbols: 1-3\nlayers: {part: AB}\nlook: {layers: {part: borders}}")
    svg = rules.to_svg("1/A 2/A 3/B")
    assert "M96 0L96 48" in [path.get("d") for path in elements(svg, "path")]
    assert not written(svg, "A")
    assert len(written(rules.to_svg("1/A 2/B 3/A"), "A")) == 2  # borders would not say that those are one


@pytest.mark.parametrize("colour, ink", [("black", "#ffffff"), ("'#000'", "#ffffff"), ("yellow", "#1b1b1f")])
def test_a_dot_is_filled_with_its_colour(colour, ink):
    svg = sr.loads(
        f"extends: 4x4\ndefine: {{d: {{params: [n], where: a + b == n, draw: dot, colour: {colour}}}}}\n"
        "constraints: [d: {cells: r1c1 r1c2, n: 5}]"
    ).to_svg()
    assert elements(svg, "circle")[0].get("fill") == colour.strip("'")
    assert written(svg, "5")[0].get("fill") == ink


@pytest.mark.parametrize(
    "draw_on, cells", [("first", {(1, 0)}), ("ends", {(1, 0), (3, 1)}), ("r2c2 r4c4", {(1, 1), (3, 3)})]
)
def test_a_look_marks_only_the_cells_that_it_names(draw_on, cells):
    rules = sr.loads(
        "size: 4\nunits: []\nholes: r2c2\nconstraints:\n"
        f"  - custom: {{cells: r2c1:r2c4 r1c2:r4c2, where: 1 in v, draw: circle, draw_on: {draw_on}}}"
    )
    assert {cell_of(each, "cx", "cy") for each in elements(rules.to_svg(), "circle")[: len(cells)]} == cells


def test_a_str8ts_has_the_digit_on_its_black_cell():
    rules = sr.loads(
        "extends: str8ts\nsize: 4\nholes: r2c3\nconstraints: [black: {cells: r2c1:r2c4 r1c3:r4c3, digit: 3}]"
    )
    [digit] = written(rules.to_svg(), "3")
    assert (cell_of(digit), digit.get("fill")) == ((1, 2), "#ffffff")
    among_holes = sr.loads(
        "extends: str8ts\nsize: 4\nholes: r2c1:r2c3\n"
        "constraints: [black: {cells: r1c2 r3c2 r4c2 r2c4, digit: 2}]"
    )
    assert [cell_of(digit) for digit in written(among_holes.to_svg(), "2")] == [(1, 1)]


def test_marks_that_only_colour_would_tell_apart_get_letters():
    def picture(entries):
        return texts(sr.loads(f"extends: classic\nconstraints: [{entries}]").to_svg())

    assert "e" not in picture("whisper: r1c1:r1c3, thermo: r2c1:r2c3")
    both = picture("whisper: r1c1:r1c3, whisper: {cells: r2c1:r2c4, difference: 4}")
    assert (both.count("e"), both.count("f")) == (3, 2)
    assert "Green line marked e (whisper): Neighbours along it differ by at least 4." in " ".join(both)
    outside = picture("sandwich: {cells: r1c1:r1c9, sum: 7}, x_sum: {cells: r2c1:r2c9, sum: 12}")
    assert {"7e", "12f"} <= set(outside)
    assert picture("cage: r1c1 r3c3, cage: r5c5 r5c6").count("#1") == 2


@pytest.mark.parametrize(
    "one, other",
    [
        ("odd: r1c1, odd: {cells: r1c2, layer: hue}", "odd: r1c2, odd: {cells: r1c1, layer: hue}"),
        ("skyscraper: {cells: r1c1:r1c3, count: 3}", "skyscraper: {cells: r1c1:r1c4, count: 3}"),
        ("little_killer: {cells: r1c1 r2c2, sum: 5}", "little_killer: {cells: r1c1 r2c2 r3c3 r4c4, sum: 5}"),
        ("clone: {cells: r1c1 r1c2, copy: r3c4 r3c3}", "clone: {cells: r1c1 r1c2, copy: r3c3 r3c4}"),
        ("one_of: {cells: r3c3 r1c1, words: [12]}", "one_of: {cells: r1c1 r3c3, words: [12]}"),
        (
            "custom: {cells: r1c1 r1c2, where: a < b, draw: dot}",
            "custom: {cells: r1c2 r1c1, where: a < b, draw: dot}",
        ),
        ("even_count: {over: rows, count: 2}", "even_count: {over: 2x2, count: 2}"),
        ("long: {cells: r1c1, all: 1 2 3 4 5 6 7 8}", "long: {cells: r1c1, all: 1 2 3 4 5 6 7 9}"),
    ],
)
def test_different_puzzles_have_different_pictures_and_words(one, other):
    head = (
        "extends: definitions\nsize: 4\nlayers: {hue: 1-4}\ndefine: {long: {params: all, where: a in all}}\n"
    )
    first, second = (sr.loads(f"{head}constraints: [{entries}]") for entries in (one, other))

    def seen(rules):
        return sorted(re.sub(r' data-rule="\d+"', "", rules.to_svg()).splitlines())

    assert seen(first) != seen(second)
    assert first.describe() != second.describe()


def test_only_a_drawn_unit_of_a_layer_has_the_layers_name():
    svg = sr.loads(
        "size: 4\nlayers: {hue: A-D}\nunits: [rows: {layer: hue}, region: {cells: r1c1 r2c2, layer: hue}]"
    ).to_svg()
    assert [cell_of(text) for text in written(svg, "hue")] == [(0, 0), (1, 1)]


def test_boxes_that_are_not_drawn_are_told():
    svg = sr.loads("extends: 6x6\nunits: [boxes: 3x2]").to_svg()
    assert "Boxes of 3 rows by 2 columns tile the grid. They are not drawn" in " ".join(texts(svg))


def test_a_dark_mark_does_not_hide_a_given():
    def picture(draw, colour):
        entry = f"custom: {{cells: r1c1 r1c2, where: a < b, draw: {draw}, colour: {colour}}}"
        return sr.loads(f"extends: 4x4\ngivens: {{r1c1: 3}}\nconstraints: [{entry}]").to_svg()

    assert written(picture("square", "black"), "3")[0].get("fill") == "#ffffff"
    assert all('opacity="0.3"' in picture(draw, "navy") for draw in ("fill", "line"))
    assert "Circle with a black rim" in " ".join(texts(picture("circle", "black")))


def test_declared_groups_beside_boxes_are_cages_and_not_letters():
    svg = sr.loads(
        "extends: 4x4\nclues: {pens: AA.. .B.. .B.. ....}\nconstraints: [custom: {over: pens, where: a < b}]"
    ).to_svg()
    assert svg.count("dasharray") == 2 and not written(svg, "A")


@pytest.mark.parametrize(
    "look, cause",
    [
        ("{symbol: {1: shade}}", "did you mean 'symbols'"),
        ("{symbols: {7: shade}}", "'7' is not a symbol"),
        ("{symbols: {1: shaded}}", "did you mean 'shade'"),
        ("{symbols: {1: star, 2: star}}", "could not be told apart"),
        ("{layers: {part: borders}}", "there is no layer 'part'"),
        ("{clues: {sums: large}}", "there is no clue 'sums'"),
        ("{kinds: {termo: {colour: red}}}", "did you mean 'thermo'"),
        ("{kinds: {rows: {colour: red}}}", "a unit has its own look"),
        ("{kinds: {thermo: {color: red}}}", "did you mean 'colour'"),
        ("{kinds: {thermo: {draw_on: r9c9}}}", "off the 4x4 board"),
        ("{kinds: {thermo: {draw_on: r1c1}}}", "suit one entry"),
        ("{kinds: {thermo: {draw: line}}}", "give a `description`"),
        ("{kinds: {cage: {label: '{summ}'}}}\nconstraints: [cage: r1c1]", "did you mean 'sum'"),
    ],
)
def test_a_mistake_in_a_look_is_named(look, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.loads(f"extends: 4x4\nlook: {look}")


def test_a_look_survives_saving_and_gives_way_to_other_symbols():
    rules = example("hitori")
    assert sr.loads(rules.to_yaml()).to_svg(rules.solution) == rules.to_svg(rules.solution)
    lettered = sr.loads("extends: nonogram\nsymbols: [w, b]")
    assert "Fill each cell with w or b." in sr.loads(lettered.to_yaml()).describe()


def test_solve_draws_the_solution_the_candidates_or_the_clash(cli, write, tmp_path):
    def drawn(board, *flags):
        cli("solve", "-r", "4x4", write(board), "-o", tmp_path / "out.svg", *flags)
        return (tmp_path / "out.svg").read_text(encoding="utf-8")

    rules = sr.load("4x4")
    assert drawn("123434122143432.") == rules.to_svg("1234341221434321")
    two_ways = "12343412.1.3.3.1"
    svg = drawn(two_ways, "--possible")
    assert svg == drawn(two_ways) == rules.to_svg(two_ways, candidates=rules.possible(two_ways))
    assert [text.text for text in elements(svg, "text") if cell_of(text) == (2, 0)] == ["2", "4"]
    clashing = drawn("123. .... ...4 ....")
    rings = {cell_of(each, "cx", "cy") for each in elements(clashing, "circle") if each.get("fill") == "none"}
    assert rings == {cell for cell, _ in rules.clash("123. .... ...4 ....").givens}
    assert "No solution:" in clashing
    several = cli("solve", "-r", "4x4", write(f"{two_ways}\n{two_ways}"), "-o", tmp_path / "no.svg")
    assert several.code == 2 and not (tmp_path / "no.svg").exists()
    with pytest.raises(sr.BoardError, match="is not a symbol"):
        rules.to_svg(candidates={"r1c1": ["7"]})


def test_redundant_leaves_out_rows_columns_and_boxes_unless_nothing_else_can_go(cli, write):
    spare = cli("solve", "-r", "4x4", write("123434122143432."), "--redundant").out
    assert "the given 1 at r1c1 can go" in spare and "row 1" not in spare and "box" not in spare
    minimal = sr.load("4x4").generate(seed=1)
    assert "row 1 can go" in cli("solve", "-r", "4x4", write(str(minimal)), "--redundant").out
