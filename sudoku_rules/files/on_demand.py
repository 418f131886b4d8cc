"""The formats that most files are plainly not in. Their readers are imported only when needed."""

import json
import re
from collections.abc import Iterator

from .json_records import JSON_LINES_SUFFIXES, JSON_SUFFIXES, is_meant_as_an_object
from .open_file import HEAD_BYTES, OpenFile
from .pieces import Piece

# The byte after `PAR1` starts the header of a page, and tells such a file from a text with those letters.
_PARQUET_MAGIC = b"PAR1\x15"
_FENCED_OBJECT = re.compile(r"```json\s*\[?\s*\{")


def _is_parquet(file: OpenFile) -> bool:
    return file.magic.startswith(_PARQUET_MAGIC) or file.suffix == ".parquet"


def parquet_pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a Parquet file, or None if it is not one."""
    if not _is_parquet(file):
        return None
    from . import parquet

    return parquet.pieces(file)


def parquet_sample_text(file: OpenFile) -> str | None:
    """Return the first rows of a Parquet file as text, or None if it is not one."""
    if not _is_parquet(file):
        return None
    from . import parquet

    return parquet.sample_text(file)


def headed_pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a text whose grids the user says have headings, or else None."""
    if not file.has_headings:
        return None
    from . import headed

    return headed.pieces(file)


def reply_pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the one piece of a file that is a reply, or None if it is not."""
    if not file.columns.extracts:
        return None
    from . import reply

    return reply.pieces(file)


def json_lines_pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a file of JSON Lines, or None if it is not one."""
    if file.suffix not in JSON_LINES_SUFFIXES and b"{" not in file.head.data:
        return None
    from . import json_lines

    return json_lines.pieces(file)


def clued_text_pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a text whose records must bring clues, or None if the rules lack none."""
    if not file.columns.missing_clues:
        return None
    from . import clued_text

    return clued_text.pieces(file)


def json_pieces(file: OpenFile) -> Iterator[Piece] | None:
    """Return the pieces of a JSON file, or None if it is not one."""
    if file.suffix not in JSON_SUFFIXES and not _starts_as_json(file.head.data):
        return None
    from . import json_values

    return json_values.pieces(file)


def _starts_as_json(head: bytes) -> bool:
    """Return whether a file is JSON by its head, unlike a heading such as `[Puzzle]` or a printed array."""
    text = head.decode(errors="ignore").strip()
    if _FENCED_OBJECT.match(text) and text.endswith("```"):
        return True
    if is_meant_as_an_object(text):
        return True
    if not text.startswith("["):
        return False
    try:
        items, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        # A long list is cut short by the end of the head, so it is enough that most of it is JSON.
        may_be_cut_short = len(head) > HEAD_BYTES // 2
        return may_be_cut_short and error.pos > len(text) // 2
    except (ValueError, RecursionError):
        return False
    # A flat list with more text after it may be the first row of a grid.
    is_whole_text = end == len(text)
    return is_whole_text or any(isinstance(item, list) for item in items)
