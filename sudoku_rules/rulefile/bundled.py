"""What the bundled rulesets are, without compiling them."""

from collections.abc import Iterator

from ..grid.alphabet import Alphabet
from ..grid.geometry import Shape
from .board import read_alphabet, read_geometry
from .merge import merge
from .source import bundled, bundled_names


def overview() -> Iterator[tuple[str, Shape, Alphabet, str]]:
    """The name, shape, alphabet and description of each, smallest first."""
    specs = {name: merge(bundled(name)) for name in bundled_names()}
    for name, spec in sorted(specs.items(), key=lambda named: (named[1].get("size"), named[0] != "classic")):
        yield name, read_geometry(spec).shape, read_alphabet(spec), spec.get("description")
