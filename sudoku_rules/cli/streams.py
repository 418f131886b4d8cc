"""Makes sure that standard output either takes all that is printed, or raises an error."""

import io
import sys
from contextlib import suppress


class _ClosedOutput(io.RawIOBase):
    """Stands in for a standard output that is closed. Python's own stand-in, None, drops what is printed."""

    def writable(self) -> bool:
        return True

    def write(self, _: object) -> int:
        raise OSError("standard output is closed")


def guard_output() -> None:
    """Make standard output lose nothing silently, and spell out the characters that its encoding lacks."""
    if not sys.stdout:
        sys.stdout = _buffered(_ClosedOutput(), encoding=None)
    elif isinstance(unbuffered := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # With no buffer, Python writes what the system will take, and drops the rest without a word.
        reopened = io.FileIO(unbuffered.fileno(), "w", closefd=False)
        sys.stdout = _buffered(reopened, sys.stdout.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _buffered(raw: io.RawIOBase, encoding: str | None) -> io.TextIOWrapper:
    """Return a text stream that writes each whole line to a raw one."""
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding, line_buffering=True)


def abandon_output() -> None:
    """Flush standard output, or else close it, so that Python does not try again at exit and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()
