"""Tells the encoding of a text file from its first bytes."""

import codecs
import re

# The first pattern that matches decides. Without a byte order mark, the NUL bytes that go with a first
# character in ASCII show how wide a character is.
_ENCODING_BY_PATTERN = {
    codecs.BOM_UTF32_LE + b"|" + codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE + b"|" + codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
    rb"\0\0..": "utf-32-be",
    rb".\0\0\0": "utf-32-le",
    rb"\0.": "utf-16-be",
    rb".\0": "utf-16-le",
}


def encoding_of(start: bytes) -> str:
    """Return the name of the codec for a text that starts with these bytes. By default it is UTF-8."""
    for pattern, encoding in _ENCODING_BY_PATTERN.items():
        if re.match(pattern, start, re.DOTALL):
            return encoding
    return "utf-8"
