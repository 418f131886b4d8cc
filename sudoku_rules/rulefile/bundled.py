"""What the bundled rulesets are, without compiling them."""

from collections.abc import Iterator
from typing import NamedTuple

from ..grid.alphabet import Alphabet
from ..grid.geometry import Shape
from .board import read_alphabet, read_geometry
from .merge import merge
from .source import bundled, bundled_names


class BundledRuleset(NamedTuple):
    """What a list of the bundled rulesets says about one."""

    name: str
    shape: Shape
    alphabet: Alphabet
    description: str


def overview() -> Iterator[BundledRuleset]:
    """Yield the bundled rulesets, smallest first. Those of a size go by name, but `classic` leads its own."""
    specs = {name: merge(bundled(name)) for name in bundled_names()}
    for name in sorted(specs, key=lambda name: (specs[name].get("size"), name != "classic")):
        spec = specs[name]
        geometry = read_geometry(spec)
        yield BundledRuleset(name, geometry.shape, read_alphabet(spec, geometry), spec.get("description"))
