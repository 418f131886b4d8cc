"""SudokuPad's shorthand for JSON, in which many links have their puzzle."""

import json
import re

_SHORT_KEYS = {
    "ce": "cells",
    "ca": "cages",
    "re": "regions",
    "v": "value",
    "t": "title",
    "l": "lines",
    "a": "arrows",
    "o": "overlays",
    "u": "underlays",
    "wp": "wayPoints",
    "ct": "center",
    "te": "text",
    "r": "rounded",
    "w": "width",
    "h": "height",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
}
_SHORT_VALUES = {"t": "true", "f": "false"}
_SHORTHAND_TOKEN = re.compile(
    r"""
    ' (?P<text> (?: [^'\\] | \\. )*+ ) '?  # possessive, and the end is optional, so that it never backtracks
    | (?P<word> [^][{},:']+ ) (?P<is_key> (?=:) )?
    | (?P<before_gap> [\[,] (?=,) | , (?=]) )  # an item of a list is left out after this
    """,
    re.DOTALL | re.VERBOSE,
)
_NUMBER_OR_NULL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?|null")


def shorthand_as_json(text: str) -> str:
    """Return the JSON for a text in SudokuPad's shorthand.

    The shorthand has single quotes, short bare keys, bare colours, `t` and `f`, and nothing for `{}`.
    """
    return _SHORTHAND_TOKEN.sub(_token_as_json, text)


def _token_as_json(token: re.Match[str]) -> str:
    if token["before_gap"] is not None:
        return token["before_gap"] + "{}"
    if token["text"] is not None:
        text = token["text"].replace("\\'", "'")
        return f'"{text}"'
    word = token["word"]
    if token["is_key"] is not None:
        return json.dumps(_SHORT_KEYS.get(word, word))
    if word in _SHORT_VALUES:
        return _SHORT_VALUES[word]
    if _NUMBER_OR_NULL.fullmatch(word):
        return word
    return json.dumps(word)
