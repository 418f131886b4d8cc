"""Passes over the lines of a long text that cannot start a board, without cutting them up.

All the text is turned into an outline in a few calls, with one mark for each character that matters.
"""

from collections.abc import Iterator
from functools import lru_cache

from ..syntax import CACHED_SYNTAXES, Syntax

# The marks of an outline. Spaces and other punctuation are left out of it.
_ITEM = "i"  # a character that an item may have
_OTHER = "o"  # any other letter or digit
_DELIMITER = ","
_BAR = "|"
_MARKUP = "<"

_MARK_OF_PUNCTUATION = {
    "\n": "\n",
    **dict.fromkeys(",;\t&，", _DELIMITER),
    **dict.fromkeys("|│┃║¦", _BAR),
    **dict.fromkeys("<\\", _MARKUP),
}
_WORDS_FOR_BLANKS = "None", "null", "nan", "NaN"
# The usual mark for a blank that we do not read. Such a board is reported, so it must be found.
_UNKNOWN_BLANKS = "xX"
# Two boxes have this many bars, and a row in HTML or LaTeX has more marks than that.
_FEWEST_FRAME_MARKS = 3


class _Outliner(dict[int, str | None]):
    """A table for `str.translate`, which is filled in as characters are met."""

    def __init__(self, syntax: Syntax) -> None:
        characters = "".join(syntax.alphabet.characters - {" "})
        self._syntax = syntax
        self._item_characters = {*characters, *characters.lower(), *characters.upper(), *_UNKNOWN_BLANKS}

    def __missing__(self, point: int) -> str | None:
        character = chr(point)
        mark: str | None
        if character in self._item_characters or character.isdigit():
            mark = _ITEM
        elif character in _MARK_OF_PUNCTUATION:
            mark = _MARK_OF_PUNCTUATION[character]
        elif not character.isspace() and self._syntax.is_known(character):
            mark = _ITEM
        else:
            mark = _OTHER if character.isalnum() else None
        self[point] = mark
        return mark


_outliner_for = lru_cache(CACHED_SYNTAXES)(_Outliner)


def likely_starts(syntax: Syntax, texts: list[str]) -> Iterator[int]:
    """Yield the index of each line that may start half a board or more, or something that ends the text."""
    text = "\n".join(texts)
    for word in _WORDS_FOR_BLANKS:
        text = text.replace(word, "0")
    outlines = text.translate(_outliner_for(syntax)).split("\n")
    nearly_a_row = _ITEM * max(1, min(syntax.row_sizes) - 1)

    neighbours: list[int] = []  # the lines that may be rows, since the last that is text
    for index, outline in enumerate(outlines[: len(texts)]):
        if not outline:
            continue
        if _may_have_a_row(outline, nearly_a_row):
            neighbours.append(index)
        elif neighbours:
            is_last_line = index == len(texts) - 1
            yield from neighbours if is_last_line else _if_enough(syntax, neighbours, outlines)
            neighbours = []
    yield from neighbours


def _may_have_a_row(outline: str, nearly_a_row: str) -> bool:
    if _OTHER not in outline or _DELIMITER * 2 in outline or outline.startswith(_MARKUP):
        return True
    if outline.count(_BAR) >= _FEWEST_FRAME_MARKS or outline.count(_MARKUP) >= _FEWEST_FRAME_MARKS:
        return True
    return nearly_a_row in outline.replace(_DELIMITER, "").replace(_BAR, "").replace(_MARKUP, "")


def _if_enough(syntax: Syntax, indexes: list[int], outlines: list[str]) -> list[int]:
    """Return all of some neighbouring lines if they could be half a grid, and else those of half a board."""
    if 2 * len(indexes) >= syntax.height:
        return indexes
    return [
        index
        for index in indexes
        if syntax.is_half_a_board(len(outlines[index]) - outlines[index].count(_OTHER))
    ]
