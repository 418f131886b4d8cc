"""Print a puzzle as a YAML rule file, a link to SudokuPad, or f-puzzles JSON."""

import json
from argparse import ArgumentParser, Namespace

from .. import sources
from ..files.board_file import standard_input
from ..rulefile.source import Source
from ..ruleset import Ruleset
from .helping import Help
from .inputs import open_as_written
from .options import add_kinds
from .output import note_doubts, print_as_utf_8

HELP = Help(
    examples=("convert fpuzzles.json > puzzle.yaml", "convert puzzle.yaml --to sudokupad"),
    passed="the rules were printed",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="a ruleset's name, file or link; - is standard input"
    )
    parser.add_argument("--to", choices=("yaml", "sudokupad", "fpuzzles"), default="yaml")
    add_kinds(parser)


def run(options: Namespace) -> int:
    referee = open_as_written(lambda: _source(options.source), options)
    note_doubts(referee)
    rules = Ruleset(referee)
    if options.to == "sudokupad":
        print(rules.to_link())
    elif options.to == "fpuzzles":
        print(json.dumps(rules.to_fpuzzles()))
    else:
        print_as_utf_8(rules.to_yaml())
    return 0


def _source(name: str) -> Source:
    """Return the rules that the command's SOURCE stands for."""
    if name == "-":
        return sources.from_bytes(standard_input().read())
    return sources.locate(name)
