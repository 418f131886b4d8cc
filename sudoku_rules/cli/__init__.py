"""The `sudoku-rules` command.

Each subcommand is a module. Its docstring and `HELP` are its help, `add_arguments` declares its flags, and
`run` does the work and returns the exit status: 0 if everything passed, and 1 if something failed.
"""

import argparse
import atexit
import errno
import gc
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from .. import advice
from ..errors import SudokuRulesError, printable
from .helping import PROGRAM
from .streams import abandon_output, guard_output

COMMANDS = (
    "check",
    "list",
    "show",
    "edit",
    "lint",
    "schema",
    "convert",
    "solve",
    "hint",
    "rate",
    "generate",
    "draw",
    "completion",
)

# Exit statuses. A shell reports a process that a signal has ended as _KILLED plus the signal's number.
_CANNOT_RUN = 2
_KILLED = 128
_INTERRUPTED = 130  # as if by SIGINT
_PIPE_CLOSED = 141  # as if by SIGPIPE

# A piece's findings are many small objects with no cycles, so looking for garbage often would be wasted.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def entry_point() -> int:
    """Set up a process that does nothing else, run the command, and return its exit status."""
    # When the process is about to end, searching pydantic's objects for garbage would only delay that.
    atexit.register(gc.freeze)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for name in ("SIGTERM", "SIGHUP"):
        signal_number = getattr(signal, name, None)
        if signal_number is None:  # Windows has no SIGHUP
            continue
        if signal.getsignal(signal_number) is signal.SIG_DFL:  # under nohup, it must stay ignored
            signal.signal(signal_number, _exit_tidily)
    return main()


def _exit_tidily(signal_number: int, _: object) -> None:
    """Exit by an exception. Ending at once, as a signal does, would leave the drafts of outputs behind."""
    raise SystemExit(_KILLED + signal_number)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's, and return its exit status."""
    guard_output()
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        with warnings.catch_warnings(), advice.in_a_command():
            warnings.showwarning = _print_warning
            status: int = options.run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        abandon_output()
        return _PIPE_CLOSED
    except (SudokuRulesError, OSError, MemoryError) as error:
        abandon_output()
        for line in _cause_of(error).splitlines():
            print(f"error: {printable(line)}", file=sys.stderr)
        return _CANNOT_RUN


def _print_warning(message: object, *_: object, **__: object) -> None:
    """Print a warning without its place in the source, which is of no use to the user of a command."""
    print(f"warning: {message}", file=sys.stderr)


def _cause_of(error: Exception) -> str:
    """Return the words for an error that has stopped a command."""
    # Every other file names itself when it cannot be written, so a nameless one is standard output.
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG) and not error.filename:
        return f"standard output cannot be written: {error.strerror}"
    return str(error) or "out of memory"  # a MemoryError has no message


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Return the options of a command line, with its subcommand's `run` and `parser` among them."""
    names: Sequence[str] = COMMANDS
    if arguments and arguments[0] in COMMANDS:
        names = (arguments[0],)  # a command loads no other, so that checking one board stays quick
    parser = make_parser(names)
    options, unparsed = parser.parse_known_args(arguments)
    if not unparsed:
        return options
    # Files may stand on both sides of a flag, which only the subcommand's parser can be told to allow.
    command: argparse.ArgumentParser = options.parser
    return command.parse_intermixed_args(arguments[1:])


def make_parser(
    names: Sequence[str] = COMMANDS, parser_class: type[argparse.ArgumentParser] = argparse.ArgumentParser
) -> argparse.ArgumentParser:
    """Return a parser for those subcommands."""
    # Abbreviated flags would become promises, and break when a new flag starts the same way.
    parser = parser_class(
        prog=PROGRAM,
        description="Check sudoku of any size and variant.",
        epilog=f"`{PROGRAM} COMMAND --help` has examples and exit codes.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and the engine")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in names:
        # Importing a module named `list` would hide the built-in one here.
        module_name = "listing" if name == "list" else name
        module = import_module(f"{__name__}.{module_name}")
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=module.__doc__,
            epilog=str(module.HELP),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, parser=command, make_parser=make_parser)
    return parser


class _Version(argparse.Action):
    """Prints the version. Unlike argparse's own action, it looks it up only if asked, as that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        from ..engine import ENGINE

        print(f"{parser.prog} {version('sudoku-rules')} (engine {ENGINE})")
        parser.exit()
