"""Tells the author of a rule file how it was understood."""

from collections.abc import Container, Iterator

from ..errors import counted
from ..grid.alphabet import Alphabet
from ..grid.geometry import Geometry, spell_cells
from ..lowering.kind import UnitKind
from ..rulefile.entries import CONDITION_KEYS
from ..rulefile.rulebook import Rulebook
from ..rulefile.wording import Wording
from .topics import Topic, topics_of


def lines_to_show(rulebook: Rulebook) -> list[str]:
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
    in_python = rulebook.model.rules_in_python()
    section = None
    for topic in topics_of(rulebook, rulebook.notation):
        if topic.first.entry.kind.section != section:
            section = topic.first.entry.kind.section
            yield ""
            yield f"{section}:"
        yield from _topic_lines(topic, in_python)


def _waiting_lines(rulebook: Rulebook) -> Iterator[str]:
    """Yield the entries that wait for clues, as they are written."""
    if not rulebook.waiting:
        return
    yield ""
    yield "once the clues are given:"
    for use in rulebook.waiting:
        written = use.written.keys
        if "description" in written:
            written = {key: value for key, value in written.items() if key not in CONDITION_KEYS}
        keys = (f"{key}: {' '.join(str(value).split())}" for key, value in written.items())
        yield f"  {use.written.keyword}: {'; '.join(keys)}"


def _topic_lines(topic: Topic, in_python: Container[int]) -> Iterator[str]:
    """Yield what some entries mean, and then their rules. `in_python` numbers those that the kernel lacks."""
    entry = topic.first.entry
    rules = [rule for wording in topic.wordings for rule in wording.entry.rules]
    count = f" ({len(rules)})" if len(rules) > 1 else ""
    if isinstance(entry.kind, UnitKind):
        layer = f", in the layer {entry.kind.layer}" if entry.kind.layer else ""
        yield f"  {entry.keyword}{count}: {entry.kind.outline(rules)}{layer}"
        if not entry.kind.lists_rules:
            return
    else:
        yield f"  {entry.keyword}{count}: {topic.rule}"
    for wording in topic.wordings:
        yield from (f"    {line}" for line in _entry_lines(wording))
        if any(rule_number in in_python for rule_number in wording.entry.rule_numbers):
            yield "      too many states for the kernel: evaluated in Python, once a group is full"


def _entry_lines(wording: Wording) -> list[str]:
    """Return an entry's statements, after its name if it has one."""
    kind = wording.entry.kind
    lines = wording.particulars()
    if isinstance(kind, UnitKind):
        return lines
    if kind.is_everywhere() and wording.has_its_own_description:
        lines = [kind.general(wording.vocab)]  # what is checked, which the description need not be
    if kind.name:
        return [f"{kind.name}: {line}" for line in lines] or [kind.name]
    return lines


def _unused_definition_lines(rulebook: Rulebook) -> Iterator[str]:
    used = {entry.keyword for entry in rulebook.entries if entry.definition}
    if unused := [name for name in rulebook.spec.define if name not in used]:
        yield ""
        yield f"defined but not used: {', '.join(unused)}"
