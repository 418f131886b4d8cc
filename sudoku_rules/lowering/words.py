"""Reads text and words from a rule file. A ValueError says what was expected and what was found."""

from typing import Any

from ..errors import quote


def describe(written: object) -> str:
    """Return the words for what was written, to follow "found" in a message."""
    if isinstance(written, list):
        return "a list"
    if isinstance(written, dict):
        return "a mapping"
    if written == "":
        return "nothing"
    return quote(written)


def as_list(written: object) -> list[Any]:
    """Return a list as it is, and anything else as a list of one."""
    return written if isinstance(written, list) else [written]


def read_text(written: object) -> str:
    """Return what was written, if it is one string."""
    if not isinstance(written, str):
        raise ValueError(f"expected one piece of text, found {describe(written)}")
    return written


def read_words(written: object, expected: str) -> list[str]:
    """Return the words of a string or of a list of strings. Spaces or commas come between them."""
    texts = as_list(written)
    for text in texts:
        if not isinstance(text, str):
            raise ValueError(f"expected {expected}, found {describe(text)}")
    return " ".join(texts).replace(",", " ").split()
