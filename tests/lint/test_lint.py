"""The `lint` command."""

import pytest
import yaml
from support.cases import named_cases
from support.manual import lint_manual
from support.samples import HOPELESS, ROOT

import sudoku_rules as sr
from sudoku_rules.deadline import Deadline
from sudoku_rules.lint import oddities
from sudoku_rules.lint.oddity import FINDERS

HEAD = "extends: classic\nconstraints:\n  - odd: r9c9\n  - "
KILLER = "extends: killer\nsize: 4\nclues:\n  cages: {}\n  sums: {}\n"
JIGSAW = "extends: {}\nsize: 4\nunits:\n  - regions: {}\n"
# For each finder, the line at which it reports its own example.
LINES = {
    "broken_line": 3,
    "split_cage": 3,
    "distant_dot": 3,
    "short_outside_clue": 3,
    "cage_with_two_sums": 4,
    "number_without_cells": 7,
    "split_region": 5,
    "unequal_regions": 5,
    "regions_on_boxes": 3,
    "spare_symbols": 2,
    "impossible_rule": 3,
    "wrong_givens": 2,
    "wrong_solution": 2,
    "unfinished_solution": 2,
    "other_solution": 3,
    "unused_description": 3,
}


@pytest.fixture
def lint(cli, write):
    def run(text):
        result = cli("lint", write(text, "rules.yaml"), "--format", "json")
        assert result.code == bool(result.records)
        return [(record["finding"], record["line"]) for record in result.records]

    return run


@pytest.mark.parametrize("name", FINDERS)
def test_each_finds_its_own_example_unless_that_is_silenced(name, lint, cli, write):
    _, example = lint_manual(name)
    assert lint(example) == [(name, LINES[name])]
    assert f"[{name}]" in cli("show", write(example)).out
    lines = example.splitlines()
    lines[LINES[name] - 1] += "  # lint: ok, as it is meant"
    assert lint("\n".join(lines)) == []
    assert lint("\r\n".join(lines).encode("utf-16")) == []


def test_the_projects_own_files_pass(cli):
    run = cli("lint", ROOT / "rulesets", ROOT / "docs/examples")
    assert (run.code, run.out, run.err.endswith(" files: 0 findings\n")) == (0, "", True)


@named_cases(
    ("text", "found"),
    {
        "two mistakes": (HEAD + "thermos: r1c1\n  - odd: r0c1", [("mistake", 4), ("mistake", 5)]),
        "a mistake is not silenced": (HEAD + "thermos: r1c1  # lint: ok", [("mistake", 4)]),
        "nor is a doubt": (HEAD + "thermo: r1c1:r3c3  # lint: ok", [("doubt", 4)]),
        "an arrow off its circle": (HEAD + "arrow: {circle: r1c1, cells: r1c3 r1c4}", [("broken_line", 4)]),
        "a defined line": (
            HEAD + "mine: r1c1 r3c1\ndefine: {mine: {where: a < b, draw: line}}",
            [("broken_line", 4)],
        ),
        "a sign": (HEAD + "greater: r1c1 r1c3", [("distant_dot", 4)]),
        "a late start": (HEAD + "x_sum: {cells: r2c1:r9c1, sum: 9}", [("short_outside_clue", 4)]),
        "a bend": (HEAD + "little_killer: {cells: r1c3 r2c2 r2c1, sum: 9}", [("short_outside_clue", 4)]),
        "a cage of a clue": (KILLER.format("AABA" + "." * 12, "." * 16), [("split_cage", 4)]),
        "two sums of a clue": (KILLER.format("AA" + "." * 14, "34" + "." * 14), [("cage_with_two_sums", 5)]),
        "a sum of a clue": (KILLER.format("AA" + "." * 14, "9" + "." * 15), [("mistake", 5)]),
        "a line that stays": (HEAD + "palindrome: r1c1 r1c1 r1c2", [("broken_line", 4)]),
        "no comment": (HEAD + "ratio: {cells: r1c1 r3c3, name: '# lint: ok'}", [("distant_dot", 4)]),
        "a jigsaw's clue": (
            "extends: jigsaw\nsize: 4\nclues:\n  regions: AAABCBBBCCDACDDD",
            [("split_region", 4)],
        ),
        "no clues to check by": (
            "extends: killer\nsize: 4\nsolution: 1234 3412 2143 4321",
            [("wrong_solution", 3)],
        ),
    },
)
def test_findings(text, found, lint):
    assert lint(text) == found


@named_cases(
    "text",
    {
        "a diagonal line": HEAD + "thermo: r1c1 r2c2 r1c3",
        "silenced within its entry": HEAD + "ratio:\n      cells: r1c1 r3c3  # lint: ok",
        "or far from its cells": HEAD + "cage: {over: g}  # lint: ok\ngroups: {g: [r1c1 r3c3]}",
        "a loop": HEAD + "whisper: r1c1 r1c2 r2c2 r2c1 r1c1",
        "an arrow from a pill": HEAD + "arrow: {circle: r1c1 r1c2, cells: r2c1 r3c1}",
        "a little killer": HEAD + "little_killer: {cells: r1c3 r2c2 r3c1, sum: 9}",
        "one in a corner": HEAD + "little_killer: {cells: r9c1, sum: 9}",
        "dots by a rule": HEAD + "ratio: {over: knight}",
        "a plain sum": HEAD + "sum: {cells: r1c1 r9c9, sum: 9}",
        "a clue of one grid": "extends: samurai\nconstraints: [sandwich: {cells: r7c1:r7c9, sum: 9}]",
        "a clue up to a hole": HEAD + "skyscraper: {cells: r1c1:r1c4, count: 2}\nholes: r1c5",
        "a scattered region": "extends: classic\nunits: [region: r1c1 r5c5 r9c9]",
        "scattered regions": JIGSAW.format("4x4", "[ABAB, CDCD, ABAB, CDCD]"),
        "a few extra regions": JIGSAW.format("4x4", "[...., .AA., .AA., B..B]"),
        "a jigsaw": JIGSAW.format("latin", "[AAAB, CABB, CCDB, CDDD]"),
        "givens that leave several solutions": "extends: classic\ngivens: {r1c1: 8}",
    },
)
def test_what_puzzles_do_on_purpose_is_left_alone(text, lint):
    assert lint(text) == []


def test_folders_parents_and_the_form_of_a_line(cli, write, tmp_path):
    parent = write(HEAD + "ratio: r1c1 r1c3", "set/parent.yml")
    write("extends: parent.yml", "set/child.YAML")
    write('{"extends": "classic",\n "symbols": "0-9"}', "set/deep/data.json")
    for other in ("set/.hidden.yaml", "set/notes.txt", "set/.git/config.yaml"):
        write("no rules", other)
    run = cli("lint", tmp_path / "set", parent)
    assert (run.code, run.err) == (1, "3 files: 2 findings\n")
    assert run.out.splitlines() == [
        f"{parent}:4:5: ratio at r1c1 is between r1c1 and r1c3, which share no edge [distant_dot]",
        f"{parent.parent / 'deep/data.json'}:2:2: "
        "there are 10 symbols (0-9), but a row can use only 9 [spare_symbols]",
    ]


def test_nothing_passes_unchecked(cli, write, tmp_path):
    assert cli("lint", tmp_path).code == cli("lint", tmp_path / "none.yaml").code == 2
    assert cli("lint", write(b"\xff\x00")).code == cli("lint", write("")).code == 1
    assert "[timeout]" in cli("lint", write(HOPELESS), "--timeout", "1e-9").out


def test_a_search_that_runs_out_of_time_is_a_finding():
    _, example = lint_manual("other_solution")
    [finding] = oddities(sr.loads(example)._referee, Deadline(0))
    assert "after 0 s it is not known" in str(finding)


def test_the_hook_runs_this_command():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert hook["entry"] == "sudoku-rules lint"
    assert f"id: {hook['id']}" in (ROOT / "docs/lint.md").read_text(encoding="utf-8")


def test_an_oddity_is_reported_at_the_map_that_has_it(lint):
    maps = "extends: 4x4\nclues:\n  whole: AA.. .... .... ....\n  split: .... .... B..B ....\n"
    assert lint(maps + "constraints: [cage: {over: [whole, split]}]\n") == [("split_cage", 4)]


def test_a_description_that_is_used_is_no_oddity(lint):
    assert lint(HEAD + "cage: {cells: r1c1 r1c2, sum: 3, description: '{name} holds {sum}.'}\n") == []
