"""The pages of the manual that are made from the docstrings of kinds and techniques."""

import inspect
import re
import textwrap
from itertools import groupby
from typing import NamedTuple

from sudoku_rules.kinds import all_kinds
from sudoku_rules.teach.teacher import chosen
from support.technique_samples import TECHNIQUE_EXAMPLES

KINDS = all_kinds()
_HEADINGS = {
    "units": "Units",
    "cells": "Cells",
    "pairs": "Pairs",
    "sums": "Sums",
    "lines": "Lines",
    "outside": "Outside clues",
    "areas": "Counts and areas",
    "custom": "Your own",
}
_TOP = """\
# Kinds

<!-- Made from the kinds' docstrings by `python tests/manual.py`. -->

Every unit and constraint that a [rule file](rule-files.md) can list. N is the number of symbols. The examples
show the top left of a 9×9 board whose other cells are blank; `/` starts a new row.

- A line is listed in order, and may pass a cell twice unless its cells must all differ.
- An outside clue lists its row or column from the clue's side: `x_sum: {cells: r9c3:r1c3, sum: 20}`.
- "The boxes" are `boxes`, or failing that the first `regions` map.
- What is not here takes a line or two of [your own](custom-rules.md).
"""


class Example(NamedTuple):
    entry: str
    passes: str
    fails: str
    rule_file: str


def example_of(kind):
    rule, passes, fails = re.split(r"\n(?:rule|passes|fails): +", inspect.cleandoc(kind.__doc__))[1:]
    entry = "- " + rule.replace("\n" + " " * 8, "\n  ")
    needs_boxes = kind.keyword == "disjoint_groups" or kind.section == "constraints"
    units = "units:\n  - boxes\n" if needs_boxes else "units:\n"
    section = "constraints:\n" if kind.section == "constraints" else ""
    return Example(entry, passes, fails, f"size: 9\n{units}{section}{textwrap.indent(entry, '  ')}\n")


def board_of(corner):
    rows = [row.split() for row in corner.split("/")] + [[]] * 9
    return [(row + ["."] * 9)[:9] for row in rows[:9]]


def page():
    def family(kind):
        return kind.__module__.rpartition(".")[2]

    parts = [_TOP]
    for name, kinds in groupby(
        sorted(KINDS.values(), key=lambda k: list(_HEADINGS).index(family(k))), family
    ):
        parts.append(f"## {_HEADINGS[name]}\n")
        for kind in kinds:
            example = example_of(kind)
            parts.append(f"### `{kind.keyword}`\n\n{textwrap.fill(kind.summary(), 110)}\n")
            parts.append(
                f"```yaml\n{example.entry}\n```\n\nPasses: `{example.passes}`. Fails: `{example.fails}`.\n"
            )
    return "\n".join(parts)


def techniques_page():
    parts = [
        "# Techniques\n\nWhat [hints and ratings](teaching.md) use, each with its lowest score. "
        "None assumes that there "
        "is just one\nsolution. `python tests/manual.py` writes this page.\n"
    ]
    for name, score, find in chosen(None):
        paragraphs = (textwrap.fill(text, 110) for text in inspect.cleandoc(find.__doc__).split("\n\n"))
        parts += [f"## `{name}`, {score:.1f}\n", *(f"{text}\n" for text in paragraphs)]
        rules, board, marks = TECHNIQUE_EXAMPLES[name]
        parts.append(textwrap.indent(textwrap.fill(rules.hint(board, marks, name).message, 108), "> ") + "\n")
    return "\n".join(parts)
