"""A progress bar on standard error, for long runs on a terminal."""

import os
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..files.board_file import BoardFile

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0


class ProgressBar:
    def __init__(self, files: Sequence[BoardFile]) -> None:
        self.files = files
        self.due = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self.bar: Progress | None = None

    def update(self, boards: int) -> None:
        if time.monotonic() < self.due:
            return
        self.due = time.monotonic() + 0.1
        self.bar = bar = self.bar or self._start()
        done = sum(file.bytes_read for file in self.files)
        bar.update(bar.task_ids[0], completed=done, description=f"{boards:,} boards")

    def close(self) -> None:
        if self.bar:
            self.bar.stop()

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        # Results go above the bar if they share its terminal, and must not be touched if they do not.
        bar = Progress(
            console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=sys.stdout.isatty()
        )
        is_sized = all(file.path != "-" and os.path.isfile(file.path) for file in self.files)
        bar.add_task("", total=sum(os.path.getsize(file.path) for file in self.files) if is_sized else None)
        bar.start()
        return bar
