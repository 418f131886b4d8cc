"""Finds the rules that a name, a path, a link, some text or some data stands for."""

import os
from pathlib import Path

from . import exchange, limits
from .encoding import encoding_of
from .errors import RulesetError, did_you_mean, quote
from .rulefile.document import from_braces, from_python, from_yaml
from .rulefile.source import Source, bundled, bundled_names, is_a_size, sized, why_unreadable


def locate(source: str | os.PathLike[str]) -> Source:
    """Return the rules of a bundled name, a size, a link or a path."""
    if isinstance(source, str) and source in bundled_names():
        return bundled(source)
    if isinstance(source, str) and is_a_size(source) and not os.path.isfile(source):
        return sized(source)
    if isinstance(source, str) and exchange.is_link(source) and not os.path.isfile(source):
        return exchange.read_link(source, "<link>")
    try:
        return from_file(Path(source))
    except OSError as error:
        raise RulesetError(why_unreadable(os.fspath(source), error)) from None


def from_text(text: str, name: str) -> Source:
    """Return the rules that a text is, or names. It is never a path, as it may come from a stranger."""
    if text.isascii() and text.isdigit():
        text = f"{text}x{text}"
    if is_a_size(text):
        return sized(text)
    if text in bundled_names():
        return bundled(text)
    if exchange.is_link(text) or ":" in text:
        return from_bytes(text.encode(errors="surrogatepass"), name)
    raise RulesetError(f"{quote(text)} is not a bundled ruleset{did_you_mean(text, bundled_names())}")


def from_file(path: Path) -> Source:
    """Return the rules in a file. Raise OSError if it cannot be read."""
    try:
        with path.open("rb") as file:
            # No format may be longer than a link, and one byte more shows that a file is too long.
            data = file.read(limits.LINK_BYTES + 1)
    except ValueError:  # it has a NUL, say
        raise RulesetError(f"{quote(str(path))} is not a path") from None
    return from_bytes(data, str(path))._replace(path=path)


def from_bytes(data: bytes, name: str = "<string>") -> Source:
    """Return the rules of a file's contents: a link, another program's JSON, or a rule file."""
    text = data.decode(encoding_of(data), "replace").strip()
    if exchange.is_link(text):
        return exchange.read_link(text, name)
    if exchange.is_foreign_json(text):
        return exchange.read_json(text, name)
    if text.startswith("{"):
        return Source(from_braces(data, name))
    return Source(from_yaml(data, name))


def from_mapping(data: object, name: str = "<dict>") -> Source:
    """Return the rules of another program's data, or of a rule file's."""
    return exchange.read_data(data, name) or Source(from_python(data, name))
