"""Make puzzles that have one solution."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace

from ..deadline import Deadline
from ..files.csv_records import as_text
from ..lessons import LEVELS, SYMMETRIES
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
    from ..rulefile.write import to_yaml
    from ..runner.making import killer, puzzles
    from ..teach.generate import Wishes

    deadline = Deadline(options.timeout)
    rules = load_rules_within(options, deadline)
    wishes = Wishes(options.level, options.needs, options.symmetry)
    if options.cages:
        if options.n > 1:
            options.parser.error("--cages prints a rule file, which holds one puzzle; leave out -n")
        data = killer(rules, options.seed, wishes, deadline)
        sys.stdout.buffer.write(
            (json.dumps(data) + "\n" if options.format == "json" else to_yaml(data)).encode()
        )
        return 0
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for number, record in enumerate(puzzles(rules, options.n, options.seed, wishes, deadline)):
        if options.format == "json":
            print(json.dumps(record))
            continue
        if number == 0:
            writer.writerow(record)
        writer.writerow(as_text(str(value)) for value in record.values())
    return 0
