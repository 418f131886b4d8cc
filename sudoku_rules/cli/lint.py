"""Find mistakes, doubts and what is probably not meant in rule files."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .. import sources
from ..errors import SudokuRulesError, counted, printable
from .helping import Help
from .inputs import given_functions
from .options import add_format, add_kinds, add_timeout

_ENDINGS = (".yaml", ".yml", ".json")

HELP = Help(
    examples=("lint puzzle.yaml", "lint puzzles/ --format json"),
    passed="nothing was found",
    failed="something was found",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a rule file, or a folder of them")
    add_kinds(parser)
    add_format(parser)
    add_timeout(parser, "for each file")


def run(options: Namespace) -> int:
    from ..lint import Finding, lint

    functions = given_functions(options)
    files = list(dict.fromkeys(file for path in options.paths for file in _rule_files(Path(path))))
    printed: set[Finding] = set()
    for file in files:
        for finding in lint(str(file), partial(sources.locate, file), functions, options.timeout):
            if finding not in printed:  # several files may extend the one that has it
                printed.add(finding)
                print(json.dumps(finding.to_dict()) if options.format == "json" else finding)
    print(f"{counted(len(files), 'file')}: {counted(len(printed), 'finding')}", file=sys.stderr)
    return 1 if printed else 0


def _rule_files(path: Path) -> list[Path]:
    """Return a file, or the rule files in a folder and those within it. Raise an error if there are none."""
    if not path.exists():
        raise SudokuRulesError(f"there is no file or folder {printable(str(path))}")
    files = sorted(_files_within(path)) if path.is_dir() else [path]
    if not files:
        raise SudokuRulesError(f"{printable(str(path))} has no file that ends in {', '.join(_ENDINGS)}")
    return files


def _files_within(folder: Path) -> Iterator[Path]:
    """Yield the files that have the ending of a rule file. What is hidden belongs to other tools."""
    with os.scandir(folder) as items:
        paths = [Path(item.path) for item in items if not item.name.startswith(".")]
    for path in paths:
        if path.is_dir() and not path.is_symlink():  # a link may lead round in a circle
            yield from _files_within(path)
        elif path.suffix.lower() in _ENDINGS:
            yield path
