"""Files in the styles that the kernel reads, and everything that checking one finds."""

import io
import json
from contextlib import redirect_stdout

import pytest

import sudoku_rules as sr
from sudoku_rules.cli import check_json
from sudoku_rules.cli.check import as_text
from sudoku_rules.cli.printer import Printer
from sudoku_rules.files import text_blocks
from sudoku_rules.files.board_file import BoardFile
from sudoku_rules.runner.check import LABELS, CheckJob, turned_boxes
from sudoku_rules.runner.running import run_on_pieces
from sudoku_rules.runner.task import Task
from sudoku_rules.runner.workers import on_threads
from support.samples import solved_grid

RULESETS = {
    "9": sr.load("classic"),
    "4": sr.load("4x4"),
    "hex": sr.load("16x16"),
    "numbers": sr.loads("size: 12\nsymbols: 1-12\nunits: [rows, columns]"),
    "words": sr.loads("size: 4\nsymbols: [é, 山, blue, x1]\nunits: [rows, columns, boxes]"),
}


def in_boxes(cells, inner, outer):
    size = 3 if len(cells) % 3 == 0 else len(cells) // 2
    return outer.join(inner.join(cells[at : at + size]) for at in range(0, len(cells), size))


def ruled(rows):
    rule = "+---+---+"
    lines = [f"| {in_boxes(row, ' ', ' | ')} |" for row in rows]
    return "\n".join([rule, *lines[:3], rule, *lines[3:], rule]) + "\n"


def flat(rows):
    return [cell for row in rows for cell in row]


def as_json(cell):
    return None if cell == "." else int(cell) if cell.isdigit() else cell


def grid(rows, between):
    return "".join(between.join(row) + "\n" for row in rows)


def record(**members):
    return json.dumps(members, ensure_ascii=False) + "\n"


# Each gives the text of a record from its number, its puzzle's rows and its answer's rows.
PACKED = {
    "grids": lambda n, p, a: grid(a, "") + "\n",
    "grids with no gap": lambda n, p, a: grid(a, ""),
    "grids under titles": lambda n, p, a: f"Grid {n}\n" + grid(a, ""),
    "grids in boxes": lambda n, p, a: "".join(in_boxes(row, "", "|") + "\r\n" for row in a) + "\r\n",
    "JSON strings": lambda n, p, a: record(id=n, puzzle="".join(flat(p)), solution="".join(flat(a))),
    "JSON rows": lambda n, p, a: record(board=list(map("".join, a)), id=f'é"{n}', meta={"t": [n / 7, True]}),
    "JSON grids": lambda n, p, a: record(answer=grid(a, "").strip()),
    "bare JSON": lambda n, p, a: json.dumps("".join(flat(a))) + "\n",
}
SPACED = {
    "spaced grids": lambda n, p, a: grid(a, " ") + "\n",
    "aligned grids": lambda n, p, a: grid([[f"{cell:>2}" for cell in row] for row in a], " ") + "\n\n",
    "ruled grids": lambda n, p, a: ruled(a),
    "grids with commas": lambda n, p, a: "# next\n" + grid(a, ", "),
    "grids with tabs": lambda n, p, a: grid(a, "\t") + "=====\n",
    "spaced lines": lambda n, p, a: " ".join(flat(a)) + "\n",
    "JSON lists": lambda n, p, a: record(
        id=n, question=[list(map(as_json, row)) for row in p], answer=flat(a)
    ),
    "JSON words": lambda n, p, a: record(board=" ".join(flat(a)), id=None if n % 3 else n / 2),
    "CSV words": lambda n, p, a: (
        "id,puzzle,solution\n" * (not n) + f'a{n},"{",".join(flat(p))}",{" ".join(flat(a))}\n'
    ),
    "CSV cells": lambda n, p, a: (
        ",".join(["id", *(f"c{i}" for i in range(len(flat(a))))]) * (not n)
        + "\n" * (not n)
        + ",".join([str(n), *flat(a)])
        + "\n"
    ),
}
CASES = [
    (name, style)
    for name, rules in RULESETS.items()
    for style in SPACED | PACKED
    if style in SPACED or name in ("9", "4", "hex")
]


def sample_file(rules, style, count, rng):
    size, texts = len(rules.symbols), []
    symbols = [str(n + 1) for n in range(size)] if size == 16 and style in SPACED else rules.symbols
    for number in range(count):
        answer = [[symbols[value - 1] for value in row] for row in solved_grid(size, rng)]
        blank = rng.choice("0.")
        puzzle = [[cell if rng.random() < 0.4 else blank for cell in row] for row in answer]
        chance = rng.random()
        if chance < 0.2:
            answer[rng.randrange(size)][rng.randrange(size)] = rng.choice(symbols)
        elif chance < 0.3:
            answer = [[cell if rng.random() < 0.8 else blank for cell in row] for row in answer]
        elif chance < 0.4:  # rows that could be taken for borders or for labels
            answer = [rng.choice([[blank] * size, list(symbols), row]) for row in puzzle]
        texts.append((SPACED | PACKED)[style](number, puzzle, answer))
    return "".join(texts)


def everything_found(rules, path, is_json, block_bytes=1 << 20):
    printer = Printer(LABELS.values(), is_json, most_findings=None)
    marks = bytearray()
    turned = {}
    task = Task(CheckJob(rules._referee), check_json.as_json if is_json else as_text, None, wants_marks=True)
    file = BoardFile(str(path), rules._referee.notation, block_bytes=block_bytes)
    try:
        with on_threads(1) as workers, redirect_stdout(io.StringIO()) as written:
            for _, lines, _, outcome in run_on_pieces(lambda _: task, [file], workers):
                printer.add("boards", lines, outcome)
                marks += bytes(lines - len(marks)) + outcome.marks if outcome.marks else b""
                if outcome.first and (shape := turned_boxes(outcome.first)):
                    turned.setdefault(shape, lines + outcome.first.line)
    except sr.BoardError as error:
        return str(error)
    return written.getvalue(), printer.tally.counts, printer.skipped_lines, marks.rstrip(b"\0"), turned


def by_python(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_blocks, "_choose_pattern", lambda *_: None)
        return everything_found(*arguments)
