"""Notices the rules and clues that a record brings with it, which the default ruleset would not apply."""

import re
from collections.abc import Iterable, Mapping

from .. import advice, limits
from ..doubts import About, Doubt
from ..errors import quote
from ..grid.geometry import Geometry
from .column_names import folded, words_in
from .field import parsed
from .region_maps import is_map, labels_in, marks_usual_units
from .variant_names import (
    bundled_name,
    is_classic,
    is_variant,
    variant_in_link,
    variant_in_sentence,
    without_sizes,
)

# Columns that say which rules apply, so that any value but classic's is in doubt.
_RULES_NAMES = {"rule", "rules", "ruleset", "variant", "variants", "variation", "constraint", "constraints"}
# Words that may stand beside such a name without changing what it means.
_NEUTRAL_WORDS = {"puzzle", "sudoku", "game", "name", "type", "text", "extra", "is", "has"}
# Columns that may name a variant, or anything else.
_KIND_WORDS = {"type", "kind", "genre", "mode", "category", "style", "family", "game", "task", "tags"}
_CLUE_WORDS = {
    "cage",
    "cages",
    "region",
    "regions",
    "rooms",
    "groups",
    "parity",
    "areas",
    "units",
    "sums",
    "dots",
    "inequalities",
}
# In these, `killer` is a level, `diagonal` a symmetry or `skyscraper` a technique, and cells are no clues.
_ABOUT_SOMETHING_ELSE = {
    *("difficulty", "level", "grade", "rating", "symmetry", "author", "user", "model", "source"),
    *("technique", "techniques", "strategy", "strategies", "method", "steps", "moves", "hints", "trace"),
    *("path", "actions", "errors", "conflicts", "violations", "mistakes", "candidates"),
}
_YES = re.compile(r"true|yes|y|[1-9](\.0)?", re.IGNORECASE)
_SIDES = {"top", "bottom", "left", "right"}
_CELL_NAME = re.compile(r"r[0-9]+c[0-9]+", re.IGNORECASE)
_QUOTED_CELL = re.compile(f"'{_CELL_NAME.pattern}'", re.IGNORECASE)
# Two numbers, or a label with its number.
_CLUE_TEXT = re.compile(r"[0-9][^0-9.]++[0-9]|[=:] *+[0-9]")


def may_hold_rules(name: str) -> bool:
    """Whether a column's name is reason enough to look at its value in every record."""
    words = set(words_in(name))
    return bool(words & (_RULES_NAMES | _KIND_WORDS | _CLUE_WORDS)) or _is_named_for_a_variant(name)


def doubt_about_column(geometry: Geometry, name: str, value: object, about: About) -> Doubt | None:
    """Return a doubt if one value of a column is rules or clues."""
    if not (found := _rules_in(geometry, name, value, 0)):
        return None
    remedy = _remedy(value)
    if isinstance(value, str) and _is_named_for_rules(name):
        by_column = f"if it names bundled rulesets, give --rules-column {name}; otherwise {remedy}"
        remedy = advice.either(command=by_column, python=remedy)
    subject = "comes" if about is About.RECORD else "the records come"
    return Doubt(about, f"{subject} with {found}, which would not be applied", remedy)


def doubt_about_text(geometry: Geometry, text: str) -> Doubt | None:
    """Return a doubt if the text that a board was found in is a link to a variant, or has a map too."""
    if variant := variant_in_link(text):
        cause = f"is in a link to a variant ({quote(variant)}), whose rules would not be applied"
        return Doubt(About.RECORD, cause, _remedy(variant))
    has_room_for_a_map = len(text) > 2 * len(geometry.cells)
    if has_room_for_a_map and any(is_map(geometry, word) for word in re.findall(r"\w+", text)):
        return Doubt(About.RECORD, "comes with a map of regions, which would not be applied", _remedy(None))
    return None


def require_no_variant_in(first_lines: Iterable[str]) -> None:
    """Stop if a line at the head of a file says that its boards are of a variant."""
    for number, text in enumerate(first_lines, 1):
        if any(map(str.isalpha, text)) and (variant := variant_in_link(text) or variant_in_sentence(text)):
            cause = f"line {number} names a variant ({quote(variant)}), whose rules would not be applied"
            raise Doubt(About.BOARDS, cause, _remedy(variant)).refusal()


def doubt_about_a_map(line: int) -> Doubt:
    """The doubt for a file in which what was read as a board is a map."""
    cause = f"line {line} has a map of regions and not a board, and the regions would not be applied"
    return Doubt(About.BOARDS, cause, "put them in a rule file, under `regions`")


def _rules_in(geometry: Geometry, name: str, value: object, depth: int) -> str | None:
    """What a value brings, in words, or None."""
    value = parsed(value)
    words = set(words_in(name))
    is_about_something_else = words & _ABOUT_SOMETHING_ELSE and not words & _CLUE_WORDS
    if isinstance(value, Mapping) and depth < limits.NESTING:
        keys = [key for key in value if not is_about_something_else or may_hold_rules(str(key))]
        inner = (_rules_in(geometry, str(key), value[key], depth + 1) for key in keys)
        if found := next(filter(None, inner), None):
            return found
    if is_about_something_else:
        return None
    labels = labels_in(geometry, value)
    if marks_usual_units(geometry, labels):
        return None
    if is_map(geometry, labels):
        return f"a map of regions in {quote(name)}"
    if _are_clues_by_form(value) or (_is_named_for_clues(name) and _may_be_clues(value)):
        return f"clues in {quote(name)}"
    if _is_named_for_a_variant(name) and _YES.fullmatch(str(value).strip()):
        return f"the rule {quote(name)}"
    items = value if isinstance(value, list) else [value]
    if _is_named_for_rules(name):
        others = [item for item in items if not _says_classic(item)]
    else:
        others = [item for item in items if isinstance(item, str) and _names_a_variant(name, item)]
    return f"other rules in {quote(name)} ({quote(others[0])})" if others else None


def _own_words(name: str) -> list[str]:
    """The words of a column's name, or of the last key of a path, that say what it holds."""
    return [word for word in words_in(name.rpartition(".")[2]) if word not in _NEUTRAL_WORDS]


def _is_named_for_rules(name: str) -> bool:
    words = _own_words(name)
    return len(words) == 1 and words[0] in _RULES_NAMES


def _is_named_for_a_variant(name: str) -> bool:
    words = _own_words(name)
    return is_variant(" ".join(words)) or words == ["diag"] or words_in(name) == ["is", "x"]


def _is_named_for_clues(name: str) -> bool:
    return not _CLUE_WORDS.isdisjoint(words_in(name)) or _is_named_for_a_variant(name)


def _names_a_variant(name: str, text: str) -> bool:
    is_named_for_a_kind = not _KIND_WORDS.isdisjoint(words_in(name))
    if is_named_for_a_kind and (text.strip().lower() == "x" or variant_in_sentence(text)):
        return True
    is_a_name = folded(name) != "id" and is_variant(text)
    return is_a_name or (len(text.split()) == 1 and variant_in_link(text) is not None)


def _says_classic(item: object) -> bool:
    if isinstance(item, Mapping):
        return all(is_classic(str(key)) for key, is_on in item.items() if is_on)
    return not item or (isinstance(item, str) and is_classic(item))


def _are_clues_by_form(value: object) -> bool:
    """Whether it is groups with their numbers, numbers beside the board, or the names of cells."""
    first = value[0] if isinstance(value, list) and value else None
    if isinstance(first, Mapping):
        kinds = sorted(type(item).__name__ for item in first.values())
        if "cells" in first or "sum" in first or kinds == ["int", "list"]:
            return True
    if isinstance(value, Mapping):
        return any(isinstance(value.get(side), list) for side in _SIDES)
    if isinstance(value, list):
        # A flat list of cells may only say where the givens are.
        return isinstance(first, list | Mapping) and len(_QUOTED_CELL.findall(str(value))) > 1
    text = value if isinstance(value, str) else ""
    # An explanation names cells too, but has more words than cells.
    return len(_CELL_NAME.findall(text)) > max(1, len(re.findall(r"[^\W\d_]{3,}", text)))


def _may_be_clues(value: object) -> bool:
    """A count such as `30`, or a word such as `north`, is no clue."""
    if isinstance(value, Mapping):
        return any(value.values())
    if isinstance(value, list):
        return bool(value)
    return isinstance(value, str) and bool(_CLUE_TEXT.search(without_sizes(value)))


def _remedy(value: object) -> str:
    name = bundled_name(value) if isinstance(value, str) else None
    chosen = advice.ruleset(name) if name else advice.either(command="--rules FILE", python="load(FILE)")
    classic = advice.either(command=advice.ruleset("classic"), python=advice.switch("as_written"))
    return f"choose the rules with {chosen}, or give {classic} to judge by the classic ones alone"
