"""Output files that are never left half written, and never take the place of an input."""

import gzip
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, cast

from ..errors import SudokuRulesError, printable


def require_apart(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    taken = {_identity(path): "an input" for path in inputs}
    for path in outputs:
        identity = _identity(path)
        if identity and identity in taken:
            raise SudokuRulesError(f"{printable(path)} is also {taken[identity]}; write to another file")
        taken[identity] = "another output"


def _identity(path: str) -> object:
    """What links to one file share. None for what is not a file, such as a terminal."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == "-" else os.stat(path)
    except (OSError, ValueError, AttributeError):
        return None if path == "-" or "\0" in path else os.path.realpath(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def replacing(path: str) -> Iterator[IO[bytes]]:
    """The file gets its new content only if the block ends well. A name that ends in .gz is compressed."""
    is_special = os.path.exists(path) and not os.path.isfile(path)
    target = path if is_special else os.path.realpath(path)
    draft = target if is_special else os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.part")
    try:
        with ExitStack() as stack:
            try:
                stream: IO[bytes] = stack.enter_context(open(draft, "wb" if is_special else "xb"))
            except OSError as error:
                raise SudokuRulesError(f"{printable(path)} cannot be written: {error.strerror}") from None
            if path.lower().endswith(".gz"):
                stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile("", "wb", 6, stream)))
            yield stream
        if not is_special:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
    finally:
        if not is_special:
            with suppress(OSError):
                os.remove(draft)
