"""Finds boards in free text, with the reader that files are read with."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .. import limits
from ..errors import Misfit
from ..grid.alphabet import BLANK
from ..grid.geometry import squarest
from ..grid.slots import MAIN_LAYER
from .grids import Written, read_step
from .labels import are_counting
from .lines import read_line
from .notation import Notation
from .reading import Aside, Reading, ReadResult
from .recognisers import Line, Role, WithDeletions
from .syntax import Cells, Rows, Syntax, syntax_of
from .text import encode
from .tokens import Tokens
from .values import plain, read_value

_THINKING = re.compile(r"[<\[](/?)(?:think|thinking|thought|reasoning)[>\]]", re.IGNORECASE)
# Not where the tags are only being named.
_ANSWER = re.compile(r"<answer>(?!`?\s{0,9}(?:</answer>|(?:tags?|format|and)\b))", re.IGNORECASE)
_ANSWER_END = re.compile(r"</answer>", re.IGNORECASE)
_ANNOUNCED = re.compile(
    r"\b(?:final|corrected|revised)(?: answer| grid| board| solution)?(?: is)?[*]*:[*\s]*$", re.IGNORECASE
)
# What marks an object as a message of a chat, or as a part of one.
_MESSAGE_KEYS = "role", "from", "content", "type"
_BRACE = re.compile(r"\\boxed ?\{|[{}]")
# A line also ends as it does in a JSON string, in LaTeX and in HTML.
_LINE_END = re.compile(r"\r\n?|\n|\\\\(?: *\r?\n)?|\\n(?![a-z])|<br ?/?>|</tr>(?: *\r?\n)?")


class _Found(NamedTuple):
    written: Written
    read: ReadResult
    last_line: Line
    ends_the_text: bool
    is_withdrawn: bool  # a later line announces the final answer


def extract(notation: Notation, reply: object) -> ReadResult:
    """The answer in a reply, or in the last message of a chat."""
    try:
        reply = plain(reply)
    except Misfit as misfit:
        return misfit.with_traceback(None)
    if not isinstance(reply, str):
        if isinstance(read := read_value(notation, reply), Reading):
            return read
        last = reply[-1] if isinstance(reply, list) and reply else reply
        if isinstance(last, str) and isinstance(reply, list) and len(reply) > 1:
            return Misfit(f"is a list of {len(reply)} texts; choose one with a path, such as response.0")
        if isinstance(last, Mapping) and isinstance(reply, list) and len(reply) > 1 and not is_chat(reply):
            return Misfit(f"is a list of {len(reply)} records, not one reply; put each on a line of its own")
        if isinstance(last, Mapping) and last.get("role") in ("user", "system"):
            return Misfit("is missing: the chat does not end with a reply")
        reply = "\n".join(texts_in(last))
    if (text := _outside_thinking(reply)) is None:
        return Misfit("is cut short inside <think>")
    marked = _marked(text, max(notation.geometry.shape))
    syntax, text = syntax_of(notation), text if marked is None else marked
    answer: _Found | None = None
    is_cut_short = ends_aside = False
    for found in boards_in(notation, text):
        ends_aside = found.ends_the_text
        if _is_aside(syntax, found) or (answer and _relists(syntax, found.read, answer.read)):
            continue
        if not isinstance(found.read, Reading):
            is_cut_short |= 2 * size_of(found.written, syntax) >= syntax.cells or found.ends_the_text
        elif BLANK not in notation.slots.codes_of_layer(found.read.codes, MAIN_LAYER) or (
            marked is not None and not _is_full(answer)
        ):
            answer, is_cut_short, ends_aside = found, False, False
    if answer and not is_cut_short and (ends_aside or not _breaks_off(syntax, text, answer)):
        return Misfit("announces a final board, but has none") if answer.is_withdrawn else answer.read
    if answer or is_cut_short:
        return Misfit("ends in a board that is cut short or malformed")
    return Misfit("has no full board in it" if marked is None else "has no board in its marked answer")


def is_chat(value: object) -> bool:
    """Whether a value is a list of messages."""
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(item, Mapping) and not item.keys().isdisjoint(_MESSAGE_KEYS) for item in value)


def texts_in(value: object, depth: int = 0) -> Iterator[str]:
    """The strings of a value or of a chat, less any thinking."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping) and value.get("type") in ("thinking", "reasoning"):
        return
    elif isinstance(value, Mapping) and "content" in value and depth < limits.NESTING:
        yield from texts_in(value["content"], depth + 1)
    elif isinstance(value, Mapping | list) and depth < limits.NESTING:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(item, depth + 1)


def _outside_thinking(text: str) -> str | None:
    """None if the thinking never ends. Some models leave out the opening tag."""
    kept: list[str] = []
    start, is_thinking = 0, False
    for tag in _THINKING.finditer(text):
        if not is_thinking:
            kept = [] if tag[1] else [*kept[-8:], text[start : tag.start()]]
        start, is_thinking = tag.end(), not tag[1]
    return None if is_thinking else "\n".join([*kept, text[start:]])


def _marked(text: str, shortest: int) -> str | None:
    """What is in the last <answer> or \\boxed. A box that is shorter than a row holds a step."""
    last: tuple[int, int] | None = None
    opened: list[int | None] = []
    for brace in _BRACE.finditer(text) if "\\boxed" in text else ():
        if brace[0] != "}":
            opened.append(None if brace[0] == "{" else brace.end())
        elif opened and (start := opened.pop()) is not None and brace.start() - start > 2 * shortest:
            last = start, brace.start()
    if unclosed := [start for start in opened if start is not None]:
        last = unclosed[-1], len(text)
    if starts := [tag.end() for tag in _ANSWER.finditer(text)]:
        closing = _ANSWER_END.search(text, starts[-1])
        end = closing.start() if closing else len(text)
        last = last if last and last[0] > end else (starts[-1], end)
    return text[last[0] : last[1]] if last else None


def boards_in(notation: Notation, text: str) -> Iterator[_Found]:
    """Everything in a text that is written as a board, sound or not."""
    syntax = syntax_of(notation)
    texts = _LINE_END.split(text.rstrip())
    lines = [read_line(syntax, line) for line in texts]
    ends_in_stub = syntax.is_cells(texts[-1].replace(",", " ").split())  # too short to be known as a row
    announced = max((at for at, line in enumerate(texts) if _ANNOUNCED.search(line[-60:])), default=-1)
    at = 0
    while at < len(lines):
        if lines[at].role is Role.BOARDS:
            end, boards = at + 1, list[Written](lines[at].boards)
        else:
            end, answer, _ = read_step(syntax, lambda index: lines[index] if index < len(lines) else None, at)
            boards = [] if answer is None else [answer]
        for written in boards:
            read = encode(notation, written)
            is_last = end == len(lines) or (
                not isinstance(read, Reading) and end == len(lines) - ends_in_stub
            )
            yield _Found(written, read, lines[end - 1], is_last, end <= announced)
        at = end


def _is_full(found: _Found | None) -> bool:
    return found is not None and isinstance(found.read, Reading) and BLANK not in found.read.codes


def _relists(syntax: Syntax, later: ReadResult, earlier: ReadResult) -> bool:
    """Whether a board is an earlier one column by column or box by box, as a reply lists it to check it."""
    geometry = syntax.geometry
    if not isinstance(later, Reading) or not isinstance(earlier, Reading) or later.codes == earlier.codes:
        return False
    height, width = geometry.shape
    if syntax.gaps or height != width:
        return False
    for shape in ((height, 1), squarest(height)):
        order = [cell for tile in next(geometry.tiles(shape)) for cell in tile]
        if later.codes == bytes(earlier.codes[geometry.index[cell]] for cell in order):
            return True
    return False


def written_rows(written: Cells | Rows | WithDeletions) -> Sequence[Cells]:
    """Return the rows of a grid, or a board on one line as a single row."""
    if isinstance(written, Rows):
        return written
    return [written.cells] if isinstance(written, WithDeletions) else [written]


def size_of(written: Written, syntax: Syntax) -> int:
    """How many cells were written."""
    if isinstance(written, Misfit):
        return syntax.cells
    return sum(map(len, written_rows(written)))


def _is_aside(syntax: Syntax, found: _Found) -> bool:
    """Columns, a few rows that are ticked off, or the symbols recited in order."""
    written = found.written
    if isinstance(written, Misfit):
        return isinstance(written, Aside)
    rows = written_rows(written)
    is_ticked = (
        found.last_line.role is Role.ROW and found.last_line.after and len(rows) < len(syntax.geometry.rows)
    )
    is_recited = len(rows[0]) > 2 and all(list(row) == list(syntax.alphabet.symbols) for row in rows)
    return bool(is_ticked) or (is_recited and (len(rows) > 2 or not isinstance(found.read, Reading)))


def _breaks_off(syntax: Syntax, text: str, answer: _Found) -> bool:
    """Whether the text stops where another board has been announced or has just begun."""
    if answer.ends_the_text and not answer.last_line.after:
        return False
    tail = answer.last_line.after if answer.ends_the_text else text.rstrip()[-200:].rpartition("\n")[2]
    is_fenced = text.count("```") % 2
    if (
        text.rstrip()
        .removesuffix(tail if is_fenced and tail.startswith("```") else "")
        .rstrip()
        .endswith(":")
    ):
        return True
    runs = Tokens(syntax, tail).runs
    is_at_the_end = runs and not tail[runs[-1].end :].strip(" ,[]") and runs[-1].cells[-1][-1] != "."
    return bool(is_at_the_end) and len(runs[-1].cells) > 4 and not are_counting(syntax, runs[-1].cells)
