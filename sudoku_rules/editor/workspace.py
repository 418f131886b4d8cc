"""The file that is being edited, and its latest revision."""

from pathlib import Path
from threading import Lock

from ..rulefile.python_kinds import Functions
from .revision import Revision
from .stored import Outdated, StoredFile


class Workspace:
    """Follows a rule file through its versions, whoever saves them. Threads may share it."""

    def __init__(self, path: Path, functions: Functions = ()) -> None:
        self._file = StoredFile(path)
        self._functions = functions
        self._following = Lock()
        self._latest = Revision(path, self._file.read(), functions)

    def latest(self) -> Revision:
        """Return the revision of what the file holds now."""
        with self._following:
            contents = self._file.read()
            if contents.version != self._latest.contents.version or self._latest.has_changed_parents():
                self._move_on_to(Revision(self._file.path, contents, self._functions))
            return self._latest

    def revision(self, version: str) -> Revision:
        """Return the latest revision, or raise Outdated unless it has that version."""
        latest = self.latest()
        if latest.contents.version != version:
            raise Outdated.of(self._file.path)
        return latest

    def save(self, edited: Revision, based_on: str) -> None:
        """Save an edit of some version. Raise Outdated if the file has moved on."""
        with self._following:
            self._file.save(edited.contents, based_on)
            self._move_on_to(edited)

    def _move_on_to(self, revision: Revision) -> None:
        self._latest.abandon()
        revision.serial_number = self._latest.serial_number + 1
        self._latest = revision

    def close(self) -> None:
        """Stop all work."""
        self._latest.abandon()
