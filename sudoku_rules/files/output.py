"""Output files that are never left half written, and never take the place of an input."""

import gzip
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, TextIO, cast

from ..errors import SudokuRulesError, printable

_GZIP_LEVEL = 6  # gzip's own default; Python's is much slower and gains little
_DRAFT_NAME_BYTES = 6  # of chance, so that two runs in one folder do not meet


def require_apart(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    """Stop if an output is the same file as an input, or as another output."""
    use_of_file = {_identity(path): "an input" for path in inputs}
    for path in outputs:
        identity = _identity(path)
        if identity and identity in use_of_file:
            raise SudokuRulesError(
                f"{printable(path)} is also {use_of_file[identity]}; write to another file"
            )
        use_of_file[identity] = "another output"


def _identity(path: str) -> object:
    """Return a value that all the paths to one file share, or None for a terminal or the like."""
    if "\0" in path:
        return None
    if path == "-":
        return _identity_of_standard_input()
    # That is where an output is put, even if its path goes through a folder that is not there.
    target = path if os.path.exists(path) else os.path.realpath(path)
    try:
        return _identity_by_status(os.stat(target))
    except (OSError, ValueError):
        return target  # there is no such file yet


def _identity_of_standard_input() -> object:
    try:
        return _identity_by_status(os.fstat(sys.stdin.fileno()))
    except (OSError, ValueError, AttributeError):  # it is closed, or is no stream of the system's
        return None


def _identity_by_status(status: os.stat_result) -> object:
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_dev, status.st_ino


@contextmanager
def _naming_errors(path: str) -> Iterator[None]:
    """Turn the system's errors into ones that name the file. That for a full disk does not."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SudokuRulesError(f"{printable(path)} cannot be written: {error.strerror or error}") from None


class _NamedFile(io.FileIO):
    """A file whose errors have the name that the user gave, which for a draft is not its own."""

    def __init__(self, path: str, mode: str, given_name: str) -> None:
        self.given_name = given_name
        with _naming_errors(given_name):
            super().__init__(path, mode)

    def write(self, data: Any) -> int:
        with _naming_errors(self.given_name):
            return super().write(data)


class Outputs:
    """The files of one run. Each is written as a draft, and they all take their places at its end."""

    def __init__(self) -> None:
        self._streams = ExitStack()
        self._drafts: dict[str, str] = {}  # for each path that was given, the path of its draft

    def open(self, path: str) -> IO[bytes]:
        """Return a stream for that file. A name that ends in .gz is compressed."""
        stream = self._open_plain(path)
        if not path.lower().endswith(".gz"):
            return stream
        # With no file name given, gzip would store that of the draft.
        compressed = gzip.GzipFile(filename="", mode="wb", compresslevel=_GZIP_LEVEL, fileobj=stream)
        return cast(IO[bytes], self._streams.enter_context(compressed))

    def _open_plain(self, path: str) -> IO[bytes]:
        # The shell has opened these already, perhaps to append. Replacing one would lose what it holds.
        for standard_stream in (sys.stdout, sys.stderr):
            if _leads_to(path, standard_stream):
                return standard_stream.buffer
        file = _NamedFile(path, "a", given_name=path) if _is_a_stream(path) else self._new_draft(path)
        return self._streams.enter_context(io.BufferedWriter(file))

    def _new_draft(self, path: str) -> _NamedFile:
        """Return a new hidden file, in the folder where that path leads."""
        with _naming_errors(path), suppress(FileNotFoundError):
            os.stat(path)  # a name that no file can have must fail now, and not once another is in place
        folder = os.path.dirname(os.path.realpath(path))
        draft_name = f".{os.urandom(_DRAFT_NAME_BYTES).hex()}.part"
        self._drafts[path] = os.path.join(folder, draft_name)
        return _NamedFile(self._drafts[path], "x", given_name=path)

    def close(self) -> None:
        """Write out what is still held, so that any failure shows now."""
        self._streams.close()

    def put_in_place(self) -> None:
        """Give every draft the permissions of any file that it replaces, and only then its name."""
        for path, draft in self._drafts.items():
            with _naming_errors(path), suppress(FileNotFoundError):
                shutil.copymode(path, draft)
        for path, draft in self._drafts.items():
            with _naming_errors(path):
                os.replace(draft, os.path.realpath(path))

    def discard(self) -> None:
        """Remove the drafts that are left. An error here would hide the one that led to it."""
        try:
            with suppress(OSError, SudokuRulesError):
                self.close()
        finally:
            for draft in self._drafts.values():
                with suppress(OSError):
                    os.remove(draft)


@contextmanager
def writing() -> Iterator[Outputs]:
    """Provide the outputs of a run.

    No old file is replaced unless the block ends well, and every output and the report are written.
    """
    outputs = Outputs()
    try:
        yield outputs
        outputs.close()
        sys.stdout.flush()
        outputs.put_in_place()
    finally:
        outputs.discard()


def _leads_to(path: str, stream: TextIO | None) -> bool:
    """Return whether a path is the file that a stream has open."""
    if stream is None:
        return False
    try:
        return os.path.samestat(os.stat(path), os.fstat(stream.fileno()))
    except (OSError, ValueError):
        return False


def _is_a_stream(path: str) -> bool:
    """Return whether a path is a pipe, a device, or a descriptor that was opened for us."""
    if not os.path.exists(path):
        return False
    if not os.path.isfile(path):
        return True
    return _is_a_descriptor(path)


def _is_a_descriptor(path: str) -> bool:
    """Return whether a path is one such as /dev/fd/3, or leads through links to one."""
    while True:
        folder = os.path.realpath(os.path.dirname(path))
        if folder == "/dev/fd" or folder.startswith("/proc/"):
            return True
        if not os.path.islink(path):
            return False
        path = os.path.join(folder, os.readlink(path))
