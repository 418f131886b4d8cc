"""Reads the one board that a piece of text is."""

from collections.abc import Sequence

from .. import limits
from ..errors import Misfit, quote
from ..grid.alphabet import UNKNOWN
from .forms import Fit
from .items import read_items
from .lines import Line, LineAt, line_finder
from .loose.proposals import plain_forms
from .notation import Notation
from .reader import read_by
from .reading import Reading, ReadResult
from .rows import read_row
from .syntax import SPREADSHEET_NUMBER, Items, Syntax, syntax_of
from .written import Stretch, encode

_MIB = 1 << 20


def read_text(notation: Notation, text: str) -> ReadResult:
    """Read the one board that a text is."""
    # A packed board is the commonest text, and one call turns it into codes.
    if len(text) == notation.cell_count and text.isascii():
        codes = text.encode().translate(notation.alphabet.character_table)
        if UNKNOWN not in codes:
            needs_a_closer_look = notation.layers or "0" in text
            return read_items(notation, text) if needs_a_closer_look else Reading(codes)

    stripped = text.strip()
    if not stripped:
        return Misfit("is empty")
    if len(text) > limits.LINE_BYTES:
        return Misfit(f"is past the limit of {limits.LINE_BYTES // _MIB} MiB of text")
    syntax = syntax_of(notation)
    # Rows with holes may be too short to be known as rows.
    if syntax.has_gaps and (items := _items_in_any_layout(syntax, text)):
        return read_items(notation, items)
    if SPREADSHEET_NUMBER.fullmatch(stripped):
        return encode(notation, stripped)
    return _read_by_lines(notation, text)


def _items_in_any_layout(syntax: Syntax, text: str) -> Items | None:
    """Return the words or the characters of a text, if they are just a board's cells."""
    words = text.split()
    if len(words) == syntax.cell_count and syntax.all_known(words):
        return words
    characters = "".join(words)
    if syntax.alphabet.packs and len(characters) == syntax.cell_count and syntax.all_known(characters):
        return characters
    return None


def _read_by_lines(notation: Notation, text: str) -> ReadResult:
    """Search a text for boards, and require that it holds one and no other items."""
    texts = text.splitlines()
    line_at = line_finder(syntax_of(notation), texts)
    boards: list[ReadResult] = []
    stretches: dict[int, Stretch] = {}  # by the index of the line on which each starts
    start = 0
    while start < len(texts) and len(boards) <= 1:
        stretch = stretches[start] = read_by(None, line_at, start)
        boards += [encode(notation, written) for written in stretch.boards]
        start = stretch.end

    if not boards:
        return _why_no_board(notation, text)
    for board in boards:
        if not isinstance(board, Reading):
            return board
    if len(boards) > 1:
        return Misfit("holds more than one board")
    if strays := _stray_items(syntax_of(notation), line_at, stretches):
        return Misfit(f"has {quote(' '.join(strays))} beside its {notation.cell_count} cells")
    return boards[0]


def _why_no_board(notation: Notation, text: str) -> ReadResult:
    """Return what is wrong with a text as items, whatever its lines were taken for."""
    words = text.split()
    seems_packed = notation.alphabet.packs and not syntax_of(notation).are_items(words[1:])
    items = "".join(words) if seems_packed or len(words) == 1 else words
    read = read_items(notation, items)
    if isinstance(read, Reading):
        return Misfit("is not laid out as one line or as a grid")
    return read


def _stray_items(syntax: Syntax, line_at: LineAt, stretches: dict[int, Stretch]) -> Sequence[str] | None:
    """Return the first words beside a board that could be items.

    A file may have ids and ratings beside a board. In a single board they would be cells too many.
    """
    is_above_the_board = True
    for start, stretch in stretches.items():
        line = line_at(start)
        assert line is not None
        if stretch.boards:
            is_above_the_board = False
            words = stretch.beside if stretch.is_one_line else []
        else:
            may_be_a_title = is_above_the_board and start == 0
            words = [] if may_be_a_title or line.is_drawing else line.words
        if syntax.are_items(words):
            return words
    return None


def items_of_row(notation: Notation, text: str) -> Items:
    """Return the items of a row that is text. Unless it is items and nothing else, each character is one."""
    line = Line(syntax_of(notation), text)
    rows = [read_row(form, line) for form in plain_forms(line)]
    bare_rows = [row for row in rows if row.fit is not Fit.NONE and not row.has_caption]
    bare_rows = [row for row in bare_rows if not line.syntax.word.search(row.after)]
    if not bare_rows:
        return text
    return min(bare_rows, key=lambda row: row.fit.value).items
