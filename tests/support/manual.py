"""The pages of the manual that are made from the docstrings of kinds and techniques."""

import inspect
import re
import textwrap
from itertools import groupby
from typing import NamedTuple

from sudoku_rules.kinds import all_kinds
from sudoku_rules.lint.oddity import FINDERS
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
    "word_lists": "Words",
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


_TOP_OF_LINT = """\
# Lint

<!-- Made from the finders' docstrings by `python tests/manual.py`. -->

`sudoku-rules lint PATH…` checks rule files, and the `.yaml`, `.yml` and `.json` files in folders, less any
that are hidden.

```text
$ sudoku-rules lint puzzles/
puzzles/monday.yaml:7:5: thermo at r1c1 jumps from r2c2 to r2c4, which do not touch [broken_line]
12 files: 1 finding
```

It exits with 1 if it finds anything, and with 2 if a path does not exist or a folder has no rule file. It
finds each `mistake` that stops a file from loading, each [`doubt`](doubts.md#doubts-about-rules), and the
oddities below, which `show` prints too. A file that does not load within `--timeout` seconds (60 by default)
is a `timeout`. `--format json` gives each finding's `file`, `line`, `column`, `message` and, as `finding`,
its name. Files that use [rules in Python](python-rules.md) need `--kinds`.

An oddity may be meant. The comment `# lint: ok` on the line that is reported, or on a line of its
entry, silences it; it silences no
mistake and no doubt.

```yaml
extends: classic
constraints:
  - cage: {cells: r1c1 r9c9, sum: 17}  # lint: ok
```

To lint before each commit, add this to `.pre-commit-config.yaml`. Without `files`, the hook takes every YAML
file that is not hidden.

```text
repos:
  - repo: the URL of this repository
    rev: a tag or a commit
    hooks:
      - id: sudoku-rules-lint
        files: ^puzzles/
```
"""


def lint_manual(name):
    """Return a finder's prose, and the rule file of its example."""
    prose, example = inspect.cleandoc(FINDERS[name].__doc__).split("\n\nexample: ")
    return " ".join(prose.split()), example.replace("\n" + " " * len("example: "), "\n") + "\n"


def lint_page():
    parts = [_TOP_OF_LINT]
    for name in FINDERS:
        prose, example = lint_manual(name)
        parts.append(f"## `{name}`\n\n{textwrap.fill(prose, 110)}\n\n```yaml\n{example}```\n")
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
