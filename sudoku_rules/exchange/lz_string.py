"""LZ-string's base 64, in which links carry their puzzles.

It is decoded here because the libraries for it cannot stop at a size limit, and a link of 100 kB can unpack
to a gigabyte.
"""

import string

from .. import limits
from ..errors import RulesetError

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {digit: f"{value:06b}" for value, digit in enumerate(_DIGITS)}
_BYTE, _WORD, _END = 0, 1, 2
TOO_BIG = f"the link unpacks past the limit of {limits.LINK_BYTES >> 20} MiB"


class DamagedData(Exception):
    pass


def compress(text: str) -> str:
    """The text is ASCII, and not empty."""
    codes: dict[str, int] = {}
    bits: list[str] = []
    start, known, previous = 0, 3, ""

    def put(number: int, count: int) -> None:
        bits.append(f"{number:0{count}b}"[::-1])

    while start < len(text):
        end = start + 1
        if text[start] in codes:
            while end < len(text) and text[start : end + 1] in codes:
                end += 1
            put(codes[text[start:end]], known.bit_length())
        else:
            put(_BYTE, known.bit_length())
            put(ord(text[start]), 8)
            codes[text[start]], known = known, known + 1
        if previous:
            codes[previous + text[start]], known = known, known + 1
        start, previous = end, text[start:end]
    put(_END, known.bit_length())
    padded = "".join(bits) + "0" * 5
    return "".join(_DIGITS[int(padded[at : at + 6], 2)] for at in range(0, len(padded) - 5, 6))


def decompress(digits: str) -> str:
    if not digits or not _BITS.keys() >= set(digits):
        raise DamagedData
    bits = "".join(map(_BITS.__getitem__, digits))
    at = 0

    def take(count: int) -> int:
        nonlocal at
        at += count
        if at > len(bits):
            raise DamagedData
        return int(bits[at - count : at][::-1], 2)

    # Each code names an earlier phrase, and adds one: the phrase before it, plus its own first character.
    phrases = ["", "", ""]
    output: list[str] = []
    size = 0
    while (code := take(max(2, len(phrases).bit_length()))) != _END:
        if code in (_BYTE, _WORD):
            phrases.append(phrase := chr(take(8 if code == _BYTE else 16)))
        elif output and code <= len(phrases):
            phrase = phrases[code] if code < len(phrases) else output[-1] + output[-1][0]
        else:
            raise DamagedData
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
        if (size := size + len(phrase)) > limits.LINK_BYTES:
            raise RulesetError(TOO_BIG)
    # The characters are UTF-16 units, so an emoji comes in two halves.
    return "".join(output).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
