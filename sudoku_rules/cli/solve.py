"""Solve puzzles, and say whether each has exactly one solution."""

import sys
from argparse import ArgumentParser, Namespace

from ..errors import counted, listed, printable
from ..jobs.solve import LABELS, SolveJob, Verdict
from ..ruleset import Ruleset, core_of
from .options import add_reading, add_records, add_reporting, board_files, load_rules, positive, rules_choice
from .output import make_tally, print_board, print_counts, run_tally

_PUZZLES_PER_PIECE = 25


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - is standard input, none the rules' givens"
    )
    add_reading(parser)
    parser.add_argument("--timeout", metavar="SECONDS", type=positive(float), help="for each puzzle")
    add_reporting(parser)
    add_records(parser)


def run(options: Namespace) -> int:
    rules = load_rules(options)
    tally = make_tally(options, LABELS, float("inf"))
    job = SolveJob(rules, options.timeout, tally.is_json, options.summary, rules_choice(options))
    if options.files:
        size = _PUZZLES_PER_PIECE * len(rules.cells)
        files = board_files(options.files, rules, options, puzzles_only=True, block_bytes=size)
        run_tally(tally, options, lambda: job, files, threads=1)
    else:
        tally.add(options.rules or "classic", 0, job.on_givens())
        if (stated := core_of(rules).stated_solution) and not rules.is_valid(stated):
            print("warning: the file's own `solution` breaks its rules; `show` says how", file=sys.stderr)
    if tally.lone:
        _print_in_full(tally.lone[0], *tally.lone[1].first_result)
    else:
        print_counts(tally, "puzzle")
    return 1 if tally.failures else 0


def _print_in_full(place: str, rules: Ruleset, verdict: Verdict) -> None:
    for solution in verdict.solutions:
        print_board(rules, solution, verdict.differences)
    print(printable(f"{place}: {verdict.message}" if verdict.label == "malformed" else verdict.message))
    lenient = [rule.name for rule in core_of(rules).model.rules_in_python()]
    if lenient and verdict.label == "timeout":
        print(
            printable(
                f"{counted(len(lenient), 'rule')} evaluated in Python slowed the search: {listed(lenient)}"
            )
        )
