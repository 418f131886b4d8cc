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


def require_apart(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    taken = {_identity(path): "an input" for path in inputs}
    for path in outputs:
        identity = _identity(path)
        if identity and identity in taken:
            raise SudokuRulesError(f"{printable(path)} is also {taken[identity]}; write to another file")
        taken[identity] = "another output"


def _identity(path: str) -> object:
    """What links to one file share. None for what is not a file, such as a terminal."""
    if "\0" in path:
        return None
    # That is where an output is put, even if its path goes through a folder that is not there.
    target = path if os.path.exists(path) else os.path.realpath(path)
    try:
        status = os.fstat(sys.stdin.fileno()) if path == "-" else os.stat(target)
    except (OSError, ValueError, AttributeError):
        return None if path == "-" else target
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def _naming(path: str) -> Iterator[None]:
    """The system's error for a full disk does not say which file it is about."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SudokuRulesError(f"{printable(path)} cannot be written: {error.strerror or error}") from None


class _File(io.FileIO):
    """A file whose errors have the name that the user gave, which for a draft is not its own."""

    def __init__(self, path: str, mode: str, given_name: str) -> None:
        self.given_name = given_name
        with _naming(given_name):
            super().__init__(path, mode)

    def write(self, data: Any) -> int:
        with _naming(self.given_name):
            return super().write(data)


class Outputs:
    """The files of one run. Each is written as a draft, and they all take their places at its end."""

    def __init__(self) -> None:
        self._streams = ExitStack()
        self._drafts: dict[str, str] = {}  # for each path that was given

    def open(self, path: str) -> IO[bytes]:
        """Return a stream for that file. A name that ends in .gz is compressed."""
        stream = self._open_plain(path)
        if path.lower().endswith(".gz"):
            return cast(IO[bytes], self._streams.enter_context(gzip.GzipFile("", "wb", _GZIP_LEVEL, stream)))
        return stream

    def _open_plain(self, path: str) -> IO[bytes]:
        # The shell has opened these already, perhaps to append. Replacing one would lose what it holds.
        for own in (sys.stdout, sys.stderr):
            if _leads_to(path, own):
                return own.buffer
        if _is_a_stream(path):
            return self._streams.enter_context(io.BufferedWriter(_File(path, "a", path)))
        with _naming(path), suppress(FileNotFoundError):
            os.stat(path)  # a name that no file can have must fail now, and not once another is in place
        folder = os.path.dirname(os.path.realpath(path))
        self._drafts[path] = os.path.join(folder, f".{os.urandom(6).hex()}.part")
        return self._streams.enter_context(io.BufferedWriter(_File(self._drafts[path], "x", path)))

    def close(self) -> None:
        """Write out what is still held, so that any failure shows now."""
        self._streams.close()

    def put_in_place(self) -> None:
        for path, draft in self._drafts.items():
            with _naming(path), suppress(FileNotFoundError):
                shutil.copymode(path, draft)
        for path, draft in self._drafts.items():
            with _naming(path):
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
    """No old file is replaced unless the block ends well, and every output and the report are written."""
    outputs = Outputs()
    try:
        yield outputs
        outputs.close()
        sys.stdout.flush()
        outputs.put_in_place()
    finally:
        outputs.discard()


def _leads_to(path: str, stream: TextIO | None) -> bool:
    try:
        return stream is not None and os.path.samestat(os.stat(path), os.fstat(stream.fileno()))
    except (OSError, ValueError):
        return False


def _is_a_stream(path: str) -> bool:
    """Whether a path is a pipe, a device, or a descriptor that was opened for us, such as /dev/fd/3."""
    if not os.path.exists(path):
        return False
    if not os.path.isfile(path):
        return True
    while True:
        folder = os.path.realpath(os.path.dirname(path))
        if folder == "/dev/fd" or folder.startswith("/proc/"):
            return True
        if not os.path.islink(path):
            return False
        path = os.path.join(folder, os.readlink(path))
