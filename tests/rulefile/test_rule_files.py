"""Reading rule files, and saying what is wrong with them."""

import json
import pickle

import jsonschema
import pytest
import yaml
from support.cases import named_cases
from support.manual import KINDS, example_of
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.rulefile.schema import rule_file_schema

FILES = [
    path
    for folder in ("rulesets", "docs/examples", "tests/format_1")
    for path in sorted((ROOT / folder).glob("*.yaml"))
]
FORMAT_1 = sorted((ROOT / "tests/format_1").glob("*.yaml"))
# That rule shows the syntax of `where`, and holds on every board.
CANNOT_BE_BROKEN = {"general": {"custom"}}
ENTRY = "extends: classic\nconstraints:\n  - "


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("", "1:1", "expected a rule file"),
        ("units: [rows]", "1:1", "needs `size`"),
        ("size: 9\nunit: [rows]", "2:1", "did you mean 'units'"),
        ("size: 9\nsize: 4", "2:1", "repeated, from line 1"),
        ("size:\xa09\nunits: [rows]", "2:6", "no-break spaces"),
        ("```yaml\nsize: 9\n```", "1:1", "code fence"),
        ("size: nine", "1:7", "a size such as 9"),
        ("size: 0", "1:7", "a size such as 9"),
        ("size: 9\nformat: 2\nshiny: x", "2:9", "format 2"),
        ("size: &n 9", "1:7", "aliases"),
        ("size: !!int 9", "1:7", "tags"),
        ("size: 9\n---\nsize: 4", "3:1", "second"),
        ("size: 9\nunits:\n\t- rows", "3:1", "tabs"),
        ('size: 9\nname: "\\U99999999"', "2:", "escape"),
        (b"size: 9\nname: caf\xe9\n", "2:", "UTF-8"),
        ("size: 9\nsymbols: [1, 2, 01]", "2:10", "twice"),
        ("size: 9\nsymbols: 9-1", "2:10", "backwards"),
        ("size: 9\nsymbols: 1-16A", "2:10", "write a list"),
        ('size: 9\nsymbols: ["\\e"]', "2:10", "cannot be printed"),
        ("size: 9\nblanks: [1]", "2:9", "both a symbol and a blank"),
        ("size: 9\nunits: rows", "2:8", "a list"),
        ("size: 9\nunits: [rwos]", "2:9", "did you mean 'rows'"),
        ("size: 9\nunits: [anti_king]", "2:9", "belongs under `constraints`"),
        ("size: 9\nunits: [rows: 3]", "2:15", "no argument"),
        ("size: 9\nsymbols: 1-8\nunits: [rows]", "3:9", "row 1 has 9 cells that must differ"),
        ("size: 7\nunits: [boxes]", "2:9", "prime"),
        ("size: 9\nunits: [boxes: 2x3]", "2:9", "do not tile"),
        ("size: 6\nunits: [windows]", "2:9", "square number"),
        ("size: 4x6\nunits: [diagonals]", "2:9", "square grid"),
        ("size: 4\nunits: [disjoint_groups]", "2:9", "needs `boxes`"),
        ("size: 4\nunits: [diagonal: mian]", "2:19", "did you mean 'main'"),
        ("size: 4\nunits: [region: r1c1 r1c1]", "2:17", "r1c1 is listed twice"),
        ("size: 2\nunits: [regions: [ab, a]]", "2:9", "row 2 of the map has 1 label"),
        ("size: 2\nunits: [regions: [aa, ab]]", "2:9", "region a has 3 cells"),
        ("extends: samurai\nunits: [region: r1c10]", "2:17", "in none of the grids"),
        ("extends: clasic", "1:10", "did you mean 'classic'"),
        ("extends: ../other.yaml", "1:10", "only a file can"),
        ("extends: 4x4\ngivens: 123", "2:1", "3 cells, not 16"),
        ("size: 2\nconstraints: [entropic: r1c1]", "2:15", "three parts"),
        (ENTRY + "termo: r1c1", "3:5", "did you mean 'thermo'"),
        (ENTRY + "killer: r1c1", "3:5", "did you mean 'cage'"),
        (ENTRY + "cage: {cells: r1c1, sum:3}", "3:25", "space after the colon"),
        ("size:9\nunits: [rows]", "2:6", "space after its colon"),
        (ENTRY + "thermo r1c1", "3:5", "colon"),
        (ENTRY + "thermo:", "3:5", "needs `cells`"),
        (ENTRY + "thermo: r1c1 r1c10", "3:13", "r1c10 is off the 9x9 board"),
        (ENTRY + "thermo: r0c1", "3:13", "off the"),
        (ENTRY + "thermo: [r1c1 r1c2, r2c1 r2c2]", "3:13", "several groups"),
        (ENTRY + "thermo: a1", "3:13", "not a cell"),
        (ENTRY + "cage: {cells: r1c1, summ: 3}", "3:25", "did you mean 'sum'"),
        (ENTRY + "cage: {cells: r1c1, sum: 1.5}", "3:30", "whole number"),
        (ENTRY + "cage: {cells: r1c1, r1c2, sum: 3}", "3:25", "block style"),
        (ENTRY + "cage: {cells: r1c1 r1c2, sum: 18}", "3:5", "3 to 17"),
        (ENTRY + "cage: {cells: r1c1 r1c2, sum: 2}", "3:5", "out of reach"),
        (ENTRY + "cage:\n    cells: r1c1", "3:5", "indent"),
        (ENTRY + "xv: r1c1 r1c2", "3:5", "needs `sum`"),
        (ENTRY + "ratio: r1c1", "3:12", "2 cells, found 1"),
        (ENTRY + "modular: {cells: r1c1, mod: 0}", "3:33", "at least 1"),
        (ENTRY + "clone: {cells: r1c1, copy: r2c1 r2c2}", "3:5", "one length"),
        (ENTRY + "allowed: {cells: r1c1, symbols: [0]}", "3:37", "not a symbol"),
        (ENTRY + "negative: [kropki]", "3:15", "difference, ratio or xv"),
        (ENTRY + "custom: {cells: r1c1, where: v[0] > 1}", "3:", "block style"),
        (ENTRY + "custom: {cells: r1c1, where: a in (1, 2)}", "3:43", "block style"),
        (ENTRY + "custom: {where: a > 1}", "3:5", "`cells` or `over`"),
        (ENTRY + "custom: {where: a > 1, cells: r1c1, over: cells}", "3:5", "not both"),
        (ENTRY + "custom: {where: a > b, over: knigt}", "3:34", "did you mean 'knight'"),
        (
            ENTRY + "custom: {where: a > b, over: king, except: [r1c1 r1c3]}",
            "3:5",
            "not one of this rule's groups",
        ),
        (ENTRY + "custom: {where: a > b, cells: r1c1, window: 2}", "3:5", "does not fit"),
        ("size: 4\ndefine:\n  x:\n    where: a > n", "4:12", "'n' is not declared"),
        (
            "size: 4\ndefine:\n  x: {params: [n], where: a > n}\nconstraints: [x: r1c1]",
            "4:15",
            "parameter `n`",
        ),
        (
            "size: 4\ndefine:\n  x: {where: a > 1}\nconstraints: [x: {cells: r1c1, n: 1}]",
            "4:32",
            "no key 'n'",
        ),
        (ENTRY + "little_killer: {cells: r1c3:r3c1, sum: 12}", "3:5", "a square, not a diagonal"),
    ],
)
def test_mistakes_have_a_place_and_a_cause(text, position, cause):
    with pytest.raises(sr.RulesetError) as raised:
        sr.loads(text)
    assert str(raised.value).startswith(f"<string>:{position}")
    assert cause in str(raised.value)


def test_several_mistakes_come_together():
    with pytest.raises(sr.RulesetError) as raised:
        sr.loads(ENTRY + "termo: r1c1\n  - odd: r1c1\n  - odd: r1c10")
    assert str(raised.value).splitlines() == [
        "<string>:3:5: there is no kind 'termo'; did you mean 'thermo'?",
        "<string>:5:10: cells: r1c10 is off the 9x9 board",
    ]


def test_a_dict_has_paths_for_places():
    with pytest.raises(sr.RulesetError, match=r"constraints\[1\]\.cage\.sum: sum: expected a whole number"):
        sr.Ruleset.from_dict(
            {"size": 4, "constraints": ["anti_king", {"cage": {"cells": "r1c1", "sum": True}}]}
        )
    looped = {"size": 4}
    looped["define"] = looped
    with pytest.raises(sr.RulesetError, match="20 levels"):
        sr.Ruleset.from_dict(looped)
    assert sr.Ruleset.from_dict({"size": 4, "units": [{"region": [sr.Cell(0, 1), "r1c1"]}]}).rules[0].cells[
        0
    ] == (0, 1)


@pytest.mark.parametrize(
    ("written", "symbols", "values"),
    [
        ("[YES, NO, 1:30]", ("YES", "NO", "1:30"), (1, 2, 3)),
        ("012", ("0", "1", "2"), (0, 1, 2)),
        ("9-11", ("9", "10", "11"), (9, 10, 11)),
        ("8-9A", ("8", "9", "A"), (8, 9, 10)),
        ("[4, 1, 2]", ("4", "1", "2"), (4, 1, 2)),
        ("x, y z", ("x", "y", "z"), (1, 2, 3)),
        ("α-γ", ("α", "β", "γ"), (1, 2, 3)),
    ],
)
def test_alphabets(written, symbols, values):
    rules = sr.loads(f"size: 1\nsymbols: {written}")
    assert (rules.symbols, rules._referee.notation.alphabet.values) == (symbols, values)


@pytest.mark.parametrize("written", ["[x, '?']", "x?", "x ?", "x, ?"])
def test_blanks(written):
    assert sr.loads(f"size: 1x3\nunits: []\nblanks: {written}").parse("x,?,1").rows == ((None, None, "1"),)


def test_extends(write, monkeypatch, tmp_path):
    write("extends: 4x4\nsymbols: A-D\ngivens: A...............\nconstraints: [anti_knight]", "lib/base.yaml")
    same = write("extends: base.yaml\nsize: 4\nunits: [rows, diagonal: main]", "lib/same.yaml")
    monkeypatch.chdir(tmp_path)
    rules = sr.load(same)
    assert [rule.kind for rule in rules.rules[11:]] == ["boxes", "diagonal", "anti_knight", "givens"]
    larger = sr.load(write("extends: lib/same.yaml\nsize: 6", "larger.yaml"))
    assert (larger.symbols[-1], larger.givens, larger.name) == ("6", None, None)


def test_a_mistake_in_a_parent_is_placed_there(write):
    write("size: 4\nunits: [region: r4c4]", "base.yaml")
    with pytest.raises(sr.RulesetError, match=r"base\.yaml:2:17: .*off the 3x3.*inherited by .*child\.yaml"):
        sr.load(write("extends: base.yaml\nsize: 3", "child.yaml"))
    write("extends: b.yaml", "a.yaml")
    with pytest.raises(sr.RulesetError, match=r"a\.yaml:1:10: .*cycle"):
        sr.load(write("extends: a.yaml", "b.yaml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@named_cases(
    "ending",
    {
        "LF": "\n",
        "CRLF": "\r\n",
        "CR": "\r",
        "trailing spaces": "  \n",
        "double-spaced": "\n\n",
    },
)
@pytest.mark.parametrize("name", ["jigsaw", "rota"])
def test_a_rule_file_saved_in_other_ways(name, ending, encoding, write):
    path = ROOT / "docs/examples" / f"{name}.yaml"
    clean = sr.load(path)
    saved = sr.load(write(path.read_text().replace("\n", ending).encode(encoding), "r.yaml"))
    assert ([rule.cells for rule in saved.rules], saved.givens) == (
        [rule.cells for rule in clean.rules],
        clean.givens,
    )


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_files_load_round_trip_and_pass_their_own_solution(path, cli):
    rules = sr.load(path)
    assert sr.Ruleset.from_dict(json.loads(json.dumps(rules.to_dict()))).rules == rules.rules
    assert sr.loads(rules.to_yaml()) == rules
    shown = cli("show", path)
    assert shown.code == 0
    assert ("solution: solved" in shown.out) == ("solution" in rules.to_dict())


def test_format_1_uses_every_kind():
    kinds = {rule.kind for path in FORMAT_1 for rule in sr.load(path).rules}
    assert kinds >= set(KINDS)


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_format_1_gives_the_verdicts_that_it_was_released_with(path, engine):
    rules = sr.load(path)
    cases = json.loads(path.with_suffix(".verdicts.json").read_text())
    for case in cases:
        report = rules.validate(case["board"])
        broken = sorted({violation.rule.name for violation in report.violations})
        assert (report.status.name.lower(), broken) == (case["status"], case["breaks"]), case["board"]
    assert {case["status"] for case in cases} >= {"incomplete", "invalid"}
    never_broken = {rule.name for rule in rules.rules}.difference(*(case["breaks"] for case in cases))
    assert never_broken == CANNOT_BE_BROKEN.get(path.stem, set())


VALIDATOR = jsonschema.Draft7Validator(rule_file_schema())


def test_the_schema_passes_good_files():
    jsonschema.Draft7Validator.check_schema(VALIDATOR.schema)
    for text in [
        *(path.read_text() for path in FILES),
        *(example_of(kind).rule_file for kind in KINDS.values()),
    ]:
        VALIDATOR.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "sise: 9",
        "size: 9\nunits: [rwos]",
        "size: 9\nunits: [boxes: {colour: red}]",
        ENTRY + "termo: r1c1",
        ENTRY + "anti_nite",
        ENTRY + "thermo",
        ENTRY + "thermo: a1",
        ENTRY + "xv: r1c1 r1c2",
        ENTRY + "cage: {cells: r1c1, sum: lots}",
        "size: 9\ndefine: {x: {window: 2}}",
    ],
)
def test_the_schema_refuses_bad_files(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))


def mistakes_in(load, rules):
    with pytest.raises(sr.RulesetError) as raised:
        load(rules)
    assert pickle.loads(pickle.dumps(raised.value)).mistakes == raised.value.mistakes
    return [(each.file, each.line, each.column, each.message) for each in raised.value.mistakes]


def test_each_mistake_is_an_object_though_the_message_names_a_repeated_one_once():
    text = ENTRY + "odd: r1c10\n  - odd: r1c10"
    cause = "cells: r1c10 is off the 9x9 board"
    assert mistakes_in(sr.loads, text) == [("<string>", 3, 10, cause), ("<string>", 4, 10, cause)]
    with pytest.raises(sr.RulesetError, match=r"^<string>:3:10: .*board \(and in 1 more place\)$"):
        sr.loads(text)
    data = {"extends": "classic", "constraints": [{"odd": "r1c10"}]}
    assert mistakes_in(sr.Ruleset.from_dict, data) == [("<dict>", None, None, cause)]


def test_a_doubt_and_a_missing_file_are_mistakes_too():
    ((*place, message),) = mistakes_in(sr.loads, ENTRY + "thermo: r1c1:r2c2")
    assert (place, "is a block" in message) == (["<string>", 3, 5], True)
    ((*place, message),) = mistakes_in(sr.load, "no such file")
    assert (place, "neither a bundled ruleset nor a file" in message) == ([None, None, None], True)


@named_cases("options", {"one line": {}, "tabs": {"indent": "\t"}, "not escaped": {"ensure_ascii": False}})
def test_a_rule_file_in_json(options):
    data = {"name": "Café 😀", "extends": "4x4", "givens": [[1, None, 0, 2.0], *[[None] * 4] * 3]}
    rules = sr.loads(json.dumps(data, **options))
    assert (rules.name, rules.givens.rows[0]) == ("Café 😀", ("1", None, None, "2"))


@named_cases(
    ("text", "message"),
    {
        "a mistake has its line": (
            '{"extends": "4x4",\n "size": "x"}',
            "<string>:2:10: size: expected a size",
        ),
        "after an emoji too": ('{"name": "\\ud83d\\ude00",\n "size": "x"}', "<string>:2:10: size: expected"),
        "or else its keys": ('{"name": "\x7f", "size": "x"}', "<string>: size: size: expected a size"),
        "a repeated key": ('{"size": 4,\n"size": 6}', "<string>:2:1: the key 'size' is repeated"),
        "half an emoji": ('{"extends": "4x4", "name": "\\ud83d"}', "<string>:1:"),
        "too deep": ('{"size": ' + "[" * 20 + "]" * 20 + "}", "past the limit of 20 levels"),
    },
)
def test_what_is_wrong_with_a_rule_file_in_json(text, message):
    with pytest.raises(sr.RulesetError) as raised:
        sr.loads(text)
    assert message in str(raised.value)


def test_yaml_in_braces_is_not_taken_for_json():
    assert sr.loads("{extends: 4x4, constraints: [odd: r1c1]}").rules[-1].name == "odd at r1c1"
    assert sr.loads('{"extends": "4x4", "name": "\\ud83d\\ude00",}  # a comment').name == "😀"


def test_givens_by_cell():
    rules = sr.loads("extends: 4x4\ngivens: {r1c1: 3, R4C2: 1, r2c2: .}")
    assert rules.givens == rules.parse("3............1..")
    assert (
        sr.Ruleset.from_dict({"extends": "4x4", "givens": {sr.Cell(0, 0): 3, "r4c2": 1}}).givens
        == rules.givens
    )
    assert rules.extend(givens={sr.Cell(0, 1): 2}).givens == rules.parse(".2" + "." * 14)
    layered = sr.loads("extends: 4x4\nlayers: {shade: LD}\ngivens: {r1c1: 3/D, r1c2: ./L}")
    assert layered.givens.layer("shade")[0] == ("D", "L", None, None)


@pytest.mark.parametrize(
    ("givens", "cause"),
    [
        ("{r5c1: 1}", "2:10: givens: r5c1 is off the 4x4 board"),
        ("{r1c1: 5}", r"2:10: givens: expected a symbol \(1-4\) for r1c1, found '5'"),
        ("{r1c1: }", "found nothing"),
        ("{r1c1:3}", "put a space after the colon"),
        ("{r1c1: 1, R1C1: 2}", "r1c1 is given twice"),
    ],
)
def test_mistakes_in_givens_by_cell(givens, cause):
    with pytest.raises(sr.RulesetError, match=cause):
        sr.loads(f"extends: 4x4\ngivens: {givens}")
