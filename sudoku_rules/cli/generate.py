"""Make puzzles that have one solution."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, get_args

from ..argument_types import Technique
from ..deadline import Deadline
from ..files.csv_records import as_text
from ..generate.symmetry import SYMMETRIES
from ..referee import Referee
from ..report import LEVELS
from .helping import Help
from .inputs import load_rules_within
from .options import add_format, add_rules, add_timeout, positive
from .output import print_as_utf_8

# The generator is imported on first use, because `--help` loads every command.
if TYPE_CHECKING:
    from ..generate.puzzles import Wishes

HELP = Help(
    examples=("generate -n 10 --level hard --seed 1 > puzzles.csv", "generate -r 6x6 --cages > killer.yaml"),
    passed="the puzzles were printed",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_rules(parser)
    parser.add_argument("-n", metavar="N", type=positive(int), default=1, help="how many (default: 1)")
    parser.add_argument("--seed", metavar="S", type=int, help="the same seed gives the same puzzles")
    parser.add_argument("--level", choices=LEVELS)
    parser.add_argument(
        "--needs",
        metavar="T",
        help=f"a technique that the solution must use: {', '.join(get_args(Technique))}",
    )
    parser.add_argument("--symmetry", choices=SYMMETRIES, help="of the clues")
    parser.add_argument("--cages", action="store_true", help="make a killer, and print its rule file")
    add_timeout(parser, "for each puzzle with its rating; the first includes loading the rules")
    add_format(parser)


def run(options: Namespace) -> int:
    from ..generate.puzzles import Wishes

    deadline = Deadline(options.timeout)
    referee = load_rules_within(options, deadline)
    wishes = Wishes(options.level, options.needs, options.symmetry)
    if options.cages:
        _print_killer(options, referee, wishes, deadline)
    else:
        _print_puzzles(options, referee, wishes, deadline)
    return 0


def _print_killer(options: Namespace, referee: Referee, wishes: "Wishes", deadline: Deadline) -> None:
    """Make a killer, and print its rule file."""
    from ..generate.killers import new_killer
    from ..rulefile.write import to_yaml

    if options.n > 1:
        options.parser.error("--cages prints a rule file, which holds one puzzle; leave out -n")
    data = new_killer(referee, options.seed, wishes, deadline)
    if options.format == "json":
        print_as_utf_8(json.dumps(data) + "\n")
    else:
        print_as_utf_8(to_yaml(data))


def _print_puzzles(options: Namespace, referee: Referee, wishes: "Wishes", deadline: Deadline) -> None:
    """Make puzzles, and print each as soon as it is made, as JSON or as a row of CSV."""
    from ..generate.series import different_puzzles

    writer = csv.writer(sys.stdout, lineterminator="\n")
    puzzles = different_puzzles(referee, options.n, options.seed, wishes, deadline)
    for index, rated in enumerate(puzzles):
        record = {
            "puzzle": referee.notation.one_line(rated.puzzle),
            "solution": referee.notation.one_line(rated.solution),
            "score": rated.rating.score,
            "level": rated.rating.level,
        }
        if options.format == "json":
            print(json.dumps(record))
            continue
        if index == 0:  # a run that makes no puzzle prints no header
            writer.writerow(record.keys())
        writer.writerow(as_text(str(value)) for value in record.values())
