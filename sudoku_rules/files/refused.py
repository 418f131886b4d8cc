"""Files that are known not to hold boards that can be read. Each gets a message, and no verdict."""

import json
import re
from collections.abc import Collection

from .. import advice
from ..errors import BoardError
from .open_file import OpenFile

_MAGIC_OF_WORKBOOKS_AND_ARCHIVES = (
    b"PK\x03\x04",  # .zip, and so .xlsx and .ods
    b"\xd0\xcf\x11\xe0",  # .xls
    b"\xfd7zXZ",  # .xz
    b"\x28\xb5\x2f\xfd",  # .zst
    b"BZh91AY&",  # .bz2
)
_TOP_KEY_OF_YAML = re.compile(rb"[\r\n]([a-z]+):")


def pieces(file: OpenFile) -> None:
    """Stop at a file that is refused. Any other is left to the formats that come next."""
    if file.magic.startswith(_MAGIC_OF_WORKBOOKS_AND_ARCHIVES):
        raise BoardError(
            "this is an archive, or a workbook not named .xlsx or .ods; unpack it, or save it as CSV"
        )
    # Read as boards, a rule file would have its `solution` pass under other rules than its own.
    if not file.columns.are_named and _is_rule_file(file.head.data):
        use = advice.either(command="`show`, or after --rules", python="load()")
        raise BoardError(f"this is a rule file; give it to {use}")


def _is_rule_file(head: bytes) -> bool:
    """Return whether a text is one of our rule files, in YAML or JSON, or a puzzle from f-puzzles."""
    if not head.lstrip().startswith(b"{"):
        # The line break lets the first line match too, and is faster to search for than a `^`.
        keys = {key.decode() for key in _TOP_KEY_OF_YAML.findall(b"\n" + head)}
        return _are_keys_of_rules(keys)
    try:
        document = json.loads(head)
    except (ValueError, RecursionError):
        return False
    return _is_fpuzzles(document) or _are_keys_of_rules(document)


def _is_fpuzzles(document: object) -> bool:
    """Return whether some JSON has a size, and a grid with an object for its first cell."""
    match document:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False


def _are_keys_of_rules(keys: Collection[str]) -> bool:
    has_entries = "units" in keys or "constraints" in keys
    return "extends" in keys or ("size" in keys and has_entries)
