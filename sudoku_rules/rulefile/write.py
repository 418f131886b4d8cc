"""Writes the data of a rule file as tidy YAML."""

from collections.abc import Sequence
from typing import Any

import yaml

from ..errors import printable

_PROSE_NOTE = "# The description is the setter's prose. It is not checked: only the rules below it are.\n"


class _Inline(dict[str, Any]):
    """The keys of one entry, which read best on one line."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    # PyYAML turns to double quotes by itself for what a block cannot hold.
    style = "|" if "\n" in text else None
    # After a block that ends in an empty line, it would end the whole document with `...`.
    ends_in_an_empty_line = f"\n{text}".endswith("\n\n")
    if ends_in_an_empty_line or not text.replace("\n", "").isprintable():
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(
    _Inline, lambda dumper, keys: dumper.represent_mapping("tag:yaml.org,2002:map", keys, True)
)


def _tidy(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    return {
        kind: _Inline(body)
        if isinstance(body, dict) and body.keys().isdisjoint(("where", "step", "each"))
        else body
        for kind, body in entry.items()
    }


def to_yaml(data: dict[str, Any], drawings: Sequence[str] = ()) -> str:
    parts = []
    for key, value in data.items():
        if key in ("units", "constraints"):
            value = list(map(_tidy, value))
        # Where there are no `symbols`, an empty list of units says that none is meant.
        if value != [] or (key == "units" and "symbols" not in data):
            dumped = yaml.dump({key: value}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**6)
            # PyYAML leaves bidirectional controls as they are. They are in double quotes, so escapes work.
            parts.append(_PROSE_NOTE * (key == "description") + "\n".join(map(printable, dumped.split("\n"))))
    if drawings:
        parts.append("# These drawings, colours and scripts are not checked:\n")
        parts += [f"#   {printable(line)}\n" for line in drawings]
    return "".join(parts)
