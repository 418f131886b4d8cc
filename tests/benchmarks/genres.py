"""Rules with counts, areas and layers: loading them, and batches."""

import json
import os
import re
import statistics
import time
from functools import partial
from pathlib import Path

import numpy as np
from measure import best_times, duration, table
from support.samples import ROOT, SOLVED

import sudoku_rules as sr


def corpus(name):
    """Its entries, or none if the corpus is not there."""
    if not (folder := os.environ.get("SUDOKU_RULES_CORPUS")):
        print(f"\nSUDOKU_RULES_CORPUS is not set, so {name} is left out.")
        return []
    lines = Path(folder, name).read_text().splitlines()
    return list(map(json.loads, lines)) if name.endswith(".jsonl") else lines


def timed(call, *arguments):
    started = time.perf_counter()
    return call(*arguments), time.perf_counter() - started


def genres():
    entries = corpus("genres.jsonl")
    loads = [timed(sr.Ruleset.from_dict, entry["rules"]) for entry in entries]
    rows = []
    if times := [seconds for _, seconds in loads]:
        rows += [
            (f"{len(times)} genre puzzles, median", duration(statistics.median(times))),
            ("the slowest", duration(max(times))),
        ]
    harder = (ROOT / "docs/cookbook.md").read_text().partition("## Four harder rules")[2]
    for name, text in re.findall(r"^([\w -]+):.*?```yaml\n(.*?)```", harder, re.MULTILINE | re.DOTALL):
        rows.append((f"{name.lower()}, {text.count(chr(10))} lines", duration(timed(sr.loads, text)[1])))
    table("Loading general rules", ("rules", "time"), rows)

    cases = {"classic": (sr.load("classic"), SOLVED)}
    for entry, (rules, _) in zip(entries, loads, strict=True):
        for genre in ("starbattle", "yinyang"):
            if genre in str(next(iter(entry.values()))).lower():
                cases[f"{genre}, {len(cases)}, {rules.shape[0]}×{rules.shape[1]}"] = (
                    rules,
                    entry["boards"][1]["board"],
                )
    calls = {}
    for name, (rules, board) in cases.items():
        boards = np.tile(
            np.asarray(rules.parse(board), np.uint8).ravel(), (20_000_000 // len(rules.cells), 1)
        )
        assert (
            rules.validate_many(boards).solved.all() and not rules._referee.rulebook.model.rules_in_python()
        )
        calls[name] = partial(rules.validate_many, boards, threads=1)
    times = best_times(calls, 5)
    worst = {
        genre: max(t for name, t in times.items() if name.startswith(genre))
        for genre in dict.fromkeys(n.split(",")[0] for n in times)
    }
    table(
        "Solved batches of genres, the slowest puzzle of each, one thread",
        ("boards", "per cell", "cost of classic"),
        [
            (name, f"{seconds / 0.02:.2f} ns", f"{seconds / times['classic']:.1f}×")
            for name, seconds in worst.items()
        ],
    )
