"""Check the boards in some files, or on standard input."""

import sys
from argparse import ArgumentParser, Namespace

from ..batch.threads import usable_threads
from ..doubts import Purpose
from ..files.output import writing
from ..referee import Referee
from ..runner.check import LABELS, CheckJob, Verdict, Verdicts, turned_boxes
from ..runner.running import Finished
from ..runner.sorting import Sorter, sorting
from ..runner.task import Task
from ..runner.workers import on_threads
from .check_json import as_json
from .check_text import as_text, print_in_full
from .findings import place_of, turned_boxes_in_words
from .helping import Help
from .inputs import Input, load_rules, open_inputs, rules_choice
from .options import add_reading, add_records, add_reporting, positive
from .output import require_new_outputs
from .printer import Printer, chosen_workers

_MOST_FAILURES = 100  # that are described as text

HELP = Help(
    examples=(
        "check boards.txt",
        "check -r killer.yaml answer.txt",
        "check replies.jsonl --extract --format json",
    ),
    passed="every board is valid, and solved if it came with its puzzle or --complete is given",
    failed="some board is not, or is malformed",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="board files; - or none is standard input")
    add_reading(parser)
    parser.add_argument("--complete", action="store_true", help="a board with blanks fails")
    add_reporting(parser)
    parser.add_argument("--threads", metavar="N", type=positive(int), help="default: one for each core")
    add_records(parser)
    parser.add_argument("--extract", action="store_true", help="the answers are free text with a board in it")
    parser.add_argument("--passed", metavar="FILE", help="write the records that pass to this file")
    parser.add_argument("--failed", metavar="FILE", help="write the records that fail to this file")


def run(options: Namespace) -> int:
    referee = load_rules(options, Purpose.CHECKING)
    input_paths = options.files or ["-"]
    output_paths = [path for path in (options.passed, options.failed) if path is not None]
    if "-" in output_paths or "" in output_paths:
        options.parser.error("--passed and --failed take the name of a file")
    require_new_outputs(output_paths, input_paths, referee)
    inputs = open_inputs(input_paths, referee, options, keeps_records=bool(output_paths))
    files = [each.file for each in inputs]

    printer = Printer.from_options(options, LABELS.values(), most_as_text=_MOST_FAILURES)
    # The outputs get their names only once everything has been printed too.
    with writing() as drafts:
        with sorting(options.passed, options.failed, files, drafts) as sorter:
            _check_files(options, inputs, printer, sorter)
        _print_ending(printer)
    return 1 if printer.tally.failures else 0


def _check_files(options: Namespace, inputs: list[Input], printer: Printer, sorter: Sorter | None) -> None:
    """Check every board, print the findings and then any warnings, and give each piece to the sorter."""
    describe = as_json if printer.is_json else as_text
    place_of_warning: dict[str, str] = {}

    def next_task(referee: Referee) -> Task[Verdict | Verdicts]:
        job = CheckJob(
            referee,
            options.complete,
            rules_choice(options, Purpose.CHECKING),
            has_failures_worded=printer.room != 0,
        )
        # Each task is asked only for the findings that there is still room for.
        return Task(job, describe, printer.room, wants_marks=sorter is not None)

    def on_finished(finished: Finished) -> None:
        _note_turned_boxes(finished, place_of_warning)
        if sorter:
            sorter.add(finished)

    # JSON for every board is Python's work, which threads do not speed up.
    describes_every_board = printer.is_json and not printer.is_summary
    threads = 1 if describes_every_board else usable_threads(options.threads)
    printer.run(next_task, inputs, chosen_workers(options, on_threads(threads)), on_finished)
    for warning, place in place_of_warning.items():
        print(f"warning: {place}: {warning}", file=sys.stderr)


def _note_turned_boxes(finished: Finished, place_of_warning: dict[str, str]) -> None:
    """Note a warning, with the first place that it is about, if a piece's boxes seem to be turned.

    A whole file has its boxes one way, so the first board of each piece is enough to look at.
    """
    verdict = finished.outcome.first
    if verdict is None:
        return
    shape = turned_boxes(verdict)
    if shape is None:
        return
    warning = f"it would be solved with {turned_boxes_in_words(shape)}"
    place = place_of(finished.file.name, finished.lines_before + verdict.line, id=None)
    place_of_warning.setdefault(warning, place)


def _print_ending(printer: Printer) -> None:
    """Print the only board in full, or else the counts."""
    if printer.lone:
        print_in_full(printer.lone.result, printer.lone.place, printer.skipped_note)
        return
    if not printer.is_json and not printer.is_summary:
        unshown_count = printer.tally.failures - printer.shown_count
        if unshown_count > 0:
            print(f"and {unshown_count} more failures; --format json lists every board")
    printer.print_counts("board")
