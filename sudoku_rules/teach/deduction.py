"""What a technique finds, and the table of techniques."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..report import Rule
from .grid import Grid


class Deduction(NamedTuple):
    """One step, in slots and codes: what it rests on, and what it removes or places."""

    score: float
    slots: Iterable[int]
    rules: Sequence[Rule]
    # A function, because rating needs no words. It reads the grid, so call it before the grid changes.
    message: Callable[[], str]
    remove: Mapping[int, int] = {}  # for some slots, the mask of the codes that go
    place: Mapping[int, int] = {}  # for some slots, the code that fills it


Finder = Callable[[Grid], Iterator[Deduction]]


class Technique(NamedTuple):
    """A named way of finding deductions."""

    name: str
    score: float  # the lowest that any of its deductions can have
    find: Finder  # yields the easiest first


TECHNIQUES: dict[str, Technique] = {}


def technique(score: float) -> Callable[[Finder], Finder]:
    """Return a decorator that adds a function to `TECHNIQUES`, with its docstring as its manual."""

    def register(find: Finder) -> Finder:
        TECHNIQUES[find.__name__] = Technique(find.__name__, score, find)
        return find

    return register


def the(rule: Rule) -> str:
    """Return a rule's name as a sentence has it: `the cage at r1c1`, but `row 3`."""
    is_named_by_its_kind = rule.name.startswith(f"{rule.kind} at ")
    if is_named_by_its_kind:
        return f"the {rule.name.replace('_', ' ')}"
    return rule.name


def the_rule(rule: Rule) -> str:
    """Return a constraint's name as an argument cites it. One such as `no repeats` needs its quotes there."""
    name = the(rule)
    return name if name != rule.name else f'the rule "{name.replace("_", " ")}"'
