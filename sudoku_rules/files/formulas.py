"""Marks the formulas of a workbook that have no value, which its reader would give as empty cells."""

import io
import os
import re
import zipfile
from functools import lru_cache, partial

from .text_lines import NO_VALUE

# A cell of an .xlsx sheet: its start tag, any formula, any stored value, and its end tag.
_XLSX_CELL = re.compile(
    rb"<(?P<tag>(?P<prefix>(?:\w+:)?)c) (?P<attributes>[^<>]*)(?<!/)>"
    rb"(?P<formula>\s*+<(?P=prefix)f\b[^<>]*(?:/>|>[^<]*</(?P=prefix)f>))?"
    rb"\s*+(?P<stored><(?P=prefix)v ?/>|<(?P=prefix)v>(?P<value>[^<]*)</(?P=prefix)v>)?\s*+</(?P=tag)>"
)
# The attribute that gives the type of a cell, such as `e` for an error or `str` for a formula's text.
_XLSX_TYPE = re.compile(rb'(?<!\w)t="(\w+)"')
# This is much faster to look for than whole cells, and most sheets have none.
_XLSX_FORMULA_OR_ERROR = re.compile(rb'[<:]f\b| t="e"')

# The start tag of a cell of an .ods sheet that has a formula.
_ODS_CELL = re.compile(rb"<table:table-cell (?=[^<>]*table:formula=)(?P<attributes>[^<>]*?)(?P<end>/?>)")
# An attribute that gives the value of a cell, or its type.
_ODS_VALUE = re.compile(rb'(?:office|calcext):[\w-]*value[\w-]*="[^"]*"')


def with_formulas_marked(path: str) -> io.BytesIO | None:
    """Return a copy of a workbook with NO_VALUE for each formula that has none, or None if all have one."""
    status = os.stat(path)
    copy = _marked_copy(path, version=(status.st_ino, status.st_mtime_ns, status.st_size))
    return None if copy is None else io.BytesIO(copy)


@lru_cache(1)
def _marked_copy(path: str, version: object) -> bytes | None:
    """Return the bytes of the marked workbook, or None if there is nothing to mark.

    It is cached, because a workbook is opened again for each of its sheets. The `version` is only a key, so
    that a file which has changed is read again.
    """
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    # A program that cannot work formulas out may store 0, and ask for them to be worked out on opening.
    is_uncalculated = b'fullCalcOnLoad="1"' in members.get("xl/workbook.xml", b"")
    marked_members = {
        name: _marked_member(name, content, is_uncalculated=is_uncalculated)
        for name, content in members.items()
    }
    if marked_members == members:
        return None
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, content in marked_members.items():
            archive.writestr(name, content)
    return copy.getvalue()


def _marked_member(name: str, content: bytes, *, is_uncalculated: bool) -> bytes:
    """Return one member of a workbook's archive, with its cells marked if it holds sheets."""
    if name == "content.xml":
        return _ODS_CELL.sub(_marked_ods_cell, content)
    if name.startswith("xl/worksheets/") and _XLSX_FORMULA_OR_ERROR.search(content):
        return _XLSX_CELL.sub(partial(_marked_xlsx_cell, is_uncalculated=is_uncalculated), content)
    return content


def _marked_xlsx_cell(element: re.Match[bytes], *, is_uncalculated: bool) -> bytes:
    """Return a cell of an .xlsx sheet as it is, or with NO_VALUE if it is an error or lacks its value."""
    if not _lacks_xlsx_value(element, is_uncalculated=is_uncalculated):
        return element[0]
    other_attributes = _XLSX_TYPE.sub(b"", element["attributes"])
    return b'<c %b t="str"><v>%b</v></c>' % (other_attributes, NO_VALUE.encode())


def _lacks_xlsx_value(element: re.Match[bytes], *, is_uncalculated: bool) -> bool:
    types = _XLSX_TYPE.findall(element["attributes"])
    is_error = types == [b"e"]
    if is_error:
        return True
    if not element["formula"]:
        return False
    if not element["stored"]:
        return True
    if not element["value"]:
        # A formula that comes to "" is stored as a string, and is a true blank.
        return types != [b"str"]
    return is_uncalculated and element["value"] == b"0"


def _marked_ods_cell(start_tag: re.Match[bytes]) -> bytes:
    """Return the start tag of a formula's cell in an .ods sheet as it is, or with NO_VALUE if it has none."""
    attributes = start_tag["attributes"]
    is_error = b'calcext:value-type="error"' in attributes
    has_value = b"office:value-type=" in attributes and not is_error
    # LibreOffice stores a formula that comes to "" with no type, but with an empty paragraph.
    has_content = start_tag["end"] == b">"
    is_empty_text = b"value-type=" not in attributes and has_content
    if has_value or is_empty_text:
        return start_tag[0]
    other_attributes = _ODS_VALUE.sub(b"", attributes)
    value_attributes = b'office:value-type="string" office:string-value="%b"' % NO_VALUE.encode()
    return b"<table:table-cell %b %b%b" % (other_attributes, value_attributes, start_tag["end"])
