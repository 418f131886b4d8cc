"""Says in words what a rule file means."""

from collections.abc import Iterator

from ..errors import counted, listed
from ..grid.geometry import Cell, spell_cells
from ..rulefile.entries import Entry
from ..rulefile.rulebook import Rulebook


def describe(rulebook: Rulebook) -> list[str]:
    return [*_about(rulebook), *_rules(rulebook)]


def rules_in_words(rulebook: Rulebook) -> list[str]:
    """For a player: the setter's prose, and then a sentence for each different rule."""
    model, lines = rulebook.model, (rulebook.spec.get("description") or "").splitlines()
    lines.append(f"Fill each cell with one of {model.alphabet}.")
    lines += [
        f"Also give each cell a {name}: {listed(alphabet.symbols, 'or')}."
        for name, alphabet in model.layers.items()
    ]
    units = (entry for entry in rulebook.entries if entry.kind.section == "units" and entry.rules)
    if names := dict.fromkeys(
        entry.caption + f" of {entry.kind.layer}" * bool(entry.kind.layer) for entry in units
    ):
        lines[-1] += f" No symbol repeats within the {listed(names)}."
    constraints = (entry for entry in rulebook.entries if entry.kind.section == "constraints")
    return lines + list(dict.fromkeys(entry.in_words for entry in constraints))


def _about(rulebook: Rulebook) -> Iterator[str]:
    spec, geometry, alphabet = rulebook.spec, rulebook.model.geometry, rulebook.model.alphabet
    if title := " by ".join(filter(None, (spec.get("name"), spec.get("author")))):
        yield title
    height, width = geometry.size
    grids = (
        f", in {len(geometry.grids)} grids at {spell_cells(geometry.grids)}"
        if len(geometry.grids) > 1
        else ""
    )
    yield f"size: {height}x{width}{grids} ({counted(len(geometry.cells), 'cell')})"
    is_own_value = alphabet.symbols == tuple(map(str, alphabet.values))
    yield f"symbols: {alphabet}" + (
        "" if is_own_value else f" (values {alphabet.values[0]} to {alphabet.values[-1]})"
    )
    yield from (f"layer {name}: {symbols}" for name, symbols in rulebook.model.layers.items())
    if geometry.holes:
        yield f"holes: {spell_cells(sorted(geometry.holes))}"
    yield from (f"{name}: {counted(len(groups), 'group')}" for name, groups in rulebook.model.groups.items())
    yield f"blanks: {' '.join(alphabet.blanks)}"
    if prose := spec.get("description"):
        yield "description (prose, not checked):"
        yield from (f"  {line}" for line in prose.splitlines())


def _rules(rulebook: Rulebook) -> Iterator[str]:
    in_python = rulebook.model.rules_in_python()
    alike: dict[tuple[str, str, str], list[Entry]] = {}
    for entry in rulebook.entries:
        alike.setdefault((entry.kind.section, entry.keyword, entry.meaning), []).append(entry)
    heading = None
    for (section, keyword, meaning), entries in alike.items():
        if section != heading:
            yield from ("", f"{section}:")
            heading = section
        own = [number for entry in entries for number in entry.rule_numbers]
        yield f"  {keyword}{f' ({len(own)})' * (len(own) > 1)}: {meaning}"
        for number in own if entries[0].kind.lists_rules else ():
            rule = rulebook.model.rules[number]
            cells = [] if rule.cells is rulebook.model.geometry.cells else [spell_cells(rule.cells)]
            settings = [f"{key} {_spell(value)}" for key, value in rule.params.items() if key != "where"]
            name = [] if rule.name == keyword or rule.name.startswith(f"{keyword} at ") else [rule.name]
            if parts := name + cells + settings:
                yield f"    {'; '.join(parts)}"
            if number in in_python:
                yield "      too many states for the kernel: evaluated in Python, once a group is full"
    if not alike:
        yield from ("", "no units and no constraints")
    used = {entry.keyword for entry in rulebook.entries if entry.definition}
    if unused := [name for name in rulebook.spec.define if name not in used]:
        yield from ("", f"defined but not used: {', '.join(unused)}")


def _spell(value: object) -> str:
    if isinstance(value, Cell) or not isinstance(value, tuple):
        return str(value)
    is_groups = any(isinstance(item, tuple) and not isinstance(item, Cell) for item in value)
    return (", " if is_groups else " ").join(map(_spell, value))
