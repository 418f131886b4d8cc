"""Marks the formulas of a workbook that have no value, which its reader would give as empty cells."""

import io
import os
import re
import zipfile
from functools import lru_cache, partial

# No alphabet has this word, so a board that has it is malformed, and the message quotes it.
NO_VALUE = "formula_with_no_value"

_XLSX_CELL = re.compile(
    rb"<(?P<tag>(?P<prefix>(?:\w+:)?)c) (?P<attributes>[^<>]*)(?<!/)>"
    rb"(?P<formula>\s*+<(?P=prefix)f\b[^<>]*(?:/>|>[^<]*</(?P=prefix)f>))?"
    rb"\s*+(?P<stored><(?P=prefix)v ?/>|<(?P=prefix)v>(?P<value>[^<]*)</(?P=prefix)v>)?\s*+</(?P=tag)>"
)
_XLSX_TYPE = re.compile(rb'(?<!\w)t="(\w+)"')
_ODS_CELL = re.compile(rb"<table:table-cell (?=[^<>]*table:formula=)(?P<attributes>[^<>]*?)(?P<end>/?>)")
_ODS_VALUE = re.compile(rb'(?:office|calcext):[\w-]*value[\w-]*="[^"]*"')


def with_formulas_marked(path: str) -> io.BytesIO | None:
    """Return a copy of the workbook with NO_VALUE in each such cell, or None if it has none."""
    status = os.stat(path)
    copy = _marked_copy(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    return None if copy is None else io.BytesIO(copy)


@lru_cache(1)
def _marked_copy(path: str, version: object) -> bytes | None:
    """Cached, because a workbook is opened again for each of its sheets."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    # A program that cannot work formulas out may store 0, and ask for them to be worked out on opening.
    is_uncalculated = b'fullCalcOnLoad="1"' in members.get("xl/workbook.xml", b"")
    marked = {}
    for name, xml in members.items():
        if name == "content.xml":
            marked[name] = _ODS_CELL.sub(_marked_in_ods, xml)
        elif name.startswith("xl/worksheets/") and re.search(rb'[<:]f\b| t="e"', xml):
            marked[name] = _XLSX_CELL.sub(partial(_marked_in_xlsx, is_uncalculated), xml)
    if all(xml == members[name] for name, xml in marked.items()):
        return None
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, content in (members | marked).items():
            archive.writestr(name, content)
    return copy.getvalue()


def _marked_in_xlsx(is_uncalculated: bool, cell: re.Match[bytes]) -> bytes:
    kind = _XLSX_TYPE.findall(cell["attributes"])
    # A formula that comes to "" is stored as a string, and is a true blank.
    is_unknown = not cell["stored"] or (not cell["value"] and kind != [b"str"])
    is_placeholder = is_uncalculated and cell["value"] == b"0"
    if kind != [b"e"] and not (cell["formula"] and (is_unknown or is_placeholder)):
        return cell[0]
    attributes = _XLSX_TYPE.sub(b"", cell["attributes"])
    return b'<c %b t="str"><v>%b</v></c>' % (attributes, NO_VALUE.encode())


def _marked_in_ods(cell: re.Match[bytes]) -> bytes:
    attributes = cell["attributes"]
    has_value = b"office:value-type=" in attributes and b'calcext:value-type="error"' not in attributes
    # LibreOffice stores a formula that comes to "" with no type, but with an empty paragraph.
    is_empty_text = b"value-type=" not in attributes and cell["end"] == b">"
    if has_value or is_empty_text:
        return cell[0]
    value = b'office:value-type="string" office:string-value="%b"' % NO_VALUE.encode()
    return b"<table:table-cell %b %b%b" % (_ODS_VALUE.sub(b"", attributes), value, cell["end"])
