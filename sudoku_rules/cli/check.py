"""Check the boards in some files, or on standard input."""

from argparse import ArgumentParser, Namespace

from ..batch.threads import usable_threads
from ..boards.board import codes_of
from ..doubts import Purpose
from ..errors import counted, printable
from ..files.output import writing
from ..grid.alphabet import BLANK
from ..ruleset import Ruleset
from ..runner.check import LABELS, CheckJob, lacking_layer
from ..runner.outcome import Outcome
from ..runner.running import on_threads
from ..runner.sorting import sorting
from ..runner.tally import Tally
from .options import add_reading, add_records, add_reporting, board_files, load_rules, positive, rules_choice
from .output import make_tally, print_board, print_counts, require_new_outputs, run_tally

_MOST_FAILURES = 100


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
    rules = load_rules(options, Purpose.CHECKING)
    tally = make_tally(options, list(LABELS.values()), _MOST_FAILURES)
    paths, outputs = (
        options.files or ["-"],
        [path for path in (options.passed, options.failed) if path is not None],
    )
    if {"-", ""} & set(outputs):
        options.parser.error("--passed and --failed take the name of a file")
    require_new_outputs(outputs, paths, rules)
    files = board_files(paths, rules, options, keeps_records=bool(outputs))

    def next_job() -> CheckJob:
        return CheckJob(
            rules,
            options.complete,
            tally.is_json,
            tally.room - tally.shown,
            rules_choice(options),
            bool(outputs),
        )

    # JSON for every board is Python's work, which threads do not speed up.
    threads = 1 if tally.room == float("inf") else usable_threads(options.threads)
    with writing() as drafts:
        with sorting(options.passed, options.failed, files, drafts) as sorter:
            run_tally(tally, options, next_job, files, on_threads(threads), sorter)
        _print_result(tally)
    return 1 if tally.failures else 0


def _print_result(tally: Tally) -> None:
    if tally.lone:
        place, outcome = tally.lone
        _print_in_full(outcome.first_result, place, outcome, tally.skipped_note())
    else:
        if tally.failures > tally.shown == _MOST_FAILURES == tally.room:
            print(f"and {tally.failures - tally.shown} more failures; --format json lists every board")
        print_counts(tally, "board")


def _print_in_full(rules: Ruleset, place: str, outcome: Outcome, note: str) -> None:
    board = outcome.first
    assert board is not None
    if board.error:
        print(f"{place}: {printable(board.error)}\nmalformed{note}")
        return
    report, codes = rules.validate(board), codes_of(board)
    if board.id is not None:
        print(place)
    print_board(rules, codes, {cell for violation in report.violations for cell in violation.cells})
    for violation in report.violations:
        print(printable(violation.message))
    if report.violations:
        print(f"invalid: {counted(len(report.violations), 'violation')}{note}")
    elif report.solved:
        print(f"solved{note}")
    elif lack := lacking_layer(rules, board):
        print(f"incomplete: {printable(lack)}{note}")
    else:
        need = ", but it must be solved" if outcome.failures else ""
        print(f"incomplete: {counted(codes.count(BLANK), 'blank')} and no rule broken{need}{note}")
