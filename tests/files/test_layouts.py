"""Boards in any combination of layouts are read back, and no fault that is planted in one goes unseen."""

import random

import pytest
from support.layouts import Style, random_rows
from support.styles import by_python, everything_found

import sudoku_rules as sr

RULESETS = {
    "4x4": sr.load("4x4", blanks=".0_-*"),
    "6x6": sr.load("6x6", blanks=".0_-*"),
    "classic": sr.load("classic", blanks=".0_-*"),
    "letters": sr.load("letters"),
    "12 in numbers": sr.load("12x12", symbols="1-12"),
    "hexadoku": sr.load("hexadoku"),
    "25x25": sr.load("25x25"),
}
SEEDS = range(30)


def lose_a_cell(style, rows, at, rng):
    del rows[at][rng.randrange(len(rows))]


def add_a_cell(style, rows, at, rng):
    rows[at].insert(rng.randrange(len(rows)), rng.choice(style.symbols))


def mistype_a_cell(style, rows, at, rng):
    rows[at][rng.randrange(len(rows))] = "Z"


def repeat_a_symbol(style, rows, at, rng):
    rows[at][0] = rows[at][-1] = rng.choice(style.symbols)


def lose_a_row(lines, at):
    del lines[at]


def repeat_a_row(lines, at):
    lines.insert(at, lines[at])


def put_junk_for_a_row(lines, at):
    lines[at] = "lost in the post"


FAULTS_IN_CELLS = lose_a_cell, add_a_cell, mistype_a_cell, repeat_a_symbol
FAULTS_IN_LINES = lose_a_row, repeat_a_row, put_junk_for_a_row


def sample(rules, rng, fault=None):
    """Return the text of a few boards in one style, and their rows. One has any fault."""
    style = Style.random(list(rules.symbols), rng)
    boards = [random_rows(style.symbols, rng) for _ in range(rng.choice([1, 1, 2, 3, 7]))]
    faulty = rng.randrange(len(boards))
    records = []
    for position, rows in enumerate(boards):
        at = rng.choice([at for at, row in enumerate(rows) if any(row)])
        if position == faulty and fault in FAULTS_IN_CELLS:
            fault(style, rows, at, rng)
        lines = style.row_lines(rows, rng)
        if position == faulty and fault in FAULTS_IN_LINES:
            fault(lines, at)
        records.append(style.record(lines, position + 1))
    return "\n".join(records), boards


@pytest.mark.parametrize("name", RULESETS)
def test_boards_are_read_back(name, write):
    rules = RULESETS[name]
    for seed in SEEDS:
        text, boards = sample(rules, random.Random(seed))
        found = [board.error or list(map(list, board.rows)) for board in rules.read(write(text))]
        assert found == boards, text


@pytest.mark.parametrize("fault", FAULTS_IN_CELLS + FAULTS_IN_LINES, ids=lambda fault: fault.__name__)
@pytest.mark.parametrize("name", RULESETS)
def test_a_planted_fault_is_found(name, fault, write):
    rules = RULESETS[name]
    for seed in SEEDS[:10]:
        text, _ = sample(rules, random.Random(f"{fault.__name__} {seed}"), fault)
        assert any(board.error or not rules.is_valid(board) for board in rules.read(write(text))), text


@pytest.mark.skipif(sr.ENGINE == "python", reason="needs the kernel")
@pytest.mark.parametrize("name", RULESETS)
def test_the_kernel_reads_each_layout_as_python_does(name, write):
    rules = RULESETS[name]
    for seed in SEEDS[:15]:
        rng = random.Random(seed)
        text, _ = sample(rules, rng, rng.choice(FAULTS_IN_CELLS + FAULTS_IN_LINES))
        path = write("\n".join([text] * 3))
        block_bytes = rng.choice([200, 1 << 20])
        assert everything_found(rules, path, True, block_bytes) == by_python(rules, path, True), text
