"""What a technique finds, and the table of techniques."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..report import Rule
from .grid import Grid


class Deduction(NamedTuple):
    score: float
    cells: Iterable[int]  # what it rests on
    rules: Sequence[Rule]
    # To be called before the grid changes or the technique goes on. Rating needs no words.
    message: Callable[[], str]
    remove: dict[int, int] = {}  # noqa: RUF012
    place: dict[int, int] = {}  # noqa: RUF012


Finder = Callable[[Grid], Iterator[Deduction]]


class Technique(NamedTuple):
    name: str
    score: float  # its lowest
    find: Finder  # yields the easiest first


TECHNIQUES: dict[str, Technique] = {}


def technique(score: float) -> Callable[[Finder], Finder]:
    """Its docstring is its section of the manual."""

    def register(find: Finder) -> Finder:
        TECHNIQUES[find.__name__] = Technique(find.__name__, score, find)
        return find

    return register


def the(rule: Rule) -> str:
    """`the cage at r1c1`, but `row 3`."""
    return f"the {rule.name.replace('_', ' ')}" if rule.name.startswith(f"{rule.kind} at ") else rule.name
