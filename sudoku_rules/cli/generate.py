"""Make puzzles that have one solution."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace

from ..deadline import Deadline
from ..files.csv_records import as_text
from ..generate.killers import new_killer
from ..generate.puzzles import Wishes
from ..generate.series import different_puzzles
from ..generate.symmetry import SYMMETRIES
from ..referee import Referee
from ..report import LEVELS
from ..rulefile.write import to_yaml
from .options import add_format, add_spelling, add_timeout, load_rules_within, positive


def add_arguments(parser: ArgumentParser) -> None:
    add_spelling(parser)
    parser.add_argument("-n", metavar="N", type=positive(int), default=1, help="how many (default: 1)")
    parser.add_argument("--seed", metavar="S", type=int, help="the same seed gives the same puzzles")
    parser.add_argument("--level", choices=LEVELS)
    parser.add_argument("--needs", metavar="T", help="a technique that the solution must use")
    parser.add_argument("--symmetry", choices=SYMMETRIES, help="of the clues")
    parser.add_argument("--cages", action="store_true", help="make a killer, and print its rule file")
    add_timeout(parser, "for each puzzle with its rating; the first includes loading the rules")
    add_format(parser)


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    referee = load_rules_within(options, deadline)
    wishes = Wishes(options.level, options.needs, options.symmetry)
    if options.cages:
        _print_killer(options, referee, wishes, deadline)
    else:
        _print_puzzles(options, referee, wishes, deadline)
    return 0


def _print_killer(options: Namespace, referee: Referee, wishes: Wishes, deadline: Deadline) -> None:
    if options.n > 1:
        options.parser.error("--cages prints a rule file, which holds one puzzle; leave out -n")
    data = new_killer(referee, options.seed, wishes, deadline)
    text = json.dumps(data) + "\n" if options.format == "json" else to_yaml(data)
    # A rule file is UTF-8, whatever the terminal is.
    sys.stdout.buffer.write(text.encode())


def _print_puzzles(options: Namespace, referee: Referee, wishes: Wishes, deadline: Deadline) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for number, made in enumerate(different_puzzles(referee, options.n, options.seed, wishes, deadline)):
        record = {
            "puzzle": referee.notation.one_line(made.puzzle),
            "solution": referee.notation.one_line(made.solution),
            "score": made.rating.score,
            "level": made.rating.level,
        }
        if options.format == "json":
            print(json.dumps(record))
            continue
        if number == 0:
            writer.writerow(record.keys())
        writer.writerow(as_text(str(value)) for value in record.values())
