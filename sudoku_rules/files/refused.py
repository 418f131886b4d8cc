"""Files that are known not to hold boards that can be read. Each gets a message, and no verdict."""

import json
import re

from .. import advice
from ..doubts import About, Doubt
from ..errors import BoardError
from .source import OpenFile

# How zip (.xlsx too), .xls, .xz, .zst and .bz2 files begin.
_WORKBOOKS_AND_ARCHIVES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh91AY&"


def pieces(source: OpenFile) -> None:
    if source.magic.startswith(_WORKBOOKS_AND_ARCHIVES):
        raise BoardError(
            "this is an archive, or a workbook not named .xlsx or .ods; unpack it, or save it as CSV"
        )
    if not source.columns.are_named and _is_rule_file(source.head.data):
        use = advice.either(command="`show`, or after --rules", python="load()")
        raise BoardError(f"this is a rule file; give it to {use}")
    if source.first.startswith(b"pzprv3"):
        cause = (
            "this is a saved game from puzz.link: its two grids are one board, the clues and then the entries"
        )
        raise Doubt(About.BOARDS, cause, "that form is not read, so write them as one grid").refusal()


def _is_rule_file(head: bytes) -> bool:
    """Read as boards, a rule file would have its `solution` pass under other rules than its own."""
    try:
        data = json.loads(head) if head.lstrip().startswith(b"{") else None
    except (ValueError, RecursionError):
        return False
    if data is None:
        keys = {key.decode() for key in re.findall(rb"[\r\n]([a-z]+):", b"\n" + head)}
    else:
        keys = set(data)
        match data:
            case {"size": _, "grid": [[dict(), *_], *_]}:  # f-puzzles
                return True
    return "extends" in keys or ("size" in keys and not keys.isdisjoint(("units", "constraints")))
