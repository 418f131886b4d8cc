"""When some work must stop."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from .errors import OutOfTime


class Deadline:
    def __init__(self, timeout: float | None, abandoned: Event | None = None) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout must be 0 seconds or more, not {timeout}")
        self.timeout = timeout
        self.abandoned = abandoned
        self.end = math.inf if timeout is None else time.monotonic() + timeout

    def left(self) -> float:
        return max(0.0, self.end - time.monotonic())

    def check(self) -> None:
        if time.monotonic() >= self.end or (self.abandoned and self.abandoned.is_set()):
            raise OutOfTime(f"the solver timed out after {self.timeout or 0:g} s, so the answer is not known")


_loading: ContextVar[Deadline | None] = ContextVar("loading", default=None)


@contextmanager
def loading_within(deadline: Deadline) -> Iterator[None]:
    token = _loading.set(deadline)
    try:
        yield
    finally:
        _loading.reset(token)


def check_loading() -> None:
    """Called now and then while rules are compiled."""
    if deadline := _loading.get():
        deadline.check()
