"""The `sudoku-rules` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import atexit
import errno
import gc
import io
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from .. import advice
from ..errors import SudokuRulesError, printable

COMMANDS = "check", "list", "show", "schema", "convert", "solve", "hint", "rate", "generate", "draw"
_CANNOT_RUN, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141
_KILLED = 128  # a shell adds the number of the signal to this


class _Version(argparse.Action):
    """Looking the version up is too slow to do for every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        from ..engine import ENGINE

        print(f"{parser.prog} {version('sudoku-rules')} (engine {ENGINE})")
        parser.exit()


def make_parser(names: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    # Abbreviated flags would become promises, and break when a new flag starts the same way.
    parser = argparse.ArgumentParser(
        prog="sudoku-rules", description="Check sudoku of any size and variant.", allow_abbrev=False
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and the engine")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in names:
        module = import_module(f"{__name__}.{'listing' if name == 'list' else name}")
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, parser=command)
    return parser


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    # A command loads no other, so that checking one board stays quick.
    parser = make_parser([name for name in arguments[:1] if name in COMMANDS] or COMMANDS)
    options, rest = parser.parse_known_args(arguments)
    if not rest:
        return options
    # Files may stand on both sides of a flag.
    command: argparse.ArgumentParser = options.parser
    return command.parse_intermixed_args(arguments[1:])


def entry_point() -> int:
    # The process is about to end, and searching pydantic's objects for garbage would only delay that.
    atexit.register(gc.freeze)
    gc.set_threshold(50_000)  # a piece's findings are many small objects, with no cycles
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number is not None and signal.getsignal(number) is signal.SIG_DFL:  # nohup ignores it
            signal.signal(number, _exit_tidily)
    return main()


def _exit_tidily(number: int, _: object) -> None:
    """By default the signal ends the process at once, which would leave the drafts of its outputs behind."""
    raise SystemExit(_KILLED + number)


class _Closed(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, _: object) -> int:
        raise OSError("standard output is closed")


def _guard_output() -> None:
    """Unbuffered, Python writes what the system will take, and drops the rest without a word."""
    raw = getattr(sys.stdout, "buffer", None) if sys.stdout else _Closed()
    if isinstance(raw, io.RawIOBase):
        encoding = getattr(sys.stdout, "encoding", None)
        own = raw if isinstance(raw, _Closed) else io.FileIO(raw.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(own), encoding, line_buffering=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _abandon_output() -> None:
    """Or Python would try to flush it again at exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def _cause_of(error: Exception) -> str:
    """Every other file names itself when it cannot be written, so a full disk here is standard output's."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG) and not error.filename:
        return f"standard output cannot be written: {error.strerror}"
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    _guard_output()
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        with warnings.catch_warnings(), advice.in_a_command():
            warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
            status: int = options.run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return _PIPE_CLOSED
    except (SudokuRulesError, OSError, MemoryError) as error:
        _abandon_output()
        for line in _cause_of(error).splitlines() or ["out of memory"]:
            print(f"error: {printable(line)}", file=sys.stderr)
        return _CANNOT_RUN
