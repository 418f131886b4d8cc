"""One version of the rule file, with what the library makes of it."""

import os
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Lock

from .. import limits, sources
from ..deadline import Deadline, loading_within
from ..doubts import Purpose
from ..errors import Mistake, RulesetError, SudokuRulesError
from ..referee import Referee, open_referee
from ..rulefile.python_kinds import Functions
from ..rulefile.source import Source
from .stored import Contents


class Revision:
    """Some text of the file, which is compiled when that is first needed. Threads may share it."""

    def __init__(self, path: Path, contents: Contents, functions: Functions) -> None:
        self.path = path
        self.contents = contents
        self.functions = functions
        # The workspace sets this. It differs from the last also if only a file that this extends has changed.
        self.serial_number = 0
        self._abandoned = Event()
        self._hint_abandoned = Event()
        self._compiling = Lock()
        self._outcome: Referee | RulesetError | None = None
        # What was seen of each file that it extends, when it was compiled.
        self._stamp_of_parent: dict[Path, object] = {}

    def with_text(self, text: str) -> "Revision":
        """Return the revision that the file would have, if some other text were saved."""
        return Revision(self.path, self.contents.with_text(text), self.functions)

    def deadline(self) -> Deadline:
        """Return the deadline for one piece of work, which comes at once when this is abandoned."""
        return Deadline(limits.SECONDS, self._abandoned)

    def deadline_of_a_hint(self) -> Deadline:
        """Return a deadline like any other, which also comes when the next hint is asked for."""
        self._hint_abandoned.set()
        self._hint_abandoned = Event()
        deadline = Deadline(limits.SECONDS, self._hint_abandoned)
        return self.deadline() if self.is_abandoned else deadline

    def abandon(self) -> None:
        """Stop all work on it, since the file has moved on."""
        self._abandoned.set()
        self._hint_abandoned.set()

    @property
    def is_abandoned(self) -> bool:
        return self._abandoned.is_set()

    def has_changed_parents(self) -> bool:
        """Return whether a file that it extends has been saved since it was compiled."""
        return any(_stamp(path) != stamp for path, stamp in list(self._stamp_of_parent.items()))

    def mistakes(self) -> Sequence[Mistake]:
        """Return what keeps the text from loading."""
        outcome = self._compiled()
        if isinstance(outcome, Referee):
            return ()
        return outcome.mistakes

    def referee(self) -> Referee:
        """Return the referee of the rules as they are written. Raise an error if they have mistakes."""
        outcome = self._compiled()
        if isinstance(outcome, RulesetError):
            raise SudokuRulesError("the text has mistakes; mend those first")
        return outcome

    def _compiled(self) -> Referee | RulesetError:
        with self._compiling:
            if self._outcome is None:
                try:
                    with loading_within(self.deadline()):
                        self._outcome = self._open()
                except RulesetError as error:
                    self._outcome = error
            return self._outcome

    def _open(self) -> Referee:
        source = sources.from_bytes(self.contents.text.encode(), str(self.path))._replace(path=self.path)
        return open_referee(
            lambda: source, Purpose.AS_WRITTEN, functions=self.functions, read_file=self._read_parent
        )

    def _read_parent(self, path: Path) -> Source:
        self._stamp_of_parent[path] = _stamp(path)
        return sources.from_file(path)


def _stamp(path: Path) -> object:
    """Return a value that changes when a file is saved, made or removed."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
