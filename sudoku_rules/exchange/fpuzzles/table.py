"""What the keys of the f-puzzles format mean. `KEYS` has those that hold rules, each with its kind."""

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

# Our key for each of the puzzle's texts.
TEXTS = {"title": "name", "author": "author", "ruleset": "description"}

# The `direction` of a little killer, as a step down and right.
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


class Key(NamedTuple):
    """One key of the f-puzzles format."""

    name: str
    keyword: str  # of our kind
    form: Form
    # Our key for each key that an item has besides its cells. An item that lacks a required one says nothing.
    item_keys: Mapping[str, str] = {}
    argument: str | None = None  # what a flag's kind is given
    value_words: Mapping[str, int] = {}  # words that stand for an item's `value`
    may_be_text: bool = False  # setters write such values as `?` and `<10`, which are taken for none
    zero_is_none: bool = False  # a value of 0 is taken for none too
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
    Key("killercage", "cage", "group", {"value": "sum"}, may_be_text=True, zero_is_none=True),
    Key("difference", "difference", "group", {"value": "value"}),
    Key("ratio", "ratio", "group", {"value": "value"}),
    Key("xv", "xv", "group", {"value": "sum"}, value_words={"X": 10, "V": 5}),
    Key("littlekillersum", "little_killer", "group", {"value": "sum"}, may_be_text=True, zero_is_none=True),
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

# The keys that hold a list of drawings, which are no rules.
DRAWING_KEYS = ("line", "circle", "rectangle", "text", "cage")

# Any item may have these keys, which say how it looks.
SIZE_KEYS = ("width", "height", "size", "fontC")
ECHO_KEYS = ("fromConstraint", "isNewConstraint", "isLLConstraint")  # a drawing only shows a constraint
LOOK_KEYS = ("outlineC", "baseC", "angle", *SIZE_KEYS, *ECHO_KEYS)
