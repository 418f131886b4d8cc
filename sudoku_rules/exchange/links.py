"""Unpacks the puzzle that a link carries. Nothing is fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise
from urllib.parse import unquote

from .. import limits
from ..errors import RulesetError
from .lz_string import TOO_BIG, DamagedData, decompress

_PAYLOAD = re.compile(
    r"""
    (?:
        [?&] (?: load | puzzle ) =  # f-puzzles, or SudokuMaker
        | ^ (?= N4 )  # no address at all, as in a data set
        | (?: ^ | [/=] )  # SudokuPad, whose id starts with the name of a format
          (?:
              fpuz (?: zles )?
              | (?: scl | ctc ) (?= [^&?\#]{40} )  # a short id may start with these letters by chance
          )
    )
    (?P<digits> [^&?\#]* )
    """,
    re.VERBOSE,
)

# Each try at a repair unpacks the link anew, so a long link gets fewer tries.
_MOST_REPAIRS = 400
_MOST_DIGITS_IN_ALL_REPAIRS = 1_000_000

_NO_PAYLOAD = (
    "this link does not carry its puzzle in a form that can be read here. "
    "A short one needs the network, and nothing is fetched. Use the long address: "
    "in f-puzzles, choose Export, then Open With Link; in SudokuMaker, copy the address bar; "
    "for SudokuPad, take the link from before it was shortened, "
    "which has `fpuzzles` or `scl` after the host"
)


def unpack_link(link: str) -> str:
    """Return the text of the puzzle that a link carries."""
    if len(link) > limits.LINK_BYTES:
        raise RulesetError(TOO_BIG)
    digits = _packed_digits(link)
    with suppress(DamagedData):
        return decompress(digits)
    return _repair_and_decompress(digits)


def _packed_digits(link: str) -> str:
    """Return the part of a link that is the packed puzzle, as plain base 64."""
    address = link.strip().strip("<>")
    address = unquote(unquote(address))  # a link that was passed on may be percent-encoded twice
    match = _PAYLOAD.search(address)
    if not match:
        raise RulesetError(_NO_PAYLOAD)
    digits = re.sub(r"[\r\n=]", "", match["digits"])  # line wraps, and padding
    digits = digits.replace(" ", "+")  # a pasted link may have spaces for plus signs
    return digits.replace("-", "/")  # SudokuMaker writes `-` for `/`


def _repair_and_decompress(digits: str) -> str:
    """Return the text of digits in which some site has collapsed `//` to `/`."""
    most_tries = min(_MOST_REPAIRS, _MOST_DIGITS_IN_ALL_REPAIRS // (len(digits) + 1))
    for repaired in islice(_with_doubled_slashes(digits), most_tries):
        with suppress(DamagedData):
            text = decompress(repaired)
            # A wrong repair can unpack too, but hardly to something that ends as an object does.
            if text.endswith("}"):
                return text
    raise RulesetError("the link is damaged or cut short; copy it again, whole")


def _with_doubled_slashes(digits: str) -> Iterator[str]:
    """Yield the digits with each choice of their slashes doubled, the fewest first."""
    slashes = [match.start() for match in re.finditer("/", digits)]
    for doubled_count in range(1, len(slashes) + 1):
        for doubled in combinations(slashes, doubled_count):
            cuts = (0, *doubled, len(digits))
            yield "/".join(digits[start:end] for start, end in pairwise(cuts))
