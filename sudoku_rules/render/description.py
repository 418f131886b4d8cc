"""Says in words what a rule file means."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple, TypeGuard

from ..errors import counted, listed
from ..grid.alphabet import Alphabet
from ..grid.geometry import Cell, Geometry, spell_cells
from ..report import Rule
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook

_MOST_ITEMS_SHOWN = 100  # of a setting, which may be a whole dictionary

# For a player


def rules_in_words(rulebook: Rulebook) -> list[str]:
    """Return the lines that a player needs: the setter's prose, and a sentence for each different rule."""
    model = rulebook.model
    prose = rulebook.spec.get("description") or ""
    lines = [*prose.splitlines(), f"Fill each cell with one of {model.alphabet}."]
    for name, alphabet in model.layers.items():
        lines.append(f"Also give each cell a {name}: {listed(alphabet.symbols, 'or')}.")
    if unit_names := _unit_names(rulebook):
        lines[-1] += f" No symbol repeats within the {listed(unit_names)}."
    constraints = [entry.in_words for entry in rulebook.entries if entry.kind.section == "constraints"]
    lines += dict.fromkeys(constraints)
    return lines


def _unit_names(rulebook: Rulebook) -> list[str]:
    """Return words such as `rows`, or `rows of colour` in a layer, once for each sort of unit."""
    names = []
    for entry in rulebook.entries:
        if entry.kind.section == "units" and entry.rules:
            layer = entry.kind.layer
            names.append(f"{entry.caption} of {layer}" if layer else entry.caption)
    return list(dict.fromkeys(names))


# For the author of a rule file


class _Topic(NamedTuple):
    """What some entries have in common, if they are described together."""

    section: str
    keyword: str
    meaning: str


def describe(rulebook: Rulebook) -> list[str]:
    """Return the lines that `show` prints: the board, and then each rule as it was understood."""
    return [
        *_board_lines(rulebook),
        *_section_lines(rulebook),
        *_waiting_lines(rulebook),
        *_unused_definition_lines(rulebook),
    ]


def _board_lines(rulebook: Rulebook) -> Iterator[str]:
    """Yield the lines about everything but the rules."""
    spec = rulebook.spec
    model = rulebook.model
    if title_parts := [spec.get(key) for key in ("name", "author") if spec.get(key)]:
        yield " by ".join(title_parts)
    yield _size_line(model.geometry)
    yield _symbols_line(model.alphabet)
    for name, alphabet in model.layers.items():
        yield f"layer {name}: {alphabet}"
    if model.geometry.holes:
        yield f"holes: {spell_cells(sorted(model.geometry.holes))}"
    for name, groups in model.groups.items():
        yield f"{name}: {counted(len(groups), 'group')}"
    for name, clue in rulebook.clues.given.items():
        if name not in model.groups:
            yield f"{name}: {counted(len(clue.marks), 'clue')}"
    if rulebook.clues.missing:
        yield f"a puzzle must give: {', '.join(rulebook.clues.missing)}"
    yield f"blanks: {' '.join(model.alphabet.blanks)}"
    if prose := spec.get("description"):
        yield "description (prose, not checked):"
        for line in prose.splitlines():
            yield f"  {line}"


def _size_line(geometry: Geometry) -> str:
    height, width = geometry.size
    line = f"size: {height}x{width}"
    if len(geometry.grids) > 1:
        line += f", in {len(geometry.grids)} grids at {spell_cells(geometry.grids)}"
    return f"{line} ({counted(len(geometry.cells), 'cell')})"


def _symbols_line(alphabet: Alphabet) -> str:
    symbols_are_their_values = alphabet.symbols == tuple(map(str, alphabet.values))
    if symbols_are_their_values:
        return f"symbols: {alphabet}"
    return f"symbols: {alphabet} (values {alphabet.values[0]} to {alphabet.values[-1]})"


def _section_lines(rulebook: Rulebook) -> Iterator[str]:
    """Yield the lines about the units and the constraints, each under its heading."""
    if not rulebook.entries and not rulebook.clues.missing:
        yield ""
        yield "no units and no constraints"
        return
    entries_by_topic: dict[_Topic, list[Entry]] = {}
    for entry in rulebook.entries:
        topic = _Topic(entry.kind.section, entry.keyword, entry.meaning)
        entries_by_topic.setdefault(topic, []).append(entry)

    in_python = rulebook.model.rules_in_python()
    section = None
    for topic, entries in entries_by_topic.items():
        if topic.section != section:
            section = topic.section
            yield ""
            yield f"{section}:"
        yield from _topic_lines(topic, entries, in_python)


def _waiting_lines(rulebook: Rulebook) -> Iterator[str]:
    """Yield the entries that wait for clues, as they are written."""
    if not rulebook.waiting:
        return
    yield ""
    yield "once the clues are given:"
    for use in rulebook.waiting:
        keys = (f"{key}: {' '.join(str(value).split())}" for key, value in use.written.keys.items())
        yield f"  {use.written.keyword}: {'; '.join(keys)}"


def _topic_lines(topic: _Topic, entries: Sequence[Entry], in_python: Container[int]) -> Iterator[str]:
    """Yield what some entries mean, and then their rules. `in_python` numbers those that the kernel lacks."""
    rule_numbers = [rule_number for entry in entries for rule_number in entry.rule_numbers]
    count = f" ({len(rule_numbers)})" if len(rule_numbers) > 1 else ""
    yield f"  {topic.keyword}{count}: {topic.meaning}"
    if not entries[0].kind.lists_rules:
        return
    for entry in entries:
        for rule_number, rule in zip(entry.rule_numbers, entry.rules, strict=True):
            if details := _rule_details(entry, rule):
                yield f"    {'; '.join(details)}"
            if rule_number in in_python:
                yield "      too many states for the kernel: evaluated in Python, once a group is full"


def _rule_details(entry: Entry, rule: Rule) -> list[str]:
    """Return a rule's name, cells and settings, less any that go without saying."""
    details = []
    is_everywhere = entry.kind.is_everywhere()
    is_named_by_its_cells = not entry.kind.name and not is_everywhere
    if rule.name != entry.keyword and not is_named_by_its_cells:
        details.append(rule.name)
    if not is_everywhere:
        details.append(spell_cells(rule.cells))
    for key, value in rule.params.items():
        if key != "where":  # the topic's meaning gives the condition
            details.append(f"{key} {_spell(value)}")
    return details


def _unused_definition_lines(rulebook: Rulebook) -> Iterator[str]:
    used = {entry.keyword for entry in rulebook.entries if entry.definition}
    if unused := [name for name in rulebook.spec.define if name not in used]:
        yield ""
        yield f"defined but not used: {', '.join(unused)}"


def _spell(value: object) -> str:
    """Return a setting in words, with spaces between the items of a list and commas between lists."""
    if not _is_list(value):
        return str(value)
    separator = ", " if any(map(_is_list, value)) else " "
    words = separator.join(map(_spell, value[:_MOST_ITEMS_SHOWN]))
    if len(value) > _MOST_ITEMS_SHOWN:
        words += f" and {len(value) - _MOST_ITEMS_SHOWN:,} more"
    return words


def _is_list(value: object) -> TypeGuard[tuple[object, ...]]:
    """Return whether a setting has items. A Cell is a tuple too, but it is one thing."""
    return isinstance(value, tuple) and not isinstance(value, Cell)
