"""Reads one line as a row of a grid, strictly by a form."""

import re

from .cuts import cuts_of_row
from .forms import Cut, Fit, Form, Parts, Row, Span
from .lines import Line
from .syntax import Items, Syntax, are_of_one_length

# A title may be a number or two, such as `4 4`. So a row that is too short has this many items at least.
_FEWEST_ITEMS = 3
# A number for one cell that is written with several characters: `12`, `-1` or `9.00`.
_VALUE = re.compile(r"[1-9][0-9]|-1|[0-9]+\.0+")


def read_row(form: Form, line: Line) -> Row:
    """Return what a line is as a row of that form or, if the form has a cell on each line, as a cell."""
    if form not in line.rows:
        line.rows[form] = _read_cell(line) if form.span is Span.CELL else _best_row(form, line)
    return line.rows[form]


def _read_cell(line: Line) -> Row:
    if len(line.words) != 1 or not line.syntax.is_like_an_item(line.words[0]):
        return Row(Fit.NONE, line.words)
    return Row(Fit.WHOLE if line.syntax.all_known(line.words) else Fit.MISTYPED, line.words)


def _best_row(form: Form, line: Line) -> Row:
    """Return the cut of a line that fits best. Among equals, that is the likeliest."""
    if line.items_with_filler and len(line.items_with_filler) == line.syntax.width and not form.label_count:
        return Row(Fit.WHOLE, line.items_with_filler)
    is_one_packed_row = form.cut is Cut.PACKED and not form.label_count and line.words == [line.text]
    if is_one_packed_row and len(line.text) == line.syntax.width and line.syntax.all_known(line.text):
        return Row(Fit.WHOLE, line.text)  # this is the commonest row, and needs no cutting
    # Labels change only how many fields are wanted, so forms that differ in nothing else share their cuts.
    shared_form = form if form.cut is Cut.FIELDS else Form(form.span, form.cut)
    if shared_form not in line.cuts:
        line.cuts[shared_form] = cuts_of_row(form, line)
    rows = []
    for parts in line.cuts[shared_form]:
        row = _row_of(form, line, parts)
        if row.fit is Fit.WHOLE:
            return row
        rows.append(row)
    return min(rows, key=lambda row: row.fit.value)


def _row_of(form: Form, line: Line, cut: Parts) -> Row:
    """Return the row that some parts are, once the labels are taken off them."""
    syntax = line.syntax
    parts = cut.parts
    labels = []
    if len(parts) > form.label_count:
        if form.has_label_before:
            labels.append(parts[0])
            parts = parts[1:]
        if form.has_label_after:
            labels.append(parts[-1])
            parts = parts[:-1]
    items = packed(syntax, parts) if form.cut is Cut.PACKED else parts

    has_its_labels = len(labels) == form.label_count and len(set(labels)) <= 1
    fit = _fit_of(syntax, items, parts) if has_its_labels else Fit.NONE
    is_cut_otherwise = form.cut is Cut.PACKED and not isinstance(items, str)
    if is_cut_otherwise and fit is Fit.WHOLE:
        fit = Fit.NONE
    if fit is not Fit.NONE and (other_items := _items_of_another_row(syntax, cut)):
        return Row(Fit.RAGGED, [*items, *other_items])  # two grids may stand side by side
    label = labels[0] if labels else ""
    return Row(fit, items, label, cut.before, cut.after, cut.spare_count)


def _items_of_another_row(syntax: Syntax, cut: Parts) -> Items:
    """Return the items in the caption or in the note of a row, if they are too many for either to be that."""
    is_a_call = "(" in cut.before  # whose other arguments may be numbers, as in `array2d(1..9, 1..9, [`
    caption = "" if is_a_call else cut.before
    nearly_a_row = max(_FEWEST_ITEMS + 1, syntax.width - 1)
    for text in filter(None, (caption, cut.after)):
        words = [word for word in syntax.word.findall(text) if syntax.are_items([word])]
        items: list[str] = []
        for word in words:
            if syntax.is_known(word):
                items.append(word)
            else:
                items.extend(word)  # it is packed, so each character is an item
        empty_count = sum(len(fields) - 1 for fields in re.findall(r"[,;\t|]{2,}", text.replace(" ", "")))
        if items:  # then empty fields may be the blanks among them
            items += [""] * empty_count
        if len(items) >= nearly_a_row:
            return items
    return []


def packed(syntax: Syntax, words: list[str]) -> Items:
    """Return the characters of some words, or the words themselves if those could pass only by accident."""
    characters = "".join(words)
    if len(words) <= 1:
        return characters
    if all(map(_VALUE.fullmatch, words)) and syntax.all_known(words):
        return words
    if are_of_one_length(words) or syntax.has_gaps:
        return characters
    could_pass = len(characters) in syntax.row_sizes or len(characters) in syntax.board_sizes
    is_a_title = sum(word.isalpha() for word in words) > 1
    return words if could_pass or is_a_title else characters


def _fit_of(syntax: Syntax, items: Items, parts: list[str]) -> Fit:
    if len(items) in syntax.row_sizes:
        if syntax.all_known(items):
            return Fit.WHOLE
        return Fit.MISTYPED if syntax.could_be_ours(items) else Fit.NONE
    fewest = max(_FEWEST_ITEMS, min(syntax.row_sizes) / 2)
    most = 2 * syntax.width + 1  # two grids side by side, and a label
    is_a_word_of_prose = isinstance(items, str) and any(map(syntax.is_prose, parts))
    if not fewest <= len(items) <= most or is_a_word_of_prose:
        return Fit.NONE
    strangers = syntax.strangers(items)
    if not strangers:
        return Fit.RAGGED
    # A stranger may be a sum, or a mark beside a whole row. Several different ones make a word.
    is_a_slip = all(map(str.isdigit, strangers)) or (len(strangers) == 1 and len(items) > syntax.width)
    return Fit.GARBLED if is_a_slip and syntax.is_mostly_known(items) else Fit.NONE
