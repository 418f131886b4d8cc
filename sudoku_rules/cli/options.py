"""The flags that several commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any

from ..files.board_file import BLOCK_BYTES, BoardFile
from ..files.columns import Columns
from ..ruleset import Ruleset, core_of, load

RULES_HELP = "a bundled name, a rule file, or an f-puzzles file or link"


def positive(kind: type) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not (value := kind(text)) > 0:
            raise ArgumentTypeError(f"must be above 0, not {text}")
        return value

    return number


def add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("-r", "--rules", default="classic", help=f"{RULES_HELP} (default: classic)")
    parser.add_argument("--symbols", metavar="S", help="how the boards spell the symbols, such as 1-9A-P")
    parser.add_argument("--blanks", metavar="B", help="the marks for an empty cell")
    parser.add_argument("--column", metavar="C", help="the column that holds the boards")
    parser.add_argument("--puzzle-column", metavar="C", help="the column that holds their puzzles")
    parser.add_argument("--encoding", metavar="E", help="of text files that are not UTF-8 and have no BOM")


def add_reporting(parser: ArgumentParser) -> None:
    parser.add_argument("--summary", action="store_true", help="print only the counts")
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="json is one object a line"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def load_rules(options: Namespace) -> Ruleset:
    rules = load(options.rules, symbols=options.symbols, blanks=options.blanks)
    spec = core_of(rules).compiled.spec
    if spec.drawings is not None and spec.get("description"):
        print(
            "note: rules that the puzzle has only as prose are not checked; `show` prints them",
            file=sys.stderr,
        )
    return rules


def board_file(
    path: str, rules: Ruleset, options: Namespace, puzzles_only: bool = False, block_bytes: int = BLOCK_BYTES
) -> BoardFile:
    columns = Columns(options.column, options.puzzle_column, puzzles_only)
    return BoardFile(path, core_of(rules).notation, columns, options.encoding, block_bytes)
