"""Solve puzzles, and say whether each has exactly one solution."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace

from ..batch.threads import usable_threads
from ..deadline import Deadline
from ..errors import SudokuRulesError
from ..files.output import writing
from ..referee import Referee
from ..report import Status
from ..rules_choice import Puzzle
from ..runner.solve import Questions, Solvability, Solved, SolveJob
from ..runner.task import Task
from ..runner.workers import on_threads
from .helping import Help
from .inputs import load_rules_or_report_timeout, puzzle_inputs, rules_choice, rules_source
from .options import add_puzzle_files, add_reading, add_records, add_reporting, positive
from .output import UNWRITTEN_SUFFIXES, write_output
from .printer import Printer, chosen_workers
from .progress import ProgressBar
from .solve_wording import SolveWording, print_solution

_PUZZLES_PER_PIECE = 100

HELP = Help(
    examples=("solve puzzles.txt", "solve -r puzzle.yaml --count --limit 100"),
    passed="every puzzle has exactly one solution",
    failed="some puzzle has none or several, is malformed, or ran out of time",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_files(parser)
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
    parser.add_argument(
        "-o", "--output", metavar="SVG", help="also draw the puzzle's solution, candidates or clash there"
    )


def run(options: Namespace) -> int:
    if options.output and (options.format == "json" or options.summary or options.all):
        options.parser.error("-o draws one puzzle, so it cannot go with --format json, --summary or --all")
    if options.output and options.output.lower().endswith(UNWRITTEN_SUFFIXES):
        options.parser.error("-o writes SVG only; give a name that ends in .svg")
    deadline = Deadline(options.timeout)
    referee = load_rules_or_report_timeout(options, deadline)
    if referee is None:
        return 1
    printer = Printer.from_options(options, [solvability.value for solvability in Solvability])
    wording = SolveWording(lists_solutions=options.all, limit=options.limit, lists_possible=options.possible)
    job = _job(options, referee)

    if options.files:
        _solve_files(options, job, wording, printer)
        has_wrong_solution = False
    else:
        with closing(ProgressBar(files=[])):
            solved = job.solve(Puzzle(referee, referee.start), deadline)
            outcome = _task(job, printer, wording).outcome_of(solved)
        printer.add(rules_source(options), lines_before=0, outcome=outcome)
        has_wrong_solution = _has_wrong_solution(referee)
    if has_wrong_solution:
        print("error: the file's own `solution` breaks its rules; `show` says how", file=sys.stderr)

    if printer.lone is None:
        printer.print_counts("puzzle")
    elif not job.is_streamed:
        wording.print_in_full(printer.lone.result, printer.lone.place)
    if options.output:
        _draw(options, wording, printer.lone.result if printer.lone else None)
    return 1 if printer.tally.failures or has_wrong_solution else 0


def _draw(options: Namespace, wording: SolveWording, solved: Solved | None) -> None:
    """Write the picture of a run's only puzzle, if anything was found out about it."""
    if solved is None:
        raise SudokuRulesError("-o draws one puzzle, and there are several; `draw` makes a sheet")
    if solved.solvability not in (Solvability.MALFORMED, Solvability.TIMEOUT):
        with writing() as drafts:
            write_output(options, options.files, solved.puzzle.referee, drafts, wording.picture_of(solved))


def _job(options: Namespace, referee: Referee) -> SolveJob:
    """Return the job that answers what the flags ask."""
    lists_solutions = options.all and not options.summary
    # A list of solutions may never end, so as text it is printed while it is found. A cluster cannot do that.
    is_streamed = lists_solutions and options.format == "text" and not options.scheduler
    questions = Questions(
        counts=options.all or options.count or options.limit is not None,
        limit=options.limit,
        keeps_all=lists_solutions and not is_streamed,
        clash=not options.summary,
        possible=options.possible or bool(options.output),
        redundant=options.redundant,
    )
    on_solution = print_solution if is_streamed else None
    return SolveJob(referee, rules_choice(options), options.timeout, questions, on_solution)


def _task(job: SolveJob, printer: Printer, wording: SolveWording) -> Task[Solved]:
    """Return the job, with the wording that suits the output."""
    if job.is_streamed:
        return Task(job, wording.print_end_of_list, printer.most_findings)
    if printer.is_json:
        return Task(job, wording.as_json, printer.most_findings)
    return Task(job, wording.as_text, printer.most_findings)


def _solve_files(options: Namespace, job: SolveJob, wording: SolveWording, printer: Printer) -> None:
    inputs = puzzle_inputs(job.referee, options, _PUZZLES_PER_PIECE)
    # Several threads would mix up the lists that they print.
    threads = 1 if job.is_streamed else usable_threads(options.threads)
    workers = chosen_workers(options, on_threads(threads, is_slow=True))
    printer.run(lambda referee: _task(replace(job, referee=referee), printer, wording), inputs, workers)


def _has_wrong_solution(referee: Referee) -> bool:
    """Return whether the rule file's `solution` breaks its rules. Then one of them is a mistake."""
    stated = referee.stated_solution
    return stated is not None and referee.status(stated) == Status.INVALID
