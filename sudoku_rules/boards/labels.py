"""The labels and the captions that may stand above and beside the rows of a grid."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from .lines import Line
from .syntax import Items, Syntax

# A caption that ends in the number of its row: `3:`, or `Here is row 3:`.
_ROW_NUMBER = re.compile(r"(?:^\W*|\b(?:row|line|r)[ _]?#?)(?P<number>[0-9]{1,3})\W*$", re.IGNORECASE)
# The number is looked for in this many characters before the items, which bounds the work on a long line.
_ROW_NUMBER_REACH = 40
_COLUMN_OR_BOX_CAPTION = re.compile(
    r"^\W*(?:(?:col(?:umn)?|box|block|subgrid|quadrant)\b|(?:col|box|c|b)[0-9]+\W*$)", re.IGNORECASE
)
# What may stand around the number of a label: `r03`, `Col 3`, `3.`
_NUMBERED_LABEL = re.compile(r"(?:row|r|col|c)? ?0*(?P<number>[0-9]{1,3})[.):]?", re.IGNORECASE)
WORDS_FOR_A_BOARD = "grid", "puzzle", "sudoku", "board"
_WORDS_OF_TITLES = *WORDS_FOR_A_BOARD, "game", "level", "problem", "case", "test"
_BULLETS = ("-", "*")
# Some grids skip the letter I, so the next label may be two letters on.
_LONGEST_LETTER_STEP = 2
# In a smaller grid, cells too often count up by chance to be taken for labels.
FEWEST_LABELS = 3
# The first row of every grid is looked at, and the same few words come again and again.
_CACHED_LABELS = 1024


def are_counting(syntax: Syntax, labels: Items) -> bool:
    """Return whether labels run 1 2 3, 0 1 2, A B C, or through the ruleset's symbols in order."""
    words = list(map(_bare_label, labels))
    if count_up(words) or _are_letters_in_order(words):
        return True
    symbols = syntax.alphabet.symbols
    return tuple(words) in (symbols[: len(words)], ("0", *symbols)[: len(words)])


def count_up(words: list[str]) -> bool:
    """Return whether the words are the numbers from 1, or from 0, in order."""
    first = 0 if words[:1] == ["0"] else 1
    return all(word == str(number) for number, word in enumerate(words, first))


@lru_cache(_CACHED_LABELS)
def _bare_label(label: str) -> str:
    numbered = _NUMBERED_LABEL.fullmatch(label)
    return numbered["number"] if numbered else label.rstrip(".):")


def _are_letters_in_order(words: Sequence[str]) -> bool:
    if not all(len(word) == 1 and word.isalpha() for word in words):
        return False
    steps = (ord(later) - ord(earlier) for earlier, later in pairwise(words))
    return all(1 <= step <= _LONGEST_LETTER_STEP for step in steps)


def is_header(line: Line) -> bool:
    """Return whether a line has a label for each column, in order, and perhaps a word in its corner."""
    syntax = line.syntax
    if syntax.width < FEWEST_LABELS:
        return False
    labels: Items = line.words
    if len(labels) == syntax.width + 1 and not syntax.is_like_an_item(labels[0]):
        labels = labels[1:]
    if len(labels) < syntax.width:
        labels = "".join(labels)
    return len(labels) == syntax.width and are_counting(syntax, labels)


def is_numbered_title(line: Line) -> bool:
    """Return whether a line is a title such as `Grid 0001`, whose number is no packed row."""
    match line.words:
        case [word, number]:
            return number.isdigit() and line.gaps[1] == " " and word.casefold() in _WORDS_OF_TITLES
    return False


def are_row_labels(syntax: Syntax, labels: Sequence[str], rows: Sequence[Items]) -> bool:
    """Return whether what stands beside some rows is labels: they count up, or are names, or are bullets."""
    if are_counting(syntax, labels):
        return True
    is_a_name = [not syntax.is_like_an_item(label) and not label[:1].isdigit() for label in labels]
    if all(is_a_name):
        return not are_numbered_out_of_order(syntax, labels)
    bullet = labels[0]
    if bullet not in _BULLETS or set(labels) != {bullet}:
        return False
    return not any(bullet in items for items in rows)  # or it may be a blank, and each row too long


def are_numbered_out_of_order(syntax: Syntax, captions: Sequence[str]) -> bool:
    """Return whether every caption ends in the number of a row, and those numbers are not in order."""
    numbers = []
    for caption in captions:
        numbered = _ROW_NUMBER.search(caption[-_ROW_NUMBER_REACH:])
        if numbered is None:
            return False
        numbers.append(numbered["number"])
    return not are_counting(syntax, numbers)


def names_a_column_or_box(caption: str) -> bool:
    """Return whether a caption says that its items are a column or a box, and no row at all."""
    return _COLUMN_OR_BOX_CAPTION.match(caption) is not None


def are_rising(labels: Sequence[str]) -> bool:
    """Return whether labels go up, though some may be missing or repeated."""
    # Of two numbers, the shorter is the smaller.
    keys = [(len(label), label) for label in map(_bare_label, labels)]
    return len(set(keys)) > 1 and keys == sorted(keys)
