"""Takes out of a line what is never an item in any form: quotes, markup, dates, ids and a comment."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ..grid.alphabet import TO_NARROW
from ..grid.letters import letters_of
from .syntax import CACHED_SYNTAXES, Syntax

_YEAR = r"(?:19|20)\d\d"
DATE_OR_TIME = re.compile(
    r"(?<![\w.-])(?:"
    rf"{_YEAR}[-/.][01]\d[-/.][0-3]\d(?:T[\d:.]{{5,18}}Z?)?"  # 2024-05-31, or 2024-05-31T12:30:00Z
    rf"|[0-3]?\d(?P<mark>[-/.])[0-3]?\d(?P=mark){_YEAR}"  # 31.5.2024, or 05/31/2024
    r"|[0-2]\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?"  # 12:30, or 12:30:00.5
    r")(?![\w.-])"
)
# In `#2,…` and `Game # 2: …` the sign starts no comment.
_NUMBERED_ID = re.compile(r"(?<!\S)#[0-9]{1,7}\b|(?<=[^\W\d_] )# [0-9]{1,7}\b")
_COMMENT = re.compile(r"(?<!\S)#.*", re.DOTALL)
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]+)\*\*(?![\w*])")
_FULL_STOP_AFTER_A_LIST = re.compile(r"(?<=[\])])\.(?!\S)")  # it is no blank
# No word runs across it, and no row.
_STOP = ":"

_QUOTES = "\"'`“”‘’\ufeff\x1a"
_BARS = "|│┃║¦"


class _Markup(NamedTuple):
    """Markup that may stand between items, and the plain text that takes its place."""

    marks: str  # it is markup only where none of these is part of a symbol or a blank
    pattern: str
    replacement: str


_LATEX_COMMAND = (
    r"\\(?:begin|end|(?:text|cell)?color)\{[\w*!]+\}(?:\{[lcr|]+\})?"  # with arguments that are no items
    r"|\\[a-zA-Z]+|\\\\|\\[\[\]]"
)
_MARKUP = (
    _Markup("<>", r"<td\b[^<>]{0,200}>\s?</td>", " null "),  # an empty cell in HTML
    _Markup("<>", r"<t[dhr]\b[^<>]{0,200}>|</?[a-zA-Z]{1,12}/?>", " "),  # other attributes may hold a board
    _Markup("<>", r"<?--?>|<--?", " → "),  # an arrow, whose dashes are no blanks
    _Markup("\\{}", _LATEX_COMMAND, " "),
    _Markup("{}[]", r"\{", "["),
    _Markup("{}[]", r"\}", "]"),
    _Markup("$", r"\$", " "),
    _Markup("&", r"&", ","),  # what parts cells in LaTeX
)
_MAY_BE_MARKUP = re.compile(r"[<>\\{}$&]")
_ENTITY = re.compile(r"&#?\w{1,8};")


def cleaned(syntax: Syntax, text: str) -> str:
    """Return a line with only its words and their punctuation, in plain characters."""
    if not text.isascii():
        text = _with_whole_letters(syntax, text)
    text = text.translate(_plain_marks(syntax))
    if "**" in text and "*" not in syntax.symbol_characters:
        text = _less_bold(syntax, text)
    if _MAY_BE_MARKUP.search(text):
        text = _less_markup(syntax, text)
    if "]." in text or ")." in text:
        text = _FULL_STOP_AFTER_A_LIST.sub("", text)
    if "#" in text and syntax.is_punctuation("#"):
        text = _COMMENT.sub("", _NUMBERED_ID.sub(_STOP, text))
    may_have_a_date = "20" in text or "19" in text or ":" in text  # this is much faster than the pattern
    if may_have_a_date and syntax.is_punctuation(_STOP):
        text = DATE_OR_TIME.sub(lambda date: date[0] if _is_a_packed_row(syntax, date[0]) else _STOP, text)
    return text


def _is_a_packed_row(syntax: Syntax, date: str) -> bool:
    """Return whether what looks like a date is a row, as `3.25.1946` is. No row has two kinds of blank."""
    return len(date) in syntax.row_sizes and "0" not in date and syntax.all_known(date)


@lru_cache(CACHED_SYNTAXES)
def _plain_marks(syntax: Syntax) -> dict[int, int | None]:
    """Return a table for `str.translate` that drops quotes, and turns other punctuation into ASCII."""
    table: dict[int, int | None] = {}
    for wide, narrow in TO_NARROW.items():
        if not chr(narrow).isalnum() and syntax.is_punctuation(chr(wide) + chr(narrow)):
            table[wide] = narrow
    if syntax.is_punctuation("|"):
        table |= {ord(bar): ord("|") for bar in syntax.punctuation(_BARS)}
    table |= {ord(quote): None for quote in syntax.punctuation(_QUOTES)}
    return table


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

    return syntax.word.sub(spaced_out, text)


def _less_bold(syntax: Syntax, text: str) -> str:
    """Return a line without its bold type. Asterisks that fill out a packed row or board are blanks."""
    if _has_a_packed_row(syntax, syntax.word.findall(text)):
        return text
    # Splitting by the words of a board's length puts those at the odd positions.
    parts = re.split(rf"(?<![^\s,;:])([^\s,;:]{{{syntax.cell_count}}})(?![^\s,;:])", text)
    parts[::2] = [_BOLD.sub(r" \1 ", part) for part in parts[::2]]
    return "".join(parts)


def _has_a_packed_row(syntax: Syntax, words: list[str]) -> bool:
    """Return whether words of one length make a row with `**` in it, and are not items in bold type."""
    groups = ("".join(group) for _, group in groupby(words, len))
    rows = [group for group in groups if len(group) in syntax.row_sizes and syntax.all_known(group)]
    has_a_row = any("**" in row for row in rows)
    unbolded = [word.strip("*") for word in words]
    are_items = len(words) >= syntax.width and all(unbolded) and syntax.all_known(unbolded)
    return has_a_row and not are_items


def _less_markup(syntax: Syntax, text: str) -> str:
    """Return a line without its HTML and LaTeX."""
    if "&" in text and syntax.is_punctuation("&;"):
        import html  # only here, since its table of entities is slow to load

        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    for markup in _MARKUP:
        if syntax.is_punctuation(markup.marks):
            text = re.sub(markup.pattern, markup.replacement, text)
    return text
