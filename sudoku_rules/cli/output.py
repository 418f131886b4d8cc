"""Prints what a job finds in some files: for each board, or as counts."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, closing

from ..errors import printable
from ..files.board_file import BoardFile
from ..files.output import Outputs, require_apart
from ..grid.geometry import Cell
from ..render.terminal import draw_board
from ..ruleset import Ruleset, core_of
from ..runner.running import Job, Workers, on_cluster
from ..runner.sorting import Sorter
from ..runner.tally import Tally
from .progress import ProgressBar


def print_board(rules: Ruleset, codes: bytes, marked: Collection[Cell] = ()) -> None:
    drawing = draw_board(core_of(rules).notation, core_of(rules).model.walls, codes, marked)
    if not marked or not sys.stdout.isatty():
        print(drawing)
        return
    from rich.console import Console
    from rich.text import Text

    text = Text(drawing)
    text.highlight_regex(r"\[\S+?\]", "bold red")
    Console(soft_wrap=True).print(text)


def make_tally(options: Namespace, labels: Sequence[str], most_findings: float) -> Tally:
    is_json = options.format == "json"
    room = 0 if options.summary else float("inf") if is_json else most_findings
    # Looked up for each write, because a progress bar stands in for standard output while it shows.
    return Tally(labels, lambda text: sys.stdout.write(text), room, is_json)


def run_tally(
    tally: Tally,
    options: Namespace,
    next_job: Callable[[], Job],
    files: Sequence[BoardFile],
    local: AbstractContextManager[Workers],
    sorter: Sorter | None = None,
) -> None:
    with (
        on_cluster(options.scheduler) if options.scheduler else local as workers,
        closing(ProgressBar(files)) as bar,
    ):
        tally.run(next_job, files, workers, bar.update, sorter)
    for warning in tally.warnings():
        print(f"warning: {warning}", file=sys.stderr)


def print_counts(tally: Tally, noun: str) -> None:
    if not tally.is_json:
        counts = ", ".join(f"{count} {label}" for label, count in tally.counts.items())
        total = tally.counts.total()
        print(f"{total} {noun}{'s' * (total != 1)}: {counts}{tally.skipped_note()}")
    elif not tally.room:
        print(json.dumps({**tally.counts, "skipped": tally.skipped}))


def note_doubts(rules: Ruleset) -> None:
    """For a command that gives no verdict, and so takes rules with doubts as they are."""
    for doubt in core_of(rules).compiled.doubts:
        print(f"note: {printable(str(doubt))}", file=sys.stderr)


def require_new_outputs(outputs: Sequence[str], board_paths: Sequence[str], rules: Ruleset) -> None:
    """No output may be a file of boards, the rule file, or a file that it extends."""
    require_apart(outputs, [*board_paths, *core_of(rules).compiled.spec.paths])


def write_output(options: Namespace, rules: Ruleset, outputs: Outputs, text: str) -> None:
    """To the file of -o, as UTF-8."""
    if options.output == "-":
        sys.stdout.buffer.write(text.encode())
        return
    require_new_outputs([options.output], [options.file] if options.file else [], rules)
    outputs.open(options.output).write(text.encode())
    outputs.close()
