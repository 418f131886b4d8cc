"""The marks with which a language model sets its thinking and its answer apart from the rest of a reply."""

import re

_THINKING_TAG = re.compile(r"[<\[](?P<slash>/?)(?:think|thinking|thought|reasoning)[>\]]", re.IGNORECASE)
# It does not match where the tag is only being named, as in "I will use <answer> tags".
_ANSWER_START = re.compile(r"<answer>(?!`?\s{0,9}(?:</answer>|(?:tags?|format|and)\b))", re.IGNORECASE)
_ANSWER_END = re.compile(r"</answer>", re.IGNORECASE)
_BRACE = re.compile(r"\\boxed ?\{|[{}]")
# Of the passages that come before some thinking, only the last few are kept. The answer comes late.
_MOST_PASSAGES = 9


def outside_thinking(reply: str) -> str | None:
    """Return a reply less its thinking, or None if the thinking never ends."""
    passages: list[str] = []
    passage_start = 0
    is_thinking = False
    for tag in _THINKING_TAG.finditer(reply):
        is_opening = not tag["slash"]
        if not is_thinking:
            if is_opening:
                passages.append(reply[passage_start : tag.start()])
            else:
                passages.clear()  # some models leave out the opening tag, so all of it was thinking
        passage_start = tag.end()
        is_thinking = is_opening
    if is_thinking:
        return None
    return "\n".join([*passages[-_MOST_PASSAGES:], reply[passage_start:]])


def marked_answer(text: str, row_length: int) -> str | None:
    """Return what is in the last <answer> or \\boxed{…}, or None if the text has neither."""
    boxed = _last_box(text, row_length)
    tagged = _last_answer_tag(text)
    if tagged is None:
        return None if boxed is None else text[boxed]
    if boxed is not None and boxed.start > tagged.stop:
        return text[boxed]
    return text[tagged]


def _last_box(text: str, row_length: int) -> slice | None:
    """Return where the inside of the last \\boxed{…} lies. One that is never closed runs to the end."""
    if "\\boxed" not in text:
        return None
    # A box that is no longer than one row with its separators holds a step, and not the answer.
    longest_step = 2 * row_length
    last_box = None
    # For each brace that is open, where its inside starts if it is a box's, and None if it is any other.
    open_boxes: list[int | None] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            open_boxes.append(None)
        elif brace[0] != "}":
            open_boxes.append(brace.end())
        elif open_boxes:
            start = open_boxes.pop()
            if start is not None and brace.start() - start > longest_step:
                last_box = slice(start, brace.start())
    for start in reversed(open_boxes):
        if start is not None:
            return slice(start, len(text))
    return last_box


def _last_answer_tag(text: str) -> slice | None:
    """Return where the inside of the last <answer> lies. One that is never closed runs to the end."""
    starts = [opening.end() for opening in _ANSWER_START.finditer(text)]
    if not starts:
        return None
    start = starts[-1]
    closing = _ANSWER_END.search(text, start)
    end = closing.start() if closing else len(text)
    return slice(start, end)
