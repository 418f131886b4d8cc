"""Notices the rules and clues that a record brings with it, which the default ruleset would not apply."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from .. import advice, limits
from ..boards.foreign import boxes_of_solo_id
from ..doubts import About, Doubt
from ..errors import quote
from ..grid.geometry import Geometry, squarest
from .column_names import ID_NAMES, folded, words_in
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
_CATEGORY_WORDS = {"type", "kind", "genre", "mode", "category", "style", "family", "game", "task", "tags"}
# Columns that may hold clues.
_CLUE_WORDS = {
    *("cage", "cages", "region", "regions", "rooms", "groups", "areas", "units"),
    *("parity", "sums", "dots", "inequalities"),
}
_TELLING_WORDS = _RULES_NAMES | _CATEGORY_WORDS | _CLUE_WORDS
# In these, `killer` is a level, `diagonal` a symmetry or `skyscraper` a technique, and cells are no clues.
_OTHER_SUBJECTS = {
    *("difficulty", "level", "grade", "rating", "symmetry", "author", "user", "model", "source"),
    *("technique", "techniques", "strategy", "strategies", "method", "steps", "moves", "hints", "trace"),
    *("path", "actions", "errors", "conflicts", "violations", "mistakes", "candidates"),
}
_YES = re.compile(r"true|yes|y|[1-9](\.0)?", re.IGNORECASE)
_SIDES = {"top", "bottom", "left", "right"}
_CELL_NAME = re.compile(r"r[0-9]+c[0-9]+", re.IGNORECASE)
_QUOTED_CELL_NAME = re.compile(f"'{_CELL_NAME.pattern}'", re.IGNORECASE)
_SEVERAL_CELLS = rf"{_CELL_NAME.pattern}(?:[ ,+]++{_CELL_NAME.pattern})++"
# Several cells and one number, either way round: `17 = r1c3 r1c4`. It is compiled on first use.
_CAGE_ON_A_LINE = rf"(?i)[\W]*+(?:cage\W*+)?(?:[0-9]++\W++{_SEVERAL_CELLS}|{_SEVERAL_CELLS}\W++[0-9]++)\W*+"
_WORD_OF_PROSE = re.compile(r"[^\W\d_]{3,}")
# Two numbers, or a label with its number.
_CLUE_TEXT = re.compile(r"[0-9][^0-9.]++[0-9]|[=:] *+[0-9]")


def may_hold_rules(name: str) -> bool:
    """Return whether a column's name is reason enough to look at its value in every record."""
    return _has_a_word_of(name, _TELLING_WORDS) or _is_named_for_a_variant(name)


def doubt_about_column(geometry: Geometry, name: str, value: object, about: About) -> Doubt | None:
    """Return a doubt if one value of a column is rules or clues."""
    description = _describe_rules(geometry, name, value, depth=0)
    if not description:
        return None
    remedy = _remedy(value)
    if isinstance(value, str) and _is_named_for_rules(name):
        by_column = f"if it names bundled rulesets, give --rules-column {name}; otherwise {remedy}"
        remedy = advice.either(command=by_column, python=remedy)
    subject = "comes" if about is About.RECORD else "the records come"
    return Doubt(about, f"{subject} with {description}, which would not be applied", remedy)


def doubt_about_text(geometry: Geometry, text: str) -> Doubt | None:
    """Return a doubt if the text that a board was found in is a link to a variant, or has other areas."""
    boxes = boxes_of_solo_id(text)
    if boxes and boxes != squarest(math.prod(boxes)):
        return _doubt_about_boxes(*boxes)
    if variant := variant_in_link(text):
        cause = f"is in a link to a variant ({quote(variant)}), whose rules would not be applied"
        return Doubt(About.RECORD, cause, _remedy(variant))
    has_room_for_a_map = len(text) > 2 * len(geometry.cells)
    if has_room_for_a_map and any(is_map(geometry, word) for word in re.findall(r"\w+", text)):
        return Doubt(About.RECORD, "comes with a map of regions, which would not be applied", _remedy())
    return None


def _doubt_about_boxes(height: int, width: int) -> Doubt:
    size = height * width
    remedy = f"give {advice.ruleset(f'{size}x{size}')} with {advice.setting('boxes', f'{height}x{width}')}"
    return Doubt(About.RECORD, f"comes with boxes of {height}x{width}, which would not be applied", remedy)


def require_no_variant_in(first_lines: Iterable[str]) -> None:
    """Stop if a line at the head of a file says that its boards are of a variant, or has a cage."""
    for line_number, text in enumerate(first_lines, start=1):
        # This saves compiling the patterns for a file of bare boards.
        if not any(map(str.isalpha, text)):
            continue
        if variant := variant_in_link(text) or variant_in_sentence(text):
            cause = f"line {line_number} names a variant ({quote(variant)}), whose rules would not be applied"
            raise Doubt(About.BOARDS, cause, _remedy(variant)).refusal()
        if re.fullmatch(_CAGE_ON_A_LINE, text):
            cause = f"line {line_number} has a clue ({quote(text.strip())}), which would not be applied"
            raise Doubt(About.BOARDS, cause, _remedy()).refusal()


def doubt_about_a_map(line_number: int) -> Doubt:
    """Return the doubt about a file in which what was read as a board is a map."""
    cause = f"line {line_number} has a map of regions and not a board, and the regions would not be applied"
    return Doubt(About.BOARDS, cause, "put them in a rule file, under `regions`")


def _remedy(value: object = None) -> str:
    """Return the advice on choosing the rules. It names the bundled ruleset that a value names, if any."""
    name = bundled_name(value) if isinstance(value, str) else None
    chosen = advice.ruleset(name) if name else advice.either(command="--rules FILE", python="load(FILE)")
    classic = advice.either(command=advice.ruleset("classic"), python=advice.switch("as_written"))
    return f"choose the rules with {chosen}, or give {classic} to judge by the classic ones alone"


# What a value brings.


def _describe_rules(geometry: Geometry, name: str, value: object, depth: int) -> str | None:
    """Return, in words, the rules or clues that a value under some name brings, or None if it has none."""
    value = parsed(value)
    has_another_subject = _has_a_word_of(name, _OTHER_SUBJECTS) and not _has_a_word_of(name, _CLUE_WORDS)
    if isinstance(value, Mapping) and depth < limits.NESTING:
        for key, inner_value in value.items():
            inner_name = str(key)
            if has_another_subject and not may_hold_rules(inner_name):
                continue
            if description := _describe_rules(geometry, inner_name, inner_value, depth + 1):
                return description
    if has_another_subject:
        return None
    return _describe_whole_value(geometry, name, value)


def _describe_whole_value(geometry: Geometry, name: str, value: object) -> str | None:
    """Return, in words, what a value is if it is a map, clues or the name of a variant, or else None."""
    labels = labels_in(geometry, value)
    if marks_usual_units(geometry, labels):
        return None
    if is_map(geometry, labels):
        return f"a map of regions in {quote(name)}"
    is_a_side = folded(name.rpartition(".")[2]) in _SIDES and _may_be_a_side(geometry, value, labels)
    if is_a_side or _are_clues_by_form(value) or (_is_named_for_clues(name) and _may_be_clues(value)):
        return f"clues in {quote(name)}"
    if _is_named_for_a_variant(name) and _YES.fullmatch(str(value).strip()):
        return f"the rule {quote(name)}"
    if other_rules := _other_rules_in(name, value):
        return f"other rules in {quote(name)} ({quote(other_rules[0])})"
    return None


def _may_be_a_side(geometry: Geometry, value: object, labels: Sequence[object]) -> bool:
    """Return whether a value has a mark or a gap for each row or column, spaced, with commas or packed."""
    counts = {len(labels)}
    if isinstance(value, str):
        text = value.strip()
        counts |= {len(text.split()), len(text.split(","))}
        if re.fullmatch(r"[0-9.?]+", text):
            counts.add(len(text))
    return not counts.isdisjoint(geometry.shape)


def _other_rules_in(name: str, value: object) -> list[object]:
    """Return those items of a value, or the value itself, that stand for other rules than the classic."""
    items = value if isinstance(value, list) else [value]
    if _is_named_for_rules(name):
        return [item for item in items if not _says_classic(item)]
    return [item for item in items if isinstance(item, str) and _names_a_variant(name, item)]


def _names_a_variant(column_name: str, text: str) -> bool:
    """Return whether a text names a variant. In a column of categories, a mention is enough."""
    if _has_a_word_of(column_name, _CATEGORY_WORDS):
        is_sudoku_x = text.strip().lower() == "x"
        if is_sudoku_x or variant_in_sentence(text):
            return True
    if folded(column_name) not in ID_NAMES and is_variant(text):
        return True
    is_one_word = len(text.split()) == 1
    return is_one_word and variant_in_link(text) is not None


def _says_classic(item: object) -> bool:
    """Return whether an item in a column of rules is empty, or names or turns on only the classic rules."""
    if isinstance(item, Mapping):
        return all(is_classic(str(rule)) for rule, is_on in item.items() if is_on)
    if isinstance(item, str):
        return is_classic(item)
    return not item


def _are_clues_by_form(value: object) -> bool:
    """Return whether a value is groups with their numbers, numbers beside the board, or names of cells."""
    if isinstance(value, Mapping):
        return any(isinstance(value.get(side), list) for side in _SIDES)
    if isinstance(value, list):
        return _is_a_list_of_groups(value)
    if isinstance(value, str):
        # An explanation names cells too, but has more words than cells.
        cell_count = len(_CELL_NAME.findall(value))
        return cell_count > 1 and cell_count > len(_WORD_OF_PROSE.findall(value))
    return False


def _is_a_list_of_groups(items: list[object]) -> bool:
    """Return whether a list holds groups of cells. A flat list of cells may only say where the givens are."""
    if not items or not isinstance(items[0], list | Mapping):
        return False
    if isinstance(items[0], Mapping) and _is_like_a_cage(items[0]):
        return True
    cell_names = _QUOTED_CELL_NAME.findall(str(items))
    return len(cell_names) > 1


def _is_like_a_cage(group: Mapping[object, object]) -> bool:
    """Return whether an object has cells or a sum, or is just one number and one list under any keys."""
    if "cells" in group or "sum" in group:
        return True
    type_names = sorted(type(value).__name__ for value in group.values())
    return type_names == ["int", "list"]


def _may_be_clues(value: object) -> bool:
    """Return whether a value under the name of clues may be some, unlike `30` or `north`."""
    if isinstance(value, Mapping):
        return any(value.values())
    if isinstance(value, list):
        return bool(value)
    return isinstance(value, str) and bool(_CLUE_TEXT.search(without_sizes(value)))


# What a name says.


def _has_a_word_of(name: str, words: set[str]) -> bool:
    return not words.isdisjoint(words_in(name))


def _key_words(name: str) -> list[str]:
    """Return the words of a column's name, or of the last key of a path, that say what it holds."""
    _, _, last_key = name.rpartition(".")
    return [word for word in words_in(last_key) if word not in _NEUTRAL_WORDS]


def _is_named_for_rules(name: str) -> bool:
    words = _key_words(name)
    return len(words) == 1 and words[0] in _RULES_NAMES


def _is_named_for_a_variant(name: str) -> bool:
    words = _key_words(name)
    is_short_for_diagonal = words == ["diag"] or words_in(name) == ["is", "x"]
    return is_short_for_diagonal or is_variant(" ".join(words))


def _is_named_for_clues(name: str) -> bool:
    return _has_a_word_of(name, _CLUE_WORDS) or _is_named_for_a_variant(name)
