"""Looks at the first bytes of a stream without using them up, even if it is a pipe."""

import io
import os
from typing import IO, NamedTuple, cast

# These are enough to tell every binary format and every encoding that is known by how it starts.
_MAGIC_BYTES = 8


class Peeked(NamedTuple):
    """A stream that is still at its start, and its first few bytes."""

    stream: IO[bytes]
    magic: bytes


def peek(stream: IO[bytes]) -> Peeked:
    """Return the first bytes of a stream, with the stream to read from now on."""
    magic = stream.read(_MAGIC_BYTES)
    if is_plain_file(stream):
        stream.seek(-len(magic), os.SEEK_CUR)
        return Peeked(stream, magic)
    rejoined = cast(IO[bytes], _Rejoined(magic, stream))
    return Peeked(rejoined, magic)


def is_plain_file(stream: IO[bytes]) -> bool:
    """Return whether a stream is a file in which it is cheap to go back, unlike a pipe or a .gz file."""
    return isinstance(stream, io.BufferedReader) and stream.seekable()


class _Rejoined(io.RawIOBase):
    """A pipe, with the bytes that were taken from its front put back."""

    def __init__(self, front: bytes, rest: IO[bytes]) -> None:
        self._front = io.BytesIO(front)
        self._rest = rest

    def read(self, size: int = -1) -> bytes:
        front = self._front.read(size)
        if size < 0:
            return front + self._rest.read(-1)
        return front + self._rest.read(size - len(front))


class Replayable:
    """A stream whose start can be read several times, even if it is a pipe."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._start = stream.tell() if _can_go_back(stream) else None
        self._seen = bytearray()  # what has been taken from a pipe

    def from_start(self, *, is_last_time: bool) -> IO[bytes]:
        """Return the stream from its start. Unless it is for the last time, a pipe's bytes are kept."""
        if self._start is not None:
            self._stream.seek(self._start)
            return self._stream
        rest = self._stream if is_last_time else cast(IO[bytes], _Recorded(self._stream, self._seen))
        return cast(IO[bytes], _Rejoined(bytes(self._seen), rest))


def _can_go_back(stream: IO[bytes]) -> bool:
    return is_plain_file(stream) or isinstance(stream, io.BytesIO)


class _Recorded(io.RawIOBase):
    """A pipe that adds whatever is read from it to a record."""

    def __init__(self, stream: IO[bytes], record: bytearray) -> None:
        self._stream = stream
        self._record = record

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(size)
        self._record += data
        return data
