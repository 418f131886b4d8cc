"""One line of text, with all that can be said of it before its form is known."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from .cleaning import cleaned
from .filler import items_with_filler
from .forms import Form, Parts, Row
from .syntax import Syntax

_FENCE = re.compile(r"\s*(?P<marks>```|~~~)[`~]*[a-z]{0,12}\s*")
# What only a border has, and a row of blanks has not: a corner, a drawn line, or Markdown's `:-`.
_CORNER = re.compile(r"[+=─━┄-═╒-╿]|[.'*]--|--[.'*]|:-|-:")
EMPTY_FIELD = re.compile(r"[,;] *+[,;]|\t *+\t")
_NO_BORDER_MARKS = frozenset("?!@✗✘❌\ufffd")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# More empty lines and borders in a row than this end a grid.
_LONGEST_GAP = 8


class Line:
    """A line, cleaned and cut into words. `gaps` has the text before each word, and after the last."""

    def __init__(self, syntax: Syntax, raw: str) -> None:
        self.syntax = syntax
        self.raw = raw.rstrip("\r\n")
        self.text = cleaned(syntax, self.raw)
        parts = syntax.word.split(self.text)
        self.words: list[str] = parts[1::2]
        self.gaps: list[str] = parts[::2]
        self.items_with_filler = items_with_filler(syntax, self.raw)
        # It has no letter, digit or symbol, outside any comment. It may still be a row of blanks.
        self.is_drawing = self._has_only_marks()
        # A line is looked at from several lines above it, so `rows.py` keeps here what it has made of it.
        self.rows: dict[Form, Row] = {}
        self.cuts: dict[Form, list[Parts]] = {}

    @property
    def is_empty(self) -> bool:
        return not self.raw.strip()

    @property
    def is_fence(self) -> bool:
        """Whether it opens or closes a block of code in Markdown."""
        fence = _FENCE.fullmatch(self.raw)
        return fence is not None and not self.syntax.all_known(fence["marks"])

    def _has_only_marks(self) -> bool:
        has_a_date = ":" in self.text and has_letter_or_digit(self.raw)
        if has_a_date or self.items_with_filler or has_letter_or_digit(self.text):
            return False
        return self.syntax.symbol_characters.isdisjoint(self.text) and not self.is_fence

    @property
    def is_surely_a_border(self) -> bool:
        """Whether it is a drawing that no row of blanks looks like."""
        return self.is_drawing and _CORNER.search(self.text) is not None

    @property
    def is_ruling_or_empty(self) -> bool:
        """Whether it is a drawing that is more likely to stand between rows than to be one."""
        return self.is_drawing and not self.is_dots

    @property
    def could_be_a_border(self) -> bool:
        """Whether it is a drawing, with none of the marks that stand for blanks or for a failure instead."""
        return self.is_ruling_or_empty and _NO_BORDER_MARKS.isdisjoint(self.text)

    @property
    def is_dots(self) -> bool:
        """Whether its words are all dots. Those are more often blanks than a border."""
        return bool(self.words) and self.is_drawing and set("".join(self.words)) == {"."}

    @cached_property
    def may_have_a_row(self) -> bool:
        """Whether it has half a row's worth of items or of places for them. Most prose has not."""
        syntax = self.syntax
        item_count = sum(map(syntax.most_items_in, self.words))
        delimiter_count = sum(map(self.text.count, syntax.delimiters))
        has_places = self.text.count("|") > 1 or len(self.raw) == syntax.width
        return has_places or 2 * max(item_count, delimiter_count + 1) >= min(syntax.row_sizes)

    def text_before(self, position: int) -> str:
        """Return all that stands before the word at a position."""
        return _woven(self.gaps[: position + 1], self.words[:position])

    def text_from(self, position: int) -> str:
        """Return all that stands after the word before a position."""
        return _woven(self.gaps[position:], self.words[position:])

    def text_of(self, positions: range) -> str:
        """Return the text from the first of some words to the last."""
        inner_gaps = self.gaps[positions.start + 1 : positions.stop]
        return _woven(self.words[positions.start : positions.stop], inner_gaps)

    def with_breaks(self, positions: range) -> list[str]:
        """Return some words, and each gap between them that breaks a run and so stands for an item."""
        items = [self.words[positions.start]]
        for position in positions[1:]:
            gap = self.gaps[position]
            if not self.syntax.is_separator(gap) or EMPTY_FIELD.search(gap):
                items.append(gap.strip() or gap)
            items.append(self.words[position])
        return items

    def runs(self, belongs: Sequence[object]) -> list[range]:
        """Return the positions of each run of words that have only separators between them.

        `belongs` has a value for each word. A word with a false one is in no run, and those of one run have
        equal ones.
        """
        is_separator = self.syntax.is_separator
        runs = []
        start = 0
        for stop in range(1, len(belongs) + 1):
            goes_on = (
                stop < len(belongs) and belongs[stop] == belongs[start] and is_separator(self.gaps[stop])
            )
            if not goes_on:
                if belongs[start]:
                    runs.append(range(start, stop))
                start = stop
        return runs


# Returns the line of a text that has some index, or None past the end.
LineAt = Callable[[int], Line | None]


def line_finder(syntax: Syntax, texts: Sequence[str]) -> LineAt:
    """Return the `line_at` of some lines. Each is cleaned only when it is first asked for."""
    lines: dict[int, Line] = {}

    def line_at(index: int) -> Line | None:
        if index >= len(texts):
            return None
        if index not in lines:
            lines[index] = Line(syntax, texts[index])
        return lines[index]

    return line_at


def lines_from(
    line_at: LineAt, start: int, is_passed_over: Callable[[Line], bool]
) -> Iterator[tuple[int, Line]]:
    """Yield each line that is not passed over, with its index, until a long gap."""
    index = start
    gap_length = 0
    while gap_length <= _LONGEST_GAP and (line := line_at(index)):
        if is_passed_over(line):
            gap_length += 1
        else:
            gap_length = 0
            yield index, line
        index += 1


def has_letter_or_digit(text: str) -> bool:
    return _LETTER_OR_DIGIT.search(text) is not None


def _woven(firsts: Sequence[str], seconds: Sequence[str]) -> str:
    """Return some texts joined, with one of the `seconds` between each two of the `firsts`."""
    parts = [""] * (len(firsts) + len(seconds))
    parts[::2] = firsts
    parts[1::2] = seconds
    return "".join(parts)
