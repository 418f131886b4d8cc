"""Adds up what a job finds in some files, and writes its findings in order."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from json.encoder import encode_basestring_ascii

from ..errors import BoardError, counted, printable
from ..files.board_file import BoardFile
from ..files.records import Id
from .outcome import Objects, Outcome
from .running import Job, Workers, run_job
from .sorting import Sorter


class Tally:
    """The findings on a lone board are held back, so that it can be shown in full."""

    def __init__(
        self, labels: Sequence[str], write: Callable[[str], object], room: float, is_json: bool
    ) -> None:
        """`room` is how many findings are wanted."""
        self.write = write
        self.room = room
        self.is_json = is_json
        self.counts = Counter(dict.fromkeys(labels, 0))
        self.failures = self.skipped = self.shown = 0
        self.lone: tuple[str, Outcome] | None = None
        self._held: list[str] = []
        self._warnings: dict[str, str] = {}  # each with the first place that it is about

    def run(
        self,
        next_job: Callable[[], Job],
        files: Sequence[BoardFile],
        workers: Workers,
        on_progress: Callable[[int], None],
        sorter: Sorter | None = None,
    ) -> None:
        skipped: Counter[str] = Counter()
        have_boards = set()
        try:
            for file, lines, outcome in run_job(next_job, files, workers):
                self.add(file.name, lines, outcome)
                if sorter and outcome.piece is not None:
                    sorter.add(file, outcome.piece, outcome)
                skipped[file.name] += outcome.progress.skipped
                if outcome.counts.total():
                    have_boards.add(file.name)
                on_progress(self.counts.total())
            for file in files:
                if file.name not in have_boards:
                    raise file.doubt_for_no_board(skipped[file.name]).refusal()
        except BoardError:
            self._flush()
            raise

    def warnings(self) -> list[str]:
        """Advice about boards that have failed."""
        return [f"{place}: {warning}" for warning, place in self._warnings.items()]

    def add(self, source: str, lines: int, outcome: Outcome) -> None:
        name = printable(source)
        self.counts.update(outcome.counts)
        self.failures += outcome.failures
        self.skipped += outcome.progress.skipped
        for warning, line in outcome.warnings.items():
            self._warnings.setdefault(warning, f"{printable(source or '')}:{lines + line}")
        if self.counts.total() != 1 or self.is_json or not self.room:
            self.lone = None
        elif outcome.first:
            self.lone = (
                _place(name, lines + (outcome.first.line or 0), outcome.first.id),
                outcome,
            )
        findings = outcome.findings[: int(min(self.room - self.shown, len(outcome.findings)))]
        self.shown += len(findings)
        for line, messages, id in findings:
            place = _place(name, lines + line, id)
            self._held += [f"{place}: {printable(message)}\n" for message in messages]
        if self.room:
            self._held += [_json_lines(source, lines, objects) for objects in outcome.objects]
        if not self.lone:
            self._flush()

    def _flush(self) -> None:
        self.write("".join(self._held))
        self._held.clear()

    def skipped_note(self) -> str:
        return f" ({counted(self.skipped, 'line')} skipped)" if self.skipped else ""


def _json_lines(source: str, lines: int, objects: Objects) -> str:
    first, count = lines + 1, len(objects.items)
    columns: list[Sequence[str]] = [
        [f'{{"source": {json.dumps(source)}, "line": '] * count,
        # A ruleset's own givens are on no line.
        [f"{first + item}" for item in objects.items] if first + objects.items[0] else ["null"],
        *objects.members,
        ["}\n"] * count,
    ]
    if objects.ids.count(None) < count:
        ids = (encode_basestring_ascii(id) if isinstance(id, str) else id for id in objects.ids)
        columns.insert(2, ["" if id is None else f', "id": {id}' for id in ids])
    cells = [""] * (count * len(columns))
    for at, column in enumerate(columns):
        cells[at :: len(columns)] = column
    return "".join(cells)


def _place(name: str, line: int, id: Id) -> str:
    return f"{name}:{line}" + ("" if id is None else f": id {printable(str(id)[:200])}")
