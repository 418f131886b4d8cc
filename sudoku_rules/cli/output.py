"""Prints what a job finds in some files: for each board, or as counts."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import closing

from ..boards.files import BoardFile
from ..errors import BoardError, counted, printable
from ..geometry import Cell
from ..render.terminal import draw_board
from ..ruleset import Ruleset
from .jobs import Job, Outcome, on_cluster, on_threads, run_job
from .progress import ProgressBar


def print_board(rules: Ruleset, codes: bytes, marked: Collection[Cell] = ()) -> None:
    drawing = draw_board(rules._notation, rules.boxes, codes, marked)
    if not marked or not sys.stdout.isatty():
        print(drawing)
        return
    from rich.console import Console
    from rich.text import Text

    text = Text(drawing)
    text.highlight_regex(r"\[\S+?\]", "bold red")
    Console(soft_wrap=True).print(text)


class Tally:
    """Adds outcomes up and prints their findings. A lone board's are held back, to be shown in full."""

    def __init__(self, options: Namespace, labels: Sequence[str], most_findings: float) -> None:
        self.options = options
        self.is_json = options.format == "json"
        self.counts = Counter(dict.fromkeys(labels, 0))
        self.failures = self.skipped = 0
        self.room = 0 if options.summary else float("inf") if self.is_json else most_findings
        self.shown = 0
        self.lone: tuple[str, Outcome] | None = None
        self._held: list[str] = []

    def run(self, next_job: Callable[[], Job], files: Sequence[BoardFile], threads: int) -> None:
        address = self.options.scheduler
        with_boards = set()
        pairing: dict[str, Counter[bool]] = {}
        try:
            with (
                on_cluster(address) if address else on_threads(threads) as workers,
                closing(ProgressBar(files)) as bar,
            ):
                for file, lines, outcome in run_job(next_job, files, workers):
                    self.add(file.name, lines, outcome)
                    with_boards |= {file.path} if outcome.counts.total() else set()
                    pairing.setdefault(file.name, Counter()).update(outcome.pairing)
                    bar.update(self.counts.total())
        except BoardError:
            self._flush()
            raise
        empty = [printable(file.name) for file in files if file.path not in with_boards]
        if not with_boards:
            skipped = f"; {counted(self.skipped, 'line')} did not look like one (are --rules right?)" * bool(
                self.skipped
            )
            raise BoardError(f"{', '.join(empty)}: no board found{skipped}")
        for name, boards in pairing.items():
            if boards[True] and boards[False]:
                cause = f"among the pairs, {counted(boards[False], 'board')} came without an answer"
                print(f"warning: {printable(name)}: {cause}; see --complete", file=sys.stderr)
        for name in empty:
            print(f"warning: {name}: no board found", file=sys.stderr)

    def add(self, source: str | None, lines: int, outcome: Outcome) -> None:
        self.counts.update(outcome.counts)
        self.failures += outcome.failures
        self.skipped += outcome.progress.skipped
        if self.counts.total() != 1 or self.is_json or self.options.summary:
            self.lone = None
        elif outcome.first:
            self.lone = f"{printable(source or '')}:{lines + (outcome.first.line or 0)}", outcome
        name = json.dumps(source) if self.is_json else printable(source or "")
        for line, messages in outcome.findings:
            if self.shown < self.room:
                self.shown += 1
                if self.is_json:
                    self._held.append(
                        f'{{"source": {name}, "line": {lines + line or "null"}, {messages[0][1:]}\n'
                    )
                else:
                    self._held += [f"{name}:{lines + line}: {printable(message)}\n" for message in messages]
        if not self.lone:
            self._flush()

    def _flush(self) -> None:
        sys.stdout.write("".join(self._held))
        self._held.clear()

    def print_counts(self, noun: str) -> None:
        if not self.is_json:
            counts = ", ".join(f"{count} {label}" for label, count in self.counts.items())
            total = self.counts.total()
            print(f"{total} {noun}{'s' * (total != 1)}: {counts}{self.skipped_note()}")
        elif self.options.summary:
            print(json.dumps(self.counts))

    def skipped_note(self) -> str:
        return f" ({counted(self.skipped, 'line')} skipped)" if self.skipped else ""
