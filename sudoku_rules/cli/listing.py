"""List the bundled rulesets."""

from argparse import ArgumentParser, Namespace

from ..spec.board import read_alphabet, read_geometry
from ..spec.merge import merge
from ..spec.sources import bundled, bundled_names


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(options: Namespace) -> int:
    specs = {name: merge(bundled(name)) for name in bundled_names()}
    for name, spec in sorted(specs.items(), key=lambda named: (named[1].get("size"), named[0] != "classic")):
        height, width = read_geometry(spec).shape
        print(f"{name:16} {f'{height}x{width}':6} {read_alphabet(spec)!s:7} {spec.get('description')}")
    return 0
