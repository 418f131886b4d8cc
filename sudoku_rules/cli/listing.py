"""List the bundled rulesets."""

from argparse import ArgumentParser, Namespace

from ..rulefile.bundled import overview


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(options: Namespace) -> int:
    for name, (height, width), alphabet, description in overview():
        print(f"{name:16} {f'{height}x{width}':6} {alphabet!s:7} {description}")
    return 0
