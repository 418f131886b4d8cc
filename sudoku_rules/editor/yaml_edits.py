"""Changes one part of a rule file's text, and leaves its comments, its order and its layout as they were.

Each change is read back, and refused unless the data differs in just that part.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

from ..errors import RulesetError, SudokuRulesError
from ..rulefile.document import KeyPath, from_python, from_yaml
from ..rulefile.write import entry_as_yaml, in_block_style, in_flow_style

_COMMENT = re.compile(r"(?<!\S)#.*")
_COMMA_OR_COMMENT = re.compile(r",[ ]*|#.*")
_UNUSUAL = "this part of the file is laid out in a way that the page cannot change; edit the text instead"


def put(text: str, path: KeyPath, value: object) -> str:
    """Return a text that has a value under a path of keys. Those that are missing are added."""
    *parents, key = path
    expected = data_of(text)
    holder = expected
    for step in parents:
        if isinstance(holder, dict) and not holder.get(step):
            holder[step] = {}
        holder = holder[step]
    holder[key] = _as_read(value)
    return _checked(_Text(text).put(path, value), expected)


def append(text: str, section: str, entry: object) -> str:
    """Return a text that has one more entry at the end of `units` or `constraints`."""
    expected = data_of(text)
    expected[section] = [*expected.get(section, ()), _as_read(entry)]
    return _checked(_Text(text).append(section, entry), expected)


def remove(text: str, path: KeyPath) -> str:
    """Return a text without one item of a list, or one key of a mapping."""
    *parents, last = path
    expected = data_of(text)
    holder = expected
    for step in parents:
        holder = holder[step]
    del holder[last]
    return _checked(_Text(text).remove(path), expected)


def respell(text: str, key: str, value: str) -> str:
    """Return a text in which a key has new text of as many lines. A `|` block keeps its layout."""
    respelled = _Text(text).with_block_respelled(key, value)
    return _checked(respelled, data_of(text) | {key: value}) if respelled else put(text, (key,), value)


def data_of(text: str) -> Any:
    """Return the data of a rule file's text, in which every value is text."""
    return from_yaml(_with_last_line_ended(text).encode(), "the file").data


def _with_last_line_ended(text: str) -> str:
    return text if text.endswith("\n") else f"{text}\n"


def _as_read(value: object) -> Any:
    return from_python(value, "the change").data


def _checked(text: str, expected: Any) -> str:
    """Return a changed text, or raise an error unless it reads as that data."""
    try:
        is_as_expected = _without_empties(data_of(text)) == _without_empties(expected)
    except RulesetError:
        is_as_expected = False
    if not is_as_expected:
        raise SudokuRulesError(_UNUSUAL)
    return text


def _without_empties(data: Any) -> Any:
    """Return data in which an empty list or mapping is empty text, as a key with nothing after it has."""
    if isinstance(data, dict):
        return {key: _without_empties(value) for key, value in data.items()} or ""
    if isinstance(data, list):
        return [_without_empties(item) for item in data] or ""
    return data


class _Text:
    """A rule file's text, with the place of each of its parts."""

    def __init__(self, text: str) -> None:
        self._text = _with_last_line_ended(text)
        # The loader in Python counts characters, as slices do, but takes no tabs between them.
        try:
            root = yaml.compose(self._text.replace("\t", " "), yaml.BaseLoader)
        except yaml.YAMLError:
            raise SudokuRulesError(_UNUSUAL) from None
        assert isinstance(root, MappingNode)  # as in any rule file that loads
        self._root = root

    def put(self, path: KeyPath, value: object) -> str:
        node: Node = self._root
        for depth, step in enumerate(path):
            if isinstance(node, SequenceNode):
                node = node.value[step]
                continue
            assert isinstance(node, MappingNode)
            nested = _nested(path[depth + 1 :], value)
            pair = _pair_of(node, step)
            if pair is None:
                return self._with_pair_added(node, str(step), nested)
            _, child = pair
            if depth == len(path) - 1 or not child.value:
                return self._with_pair_replaced(node, pair, nested)
            node = child
        raise SudokuRulesError(_UNUSUAL)

    def append(self, section: str, entry: object) -> str:
        pair = _pair_of(self._root, section)
        if pair is None or not pair[1].value:
            return self.put((section,), [entry])
        _, entries = pair
        assert isinstance(entries, SequenceNode)
        if entries.flow_style:
            return self._with_flow_item_added(entries, self._flow([entry])[1:-1])
        return self._with_lines_added(entries, entry_as_yaml(entry))

    def remove(self, path: KeyPath) -> str:
        *parents, last = path
        holder: Any = self._root
        for step in parents:
            _, holder = _item_of(holder, step)
        first, final = _item_of(holder, last)
        start = first.start_mark.index
        end = self._end(final)
        if not holder.flow_style:
            return self._spliced(self._line_start(start), self._line_end(end) + 1, "")

        # One comma goes with it: that after it, or else that before it.
        items = [_ends_of(item) for item in holder.value]
        position = items.index((first, final))
        is_last = position == len(items) - 1
        gap_end = holder.end_mark.index if is_last else items[position + 1][0].start_mark.index
        comma = self._comma_in(end, gap_end)
        if comma:
            return self._text[:start] + self._text[end : comma.start()] + self._text[comma.end() :]
        comma = self._comma_in(self._end(items[position - 1][1]), start) if position else None
        if comma:
            between = self._text[comma.start() + 1 : start]
            kept = between if between.strip() else ""  # it may have a comment
            return self._text[: comma.start()] + kept + self._text[end:]
        return self._spliced(start, end, "")

    def with_block_respelled(self, key: str, value: str) -> str | None:
        """Return the text with new lines in a key's `|` block, or None if the key has no such block."""
        _, block = _item_of(self._root, key)
        if not isinstance(block, ScalarNode) or block.style != "|":
            return None
        start = self._line_end(block.start_mark.index) + 1
        end = self._line_end(self._end(block))
        written_lines = self._text[start:end].split("\n")
        new_lines = []
        # The values may go on with empty lines, which are not among those that are replaced.
        for written, old, new in zip(written_lines, block.value.split("\n"), value.split("\n"), strict=False):
            indent = written[: len(written) - len(old)]
            new_lines.append(indent + new)
        return self._spliced(start, end, "\n".join(new_lines))

    # Changes

    def _with_pair_added(self, mapping: MappingNode, key: str, value: object) -> str:
        if mapping.flow_style:
            return self._with_flow_item_added(mapping, self._flow({key: value})[1:-1])
        return self._with_lines_added(mapping, in_block_style(key, value))

    def _with_pair_replaced(self, mapping: MappingNode, pair: tuple[Node, Node], value: object) -> str:
        """Replace a key's value. Any comments that stood among its lines go on the first of the new ones."""
        key, old_value = pair
        start = key.start_mark.index
        if mapping.flow_style:
            if any(self._comments(key.end_mark.index, self._end(old_value), old_value)):
                raise SudokuRulesError(_UNUSUAL)
            return self._spliced(start, self._end(old_value), self._flow({key.value: value})[1:-1])
        end = self._line_end(self._end(old_value))
        indent = " " * key.start_mark.column
        first_line, *other_lines = in_block_style(key.value, value).removesuffix("\n").split("\n")
        first_line = "  ".join([first_line, *self._comments(key.end_mark.index, end, old_value)])
        return self._spliced(start, end, "\n".join([first_line, *(indent + line for line in other_lines)]))

    def _with_lines_added(self, collection: CollectionNode, lines: str) -> str:
        """Add lines after the last item of a collection in the block style, as far in as its items are."""
        first_line_start = self._line_start(_ends_of(collection.value[0])[0].start_mark.index)
        if isinstance(collection, SequenceNode):
            first_line = self._text[first_line_start : self._line_end(first_line_start)]
            column = len(first_line) - len(first_line.lstrip())
        else:
            column = collection.start_mark.column
        after_last_line = self._line_end(self._end(collection)) + 1
        return self._spliced(after_last_line, after_last_line, textwrap.indent(lines, " " * column))

    def _with_flow_item_added(self, collection: CollectionNode, item: str) -> str:
        if not collection.value:
            after_bracket = collection.start_mark.index + 1
            return self._spliced(after_bracket, after_bracket, item)
        _, last = _ends_of(collection.value[-1])
        return self._spliced(self._end(last), self._end(last), f", {item}")

    def _flow(self, data: object) -> str:
        """Return a list or a mapping on one line. A file that is JSON stays JSON."""
        return json.dumps(data, ensure_ascii=False) if self._root.flow_style else in_flow_style(data)

    def _spliced(self, start: int, end: int, words: str) -> str:
        return self._text[:start] + words + self._text[end:]

    # Places

    def _end(self, node: Node) -> int:
        """Return where a node's own text ends. The parser counts in the comments and lines that follow."""
        if isinstance(node, CollectionNode) and not node.flow_style:
            _, last = _ends_of(node.value[-1])
            return self._end(last)
        start: int = node.start_mark.index
        return start + len(self._text[start : node.end_mark.index].rstrip())

    def _line_start(self, index: int) -> int:
        return self._text.rfind("\n", 0, index) + 1

    def _line_end(self, index: int) -> int:
        return self._text.index("\n", index)

    def _comma_in(self, start: int, end: int) -> re.Match[str] | None:
        matches = _COMMA_OR_COMMENT.finditer(self._text, start, end)
        return next((match for match in matches if match[0].startswith(",")), None)

    def _comments(self, start: int, end: int, node: Node) -> Iterator[str]:
        """Yield the comments in a stretch of the text that has a node, but no `#` that is part of a value."""
        for scalar in _scalars_of(node):
            is_block = scalar.style in ("|", ">")  # it starts after the line of its bar
            value_start = self._line_end(scalar.start_mark.index) if is_block else scalar.start_mark.index
            yield from _COMMENT.findall(self._text, start, value_start)
            start = max(value_start, self._end(scalar))
        yield from _COMMENT.findall(self._text, start, end)


def _nested(path: KeyPath, value: object) -> object:
    """Return mappings within mappings that have a value under a path."""
    for key in reversed(path):
        value = {key: value}
    return value


def _pair_of(mapping: MappingNode, key: object) -> tuple[Node, Node] | None:
    return next((pair for pair in mapping.value if pair[0].value == key), None)


def _item_of(collection: CollectionNode, step: str | int) -> tuple[Node, Node]:
    """Return the first and the last node of what a collection has under a key or an index."""
    item = _pair_of(collection, step) if isinstance(collection, MappingNode) else collection.value[step]
    assert item is not None  # the data has it
    return _ends_of(item)


def _ends_of(item: Node | tuple[Node, Node]) -> tuple[Node, Node]:
    """Return a mapping's item as its key and its value, and a list's item as itself twice."""
    return item if isinstance(item, tuple) else (item, item)


def _scalars_of(node: Node) -> Iterator[ScalarNode]:
    if isinstance(node, ScalarNode):
        yield node
        return
    for item in node.value:
        for part in dict.fromkeys(_ends_of(item)):
            yield from _scalars_of(part)
