"""Pictures."""

import math
from collections import Counter
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from support.looks import LOOKS
from support.manual import KINDS, board_of, example_of
from support.pictures import elements, texts
from support.samples import ROOT, WRONG

import sudoku_rules as sr
from sudoku_rules.render.canvas import SCALE


def conflicts(svg):
    marked = [rect for rect in elements(svg, "rect") if rect.get("class") == "conflict"]
    return {(int(rect.get("y")) // SCALE, int(rect.get("x")) // SCALE) for rect in marked}


@pytest.mark.parametrize("keyword", [keyword for keyword in KINDS if keyword not in ("rows", "columns")])
def test_every_kind_leaves_a_mark_and_shows_its_conflicts(keyword):
    example = example_of(KINDS[keyword])
    rules = sr.loads(example.rule_file)
    assert rules.to_svg() != sr.loads("size: 9\nunits: []").to_svg()
    assert keyword == "boxes" or rules.to_svg() != sr.loads("size: 9\nunits: [boxes]").to_svg()
    report = rules.validate(board_of(example.fails))
    assert conflicts(report._repr_svg_()) == {
        cell for violation in report.violations for cell in violation.cells
    }


def drawn(keyword):
    """What a kind's example adds to the picture, above its legend: each element's tag, colours and text."""

    def parts(text):
        return Counter(
            " ".join(
                filter(None, (e.tag.partition("}")[2], *(e.get(key) for key in ("fill", "stroke")), e.text))
            ).replace(" none", "")
            + " dashed" * ("stroke-dasharray" in e.attrib)
            for e in list(ElementTree.fromstring(sr.loads(text).to_svg()))
            if float(e.get("y") or e.get("cy") or 0) < 9 * SCALE
        )

    text = example_of(KINDS[keyword]).rule_file
    added = parts(text) - parts("size: 9\nunits: [boxes]" if "boxes" in text else "size: 9\nunits: []")
    return ", ".join(f"{count} {part}".removeprefix("1 ") for part, count in added.items())


@pytest.mark.parametrize("keyword", KINDS)
def test_each_kind_has_its_own_look(keyword):
    assert drawn(keyword) == LOOKS[keyword]


def test_a_map_that_is_not_the_boxes_is_tinted():
    svg = sr.loads("size: 4\nunits: [boxes, regions: .AA. .... .... ....]").to_svg()
    assert [rect.get("fill") for rect in elements(svg, "rect")[1:]] == ["#dfeafb"] * 2


def test_wide_symbols_line_up(cli, write):
    rules = write("size: 2\nsymbols: [❤️, 👍🏽]", "r.yaml")
    lines = cli("check", "-r", rules, write("❤️ 👍🏽\n👍🏽 .")).out.splitlines()[:4]
    assert {cell_len(line) for line in lines} == {10}


def test_clues_givens_and_the_legend():
    svg = sr.load(ROOT / "docs/examples/mixed.yaml")._repr_svg_()
    assert {"12", "26", "15", "X"} <= set(texts(svg))
    assert "(whisper): Neighbours along it differ by at least 5." in " ".join(texts(svg))
    (clue,) = (text for text in elements(svg, "text") if text.text == "15")
    assert (float(clue.get("x")), int(float(clue.get("y")) // SCALE)) == (-SCALE / 2, 4)
    assert any(path.get("stroke-dasharray") for path in elements(svg, "path"))


@pytest.mark.parametrize("order", [1, -1])
def test_outside_clues_at_one_place_step_apart(order):
    clues = [
        {"sandwich": {"cells": "r1c3:r9c3", "sum": 12}},
        {"little_killer": {"cells": "r1c2 r2c1", "sum": 3}},
    ]
    svg = sr.Ruleset.from_dict({"size": 9, "units": [], "constraints": clues[::order]}).to_svg()
    a, b = ((float(t.get("x")), float(t.get("y"))) for t in elements(svg, "text") if t.text.isdigit())
    assert math.dist(a, b) > SCALE / 2


def test_a_defined_kind_does_not_borrow_the_look_of_the_name_it_shadows():
    rules = sr.loads(
        "size: 4\nunits: []\n"
        "define: {arrow: {where: a < b}, rows: {where: a > 1}}\nconstraints: [arrow: r1c1 "
        "r1c2, rows: r2c2]"
    )
    legend = " ".join(texts(rules.to_svg()))
    assert "Orange line from a dot marked e (arrow): a < b" in legend
    assert "Blue outline marked f (rows): a > 1" in legend


def test_names_and_symbols_stay_text():
    hostile = "</text><script>&\"'"
    region = {"region": {"cells": "r1c1 r1c2", "name": hostile + "\0"}}
    rules = sr.Ruleset.from_dict(
        {"size": "1x2", "name": hostile + "\ud800", "symbols": [hostile, "b"], "units": [region]}
    )
    svg = rules.to_svg([hostile, hostile])
    assert not elements(svg.encode(), "script")
    assert texts(svg).count(hostile) == 2


def test_draw(cli, write, tmp_path):
    assert cli("draw", write(WRONG), "-o", tmp_path / "board.svg").code == 0
    assert (tmp_path / "board.svg").read_text() == sr.load("classic").to_svg(WRONG)
    assert cli("draw", "-r", "samurai").out == sr.load("samurai").to_svg()
    assert "takes one board" in cli("draw", write(f"{WRONG}\n{WRONG}")).err
