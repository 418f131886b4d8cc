"""The manual's examples run as they are printed."""

import re
import shlex
import shutil

import pytest
from support.manual import KINDS, board_of, example_of, lint_page, page, techniques_page
from support.pages import blocks
from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules import limits

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(language):
    pages = [path for path in PAGES if blocks(path, language) and path.name != "kinds.md"]
    return pytest.mark.parametrize("path", pages, ids=lambda path: path.name)


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pages_with("python")
def test_python(path):
    code = "\n".join(blocks(path, "python"))
    assert "assert" in code
    exec(code, {})


@pages_with("yaml")
def test_rule_files(path):
    for text in blocks(path, "yaml"):
        rules = sr.loads(text)
        assert rules.rules
        if path.name in ("cookbook.md", "guide-variants.md") and ("givens" in text or "clues:" in text):
            assert rules.count_solutions() == 1


@pages_with("console")
def test_commands(path, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    for session in blocks(path, "console"):
        for command, output in re.findall(r"^\$ sudoku-rules (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
            assert cli(*shlex.split(command)).out == output


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links(path):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists()
        assert (
            not anchor
            or f"# {anchor.replace('-', ' ')}\n" in (path.parent / target).read_text(encoding="utf-8").lower()
        )


@pytest.mark.parametrize("keyword", KINDS)
def test_each_kinds_own_example(keyword):
    example = example_of(KINDS[keyword])
    rules = sr.loads(example.rule_file)
    assert rules.is_valid(board_of(example.passes))
    assert {violation.rule.kind for violation in rules.validate(board_of(example.fails)).violations} == {
        keyword
    }


def test_generated_pages_are_up_to_date():
    assert (ROOT / "docs/kinds.md").read_text(encoding="utf-8") == page(), "run python tests/manual.py"
    assert (ROOT / "docs/techniques.md").read_text(encoding="utf-8") == techniques_page()
    assert (ROOT / "docs/lint.md").read_text(encoding="utf-8") == lint_page()
    picture = sr.load("docs/examples/mixed.yaml").to_svg()
    assert (ROOT / "docs/examples/mixed.svg").read_text(encoding="utf-8") == picture


LIMIT_WORDING = {
    "SYMBOLS": "| symbols | {} |",
    "LAYERS": "| layers, besides the main one | {} |",
    "SIDE": "| rows or columns of the whole board | {} |",
    "RULE_FILE_BYTES": "| a rule file | {},",
    "NESTING": "and {} levels of nesting |",
    "EXTENDS_CHAIN": "| an `extends` chain | {} files |",
    "WHERE_CHARACTERS": "| a `where` | {} characters",
    "WHERE_NESTING": "characters, {} levels of nesting",
    "WHERE_NUMBER_BITS": "products of {} bits",
    "LINE_BYTES": "| a line of a board file, a value in a JSON file | {} |",
    "WORKBOOK_BYTES": "| a workbook, unpacked | {} |",
    "SHEET_CELLS": "| a sheet, from A1 to its farthest cell | {} cells |",
    "LINK_BYTES": "| an unpacked link | {} |",
    "NUMBER_DIGITS": "| a number in a rule file | {} digits |",
    "SUM": "| the largest size that a sum could reach | {} |",
    "CELL_REFERENCES": "| cell references in a ruleset | {} |",
    "COMPILE_STEPS": "| compile steps in a ruleset | {} |",
    "AUTOMATON_STEPS": "An automaton may take {} steps",
    "RULESET_AUTOMATON_STEPS": "all those of a ruleset {}.",
    "FUNCTION_FILLINGS": "filled in at most {} ways",
    "SAMPLED_RECORDS": "are blanks | the first {} records",
    "SECONDS": "stop after {} seconds",
    "STEP_WORK": "stops after {} units of work",
    "SOLVER_VARIABLES": "| cells times symbols, for the solver | {} |",
}


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_the_limits_page_gives_each_limit_for_what_it_limits(name):
    limit = getattr(limits, name)
    figure = f"{limit >> 20} MiB" if name.endswith("BYTES") else f"{limit:,}"
    assert LIMIT_WORDING[name].format(figure) in (ROOT / "docs/limits.md").read_text(encoding="utf-8")


def test_the_grid_in_the_boards_page():
    (grid,) = blocks(ROOT / "docs/boards.md", "text")
    assert grid in (ROOT / "docs/examples/labelled.txt").read_text()
