"""The keys of the f-puzzles format that hold rules, each with the kind that it is."""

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


class Key(NamedTuple):
    """One key of the f-puzzles format."""

    key: str
    keyword: str  # of our kind
    form: Form
    # Our key for each of an item's own, besides its cells. An item that lacks a required one says nothing.
    keys: Mapping[str, str] = {}
    argument: str | None = None  # of a flag
    words: Mapping[str, int] = {}  # that may stand for a value
    may_be_text: bool = False  # setters write such values as `?` and `<10`, which are taken for none
    no_values: tuple[str, ...] = ()  # numbers that stand for none
    is_set: bool = False  # the rule is about a set of cells, so a loop or a branch may pass one twice


# An imported puzzle lists its rules in this order in every release, so a new key goes at the end.
KEYS = (
    Key("diagonal-", "diagonal", "flag", argument="main"),
    Key("diagonal+", "diagonal", "flag", argument="anti"),
    Key("disjointgroups", "disjoint_groups", "flag"),
    Key("extraregion", "region", "group"),
    Key("antiknight", "anti_knight", "flag"),
    Key("antiking", "anti_king", "flag"),
    Key("odd", "odd", "cells"),
    Key("even", "even", "cells"),
    Key("minimum", "minimum", "cells"),
    Key("maximum", "maximum", "cells"),
    Key("columnindexer", "column_index", "cells"),
    Key("rowindexer", "row_index", "cells"),
    Key("killercage", "cage", "group", {"value": "sum"}, may_be_text=True, no_values=("0",)),
    Key("difference", "difference", "group", {"value": "value"}),
    Key("ratio", "ratio", "group", {"value": "value"}),
    Key("xv", "xv", "group", {"value": "sum"}, words={"X": 10, "V": 5}),
    Key("littlekillersum", "little_killer", "group", {"value": "sum"}, may_be_text=True, no_values=("0",)),
    Key("sandwichsum", "sandwich", "outside", {"value": "sum"}, may_be_text=True),
    Key("xsum", "x_sum", "outside", {"value": "sum"}, may_be_text=True),
    Key("skyscraper", "skyscraper", "outside", {"value": "count"}, may_be_text=True),
    Key("renban", "renban", "lines", is_set=True),
    Key("nabner", "nabner", "lines", is_set=True),
    Key("palindrome", "palindrome", "lines"),
    Key("lockout", "lockout", "lines", {"value": "difference"}),
    Key("thermometer", "thermo", "lines"),
    Key("slowthermometer", "slow_thermo", "lines"),
    Key("whispers", "whisper", "lines", {"value": "difference"}),
    Key("betweenline", "between", "lines"),
    Key("regionsumline", "region_sum", "lines"),
    Key("entropicline", "entropic", "lines"),
    Key("modularline", "modular", "lines"),
    Key("zipperline", "zipper", "lines"),
    Key("doublearrow", "double_arrow", "lines"),
    Key("arrow", "arrow", "arrow"),
    Key("clone", "clone", "group", {"cloneCells": "copy"}),
    Key("quadruple", "quadruple", "group", {"values": "symbols"}),
)
