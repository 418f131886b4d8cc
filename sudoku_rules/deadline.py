"""When some work must stop."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from .errors import OutOfTime


class Deadline:
    """The moment that is `timeout` seconds after it is made. With no timeout, it never comes.

    Another thread can end the work sooner, by setting the event `abandoned`.
    """

    def __init__(self, timeout: float | None, abandoned: Event | None = None) -> None:
        if timeout is not None and not timeout >= 0:  # unlike `< 0`, this refuses NaN too
            raise ValueError(f"timeout must be 0 seconds or more, not {timeout}")
        self.timeout = timeout
        self.abandoned = abandoned
        self.end = math.inf if timeout is None else time.monotonic() + timeout

    def left(self) -> float:
        """Return how many seconds are left, which is 0 once the deadline has passed."""
        return max(0.0, self.end - time.monotonic())

    def check(self) -> None:
        """Raise OutOfTime if the deadline has passed, or the work has been abandoned."""
        if time.monotonic() >= self.end or (self.abandoned and self.abandoned.is_set()):
            seconds = self.timeout or 0
            raise OutOfTime(f"the solver timed out after {seconds:g} s, so the answer is not known")


# Compiling goes through too many functions for each to be handed a deadline.
_deadline_for_loading: ContextVar[Deadline | None] = ContextVar("deadline_for_loading", default=None)


@contextmanager
def loading_within(deadline: Deadline) -> Iterator[None]:
    """Hold any rules that this thread compiles within the block to a deadline."""
    token = _deadline_for_loading.set(deadline)
    try:
        yield
    finally:
        _deadline_for_loading.reset(token)


def check_loading() -> None:
    """Raise OutOfTime if the deadline of `loading_within` has passed. The compiler calls it now and then."""
    if deadline := _deadline_for_loading.get():
        deadline.check()
