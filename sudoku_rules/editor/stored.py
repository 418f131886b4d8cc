"""The one file that the page edits, which another editor may change at any time."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..encoding import encoding_of
from ..errors import SudokuRulesError, printable
from ..files.output import writing

_NEW_FILE = "extends: classic\n"
_NO_FILE_YET = "none"  # as a version


class Outdated(SudokuRulesError):
    """An edit or a question was based on another version of the file than it has now."""

    @classmethod
    def of(cls, path: Path) -> "Outdated":
        return cls(f"{printable(path.name)} was changed by another editor")


class Contents(NamedTuple):
    """What the file holds at some moment."""

    text: str  # with plain line ends, as a page has them
    version: str  # the same for the same bytes
    encoding: str = "utf-8"
    line_end: str = "\n"

    @property
    def exists(self) -> bool:
        return self.version != _NO_FILE_YET

    def with_text(self, text: str) -> "Contents":
        """Return other text, to be saved as this was."""
        changed = self._replace(text=_with_plain_line_ends(text))
        return changed._replace(version=_version_of(changed.as_bytes()))

    def as_bytes(self) -> bytes:
        try:
            return self.text.replace("\n", self.line_end).encode(self.encoding)
        except UnicodeError:
            raise SudokuRulesError("the text has half of a character, which cannot be saved") from None


class StoredFile:
    """Reads a rule file, and replaces it only with an edit of what it holds now."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._name = printable(str(path))

    def read(self) -> Contents:
        """Return what the file holds. One that does not exist yet is a classic sudoku."""
        if not self.path.exists():
            return Contents(_NEW_FILE, _NO_FILE_YET)
        if not self.path.is_file():
            raise SudokuRulesError(f"{self._name} is not a file")
        with self.path.open("rb") as file:
            data = file.read(limits.RULE_FILE_BYTES + 1)
        self._require_within_limit(data)
        encoding = encoding_of(data)
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise SudokuRulesError(f"{self._name} is not UTF-8 text; save it as UTF-8") from None
        line_end = "\r\n" if "\r\n" in text else "\n"
        return Contents(_with_plain_line_ends(text), _version_of(data), encoding, line_end)

    def save(self, contents: Contents, based_on: str) -> None:
        """Replace the file at one stroke, or raise Outdated if it no longer has that version."""
        data = contents.as_bytes()
        self._require_within_limit(data)
        # Replacing a file takes only the right to write to its folder.
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise SudokuRulesError(f"{self._name} is read-only")
        with writing() as drafts:
            drafts.open(str(self.path)).write(data)
            drafts.close()
            # This comes last, so that another editor has the least time in which to save unseen.
            if self.read().version != based_on:
                raise Outdated.of(self.path)

    def _require_within_limit(self, data: bytes) -> None:
        if len(data) > limits.RULE_FILE_BYTES:
            raise SudokuRulesError(f"{self._name} is past the limit of {limits.RULE_FILE_BYTES >> 20} MiB")


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
