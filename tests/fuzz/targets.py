"""What the fuzzer calls. Whatever the bytes, only SudokuRulesError may escape."""

import json
import tempfile
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from support.styles import by_python, everything_found

import sudoku_rules as sr
from sudoku_rules.cli.check import as_text
from sudoku_rules.exchange.lz_string import compress
from sudoku_rules.files.board_file import BoardFile
from sudoku_rules.files.columns import ColumnSettings
from sudoku_rules.rules_choice import with_clues_of
from sudoku_rules.runner.check import CheckJob
from sudoku_rules.runner.running import run_on_pieces
from sudoku_rules.runner.task import Task
from sudoku_rules.runner.workers import on_threads

_RULESETS = [
    sr.load("4x4"),
    sr.load("classic"),
    sr.loads("size: 2x3\nsymbols: [early, late, '10']\nunits: [rows]"),
    sr.loads("size: 3\nholes: r2c2\nlayers: {shade: LD}\nunits: [rows]"),
    sr.loads("size: 3\ngrids: r1c1 r3c3\nunits: [rows]"),
]
_GENRES = [sr.load(name, size=4) for name in ("killer", "jigsaw", "skyscrapers", "suguru")]
_SUFFIXES = ["txt", "csv", "json", "jsonl"]


def _use(load):
    with warnings.catch_warnings(action="ignore"), suppress(sr.SudokuRulesError):
        rules = load()
        if len(rules.cells) <= 100:
            board = [rules.symbols[cell * 7 % len(rules.symbols)] for cell in range(len(rules.cells))]
            report = rules.validate(board)
            assert rules.validate_many([board]).status[0] == report.status
            json.dumps(report.to_dict())
            ElementTree.fromstring(rules.to_svg(board))
            return rules
    return None


def rule_file(data):
    if rules := _use(lambda: sr.loads(data, as_written=True)):
        assert sr.loads(rules.to_yaml(), as_written=True) == rules


def where(data):
    length = 1 + len(data) % 4
    definition = {"params": ["k", "ks"], "where": data.decode(errors="replace")}
    if len(data) % 3 == 0:
        step, _, each = definition["where"].partition(";")
        definition |= {"state": {"s": 0}, "step": {"s": step}, "each": each or "x", "where": "s > k"}
    use = {"mine": {"cells": f"r1c1:r1c{length}", "k": 2, "ks": [1, 3]}}
    _use(
        lambda: sr.Ruleset.from_dict(
            {
                "size": 4,
                "symbols": "0-3",
                "layers": {"shade": "LD"},
                "define": {"mine": definition},
                "constraints": [use],
            },
            as_written=True,
        )
    )


def board_file(data):
    choice, data = data[0] if data else 0, data[1:]
    rules = _RULESETS[choice % 5]
    with suppress(sr.SudokuRulesError):
        rules.validate(data.decode(errors="replace"))
    rules.extract(data.decode(errors="replace"))
    with (
        warnings.catch_warnings(action="ignore"),
        tempfile.TemporaryDirectory() as folder,
        suppress(sr.SudokuRulesError),
    ):
        (path := Path(folder, f"boards.{_SUFFIXES[choice // 5 % 4]}")).write_bytes(data)
        slow = rules.validate_many(rules.read(path, as_written=True)).counts
        file = BoardFile(str(path), rules._referee.notation, block_bytes=7 + choice)
        with on_threads(1) as workers:
            outcomes = [
                outcome
                for *_, outcome in run_on_pieces(
                    lambda _: Task(CheckJob(rules._referee), as_text, 0), [file], workers
                )
            ]
        assert {status: sum(o.tally.counts[status.name.lower()] for o in outcomes) for status in slow} == slow
        assert everything_found(rules, path, True) == by_python(rules, path, True)


def clues(data):
    """Records with clues get the same verdicts from the kernel, from stencils and from a full compilation."""
    choice, data = data[0] if data else 0, data[1:]
    rules = _GENRES[choice % 4]
    with tempfile.TemporaryDirectory() as folder, suppress(sr.SudokuRulesError):
        (path := Path(folder, f"boards.{_SUFFIXES[choice // 4 % 4]}")).write_bytes(data)
        boards = list(rules.read(path))
        slow = Counter("malformed" if each.error else _compiled_status(each) for each in boards)
        assert slow == Counter(sr.Status(each).name.lower() for each in rules.validate_many(boards).status)
        columns = with_clues_of(rules._referee, ColumnSettings(), adds_entries=True)
        file = BoardFile(str(path), rules._referee.notation, columns)
        task = Task(CheckJob(rules._referee, has_failures_worded=False), as_text, 0)
        with on_threads(1) as workers:
            assert slow == sum(
                (each.outcome.tally.counts for each in run_on_pieces(lambda _: task, [file], workers)),
                Counter(),
            )


def _compiled_status(board):
    try:
        compiled = sr.Ruleset.from_dict(board.rules.to_dict())
    except sr.SudokuRulesError as error:
        raise AssertionError("the stencils took what the compiler refuses") from error
    status = compiled.validate(board.rows).status
    changes_a_clue = board.puzzle and not compiled.is_valid(board.rows, board.puzzle.rows)
    return "invalid" if changes_a_clue else status.name.lower()


def link(data):
    """Random bytes rarely unpack to JSON, so JSON is also tried as it would be once unpacked."""
    text = data.decode(errors="replace")
    if text.startswith('{"'):
        _use(lambda: sr.loads(text, as_written=True))
    else:
        payload = compress(text) if text.startswith("{") and text.isascii() else text
        _use(lambda: sr.load(f"https://f-puzzles.com/?load={payload}", as_written=True))


TARGETS = {target.__name__: target for target in (rule_file, where, board_file, clues, link)}
