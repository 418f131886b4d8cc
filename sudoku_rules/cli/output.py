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
        # For each file that has boards: how many came with a puzzle, and how many without.
        pairing: dict[str, Counter[bool]] = {}
        try:
            with (
                on_cluster(address) if address else on_threads(threads) as workers,
                closing(ProgressBar(files)) as bar,
            ):
                for file, lines, outcome in run_job(next_job, files, workers):
                    self.add(file.name, lines, outcome)
                    if outcome.counts.total():
                        pairing.setdefault(file.name, Counter()).update(outcome.pairing)
                    bar.update(self.counts.total())
        except BoardError:
            self._flush()
            raise
        self._point_out_gaps([file.name for file in files], pairing)

    def _point_out_gaps(self, names: Sequence[str], pairing: dict[str, Counter[bool]]) -> None:
        if not pairing:
            skipped = f"; {counted(self.skipped, 'line')} did not look like one (are --rules right?)"
            raise BoardError(f"{', '.join(names)}: no board found{skipped if self.skipped else ''}")
        for name in names:
            if name not in pairing:
                print(f"warning: {printable(name)}: no board found", file=sys.stderr)
            elif pairing[name][True] and (lone := pairing[name][False]):
                cause = f"among the pairs, {counted(lone, 'board')} came without an answer; see --complete"
                print(f"warning: {printable(name)}: {cause}", file=sys.stderr)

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
