"""A progress bar on standard error, for long runs on a terminal."""

import os
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..files.board_file import BoardFile

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0


class ProgressBar:
    def __init__(self, files: Sequence[BoardFile]) -> None:
        self.files = files
        self.boards = 0
        self.bar: Progress | None = None
        # On a timer, because one hard puzzle can keep the main thread waiting for long.
        self._timer = threading.Timer(_QUIET_SECONDS, self._start)
        if sys.stderr.isatty():
            self._timer.start()

    def update(self, boards: int) -> None:
        self.boards = boards
        if bar := self.bar:
            done = sum(file.bytes_read for file in self.files)
            bar.update(bar.task_ids[0], completed=done, description=f"{boards:,} boards" * bool(boards))

    def close(self) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self.bar:
            self.bar.stop()

    def _start(self) -> None:
        from rich.console import Console
        from rich.progress import Progress, TimeElapsedColumn

        # Results go above the bar if they share its terminal, and must not be touched if they do not.
        bar = Progress(
            *Progress.get_default_columns(),
            TimeElapsedColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        is_sized = bool(self.files) and all(
            file.path != "-" and os.path.isfile(file.path) for file in self.files
        )
        bar.add_task("", total=sum(os.path.getsize(file.path) for file in self.files) if is_sized else None)
        bar.start()
        self.bar = bar
        self.update(self.boards)
