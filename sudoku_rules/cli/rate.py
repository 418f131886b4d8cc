"""Say how hard puzzles are."""

from argparse import ArgumentParser, Namespace

from ..batch.threads import usable_threads
from ..boards.board import one_line_of
from ..deadline import Deadline
from ..errors import listed, printable
from ..referee import Referee
from ..report import Rating
from ..rules_choice import Puzzle
from ..runner.rate import LABELS, Rated, RateJob, rate
from ..runner.task import Task
from ..runner.workers import on_processes
from .findings import JsonFindings, TextFinding
from .helping import Help
from .inputs import load_rules_or_report_timeout, puzzle_inputs, rules_choice, rules_source
from .options import add_puzzle_files, add_reading, add_records, add_reporting, add_timeout, positive
from .printer import Printer, chosen_workers

_PUZZLES_PER_PIECE = 10
_MOST_TECHNIQUES_LISTED = 30

HELP = Help(
    examples=("rate puzzles.txt", "rate -r puzzle.yaml"),
    passed="every puzzle was rated",
    failed="some puzzle has no single solution, is malformed, or ran out of time",
)


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle_files(parser)
    add_reading(parser)
    add_reporting(parser)
    add_records(parser)
    add_timeout(parser, "for loading the rules, and for each puzzle")
    parser.add_argument(
        "--threads", metavar="N", type=positive(int), help="processes; default: one for each core"
    )


def run(options: Namespace) -> int:
    deadline = Deadline(options.timeout)
    referee = load_rules_or_report_timeout(options, deadline)
    if referee is None:
        return 1
    printer = Printer.from_options(options, LABELS)
    describe = _as_json if printer.is_json else _as_text

    def task_for(referee: Referee) -> Task[Rated]:
        job = RateJob(referee, rules_choice(options), options.timeout)
        return Task(job, describe, printer.most_findings)

    if options.files:
        inputs = puzzle_inputs(referee, options, _PUZZLES_PER_PIECE)
        processes = on_processes(usable_threads(options.threads))
        printer.run(task_for, inputs, chosen_workers(options, processes))
    else:
        rated = rate(Puzzle(referee, referee.start), deadline)
        printer.add(rules_source(options), lines_before=0, outcome=task_for(referee).outcome_of(rated))

    if printer.lone:
        print(printable(_message(printer.lone.result)))
    else:
        printer.print_counts("puzzle")
    return 1 if printer.tally.failures else 0


def _message(rated: Rated) -> str:
    """Return a puzzle's score, level and techniques, or why it has none."""
    rating = rated.rating
    if not isinstance(rating, Rating):
        return str(rating)
    uses = [name if count == 1 else f"{name} ×{count}" for name, count in rating.techniques.items()]
    techniques = listed(uses, most=_MOST_TECHNIQUES_LISTED) or "it is solved"
    return f"{rating.score:.1f}, {rating.level}: {techniques}"


def _as_text(rated: Rated) -> list[TextFinding]:
    return [TextFinding(rated.line, rated.id, [_message(rated)])]


def _as_json(rated: Rated) -> list[JsonFindings]:
    rating = rated.rating
    members: dict[str, object] = {"board": one_line_of(rated.board)}
    if isinstance(rating, Rating):
        members |= rating.to_dict()
    else:
        members |= {"score": None, "level": None, "techniques": {}, "error": str(rating)}
    return [JsonFindings.of_one(rated.line, rated.id, members)]
