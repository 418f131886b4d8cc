"""Say how hard puzzles are."""

import sys
from argparse import ArgumentParser, Namespace

from ..batch.threads import usable_threads
from ..deadline import Deadline
from ..errors import OutOfTime, printable
from ..ruleset import core_of
from ..runner.outcome import Outcome
from ..runner.rate import LABELS, RateJob
from ..runner.running import on_processes
from .options import (
    add_reading,
    add_records,
    add_reporting,
    add_timeout,
    board_files,
    load_rules_within,
    positive,
    rules_choice,
)
from .output import make_tally, print_counts, run_tally

_PUZZLES_PER_PIECE = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - is standard input, none the rules' givens"
    )
    add_reading(parser)
    add_reporting(parser)
    add_records(parser)
    add_timeout(parser, "for loading the rules, and for each puzzle")
    parser.add_argument(
        "--threads", metavar="N", type=positive(int), help="processes; default: one for each core"
    )


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    tally = make_tally(options, LABELS, float("inf"))
    try:
        rules = load_rules_within(options, deadline)
    except OutOfTime as error:
        print(error, file=sys.stderr)
        return 1
    job = RateJob(rules, tally.is_json, rules_choice(options), options.timeout)
    if options.files:
        size = _PUZZLES_PER_PIECE * len(rules.cells)
        files = board_files(options.files, rules, options, puzzles_only=True, block_bytes=size)
        run_tally(tally, options, lambda: job, files, on_processes(usable_threads(options.threads)))
    else:
        job.add(outcome := Outcome(), rules, core_of(rules).start, 0, deadline)
        tally.add(options.rules or "classic", 0, outcome)
    if tally.lone:
        print(printable(tally.lone[1].first_result))
    else:
        print_counts(tally, "puzzle")
    return 1 if tally.failures else 0
