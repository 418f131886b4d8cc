"""Names a setting as its reader would type it: a flag in a command, and a keyword in Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import printable

_is_in_a_command: ContextVar[bool] = ContextVar("is_in_a_command", default=False)


@contextmanager
def in_a_command() -> Iterator[None]:
    """Make the messages that this thread words within the block name flags, and not keywords."""
    token = _is_in_a_command.set(True)
    try:
        yield
    finally:
        _is_in_a_command.reset(token)


def either(*, command: str, python: str) -> str:
    """Return one of two wordings: that for the user of a command, or that for a Python programmer."""
    return command if _is_in_a_command.get() else python


def setting(keyword: str, value: str | None = None) -> str:
    """Return `--puzzle-column none` in a command, and `puzzle_column="none"` in Python."""
    flag = "--" + keyword.replace("_", "-")
    if value is None:
        return either(command=flag, python=f"{keyword}=")
    return printable(either(command=f"{flag} {value}", python=f'{keyword}="{value}"'))


def size_and_symbols(size: int, symbols: str | None) -> str:
    """Return the way to give the same rules another size and spelling."""
    size_setting = either(command=f"--size {size}", python=f"size={size}")
    if symbols is None:
        return f"{size_setting}, and its letters as {setting('symbols')}"
    return f"{size_setting}{either(command=' ', python=', ')}{setting('symbols', symbols)}"


def switch(keyword: str) -> str:
    """Return `--as-written` in a command, and `as_written=True` in Python."""
    return either(command=setting(keyword), python=f"{keyword}=True")


def ruleset(name: str) -> str:
    """Return the way to choose that bundled ruleset."""
    return either(command=f"--rules {name}", python=f'load("{name}")')
