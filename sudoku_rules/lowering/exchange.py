"""How a kind is written in other programs' formats."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Form = Literal[
    "flag",  # true or false
    "cells",  # items of a cell each, which together are one rule
    "group",  # each item is a rule on its `cells`
    "outside",  # each item has the `cell` beside the board from which it looks along a row or a column
    "lines",  # each item has `lines`, and each line is a rule
    "arrow",  # each item has the `cells` of a circle, and `lines` from it
]


class FPuzzles(NamedTuple):
    """One key of the f-puzzles format."""

    key: str
    form: Form
    # Our key for each of an item's own, besides its cells. An item that lacks a required one says nothing.
    keys: Mapping[str, str] = {}
    argument: str | None = None  # of a flag
    words: Mapping[str, int] = {}  # that may stand for a value
    may_be_text: bool = False  # setters write such values as `?` and `<10`, which are taken for none
    no_values: tuple[str, ...] = ()  # numbers that stand for none
    is_set: bool = False  # the rule is about a set of cells, so a loop or a branch may pass one twice
