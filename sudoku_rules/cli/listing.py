"""List the bundled rulesets."""

from argparse import ArgumentParser, Namespace

from ..rulefile.bundled import overview
from .helping import Help

HELP = Help(
    examples=("list",),
    passed="the list was printed",
)


def add_arguments(parser: ArgumentParser) -> None:
    """Add nothing, as this command has no arguments."""


def run(options: Namespace) -> int:
    for name, (height, width), alphabet, description in overview():
        size = f"{height}x{width}"
        print(f"{name:16} {size:6} {alphabet!s:7} {description}")
    return 0
