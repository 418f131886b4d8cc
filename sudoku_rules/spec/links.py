"""Unpacks the puzzle that an f-puzzles or SudokuPad link carries. Nothing is fetched.

The format is LZ-string's base 64. It is decoded here because the libraries for it cannot stop at a size
limit, and a link of 100 kB can unpack to a gigabyte.
"""

import re
import string
from urllib.parse import unquote

from .. import limits
from ..errors import RulesetError

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {digit: f"{value:06b}" for value, digit in enumerate(_DIGITS)}
_PAYLOAD = re.compile(r"(?:[?&]load=|(?:^|[/=])fpuz(?:zles)?)([^&?#]*)")
_BYTE, _WORD, _END = 0, 1, 2
_DAMAGED = "the link is damaged or cut short; copy it again, whole"
_TOO_BIG = f"the link unpacks past the limit of {limits.LINK_BYTES >> 20} MiB"


def unpack_link(link: str) -> str:
    if len(link) > limits.LINK_BYTES:
        raise RulesetError(_TOO_BIG)
    match = _PAYLOAD.search(unquote(unquote(link.strip().strip("<>"))))
    if not match:
        raise RulesetError(
            "this link does not carry an f-puzzles puzzle, and nothing is fetched from the network. Open "
            "it in f-puzzles, choose Export, then Open With Link, and use the long address, with `?load=`"
        )
    # A pasted link may have spaces for plus signs, and be wrapped over several lines.
    digits = re.sub(r"[\r\n=]", "", match[1]).replace(" ", "+")
    if not digits or not _BITS.keys() >= set(digits):
        raise RulesetError(_DAMAGED)
    return _decompress("".join(map(_BITS.__getitem__, digits)))


def _decompress(bits: str) -> str:
    at = 0

    def take(count: int) -> int:
        nonlocal at
        at += count
        if at > len(bits):
            raise RulesetError(_DAMAGED)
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
            raise RulesetError(_DAMAGED)
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
        if (size := size + len(phrase)) > limits.LINK_BYTES:
            raise RulesetError(_TOO_BIG)
    # The characters are UTF-16 units, so an emoji comes in two halves.
    return "".join(output).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
