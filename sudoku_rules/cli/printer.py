"""Prints what a job finds in some files: for each board, and then as counts."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from typing import Any, NamedTuple

from ..boards.notation import Notation
from ..errors import BoardError, counted, printable
from ..files.board_file import BoardFile
from ..referee import Referee
from ..runner.running import Finished, run_on_files
from ..runner.task import Outcome, Tally
from ..runner.workers import Work, Workers, on_cluster
from .findings import place_of
from .inputs import Input
from .progress import ProgressBar


class LoneBoard(NamedTuple):
    """The only board of a run, which its command shows in full."""

    place: str
    result: Any  # what the command's job decided about it


class Printer:
    """Adds up the outcomes of a run, and prints their findings in order."""

    def __init__(self, labels: Iterable[str], is_json: bool, most_findings: int | None) -> None:
        """Start each label's count at 0. `most_findings` is None for no limit, and 0 for only the counts."""
        self.is_json = is_json
        self.most_findings = most_findings
        self.tally = Tally(Counter(dict.fromkeys(labels, 0)))
        self.skipped_lines = 0
        self.shown_count = 0  # of findings
        self.lone: LoneBoard | None = None
        # The findings on the first board are held back until it is known not to be the only one.
        self._held: list[str] = []
        self._guess_of: dict[str, str] = {}  # by the name of each file whose rules were guessed

    @classmethod
    def from_options(
        cls, options: Namespace, labels: Iterable[str], most_as_text: int | None = None
    ) -> "Printer":
        """Return the printer that --format and --summary ask for. Only text has a limit on its findings."""
        is_json = options.format == "json"
        if options.summary:
            return cls(labels, is_json, most_findings=0)
        if is_json:
            return cls(labels, is_json, most_findings=None)
        return cls(labels, is_json, most_findings=most_as_text)

    @property
    def is_summary(self) -> bool:
        """Whether only the counts are printed."""
        return self.most_findings == 0

    @property
    def room(self) -> int | None:
        """How many more findings are wanted, or None if all are."""
        return None if self.most_findings is None else self.most_findings - self.shown_count

    @property
    def skipped_note(self) -> str:
        """What the last line ends in if some lines were skipped, and otherwise nothing."""
        return f" ({counted(self.skipped_lines, 'line')} skipped)" if self.skipped_lines else ""

    def run(
        self,
        next_task: Callable[[Referee], Work],
        inputs: Sequence[Input],
        workers: AbstractContextManager[Workers],
        on_finished: Callable[[Finished], None] | None = None,
    ) -> None:
        """Run a task on some files, and print its findings as they come."""
        files = [each.file for each in inputs]
        referee_for: dict[Notation, Referee] = {}

        def files_in_turn() -> Iterator[BoardFile]:
            for each in inputs:
                each.decide_rules()
                referee_for[each.file.notation] = each.referee
                self._announce_guess(each)
                yield each.file

        def task_for(file: BoardFile) -> Work:
            return next_task(referee_for[file.notation])

        with workers as started_workers, closing(ProgressBar(files)) as bar:
            try:
                for finished in run_on_files(task_for, files_in_turn(), started_workers):
                    self.add(finished.file.name, finished.lines_before, finished.outcome)
                    if on_finished:
                        on_finished(finished)
                    bar.update(self.tally.counts.total())
            except BoardError:
                self._flush()  # a board that was held back will not be shown in full
                raise

    def _announce_guess(self, opened: Input) -> None:
        """Keep any rules that a file has chosen for its results, and print them now if those are text."""
        if opened.guess is None:
            return
        self._guess_of[opened.file.name] = str(opened.guess)
        if not self.is_json and not self.is_summary:
            print(printable(f"{opened.file.name}: read as {opened.guess}"))

    def add(self, source: str, lines_before: int, outcome: Outcome) -> None:
        """Count the outcome of the next piece, and print its findings unless it has the only board so far."""
        self.tally.add(outcome.tally)
        self.skipped_lines += outcome.progress.skipped
        self._update_lone(source, lines_before, outcome.first)

        findings = outcome.findings[: self.room]
        self.shown_count += len(findings)
        self._held += [finding.text(source, lines_before, self._guess_of.get(source)) for finding in findings]
        if self.lone is None:
            self._flush()

    def _update_lone(self, source: str, lines_before: int, first_result: Any) -> None:
        """Keep the result of the run's first board for as long as it has no other."""
        if self.is_json or self.is_summary:
            return  # these show no board in full
        if self.tally.counts.total() != 1:
            self.lone = None
        elif first_result is not None:
            place = place_of(source, lines_before + first_result.line, first_result.id)
            self.lone = LoneBoard(place, first_result)

    def print_counts(self, noun: str) -> None:
        """Print the last line. In JSON there is none, unless it is all that was asked for."""
        counts = self.tally.counts
        guesses = ", ".join(dict.fromkeys(self._guess_of.values()))
        if not self.is_json:
            if guesses and self.is_summary:
                print(printable(f"read as {guesses}"))
            total = counts.total()
            nouns = noun if total == 1 else f"{noun}s"
            by_label = ", ".join(f"{count} {label}" for label, count in counts.items())
            print(f"{total} {nouns}: {by_label}{self.skipped_note}")
        elif self.is_summary:
            rules = {"rules": guesses} if guesses else {}
            print(json.dumps({**counts, "skipped": self.skipped_lines, **rules}))

    def _flush(self) -> None:
        """Print the findings that are held."""
        sys.stdout.write("".join(self._held))
        self._held.clear()


def chosen_workers(
    options: Namespace, local: AbstractContextManager[Workers]
) -> AbstractContextManager[Workers]:
    """Return the cluster of --scheduler, or else the local workers."""
    if not options.scheduler:
        return local
    return on_cluster(options.scheduler, on_no_workers=_say_waiting)


def _say_waiting() -> None:
    print("waiting for a Dask worker to join", file=sys.stderr)
