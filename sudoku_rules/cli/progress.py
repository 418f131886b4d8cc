"""A progress bar on standard error, for long runs on a terminal."""

import os
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..files.board_file import BoardFile

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0  # a shorter run shows no bar, and does not pay for importing rich


class ProgressBar:
    """Shows how much of some files has been read. It appears only on a terminal, and must be closed."""

    def __init__(self, files: Sequence[BoardFile]) -> None:
        self._files = files
        self._board_count = 0
        self._bar: Progress | None = None
        # On a timer, because one hard puzzle can keep the main thread waiting for long.
        self._timer = threading.Timer(_QUIET_SECONDS, self._appear)
        if sys.stderr.isatty():
            self._timer.start()

    def update(self, board_count: int) -> None:
        """Show that this many boards are done."""
        self._board_count = board_count
        bar = self._bar
        if bar is None:
            return
        bytes_read = sum(file.bytes_read for file in self._files)
        description = f"{board_count:,} boards" if board_count else ""
        bar.update(bar.task_ids[0], completed=bytes_read, description=description)

    def close(self) -> None:
        """Take the bar away, or keep it from appearing."""
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()  # the bar may be appearing just now
        if self._bar is not None:
            self._bar.stop()

    def _appear(self) -> None:
        from rich.console import Console
        from rich.progress import Progress, TimeElapsedColumn

        bar = Progress(
            *Progress.get_default_columns(),
            TimeElapsedColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            # Results go above the bar if they share its terminal, and must not be touched if they do not.
            redirect_stdout=sys.stdout.isatty(),
        )
        bar.add_task("", total=_total_bytes(self._files))
        bar.start()
        self._bar = bar
        self.update(self._board_count)


def _total_bytes(files: Sequence[BoardFile]) -> int | None:
    """Return the size of all the files, or None if there are none or one is a stream."""
    paths = [file.path for file in files]
    if not paths or "-" in paths or not all(os.path.isfile(path) for path in paths):
        return None
    return sum(os.path.getsize(path) for path in paths)
