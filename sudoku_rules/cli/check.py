"""Check the boards in some files, or on standard input."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ..batch.threads import usable_threads
from ..boards.board import codes_of, reading_of
from ..doubts import About, Doubt, Purpose
from ..errors import counted, listed, printable, quote
from ..files.output import writing
from ..grid.alphabet import BLANK
from ..report import Status
from ..runner.check import LABELS, CheckJob, Verdict, Verdicts, lacking_layers, turned_boxes
from ..runner.running import Finished
from ..runner.sorting import sorting
from ..runner.task import Task
from ..runner.workers import on_threads
from .check_json import as_json
from .findings import TextFinding, place_of
from .options import add_reading, add_records, add_reporting, board_files, load_rules, positive, rules_choice
from .output import print_board, require_new_outputs
from .printer import Lone, Printer, chosen_workers

# What is shown as text, when there are many boards.
_MOST_FAILURES = 100
_MOST_VIOLATIONS = 10  # for each board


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
    paths = options.files or ["-"]
    outputs = [path for path in (options.passed, options.failed) if path is not None]
    if "-" in outputs or "" in outputs:
        options.parser.error("--passed and --failed take the name of a file")
    require_new_outputs(outputs, paths, referee)
    files = board_files(paths, referee, options, keeps_records=bool(outputs))

    printer = Printer.from_options(options, LABELS.values(), _MOST_FAILURES)
    job = CheckJob(referee, options.complete, rules_choice(options))
    describe = as_json if printer.is_json else as_text
    # JSON for every board is Python's work, which threads do not speed up.
    threads = 1 if printer.most_findings is None else usable_threads(options.threads)
    warnings: dict[str, str] = {}  # each with the first place that it is about

    def next_task() -> Task[Verdict | Verdicts]:
        return Task(job, describe, printer.room, wants_marks=bool(outputs))

    with writing() as drafts:
        with sorting(options.passed, options.failed, files, drafts) as sorter:

            def on_finished(finished: Finished) -> None:
                _note_turned_boxes(finished, warnings)
                if sorter:
                    sorter.add(finished)

            printer.run(next_task, files, chosen_workers(options, on_threads(threads)), on_finished)
            for warning, place in warnings.items():
                print(f"warning: {place}: {warning}", file=sys.stderr)
        _print_ending(printer)
    return 1 if printer.tally.failures else 0


def as_text(result: Verdict | Verdicts) -> Iterator[TextFinding]:
    """Yield what is said of each board that has failed, among many."""
    for verdict in result.failures():
        yield TextFinding(verdict.line, verdict.id, _why_it_failed(verdict))


def _why_it_failed(verdict: Verdict) -> list[str]:
    if verdict.board.error:
        return [verdict.board.error]
    if verdict.status == Status.INCOMPLETE:
        return [_lacking_layers(verdict) or _blanks(verdict)]
    messages = [violation.message for violation in verdict.referee.violations(verdict.board)]
    # One more message takes no more room than a count would.
    if len(messages) > _MOST_VIOLATIONS + 1:
        messages[_MOST_VIOLATIONS:] = [f"and {len(messages) - _MOST_VIOLATIONS:,} more violations"]
    return messages


def _blanks(verdict: Verdict) -> str:
    reading = reading_of(verdict.board)
    subject = "answer" if verdict.board.puzzle else "board"
    blanks = counted(reading.codes.count(BLANK), "blank")
    first = verdict.referee.notation.slots.cell[reading.codes.index(BLANK)]
    return f"the {subject} is incomplete: {blanks}, the first at {reading.places.cell(first)}"


def _lacking_layers(verdict: Verdict) -> str | None:
    """Return why a board that looks full cannot pass, if it has nothing at all in some layer."""
    layers = lacking_layers(verdict.referee, verdict.board)
    if not layers:
        return None
    names = ["the main layer", *(f"the layer {quote(name)}" for name in verdict.referee.notation.layers)]
    cause = f"lacks {listed(names[layer] for layer in layers)}, whose rules were therefore not checked"
    return f"the board {Doubt(About.RECORD, cause, '`solve` finishes it')}"


def _note_turned_boxes(finished: Finished, warnings: dict[str, str]) -> None:
    """A whole file has its boxes one way, so the first board of each piece is enough to look at."""
    verdict = finished.outcome.first
    shape = None if verdict is None else turned_boxes(verdict)
    if shape:
        height, width = shape
        warning = f"it would be solved with boxes {height} high and {width} wide (boxes: {height}x{width})"
        warnings.setdefault(
            warning, place_of(finished.file.name, finished.lines_before + verdict.line, id=None)
        )


def _print_ending(printer: Printer) -> None:
    if printer.lone:
        _print_in_full(printer.lone, printer.skipped_note)
        return
    unshown_count = printer.tally.failures - printer.shown_count
    if printer.most_findings == _MOST_FAILURES and unshown_count > 0:
        print(f"and {unshown_count} more failures; --format json lists every board")
    printer.print_counts("board")


def _print_in_full(lone: Lone, skipped_note: str) -> None:
    verdict: Verdict = lone.result
    board = verdict.board
    if board.error:
        print(f"{lone.place}: {printable(board.error)}")
        print(f"malformed{skipped_note}")
        return
    if board.id is not None:
        print(lone.place)
    violations = verdict.referee.violations(board)
    conflicts = {cell for violation in violations for cell in violation.cells}
    print_board(verdict.referee, codes_of(board), conflicts)
    for violation in violations:
        print(printable(violation.message))
    print(_last_line(verdict, len(violations)) + skipped_note)


def _last_line(verdict: Verdict, violation_count: int) -> str:
    if violation_count:
        return f"invalid: {counted(violation_count, 'violation')}"
    if verdict.status == Status.SOLVED:
        return "solved"
    if lack := _lacking_layers(verdict):
        return f"incomplete: {printable(lack)}"
    blanks = counted(codes_of(verdict.board).count(BLANK), "blank")
    need = ", but it must be solved" if verdict.has_failed else ""
    return f"incomplete: {blanks} and no rule broken{need}"
