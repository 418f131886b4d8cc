"""Solve puzzles, and say whether each has exactly one solution."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace

from ..batch.threads import usable_threads
from ..deadline import Deadline
from ..errors import OutOfTime, counted, listed, printable
from ..ruleset import Ruleset, core_of
from ..runner.running import on_threads
from ..runner.solve import LABELS, Questions, SolveJob, Verdict
from .options import (
    add_reading,
    add_records,
    add_reporting,
    board_files,
    load_rules_within,
    positive,
    rules_choice,
)
from .output import make_tally, print_board, print_counts, run_tally
from .progress import ProgressBar

_PUZZLES_PER_PIECE = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="puzzles; - is standard input, none the rules' givens"
    )
    add_reading(parser)
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=positive(float),
        help="for loading the rules, and for each puzzle",
    )
    add_reporting(parser)
    add_records(parser)
    parser.add_argument("--threads", metavar="N", type=positive(int), help="default: one for each core")
    parser.add_argument("--all", action="store_true", help="list every solution")
    parser.add_argument("--count", action="store_true", help="count the solutions")
    parser.add_argument(
        "--limit", metavar="N", type=positive(int), help="stop listing or counting at this many"
    )
    parser.add_argument("--possible", action="store_true", help="each blank's symbols in some solution")
    parser.add_argument("--redundant", action="store_true", help="the givens and rules that can each go")


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    tally = make_tally(options, LABELS, float("inf"))
    try:
        rules = load_rules_within(options, deadline)
    except OutOfTime as error:
        print(error, file=sys.stderr)
        return 1
    counts = options.count or (options.limit is not None and not options.all)
    questions = Questions(options.all, counts, options.limit, options.possible, options.redundant)
    job = SolveJob(rules, options.timeout, tally.is_json, options.summary, rules_choice(options), questions)
    if options.all and not (tally.is_json or options.summary or options.scheduler):
        job, options.threads = replace(job, write=lambda line: print(printable(line))), 1
    if options.files:
        size = _PUZZLES_PER_PIECE * len(rules.cells)
        files = board_files(options.files, rules, options, puzzles_only=True, block_bytes=size)
        run_tally(
            tally, options, lambda: job, files, on_threads(usable_threads(options.threads), is_slow=True)
        )
    else:
        with closing(ProgressBar([])):
            outcome = job.on_givens(deadline)
        tally.add(options.rules or "classic", 0, outcome)
        if (stated := core_of(rules).stated_solution) and not rules.is_valid(stated):
            # So either it or the rules are not what the setter meant.
            print("error: the file's own `solution` breaks its rules; `show` says how", file=sys.stderr)
            tally.failures += 1
    if not tally.lone:
        print_counts(tally, "puzzle")
    elif not job.write:
        _print_in_full(tally.lone[0], *tally.lone[1].first_result, questions=questions)
    return 1 if tally.failures else 0


def _print_in_full(place: str, rules: Ruleset, verdict: Verdict, *, questions: Questions) -> None:
    core = core_of(rules)
    for solution in verdict.solutions:
        if questions.lists:
            print(core.notation.one_line(solution))
        elif not questions.counts:
            print_board(rules, solution, verdict.differences)
    for line in (
        f"{place}: {verdict.message}" if verdict.label == "malformed" else verdict.message,
        *verdict.lines,
    ):
        print(printable(line))
    lenient = [rule.name for rule in core.model.rules_in_python().values()]
    if lenient and verdict.label == "timeout":
        print(
            printable(
                f"{counted(len(lenient), 'rule')} evaluated in Python slowed the search: {listed(lenient)}"
            )
        )
