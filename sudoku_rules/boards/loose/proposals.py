"""The forms that are worth trying on a board that starts on some line."""

from collections.abc import Iterator

from ..forms import Captions, Cut, Fit, Form, Span
from ..labels import FEWEST_LABELS, is_header
from ..lines import EMPTY_FIELD, Line, LineAt, lines_from
from ..rows import read_row

# Before, after, or on both sides.
_LABEL_PLACES = (True, False), (True, True), (False, True)
# Two boxes have this many bars.
_FEWEST_BARS = 3
# A caption and a note may have this many words. The limit saves cutting up a long line in every way.
_MOST_WORDS_BESIDE_A_ROW = 100


def forms_for(line_at: LineAt, start: int) -> Iterator[Form]:
    """Yield each form in which a line could start a board, in the order of preference."""
    line = line_at(start)
    assert line is not None
    syntax = line.syntax

    yield Form(Span.BOARD)
    for delimiter in syntax.delimiters.replace("|", ""):
        has_a_field_for_each_cell = syntax.is_half_a_board(line.text.count(delimiter) + 1)
        if has_a_field_for_each_cell and delimiter in line.text:
            yield Form(Span.BOARD, Cut.FIELDS, delimiter)
    is_too_long_for_a_row = len(line.words) > 2 * syntax.width + _MOST_WORDS_BESIDE_A_ROW
    if syntax.height == 1 or is_too_long_for_a_row:
        return

    if is_header(line):
        yield from _forms_under_a_header(line_at, start)
    yield from _forms_of_row(line)
    if len(line.words) == 1 and syntax.is_like_an_item(line.words[0]):
        yield Form(Span.CELL)


def _forms_under_a_header(line_at: LineAt, start: int) -> Iterator[Form]:
    """Yield the forms of the first row below a line of labels, if something sets that line apart from it."""
    header = line_at(start)
    below = next(lines_from(line_at, start + 1, lambda line: line.is_ruling_or_empty), None)
    if header is None or below is None:
        return
    _, line = below
    under_the_header = line_at(start + 1)
    is_ruled_off = (
        under_the_header is not None and under_the_header.is_drawing and not under_the_header.is_empty
    )
    for form in _forms_of_row(line):
        is_like_the_rows = not form.label_count and form.captions is Captions.NONE
        is_like_the_rows = is_like_the_rows and read_row(form, header).fit is Fit.WHOLE
        if is_ruled_off or not is_like_the_rows:
            yield form._replace(has_header=True)


def _forms_of_row(line: Line) -> Iterator[Form]:
    """Yield the forms in which a line is a row, whole or not."""
    unlabelled = list(plain_forms(line))
    # A space is taken for a blank only if nothing else will do. What stands outside boxes is a caption.
    by_place = [form for form in unlabelled if form.cut in (Cut.BOXES, Cut.CHARACTERS)]
    by_marks = [form for form in unlabelled if form not in by_place]
    labelled = []
    if line.syntax.height >= FEWEST_LABELS:
        for before, after in _LABEL_PLACES:
            labelled += [form._replace(has_label_before=before, has_label_after=after) for form in by_marks]

    for form in (*by_marks, *labelled, *by_place):
        if form.label_count and not _has_room_for_labels(form, line):
            continue
        row = read_row(form, line)
        if row.fit is Fit.NONE or (form.label_count and row.fit is Fit.RAGGED):
            continue
        if row.has_caption:
            yield form._replace(captions=Captions.ALL)
            yield form._replace(captions=Captions.FIRST)
        else:
            yield form


def _has_room_for_labels(form: Form, line: Line) -> bool:
    """Return whether a line has enough for a row and its labels."""
    width = line.syntax.width
    if form.cut is Cut.WORDS:
        return len(line.words) >= min(line.syntax.row_sizes) + form.label_count
    if form.cut is Cut.PACKED:
        return len(line.words) > form.label_count and sum(map(len, line.words)) > min(line.syntax.row_sizes)
    return line.text.count(form.delimiter) >= width


def plain_forms(line: Line) -> Iterator[Form]:
    """Yield a form for each way in which a line could be cut."""
    syntax = line.syntax
    if not line.may_have_a_row:
        return
    for delimiter in syntax.delimiters:
        has_half_a_row = 2 * (line.text.count(delimiter) + 1) >= syntax.width and delimiter in line.text
        if has_half_a_row or (delimiter in line.text and EMPTY_FIELD.search(line.text)):
            yield Form(Span.ROW, Cut.FIELDS, delimiter)
    yield Form(Span.ROW, Cut.WORDS)
    if syntax.alphabet.packs:
        yield Form(Span.ROW, Cut.PACKED)
    if "|" in syntax.delimiters and line.text.count("|") >= _FEWEST_BARS:
        yield Form(Span.ROW, Cut.BOXES)
    if syntax.alphabet.packs and len(line.raw) == syntax.width:
        yield Form(Span.ROW, Cut.CHARACTERS)
