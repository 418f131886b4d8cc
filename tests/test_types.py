"""What a type checker makes of programs that use the library."""

import re
import subprocess
import sys
from typing import get_args

from support.samples import ROOT

import sudoku_rules as sr
from sudoku_rules.generate.symmetry import SYMMETRIES
from sudoku_rules.report import LEVELS
from sudoku_rules.teach.teacher import TECHNIQUES

PROGRAM = """\
from pathlib import Path

import numpy as np

import sudoku_rules as sr

@sr.rule
def low(v: tuple[int, ...], most: int = 3) -> bool:
    return max(v) <= most

rules = sr.load(Path("a.yaml"), symbols="A-I", kinds=[low])
rows: list[list[int | None]] = [[1, None]]
puzzle = rules.generate(seed=1, level="hard", needs="x_wing", symmetry="rotate")
valid: bool = sr.is_valid("1" * 81) and sr.is_valid(rows) and sr.is_valid(["1", "."], puzzle=b"")
rules.validate(np.zeros((9, 9), np.uint8), puzzle).to_dict()["status"]
rules.is_solved(puzzle.rows)
rules.generate(level=rules.rate(puzzle).level)
rules.validate_many(np.zeros((5, 81)), puzzles=puzzle).solved.all()
rules.validate_many([rules.extract("no")], [puzzle])
rules.validate_many(rules.read("boards.txt"), clues={"cages": ["AB"]})
rules.candidates_many(board for board in [rows]).sum()
rules.count_many(("1", "2"))
if step := rules.hint(puzzle, {"r1c1": "12"}, ["rule", "chain"], until_placed=True):
    rules.hint(puzzle.replace(step.place), techniques=step.technique)
if puzzle.rules:
    puzzle.rules.extend(constraints=[{"low": "r1c1"}], kinds={"low": low}).solve()

sr.is_valid(3.5)  # wrong
sr.is_valid(Path("board.txt"))  # wrong
sr.is_valid(rules.solve())  # wrong
rules.validate({"board": "1"})  # wrong
rules.validate(puzzle, puzzle=7)  # wrong
rules.validate_many([3.5])  # wrong
rules.generate(level="hrad")  # wrong
rules.generate(needs="xwing")  # wrong
rules.generate(symmetry="rotated")  # wrong
rules.hint(puzzle, techniques=["naked"])  # wrong
rules.rate(puzzle).level == "simple"  # wrong
puzzle.rules.solve()  # wrong
sr.load("classic", kinds=low)  # wrong
sr.rule(draw="squiggle")  # wrong
low("12")  # wrong
"""


def test_mypy_finds_just_the_wrong_calls_and_passes_the_examples(write):
    path = write(PROGRAM, "program.py")
    command = [sys.executable, "-m", "mypy", "--strict", path, *ROOT.glob("docs/examples/*.py")]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    found = set(re.findall(r"(\w+\.py):(\d+): error", run.stdout))
    lines = enumerate(PROGRAM.splitlines(), start=1)
    assert found == {("program.py", str(number)) for number, line in lines if "# wrong" in line}, run.stdout


def test_the_literals_are_the_words_that_the_library_takes():
    assert get_args(sr.Level) == tuple(LEVELS)
    assert get_args(sr.Symmetry) == tuple(SYMMETRIES)
    assert sorted(get_args(sr.Technique)) == sorted(TECHNIQUES)
