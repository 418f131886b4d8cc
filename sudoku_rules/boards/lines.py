"""Decides what one line of text is: whole boards, one row of a board, or neither."""

import re
import unicodedata

from ..grid.letters import letters_of
from .recognisers import CORNER, Line, Role, exact_cells, packed_boards, recognise, whole_line
from .syntax import Rows, Syntax
from .tokens import Tokens

_FENCE = re.compile(r"\s*(```|~~~)[`~]*[a-z]{0,12}\s*")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]+)\*\*(?![\w*])")
_MAY_BE_MARKUP = re.compile(r"[<>\\{}$&]")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")


def read_line(syntax: Syntax, text: str) -> Line:
    text = text.rstrip("\r\n")
    if len(text) in syntax.row_sizes and syntax.row_characters.issuperset(text):
        return whole_line(syntax, text)
    if syntax.gaps and (line := _with_filler(syntax, text)):
        return line
    if not text.isascii():
        text = _with_whole_letters(syntax, text).translate(syntax.narrow)
    if not text.strip(" "):
        return Line(Role.EMPTY)
    if is_fence(syntax, text):
        return Line(Role.HEADING)
    text = syntax.quotes.sub("", text)
    # Asterisks are blanks if the line is sound with them, and otherwise bold type.
    if "**" in text and "*" not in syntax.alphabet.symbols:
        tokens = Tokens(syntax, text)
        text = text if packed_boards(tokens) or exact_cells(tokens) else _BOLD.sub(r" \1 ", text)
    if _MAY_BE_MARKUP.search(text):
        for markup, plain in syntax.markup:
            text = markup.sub(plain, text)
    line = _less_comment(syntax, text)
    if line.role is Role.BOARDS and len(line.parts) == 1 and all(line.parts[0]) and text.count("[") > 2:
        # Rows of uneven length can come to a whole board only by accident.
        rows = Rows(filter(None, map(syntax.label.findall, _INNER_LIST.findall(text))))
        if len(rows) == syntax.geometry.shape[0] and len(set(map(len, rows))) > 1:
            return line._replace(uneven=rows)
    return line


def is_fence(syntax: Syntax, text: str) -> bool:
    """Whether a line opens or closes a block of code in Markdown."""
    return bool(_FENCE.fullmatch(text)) and not syntax.all_known(text.strip()[0])


def _with_whole_letters(syntax: Syntax, text: str) -> str:
    """Joins accents to their letters, and spaces out packed letters that are longer than a code point."""
    text = unicodedata.normalize("NFC", text)
    if syntax.alphabet.packs:
        return text

    def spaced(word: re.Match[str]) -> str:
        if syntax.all_known([word[0]]) or word[0].isascii():
            return word[0]
        letters = letters_of(word[0])
        return " ".join(letters) if syntax.is_mostly_known(letters) else word[0]

    return syntax.label.sub(spaced, text)


def _less_comment(syntax: Syntax, text: str) -> Line:
    if not (comment := syntax.comment.search(text)):
        return recognise(Tokens(syntax, text))
    # In `Game #2: …` the sign belongs to an id, and the board comes after it.
    line = recognise(Tokens(syntax, text[: comment.start()]))
    if line.role is Role.HEADING or comment[0].strip()[1:2].isdigit():
        whole = recognise(Tokens(syntax, text))
        is_separated = not all(isinstance(part, str) for part in whole.parts)
        return whole if whole.role is Role.BOARDS and (whole.extras or is_separated) else line
    return line


def _with_filler(syntax: Syntax, text: str) -> Line | None:
    """A multi-grid line whose gaps are all filled with one mark, which may be any."""
    for cells in (text if syntax.alphabet.packs else (), text.split(), list(map(str.strip, text.split(",")))):
        for places in syntax.gaps.get(len(cells), ()):
            inside = [cells[place] for place in places]
            filler = {cell for place, cell in enumerate(cells) if place not in places}
            is_border = syntax.border_characters.issuperset(text) and CORNER.search(text)
            if (
                len(filler) == 1
                and all(map(str.strip, inside))
                and syntax.all_known(inside)
                and not is_border
            ):
                return whole_line(syntax, cells)
    return None
