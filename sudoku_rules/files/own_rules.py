"""Notices the rules and clues that a record brings with it, which the default ruleset would not apply."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from .. import advice, limits
from ..doubts import About, Doubt
from ..errors import quote
from ..geometry import Geometry, squarest
from .column_names import words_in

# How data sets and addresses name the variants that are bundled, and then the others.
_BUNDLED = {
    "diagonal": r"diagonal|(?<![a-z])(sudoku.?x|x.?sudoku)(?![a-z])",
    "anti-knight": r"anti.?knight",
    "anti-king": r"anti.?king",
    "non-consecutive": r"non.?consecutive",
    "windoku": r"windoku|hyper(?![a-z])|hypersudoku",
    "disjoint": r"disjoint",
    "asterisk": r"asterisk",
    "miracle": r"miracle",
}
_OTHERS = (
    r"killer|jigsaw|irregular|squiggly|nonomino|samurai|thermo|(?<![a-z])arrow|sandwich|kropki|skyscraper"
    r"|whisper|renban|palindrome|consecutive|even.?odd|odd.?even|greater.?than|futoshiki|kenken|kakuro"
)
_VARIANT = re.compile("|".join([*_BUNDLED.values(), _OTHERS]), re.IGNORECASE)
_CLASSIC_WORDS = {
    *("classic", "classical", "standard", "normal", "regular", "plain", "vanilla", "basic", "default"),
    *("original", "traditional", "none", "null", "nan", "false", "no", "sudoku", "rules", "apply"),
}
_SIZE = re.compile(r"[0-9]+ ?[x×] ?[0-9]+")

# Words in the name of a column: one that always names rules, one that may, and one that holds clues.
_RULES_WORDS = {"rules", "ruleset", "variant", "variants", "variation"}
_KIND_WORDS = {"type", "kind", "genre", "mode", "category", "style", "family", "game", "task"}
_CLUE_WORDS = {
    *("cage", "cages", "region", "regions", "rooms", "areas", "constraint", "constraints", "units"),
    *("sums", "dots", "inequalities"),
}
_YES = {"true", "yes", "1"}
_TWO_NUMBERS = re.compile(r"[0-9][^0-9.]+[0-9]")
_LINK = re.compile(r"\S+://\S+")

# In a map, nearly every cell touches another with its label. In a board, at most the blanks do.
_SHARE_THAT_TOUCH = 0.75
_FEWEST_LABELS = 3


def may_hold_rules(name: str) -> bool:
    """Whether a column's name is reason enough to look at each of its values."""
    words = set(words_in(name))
    return bool(words & (_RULES_WORDS | _KIND_WORDS | _CLUE_WORDS) or _VARIANT.search(name))


def doubt_about_column(geometry: Geometry, name: str, value: object, about: About) -> Doubt | None:
    """Return a doubt if one value of a column is rules or clues."""
    if not (found := _rules_in(geometry, name, value, 0)):
        return None
    remedy = _remedy(value)
    if isinstance(value, str) and set(words_in(name)) & _RULES_WORDS:
        by_column = f"if it names bundled rulesets, give --rules-column {name}; otherwise {remedy}"
        remedy = advice.either(command=by_column, python=remedy)
    subject = "comes" if about is About.RECORD else "the records come"
    return Doubt(about, f"{subject} with {found}, which would not be applied", remedy)


def doubt_about_text(geometry: Geometry, text: str) -> Doubt | None:
    """Return a doubt if the text that a board was found in is a link to a variant, or has a map too."""
    for link in _LINK.findall(text) if "://" in text else []:
        if variant := _VARIANT.search(link):
            cause = f"is in a link to a variant ({quote(variant[0])}), whose rules would not be applied"
            return Doubt(About.RECORD, cause, _remedy(link))
    cells = len(geometry.cells)
    if len(text) > 2 * cells and any(is_map(geometry, word) for word in re.findall(r"\w+", text)):
        return Doubt(About.RECORD, "comes with a map of regions, which would not be applied", _remedy(None))
    return None


def doubt_about_a_map(line: int) -> Doubt:
    """The doubt for a file in which what was read as a board is a map."""
    cause = f"line {line} has a map of regions and not a board, and the regions would not be applied"
    return Doubt(About.BOARDS, cause, "put them in a rule file, under `regions`")


def doubt_about_deletions(placed: str) -> Doubt:
    """The doubt for an answer that uses a candidate which its puzzle has deleted."""
    return Doubt(About.RECORD, f"has {placed}, a candidate that its puzzle deletes", _remedy(None))


def marks_areas(geometry: Geometry, labels: Sequence[object]) -> bool:
    """Whether there is a label for each cell, and equal labels lie together."""
    if len(labels) != len(geometry.cells):
        return False
    sizes = Counter(labels)
    if len(sizes) < _FEWEST_LABELS or 2 * max(sizes.values()) > len(labels):
        return False
    label_of = dict(zip(geometry.cells, labels, strict=True))
    alike = (pair for pair in geometry.pairs("orthogonal") if label_of[pair[0]] == label_of[pair[1]])
    return len(set().union(*alike)) >= _SHARE_THAT_TOUCH * len(labels)


def is_map(geometry: Geometry, labels: Sequence[object]) -> bool:
    """Whether the labels mark other areas than the rows, the columns or the boxes."""
    return marks_areas(geometry, labels) and not _marks_usual_units(geometry, labels)


def _marks_usual_units(geometry: Geometry, labels: Sequence[object]) -> bool:
    if len(labels) != len(geometry.cells):
        return False
    label_of = dict(zip(geometry.cells, labels, strict=True))
    height, width = geometry.size
    for shape in ((1, width), (height, 1), squarest(max(height, width))):
        units = next(geometry.tiles(shape))
        if len(units) == len(set(labels)) and all(len(set(map(label_of.get, unit))) == 1 for unit in units):
            return True
    return False


def labels_in(value: object) -> Sequence[object]:
    """The labels of what may be a map: packed or spaced text, rows, or a flat list."""
    if isinstance(value, str):
        words = re.findall(r"\w+", value)
        are_packed = len(set(map(len, words))) == 1 and len(words[0]) >= len(words)
        return "".join(words) if are_packed else words
    if not isinstance(value, list):
        return ()
    rows = (row if isinstance(row, list) else [row] for row in value)
    return labels_in(" ".join(str(label) for row in rows for label in row if isinstance(label, str | int)))


def _rules_in(geometry: Geometry, name: str, value: object, depth: int) -> str | None:
    """What a value brings, in words, or None."""
    value = _parsed(value)
    words = set(words_in(name))
    if isinstance(value, Mapping) and depth < limits.NESTING:
        inner = (_rules_in(geometry, str(key), item, depth + 1) for key, item in value.items())
        if found := next(filter(None, inner), None):
            return found
    labels = labels_in(value)
    if is_map(geometry, labels):
        return f"a map of regions in {quote(name)}"
    if _is_list_of_clues(value):
        return f"clues in {quote(name)}"
    if words & _RULES_WORDS and _names_other_rules(value):
        return f"other rules in {quote(name)} ({quote(value)})"
    if words & _KIND_WORDS and isinstance(value, str) and _VARIANT.search(value):
        return f"other rules in {quote(name)} ({quote(value)})"
    is_the_boxes = _marks_usual_units(geometry, labels)
    if (words & _CLUE_WORDS or _VARIANT.search(name)) and _has_clues(value) and not is_the_boxes:
        return f"clues in {quote(name)}"
    if _VARIANT.search(name) and str(value).strip().lower() in _YES:
        return f"the rule {quote(name)}"
    return None


def _parsed(value: object) -> object:
    """A table keeps a list or an object as JSON text."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _is_list_of_clues(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, Mapping) and not first.keys().isdisjoint(("cells", "sum"))


def _names_other_rules(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(value.values())
    if isinstance(value, list):
        return any(not isinstance(item, str) or _names_other_rules(item) for item in value)
    if not isinstance(value, str):
        return False
    return not _CLASSIC_WORDS.issuperset(re.findall(r"[^\W\d_]+", _SIZE.sub("", value.lower())))


def _has_clues(value: object) -> bool:
    """A count such as `30`, or a word such as `north`, is no clue."""
    if isinstance(value, Mapping):
        return any(value.values())
    if isinstance(value, list):
        return bool(value)
    return isinstance(value, str) and bool(_TWO_NUMBERS.search(value) or _VARIANT.search(value))


def _remedy(value: object) -> str:
    text = value if isinstance(value, str) else ""
    names = (name for name, pattern in _BUNDLED.items() if re.search(pattern, text, re.IGNORECASE))
    name = next(names, None)
    own = advice.ruleset(name) if name else advice.either(command="--rules FILE", python="load(FILE)")
    classic = advice.either(command=advice.ruleset("classic"), python=advice.switch("as_written"))
    return f"choose the rules with {own}, or give {classic} to judge by the classic ones alone"
