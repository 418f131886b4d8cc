"""Unpacks the puzzle that a link carries. Nothing is fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from urllib.parse import unquote

from .. import limits
from ..errors import RulesetError
from .lz_string import TOO_BIG, DamagedData, decompress

_PAYLOAD = re.compile(
    r"(?:[?&](?:load|puzzle)=|(?:^|[/=])(?:fpuz(?:zles)?|(?:scl|ctc)(?=[^&?#]{40})))([^&?#]*)"
)
_MOST_REPAIRS, _MOST_DIGITS_REPAIRED = 400, 1_000_000


def unpack_link(link: str) -> str:
    if len(link) > limits.LINK_BYTES:
        raise RulesetError(TOO_BIG)
    match = _PAYLOAD.search(unquote(unquote(link.strip().strip("<>"))))
    if not match:
        raise RulesetError(
            "this link does not carry its puzzle in a form that can be read here. "
            "A short one needs the network, and nothing is fetched. Use the long address: "
            "in f-puzzles, choose Export, then Open With Link; in SudokuMaker, copy the address bar; "
            "for SudokuPad, take the link from before it was shortened, "
            "which has `fpuzzles` or `scl` after the host"
        )
    # A pasted link may have spaces for plus signs, and be wrapped over several lines.
    digits = re.sub(r"[\r\n=]", "", match[1]).replace(" ", "+").replace("-", "/")
    with suppress(DamagedData):
        return decompress(digits)
    for repaired in islice(
        _with_doubled_slashes(digits), min(_MOST_REPAIRS, _MOST_DIGITS_REPAIRED // (len(digits) + 1))
    ):
        with suppress(DamagedData):
            if (text := decompress(repaired)).endswith("}"):
                return text
    raise RulesetError("the link is damaged or cut short; copy it again, whole")


def _with_doubled_slashes(digits: str) -> Iterator[str]:
    """Some sites collapse `//` in an address."""
    slashes = [match.start() for match in re.finditer("/", digits)]
    for count in range(1, len(slashes) + 1):
        for cuts in combinations(slashes, count):
            yield "/".join(digits[start:end] for start, end in zip((0, *cuts), (*cuts, None), strict=True))
