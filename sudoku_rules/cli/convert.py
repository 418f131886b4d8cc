"""Print a puzzle as a YAML rule file, a link to SudokuPad, or f-puzzles JSON."""

import json
import sys
from argparse import ArgumentParser, Namespace

from ..files.board_file import standard_input
from ..ruleset import Ruleset, core_of, load, loads
from .output import note_doubts


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="a ruleset's name, file or link; - is standard input"
    )
    parser.add_argument("--to", choices=("yaml", "sudokupad", "fpuzzles"), default="yaml")


def run(options: Namespace) -> int:
    from ..rulefile.fpuzzles_export import to_fpuzzles
    from ..rulefile.write import to_yaml

    if options.source == "-":
        rules = loads(standard_input().read(), as_written=True)
    else:
        rules = load(options.source, as_written=True)
    note_doubts(rules)
    compiled = core_of(rules).compiled
    if options.to == "sudokupad":
        print(rules.to_link())
    elif options.to == "fpuzzles":
        print(
            json.dumps(
                to_fpuzzles(compiled, lambda data: core_of(Ruleset.from_dict(data, as_written=True)).compiled)
            )
        )
    else:
        # A rule file is UTF-8, whatever the terminal is.
        sys.stdout.buffer.write(to_yaml(rules.to_dict(), compiled.spec.drawings or ()).encode())
    return 0
