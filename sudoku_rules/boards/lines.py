"""Decides what one line of text is: whole boards, one row of a board, or neither."""

import re
import unicodedata

from ..grid.letters import letters_of
from .recognisers import CORNER, Line, Role, exact_cells, packed_boards, recognise, whole_line
from .syntax import Items, Rows, Syntax
from .tokens import Tokens, are_of_one_length

_FENCE = re.compile(r"\s*(?P<marks>```|~~~)[`~]*[a-z]{0,12}\s*")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]+)\*\*(?![\w*])")
_MAY_BE_MARKUP = re.compile(r"[<>\\{}$&]")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
# A list of rows opens itself and at least two of them.
_FEWEST_OPENING_BRACKETS = 3


def read_line(syntax: Syntax, text: str) -> Line:
    """Return what a line is, once any quotes, markup and comment are taken out of it."""
    text = text.rstrip("\r\n")
    # A packed row is the commonest line, and needs no tokens.
    if len(text) in syntax.row_sizes and syntax.row_characters.issuperset(text):
        return whole_line(syntax, text)
    if syntax.gaps and (line := _line_with_filled_gaps(syntax, text)):
        return line
    if not text.isascii():
        text = _with_whole_letters(syntax, text).translate(syntax.narrow)
    if not text.strip(" "):
        return Line(Role.EMPTY)
    if is_fence(syntax, text):
        return Line(Role.HEADING)
    text = _less_markup(syntax, text)
    line = _recognise_less_comment(syntax, text)
    if uneven := _uneven_rows(syntax, text, line):
        return line._replace(uneven=uneven)
    return line


def is_fence(syntax: Syntax, text: str) -> bool:
    """Return whether a line opens or closes a block of code in Markdown."""
    fence = _FENCE.fullmatch(text)
    return fence is not None and not syntax.all_known(fence["marks"])


def _line_with_filled_gaps(syntax: Syntax, text: str) -> Line | None:
    """Return the line of a multi-grid whose gaps are all filled with one mark, or None if it is not that."""
    is_border = syntax.border_characters.issuperset(text) and CORNER.search(text)
    if is_border:
        return None
    cuts: list[Items] = [text] if syntax.alphabet.packs else []
    cuts.append(text.split())
    cuts.append([field.strip() for field in text.split(",")])
    for words in cuts:
        for places in syntax.gaps.get(len(words), ()):
            if _has_cells_only_at(syntax, words, places):
                return whole_line(syntax, words)
    return None


def _has_cells_only_at(syntax: Syntax, words: Items, places: frozenset[int]) -> bool:
    """Return whether there are symbols or blank marks at those places, and any one filler at all others."""
    fillers = {word for place, word in enumerate(words) if place not in places}
    if len(fillers) != 1:
        return False
    inside = [words[place] for place in places]
    return all(map(str.strip, inside)) and syntax.all_known(inside)


def _with_whole_letters(syntax: Syntax, text: str) -> str:
    """Return text with accents joined to their letters, and packed letters of several code points apart."""
    text = unicodedata.normalize("NFC", text)
    if syntax.alphabet.packs:
        return text

    def spaced_out(match: re.Match[str]) -> str:
        word = match[0]
        if word.isascii() or syntax.is_known(word):
            return word
        letters = letters_of(word)
        return " ".join(letters) if syntax.is_mostly_known(letters) else word

    return syntax.label.sub(spaced_out, text)


def _less_markup(syntax: Syntax, text: str) -> str:
    """Return a line without its quotes, bold type, HTML and LaTeX."""
    text = syntax.quotes.sub("", text)
    if "**" in text and not _are_asterisks_cells(syntax, text):
        text = _BOLD.sub(r" \1 ", text)
    if _MAY_BE_MARKUP.search(text):
        for markup in syntax.markup:
            text = markup.pattern.sub(markup.replacement, text)
    return text


def _are_asterisks_cells(syntax: Syntax, text: str) -> bool:
    """Return whether `*` is a symbol, or the line is sound with its asterisks as blanks."""
    if "*" in syntax.alphabet.symbols:
        return True
    tokens = Tokens(syntax, text)
    return bool(packed_boards(tokens) or exact_cells(tokens))


def _recognise_less_comment(syntax: Syntax, text: str) -> Line:
    """Return what a line is without its comment, unless the `#` turns out to start none."""
    comment = syntax.comment.search(text)
    if comment is None:
        return recognise(Tokens(syntax, text))
    before_comment = recognise(Tokens(syntax, text[: comment.start()]))

    # In `Game #2: …` the sign belongs to an id, and the board comes after it.
    after_sign = comment[0].strip().removeprefix("#")
    may_be_id = before_comment.role is Role.HEADING or after_sign[:1].isdigit()
    if not may_be_id:
        return before_comment
    whole = recognise(Tokens(syntax, text))
    has_separate_cells = not all(isinstance(part, str) for part in whole.parts)
    # With neither, it is a packed board that has been commented out.
    if whole.role is Role.BOARDS and (whole.extras or has_separate_cells):
        return whole
    return before_comment


def _uneven_rows(syntax: Syntax, text: str, line: Line) -> Rows | None:
    """Return the rows of a line's one board, if they are lists of different lengths.

    Such rows can come to a whole board only by accident.
    """
    if line.role is not Role.BOARDS or len(line.parts) != 1:
        return None
    has_empty_fields = not all(line.parts[0])  # which the rows below would not count
    if has_empty_fields or text.count("[") < _FEWEST_OPENING_BRACKETS:
        return None
    lists = [syntax.label.findall(inside) for inside in _INNER_LIST.findall(text)]
    rows = Rows(words for words in lists if words)
    height, _ = syntax.geometry.shape
    if len(rows) == height and not are_of_one_length(rows):
        return rows
    return None
