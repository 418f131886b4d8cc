"""Print the JSON Schema of rule files, for editors."""

import json
from argparse import ArgumentParser, Namespace

from ..rulefile.schema import rule_file_schema
from .helping import Help

HELP = Help(
    examples=("schema > sudoku-rules.schema.json",),
    passed="the schema was printed",
)


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing, as this command has no arguments."""


def run(options: Namespace) -> int:
    print(json.dumps(rule_file_schema(), indent=2))
    return 0
