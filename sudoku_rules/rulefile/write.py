"""Writes the data of a rule file as tidy YAML."""

from collections.abc import Sequence
from typing import Any

import yaml

from ..errors import printable

_PROSE_NOTE = "# The description is the setter's prose. It is not checked: only the rules below it are.\n"

_DRAWINGS_NOTE = "# These drawings, colours and scripts are not checked:\n"

# These hold expressions, which read badly between braces.
_EXPRESSION_KEYS = ("where", "step", "each")
_UNLIMITED_WIDTH = 10**6  # so that no line is folded


def to_yaml(data: dict[str, Any], drawings: Sequence[str] = ()) -> str:
    """Return the text of a rule file. It ends in a comment that lists the `drawings`, if there are any."""
    parts = []
    for key, value in data.items():
        # Where there are no `symbols`, an empty list of units says that none is meant.
        matters_if_empty = key == "units" and "symbols" not in data
        if value == [] and not matters_if_empty:
            continue
        if key == "description":
            parts.append(_PROSE_NOTE)
        parts.append(in_block_style(key, value))
    if drawings:
        parts.append(_DRAWINGS_NOTE)
        parts += [f"#   {printable(line)}\n" for line in drawings]
    return "".join(parts)


def in_block_style(key: str, value: Any) -> str:
    """Return the lines of one key of a rule file."""
    if key in ("units", "constraints") and isinstance(value, list):
        value = [_with_inline_keys(entry) for entry in value]
    return _dump({key: value})


def entry_as_yaml(entry: object) -> str:
    """Return the lines of one entry, from its dash on."""
    return _dump([_with_inline_keys(entry)])


def in_flow_style(data: object) -> str:
    """Return a list or a mapping on one line, within its brackets."""
    return _dump(data, is_flow=True).strip()


def _with_inline_keys(entry: Any) -> Any:
    """Return an entry with its keys marked to go on one line, unless they hold an expression."""
    if not isinstance(entry, dict):
        return entry
    marked = dict(entry)
    for keyword, body in entry.items():
        if isinstance(body, dict) and not any(key in body for key in _EXPRESSION_KEYS):
            marked[keyword] = _Inline(body)
    return marked


def _dump(data: object, *, is_flow: bool = False) -> str:
    text = yaml.dump(
        data,
        Dumper=_Dumper,
        default_flow_style=is_flow,
        sort_keys=False,
        allow_unicode=True,
        width=_UNLIMITED_WIDTH,
    )
    # PyYAML leaves bidirectional controls as they are. They are in double quotes, so escapes work.
    return "\n".join(printable(line) for line in text.split("\n"))


class _Inline(dict[str, Any]):
    """The keys of one entry, which read best on one line."""


class _Dumper(yaml.SafeDumper):
    """Indents a list under its key, and writes no aliases, which a rule file may not have."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    """Return the node for a text: a block if it has several lines, and quoted if it needs escapes."""
    # After a block that ends in an empty line, PyYAML would end the whole document with `...`.
    ends_in_an_empty_line = text == "\n" or text.endswith("\n\n")
    needs_escapes = not text.replace("\n", "").isprintable()
    if ends_in_an_empty_line or needs_escapes:
        style = '"'
    elif "\n" in text:
        style = "|"  # PyYAML turns to double quotes by itself for what a block cannot hold
    else:
        style = None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _represent_inline(dumper: _Dumper, keys: _Inline) -> yaml.Node:
    return dumper.represent_mapping("tag:yaml.org,2002:map", keys, flow_style=True)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(_Inline, _represent_inline)
